//! Every number can explain itself: `D6 4 +1 -2 Sidestep = 3`.

use super::{counted, joined, things};
use crate::codex::Slot;
use crate::dice::Die;
use crate::rules::{Cause, Outcome, Reason, Roll};
use crate::state::State;

/// The foe that a roll is by or against.
pub fn foe(reason: &Reason) -> Option<usize> {
    use Reason::*;
    match *reason {
        Attack(foe) | Damage(foe) | FoeAttack(foe) | FoeDamage(foe) | Throw(foe) => Some(foe),
        _ => None,
    }
}

pub fn reason(state: &State, reason: &Reason) -> String {
    let name = |foe: &usize| state.foes().get(*foe).map_or("The foe", |foe| &foe.name);
    match reason {
        Reason::EntranceSize => "Entrance size".into(),
        Reason::Size => "Room size".into(),
        Reason::Expansion => "A double expands".into(),
        Reason::Exits => "Exits".into(),
        Reason::Wall => "First wall".into(),
        Reason::Table { name, .. } => super::capitalised(name),
        Reason::Book(slot) => book_code(*slot),
        Reason::Door => "Try the door".into(),
        Reason::Lock => "The lock".into(),
        Reason::Pick { against } => format!("Pick, needing {against}"),
        Reason::Slab => "Topple the slab".into(),
        Reason::Shaft => "Seek the shaft".into(),
        Reason::Attack(_) => "You attack".into(),
        Reason::Damage(_) => "Your damage".into(),
        Reason::FoeAttack(foe) => format!("{} attacks", name(foe)),
        Reason::FoeDamage(_) => "Damage to you".into(),
        Reason::Throw(_) => "You throw".into(),
        Reason::Recover(weapon) => format!("Find the {weapon}"),
        Reason::ArmourCheck(armour) => format!("{armour} check"),
        Reason::Cast(scroll) => format!("Read {scroll}"),
        Reason::Call { god, points } => format!("Call {god}, {points} or under"),
        Reason::Check { stat, over } => format!("{}, over {over}", things::stat(*stat)),
        Reason::Chance(faces) => format!("{faces} in 6"),
        Reason::Alarm => "Alarm check".into(),
        Reason::Ambush(percent) => format!("Avoid a {percent}% ambush"),
        Reason::Barter => "Barter".into(),
        Reason::Amount(source) if source.is_empty() => "How much".into(),
        Reason::Amount(source) => format!("How much: {source}"),
        Reason::Lot(count) => format!("One of {count}"),
    }
}

/// What a table is called in the printed book.
pub fn book_code(slot: Slot) -> String {
    match slot {
        Slot::Rooms(depth) => format!("Level {depth} Rooms"),
        Slot::Small(depth) => format!("L{depth}SR"),
        Slot::Large(depth) => format!("L{depth}LR"),
        Slot::Exits(depth) => format!("EXT{depth}"),
        Slot::Patrols(depth) => format!("L{depth}P"),
        Slot::Recovery => "RFUT1".into(),
        Slot::Lever => "POLT1".into(),
        Slot::Miscast => "FTCCT1".into(),
        Slot::Desperate(_) => "Desperate search".into(),
        Slot::Legend => "Legendary rewards".into(),
        Slot::Tavern | Slot::PrisonerReward | Slot::ArmWrestling => super::capitalised(&slot.id().replace('-', " ")),
    }
}

pub fn cause(cause: &Cause) -> &str {
    match cause {
        Cause::Written => "modifier",
        Cause::Stat(stat) => things::stat(*stat),
        Cause::Level => "level",
        Cause::Depth => "this level",
        Cause::ExactStrike => "exact",
        Cause::Prime => "prime",
        Cause::Minimum => "minimum",
        Cause::WindUp => "wind-up",
        Cause::Rage => "rage",
        Cause::Guard => "guard",
        Cause::Named(name) => name,
    }
}

pub fn working(roll: &Roll) -> String {
    let is_pair = roll.dice.die == Die::D66;
    let faces = |faces: &[u8]| {
        joined(
            faces.iter().map(u8::to_string),
            if is_pair {
                "-"
            } else if roll.reason == Reason::Shaft {
                " "
            } else {
                "+"
            },
        )
    };
    let mut parts = match (roll.dice.count, &roll.raw[..]) {
        (0, _) => Vec::new(),
        (_, []) => vec![roll.dice.to_string(), roll.sum.to_string()],
        (_, raw) if roll.dice.die == Die::D3 => vec![roll.dice.to_string(), format!("{} → {}", faces(raw), roll.sum)],
        (_, raw) => vec![roll.dice.to_string(), faces(raw)],
    };
    parts.extend(roll.adjustments.iter().map(|it| match &it.cause {
        Cause::Written if roll.dice.count == 0 => it.amount.to_string(),
        Cause::Written => format!("{:+}", it.amount),
        named => format!("{:+} {}", it.amount, cause(named)),
    }));
    let is_summed = roll.raw.len() > 1 && !is_pair && roll.dice.die != Die::D3 && roll.reason != Reason::Shaft;
    match &roll.shifted {
        Some(shifted) => parts.push(format!("→ {}", faces(shifted))),
        None if is_summed || !roll.adjustments.is_empty() => parts.push(format!("= {}", roll.result)),
        None => {}
    }
    parts.join(" ")
}

pub fn outcome(roll: &Roll, outcome: &Outcome) -> String {
    let either = |passed: bool, yes: &str, no: &str| if passed { yes } else { no }.to_owned();
    match (outcome, &roll.reason) {
        (Outcome::Number, _) => String::new(),
        (Outcome::Named(name), _) => name.to_string(),
        (Outcome::Exact(name), _) => format!("{name}, exact"),
        (Outcome::Prime(Some(name)), _) => format!("{name}, prime!"),
        (Outcome::Prime(None), _) => "prime!".into(),
        (Outcome::Mishap, _) => "mishap".into(),
        (Outcome::Miss, _) => "miss".into(),
        (Outcome::Size(width, height), _) => format!("{width}×{height}"),
        (Outcome::Count(count), _) => counted(*count, "exit"),
        (Outcome::Passed(passed), Reason::Door) => either(*passed, "unlocked", "locked"),
        (Outcome::Passed(passed), Reason::Alarm) => either(*passed, "unheard", "heard!"),
        (Outcome::Passed(passed), Reason::Shaft | Reason::Recover(_)) => either(*passed, "found", "not found"),
        (Outcome::Passed(passed), Reason::Cast(_)) => either(*passed, "cast", "miscast"),
        (Outcome::Passed(passed), Reason::Call { .. }) => either(*passed, "answered", "silence"),
        (Outcome::Passed(passed), Reason::Chance(_)) => either(*passed, "yes", "no"),
        (Outcome::Passed(passed), _) => either(*passed, "success", "failure"),
        (Outcome::Percent(0), _) => "even".into(),
        (Outcome::Percent(percent), _) => format!("{percent:+}%"),
        (Outcome::Again, _) => "roll again".into(),
        (Outcome::Hp { from, to }, _) if from == to => "no harm".into(),
        (Outcome::Hp { from, to }, Reason::FoeDamage(_)) => format!("you {from} → {to}"),
        (Outcome::Hp { from, to }, _) => format!("foe {from} → {to}"),
    }
}
