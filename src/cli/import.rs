use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::output::{say, say_json};
use crate::codex::{Codex, Id};
use crate::dice::Dice;
use crate::import;
use crate::store::Store;
use crate::text;

/// Bring in the tables, catalogues and cards of your book
#[derive(clap::Args)]
pub struct ImportArgs {
    /// Files of CSV, TSV, Markdown, JSON or plain text, and folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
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
    /// Replace what is already there, with any corrections
    #[arg(long)]
    replace: bool,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl ImportArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        let Self { paths, id, slot, dice, pack, replace, json } = self;
        ensure!(dice.is_none_or(|dice| dice.count > 0 && dice.plus == 0), "a table takes dice such as D6, 2D6 or D66");
        if let Some(slot) = &slot {
            import::slot_called(&Codex::core(), slot).with_context(|| {
                format!("there is no slot `{slot}`; slots are like level-3-rooms, L3SR, L3LR, EXT3, L3P and RFUT1")
            })?;
        }
        let report = store.import(&import::Import { paths, id: slot.or(id), dice, pack, replace })?;
        if json {
            return say_json(&serde_json::to_value(&report)?);
        }
        report.lines().iter().try_for_each(|line| say(text::safe(line)))?;
        say(match (&report.entries[..], pack) {
            ([one], _) if one.slot.is_none() && !one.about.is_empty() => {
                format!("To roll on it: `d66 roll {0}`, or `:roll {0}` in play.", one.id)
            }
            (_, Some(pack)) => format!("Campaigns made with `--pack {pack}` now roll on it."),
            (_, None) => {
                "To play it: `d66 new NAME --tables book`. `d66 check --book` lists what play will ask about.".into()
            }
        })
    }
}
