//! A campaign for others to read: a chronicle in Markdown or HTML, and maps in SVG. Each is written as it is read.

mod chronicle;
mod html;
mod markdown;
mod plots;
mod svg;

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use indexmap::IndexMap;

use crate::codex::Codex;
use crate::state::State;
use crate::store::files;
use crate::store::history::History;
use crate::text::lair::Shown;

/// Every export ends with this, by which a later one knows that it may take its place.
const COLOPHON: &str = "Exported by d66";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    #[strum(serialize = "markdown", serialize = "md")]
    Markdown,
    #[strum(serialize = "html", serialize = "htm")]
    Html,
    Svg,
}

/// What there is to export.
#[derive(Clone, Copy)]
pub struct Exportable<'a> {
    pub name: &'a str,
    pub codex: &'a Codex,
    pub state: &'a State,
    pub history: &'a History,
}

/// One file of an export to a folder.
pub struct ExportFile<'a> {
    pub file_name: String,
    format: Format,
    maps: Vec<Shown<'a>>,
}

impl<'a> Exportable<'a> {
    /// The whole export as one file. A level picks the map for an SVG; otherwise they go one under another.
    pub fn whole(self, format: Format, level: Option<u8>) -> Result<ExportFile<'a>> {
        let (file_name, maps) = match format {
            Format::Markdown => ("chronicle.md", Vec::new()),
            Format::Html => ("chronicle.html", Vec::new()),
            Format::Svg => ("maps.svg", self.drawn_maps(level)?),
        };
        Ok(ExportFile { file_name: file_name.into(), format, maps })
    }

    /// The chronicle, or a file for each level and for each floor of a lair.
    pub fn parts(self, format: Format, level: Option<u8>) -> Result<Vec<ExportFile<'a>>> {
        if format != Format::Svg {
            return Ok(vec![self.whole(format, level)?]);
        }
        let mut named: IndexMap<_, Vec<_>> = IndexMap::new();
        for map in self.drawn_maps(level)? {
            let stem =
                if map.lair.is_some() { files::name_for(&map.title) } else { format!("level-{}", map.level.depth) };
            named.entry(format!("{stem}.svg")).or_default().push(map);
        }
        Ok(named.into_iter().map(|(file_name, maps)| ExportFile { file_name, format, maps }).collect())
    }

    pub fn write(self, part: &ExportFile<'_>, out: &mut dyn Write) -> Result<()> {
        match part.format {
            Format::Markdown => chronicle::write(self, &mut markdown::Markdown(out)),
            Format::Html => chronicle::write(self, &mut html::Html(out)),
            Format::Svg => Ok(svg::write(self.name, &part.maps, out)?),
        }
    }

    fn drawn_maps(self, level: Option<u8>) -> Result<Vec<Shown<'a>>> {
        let Self { codex, state, .. } = self;
        let levels = super::maps(state).filter(|map| level.is_none_or(|level| map.depth == level));
        let mut maps: Vec<_> = levels.map(|map| Shown::level(codex, state, map)).collect();
        if let Some(level) = level {
            ensure!(!maps.is_empty(), "level {level} has not been entered yet, so it has no map");
        } else {
            maps.extend(state.campaign.lairs.keys().flat_map(|lair| Shown::floors(codex, state, lair)));
            ensure!(!maps.is_empty(), "neither the dungeon nor a lair has been entered yet, so there is no map");
        }
        maps.retain(|map| !map.level.undrawn);
        ensure!(!maps.is_empty(), "that map was kept on paper, so there is nothing to draw");
        Ok(maps)
    }
}

/// Whether writing an export at a path would lose nothing but an earlier export.
pub fn can_replace(path: &Path) -> bool {
    let ending = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(COLOPHON.len() as u64 + 24)))?;
        file.read_to_end(&mut bytes).map(|_| bytes)
    };
    !path.is_file() || ending().is_ok_and(|it| it.is_empty() || String::from_utf8_lossy(&it).contains(COLOPHON))
}

/// Text as it may stand in HTML or XML, between tags or in quotes.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = crate::text::safe(text).replace(['\u{fffe}', '\u{ffff}'], "�");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
