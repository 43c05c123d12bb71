//! Taking an option, as the first step of the fight whose odds are wanted.
//!
//! The engine cannot be entered part-way through a deed. So a choice that is made there is reached by winding the deed
//! back, and doing it again with the same answers.

use super::probe::ProbeAnswer;
use crate::codex::Script;
use crate::rules::{Aim, Context, Flow, Opt, Question, fight};
use crate::state::{State, Thing};

pub enum Opening {
    /// The fight goes on as it stands.
    Nothing,
    /// Answers to the adventurer's prompt, which is put even if the foes are to go first, and to those that follow.
    Deed(Vec<ProbeAnswer>),
    Interlude(Script),
    Banishing(usize),
}

impl Opening {
    /// How an option is taken. `arena` is the copy of `state` that it will be taken in, and is made ready for it.
    pub fn of(state: &State, arena: &mut State, question: &Question, option: &Opt) -> Option<Self> {
        let (fight, things) = (arena.run.fight.as_mut()?, &mut arena.run.pack.things);
        let pick = ProbeAnswer::Pick(option.clone());
        Some(match (question, option) {
            (&Question::Strike { foe, roll, .. }, _) => {
                fight.adventurer_has_acted = false;
                let faces = ProbeAnswer::Faces(vec![roll.primary, roll.secondary]);
                Self::Deed(vec![ProbeAnswer::Pick(Opt::Attack(foe)), faces, pick])
            }
            (&Question::Target(Aim::Throw(weapon)), _) => Self::Deed(vec![ProbeAnswer::Pick(Opt::Throw(weapon)), pick]),
            (Question::Target(Aim::Item(item)), _) => {
                (fight.adventurer_has_acted, fight.begun, fight.bombed, fight.drank) = Default::default();
                things.push(Thing {
                    spent: item.uses.map_or(0, |uses| uses.saturating_sub(1)),
                    ..Thing::new(item.clone(), 1)
                });
                Self::Deed(vec![ProbeAnswer::Pick(Opt::Use(things.len() - 1)), pick])
            }
            (Question::Target(Aim::Banishing), &Opt::Foe(foe)) => Self::Banishing(foe),
            (Question::FoeOrder, _) => Self::Deed(vec![ProbeAnswer::Pick(Opt::Reorder), pick]),
            (_, Opt::Do(action)) => Self::Interlude(action.script.clone()),
            (_, &Opt::Flee(refuge)) => {
                arena.run.level.rooms.insert(0, state.run.level.rooms[refuge].clone());
                arena.run.here = 1;
                Self::Deed(vec![ProbeAnswer::Pick(Opt::Flee(0))])
            }
            _ => Self::Deed(vec![pick]),
        })
    }

    pub fn answers(&self) -> &[ProbeAnswer] {
        if let Self::Deed(answers) = self { answers } else { &[] }
    }

    /// Takes the fight's next step.
    pub fn play(&self, cx: &mut Context<'_>) -> Flow {
        match self {
            Self::Nothing => fight::step(cx),
            Self::Deed(_) => fight::decide(cx).map(drop),
            Self::Interlude(script) => fight::interlude(cx, script),
            Self::Banishing(foe) => fight::slay(cx, *foe),
        }
    }
}
