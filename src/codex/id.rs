use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{ItemKind, Text};

/// A stable name: lower-case letters, digits and hyphens.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
pub struct Id(Text);

impl Id {
    pub fn text(&self) -> &Text {
        &self.0
    }

    /// The id that a name reads as: `Grandmother's Tonic` is `grandmothers-tonic`.
    pub fn of(name: &str) -> Self {
        let mut id = String::with_capacity(name.len());
        for c in deunicode::deunicode_with_tofu_cow(name, "[?]").chars() {
            if c.is_ascii_alphanumeric() {
                id.push(c.to_ascii_lowercase());
            } else if c != '\'' && !id.is_empty() && !id.ends_with('-') {
                id.push('-');
            }
        }
        Self(id.trim_end_matches('-').into())
    }

    /// The nearest of some known words, for a "did you mean".
    pub fn nearest<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let scored = known.into_iter().map(|word| (strsim::jaro_winkler(self, word), word));
        scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
    }
}

impl From<String> for Id {
    fn from(name: String) -> Self {
        Self::of(&name)
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

/// A name as it was written, which may be a plural.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noun {
    pub text: Text,
    pub id: Id,
    /// The kind of item that it names, if it does.
    pub kind: Option<ItemKind>,
    /// It is `items` or `large items`, and says which.
    pub any_thing: Option<bool>,
    singulars: Vec<Id>,
}

impl Noun {
    pub fn new(text: &str) -> Self {
        let id = Id::of(text);
        let singulars: Vec<_> = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe")]
            .into_iter()
            .filter_map(|(plural, singular)| Some(Id::of(&[id.strip_suffix(plural)?, singular].concat())))
            .collect();
        let noun = Self { text: text.trim().into(), id, kind: None, any_thing: None, singulars };
        let any_thing = [false, true].into_iter().find(|&large| noun.is(if large { "large-item" } else { "item" }));
        Self { kind: ItemKind::VARIANTS.iter().copied().find(|kind| noun.is(kind.word())), any_thing, ..noun }
    }

    /// The ids that it might stand for.
    pub fn forms(&self) -> impl Iterator<Item = &Id> {
        std::iter::once(&self.id).chain(&self.singulars)
    }

    /// Whether it might stand for an id.
    #[inline]
    pub fn means(&self, id: &Id) -> bool {
        self.id == *id || self.singulars.contains(id)
    }

    pub fn is(&self, word: &str) -> bool {
        self.forms().any(|id| &**id == word)
    }
}
