//! Everything that a lair can say, ask or do, down through the tables, foes and quests that it calls on.

use std::collections::HashSet;

use super::{Lair, Part};
use crate::codex::notation::{Condition, Effect, Fact};
use crate::codex::{Codex, Id, Script, Section, Step, Text};

#[derive(Clone, Copy, Debug)]
pub enum Mention<'a> {
    Says(&'a Text),
    Does(&'a Effect),
    Asks(&'a Fact),
}

/// Gathers mentions. Each entry of the codex is followed once.
pub struct MentionFinder<'a> {
    codex: &'a Codex,
    followed: HashSet<(Section, &'a Id)>,
    pending: Vec<&'a Script>,
    pub mentions: Vec<Mention<'a>>,
}

impl<'a> MentionFinder<'a> {
    pub fn new(codex: &'a Codex) -> Self {
        Self { codex, followed: HashSet::new(), pending: Vec::new(), mentions: Vec::new() }
    }

    pub fn condition(&mut self, condition: Option<&'a Condition>) -> &mut Self {
        let facts = condition.into_iter().flat_map(Condition::facts);
        self.mentions.extend(facts.map(|(fact, _)| Mention::Asks(fact)));
        self
    }

    pub fn scripts(&mut self, scripts: impl IntoIterator<Item = &'a Script>) -> &mut Self {
        self.pending.extend(scripts);
        while let Some(script) = self.pending.pop() {
            script.walk(&mut |step| self.step(step));
        }
        self
    }

    pub fn table(&mut self, id: Option<&'a Id>) -> &mut Self {
        if let Some(id) = id {
            self.follow_table(id);
        }
        self.scripts([])
    }

    fn step(&mut self, step: &'a Step) {
        match step {
            Step::Say(prose) => self.mentions.push(Mention::Says(prose)),
            Step::Do(effect) => self.effect(effect),
            Step::Branch(branch) => {
                for condition in branch.conditions() {
                    self.condition(Some(condition));
                }
            }
        }
    }

    fn effect(&mut self, effect: &'a Effect) {
        let codex = self.codex;
        self.mentions.push(Mention::Does(effect));
        match effect {
            Effect::Roll { table, .. } => self.follow_table(table),
            Effect::StartQuest(id) if self.followed.insert((Section::Quest, id)) => {
                for stage in codex.quests.get(id).into_iter().flat_map(|quest| &quest.stages) {
                    self.condition(Some(&stage.until)).pending.push(&stage.script);
                }
            }
            Effect::Fight { foes, .. } => {
                for card in foes.iter().filter_map(|foe| codex.creature(&foe.noun)) {
                    if self.followed.insert((Section::Creature, &card.id)) {
                        self.pending.extend(card.treasure.iter().map(|treasure| &treasure.0).chain(card.on.values()));
                    }
                }
            }
            _ => {}
        }
    }

    fn follow_table(&mut self, id: &'a Id) {
        if let Some(table) = self.codex.tables.get(id).filter(|_| self.followed.insert((Section::Table, id))) {
            for row in &table.rows {
                self.condition(row.condition.as_deref()).pending.push(&row.script);
            }
        }
    }
}

type Contents<'a> = (Part, Vec<&'a Script>, Vec<&'a Condition>);

impl Lair {
    /// Each part's own scripts and conditions.
    pub fn parts(&self) -> Vec<Contents<'_>> {
        let hints = self.hints.iter().filter_map(|hint| hint.condition.as_deref());
        let mut parts = vec![(Part::Whole, vec![&self.script], hints.chain(self.unwinnable_if.as_deref()).collect())];
        for (id, site) in &self.sites {
            let actions = site.actions.iter();
            let scripts = [&site.text, &site.listen, &site.smell, &site.script];
            parts.push((
                Part::Site(*id),
                scripts
                    .into_iter()
                    .chain(site.scenery.scripts())
                    .chain(actions.clone().map(|action| &action.script))
                    .collect(),
                actions.filter_map(|action| action.condition.as_deref()).chain(site.lit_if.as_deref()).collect(),
            ));
        }
        for (id, prop) in &self.props {
            let ticks = prop.clock.iter().filter_map(|clock| clock.condition.as_deref());
            let conditions = ticks.chain(prop.opens_if.as_deref()).collect();
            parts.push((Part::Prop(*id), prop.scripts().collect(), conditions));
        }
        for (id, it) in &self.combinations {
            let conditions = it.condition.as_deref().into_iter().collect();
            parts.push((Part::Combination(*id), vec![&it.script, &it.not_yet, &it.again], conditions));
        }
        for (id, it) in &self.endings {
            parts.push((Part::Ending(*id), vec![&it.script], it.condition.as_deref().into_iter().collect()));
        }
        parts
    }

    /// The tables that a place's hunt and its roads' ambushes roll on.
    pub fn pools<'a>(&'a self, site: &Id) -> impl Iterator<Item = &'a Id> + use<'a> {
        self.sites.get(site).into_iter().flat_map(|site| {
            site.exits.values().filter_map(|route| Some(&route.ambush.as_ref()?.pool)).chain(&site.hunt)
        })
    }

    /// Every mention, with the part that first leads to it.
    pub fn survey<'a>(&'a self, codex: &'a Codex) -> Vec<(Part, Mention<'a>)> {
        self.survey_of(codex, self.parts())
    }

    /// The same, for some of [`Self::parts`].
    pub fn survey_of<'a>(&'a self, codex: &'a Codex, parts: Vec<Contents<'a>>) -> Vec<(Part, Mention<'a>)> {
        let (mut passage, mut all) = (MentionFinder::new(codex), Vec::new());
        for (part, scripts, conditions) in parts {
            conditions.into_iter().fold(passage.scripts(scripts), |it, condition| it.condition(Some(condition)));
            if let Part::Site(site) = &part {
                self.pools(site).fold(&mut passage, |it, pool| it.table(Some(pool)));
            }
            all.extend(passage.mentions.drain(..).map(|mention| (part.clone(), mention)));
        }
        all
    }
}
