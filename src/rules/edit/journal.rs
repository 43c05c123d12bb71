//! The player's own words and counts, which no rule reads.

use std::sync::Arc;

use super::command::NewFigure;
use super::refuse;
use crate::codex::Text;
use crate::dice::MOST_POINTS;
use crate::rules::{Context, Event, Flow, lair};
use crate::state::Counter;

const MOST_COUNTERS: usize = 20;

pub fn note(cx: &mut Context<'_>, words: Text) {
    cx.state.campaign.notes.push(words);
    cx.tell(Event::Noted { words, replaces: None });
}

/// Where the dungeon's map has no room to mark, the note goes in the story, under the name of a lair's place.
pub fn mark(cx: &mut Context<'_>, marker: Option<char>, words: Text) -> Flow {
    let place = lair::Scene::of(cx.codex, cx.state).map(|scene| scene.site.name);
    let is_away = cx.state.run.outing.is_some();
    match (cx.state.room_mut().filter(|_| !is_away), place) {
        (Some(room), _) => {
            let replaces = Some(room.note).filter(|old| !old.is_empty());
            (room.marker, room.note) = (marker, words);
            cx.tell(Event::Noted { words, replaces });
        }
        _ if words.is_empty() => return refuse("type the note after `mark`"),
        (_, Some(place)) => note(cx, format!("{place}: {words}").into()),
        _ => note(cx, words),
    }
    Ok(())
}

/// Changes one of [`crate::state::State::notes`], counted from 1. With no words it is removed.
pub fn reword(cx: &mut Context<'_>, nth: usize, words: Text) -> Flow {
    let Some(note) = nth.checked_sub(1).and_then(|index| cx.state.notes().nth(index)) else {
        return refuse("there is no note with that number; the sheet lists them");
    };
    let (campaign, run) = (&mut cx.state.campaign, &mut cx.state.run);
    match note.room {
        None if words.is_empty() => drop(campaign.notes.remove(nth - 1)),
        None => campaign.notes[nth - 1] = words,
        Some((map, room)) => campaign.maps.get_mut(map).map_or(&mut run.level, Arc::make_mut).rooms[room].note = words,
    }
    cx.tell(Event::Noted { words, replaces: Some(note.words) });
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Change(NewFigure, Option<i32>),
    Remove,
}

pub fn count(cx: &mut Context<'_>, name: Text, count: Count) -> Flow {
    let counters = &mut cx.state.campaign.counters;
    let is_named = |it: &Counter| it.name.to_lowercase() == name.to_lowercase();
    let index = match (counters.iter().position(is_named), count) {
        (Some(index), _) => index,
        (None, Count::Change(NewFigure::To(_), _)) if counters.len() >= MOST_COUNTERS => {
            return refuse(&format!("the sheet has room for {MOST_COUNTERS} counters"));
        }
        (None, Count::Change(NewFigure::To(_), _)) => {
            counters.push(Counter { name, count: 0, of: None });
            counters.len() - 1
        }
        (None, _) => return refuse(&format!("you have no counter called `{name}`; `counter {name} 0` starts one")),
    };
    let Count::Change(change, of) = count else {
        let name = counters.remove(index).name;
        cx.tell(Event::CounterRemoved(name));
        return Ok(());
    };
    let counter = &mut counters[index];
    counter.of = of.or(counter.of);
    let (least, most) = counter.of.map_or((-MOST_POINTS, MOST_POINTS), |of| (0, of));
    if matches!(change, NewFigure::To(figure) if figure > most) {
        return refuse(&format!("that clock has only {most} parts"));
    }
    counter.count = (counter.count + change.step_from(counter.count)).clamp(least, most);
    let counter = *counter;
    cx.tell(Event::Counted(counter));
    Ok(())
}
