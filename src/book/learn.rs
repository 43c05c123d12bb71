//! Writing down what the player has typed. Typing something else for the same page corrects it.

use anyhow::Result;
use toml_edit::{Array, InlineTable, Value};

use super::Book;
use super::recall::{self, EntryAddress};
use crate::codex::notation::{Manoeuvre, Several, Written};
use crate::codex::{Codex, Id, Item, Noun, Section};
use crate::rules::{Field, FilledForm, Form, Occasion, paper};
use crate::state::{Foe, State};
use crate::store::pack_editor::{set, within};

impl Book {
    /// Keeps the answer to a form. `rules` is the campaign's codex, whose own things are not the player's to keep.
    pub fn learn(&mut self, rules: &Codex, form: &Form, typed: &str) -> Result<()> {
        let typed = typed.trim();
        let filled = FilledForm::read(form.fields(), typed)?;
        if filled.is_blank() || self.recall(form).as_ref() == Some(&filled) {
            return Ok(());
        }
        match form {
            Form::Room(page) => {
                let (name, first) = (paper::read_room(typed)?.name, self.first_of_sequence(page));
                let is_first = self.row_at(&first).is_some_and(|first| first.name == name);
                self.keep_room(&if is_first { first } else { self.place(page) }, typed)
            }
            Form::ExitType(page) => self.keep_exits(&self.place(page), typed),
            Form::Foes(page) => self.keep_foes(&self.place(page), typed),
            Form::Row(page) => match self.place(page) {
                place @ EntryAddress::Row { .. } => self.keep_row(&place, typed),
                EntryAddress::Room(_) => Ok(()),
            },
            Form::Table(id) => self.keep_table(id, paper::read_table(typed)?),
            Form::Card(called) => paper::read_card(typed, called)?.map_or(Ok(()), |card| self.keep_card(&card)),
            Form::Xp(name) => self.add_to(Section::Creature, name, "xp", i64::from(paper::count(typed)?).into()),
            Form::Outcome { occasion, title, words } if words.is_empty() => {
                let (section, key) = match occasion {
                    Occasion::Prime => (Section::Creature, "prime"),
                    Occasion::Mishap => (Section::Creature, "mishap"),
                    Occasion::Gift => (Section::God, "gift"),
                    Occasion::Use | Occasion::Special | Occasion::Row => (Section::Item, "use"),
                };
                self.add_to(section, title, key, paper::outcome(typed)?.to_string().into())
            }
            // What came of a card's own words may depend on the moment, so it is kept beside the card, to offer again.
            Form::Outcome { words, .. } => {
                let keys = [("label", words.to_string()), ("do", paper::outcome(typed)?.to_string())];
                let keys = InlineTable::from_iter(keys);
                self.write_keys(Section::Action, &recall::outcome_id(words), &["label", "do"], &keys)
            }
            Form::Worth { god, offering } => {
                let points = i64::from(paper::count(typed)?.min(u8::MAX.into()));
                self.amend(Section::God, &Id::of(god), |entry| {
                    set(entry, "name", Some((&**god).into()));
                    set(within(entry, "likes")?, &Id::of(offering), Some(points.into()));
                    Ok(())
                })
            }
            Form::Recipe => self.keep_recipe(rules, &filled),
            Form::WhichDie { card, interrupt } => self.keep_die(card, interrupt, typed),
            // What these bring into play is kept by `observe`, or belongs to the moment.
            Form::Join
            | Form::Manoeuvre
            | Form::Armour
            | Form::Scroll
            | Form::God
            | Form::Boss
            | Form::Lair(_)
            | Form::Doubt(_)
            | Form::Loot(_)
            | Form::FoeDamage(_)
            | Form::Purchase
            | Form::Price(_)
            | Form::EdgeSquares => Ok(()),
        }
    }

    /// Keeps the cards, things, manoeuvres and gods that have just come into play, whichever form or edit they came by.
    pub fn observe(&mut self, rules: &Codex, before: &State, after: &State) -> Result<()> {
        let is_newcomer = |foe: &&Foe| before.foes().iter().all(|old| old.card.id != foe.card.id);
        for foe in after.foes().iter().filter(is_newcomer) {
            if self.card_id(&foe.card).is_none() && !rules.creatures.contains_key(&foe.card.id) {
                self.keep_card(&foe.card)?;
            }
        }
        for item in items(after).filter(|&item| !items(before).any(|old| old == item)) {
            // A bare name says less than whatever is known of it already.
            let is_news = |known: &Item| *item.description() != *item.name && item.description() != known.description();
            if !rules.items.contains_key(&item.id) && self.entries.items.get(&item.id).is_none_or(|it| is_news(it)) {
                self.keep_item(rules, item)?;
            }
        }
        let adventurer = after.adventurer();
        for manoeuvre in adventurer.manoeuvres.iter().filter(|it| !before.adventurer().manoeuvres.contains(it)) {
            self.keep_manoeuvre(&adventurer.weapon, manoeuvre)?;
        }
        for god in gods(after).filter(|&god| !gods(before).any(|old| old == god)) {
            if !self.entries.gods.contains_key(&Id::of(god)) && !rules.gods.contains_key(&Id::of(god)) {
                self.write_keys(Section::God, &Id::of(god), &["name"], &named(god))?;
            }
        }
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
        if is_known { self.write_keys(section, &id, &[key], &keys) } else { Ok(()) }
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
            for tier in tiers.iter_mut().filter_map(Value::as_array_mut) {
                tier.retain(|old| !is_old(old));
            }
            match tiers.get_mut(0).and_then(Value::as_array_mut) {
                Some(first) => first.push(manoeuvre.words()),
                None => tiers.push(Array::from_iter([manoeuvre.words()])),
            }
            Ok(())
        })
    }

    /// A recipe is an action, under the id of what it makes, that takes the ingredients.
    fn keep_recipe(&mut self, rules: &Codex, filled: &FilledForm) -> Result<()> {
        let (makes, from) = (&filled[Field::Makes], &filled[Field::From]);
        if makes.is_empty() || from.is_empty() {
            return Ok(());
        }
        let item = rules.item_called(&Noun::new(&makes.parse::<Several>()?.noun.text))?;
        let keys = InlineTable::from_iter([("label", format!("Make {}", item.name)), ("do", format!("[lose {from}]"))]);
        self.write_keys(Section::Action, &item.id, &["label", "do"], &keys)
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
