//! A lair's things and people, and the words that they answer to.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use indexmap::IndexMap;
use serde::Deserialize;

use super::Verb;
use super::scenery::{Scenery, is_same_noun};
use crate::codex::notation::{Condition, Money, Written};
use crate::codex::{Id, Script, Text};

#[serde_with::apply(
    bool => #[serde(default)],
    Vec => #[serde(default)],
    Script => #[serde(default)],
    BTreeMap => #[serde(default)],
    IndexMap => #[serde(default)],
 Scenery => #[serde(default)],
)]
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Prop {
    /// As it stands in a sentence. Its last word is a noun, and the rest are adjectives.
    pub name: Text,
    pub text: Script,
    pub nouns: Vec<Id>,
    pub adjectives: Vec<Id>,
    /// What can be looked at wherever it is.
    pub parts: Scenery,
    pub ignore: Vec<Id>,
    /// A place or a container. With none, it exists only once it is made or moved.
    #[serde(rename = "in")]
    pub home: Option<Id>,
    pub fixed: bool,
    /// Fixed, and left to the place's own prose to mention.
    pub scenery: bool,
    pub person: bool,
    pub container: bool,
    pub light: bool,
    pub switch: bool,
    /// How many turns a light lasts, and the thing that fills it again.
    pub burns: Option<NonZeroU8>,
    pub fuel: Option<Id>,
    /// Using or opening it ends the lair.
    pub way_out: bool,
    /// It is a lock, on a route or on itself, until this holds.
    pub opens_if: Option<Written<Condition>>,
    pub refusal: Script,
    pub on: BTreeMap<Verb, Script>,
    /// Answers for bringing it together with another thing to no purpose.
    pub tries: BTreeMap<Id, Script>,
    pub gifts: BTreeMap<Id, Script>,
    /// Each under its names, divided by commas.
    pub topics: IndexMap<String, Script>,
    pub clock: Option<Clock>,
    pub trade: Option<Trade>,
}

/// The next beat comes every so many turns, and the list goes round.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Clock {
    /// It stands still unless this holds.
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    pub every: NonZeroU8,
    pub beats: Vec<Beat>,
}

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Beat {
    pub to: Option<Id>,
    /// Told only to an adventurer who is there to see.
    pub text: Script,
    #[serde(rename = "do")]
    pub script: Script,
}

impl Clock {
    pub fn period(&self) -> u32 {
        u32::from(self.every.get()) * (self.beats.len() as u32).max(1)
    }

    pub fn beat_at(&self, turn: u32) -> Option<&Beat> {
        let every = u32::from(self.every.get());
        let index = (turn.checked_sub(every)? % self.period()) / every;
        self.beats.get(index as usize).filter(|_| turn.is_multiple_of(every))
    }
}

/// A merchant, who buys every trade good of the lair.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Trade {
    pub stock: Vec<Ware>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Ware {
    pub item: Id,
    pub price: Written<Money>,
    #[serde(default)]
    pub reputation: u16,
}

impl Prop {
    pub fn is_portable(&self) -> bool {
        !(self.fixed || self.scenery || self.person || self.way_out)
    }

    /// Every word that it answers to, and whether each is a noun.
    pub fn words(&self) -> Vec<(Id, bool)> {
        let name = Id::of(&self.name);
        let named = name.rsplit('-').enumerate().map(|(nth, word)| (Id::of(word), nth == 0));
        let listed = [(&self.nouns, true), (&self.adjectives, false)].into_iter().flat_map(|(words, nouns)| {
            words.iter().flat_map(move |words| words.split('-').map(move |word| (Id::of(word), nouns)))
        });
        named.chain(listed).collect()
    }

    /// How well some words name it: not at all, by adjectives alone (false), or with one of its nouns (true).
    pub fn fit(&self, phrase: &[&str]) -> Option<bool> {
        let words = self.words();
        let has = |wanted: &str, noun: bool| {
            words.iter().any(|(word, is_noun)| is_same_noun(word, wanted) && (*is_noun || !noun))
        };
        let last = phrase.last()?;
        phrase.iter().all(|word| has(word, false)).then(|| has(last, true))
    }

    /// Each topic under the id of its first name.
    pub fn topics(&self) -> impl Iterator<Item = (Id, &str, &Script)> {
        self.topics.iter().map(|(names, script)| (Id::of(names.split(',').next().unwrap_or(names)), &**names, script))
    }

    /// Every script that it has.
    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        let answers =
            self.on.values().chain(self.tries.values()).chain(self.gifts.values()).chain(self.topics.values());
        let beats = self.clock.iter().flat_map(|clock| &clock.beats).flat_map(|beat| [&beat.text, &beat.script]);
        [&self.text, &self.refusal].into_iter().chain(answers).chain(beats).chain(self.parts.scripts())
    }
}
