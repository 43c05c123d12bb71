//! The game. Each rule is a straight-line function that asks its [`Context`] for rolls and choices and passes a
//! pause up with `?`. No rule names a particular room, creature or item, and none makes a sentence.

pub mod adventurer;
pub mod dungeon;
pub mod edit;
mod engine;
pub mod fight;
mod form_faults;
pub mod lair;
pub mod paper;
pub mod scripts;
#[cfg(test)]
pub mod tests;
pub mod town;

pub use adventurer::advancement::learnable;
pub use adventurer::sheet::Sheet;
pub use engine::context::{Context, Flow, Halt, Kept, Player};
pub use engine::event::{Event, Ruling};
pub use engine::form::{BookPage, Field, FilledForm, Form, Occasion, fields};
pub use engine::option_ids::{option_ids, visit_id};
pub use engine::prompt::{Aim, Bend, Nudge, Opt, Prompt, Question, Reply};
pub use engine::roll::{Adjustment, Cause, Outcome, Reason, Roll, Throw};
pub use form_faults::first_fault;

use adventurer::{creation, lights, quests};
use dungeon::explore;

use crate::codex::Codex;
use crate::dice::Stream;
use crate::state::{Act, Phase, State};

impl<'a> Context<'a> {
    pub fn new(codex: &'a Codex, state: &'a mut State, stream: &'a mut Stream, player: &'a mut dyn Player) -> Self {
        let codex = state.settings().without_book(codex).map_or(codex, AsRef::as_ref);
        Self::with_edits(codex, state, stream, player, edit::make)
    }
}

/// Plays one short action: one door, one round, one purchase. What phase the game is in lives in the state.
pub fn act(cx: &mut Context<'_>) -> Flow {
    cx.begin_action();
    let played = match cx.state.phase() {
        Phase::Creating => creation::create(cx),
        Phase::Exploring => explore::turn(cx),
        Phase::Fighting => fight::turn(cx),
        Phase::Town => town::turn(cx),
        Phase::Lair => lair::turn(cx),
        Phase::Over => return Ok(()),
    };
    match finished(played) {
        Ok(()) => finished(settle(cx)),
        halted => halted,
    }
}

fn finished(played: Flow) -> Flow {
    if played == Err(Halt::Finished) { Ok(()) } else { played }
}

/// Follows up whatever the action has made true, until the game is ready for the player's next move.
/// Only a script can bring more to follow up, and scripts stop when the action's fuel is spent.
fn settle(cx: &mut Context<'_>) -> Flow {
    while cx.state.phase() != Phase::Over
        && (fight::settle(cx)?
            || quests::settle(cx)?
            || explore::settle(cx)?
            || lair::settle(cx)?
            || (cx.state.run.fight.is_none() && lights::refill(cx)))
    {}
    Ok(())
}

/// Plays an act in a lair, or with none the arrival, as far as any fight that it starts.
pub fn act_in_lair(cx: &mut Context<'_>, act: Option<&Act>) -> Flow {
    cx.begin_action();
    match act {
        Some(act) => lair::perform(cx, act)?,
        None => lair::enter(cx)?,
    }
    settle(cx)
}

/// The same, taking any fight as won. This is how a lair is proved.
pub fn rehearse(cx: &mut Context<'_>, act: Option<&Act>) -> Flow {
    act_in_lair(cx, act)?;
    while cx.state.phase() == Phase::Fighting && cx.spend_fuel() {
        let standing: Vec<_> = cx.fight().standing().map(|(foe, _)| foe).collect();
        standing.into_iter().try_for_each(|foe| fight::slay(cx, foe))?;
        settle(cx)?;
    }
    Ok(())
}
