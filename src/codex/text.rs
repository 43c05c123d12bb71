use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use internment::Intern;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Prose or a name. Nearly every roll and event carries some, so each wording is interned: it is stored once, for as
/// long as the program runs, and is free to copy, compare and drop.
#[derive(Clone, Copy, Eq, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Text(&'static str);

impl Text {
    /// A number that only this wording has, until the program ends.
    #[inline]
    pub(super) fn address(&self) -> usize {
        self.0.as_ptr().addr()
    }
}

impl Default for Text {
    #[inline]
    fn default() -> Self {
        // A static has one address, which a literal need not.
        static NOTHING: &str = "";
        Self(NOTHING)
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        if words.is_empty() { Self::default() } else { Self(Intern::<str>::from(words).as_ref()) }
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Ord for Text {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other { Ordering::Equal } else { self.0.cmp(other.0) }
    }
}

impl PartialOrd for Text {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.0
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Text {
    fn borrow(&self) -> &str {
        self
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_compare_as_their_words_do_however_they_were_made() {
        let words = ["", "", "Toll", "Toll Keeper", "Toll Keeper", "toll"];
        let elsewhere = std::thread::spawn(move || words.map(|it| Text::from(it.to_owned()))).join().unwrap();
        for (a, here) in words.map(|it| (it, Text::from(it))) {
            for (b, there) in words.into_iter().zip(elsewhere) {
                assert_eq!((here == there, here.cmp(&there)), (a == b, a.cmp(b)), "{a:?} and {b:?}");
            }
        }
        assert_eq!(Text::from(&words[3][..4]), Text::from("Toll"));
        assert_eq!(serde_json::from_str::<Text>("\"\"").unwrap(), Text::default());
    }
}
