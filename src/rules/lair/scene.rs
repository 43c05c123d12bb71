//! What is true where the adventurer stands: light, reach and open ways. The rules, the map and the proof all ask here.

use std::collections::VecDeque;

use crate::codex::lair::{Heading, Lair, LairEnding, Lesson, Prop, Route, Site, Trade};
use crate::codex::notation::{Circumstance, Condition, Money, Stat, Whereabouts};
use crate::codex::{Action, Codex, Id, Noun, Script, Step, Text};
use crate::rules::scripts::conditions;
use crate::state::{Deed, LairProgress, LairVisit, State};

/// How deep containers may lie in one another. It is also what stops a pair that hold each other.
const MOST_NESTING: usize = 8;

/// What is read from the codex outlives what is read from the state, so a rule can keep it while it changes things.
#[derive(Clone, Copy)]
pub struct Scene<'c, 's> {
    pub codex: &'c Codex,
    pub lair: &'c Lair,
    pub at: &'c Id,
    pub site: &'c Site,
    pub state: &'s State,
    pub outing: &'s LairVisit,
    pub progress: &'s LairProgress,
}

/// Where a thing is, without a copy of the id.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spot<'a> {
    Nowhere,
    Carried,
    In(&'a Id),
}

impl<'c: 's, 's> Scene<'c, 's> {
    /// None outside a lair, at its gate, or when the codex no longer has the place.
    pub fn of(codex: &'c Codex, state: &'s State) -> Option<Self> {
        let outing = state.run.outing.as_ref()?;
        let lair = codex.lairs.get(&outing.lair)?;
        let (at, site) = lair.sites.get_key_value(outing.at.as_ref()?)?;
        Some(Self { codex, lair, at, site, state, outing, progress: state.campaign.lairs.get(&outing.lair)? })
    }

    pub fn allows(&self, condition: Option<&Condition>) -> bool {
        conditions::allows(self.codex, self.state, condition, None)
    }

    pub fn spot(&self, prop: &Id) -> Spot<'s> {
        match self.progress.moved.get(prop) {
            Some(Whereabouts::Nowhere) => Spot::Nowhere,
            Some(Whereabouts::Carried) => Spot::Carried,
            Some(Whereabouts::In(holder)) => Spot::In(holder),
            None => self.lair.props.get(prop).and_then(|prop| prop.home.as_ref()).map_or(Spot::Nowhere, Spot::In),
        }
    }

    /// Where it is once open containers are seen through. What is shut away is nowhere.
    fn outer_spot(&self, prop: &Id) -> Spot<'s> {
        let mut spot = self.spot(prop);
        for _ in 0..MOST_NESTING {
            match spot {
                Spot::In(holder) if self.progress.open.contains(holder) => spot = self.spot(holder),
                _ => break,
            }
        }
        spot
    }

    pub fn carries(&self, prop: &Id) -> bool {
        self.spot(prop) == Spot::Carried
    }

    pub fn props(&self, wanted: impl Fn(&Id, &Prop) -> bool) -> Vec<(&'c Id, &'c Prop)> {
        self.lair.props.iter().filter(|(id, prop)| wanted(id, prop)).collect()
    }

    pub fn held_in(&self, spot: Spot<'_>) -> Vec<(&'c Id, &'c Prop)> {
        self.props(|id, _| self.spot(id) == spot)
    }

    pub fn is_burning(&self, id: &Id, prop: &Prop) -> bool {
        prop.light && (!prop.switch || self.progress.on.contains(id)) && self.turns_left(id, prop) != Some(0)
    }

    /// Whether it is using up its fuel. A torch on a wall waits until it is taken, and one not yet made until it is.
    pub fn is_alight(&self, id: &Id, prop: &Prop) -> bool {
        let is_in_use = prop.switch || self.progress.moved.contains_key(id);
        self.is_burning(id, prop) && is_in_use && self.spot(id) != Spot::Nowhere
    }

    pub fn turns_left(&self, id: &Id, prop: &Prop) -> Option<u8> {
        prop.burns.map(|turns| turns.get().saturating_sub(self.progress.burnt.get(id).copied().unwrap_or(0)))
    }

    fn burns_in(&self, spot: Spot<'_>) -> bool {
        self.lair.props.iter().any(|(id, prop)| self.is_burning(id, prop) && self.outer_spot(id) == spot)
    }

    pub fn carries_light(&self) -> bool {
        self.burns_in(Spot::Carried) || self.state.is(Stat::Light)
    }

    fn needs_light(&self, site: &Id) -> bool {
        let is_lit = |site: &Site| site.lit_if.as_deref().is_some_and(|lit| self.allows(Some(lit)));
        self.lair.sites.get(site).is_some_and(|site| site.dark && !is_lit(site))
    }

    fn could_see_in(&self, site: &Id) -> bool {
        !self.needs_light(site) || self.carries_light() || self.burns_in(Spot::In(site))
    }

    pub fn can_see(&self) -> bool {
        self.could_see_in(self.at)
    }

    /// Whether it is a light that the player has had in hand.
    fn is_own_light(&self, id: &Id, prop: &Prop) -> bool {
        prop.light && self.progress.moved.contains_key(id)
    }

    pub fn is_here(&self, prop: &Id) -> bool {
        self.outer_spot(prop) == Spot::In(self.at)
    }

    /// What can be touched: in the dark, only what is carried and the player's own dropped lights.
    pub fn reach(&self) -> Vec<(&'c Id, &'c Prop)> {
        let can_see = self.can_see();
        self.props(|id, prop| match self.outer_spot(id) {
            Spot::Carried => true,
            Spot::In(site) => site == self.at && (can_see || self.is_own_light(id, prop)),
            Spot::Nowhere => false,
        })
    }

    pub fn has_found(&self, site: &Id) -> bool {
        self.progress.visited.contains(site) || self.progress.discovered.contains(site)
    }

    /// The routes from a place that the player knows of. This one rule serves both the map and travel.
    pub fn ways(&self, from: &Id) -> Vec<(Heading, &'c Route)> {
        let exits = self.lair.sites.get(from).into_iter().flat_map(|site| &site.exits);
        exits.filter(|(_, route)| !route.hidden || self.has_found(&route.to)).map(|(&way, it)| (way, it)).collect()
    }

    pub fn is_locked(&self, prop: &Prop) -> bool {
        !self.allows(prop.opens_if.as_deref())
    }

    /// The lock that bars a route now.
    pub fn lock(&self, route: &Route) -> Option<&'c Prop> {
        route.lock.as_ref().and_then(|lock| self.lair.props.get(lock)).filter(|lock| self.is_locked(lock))
    }

    /// The shortest walk to a wanted place, by unlocked ways through visited places.
    pub fn path(&self, wanted: impl Fn(&Id) -> bool) -> Option<Vec<Heading>> {
        let (mut seen, mut queue) = (vec![self.at], VecDeque::from([(self.at, Vec::new())]));
        while let Some((site, path)) = queue.pop_front() {
            if wanted(site) {
                return Some(path);
            }
            for (heading, route) in self.ways(site) {
                if self.progress.visited.contains(&route.to) && !seen.contains(&&route.to) && self.lock(route).is_none()
                {
                    seen.push(&route.to);
                    queue.push_back((&route.to, [path.as_slice(), &[heading]].concat()));
                }
            }
        }
        None
    }

    /// Darkness bars a route unless it is the way back to the light, or the way to a light that the player dropped.
    pub fn is_too_dark(&self, heading: Heading, route: &Route) -> bool {
        let leads = |path: Option<Vec<Heading>>| path.is_some_and(|path| path.first() == Some(&heading));
        let leads_to_light = |(id, _): &(&Id, &Prop)| match self.outer_spot(id) {
            Spot::In(lies) => self.needs_light(lies) && leads(self.path(|site| site == lies)),
            _ => false,
        };
        !self.could_see_in(&route.to)
            && !leads(self.path(|site| !self.needs_light(site)))
            && !self.props(|id, prop| self.is_own_light(id, prop)).iter().any(leads_to_light)
    }

    /// Whether the lair can be left from a place, by an open road or by a thing that is a way out.
    pub fn has_way_out(&self, site: &Id) -> bool {
        let is_door = |id: &Id, prop: &Prop| prop.way_out && self.spot(id) == Spot::In(site) && !self.is_locked(prop);
        self.ways(site).iter().any(|(_, route)| route.leaves() && self.lock(route).is_none())
            || !self.props(is_door).is_empty()
    }

    /// The place's own actions that are on offer, each under its id.
    pub fn actions(&self) -> Vec<(Id, &'c Action)> {
        let all = self.site.actions.iter().map(|action| (action.id(), &**action));
        let is_spent = |id: &Id| self.progress.done.contains(&Deed::Action(*self.at, *id));
        all.filter(|(id, action)| !is_spent(id) && self.allows(action.condition.as_deref()) && self.can_see()).collect()
    }

    pub fn merchant(&self) -> Option<&'c Trade> {
        let mut trades = self.lair.props.iter().filter_map(|(id, prop)| Some((id, prop.trade.as_ref()?)));
        trades.find(|(id, _)| self.is_here(id) && self.can_see()).map(|(_, trade)| trade)
    }

    /// Whether the merchant here has an item, and the adventurer the coin and the reputation for it.
    pub fn can_buy(&self, item: &Id) -> bool {
        let ware = self.merchant().and_then(|trade| trade.stock.iter().find(|ware| ware.item == *item));
        ware.is_some_and(|it| {
            self.progress.reputation >= it.reputation.into() && self.state.run.pack.wealth() >= *it.price
        })
    }

    /// What a merchant would pay for all that is in the bag.
    pub fn bag_worth(&self) -> Money {
        let worth =
            |(id, &count): (&Id, &u32)| Some(Money(self.lair.goods.get(id)?.price.0.saturating_mul(count.into())));
        self.progress.bag.iter().filter_map(worth).sum()
    }

    /// Whether to leave now would be a victory that the adventurer has not had before.
    pub fn is_won(&self) -> bool {
        let is_new = |id: &Id| !self.progress.done.contains(&Deed::Ending(*id));
        self.ending().is_some_and(|(id, ending)| ending.victory && is_new(id))
    }

    /// The ending that leaving now would bring.
    pub fn ending(&self) -> Option<(&'c Id, &'c LairEnding)> {
        let mut endings = self.lair.endings.iter();
        endings.find(|(_, ending)| self.allows(ending.condition.as_deref()))
    }

    /// How many goods of a category are in the bag.
    pub fn bagged(&self, category: &Id) -> u32 {
        let goods = self.lair.goods.iter().filter(|(_, good)| good.category == *category);
        goods.filter_map(|(id, _)| self.progress.bag.get(id)).fold(0, |sum, count| sum.saturating_add(*count))
    }

    /// The step of the tutorial that is waiting.
    pub fn lesson(&self) -> Option<&'c Lesson> {
        self.lair.tutorial.get(self.progress.lessons)
    }

    /// The prose that a script would give now, leaving out its effects and whatever hangs on dice.
    pub fn prose(&self, script: &'c Script) -> Vec<&'c Text> {
        let of_step = |step: &'c Step| match step {
            Step::Say(prose) => vec![prose],
            Step::Branch(fork) if fork.test.is_none() => {
                let side = if self.allows(fork.condition.as_deref()) { &fork.then } else { &fork.otherwise };
                fork.say.iter().chain(self.prose(side)).collect()
            }
            _ => Vec::new(),
        };
        script.steps().iter().flat_map(of_step).collect()
    }

    /// Whether a thing of the lair is carried; None if the noun is not one of the lair's.
    pub fn has(&self, noun: &Noun) -> Option<bool> {
        self.lair.props.contains_key(&noun.id).then(|| self.carries(&noun.id))
    }

    pub fn is_true(&self, circumstance: &Circumstance) -> bool {
        match circumstance {
            Circumstance::At(site) => site == self.at,
            Circumstance::Visited(site) => self.progress.visited.contains(site),
            Circumstance::Found(site) => self.has_found(site),
            Circumstance::In(prop, holder) => self.spot(prop) == Spot::In(holder),
            Circumstance::On(prop) => self.progress.on.contains(prop),
            Circumstance::Open(prop) => self.progress.open.contains(prop),
        }
    }
}
