//! Lairs: authored side adventures. A lair's places are `Site`s and its things are `Prop`s, to keep them apart from
//! the town's places and the pack's things.

mod check;
mod prop;
mod site;
mod survey;
mod verb;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use check::check;
pub use prop::{Prop, Trade};
pub use site::{Ambush, Heading, Route, Site, TOWN};
pub use survey::{Mention, MentionFinder};
pub use verb::Verb;

use super::notation::{Condition, Money, Written};
use super::{Fault, Id, Script, Source, Text};

#[derive(Debug, Deserialize, JsonSchema)]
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
    pub(super) written: Option<LairSource>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub verb: Verb,
    pub text: Text,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub name: Text,
    pub category: Id,
    pub price: Written<Money>,
    #[serde(default)]
    pub reputation: u16,
}

#[derive(Debug, Deserialize, JsonSchema)]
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

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Ending")]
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

/// A piece of a lair that has a heading of its own in the file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Part {
    Whole,
    Site(Id),
    Prop(Id),
    Combination(Id),
    Ending(Id),
    Good(Id),
}

impl Part {
    pub(super) fn under(heading: &str, id: Id) -> Option<Self> {
        Some(match heading {
            "place" => Self::Site(id),
            "thing" => Self::Prop(id),
            "combination" => Self::Combination(id),
            "ending" => Self::Ending(id),
            "goods" => Self::Good(id),
            _ => return None,
        })
    }
}

/// The file that a lair is in, kept because its proof comes after loading and must still name lines.
#[derive(Debug)]
pub(super) struct LairSource {
    pub source: Source,
    pub spans: HashMap<Part, Range<usize>>,
}

impl Lair {
    fn manuscript(&self) -> &LairSource {
        self.written.as_ref().expect("the loader gives every lair its source")
    }

    pub fn file(&self) -> &str {
        &self.manuscript().source.path
    }

    /// A fault that points at the first use of a word in a part, or else at the part's heading.
    pub fn fault(&self, part: &Part, word: &str, message: impl Into<String>) -> Fault {
        let LairSource { source, spans } = self.manuscript();
        let heading = spans.get(part).cloned().unwrap_or_default();
        let found = source.text[heading.end..].find(word).filter(|_| !word.is_empty()).map(|at| heading.end + at);
        source.fault(found.map_or(heading, |start| start..start + word.len()), message)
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
