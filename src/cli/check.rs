use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;

use super::output::{say, say_json};
use crate::codex::{Codex, Faults};
use crate::store::{Store, layers_at};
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
        let (codex, faults) = match Codex::load(&layers_at(self.path.as_deref())?) {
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
