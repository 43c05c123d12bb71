//! What a lair's conditions can tell apart. Two states that agree on all of it are one state to the proof.

use std::collections::{BTreeMap, BTreeSet};

use crate::codex::lair::{Clock, Lair, Mention, MentionFinder, Part, Prop, marks};
use crate::codex::notation::{Circumstance, Effect, Fact, Goods, LairChange, Measure, Stat, Whereabouts};
use crate::codex::{Codex, Id, Script, Step};
use crate::rules::lair::{Scene, Spot};
use crate::rules::scripts::conditions;
use crate::state::Deed;

#[derive(Default)]
pub struct Stakes<'c> {
    /// Each with the highest value that is told apart from those above it.
    flags: BTreeMap<&'c Id, i32>,
    reputation: i32,
    wealth: i64,
    /// The facts about the adventurer and their pack.
    facts: Vec<&'c Fact>,
    quests: BTreeSet<&'c Id>,
    /// The places where having been, or having found them, makes a difference.
    pub sites: BTreeSet<&'c Id>,
    pub props: BTreeSet<&'c Id>,
    /// The things that a condition asks whether the adventurer has, and those that one asks the place of.
    pub held: BTreeSet<&'c Id>,
    pub placed: BTreeSet<&'c Id>,
    deeds: Vec<Deed>,
    /// The periods of the clocks that matter.
    pub clocks: Vec<u32>,
    /// Whether dice are ever added to a counter.
    pub rolls_counters: bool,
    has_darkness: bool,
}

impl<'c> Stakes<'c> {
    pub fn of(codex: &'c Codex, lair: &'c Lair) -> Self {
        let mut stakes = Self::default();
        // What is only ever told changes nothing. A place's description is kept, to be seen in each of its states.
        let mut parts = lair.parts();
        for (part, scripts, conditions) in &mut parts {
            let described = if let Part::Site(site) = part { Some(&lair.sites[&*site].text) } else { None };
            scripts
                .retain(|&it| !it.is_prose() || has_marks(it) || described.is_some_and(|text| std::ptr::eq(text, it)));
            if *part == Part::Whole {
                *conditions = lair.unwinnable_if.as_deref().into_iter().collect();
            }
        }
        stakes.has_darkness = lair.sites.values().any(|site| site.dark);
        for (_, mention) in lair.survey_of(codex, parts) {
            match mention {
                Mention::Asks(fact) => stakes.read(lair, fact),
                Mention::Does(effect) => stakes.note(effect),
                Mention::Says(prose) => {
                    let is_marked = |prop: &Prop| marks(prose).any(|noun| answers(prop, noun));
                    stakes.props.extend(lair.props.iter().filter(|(_, prop)| is_marked(prop)).map(|(id, _)| id));
                }
            }
        }
        stakes.add_sites(lair);
        stakes.add_props(codex, lair);
        stakes.deeds.extend(lair.combinations.keys().cloned().map(Deed::Combination));
        let endings = lair.endings.iter().filter(|(_, ending)| !ending.script.is_prose());
        stakes.deeds.extend(endings.map(|(id, _)| Deed::Ending(*id)));
        stakes
    }

    fn read(&mut self, lair: &'c Lair, fact: &'c Fact) {
        let top = |range: &std::ops::RangeInclusive<i32>| range.end().checked_add(1).unwrap_or(*range.start());
        match fact {
            Fact::Within(Measure::Flag(flag), range) => {
                let most = self.flags.entry(flag).or_default();
                *most = top(range).max(*most);
            }
            Fact::Within(Measure::Reputation, range) => self.reputation = top(range).max(self.reputation),
            Fact::CanPay(sum) => self.wealth = sum.0.max(self.wealth),
            Fact::Has(wanted) if lair.props.contains_key(&wanted.noun.id) => {
                self.held.insert(&wanted.noun.id);
            }
            Fact::Lair(Circumstance::In(prop, holder)) => {
                self.placed.insert(prop);
                self.props.insert(holder);
            }
            Fact::Lair(Circumstance::On(prop) | Circumstance::Open(prop)) => {
                self.props.insert(prop);
            }
            Fact::Lair(Circumstance::Visited(site) | Circumstance::Found(site)) => {
                self.sites.insert(site);
            }
            Fact::Lair(Circumstance::At(_)) => {}
            _ if self.facts.contains(&fact) => {}
            _ => self.facts.push(fact),
        }
    }

    fn note(&mut self, effect: &'c Effect) {
        match effect {
            Effect::StartQuest(quest) => {
                self.quests.insert(quest);
            }
            Effect::Count { amount, .. } => self.rolls_counters |= amount.count > 0,
            Effect::Lair(LairChange::Move(_, Whereabouts::In(holder))) => {
                self.props.insert(holder);
            }
            _ => {}
        }
    }

    fn add_sites(&mut self, lair: &'c Lair) {
        // The way back through the dark is by visited places, and is only in doubt where a route is one-way.
        let has_one_way = lair.routes().any(|(.., route)| route.one_way);
        for (id, site) in &lair.sites {
            self.sites.extend((!site.script.is_prose() || (site.dark && has_one_way)).then_some(id));
            self.sites.extend(site.exits.values().filter(|route| route.hidden).map(|route| &route.to));
            let once = site.actions.iter().filter(|action| !action.repeat && !action.script.is_prose());
            self.deeds.extend(once.map(|action| Deed::Action(*id, action.id())));
        }
    }

    fn add_props(&mut self, codex: &'c Codex, lair: &'c Lair) {
        self.props.extend(self.held.iter().chain(&self.placed));
        self.props.extend(lair.combinations.values().flat_map(|it| &it.of));
        for (id, prop) in &lair.props {
            let is_active = prop.light || prop.way_out || prop.trade.is_some() || !prop.scripts().all(Script::is_prose);
            self.props.extend(is_active.then_some(id));
            self.props.extend(&prop.fuel);
            let others = prop.tries.iter().chain(&prop.gifts).filter(|(_, answer)| !answer.is_prose());
            self.props.extend(others.map(|(other, _)| other));
            for ware in prop.trade.iter().flat_map(|trade| &trade.stock) {
                if codex.items.get(&ware.item).is_some_and(|item| self.asks_for(item)) {
                    self.wealth = ware.price.0.max(self.wealth);
                    self.reputation = i32::from(ware.reputation).max(self.reputation);
                }
            }
        }
        // Whatever holds a thing that matters, or would take it as a gift, matters too.
        loop {
            let homes = self.props.iter().filter_map(|&id| lair.props.get(id)?.home.as_ref());
            let takers = lair.props.iter().filter(|(_, it)| it.gifts.keys().any(|gift| self.props.contains(gift)));
            let more: Vec<_> = homes.chain(takers.map(|(id, _)| id)).filter(|id| !self.props.contains(id)).collect();
            if more.is_empty() {
                break;
            }
            self.props.extend(more);
        }
        self.props.retain(|id| lair.props.contains_key(*id));
        for &id in &self.props {
            let prop = &lair.props[id];
            self.deeds.extend(prop.gifts.keys().map(|gift| Deed::Gift(*id, *gift)));
            let acts = |clock: &&Clock| {
                clock.beats.iter().any(|it| it.to.is_some() || !it.script.is_prose() || !it.text.is_prose())
            };
            self.clocks.extend(prop.clock.as_ref().filter(acts).map(Clock::period));
        }
        let changes = |prop: &Prop| {
            prop.is_portable() || prop.burns.is_some() || prop.switch || prop.container || prop.clock.is_some()
        };
        let is_moved: BTreeSet<_> =
            (lair.survey(codex).into_iter())
                .filter_map(|(_, it)| {
                    if let Mention::Does(Effect::Lair(LairChange::Move(prop, _))) = it { Some(prop) } else { None }
                })
                .chain(lair.combinations.values().flat_map(|it| it.uses_up.iter().chain(&it.makes)))
                .collect();
        self.props.retain(|id| changes(&lair.props[*id]) || is_moved.contains(id));
    }

    pub fn asks_for(&self, item: &crate::codex::Item) -> bool {
        (self.has_darkness && item.gives_light())
            || self.facts.iter().any(|fact| matches!(fact, Fact::Has(wanted) if item.is(&wanted.noun)))
    }

    pub fn has_trade(&self) -> bool {
        self.wealth > 0 || self.reputation > 0
    }

    /// Whether the row that a table gives could change anything that is told apart.
    pub fn hangs_on(&self, codex: &'c Codex, table: &'c Id) -> bool {
        let is_asked = |goods: &Goods| match goods {
            Goods::Coins(..) => self.wealth > 0,
            Goods::Things(things, _) => codex.item(&things.noun).is_some_and(|item| self.asks_for(item)),
        };
        let matters = |mention: &Mention<'_>| match mention {
            Mention::Does(Effect::Set { flag, .. } | Effect::Count { flag, .. }) => self.flags.contains_key(flag),
            Mention::Does(Effect::Get(goods) | Effect::Lose(goods)) => goods.iter().any(is_asked),
            Mention::Does(Effect::Fight { foes, .. }) => {
                self.facts.iter().any(|it| matches!(it, Fact::Slain(id) if foes.iter().any(|foe| foe.noun.is(id))))
            }
            Mention::Does(Effect::Lair(LairChange::Bag(..))) => self.has_trade(),
            Mention::Does(Effect::Lair(_) | Effect::StartQuest(_) | Effect::Die | Effect::Suffer { .. }) => true,
            _ => false,
        };
        MentionFinder::new(codex).table(Some(table)).mentions.iter().any(matters)
    }

    /// A state, as far as it can be told apart.
    pub fn key(&self, scene: &Scene<'_, '_>) -> Vec<i32> {
        let Scene { codex, lair, state, progress, .. } = *scene;
        let index = |id: &Id| {
            let index = lair.sites.get_index_of(id).or_else(|| Some(lair.sites.len() + lair.props.get_index_of(id)?));
            index.unwrap_or_default() as i32
        };
        let mut key = Vec::new();
        key.extend([index(scene.at), progress.reputation.min(self.reputation), state.is(Stat::Light).into()]);
        key.extend(lair.props.iter().filter_map(|(id, prop)| scene.turns_left(id, prop)).map(i32::from));
        if self.has_trade() {
            key.extend([state.run.pack.wealth().0.min(self.wealth) as i32, progress.bag.is_empty().into()]);
        }
        for (&flag, &most) in &self.flags {
            key.push(state.run.flags.get(flag).map_or(0, |&count| count.min(most)));
        }
        for &prop in &self.props {
            let spot = match scene.spot(prop) {
                Spot::Nowhere => 0,
                Spot::Carried => 1,
                Spot::In(holder) => 2 + index(holder),
            };
            key.push(spot * 4 + i32::from(progress.on.contains(prop)) * 2 + i32::from(progress.open.contains(prop)));
        }
        key.extend(self.facts.iter().map(|fact| match fact {
            Fact::Has(wanted) => (state.run.pack.holds(wanted) as i32).min(wanted.amount.plus),
            _ => conditions::is_true(codex, state, fact, None).into(),
        }));
        let stage = |id: &&Id| state.campaign.quests.iter().find(|it| it.id == **id).map_or(-1, |it| it.stage as i32);
        key.extend(self.quests.iter().map(stage));
        let knowledge = |site: &&Id| i32::from(scene.has_found(site)) + i32::from(progress.visited.contains(*site));
        key.extend(self.sites.iter().map(knowledge));
        key.extend(self.deeds.iter().map(|deed| i32::from(progress.done.contains(deed))));
        key.extend(self.clocks.iter().map(|period| (progress.turn % period) as i32));
        key
    }
}

pub fn has_marks(script: &Script) -> bool {
    let mut found = false;
    script.walk(&mut |step| found |= matches!(step, Step::Say(prose) if prose.contains('{')));
    found
}

/// Whether typing a marked noun could mean this thing.
pub fn answers(prop: &Prop, noun: &str) -> bool {
    prop.fit(&Id::of(noun).split('-').collect::<Vec<_>>()).is_some()
}
