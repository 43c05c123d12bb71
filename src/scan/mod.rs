//! Reading cards and tables from pictures and PDFs. It knows how print is laid out, and nothing of what the words mean.
//!
//! `cards` looks for cards first. On any other page, `paper` cleans it, `print` finds its words and dice, and `layout`
//! finds its tables. A reading that might be wrong is marked as doubtful, for the player to look at.

mod cards;
mod layout;
mod mend;
mod paper;
mod pdf;
mod picture;
mod pips;
mod print;
mod runs;
mod tesseract;
#[cfg(test)]
mod tests;

use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use print::Print;
pub use tesseract::{NoTesseract, Tesseract};

/// The name of the threads that read pages. A panic on one costs only its page.
pub const THREAD: &str = "scan";

const MOST_BYTES: u64 = 250 << 20;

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

/// As much of a table as is in one place on one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScannedTable {
    pub title: Cell,
    pub remarks: Vec<String>,
    /// They are in its first column. A catalogue has none.
    pub has_rolls: bool,
    pub headings: Vec<String>,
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

/// A file that is open to be read, a page at a time.
pub enum Pages {
    Picture(Vec<u8>),
    Pdf(pdf::Document),
}

impl Pages {
    pub fn of(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let is_a_pdf = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf"));
        Ok(if is_a_pdf { Self::Pdf(pdf::Document::of(bytes)?) } else { Self::Picture(bytes) })
    }

    pub fn count(&self) -> usize {
        match self {
            Self::Picture(_) => 1,
            Self::Pdf(document) => document.pages(),
        }
    }

    /// Counted from 0.
    pub fn read(&self, nth: usize, tesseract: &Tesseract) -> Result<ScannedPage> {
        let (page, own) = match self {
            Self::Picture(bytes) => (picture::load(bytes)?, Vec::new()),
            Self::Pdf(document) => document.page(nth)?,
        };
        let cards = cards::read(&page, tesseract)?;
        let print = if cards.is_empty() { Print::of(page, own, tesseract)? } else { None };
        Ok(ScannedPage { cards, tables: print.as_ref().map(layout::tables).unwrap_or_default() })
    }
}
