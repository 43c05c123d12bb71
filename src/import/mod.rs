//! Bringing in a player's book: its tables, catalogues and cards become TOML in one of their packs.
//!
//! `json`, `documents` and `cells` find the parts of each text, and `scans` and `pictures` those of each picture.
//! `tables`, `catalogues` and `cards` read them, once
//! every name in the book is known, and `shelve` writes them.

mod cards;
mod catalogues;
mod cells;
mod columns;
mod documents;
mod json;
mod part;
mod pictures;
mod progress;
mod report;
mod rolls;
mod scanned_rolls;
mod scans;
mod shelve;
mod tables;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use part::{Contents, Part};
pub use progress::Progress;
pub use report::{Coverage, Report};
use shelve::Entry;
pub use tables::slot_called;
use tables::{Draft, Identity};

use crate::codex::{Codex, Creature, Id, Source};
use crate::dice::Dice;
use crate::reader::Names;
use crate::scan;
use crate::store::{Store, files};

const MOST_FILES: usize = 500;
const MOST_PARTS: usize = 1_500;
const EXTENSIONS: [&str; 6] = ["csv", "tsv", "md", "markdown", "json", "txt"];

#[derive(Clone, Debug, Default)]
pub struct Import {
    /// Files and folders.
    pub paths: Vec<PathBuf>,
    /// Text that is in no file.
    pub pasted: Option<String>,
    /// For a lone table. A slot's id, or its code in the book, puts it in that slot.
    pub id: Option<String>,
    pub dice: Option<Dice>,
    /// The book pack, unless one is given.
    pub pack: Option<Id>,
    pub replace: bool,
    pub progress: Arc<Progress>,
}

impl Store {
    /// What cannot be read is skipped, and reported. If that is everything, it is an error and nothing is written.
    pub fn import(&self, import: &Import) -> Result<Report> {
        let (mut report, mut parts) = (Report::default(), Vec::new());
        let (pictures, texts): (Vec<_>, Vec<_>) =
            files_at(&import.paths)?.into_iter().partition(|path| is_one_of(&scan::EXTENSIONS, path));
        parts.extend(import.pasted.iter().flat_map(|text| parts_of(&Source::new("pasted", text.clone()))));
        for path in texts {
            match files::read(&path) {
                Ok(source) => parts.extend(parts_of(&source)),
                Err(why) => report.skip(&path.display().to_string(), &why),
            }
            ensure_few(&parts)?;
        }
        parts.iter_mut().for_each(|part| part.id = import.id.clone());
        if !pictures.is_empty() {
            let scanned = self.scan(&pictures, import, &mut report)?;
            parts.extend(self.parts_of_scans(&scanned, &mut report)?);
        }
        let is_for_one = import.id.is_some() || import.dice.is_some();
        ensure!(!is_for_one || parts.len() <= 1, "--id, --slot and --dice are for one table, and there are more");
        self.take_in(parts, import, report)
    }

    /// Imports every picture again from what was read of it, with the doubts that have been settled since.
    pub fn read_scans_again(&self) -> Result<Report> {
        let mut report = Report::default();
        let parts = self.parts_of_scans(&self.scans()?.files, &mut report)?;
        self.take_in(parts, &Import::default(), report)
    }

    fn take_in(&self, parts: Vec<Part>, import: &Import, mut report: Report) -> Result<Report> {
        ensure_few(&parts)?;
        let entries = read(parts, self.book().entries(), import, &mut report);
        if entries.is_empty() {
            bail!("{}", report.why_nothing());
        }
        self.shelve(entries, import, &mut report)?;
        if import.pack.is_none() {
            report.coverage = Some(Coverage::of(self.book().entries()));
        }
        Ok(report)
    }
}

/// Reads a text as an import would and writes nothing. Each entry must be one that the book pack can read back.
#[cfg(any(fuzzing, test))]
pub fn rehearse(source: &Source, book: &Codex) {
    for entry in read(parts_of(source), book, &Import::default(), &mut Report::default()) {
        let faults = Codex::of_book(vec![Source::new("entry.toml", entry.toml.clone())]).1;
        assert!(faults.errors().next().is_none(), "{faults}\n{}", entry.toml);
    }
}

fn ensure_few(parts: &[Part]) -> Result<()> {
    ensure!(parts.len() <= MOST_PARTS, "that is past the limit of {MOST_PARTS} tables and cards");
    Ok(())
}

fn is_one_of(extensions: &[&str], path: &Path) -> bool {
    path.extension().is_some_and(|it| extensions.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

fn files_at(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_known = |path: &Path| is_one_of(&EXTENSIONS, path) || is_one_of(&scan::EXTENSIONS, path);
    let is_shown = |it: &walkdir::DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for path in paths {
        for entry in walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
            let entry = entry.with_context(|| format!("cannot read {}", path.display()))?;
            if !entry.path().is_dir() && (entry.depth() == 0 || (entry.path().is_file() && is_known(entry.path()))) {
                files.push(entry.into_path());
            }
            ensure!(files.len() <= MOST_FILES, "that is past the limit of {MOST_FILES} files");
        }
    }
    Ok(files)
}

fn parts_of(source: &Source) -> Vec<Part> {
    let path = Path::new(&source.path);
    let text = source.text.trim_start_matches('\u{feff}');
    let is_json = is_one_of(&["json"], path);
    let mut parts = if is_json { json::parts(text) } else { documents::parts(text) };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_alone = parts.len() == 1;
    for (nth, part) in (1..).zip(&mut parts) {
        part.file = source.path.clone();
        if part.key.is_empty() && (is_alone || part.title.is_empty()) {
            part.key = if is_alone { stem.to_string() } else { format!("{stem}-{nth}") };
        }
    }
    parts
}

/// The entries that the parts give. Every name is learnt before any words are read, so their order is no matter.
fn read(mut parts: Vec<Part>, book: &Codex, import: &Import, report: &mut Report) -> Vec<Entry> {
    let (rules, mut names) = (Codex::core(), Names::default());
    let (mut drafts, mut cards, mut catalogue) = (Vec::<Draft>::new(), Vec::new(), catalogues::Catalogue::default());
    // A slot goes to the table that has its code, before one whose title only sounds like it.
    let is_slot = |name: &str| tables::slot_called(&rules, name).is_some();
    parts.sort_by_cached_key(|it| tables::code_in(&it.title).is_some_and(|code| !is_slot(code) && is_slot(&it.title)));
    for part in parts {
        let label = part.label();
        let identity = |drafts: &[Draft], report: &mut Report| Identity::of(&part, import, &rules, drafts, report);
        let taken = match &part.contents {
            Err(why) => Err(anyhow::anyhow!("{why:#}")),
            Ok(Contents::Card(card)) => {
                cards.push((card.clone(), part.file.clone(), part.doubts.clone()));
                Ok(())
            }
            Ok(Contents::Catalogue(records)) => catalogue.take(&part, records),
            Ok(Contents::Table(grid)) => identity(&drafts, report)
                .and_then(|identity| Draft::of(grid.clone(), identity, import, report))
                .map(|draft| drafts.push(draft)),
        };
        if let Err(why) = taken {
            report.skip(&label, &why);
        }
    }
    cards.iter().for_each(|(card, ..)| cards::learn_name(card, &mut names));
    drafts.iter().for_each(|draft| catalogue.take_from_table(draft));
    catalogue.learn_names(&rules, &mut names);
    drafts.iter().for_each(|draft| draft.learn_names(&mut names));

    names.learn_from(book);
    let reader = import.pack.is_none().then_some(&names);
    let gated = book.tables.values().flat_map(|table| &table.rows).filter(|row| row.gate > 0);
    let (mut entries, mut bosses) = (Vec::new(), Vec::from_iter(gated.flat_map(|row| cards::fought_in(&row.script))));
    for draft in &drafts {
        match draft.rows(reader, report) {
            Ok(rows) => {
                bosses.extend(rows.iter().filter(|row| row.gate > 0).flat_map(|row| cards::fought_in(&row.script)));
                entries.push(draft.entry(&rows, reader.is_some()));
            }
            Err(why) => report.skip(&draft.identity.label, &why),
        }
    }
    let mut creatures = Vec::new();
    for (card, file, doubts) in &cards {
        let mut odd = Vec::new();
        let read = cards::read(card, &names, &bosses, &mut odd);
        report.warnings.extend(odd.iter().map(|why| format!("{file}, {}: {why}", card.get(&["name"]))));
        match read {
            Ok(creature) => creatures.push((Creature { doubts: doubts.clone(), ..creature }, file)),
            Err(why) => report.skip(&format!("{file}, {}", card.get(&["name"])), &why),
        }
    }
    entries.extend(cards::entries(&creatures, report));
    entries.extend(catalogue.entries(&rules, &names, report));
    entries
}
