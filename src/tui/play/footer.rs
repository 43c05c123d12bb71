//! The commands in the hint bar, which drops from the end those that it has no space for.

use crate::game::Game;
use crate::rules::Question;
use crate::tui::commands::{BINDINGS, Command};

/// Those that suit the moment, and then the rest.
pub fn commands(game: &Game) -> impl Iterator<Item = Command> {
    use Command::*;
    let state = game.state();
    let is_fighting = state.campaign.ending.is_none() && state.faces_a_foe();
    let first: &[Command] = match game.waiting().question() {
        _ if is_fighting => &[AutoFight, Undo, Codex],
        Some(Question::Explore) if !state.is_book() => &[Undo, Pack, History, AutoRoom, Autoplay],
        _ => &[],
    };
    let rest = BINDINGS.iter().map(|it| it.command).filter(|it| *it != AutoFight && !first.contains(it));
    first.iter().copied().chain(rest)
}
