use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use super::notation::{Block, Effect, Manoeuvre, Misread, Written};
use super::script::ScriptVisitor;
use super::{Hooks, Id, Script, Step, Text};
use crate::codex::{Doubt, is_default};
use crate::dice::MOST_POINTS;

/// A creature's card. A name and HP are enough: play asks for whatever else it needs.
#[serde_with::apply(
    Option => #[serde(default, skip_serializing_if = "is_default")],
    Vec => #[serde(default, skip_serializing_if = "is_default")],
)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Creature {
    #[serde(default)]
    #[cfg_attr(test, schemars(skip))]
    pub id: Id,
    pub name: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Text,
    pub level: Option<u8>,
    #[serde(rename = "type")]
    pub kind: Option<CreatureType>,
    pub hp: i32,
    pub xp: Option<i32>,
    pub shift: Option<i32>,
    #[serde(alias = "maneuvers")]
    pub manoeuvres: Vec<Written<Manoeuvre>>,
    pub interrupts: Vec<Written<Block>>,
    /// Those whose card does not say which die. They are written for the primary, and the player is asked.
    pub unsure_interrupts: Vec<Written<Block>>,
    /// Manoeuvres and interrupts that an import could not read, which are the player's to apply.
    pub unread_lines: Vec<Text>,
    /// Cells that an import was unsure of, which play asks about.
    pub doubts: Vec<Doubt>,
    pub prime: Option<Special>,
    pub mishap: Option<Special>,
    pub treasure: Option<Special>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boss: bool,
    /// What is told of a boss on the way to it.
    pub omens: Vec<Text>,
    pub telegraph: Option<Telegraph>,
    pub guard: Option<Guard>,
    pub enrage: Option<Enrage>,
    pub bleed: Option<Bleed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Hooks,
    /// The cards that take its place from these adventurer levels on, in order. The loader makes them.
    #[serde(skip)]
    #[serde_with(skip_apply)]
    pub by_level: Vec<(u8, Arc<Creature>)>,
}

impl Creature {
    /// The card that an adventurer of some level meets.
    pub fn at_level(self: &Arc<Self>, level: u8) -> &Arc<Self> {
        self.by_level.iter().rfind(|(from, _)| *from <= level).map_or(self, |(_, card)| card)
    }

    /// Each manoeuvre's and interrupt's rider, the prime, the mishap and the hooks.
    pub fn fight_scripts(&self) -> impl Iterator<Item = &Script> {
        let riders = self.manoeuvres.iter().map(|it| &it.rider).chain(self.interrupts.iter().map(|it| &it.rider));
        riders.chain([&self.prime, &self.mishap].into_iter().flatten().map(|it| &it.0)).chain(self.on.values())
    }

    /// The words of its card that play must ask about.
    pub fn unread(&self) -> Vec<String> {
        let riders = self.manoeuvres.iter().map(|it| &it.rider).chain(self.interrupts.iter().map(|it| &it.rider));
        let specials = [&self.prime, &self.mishap, &self.treasure].into_iter().flatten().map(|it| &it.0);
        let words = riders.chain(specials).filter(|it| !it.is_empty() && (it.is_prose() || !it.is_understood()));
        let dice = self.unsure_interrupts.iter().map(|it| format!("{} names no die.", it.name));
        words.map(Script::to_string).chain(dice).chain(self.unread_lines.iter().map(Text::to_string)).collect()
    }

    /// Refuses figures that no card has.
    pub fn within_limits(&self) -> Result<(), Misread> {
        let figures = [("HP", Some(self.hp), 1), ("XP", self.xp, 0), ("Shift", self.shift, 0)];
        match figures.into_iter().find(|&(_, n, least)| n.is_some_and(|n| !(least..=MOST_POINTS).contains(&n))) {
            Some((what, _, least)) => {
                Err(Misread(format!("a creature's {what} must be from {least} to {MOST_POINTS}")))
            }
            None => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum CreatureType {
    Animal,
    Fungus,
    Humanoid,
    Insect,
    Monster,
    Plant,
    Undead,
}

impl CreatureType {
    pub fn word(self) -> &'static str {
        self.into()
    }
}

/// A script copied from a card, where words that are not certainly effects are kept as prose.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Special(pub Script);

impl Special {
    /// Takes the doubtful words as effects after all, for a card whose names are about to be checked.
    pub(super) fn trust(&mut self) {
        if let [Step::Say(words)] = self.0.steps()
            && let Ok(script) = words.parse()
        {
            self.0 = script;
        }
    }
}

impl FromStr for Special {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        if text.contains('[') {
            return text.parse().map(Self);
        }
        // "lose your grip" would read as the loss of an item, but `roll pouch-1` is plainly an id.
        let has_ids = text.contains('-') && text.trim_end() == text.trim_end_matches(['.', ' ']);
        let certain = |script: &Script| has_ids || !script.any_effect(Effect::takes_a_name);
        let effects = Script::of_effects(text.trim_end_matches(['.', ' '])).ok().filter(certain);
        Ok(Self(effects.unwrap_or_else(|| Script::prose(text.trim()))))
    }
}

impl<'de> Deserialize<'de> for Special {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ScriptVisitor(|text| text.parse().map(|Self(script)| script))).map(Self)
    }
}

/// Held in hundredths, so that ×1.4 of 5 is exactly 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(from = "f64", into = "f64")]
pub struct Multiplier(u16);

impl Multiplier {
    /// Rounded down.
    pub fn of(self, damage: i32) -> i32 {
        (i64::from(damage) * i64::from(self.0) / 100).min(MOST_POINTS.into()) as i32
    }
}

impl From<f64> for Multiplier {
    fn from(times: f64) -> Self {
        Self((times * 100.0).round() as u16)
    }
}

impl From<Multiplier> for f64 {
    fn from(multiplier: Multiplier) -> Self {
        Self::from(multiplier.0) / 100.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Telegraph {
    pub every: std::num::NonZeroU8,
    pub multiplier: Multiplier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Guard {
    pub every: std::num::NonZeroU8,
    pub reduction: u16,
    pub duration: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Enrage {
    pub percent: u8,
    pub multiplier: Multiplier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Bleed {
    pub damage: u16,
    pub rounds: u8,
}
