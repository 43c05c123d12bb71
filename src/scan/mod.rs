//! Reading cards and tables from pictures and PDFs. It knows how print is laid out, and nothing of what the words mean.
//!
//! `cards` looks for cards first. On any other page, `paper` cleans it, `print` finds its words and dice, and `layout`
//! finds its tables. A reading that might be wrong is marked as doubtful, for the player to look at.

mod bands;
mod cards;
mod layout;
mod looks;
mod mend;
mod paper;
mod pdf;
mod phrases;
mod picture;
mod pips;
mod print;
mod runs;
mod tesseract;
#[cfg(test)]
mod tests;
mod tiff;
mod worker;

use std::path::Path;

use anyhow::{Result, ensure};
use image::GrayImage;
use serde::{Deserialize, Serialize};

use print::Print;
use tesseract::Word;
pub use tesseract::{NoTesseract, Tesseract};
pub use worker::{count_pages, read_page, work_if_asked};

const MOST_BYTES: u64 = 250 << 20;

/// Raise it when pages are read better, so that importing one again has it read afresh.
pub const EDITION: u8 = 2;

pub const EXTENSIONS: [&str; 4] = ["png", "jpg", "jpeg", "pdf"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_doubtful: bool,
}

/// Its cells, by their headings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScannedCard(pub Vec<(String, Cell)>);

/// As much of a table as is in one place on one page. It may be only the title, or the headings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScannedTable {
    pub title: Cell,
    pub remarks: Vec<String>,
    /// They are in its first column. A catalogue has none.
    pub has_rolls: bool,
    pub headings: Vec<String>,
    /// The end of a row that began on the page before.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carried_over: Vec<Cell>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScannedPage {
    pub cards: Vec<ScannedCard>,
    pub tables: Vec<ScannedTable>,
}

impl Cell {
    pub fn sure(text: &str) -> Self {
        Self { text: text.into(), is_doubtful: false }
    }

    fn doubtful(text: &str) -> Self {
        Self { text: text.into(), is_doubtful: true }
    }
}

pub fn bytes_of(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.metadata()?.len() <= MOST_BYTES, "it is past the limit of {} MB", MOST_BYTES >> 20);
    Ok(std::fs::read(path)?)
}

fn is_a_pdf(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf"))
}

impl ScannedPage {
    /// `own` is the text that a PDF has for this page.
    fn of(page: GrayImage, own: Vec<Word>, tesseract: &Tesseract) -> Result<Self> {
        let cards = cards::read(&page, tesseract)?;
        let print = if cards.is_empty() { Print::of(page, own, tesseract)? } else { None };
        Ok(Self { cards, tables: print.as_ref().map(layout::tables).unwrap_or_default() })
    }
}
