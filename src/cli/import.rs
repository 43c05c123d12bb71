use std::path::PathBuf;

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::output::{say, say_json};
use crate::codex::{Codex, Id};
use crate::dice::Dice;
use crate::import;
use crate::store::Store;
use crate::text;

/// Bring in the tables, catalogues and cards of your book
#[derive(clap::Args)]
pub struct ImportArgs {
    /// Files of CSV, TSV, Markdown, JSON, text, PNG, JPEG or PDF, and folders of them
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
        let import = import::Import { paths, id: slot.or(id), dice, pack, replace, ..Default::default() };
        let report = with_a_progress_bar(store, &import)?;
        if json {
            return say_json(&serde_json::to_value(&report)?);
        }
        report.lines().iter().try_for_each(|line| say(text::safe(line)))?;
        if !report.doubts.is_empty() {
            say("To review them, run `d66` and choose Review my book's readings.")?;
        }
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

/// It shows only while pictures are read, and only on a terminal.
fn with_a_progress_bar(store: &Store, import: &import::Import) -> Result<import::Report> {
    let style = ProgressStyle::with_template(
        "{wide_bar} {pos}/{len} pages, {eta} to go. Ctrl-C stops; it goes on from there next time",
    )?;
    let (bar, (running, finished)) = (ProgressBar::new(0).with_style(style), std::sync::mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                if let (read, pages @ 1..) = import.progress.so_far() {
                    bar.set_length(pages as u64);
                    bar.set_position(read as u64);
                }
            }
            bar.finish_and_clear();
        });
        let _running = running;
        store.import(import)
    })
}
