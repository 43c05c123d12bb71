use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::lairs;
use super::output::{say, say_json};
use crate::codex::{Codex, Faults, Id, Layer, Source, Standard};
use crate::import::Coverage;
use crate::proof::{self, MOST_STATES, Proof};
use crate::store::{Store, layers_at, readable_part};
use crate::text::{self, counted};

/// Validate the bundled codex and your book pack, or another pack, and prove lairs fair
#[derive(clap::Args)]
pub struct Check {
    /// A TOML file or a folder of them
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

impl Check {
    pub fn run(self, store: &Store) -> Result<()> {
        let (codex, mut faults) = self.load(store)?;
        if let Some(id) = self.graph.as_ref().or(self.responses.as_ref()) {
            let codex = codex.ok_or(faults)?;
            let lair = lairs::find(&codex, id)?;
            return if self.graph.is_some() { say(proof::graph(&codex, lair)) } else { lairs::responses(lair) };
        }
        let proofs = codex.as_ref().map(|codex| self.prove(codex)).unwrap_or_default();
        faults.0.extend(proofs.iter().flat_map(|(_, proof)| proof.faults.clone()));
        let errors = faults.errors().count();
        let book = codex.as_ref().filter(|_| self.book).map(Coverage::of);
        if self.json {
            let counts = codex.as_ref().map(
                |it| json!({ "tables": it.tables.len(), "creatures": it.creatures.len(), "items": it.items.len() }),
            );
            let lairs: Vec<_> = proofs.iter().map(|(id, proof)| lairs::json(id, proof)).collect();
            say_json(
                &json!({ "ok": errors == 0, "faults": faults.0, "counts": counts, "lairs": lairs, "book": book }),
            )?;
        } else {
            let unread = book.iter().flat_map(|book| book.not_understood.iter().cloned().chain(book.lines()));
            unread.into_iter().try_for_each(|line| say(text::safe(&line)))?;
            report(codex.as_ref(), &faults, &proofs)?;
        }
        ensure!(errors == 0, "{} found", counted(errors as i64, "error"));
        Ok(())
    }

    /// A pack answers for its own lairs, and not for the bundled ones beneath it.
    fn prove<'c>(&self, codex: &'c Codex) -> Vec<(&'c Id, Proof<'c>)> {
        let is_asked = |file: &str| self.path.as_ref().is_none_or(|path| Path::new(file).starts_with(path));
        let asked = codex.lairs.iter().filter(|(_, lair)| is_asked(lair.file()));
        asked.map(|(id, _)| (id, Proof::of(codex, id, self.max_states))).collect()
    }

    /// The codex comes back unless there was an error.
    fn load(&self, store: &Store) -> Result<(Option<Codex>, Faults)> {
        let book = store.book_folder();
        let real = |path: &Path| path.canonicalize().ok();
        let is_in_book = |path: &Path| real(path).zip(real(&book)).is_some_and(|(path, book)| path.starts_with(book));
        if self.book || self.path.as_deref().is_some_and(is_in_book) {
            return check_book(self.path.as_ref().unwrap_or(&book));
        }
        let (codex, mut faults) = match Codex::load(&layers_at(self.path.as_deref())?) {
            Ok((codex, faults)) => (Some(codex), faults),
            Err(faults) => (None, faults),
        };
        if self.path.is_none() && book.exists() {
            faults.0.extend(check_book(&book)?.1.0);
        }
        Ok((codex.filter(|_| faults.errors().next().is_none()), faults))
    }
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

fn report(codex: Option<&Codex>, faults: &Faults, proofs: &[(&Id, Proof<'_>)]) -> Result<()> {
    faults.0.iter().try_for_each(|fault| say(format!("{fault}\n")))?;
    proofs.iter().try_for_each(|(id, proof)| lairs::report(id, proof))?;
    let Some(codex) = codex.filter(|_| faults.errors().next().is_none()) else { return Ok(()) };
    let rows: usize = codex.tables.values().map(|table| table.rows.len()).sum();
    let counts = [
        (codex.levels.len(), "level"),
        (codex.tables.len(), "table"),
        (rows, "row"),
        (codex.creatures.len(), "creature"),
        (codex.items.len(), "item"),
        (codex.quests.len(), "quest"),
        (codex.lairs.len(), "lair"),
    ];
    let counts = counts.map(|(count, noun)| counted(count as i64, noun)).join(", ");
    say(format!("{counts}. No errors, {}.", counted(faults.0.len() as i64, "warning")))
}
