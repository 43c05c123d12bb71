//! The data folder: campaigns, their histories, and packs. Nothing below this layer touches a file.

mod archive;
pub mod campaigns;
pub mod files;
mod hall;
pub mod history;
pub mod pack_editor;
mod packs;
pub mod preferences;
pub mod recovery;
mod samples;
pub mod save;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub use campaigns::NewCampaign;
pub use hall::HallEntry;
pub use packs::{ensure_modules, layers_at, read_pack};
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
}
