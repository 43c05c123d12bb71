//! `2D6 SC`, `41gc 17 SC, 3cc`, `2 LQ pearls`, `D3 rat`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Misread, pattern, split_list};
use crate::codex::Noun;
use crate::dice::{Dice, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coin {
    Copper,
    Silver,
    Gold,
}

impl Coin {
    /// From the least valuable.
    pub const ALL: [Self; 3] = [Self::Copper, Self::Silver, Self::Gold];

    pub fn times(self, count: i64) -> Money {
        Money(count.saturating_mul(10_i64.pow(self as u32)))
    }

    pub fn from_word(word: &str) -> Option<Self> {
        let words = [["cc", "copper"], ["sc", "silver"], ["gc", "gold"]];
        Self::ALL.into_iter().find(|&coin| words[coin as usize].iter().any(|known| word.eq_ignore_ascii_case(known)))
    }
}

impl fmt::Display for Coin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["cc", "sc", "gc"][*self as usize])
    }
}

/// A value, in copper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Money(pub i64);

impl Money {
    /// Rounded up.
    pub fn percent(self, percent: i64) -> Self {
        Self(self.0.saturating_mul(percent).saturating_add(99) / 100)
    }

    /// The fewest coins that make it up, from the most valuable.
    pub fn coins(self) -> [(Coin, i64); 3] {
        [(Coin::Gold, self.0 / 100), (Coin::Silver, self.0 / 10 % 10), (Coin::Copper, self.0 % 10)]
    }
}

impl std::iter::Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        Self(sums.fold(0, |total, sum| total.saturating_add(sum.0)))
    }
}

impl FromStr for Money {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let value = |goods| match goods {
            Goods::Coins(amount, coin) if amount.count == 0 => Ok(coin.times(amount.plus.into())),
            _ => Err(Misread::new(text, "write a price such as `12 GC` or `1gc 5sc`")),
        };
        Goods::list(text)?.into_iter().map(value).sum()
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = self.coins().into_iter().filter(|(_, count)| *count > 0);
        let parts: Vec<_> = held.map(|(coin, count)| format!("{count}{coin}")).collect();
        f.pad(&if parts.is_empty() { "0gc".to_owned() } else { parts.join(" ") })
    }
}

/// So many of something: items or creatures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Several {
    pub amount: Dice,
    pub noun: Noun,
    /// No two may be the same thing.
    pub different: bool,
}

impl Several {
    pub fn list(text: &str) -> Result<Vec<Self>, Misread> {
        split_list(text, &[',']).map(str::parse).collect()
    }
}

/// Splits the dice or the number that some text starts with from the rest: `2D6 + 1` from ` SC`.
fn split_amount(text: &str) -> (&str, &str) {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = text.trim_start_matches(is_digit);
    if let Some(sides) = rest.strip_prefix(['d', 'D']).filter(|sides| sides.starts_with(['3', '6'])) {
        let past_dice = sides.trim_start_matches(is_digit);
        let size = past_dice.trim_start().strip_prefix(['+', '-']).map(str::trim_start);
        rest =
            size.filter(|size| size.starts_with(is_digit)).map_or(past_dice, |size| size.trim_start_matches(is_digit));
    }
    text.split_at(text.len() - rest.len())
}

impl fmt::Display for Several {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.amount != Dice::fixed(1) {
            write!(f, "{} ", self.amount)?;
        }
        write!(f, "{}{}", if self.different { "different " } else { "" }, self.noun.text)
    }
}

impl FromStr for Several {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let text = plain(text.trim());
        let (amount, rest) = split_amount(&text);
        let name = [" x ", " × ", "x ", "× ", " "].into_iter().find_map(|times| rest.strip_prefix(times));
        let (amount, name) = match name.filter(|_| !amount.is_empty()) {
            Some(name) => (amount.parse()?, name.trim_start()),
            None => (Dice::fixed(1), text.as_str()),
        };
        let (different, name) = name.strip_prefix("different ").map_or((false, name), |name| (true, name));
        let noun = Noun::new(name);
        if !noun.id.contains(|c: char| c.is_ascii_alphabetic()) {
            return Err(Misread::new(&text, "say what there are so many of: coins are `gc`, `sc` or `cc`"));
        }
        Ok(Self { amount, noun, different })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goods {
    Coins(Dice, Coin),
    Things(Several),
}

impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coins(amount, coin) => write!(f, "{amount} {coin}"),
            Self::Things(things) => things.fmt(f),
        }
    }
}

impl Goods {
    pub fn list(text: &str) -> Result<Vec<Self>, Misread> {
        let text = plain(text);
        if let Some(grouped) = pattern!(r"\d+,\d{3}\b").find(&text) {
            return Err(Misread::new(grouped.as_str(), "commas divide the list, so write numbers without them"));
        }
        let mut list = Vec::new();
        for part in split_list(&text, &[',']) {
            match Self::purse(part)? {
                Some(coins) => list.extend(coins),
                None => list.push(Self::Things(part.parse()?)),
            }
        }
        if list.is_empty() { Err(Misread::new(&text, "say what")) } else { Ok(list) }
    }

    /// Reads text that holds coins and nothing else.
    fn purse(mut text: &str) -> Result<Option<Vec<Self>>, Misread> {
        let mut purse = Vec::new();
        while !text.is_empty() {
            let (amount, rest) = split_amount(text);
            let (word, rest) = split_word(rest);
            let Some(coin) = Coin::from_word(word.trim_end_matches('.')).filter(|_| !amount.is_empty()) else {
                return Ok(None);
            };
            purse.push(Self::Coins(amount.parse()?, coin));
            text = rest.trim_start();
            for filler in ["coin", "coins", "and"] {
                if let (word, rest) = split_word(text)
                    && word.trim_end_matches('.').eq_ignore_ascii_case(filler)
                {
                    text = rest.trim_start();
                }
            }
        }
        Ok(Some(purse))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(' ').unwrap_or(text.len()))
}
