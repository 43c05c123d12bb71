use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::{say, say_json};
use crate::codex::{Codex, Faults, Layer, Source, Standard};
use crate::store::{Store, read_pack};
use crate::text::counted;

/// Validate the bundled codex, or a pack laid over it
#[derive(clap::Args)]
pub struct Check {
    /// A TOML file or a folder of them
    path: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, _: &Store) -> Result<()> {
        let (codex, faults) = match Codex::load(&self.layers()?) {
            Ok((codex, faults)) => (Some(codex), faults),
            Err(faults) => (None, faults),
        };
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

    fn layers(&self) -> Result<Vec<Layer>> {
        let mut layers = Layer::core_and_content(Source::bundled()).to_vec();
        let Some(path) = &self.path else { return Ok(layers) };
        let sources = read_pack(path)?;
        ensure!(!sources.is_empty(), "there are no .toml files in {}", path.display());
        let core = path.join("core");
        if core.join("rules.toml").is_file() {
            // A whole codex, such as this project's `tables/`, stands alone.
            let (core, content) =
                sources.into_iter().partition(|source| PathBuf::from(&source.path).starts_with(&core));
            return Ok([core, content].map(|sources| Layer { standard: Standard::Bundled, sources }).to_vec());
        }
        layers.push(Layer { standard: Standard::Pack, sources });
        Ok(layers)
    }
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
