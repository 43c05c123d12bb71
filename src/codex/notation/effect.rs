//! Everything that content can make happen. `phrase` reads these and `rules::effects` applies them.

use serde::{Deserialize, Serialize};

use super::{Bonus, Coin, Duration, Element, Goods, LairChange, Misread, Several, Written};
use crate::codex::{Id, Noun, Text};
use crate::dice::Dice;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Nothing,
    LoseHp {
        amount: Amount,
        element: Option<Element>,
    },
    Heal(Amount),
    HealFully,
    HealBurns,
    GainHp(Amount),
    Die,
    GainXp(Amount),
    Get(Vec<Goods>),
    GetWhatIsNeeded,
    Lose(Vec<Goods>),
    LoseAll(Coin),
    Break(Noun),
    Mend,
    /// One piece of armour that is owned, of the player's choice.
    Enchant(Written<Enchantment>),
    /// Gives up things of the player's choice, which `TakeBackTheStake` may return.
    Stake(Several),
    TakeBackTheStake,
    Roll {
        table: Id,
        modifier: i32,
    },
    Fight {
        foes: Vec<Several>,
        ambush: bool,
    },
    Patrol,
    Alarm,
    Suffer {
        affliction: Affliction,
        ticks: i32,
    },
    Clear(Affliction),
    Modify {
        side: Side,
        bonus: Bonus,
        duration: Duration,
    },
    /// HP lost, or with `heals` regained, at the end of each round.
    EachRound {
        side: Side,
        amount: Amount,
        heals: bool,
        duration: Duration,
    },
    Favour {
        points: i32,
        god: WhichGod,
    },
    Shrine(WhichGod),
    AddFeature(Id),
    RemoveFeature(Id),
    Set {
        flag: Id,
        to: i32,
    },
    Count {
        flag: Id,
        amount: Dice,
        down: bool,
    },
    StartQuest(Id),
    /// One from the player's book, which only they can say is done.
    BeginQuest(Text),
    /// Gives up so many things of the player's choice.
    Offer(i32),
    OnceAFight(Box<Written<Effect>>),
    FreePrisoner,
    /// The market has one of it, for this visit.
    Stock(Noun),
    OpenTheWay,
    LiftPortcullises,
    RevealShaft,
    AnotherTrip,
    CompleteLevel,
    Lair(LairChange),
    FoeLoses {
        amount: Amount,
        all: bool,
    },
    FoeHeals(Amount),
    /// Unlike healing, it may pass the HP on its card.
    FoeGainsHp(Amount),
    FoesGoFirst,
    /// A weapon may be thrown once more.
    AllowAThrow,
    Drain(Amount),
    /// Attacks gained, or lost when negative.
    Attacks {
        side: Side,
        count: i32,
    },
    FoePerforms(Text),
    FoeSteals(Vec<Goods>),
    /// Cancels its wind-up and its guard.
    Stagger,
    /// An effect on a foe, which is done to each of the others.
    Allies(Box<Written<Effect>>),
    FoeFlees,
    FoeDies,
    Banish,
}

impl Effect {
    /// Whether it means nothing without a foe.
    pub fn needs_foe(&self) -> bool {
        use Effect::*;
        match self {
            Modify { side, .. } | EachRound { side, .. } | Attacks { side, .. } => *side == Side::Foe,
            FoesGoFirst | AllowAThrow | Stagger | Allies(_) => true,
            FoeLoses { .. }
            | FoeHeals(_)
            | FoeGainsHp(_)
            | Drain(_)
            | FoePerforms(_)
            | FoeSteals(_)
            | FoeFlees
            | FoeDies
            | Banish => true,
            _ => false,
        }
    }

    /// The flag that it sets or adds to.
    pub fn raised_flag(&self) -> Option<&Id> {
        match self {
            Self::Set { flag, to: 1.. } | Self::Count { flag, down: false, .. } => Some(flag),
            _ => None,
        }
    }

    /// Whether it takes a name, so that any words at all might have been read as one.
    pub fn takes_a_name(&self) -> bool {
        use Effect::*;
        match self {
            Get(goods) | Lose(goods) | FoeSteals(goods) => goods.iter().any(|goods| matches!(goods, Goods::Things(..))),
            Break(_)
            | Stock(_)
            | Stake(_)
            | Enchant(_)
            | Roll { .. }
            | Fight { .. }
            | Set { .. }
            | FoePerforms(_)
            | Lair(_) => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Enchantment {
    Bonus(Written<Bonus>),
    TripleWorth,
}

impl std::str::FromStr for Enchantment {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        if text.eq_ignore_ascii_case("triple worth") { Ok(Self::TripleWorth) } else { text.parse().map(Self::Bonus) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount {
    pub dice: Dice,
    pub per: Option<Per>,
}

impl Amount {
    /// What its dice are multiplied by.
    pub fn times(self, level: u8, depth: u8) -> u8 {
        self.per.map_or(1, |per| per.figure(level, depth))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    Level,
    Depth,
}

impl Per {
    pub fn figure(self, level: u8, depth: u8) -> u8 {
        match self {
            Self::Level => level,
            Self::Depth => depth,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Adventurer,
    Foe,
}

/// The game's two "conditions", named apart from the conditions that scripts test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Affliction {
    Bloodied,
    Soaked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WhichGod {
    Named(Text),
    Any,
    Random,
    /// The one that a table has just named.
    That,
}

impl Affliction {
    /// What it turns into when left too long.
    pub fn sickness(self) -> &'static str {
        match self {
            Self::Bloodied => "Fever",
            Self::Soaked => "Pneumonia",
        }
    }
}
