//! The foes' turns. Each does the first that applies: its wound-up blow, a wind-up, a guard, a normal attack.

use super::attack::{Blocks, apply_blocks, as_it_stands, damage_dice};
use super::strike::{self, Blow};
use super::{foe_scope, outlasts_attack};
use crate::codex::notation::{Bonus, Duration, Manoeuvre, Stat};
use crate::codex::{Bleed, Moment, Special};
use crate::dice::{Dice, Pair};
use crate::rules::adventurer::{health, pack};
use crate::rules::scripts::effects;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Cause, Context, Event, Flow, Form, Occasion, Outcome, Reason, Ruling, paper};
use crate::state::{Foe, Modifier, OptionalRule, Thing};

/// How a foe's manoeuvre comes to hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Plain,
    WoundUp,
    /// Nothing blocks a prime.
    Prime,
}

/// What a foe will do with its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Recover,
    Unleash,
    WindUp,
    Guard,
    Attack,
}

pub fn intent(foe: &Foe, round: u32) -> Intent {
    let is_due = |every: std::num::NonZeroU8| round.is_multiple_of(every.get().into());
    if foe.attacks < 0 {
        Intent::Recover
    } else if foe.winding_up {
        Intent::Unleash
    } else if foe.card.telegraph.is_some_and(|telegraph| is_due(telegraph.every)) {
        Intent::WindUp
    } else if foe.card.guard.is_some_and(|guard| is_due(guard.every)) {
        Intent::Guard
    } else {
        Intent::Attack
    }
}

pub fn act(cx: &mut Context<'_>) -> Flow {
    let fight = cx.fight_mut();
    (fight.begun, fight.foes_have_acted) = (true, true);
    // Whatever is summoned now waits for the next round.
    for foe in 0..cx.fight().foes.len() {
        if cx.foe(foe).is_standing() {
            turn(cx, foe)?;
        }
    }
    Ok(())
}

fn turn(cx: &mut Context<'_>, index: usize) -> Flow {
    let (card, round) = (cx.foe(index).card.clone(), cx.fight().round);
    let foe = cx.foe_mut(index);
    if !foe.enraged && strike::enraged_at(&card).is_some_and(|hp| foe.hp <= hp) {
        foe.enraged = true;
        cx.tell(Event::Enraged(index));
    }
    let foe = cx.foe_mut(index);
    match intent(foe, round) {
        Intent::Recover => {
            foe.attacks += 1;
            cx.tell(Event::AttackLost(index));
        }
        Intent::Unleash => {
            foe.winding_up = false;
            if let Some(manoeuvre) = strike::strongest(card.manoeuvres.iter().map(|known| &**known)) {
                cx.tell(Event::Unleashes(index, manoeuvre.name));
                land(cx, index, manoeuvre, Delivery::WoundUp)?;
            }
        }
        Intent::WindUp => {
            foe.winding_up = true;
            cx.tell(Event::WindsUp(index));
        }
        Intent::Guard => {
            foe.guarding = card.guard.map_or(0, |guard| guard.duration);
            cx.tell(Event::Guards(index));
        }
        Intent::Attack => {
            attack(cx, index)?;
            while cx.foe(index).is_standing() && cx.foe(index).attacks > 0 && cx.spend_fuel() {
                cx.foe_mut(index).attacks -= 1;
                attack(cx, index)?;
            }
        }
    }
    Ok(())
}

pub fn attack(cx: &mut Context<'_>, foe: usize) -> Flow {
    cx.while_standing(foe, |cx| swing(cx, foe))
}

fn swing(cx: &mut Context<'_>, foe: usize) -> Flow {
    let is_bare = |cx: &Context<'_>| cx.foe(foe).card.manoeuvres.is_empty();
    if let Some(damage) = cx.fill_if(Form::FoeDamage(cx.foe(foe).name), is_bare, paper::count)? {
        let name = cx.foe(foe).card.name;
        return health::lose(cx, damage, &name);
    }
    let mut roll = cx.throw(Reason::FoeAttack(foe), Dice::D66)?;
    let (card, natural) = (cx.foe(foe).card.clone(), roll.pair());
    let shift = strike::foe_shift(cx.codex, cx.state, foe, cx.fight().round);
    let reach = || strike::within_reach(&card.manoeuvres, natural, shift);
    let (outcome, occasion, special) = match (natural, strike::strongest(reach())) {
        (Pair::MISHAP, _) => (Outcome::Mishap, Occasion::Mishap, &card.mishap),
        (Pair::PRIME, _) => (Outcome::Prime(None), Occasion::Prime, &card.prime),
        (_, None) => {
            cx.record(roll, Outcome::Miss);
            effects::wear_off_foe(cx.foe_mut(foe), outlasts_attack);
            return Ok(());
        }
        (_, Some(manoeuvre)) => {
            roll.shift_to(manoeuvre.pair);
            cx.record(roll, Outcome::Named(manoeuvre.name));
            if reach().count() > 1 {
                cx.tell(Event::Ruling(Ruling::StrongerManoeuvre));
            }
            let damage = cx.following(|cx| land(cx, foe, manoeuvre, Delivery::Plain))?;
            if let Some(bleed) = card.bleed.filter(|_| damage > 0) {
                start_bleeding(cx, foe, bleed);
            }
            return Ok(());
        }
    };
    cx.record(roll, outcome);
    effects::wear_off_foe(cx.foe_mut(foe), outlasts_attack);
    let scope = Scope { prime: natural == Pair::PRIME, ..foe_scope(cx, foe) };
    cx.following(|cx| {
        script::run_or_ask(cx, occasion, &card.name, special.as_ref().map(|Special(script)| script), &scope)
    })
}

/// A foe's manoeuvre hits. Returns the damage.
pub fn land(cx: &mut Context<'_>, index: usize, manoeuvre: &Manoeuvre, delivery: Delivery) -> Flow<i32> {
    cx.while_standing(index, |cx| deal_damage(cx, index, manoeuvre, delivery))
}

fn deal_damage(cx: &mut Context<'_>, index: usize, landed: &Manoeuvre, delivery: Delivery) -> Flow<i32> {
    if cx.state.resistance(landed.element).is_none() {
        cx.tell(Event::Unharmed(landed.name));
        effects::wear_off_foe(cx.foe_mut(index), outlasts_attack);
        return Ok(0);
    }
    let blockable = delivery != Delivery::Prime;
    let manoeuvre = |cx: &Context<'_>| as_it_stands(landed, &cx.foe(index).card.manoeuvres);
    let mut roll = cx.throw_afresh(|cx| {
        let manoeuvre = manoeuvre(cx);
        damage_dice(Reason::FoeDamage(index), manoeuvre.damage, || {
            let blow = Blow::suffered(cx.state, cx.foe(index), &manoeuvre);
            if blockable { blow } else { Blow { blocked: 0, ..blow } }
        })
    })?;
    let manoeuvre = manoeuvre(cx);
    let (foe, things) = (cx.foe(index), &cx.state.run.pack.things);
    roll.adjust(foe.bonus(Stat::Damage), Cause::Stat(Stat::Damage));
    let wound_up = foe.card.telegraph.filter(|_| delivery == Delivery::WoundUp).map(|telegraph| telegraph.multiplier);
    let rage = foe.card.enrage.filter(|_| foe.enraged).map(|enrage| enrage.multiplier);
    for (multiplier, cause) in [(wound_up, Cause::WindUp), (rage, Cause::Rage)] {
        let total = roll.result.max(0);
        roll.adjust(multiplier.map_or(0, |multiplier| multiplier.of(total) - total), cause);
    }
    let armour = strike::armour(cx.state, manoeuvre.pair).filter(|_| blockable);
    let mut blocks = Blocks::new();
    if let Some((piece, reduction)) = armour {
        blocks.push((reduction, Cause::Named(things[piece].item.name)));
    }
    if blockable {
        cx.state.each_bonus(Stat::Block, foe.type_word(), |ward, amount| blocks.push((amount, Cause::Named(*ward))));
    }
    if let Some(element) = manoeuvre.element {
        cx.state.each_bonus(Stat::Resistance, Some(element.word()), |ward, amount| {
            blocks.push((amount, Cause::Named(*ward)))
        });
    }
    let covers = |(_, piece): &(usize, &Thing)| piece.block().is_some_and(|(block, _)| block.covers(manoeuvre.pair));
    let rulings = [
        (armour.is_some() && cx.state.run.pack.worn().filter(covers).count() > 1).then_some(Ruling::LargestBlock),
        apply_blocks(&mut roll, blocks, strike::minimum_last(cx.state)).then_some(Ruling::MinimumBeforeBlock),
    ];
    let (damage, scope) = (roll.result, foe_scope(cx, index));
    let (from, to) = health::wound(cx, damage);
    cx.record(roll, Outcome::Hp { from, to });
    rulings.into_iter().flatten().for_each(|ruling| cx.tell(Event::Ruling(ruling)));
    health::fall_at_zero(cx, &scope.source)?;
    effects::wear_off_foe(cx.foe_mut(index), outlasts_attack);
    if let Some((piece, _)) = armour {
        deflect(cx, piece, index)?;
    }
    if damage > 0 {
        script::run_rider(cx, &manoeuvre.name, &manoeuvre.rider, &scope)?;
        script::hooks(cx, Moment::Wounded, Some(index))?;
    }
    Ok(damage)
}

/// What follows when a piece of armour takes a hit: the optional check on it, and its own effects.
fn deflect(cx: &mut Context<'_>, piece: usize, foe: usize) -> Flow {
    let worn = cx.state.run.pack.things[piece].clone();
    let item = &worn.item;
    if cx.state.settings().uses(OptionalRule::ArmourChecks) {
        let figures = &cx.codex.rules.fight;
        let face = cx.roll(Reason::ArmourCheck(item.name), Dice::D6)?;
        let Some(piece) = cx.state.run.pack.find_again(piece, &worn) else { return Ok(()) };
        match (item.heavy, face >= figures.armour_destroyed_on.into(), face >= figures.armour_damaged_on.into()) {
            (false, true, _) => pack::destroy(cx, piece),
            (true, true, _) | (false, false, true) => pack::dent(cx, piece),
            _ => {}
        }
    }
    match &item.blocks {
        Some(block) => script::run_rider(cx, &item.name, &block.rider, &Scope::against(&item.name, foe)),
        None => Ok(()),
    }
}

/// It costs HP from the next round on. A new wound from the same kind of foe prolongs the old, and does not stack.
fn start_bleeding(cx: &mut Context<'_>, foe: usize, bleed: Bleed) {
    let (source, bonus) = (cx.foe(foe).card.name, Bonus::new(Stat::HpEachRound, -i32::from(bleed.damage)));
    let wound = Modifier { source, bonus, left: Duration::Rounds(bleed.rounds.into()), fresh: true };
    let modifiers = &mut cx.state.run.modifiers;
    match modifiers.iter_mut().find(|old| (&old.source, &old.bonus) == (&wound.source, &wound.bonus)) {
        Some(old) => old.left = Duration::Rounds(i32::from(bleed.rounds) + i32::from(!old.fresh)),
        None => modifiers.push(wound.clone()),
    }
    cx.tell(Event::Modified(None, wound));
}
