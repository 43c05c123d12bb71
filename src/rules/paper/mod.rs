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

use super::{BookPage, Context, Flow, Form};
use crate::codex::notation::{Exits, number, pattern};
use crate::codex::{Creature, Doubt, Id, Row, Text};

pub(super) fn room(cx: &mut Context<'_>, page: BookPage) -> Flow<Row> {
    cx.fill(Form::Room(page), read_room)
}

pub(super) fn exit_type(cx: &mut Context<'_>, page: BookPage) -> Flow<Option<Exits>> {
    cx.fill(Form::ExitType(page), optional)
}

pub(super) fn card(cx: &mut Context<'_>, called: &Text) -> Flow<Option<Arc<Creature>>> {
    // `Giant Rat 5 HP` needs no form.
    if let Some(parts) = pattern!(r"(?i)^(.+?),? +(\d+) ?hp$").captures(called) {
        let name = parts[1].trim();
        let card = Creature { id: Id::of(name), name: name.into(), hp: number(&parts[2])?, ..Creature::default() };
        card.within_limits()?;
        return Ok(Some(Arc::new(card)));
    }
    Ok(cx.fill(Form::Card(*called), |text| read_card(text, called))?.map(Arc::new))
}

pub(super) fn ask_about(cx: &mut Context<'_>, doubts: &[Doubt]) -> Flow {
    doubts.iter().try_for_each(|doubt| cx.fill(Form::Doubt(*doubt), |_| Ok(())))
}

/// Asks about its doubtful cells, and which die each interrupt is on, where the card does not say.
pub(super) fn settled(cx: &mut Context<'_>, card: Arc<Creature>) -> Flow<Arc<Creature>> {
    if card.unsure_interrupts.is_empty() && card.doubts.is_empty() {
        return Ok(card);
    }
    let mut card = Creature::clone(&card);
    ask_about(cx, &std::mem::take(&mut card.doubts))?;
    for unsure in std::mem::take(&mut card.unsure_interrupts) {
        let form = Form::WhichDie { card: card.id, interrupt: unsure.name };
        card.interrupts.push(cx.fill(form, |die| on_die(&unsure, die))?);
    }
    Ok(Arc::new(card))
}
