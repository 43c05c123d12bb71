//! How a rolled lair differs from a level: its goal, its reward, and that there is no way back in.

use super::{journey, rooms};
use crate::codex::{Goal, Slot};
use crate::rules::lair::rolled;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Flow, Question};
use crate::state::{Departure, State};

pub fn must_be_cleared(state: &State) -> bool {
    state.run.rolled.as_ref().is_some_and(|visit| visit.goal == Goal::Clear)
}

/// A lair that has a table of rooms and none of large ones uses it for both.
pub fn has_its_rooms(cx: &Context<'_>) -> bool {
    cx.state.run.rolled.is_some() && cx.codex.table(Slot::Rooms(cx.state.area())).is_some()
}

/// Opens the way out as soon as the goal is reached, and says whether it did.
pub fn settle(cx: &mut Context<'_>, has_way_forward: bool) -> Flow<bool> {
    let (level, figures) = (&cx.state.run.level, &cx.codex.rules.map);
    match cx.state.run.rolled.as_ref().map(|visit| visit.goal) {
        // Where foes can be fled from, to have met the boss is not to have beaten it.
        Some(Goal::Boss) if level.boss_met && !cx.codex.figures(level.area()).fleeing => journey::place_stairs(cx),
        Some(Goal::Clear) if !has_way_forward && level.mapped() >= figures.dead_end_at.into() => {
            rooms::end_the_level(cx)?
        }
        Some(_) | None => return Ok(false),
    }
    Ok(true)
}

pub fn claim_reward(cx: &mut Context<'_>) -> Flow {
    let reward = cx.state.run.rolled.as_mut().map(|visit| std::mem::take(&mut visit.reward)).unwrap_or_default();
    let name = cx.state.run.level.lair.map(|lair| lair.name).unwrap_or_default();
    script::run(cx, &reward, &Scope::of(&name))?;
    if cx.state.run.fight.is_none() {
        rolled::come_back(cx, Some(Departure::Won));
    }
    Ok(())
}

pub fn retreat(cx: &mut Context<'_>) -> Flow {
    if cx.confirm(Question::Retreat)? {
        rolled::come_back(cx, Some(Departure::Retreated));
    }
    Ok(())
}
