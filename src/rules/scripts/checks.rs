//! Precision checks and chances.

use crate::codex::notation::Test;
use crate::dice::Dice;
use crate::rules::{Context, Flow, Reason};

pub fn test(cx: &mut Context<'_>, test: Test) -> Flow<bool> {
    match test {
        Test::Chance(faces) => {
            let roll = cx.throw(Reason::Chance(faces), Dice::D6)?;
            Ok(cx.judge(roll, |face| face <= faces))
        }
        Test::Check { stat, over, tries } => {
            for _ in 0..tries {
                let mut roll = cx.throw(Reason::Check { stat, over }, Dice::TWO_D6)?;
                cx.add_stat(&mut roll, stat, None);
                if cx.judge(roll, |total| total > over) {
                    return Ok(true);
                }
            }
            Ok(false)
        }
    }
}
