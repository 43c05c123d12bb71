//! What would stop a lair from being played at all. Whether it is fair is for `bot::proof`.

use super::{Lair, Mention, Part, TOWN};
use crate::codex::notation::{Change, Circumstance, Effect, Fact, Whereabouts};
use crate::codex::{Codex, Fault, Id};

/// The most places, and the most things, that one lair may have.
const MOST_PARTS: usize = 200;

#[derive(Clone, Copy)]
enum Kind {
    Place,
    Thing,
    Holder,
    Goods,
    Category,
}

pub fn check(codex: &Codex, lair: &Lair) -> Vec<Fault> {
    if lair.sites.len().max(lair.props.len()) > MOST_PARTS {
        let message = format!("the lair is past the limit of {MOST_PARTS} places and {MOST_PARTS} things");
        return vec![lair.fault(&Part::Whole, "", message)];
    }
    let mut checker = Checker { lair, part: Part::Whole, faults: Vec::new() };
    checker.names(Kind::Place, &lair.start);
    let is_rank = |level: u8| (1..=codex.rules.ranks.len()).contains(&level.into());
    checker.require(lair.level.is_none_or(is_rank), "level", "there is no such adventurer level");
    checker.sites();
    checker.props();
    for (id, combination) in &lair.combinations {
        checker.part = Part::Combination(*id);
        let props = combination.of.iter().chain(&combination.uses_up).chain(&combination.makes);
        props.for_each(|prop| checker.names(Kind::Thing, prop));
        checker.require(combination.of[0] != combination.of[1], "of", "a combination is of two different things");
    }
    for (id, good) in &lair.goods {
        checker.part = Part::Good(*id);
        checker.names(Kind::Category, &good.category);
    }
    for (part, mention) in lair.survey(codex) {
        checker.part = part;
        checker.mention(mention);
    }
    checker.faults
}

struct Checker<'a> {
    lair: &'a Lair,
    part: Part,
    faults: Vec<Fault>,
}

impl Checker<'_> {
    fn require(&mut self, holds: bool, word: &str, message: &str) {
        if !holds {
            self.faults.push(self.lair.fault(&self.part, word, message));
        }
    }

    fn names(&mut self, kind: Kind, id: &Id) {
        let lair = self.lair;
        let containers = lair.props.iter().filter(|(_, prop)| prop.container).map(|(id, _)| id);
        let (word, known): (_, Vec<&Id>) = match kind {
            Kind::Place => ("place", lair.sites.keys().collect()),
            Kind::Thing => ("thing", lair.props.keys().collect()),
            Kind::Holder => ("place or container", lair.sites.keys().chain(containers).collect()),
            Kind::Goods => ("goods", lair.goods.keys().collect()),
            Kind::Category => ("`bag` category", lair.bag.keys().collect()),
        };
        if !known.contains(&id) {
            let fault = lair.fault(&self.part, id, format!("{} has no {word} `{id}`", lair.name));
            self.faults.push(fault.suggest(id.nearest(known.into_iter().map(|id| &**id))));
        }
    }

    fn sites(&mut self) {
        let lair = self.lair;
        for (id, site) in &lair.sites {
            self.part = Part::Site(*id);
            self.require(![TOWN, "you", "nowhere"].contains(&&**id), "", "that id is taken; give the place another");
            self.require(site.text.is_narration(), "text", "a description may hold only prose and `if` branches");
            for route in site.exits.values() {
                if !route.leaves() {
                    self.names(Kind::Place, &route.to);
                }
                if let Some(lock) = &route.lock {
                    self.names(Kind::Thing, lock);
                    let opens = lair.props.get(lock).is_none_or(|lock| lock.opens_if.is_some());
                    self.require(opens, lock, "a lock needs `opens_if`");
                }
                let is_rollable = route.ambush.as_ref().is_none_or(|it| it.percent <= 100 && it.percent % 5 == 0);
                self.require(is_rollable, "percent", "an ambush's chance is a multiple of 5, up to 100");
            }
        }
    }

    fn props(&mut self) {
        let lair = self.lair;
        for (id, prop) in &lair.props {
            self.part = Part::Prop(*id);
            let is_holder = prop.container && lair.sites.contains_key(id);
            self.require(!is_holder, "", "a container cannot share its id with a place");
            self.require(!Id::of(&prop.name).is_empty(), "name", "a thing's name needs a word to type");
            self.require(prop.refusal.is_narration(), "refusal", "a refusal may hold only prose and `if` branches");
            if let Some(home) = &prop.home {
                self.names(Kind::Holder, home);
            }
            prop.tries.keys().chain(prop.gifts.keys()).for_each(|other| self.names(Kind::Thing, other));
            for verb in prop.on.keys() {
                self.require(verb.takes_a_thing(), verb.into(), "that verb is not done to a thing");
            }
            let beats = prop.clock.iter().flat_map(|clock| &clock.beats);
            beats.filter_map(|beat| beat.to.as_ref()).for_each(|to| self.names(Kind::Place, to));
        }
    }

    fn mention(&mut self, mention: Mention<'_>) {
        use Circumstance::*;
        match mention {
            Mention::Does(Effect::Lair(Change::Discover(site)))
            | Mention::Asks(Fact::Lair(At(site) | Visited(site) | Found(site))) => self.names(Kind::Place, site),
            Mention::Does(Effect::Lair(Change::Bag(_, good))) => self.names(Kind::Goods, good),
            Mention::Does(Effect::Lair(Change::Move(prop, to))) => {
                self.names(Kind::Thing, prop);
                if let Whereabouts::In(holder) = to {
                    self.names(Kind::Holder, holder);
                }
            }
            Mention::Asks(Fact::Lair(In(prop, holder))) => {
                self.names(Kind::Thing, prop);
                self.names(Kind::Holder, holder);
            }
            Mention::Asks(Fact::Lair(On(prop) | Open(prop))) => self.names(Kind::Thing, prop),
            _ => {}
        }
    }
}
