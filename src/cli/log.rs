use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde::Serialize;

use super::cut::CutArgs;
use super::manage::offering_recovery;
use super::one_of;
use super::output::{complain, json, say};
use crate::codex::notation::pattern;
use crate::game::Record;
use crate::review::{self, Cut, Entry, Extent, Filter, Name, Origin, Sort};
use crate::store::save::Save;
use crate::store::{Store, files};
use crate::text;

const COLUMNS: [&str; 24] = [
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
    "lair",
    "floor",
    "place",
];

/// Print a campaign's history, or the records that pass every filter given
#[derive(clap::Args)]
pub struct Log {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Text to read, or csv or jsonl, which have every figure [default: by the output's extension, or else text]
    #[arg(long, value_enum)]
    format: Option<LogFormat>,
    /// Write a file. One that ends in .csv is for a spreadsheet, and also has times, sittings, questions and stars
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file if it is there already
    #[arg(long, requires = "output")]
    force: bool,
    /// A kind of record (roll, choice, edit, note, undo…), of roll (attack, damage, table…) or of event (slain…)
    #[arg(long, value_delimiter = ',')]
    kind: Vec<Sort>,
    /// Rolls on the table with this id or name
    #[arg(long)]
    table: Option<Name>,
    /// What this creature did, and what was done to it
    #[arg(long, value_name = "NAME")]
    creature: Option<Name>,
    /// A lair, or one of its floors
    #[arg(long, value_name = "NAME")]
    lair: Option<Name>,
    /// A room's number on its level, or its name
    #[arg(long)]
    room: Option<Name>,
    /// The app's rolls, typed rolls, or the bot's choices
    #[arg(long, value_parser = one_of::<Origin>())]
    source: Option<Origin>,
    /// Words that the record must all have, in any case
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    search: Option<String>,
    /// Any of those on one line, as the app takes them, such as "kind:attack level:2 miss"
    #[arg(long, value_name = "LINE")]
    filter: Option<Filter>,
    #[command(flatten)]
    cut: CutArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LogFormat {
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
    sitting: u32,
    #[serde(skip_serializing_if = "crate::codex::is_default")]
    starred: bool,
}

impl Log {
    pub fn run(self, store: &Store) -> Result<()> {
        let implied = self
            .output
            .as_deref()
            .and_then(Path::extension)
            .and_then(|it| LogFormat::from_str(it.to_str()?, true).ok());
        let (name, format, output) =
            (self.name.clone(), self.format.or(implied).unwrap_or(LogFormat::Text), self.output.clone());
        if let Some(path) = &output {
            store.keep_out_of_campaigns(path)?;
            ensure!(self.force || !path.exists(), "{} is there already; --force replaces it", path.display());
        }
        let filter = self.filter();
        offering_recovery(store, &name, || {
            let save = Save::read(&store.folder_of(&name)?)?;
            let filter = filter.suited_to(&save.history)?;
            let count = match &output {
                Some(path) => write_file(&save, &filter, format, path)?,
                None => print(&save, &filter, format, &mut BufWriter::new(io::stdout().lock()))?,
            };
            if count == 0 {
                let advice = advice(&save, &filter)?.unwrap_or_default();
                complain(&text::safe(&text::joined(["No record passes that filter.", &advice], " ")));
            }
            Ok(())
        })
    }

    fn filter(self) -> Filter {
        let line = self.filter.unwrap_or_default();
        Filter {
            kinds: [line.kinds, self.kind].concat(),
            table: self.table.or(line.table),
            table_id: None,
            creature: self.creature.or(line.creature),
            cut: Cut::from(self.cut).or(line.cut),
            lair: self.lair.or(line.lair),
            room: self.room.or(line.room),
            source: self.source.or(line.source),
            words: [line.words, Filter::words(&self.search.unwrap_or_default())].concat(),
        }
    }
}

fn write_file(save: &Save, filter: &Filter, format: LogFormat, path: &Path) -> Result<u64> {
    let mut count = 0;
    files::stream(path, |out| {
        count =
            if format == LogFormat::Csv { spreadsheet(save, filter, out) } else { print(save, filter, format, out) }?;
        Ok(())
    })?;
    say(format!("Wrote {} to {}", text::counted(count as i64, "record"), path.display()))?;
    Ok(count)
}

/// Excel reads a file as UTF-8 only if it starts with a byte order mark, and as a time only what has no offset.
fn spreadsheet(save: &Save, filter: &Filter, out: &mut dyn Write) -> Result<u64> {
    out.write_all("\u{feff}".as_bytes())?;
    let mut table = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    table.write_record(COLUMNS.iter().chain(&["time", "sitting", "question", "other_options", "starred"]))?;
    let count = review::sift(&save.history, save.state(), filter, Extent::Everything, |entry, line| {
        let record: Record = save.history.parse(line)?;
        let more = [
            shown(entry.at.map(|at| at.format("%F %T"))),
            entry.sitting.to_string(),
            cell(record.asked.as_ref()),
            cell(Some(record.other_options.join("; "))),
            entry.starred.to_string(),
        ];
        let mut row = row(entry, record);
        // It would take an answer such as `3-4` or `3/10` for a date.
        row.iter_mut()
            .filter(|it| pattern!(r"^\d+ ?[-/:] ?\d+([-/:]\d+)?$").is_match(it))
            .for_each(|it| it.insert(0, '\''));
        table.write_record(row.iter().chain(&more)).map_err(io_error)
    })?;
    table.flush()?;
    Ok(count)
}

/// Returns how many records it printed.
fn print(save: &Save, filter: &Filter, format: LogFormat, mut out: &mut dyn Write) -> Result<u64> {
    let (history, state) = (&save.history, save.state());
    let count = match format {
        LogFormat::Text => {
            let mut last = None;
            review::sift(history, state, filter, Extent::WorthReading, |entry, _| {
                if entry.sitting > last.as_ref().map_or(1, |last: &Entry| last.sitting) {
                    writeln!(out, "{}", entry.moment().title())?;
                    last = None;
                }
                if last.as_ref().map(Entry::location) != Some(entry.location()) {
                    writeln!(out, "{}", text::safe(&entry.location().title(state)))?;
                    last = Some(entry.clone());
                }
                Ok(writeln!(out, "{:>7}  {}", entry.seq, text::safe(&entry.line()))?)
            })?
        }
        LogFormat::Csv => {
            let mut table = csv::Writer::from_writer(&mut out);
            table.write_record(COLUMNS)?;
            let count = review::sift(history, state, filter, Extent::Everything, |entry, line| {
                table.write_record(row(entry, history.parse(line)?)).map_err(io_error)
            })?;
            table.flush()?;
            count
        }
        LogFormat::Jsonl => review::sift(history, state, filter, Extent::Everything, |entry, line| {
            let mut record = Record { step: None, ..history.parse(line)? };
            let seed = record.start.take().map(|start| start.seed);
            Ok(writeln!(
                out,
                "{}",
                json(&Published {
                    record,
                    seed,
                    undone: entry.undone,
                    sitting: entry.sitting,
                    starred: entry.starred
                })?
            )?)
        })?,
    };
    out.flush()?;
    Ok(count)
}

/// The likeliest slip in a filter that finds nothing.
fn advice(save: &Save, filter: &Filter) -> Result<Option<String>> {
    if filter.words.iter().any(|word| word.parse::<Filter>().is_ok_and(|part| part.words.is_empty())) {
        return Ok(Some("--search takes plain words; for the app's filters, use --filter.".into()));
    }
    review::misspelt(&save.history, save.state(), filter)
}

/// The CSV writer's error hides its cause, and a closed pipe must be known for what it is.
fn io_error(error: csv::Error) -> anyhow::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error).into(),
        _ => error.into(),
    }
}

fn row(entry: &Entry, record: Record) -> [String; COLUMNS.len()] {
    let (roll, lair) = (record.roll.as_ref(), record.lair.as_deref());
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
        cell(lair.map(|it| &it.name)),
        cell(lair.map(|it| &it.floor)),
        cell(lair.map(|it| &*it.place).or(record.place.as_deref())),
    ]
}

fn shown(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Text that a spreadsheet will not run as a formula.
fn cell(text: Option<impl ToString>) -> String {
    let text = text::safe(&shown(text));
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{text}")
    } else {
        text
    }
}
