//! Dice that a player rolls for reasons of their own.

use crate::codex::Text;
use crate::dice::{Dice, Die, Formula, Pool, Shape};
use crate::rules::{Context, Event, Flow, Outcome, Reason};

pub fn roll(cx: &mut Context<'_>, written: Text) -> Flow {
    let reason = Reason::Freely(written);
    if let Ok(dice) = written.parse() {
        return cx.roll(reason, dice).map(drop);
    }
    let formula: Formula = written.parse().map_err(super::misread)?;
    let worked = formula.work(&mut |pool| throw(cx, &reason, pool))?;
    cx.tell(Event::Totalled(worked.to_string()));
    Ok(())
}

fn throw(cx: &mut Context<'_>, reason: &Reason, pool: Pool) -> Flow<Vec<i32>> {
    if let (None, Shape::Sides(sides)) = (pool.as_six_sided(), pool.shape) {
        return (0..pool.count).map(|_| one_die(cx, reason, sides)).collect();
    }
    let roll = cx.throw_faces(reason.clone(), pool.as_six_sided().unwrap_or_default())?;
    let values = pool.values(&roll.raw);
    cx.record(roll, Outcome::Number);
    Ok(values)
}

/// A die with more sides than any real one is thrown as its hundreds and a D100, until they come to one of its faces.
fn one_die(cx: &mut Context<'_>, reason: &Reason, sides: u16) -> Flow<i32> {
    if let Ok(sides) = u8::try_from(sides) {
        let die = if sides == 3 {
            Die::D3
        } else if sides == 6 {
            Die::D6
        } else {
            Die::Other(sides)
        };
        return cx.roll(reason.clone(), Dice::of(1, die));
    }
    // There is no D66 with 66 faces, so that many hundreds are thrown as one more.
    let hundreds = Some(sides.div_ceil(100)).filter(|&it| it != 66).unwrap_or(67);
    loop {
        let face = (one_die(cx, reason, hundreds)? - 1) * 100 + one_die(cx, reason, 100)?;
        if face <= sides.into() {
            return Ok(face);
        }
    }
}
