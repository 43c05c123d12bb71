//! The data folder: campaigns, their histories, and packs. Nothing below this layer touches a file.

mod archive;
mod backups;
mod campaigns;
pub mod clock;
mod disk;
mod editor;
pub mod files;
mod hall;
pub mod history;
mod keeper;
pub mod pack_editor;
mod packs;
pub mod preferences;
mod recovery;
mod salvage;
mod samples;
pub mod save;
mod save_files;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use campaigns::NewCampaign;
pub use hall::{HallEntry, bests};
pub use keeper::Keeper;
pub use packs::{ensure_settings, layers_at, read_pack, readable_part};
pub use samples::SAMPLES;

/// The data folder.
#[derive(Clone, Debug)]
pub struct Store {
    root: PathBuf,
}

impl Store {
    /// The given folder, or else the platform's. It is made when something is first written.
    pub fn at(root: Option<PathBuf>) -> Result<Self> {
        let platform = || directories::ProjectDirs::from("", "", "d66").map(|dirs| dirs.data_dir().to_owned());
        let root = root.or_else(platform).context("there is no home folder to keep campaigns in; pass --data-dir")?;
        Ok(Self { root })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Clears away the drafts that kills have left, in a campaign's folder and in those that all campaigns share.
    fn sweep(&self, campaign: &Path) {
        let shared = ["", "campaigns", "packs", "book", "hall", "restored-books"].map(|name| self.root.join(name));
        for folder in shared.into_iter().chain([campaign.to_owned(), backups::folder(campaign)]) {
            // The data folder may be one that the player keeps other things in.
            let released = if folder == self.root.join("") { files::DRAFT } else { ".tmp" };
            files::sweep(&folder, &[files::DRAFT, released]);
        }
        files::sweep(campaign, &[save::CAMPAIGN_DRAFT, save::RUN_DRAFT]);
    }
}
