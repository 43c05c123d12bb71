use std::str::FromStr;

use super::{Misread, Stat, number, pattern};

/// A roll that passes or fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// `PC9(2)`: 2D6 plus the stat must be over the number.
    Check { stat: Stat, over: i32, tries: i32 },
    /// `2 in 6`.
    Chance(i32),
}

impl FromStr for Test {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        if let Some(parts) = pattern!(r"(?i)^([1-5]) in 6$").captures(text) {
            return Ok(Self::Chance(number(&parts[1])?));
        }
        let parts = pattern!(r"(?i)^([pd])c ?(\d+) ?(?:\(([1-9])\))?$").captures(text);
        let parts =
            parts.ok_or_else(|| Misread::new(text, "write a test such as `PC9`, `PC9(2)`, `DC8` or `2 in 6`"))?;
        Ok(Self::Check {
            stat: if parts[1].eq_ignore_ascii_case("p") { Stat::Precision } else { Stat::Discipline },
            over: number(&parts[2])?,
            tries: parts.get(3).map_or(Ok(1), |tries| number(tries.as_str()))?,
        })
    }
}
