//! The numbers of the rules, which `tables/core/rules.toml` supplies and explains.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::notation::{Money, Written};
use super::{Action, Hooks, Id, Look, Script, Text};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Figures {
    pub ranks: Vec<Rank>,
    /// Once a codex is loaded, there is one for each level of its dungeon.
    pub depths: Vec<Depth>,
    /// The dungeon ends at this level, though more are written.
    pub levels: Option<NonZeroU8>,
    pub kit: Script,
    pub boons: Vec<Arc<Action>>,
    pub limits: Limits,
    pub map: MapFigures,
    pub exits: ExitFigures,
    pub rest: RestFigures,
    pub fight: FightFigures,
    pub magic: MagicFigures,
    pub checks: CheckFigures,
    pub crafts: CraftFigures,
    pub town: TownFigures,
    /// A creature's HP at each difficulty, in percent.
    #[serde(default)]
    pub foe_hp: BTreeMap<Difficulty, u16>,
    /// How each level is drawn, from the first.
    #[serde(default)]
    pub looks: Vec<Look>,
    #[serde(default)]
    pub on: Hooks,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Difficulty {
    Gentle,
    #[default]
    Standard,
    Grim,
}

impl Figures {
    pub fn rank(&self, level: u8) -> &Rank {
        nth_or_last(&self.ranks, level.into())
    }

    pub(super) fn depth(&self, depth: u8) -> &Depth {
        nth_or_last(&self.depths, depth.into())
    }

    pub fn boss_room_at(&self, depth: u8) -> Option<i32> {
        let shares = &self.map.boss_room_at;
        (!shares.is_empty()).then(|| (*nth_or_last(shares, depth.into())).into())
    }

    pub(super) fn look(&self, depth: u8) -> Look {
        self.looks.get(usize::from(depth).wrapping_sub(1)).copied().unwrap_or_default()
    }

    pub fn level_for(&self, xp: i32) -> u8 {
        self.ranks.iter().filter(|rank| rank.xp <= xp).count().max(1) as u8
    }

    /// The Shift that everyone has from fatigue.
    pub fn fatigue(&self, round: u32) -> i32 {
        (*nth_or_last(&self.fight.fatigue, round as usize)).into()
    }

    /// Says what is wrong with figures that the rules could not run on.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let lengths = [self.ranks.len(), self.depths.len(), self.fight.fatigue.len(), self.town.barter.len()];
        if lengths.iter().any(|length| !(1..=99).contains(length)) {
            Some("`ranks`, `depths`, `fatigue` and `barter` each need from 1 to 99 entries")
        } else if self.ranks.iter().any(|rank| rank.hp == 0 || rank.manoeuvres == 0) {
            Some("every rank needs some `hp` and at least one manoeuvre")
        } else if self.map.entrance_fallback.iter().any(|side| !(1..=6).contains(side)) {
            Some("the sides of `entrance_fallback` are from 1 to 6")
        } else if self.depths.iter().any(|depth| !(-5..=5).contains(&depth.size)) {
            Some("a depth's `size` is from -5 to 5")
        } else if self.limits.armour == 0 || self.rest.hunger_percent >= 100 {
            Some("`limits.armour` is at least 1, and `rest.hunger_percent` is under 100")
        } else {
            None
        }
    }
}

/// Counts from 1.
fn nth_or_last<T>(list: &[T], nth: usize) -> &T {
    &list[nth.clamp(1, list.len()) - 1]
}

/// A row of the advancement table.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub title: Text,
    pub xp: i32,
    pub hp: u16,
    pub shift: u8,
    pub discipline: u8,
    pub precision: u8,
    pub manoeuvres: u8,
    pub tier: u8,
}

/// The rules that differ between dungeon levels.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Depth {
    pub name: Text,
    pub grid: u8,
    pub small: u8,
    #[serde(default)]
    pub size: i8,
    #[serde(default)]
    pub fleeing: bool,
    /// What large rooms are in a book that has no table for them: small mazes, or the halls of so many lords.
    #[serde(default)]
    pub mazes: bool,
    #[serde(default)]
    pub lords: u8,
}

impl Default for Depth {
    fn default() -> Self {
        Self { name: Text::default(), grid: 20, small: 6, size: 0, fleeing: false, mazes: false, lords: 0 }
    }
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Limits {
    pub armour: u8,
    pub potions: u8,
    pub scrolls: u8,
    pub large: u8,
    #[serde(default)]
    pub enchantments: u8,
    /// The printed rules set no limit on these.
    pub magic: Option<u8>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MapFigures {
    pub entrance_area: [u8; 2],
    pub entrance_fallback: [u8; 2],
    pub entrance_exits: u8,
    pub large: u8,
    pub exits: [u8; 6],
    pub last_at: u8,
    pub dead_end_at: u8,
    /// By level: the first full-sized room from so much mapped is the last, and no smaller space ever is.
    #[serde(default)]
    boss_room_at: Vec<u8>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct ExitFigures {
    pub wooden_locked_from: u8,
    pub reinforced_locked_from: u8,
    pub metal_locked_from: u8,
    pub slab: u8,
    pub slab_spell: u8,
    pub shaft: u8,
    #[serde(default)]
    pub listen_over: u8,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct RestFigures {
    pub heal_per_level: u8,
    pub dressing: u8,
    pub dressing_is: Id,
    pub hunger_percent: u8,
    pub hunger_cap: u8,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct FightFigures {
    pub fatigue: Vec<u8>,
    pub movement_stops: u8,
    pub momentum: u8,
    #[serde(default)]
    pub spare_shift: u8,
    pub outnumbered: u8,
    pub recover_thrown_from: u8,
    pub armour_damaged_on: u8,
    pub armour_destroyed_on: u8,
    pub remains: Script,
    pub animal_remains: Script,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct MagicFigures {
    pub scroll_xp_per_level: u8,
    pub spell_prime_percent: u16,
    pub spell_mishap_percent: u16,
    pub potion_leaves: Script,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CheckFigures {
    pub alarm_under: u8,
    pub condition_ticks: u8,
    pub condition_hp: u8,
    pub quest_xp_per_level: u16,
}

/// For recipes from the player's book. The codex's own are actions, which carry their figures.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct CraftFigures {
    pub doses: Written<crate::dice::Dice>,
    pub remedy_xp_per_level: u8,
    pub mending_xp_per_level: u8,
    pub armour_xp_per_level: u8,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct TownFigures {
    pub resale_percent: u8,
    #[serde(default)]
    pub herb_doses: u32,
    pub rune_price: Written<Money>,
    pub enchantment: Written<Money>,
    pub matched_halves: u8,
    pub barter: Vec<BarterBand>,
    pub engraving: Written<Money>,
    pub engravings_a_visit: u8,
    pub weapon_runes: u8,
    pub thrown_runes: u8,
    pub temple_favour: u8,
    pub relic_favour: u8,
    pub legend_purse: Written<Money>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct BarterBand {
    pub up_to: i32,
    pub percent: i8,
}
