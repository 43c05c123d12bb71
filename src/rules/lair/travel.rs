//! Going from place to place, and the clock.

use super::{Happening, lights};
use crate::codex::Id;
use crate::codex::lair::{Ambush, Heading, TOWN};
use crate::codex::notation::Whereabouts;
use crate::dice::Dice;
use crate::rules::scripts::script::Scope;
use crate::rules::scripts::tables;
use crate::rules::{Context, Flow, Outcome, Reason, fight};
use crate::state::Phase;

pub fn go_to(cx: &mut Context<'_>, site: &Id) -> Flow {
    match cx.scene().path(|other| other == site) {
        Some(path) if path.is_empty() => cx.report(Happening::Looked),
        Some(path) => {
            if !walk(cx, &path)? && cx.scene().at != site {
                cx.report(Happening::Stopped(*site));
            }
        }
        None => cx.report(Happening::NoPath),
    }
    Ok(())
}

/// Walks to the nearest way out, and takes it.
pub fn go_home(cx: &mut Context<'_>) -> Flow {
    let scene = cx.scene();
    match scene.path(|site| scene.has_way_out(site)) {
        _ if scene.lesson().is_some() => cx.report(Happening::TutorialHolds),
        Some(path) => {
            cx.outing().ending |= walk(cx, &path)?;
            if !cx.outing().ending {
                cx.report(Happening::Stopped(Id::of(TOWN)));
            }
        }
        None => cx.report(Happening::NoPath),
    }
    Ok(())
}

pub fn step_outside(cx: &mut Context<'_>) {
    match cx.scene().lesson() {
        Some(_) => cx.report(Happening::TutorialHolds),
        None => cx.outing().ending = true,
    }
}

/// Follows a path until something happens, and says whether it got to the end quietly.
pub fn walk(cx: &mut Context<'_>, path: &[Heading]) -> Flow<bool> {
    for (walked, &heading) in path.iter().enumerate() {
        let is_last = walked + 1 == path.len();
        let (from, quests) = (cx.scene().at, cx.state.campaign.quests.len());
        let met = step(cx, heading, is_last)?;
        // A quest may be waiting for the adventurer to be just here.
        let advanced = !is_last && crate::rules::adventurer::quests::settle(cx)?;
        let is_stopped = cx.scene().at == from || cx.state.phase() != Phase::Lair || cx.outing().ending;
        if is_stopped || (!is_last && (met || advanced || cx.state.campaign.quests.len() != quests)) {
            if !is_last && cx.state.phase() == Phase::Lair && (walked > 0 || cx.scene().at != from) {
                cx.report(Happening::Looked);
            }
            return Ok(false);
        }
    }
    Ok(true)
}

/// Says whether the adventurer saw anybody do anything.
fn step(cx: &mut Context<'_>, heading: Heading, looks: bool) -> Flow<bool> {
    let scene = cx.scene();
    let Some((_, route)) = scene.ways(scene.at).into_iter().find(|(way, _)| *way == heading) else {
        cx.report(Happening::NoWay(heading));
        return Ok(false);
    };
    if let Some((id, lock)) = route.lock.as_ref().zip(scene.lock(route)) {
        cx.narrate_or(Some(&lock.refusal), Happening::Locked(*id))?;
        return Ok(false);
    }
    if route.leaves() {
        step_outside(cx);
        return Ok(false);
    }
    if scene.is_too_dark(heading, route) {
        cx.report(Happening::TooDarkToEnter(heading));
        return Ok(false);
    }
    let turns = route.turns.unwrap_or(1);
    if turns > 1 {
        cx.report(Happening::Travelled(heading, turns));
    }
    cx.outing().at = Some(route.to);
    let ambush = match &route.ambush {
        Some(ambush) if is_ambushed(cx, ambush)? => Some(ambush),
        _ => None,
    };
    arrive(cx, looks || ambush.is_some())?;
    if let Some(ambush) = ambush {
        cx.report(Happening::Ambushed);
        let scope = Scope::of(&cx.scene().site.name);
        cx.following(|cx| tables::roll_on(cx, &ambush.pool, 0, &scope))?;
        fight::foes_go_first(cx);
    }
    (0..turns).try_fold(false, |seen, _| Ok(pass_turn(cx)? || seen))
}

pub fn arrive(cx: &mut Context<'_>, looks: bool) -> Flow {
    let (at, site) = (cx.scene().at, cx.scene().site);
    let is_new = cx.progress().visited.insert(*at);
    if looks {
        cx.report(Happening::Looked);
    }
    if is_new { cx.narrate(&site.script) } else { Ok(()) }
}

/// An exact percentage from a D66: its first 20 or 30 results are shared out evenly, and the rest roll again.
fn is_ambushed(cx: &mut Context<'_>, ambush: &Ambush) -> Flow<bool> {
    let percent = u32::from(ambush.percent);
    let results = if percent.is_multiple_of(10) { 30 } else { 20 };
    loop {
        let roll = cx.throw(Reason::Ambush(ambush.percent), Dice::D66)?;
        let index = u32::from(roll.raw[0] - 1) * 6 + u32::from(roll.raw[1] - 1);
        if index < results {
            return Ok(!cx.judge(roll, |_| index >= results * percent / 100));
        }
        cx.record(roll, Outcome::Again);
    }
}

/// Moves the clock on, and says whether the adventurer saw anybody do anything.
pub fn pass_turn(cx: &mut Context<'_>) -> Flow<bool> {
    let turn = cx.progress().turn.wrapping_add(1);
    cx.progress().turn = turn;
    lights::burn(cx);
    let mut seen = false;
    for (id, prop) in &cx.scene().lair.props {
        let beat = prop
            .clock
            .as_ref()
            .and_then(|clock| clock.beat_at(turn).filter(|_| cx.scene().allows(clock.condition.as_deref())));
        let Some(beat) = beat.filter(|_| cx.scene().spot(id) != super::Spot::Nowhere) else { continue };
        let is_seen = |cx: &Context<'_>| cx.scene().is_here(id) && cx.scene().can_see();
        let was_seen = is_seen(cx);
        if let Some(to) = beat.to.as_ref().filter(|_| !cx.scene().carries(id)) {
            cx.relocate(id, Whereabouts::In(*to));
        }
        match (was_seen, is_seen(cx)) {
            (false, true) => cx.narrate_or(Some(&beat.text), Happening::Came(*id))?,
            (true, true) => cx.narrate(&beat.text)?,
            (true, false) => cx.report(Happening::Went(*id)),
            (false, false) => {}
        }
        seen |= was_seen != is_seen(cx);
        cx.narrate(&beat.script)?;
    }
    Ok(seen)
}
