//! Having Tesseract read scraps of print.
//!
//! Left to find the print on a page, it skips lone figures and runs columns together. So we find the scraps, set them in
//! plain lines on a clean sheet, and can tell from where a word is which scrap it came from.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use image::GrayImage;
use serde::{Deserialize, Serialize};

use super::picture::{self, Area};

const LINE_WIDTH: i32 = 2_200;
/// Tesseract takes nothing over 32,767 pixels high.
const MOST_SHEET_HEIGHT: i32 = 30_000;

const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "run `winget install UB-Mannheim.TesseractOCR`"
} else if cfg!(target_os = "macos") {
    "run `brew install tesseract`"
} else {
    "install your system's package, as with `sudo apt install tesseract-ocr`"
};

#[derive(Clone, Debug)]
pub struct Tesseract(pub PathBuf);

#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
#[error(
    "pictures are read with the program Tesseract, and `{0}` was not found. To get it, {HOW_TO_INSTALL}. If it is somewhere else, give its path as `tesseract` in settings.toml"
)]
pub struct NoTesseract(String);

/// One line, black on white.
pub struct Scrap {
    pub picture: GrayImage,
    /// Where its print stands.
    pub baseline: i32,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub area: Area,
    /// In percent.
    pub confidence: u8,
}

impl Tesseract {
    /// The words of each scrap, placed within it. `size` is the height of their capitals.
    pub fn read(&self, scraps: &[Scrap], size: i32) -> Result<Vec<Vec<Word>>> {
        if scraps.is_empty() {
            return Ok(Vec::new());
        }
        let places = set_in_lines(scraps, size);
        let all = places.iter().copied().fold(Area::default(), Area::with);
        ensure!(all.bottom <= MOST_SHEET_HEIGHT, "it has more print than a page can hold");
        let mut sheet = picture::blank(all.right + size, all.bottom + size);
        scraps
            .iter()
            .zip(&places)
            .for_each(|(scrap, place)| picture::paste(&mut sheet, &scrap.picture, place.left, place.top));
        let mut read = vec![Vec::new(); scraps.len()];
        for word in self.words_on(&sheet)? {
            if let Some(nth) =
                places.iter().position(|place| place.grown(size / 2, size / 3).holds_the_middle_of(word.area))
            {
                let (Area { left, top, right, bottom }, place) = (word.area.within(places[nth]), places[nth]);
                let area = Area {
                    left: left - place.left,
                    top: top - place.top,
                    right: right - place.left,
                    bottom: bottom - place.top,
                };
                read[nth].push(Word { area, ..word });
            }
        }
        Ok(read)
    }

    fn words_on(&self, sheet: &GrayImage) -> Result<Vec<Word>> {
        let mut command = Command::new(&self.0);
        command.args(["stdin", "stdout", "--psm", "6", "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]);
        // We keep every core busy already, and its own threads would only fight over them.
        command.env("OMP_THREAD_LIMIT", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match command.spawn() {
            Err(why) if why.kind() == ErrorKind::NotFound => {
                return Err(NoTesseract(self.0.display().to_string()).into());
            }
            child => child.with_context(|| format!("cannot run {}", self.0.display()))?,
        };
        let heading = format!("P5\n{} {}\n255\n", sheet.width(), sheet.height());
        // If it has stopped reading, its own complaint says more than a broken pipe does.
        child.stdin.take().map(|mut input| input.write_all(&[heading.as_bytes(), sheet].concat()));
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "Tesseract failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(word).collect())
    }
}

/// A line of Tesseract's TSV, if it is of a word.
fn word(line: &str) -> Option<Word> {
    let ["5", .., left, top, width, height, confidence, text] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (left, top, text): (i32, i32, _) = (left.parse().ok()?, top.parse().ok()?, text.trim().to_owned());
    let area = Area { left, top, right: left + width.parse::<i32>().ok()?, bottom: top + height.parse::<i32>().ok()? };
    Some(Word { area, confidence: confidence.parse::<f32>().ok()? as u8, text }).filter(|word| !word.text.is_empty())
}

/// Where each scrap goes on the sheet.
fn set_in_lines(scraps: &[Scrap], size: i32) -> Vec<Area> {
    let (mut places, mut top, mut rest) = (Vec::new(), size, scraps);
    let (width, ascent) = (|it: &Scrap| it.picture.width() as i32 + size * 3 / 2, |it: &Scrap| it.baseline);
    while let [first, ..] = rest {
        // Beside wide gaps, spaces are overlooked. So only lone words share a line, as they might be missed alone.
        let is_short = |it: &Scrap| width(it) < size * 9 / 2;
        let is_alike = |it: &&Scrap| is_short(first) && is_short(it) && (ascent(it) - ascent(first)).abs() < size / 2;
        let ends =
            rest.iter().take_while(is_alike).scan(0, |end, it| Some(*end + width(it)).inspect(|new| *end = *new));
        let line;
        (line, rest) = rest.split_at(ends.take_while(|&end| end <= LINE_WIDTH).count().max(1));
        let (baseline, mut left) = (top + line.iter().map(ascent).max().unwrap_or(0), size);
        for scrap in line {
            let (Area { right, bottom, .. }, above) = (Area::of(&scrap.picture), baseline - ascent(scrap));
            places.push(Area { left, top: above, right: left + right, bottom: above + bottom });
            (left, top) = (left + width(scrap), top.max(above + bottom + size * 2 / 3));
        }
    }
    places
}
