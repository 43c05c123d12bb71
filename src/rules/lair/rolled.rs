//! Going into a rolled lair and coming out. Inside, the rules of the dungeon apply.

use std::sync::Arc;

use crate::codex::notation::Misread;
use crate::codex::{Area, Id, Text};
use crate::rules::paper::{self, LairTerms};
use crate::rules::{Context, Event, Flow, Form};
use crate::state::{Departure, LEAST_LAIR_GRID, LairName, Level, MOST_GRID, RolledVisit};

pub fn set_out(cx: &mut Context<'_>, id: Id) {
    let lair = &cx.codex.rolled_lairs[&id];
    let grid = cx.codex.figures(Area::Lair(id)).grid;
    let terms = LairTerms { name: lair.name(), grid, goal: lair.goal, reward: lair.reward.clone() };
    go_in(cx, id, terms, lair.boss_room_at);
}

/// A lair of the player's own book, whose tables are looked up as a level's are.
pub fn set_out_by_book(cx: &mut Context<'_>, called: Text) -> Flow {
    let lairs = cx.state.campaign.lairs.iter();
    let closed: Vec<_> = lairs.filter(|(_, progress)| progress.left.is_some()).map(|(id, _)| *id).collect();
    let read = |text: &str| match paper::read_lair(text, &called)? {
        Some(terms) if closed.contains(&Id::of(&terms.name)) => {
            Err(Misread("there is no going back into that lair".into()))
        }
        terms => Ok(terms),
    };
    if let Some(terms) = cx.fill(Form::Lair(called), read)? {
        go_in(cx, Id::of(&terms.name), terms, None);
    }
    Ok(())
}

fn go_in(cx: &mut Context<'_>, id: Id, terms: LairTerms, boss_room_at: Option<u8>) {
    let LairTerms { name, grid, goal, reward } = terms;
    let (run, campaign) = (&mut cx.state.run, &mut cx.state.campaign);
    let map = Level {
        depth: run.level.depth,
        lair: Some(LairName { id, name }),
        side: grid.clamp(LEAST_LAIR_GRID, MOST_GRID),
        boss_room_at: boss_room_at.map(i32::from),
        ..Level::default()
    };
    campaign.maps.push(Arc::new(std::mem::replace(&mut run.level, map)));
    run.rolled = Some(RolledVisit { goal, reward, here: std::mem::take(&mut run.here), town: run.town.take() });
}

/// With no departure, the adventurer has turned back at the door and may come again.
pub fn come_back(cx: &mut Context<'_>, departure: Option<Departure>) {
    let Some(lair) = cx.state.run.level.lair else { return };
    if let Some(departure) = departure {
        cx.state.campaign.lairs.entry(lair.id).or_default().left = Some(departure);
        cx.tell(Event::LeftLair(lair.name, departure));
    }
    let (run, maps) = (&mut cx.state.run, &mut cx.state.campaign.maps);
    let Some((visit, waiting)) = run.rolled.take().zip(maps.pop()) else { return };
    let left = std::mem::replace(&mut run.level, Arc::unwrap_or_clone(waiting));
    maps.extend(departure.map(|_| Arc::new(left.as_left_behind())));
    (run.here, run.town) = (visit.here.min(run.level.rooms.len().saturating_sub(1)), visit.town);
}
