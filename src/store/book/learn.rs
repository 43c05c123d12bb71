//! Writing down what the player has typed. Typing something else for the same page corrects it.

use anyhow::{Result, ensure};
use serde::Serialize;
use toml_edit::{Array, InlineTable, Item as Toml, TableLike, Value};

use super::recall::Place;
use super::shelf::{set, within};
use super::{Book, Shelf};
use crate::codex::notation::{Exits, Manoeuvre, Several, Written};
use crate::codex::{Codex, Creature, Id, Item, Noun, Range, Row, Section};
use crate::dice::Dice;
use crate::rules::{Form, Occasion, book, fields, pack};
use crate::state::State;
use crate::text;

/// The keys that each form speaks for. Any others were written by hand, and are left alone.
const ROOM: &[&str] = &["name", "exits", "unique", "gate", "foes", "loot", "features", "leads_to", "text", "do"];
const ROW: &[&str] = &["name", "text", "do"];
const CARD: &[&str] = &[
    "name",
    "level",
    "type",
    "hp",
    "xp",
    "shift",
    "manoeuvres",
    "maneuvers",
    "interrupts",
    "prime",
    "mishap",
    "treasure",
    "boss",
    "telegraph",
    "guard",
    "enrage",
    "bleed",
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
];

impl Book {
    /// Keeps the answer to a form. `rules` is the campaign's codex, whose own things are not the player's to keep.
    pub fn learn(&mut self, rules: &Codex, form: &Form, typed: &str) -> Result<()> {
        let typed = typed.trim();
        let parts = |text: &str| super::recall::answer(&text.split('|').map(|it| it.trim().into()).collect::<Vec<_>>());
        if parts(typed).is_empty() || self.recall(form) == Some(parts(typed)) {
            return Ok(());
        }
        match form {
            Form::Room(page) => {
                let (row, rolled) = (book::read_room(typed)?, self.place(page));
                let first = self.first_of_sequence(page);
                let is_first = self.row_at(&first).is_some_and(|first| first.name == row.name);
                self.keep_room(if is_first { &first } else { &rolled }, row)
            }
            Form::ExitType(page) => {
                let row = Row { exits: Some(typed.parse::<Written<Exits>>()?), ..Row::default() };
                self.keep_row(&self.place(page), &row, &["exits"])
            }
            Form::Foes(page) => {
                book::read_foes(typed)?;
                self.keep_row(&self.place(page), &Row { foes: typed.into(), ..Row::default() }, &["foes"])
            }
            Form::Row(page) => match self.place(page) {
                place @ Place::Row { .. } => self.keep_row(&place, &book::read_row(typed)?, ROW),
                Place::Room(_) => Ok(()),
            },
            Form::Table(id) => self.keep_table(id, book::read_table(typed)?),
            Form::Card(called) => book::read_card(typed, called)?.map_or(Ok(()), |card| self.keep_card(&card)),
            Form::Xp(name) => self.add_to(Section::Creature, name, "xp", i64::from(book::count(typed)?).into()),
            // What came of a card's own words may depend on the moment, so only a blank is filled in.
            Form::Outcome { occasion, title, words } if words.is_empty() => {
                let (section, key) = match occasion {
                    Occasion::Prime => (Section::Creature, "prime"),
                    Occasion::Mishap => (Section::Creature, "mishap"),
                    Occasion::Gift => (Section::God, "gift"),
                    Occasion::Use | Occasion::Special => (Section::Item, "use"),
                };
                self.add_to(section, title, key, book::outcome(typed)?.to_string().into())
            }
            Form::Worth { god, offering } => {
                let points = i64::from(book::count(typed)?.min(u8::MAX.into()));
                self.amend(Section::God, &Id::of(god), |entry| {
                    set(entry, "name", Some((&**god).into()));
                    set(within(entry, "likes")?, &Id::of(offering), Some(points.into()));
                    Ok(())
                })
            }
            Form::Recipe => self.keep_recipe(rules, typed),
            _ => Ok(()),
        }
    }

    /// Keeps the cards, things, manoeuvres and gods that have just come into play, whichever form or edit they came by.
    pub fn observe(&mut self, rules: &Codex, before: &State, after: &State) -> Result<()> {
        for foe in after.foes().iter().skip(before.foes().len()) {
            if !self.entries.creatures.contains_key(&foe.card.id) && !rules.creatures.contains_key(&foe.card.id) {
                self.keep_card(&foe.card)?;
            }
        }
        for item in items(after).filter(|&item| !items(before).any(|old| old == item)) {
            // A bare name says less than whatever is known of it already.
            let is_news = |known: &Item| *item.description() != *item.name && item.description() != known.description();
            if !rules.items.contains_key(&item.id) && self.entries.items.get(&item.id).is_none_or(|it| is_news(it)) {
                self.keep_item(item)?;
            }
        }
        let adventurer = after.adventurer();
        for manoeuvre in adventurer.manoeuvres.iter().filter(|it| !before.adventurer().manoeuvres.contains(it)) {
            self.keep_manoeuvre(&adventurer.weapon, manoeuvre)?;
        }
        for god in gods(after).filter(|&god| !gods(before).any(|old| old == god)) {
            if !self.entries.gods.contains_key(&Id::of(god)) && !rules.gods.contains_key(&Id::of(god)) {
                self.amend(Section::God, &Id::of(god), |entry| set_all(entry, &["name"], &named(god)))?;
            }
        }
        Ok(())
    }

    pub(super) fn amend(
        &mut self,
        section: Section,
        id: &Id,
        change: impl FnOnce(&mut dyn TableLike) -> Result<()>,
    ) -> Result<()> {
        ensure!(!id.is_empty(), "it has no name to keep it under");
        let shelf = Shelf::open(&self.folder)?;
        let mut leaf = shelf.leaf_for(section, id)?;
        change(leaf.entry(section, id)?)?;
        leaf.write()?;
        self.refresh();
        Ok(())
    }

    /// Adds one key to an entry that is already there.
    fn add_to(&mut self, section: Section, name: &str, key: &str, value: Value) -> Result<()> {
        let (id, entries) = (Id::of(name), &self.entries);
        let is_known = match section {
            Section::Creature => entries.creatures.contains_key(&id),
            Section::God => entries.gods.contains_key(&id),
            _ => entries.items.contains_key(&id),
        };
        let keys = InlineTable::from_iter([(key, value)]);
        if is_known { self.amend(section, &id, |entry| set_all(entry, &[key], &keys)) } else { Ok(()) }
    }

    /// A room's foes and loot are kept as they were typed, so its script would only say them twice.
    pub(super) fn keep_room(&mut self, place: &Place, row: Row) -> Result<()> {
        self.keep_row(place, &Row { script: Default::default(), ..row }, ROOM)
    }

    pub(super) fn keep_row(&mut self, place: &Place, row: &Row, keys: &[&str]) -> Result<()> {
        let new = row_keys(row);
        let (id, name, dice, result) = match place {
            Place::Row { table, name, dice, result } => (table, name, *dice, *result),
            Place::Room(id) => {
                let rooms = InlineTable::from_iter([("rooms", Array::from_iter([new]))]);
                return self.amend(Section::Sequence, id, |entry| set_all(entry, &["rooms"], &rooms));
            }
        };
        self.amend(Section::Table, id, |table| {
            let rows = rows_of(table, name, dice)?;
            let key = row_key(rows, dice, result).unwrap_or_else(|| result.to_string());
            match rows.get_mut(&key).and_then(Toml::as_table_like_mut) {
                Some(old) => set_all(old, keys, &new)?,
                None => set(rows, &key, Some(new.into())),
            }
            rows.get_mut(&key).and_then(Toml::as_inline_table_mut).into_iter().for_each(tidy);
            let range = |key: &toml_edit::Key| Range::parse(key, dice).ok();
            let rows = table.get_mut("rows").and_then(Toml::as_table_mut);
            rows.into_iter().for_each(|rows| rows.sort_values_by(|a, _, b, _| range(a).cmp(&range(b))));
            Ok(())
        })
    }

    fn keep_table(&mut self, id: &Id, table: Option<(Dice, bool)>) -> Result<()> {
        let Some((dice, loot)) = table else { return Ok(()) };
        let is_bare = self.table(id).is_none_or(|table| table.rows.is_empty());
        self.amend(Section::Table, id, |table| {
            if is_bare {
                set(table, "dice", None);
            }
            rows_of(table, &text::title(id), dice)?;
            set(table, "loot", loot.then(|| true.into()));
            Ok(())
        })
    }

    pub(super) fn keep_card(&mut self, card: &Creature) -> Result<()> {
        let keys = keys_of(card)?;
        self.amend(Section::Creature, &card.id, |entry| set_all(entry, CARD, &keys))
    }

    pub(super) fn keep_item(&mut self, item: &Item) -> Result<()> {
        let keys = keys_of(item)?;
        self.amend(Section::Item, &item.id, |entry| set_all(entry, ITEM, &keys))
    }

    /// A form does not say which tier a manoeuvre is of, so all are kept in the first. One of the same name gives way.
    fn keep_manoeuvre(&mut self, weapon: &str, manoeuvre: &Written<Manoeuvre>) -> Result<()> {
        let weapon = if Id::of(weapon).is_empty() { "Any weapon" } else { weapon };
        let known = self.entries.weapons.get(&Id::of(weapon));
        if known.is_some_and(|known| known.tiers.iter().flatten().any(|known| **known == **manoeuvre)) {
            return Ok(());
        }
        self.amend(Section::Weapon, &Id::of(weapon), |entry| {
            entry.entry("name").or_insert(toml_edit::value(weapon));
            let tiers = entry.entry("tiers").or_insert(toml_edit::value(Array::new())).as_array_mut();
            let Some(tiers) = tiers else { return Ok(()) };
            let is_old = |old: &Value| {
                let old = old.as_str().and_then(|old| old.parse::<Manoeuvre>().ok());
                old.is_some_and(|old| Id::of(&old.name) == Id::of(&manoeuvre.name))
            };
            tiers.iter_mut().filter_map(Value::as_array_mut).for_each(|tier| tier.retain(|old| !is_old(old)));
            match tiers.get_mut(0).and_then(Value::as_array_mut) {
                Some(first) => first.push(manoeuvre.words()),
                None => tiers.push(Array::from_iter([manoeuvre.words()])),
            }
            Ok(())
        })
    }

    /// A recipe is an action, under the id of what it makes, that takes the ingredients.
    fn keep_recipe(&mut self, rules: &Codex, typed: &str) -> Result<()> {
        let [makes, from] = fields(typed)?;
        if makes.is_empty() || from.is_empty() {
            return Ok(());
        }
        let item = pack::item_called(rules, &Noun::new(&makes.parse::<Several>()?.noun.text))?;
        let keys = InlineTable::from_iter([("label", format!("Make {}", item.name)), ("do", format!("[lose {from}]"))]);
        self.amend(Section::Action, &item.id, |entry| set_all(entry, &["label", "do"], &keys))
    }
}

fn items(state: &State) -> impl Iterator<Item = &Item> {
    let things = state.run.pack.things.iter().chain(state.room().into_iter().flat_map(|room| &room.floor));
    things.map(|thing| &thing.item).chain(&state.adventurer().runes).map(AsRef::as_ref)
}

fn gods(state: &State) -> impl Iterator<Item = &str> {
    let shrine = state.room().and_then(|room| room.shrine.as_deref());
    state.campaign.favour.values().map(|favour| &*favour.god).chain(shrine)
}

fn named(name: &str) -> InlineTable {
    InlineTable::from_iter([("name", name)])
}

fn set_all(entry: &mut dyn TableLike, keys: &[&str], values: &InlineTable) -> Result<()> {
    keys.iter().for_each(|key| set(entry, key, values.get(key).map(|value| value.clone().decorated(" ", ""))));
    Ok(())
}

/// Evens out the spaces of a row that has gained or lost a key, unless the player has laid it out over several lines.
fn tidy(row: &mut InlineTable) {
    if !Value::from(row.clone()).decorated("", "").to_string().contains('\n') {
        row.fmt();
    }
}

fn rows_of<'t>(table: &'t mut dyn TableLike, name: &str, dice: Dice) -> Result<&'t mut dyn TableLike> {
    table.entry("name").or_insert(toml_edit::value(name));
    let takes = table.entry("dice").or_insert(toml_edit::value(dice.to_string())).as_str().unwrap_or_default();
    ensure!(takes.parse() == Ok(dice), "its table {name} takes {takes}, not {dice}");
    within(table, "rows")
}

/// The key of the row that a result leads to, which may be a run such as `2-4`.
pub(super) fn row_key(rows: &dyn TableLike, dice: Dice, result: i32) -> Option<String> {
    rows.iter().map(|(key, _)| key).find(|key| Range::parse(key, dice).is_ok_and(|it| it.has(result))).map(Into::into)
}

/// A row as the codex's loader reads it, without the keys that say nothing.
pub fn row_keys(row: &Row) -> InlineTable {
    let words = |words: &str| (!words.is_empty()).then(|| Value::from(words));
    let keys = [
        ("name", words(&row.name)),
        ("exits", row.exits.as_ref().map(|exits| exits.words().into())),
        ("unique", row.unique.then(|| true.into())),
        ("gate", (row.gate > 0).then(|| i64::from(row.gate).into())),
        ("foes", words(&row.foes)),
        ("loot", words(&row.loot)),
        ("features", (!row.features.is_empty()).then(|| row.features.iter().map(|id| &**id).collect())),
        ("leads_to", words(&row.leads_to)),
        ("text", words(&row.text)),
        ("do", words(&row.script.to_string())),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// An entry's keys, with each script of one step as plain text and not as a list.
fn keys_of(entry: &impl Serialize) -> Result<InlineTable> {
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
