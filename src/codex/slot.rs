use super::Id;
use crate::dice::Dice;

/// A table that the rules themselves call for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Rooms(u8),
    Small(u8),
    Large(u8),
    Exits(u8),
    Patrols(u8),
    Desperate(u8),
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

    pub fn of_level(depth: u8) -> [Self; 6] {
        [Self::Rooms, Self::Small, Self::Large, Self::Exits, Self::Patrols, Self::Desperate].map(|slot| slot(depth))
    }

    /// Every slot of a dungeon so many levels deep.
    pub fn all(depths: usize) -> impl Iterator<Item = Self> {
        (1..=depths as u8).flat_map(Self::of_level).chain(Self::SHARED)
    }

    pub fn id(self) -> Id {
        Id::from(match self {
            Self::Rooms(depth) => format!("level-{depth}-rooms"),
            Self::Small(depth) => format!("level-{depth}-small"),
            Self::Large(depth) => format!("level-{depth}-large"),
            Self::Exits(depth) => format!("level-{depth}-exits"),
            Self::Patrols(depth) => format!("level-{depth}-patrols"),
            Self::Desperate(depth) => format!("level-{depth}-desperate"),
            Self::Recovery => "recovery".into(),
            Self::Lever => "lever".into(),
            Self::Miscast => "miscast".into(),
            Self::Legend => "legend".into(),
            Self::Tavern => "tavern".into(),
            Self::PrisonerReward => "prisoner-reward".into(),
            Self::ArmWrestling => "arm-wrestling".into(),
        })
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
