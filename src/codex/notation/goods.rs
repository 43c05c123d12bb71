//! `2D6 SC`, `41gc 17 SC, 3cc`, `2 LQ pearls`, `D3 rat`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Misread, Per, number, pattern, split_list};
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
            Goods::Coins(amount, coin, Times::ONCE) if amount.count == 0 => Ok(coin.times(amount.plus.into())),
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
    if let Some(sides) = rest.strip_prefix(['d', 'D']).filter(|sides| sides.starts_with(is_digit)) {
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
    Coins(Dice, Coin, Times),
    Things(Several, Times),
}

/// What an amount of goods is multiplied by: the `x10` and the `per level` of `2D6x10 GC per level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Times {
    by: i32,
    per: Option<Per>,
}

impl Times {
    pub const ONCE: Self = Self { by: 1, per: None };

    pub fn at(self, level: u8, depth: u8) -> i32 {
        self.by * i32::from(self.per.map_or(1, |per| per.figure(level, depth)))
    }

    /// Takes its words out of some goods.
    fn split(text: &str) -> Result<(String, Self), Misread> {
        let (mut text, mut times) = (text.to_owned(), Self::ONCE);
        if let Some(found) =
            pattern!(r"(?i)^(.*\d.*) (?:pl|per (?:adventurer )?level|per (depth|dungeon level))$").captures(&text)
        {
            times.per = Some(if found.get(2).is_some() { Per::Depth } else { Per::Level });
            text = found[1].to_owned();
        }
        if let Some(found) =
            pattern!(r"(?i)^(?:(\d*d\d+)|\((\d*d\d+ ?[+-] ?\d+)\)) ?[x×*] ?(\d+) ?([a-z].*)$").captures(&text)
        {
            times.by = number(&found[3])?;
            text = format!("{} {}", found.get(1).or(found.get(2)).map_or("", |dice| dice.as_str()), &found[4]);
        }
        Ok((text, times))
    }

    /// An amount and what it is of, with this written round them.
    pub fn written(self, amount: Dice, what: &str) -> String {
        let per = self.per.map_or("", |per| if per == Per::Level { " per level" } else { " per depth" });
        match self.by {
            1 => format!("{amount} {what}{per}"),
            by if amount.plus == 0 => format!("{amount}x{by} {what}{per}"),
            by => format!("({amount})x{by} {what}{per}"),
        }
    }
}

impl fmt::Display for Goods {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Coins(amount, coin, times) => f.write_str(&times.written(*amount, &coin.to_string())),
            Self::Things(things, Times::ONCE) => things.fmt(f),
            Self::Things(things, times) => f.write_str(&times.written(things.amount, &things.noun.text)),
        }
    }
}

impl Goods {
    pub fn list(text: &str) -> Result<Vec<Self>, Misread> {
        let text = plain(text);
        if text.contains(',')
            && let Some(grouped) = pattern!(r"\d+,\d{3}\b").find(&text)
        {
            return Err(Misread::new(grouped.as_str(), "commas divide the list, so write numbers without them"));
        }
        let mut list = Vec::new();
        for part in split_list(&text, &[',']) {
            let has_an_amount = part.contains(|c: char| c.is_ascii_digit()) && !part.contains(" worth ");
            let (part, times) = if has_an_amount { Times::split(part)? } else { (part.to_owned(), Times::ONCE) };
            match Self::purse(&part, times)? {
                Some(coins) if coins.len() > 1 && times != Times::ONCE => {
                    return Err(Misread::new(&part, "put commas between the coins, to show which are multiplied"));
                }
                Some(coins) => list.extend(coins),
                None => list.push(Self::Things(part.parse()?, times)),
            }
        }
        if list.is_empty() { Err(Misread::new(&text, "say what")) } else { Ok(list) }
    }

    /// Reads text that holds coins and nothing else.
    fn purse(mut text: &str, times: Times) -> Result<Option<Vec<Self>>, Misread> {
        let mut purse = Vec::new();
        while !text.is_empty() {
            let (amount, rest) = split_amount(text);
            let (word, rest) = split_word(rest);
            let Some(coin) = Coin::from_word(word.trim_end_matches('.')).filter(|_| !amount.is_empty()) else {
                return Ok(None);
            };
            purse.push(Self::Coins(amount.parse()?, coin, times));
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
