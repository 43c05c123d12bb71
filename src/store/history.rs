//! `history.jsonl`: one record to a line, in order, never rewritten.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use memchr::memmem::Finder;
use serde::de::DeserializeOwned;

use crate::codex::MOST_FILE_BYTES;
use crate::game::{Record, Seq};

/// The committed part of a history. Whatever lies past `bytes` belongs to a save that did not finish.
#[derive(Clone, Debug)]
pub struct History {
    pub path: PathBuf,
    pub bytes: u64,
}

impl History {
    pub fn in_folder(folder: &Path, bytes: u64) -> Self {
        Self { path: folder.join("history.jsonl"), bytes }
    }

    fn damaged(&self) -> String {
        format!("{} is damaged", self.path.display())
    }

    /// The lines from an offset on. Unless that is 0, the first is probably part of one.
    pub fn lines_from(&self, offset: u64) -> Result<impl BufRead + use<>> {
        let mut file = File::open(&self.path).with_context(|| format!("cannot read {}", self.path.display()))?;
        ensure!(file.metadata()?.len() >= self.bytes, "{}: it is shorter than the save says", self.damaged());
        file.seek(SeekFrom::Start(offset))?;
        Ok(BufReader::with_capacity(1 << 16, file.take(self.bytes.saturating_sub(offset))))
    }

    /// The whole records that start after an offset, or all of them from 0.
    fn records_from(&self, offset: u64) -> Result<impl Iterator<Item = Result<Record>> + use<>> {
        let (history, lines) = (self.clone(), self.lines_from(offset)?.split(b'\n').skip(usize::from(offset > 0)));
        Ok(lines.map(move |line| history.parse(&line?)))
    }

    /// Visits the whole lines that start after an offset, or all of them from 0, with no copy kept of any.
    pub fn each_line(&self, offset: u64, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (mut lines, mut line) = (self.lines_from(offset)?, Vec::new());
        if offset > 0 {
            lines.skip_until(b'\n')?;
        }
        loop {
            let (buffer, mut start) = (lines.fill_buf()?, 0);
            for end in memchr::memchr_iter(b'\n', buffer) {
                visit(&buffer[start..=end])?;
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

    /// Reads a line as a record, or as part of one.
    pub fn parse<T: DeserializeOwned>(&self, line: &[u8]) -> Result<T> {
        let parsed = str::from_utf8(line).ok().and_then(|line| serde_json::from_str(line).ok());
        parsed.with_context(|| match self.number_of(line) {
            Some(number) => format!("{}: line {number} cannot be read", self.damaged()),
            None => self.damaged(),
        })
    }

    /// Readers start anywhere and count nothing, so a line's number is only looked for when it is needed.
    fn number_of(&self, line: &[u8]) -> Option<usize> {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let mut lines = self.lines_from(0).ok()?.split(b'\n').map_while(Result::ok);
        lines.position(|other| other == line).map(|index| index + 1)
    }

    /// The format that its first record names, if that can be read.
    pub(super) fn format(&self) -> Option<u32> {
        let mut line = Vec::new();
        BufReader::new(File::open(&self.path).ok()?.take(MOST_FILE_BYTES as u64)).read_until(b'\n', &mut line).ok()?;
        let first: serde_json::Value = serde_json::from_slice(&line).ok()?;
        first.pointer("/start/format")?.as_u64()?.try_into().ok()
    }

    /// Whether any line has some text in it.
    pub fn has(&self, text: &str) -> Result<bool> {
        let (finder, mut found) = (Finder::new(text), false);
        self.each_line(0, |line| {
            found = found || finder.find(line).is_some();
            Ok(())
        })?;
        Ok(found)
    }

    /// Steps are most of a history's bytes, and this tells one without parsing it.
    pub fn is_step(line: &[u8]) -> bool {
        line.split(|&byte| byte == b',').nth(1) == Some(br#""kind":"step""#)
    }

    /// Fails unless it has so many records, all readable and in order.
    pub fn check(&self, records: Seq) -> Result<()> {
        let mut count = 0;
        self.each_line(0, |line| {
            count += 1;
            ensure!(self.parse::<Record>(line)?.seq == count, "{}: record {count} is missing", self.damaged());
            Ok(())
        })?;
        ensure!(count == records, "{}: it has {count} records, where the save says {records}", self.damaged());
        Ok(())
    }

    /// As much of it as the file still has.
    pub fn as_far_as_it_goes(&self) -> Result<Self> {
        let file = self.path.metadata().with_context(|| format!("cannot read {}", self.path.display()))?;
        Ok(Self { bytes: self.bytes.min(file.len()), ..self.clone() })
    }

    /// The records in the last so many bytes.
    pub fn tail(&self, bytes: u64) -> Result<Vec<Record>> {
        self.records_from(self.bytes.saturating_sub(bytes))?.collect()
    }

    /// Finds a record by bisection, so that undo costs the same however long the campaign.
    pub fn find(&self, seq: Seq) -> Result<Option<Record>> {
        let (mut low, mut high) = (0, self.bytes);
        while high - low > 1 << 12 {
            let middle = low.midpoint(high);
            match self.records_from(middle)?.next().transpose()? {
                Some(record) if record.seq <= seq => low = middle,
                _ => high = middle,
            }
        }
        let reached = self.records_from(low)?.find(|record| record.as_ref().map_or(true, |record| record.seq >= seq));
        Ok(reached.transpose()?.filter(|record| record.seq == seq))
    }

    /// Writes some [`Self::lines`] after the committed part, in place of anything there.
    pub(super) fn append(&self, lines: &[u8]) -> Result<()> {
        super::files::write_from(&self.path, self.bytes, lines)
    }

    pub(super) fn lines(records: &[Record]) -> Result<Vec<u8>> {
        let mut lines = Vec::new();
        for record in records {
            serde_json::to_writer(&mut lines, record)?;
            lines.push(b'\n');
        }
        Ok(lines)
    }
}

#[test]
fn each_line_is_visited_once_wherever_the_buffer_ends() {
    let folder = tempfile::tempdir().unwrap();
    let lengths = [1 << 16, 1, 9, (1 << 16) - 11, 2, 200_000, 7];
    let text = lengths.map(|length| format!("{}\n", "x".repeat(length - 1))).concat() + "cut";
    let history = History::in_folder(folder.path(), text.len() as u64);
    std::fs::write(&history.path, text + "uncommitted").unwrap();
    for (offset, first) in [(0, 0), (5, 1)] {
        let mut seen = Vec::new();
        let visited = history.each_line(offset, |line| {
            seen.push(line.len());
            Ok(())
        });
        assert_eq!((visited.ok(), seen), (Some(()), [&lengths[first..], &[3]].concat()));
    }
}
