//! Fights.
//!
//! A round is the adventurer's attack and then each foe's, or the other way about after an ambush. Each attack is
//! a D66, which hits if total Shift can turn it to a manoeuvre's pair. Fatigue gives everyone more Shift as the
//! rounds go by, and from round 7 interrupts that rely on movement stop. There is no fleeing, except in the maze.

mod attack;
pub mod chances;
mod fleeing;
mod foes;
mod muster;
pub mod strike;
mod victory;
mod wounds;

pub(super) use attack::stagger;
pub(super) use foes::{Delivery, land};
pub use foes::{Intent, intent};
pub use muster::{MOST_STANDING, card_here, hp_here};
pub(super) use muster::{foes_go_first, muster};
pub use strike::Strike;
pub(super) use victory::{break_off, end, settle};
pub use wounds::slay;
pub(super) use wounds::{harm, heal};

use super::adventurer::{favour, health, items};
use super::scripts::script::{self, Scope};
use super::scripts::{conditions, effects};
use super::{Context, Flow, Opt, Question};
use crate::codex::notation::{Bonus, Duration, Side, Stat};
use crate::codex::{Codex, Item, ItemKind, Moment, Script, Text};
use crate::state::{Fight, Foe, Modifier, State};

/// Only `settle` ends a fight, or an edit that ends the action too, so every rule that runs during one can count on it.
impl Context<'_> {
    pub(super) fn fight(&self) -> &Fight {
        self.state.run.fight.as_ref().expect("a fight is on")
    }

    pub(super) fn fight_mut(&mut self) -> &mut Fight {
        self.state.run.fight.as_mut().expect("a fight is on")
    }

    pub(super) fn foe(&self, index: usize) -> &Foe {
        &self.fight().foes[index]
    }

    pub(super) fn foe_mut(&mut self, index: usize) -> &mut Foe {
        &mut self.fight_mut().foes[index]
    }
}

fn options(codex: &Codex, state: &State, fight: &Fight) -> Vec<Opt> {
    let (mut options, pack) = (Vec::new(), &state.run.pack);
    if fight.foes_are_next() || state.run.attacks < 0 {
        options.push(Opt::Continue);
    } else {
        let mut offer = |option: fn(usize) -> Opt, applies: &dyn Fn(&Foe) -> bool| {
            fight.standing().filter(|(_, foe)| applies(foe)).for_each(|(index, _)| options.push(option(index)));
        };
        offer(Opt::Overpower, &|foe| strike::is_harmless(state, foe));
        offer(Opt::Attack, &|_| true);
        offer(Opt::Bash, &|foe| foe.winding_up || foe.guarding > 0);
        if fight.may_throw || (!fight.engaged && fight.round <= 1) {
            options.extend(pack.of_kind(ItemKind::Thrown).map(|(index, _)| Opt::Throw(index)));
        }
        let powers = state.adventurer().powers().enumerate().filter(|(_, power)| can_invoke(codex, state, power));
        let unspent = powers.filter(|&(nth, power)| !fight.spent.contains(&spent_as(nth, power)));
        options.extend(unspent.map(|(nth, _)| Opt::Invoke(nth)));
        options.extend(fleeing::refuges(codex, state).map(Opt::Flee));
    }
    for (index, _) in pack.usable().filter(|(_, thing)| items::can_use(codex, state, thing)) {
        options.push(Opt::Use(index));
    }
    favour::offer_calls(codex, state, &mut options);
    if fight.standing().count() > 1 {
        options.push(Opt::Reorder);
    }
    options
}

pub(super) fn turn(cx: &mut Context<'_>) -> Flow {
    if decide(cx)? {
        while cx.fight().standing().next().is_some() && !cx.fight().awaits_adventurer() {
            beat(cx)?;
        }
    }
    Ok(())
}

/// The smallest step of a fight: a foe's arrival, the adventurer's deed, the foes' turns or the end of the round.
/// The odds are worked out from these, so a foe must be standing.
pub fn step(cx: &mut Context<'_>) -> Flow {
    if cx.fight().standing().any(|(_, foe)| !foe.announced) { settle(cx).map(drop) } else { beat(cx) }
}

/// Runs a script that takes nobody's turn, as a boon does.
pub fn interlude(cx: &mut Context<'_>, script: &Script) -> Flow {
    script::run(cx, script, &Scope::default())
}

fn beat(cx: &mut Context<'_>) -> Flow {
    match cx.fight() {
        fight if fight.awaits_adventurer() => decide(cx).map(drop),
        fight if fight.foes_are_next() => foes::act(cx),
        _ => end_round(cx),
    }
}

/// Asks what the adventurer does, and does it. Returns whether the round moves on.
pub fn decide(cx: &mut Context<'_>) -> Flow<bool> {
    let free = |flow: Flow| flow.map(|()| false);
    match cx.choose_action(Question::Fight, options(cx.codex, cx.state, cx.fight()))? {
        Opt::Attack(foe) => take_turn(cx, |cx| attack::attack(cx, foe)),
        Opt::Bash(foe) => take_turn(cx, |cx| attack::bash(cx, foe)),
        Opt::Overpower(foe) => free(slay(cx, foe)),
        Opt::Throw(index) => free(attack::throw(cx, index)),
        Opt::Flee(room) => free(fleeing::flee(cx, room)),
        Opt::Use(index) => use_thing(cx, index),
        Opt::Call(god) => free(favour::call(cx, &god)),
        Opt::Invoke(nth) => free(invoke(cx, nth)),
        Opt::Reorder => free(reorder(cx)),
        _ if cx.fight().foes_are_next() => Ok(true),
        _ => {
            cx.state.run.attacks += 1;
            cx.fight_mut().adventurer_has_acted = true;
            Ok(true)
        }
    }
}

/// Does something in place of the attack. An attack in hand lets the adventurer go again in the same round.
fn take_turn(cx: &mut Context<'_>, deed: impl FnOnce(&mut Context<'_>) -> Flow) -> Flow<bool> {
    let fight = cx.fight_mut();
    (fight.begun, fight.adventurer_has_acted) = (true, true);
    deed(cx)?;
    let goes_again = cx.state.run.attacks > 0;
    if goes_again {
        cx.state.run.attacks -= 1;
        cx.fight_mut().adventurer_has_acted = false;
    }
    Ok(!goes_again)
}

fn use_thing(cx: &mut Context<'_>, index: usize) -> Flow<bool> {
    let kind = cx.state.run.pack.things[index].item.kind;
    let fight = cx.fight_mut();
    fight.begun = true;
    match kind {
        ItemKind::Bomb => {
            fight.bombed = true;
            items::use_thing(cx, index, None).map(|()| false)
        }
        ItemKind::Scroll => {
            items::use_thing(cx, index, None)?;
            foes_go_first(cx);
            Ok(false)
        }
        _ => {
            fight.drank |= kind == ItemKind::Potion;
            take_turn(cx, |cx| items::use_thing(cx, index, None))
        }
    }
}

/// Two of one rune are each good for a use.
fn spent_as(nth: usize, power: &Item) -> Text {
    format!("{} {nth}", power.id).into()
}

fn can_invoke(codex: &Codex, state: &State, power: &Item) -> bool {
    let is_ready = match power.kind {
        ItemKind::Knack => !power.script.is_empty(),
        _ => power.once_a_fight && state.runes_work(),
    };
    is_ready && conditions::allows(codex, state, power.condition.as_deref(), None)
}

fn invoke(cx: &mut Context<'_>, nth: usize) -> Flow {
    let power = cx.state.adventurer().power(nth).clone();
    let fight = cx.fight_mut();
    fight.begun = true;
    fight.spent.push(spent_as(nth, &power));
    items::take_effect(cx, &power, None)
}

fn reorder(cx: &mut Context<'_>) -> Flow {
    let later =
        |cx: &Context<'_>| cx.fight().standing().skip(1).map(|(index, _)| Opt::Foe(index)).chain([Opt::Back]).collect();
    if let Some(Opt::Foe(first)) = cx.choose(Question::FoeOrder, later)? {
        cx.fight_mut().foes[..=first].rotate_right(1);
    }
    Ok(())
}

fn end_round(cx: &mut Context<'_>) -> Flow {
    let each_round = |modifiers: &[Modifier]| -> Vec<_> {
        let due = modifiers.iter().filter(|modifier| modifier.bonus.stat == Stat::HpEachRound && !modifier.fresh);
        due.map(|modifier| (modifier.source, modifier.bonus.amount)).collect()
    };
    for foe in 0..cx.fight().foes.len() {
        for (_, points) in each_round(&cx.foe(foe).modifiers) {
            heal(cx, foe, points);
            harm(cx, foe, -points)?;
        }
        cx.foe_mut(foe).interrupted = false;
        effects::wear_off_foe(cx.foe_mut(foe), outlasts_round);
    }
    // The fight is over as the last foe falls, and its poisons with it.
    if cx.fight().standing().next().is_none() {
        return Ok(());
    }
    for (source, points) in each_round(&cx.state.run.modifiers) {
        health::heal(cx, points);
        health::lose(cx, -points, &source)?;
    }
    effects::wear_off(cx, outlasts_round);
    let fight = cx.fight_mut();
    (fight.adventurer_has_acted, fight.foes_have_acted, fight.bombed, fight.drank) = (false, false, false, false);
    gather_momentum(cx);
    for foe in 0..cx.fight().foes.len() {
        if cx.foe(foe).is_standing() {
            own_hook(cx, foe, Moment::Round)?;
        }
    }
    script::hooks(cx, Moment::Round, None)?;
    cx.fight_mut().round += 1;
    Ok(())
}

/// Killing one of several foes in round 1 gives more Shift in round 2 only.
fn gather_momentum(cx: &mut Context<'_>) {
    if std::mem::take(&mut cx.fight_mut().momentum) {
        let bonus = Bonus::new(Stat::Shift, cx.codex.rules.fight.momentum.into());
        effects::modify(cx, Side::Adventurer, bonus, Duration::Rounds(1), &Scope::of(&"Fearful momentum".into()));
    }
}

fn outlasts_round(modifier: &mut Modifier) -> bool {
    match (&mut modifier.left, std::mem::take(&mut modifier.fresh)) {
        (Duration::Rounds(left), false) => count_down(left),
        _ => true,
    }
}

fn outlasts_attack(modifier: &mut Modifier) -> bool {
    match &mut modifier.left {
        Duration::Attacks(left) => count_down(left),
        _ => true,
    }
}

fn count_down(left: &mut i32) -> bool {
    *left -= 1;
    *left > 0
}

/// Runs what a foe's card has hung on a moment.
fn own_hook(cx: &mut Context<'_>, foe: usize, moment: Moment) -> Flow {
    let Some(script) = cx.foe(foe).card.on.get(&moment).cloned() else { return Ok(()) };
    let scope = foe_scope(cx, foe);
    cx.following(|cx| script::run(cx, &script, &scope))
}

fn foe_scope(cx: &Context<'_>, foe: usize) -> Scope {
    Scope::against(&cx.foe(foe).card.name, foe)
}
