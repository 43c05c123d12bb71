//! `has rope and not soaked or level >= 3`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Affliction, Circumstance, Goods, Misread, Money, Several, Times, number, variant};
use crate::codex::{CreatureType, Id};

/// Alternatives, each a run of clauses that must all hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(Box<[Clause]>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Clause {
    fact: Fact,
    wanted: bool,
    ends_alternative: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Has(Several),
    CanPay(Money),
    Wields(Id),
    Here(Id),
    Suffers(Affliction),
    Hurt,
    Burnt,
    Lit,
    Fighting,
    Damaged,
    Needy,
    Portcullis,
    Outclassed,
    Shrine,
    FoeIs(CreatureType),
    Slain(Id),
    Doing(Id),
    Done(Id),
    Lair(Circumstance),
    Within(Measure, RangeInclusive<i32>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Level,
    Depth,
    Hp,
    Round,
    Mapped,
    FoeHp,
    FoesStanding,
    Reputation,
    LargeItems,
    ArmourWorn,
    /// With one god, or with whichever has the most.
    Favour(Option<Id>),
    Flag(Id),
}

impl Condition {
    pub fn holds(&self, is_true: impl Fn(&Fact) -> bool) -> bool {
        let mut so_far = true;
        self.0.iter().any(|clause| {
            so_far = so_far && is_true(&clause.fact) == clause.wanted;
            clause.ends_alternative && std::mem::replace(&mut so_far, true)
        })
    }

    /// The facts of each alternative, and whether it wants each true.
    pub fn alternatives(&self) -> impl Iterator<Item = impl Iterator<Item = (&Fact, bool)>> {
        let runs = self.0.split_inclusive(|clause| clause.ends_alternative);
        runs.map(|clauses| clauses.iter().map(|clause| (&clause.fact, clause.wanted)))
    }

    /// Each fact that it reads, and whether it wants it true.
    pub fn facts(&self) -> impl Iterator<Item = (&Fact, bool)> {
        self.alternatives().flatten()
    }
}

impl FromStr for Condition {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let mut clauses = Vec::new();
        for alternative in text.to_lowercase().split(" or ") {
            let mut parts = alternative.split(" and ").peekable();
            while let Some(part) = parts.next() {
                let (wanted, fact) = part.trim().strip_prefix("not ").map_or((true, part), |fact| (false, fact));
                clauses.push(Clause { fact: fact.parse()?, wanted, ends_alternative: parts.peek().is_none() });
            }
        }
        Ok(Self(clauses.into()))
    }
}

impl FromStr for Fact {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let unknown = || Misread::new(text, "a condition is like `has rope`, `here water`, `level >= 3` or a flag");
        let words: Vec<_> = text.split_whitespace().collect();
        if let Some(circumstance) = Circumstance::read(&words) {
            return Ok(Self::Lair(circumstance));
        }
        Ok(match words[..] {
            ["has", ref goods @ ..] => match &Goods::list(&goods.join(" "))?[..] {
                [Goods::Things(things, Times::ONCE)] if things.amount.count == 0 => Self::Has(things.clone()),
                [Goods::Coins(..), ..] => Self::CanPay(goods.join(" ").parse()?),
                _ => return Err(unknown()),
            },
            ["wields", _, ..] => Self::Wields(Id::of(&words[1..].join(" "))),
            ["here", feature] => Self::Here(Id::of(feature)),
            ["bloodied"] => Self::Suffers(Affliction::Bloodied),
            ["soaked"] => Self::Suffers(Affliction::Soaked),
            ["hurt"] => Self::Hurt,
            ["burnt"] => Self::Burnt,
            ["lit"] => Self::Lit,
            ["fighting"] => Self::Fighting,
            ["damaged"] => Self::Damaged,
            ["needy"] => Self::Needy,
            ["portcullis"] => Self::Portcullis,
            ["outclassed"] => Self::Outclassed,
            ["shrine"] => Self::Shrine,
            ["foe", "is", kind] => Self::FoeIs(variant(kind)?),
            ["slain", creature] => Self::Slain(Id::of(creature)),
            ["doing", quest] => Self::Doing(Id::of(quest)),
            ["done", quest] => Self::Done(Id::of(quest)),
            [flag] if *Id::of(flag) == *flag => Self::Within(Measure::Flag(Id::of(flag)), 1..=i32::MAX),
            [measure, comparison, bound] => {
                let bound = number(bound).map_err(|_| unknown())?;
                let range = match comparison {
                    "<" => i32::MIN..=bound - 1,
                    "<=" => i32::MIN..=bound,
                    "=" | "==" => bound..=bound,
                    ">=" => bound..=i32::MAX,
                    ">" => bound + 1..=i32::MAX,
                    _ => return Err(unknown()),
                };
                Self::Within(Measure::from_word(measure), range)
            }
            _ => return Err(unknown()),
        })
    }
}

impl Measure {
    fn from_word(word: &str) -> Self {
        match word {
            "level" => Self::Level,
            "depth" => Self::Depth,
            "hp" => Self::Hp,
            "round" => Self::Round,
            "mapped" => Self::Mapped,
            "foe-hp" => Self::FoeHp,
            "foes-standing" => Self::FoesStanding,
            "reputation" => Self::Reputation,
            "large-items" => Self::LargeItems,
            "armour-worn" => Self::ArmourWorn,
            "favour" => Self::Favour(None),
            _ if let Some(god) = word.strip_prefix("favour-with-") => Self::Favour(Some(Id::of(god))),
            flag => Self::Flag(Id::of(flag)),
        }
    }
}
