use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::codex::notation::{Manoeuvre, Stat, Written};
use crate::codex::{Item, Rank, Text};

/// The part of the sheet that changes slowly. HP and the pack are in the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adventurer {
    pub name: Text,
    /// 0 until creation is finished.
    pub level: u8,
    pub xp: i32,
    pub baseline_hp: i32,
    pub shift: i32,
    pub discipline: i32,
    pub precision: i32,
    pub weapon: Text,
    pub manoeuvres: Vec<Written<Manoeuvre>>,
    /// Engraved on the weapon.
    #[serde(default)]
    pub runes: Vec<Arc<Item>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub knacks: Vec<Arc<Item>>,
}

impl Adventurer {
    pub fn is_made(&self) -> bool {
        self.level > 0
    }

    /// Runes and then knacks.
    pub fn powers(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.runes.iter().chain(&self.knacks)
    }

    pub fn power(&self, nth: usize) -> &Arc<Item> {
        self.runes.get(nth).unwrap_or_else(|| &self.knacks[nth - self.runes.len()])
    }

    pub fn base(&self, stat: Stat) -> i32 {
        match stat {
            Stat::Shift => self.shift,
            Stat::Discipline => self.discipline,
            Stat::Precision => self.precision,
            Stat::Baseline => self.baseline_hp,
            _ => 0,
        }
    }

    pub fn base_mut(&mut self, stat: Stat) -> Option<&mut i32> {
        match stat {
            Stat::Shift => Some(&mut self.shift),
            Stat::Discipline => Some(&mut self.discipline),
            Stat::Precision => Some(&mut self.precision),
            Stat::Baseline => Some(&mut self.baseline_hp),
            _ => None,
        }
    }

    /// Adds a rank's figures, or with a sign of -1 takes them away, so that gains made for good are kept.
    pub fn apply_rank(&mut self, rank: &Rank, sign: i32) {
        self.baseline_hp += sign * i32::from(rank.hp);
        self.shift += sign * i32::from(rank.shift);
        self.discipline += sign * i32::from(rank.discipline);
        self.precision += sign * i32::from(rank.precision);
    }
}
