//! What an edit changed.

use super::sheet::{self, SheetHeading, SheetLine, kept, room_marks};
use super::{exit_kind, joined, room_name};
use crate::state::{Foe, Passage, Phase, State};

/// Each change, as before and after.
pub fn between(before: &State, after: &State) -> Vec<String> {
    let (mut old, mut new) = (editable(before), editable(after));
    // A foe that has come or gone is told of by its own event.
    for (was, now) in before.foes().iter().zip(after.foes()) {
        old.extend(foe_lines(&now.name, was));
        new.extend(foe_lines(&now.name, now));
    }
    let value = |lines: &[SheetLine], label: &str| {
        lines.iter().find(|line| line.0 == label).map_or("none".to_owned(), |line| line.1.clone())
    };
    let gone = old.iter().filter(|line| new.iter().all(|other| other.0 != line.0));
    let change = |(label, _): &SheetLine| match (value(&old, label), value(&new, label)) {
        (old, new) if old == new => None,
        _ if label == <&str>::from(SheetHeading::Pack) => Some(in_a_list(label, [before, after].map(sheet::carried))),
        _ if label == <&str>::from(SheetHeading::Effects) => {
            Some(in_a_list(label, [before, after].map(sheet::effects)))
        }
        (old, new) => Some(format!("{label} {old} → {new}")),
    };
    new.iter().chain(gone).filter_map(change).chain(turn(before, after).map(str::to_owned)).collect()
}

fn turn(was: &State, now: &State) -> Option<&'static str> {
    let (before, after) = (was.phase(), now.phase());
    Some(match after {
        Phase::Fighting if was.faces_a_foe() && !now.faces_a_foe() => "the fight ends",
        _ if before == after => return None,
        Phase::Fighting => "a fight begins",
        Phase::Over => "the adventure ends",
        _ if before == Phase::Fighting => "the fight ends",
        Phase::Town => "you are in town",
        Phase::Lair => "you are in a lair",
        Phase::Exploring => "you are in the dungeon",
        Phase::Creating => return None,
    })
}

/// Only what has gone from it, and what has come.
fn in_a_list(label: &str, [before, after]: [Vec<String>; 2]) -> String {
    let only = |list: &[String], other: &[String]| {
        // Two alike may have become one.
        let mut only = list.to_vec();
        for kept in other {
            only.iter().position(|it| it == kept).map(|at| only.remove(at));
        }
        if only.is_empty() { "none".into() } else { joined(only, ", ") }
    };
    format!("{label} {} → {}", only(&before, &after), only(&after, &before))
}

fn foe_lines(name: &str, foe: &Foe) -> impl Iterator<Item = SheetLine> {
    let shift = foe.card.shift.map(|shift| shift.to_string()).unwrap_or_default();
    let lines = kept([("HP", foe.hp.to_string()), ("Shift", shift)]).into_iter().chain(sheet::card(&foe.card));
    lines.map(move |(label, value)| (format!("{name} {label}"), value))
}

/// The sheet, and whatever else an edit can reach.
fn editable(state: &State) -> Vec<SheetLine> {
    let (level, settings) = (&state.run.level, state.settings());
    let mut all = sheet::lines(state);
    all.retain(|(label, _)| label != <&str>::from(SheetHeading::Notes));
    all.extend(kept([
        ("Dungeon level", level.depth.to_string()),
        (
            "Room",
            state
                .room()
                .map(|room| joined([room_name(room).to_owned(), room_marks(level, state.run.here).join(", ")], ", "))
                .unwrap_or_default(),
        ),
        ("Dice", settings.dice.to_string()),
        ("Map", settings.map.to_string()),
        ("Grid", settings.grid.max(level.side).to_string()),
        ("Modules", joined(settings.modules.iter().map(|id| &**id), ", ")),
    ]));
    let exits = level
        .untried()
        .map(|(_, it)| (format!("Exit {}", it.label), format!("{} ({})", exit_kind(it.kind), passage(it.passage))));
    all.extend(exits);
    all
}

fn passage(passage: Passage) -> &'static str {
    match passage {
        Passage::Open => "open",
        Passage::Unknown => "unknown",
        Passage::Shut => "shut",
    }
}
