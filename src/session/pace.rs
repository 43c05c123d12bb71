//! The steps of the bundled game that have nothing to decide and nothing to read, which the app takes by itself.

#[cfg(test)]
mod tests;

use crate::game::{By, EventName, Game, Given, Incident, Record, Refusal};
use crate::rules::{Opt, Question};
use crate::state::{DiceMode, RoomKind, State};

/// A pack could make a fight in which the adventurer never gets a turn.
const MOST_STEPS: usize = 40;

pub fn applies(state: &State, given: &Given) -> bool {
    matches!(given, Given::Option(_)) && !state.is_book() && state.settings().dice == DiceMode::App
}

/// Gives an answer and the obvious ones after it, and returns all their records.
pub fn answer(game: &mut Game, given: Given) -> Result<Vec<Record>, Refusal> {
    let barred = if let Some(&Question::Barred(exit)) = game.waiting().question() { Some(exit) } else { None };
    game.answer(given)?;
    let mut records = game.take_records();
    for _ in 0..MOST_STEPS {
        let Some(given) = obvious(game, barred, &records) else { break };
        game.answer_as(given, By::Pace)?;
        records.extend(game.take_records());
    }
    Ok(records)
}

fn obvious(game: &Game, barred: Option<usize>, news: &[Record]) -> Option<Given> {
    let (state, waiting) = (game.state(), game.waiting());
    let options = waiting.options();
    let find = |wanted: Opt| options.iter().position(|option| *option == wanted);
    let index = match waiting.question()? {
        Question::Strike { .. } => (options.len() == 1).then_some(0),
        Question::Fight => is_foregone(state, options).then_some(0),
        Question::Explore => (find(Opt::SearchShaft).or_else(|| find(Opt::Listen)))
            .or_else(|| find(Opt::Exit(barred.filter(|_| has_just_opened(news))?)))
            .or_else(|| find(Opt::Exit(way_through_corridor(state, news)?))),
        _ => None,
    }?;
    Some(Given::Option(waiting.choices()[index].id.clone()))
}

/// A kill that costs nothing, or a turn that is lost anyway. Someone badly hurt may still want to call on a god.
fn is_foregone(state: &State, options: &[Opt]) -> bool {
    let is_pressed = state.run.hp * 2 <= state.adventurer().baseline_hp;
    let can_wait = |option: &Opt| *option == Opt::Reorder || (matches!(option, Opt::Call(_)) && !is_pressed);
    match options {
        [Opt::Overpower(_), ..] => true,
        [Opt::Continue, rest @ ..] => rest.iter().all(can_wait),
        _ => false,
    }
}

fn last_event(news: &[Record]) -> Option<&Incident> {
    // A ruling only explains how the map was drawn.
    news.iter().rev().filter_map(|record| record.event.as_ref()).find(|it| !matches!(it, Incident::Ruling(_)))
}

fn has_just_opened(news: &[Record]) -> bool {
    last_event(news) == Some(&Incident::Event(EventName::ExitOpened))
}

/// The way on from a corridor that has just been entered, and where nothing has happened: towards what was heard, or
/// else the first.
fn way_through_corridor(state: &State, news: &[Record]) -> Option<usize> {
    let is_empty = last_event(news) == Some(&Incident::Event(EventName::Entered));
    state.room().filter(|room| room.kind == RoomKind::Corridor && is_empty)?;
    let level = &state.run.level;
    let own = level.untried().filter(|(_, exit)| exit.from == Some(state.run.here));
    let only = || level.untried().next().filter(|_| level.untried().count() == 1 && level.stairs.is_none());
    own.min_by_key(|(_, exit)| exit.heard.is_none()).or_else(only).map(|(index, _)| index)
}
