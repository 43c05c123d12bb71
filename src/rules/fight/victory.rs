//! The two ends of a fight: the hooks as it starts, and the spoils once it is won.

use super::own_hook;
use crate::codex::{CreatureType, Moment, Special};
use crate::dice::Dice;
use crate::rules::script::{self, Scope};
use crate::rules::{Context, Event, Flow, Reason, book, pack};
use crate::state::{Fight, Foe};

/// Announces a new foe or ends a fight that is won, and says whether it did either.
pub fn settle(cx: &mut Context<'_>) -> Flow<bool> {
    let Some(fight) = &cx.state.run.fight else { return Ok(false) };
    if fight.standing().next().is_none() {
        return end(cx).map(|()| true);
    }
    let Some((newcomer, _)) = fight.standing().find(|(_, foe)| !foe.announced) else { return Ok(false) };
    let is_first = fight.foes.iter().all(|foe| !foe.announced);
    cx.foe_mut(newcomer).announced = true;
    own_hook(cx, newcomer, Moment::Fight)?;
    if is_first {
        script::hooks(cx, Moment::Fight, None)?;
    }
    Ok(true)
}

/// Treasure from each card, and then the rest of the room.
pub fn end(cx: &mut Context<'_>) -> Flow {
    cx.tell(Event::FightWon);
    let Some(Fight { foes, thrown, afterwards, over_exit, .. }) = cx.state.run.fight.take() else { return Ok(()) };
    cx.state.run.attacks = 0;
    cx.state.run.modifiers.retain(|modifier| !modifier.ends_with_fight());
    if let Some(room) = cx.state.room_mut() {
        room.fought = true;
    }
    if let Some(weapon) = thrown {
        let roll = cx.throw(Reason::Recover(weapon.item.name), Dice::D6)?;
        let found_from = i32::from(cx.codex.rules.fight.recover_thrown_from);
        if cx.judge(roll, |face| face >= found_from) {
            pack::stow(cx, weapon)?;
        }
    }
    let dead: Vec<_> = foes.into_iter().filter(|foe| foe.hp <= 0).collect();
    dead.iter().try_for_each(|foe| strip(cx, foe))?;
    book::loot(cx, &dead)?;
    script::hooks(cx, Moment::Victory, None)?;
    script::run_when_quiet(cx, &afterwards, &Scope { exit: over_exit, ..Scope::room(cx) })
}

fn strip(cx: &mut Context<'_>, foe: &Foe) -> Flow {
    let (figures, scope) = (&cx.codex.rules.fight, Scope::of(&foe.card.name));
    script::run(cx, &figures.remains, &scope)?;
    if foe.card.kind == Some(CreatureType::Animal) {
        script::run(cx, &figures.animal_remains, &scope)?;
    }
    if foe.stolen_coins.value().0 > 0 {
        cx.state.run.pack.coins.receive(foe.stolen_coins.value());
        cx.tell(Event::Received(foe.stolen_coins.value()));
    }
    foe.stolen.iter().try_for_each(|thing| pack::stow(cx, thing.clone()))?;
    match &foe.card.treasure {
        Some(Special(treasure)) if !treasure.is_prose() => script::run_when_quiet(cx, treasure, &scope),
        _ => Ok(()),
    }
}
