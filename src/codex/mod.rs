//! The game's content and figures, as read from TOML. Knows nothing of a game in progress.

mod abilities;
mod amend;
mod bundled;
mod check;
mod creature;
mod doubt;
mod entries;
mod fault;
mod figures;
mod handwritten;
mod id;
mod item;
pub mod lair;
mod load;
mod look;
pub mod notation;
mod read;
mod references;
mod script;
mod section;
mod slot;
mod source;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::sync::{Arc, OnceLock};

pub use bundled::Bundled;
pub use creature::{Bleed, Creature, CreatureType, Enrage, Special};
pub use doubt::Doubt;
pub use entries::{
    Background, Goal, God, Hooks, LevelEntry, Module, Moment, Quest, RolledLair, Section, Sequence, Stage, Weapon,
};
pub use fault::{Fault, Faults, Severity};
pub use figures::{Depth, Difficulty, Figures, Rank};
pub use id::{Id, Noun};
pub use item::{BodyPart, Item, ItemKind, Surface};
pub use load::{Layer, Standard};
pub use look::{Hue, Look};
pub use script::{Action, Branch, Case, Script, Step};
pub use section::Entries;
pub use slot::{Area, Slot};
pub use source::{IMPORTED, MOST_FILE_BYTES, Source};
pub use table::{Range, Row, Table};
pub use text::Text;

#[derive(Debug)]
pub struct Codex {
    pub rules: Figures,
    pub tables: Entries<Table>,
    pub creatures: Entries<Creature>,
    pub items: Entries<Item>,
    pub weapons: Entries<Weapon>,
    pub backgrounds: Entries<Background>,
    pub gods: Entries<God>,
    pub actions: Entries<Action>,
    pub quests: Entries<Quest>,
    pub sequences: Entries<Sequence>,
    pub modules: Entries<Module>,
    pub levels: Entries<LevelEntry>,
    pub lairs: Entries<lair::Lair>,
    pub rolled_lairs: Entries<RolledLair>,
    /// Changes whenever any file that went into the codex does.
    pub hash: String,
    /// The same without the player's imported book, where it has that.
    pub without_book: Option<Arc<Codex>>,
    /// Worked out when they are first wanted.
    wares: OnceLock<Vec<Arc<Item>>>,
}

/// How a lair of either kind is offered.
#[derive(Clone, Copy)]
pub struct LairListing {
    pub name: Text,
    pub text: Text,
    /// The adventurer level that it suits.
    pub level: Option<u8>,
}

impl Codex {
    pub fn level(&self, area: Area) -> Option<&LevelEntry> {
        match area {
            Area::Level(depth) => self.levels.by_key(&depth.to_string()).map(AsRef::as_ref),
            Area::Lair(id) => self.rolled_lairs.get(&id).map(|lair| &lair.plan),
        }
    }

    /// The rules that differ from one level to the next.
    pub fn figures(&self, area: Area) -> Depth {
        let rules = if let Area::Level(depth) = area { *self.rules.depth(depth) } else { Depth::default() };
        self.level(area).map_or(rules, |level| level.over(rules))
    }

    pub fn look(&self, area: Area) -> Look {
        let rules = if let Area::Level(depth) = area { self.rules.look(depth) } else { Look::default() };
        self.level(area).and_then(|level| level.look).unwrap_or(rules)
    }

    /// Written lairs, and then rolled ones.
    pub fn lair_ids(&self) -> impl Iterator<Item = &Id> {
        self.lairs.keys().chain(self.rolled_lairs.keys())
    }

    pub fn listing(&self, lair: &Id) -> Option<LairListing> {
        let written = self.lairs.get(lair).map(|it| LairListing { name: it.name, text: it.text, level: it.level });
        written.or_else(|| {
            self.rolled_lairs.get(lair).map(|it| LairListing { name: it.name(), text: it.text, level: it.level })
        })
    }

    pub fn table(&self, slot: Slot) -> Option<&Table> {
        self.tables.by_key(&slot.key()).map(AsRef::as_ref)
    }

    /// A table by its id, its name, or the code or key that it was imported under.
    pub fn table_called(&self, called: &Id) -> Option<&Arc<Table>> {
        let answers = |table: &&Arc<Table>| table.also_called.contains(called) || Id::of(&table.name) == *called;
        self.tables.get(called).or_else(|| self.tables.values().find(answers))
    }

    /// The items that town ever sells, by kind and then by price.
    pub fn wares(&self) -> &[Arc<Item>] {
        self.wares.get_or_init(|| {
            let mut wares: Vec<_> = self.items.values().filter(|item| item.stock.is_some()).cloned().collect();
            wares.sort_by_key(|item| (item.kind, item.cost()));
            wares
        })
    }

    /// The knacks that a new level may offer.
    pub fn knacks(&self) -> impl Iterator<Item = &Arc<Item>> {
        self.items.values().filter(|item| item.kind == ItemKind::Knack && item.offered.is_some())
    }

    /// Finds an item by id or by name, singular or plural, or as a player would put it.
    pub fn item(&self, noun: &Noun) -> Option<&Arc<Item>> {
        let by_id = |noun: &Noun| noun.forms().find_map(|id| self.items.get(id));
        let by_name = || self.items.named(&noun.text);
        by_id(noun).or_else(by_name).or_else(|| by_id(&Noun::new(&as_listed(&noun.id))))
    }

    /// The item of that name, or else one made from the words themselves.
    pub fn item_called(&self, noun: &Noun) -> Result<Arc<Item>, notation::Misread> {
        match self.item(noun) {
            Some(item) => Ok(item.clone()),
            None => Item::described(&noun.text, |noun| self.item(noun).map(|item| Item::clone(item))).map(Arc::new),
        }
    }

    /// The creatures that a script may fight, on any of its branches.
    pub fn foes_in(&self, script: &Script) -> Vec<&Arc<Creature>> {
        let fights = script.all_effects().into_iter().flat_map(|effect| match &**effect {
            notation::Effect::Fight { foes, .. } => &foes[..],
            _ => &[],
        });
        fights.filter_map(|foe| self.creature(&foe.noun)).collect()
    }

    pub fn creature(&self, noun: &Noun) -> Option<&Arc<Creature>> {
        let unmarked = notation::FoeMarks::split(noun).map(|(noun, _)| noun);
        unmarked.as_ref().unwrap_or(noun).forms().find_map(|id| self.creatures.get(id))
    }
}

/// `a-mid-quality-garnet` is listed as `mq-garnet`, and `potions-of-healing` as `healing-potions`.
fn as_listed(id: &str) -> String {
    let id = ["a-", "an-"].into_iter().find_map(|article| id.strip_prefix(article)).unwrap_or(id);
    match (id.split_once("-quality-"), id.split_once("-of-")) {
        (Some(("low", gem)), _) => format!("lq-{gem}"),
        (Some(("mid" | "medium", gem)), _) => format!("mq-{gem}"),
        (Some(("high", gem)), _) => format!("hq-{gem}"),
        (_, Some((kind, power))) => format!("{power}-{kind}"),
        _ => id.to_owned(),
    }
}

/// Lets saves leave out whatever was left out of the entry that they copy.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
