//! The ids and figures of an event, and a record without its words.

use super::{ModifierRecord, Record, RollRecord};
use crate::codex::Id;
use crate::rules::{Event, Outcome, Reason, Roll};
use crate::state::State;
use crate::text::rolls;

impl Record {
    /// Only what happened, for comparing. What a step changed is compared apart.
    pub fn facts(&self) -> Self {
        let roll = self.roll.as_ref().map(|roll| RollRecord {
            raw: roll.raw.clone(),
            modified: roll.modified.clone(),
            modifiers: roll.modifiers.iter().map(|it| ModifierRecord { source: String::new(), ..*it }).collect(),
            purpose: roll.purpose.clone(),
            table: roll.table.clone(),
            reason: String::new(),
            working: String::new(),
            outcome: String::new(),
            ..*roll
        });
        let mut revised = self.revised.clone();
        for dropped in revised.iter_mut().flat_map(|revised| &mut revised.dropped) {
            (dropped.words, dropped.about) = Default::default();
        }
        Self {
            roll,
            revised,
            lair: self.lair.as_ref().map(|_| Box::default()),
            event: self.event.clone(),
            answer: self.answer.clone(),
            revise: self.revise.clone(),
            stamp: self.stamp.clone(),
            text: String::new(),
            creature: None,
            place: None,
            prose: None,
            at: None,
            replaces: None,
            asked: None,
            other_options: Vec::new(),
            taught: Vec::new(),
            step: None,
            start: None,
            ..*self
        }
    }
}

/// What an event is about, and how much of it. HP is in the record already.
pub(super) fn subject(state: &State, event: &Event) -> (Option<Id>, Option<i64>) {
    use Event::*;
    let card = foe(event).and_then(|foe| state.foes().get(foe)).map(|foe| foe.card.id);
    match event {
        Got(thing) | Enchanted(thing) | Lost(thing) | Left(thing) | Sold(thing) => {
            (Some(thing.item.id), Some(thing.count.into()))
        }
        NoContainer(item) | Used(item) | Wore(item) | Dented(item) | Broke(item) | Mended(item) | Engraved(item)
        | Stocked(item) => (Some(item.id), None),
        Coins(coin, count) => (None, Some(coin.times((*count).into()).0)),
        Paid(sum) | Received(sum) => (None, Some(sum.0)),
        Xp(amount) | Attacks { count: amount, .. } => (card, Some((*amount).into())),
        Modified(_, modifier) | WoreOff(modifier) => (card, Some(modifier.bonus.amount.into())),
        Favour { god, change } => (Some(Id::of(god)), Some((*change).into())),
        Counted(counter) => (None, Some(counter.count.into())),
        FoeAppears(foe) => (card, state.foes().get(*foe).map(|foe| foe.hp.into())),
        FoeHp { .. }
        | Slain(_)
        | FoeFled(_)
        | Stole(_)
        | AttackLost(_)
        | WindsUp(_)
        | Unleashes(..)
        | Guards(_)
        | Enraged(_)
        | Staggered(_)
        | Bashed(_) => (card, None),
        Rolled(..)
        | Ruling(_)
        | Told(_)
        | Edited { .. }
        | Noted { .. }
        | CounterRemoved(_)
        | Totalled(_)
        | Created
        | LevelBegun
        | LevelCompleted
        | Entered
        | Returned
        | Darkness
        | Omen(_)
        | Gated(_)
        | SequenceSpent
        | StairsFound
        | ShaftFound
        | LeftLair(..)
        | BurntDown(..)
        | Refilled { .. }
        | ExitShut(_)
        | ExitOpened(_)
        | NoPatrol
        | Ate
        | WentHungry
        | Hp { .. }
        | LevelUp
        | Learned(_)
        | Died
        | Legend
        | Afflicted(_)
        | Sickened(_)
        | Cleared(_)
        | Shrine(_)
        | PrisonerFreed
        | QuestBegun(_)
        | Objective(_)
        | QuestDone(_)
        | QuestLapsed(_)
        | FightBegun
        | LeftOut(_)
        | Unharmed(_)
        | FoesFirst
        | Fled
        | FightWon
        | ArrivedInTown
        | LeftTown
        | Lair(_)
        | TooDeep => (None, None),
    }
}

/// The HP that a foe loses in an event, and that the adventurer does.
pub(super) fn wounds(event: &Event) -> (Option<i32>, Option<i32>) {
    let lost = |from: i32, to: i32| (to <= from).then(|| from - to);
    match *event {
        Event::Rolled(Roll { reason: Reason::FoeDamage(_), .. }, Outcome::Hp { from, to }) | Event::Hp { from, to } => {
            (None, lost(from, to))
        }
        Event::Rolled(_, Outcome::Hp { from, to }) | Event::FoeHp { from, to, .. } => (lost(from, to), None),
        _ => (None, None),
    }
}

pub(super) fn foe(event: &Event) -> Option<usize> {
    use Event::*;
    match *event {
        Rolled(ref roll, _) => rolls::foe(&roll.reason),
        Modified(foe, _) | Attacks { foe, .. } => foe,
        FoeAppears(foe)
        | FoeHp { foe, .. }
        | Slain(foe)
        | FoeFled(foe)
        | Stole(foe)
        | AttackLost(foe)
        | WindsUp(foe)
        | Unleashes(foe, _)
        | Guards(foe)
        | Enraged(foe)
        | Staggered(foe)
        | Bashed(foe) => Some(foe),
        _ => None,
    }
}
