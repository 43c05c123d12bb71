use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Prose or a name, cheap to copy from the codex into a game.
pub type Text = Arc<str>;

/// A stable name: lower-case letters, digits and hyphens.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
pub struct Id(Text);

impl Id {
    /// The id that a name reads as: `Grandmother's Tonic` is `grandmothers-tonic`.
    pub fn of(name: &str) -> Self {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'));
        if name.split('-').all(is_word) {
            return Self(name.into());
        }
        let ascii = deunicode::deunicode(name).to_ascii_lowercase().replace('\'', "");
        let words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        Self(words.join("-").into())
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
    singulars: Vec<Id>,
}

impl Noun {
    pub fn new(text: &str) -> Self {
        let id = Id::of(text);
        let singulars = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe")]
            .into_iter()
            .filter_map(|(plural, singular)| Some(Id::of(&format!("{}{singular}", id.strip_suffix(plural)?))))
            .collect();
        Self { text: text.trim().into(), id, singulars }
    }

    /// The ids that it might stand for.
    pub fn forms(&self) -> impl Iterator<Item = &Id> {
        std::iter::once(&self.id).chain(&self.singulars)
    }

    pub fn is(&self, word: &str) -> bool {
        self.forms().any(|id| &**id == word)
    }
}
