//! Finding the table in a file: its separator, its header, its column of rolls, and the lines that are not part of it.

use anyhow::{Result, bail, ensure};

use super::part::Record;
use super::rolls;
use crate::codex::Id;
use crate::codex::notation::pattern;
use crate::text::{self, joined};

const MOST_LINES: usize = 2_000;
const MOST_COLUMNS: usize = 64;
const MOST_CELL: usize = 2_000;

#[derive(Clone, Debug)]
pub struct RowLine {
    pub number: usize,
    pub roll: String,
    /// All the others.
    pub cells: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Grid {
    pub roll_heading: String,
    /// Of the other columns. They are empty where the file has none.
    pub headings: Vec<String>,
    pub lines: Vec<RowLine>,
    pub remarks: Vec<String>,
}

type RawLine = (usize, Vec<String>);

/// One way to read a file.
struct Split {
    separator: u8,
    records: Vec<RawLine>,
    /// Where the rolls are.
    column: usize,
}

impl Grid {
    pub fn read(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let held = text.lines().filter(|line| !is_blank(line)).take(MOST_LINES + 1).count();
        ensure!(held <= MOST_LINES, "it is past the limit of {MOST_LINES} lines");
        let readings = [b',', b';', b'|', b'\t'].map(|separator| Split::of(&text, separator));
        // The last of those that tie wins, since prose is full of commas and seldom has a tab.
        let best =
            readings.into_iter().max_by_key(|it| it.records.iter().filter(|(_, cells)| it.is_row(cells)).count());
        best.expect("there are four readings").into_grid().map(Self::stacked).map(Self::unfolded)
    }

    pub fn ensure_size(lines: usize, columns: usize) -> Result<()> {
        ensure!(lines <= MOST_LINES, "it is past the limit of {MOST_LINES} lines");
        ensure!(columns <= MOST_COLUMNS, "it is past the limit of {MOST_COLUMNS} columns");
        Ok(())
    }

    /// The lines of a catalogue or a list of cards, if its header shows that it is one.
    pub fn records(text: &str) -> Option<Vec<Record>> {
        let is_a_figure = |cell: &String| {
            pattern!("^(hp|health|cost|price|buy|dice-set|low-quality|level-1-man.*)$").is_match(&Id::of(cell))
        };
        let is_a_roll = |cell: &String| rolls::is_heading(cell) && *Id::of(cell) != *"dice-set";
        let head: String = text.split_inclusive('\n').take(MOST_LINES + 1).collect();
        [b'|', b'\t', b';', b','].into_iter().filter(|_| head.len() == text.len()).find_map(|separator| {
            let lines = Split::of(text, separator).records;
            let header = lines.iter().position(|(_, cells)| cells.len() > 1 && cells.iter().any(is_a_figure))?;
            let headings = Some(&lines[header].1).filter(|headings| !headings.iter().any(is_a_roll))?;
            let record =
                |(_, cells): &RawLine| Record(headings.iter().zip(cells).map(|(a, b)| (clean(a), clean(b))).collect());
            let below = &lines[header + 1..];
            let is_rolled = below.iter().all(|(_, cells)| cells.first().is_some_and(|it| rolls::looks_like_one(it)));
            (!is_rolled).then(|| below.iter().map(record).collect())
        })
    }

    /// How many of its lines have a roll.
    pub fn rolls(&self) -> usize {
        self.lines.iter().filter(|line| rolls::looks_like_one(&line.roll)).count()
    }

    /// A table that is set in halves, side by side, as one.
    fn stacked(mut self) -> Self {
        let is_the_rolls = |heading: &String| *heading == self.roll_heading && rolls::is_heading(heading);
        let Some(width) = self.headings.iter().position(is_the_rolls) else { return self };
        let mut later = Vec::new();
        for line in &mut self.lines {
            let rest = line.cells.split_off(width.min(line.cells.len()));
            let halves = rest.chunks(width + 1).filter(|half| half.iter().any(|cell| !cell.is_empty()));
            later.extend(halves.map(|it| RowLine {
                number: line.number,
                roll: it[0].clone(),
                cells: it[1..].to_vec(),
            }));
        }
        self.headings.truncate(width);
        self.lines.extend(later);
        self
    }

    /// A 6×6 grid as a D66 table, with the primary die down the side.
    pub fn unfolded(mut self) -> Self {
        let is_faces = |cells: &[String]| {
            cells
                .iter()
                .filter(|it| !it.is_empty())
                .map(|it| crate::dice::plain(it).to_string())
                .eq((1..=6).map(|face| face.to_string()))
        };
        if self.lines.first().is_some_and(|first| is_faces(&first.cells)) {
            self.headings = self.lines.remove(0).cells;
        }
        if !is_faces(&self.headings) {
            return self;
        }
        let unfold = |line: RowLine| {
            let cell = move |(face, cell)| RowLine {
                number: line.number,
                roll: format!("{} {face}", line.roll),
                cells: vec![cell],
            };
            (1..=6).zip(line.cells).map(cell)
        };
        let lines = self.lines.into_iter().flat_map(unfold).collect();
        Self { roll_heading: "D66".into(), headings: Vec::new(), lines, remarks: self.remarks }
    }
}

impl Split {
    fn of(text: &str, separator: u8) -> Self {
        let is_markdown = separator == b'|' && text.lines().any(|line| line.contains('|') && is_rule(line));
        let mut records = if is_markdown { markdown(text) } else { delimited(text, separator) };
        join_dice_columns(&mut records);
        let width = records.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0).min(MOST_COLUMNS);
        let merit = |&column: &usize| {
            let cells = || records.iter().filter_map(|(_, cells)| cells.get(column)).map(|cell| clean(cell));
            let rolls = cells().filter(|cell| rolls::looks_like_one(cell)).count();
            (rolls > 0 && cells().any(|cell| rolls::is_heading(&cell)), rolls)
        };
        let column = (0..width).rev().max_by_key(merit).unwrap_or(0);
        Self { separator, records, column }
    }

    fn is_row(&self, cells: &[String]) -> bool {
        cells.len() > 1 && cells.get(self.column).is_some_and(|cell| rolls::looks_like_one(&clean(cell)))
    }

    fn into_grid(self) -> Result<Grid> {
        let is_row = |(_, cells): &RawLine| self.is_row(cells);
        let (Some(first), Some(last)) = (self.records.iter().position(is_row), self.records.iter().rposition(is_row))
        else {
            bail!("it has no rows: each needs its roll and its result, divided by a comma, semicolon, tab or bar");
        };
        let filled = |cells: &[String]| cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        let roll_of = |cells: &[String]| cells.get(self.column).map(|cell| clean(cell)).unwrap_or_default();
        let above = &self.records[..first];
        let is_header = |(_, cells): &RawLine| filled(cells) > 1 && !rolls::is_spoilt(&roll_of(cells));
        let named = above.iter().rposition(|it| is_header(it) && rolls::is_heading(&roll_of(&it.1)));
        let header = named.or_else(|| above.iter().rposition(is_header));
        let headings = header.map(|at| &self.records[at].1);
        let mut grid =
            Grid { roll_heading: String::new(), headings: Vec::new(), lines: Vec::new(), remarks: Vec::new() };
        if let Some(headings) = headings {
            (grid.roll_heading, grid.headings) = self.divide(headings);
        }
        let width = headings.map(|cells| cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1));
        for (at, (number, cells)) in self.records.iter().enumerate().filter(|(_, it)| Some(&it.1) != headings) {
            let is_outside = header.map_or(at < first, |header| at < header) || at > last;
            let is_aside = filled(cells) == 1 && !roll_of(cells).is_empty() || is_outside;
            let is_roll = rolls::is_spoilt(&roll_of(cells)) && (filled(cells) > 1 || !is_outside);
            if is_aside && !self.is_row(cells) && !is_roll {
                grid.remarks.push(joined(cells.iter().map(|cell| clean(cell)), " "));
            } else {
                grid.lines.push(self.line(*number, cells, width)?);
            }
        }
        Ok(grid)
    }

    fn line(&self, number: usize, cells: &[String], width: Option<usize>) -> Result<RowLine> {
        let separator = char::from(self.separator);
        let swallows = |cell: &String| {
            let mut later = cell.lines().skip(1).filter_map(|line| line.split_once(separator));
            later.any(|(roll, _)| rolls::looks_like_one(&clean(roll)))
        };
        ensure!(!cells.iter().any(swallows), "line {number} opens a quotation mark that it does not close");
        let is_short = cells.len() <= MOST_COLUMNS && cells.iter().all(|cell| cell.chars().count() <= MOST_CELL);
        ensure!(is_short, "line {number} is past the limit of {MOST_COLUMNS} cells of {MOST_CELL} characters");
        let mut cells = cells.to_vec();
        let used = cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |at| at + 1);
        // Typed by hand, a result's commas have no quotes round them. A spreadsheet leaves no space after its own.
        let runs_on = |cell: &String| cell.starts_with(' ') && separator != '|';
        match width.unwrap_or(2) {
            width if used <= width || !cells[..used].iter().skip(2).any(runs_on) => {}
            2 if self.column == 0 => cells = vec![cells[0].clone(), cells[1..used].join(&separator.to_string())],
            width => {
                bail!("line {number} has {used} cells for {width} headings; put text with `{separator}` in quotes")
            }
        }
        let (roll, cells) = self.divide(&cells);
        Ok(RowLine { number, roll, cells })
    }

    fn divide(&self, cells: &[String]) -> (String, Vec<String>) {
        let mut cells: Vec<_> = cells.iter().map(|cell| clean(cell)).collect();
        (if self.column < cells.len() { cells.remove(self.column) } else { String::new() }, cells)
    }
}

fn delimited(text: &str, separator: u8) -> Vec<RawLine> {
    // People type a space after a separator, and a quotation mark still opens the cell.
    let text = pattern!(r#"(?m)(^[^"\n]*?[,;|\t]) +""#).replace_all(text, "$1\"");
    let mut reader = csv::ReaderBuilder::new();
    let mut reader = reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let line = |record: &csv::StringRecord| {
        // The reader's position is from before the blank lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
        line + text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count()
    };
    let (mut record, mut lines) = (csv::StringRecord::new(), Vec::new());
    while reader.read_record(&mut record).unwrap_or(false) {
        if !is_blank(record.as_slice()) {
            lines.push((line(&record), within_reach(record.iter()).map(str::to_owned).collect()));
        }
    }
    lines
}

fn markdown(text: &str) -> Vec<RawLine> {
    let cells = |line: &str| {
        let line = line.trim().replace("\\|", "\0").replace("<br>", " ");
        let line = line.strip_prefix('|').unwrap_or(&line);
        within_reach(line.split('|')).map(|cell| cell.replace('\0', "|").replace("**", "").replace('`', "")).collect()
    };
    (1..).zip(text.lines()).filter(|(_, line)| !is_blank(line)).map(|(number, line)| (number, cells(line))).collect()
}

/// The cells up to the limit, and one more if any past it is filled. A spreadsheet may pad a row with thousands.
fn within_reach<'t>(cells: impl Iterator<Item = &'t str>) -> impl Iterator<Item = &'t str> {
    let reached = cells.enumerate().filter(|(nth, cell)| *nth < MOST_COLUMNS || !cell.trim().is_empty());
    reached.map(|(_, cell)| cell).take(MOST_COLUMNS + 1)
}

/// A D66 may have a column for each die.
fn join_dice_columns(records: &mut [RawLine]) {
    let is_pair =
        |cells: &[String]| matches!(cells, [a, b, ..] if *Id::of(a) == *"primary" && *Id::of(b) == *"secondary");
    let Some(header) = records.iter().position(|(_, cells)| is_pair(cells)) else { return };
    for (_, cells) in records[header..].iter_mut().filter(|(_, cells)| cells.len() > 2) {
        let secondary = cells.remove(1);
        cells[0] = format!("{} {secondary}", cells[0]);
    }
    records[header].1[0] = "D66".into();
}

/// Whether a row has nothing in its cells, however they are divided.
fn is_blank(row: &str) -> bool {
    row.split([',', ';', '"']).all(is_rule)
}

/// Whether it is blank, or only the line under a Markdown header.
pub fn is_rule(text: &str) -> bool {
    text.chars().all(|c| c.is_whitespace() || matches!(c, '-' | ':' | '|' | '+' | '='))
}

/// On one line, without what an editor, a terminal or a spreadsheet has left round it.
pub fn clean(cell: &str) -> String {
    let shown = pattern!("\x1b\\[[0-9;]*m|[\u{200b}\u{feff}]").replace_all(cell, "");
    let words = shown.split(|c: char| c.is_whitespace() || text::is_unsafe(c));
    joined(words, " ")
}
