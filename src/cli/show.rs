use anyhow::Result;

use super::output::{say, say_json};
use super::{manage, report};
use crate::game::Game;
use crate::store::Store;
use crate::text::lair::Shown;
use crate::text::map::{Picture, Presence, Zoom};
use crate::text::{self, sheet};

/// Print a campaign's sheet and map
#[derive(clap::Args)]
pub struct Show {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, store: &Store) -> Result<()> {
        let (save, game) = manage::offering_recovery(store, &self.name, || store.peek(&self.name))?;
        if self.json {
            let mut state = report::state(&game);
            // Taking the game up may add records, but showing it writes none.
            state["history_length"] = save.saved.progress.records.into();
            return say_json(&state);
        }
        if game.state().adventurer().is_made() {
            sheet(&game)?;
            map(&game)?;
        }
        say(format!("\n{}", game.waiting().text))
    }
}

pub fn sheet(game: &Game) -> Result<()> {
    [sheet::lines(game.state()), text::lair::sheet(game.codex(), game.state())]
        .concat()
        .iter()
        .try_for_each(|(label, value)| say(format!("{label:12}{value}")))
}

pub fn map(game: &Game) -> Result<()> {
    let Shown { title, level, here, lair } = Shown::of(game.codex(), game.state());
    say(if lair.is_some() { format!("\n{title}") } else { format!("\n{title} · {}% mapped", level.mapped()) })?;
    if !level.undrawn {
        let presence = Presence { here, foes: game.state().foes() };
        Picture::of(&level, Zoom::Close, presence).lines().iter().try_for_each(say)?;
    }
    if lair.is_none() {
        (0..level.rooms.len()).try_for_each(|room| say(sheet::room_line(&level, room)))?;
    }
    Ok(())
}
