//! A backup's tables, as they find places beside the player's own.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::DocumentMut;

use super::{ArchivedPack, PackFile, files_in};
use crate::codex::{Id, Source};
use crate::store::pack_editor::PackEditor;
use crate::store::{Store, files};

pub struct RestoredTables<'a> {
    store: &'a Store,
    made: Vec<PathBuf>,
    pub notices: Vec<String>,
}

impl<'a> RestoredTables<'a> {
    pub fn at(store: &'a Store) -> Self {
        Self { store, made: Vec::new(), notices: Vec::new() }
    }

    /// Removes all that it has made, as far as it can: the error that led here is the one worth telling.
    pub fn withdraw(self) {
        for path in self.made {
            fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).ok();
        }
    }

    /// Returns the name that the pack goes by here.
    pub fn place_pack(&mut self, pack: &ArchivedPack) -> Result<Id> {
        let is_usable = |folder: &Path| !folder.exists() || files_in(folder).is_ok_and(|own| own == pack.files);
        let name =
            Id::of(&files::first_free(&pack.name, '-', |name| is_usable(&self.store.pack_folder(&Id::of(name)))));
        if !self.store.pack_folder(&name).exists() {
            self.make_folder(self.store.pack_folder(&name), &pack.files)?;
        }
        if name != pack.name {
            let theirs = &pack.name;
            self.notices.push(format!("Your pack `{theirs}` differs from the backup's, which is now `{name}`."));
        }
        Ok(name)
    }

    /// Adds the entries that the book pack lacks. Where both have one, the player's stands.
    pub fn add_to_book(&mut self, book: &[PackFile], campaign: &str) -> Result<()> {
        let folder = self.store.book_folder();
        let editor = PackEditor::open(&folder)?;
        let own: HashSet<_> = editor.sources.iter().filter_map(|it| document(&it.text)).flat_map(entries).collect();
        let mut held_back = false;
        for file in book.iter().filter(|file| editor.sources.iter().all(|own| own.text != file.text)) {
            let (text, is_whole) = without(&file.text, &own);
            held_back |= !is_whole;
            if let Some(text) = text {
                let stem = Id::of(&Path::new(&file.path).with_extension("").to_string_lossy());
                let path = |stem: &str| folder.join(files::portable(&format!("{stem}.toml")));
                let stem = if stem.is_empty() { "entries" } else { &stem };
                let path = path(&files::first_free(stem, '-', |stem| !path(stem).exists()));
                files::replace(&path, text.as_bytes())?;
                self.made.push(path);
            }
        }
        if held_back {
            let path = |name: &str| self.store.root.join("restored-books").join(name);
            let aside = path(&files::first_free(&files::name_for(campaign), '-', |name| !path(name).exists()));
            let notice = "Where your book pack had an entry already, yours stands. The backup's book pack is in";
            self.notices.push(format!("{notice} {}.", aside.display()));
            self.make_folder(aside, book)?;
        }
        Ok(())
    }

    fn make_folder(&mut self, folder: PathBuf, pack: &[PackFile]) -> Result<()> {
        files::make_whole_folder(&folder, |draft| {
            pack.iter().try_for_each(|PackFile { path, text }| {
                let path = draft.join(if cfg!(windows) { files::portable(path) } else { path.clone() });
                files::make_parent(&path)?;
                files::replace(&path, text.as_bytes())
            })
        })?;
        self.made.push(folder);
        Ok(())
    }
}

fn document(text: &str) -> Option<DocumentMut> {
    Source::new("", text.to_owned()).guard().ok()?;
    text.parse().ok()
}

/// The section and id of each entry in a file.
fn entries(document: DocumentMut) -> Vec<(Id, Id)> {
    let sections = document.iter().filter_map(|(section, item)| Some((section, item.as_table_like()?)));
    sections.flat_map(|(section, all)| all.iter().map(move |(id, _)| (Id::of(section), Id::of(id)))).collect()
}

/// What is left of a file without some entries, if anything, and whether that is all of it.
fn without(text: &str, unwanted: &HashSet<(Id, Id)>) -> (Option<String>, bool) {
    let Some(mut document) = document(text) else { return (None, false) };
    let mut is_whole = true;
    for (section, entries) in
        document.iter_mut().filter_map(|(key, item)| Some((Id::of(&key), item.as_table_like_mut()?)))
    {
        let ids: Vec<_> = entries.iter().map(|(id, _)| id.to_owned()).collect();
        for id in ids.iter().filter(|id| unwanted.contains(&(section, Id::of(id)))) {
            entries.remove(id);
            is_whole = false;
        }
    }
    let rest = if is_whole { text.to_owned() } else { document.to_string() };
    ((is_whole || !entries(document).is_empty()).then_some(rest), is_whole)
}
