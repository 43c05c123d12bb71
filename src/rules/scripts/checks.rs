//! Precision checks and chances.

use crate::codex::Text;
use crate::codex::notation::{StatRoll, Test};
use crate::dice::Dice;
use crate::rules::{Cause, Context, Flow, Outcome, Reason};

pub fn test(cx: &mut Context<'_>, test: Test) -> Flow<bool> {
    match test {
        Test::Chance(faces) => {
            let roll = cx.throw(Reason::Chance(faces), Dice::D6)?;
            Ok(cx.judge(roll, |face| face <= faces))
        }
        Test::Lock(modifier) => super::effects::pick_a_lock(cx, modifier),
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

pub fn roll(cx: &mut Context<'_>, StatRoll { dice, stat }: StatRoll, source: Text) -> Flow<i32> {
    let mut roll = cx.throw(Reason::Fate(source), dice)?;
    if let Some((stat, sign)) = stat {
        roll.adjust(sign * cx.state.stat(stat), Cause::Stat(stat));
        cx.use_up(stat, None);
    }
    let result = roll.result;
    cx.record(roll, Outcome::Number);
    Ok(result)
}
