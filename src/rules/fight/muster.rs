//! Starting a fight, or adding to one.

use std::sync::Arc;

use crate::codex::notation::{FoeMarks, Several};
use crate::codex::{Codex, Creature, Noun};
use crate::dice::MOST_POINTS;
use crate::rules::scripts::script::Scope;
use crate::rules::{Context, Event, Flow, Reason, paper};
use crate::state::{Fight, Foe, State};

/// The most foes that can stand at once, and the most that one fight can have in all.
pub const MOST_STANDING: usize = 8;
const MOST_FOES: usize = 26;

/// A creature that the codex lacks is asked for from its card.
pub fn muster(cx: &mut Context<'_>, foes: &[Several], ambush: bool, scope: &Scope) -> Flow {
    for Several { amount, noun, .. } in foes {
        let (noun, marks) = FoeMarks::split(noun).map_or((noun.clone(), None), |(noun, marks)| (noun, Some(marks)));
        let noun = card_name(cx, noun, marks.is_some_and(|marks| marks.is_by_level));
        let known = card_here(cx.codex, cx.state, &noun).map(|card| at_this_difficulty(cx, card));
        let Some(card) = known.map_or_else(|| paper::card(cx, &noun.text), |card| Ok(Some(card)))? else {
            cx.tell(Event::LeftOut(noun.text));
            continue;
        };
        let card = paper::settled(cx, card)?;
        let card = marks.map(|marks| marks.on(&card)).transpose()?.map_or(card, Arc::new);
        let count = cx.roll(Reason::Amount(scope.source), *amount)?;
        (0..count.min(MOST_STANDING as i32)).for_each(|_| join(cx, &card));
    }
    if ambush {
        foes_go_first(cx);
    }
    Ok(())
}

/// A book may have a card for each adventurer level, each kept under a name such as `Rat level 3`.
fn card_name(cx: &Context<'_>, noun: Noun, is_by_level: bool) -> Noun {
    if !is_by_level && cx.state.run.rolled.is_none() {
        return noun;
    }
    let level = cx.state.adventurer().level;
    let at = |level: u8| noun.forms().map(move |id| Noun::new(&format!("{id} level {level}")));
    let least = if is_by_level { level } else { 1 };
    let kept = (least..=level).rev().flat_map(at).find(|name| cx.codex.creature(name).is_some());
    let is_asked_for = is_by_level && cx.codex.creature(&noun).is_none();
    kept.unwrap_or_else(|| if is_asked_for { Noun::new(&format!("{} level {level}", noun.text)) } else { noun.clone() })
}

/// The card that this adventurer would meet.
pub fn card_here<'c>(codex: &'c Codex, state: &State, noun: &Noun) -> Option<&'c Arc<Creature>> {
    Some(codex.creature(noun)?.at_level(state.adventurer().level))
}

/// A creature's HP at the campaign's difficulty.
pub fn hp_here(codex: &Codex, state: &State, card: &Creature) -> i32 {
    let percent = codex.rules.foe_hp.get(&state.settings().difficulty).copied().unwrap_or(100);
    ((i64::from(card.hp) * i64::from(percent) + 50) / 100).clamp(1, MOST_POINTS.into()) as i32
}

fn at_this_difficulty(cx: &Context<'_>, card: &Arc<Creature>) -> Arc<Creature> {
    let hp = hp_here(cx.codex, cx.state, card);
    // A fight keeps its own copy, which is saved without the cards for other levels.
    if hp == card.hp && card.by_level.is_empty() {
        card.clone()
    } else {
        Arc::new(Creature { hp, by_level: Vec::new(), ..Creature::clone(card) })
    }
}

fn join(cx: &mut Context<'_>, card: &Arc<Creature>) {
    if cx.state.run.fight.is_none() {
        cx.state.run.fight = Some(Fight { round: 1, ..Fight::default() });
        cx.state.run.tally.fights += 1;
        cx.tell(Event::FightBegun);
    }
    cx.state.run.level.boss_met |= card.boss && cx.state.run.outing.is_none();
    let fight = cx.fight_mut();
    if fight.standing().count() >= MOST_STANDING || fight.foes.len() >= MOST_FOES {
        return;
    }
    fight.foes.push(Foe::new(card.clone()));
    let mut alike: Vec<_> = fight.foes.iter_mut().filter(|foe| foe.card.name == card.name).collect();
    if alike.len() > 1 {
        alike.iter_mut().zip('A'..).for_each(|(foe, letter)| foe.name = format!("{} {letter}", card.name).into());
    }
    let index = fight.foes.len() - 1;
    cx.tell(Event::FoeAppears(index));
}

/// Has no effect once blows have been traded.
pub fn foes_go_first(cx: &mut Context<'_>) {
    let fresh = |fight: &&mut Fight| fight.round == 1 && !fight.adventurer_has_acted && !fight.foes_first;
    if let Some(fight) = cx.state.run.fight.as_mut().filter(fresh).filter(|fight| fight.standing().next().is_some()) {
        fight.foes_first = true;
        cx.tell(Event::FoesFirst);
    }
}
