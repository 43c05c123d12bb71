//! Every change to the book pack: one entry, read and written under the pack's lock.

use anyhow::{Result, ensure};
use toml_edit::{InlineTable, TableLike};

use super::{Book, lessons};
use crate::codex::{Id, Section};
use crate::store::pack_editor::{PackEditor, set_all};
use crate::text;

impl Book {
    pub(super) fn write_keys(&mut self, section: Section, id: &Id, keys: &[&str], values: &InlineTable) -> Result<()> {
        self.move_and_write(section, id, id, keys, values)
    }

    pub(super) fn move_and_write(
        &mut self,
        section: Section,
        from: &Id,
        to: &Id,
        keys: &[&str],
        values: &InlineTable,
    ) -> Result<()> {
        self.move_and_amend(section, from, to, |entry| {
            set_all(entry, keys, values);
            Ok(())
        })
    }

    pub(super) fn amend(
        &mut self,
        section: Section,
        id: &Id,
        change: impl FnOnce(&mut dyn TableLike) -> Result<()>,
    ) -> Result<()> {
        self.move_and_amend(section, id, id, change)
    }

    /// An entry takes its comments and other keys to its new id, which must be free.
    fn move_and_amend(
        &mut self,
        section: Section,
        from: &Id,
        to: &Id,
        change: impl FnOnce(&mut dyn TableLike) -> Result<()>,
    ) -> Result<()> {
        ensure!(!to.is_empty(), "it has no name to keep it under");
        let editor = PackEditor::open(&self.folder)?;
        let mut file = editor.file_for(section, from)?;
        let before = file.values(section, from);
        if from != to {
            let is_free = editor.holding(section, to).is_none();
            ensure!(is_free, "another {section} is called {}; rename or forget that one first", text::title(to));
            file.rename(section, from, to)?;
        }
        change(file.entry(section, to)?)?;
        file.write()?;
        let after = file.values(section, to);
        if from == to {
            self.lessons.extend(lessons::between(section, *to, before, after));
        } else {
            self.lessons.extend(lessons::between(section, *from, before, None));
            self.lessons.extend(lessons::between(section, *to, None, after));
        }
        self.refresh();
        Ok(())
    }
}
