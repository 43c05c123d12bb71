//! Writing what was read, a file to an entry, without undoing what the player has typed or corrected.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::report::{Outcome, Shelved};
use super::{Import, Report};
use crate::book::keys_of;
use crate::codex::{Codex, IMPORTED, Id, Layer, Section, Slot, Source, Standard};
use crate::store::pack_editor::PackEditor;
use crate::store::{Store, files};
use crate::text::{self, joined};

pub struct Entry {
    pub section: Section,
    pub id: Id,
    pub toml: String,
    pub from: String,
    pub about: String,
    pub slot: Option<Slot>,
}

/// What was last written to a file, so that a difference is known to be the player's.
#[derive(PartialEq, Serialize, Deserialize)]
struct Receipt {
    from: String,
    hash: String,
}

pub fn comment(words: &str) -> String {
    format!("# {}", words.replace(text::is_unsafe, " "))
}

fn hash(text: impl AsRef<[u8]>) -> String {
    Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

impl Entry {
    pub fn of(section: Section, id: Id, value: &impl Serialize, from: &str) -> Result<Self> {
        let mut keys = keys_of(value)?;
        keys.remove("id");
        let toml = format!("[{section}.{id}]\n{}", keys.into_table());
        Ok(Self { section, id, toml, from: from.into(), about: String::new(), slot: None })
    }

    fn file_name(&self) -> String {
        Path::new(&self.from).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn text(&self) -> String {
        let heading = format!("Imported from {}. Edit it freely; `d66 check` reports any faults.", self.file_name());
        format!("{}\n{}", comment(&heading), self.toml)
    }

    fn clash(&self) -> String {
        format!("there is already a {} `{}`; pass --replace, or another --id", self.section, self.id)
    }

    fn shelved(self, path: String, outcome: Outcome) -> Shelved {
        let (kind, slot) = (self.section.to_string(), self.slot.map(Slot::id));
        Shelved { kind, id: self.id, about: self.about, slot, path, outcome }
    }
}

impl Store {
    pub(super) fn shelve(&self, entries: Vec<Entry>, import: &Import, report: &mut Report) -> Result<()> {
        for entry in &entries {
            let failed = || format!("cannot import {}", entry.from);
            Source::new(entry.id.to_string(), entry.text()).parse::<serde::de::IgnoredAny>().with_context(failed)?;
        }
        match &import.pack {
            Some(pack) => self.shelve_in_pack(entries, pack, import.replace, report),
            None => self.shelve_in_book(entries, import.replace, report),
        }
    }

    fn shelve_in_book(&self, entries: Vec<Entry>, replace: bool, report: &mut Report) -> Result<()> {
        let folder = self.book_folder().join(IMPORTED);
        let receipts_path = folder.join("receipts.json");
        let kept = fs::read(&receipts_path).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let mut receipts: BTreeMap<String, Receipt> = kept.unwrap_or_default();
        let mut typed = PackEditor::open(&self.book_folder())?;
        typed.sources.retain(|source| !source.is_imported());
        let is_alone = entries.len() == 1;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        for entry in entries {
            let name = format!("{}-{}.toml", entry.section, entry.id);
            let (path, text) = (folder.join(&name), entry.text());
            let new = Receipt { from: entry.file_name(), hash: hash(&text) };
            let (stored, last) = (fs::read(&path).ok().map(hash), receipts.get(&name));
            let holder = typed.holding(entry.section, &entry.id);
            let outcome = match (&stored, last) {
                _ if holder.is_some() && !replace => None,
                (None, _) => Some(Outcome::New),
                (Some(stored), _) if *stored == new.hash => Some(Outcome::Unchanged),
                _ if replace => Some(Outcome::Updated),
                (Some(stored), Some(last)) if last.from == new.from => {
                    Some(if *stored == last.hash { Outcome::Updated } else { Outcome::Corrected })
                }
                _ => None,
            };
            let Some(outcome) = outcome else {
                ensure!(!is_alone, entry.clash());
                report.skip(&entry.from, &anyhow::anyhow!(entry.clash()));
                continue;
            };
            match outcome {
                Outcome::New => files::write(&path, &text)?,
                Outcome::Updated => files::replace(&path, text.as_bytes())?,
                Outcome::Unchanged | Outcome::Corrected => {}
            }
            if outcome != Outcome::Corrected {
                receipts.insert(name, new);
            }
            if let Some(mut holder) = holder {
                holder.remove(entry.section, &entry.id)?;
                holder.write_or_remove()?;
                let rest = holder.source();
                typed.sources.retain(|source| source.path != rest.path);
                typed.sources.push(rest);
            }
            report.entries.push(entry.shelved(path.display().to_string(), outcome));
        }
        files::replace(&receipts_path, &serde_json::to_vec_pretty(&receipts)?)
    }

    /// Unlike the book pack, another must be whole: a campaign would not play with it otherwise.
    fn shelve_in_pack(&self, entries: Vec<Entry>, pack: &Id, replace: bool, report: &mut Report) -> Result<()> {
        ensure!(!pack.is_empty(), "a pack's name needs a letter or a digit");
        let Ok([entry]) = <[_; 1]>::try_from(entries) else { bail!("--pack takes one table at a time") };
        let check = |sources| {
            let mut layers = Layer::core_and_content(Source::bundled()).to_vec();
            layers.push(Layer { standard: Standard::Pack, sources });
            Codex::load(&layers).map(drop).with_context(|| format!("cannot import {}", entry.from))
        };
        let folder = self.pack_folder(pack);
        if !folder.exists() {
            check(vec![Source::new(format!("{}.toml", entry.id), entry.text())])?;
        }
        let editor = PackEditor::open(&folder)?;
        let is_new = editor.holding(entry.section, &entry.id).is_none();
        ensure!(is_new || replace, entry.clash());
        let mut holder = editor.file_for(entry.section, &entry.id)?;
        holder.remove(entry.section, &entry.id)?;
        let written = Source::new(holder.source().path, joined([holder.body().trim_end(), &entry.text()], "\n\n"));
        let others = editor.sources.iter().filter(|source| source.path != written.path);
        check(others.chain([&written]).cloned().collect())?;
        files::replace(written.path.as_ref(), written.text.as_bytes())?;
        report.entries.push(entry.shelved(written.path, if is_new { Outcome::New } else { Outcome::Updated }));
        Ok(())
    }
}
