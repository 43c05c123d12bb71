//! Changing one entry of a pack in place, keeping the player's comments and layout.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use toml_edit::{DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::{files, readable_part};
use crate::codex::{Id, Section, Source};

const HEADING: &str = "# From your own book. d66 adds to this file as you play, and keeps your comments.\n\n";

/// A pack's files, locked against other copies of the app from before they are read until after they are written.
pub struct PackEditor {
    folder: PathBuf,
    pub sources: Vec<Source>,
    _lock: File,
}

/// One file of a pack, open for changes.
pub struct OpenFile {
    path: PathBuf,
    document: DocumentMut,
    heading: &'static str,
}

impl PackEditor {
    pub fn open(folder: &Path) -> Result<Self> {
        files::make_folder(folder)?;
        let lock = File::create(folder.join(".lock")).and_then(|file| file.lock().map(|()| file));
        let lock = lock.with_context(|| format!("cannot write in {}", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), sources: readable_part(folder)?.0, _lock: lock })
    }

    /// The file that has an entry, wherever the player has moved it. Of two, the loader heeds the last.
    pub fn holding(&self, section: Section, id: &Id) -> Option<OpenFile> {
        let has_it = |file: &OpenFile| {
            let entries = file.document.get(&section.to_string()).and_then(Item::as_table_like);
            entries.is_some_and(|entries| key_of(entries, id).is_some())
        };
        let likely = self.sources.iter().rev().filter(|source| source.text.contains(&section.to_string()));
        likely.filter_map(OpenFile::read).find(has_it)
    }

    /// The file that has an entry, or else the one that it belongs in. A file with a fault is never written over.
    pub fn file_for(&self, section: Section, id: &Id) -> Result<OpenFile> {
        if let Some(file) = self.holding(section, id) {
            return Ok(file);
        }
        let path = self.path_for(section, id);
        match self.sources.iter().find(|source| Path::new(&source.path) == path) {
            Some(source) => OpenFile::read(source).with_context(|| format!("{} is not valid TOML", source.path)),
            None if path.exists() => {
                Err(files::read(&path).err().unwrap_or_else(|| anyhow!("cannot read {}", path.display())))
            }
            None => Ok(OpenFile { path, document: DocumentMut::new(), heading: HEADING }),
        }
    }

    /// Each table has a file to itself, and each other kind of entry shares one.
    pub fn path_for(&self, section: Section, id: &Id) -> PathBuf {
        self.folder.join(match section {
            Section::Table => format!("table-{:.100}.toml", id),
            _ => format!("{section}s.toml"),
        })
    }
}

impl OpenFile {
    fn read(source: &Source) -> Option<Self> {
        source.guard().ok()?;
        Some(Self { path: source.path.clone().into(), document: source.text.parse().ok()?, heading: "" })
    }

    pub fn entry(&mut self, section: Section, id: &Id) -> Result<&mut dyn TableLike> {
        let entries = within(self.document.as_table_mut(), &section.to_string())?;
        let key = key_of(entries, id).unwrap_or_else(|| id.to_string());
        within(entries, &key)
    }

    pub fn remove(&mut self, section: Section, id: &Id) -> Result<()> {
        let entries = within(self.document.as_table_mut(), &section.to_string())?;
        if let Some(key) = key_of(entries, id) {
            entries.remove(&key);
        }
        Ok(())
    }

    pub fn rename(&mut self, section: Section, from: &Id, to: &Id) -> Result<()> {
        let entries = within(self.document.as_table_mut(), &section.to_string())?;
        let old = key_of(entries, from).context("it is no longer in your book pack")?;
        let comments = entries.key(&old).map(|key| key.leaf_decor().clone()).unwrap_or_default();
        let entry = entries.remove(&old).unwrap_or_default();
        entries.entry_format(&Key::new(&**to).with_leaf_decor(comments)).or_insert(entry);
        Ok(())
    }

    /// What the file holds, without the heading that a new one is given.
    pub fn body(&self) -> String {
        self.document.to_string()
    }

    pub fn source(&self) -> Source {
        Source::new(self.path.display().to_string(), format!("{}{}", self.heading, self.document))
    }

    pub fn write(&self) -> Result<()> {
        files::replace(&self.path, self.source().text.as_bytes())
    }

    /// Writes it or, if it is one of ours with nothing left in it, removes it.
    pub fn write_or_remove(&self) -> Result<()> {
        if self.source().text.trim_end() == HEADING.trim_end() || self.source().text.trim().is_empty() {
            return if self.path.exists() { Ok(std::fs::remove_file(&self.path)?) } else { Ok(()) };
        }
        self.write()
    }

    /// What an entry holds, apart from its layout.
    pub fn values(&self, section: Section, id: &Id) -> Option<toml::Table> {
        let entries = self.document.get(&section.to_string())?.as_table_like()?;
        let entry = entries.get(&key_of(entries, id)?)?.clone().into_value().ok()?.decorated("", "");
        toml_edit::de::from_str::<toml::Table>(&format!("entry = {entry}")).ok()?.remove("entry")?.try_into().ok()
    }
}

fn key_of(entries: &dyn TableLike, id: &Id) -> Option<String> {
    entries.iter().map(|(key, _)| key).find(|key| Id::of(key) == *id).map(str::to_owned)
}

/// The table under a key, made if need be.
pub fn within<'t>(table: &'t mut dyn TableLike, key: &str) -> Result<&'t mut dyn TableLike> {
    if !table.contains_key(key) {
        let mut new = Table::new();
        // `[table]` needs no heading of its own, but a table with no rows yet needs `[table.id.rows]`.
        new.set_implicit(key != "rows");
        table.insert(key, Item::Table(new));
    }
    table.get_mut(key).and_then(Item::as_table_like_mut).with_context(|| format!("`{key}` is not a TOML table"))
}

/// Gives a key a value, or with none removes it. The comments round it stay either way.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    match (table.get_mut(key), value) {
        (Some(Item::Value(old)), Some(new)) if is_same(old, &new) => {}
        (Some(Item::Value(old)), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => {
            table.insert(key, Item::Value(new));
        }
        (_, None) => {
            let above = table.key(key).and_then(|key| key.leaf_decor().prefix().cloned());
            let beside = table.remove(key).and_then(|old| old.as_value()?.decor().suffix().cloned());
            let around = [above, beside];
            let lines = around.iter().flatten().filter_map(|raw| raw.as_str()).flat_map(str::lines);
            let comments: String = lines.filter(|it| it.contains('#')).map(|it| format!("{}\n", it.trim())).collect();
            if let Some((mut first, _)) = table.iter_mut().next().filter(|_| !comments.is_empty()) {
                let own = first.leaf_decor().prefix().and_then(|raw| raw.as_str()).unwrap_or_default().to_owned();
                first.leaf_decor_mut().set_prefix(comments + &own);
            }
        }
    }
}

/// Gives some keys the values that they have in another table, and removes those that have none there.
pub fn set_all(entry: &mut dyn TableLike, keys: &[&str], values: &InlineTable) {
    for key in keys {
        set(entry, key, values.get(key).map(|value| value.clone().decorated(" ", "")));
    }
}

/// Whether two values differ only in layout and comments.
fn is_same(old: &Value, new: &Value) -> bool {
    let bare = |value: &Value| value.to_string().trim().parse::<toml::Value>().ok();
    bare(&old.clone().decorated("", "")) == bare(new)
}
