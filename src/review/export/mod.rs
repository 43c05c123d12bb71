//! A campaign for others to read: a chronicle in Markdown, HTML or Lonelog, and maps in SVG.

mod chronicle;
mod html;
mod lonelog;
mod markdown;
mod obsidian;
mod plots;
mod selection;
mod svg;
mod writing;

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;

pub use writing::{can_replace, keep_if_edited};

use super::Cut;
use super::cut::each_standing;
use crate::codex::{Codex, Id};
use crate::state::{Level, State};
use crate::store::files;
use crate::store::history::History;
use crate::text;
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
    Lonelog,
    /// Markdown, as a note for each sitting.
    Obsidian,
    Svg,
}

/// How much of the play is told.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Depth {
    /// Stars, notes, bosses and turning points.
    Highlights,
    #[default]
    Story,
    /// Every roll and choice too.
    Full,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    /// It must be settled.
    pub cut: Cut,
    pub depth: Depth,
    pub has_book_prose: bool,
}

/// What there is to export, and what is wanted of it.
#[derive(Clone, Copy)]
pub struct Exportable<'a> {
    pub name: &'a str,
    pub codex: &'a Codex,
    pub state: &'a State,
    pub history: &'a History,
    pub request: Request,
}

pub struct ExportFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl<'a> Exportable<'a> {
    /// The whole export as one file. Maps go one under another.
    pub fn whole(self, format: Format) -> Result<ExportFile> {
        let mut bytes = Vec::new();
        let name = match format {
            Format::Markdown => chronicle::write(self, &mut markdown::Markdown(&mut bytes)).map(|()| "chronicle.md"),
            Format::Html => chronicle::write(self, &mut html::Html::on(&mut bytes)).map(|()| "chronicle.html"),
            Format::Lonelog => lonelog::write(self, &mut bytes).map(|()| "lonelog.md"),
            Format::Svg => Ok(svg::write(self.name, &self.drawn_maps()?, &mut bytes).map(|()| "maps.svg")?),
            Format::Obsidian => bail!("Obsidian's notes need a folder: give one with --output"),
        }?;
        Ok(ExportFile { name: name.into(), bytes })
    }

    /// For a folder: a file for each level and each floor of a lair, or a note for each sitting, or the one file.
    pub fn parts(self, format: Format) -> Result<Vec<ExportFile>> {
        match format {
            Format::Svg => self.map_files(),
            Format::Obsidian => {
                let mut vault = obsidian::Vault::of(self.name);
                chronicle::write(self, &mut vault)?;
                Ok(vault.notes())
            }
            Format::Markdown | Format::Html | Format::Lonelog => Ok(vec![self.whole(format)?]),
        }
    }

    fn map_files(self) -> Result<Vec<ExportFile>> {
        let mut named: IndexMap<_, Vec<_>> = IndexMap::new();
        for map in self.drawn_maps()? {
            let stem =
                if map.lair.is_some() { files::name_for(&map.title) } else { format!("level-{}", map.level.depth) };
            named.entry(format!("{stem}.svg")).or_default().push(map);
        }
        let file = |(name, maps): (String, Vec<_>)| {
            let mut bytes = Vec::new();
            svg::write(self.name, &maps, &mut bytes)?;
            Ok(ExportFile { name, bytes })
        };
        named.into_iter().map(file).collect()
    }

    /// Those of the levels and lairs that the cut has something of.
    pub fn drawn_maps(self) -> Result<Vec<Shown<'a>>> {
        let Self { codex, state, request: Request { cut, .. }, .. } = self;
        let (mut levels, mut lairs) = (HashSet::new(), HashSet::new());
        if !cut.is_whole() {
            each_standing(self.history, |record, moment| {
                if cut.has(moment) {
                    levels.extend(moment.level);
                    lairs.extend(record.lair.map(|lair| lair.name));
                }
                Ok(())
            })?;
        }
        let is_in_cut = |map: &Level| map.lair.map_or(levels.contains(&map.depth), |lair| lairs.contains(&*lair.name));
        let dungeon = super::maps(state).filter(|map| cut.is_whole() || is_in_cut(map));
        let mut maps: Vec<_> = dungeon.map(|map| Shown::level(codex, state, map)).collect();
        let is_wanted =
            |id: &&Id| cut.is_whole() || codex.lairs.get(id).is_some_and(|lair| lairs.contains(&*lair.name));
        maps.extend(state.campaign.lairs.keys().filter(is_wanted).flat_map(|lair| Shown::floors(codex, state, lair)));
        ensure!(!maps.is_empty() || cut.is_whole(), "{cut} has not been entered yet, so it has no map");
        ensure!(!maps.is_empty(), "neither the dungeon nor a lair has been entered yet, so there is no map");
        maps.retain(|map| !map.level.undrawn);
        ensure!(!maps.is_empty(), "that map was kept on paper, so there is nothing to draw");
        Ok(maps)
    }

    /// Under the title: `Highlights of level 2`. It gives nothing away.
    fn subtitle(self) -> String {
        let Request { cut, depth, .. } = self.request;
        let what = if depth == Depth::Highlights { "Highlights" } else { "A chronicle" };
        text::joined([format!("{what} of a game of 2D6 Dungeon"), cut.to_string()], ": ") + "."
    }

    fn nothing_to_tell(self) -> anyhow::Error {
        anyhow::anyhow!("nothing was played in {}", self.request.cut)
    }
}

/// Text as it may stand in HTML or XML, between tags or in quotes.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = crate::text::safe(text).replace(['\u{fffe}', '\u{ffff}'], "�");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
