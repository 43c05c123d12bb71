//! What a record is of, by the names that the rules' own enums give. A name from another version is kept as text.

use std::convert::Infallible;
use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};
use strum::{IntoDiscriminant, VariantNames};

use crate::rules::lair::Happening;
use crate::rules::{Event, Prompt, Question, Reason, Ruling};

pub type EventName = <Event as IntoDiscriminant>::Discriminant;
pub type RulingName = <Ruling as IntoDiscriminant>::Discriminant;
pub type HappeningName = <Happening as IntoDiscriminant>::Discriminant;
pub type ReasonName = <Reason as IntoDiscriminant>::Discriminant;
pub type QuestionName = <Question as IntoDiscriminant>::Discriminant;

/// Which event or ruling a record tells of, such as `slain` or `lair-looked`.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Incident {
    Event(EventName),
    Ruling(RulingName),
    Lair(HappeningName),
    Unknown(Box<str>),
}

/// What a roll was for, such as `attack` or `table`.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Purpose {
    Known(ReasonName),
    Unknown(Box<str>),
}

/// The prompt that an answer is saved under, such as `explore` or `roll-attack`.
#[derive(Clone, Debug, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub enum Key {
    Question(QuestionName),
    Roll(ReasonName),
    /// A form's, or another version's.
    Other(Box<str>),
}

impl Incident {
    /// None for a roll, an edit or a note, which are kinds of record in their own right.
    pub(super) fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Ruling(ruling) => Some(Self::Ruling(ruling.into())),
            Event::Lair(happening) => Some(Self::Lair(happening.into())),
            _ => Self::plain(event.into()),
        }
    }

    fn plain(name: EventName) -> Option<Self> {
        use EventName as E;
        (!matches!(name, E::Rolled | E::Edited | E::Noted | E::Ruling | E::Lair)).then_some(Self::Event(name))
    }

    /// None unless this version can record it.
    pub fn called(name: &str) -> Option<Self> {
        match name.strip_prefix("lair-") {
            Some(happening) => happening.parse().ok().map(Self::Lair),
            None => name.parse().map_or_else(|_| name.parse().ok().map(Self::Ruling), Self::plain),
        }
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        let all = [EventName::VARIANTS, RulingName::VARIANTS, HappeningName::VARIANTS].concat();
        all.into_iter().filter(|name| Self::called(name).is_some())
    }
}

impl Key {
    pub(super) fn of(prompt: Prompt<'_>) -> Self {
        match prompt {
            Prompt::Choice { question, .. } => Self::Question(question.into()),
            Prompt::Roll { reason, .. } => Self::Roll(reason.into()),
            Prompt::Form(form) => Self::Other(format!("form-{}", <&str>::from(form)).into()),
        }
    }
}

impl FromStr for Incident {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(Self::called(name).unwrap_or_else(|| Self::Unknown(name.into())))
    }
}

impl FromStr for Purpose {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(name.parse().map_or_else(|_| Self::Unknown(name.into()), Self::Known))
    }
}

impl FromStr for Key {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        let known = match name.strip_prefix("roll-") {
            Some(reason) => reason.parse().map(Self::Roll),
            None => name.parse().map(Self::Question),
        };
        Ok(known.unwrap_or_else(|_| Self::Other(name.into())))
    }
}

impl Deref for Incident {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Event(name) => name.into(),
            Self::Ruling(name) => name.into(),
            Self::Lair(name) => name.into(),
            Self::Unknown(name) => name,
        }
    }
}

impl fmt::Display for Incident {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Known(name) => name.into(),
            Self::Unknown(name) => name,
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Question(name) => f.write_str(name.into()),
            Self::Roll(name) => write!(f, "roll-{}", <&str>::from(name)),
            Self::Other(name) => f.write_str(name),
        }
    }
}
