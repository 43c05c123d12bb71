//! What has happened in this room, or this fight, with the latest news the brightest.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::{Kind, Record};
use crate::store::Session;
use crate::tui::theme::Theme;
use crate::tui::widgets::{hanging, wrapped};

/// The events that start a new scene.
const ARRIVALS: &[&str] = &["entered", "returned", "arrived-in-town", "left-town", "level-completed", "lair-set-out"];
/// The rolls that the map or the prose already shows.
const UNTOLD_ROLLS: &[&str] =
    &["entrance-size", "size", "expansion", "exits", "wall", "table", "book", "amount", "lot", "chance"];
/// The rulings that change what the player can do. The rest are in the roll log.
const TOLD_RULINGS: &[&str] = &["secret-door", "stairs-come-here", "one-try-at-slab"];

fn is(record: &Record, events: &[&str]) -> bool {
    record.event.as_deref().is_some_and(|event| events.contains(&event))
}

pub fn lines(session: &Session, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let recent = session.recent();
    let before = |end: usize| {
        recent[..end].iter().rposition(|record| record.kind == Kind::Choice).map_or(0, |choice| choice + 1)
    };
    let arrival = recent.iter().rposition(|record| is(record, ARRIVALS)).unwrap_or(0);
    // What happened at a room's door is part of its story.
    let scene = if recent.get(arrival).is_some_and(|it| is(it, &["entered", "level-completed"])) {
        before(arrival)
    } else {
        arrival
    };
    // A room's description heads the pane, unless it has none or the foes' cards are there.
    let state = session.game().state();
    let is_described = state.run.fight.is_none() && state.seen_room().is_some_and(|room| !room.text.is_empty());
    let news = before(recent.len()).max(scene);
    let told = recent
        .iter()
        .enumerate()
        .skip(scene.max(recent.len().saturating_sub(80)))
        .filter(|(_, record)| is_told(record) || (!is_described && is(record, &["entered"])));
    let lines = told.flat_map(|(index, record)| {
        let style = if index < news { theme.dim } else { style_of(record, theme) };
        match (&record.roll, record.kind) {
            (_, Kind::Choice) => hanging(Span::styled("> ", theme.dim), &record.text, width, theme.dim),
            (Some(roll), _) if roll.purpose.ends_with("damage") => {
                hanging(Span::raw("  "), &format!("{}, {}", roll.working, roll.outcome), width, style)
            }
            _ => wrapped(&record.text, width, style),
        }
    });
    lines.collect()
}

fn is_told(record: &Record) -> bool {
    match (&record.roll, record.kind) {
        (Some(roll), _) => !UNTOLD_ROLLS.contains(&roll.purpose.as_str()),
        (_, Kind::Ruling) => is(record, TOLD_RULINGS),
        (_, Kind::Choice) => record.answer.as_ref().is_some_and(|answer| {
            matches!(answer.key.as_str(), "explore" | "lair" | "complete" | "which" | "decide" | "barred" | "boon")
        }),
        _ => !is(record, &["entered", "returned", "fight-begun", "level-begun", "lair-lesson"]),
    }
}

pub fn style_of(record: &Record, theme: &Theme) -> Style {
    match &record.roll {
        Some(roll) if roll.purpose == "foe-damage" => theme.bad,
        Some(roll) if roll.purpose == "damage" => theme.good,
        Some(_) => Style::new(),
        None if is(
            record,
            &["died", "afflicted", "sickened", "went-hungry", "foe-appears", "broke", "stole", "winds-up", "enraged"],
        ) =>
        {
            theme.bad
        }
        None if is(record, &["hp"]) => {
            if record.text.starts_with("You lose") {
                theme.bad
            } else {
                theme.good
            }
        }
        None if is(
            record,
            &["slain", "level-up", "legend", "quest-done", "shaft-found", "stairs-found", "exit-opened", "lair-ended"],
        ) =>
        {
            theme.good
        }
        None if is(
            record,
            &[
                "got",
                "coins",
                "received",
                "xp",
                "favour",
                "quest-begun",
                "objective",
                "shrine",
                "lair-received",
                "lair-bagged",
                "lair-discovered",
            ],
        ) =>
        {
            theme.notable
        }
        None => Style::new(),
    }
}
