//! Precision checks, chances and alarms.

use super::{Context, Flow, Reason, tables};
use crate::codex::notation::{Stat, Test};
use crate::dice::Dice;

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

/// After a noisy act, a low roll brings a patrol, which attacks first.
pub fn alarm(cx: &mut Context<'_>) -> Flow {
    let mut roll = cx.throw(Reason::Alarm, Dice::TWO_D6)?;
    cx.add_stat(&mut roll, Stat::Discipline, None);
    let quiet_from = i32::from(cx.codex.rules.checks.alarm_under);
    if !cx.judge(roll, |total| total >= quiet_from) {
        cx.following(|cx| tables::patrol(cx, true))?;
    }
    Ok(())
}
