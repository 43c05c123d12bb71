//! A campaign's three files, and the order of writing that keeps them in step through a crash:
//!
//! 1. Append to the history, and sync.
//! 2. If the campaign changed, write `campaign.next`, and sync.
//! 3. Replace `run.toml`, which names the history's length and the campaign's revision. This is the commit.
//! 4. Rename `campaign.next`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;
use super::history::History;
use crate::codex::{Id, MOST_FILE_BYTES};
use crate::game::{HISTORY_FORMAT, Progress, Record, Saved, Snapshot};
use crate::state::{Campaign, Run, State};

pub const FORMAT: u32 = 1;

pub const CAMPAIGN: &str = "campaign.toml";
pub const CAMPAIGN_NEXT: &str = "campaign.next";
pub const RUN: &str = "run.toml";

/// What a campaign is, apart from how it has gone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    /// As text, because TOML's integers are signed.
    #[serde(with = "serde_with::As::<serde_with::DisplayFromStr>")]
    pub seed: u64,
    pub packs: Vec<Id>,
}

#[derive(Serialize, Deserialize)]
struct CampaignFile {
    format: u32,
    revision: u64,
    identity: Identity,
    campaign: Campaign,
    end: End,
}

#[derive(Serialize, Deserialize)]
struct RunFile {
    format: u32,
    campaign_revision: u64,
    history_bytes: u64,
    stream_position: u64,
    progress: Progress,
    run: Run,
    end: End,
}

/// A file's last line. Most keys may be left out, so without it a file that was cut short could pass for whole.
#[derive(Serialize, Deserialize)]
struct End {}

/// A file that is not damaged, but that this version cannot read.
#[derive(Debug, thiserror::Error)]
#[error("{} is from a newer version of d66 (format {format}); upgrade to open it", path.display())]
pub struct Newer {
    path: PathBuf,
    format: u32,
}

/// A campaign's files as they were last committed.
#[derive(Clone, Debug)]
pub struct Save {
    pub folder: PathBuf,
    pub identity: Identity,
    pub saved: Saved,
    pub history: History,
    revision: u64,
    /// The committed campaign is still in `campaign.next`.
    unrenamed: bool,
}

impl Save {
    /// Writes a new campaign into an empty folder.
    pub fn create(folder: &Path, identity: Identity, saved: &Saved, records: &[Record]) -> Result<()> {
        let history = History::in_folder(folder, 0);
        let mut save = Self {
            folder: folder.to_owned(),
            identity: identity.clone(),
            saved: saved.clone(),
            history,
            revision: 0,
            unrenamed: false,
        };
        save.commit(&identity, saved, records)
    }

    /// Reads the last commit. It takes no lock and repairs nothing.
    pub fn read(folder: &Path) -> Result<Self> {
        // Another copy of the app may commit between our reading one file and the other.
        Self::read_apart(folder, folder).or_else(|_| Self::read_apart(folder, folder))
    }

    /// Reads a save whose history may be in another folder.
    pub fn read_apart(folder: &Path, history_folder: &Path) -> Result<Self> {
        let save = Self::read_state(folder, history_folder)?;
        // This fails if the history is missing, or shorter than was committed.
        save.history.lines_from(save.history.bytes)?;
        Ok(save)
    }

    pub fn read_state(folder: &Path, history_folder: &Path) -> Result<Self> {
        let path = folder.join(CAMPAIGN);
        let (campaign, run) = files::side_by_side(|| read_file(&path), || read_file::<RunFile>(&folder.join(RUN)));
        let run = run?;
        let next = read_file::<CampaignFile>(&folder.join(CAMPAIGN_NEXT))
            .ok()
            .filter(|next| next.revision == run.campaign_revision);
        let unrenamed = next.is_some();
        let CampaignFile { revision, identity, campaign, .. } = next.map_or(campaign, Ok)?;
        ensure!(revision == run.campaign_revision, "{} is damaged: it is out of step with {RUN}", path.display());
        let state = State { campaign, run: run.run };
        ensure!(state.is_sound(), "{} is damaged: its map, pack or figures make no sense", folder.join(RUN).display());
        let saved = Saved {
            seed: identity.seed,
            checkpoint: Snapshot { state, position: run.stream_position },
            progress: run.progress,
        };
        let history = History::in_folder(history_folder, run.history_bytes);
        if let Some(format) = history.format().filter(|&format| format > HISTORY_FORMAT) {
            bail!(Newer { path: history.path, format });
        }
        Ok(Self { folder: folder.to_owned(), identity, saved, history, revision, unrenamed })
    }

    pub fn state(&self) -> &State {
        &self.saved.checkpoint.state
    }

    /// Finishes or drops whatever an interrupted save left. Only the holder of the lock may.
    pub fn repair(&mut self) -> Result<()> {
        self.finish()?;
        // If this fails the file is harmless: its revision is not the committed one.
        std::fs::remove_file(self.folder.join(CAMPAIGN_NEXT)).ok();
        self.history.append(&[])
    }

    /// On an error the last commit stands, and the same call can be tried again.
    pub fn commit(&mut self, identity: &Identity, saved: &Saved, records: &[Record]) -> Result<()> {
        self.finish()?;
        let lines = History::lines(records)?;
        let history_bytes = self.history.bytes + lines.len() as u64;
        let changed = self.revision == 0
            || *identity != self.identity
            || saved.checkpoint.state.campaign != self.state().campaign;
        let revision = self.revision + u64::from(changed);
        let write_history_and_campaign = || {
            self.history.append(&lines)?;
            if changed {
                let (identity, campaign) = (identity.clone(), saved.checkpoint.state.campaign.clone());
                let file = CampaignFile { format: FORMAT, revision, identity, campaign, end: End {} };
                files::write_synced(&self.folder.join(CAMPAIGN_NEXT), &readable(&file)?)?;
            }
            anyhow::Ok(())
        };
        let run_path = self.folder.join(RUN);
        let draft_path = files::draft_of(&run_path);
        let write_draft = || {
            let file = RunFile {
                format: FORMAT,
                campaign_revision: revision,
                history_bytes,
                stream_position: saved.checkpoint.position,
                progress: saved.progress.clone(),
                run: saved.checkpoint.state.run.clone(),
                end: End {},
            };
            files::write_synced(&draft_path, &readable(&file)?)
        };
        // None of it counts until the rename, so the order of the writes does not matter.
        let (draft, history) = files::side_by_side(write_draft, write_history_and_campaign);
        history.and(draft)?;
        files::rename(&draft_path, &run_path)?;
        (self.identity, self.saved) = (identity.clone(), saved.clone());
        (self.history.bytes, self.revision, self.unrenamed) = (history_bytes, revision, changed);
        // The save is committed whether or not this works, and the next one tries again.
        self.finish().ok();
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        if self.unrenamed {
            files::rename(&self.folder.join(CAMPAIGN_NEXT), &self.folder.join(CAMPAIGN))?;
            self.unrenamed = false;
        }
        Ok(())
    }

    /// Copies the campaign and then the run, so that an interrupted copy is never taken for a save.
    pub fn copy_state(&self, to: &Path) -> Result<()> {
        [(self.campaign_path(), CAMPAIGN), (self.folder.join(RUN), RUN)]
            .into_iter()
            .try_for_each(|(from, name)| files::replace_alone(&to.join(name), files::read(&from)?.text.as_bytes()))
    }

    /// Brings a copy of the history up to date, given how many of its bytes are already good.
    pub fn copy_history(&self, to: &Path, good: u64) -> Result<()> {
        files::write_from(&History::in_folder(to, 0).path, good, self.history.lines_from(good)?)
    }

    /// The file that holds the committed campaign.
    fn campaign_path(&self) -> PathBuf {
        self.folder.join(if self.unrenamed { CAMPAIGN_NEXT } else { CAMPAIGN })
    }
}

/// A file that could not be read back must never replace one that can.
fn readable(file: &impl Serialize) -> Result<Vec<u8>> {
    let text = toml::to_string(file)?;
    ensure!(text.len() <= MOST_FILE_BYTES, "the save is past the limit of {} MB; undo", MOST_FILE_BYTES >> 20);
    Ok(text.into_bytes())
}

/// Reads a file that starts with its format.
pub fn read_file<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let source = files::read(path)?;
    // Looking at the first line spares parsing our own files twice.
    if !source.text.starts_with(&format!("format = {FORMAT}\n"))
        && let Ok(Versioned { format }) = source.parse()
    {
        ensure!(format <= FORMAT, Newer { path: path.to_owned(), format });
    }
    source.parse().with_context(|| format!("{} is damaged", path.display()))
}
