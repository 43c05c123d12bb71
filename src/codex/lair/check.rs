//! What would stop a lair from being played at all. Whether it is fair is for `proof`.

use super::{Lair, Mention, Part, TOWN};
use crate::codex::notation::{Circumstance, Effect, Fact, LairChange, Whereabouts};
use crate::codex::{Codex, Fault, Id, Script};

/// The most places, and the most things, that one lair may have.
const MOST_PARTS: usize = 200;

#[derive(Clone, Copy)]
enum PartKind {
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
    let mut checker = LairChecker { lair, part: Part::Whole, faults: Vec::new() };
    checker.names(PartKind::Place, &lair.start);
    let is_rank = |level: u8| (1..=codex.rules.ranks.len()).contains(&level.into());
    checker.require(lair.level.is_none_or(is_rank), "level", "there is no such adventurer level");
    checker.require(lair.hints.iter().all(|hint| !hint.steps.is_empty()), "hints", "a hint needs some `steps`");
    checker.sites();
    checker.props();
    for (id, combination) in &lair.combinations {
        checker.part = Part::Combination(*id);
        let props = combination.of.iter().chain(&combination.uses_up).chain(&combination.makes);
        props.for_each(|prop| checker.names(PartKind::Thing, prop));
        checker.require(combination.of[0] != combination.of[1], "of", "a combination is of two different things");
    }
    for (id, good) in &lair.goods {
        checker.part = Part::Good(*id);
        checker.names(PartKind::Category, &good.category);
    }
    for (part, mention) in lair.survey(codex) {
        checker.part = part;
        checker.mention(mention);
    }
    checker.faults
}

struct LairChecker<'a> {
    lair: &'a Lair,
    part: Part,
    faults: Vec<Fault>,
}

impl LairChecker<'_> {
    fn require(&mut self, holds: bool, word: &str, message: &str) {
        if !holds {
            self.faults.push(self.lair.fault(&self.part, word, message));
        }
    }

    fn names(&mut self, kind: PartKind, id: &Id) {
        let lair = self.lair;
        let containers = lair.props.iter().filter(|(_, prop)| prop.container).map(|(id, _)| id);
        let (word, known): (_, Vec<&Id>) = match kind {
            PartKind::Place => ("place", lair.sites.keys().collect()),
            PartKind::Thing => ("thing", lair.props.keys().collect()),
            PartKind::Holder => ("place or container", lair.sites.keys().chain(containers).collect()),
            PartKind::Goods => ("goods", lair.goods.keys().collect()),
            PartKind::Category => ("`bag` category", lair.bag.keys().collect()),
        };
        if !known.contains(&id) {
            let fault = lair.fault_in(&self.part, "", id, format!("{} has no {word} `{id}`", lair.name));
            self.faults.push(fault.suggest(id.nearest(known.into_iter().map(|id| &**id))));
        }
    }

    fn sites(&mut self) {
        let lair = self.lair;
        for (id, site) in &lair.sites {
            self.part = Part::Site(*id);
            self.require(![TOWN, "you", "nowhere"].contains(&&**id), "", "that id is taken; give the place another");
            self.require(site.text.is_narration(), "text", "a description may hold only prose and `if` branches");
            self.require(
                site.scenery.scripts().all(Script::is_narration),
                "scenery",
                "scenery may hold only prose and `if` branches",
            );
            for route in site.exits.values() {
                if !route.leaves() {
                    self.names(PartKind::Place, &route.to);
                }
                if let Some(lock) = &route.lock {
                    self.names(PartKind::Thing, lock);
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
            self.require(
                prop.parts.scripts().all(Script::is_narration),
                "parts",
                "parts may hold only prose and `if` branches",
            );
            self.require(prop.light || prop.burns.is_none(), "burns", "only a `light` burns");
            self.require(prop.burns.is_some() || prop.fuel.is_none(), "fuel", "a light with `fuel` needs `burns`");
            prop.fuel.iter().for_each(|fuel| self.names(PartKind::Thing, fuel));
            if let Some(home) = &prop.home {
                self.names(PartKind::Holder, home);
            }
            prop.tries.keys().chain(prop.gifts.keys()).for_each(|other| self.names(PartKind::Thing, other));
            for verb in prop.on.keys() {
                self.require(verb.takes_a_thing(), verb.into(), "that verb is not done to a thing");
            }
            let beats = prop.clock.iter().flat_map(|clock| &clock.beats);
            beats.filter_map(|beat| beat.to.as_ref()).for_each(|to| self.names(PartKind::Place, to));
        }
    }

    fn mention(&mut self, mention: Mention<'_>) {
        use Circumstance::*;
        match mention {
            Mention::Does(Effect::Lair(LairChange::Discover(site)))
            | Mention::Asks(Fact::Lair(At(site) | Visited(site) | Found(site))) => self.names(PartKind::Place, site),
            Mention::Does(Effect::Lair(LairChange::Bag(_, good))) => self.names(PartKind::Goods, good),
            Mention::Does(Effect::Lair(LairChange::Move(prop, to))) => {
                self.names(PartKind::Thing, prop);
                if let Whereabouts::In(holder) = to {
                    self.names(PartKind::Holder, holder);
                }
            }
            Mention::Asks(Fact::Lair(In(prop, holder))) => {
                self.names(PartKind::Thing, prop);
                self.names(PartKind::Holder, holder);
            }
            Mention::Asks(Fact::Lair(On(prop) | Open(prop))) => self.names(PartKind::Thing, prop),
            _ => {}
        }
    }
}
