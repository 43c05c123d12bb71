use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{ItemKind, Text};

/// A stable name: lower-case letters, digits and hyphens.
#[derive(Clone, Copy, Default, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub struct Id {
    /// The first letters. They order ids just as the text does, and settle most comparisons without a look at it.
    head: u64,
    text: Text,
}

impl Id {
    fn new(text: &str) -> Self {
        Self { head: head(text), text: text.into() }
    }

    /// A number that equal ids share, and others seldom do.
    #[inline]
    pub fn digest(&self) -> u8 {
        digest(self.head, self.text.len())
    }

    /// The digest of the id with this text.
    pub(super) fn digest_of(text: &str) -> u8 {
        digest(head(text), text.len())
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    /// The id that a name reads as: `Grandmother's Tonic` is `grandmothers-tonic`.
    pub fn of(name: &str) -> Self {
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9'));
        if name.split('-').all(is_word) {
            return Self::new(name);
        }
        let ascii = deunicode::deunicode(name).to_ascii_lowercase().replace('\'', "");
        let words: Vec<_> = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        Self::new(&words.join("-"))
    }

    /// The nearest of some known words, for a "did you mean".
    pub fn nearest<'a>(&self, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
        let scored = known.into_iter().map(|word| (strsim::jaro_winkler(self, word), word));
        scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, word)| word)
    }
}

fn head(text: &str) -> u64 {
    let mut head = [0; 8];
    head.iter_mut().zip(text.bytes()).for_each(|(slot, letter)| *slot = letter);
    u64::from_be_bytes(head)
}

#[inline]
fn digest(head: u64, length: usize) -> u8 {
    ((head.swap_bytes() ^ length as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as u8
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

impl PartialEq for Id {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Ord for Id {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.head.cmp(&other.head).then_with(|| self.text.cmp(&other.text))
    }
}

impl PartialOrd for Id {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Id {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.address().hash(hasher);
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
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
    singulars: Vec<Id>,
    pub digests: Digests,
}

/// The digest of each form of a noun, with the first repeated where there are fewer forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digests(pub [u8; 4]);

impl Noun {
    pub fn new(text: &str) -> Self {
        let id = Id::of(text);
        let singulars: Vec<_> = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "fe")]
            .into_iter()
            .filter_map(|(plural, singular)| Some(Id::of(&[id.strip_suffix(plural)?, singular].concat())))
            .collect();
        let mut digests = Digests([id.digest(); _]);
        // No word ends in both `ies` and `ves`, so there is a place for each.
        digests.0[1..].iter_mut().zip(&singulars).for_each(|(digest, singular)| *digest = singular.digest());
        let noun = Self { text: text.trim().into(), id, kind: None, singulars, digests };
        Self { kind: ItemKind::VARIANTS.iter().copied().find(|kind| noun.is(kind.word())), ..noun }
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
