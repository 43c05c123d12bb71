use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;

use super::lairs;
use super::output::{say, say_json};
use crate::codex::{Codex, Faults, Id, Layer, Source, Standard};
use crate::import::Coverage;
use crate::proof::{self, MOST_STATES, Proof};
use crate::store::{Store, layers_at, readable_part};
use crate::text::{self, counted};

/// Validate the bundled codex, your book pack and your other packs, and prove lairs fair
#[derive(clap::Args)]
pub struct Check {
    /// A TOML file, a folder of them, the name of an installed pack, or a bundled lair's id
    path: Option<PathBuf>,
    /// Hold it to the standard of a book pack, which may have gaps. With no path, check your own alone
    #[arg(long)]
    book: bool,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
    /// The most states to explore in proving a lair
    #[arg(long, value_name = "N", default_value_t = MOST_STATES)]
    max_states: usize,
    /// Print a lair's puzzle dependencies, in Graphviz's DOT, and prove nothing
    #[arg(long, value_name = "LAIR", conflicts_with_all = ["json", "responses"])]
    graph: Option<Id>,
    /// Print which verbs each thing of a lair answers, and prove nothing
    #[arg(long, value_name = "LAIR", conflicts_with = "json")]
    responses: Option<Id>,
}

/// A codex that has been read, unless there was an error, and what is wrong with it.
struct Checked {
    /// The pack that lies over the bundled codex.
    path: Option<PathBuf>,
    codex: Option<Codex>,
    faults: Faults,
}

impl Check {
    pub fn run(self, store: &Store) -> Result<()> {
        let (path, only_lair) = self.subject(store)?;
        let mut all = vec![self.load(store, path)?];
        let packs = if self.path.is_none() && !self.book { store.installed_packs() } else { Vec::new() };
        all.extend(packs.iter().map(|pack| check_pack(store.pack_folder(pack))));
        if let Some(id) = self.graph.as_ref().or(self.responses.as_ref()) {
            let holder = all.iter().position(|it| it.codex.as_ref().is_some_and(|codex| codex.listing(id).is_some()));
            let Checked { codex, faults, .. } = all.swap_remove(holder.unwrap_or(0));
            let codex = codex.ok_or(faults)?;
            let lair = lairs::find(&codex, id)?;
            return if self.graph.is_some() { say(proof::graph(&codex, lair)) } else { lairs::responses(lair) };
        }
        let proofs: Vec<_> = all.iter().flat_map(|checked| self.prove(checked, only_lair)).collect();
        let read = all.iter().flat_map(|checked| &checked.faults.0);
        let faults = Faults(read.chain(proofs.iter().flat_map(|(_, proof)| &proof.faults)).cloned().collect());
        let (codex, errors) = (all[0].codex.as_ref(), faults.errors().count());
        let book = codex.filter(|_| self.book).map(Coverage::of);
        if self.json {
            let counts = codex.map(
                |it| json!({ "tables": it.tables.len(), "creatures": it.creatures.len(), "items": it.items.len() }),
            );
            let lairs: Vec<_> = proofs.iter().map(|(id, proof)| lairs::json(id, proof)).collect();
            say_json(
                &json!({ "ok": errors == 0, "faults": faults.0, "counts": counts, "lairs": lairs, "book": book, "packs": packs }),
            )?;
        } else {
            let unread = book.iter().flat_map(|book| book.not_understood.iter().cloned().chain(book.lines()));
            unread.into_iter().try_for_each(|line| say(text::safe(&line)))?;
            faults.0.iter().try_for_each(|fault| say(format!("{fault}\n")))?;
            proofs.iter().try_for_each(|(id, proof)| lairs::report(id, proof, self.path.is_some()))?;
            if !packs.is_empty() {
                say(format!("Packs checked: {}.", text::joined(packs.iter().map(|pack| &**pack), ", ")))?;
            }
            codex.filter(|_| errors == 0).map_or(Ok(()), |codex| sum_up(codex, &faults))?;
        }
        ensure!(errors == 0, "{} found", counted(errors as i64, "error"));
        Ok(())
    }

    /// The pack that is meant, or else the bundled lair. A file of that name comes first.
    fn subject(&self, store: &Store) -> Result<(Option<PathBuf>, Option<Id>)> {
        let Some(path) = &self.path else { return Ok((None, None)) };
        let lair = Id::of(&path.to_string_lossy());
        match store.pack_at(path) {
            Err(_) if Codex::bundled().listing(&lair).is_some() => Ok((None, Some(lair))),
            pack => Ok((Some(pack?), None)),
        }
    }

    /// A pack answers for its own lairs, and not for the bundled ones beneath it.
    fn prove<'c>(&self, checked: &'c Checked, only: Option<Id>) -> Vec<(&'c Id, Proof<'c>)> {
        let Some(codex) = &checked.codex else { return Vec::new() };
        let is_asked = |file: &str| checked.path.as_ref().is_none_or(|path| Path::new(file).starts_with(path));
        let asked =
            codex.lairs.iter().filter(|(id, lair)| lair.files().any(is_asked) && only.is_none_or(|it| it == **id));
        let asked: Vec<_> = asked.map(|(id, _)| id).collect();
        asked.into_par_iter().map(|id| (id, Proof::of(codex, id, self.max_states))).collect()
    }

    fn load(&self, store: &Store, path: Option<PathBuf>) -> Result<Checked> {
        let book = store.book_folder();
        let real = |path: &Path| path.canonicalize().ok();
        let is_in_book = |path: &Path| real(path).zip(real(&book)).is_some_and(|(path, book)| path.starts_with(book));
        if self.book || path.as_deref().is_some_and(is_in_book) {
            let (codex, faults) = check_book(path.as_ref().unwrap_or(&book))?;
            return Ok(Checked { path, codex, faults });
        }
        let (codex, mut faults) = load(&layers_at(path.as_deref())?);
        if self.path.is_none() && book.exists() {
            faults.0.extend(check_book(&book)?.1.0);
        }
        Ok(Checked { path, codex: codex.filter(|_| faults.errors().next().is_none()), faults })
    }
}

fn load(layers: &[Layer]) -> (Option<Codex>, Faults) {
    Codex::load(layers).map_or_else(|faults| (None, faults), |(codex, faults)| (Some(codex), faults))
}

/// A pack that cannot be read is a fault like any other, so that the rest are still checked.
fn check_pack(folder: PathBuf) -> Checked {
    let unread = |why: anyhow::Error| {
        Faults(vec![Source::new(folder.display().to_string(), "").fault(0..0, format!("{why:#}"))])
    };
    let (codex, faults) = layers_at(Some(&folder)).map_or_else(|why| (None, unread(why)), |layers| load(&layers));
    Checked { path: Some(folder), codex, faults }
}

/// Over the rules alone, as book campaigns have it. Only the player's own entries are counted.
fn check_book(path: &Path) -> Result<(Option<Codex>, Faults)> {
    ensure!(
        path.exists(),
        "there is no book pack at {}; playing a book campaign or importing makes one",
        path.display()
    );
    let ((sources, unread), [core, _]) = (readable_part(path)?, Layer::core_and_content(Source::bundled()));
    let (codex, mut faults) = match Codex::load(&[core, Layer { standard: Standard::Book, sources: sources.clone() }]) {
        Ok((_, faults)) => (Some(Codex::of_book(sources).0), faults),
        Err(faults) => (None, faults),
    };
    faults.0.extend(unread.iter().map(|it| Source::new(it.path.clone(), "").fault(0..0, it.to_string())));
    Ok((codex, faults))
}

fn sum_up(codex: &Codex, faults: &Faults) -> Result<()> {
    let rows: usize = codex.tables.values().map(|table| table.rows.len()).sum();
    let counts = [
        (codex.levels.len(), "level"),
        (codex.tables.len(), "table"),
        (rows, "row"),
        (codex.creatures.len(), "creature"),
        (codex.items.len(), "item"),
        (codex.quests.len(), "quest"),
        (codex.lair_ids().count(), "lair"),
    ];
    let counts = counts.map(|(count, noun)| counted(count as i64, noun)).join(", ");
    say(format!("{counts}. No errors, {}.", counted(faults.0.len() as i64, "warning")))
}
