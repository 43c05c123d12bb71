use std::path::PathBuf;

use anyhow::Result;

use super::manage::{announce, offering_recovery};
use super::output::say;
use crate::store::Store;

/// Write a whole campaign, with the tables of your own that it uses, to one file
#[derive(clap::Args)]
pub struct Backup {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Where to write it. Only an earlier backup of the same campaign is replaced
    file: PathBuf,
}

impl Backup {
    pub fn run(self, store: &Store) -> Result<()> {
        offering_recovery(store, &self.name, || store.back_up_to(&self.name, &self.file))?.iter().try_for_each(say)?;
        say(format!("Wrote {}", self.file.display()))
    }
}

/// Bring a campaign back from a backup file. It never overwrites a campaign or a table
#[derive(clap::Args)]
pub struct Restore {
    /// A file that `d66 backup` wrote
    file: PathBuf,
    /// A name in place of the one that it had
    #[arg(long = "as", value_name = "NAME")]
    name: Option<String>,
}

impl Restore {
    pub fn run(self, store: &Store) -> Result<()> {
        let (name, notices) = store.restore(&self.file, self.name.as_deref())?;
        notices.iter().try_for_each(say)?;
        announce("Restored", &name)
    }
}
