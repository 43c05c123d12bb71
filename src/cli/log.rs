use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;
use strum::VariantNames;

use super::output::{json, one_of};
use crate::codex::Id;
use crate::game::Record;
use crate::review::{self, Entry, Filter, Origin};
use crate::store::Store;
use crate::store::save::Save;
use crate::text;

const COLUMNS: [&str; 21] = [
    "seq",
    "kind",
    "level",
    "room",
    "fight",
    "hp",
    "text",
    "purpose",
    "reason",
    "dice",
    "raw",
    "modified",
    "modifiers",
    "result",
    "outcome",
    "source",
    "table",
    "creature",
    "event",
    "parent",
    "undone",
];

/// Print a campaign's history, or the records that pass every filter given
#[derive(clap::Args)]
pub struct Log {
    name: String,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// A kind of record (roll, choice, edit, note, undo…), of roll (attack, damage, table…) or of event (slain…)
    #[arg(long, value_delimiter = ',', value_parser = Filter::kind)]
    kind: Vec<Id>,
    /// Rolls on the table with this id or name
    #[arg(long)]
    table: Option<Id>,
    /// What this creature did, and what was done to it
    #[arg(long, value_name = "NAME")]
    creature: Option<String>,
    /// A dungeon level
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    /// A room's number on its level, or its name
    #[arg(long)]
    room: Option<String>,
    /// A fight's number in the campaign
    #[arg(long, value_name = "N")]
    fight: Option<u32>,
    /// The app's rolls, typed rolls, or the bot's choices
    #[arg(long, value_parser = one_of::<Origin>(Origin::VARIANTS))]
    source: Option<Origin>,
    /// Words that the record must all have, in any case
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Csv,
    Jsonl,
}

/// A record without the patches and the snapshot, whose shape is the save's own business.
#[derive(Serialize)]
struct Published {
    #[serde(flatten)]
    record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    undone: bool,
}

impl Log {
    pub fn run(self, store: &Store) -> Result<()> {
        let save = Save::read(&store.folder_of(&self.name)?)?;
        let Self { kind: kinds, table, creature, level, room, fight, source, .. } = self;
        let words = Filter::words(&self.search.unwrap_or_default());
        let filter = Filter { kinds, table, creature, level, room, fight, source, words };
        let (history, state, mut out) = (&save.history, save.state(), BufWriter::new(io::stdout().lock()));
        match self.format {
            Format::Text => {
                let mut place = None;
                review::sift(history, state, &filter, false, |entry, _| {
                    if place.replace(entry.place()) != Some(entry.place()) {
                        writeln!(out, "{}", text::safe(&entry.place().title(state)))?;
                    }
                    Ok(writeln!(out, "{:>7}  {}", entry.seq, text::safe(&entry.line()))?)
                })?;
            }
            Format::Csv => {
                let mut table = csv::Writer::from_writer(&mut out);
                table.write_record(COLUMNS)?;
                review::sift(history, state, &filter, true, |entry, line| {
                    table.write_record(row(entry, history.parse(line)?)).map_err(io_error)
                })?;
                table.flush()?;
            }
            Format::Jsonl => review::sift(history, state, &filter, true, |entry, line| {
                let mut record = Record { step: None, ..history.parse(line)? };
                let seed = record.start.take().map(|start| start.seed);
                Ok(writeln!(out, "{}", json(&Published { record, seed, undone: entry.undone })?)?)
            })?,
        }
        Ok(out.flush()?)
    }
}

/// The CSV writer's error hides its cause, and a closed pipe must be known for what it is.
fn io_error(error: csv::Error) -> anyhow::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error).into(),
        _ => error.into(),
    }
}

fn row(entry: &Entry, record: Record) -> [String; COLUMNS.len()] {
    fn shown(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let roll = record.roll.as_ref();
    // With a hyphen between them, a spreadsheet would take two faces for a date.
    let faces = |faces: &[u8]| text::joined(faces.iter().map(u8::to_string), " ");
    let modifiers = roll.iter().flat_map(|it| &it.modifiers).map(|it| format!("{} {:+}", it.source, it.amount));
    [
        record.seq.to_string(),
        record.kind.to_string(),
        record.level.to_string(),
        shown(record.room),
        shown(record.fight),
        record.hp.to_string(),
        cell(Some(&record.text)),
        cell(roll.map(|it| &it.purpose)),
        cell(roll.map(|it| &it.reason)),
        cell(roll.map(|it| &it.dice)),
        shown(roll.map(|it| faces(&it.raw))),
        shown(roll.map(|it| faces(&it.modified))),
        cell(Some(&text::joined(modifiers, "; "))),
        shown(roll.map(|it| it.result)),
        cell(roll.map(|it| &it.outcome)),
        shown(entry.origin()),
        cell(roll.and_then(|it| it.table.as_ref())),
        cell(record.creature.as_ref()),
        cell(record.event.as_ref()),
        shown(record.parent),
        entry.undone.to_string(),
    ]
}

/// Text that a spreadsheet will not run as a formula.
fn cell(text: Option<&String>) -> String {
    let text = text::safe(text.map_or("", String::as_str));
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
