//! Quests move on by themselves, as each stage's condition comes true.

use super::script::{self, Scope};
use super::{Context, Event, Flow, advancement, conditions};
use crate::codex::Id;
use crate::state::Undertaking;

pub fn start(cx: &mut Context<'_>, id: &Id) {
    let begun = cx.state.campaign.quests.iter().any(|quest| quest.id == *id);
    let Some(quest) = cx.codex.quests.get(id).filter(|_| !begun) else { return };
    let undertaking = Undertaking { id: *id, stage: 0, quest: quest.clone() };
    cx.tell(Event::QuestBegun(quest.name));
    if let Some(objective) = undertaking.objective() {
        cx.tell(Event::Objective(*objective));
    }
    cx.state.campaign.quests.push(undertaking);
    if let Some(inroads) = cx.state.run.outing.as_ref().and_then(|it| cx.state.campaign.lairs.get_mut(&it.lair)) {
        inroads.quests.insert(*id);
    }
}

/// Gives up the quests that cannot be finished from a depth on.
pub fn lapse(cx: &mut Context<'_>, depth: u8) {
    let is_past = |it: &mut Undertaking| {
        it.quest.stages.get(it.stage).and_then(|stage| stage.last_depth).is_some_and(|last| last < depth)
    };
    let lapsed: Vec<_> = cx.state.campaign.quests.extract_if(.., is_past).collect();
    for undertaking in lapsed {
        cx.tell(Event::QuestLapsed(undertaking.quest.name));
    }
}

/// Finishes one stage, if any can be, and says whether it did.
pub fn settle(cx: &mut Context<'_>) -> Flow<bool> {
    let is_due = |it: &Undertaking| {
        it.quest
            .stages
            .get(it.stage)
            .is_some_and(|stage| conditions::allows(cx.codex, cx.state, Some(&stage.until), None))
    };
    if cx.state.run.fight.is_some() {
        return Ok(false);
    }
    let Some(index) = cx.state.campaign.quests.iter().position(is_due) else { return Ok(false) };
    cx.state.campaign.quests[index].stage += 1;
    let undertaking = cx.state.campaign.quests[index].clone();
    let quest = &undertaking.quest;
    script::run(cx, &quest.stages[undertaking.stage - 1].script, &Scope::of(&quest.name))?;
    match undertaking.objective() {
        Some(objective) => cx.tell(Event::Objective(*objective)),
        None => {
            cx.tell(Event::QuestDone(quest.name));
            if !quest.own_reward {
                advancement::gain_xp_per_level(cx, cx.codex.rules.checks.quest_xp_per_level.into())?;
            }
        }
    }
    Ok(true)
}
