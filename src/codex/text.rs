use std::borrow::Borrow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use internment::Intern;
use serde::{Deserialize, Serialize};

/// Prose or a name. Nearly every roll and event carries some, so each wording is interned: it is stored once, for as
/// long as the program runs, and is free to copy and to compare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "String")]
#[cfg_attr(test, schemars(inline, description = ""))]
pub struct Text(#[cfg_attr(test, schemars(with = "String"))] Intern<str>);

impl Default for Text {
    fn default() -> Self {
        static NOTHING: std::sync::LazyLock<Text> = std::sync::LazyLock::new(|| "".into());
        *NOTHING
    }
}

impl From<&str> for Text {
    fn from(words: &str) -> Self {
        Self(words.into())
    }
}

impl From<String> for Text {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

/// As its words are hashed, so that a set of texts can be searched for a `&str`.
impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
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
        (**self).fmt(f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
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
