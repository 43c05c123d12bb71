//! Lairs: authored side adventures. A lair's places are `Site`s and its things are `Prop`s, to keep them apart from
//! the town's places and the pack's things.

mod check;
mod manuscript;
mod prop;
pub mod scenery;
mod site;
mod survey;
mod verb;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Deserialize;

pub(super) use check::check;
pub(super) use manuscript::Manuscript;
pub use manuscript::Part;
pub use prop::{Clock, Prop, Trade};
pub use site::{Ambush, Heading, Route, Site, TOWN};
pub use survey::{Mention, MentionFinder};
pub use verb::Verb;

use super::notation::{Condition, Money, Written};
use super::{Id, Script, Text};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lair {
    pub name: Text,
    #[serde(default)]
    pub text: Text,
    /// The adventurer level that it suits.
    pub level: Option<u8>,
    pub start: Id,
    #[serde(default)]
    pub leave_pack: bool,
    /// Runs on the first arrival.
    #[serde(rename = "do", default)]
    pub script: Script,
    #[serde(default)]
    pub tutorial: Vec<Lesson>,
    /// The first that applies is the one.
    #[serde(default)]
    pub hints: Vec<Hint>,
    /// Words in its prose that nothing need answer to.
    #[serde(default)]
    pub ignore: Vec<Id>,
    /// Where this holds, the author means there to be no way left to a victory.
    pub unwinnable_if: Option<Written<Condition>>,
    /// How many trade goods of each category can be carried.
    #[serde(default)]
    pub bag: BTreeMap<Id, u32>,
    #[serde(default)]
    pub goods: IndexMap<Id, Good>,
    #[serde(rename = "place")]
    pub sites: IndexMap<Id, Site>,
    #[serde(rename = "thing", default)]
    pub props: IndexMap<Id, Prop>,
    #[serde(rename = "combination", default)]
    pub combinations: IndexMap<Id, Combination>,
    /// The first that holds is the one.
    #[serde(rename = "ending", default)]
    pub endings: IndexMap<Id, LairEnding>,
    #[serde(skip)]
    pub(super) manuscript: Manuscript,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub verb: Verb,
    pub text: Text,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Hint {
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    /// From a nudge to the answer. Each asking gives the next.
    pub steps: Vec<Text>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub name: Text,
    pub category: Id,
    pub price: Written<Money>,
    #[serde(default)]
    pub reputation: u16,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Combination {
    pub of: [Id; 2],
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    #[serde(default)]
    pub uses_up: Vec<Id>,
    pub makes: Option<Id>,
    #[serde(rename = "do", default)]
    pub script: Script,
    #[serde(default)]
    pub not_yet: Script,
    #[serde(default)]
    pub again: Script,
}

impl Combination {
    pub fn joins(&self, one: &Id, other: &Id) -> bool {
        let [first, second] = &self.of;
        (first, second) == (one, other) || (first, second) == (other, one)
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, schemars(rename = "Ending"))]
pub struct LairEnding {
    pub name: Text,
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    #[serde(default)]
    pub victory: bool,
    /// A victory that does not close the lair.
    #[serde(default)]
    pub stays_open: bool,
    #[serde(default)]
    pub text: Text,
    /// Runs the first time that this is the ending.
    #[serde(rename = "do", default)]
    pub script: Script,
}

impl Lair {
    /// The place where a thing starts, perhaps inside others.
    pub fn site_of<'a>(&'a self, prop: &'a Id) -> Option<&'a Id> {
        let holders = std::iter::successors(Some(prop), |id| self.props.get(*id)?.home.as_ref());
        holders.take(self.props.len() + 1).skip(1).find(|id| self.sites.contains_key(*id))
    }

    /// A thing's name, or its id if the lair has lost it since the game was saved.
    pub fn name_of<'a>(&'a self, prop: &'a Id) -> &'a str {
        self.props.get(prop).map_or(prop, |prop| &prop.name)
    }
}

/// The nouns that prose marks with braces, as in `a {lamp} on the table`.
pub fn marks(prose: &str) -> impl Iterator<Item = &str> {
    prose.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}
