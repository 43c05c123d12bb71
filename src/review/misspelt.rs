//! Telling a slip in a filter from a true "none".

use std::collections::BTreeSet;

use anyhow::Result;

use super::filter::is_named;
use super::{Extent, Filter, sift};
use crate::codex::Id;
use crate::state::State;
use crate::store::history::History;

/// Says which name in a filter the history does not have, if any, and what may have been meant.
pub fn misspelt(history: &History, state: &State, filter: &Filter) -> Result<Option<String>> {
    let table = filter.table.as_ref().filter(|_| filter.table_id.is_none());
    let room = filter.room.as_ref().filter(|room| room.typed.trim().parse::<usize>().is_err());
    let wanted =
        [("creature", filter.creature.as_ref()), ("table", table), ("lair", filter.lair.as_ref()), ("room", room)];
    if wanted.iter().all(|(_, name)| name.is_none()) {
        return Ok(None);
    }
    let mut known: [BTreeSet<String>; 4] = Default::default();
    sift(history, state, &Filter::default(), Extent::WorthReading, |entry, _| {
        let (table, lair) = (entry.table.as_ref().and(entry.reason.as_deref()), entry.lair_and_floor());
        let names = [entry.creature.as_deref(), table, lair.as_deref(), entry.location().room_name(state)];
        for (known, name) in known.iter_mut().zip(names) {
            known.extend(name.map(str::to_owned));
        }
        Ok(())
    })?;
    Ok(wanted.into_iter().zip(known).find_map(|((noun, name), known)| {
        let typed = &name.filter(|name| !known.iter().any(|known| is_named(known, &name.typed)))?.typed;
        Some(match nearest(typed, &known) {
            Some(near) => format!("The history has no {noun} called `{typed}`; did you mean `{near}`?"),
            None => format!("The history has no {noun} called `{typed}`."),
        })
    }))
}

/// The name that is nearest, as a whole or in one of its words.
fn nearest<'k>(typed: &str, known: &'k BTreeSet<String>) -> Option<&'k String> {
    let ids: Vec<_> = known.iter().map(|name| (Id::of(name), name)).collect();
    let spellings = || ids.iter().flat_map(|(id, name)| id.split('-').chain([&**id]).map(move |word| (word, *name)));
    let near = Id::of(typed).nearest(spellings().map(|(word, _)| word))?;
    spellings().find_map(|(word, name)| (word == near).then_some(name))
}
