//! Renaming, copying, deleting and recovering campaigns, and copying the samples.

use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::output::{Advised, complain, is_closed_pipe, say};
use crate::codex::Id;
use crate::session::Session;
use crate::store::{SAMPLES, Store};
use crate::text;

/// Give a campaign another name
#[derive(clap::Args)]
pub struct Rename {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// A name that no campaign has
    new_name: String,
}

impl Rename {
    pub fn run(self, store: &Store) -> Result<()> {
        store.rename(&self.name, &self.new_name)?;
        say(format!("Renamed {} to {}.", self.name, self.new_name))
    }
}

/// Copy a campaign, with its history
#[derive(clap::Args)]
pub struct Copy {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// A name that no campaign has
    new_name: String,
}

impl Copy {
    pub fn run(self, store: &Store) -> Result<()> {
        offering_recovery(store, &self.name, || store.copy(&self.name, &self.new_name))?;
        say(format!("Copied {} to {}.", self.name, self.new_name))
    }
}

/// Delete a campaign, after asking. A finished adventurer stays in the hall
#[derive(clap::Args)]
pub struct Delete {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
}

impl Delete {
    pub fn run(self, store: &Store) -> Result<()> {
        store.folder_of(&self.name)?;
        if !self.yes {
            ensure!(io::stdin().is_terminal(), "deleting cannot be undone; add --yes to go ahead");
            ensure!(agrees(&format!("Delete {} and its history for good?", self.name))?, "nothing was deleted");
        }
        store.delete(&self.name)?;
        say(format!("Deleted {}.", self.name))
    }
}

/// Mend a damaged campaign with all that its files still hold. The damaged files are kept
#[derive(clap::Args)]
pub struct Recover {
    /// The campaign, as `d66 list` shows it
    name: String,
}

impl Recover {
    pub fn run(self, store: &Store) -> Result<()> {
        let recovery = store.recovery(&self.name)?;
        say(format!("{}\n{}", text::sentence(&recovery.fault), recovery.outlook()))?;
        if recovery.loses_something() && io::stdin().is_terminal() {
            ensure!(agrees("Go ahead? The damaged files are kept.")?, "nothing was changed");
        }
        let aside = store.recover(&self.name)?;
        say(format!("Recovered {}. Its files as they were are in {}", self.name, aside.display()))
    }
}

/// List the sample campaigns, or make a campaign of one
#[derive(clap::Args)]
pub struct SampleArgs {
    /// The sample to copy
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(SAMPLES.iter().map(|sample| sample.id)))]
    id: Option<String>,
}

impl SampleArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        let Some(sample) = SAMPLES.iter().find(|sample| Some(sample.id) == self.id.as_deref()) else {
            return SAMPLES.iter().try_for_each(|sample| say(format!("{:12}{}", sample.id, sample.about)));
        };
        announce("Created", &store.copy_sample(sample)?)
    }
}

fn agrees(question: &str) -> Result<bool> {
    complain(&text::safe(&format!("{question} [y/N]")));
    let reply = io::stdin().lines().next().transpose()?.unwrap_or_default();
    Ok(matches!(reply.trim().to_lowercase().as_str(), "y" | "yes"))
}

/// Says that there is a new campaign, and how to play it.
pub fn announce(verb: &str, name: &str) -> Result<()> {
    say(format!("{verb} {name}. To open it: d66 play {}", Id::of(name)))
}

pub fn open(store: &Store, name: &str) -> Result<Session> {
    offering_recovery(store, name, || Session::open(store, name))
}

/// Does something that reads a campaign. If it fails and recovering would help, the error offers that.
pub fn offering_recovery<T>(store: &Store, name: &str, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|error| {
        let recovery = if is_closed_pipe(&error) { None } else { store.recovery(name).ok() };
        let Some(recovery) = recovery else { return error };
        let advice = format!("{} To do that: d66 recover {}", recovery.outlook(), Id::of(name));
        Advised { advice, source: error }.into()
    })
}
