//! A second copy of the history, in the campaign's `backups/` folder. All else can be worked out from that.
//!
//! It is compressed, a thousand records to a file, so that damage to one file shows and harms no other. Each is named
//! for its last record. A file is replaced only by one that holds all that it did, and is otherwise set aside.

use std::fs::{self, File};
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::files;
use super::history::{self, HISTORY, History, LastRecord};
use super::salvage::Salvage;
use super::save_files::{Identity, text_of};
use crate::game::{Record, Seq};

const RECORDS_A_FILE: Seq = 1_000;
const IDENTITY: &str = "identity.toml";
/// Far more than a thousand records come to.
const MOST_BYTES: u64 = 256 << 20;
const FORKED: &str = "holds play that the history does not, as when two copies of a campaign are played apart";

pub(super) fn altered(seq: Seq) -> String {
    format!("record {seq} of {HISTORY} has been changed since it was backed up")
}

pub(super) fn folder(campaign: &Path) -> PathBuf {
    campaign.join("backups")
}

/// A new folder for files that are about to be replaced.
pub(super) fn replaced(campaign: &Path) -> Result<PathBuf> {
    files::make_numbered_folder(&folder(campaign), "replaced")
}

/// Which thousand a record is in.
fn part_of(seq: Seq) -> Seq {
    seq.saturating_sub(1) / RECORDS_A_FILE
}

/// Each file and its last record, in order.
fn parts(campaign: &Path) -> Vec<(Seq, PathBuf)> {
    let last =
        |path: &Path| path.file_name()?.to_str()?.strip_prefix("records-")?.strip_suffix(".jsonl.gz")?.parse().ok();
    let mut all: Vec<_> = files::inside(&folder(campaign)).filter_map(|path| Some((last(&path)?, path))).collect();
    all.sort();
    all
}

/// None if it is damaged.
fn read(path: &Path) -> Option<Vec<u8>> {
    let mut lines = Vec::new();
    GzDecoder::new(File::open(path).ok()?).take(MOST_BYTES).read_to_end(&mut lines).ok()?;
    Some(lines)
}

/// The lines of all the files that are whole.
pub(super) fn lines(campaign: &Path) -> Vec<u8> {
    parts(campaign).iter().filter_map(|(_, path)| read(path)).collect::<Vec<_>>().concat()
}

pub(super) fn identity(campaign: &Path) -> Option<Identity> {
    files::read(&folder(campaign).join(IDENTITY)).ok()?.parse().ok()
}

/// How far the backups go, if they go on from a history's last record. Otherwise 0.
pub(super) fn beyond(campaign: &Path, last: LastRecord) -> Seq {
    let later: Vec<_> = parts(campaign).into_iter().filter(|(end, _)| *end >= last.seq).collect();
    if later.last().is_none_or(|(end, _)| *end == last.seq) {
        return 0;
    }
    let whole: Vec<_> = later.iter().filter_map(|(end, path)| Some((*end, read(path)?))).collect();
    let mut lines = whole.iter().flat_map(|(_, lines)| lines.split(|&byte| byte == b'\n'));
    let same = lines.find(|line| History::heading(line).is_some_and(|(seq, _)| seq == last.seq));
    let goes_on = same.is_none_or(|line| history::checksum(line) == last.checksum);
    whole.last().filter(|_| goes_on).map_or(0, |(end, _)| *end)
}

/// A backup that is ready to be made. It has the history open, so it can run apart from play.
pub(super) struct Backup {
    campaign: PathBuf,
    identity: Identity,
    history: History,
    lines: Box<dyn BufRead + Send>,
    /// The first file to look at.
    first: Seq,
}

impl Backup {
    /// Whatever comes before the record `from` is taken to be backed up already.
    pub fn of(campaign: &Path, identity: &Identity, history: &History, from: Seq) -> Result<Self> {
        let first = part_of(from);
        let lines = Box::new(history.lines_after(history.offset_before(first * RECORDS_A_FILE)?)?);
        Ok(Self { campaign: campaign.to_owned(), identity: identity.clone(), history: history.clone(), lines, first })
    }

    /// Returns what the player should know.
    pub fn make(self) -> Result<Vec<String>> {
        let Self { campaign, identity: ours, history, lines, first } = self;
        files::make_folder(&folder(&campaign))?;
        if identity(&campaign).as_ref() != Some(&ours) {
            files::replace(&folder(&campaign).join(IDENTITY), text_of(&ours)?.as_bytes())?;
        }
        let mut files_there = Parts { campaign: &campaign, old: parts(&campaign), notices: Vec::new() };
        files_there.old.retain(|(end, _)| part_of(*end) >= first);
        let (mut part, mut last) = (Vec::new(), first * RECORDS_A_FILE);
        history::each_line_of(lines, |line| {
            match History::heading(line) {
                Some((seq, _)) if seq == last + 1 => last = seq,
                Some((seq, _)) if seq <= first * RECORDS_A_FILE && part.is_empty() => return Ok(()),
                _ => anyhow::bail!("{}: record {} cannot be read", history.damaged(), last + 1),
            }
            part.extend([line, b"\n"].concat());
            if last % RECORDS_A_FILE == 0 {
                files_there.keep(&history, &std::mem::take(&mut part), last)
            } else {
                Ok(())
            }
        })?;
        if !part.is_empty() {
            files_there.keep(&history, &part, last)?;
        }
        // These go on past the end of the history, but not from it.
        std::mem::take(&mut files_there.old).iter().try_for_each(|(_, path)| files_there.set_aside(path, FORKED))?;
        Ok(files_there.notices)
    }
}

/// A campaign's backup files, as they are brought up to date.
struct Parts<'a> {
    campaign: &'a Path,
    /// Those not yet looked at.
    old: Vec<(Seq, PathBuf)>,
    notices: Vec<String>,
}

impl Parts<'_> {
    fn keep(&mut self, history: &History, lines: &[u8], last: Seq) -> Result<()> {
        let old = self.old.extract_if(.., |(end, _)| part_of(*end) == part_of(last));
        let old: Vec<_> = old.map(|(_, path)| (read(&path), path)).collect();
        if matches!(&old[..], [(Some(same), _)] if same == lines) {
            return Ok(());
        }
        // A damaged history must never take a good backup's place.
        history::each_line_of(lines, |line| history.parse::<Record>(line).map(drop))?;
        let checksums =
            |lines: &[u8]| Vec::from_iter(lines.split_inclusive(|&byte| byte == b'\n').map(history::checksum));
        let mut outgrown = Vec::new();
        for (held, path) in old {
            match held {
                Some(held) if lines.starts_with(&held) || checksums(lines).starts_with(&checksums(&held)) => {
                    outgrown.push(path)
                }
                Some(held) => match Salvage::of(lines).altered_from(&Salvage::of(&held)) {
                    Some(seq) => anyhow::bail!(altered(seq)),
                    None => self.set_aside(&path, FORKED)?,
                },
                None => self.set_aside(&path, "was damaged")?,
            }
        }
        let path = folder(self.campaign).join(format!("records-{last:09}.jsonl.gz"));
        files::stream(&path, |out| {
            let mut packed = GzEncoder::new(out, Compression::default());
            std::io::Write::write_all(&mut packed, lines)?;
            Ok(packed.try_finish()?)
        })?;
        Ok(outgrown.iter().filter(|old| **old != path).try_for_each(fs::remove_file)?)
    }

    fn set_aside(&mut self, path: &Path, why: &str) -> Result<()> {
        let aside = replaced(self.campaign)?;
        files::rename(path, &aside.join(path.file_name().unwrap_or_default()))?;
        let (path, aside) = (path.display(), aside.display());
        self.notices.push(format!("The backup {path} {why}. It is kept in {aside}, and has been made again."));
        Ok(())
    }
}
