//! What goes with the program: completions, the man page, the codex's schema and the codex itself.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::CommandFactory;

use super::Cli;
use super::output::say;
use crate::codex::Source;
use crate::store::files;

#[derive(clap::Subcommand)]
pub enum Install {
    /// Write out the bundled codex, as a starting point for a pack
    Unpack {
        /// A new or empty folder
        folder: PathBuf,
    },
    /// Print a JSON Schema for codex files, so that an editor can complete them
    Schema,
    /// Print a shell's completions
    Completions {
        /// The shell that they are for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man {
        /// Write it, and a page for each command, into this folder
        #[arg(long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

impl Install {
    pub fn run(self) -> Result<()> {
        // Gathered first, because the generators panic on a closed pipe.
        let mut text = Vec::new();
        match self {
            Self::Unpack { folder } => return unpack(&folder),
            Self::Schema => text.write_all(include_bytes!("../../assets/schema.json"))?,
            Self::Completions { shell } => clap_complete::generate(shell, &mut Cli::command(), "d66", &mut text),
            Self::Man { output: None } => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
            Self::Man { output: Some(folder) } => {
                files::make_folder(&folder)?;
                clap_mangen::generate_to(Cli::command(), folder)?;
            }
        }
        Ok(io::stdout().write_all(&text)?)
    }
}

fn unpack(folder: &Path) -> Result<()> {
    ensure!(files::inside(folder).next().is_none(), "{} is not empty, and nothing is overwritten", folder.display());
    let sources = Source::bundled();
    for source in &sources {
        let path = folder.join(&source.path);
        files::make_parent(&path)?;
        files::replace(&path, source.text.as_bytes())?;
    }
    say(format!(
        "Wrote {} files to {}. A pack needs only the entries that you change.",
        sources.len(),
        folder.display()
    ))
}
