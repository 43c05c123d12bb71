//! The game. Each rule is a straight-line function that asks its [`Context`] for rolls and choices and passes a
//! pause up with `?`. No rule names a particular room, creature or item, and none makes a sentence.

mod advancement;
mod afflictions;
pub mod book;
mod checks;
pub mod conditions;
mod context;
mod crafts;
mod creation;
pub mod edit;
mod effects;
mod event;
pub mod exits;
pub mod explore;
pub mod favour;
pub mod fight;
mod health;
pub mod items;
pub mod journey;
pub mod lair;
mod lords;
pub mod map;
pub mod pack;
mod patrols;
mod prompt;
mod quests;
mod roll;
mod rooms;
mod script;
mod sheet;
mod tables;
#[cfg(test)]
pub mod tests;
pub mod town;

pub use advancement::learnable;
pub use book::fields;
pub use context::{Context, Flow, Halt, Player};
pub use event::{Event, Ruling};
pub use prompt::{Aim, Bend, Form, Nudge, Occasion, Opt, Page, Prompt, Question, Reply};
pub use roll::{Adjustment, Cause, Outcome, Reason, Roll};
pub use sheet::Sheet;

use crate::state::Phase;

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
        && (fight::settle(cx)? || quests::settle(cx)? || explore::settle(cx)? || lair::settle(cx)?)
    {}
    Ok(())
}
