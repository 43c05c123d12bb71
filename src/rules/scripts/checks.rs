//! Precision checks and chances.

use crate::codex::Text;
use crate::codex::notation::{Stat, StatRoll, Test};
use crate::dice::Dice;
use crate::rules::{Cause, Context, Flow, Outcome, Reason};
use crate::state::State;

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

/// The chance of passing a test. A lock is taken to roll its mean.
pub fn chance(state: &State, test: Test) -> f64 {
    match test {
        Test::Chance(faces) => f64::from(faces) / 6.0,
        Test::Lock(modifier) => chance_over(6 + modifier - state.stat(Stat::Precision)),
        Test::Check { stat, over, tries } => 1.0 - (1.0 - chance_over(over - state.stat(stat))).powi(tries),
    }
}

/// The chance that 2D6 comes to more than a number.
pub fn chance_over(number: i32) -> f64 {
    f64::from((number.max(1) + 1..=12).map(|sum| 6 - (sum - 7).abs()).sum::<i32>()) / 36.0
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
