//! Quests move on by themselves, as each stage's condition comes true.

use super::advancement;
use std::sync::Arc;

use crate::codex::{Id, Quest, Stage, Text};
use crate::rules::scripts::conditions;
use crate::rules::scripts::script::{self, Scope};
use crate::rules::{Context, Event, Flow};
use crate::state::StartedQuest;

pub fn start(cx: &mut Context<'_>, id: &Id) {
    let begun = cx.state.campaign.quests.iter().any(|quest| quest.id == *id);
    let Some(quest) = cx.codex.quests.get(id).filter(|_| !begun) else { return };
    let started = StartedQuest { id: *id, stage: 0, quest: quest.clone() };
    cx.tell(Event::QuestBegun(quest.name));
    if let Some(objective) = started.objective() {
        cx.tell(Event::Objective(*objective));
    }
    cx.state.campaign.quests.push(started);
    if let Some(progress) = cx.state.run.outing.as_ref().and_then(|it| cx.state.campaign.lairs.get_mut(&it.lair)) {
        progress.quests.insert(*id);
    }
}

/// Notes a quest from the player's book. It is done when [`flag`] is set, which only an edit does.
pub fn begin(cx: &mut Context<'_>, name: Text) -> Flow {
    let id = Id::of(&name);
    if !cx.state.campaign.quests.iter().any(|quest| quest.id == id) {
        let stage = Stage { objective: name, until: flag(id).parse()?, last_depth: None, script: Default::default() };
        let quest = Arc::new(Quest { name, stages: vec![stage], own_reward: false, on: Default::default() });
        cx.state.campaign.quests.push(StartedQuest { id, stage: 0, quest });
        cx.tell(Event::QuestBegun(name));
    }
    Ok(())
}

pub fn flag(quest: Id) -> Id {
    Id::of(&format!("finished {quest}"))
}

/// Gives up the quests that cannot be finished from a depth on.
pub fn lapse(cx: &mut Context<'_>, depth: u8) {
    let is_past = |it: &mut StartedQuest| {
        it.quest.stages.get(it.stage).and_then(|stage| stage.last_depth).is_some_and(|last| last < depth)
    };
    let lapsed: Vec<_> = cx.state.campaign.quests.extract_if(.., is_past).collect();
    for started in lapsed {
        cx.tell(Event::QuestLapsed(started.quest.name));
    }
}

/// Finishes one stage, if any can be, and says whether it did.
pub fn settle(cx: &mut Context<'_>) -> Flow<bool> {
    let is_due = |it: &StartedQuest| {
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
    let started = cx.state.campaign.quests[index].clone();
    let quest = &started.quest;
    script::run(cx, &quest.stages[started.stage - 1].script, &Scope::of(&quest.name))?;
    match started.objective() {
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
