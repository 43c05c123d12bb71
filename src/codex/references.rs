//! What each entry of the codex leads to.

use super::notation::{Condition, Effect, Fact, FoeMarks, Goods, Measure, WhichGod};
use super::{Action, Codex, Creature, Hooks, Id, Item, LevelEntry, Noun, Range, Row, Script, Section, Step};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reference {
    /// Brings the entry into play.
    LeadsTo(Section, Noun),
    /// Only asks about the entry.
    Mentions(Section, Noun),
    /// An item's id, kind or tag.
    Thing(Noun),
    SetsFlag(Id),
    ReadsFlag(Id),
    Performs(Noun),
}

/// An entry, or one row of a table, and its references.
pub(super) struct Referrer {
    pub section: Section,
    pub id: Id,
    pub row: Option<Range>,
    pub references: Vec<Reference>,
}

pub(super) fn referrers(codex: &Codex) -> Vec<Referrer> {
    let mut all = Vec::new();
    let mut add = |section, id: &Id, row, gather: &dyn Fn(&mut Gathered)| {
        let mut gathered = Gathered(Vec::new());
        gather(&mut gathered);
        all.push(Referrer { section, id: *id, row, references: gathered.0 });
    };
    for (id, table) in codex.tables.iter() {
        table.rows.iter().for_each(|row| add(Section::Table, id, Some(row.range), &|it| it.row(row)));
    }
    codex.creatures.iter().for_each(|(id, card)| add(Section::Creature, id, None, &|it| it.creature(card)));
    codex.items.iter().for_each(|(id, item)| add(Section::Item, id, None, &|it| it.item(item)));
    codex.actions.iter().for_each(|(id, action)| add(Section::Action, id, None, &|it| it.action(action)));
    codex.modules.iter().for_each(|(id, module)| add(Section::Module, id, None, &|it| it.hooks(&module.on)));
    for (id, sequence) in codex.sequences.iter() {
        add(Section::Sequence, id, None, &|it| sequence.rooms.iter().for_each(|room| it.row(room)));
    }
    for (id, weapon) in codex.weapons.iter() {
        add(Section::Weapon, id, None, &|it| {
            weapon.tiers.iter().flatten().chain(&weapon.signature).for_each(|known| it.script(&known.rider));
            it.leads_to(Section::Item, weapon.knack.as_ref());
        });
    }
    for (id, background) in codex.backgrounds.iter() {
        add(Section::Background, id, None, &|it| {
            it.script(&background.kit);
            it.leads_to(Section::Weapon, background.weapon.as_ref());
        });
    }
    for (id, god) in codex.gods.iter() {
        add(Section::God, id, None, &|it| {
            it.script(&god.gift);
            it.0.extend(god.likes.keys().map(|liked| Reference::Thing(Noun::new(liked))));
        });
    }
    for (id, quest) in codex.quests.iter() {
        add(Section::Quest, id, None, &|it| {
            it.hooks(&quest.on);
            for stage in &quest.stages {
                it.condition(Some(&stage.until));
                it.script(&stage.script);
            }
        });
    }
    for (id, level) in codex.levels.iter() {
        add(Section::Level, id, None, &|it| it.level(level));
    }
    for (id, lair) in codex.rolled_lairs.iter() {
        add(Section::RolledLair, id, None, &|it| {
            it.level(&lair.plan);
            it.script(&lair.reward);
        });
    }
    for (id, lair) in codex.lairs.iter() {
        add(Section::Lair, id, None, &|it| {
            for (_, scripts, conditions) in lair.parts() {
                scripts.into_iter().for_each(|script| it.script(script));
                conditions.into_iter().for_each(|condition| it.condition(Some(condition)));
            }
            let pools = lair.sites.keys().flat_map(|site| lair.pools(site));
            pools.for_each(|pool| it.leads_to(Section::Table, Some(pool)));
            let stock = lair.props.values().flat_map(|prop| &prop.trade).flat_map(|trade| &trade.stock);
            stock.for_each(|ware| it.leads_to(Section::Item, Some(&ware.item)));
        });
    }
    add(Section::Rules, &Id::default(), None, &|it| {
        let rules = &codex.rules;
        let scripts = [&rules.kit, &rules.magic.potion_leaves, &rules.fight.remains, &rules.fight.animal_remains];
        scripts.into_iter().for_each(|script| it.script(script));
        rules.boons.iter().for_each(|boon| it.action(boon));
        it.hooks(&rules.on);
    });
    all
}

struct Gathered(Vec<Reference>);

impl Gathered {
    fn leads_to(&mut self, section: Section, id: Option<&Id>) {
        self.0.extend(id.map(|id| Reference::LeadsTo(section, Noun::new(id))));
    }

    fn row(&mut self, row: &Row) {
        self.script(&row.script);
        self.condition(row.condition.as_deref());
        row.actions.iter().chain(&row.barrier).for_each(|action| self.action(action));
        self.leads_to(Section::Sequence, row.sequence.as_ref());
    }

    fn creature(&mut self, card: &Creature) {
        let treasure = card.treasure.as_ref().map(|treasure| &treasure.0);
        card.fight_scripts().chain(treasure).for_each(|script| self.script(script));
        card.by_level.iter().for_each(|(_, card)| self.creature(card));
    }

    fn item(&mut self, item: &Item) {
        self.script(&item.script);
        self.condition(item.condition.as_deref());
        self.condition(item.offered.as_deref());
        self.hooks(&item.on);
        self.leads_to(Section::Item, item.mends_to.as_ref());
        self.leads_to(Section::Item, item.fuel.as_ref());
        if let Some(block) = &item.blocks {
            self.script(&block.rider);
        }
    }

    fn level(&mut self, level: &LevelEntry) {
        level.bosses.iter().chain([&level.finale]).for_each(|script| self.script(script));
        self.hooks(&level.on);
        self.leads_to(Section::Sequence, level.large_rooms.as_ref());
    }

    fn hooks(&mut self, hooks: &Hooks) {
        hooks.values().for_each(|script| self.script(script));
    }

    fn action(&mut self, action: &Action) {
        self.condition(action.condition.as_deref());
        self.script(&action.script);
    }

    fn script(&mut self, script: &Script) {
        script.walk(&mut |step| match step {
            Step::Say(_) => {}
            Step::Do(effect) => self.effect(effect),
            Step::Branch(branch) => branch.conditions().for_each(|condition| self.condition(Some(condition))),
        });
    }

    fn effect(&mut self, effect: &Effect) {
        let nouns = |goods: &[Goods]| -> Vec<Noun> {
            goods
                .iter()
                .filter_map(|it| if let Goods::Things(it, _) = it { Some(it.noun.clone()) } else { None })
                .collect()
        };
        match effect {
            Effect::Get(goods) => {
                self.0.extend(nouns(goods).into_iter().map(|it| Reference::LeadsTo(Section::Item, it)))
            }
            Effect::Lose(goods) | Effect::FoeSteals(goods) => {
                self.0.extend(nouns(goods).into_iter().map(Reference::Thing))
            }
            Effect::Break(noun) => self.0.push(Reference::Thing(noun.clone())),
            Effect::Stock(noun) => self.0.push(Reference::LeadsTo(Section::Item, noun.clone())),
            Effect::Roll { table, .. } => self.leads_to(Section::Table, Some(table)),
            Effect::Fight { foes, .. } => {
                let unmarked = |noun: &Noun| FoeMarks::split(noun).map_or_else(|| noun.clone(), |(noun, _)| noun);
                self.0.extend(foes.iter().map(|foe| Reference::LeadsTo(Section::Creature, unmarked(&foe.noun))));
            }
            Effect::Favour { god: WhichGod::Named(god), .. } | Effect::Shrine(WhichGod::Named(god)) => {
                self.0.push(Reference::Mentions(Section::God, Noun::new(god)));
            }
            Effect::Set { .. } | Effect::Count { .. } => {
                self.0.extend(effect.raised_flag().cloned().map(Reference::SetsFlag))
            }
            Effect::StartQuest(quest) => self.leads_to(Section::Quest, Some(quest)),
            Effect::FoePerforms(name) => self.0.push(Reference::Performs(Noun::new(name))),
            _ => {}
        }
    }

    fn condition(&mut self, condition: Option<&Condition>) {
        self.0.extend(condition.into_iter().flat_map(Condition::facts).filter_map(|(fact, _)| match fact {
            Fact::Has(things) => Some(Reference::Thing(things.noun.clone())),
            Fact::Slain(id) => Some(Reference::Mentions(Section::Creature, Noun::new(id))),
            Fact::Doing(id) | Fact::Done(id) => Some(Reference::Mentions(Section::Quest, Noun::new(id))),
            Fact::Within(Measure::Flag(flag), _) => Some(Reference::ReadsFlag(*flag)),
            _ => None,
        }));
    }
}
