//! What has happened in this room, or this fight, with the latest news the brightest.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::codex::Slot;
use crate::game::Incident::{Event, Lair, Ruling};
use crate::game::{EventName as E, HappeningName as H, Kind, QuestionName as Q, ReasonName as R, Record, RulingName};
use crate::session::Session;
use crate::tui::theme::Theme;
use crate::tui::widgets::{clipped, hanging, wrapped};

const MOST_RECORDS: usize = 80;

pub fn lines(session: &Session, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let recent = session.recent();
    let before = |end: usize| {
        recent[..end].iter().rposition(|record| record.kind == Kind::Choice).map_or(0, |choice| choice + 1)
    };
    let scene = match recent.iter().rposition(starts_a_scene) {
        // What happened at a room's door is part of its story.
        Some(at) if matches!(recent[at].event, Some(Event(E::Entered | E::LevelCompleted))) => before(at),
        arrival => arrival.unwrap_or(0),
    };
    // A room's description heads the pane, unless it has none or the foes' cards are there.
    let state = session.game().state();
    let room = state.seen_room().filter(|_| state.run.fight.is_none());
    let is_wanted = |record: &Record| match record.event {
        Some(Event(E::Entered)) => room.is_none_or(|room| room.text.is_empty()),
        // A change of tables is said in the bar, and a step that is asked again matters only as it happens.
        _ if record.kind == Kind::Resume => record.stamp.is_none() && session.news().contains(record),
        _ if matches!(record.kind, Kind::Undo | Kind::Redo | Kind::Fix) => {
            recent.last().is_some_and(|last| last.seq == record.seq)
        }
        _ => is_told(record),
    };
    let news = before(recent.len()).max(scene);
    let first = scene.max(recent.len().saturating_sub(MOST_RECORDS));
    let told = recent.iter().enumerate().skip(first).filter(|(_, record)| is_wanted(record));
    let lines = told.flat_map(|(index, record)| {
        let style = if index < news { theme.dim } else { style_of(record, theme) };
        match (&record.roll, record.kind) {
            (_, Kind::Choice) => hanging(Span::styled("> ", theme.dim), &record.text, width, theme.dim),
            (_, Kind::Undo | Kind::Redo) => vec![Line::styled(clipped(&record.text, width.into()), style)],
            (Some(roll), _) if matches!(record.purpose(), Some(R::Damage | R::FoeDamage)) => {
                hanging(Span::raw("  "), &format!("{}, {}", roll.working, roll.outcome), width, style)
            }
            _ => wrapped(&record.text, width, style),
        }
    });
    lines.collect()
}

fn starts_a_scene(record: &Record) -> bool {
    matches!(
        record.event,
        Some(Event(E::Entered | E::Returned | E::ArrivedInTown | E::LeftTown | E::LevelCompleted) | Lair(H::SetOut))
    )
}

fn is_told(record: &Record) -> bool {
    match record.kind {
        Kind::Roll => !record.purpose().is_some_and(shows_for_itself) || is_a_gamble(record),
        // The rulings that change what the player can do. The rest are in the roll log.
        Kind::Ruling => matches!(
            record.event,
            Some(Ruling(RulingName::SecretDoor | RulingName::StairsComeHere | RulingName::OneTryAtSlab))
        ),
        Kind::Choice => matches!(
            record.question(),
            Some(Q::Explore | Q::Lair | Q::Complete | Q::Which | Q::Decide | Q::Barred | Q::Boon)
        ),
        _ => !matches!(
            record.event,
            Some(Event(E::Returned | E::FightBegun | E::LevelBegun | E::Died) | Lair(H::Lesson))
        ),
    }
}

/// Whether it is a table that the player chose to take their chance on.
fn is_a_gamble(record: &Record) -> bool {
    let table = record.roll.as_ref().and_then(|roll| roll.table.as_ref()).filter(|_| record.room.is_none());
    table.is_some_and(|table| [Slot::ArmWrestling, Slot::Tavern].iter().any(|slot| *slot.id() == **table))
}

/// Whether the map or the prose already shows what a roll came to.
fn shows_for_itself(roll: R) -> bool {
    matches!(roll, R::EntranceSize | R::Size | R::Expansion | R::Exits | R::Wall)
        || matches!(roll, R::Table | R::Book | R::Amount | R::CoinCount | R::Lot | R::Chance)
}

pub fn style_of(record: &Record, theme: &Theme) -> Style {
    match (record.purpose(), &record.event) {
        (Some(R::FoeDamage), _) => theme.bad,
        (Some(R::Damage), _) => theme.good,
        (_, Some(Event(event))) => match event {
            E::Hp if record.taken.is_some() => theme.bad,
            E::Died | E::Afflicted | E::Sickened | E::WentHungry | E::Broke => theme.bad,
            E::FoeAppears | E::Stole | E::WindsUp | E::Enraged => theme.bad,
            E::Hp | E::Slain | E::LevelUp | E::Legend | E::QuestDone => theme.good,
            E::ShaftFound | E::StairsFound | E::ExitOpened => theme.good,
            E::Got | E::Coins | E::Received | E::Xp | E::Favour => theme.notable,
            E::QuestBegun | E::Objective | E::Shrine => theme.notable,
            _ => Style::new(),
        },
        (_, Some(Lair(H::Ended))) => theme.good,
        (_, Some(Lair(H::Received | H::Bagged | H::Discovered))) => theme.notable,
        _ => Style::new(),
    }
}
