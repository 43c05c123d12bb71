use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output::say;
use crate::codex::{Codex, Id};
use crate::dice::Dice;
use crate::import::{self, Imported};
use crate::store::Store;
use crate::text::counted;

/// Turn a CSV, TSV or Markdown table into a table in your book pack
#[derive(clap::Args)]
pub struct ImportArgs {
    /// A .csv, .tsv or .md file
    file: PathBuf,
    /// What to call the table [default: the file's name]
    #[arg(long)]
    id: Option<String>,
    /// Have play use it, as level-3-rooms, L3SR, L3LR, EXT3, L3P, RFUT1…
    #[arg(long, conflicts_with = "id")]
    slot: Option<String>,
    /// The table's dice, where its rows leave that open
    #[arg(long)]
    dice: Option<Dice>,
    /// Write to this folder under packs/, and not to the book pack
    #[arg(long, value_name = "NAME")]
    pack: Option<Id>,
    /// Replace a table that is already there
    #[arg(long)]
    replace: bool,
}

impl ImportArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        let Self { file, id, slot, dice, pack, replace } = self;
        ensure!(dice.is_none_or(|dice| dice.count > 0 && dice.plus == 0), "a table takes dice such as D6, 2D6 or D66");
        if let Some(slot) = &slot {
            import::slot_called(&Codex::core(), slot).with_context(|| {
                format!("there is no slot `{slot}`; slots are like level-3-rooms, L3SR, L3LR, EXT3, L3P and RFUT1")
            })?;
        }
        let import = import::Import { file, id: slot.or(id), dice, pack, replace };
        let Imported { id, slot, table, path } = store.import(&import)?;
        say(format!("Imported `{id}`, {} on {}, to {path}", counted(table.rows.len() as i64, "row"), table.dice))?;
        say(match (slot, pack) {
            (Some(_), None) => "Book campaigns now offer its rows as you roll them.".to_owned(),
            (Some(_), Some(pack)) => format!("Campaigns made with `--pack {pack}` now roll on it."),
            (None, _) => format!("To roll on it: `d66 roll {id}`, or `:roll {id}` in play."),
        })
    }
}
