use std::str::FromStr;

use super::{Misread, Stat};
use crate::dice::MOST_POINTS;

/// A roll that passes or fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// `PC9(2)`: 2D6 plus the stat must be over the number.
    Check { stat: Stat, over: i32, tries: i32 },
    /// `2 in 6`.
    Chance(i32),
    /// `lock +2`: a lock pick against a lock of that quality.
    Lock(i32),
}

impl FromStr for Test {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let advice = || Misread::new(text, "write a test such as `PC9`, `PC9(2)`, `DC8` or `2 in 6`");
        if let Some(modifier) = text.to_lowercase().strip_prefix("lock") {
            return Ok(Self::Lock(if modifier.is_empty() { 0 } else { super::number(modifier.trim())? }));
        }
        let words = text.to_lowercase().replacen(" in ", "in", 1).replacen("c ", "c", 1).replacen(" (", "(", 1);
        let (stat, rest) = match words.as_bytes() {
            &[faces @ b'1'..=b'5', b'i', b'n', b'6'] => return Ok(Self::Chance((faces - b'0').into())),
            [b'p', b'c', b'0'..=b'9', ..] => (Stat::Precision, &words[2..]),
            [b'd', b'c', b'0'..=b'9', ..] => (Stat::Discipline, &words[2..]),
            _ => return Err(advice()),
        };
        let (over, tries) = match rest.as_bytes() {
            &[.., b'(', tries @ b'1'..=b'9', b')'] => (&rest[..rest.len() - 3], tries - b'0'),
            _ => (rest, 1),
        };
        Ok(Self::Check {
            stat,
            over: over.parse().ok().filter(|&over| over <= MOST_POINTS).ok_or_else(advice)?,
            tries: tries.into(),
        })
    }
}
