//! Everything that was true in at least one state.

use std::collections::{HashMap, HashSet};

use crate::codex::notation::Fact;
use crate::codex::{Codex, Id};
use crate::rules::lair::Scene;
use crate::rules::scripts::conditions;
use crate::state::{Deed, State};

#[derive(Default)]
pub struct Attained<'c> {
    pub sites: HashSet<Id>,
    pub props: HashSet<Id>,
    pub flags: HashSet<Id>,
    pub deeds: HashSet<Deed>,
    /// The most stages of each quest that were finished.
    pub stages: HashMap<Id, usize>,
    /// The endings whose conditions held at a way out, each with the ending that came instead.
    pub passed_over: HashMap<Id, Id>,
    /// Of the facts that the endings ask for, those that have not yet held.
    pub unmet: Vec<&'c Fact>,
    pub has_left: bool,
}

impl<'c> Attained<'c> {
    pub fn watching(facts: Vec<&'c Fact>) -> Self {
        Self { unmet: facts, ..Self::default() }
    }

    pub fn note(&mut self, scene: &Scene<'_, '_>, reach: &[&Id]) {
        self.sites.insert(*scene.at);
        self.props.extend(reach.iter().copied().cloned());
        self.flags.extend(scene.state.run.flags.keys().cloned());
    }

    /// An act that ends the lair, or the adventurer, leaves no scene to be noted in.
    pub fn note_outcome(&mut self, codex: &Codex, state: &State) {
        self.deeds.extend(
            state
                .campaign
                .lairs
                .values()
                .flat_map(|it| &it.done)
                .filter(|it| matches!(it, Deed::Combination(_)))
                .cloned(),
        );
        for quest in &state.campaign.quests {
            let most = self.stages.entry(quest.id).or_default();
            *most = quest.stage.max(*most);
        }
        self.unmet.retain(|fact| !conditions::is_true(codex, state, fact, None));
    }

    pub fn note_leaving(&mut self, before: &Scene<'_, '_>, ending: Option<Id>) {
        self.has_left = true;
        let held = before.lair.endings.iter().filter(|(_, it)| before.allows(it.condition.as_deref()));
        for (id, instead) in held.filter_map(|(id, _)| Some((*id, ending.filter(|it| it != id)?))) {
            self.passed_over.entry(id).or_insert(instead);
        }
    }
}
