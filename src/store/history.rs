//! `history.jsonl`: one record to a line, in order, never rewritten.
//!
//! A record is found by its number and never by a remembered place, so line ends, spaces and blank lines do not matter.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use memchr::memmem::Finder;
use rayon::prelude::*;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::game::{Kind, Past, Record, Refusal, Seq, Time};

pub const HISTORY: &str = "history.jsonl";

const LINES_A_BATCH: usize = 2_048;

/// A history, as far as it went when it was opened or last written to.
#[derive(Clone, Debug)]
pub struct History {
    pub path: PathBuf,
    pub bytes: u64,
}

/// A history's last record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LastRecord {
    pub seq: Seq,
    pub checksum: u32,
}

impl LastRecord {
    /// Of one or more whole lines.
    pub(super) fn of(lines: &[u8]) -> Option<Self> {
        let line = trimmed(lines).rsplit(|&byte| byte == b'\n').next()?;
        serde_json::from_slice::<IgnoredAny>(line).ok()?;
        Some(Self { seq: History::heading(line)?.0, checksum: checksum(line) })
    }
}

/// The same for a line however it is spaced.
pub(super) fn checksum(line: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    trimmed(line).split(u8::is_ascii_whitespace).for_each(|part| crc.update(part));
    crc.sum()
}

/// A line without what an editor may have put round it.
pub(super) fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Checking the whole line for UTF-8 at once is quicker than leaving each of its strings to the parser.
pub fn read_line<T: DeserializeOwned>(line: &[u8]) -> Option<T> {
    serde_json::from_str(str::from_utf8(line).ok()?).ok()
}

/// Visits each line that is not blank, trimmed, with no copy kept of any.
pub(super) fn each_line_of(mut lines: impl BufRead, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
    let mut visit = |line: &[u8]| Some(trimmed(line)).filter(|line| !line.is_empty()).map_or(Ok(()), &mut visit);
    let mut line = Vec::new();
    loop {
        let (buffer, mut start) = (lines.fill_buf()?, 0);
        for end in memchr::memchr_iter(b'\n', buffer) {
            visit(&buffer[start..end])?;
            start = end + 1;
        }
        lines.consume(start);
        // Only a line that runs past the end of the buffer is copied.
        line.clear();
        if lines.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        visit(&line)?;
    }
}

impl History {
    /// All that the file has, whatever that is.
    pub fn as_found(folder: &Path) -> Result<Self> {
        let path = folder.join(HISTORY);
        let file = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { bytes: file.len(), path })
    }

    /// Up to its last record. A last line that was never finished is left out.
    pub(super) fn open(folder: &Path) -> Result<(Self, LastRecord)> {
        let mut history = Self::as_found(folder)?;
        for _ in 0..2 {
            let (start, line) = history.last_line()?;
            match LastRecord::of(&line) {
                Some(last) => return Ok((history, last)),
                None => history.bytes = start,
            }
        }
        bail!("{}: its end cannot be read", history.damaged())
    }

    /// The last line that is not blank, and where it starts.
    fn last_line(&self) -> Result<(u64, Vec<u8>)> {
        let mut reach = 1 << 12;
        loop {
            let (from, mut tail) = (self.bytes.saturating_sub(reach), Vec::with_capacity(reach as usize));
            self.read_from(from)?.read_to_end(&mut tail)?;
            match memchr::memrchr(b'\n', tail.trim_ascii_end()) {
                Some(end) => return Ok((from + end as u64 + 1, tail.split_off(end + 1))),
                None if from == 0 => return Ok((0, tail)),
                None => reach *= 8,
            }
        }
    }

    pub fn last_time(&self) -> Option<Time> {
        self.parse::<Record>(trimmed(&self.last_line().ok()?.1)).ok()?.at
    }

    pub(super) fn damaged(&self) -> String {
        format!("{} is damaged", self.path.display())
    }

    pub fn read_from(&self, offset: u64) -> Result<impl BufRead + Send + use<>> {
        let mut file = File::open(&self.path).with_context(|| format!("cannot read {}", self.path.display()))?;
        ensure!(file.metadata()?.len() >= self.bytes, "{}: it has been cut short", self.damaged());
        file.seek(SeekFrom::Start(offset))?;
        Ok(BufReader::with_capacity(1 << 14, file.take(self.bytes.saturating_sub(offset))))
    }

    /// The whole lines that start after an offset, or all of them from 0.
    pub(super) fn lines_after(&self, offset: u64) -> Result<impl BufRead + Send + use<>> {
        let mut lines = self.read_from(offset)?;
        if offset > 0 {
            lines.skip_until(b'\n')?;
        }
        Ok(lines)
    }

    pub fn each_line(&self, offset: u64, visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        each_line_of(self.lines_after(offset)?, visit)
    }

    /// Visits the wanted lines in order, each with what it reads as. They are read in batches, on every core.
    pub fn each_parsed<T: DeserializeOwned + Send>(
        &self,
        offset: u64,
        is_wanted: impl Fn(&[u8]) -> bool,
        mut visit: impl FnMut(T, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let mut finish = |batch: Vec<Vec<u8>>| {
            let parsed: Vec<_> = batch.par_iter().map(|line| self.parse(line)).collect();
            parsed.into_iter().zip(&batch).try_for_each(|(parsed, line)| visit(parsed?, line))
        };
        let mut batch = Vec::new();
        self.each_line(offset, |line| {
            batch.extend(is_wanted(line).then(|| line.to_vec()));
            if batch.len() < LINES_A_BATCH { Ok(()) } else { finish(std::mem::take(&mut batch)) }
        })?;
        finish(batch)
    }

    /// Reads a line as a record, or as part of one.
    pub fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T> {
        read_line(line).with_context(|| match self.number_of(line) {
            Some(number) => format!("{}: line {number} cannot be read", self.damaged()),
            None => self.damaged(),
        })
    }

    /// Readers start anywhere and count nothing, so a line's number is only looked for when it is needed.
    fn number_of(&self, line: &[u8]) -> Option<usize> {
        let mut lines = self.read_from(0).ok()?.split(b'\n').map_while(Result::ok);
        lines.position(|other| trimmed(&other) == line).map(|index| index + 1)
    }

    /// A line's number and kind. They come first as d66 writes them, so the rest of it is seldom read.
    pub fn heading(line: &[u8]) -> Option<(Seq, Kind)> {
        #[derive(Deserialize)]
        struct Heading {
            seq: Seq,
            kind: Kind,
        }
        let read = |json: &[u8]| serde_json::from_slice::<Heading>(json).ok();
        let first_two = memchr::memchr_iter(b',', line).nth(1).and_then(|end| read(&[&line[..end], b"}"].concat()));
        first_two.or_else(|| read(trimmed(line))).map(|it| (it.seq, it.kind))
    }

    /// Steps are most of a history's bytes, and this tells one without parsing it.
    pub fn step_number(line: &[u8]) -> Option<Seq> {
        Self::heading(line).filter(|(_, kind)| *kind == Kind::Step).map(|(seq, _)| seq)
    }

    /// The format and the seed that its first record names, as far as they can be read.
    pub(super) fn opening(&self) -> (Option<u32>, Option<u64>) {
        let first =
            self.lines(0).ok().and_then(|mut lines| serde_json::from_slice::<serde_json::Value>(&lines.next()?).ok());
        let start = &first.unwrap_or_default()["start"];
        (
            start["format"].as_u64().and_then(|it| it.try_into().ok()),
            start["seed"].as_str().and_then(|it| it.parse().ok()),
        )
    }

    /// Whether any record is of a roll on a table.
    pub fn has_table(&self, id: &str) -> Result<bool> {
        #[derive(Deserialize)]
        struct Rolled {
            table: Option<String>,
        }
        let (quoted, mut found) = (format!("\"{id}\""), false);
        let finder = Finder::new(&quoted);
        self.each_line(0, |line| {
            found = found || (finder.find(line).is_some() && self.parse::<Rolled>(line)?.table.as_deref() == Some(id));
            Ok(())
        })?;
        Ok(found)
    }

    /// Fails unless its records are all readable and in order.
    pub fn check(&self) -> Result<()> {
        let mut count = 0;
        self.each_line(0, |line| {
            count += 1;
            ensure!(self.parse::<Record>(line)?.seq == count, "{}: record {count} is missing", self.damaged());
            Ok(())
        })
    }

    /// The records worth reading in the last so many bytes.
    pub fn tail(&self, bytes: u64) -> Result<Vec<Record>> {
        let lines = self.lines(self.bytes.saturating_sub(bytes))?;
        lines.filter(|line| Self::step_number(line).is_none()).map(|line| self.parse(&line)).collect()
    }

    fn lines(&self, offset: u64) -> Result<impl Iterator<Item = Vec<u8>> + use<>> {
        let lines = self.lines_after(offset)?.split(b'\n').map_while(Result::ok);
        Ok(lines.map(|line| trimmed(&line).to_vec()).filter(|line| !line.is_empty()))
    }

    /// An offset a little before a record. It is found by bisection, so undo costs the same however long the campaign.
    pub(super) fn offset_before(&self, seq: Seq) -> Result<u64> {
        let (mut low, mut high) = (0, self.bytes);
        while high - low > 1 << 13 {
            let middle = low.midpoint(high);
            match self.lines(middle)?.find_map(|line| Self::heading(&line)) {
                Some((found, _)) if found <= seq => low = middle,
                _ => high = middle,
            }
        }
        Ok(low)
    }

    /// The lines from a record's on.
    pub(super) fn lines_since(&self, seq: Seq) -> Result<impl Iterator<Item = Vec<u8>> + use<>> {
        let lines = self.lines(self.offset_before(seq)?)?;
        Ok(lines.skip_while(move |line| Self::heading(line).is_none_or(|(found, _)| found < seq)))
    }

    pub(super) fn lines_of(records: &[Record]) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        Ok(lines)
    }
}

impl Past for History {
    fn records(&self, range: RangeInclusive<Seq>) -> Result<Vec<Record>, Refusal> {
        let read = || {
            let lines =
                self.lines_since(*range.start())?.take((range.end() + 1).saturating_sub(*range.start()) as usize);
            lines.map(|line| self.parse(&line)).collect::<Result<Vec<Record>>>()
        };
        let records = read().map_err(|error| Refusal(format!("{error:#}")))?;
        Ok(records.into_iter().filter(|record| range.contains(&record.seq)).collect())
    }
}

#[test]
fn each_line_is_visited_once_wherever_the_buffer_ends() {
    let folder = tempfile::tempdir().unwrap();
    let lengths = [1 << 14, 1, 9, (1 << 14) - 14, 2, 200_000, 7];
    let text = lengths.map(|length| format!("{}\n", "x".repeat(length))).concat() + "\r\n \nend\r";
    let history = History { path: folder.path().join(HISTORY), bytes: text.len() as u64 };
    std::fs::write(&history.path, text + "written since").unwrap();
    for (offset, first) in [(0, 0), (5, 1)] {
        let mut seen = Vec::new();
        let visited = history.each_line(offset, |line| {
            seen.push(line.len());
            Ok(())
        });
        assert_eq!((visited.ok(), seen), (Some(()), [&lengths[first..], &[3]].concat()));
    }
}
