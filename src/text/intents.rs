//! What a foe will do next.

use super::{joined, scripts};
use crate::codex::notation::Manoeuvre;
use crate::codex::{Codex, Moment};
use crate::dice::Pair;
use crate::rules::fight::strike::{self, Blow};
use crate::rules::fight::{self, Intent};
use crate::state::State;

/// Its next turn, and then any habit that is due as this round ends. Empty for a card from the player's book.
pub fn intent(codex: &Codex, state: &State, index: usize) -> String {
    let Some(fight) = state.run.fight.as_ref().filter(|_| !state.is_book()) else { return String::new() };
    let (foe, round) = (&fight.foes[index], fight.round + u32::from(fight.foes_have_acted));
    let will_rage = foe.enraged || strike::enraged_at(&foe.card).is_some_and(|hp| foe.hp <= hp);
    let most = |manoeuvre: &Manoeuvre, is_wound_up: bool| {
        let blow = Blow::suffered(state, foe, manoeuvre);
        let wound_up = foe.card.telegraph.filter(|_| is_wound_up).map(|it| it.multiplier);
        let times = wound_up.into_iter().chain(foe.card.enrage.filter(|_| will_rage).map(|it| it.multiplier));
        (times.fold(blow.dice.most(), |most, times| times.of(most)) - blow.blocked).max(0)
    };
    let known = || foe.card.manoeuvres.iter().map(|known| &**known);
    let turn = match fight::intent(foe, round) {
        Intent::Recover => "loses its turn".into(),
        Intent::WindUp => "winds up".into(),
        Intent::Guard => "raises its guard".into(),
        Intent::Unleash => strike::strongest(known())
            .map(|it| format!("{}, a sure hit for up to {}", it.name, most(it, true)))
            .unwrap_or_default(),
        Intent::Attack => {
            let shift = strike::foe_shift(codex, state, index, round);
            let hits = Pair::ordinary()
                .filter(|&roll| strike::within_reach(&foe.card.manoeuvres, roll, shift).next().is_some());
            let percent = (hits.count() + 1) as f64 * 100.0 / 36.0;
            let verb = if foe.attacks > 0 { format!("attacks {} times", foe.attacks + 1) } else { "attacks".into() };
            let worst = known().map(|it| most(it, false)).max();
            worst.map_or(verb.clone(), |worst| format!("{verb}, {percent:.0}% for up to {worst}"))
        }
    };
    let habit = foe.card.on.get(&Moment::Round).map(|script| scripts::foes_stakes(codex, state, index, script));
    let habit = habit.unwrap_or_default();
    joined(if fight.foes_have_acted { [habit, turn] } else { [turn, habit] }, "; then ")
}
