use std::str::FromStr;

use super::{Bonus, Duration, Effect, Misread, Side};

/// What one point of Shift gives, when a strike has no need of it: `+1 block for 1 round`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpareUse {
    pub side: Side,
    pub bonus: Bonus,
    pub duration: Duration,
}

impl FromStr for SpareUse {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        match text.parse()? {
            Effect::Modify { side, bonus, duration } => Ok(Self { side, bonus, duration }),
            _ => Err(Misread::new(text, "spare Shift gives a bonus, as in `+1 block for 1 round`")),
        }
    }
}
