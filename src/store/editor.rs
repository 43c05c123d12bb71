//! The player's own text editor.

use std::io::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::{Store, files};

impl Store {
    /// Returns the text as the editor has left it. It reaches the editor in a file, and never through a shell.
    pub fn edit_outside(&self, text: &str) -> Result<String> {
        let named = ["VISUAL", "EDITOR"]
            .into_iter()
            .filter_map(|name| std::env::var(name).ok())
            .find(|it| !it.trim().is_empty());
        let named = named.or_else(|| cfg!(windows).then(|| "notepad".into()));
        let named = named.context("name your editor in the EDITOR environment variable")?;
        // In a Windows path a backslash escapes nothing.
        let words = shell_words::split(&if cfg!(windows) { named.replace('\\', "/") } else { named.clone() })
            .ok()
            .filter(|words| !words.is_empty())
            .with_context(|| format!("cannot read `{named}` as a command"))?;
        let mut file = tempfile::Builder::new().prefix("note-").suffix(".md").tempfile_in(self.root())?;
        file.write_all(text.as_bytes())?;
        let path = file.into_temp_path();
        let status = Command::new(&words[0]).args(&words[1..]).arg(&path).status();
        ensure!(
            status.with_context(|| format!("cannot run `{named}`"))?.success(),
            "`{named}` failed, so the note is as it was"
        );
        Ok(files::read(&path)?.text.to_string())
    }
}
