use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::cut::CutArgs;
use super::manage::offering_recovery;
use super::one_of;
use super::output::say;
use crate::review::Cut;
use crate::review::export::{self, Depth, Exportable, Format, Request};
use crate::store::{Store, files};

/// Write a campaign's chronicle, or its maps
#[derive(clap::Args)]
pub struct Export {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// The chronicle as markdown, html, lonelog or a folder for obsidian, or the maps as svg [default: by the output's extension, or else markdown]
    #[arg(long, value_parser = formats())]
    format: Option<Format>,
    /// A file, or a folder in which each map gets a file of its own. End a new folder's name with /
    /// [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Highlights are the stars, notes, bosses and turning points. Full has every roll and choice
    #[arg(long, default_value_t, value_parser = one_of::<Depth>())]
    detail: Depth,
    /// In a book campaign, keep the book's own prose, which is not yours to publish
    #[arg(long)]
    book_prose: bool,
    /// Replace a file even if it is not an earlier export
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    cut: CutArgs,
}

fn formats() -> impl TypedValueParser<Value = Format> {
    let names =
        [PossibleValue::new("markdown").alias("md"), "html".into(), "lonelog".into(), "obsidian".into(), "svg".into()];
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Format>())
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(path::is_separator)
}

impl Export {
    pub fn run(self, store: &Store) -> Result<()> {
        if let Some(path) = &self.output {
            store.keep_out_of_campaigns(path)?;
        }
        let format = self.format.map_or_else(|| self.implied_format(), Ok)?;
        offering_recovery(store, &self.name, || {
            let (save, game) = store.peek(&self.name)?;
            let (name, history) = (&save.identity.name, &save.history);
            let request = Request {
                cut: Cut::from(self.cut).settled(history)?,
                depth: self.detail,
                has_book_prose: self.book_prose,
            };
            self.write(Exportable { name, codex: game.codex(), state: game.state(), history, request }, format)
        })
    }

    fn implied_format(&self) -> Result<Format> {
        let file = self.output.as_deref().filter(|path| !is_folder(path));
        let Some(extension) = file.and_then(Path::extension).map(|it| it.to_string_lossy()) else {
            return Ok(Format::Markdown);
        };
        let format = extension.parse().ok();
        format.with_context(|| format!("d66 does not write .{extension}; use .md, .html or .svg, or give --format"))
    }

    fn write(&self, subject: Exportable<'_>, format: Format) -> Result<()> {
        let parts = match &self.output {
            None => return Ok(io::stdout().write_all(&subject.whole(format)?.bytes)?),
            Some(folder) if is_folder(folder) || format == Format::Obsidian => {
                let parts = subject.parts(format)?;
                files::make_folder(folder)?;
                parts.into_iter().map(|part| (folder.join(&part.name), part)).collect()
            }
            Some(file) => vec![(file.clone(), subject.whole(format)?)],
        };
        for (path, _) in &parts {
            let is_free = self.force || export::can_replace(path);
            ensure!(is_free, "{} is there already, and is not an export; --force replaces it", path.display());
        }
        for (path, part) in &parts {
            if let Some(copy) = if self.force { None } else { export::keep_if_edited(path)? } {
                say(format!("You had changed {}, so yours is kept as {}", path.display(), copy.display()))?;
            }
            part.write_over(path)?;
            say(format!("Wrote {}", path.display()))?;
        }
        Ok(())
    }
}
