//! The fights of a campaign: how each went, and why.

mod moments;
mod swings;

use std::cmp::Ordering;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

pub use swings::FightReview;

use super::combat::Combat;
use super::cut::each_standing;
use super::{Cut, DungeonPlace, Moment};
use crate::codex::{Codex, Id};
use crate::game::Incident::Event;
use crate::game::{EventName as E, LairPlace, Record, Seq};
use crate::odds::{self, Chance, Effort};
use crate::store::history::History;
use crate::text::{counted, joined};

/// How many fights' odds can be worked out in about half a second.
pub const ODDS_AT_A_TIME: usize = 40;

pub const KEY: &str = "Odds are at the start, and ~ is an estimate. Luck is in blows, against fair dice.";

#[derive(Clone, Debug)]
pub struct FightSummary {
    pub number: u32,
    pub first_record: Seq,
    pub begun: Moment,
    pub place: DungeonPlace,
    pub lair: Option<Box<LairPlace>>,
    pub foes: Vec<String>,
    pub cards: Vec<Id>,
    pub combat: Combat,
    pub result: FightResult,
    /// Older histories do not count them.
    pub rounds: Option<u32>,
    /// The adventurer's HP at the start, and at its least.
    pub hp: i32,
    pub least_hp: i32,
    pub used: u32,
    /// Until [`starting_odds`] has been asked, and where there are none, it is None.
    pub odds: Option<Chance>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FightResult {
    Died,
    Fled,
    Unfinished,
    Won,
}

/// Each puts first the fights that a player would ask about.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Order {
    #[default]
    Number,
    Odds,
    Result,
    Cost,
    Luck,
}

impl Order {
    pub fn compare(self, one: &FightSummary, other: &FightSummary) -> Ordering {
        let win = |fight: &FightSummary| fight.odds.map_or(f64::INFINITY, |odds| odds.win);
        let order = match self {
            Self::Number => Ordering::Equal,
            Self::Odds => win(one).total_cmp(&win(other)),
            Self::Result => one.result.cmp(&other.result),
            Self::Cost => other.combat.damage_taken.cmp(&one.combat.damage_taken),
            Self::Luck => one.combat.luck().total_cmp(&other.combat.luck()),
        };
        order.then(one.number.cmp(&other.number))
    }
}

/// The whole of each fight that has a part in a settled cut.
pub fn list(history: &History, cut: Cut) -> Result<Vec<FightSummary>> {
    let (mut fights, mut current, mut last_wanted) = (Vec::new(), None, None);
    each_standing(history, |record, moment| {
        fights.extend(FightSummary::follow(&mut current, &record, moment).filter(|it| Some(it.number) == last_wanted));
        last_wanted = record.fight.filter(|_| cut.has(moment)).or(last_wanted);
        Ok(())
    })?;
    fights.extend(current.filter(|it| Some(it.number) == last_wanted));
    Ok(fights)
}

/// The chance of winning each of some fights as it began, by today's rules.
pub fn starting_odds(
    history: &History,
    codex: &Codex,
    numbers: &[u32],
    stop: &AtomicBool,
) -> Result<Vec<(u32, Chance)>> {
    let effort = Effort::one_of(ODDS_AT_A_TIME, stop);
    let starts = moments::starts(history, numbers)?.into_par_iter();
    Ok(starts.filter_map(|(number, state)| Some((number, odds::as_it_stands(codex, &state, effort).ok()?))).collect())
}

pub fn put_odds(fights: &mut [FightSummary], odds: &[(u32, Chance)]) {
    for fight in fights {
        fight.odds = odds.iter().find(|it| it.0 == fight.number).map(|it| it.1).or(fight.odds);
    }
}

impl FightSummary {
    /// Takes in the next record. Returns the fight that was going on, if the record shows that it is over.
    pub(super) fn follow(current: &mut Option<Self>, record: &Record, moment: Moment) -> Option<Self> {
        if record.kind.is_about_the_history() {
            return None;
        }
        let over = current.take_if(|fight| Some(fight.number) != record.fight);
        if let Some(number) = record.fight {
            current.get_or_insert_with(|| Self::begun(number, record, moment)).add(record);
        }
        over
    }

    fn begun(number: u32, record: &Record, begun: Moment) -> Self {
        Self {
            number,
            first_record: record.seq,
            begun,
            place: DungeonPlace::of(record),
            lair: record.lair.clone(),
            foes: Vec::new(),
            cards: Vec::new(),
            combat: Combat::default(),
            result: FightResult::Unfinished,
            rounds: None,
            hp: record.hp,
            least_hp: record.hp,
            used: 0,
            odds: None,
        }
    }

    fn add(&mut self, record: &Record) {
        self.foes.extend(record.creature.clone().filter(|foe| !self.foes.contains(foe)));
        self.combat.add(record);
        (self.rounds, self.least_hp) = (self.rounds.max(record.round), self.least_hp.min(record.hp));
        match record.event {
            Some(Event(E::FoeAppears)) => self.cards.extend(record.about),
            Some(Event(E::Used)) => self.used += 1,
            Some(Event(E::FightWon)) => self.result = FightResult::Won,
            Some(Event(E::Died)) => self.result = FightResult::Died,
            Some(Event(E::Fled)) => self.result = FightResult::Fled,
            _ => {}
        }
    }

    pub fn title(&self) -> String {
        joined([format!("Fight {}", self.number), self.foes.join(", ")], ": ")
    }

    pub fn whereabouts(&self) -> String {
        self.lair.as_ref().map_or(format!("on level {}", self.place.level), |lair| format!("at {}", lair.name))
    }

    pub fn cost(&self) -> String {
        let used = if self.used == 0 { String::new() } else { counted(self.used, "use") };
        joined([format!("{} HP", self.combat.damage_taken), used], ", ")
    }

    pub const HEADINGS: [&str; 7] = ["Fight", "Level", "Odds", "Result", "Cost", "Luck", "Foes"];

    /// Its line in a list, under the [`Self::HEADINGS`].
    pub fn cells(&self) -> [String; 7] {
        [
            self.number.to_string(),
            if self.lair.is_some() { "lair".into() } else { self.place.level.to_string() },
            self.odds.map(|odds| odds.to_string()).unwrap_or_default(),
            self.result.to_string(),
            self.cost(),
            format!("{:+.1}", self.combat.luck()),
            self.foes.join(", "),
        ]
    }
}
