//! A campaign's files, read and written in step. The history is the record, and wins wherever they disagree.
//!
//! An answer is saved in this order:
//!
//! 1. Write drafts of `run.toml` and, if it has changed, `campaign.toml`.
//! 2. Append to the history, and sync it. This is the commit.
//! 3. Rename the drafts. If that never happens, the next reader catches up from the history.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::history::{self, HISTORY, History, LastRecord};
use super::save_files::{CAMPAIGN, CampaignFile, Identity, Newer, RUN, RunFile};
use super::{backups, files};
use crate::game::{HISTORY_FORMAT, Record, Saved, Seq, Trail};
use crate::state::State;

pub(super) const CAMPAIGN_DRAFT: &str = "campaign.next";
pub(super) const RUN_DRAFT: &str = "run.draft";

/// A campaign as its history leaves it.
#[derive(Clone, Debug)]
pub struct Save {
    pub folder: PathBuf,
    pub identity: Identity,
    pub saved: Saved,
    pub history: History,
    /// If the two TOML files were not at the end of the history, what the player should know of it.
    pub caught_up: Option<String>,
    pub(super) last: LastRecord,
    revision: u64,
    /// Whether `campaign.toml` holds this campaign.
    is_campaign_written: bool,
}

impl Save {
    /// Writes a campaign into a folder, given all the lines of its history.
    pub(super) fn create(folder: &Path, identity: Identity, saved: &Saved, lines: &[u8]) -> Result<Self> {
        files::replace(&folder.join(HISTORY), lines)?;
        Self::around_its_history(folder, identity, saved)
    }

    /// Writes the rest of a campaign whose history is in its folder already.
    pub(super) fn around_its_history(folder: &Path, identity: Identity, saved: &Saved) -> Result<Self> {
        let (history, last) = History::open(folder)?;
        let (folder, saved) = (folder.to_owned(), saved.clone());
        let mut save =
            Self { folder, identity, saved, history, caught_up: None, last, revision: 0, is_campaign_written: false };
        save.rewrite(save.identity.clone())?;
        Ok(save)
    }

    /// It takes no lock and repairs nothing.
    pub fn read(folder: &Path) -> Result<Self> {
        // These come first, so another copy of the app that saves meanwhile can only put the history ahead.
        let (campaign, run) = rayon::join(|| CampaignFile::read(folder), || RunFile::read(folder));
        if let Some((format, path)) = History::as_found(folder).ok().and_then(|it| Some((it.opening().0?, it.path))) {
            ensure!(format <= HISTORY_FORMAT, Newer { path, format });
        }
        let (run, campaign) = match (run, campaign) {
            (Err(_), Err(error)) if error.is::<Newer>() => return Err(error),
            (run, campaign) => (run?, campaign?),
        };
        let (history, last) = History::open(folder)?;
        let (identity, revision, at) = (campaign.identity.clone(), campaign.revision, run.progress.records);
        let seed = history.opening().1;
        ensure!(seed.is_none_or(|seed| seed == identity.seed), "{}: it is another campaign's", history.damaged());
        let known = at.max(backups::beyond(folder, last));
        ensure!(last.seq >= known, "{}: it ends at record {}, where there were {known}", history.damaged(), last.seq);

        let line = history.lines_since(at)?.next().unwrap_or_default();
        let is_of_this_history = run.last_record.is_none_or(|checksum| checksum == history::checksum(&line));
        let stale = run.stale_beside(&campaign).or((at < last.seq || !is_of_this_history).then_some(RUN));
        let snapshot = run.joined(campaign).filter(|_| is_of_this_history);
        let (saved, caught_up) = match (snapshot, stale) {
            (Some(saved), None) => (saved, None),
            (snapshot, stale) => {
                let (file, records) = (stale.unwrap_or(RUN), last.seq);
                let notice = format!(
                    "{file} was behind the history, so the campaign has been rolled forward to record {records}."
                );
                (catch_up(snapshot, &history)?, Some(notice))
            }
        };
        let is_campaign_written = caught_up.is_none();
        Ok(Self { folder: folder.to_owned(), identity, saved, history, caught_up, last, revision, is_campaign_written })
    }

    pub fn state(&self) -> &State {
        &self.saved.checkpoint.state
    }

    /// Brings the files up to what was read, keeping a copy of whatever that replaces. Only the lock's holder may.
    pub fn repair(&mut self) -> Result<()> {
        let unfinished = History::as_found(&self.folder)?;
        if unfinished.bytes > self.history.bytes {
            let aside = backups::replaced(&self.folder)?;
            files::stream(&aside.join("end-of-history.txt"), |out| {
                Ok(std::io::copy(&mut unfinished.read_from(self.history.bytes)?, out).map(drop)?)
            })?;
            files::cut(&self.history.path, self.history.bytes)?;
        }
        if self.caught_up.is_some() {
            files::copy_each(&self.folder, &[CAMPAIGN, RUN], &backups::replaced(&self.folder)?)?;
            self.rewrite(self.identity.clone())?;
            self.caught_up = None;
        }
        Ok(())
    }

    /// Writes the TOML files again, with no new records.
    pub(super) fn rewrite(&mut self, identity: Identity) -> Result<()> {
        self.is_campaign_written &= identity == self.identity;
        self.identity = identity;
        let saved = self.saved.clone();
        let revision = self.write_drafts(&saved, self.last)?;
        self.rename_drafts(revision)
    }

    /// Returns the lines that it added. On an error the last commit stands, and the same call can be tried again.
    pub fn commit(&mut self, saved: &Saved, records: &[Record]) -> Result<Vec<u8>> {
        let lines = History::lines_of(records)?;
        let last = LastRecord::of(&lines).unwrap_or(self.last);
        let revision = self.write_drafts(saved, last)?;
        self.history.bytes = files::append_lines(&self.history.path, self.history.bytes, &lines)?;
        (self.saved, self.last) = (saved.clone(), last);
        // The answer is saved whether or not this works, and the next one tries again.
        self.rename_drafts(revision).ok();
        Ok(lines)
    }

    /// Returns the campaign's new revision, if that has a draft.
    fn write_drafts(&self, saved: &Saved, last: LastRecord) -> Result<Option<u64>> {
        let is_written = self.is_campaign_written && saved.checkpoint.state.campaign == self.state().campaign;
        // It counts up, and is never the same for two campaigns that stand at different records.
        let revision = (!is_written || !self.folder.join(CAMPAIGN).exists()).then(|| (self.revision + 1).max(last.seq));
        if let Some(revision) = revision {
            files::write(&self.folder.join(CAMPAIGN_DRAFT), CampaignFile::text(revision, &self.identity, saved)?)?;
        }
        files::write(
            &self.folder.join(RUN_DRAFT),
            RunFile::text(revision.unwrap_or(self.revision), last.checksum, saved)?,
        )?;
        Ok(revision)
    }

    fn rename_drafts(&mut self, revision: Option<u64>) -> Result<()> {
        if let Some(revision) = revision {
            self.is_campaign_written = false;
            files::rename(&self.folder.join(CAMPAIGN_DRAFT), &self.folder.join(CAMPAIGN))?;
            (self.revision, self.is_campaign_written) = (revision, true);
        }
        files::rename(&self.folder.join(RUN_DRAFT), &self.folder.join(RUN))
    }

    /// The two TOML files, as they would be written now.
    pub(super) fn texts(&self) -> Result<[String; 2]> {
        Ok([
            CampaignFile::text(self.revision, &self.identity, &self.saved)?,
            RunFile::text(self.revision, self.last.checksum, &self.saved)?,
        ])
    }
}

/// Follows a history to its end, from a snapshot if there is one that will do.
fn catch_up(snapshot: Option<Saved>, history: &History) -> Result<Saved> {
    let follow = |mut trail: Trail| {
        let first: Seq = trail.progress.records + 1;
        for line in history.lines_since(first)? {
            let (record, next) = (history.parse::<Record>(&line)?, trail.progress.records + 1);
            if record.seq != next {
                bail!("{}: record {next} is missing", history.damaged());
            }
            trail.follow(&record, history);
        }
        trail.saved().with_context(|| format!("{}: its steps do not fit together", history.damaged()))
    };
    snapshot.and_then(|saved| follow(Trail::at(&saved)).ok()).map_or_else(|| follow(Trail::default()), Ok)
}
