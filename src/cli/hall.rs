use anyhow::Result;

use super::output::{say, say_json};
use crate::store::{HallEntry, Store, bests};

/// List past adventurers, the greatest first
#[derive(clap::Args)]
pub struct Hall {
    /// One JSON array, for scripts
    #[arg(long)]
    json: bool,
}

impl Hall {
    pub fn run(self, store: &Store) -> Result<()> {
        let hall = store.hall();
        match (self.json, hall.is_empty()) {
            (true, _) => say_json(&hall),
            (_, true) => say("Nobody has died or become a legend yet."),
            _ => {
                hall.iter().try_for_each(read_out)?;
                say("")?;
                bests(&hall).iter().try_for_each(|(label, holder)| say(format!("{label}: {holder}")))
            }
        }
    }
}

fn read_out(entry: &HallEntry) -> Result<()> {
    say(format!("{}, {}", entry.name, entry.summary()))?;
    entry.epitaph.iter().try_for_each(|(label, value)| say(format!("  {label:12}{value}")))
}
