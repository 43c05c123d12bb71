//! Asking the player what their own book says. Every field is optional.
//!
//! The rules never read the book pack. What it remembers is offered as a ready-typed answer, and the whole answer
//! goes on the record, so a campaign replays the same however the pack has grown since.

mod outcomes;
mod reading;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use outcomes::*;
pub use reading::*;

use super::script::{self, Scope};
use super::{Context, Event, Flow, Form, Occasion, Page};
use crate::codex::notation::{Exits, pattern};
use crate::codex::{Creature, Row, Script, Special, Text};
use crate::state::Foe;

pub(super) fn room(cx: &mut Context<'_>, page: Page) -> Flow<Row> {
    cx.fill(Form::Room(page), read_room)
}

pub(super) fn exit_type(cx: &mut Context<'_>, page: Page) -> Flow<Option<Exits>> {
    cx.fill(Form::ExitType(page), optional)
}

pub(super) fn foes(cx: &mut Context<'_>, page: Page) -> Flow {
    let fight = cx.fill(Form::Foes(page), read_foes)?;
    script::run(cx, &fight, &Scope::room(cx))
}

/// The last room holds a boss if the level has any and none was met, which only the player knows.
pub(super) fn boss(cx: &mut Context<'_>) -> Flow {
    if cx.state.run.level.boss_met {
        return Ok(());
    }
    let fight = cx.fill(Form::Boss, read_foes)?;
    script::run_when_quiet(cx, &fight, &Scope::room(cx))
}

pub(super) fn card(cx: &mut Context<'_>, called: &Text) -> Flow<Option<Arc<Creature>>> {
    // `Giant Rat 5 HP` needs no form.
    if let Some(parts) = pattern!(r"(?i)^(.+?),? +(\d+) ?hp$").captures(called) {
        return Ok(read_card(&format!("{} | {}", &parts[1], &parts[2]), called)?.map(Arc::new));
    }
    Ok(cx.fill(Form::Card(*called), |text| read_card(text, called))?.map(Arc::new))
}

/// Does what the player says a row does. Returns false if they say nothing.
pub(super) fn row(cx: &mut Context<'_>, page: Page, scope: &Scope) -> Flow<bool> {
    let row = cx.fill(Form::Row(page), read_row)?;
    super::tables::apply(cx, &row, scope).map(|()| !row.script.is_empty())
}

/// Does what a manoeuvre, an interrupt or armour does besides, if anything.
pub(super) fn special(cx: &mut Context<'_>, name: &Text, rider: &Script, scope: &Scope) -> Flow {
    if rider.is_empty() { Ok(()) } else { run_or_ask(cx, Occasion::Special, name, Some(rider), scope) }
}

/// Runs a script, or shows words that the rules cannot apply and asks what came of them.
pub(super) fn run_or_ask(
    cx: &mut Context<'_>,
    occasion: Occasion,
    title: &Text,
    script: Option<&Script>,
    scope: &Scope,
) -> Flow {
    if let Some(script) = script.filter(|script| !script.is_prose()) {
        return script::run(cx, script, scope);
    }
    let words: Text = script.map(Script::to_string).unwrap_or_default().into();
    if !words.is_empty() {
        cx.tell(Event::Told(words));
    }
    let script = cx.fill(Form::Outcome { occasion, title: *title, words }, |text| outcome_of(occasion, text))?;
    script::run(cx, &script, scope)
}

/// Gives the treasure that cards list in plain words, and asks once for all that they leave to the player.
pub(super) fn loot(cx: &mut Context<'_>, dead: &[Foe]) -> Flow {
    let mut unread = Vec::new();
    for foe in dead {
        match &foe.card.treasure {
            Some(Special(words)) if words.is_prose() => match plain_treasure(&words.to_string()) {
                Some(script) => script::run_when_quiet(cx, &script, &Scope::of(&foe.card.name))?,
                None => unread.push(format!("{}: {}", foe.name, words.to_string().trim_end_matches('.'))),
            },
            None if !cx.codex.creatures.contains_key(&foe.card.id) => unread.push(foe.name.to_string()),
            _ => {}
        }
    }
    if unread.is_empty() {
        return Ok(());
    }
    let script = cx.fill(Form::Loot(unread.join("; ").into()), finds)?;
    script::run_when_quiet(cx, &script, &Scope::of(&"Treasure".into()))
}
