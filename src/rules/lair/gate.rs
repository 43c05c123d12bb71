//! Setting out for a lair, and coming back. The visit to town waits, as it was, until the adventurer returns.

use super::{Happening, Scene, rolled, travel};
use crate::codex::lair::LairEnding;
use crate::codex::{Codex, Id, Text};
use crate::rules::adventurer::pack;
use crate::rules::{Context, Event, Flow, Opt, Question};
use crate::state::{Deed, LairVisit, Phase, State};

/// In their order of priority.
pub fn endings_reached<'c>(codex: &'c Codex, state: &State, lair: &Id) -> Vec<&'c LairEnding> {
    let progress = state.campaign.lairs.get(lair);
    let is_reached = |id: &Id| progress.is_some_and(|it| it.done.contains(&Deed::Ending(*id)));
    let endings = codex.lairs.get(lair).into_iter().flat_map(|lair| &lair.endings);
    endings.filter(|(id, _)| is_reached(id)).map(|(_, ending)| ending).collect()
}

/// The lairs that no victory or retreat has closed, the written ones first and the easiest of each first.
pub fn open_lairs<'c>(codex: &'c Codex, state: &State) -> Vec<&'c Id> {
    let is_open = |id: &Id| endings_reached(codex, state, id).iter().all(|it| !it.victory || it.stays_open);
    let is_left = |id: &Id| state.campaign.lairs.get(id).is_some_and(|progress| progress.left.is_some());
    let mut open: Vec<_> = codex.lair_ids().filter(|id| is_open(id) && !is_left(id)).collect();
    open.sort_by_key(|&id| (!codex.lairs.contains_key(id), codex.listing(id).and_then(|lair| lair.level)));
    open
}

/// The roads start from town. Someone who began with a lair has them too, until they first go down.
pub fn offers_roads(codex: &Codex, state: &State) -> Option<Opt> {
    let is_above_ground = state.run.town.is_some() || (state.depth() == 1 && !state.campaign.lairs.is_empty());
    (is_above_ground && (state.is_book() || !open_lairs(codex, state).is_empty())).then_some(Opt::Roads)
}

pub fn choose_road(cx: &mut Context<'_>) -> Flow {
    let roads = |cx: &Context<'_>| {
        let by_book = cx.state.is_book().then_some(Opt::BookLair);
        open_lairs(cx.codex, cx.state).into_iter().cloned().map(Opt::Lair).chain(by_book).chain([Opt::Back]).collect()
    };
    match cx.choose(Question::Roads, roads)? {
        Some(Opt::Lair(lair)) => {
            cx.state.set_out_for(lair);
            enter(cx)
        }
        Some(Opt::BookLair) => rolled::set_out_by_book(cx, Text::default()),
        _ => Ok(()),
    }
}

/// At the gate: either the campaign began here, or the codex has lost the place where it was saved.
pub fn turn(cx: &mut Context<'_>) -> Flow {
    cx.choose_action(Question::Gate, vec![Opt::Continue])?;
    enter(cx)
}

pub fn enter(cx: &mut Context<'_>) -> Flow {
    let codex = cx.codex;
    let Some(lair) = codex.lairs.get(&cx.outing().lair) else { return enter_unwritten(cx) };
    cx.outing().at = Some(lair.start);
    let is_first = cx.progress().visited.is_empty();
    cx.report(Happening::SetOut);
    if lair.leave_pack {
        let carried: Vec<_> = cx.state.run.pack.things.extract_if(.., |thing| !thing.worn).collect();
        cx.outing().left_at_gate.extend(carried);
        cx.report(Happening::PackLeft);
    }
    if is_first {
        cx.narrate(&lair.script)?;
    }
    travel::arrive(cx, true)?;
    if cx.scene().lesson().is_some() {
        cx.report(Happening::Lesson);
    }
    Ok(())
}

fn enter_unwritten(cx: &mut Context<'_>) -> Flow {
    let id = cx.outing().lair;
    let is_rolled = cx.codex.rolled_lairs.contains_key(&id);
    if !cx.progress().visited.is_empty() || !(is_rolled || cx.state.is_book()) {
        return come_back(cx);
    }
    cx.state.run.outing = None;
    if is_rolled {
        rolled::set_out(cx, id);
        return Ok(());
    }
    rolled::set_out_by_book(cx, id.replace('-', " ").into())
}

/// Ends the lair if something has asked for that and nothing stands in the way. Says whether it did anything.
pub fn settle(cx: &mut Context<'_>) -> Flow<bool> {
    // A rolled lair has a threshold of its own, so someone made for one need not stop at a gate too.
    let is_rolled = |outing: &LairVisit| cx.codex.rolled_lairs.contains_key(&outing.lair);
    if cx.state.run.outing.as_ref().is_some_and(is_rolled) && cx.state.phase() == Phase::Lair {
        return enter(cx).map(|()| true);
    }
    let is_due = |scene: &Scene<'_, '_>| scene.outing.ending && scene.lesson().is_none();
    let Some(scene) = Scene::of(cx.codex, cx.state).filter(is_due).filter(|_| cx.state.phase() == Phase::Lair) else {
        return Ok(false);
    };
    if let Some((id, ending)) = scene.ending() {
        if !ending.text.is_empty() {
            cx.tell(Event::Told(ending.text));
        }
        if cx.progress().done.insert(Deed::Ending(*id)) {
            cx.narrate(&ending.script)?;
        }
        cx.report(Happening::Ended(*id));
    }
    come_back(cx).map(|()| true)
}

/// What was won inside is stowed on top of what waited at the gate, so the limits on carrying still hold.
pub fn come_back(cx: &mut Context<'_>) -> Flow {
    cx.report(Happening::Left);
    let waiting = cx.state.run.outing.take().unwrap_or_default().left_at_gate;
    if waiting.is_empty() {
        return Ok(());
    }
    let things = &mut cx.state.run.pack.things;
    let won: Vec<_> = things.extract_if(.., |thing| !thing.worn).collect();
    things.extend(waiting);
    won.into_iter().try_for_each(|thing| pack::stow(cx, thing))
}
