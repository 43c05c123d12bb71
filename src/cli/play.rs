use std::io::{self, IsTerminal};

use anyhow::{Result, ensure};

use super::line_mode::{self, Style};
use super::manage::open;
use super::output::complain;
use crate::store::Store;
use crate::text;

/// Open a campaign
#[derive(clap::Args)]
pub struct Play {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Line by line, for screen readers and plain terminals
    #[arg(long, conflicts_with = "json")]
    plain: bool,
    /// One JSON object at each prompt, for scripts
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self, store: Store) -> Result<()> {
        match (self.plain, self.json) {
            (true, _) => line_mode::play(open(&store, &self.name)?, Style::Plain),
            (_, true) => line_mode::play(open(&store, &self.name)?, Style::Json),
            _ => full_screen(store, Some(&self.name)),
        }
    }
}

pub fn full_screen(store: Store, name: Option<&str>) -> Result<()> {
    let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    ensure!(has_terminal, "full-screen play needs a terminal; without one, use `d66 play NAME --plain` or `--json`");
    let session = name.map(|name| open(&store, name)).transpose()?;
    let notices = crate::tui::run(store, session)?;
    notices.iter().for_each(|notice| complain(&text::safe(notice)));
    if !notices.is_empty() {
        super::window::hold_open();
    }
    Ok(())
}
