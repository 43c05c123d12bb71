//! The one-line notations that are the same in the codex, in players' files and at the app's prompts.

mod bonus;
mod card;
mod cases;
mod condition;
mod effect;
mod element;
mod exits;
mod goods;
mod item;
mod lair;
mod marks;
mod phrase;
mod spare;
mod test;

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use bonus::{Bonus, Duration, Stat};
pub use card::{Block, Faces, Manoeuvre};
pub use cases::{Results, StatRoll};
pub use condition::{Condition, Fact, Measure};
pub use effect::{Affliction, Amount, Effect, Enchantment, Per, Side, WhichGod};
pub use element::Element;
pub use exits::{ExitKind, Exits};
pub use goods::{Coin, Goods, Money, Several, Times};
pub use lair::{Circumstance, LairChange, Whereabouts};
pub use marks::{FoeMarks, worth};
pub use spare::SpareUse;
pub use test::Test;

use super::Text;
use crate::dice::{DiceError, MOST_POINTS};

/// Says which words could not be read, and what would do instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Misread(pub String);

impl Misread {
    pub fn new(words: &str, advice: impl fmt::Display) -> Self {
        Self(format!("cannot read `{:.300}`: {advice}", words.trim()))
    }
}

impl From<DiceError> for Misread {
    fn from(error: DiceError) -> Self {
        Self(error.to_string())
    }
}

/// A value with the words that it was read from, which are what is shown and saved.
#[derive(Clone, Debug, Default)]
pub struct Written<T> {
    words: Text,
    value: T,
}

impl<T> Written<T> {
    pub fn words(&self) -> &str {
        &self.words
    }

    pub fn text(&self) -> &Text {
        &self.words
    }
}

impl<T: FromStr<Err: Into<Misread>>> FromStr for Written<T> {
    type Err = Misread;

    fn from_str(words: &str) -> Result<Self, Misread> {
        let words = words.trim();
        Ok(Self { value: words.parse().map_err(Into::into)?, words: words.into() })
    }
}

impl<T> Deref for Written<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> PartialEq for Written<T> {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words
    }
}

impl<T> Eq for Written<T> {}

impl<T> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.words)
    }
}

impl<'de, T: FromStr<Err: Into<Misread>>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Failing inside the visitor lets TOML point at the string and not at the list that holds it.
        struct Words<T>(std::marker::PhantomData<T>);
        impl<T: FromStr<Err: Into<Misread>>> serde::de::Visitor<'_> for Words<T> {
            type Value = Written<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("text in quotes")
            }

            fn visit_str<E: serde::de::Error>(self, words: &str) -> Result<Written<T>, E> {
                words.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Words(std::marker::PhantomData))
    }
}

/// Compiles a pattern once, where it is used.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// A whole number, signed or not, within the limit.
pub fn number(word: &str) -> Result<i32, Misread> {
    // A space may follow the sign or set off thousands, but `1 2` is two numbers.
    let closed_up = || pattern!(r"([+-]) | (\d{3})\b").replace_all(crate::dice::plain(word).trim(), "$1$2").parse();
    let number = word.parse().or_else(|_| closed_up());
    let number = number.ok().filter(|n| (-MOST_POINTS..=MOST_POINTS).contains(n));
    number.ok_or_else(|| Misread::new(word, format_args!("a whole number up to {MOST_POINTS} belongs here")))
}

/// Splits a list at any of its separators, except inside brackets.
pub fn split_list<'a>(text: &'a str, separators: &'a [char]) -> impl Iterator<Item = &'a str> {
    let mut depth = 0_u32;
    let divides = move |c: char| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && separators.contains(&c)
    };
    text.split(divides).map(str::trim).filter(|part| !part.is_empty())
}

/// Where the bracket that opens the text is closed.
pub(super) fn closing_bracket(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    })
}

/// Reads a word as one of an enum's variants, by the name that it has in TOML.
pub fn variant<T: serde::de::DeserializeOwned>(word: &str) -> Result<T, Misread> {
    let id = super::Id::of(word);
    T::deserialize(serde::de::value::StrDeserializer::<serde::de::value::Error>::new(&id))
        .map_err(|error| Misread(error.to_string().replacen("unknown variant", "cannot read", 1)))
}

#[test]
fn a_number_may_have_spaces_only_after_its_sign_and_before_its_thousands() {
    let read = ["- 3", "1 000", "+ 12 500", "1 2", "1 0000"].map(|typed| number(typed).ok());
    assert_eq!(read, [Some(-3), Some(1_000), Some(12_500), None, None]);
}
