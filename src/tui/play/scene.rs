//! What stays at the top of the prompt's pane: the foes, the room, or the adventurer being made.

use ratatui::text::Line;

use super::fight;
use crate::game::{Asked, Game, Kind};
use crate::rules::{Opt, Question, lair};
use crate::session::Session;
use crate::state::Phase;
use crate::text::{self, rolls, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, wrapped};

const THE_DUNGEON: &str = "The dungeon is drawn as you go, a room at a time, by the roll of two dice. You fight by turning \
    those dice to match your manoeuvres. Most adventurers do not see the last level.";
const A_LAIR: &str = "A lair is a side adventure, with rooms and a goal of its own. You fight by \
    turning two dice to match your manoeuvres. Afterwards, you can go on to the dungeon.";
const WELCOME: &str = "Enter always does the obvious thing. Every step is saved, and any can be taken back.";

/// `selected` is the option under the cursor. Only the foes' cards make do with so many rows.
pub fn lines(
    session: &Session,
    selected: Option<&Opt>,
    (width, rows): (u16, usize),
    theme: &Theme,
) -> Vec<Line<'static>> {
    let game = session.game();
    let (state, waiting) = (game.state(), game.waiting());
    match (state.phase(), &state.run.fight) {
        (Phase::Fighting, Some(fight)) => fight::cards(game, fight, target(game, selected), (width, rows), theme),
        (Phase::Exploring, _) => room(session, width, theme),
        (Phase::Lair, _) => {
            let objective = lair::Scene::of(game.codex(), state).and_then(|scene| text::lair::objective(&scene));
            wrapped(&objective.unwrap_or_default(), width, theme.notable)
        }
        (Phase::Creating, _) if waiting.question() == Some(&Question::Begin) => {
            let place = if state.run.outing.is_some() { A_LAIR } else { THE_DUNGEON };
            wrapped(&format!("{place}\n\n{WELCOME}"), width, theme.prose)
        }
        (Phase::Creating, _) => {
            let adventurer = state.adventurer();
            let known = text::joined(adventurer.manoeuvres.iter().map(|known| things::manoeuvre(known)), "; ");
            let lines = [
                ("Name", adventurer.name.to_string()),
                ("Weapon", adventurer.weapon.to_string()),
                ("Manoeuvres", known),
            ];
            widgets::labelled(&lines.map(|(label, value)| (label.to_owned(), value)), width, theme)
        }
        _ => Vec::new(),
    }
}

/// The foe that the prompt, or the option under the cursor, is about.
pub fn target(game: &Game, selected: Option<&Opt>) -> Option<usize> {
    match &game.waiting().asked {
        Asked::Choice { question: Question::Strike { foe, .. }, .. } => Some(*foe),
        Asked::Roll { reason, .. } => rolls::foe(reason),
        _ => selected.and_then(target_of),
    }
}

/// The foe that an option is aimed at.
pub fn target_of(option: &Opt) -> Option<usize> {
    match *option {
        Opt::Attack(foe) | Opt::Bash(foe) | Opt::Foe(foe) | Opt::Overpower(foe) => Some(foe),
        _ => None,
    }
}

/// The room's description, and what else there is to say of it while the adventurer stands there.
fn room(session: &Session, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let (state, here) = (session.game().state(), session.game().state().run.here);
    let Some(room) = state.seen_room() else { return Vec::new() };
    let mut lines = wrapped(&room.text, width, theme.prose);
    let ways = state.run.level.exits.iter().filter(|exit| exit.from == Some(here) || exit.to == Some(here));
    if ways.count() < 2 && session.game().waiting().question() == Some(&Question::Explore) {
        lines.push(Line::styled("A dead end.", theme.prose));
    }
    let mut since_arrival = session.recent().iter().rev().take_while(|record| record.room == Some(here + 1));
    // A note made on this visit is in the story already.
    if !room.note.is_empty() && !since_arrival.any(|record| record.kind == Kind::Note) {
        lines.extend(wrapped(&format!("Your note: {}", room.note), width, theme.notable));
    }
    lines
}
