use anyhow::Result;
use serde_json::json;

use super::manage::offering_recovery;
use super::output::{say, say_json};
use crate::review;
use crate::store::Store;

/// Replay a campaign from its seed, and say whether that gives the same rolls and the same save
#[derive(clap::Args)]
pub struct Verify {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self, store: &Store) -> Result<()> {
        let (saved, history, codex) = offering_recovery(store, &self.name, || store.as_found(&self.name))?;
        let report = review::verify(codex, &saved, &history)?;
        if self.json {
            let mut object = json!(report);
            object["verified"] = json!(report.difference.is_none() && report.unchecked.is_empty());
            say_json(&object)?;
        }
        match report.difference {
            Some(difference) => offering_recovery(store, &self.name, || Err(difference.into())),
            None if self.json => Ok(()),
            None => report.lines().iter().try_for_each(say),
        }
    }
}
