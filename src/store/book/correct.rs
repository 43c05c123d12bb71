//! Correcting and forgetting entries away from play, through the forms that they were typed in.

use anyhow::{Context, Result};

use super::recall::{self, Place};
use super::shelf::{set, within};
use super::{Book, Shelf, learn};
use crate::codex::{Codex, Id, Section, Slot};
use crate::rules::{Form, Page, book};

/// An entry of the book pack, or one row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    pub section: Section,
    pub id: Id,
    pub result: Option<i32>,
}

impl Book {
    /// The form that corrects something, if one does, and what that holds now.
    pub fn correction(&self, Subject { section, id, result }: &Subject) -> Option<(Form, String)> {
        let entries = &self.entries;
        let (form, fields) = match section {
            Section::Creature => (Form::Card(id.to_string().into()), recall::card(entries.creatures.get(id)?)),
            Section::Item => (Form::Purchase, vec![entries.items.get(id)?.description()]),
            Section::Sequence => {
                (Form::Room(Page::Named(id.to_string().into())), recall::room(self.row_at(&Place::Room(id.clone()))?))
            }
            Section::Table => {
                let (table, result) = (self.table(id)?, (*result)?);
                let page = Page::Listed { table: id.clone(), dice: *table.dice, result };
                let form = match Slot::all(entries.rules.depths.len()).find(|slot| slot.id() == **id) {
                    Some(Slot::Exits(_)) => Form::ExitType(page),
                    Some(Slot::Patrols(_)) => Form::Foes(page),
                    Some(Slot::Rooms(_) | Slot::Small(_) | Slot::Large(_)) => Form::Room(page),
                    _ if table.rows.iter().any(|row| row.exits.is_some()) => Form::Room(page),
                    _ => Form::Row(page),
                };
                let Form::Room(_) = form else { return Some((form.clone(), self.recall(&form).unwrap_or_default())) };
                (form, table.row(result).map(recall::room).unwrap_or_default())
            }
            _ => return None,
        };
        Some((form, recall::answer(&fields)))
    }

    /// An entry whose name has changed moves to its new id.
    pub fn correct(&mut self, rules: &Codex, subject: &Subject, typed: &str) -> Result<()> {
        let (form, _) = self.correction(subject).context("it is no longer in your book pack")?;
        let id = match &form {
            Form::Card(called) => {
                let card = book::read_card(typed, called)?.context("a creature needs its HP")?;
                self.keep_card(&card).map(|()| card.id)?
            }
            Form::Purchase => {
                let item = book::read_purchase(rules, typed)?.context("it needs a name")?;
                self.keep_item(&item).map(|()| item.id)?
            }
            Form::Room(page) => return self.keep_room(&self.place(page), book::read_room(typed)?),
            form => return self.learn(rules, form, typed),
        };
        if id == subject.id { Ok(()) } else { self.forget(subject) }
    }

    pub fn forget(&mut self, Subject { section, id, result }: &Subject) -> Result<()> {
        let shelf = Shelf::open(&self.folder)?;
        let mut leaf = shelf.holding(*section, id).context("it is no longer in your book pack")?;
        match result.zip(self.table(id)) {
            Some((result, table)) => {
                let rows = within(leaf.entry(*section, id)?, "rows")?;
                learn::row_key(rows, *table.dice, result).into_iter().for_each(|key| set(rows, &key, None));
            }
            None => leaf.remove(*section, id)?,
        }
        leaf.write()?;
        self.refresh();
        Ok(())
    }
}
