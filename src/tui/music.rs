//! A place's music, played from the player's own folder by a program of their choosing.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};

use crate::codex::Id;
use crate::store::preferences::Preferences;

#[derive(Default)]
pub struct Music {
    track: Option<Id>,
    player: Option<Child>,
}

impl Music {
    /// Plays a track in place of the last, or again if it has run out. With no player or no file there is silence.
    pub fn follow(&mut self, track: Option<&Id>, preferences: &Preferences) -> Result<()> {
        let ended = self.player.as_mut().and_then(|player| player.try_wait().ok()?);
        if self.track.as_ref() == track && !ended.is_some_and(|status| status.success()) {
            return Ok(());
        }
        self.stop();
        self.track = track.cloned();
        let file = track.zip(preferences.music_folder.as_deref()).and_then(|(track, folder)| find(folder, track));
        let Some((program, file)) = preferences.music_player.as_ref().zip(file) else { return Ok(()) };
        let started =
            Command::new(program).arg(file).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        self.player = Some(started.with_context(|| format!("cannot start the music player {}", program.display()))?);
        Ok(())
    }

    fn stop(&mut self) {
        if let Some(mut player) = self.player.take() {
            // It may have ended by itself.
            player.kill().ok();
            player.wait().ok();
        }
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A track is looked for among the folder's files, so that a lair can name neither a path nor an option.
fn find(folder: &Path, track: &Id) -> Option<PathBuf> {
    let files = std::path::absolute(folder).ok()?.read_dir().ok()?.flatten().map(|entry| entry.path());
    files
        .filter(|file| file.is_file() && file.file_stem().is_some_and(|it| Id::of(&it.to_string_lossy()) == *track))
        .min()
}
