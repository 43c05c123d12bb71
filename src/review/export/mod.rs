//! A campaign for others to read: a chronicle in Markdown or HTML, and maps in SVG. Each is written as it is read.

mod chronicle;
mod html;
mod markdown;
mod plots;
mod svg;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::codex::Codex;
use crate::state::{Level, State};
use crate::store::files;
use crate::store::history::History;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    #[strum(to_string = "markdown", serialize = "md")]
    Markdown,
    Html,
    Svg,
}

/// What there is to export.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub codex: &'a Codex,
    pub state: &'a State,
    pub history: &'a History,
}

impl<'a> Subject<'a> {
    /// A level, if one is given, picks the map for an SVG. Otherwise they all go in it, one under another.
    pub fn write(self, format: Format, level: Option<u8>, out: &mut dyn Write) -> Result<()> {
        match format {
            Format::Markdown => chronicle::write(self, &mut markdown::Markdown(out)),
            Format::Html => chronicle::write(self, &mut html::Html(out)),
            Format::Svg => Ok(svg::write(self, &self.drawn_maps(level)?, out)?),
        }
    }

    /// Writes the chronicle, or each level's map, as a file in a folder. Returns the files.
    pub fn write_in(self, folder: &Path, format: Format, level: Option<u8>) -> Result<Vec<PathBuf>> {
        let mut parts: Vec<_> = match format {
            Format::Markdown => vec![("chronicle.md".into(), None)],
            Format::Html => vec![("chronicle.html".into(), None)],
            Format::Svg => self
                .drawn_maps(level)?
                .iter()
                .map(|map| (format!("level-{}.svg", map.depth), Some(map.depth)))
                .collect(),
        };
        parts.dedup();
        files::make_folder(folder)?;
        let write = |(name, level): (String, _)| {
            let path = folder.join(name);
            files::stream(&path, |out| self.write(format, level, out)).map(|()| path)
        };
        parts.into_iter().map(write).collect()
    }

    pub fn has_maps(self) -> bool {
        self.drawn_maps(None).is_ok()
    }

    fn drawn_maps(self, level: Option<u8>) -> Result<Vec<&'a Level>> {
        let maps: Vec<_> = super::maps(self.state).filter(|map| level.is_none_or(|level| map.depth == level)).collect();
        ensure!(
            !maps.is_empty(),
            "{} has not been entered yet, so it has no map",
            match level {
                Some(level) => format!("level {level}"),
                None => "the dungeon".into(),
            }
        );
        let drawn: Vec<_> = maps.into_iter().filter(|map| !map.undrawn).collect();
        ensure!(!drawn.is_empty(), "that map was kept on paper, so there is nothing to draw");
        Ok(drawn)
    }

    /// The room that the adventurer is in, if it is on this map.
    fn here(self, map: &Level) -> Option<usize> {
        self.state.room().filter(|_| std::ptr::eq(map, &self.state.run.level)).map(|_| self.state.run.here)
    }
}

/// Text as it may stand in HTML or XML, between tags or in quotes.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = crate::text::safe(text).replace(['\u{fffe}', '\u{ffff}'], "�");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
