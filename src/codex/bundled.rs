//! The bundled codex, which `build.rs` has cut into entries.

use super::Section;

include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

struct BundledLayer {
    /// Of this layer, and of any beneath it.
    hash: &'static str,
    entries: &'static [BundledEntry],
}

#[derive(Debug)]
pub(super) struct BundledEntry {
    pub path: &'static str,
    section: &'static str,
    pub id: &'static str,
    pub name: &'static str,
    /// As one inline table.
    pub toml: &'static str,
}

/// How much of the bundled codex lies beneath some layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bundled {
    #[default]
    Nothing,
    /// The numbers of the rules.
    Figures,
    /// Those and the rules' own things, which is all that a book campaign has.
    Core,
    All,
}

impl Bundled {
    pub(super) fn entries(self, section: Section) -> impl Iterator<Item = &'static BundledEntry> {
        let layers = match self {
            Self::Figures if section == Section::Rules => vec![&CORE],
            Self::Nothing | Self::Figures => Vec::new(),
            Self::Core => vec![&CORE],
            Self::All => vec![&CORE, &CONTENT],
        };
        let name = section.to_string();
        layers.into_iter().flat_map(|layer| layer.entries).filter(move |entry| entry.section == name)
    }

    pub(super) fn hash(self) -> &'static str {
        match self {
            Self::Nothing | Self::Figures => "",
            Self::Core => CORE.hash,
            Self::All => CONTENT.hash,
        }
    }
}
