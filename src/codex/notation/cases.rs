//! A roll that a script forks on: `D6 + shift`, and its cases `1-2`, `7+` and `4-`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Misread, Stat, number, pattern, variant};
use crate::codex::Range;
use crate::dice::{Dice, MOST_POINTS, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatRoll {
    pub dice: Dice,
    /// With 1 if it is added, and -1 if it is taken off.
    pub stat: Option<(Stat, i32)>,
}

impl FromStr for StatRoll {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        Ok(match pattern!(r"^(.*?) *([+-]) *([A-Za-z]+)$").captures(text.trim()) {
            Some(parts) => {
                let stat = (variant(&parts[3])?, if &parts[2] == "+" { 1 } else { -1 });
                Self { dice: parts[1].parse()?, stat: Some(stat) }
            }
            None => Self { dice: text.parse()?, stat: None },
        })
    }
}

/// The results that lead to a case. Either end may be open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Results(Range);

impl Results {
    pub fn has(self, result: i32) -> bool {
        self.0.has(result)
    }

    pub fn is_closed(self) -> bool {
        self.0.low > -MOST_POINTS && self.0.high < MOST_POINTS
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0.low <= other.0.high && other.0.low <= self.0.high
    }
}

impl From<Range> for Results {
    fn from(range: Range) -> Self {
        Self(range)
    }
}

impl TryFrom<String> for Results {
    type Error = Misread;

    fn try_from(text: String) -> Result<Self, Misread> {
        let text = plain(text.trim());
        Ok(Self(match (text.strip_suffix('+'), text.strip_suffix('-')) {
            (Some(low), _) => Range { low: number(low)?, high: MOST_POINTS },
            (_, Some(high)) => Range { low: -MOST_POINTS, high: number(high)? },
            _ => Range::parse(&text, Dice::D6)?,
        }))
    }
}

impl From<Results> for String {
    fn from(results: Results) -> Self {
        results.to_string()
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Range { low, high: MOST_POINTS } => write!(f, "{low}+"),
            Range { low, high } if low == -MOST_POINTS => write!(f, "{high}-"),
            range => range.fmt(f),
        }
    }
}
