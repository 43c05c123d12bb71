//! The adventurer's attacks.

use super::strike::{self, Blow, Strike, StrikeKind};
use super::{foe_scope, outlasts_attack, own_hook, wounds};
use crate::codex::notation::{Block, Manoeuvre, Stat, Written};
use crate::codex::{Moment, Text};
use crate::dice::{Dice, Pair, bounded_sum};
use crate::rules::adventurer::{items, pack};
use crate::rules::scripts::effects;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Aim, Cause, Context, Event, Flow, Halt, Opt, Outcome, Question, Reason, Roll, Ruling, Throw};

pub fn attack(cx: &mut Context<'_>, foe: usize) -> Flow {
    cx.fight_mut().engaged = true;
    cx.while_standing(foe, |cx| swing(cx, foe))
}

/// The ways in which a roll can hit with so much Shift, the hardest first.
fn strikes(cx: &Context<'_>, foe: usize, roll: Pair, shift: i32) -> Vec<Strike> {
    let mut strikes: Vec<_> = strike::strikes(&cx.state.adventurer().manoeuvres, roll, shift).collect();
    strikes.sort_by_key(|&strike| {
        let blow = Blow::struck(cx.codex, cx.state, cx.foe(foe), strike, cx.fight().round, cx.foe(foe).interrupted);
        -(blow.least() + blow.most())
    });
    strikes
}

fn total_shift(cx: &Context<'_>, foe: usize) -> i32 {
    strike::adventurer_shift(cx.codex, cx.state, cx.foe(foe), cx.fight().round)
}

/// The strike that the player turns a roll to, and whether an exact one was on offer. None for a miss.
fn choose_strike(cx: &mut Context<'_>, foe: usize, roll: Pair) -> Flow<Option<(Strike, bool)>> {
    loop {
        let shift = total_shift(cx, foe);
        let strikes = strikes(cx, foe, roll, shift);
        if strikes.is_empty() {
            return Ok(None);
        }
        let options: Vec<_> = strikes.iter().copied().map(Opt::Strike).collect();
        if let Some(Opt::Strike(strike)) = cx.offer(&Question::Strike { foe, roll, shift }, &options)? {
            return Ok(Some((strike, strikes.iter().any(|strike| strike.kind == StrikeKind::Exact))));
        }
    }
}

fn swing(cx: &mut Context<'_>, foe: usize) -> Flow {
    let mut roll = cx.throw(Reason::Attack(foe), Dice::D66)?;
    let (strike, had_exact) = match choose_strike(cx, foe, roll.pair()) {
        Ok(Some(chosen)) => chosen,
        Ok(None) => {
            cx.record(roll, Outcome::Miss);
            spend_attack(cx, foe);
            return Ok(());
        }
        Err(halt) => {
            // The dice were thrown, even if an edit has left nothing to hit.
            if matches!(halt, Halt::FoeGone(_) | Halt::Finished) {
                cx.record(roll, Outcome::Number);
            }
            return Err(halt);
        }
    };
    let manoeuvre = &cx.state.adventurer().manoeuvres[strike.manoeuvre];
    let name = manoeuvre.name;
    let outcome = match strike.kind {
        StrikeKind::Prime => Outcome::Prime(Some(name)),
        StrikeKind::Exact => Outcome::Exact(name),
        StrikeKind::Shifted => {
            roll.shift_to(manoeuvre.pair);
            Outcome::Named(name)
        }
    };
    cx.record(roll, outcome);
    if had_exact && strike.kind == StrikeKind::Shifted {
        cx.tell(Event::Ruling(Ruling::ExactStrikeGivenUp));
    }
    cx.following(|cx| hit(cx, foe, strike))
}

fn hit(cx: &mut Context<'_>, foe: usize, strike: Strike) -> Flow {
    let chosen = Manoeuvre::clone(&cx.state.adventurer().manoeuvres[strike.manoeuvre]);
    let manoeuvre = |cx: &Context<'_>| as_it_stands(&chosen, &cx.state.adventurer().manoeuvres);
    let may_interrupt = strike.kind != StrikeKind::Prime && !cx.foe(foe).interrupted;
    let interrupt = |cx: &mut Context<'_>| if may_interrupt { interrupt(cx, foe, chosen.pair) } else { Ok(None) };
    // Whatever must be asked about it is asked before the dice, since it decides whether a total will do.
    interrupt(cx)?;
    for (knack, spare) in strike::spare_uses(cx.codex, cx.state, strike, total_shift(cx, foe)) {
        effects::modify(cx, spare.side, spare.bonus, spare.duration, &Scope::against(&knack, foe));
    }
    let mut roll = cx.throw_afresh(|cx| {
        let (manoeuvre, round) = (manoeuvre(cx), cx.fight().round);
        let blow = || Blow::with(cx.codex, cx.state, cx.foe(foe), (&manoeuvre, strike.kind), round, !may_interrupt);
        damage_dice(Reason::Damage(foe), manoeuvre.damage, blow)
    })?;
    let (manoeuvre, interrupt) = (manoeuvre(cx), interrupt(cx)?);
    let cause = if strike.kind == StrikeKind::Prime { Cause::Prime } else { Cause::ExactStrike };
    roll.adjust(strike.bonus(total_shift(cx, foe)), cause);
    cx.add_stat(&mut roll, Stat::Damage, cx.foe(foe).type_word());
    let target = cx.foe(foe);
    let blocks = (interrupt.iter().map(|block| (block.reduction, Cause::Named(block.name))))
        .chain([(strike::guard(target), Cause::Guard), (target.bonus(Stat::Block), Cause::Stat(Stat::Block))]);
    let minimum_decided = apply_blocks(&mut roll, blocks.collect(), strike::minimum_last(cx.state));
    let damage = roll.result;
    let (from, to) = wounds::wound(cx, foe, damage);
    cx.record(roll, Outcome::Hp { from, to });
    if minimum_decided {
        cx.tell(Event::Ruling(Ruling::MinimumBeforeBlock));
    }
    spend_attack(cx, foe);
    cx.foe_mut(foe).interrupted |= interrupt.is_some();
    if to == 0 {
        wounds::fall(cx, foe)?;
    } else if let Some(interrupt) = interrupt {
        script::run_rider(cx, &interrupt.name, &interrupt.rider, &foe_scope(cx, foe))?;
    }
    if damage > 0 {
        script::run_rider(cx, &manoeuvre.name, &manoeuvre.rider, &Scope::against(&manoeuvre.name, foe))?;
        script::hooks(cx, Moment::Hit, Some(foe))?;
        if cx.foe(foe).is_standing() {
            own_hook(cx, foe, Moment::Hit)?;
        }
    }
    Ok(())
}

/// Printed cards do not say which interrupts rely on movement, so we ask when it first matters, and remember.
fn interrupt(cx: &mut Context<'_>, index: usize, pair: Pair) -> Flow<Option<Block>> {
    loop {
        let (foe, round) = (cx.foe(index), cx.fight().round);
        let Some(block) = strike::interrupt(cx.codex, cx.state, foe, pair, round) else { return Ok(None) };
        let is_printed = || cx.state.is_book() || !cx.codex.creatures.contains_key(&foe.card.id);
        let matters = strike::is_pinned(cx.codex, foe, round) && is_printed();
        if !matters || strike::is_movement(cx.state, foe, block).is_some() {
            return Ok(Some(block.clone()));
        }
        let key = strike::movement_key(foe, block);
        let relies = cx.confirm(Question::IsMovement { foe: index, interrupt: block.name })?;
        cx.state.campaign.movement.insert(key, relies);
    }
}

/// A player with dice of their own may give just the total, unless a six among them would matter to the blow.
pub fn damage_dice(reason: Reason, dice: Dice, blow: impl FnOnce() -> Blow) -> Throw {
    let throw = Throw::of(reason, dice);
    Throw { total_will_do: throw.total_will_do && !blow().six_matters(), ..throw }
}

/// A manoeuvre as it is now written, for it may have been corrected since it hit.
pub fn as_it_stands(manoeuvre: &Manoeuvre, known: &[Written<Manoeuvre>]) -> Manoeuvre {
    let known = || known.iter().map(|known| &**known);
    let is_meant = |known: &&Manoeuvre| known.name == manoeuvre.name && known.pair == manoeuvre.pair;
    known().find(|known| *known == manoeuvre).or_else(|| known().find(is_meant)).unwrap_or(manoeuvre).clone()
}

/// What is taken off a blow, and by what.
pub type Blocks = Vec<(i32, Cause)>;

/// Finishes a damage roll, so that its adjustments add up. Returns whether the order of the minimum decided it.
pub fn apply_blocks(roll: &mut Roll, blocks: Blocks, minimum_last: bool) -> bool {
    let six = strike::shows_six(roll.dice, &roll.raw);
    let damage = strike::damage(roll.result, six, bounded_sum(blocks.iter().map(|block| block.0)), minimum_last);
    roll.adjust(roll.result.max(six.into()) - roll.result, Cause::Minimum);
    blocks.into_iter().for_each(|(reduction, cause)| roll.adjust(-reduction, cause));
    roll.adjust(damage - roll.result, Cause::Minimum);
    six && damage == 0
}

fn spend_attack(cx: &mut Context<'_>, foe: usize) {
    let guarding = &mut cx.foe_mut(foe).guarding;
    *guarding = guarding.saturating_sub(1);
    cx.use_up(Stat::Shift, cx.foe(foe).type_word());
    effects::wear_off(cx, outlasts_attack);
}

/// Cancels a wind-up and a guard at once, and costs the foe its turn.
pub fn bash(cx: &mut Context<'_>, index: usize) -> Flow {
    cx.fight_mut().engaged = true;
    let foe = cx.foe_mut(index);
    (foe.winding_up, foe.guarding) = (false, 0);
    foe.attacks = foe.attacks.min(0) - 1;
    cx.tell(Event::Bashed(index));
    Ok(())
}

/// The same as a bash, except that the foe keeps its turn.
pub fn stagger(cx: &mut Context<'_>, index: usize) {
    let foe = cx.foe_mut(index);
    if foe.winding_up || foe.guarding > 0 {
        (foe.winding_up, foe.guarding) = (false, 0);
        cx.tell(Event::Staggered(index));
    }
}

/// It always hits, less an interrupt on each die. If either matched, the weapon is lost.
pub fn throw(cx: &mut Context<'_>, index: usize) -> Flow {
    let meant = cx.state.run.pack.things[index].clone();
    let (index, foe) = loop {
        let Some(index) = cx.state.run.pack.find_again(index, &meant) else { return Ok(()) };
        let targets = items::targets(cx);
        let chosen = if targets.len() > 1 {
            cx.offer(&Question::Target(Aim::Throw(index)), &targets)?
        } else {
            targets.first().cloned()
        };
        match chosen {
            Some(Opt::Foe(foe)) => break (index, foe),
            _ if targets.is_empty() => return Ok(()),
            _ => {}
        }
    };
    let weapon = cx.state.run.pack.take(index, 1);
    let fight = cx.fight_mut();
    (fight.begun, fight.engaged, fight.may_throw) = (true, true, false);
    let Some(roll) = cx.while_standing(foe, |cx| cx.throw(Reason::Throw(foe), Dice::D66).map(Some))? else {
        return pack::stow(cx, weapon);
    };
    let (pair, target) = (roll.pair(), cx.foe(foe));
    let on_each_die = [Pair { secondary: 0, ..pair }, Pair { primary: 0, ..pair }];
    let matched = on_each_die.map(|half| strike::interrupt(cx.codex, cx.state, target, half, cx.fight().round));
    let mut blocks: Blocks =
        matched.iter().flatten().map(|block| (block.reduction, Cause::Named(block.name))).collect();
    let lost = !blocks.is_empty();
    blocks.extend([(strike::guard(target), Cause::Guard), (target.bonus(Stat::Block), Cause::Stat(Stat::Block))]);
    let parts: Vec<_> = std::iter::once(&weapon.item).chain(&weapon.runes).cloned().collect();
    let bonuses = parts.iter().flat_map(|part| part.bonus.iter().map(move |bonus| (&part.name, bonus)));
    let bonuses: Vec<(&Text, i32)> = bonuses
        .filter(|(_, bonus)| bonus.applies(Stat::Damage, target.type_word()))
        .map(|(name, it)| (name, it.amount))
        .collect();
    cx.record(roll, Outcome::Named(weapon.item.name));
    cx.following(|cx| {
        let mut roll = cx.throw(Reason::Damage(foe), Dice::fixed(weapon.item.damage.into()))?;
        bonuses.into_iter().for_each(|(name, amount)| roll.adjust(amount, Cause::Named(*name)));
        apply_blocks(&mut roll, blocks, false);
        let (from, to) = wounds::wound(cx, foe, roll.result);
        cx.record(roll, Outcome::Hp { from, to });
        if to == 0 { wounds::fall(cx, foe) } else { Ok(()) }
    })?;
    for (part, script) in parts.iter().filter_map(|part| Some((part, part.on.get(&Moment::Hit)?))) {
        script::run(cx, script, &Scope::against(&part.name, foe))?;
    }
    match lost {
        true => cx.tell(Event::Lost(weapon)),
        false => cx.fight_mut().thrown = Some(weapon),
    }
    Ok(())
}
