use anyhow::Result;

use super::output::say;
use crate::store::Store;
use crate::text;

/// List campaigns, the most recently played first
#[derive(clap::Args)]
pub struct List {}

impl List {
    pub fn run(self, store: &Store) -> Result<()> {
        let campaigns = store.list();
        if campaigns.is_empty() {
            return say("No campaigns yet. `d66` or `d66 new NAME` starts one.");
        }
        let width = campaigns.iter().map(|it| it.name.chars().count()).max().unwrap_or(0);
        campaigns
            .iter()
            .try_for_each(|it| say(format!("{:width$}  {}", it.name, text::joined([it.summary(), it.when()], " · "))))
    }
}
