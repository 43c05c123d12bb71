//! The entries that some files hold, before they are a codex.

use super::index::Index;
use super::lair::Lair;
use super::{Action, Codex, Creature, Entries, Figures, God, Item, LevelEntry, Module, Quest, Sequence, Table, Weapon};

#[derive(Default)]
pub(super) struct Sections {
    pub tables: Entries<Table>,
    pub creatures: Entries<Creature>,
    pub items: Entries<Item>,
    pub weapons: Entries<Weapon>,
    pub gods: Entries<God>,
    pub actions: Entries<Action>,
    pub quests: Entries<Quest>,
    pub sequences: Entries<Sequence>,
    pub modules: Entries<Module>,
    pub levels: Entries<LevelEntry>,
    pub lairs: Entries<Lair>,
}

impl Sections {
    pub fn followed_by(mut self, more: Self) -> Self {
        self.tables.extend(more.tables);
        self.creatures.extend(more.creatures);
        self.items.extend(more.items);
        self.weapons.extend(more.weapons);
        self.gods.extend(more.gods);
        self.actions.extend(more.actions);
        self.quests.extend(more.quests);
        self.sequences.extend(more.sequences);
        self.modules.extend(more.modules);
        self.levels.extend(more.levels);
        self.lairs.extend(more.lairs);
        self
    }

    pub fn into_codex(self, rules: Figures, hash: String) -> Codex {
        let Self { tables, creatures, items, weapons, gods, actions, quests, sequences, modules, levels, lairs } = self;
        let codex = Codex {
            rules,
            tables,
            creatures,
            items,
            weapons,
            gods,
            actions,
            quests,
            sequences,
            modules,
            levels,
            lairs,
            hash,
            index: Index::default(),
        };
        Codex { index: Index::of(&codex), ..codex }
    }
}
