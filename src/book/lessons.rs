//! What the book pack learns from an answer is kept with that answer's record, so that undo can take it back.

use anyhow::Result;
use toml::{Table, Value};

use super::Book;
use crate::codex::{Id, Section};
use crate::game::Lesson;
use crate::store::pack_editor::{OpenFile, PackEditor, set, within};

const ROWS: &str = "rows";

/// What has changed in an entry. A table's rows come apart from its heading, as other campaigns may add to it.
pub(super) fn between(section: Section, id: Id, mut before: Option<Table>, mut after: Option<Table>) -> Vec<Lesson> {
    let (old_rows, new_rows) = (take_rows(section, &mut before), take_rows(section, &mut after));
    let lesson = |row: Option<&String>, before: Option<&Value>, after: Option<&Value>| {
        let (before, after) = (before.map(Value::to_string), after.map(Value::to_string));
        (before != after).then(|| Lesson { section, id, row: row.cloned(), before, after })
    };
    let entry = lesson(None, before.map(Value::Table).as_ref(), after.map(Value::Table).as_ref());
    let keys = new_rows.keys().chain(old_rows.keys().filter(|key| !new_rows.contains_key(*key)));
    entry.into_iter().chain(keys.filter_map(|key| lesson(Some(key), old_rows.get(key), new_rows.get(key)))).collect()
}

fn take_rows(section: Section, entry: &mut Option<Table>) -> Table {
    let rows = entry.as_mut().filter(|_| section == Section::Table).and_then(|table| table.remove(ROWS));
    rows.and_then(|rows| rows.try_into().ok()).unwrap_or_default()
}

impl Book {
    /// Takes back some lessons, the latest first. What has been changed again since is left as it is.
    pub fn unlearn(&mut self, lessons: &[Lesson]) -> Result<()> {
        lessons.iter().rev().try_for_each(|lesson| self.turn(lesson, lesson.after.as_deref(), lesson.before.as_deref()))
    }

    pub fn relearn(&mut self, lessons: &[Lesson]) -> Result<()> {
        lessons.iter().try_for_each(|lesson| self.turn(lesson, lesson.before.as_deref(), lesson.after.as_deref()))
    }

    /// Changes what a lesson is about from one value to another, if it still has the first.
    fn turn(&mut self, lesson: &Lesson, from: Option<&str>, to: Option<&str>) -> Result<()> {
        let (from, to) = (from.map(str::parse::<Value>).transpose()?, to.map(str::parse::<Value>).transpose()?);
        let editor = PackEditor::open(&self.folder)?;
        let mut file = editor.file_for(lesson.section, &lesson.id)?;
        let mut entry = file.values(lesson.section, &lesson.id);
        let rows = take_rows(lesson.section, &mut entry);
        match (&lesson.row, to) {
            (Some(row), to) if entry.is_some() && rows.get(row) == from.as_ref() => {
                let rows = within(file.entry(lesson.section, &lesson.id)?, ROWS)?;
                match (rows.get_mut(row).and_then(|old| old.as_table_like_mut()), &from, &to) {
                    (Some(old), Some(Value::Table(from)), Some(Value::Table(to))) => change_keys(old, from, to)?,
                    _ => set(rows, row, to.as_ref().map(editable).transpose()?),
                }
            }
            (None, to) if entry.clone().map(Value::Table) == from => {
                turn_entry(&mut file, lesson, entry, to, !rows.is_empty())?
            }
            _ => return Ok(()),
        }
        file.write_or_remove()?;
        self.refresh();
        Ok(())
    }
}

fn turn_entry(
    file: &mut OpenFile,
    lesson: &Lesson,
    from: Option<Table>,
    to: Option<Value>,
    has_rows: bool,
) -> Result<()> {
    match to {
        Some(Value::Table(to)) => {
            let entry = file.entry(lesson.section, &lesson.id)?;
            change_keys(entry, &from.unwrap_or_default(), &to)?;
            if lesson.section == Section::Table { within(entry, ROWS).map(drop) } else { Ok(()) }
        }
        // The rows that are left need their heading.
        _ if has_rows => Ok(()),
        _ => file.remove(lesson.section, &lesson.id),
    }
}

/// Only the keys that differ are written, so the player's comments and layout stay.
fn change_keys(entry: &mut dyn toml_edit::TableLike, from: &Table, to: &Table) -> Result<()> {
    for key in to.keys().chain(from.keys()).filter(|key| from.get(*key) != to.get(*key)) {
        set(entry, key, to.get(key).map(editable).transpose()?);
    }
    Ok(())
}

fn editable(value: &Value) -> Result<toml_edit::Value> {
    Ok(value.to_string().parse::<toml_edit::Value>()?.decorated(" ", ""))
}
