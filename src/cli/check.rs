use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::{say, say_json};
use crate::codex::{Codex, Faults, Layer, Source, Standard};
use crate::store::{Store, layers_at, read_pack};
use crate::text::counted;

/// Validate the bundled codex and your book pack, or another pack
#[derive(clap::Args)]
pub struct Check {
    /// A TOML file or a folder of them
    path: Option<PathBuf>,
    /// Hold it to the standard of a book pack, which may have gaps. With no path, check your own alone
    #[arg(long)]
    book: bool,
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, store: &Store) -> Result<()> {
        let (codex, faults) = self.load(store)?;
        let errors = faults.errors().count();
        if self.json {
            let counts = codex.as_ref().map(
                |it| json!({ "tables": it.tables.len(), "creatures": it.creatures.len(), "items": it.items.len() }),
            );
            say_json(&json!({ "ok": errors == 0, "faults": faults.0, "counts": counts }))?;
        } else {
            report(codex.as_ref(), &faults)?;
        }
        ensure!(errors == 0, "{} found", counted(errors as i64, "error"));
        Ok(())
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
    let (sources, [core, _]) = (read_pack(path)?, Layer::core_and_content(Source::bundled()));
    Ok(match Codex::load(&[core, Layer { standard: Standard::Book, sources: sources.clone() }]) {
        Ok((_, faults)) => (Some(Codex::of_book(sources).0), faults),
        Err(faults) => (None, faults),
    })
}

fn report(codex: Option<&Codex>, faults: &Faults) -> Result<()> {
    faults.0.iter().try_for_each(|fault| say(format!("{fault}\n")))?;
    let Some(codex) = codex else { return Ok(()) };
    let rows: usize = codex.tables.values().map(|table| table.rows.len()).sum();
    let counts = [
        (codex.levels.len(), "level"),
        (codex.tables.len(), "table"),
        (rows, "row"),
        (codex.creatures.len(), "creature"),
        (codex.items.len(), "item"),
        (codex.quests.len(), "quest"),
    ];
    let counts = counts.map(|(count, noun)| counted(count as i64, noun)).join(", ");
    say(format!("{counts}. No errors, {}.", counted(faults.0.len() as i64, "warning")))
}
