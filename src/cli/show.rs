use anyhow::Result;

use super::output::{say, say_json};
use super::{manage, report};
use crate::game::Game;
use crate::rules::lair::Scene;
use crate::store::Store;
use crate::text::lair::Floor;
use crate::text::map::{Picture, Presence, Zoom};
use crate::text::{self, sheet};

/// Print a campaign's sheet and map
#[derive(clap::Args)]
pub struct Show {
    name: String,
    #[arg(long)]
    json: bool,
}

impl Show {
    pub fn run(self, store: &Store) -> Result<()> {
        let (_, game) = store.peek(&self.name).map_err(|error| manage::with_offer(store, &self.name, error))?;
        if self.json {
            return say_json(&report::state(&game));
        }
        if game.state().adventurer().is_made() {
            sheet(&game)?;
            map(&game)?;
        }
        say(format!("\n{}", game.posed().text))
    }
}

pub fn sheet(game: &Game) -> Result<()> {
    [sheet::lines(game.state()), text::lair::sheet(game.codex(), game.state())]
        .concat()
        .iter()
        .try_for_each(|(label, value)| say(format!("{label:12}{value}")))
}

pub fn map(game: &Game) -> Result<()> {
    let (state, level) = (game.state(), &game.state().run.level);
    if let Some(scene) = Scene::of(game.codex(), state) {
        let Floor { level, here, .. } = Floor::of(&scene);
        say(format!("\n{}", text::lair::title(&scene)))?;
        let presence = Presence { here: Some(here), foes: state.foes() };
        return Picture::of(&level, Zoom::Close, presence).lines().iter().try_for_each(say);
    }
    say(format!("\n{} · {}% mapped", text::level_title(game.codex(), level), level.mapped()))?;
    if !level.undrawn {
        let presence = Presence { here: state.room().map(|_| state.run.here), foes: state.foes() };
        Picture::of(level, Zoom::Close, presence).lines().iter().try_for_each(say)?;
    }
    (0..level.rooms.len()).try_for_each(|room| say(sheet::room_line(level, room)))
}
