//! Knacks. Each level after the first offers three, and the adventurer keeps one for good.

use std::sync::Arc;

use crate::codex::Item;
use crate::rules::scripts::conditions;
use crate::rules::{Context, Event, Flow, Opt, Question};

const OFFERED: usize = 3;

pub fn learn(cx: &mut Context<'_>, knack: Arc<Item>) {
    if !knows(cx, &knack) {
        cx.tell(Event::Learned(knack.name));
        cx.state.campaign.adventurer.knacks.push(knack);
    }
}

fn knows(cx: &Context<'_>, knack: &Item) -> bool {
    cx.state.adventurer().knacks.iter().any(|known| known.id == knack.id)
}

/// Someone who has come from a sheet or an older save catches up here, with the weapon's own knack too.
pub fn pick_those_owed(cx: &mut Context<'_>) -> Flow {
    take_up_weapon(cx);
    let picked = |cx: &Context<'_>| cx.state.adventurer().knacks.iter().filter(|it| it.offered.is_some()).count();
    while picked(cx) + 1 < cx.state.adventurer().level.into() {
        let drawn = cx.unseen(draw)?;
        let options = |cx: &Context<'_>| drawn.iter().filter(|it| !knows(cx, it)).cloned().map(Opt::Item).collect();
        let Some(Opt::Item(knack)) = cx.choose_among(Question::Knack, options)? else { break };
        learn(cx, knack);
    }
    Ok(())
}

pub fn take_up_weapon(cx: &mut Context<'_>) {
    let own = super::advancement::weapon(cx.codex, cx.state).and_then(|weapon| cx.codex.items.get(&weapon.knack?));
    if let Some(knack) = own {
        learn(cx, knack.clone());
    }
}

fn draw(cx: &mut Context<'_>) -> Flow<Vec<Arc<Item>>> {
    let is_open =
        |it: &&Arc<Item>| !knows(cx, it) && conditions::allows(cx.codex, cx.state, it.offered.as_deref(), None);
    let (mut pool, mut drawn): (Vec<_>, Vec<_>) = (cx.codex.knacks().filter(is_open).cloned().collect(), Vec::new());
    while drawn.len() < OFFERED
        && let Some(knack) = cx.draw_lot(&pool)?.cloned()
    {
        pool.retain(|other| other.id != knack.id);
        drawn.push(knack);
    }
    Ok(drawn)
}
