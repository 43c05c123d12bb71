use std::io::{self, BufWriter, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use strum::VariantNames;

use super::output::{one_of, say};
use crate::review::export::{Format, Subject};
use crate::store::{Store, files};

/// Write a campaign's chronicle, or its maps
#[derive(clap::Args)]
pub struct Export {
    name: String,
    /// [default: by the output's extension, or else markdown]
    #[arg(long, value_parser = one_of::<Format>(Format::VARIANTS))]
    format: Option<Format>,
    /// A file, or a folder in which each map gets a file of its own [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// With SVG, only this level's map
    #[arg(long, value_name = "N")]
    level: Option<u8>,
}

impl Export {
    pub fn run(self, store: &Store) -> Result<()> {
        let implied = || self.output.as_ref()?.extension()?.to_str()?.to_lowercase().parse().ok();
        let format = self.format.or_else(implied).unwrap_or(Format::Markdown);
        ensure!(self.level.is_none() || format == Format::Svg, "--level picks a map, so it goes with --format svg");
        let (save, game) = store.peek(&self.name)?;
        let subject =
            Subject { name: &save.identity.name, codex: game.codex(), state: game.state(), history: &save.history };
        let Some(path) = self.output else {
            let mut out = BufWriter::new(io::stdout().lock());
            subject.write(format, self.level, &mut out)?;
            return Ok(out.flush()?);
        };
        store.keep_out_of_campaigns(&path)?;
        let written = if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) {
            subject.write_in(&path, format, self.level)?
        } else {
            files::stream(&path, |out| subject.write(format, self.level, out))?;
            vec![path]
        };
        written.iter().try_for_each(|path| say(format!("Wrote {}", path.display())))
    }
}
