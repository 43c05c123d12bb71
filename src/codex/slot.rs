use std::fmt;

use super::Id;
use super::notation::pattern;
use crate::dice::Dice;

/// Somewhere that is drawn by the dice, from tables of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Level(u8),
    Lair(Id),
}

/// How the ids of its tables begin.
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(depth) => write!(f, "level-{depth}"),
            Self::Lair(id) => write!(f, "{id}"),
        }
    }
}

/// A table that the rules themselves call for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Rooms(Area),
    Small(Area),
    Large(Area),
    Exits(Area),
    Patrols(Area),
    Desperate(Area),
    Recovery,
    Lever,
    Miscast,
    Legend,
    Tavern,
    PrisonerReward,
    ArmWrestling,
}

impl Slot {
    pub const SHARED: [Self; 7] = [
        Self::Recovery,
        Self::Lever,
        Self::Miscast,
        Self::Legend,
        Self::Tavern,
        Self::PrisonerReward,
        Self::ArmWrestling,
    ];

    pub fn of(area: Area) -> [Self; 6] {
        [Self::Rooms, Self::Small, Self::Large, Self::Exits, Self::Patrols, Self::Desperate].map(|slot| slot(area))
    }

    /// Every slot of a dungeon so many levels deep.
    pub fn all(depths: usize) -> impl Iterator<Item = Self> {
        (1..=depths as u8).map(Area::Level).flat_map(Self::of).chain(Self::SHARED)
    }

    /// The table of a rolled lair that has this id, or an id such as `old-mine-small-rooms`.
    pub fn of_a_lair(id: &Id) -> Option<Self> {
        let named = pattern!(r"^(.+?)-(small|large|rooms|exit|patrol)(s|-rooms?|-types?)?(-table)?$").captures(id)?;
        let area = Area::Lair(Id::of(&named[1]));
        let slot = match &named[2] {
            "small" => Self::Small(area),
            "large" => Self::Large(area),
            "rooms" => Self::Rooms(area),
            "exit" => Self::Exits(area),
            _ => Self::Patrols(area),
        };
        (!pattern!(r"^(level-|l)\d|^(small|large)$").is_match(&named[1])).then_some(slot)
    }

    pub fn id(self) -> Id {
        self.key().into()
    }

    /// Its id, not yet interned. Every turn looks tables up by it.
    pub(super) fn key(self) -> String {
        match self {
            Self::Rooms(area) => format!("{area}-rooms"),
            Self::Small(area) => format!("{area}-small"),
            Self::Large(area) => format!("{area}-large"),
            Self::Exits(area) => format!("{area}-exits"),
            Self::Patrols(area) => format!("{area}-patrols"),
            Self::Desperate(area) => format!("{area}-desperate"),
            Self::Recovery => "recovery".into(),
            Self::Lever => "lever".into(),
            Self::Miscast => "miscast".into(),
            Self::Legend => "legend".into(),
            Self::Tavern => "tavern".into(),
            Self::PrisonerReward => "prisoner-reward".into(),
            Self::ArmWrestling => "arm-wrestling".into(),
        }
    }

    /// The dice that the printed table takes.
    pub fn dice(self) -> Dice {
        match self {
            Self::Rooms(_) | Self::Exits(_) => Dice::D66,
            Self::Patrols(_) | Self::Legend | Self::PrisonerReward => Dice::D6,
            _ => Dice::TWO_D6,
        }
    }
}
