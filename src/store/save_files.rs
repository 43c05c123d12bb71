//! `campaign.toml` and `run.toml`. Together they are a snapshot of the history at one record, for opening quickly.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files;
use crate::codex::{Id, MOST_FILE_BYTES};
use crate::game::{Progress, Saved, Snapshot};
use crate::state::{Campaign, Run, State};

pub(super) const FORMAT: u32 = 2;

pub const CAMPAIGN: &str = "campaign.toml";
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
pub(super) struct CampaignFile {
    format: u32,
    pub revision: u64,
    pub identity: Identity,
    campaign: Campaign,
    end: End,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RunFile {
    format: u32,
    campaign_revision: u64,
    /// The checksum of the record that it stands at, which tells its history from any other. Format 1 has none.
    pub last_record: Option<u32>,
    stream_position: u64,
    pub progress: Progress,
    run: Run,
    end: End,
}

/// A file's last line. Most keys may be left out, so without it a file that was cut short could pass for whole.
#[derive(Serialize, Deserialize)]
struct End {}

/// A file that is not damaged, but that this version cannot read.
#[derive(Debug, thiserror::Error)]
#[error("{} is from a newer version of d66 (format {format}); upgrade to open it", path.display())]
pub(super) struct Newer {
    pub path: PathBuf,
    pub format: u32,
}

impl CampaignFile {
    pub fn text(revision: u64, identity: &Identity, saved: &Saved) -> Result<String> {
        let (identity, campaign) = (identity.clone(), saved.checkpoint.state.campaign.clone());
        readable(text_of(&Self { format: FORMAT, revision, identity, campaign, end: End {} })?)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(CAMPAIGN);
        let file: Self = read_file(&path)?;
        let state = State { campaign: file.campaign, run: Run::default() };
        ensure!(state.is_sound(), "{} is damaged: its maps or figures make no sense", path.display());
        Ok(Self { campaign: state.campaign, ..file })
    }
}

impl RunFile {
    pub fn text(campaign_revision: u64, last_record: u32, saved: &Saved) -> Result<String> {
        // Every answer waits for this, so it is worth writing directly.
        readable(toml::to_string(&Self {
            format: FORMAT,
            campaign_revision,
            last_record: Some(last_record),
            stream_position: saved.checkpoint.position,
            progress: saved.progress.clone(),
            run: saved.checkpoint.state.run.clone(),
            end: End {},
        })?)
    }

    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(RUN);
        let file: Self = read_file(&path)?;
        let state = State { campaign: Campaign::default(), run: file.run };
        ensure!(state.is_sound(), "{} is damaged: its map, pack or figures make no sense", path.display());
        Ok(Self { run: state.run, ..file })
    }

    /// Which of the two is the older, if they were not written for each other.
    pub fn stale_beside(&self, campaign: &CampaignFile) -> Option<&'static str> {
        (campaign.revision != self.campaign_revision).then_some(if campaign.revision < self.campaign_revision {
            CAMPAIGN
        } else {
            RUN
        })
    }

    /// None if the two were not written for each other.
    pub fn joined(self, campaign: CampaignFile) -> Option<Saved> {
        self.stale_beside(&campaign).is_none().then_some(Saved {
            seed: campaign.identity.seed,
            checkpoint: Snapshot {
                state: State { campaign: campaign.campaign, run: self.run },
                position: self.stream_position,
            },
            progress: self.progress,
        })
    }
}

/// By way of a table, since writing text directly compiles each of the state's types three times over.
pub(super) fn text_of(file: &impl Serialize) -> Result<String> {
    Ok(toml::Table::try_from(file)?.to_string())
}

/// A file that could not be read back must never replace one that can.
fn readable(text: String) -> Result<String> {
    ensure!(text.len() <= MOST_FILE_BYTES, "the save is past the limit of {} MB; undo", MOST_FILE_BYTES >> 20);
    Ok(text)
}

/// Reads a file that has its format in it.
pub(super) fn read_file<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let source = files::read(path)?;
    // The format comes first, so the rest need not be parsed twice.
    if let Ok(Versioned { format }) =
        toml::from_str(source.text.lines().next().unwrap_or_default()).or_else(|_| source.parse())
    {
        ensure!(format <= FORMAT, Newer { path: path.to_owned(), format });
    }
    source.parse().with_context(|| format!("{} is damaged", path.display()))
}
