//! The two ends of a fight: the hooks as it starts, and the spoils once it is won.

use super::own_hook;
use crate::codex::{CreatureType, Moment, Special};
use crate::dice::Dice;
use crate::rules::adventurer::pack;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow, Form, Reason, paper};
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

/// Takes the adventurer out of any fight, with no spoils.
pub fn break_off(cx: &mut Context<'_>) -> Option<Fight> {
    let fight = cx.state.run.fight.take()?;
    cx.state.run.attacks = 0;
    cx.state.run.modifiers.retain(|modifier| !modifier.ends_with_fight());
    Some(fight)
}

/// Treasure from each card, and then the rest of the room.
pub fn end(cx: &mut Context<'_>) -> Flow {
    cx.tell(Event::FightWon);
    let Some(Fight { foes, thrown, afterwards, over_exit, .. }) = break_off(cx) else { return Ok(()) };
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
    loot(cx, &dead)?;
    script::hooks(cx, Moment::Victory, None)?;
    script::run_when_quiet(cx, &afterwards, &Scope { exit: over_exit, ..Scope::room(cx) })
}

fn strip(cx: &mut Context<'_>, foe: &Foe) -> Flow {
    let (figures, scope) = (&cx.codex.rules.fight, Scope::of(&foe.card.name));
    script::run(cx, &figures.remains, &scope)?;
    if matches!(foe.card.kind, Some(CreatureType::Animal | CreatureType::Insect)) {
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

/// Gives the treasure that cards list in plain words, and asks once for all that they leave to the player.
fn loot(cx: &mut Context<'_>, dead: &[Foe]) -> Flow {
    let mut unread = Vec::new();
    for foe in dead {
        match &foe.card.treasure {
            Some(Special(words)) if words.is_prose() => match paper::plain_treasure(&words.to_string()) {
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
    let script = cx.fill(Form::Loot(unread.join("; ").into()), paper::finds)?;
    script::run_when_quiet(cx, &script, &Scope::of(&"Treasure".into()))
}
