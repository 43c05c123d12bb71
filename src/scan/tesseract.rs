//! Having Tesseract read scraps of print.
//!
//! Left to find the print on a page, it skips lone figures and large titles, and runs columns together. So we find the
//! scraps, and give it each as a page that is one line.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use image::GrayImage;
use serde::{Deserialize, Serialize};

use super::picture::{self, Area};
use super::tiff;

/// A scrap has so many pixels around its print. In any wider margin at its ends, Tesseract sees stops and quotes.
pub const MARGIN: i32 = 2;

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

/// How Tesseract is given each scrap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// As it is. Nothing is ever passed over, which suits print of any size or face.
    Bare,
    /// With room around it, so that Tesseract finds the line and its size. That is better for a card's narrow figures.
    /// Any scrap that it then finds nothing in is given again, bare.
    Loose,
}

/// One line, black on white.
#[derive(Clone)]
pub struct Scrap {
    picture: GrayImage,
    /// Where its print stands.
    baseline: i32,
}

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub area: Area,
    /// In percent.
    pub confidence: u8,
}

impl Scrap {
    /// Some print on a page, which stands on a baseline there.
    pub fn of(page: &GrayImage, print: Area, baseline: i32) -> Self {
        Self { picture: picture::cropped(page, print.grown(MARGIN, MARGIN)), baseline: baseline - print.top + MARGIN }
    }

    pub fn resized(&self, across: f32, down: f32) -> Self {
        Self { picture: picture::resized(&self.picture, across, down), baseline: (self.baseline as f32 * down) as i32 }
    }

    /// With the room over and under it that Tesseract reads best in. `size` is the usual height of capitals.
    fn framed(&self, size: i32, setting: Setting) -> GrayImage {
        let (whole, capital) = (Area::of(&self.picture), (self.baseline - MARGIN).max(size * 4 / 5));
        let (top, bottom) = (self.baseline - capital * 27 / 20, self.baseline + capital / 2);
        let room = if setting == Setting::Loose { 10 } else { 0 };
        picture::cropped(&self.picture, whole.with(Area { top, bottom, ..whole }).grown(room, room / 2))
    }
}

impl Tesseract {
    /// The words of each scrap, placed along it. `size` is the usual height of capitals.
    pub fn read(&self, scraps: &[Scrap], size: i32, setting: Setting) -> Result<Vec<Vec<Word>>> {
        let mut read = vec![Vec::new(); scraps.len()];
        if !scraps.is_empty() {
            let output = self.run(&tiff::of(scraps.iter().map(|scrap| scrap.framed(size, setting))), setting)?;
            for (page, word) in output.lines().filter_map(word) {
                read.get_mut(page).context("Tesseract read a page that it was not given")?.push(word);
            }
        }
        if setting == Setting::Loose {
            let missed = scraps.iter().zip(&read).filter(|(_, words)| words.is_empty());
            let again = self.read(&Vec::from_iter(missed.map(|(scrap, _)| scrap.clone())), size, Setting::Bare)?;
            read.iter_mut().filter(|words| words.is_empty()).zip(again).for_each(|(words, again)| *words = again);
        }
        Ok(read)
    }

    fn run(&self, tiff: &[u8], setting: Setting) -> Result<String> {
        let (mut command, mode) = (Command::new(&self.0), if setting == Setting::Bare { "13" } else { "7" });
        command.args(["stdin", "stdout", "--psm", mode, "-c", "tessedit_create_tsv=1", "-c", "tessedit_do_invert=0"]);
        // We keep every core busy already, and its own threads would only fight over them.
        command.env("OMP_THREAD_LIMIT", "1").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match command.spawn() {
            Err(why) if why.kind() == ErrorKind::NotFound => {
                return Err(NoTesseract(self.0.display().to_string()).into());
            }
            child => child.with_context(|| format!("cannot run {}", self.0.display()))?,
        };
        // If it has stopped reading, its own complaint says more than a broken pipe does.
        child.stdin.take().map(|mut input| input.write_all(tiff));
        let output = child.wait_with_output()?;
        ensure!(output.status.success(), "Tesseract failed: {}", String::from_utf8_lossy(&output.stderr).trim());
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

/// A line of Tesseract's TSV, if it is of a word, with its page counted from 0.
fn word(line: &str) -> Option<(usize, Word)> {
    let ["5", page, .., left, top, width, height, confidence, text] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (left, top, text): (i32, i32, _) = (left.parse().ok()?, top.parse().ok()?, text.trim().to_owned());
    let area = Area { left, top, right: left + width.parse::<i32>().ok()?, bottom: top + height.parse::<i32>().ok()? };
    let word = Word { area, confidence: confidence.parse::<f32>().ok()? as u8, text };
    (!word.text.is_empty()).then_some((page.parse::<usize>().ok()?.checked_sub(1)?, word))
}
