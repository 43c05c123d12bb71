use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

use super::notation::{Condition, Effect, Exits, Misread, Written, number};
use super::{Action, Id, Script, Step, Text};
use crate::codex::Doubt;
use crate::dice::{Dice, Die, Pair, plain};

#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Table {
    #[serde(skip)]
    pub id: Id,
    #[serde(default)]
    pub name: Text,
    pub dice: Written<Dice>,
    /// Whether loot bonuses apply.
    #[serde(default)]
    pub loot: bool,
    /// The app rolls on it even for a player with their own dice.
    #[serde(default)]
    pub unseen: bool,
    /// Its code and its key in the file that it was imported from.
    #[serde(default)]
    pub also_called: Vec<Id>,
    /// In order of their ranges. The loader reads them one by one, to report every fault.
    #[serde(skip)]
    pub rows: Vec<Row>,
}

impl Table {
    /// The row for a result, or the nearest when it is off either end. Only a book table has gaps.
    pub fn row(&self, result: i32) -> Option<&Row> {
        self.rows.get(self.place_of(result)?)
    }

    /// Where that row is among the rows.
    pub fn place_of(&self, result: i32) -> Option<usize> {
        let (first, last) = (self.rows.first()?.range.low, self.rows.last()?.range.high);
        let result = result.clamp(first.min(self.dice.least()), last.max(self.dice.most()));
        self.rows.iter().position(|row| row.range.has(result))
    }

    /// Whether every row is only a fight, so that two rolls on it make one.
    pub fn is_of_foes(&self) -> bool {
        let is_a_fight = |step: &Step| matches!(step, Step::Do(effect) if matches!(**effect, Effect::Fight { .. }));
        self.rows.iter().all(|row| !row.script.is_empty() && row.script.steps().iter().all(is_a_fight))
    }

    /// The results, natural or modified, that lead to no row.
    pub fn gaps(&self) -> impl Iterator<Item = i32> {
        Range::gaps(self.rows.iter().map(|row| row.range), *self.dice)
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    #[serde(skip)]
    pub range: Range,
    pub name: Text,
    pub text: Text,
    /// What is heard at an exit that leads to it.
    pub hint: Text,
    #[serde(rename = "do")]
    pub script: Script,
    pub actions: Vec<Arc<Action>>,
    pub exits: Option<Written<Exits>>,
    pub barrier: Vec<Arc<Action>>,
    pub features: Vec<Id>,
    pub unique: bool,
    /// The share of the level, in percent, that must be mapped first.
    pub gate: u8,
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    pub dark: bool,
    pub sequence: Option<Id>,
    /// Book rows only: the foes, the loot and the room that follows, as the player typed them.
    pub foes: Text,
    pub loot: Text,
    pub leads_to: Text,
    /// Cells that an import was unsure of, which play asks about.
    pub doubts: Vec<Doubt>,
}

impl Row {
    /// Whether it is ever rolled again.
    pub fn may_be_refused(&self) -> bool {
        self.unique || self.gate > 0 || self.condition.is_some() || self.sequence.is_some()
    }

    /// A few words for the log: its name, or else how it starts.
    pub fn title(&self) -> &Text {
        let opening = self.script.steps().first().map(|step| match step {
            Step::Say(prose) => prose,
            Step::Do(effect) => effect.text(),
            Step::Branch(branch) => &branch.ask,
        });
        let (exits, sequence) = (self.exits.as_ref().map(Written::text), self.sequence.as_ref().map(Id::text));
        [Some(&self.name), exits, Some(&self.text), opening, Some(&self.foes), sequence]
            .into_iter()
            .flatten()
            .find(|title| !title.is_empty())
            .unwrap_or(&self.name)
    }
}

/// The results that lead to a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Range {
    pub low: i32,
    pub high: i32,
}

impl Range {
    pub fn has(self, result: i32) -> bool {
        (self.low..=self.high).contains(&result)
    }

    /// The results, natural or modified, that are in none of some ranges, which must be in order.
    pub fn gaps(ranges: impl Iterator<Item = Self> + Clone, dice: Dice) -> impl Iterator<Item = i32> {
        let low = ranges.clone().map(|range| range.low).fold(dice.least(), i32::min);
        let high = ranges.clone().map(|range| range.high).fold(dice.most(), i32::max);
        let possible = move |&result: &i32| dice.die != Die::D66 || Pair::from_number(result).is_some();
        let bounds = ranges.map(|range| (range.low, range.high)).chain([(high + 1, high)]);
        let between = bounds.scan(low, |next, (low, high)| Some(std::mem::replace(next, (high + 1).max(*next))..low));
        between.flatten().filter(possible)
    }

    /// What is left of it on either side of another.
    pub(super) fn without(self, other: Self, dice: Dice) -> impl Iterator<Item = Self> {
        let possible = move |result: &i32| dice.die != Die::D66 || Pair::from_number(*result).is_some();
        let sides = [self.low..=self.high.min(other.low - 1), self.low.max(other.high + 1)..=self.high];
        sides
            .into_iter()
            .filter_map(move |mut side| Some(Self { low: side.clone().find(possible)?, high: side.rfind(possible)? }))
    }

    /// Reads `7`, `2-4` or `13+`; on a D66, `25`, `2-5` or `11-16`.
    pub fn parse(text: &str, dice: Dice) -> Result<Self, Misread> {
        let plain = plain(text.trim());
        if dice.die == Die::D66 {
            let range = match crate::dice::faces(&plain).as_deref() {
                Some(&[a, b]) => Some((Pair::new(a, b), Pair::new(a, b))),
                Some(&[a, b, c, d]) => Some((Pair::new(a, b), Pair::new(c, d))),
                _ => None,
            };
            let range = range
                .filter(|(low, high)| low <= high)
                .map(|(low, high)| Self { low: low.number(), high: high.number() });
            return range.ok_or_else(|| Misread::new(text, "a D66 row is like `25`, `2-5` or `11-16`"));
        }
        let advice = || Misread::new(text, "a row is like `7`, `2-4` or `13+`");
        let whole = |digits: &str| {
            let is_whole = digits.strip_prefix('-').unwrap_or(digits).bytes().all(|byte| byte.is_ascii_digit());
            if is_whole && digits.ends_with(|c: char| c.is_ascii_digit()) { number(digits) } else { Err(advice()) }
        };
        // A dash at the start is the first number's sign.
        let dash = plain.bytes().skip(1).position(|byte| byte == b'-').map(|at| at + 1);
        let (low, high) = match (plain.strip_suffix('+'), dash) {
            (Some(low), _) => whole(low.trim_end()).map(|low| (low, low.max(dice.most())))?,
            (None, Some(dash)) => (whole(plain[..dash].trim_end())?, whole(plain[dash + 1..].trim_start())?),
            (None, None) => whole(&plain).map(|only| (only, only))?,
        };
        if low <= high { Ok(Self { low, high }) } else { Err(advice()) }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&if self.low == self.high { self.low.to_string() } else { format!("{}-{}", self.low, self.high) })
    }
}
