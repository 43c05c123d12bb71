use std::fmt;
use std::str::FromStr;

use super::Pair;

/// The most dice in one sum.
pub const MOST_DICE: u8 = 100;
/// The largest number that any notation accepts.
pub const MOST_POINTS: i32 = 1_000_000;

/// The furthest that modifiers can take a roll, which leaves the rules' own sums far short of overflow.
const MOST_TOTAL: i32 = 100 * MOST_POINTS;

/// Adds up bonuses, stopping at [`MOST_POINTS`] either way however many a pack has piled on.
pub fn bounded_sum(amounts: impl Iterator<Item = i32>) -> i32 {
    amounts.fold(0, i32::saturating_add).clamp(-MOST_POINTS, MOST_POINTS)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Die {
    D3,
    #[default]
    D6,
    D66,
    /// So many sides. The game has none of these, but a player's own table may.
    Other(u8),
}

/// Dice and a modifier, such as `3D6+5`. With no dice it is a plain number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    /// How many six-sided dice are thrown: two for a D66.
    pub count: u8,
    pub die: Die,
    pub plus: i32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    #[error("`{0}` is not dice: write D3, D6, D66, a number, or a sum such as 3D6+5")]
    Unreadable(String),
    #[error("`{0}` is past the limit of {MOST_DICE} dice and {MOST_POINTS} points")]
    TooLarge(String),
}

impl Dice {
    pub const D6: Self = Self::of(1, Die::D6);
    pub const TWO_D6: Self = Self::of(2, Die::D6);
    pub const D66: Self = Self::of(2, Die::D66);

    pub const fn of(count: u8, die: Die) -> Self {
        Self { count, die, plus: 0 }
    }

    pub const fn fixed(plus: i32) -> Self {
        Self { count: 0, die: Die::D6, plus }
    }

    /// Of each die that is thrown. A D3 is a D6, halved.
    pub fn sides(self) -> u8 {
        if let Die::Other(sides) = self.die { sides } else { 6 }
    }

    /// The dice without their modifier.
    pub fn bare(self) -> Self {
        Self { plus: 0, ..self }
    }

    /// What the faces come to, before the modifier.
    pub fn sum(self, faces: &[u8]) -> i32 {
        match (self.die, faces) {
            (Die::D66, &[primary, secondary]) => Pair::new(primary, secondary).number(),
            (Die::D3, _) => faces.iter().map(|&face| i32::from(face.div_ceil(2))).sum(),
            _ => faces.iter().map(|&face| i32::from(face)).sum(),
        }
    }

    /// Applies a modifier to a sum. On a D66 that moves along the rows.
    pub fn modify(self, sum: i32, modifier: i32) -> i32 {
        match self.die {
            Die::D66 => Pair::from_number(sum).map_or(sum, |pair| pair.moved(modifier).number()),
            Die::D3 | Die::D6 | Die::Other(_) => sum.saturating_add(modifier).clamp(-MOST_TOTAL, MOST_TOTAL),
        }
    }

    pub fn least(self) -> i32 {
        self.modify(if self.die == Die::D66 { 11 } else { self.count.into() }, self.plus)
    }

    pub fn most(self) -> i32 {
        let count = i32::from(self.count);
        let sum = match self.die {
            Die::D3 => 3 * count,
            Die::D6 => 6 * count,
            Die::D66 => 66,
            Die::Other(sides) => i32::from(sides) * count,
        };
        self.modify(sum, self.plus)
    }

    pub fn mean(self) -> f64 {
        f64::from(self.least() + self.most()) / 2.0
    }

    /// Every result that can come up, in order.
    pub fn results(self) -> impl Iterator<Item = i32> {
        (self.least()..=self.most()).filter(move |&result| self.die != Die::D66 || Pair::from_number(result).is_some())
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let unreadable = || DiceError::Unreadable(text.to_owned());
        let number = |digits: &str, most: i32| {
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(unreadable());
            }
            digits.parse().ok().filter(|&number| number <= most).ok_or_else(|| DiceError::TooLarge(text.to_owned()))
        };
        let plain = super::plain(text.trim());
        let Some((count, rest)) = plain.split_once(['d', 'D']) else {
            return number(&plain, MOST_POINTS).map(Self::fixed);
        };
        let (sides, modifier) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let die = match sides.trim_end().parse() {
            Ok(3) => Die::D3,
            Ok(6) => Die::D6,
            Ok(66) => Die::D66,
            Ok(sides @ 2..) => Die::Other(sides),
            _ => return Err(unreadable()),
        };
        let plus = match modifier.split_at_checked(1) {
            Some(("-", size)) => -number(size.trim_start(), MOST_POINTS)?,
            Some((_, size)) => number(size.trim_start(), MOST_POINTS)?,
            None => 0,
        };
        let count = if count.is_empty() { 1 } else { number(count.trim_end(), MOST_DICE.into())? };
        match (die, count) {
            (Die::D66, 1) => Ok(Self { plus, ..Self::D66 }),
            (Die::D66, _) | (_, 0) => Err(unreadable()),
            _ => Ok(Self { count: count as u8, die, plus }),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.die) {
            (0, _) => return write!(f, "{}", self.plus),
            (1, Die::Other(sides)) => write!(f, "D{sides}")?,
            (count, Die::Other(sides)) => write!(f, "{count}D{sides}")?,
            (1, die) | (_, die @ Die::D66) => write!(f, "{die:?}")?,
            (count, die) => write!(f, "{count}{die:?}")?,
        }
        if self.plus == 0 { Ok(()) } else { write!(f, "{:+}", self.plus) }
    }
}
