//! What can be looked at and nothing more. It takes one line, and has no state.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::codex::{Id, Script};

/// Words that any place answers to, unless its author has done better.
const BACKDROP: [&str; 16] = [
    "air", "ceiling", "dark", "darkness", "daylight", "dust", "floor", "gloom", "ground", "light", "rain", "shadow",
    "sky", "sun", "wall", "wind",
];

/// What people go up and down by.
const STAIRS: [&str; 11] =
    ["ladder", "passage", "path", "ramp", "shaft", "slope", "stair", "staircase", "stairway", "step", "trapdoor"];

/// Descriptions, each under its names divided by commas.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Scenery(IndexMap<String, Script>);

impl Scenery {
    /// The first name of each.
    pub fn names(&self) -> impl Iterator<Item = Id> {
        self.0.keys().map(|names| Id::of(names.split(',').next().unwrap_or(names)))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&String, &Script)> {
        self.0.iter()
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Script> {
        self.0.values()
    }

    /// The one that has this very name, or else a name that ends in the same noun.
    pub fn called(&self, name: &Id) -> Option<&Script> {
        let find =
            |is_it: &dyn Fn(&Id) -> bool| self.0.iter().find(|(all, _)| all.split(',').any(|it| is_it(&Id::of(it))));
        find(&|it| it == name).or_else(|| find(&|it| is_same_noun(noun(it), noun(name)))).map(|(_, script)| script)
    }
}

fn noun(name: &str) -> &str {
    name.rsplit('-').next().unwrap_or(name)
}

/// The word, and whatever it could be the plural of.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 10] = [
        ("", ""),
        ("s", ""),
        ("ches", "ch"),
        ("shes", "sh"),
        ("sses", "ss"),
        ("xes", "x"),
        ("ies", "y"),
        ("ves", "f"),
        ("men", "man"),
        ("mice", "mouse"),
    ];
    ENDINGS.into_iter().filter_map(move |(plural, one)| Some([word.strip_suffix(plural)?, one].concat()))
}

pub fn is_same_noun(one: &str, other: &str) -> bool {
    one.bytes().next() == other.bytes().next()
        && (singulars(one).any(|it| it == other) || singulars(other).any(|it| it == one))
}

pub fn is_backdrop(name: &str) -> bool {
    BACKDROP.iter().any(|word| is_same_noun(word, noun(name)))
}

pub fn is_stairs(word: &str) -> bool {
    STAIRS.iter().any(|stairs| is_same_noun(stairs, word))
}
