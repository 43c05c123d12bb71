//! The sample campaigns in `saves/`. They are released saves, never made again, so they also prove that old saves open.

use anyhow::Result;
use include_dir::{Dir, include_dir};

use super::save::Save;
use super::save_files::Identity;
use super::{Store, files};
use crate::game::Game;

static SAVES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/saves");

pub struct Sample {
    /// Its folder.
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
}

pub const SAMPLES: &[Sample] = &[
    Sample { id: "mid-fight", name: "Mid-fight", about: "the dice are down, and there is Shift to spend" },
    Sample { id: "in-town", name: "In town", about: "up the shaft, with finds to sell" },
    Sample { id: "paper", name: "On paper", about: "a printed book and real dice" },
    Sample { id: "lair", name: "In a lair", about: "a few rooms into the haunted manor" },
    Sample { id: "rolled-lair", name: "In a rolled lair", about: "under the bakery, with the dough on the rise" },
];

impl Store {
    /// Makes a new campaign of a sample, and returns its name.
    pub fn copy_sample(&self, sample: &Sample) -> Result<String> {
        let name = self.spare_name(sample.name);
        self.install(&name, |folder| {
            for file in SAVES.get_dir(sample.id).into_iter().flat_map(Dir::files) {
                files::replace(&folder.join(file.path().strip_prefix(sample.id)?), file.contents())?;
            }
            // Whatever has changed since the sample was made goes on its record now, and is no news when it opens.
            let mut save = Save::read(folder)?;
            let identity = Identity { name: name.clone(), ..save.identity.clone() };
            let codex = self.codex(save.state().settings().tables, &identity.packs)?;
            let mut game = Game::inherit(codex, save.saved.clone());
            let records = game.take_records();
            save.commit(game.saved(), &records)?;
            save.rewrite(identity)
        })?;
        Ok(name)
    }
}
