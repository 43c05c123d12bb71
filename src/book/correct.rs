//! Correcting and forgetting entries away from play, through the forms that they were typed in.

use anyhow::{Context, Result, ensure};

use super::recall::{self, EntryAddress};
use super::{Book, rows};
use crate::codex::{Codex, Id, Section, Slot};
use crate::game::MOST_TEXT;
use crate::rules::{BookPage, Field, Form, fields, paper};
use crate::store::pack_editor::{PackEditor, set, within};

/// An entry of the book pack, or one row of a table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookEntry {
    pub section: Section,
    pub id: Id,
    pub result: Option<i32>,
}

impl Book {
    /// The form that corrects something, if one does, and what that holds now.
    pub fn correction(&self, BookEntry { section, id, result }: &BookEntry) -> Option<(Form, String)> {
        let entries = &self.entries;
        let (form, filled) = match section {
            Section::Creature => (Form::Card(id.to_string().into()), recall::card(entries.creatures.get(id)?)),
            Section::Item => (
                Form::Purchase,
                recall::filled(fields::PURCHASE, [(Field::What, entries.items.get(id)?.description())]),
            ),
            Section::Sequence => (
                Form::Room(BookPage::Named(id.to_string().into())),
                recall::room(self.row_at(&EntryAddress::Room(*id))?),
            ),
            Section::Table => {
                let (table, result) = (self.table(id)?, (*result)?);
                let page = BookPage::Listed { table: *id, dice: *table.dice, result };
                let form = match Slot::all(entries.rules.depths.len())
                    .find(|slot| slot.id() == *id)
                    .or_else(|| Slot::of_a_lair(id))
                {
                    Some(Slot::Exits(_)) => Form::ExitType(page),
                    Some(Slot::Patrols(_)) => Form::Foes(page),
                    Some(Slot::Rooms(_) | Slot::Small(_) | Slot::Large(_)) => Form::Room(page),
                    _ if table.rows.iter().any(|row| row.exits.is_some()) => Form::Room(page),
                    _ => Form::Row(page),
                };
                let filled =
                    if let Form::Room(_) = form { table.row(result).map(recall::room) } else { self.recall(&form) };
                return Some((form, filled.map(|it| it.to_string()).unwrap_or_default()));
            }
            _ => return None,
        };
        Some((form, filled.to_string()))
    }

    /// An entry whose name has changed moves to its new id.
    pub fn correct(&mut self, rules: &Codex, subject: &BookEntry, typed: &str) -> Result<()> {
        let (form, shown) = self.correction(subject).context("it is no longer in your book pack")?;
        if typed == shown {
            return Ok(());
        }
        ensure!(typed.chars().count() <= MOST_TEXT, "that is past the limit of {MOST_TEXT} characters");
        match &form {
            Form::Card(called) => {
                self.correct_card(&subject.id, &paper::read_card(typed, called)?.context("a creature needs its HP")?)
            }
            Form::Purchase => {
                self.correct_item(rules, &subject.id, &paper::read_purchase(rules, typed)?.context("it needs a name")?)
            }
            Form::Room(page) => self.keep_room(&self.place(page), typed),
            form => self.learn(rules, form, typed),
        }
    }

    pub fn forget(&mut self, BookEntry { section, id, result }: &BookEntry) -> Result<()> {
        let editor = PackEditor::open(&self.folder)?;
        let mut file = editor.holding(*section, id).context("it is no longer in your book pack")?;
        match result.zip(self.table(id)) {
            Some((result, table)) => {
                let rows = within(file.entry(*section, id)?, "rows")?;
                if let Some(key) = rows::row_key(rows, *table.dice, result) {
                    set(rows, &key, None);
                }
            }
            None => file.remove(*section, id)?,
        }
        file.write()?;
        self.refresh();
        Ok(())
    }
}
