//! Effects on foes, and on the order of a fight.

use super::{goods, how_much};
use crate::codex::Id;
use crate::codex::notation::{Effect, Side};
use crate::dice::MOST_POINTS;
use crate::rules::adventurer::health;
use crate::rules::dungeon::exits;
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::{Force, Scope};
use crate::rules::{Aim, Context, Event, Flow, Opt, Question, fight};
use crate::state::Foe;

/// The most attacks that either side can have in hand, or owe.
const MOST_ATTACKS: i32 = 20;

/// The foe that a script means, if it is still standing.
pub fn target(cx: &Context<'_>, scope: &Scope) -> Option<usize> {
    let mut standing = cx.state.run.fight.as_ref()?.standing().map(|(index, _)| index);
    standing.find(|&index| scope.foe.is_none_or(|meant| meant == index))
}

pub fn apply(cx: &mut Context<'_>, effect: &Effect, scope: &Scope) -> Flow {
    match (effect, target(cx, scope)) {
        (Effect::FoeLoses { amount, all }, foe) if foe.is_some() || *all || scope.exit.is_some() => {
            let points = how_much(cx, *amount, scope)?;
            let figures = &cx.codex.rules.magic;
            let percent = match scope.force {
                Force::Halved => figures.spell_mishap_percent,
                Force::Whole => 100,
                Force::Doubled => figures.spell_prime_percent,
            };
            let points = ((i64::from(points) * i64::from(percent) + 99) / 100).min(MOST_POINTS.into()) as i32;
            if let Some(slab) = scope.exit {
                exits::blast(cx, slab, points);
            }
            let mut struck = (0..cx.state.foes().len()).filter(|&index| *all || foe == Some(index));
            struck.try_for_each(|index| fight::harm(cx, index, points))?;
        }
        (Effect::Attacks { side: Side::Adventurer, count }, _) => {
            cx.state.run.attacks = (cx.state.run.attacks + count).clamp(-MOST_ATTACKS, MOST_ATTACKS);
            cx.tell(Event::Attacks { side: Side::Adventurer, foe: None, count: *count });
        }
        (Effect::Attacks { side: Side::Foe, count }, Some(foe)) => {
            let attacks = &mut cx.foe_mut(foe).attacks;
            *attacks = (*attacks + count).clamp(-MOST_ATTACKS, MOST_ATTACKS);
            cx.tell(Event::Attacks { side: Side::Foe, foe: Some(foe), count: *count });
        }
        (Effect::FoeHeals(amount), Some(foe)) => {
            how_much(cx, *amount, scope).map(|points| fight::heal(cx, foe, points))?
        }
        (Effect::FoeGainsHp(amount), Some(foe)) => {
            let (points, from) = (how_much(cx, *amount, scope)?, cx.foe(foe).hp);
            cx.foe_mut(foe).hp = (from + points).min(MOST_POINTS);
            cx.tell(Event::FoeHp { foe, from, to: cx.foe(foe).hp });
        }
        (Effect::AllowAThrow, Some(_)) => cx.fight_mut().may_throw = true,
        (Effect::Drain(amount), foe) => {
            let points = how_much(cx, *amount, scope)?;
            health::lose(cx, points, &scope.source)?;
            if let Some(foe) = foe {
                fight::heal(cx, foe, points);
            }
        }
        (Effect::FoePerforms(name), Some(foe)) => {
            let card = cx.foe(foe).card.clone();
            if let Some(manoeuvre) = card.manoeuvres.iter().find(|known| Id::of(&known.name) == Id::of(name)) {
                let delivery = if scope.prime { fight::Delivery::Prime } else { fight::Delivery::Plain };
                cx.following(|cx| fight::land(cx, foe, manoeuvre, delivery))?;
            }
        }
        (Effect::FoeSteals(list), Some(foe)) => {
            let (coins, things) = goods::lose(cx, list, scope)?;
            if !things.is_empty() || coins.value().0 > 0 {
                cx.foe_mut(foe).stolen_coins.receive(coins.value());
                cx.foe_mut(foe).stolen.extend(things);
                cx.tell(Event::Stole(foe));
            }
        }
        (Effect::FoeFlees, Some(foe)) => {
            cx.foe_mut(foe).fled = true;
            cx.tell(Event::FoeFled(foe));
        }
        (Effect::Stagger, Some(foe)) => fight::stagger(cx, foe),
        (Effect::Allies(effect), first) => {
            let others = (0..cx.state.foes().len()).filter(|&index| Some(index) != scope.foe.or(first));
            for ally in others.map(|index| Scope { foe: Some(index), ..scope.clone() }) {
                if target(cx, &ally).is_some() {
                    super::apply(cx, effect, &ally)?;
                }
            }
        }
        (Effect::FoeDies, Some(foe)) => fight::slay(cx, foe)?,
        (Effect::Banish, Some(_)) => {
            let options = |cx: &Context<'_>| {
                let may = |&(index, foe): &(usize, &Foe)| {
                    scope.foe.is_none_or(|it| it == index) && conditions::is_outclassed(cx.state, foe)
                };
                cx.state.foes().iter().enumerate().filter(may).map(|(index, _)| Opt::Foe(index)).collect()
            };
            if let Some(Opt::Foe(foe)) = cx.choose_among(Question::Target(Aim::Banishing), options)? {
                fight::slay(cx, foe)?;
            }
        }
        _ => {}
    }
    Ok(())
}
