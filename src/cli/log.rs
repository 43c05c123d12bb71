use anyhow::Result;

use super::output::{say, say_json};
use crate::store::Store;
use crate::store::save::Save;

/// Print a campaign's history
#[derive(clap::Args)]
pub struct Log {
    name: String,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

impl Log {
    pub fn run(self, store: &Store) -> Result<()> {
        for record in Save::read(&store.folder_of(&self.name)?)?.history.records()? {
            match (self.format, record?) {
                (Format::Text, record) if record.kind.is_bookkeeping() => {}
                (Format::Text, record) => say(format!("{:>5} {}", record.seq, record.text))?,
                (Format::Jsonl, record) => say_json(&record)?,
            }
        }
        Ok(())
    }
}
