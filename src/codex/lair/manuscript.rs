//! Where each part of a lair was written. Its proof comes after loading, and must still name lines.

use std::collections::HashMap;
use std::ops::Range;

use toml::de::DeValue;

use super::Lair;
use crate::codex::{Fault, Id, Source};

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
    fn under(heading: &str, id: Id) -> Option<Self> {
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

#[derive(Debug, Default)]
pub(in crate::codex) struct Manuscript {
    /// The lair's own file, and then those that amend it.
    sources: Vec<Source>,
    /// For each part, and each of its keys such as `exits.north`: the last source that gives it, and where.
    spans: HashMap<(Part, String), (usize, Range<usize>)>,
}

fn keys<'v, 'a>(value: &'v DeValue<'a>) -> impl Iterator<Item = (&'v str, Range<usize>, &'v DeValue<'a>)> {
    value.as_table().into_iter().flatten().map(|(key, value)| (&**key.get_ref(), key.span(), value.get_ref()))
}

impl Manuscript {
    pub fn add(&mut self, source: &Source, heading: Range<usize>, lair: &DeValue<'_>) {
        self.sources.push(source.clone());
        self.add_part(&Part::Whole, heading, lair);
        for (kind, _, parts) in keys(lair) {
            for (id, heading, value) in keys(parts) {
                if let Some(part) = Part::under(kind, Id::of(id)) {
                    self.add_part(&part, heading, value);
                }
            }
        }
    }

    fn add_part(&mut self, part: &Part, heading: Range<usize>, value: &DeValue<'_>) {
        let source = self.sources.len() - 1;
        let mut note = |key: String, span| self.spans.insert((part.clone(), key), (source, span));
        note(String::new(), heading);
        for (key, span, value) in keys(value) {
            note(key.to_owned(), span);
            for (inner, span, _) in keys(value) {
                note(format!("{key}.{inner}"), span);
            }
        }
    }

    fn find(&self, part: &Part, key: &str) -> Option<(&Source, Range<usize>)> {
        self.spans.get(&(part.clone(), key.to_owned())).map(|(source, span)| (&self.sources[*source], span.clone()))
    }
}

/// The first use of some whole words from a place on, in any case.
fn first_use(text: &str, from: usize, words: &str) -> Option<Range<usize>> {
    let (rest, words) = (text.get(from..)?.to_ascii_lowercase(), words.to_ascii_lowercase());
    let is_whole = |&at: &usize| {
        !rest[..at].ends_with(char::is_alphanumeric) && !rest[at + words.len()..].starts_with(char::is_alphanumeric)
    };
    let at = rest.match_indices(&words).map(|(at, _)| at).find(is_whole).filter(|_| !words.is_empty())?;
    Some(from + at..from + at + words.len())
}

impl Lair {
    /// Its own file, and any that amend it.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.manuscript.sources.iter().map(|source| &*source.path)
    }

    /// A fault that points at a key of a part, or else at the first use of those words in it, or else at its heading.
    pub fn fault(&self, part: &Part, key: &str, message: impl Into<String>) -> Fault {
        match self.manuscript.find(part, key) {
            Some((source, span)) => source.fault(span, message),
            None => self.fault_in(part, "", key, message),
        }
    }

    /// A fault that points at some words in the value of a part's key.
    pub fn fault_in(&self, part: &Part, key: &str, words: &str, message: impl Into<String>) -> Fault {
        let found = self.manuscript.find(part, key).or_else(|| self.manuscript.find(part, ""));
        let (source, span) = found.expect("the loader notes where every part is");
        source.fault(first_use(&source.text, span.end, words).unwrap_or(span), message)
    }

    /// A fault that points at some words in a quest, if that is written beside the lair.
    pub fn fault_in_quest(&self, quest: &Id, words: &str, message: impl Into<String>) -> Fault {
        let in_source = |source: &Source| {
            let heading = first_use(&source.text, 0, &format!("quest.{quest}"))?;
            Some(first_use(&source.text, heading.end, words).unwrap_or(heading))
        };
        match self.manuscript.sources.iter().rev().find_map(|source| Some((source, in_source(source)?))) {
            Some((source, span)) => source.fault(span, message),
            None => self.fault_in(&Part::Whole, "", quest, message),
        }
    }
}
