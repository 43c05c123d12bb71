//! Writing a creature or an item. A form cannot hold all that a file can, so only what has changed is written.

use anyhow::Result;
use serde::Serialize;
use toml_edit::{InlineTable, Value};

use super::{Book, recall};
use crate::codex::{Codex, Creature, Id, Item, Section};
use crate::rules::{Field, fields, paper};
use crate::state::State;

/// The keys that each form speaks for. Any others were written by hand, and are left alone.
const CARD_KEYS: [(Field, &[&str]); 12] = [
    (Field::Name, &["name"]),
    (Field::Level, &["level"]),
    (Field::Type, &["type"]),
    (Field::Hp, &["hp"]),
    (Field::Xp, &["xp"]),
    (Field::Shift, &["shift"]),
    (Field::Manoeuvres, &["manoeuvres", "maneuvers"]),
    (Field::Interrupts, &["interrupts"]),
    (Field::Prime, &["prime"]),
    (Field::Mishap, &["mishap"]),
    (Field::Treasure, &["treasure"]),
    (Field::Abilities, &["boss", "telegraph", "guard", "enrage", "bleed"]),
];
const ITEM: &[&str] = &[
    "name",
    "kind",
    "price",
    "use",
    "uses",
    "bonus",
    "part",
    "blocks",
    "dispel",
    "fail",
    "damage",
    "large",
    "heavy",
    "enchanted",
    "engravable",
    "liquid",
    "once_a_room",
    "once_a_fight",
];

impl Book {
    /// Where the pack has a card. One that was written by hand may be under any id.
    pub fn card_id(&self, card: &Creature) -> Option<Id> {
        let creatures = &self.entries.creatures;
        let named = || creatures.values().find(|known| Id::of(&known.name) == card.id);
        creatures.get(&card.id).or_else(named).map(|known| known.id)
    }

    pub(super) fn keep_card(&mut self, card: &Creature) -> Result<()> {
        match self.card_id(card) {
            Some(id) => self.correct_card(&id, card),
            None => self.write_card(&card.id, None, card),
        }
    }

    pub(super) fn correct_card(&mut self, id: &Id, card: &Creature) -> Result<()> {
        let known = self.entries.creatures.get(id).cloned();
        self.write_card(id, known.as_deref(), card)
    }

    /// Follows an edit to the card of a foe, which may have joined the fight with less than the pack knows of it.
    pub(super) fn follow_correction(&mut self, rules: &Codex, before: &State, after: &State) -> Result<()> {
        let mut cards = before.foes().iter().zip(after.foes()).map(|(old, new)| (&old.card, &new.card));
        let Some((old, new)) = cards.find(|(old, new)| old != new && !rules.creatures.contains_key(&old.id)) else {
            return Ok(());
        };
        match self.card_id(old) {
            Some(id) => self.write_card(&id, Some(old), new),
            None => self.keep_card(new),
        }
    }

    fn write_card(&mut self, id: &Id, old: Option<&Creature>, card: &Creature) -> Result<()> {
        let changed = old.map_or(fields::CARD.to_vec(), |old| recall::card(card).changed_from(&recall::card(old)));
        let keys = CARD_KEYS.into_iter().filter(|(field, _)| changed.contains(field)).flat_map(|(_, keys)| keys);
        let to = if old.is_some_and(|old| Id::of(&old.name) != card.id) { &card.id } else { id };
        self.move_and_write(Section::Creature, id, to, &keys.copied().collect::<Vec<_>>(), &keys_of(card)?)
    }

    pub(super) fn keep_die(&mut self, id: &Id, interrupt: &str, die: &str) -> Result<()> {
        let Some(mut card) = self.entries.creatures.get(id).map(|card| Creature::clone(card)) else { return Ok(()) };
        for unsure in card.unsure_interrupts.extract_if(.., |it| &*it.name == interrupt) {
            card.interrupts.push(paper::on_die(&unsure, die)?);
        }
        self.write_keys(Section::Creature, id, &["interrupts", "unsure_interrupts"], &keys_of(&card)?)
    }

    pub(super) fn keep_item(&mut self, rules: &Codex, item: &Item) -> Result<()> {
        self.correct_item(rules, &item.id, item)
    }

    pub(super) fn correct_item(&mut self, rules: &Codex, id: &Id, item: &Item) -> Result<()> {
        let shown = self
            .entries
            .items
            .get(id)
            .map(|known| recall::filled(fields::PURCHASE, [(Field::What, known.description())]).to_string());
        let old = shown.and_then(|shown| paper::read_purchase(rules, &shown).ok().flatten());
        let new = keys_of(item)?;
        let keys = changed(ITEM, old.as_ref().map(keys_of).transpose()?, &new);
        let to = if old.is_some_and(|old| old.id != item.id) { &item.id } else { id };
        self.move_and_write(Section::Item, id, to, &keys, &new)
    }
}

/// Those of some keys whose values differ, or all of them for a new entry.
fn changed(keys: &[&'static str], old: Option<InlineTable>, new: &InlineTable) -> Vec<&'static str> {
    let value = |entry: &InlineTable, key| entry.get(key).map(Value::to_string);
    keys.iter().copied().filter(|&key| old.as_ref().is_none_or(|old| value(old, key) != value(new, key))).collect()
}

/// An entry's keys, with each script of one step as plain text and not as a list.
pub fn keys_of(entry: &impl Serialize) -> Result<InlineTable> {
    let mut keys = toml_edit::ser::to_document(entry)?.into_table().into_inline_table();
    for key in ["prime", "mishap", "treasure", "use"] {
        let steps = keys.get(key).and_then(Value::as_array).filter(|steps| steps.len() == 1);
        if let Some(step) = steps.and_then(|steps| steps.get(0)) {
            // A card's keys take any words as prose, but an item's would take them for effects.
            let words = step.as_inline_table().and_then(|step| step.get("say")).filter(|_| key != "use");
            let step = words.filter(|words| !words.to_string().contains('[')).unwrap_or(step).clone();
            keys.insert(key, step);
        }
    }
    Ok(keys)
}
