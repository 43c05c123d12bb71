//! Having a page's phrases read, and looking again at those that were hard.

mod ink;
#[cfg(test)]
mod tests;
mod vote;

use anyhow::Result;
use image::GrayImage;
use rayon::prelude::*;

use super::phrases::Phrase;
use super::picture::Area;
use super::tesseract::{MARGIN, Scrap, Setting, Tesseract, Word};
use crate::codex::notation::pattern;

/// A page with more is a picture of something else.
const MOST_PHRASES: usize = 2_500;
/// Print for one run of Tesseract, in pixels. A page takes a few, so that even one page uses several cores.
const RUN_LENGTH: i32 = 40_000;
/// How far the print is stretched for each further look.
const STRETCHES: [f32; 2] = [1.25, 0.85];
/// A word that Tesseract is less sure of is hard. More is asked of figures and codes.
const EASY_WORD: u8 = 75;
const EASY_FIGURE: u8 = 90;
/// Stands for print that Tesseract made nothing of.
const UNREAD: &str = "?";

pub fn read(page: &GrayImage, phrases: &[Phrase], size: i32, tesseract: &Tesseract) -> Result<Vec<Word>> {
    let phrases = if phrases.len() > MOST_PHRASES { &[] } else { phrases };
    let look = |wanted: &[(&Phrase, f32)]| {
        let runs = wanted.iter().map(|(it, _)| it.area.width() + size).sum::<i32>() / RUN_LENGTH + 1;
        let run = |wanted: &[(&Phrase, f32)]| {
            let scrap =
                |&(it, stretch): &(&Phrase, f32)| Scrap::of(page, it.area, it.baseline(size)).resized(stretch, 1.0);
            let read = tesseract.read(&Vec::from_iter(wanted.iter().map(scrap)), size, Setting::Bare)?;
            Ok(Vec::from_iter(wanted.iter().zip(read).map(|(&(it, stretch), words)| placed(it, words, stretch, size))))
        };
        let read = wanted.par_chunks(wanted.len().div_ceil(runs as usize).max(1)).map(run);
        read.collect::<Result<Vec<_>>>().map(|read| read.concat())
    };
    let mut read = look(&Vec::from_iter(phrases.iter().map(|phrase| (phrase, 1.0))))?;
    let hard: Vec<_> = phrases.iter().zip(&mut read).filter(|(phrase, words)| is_hard(phrase, words)).collect();
    let again = look(&Vec::from_iter(hard.iter().flat_map(|(phrase, _)| STRETCHES.map(|stretch| (*phrase, stretch)))))?;
    for ((phrase, words), [wide, narrow]) in hard.into_iter().zip(again.as_chunks().0) {
        *words = vote::best_of([words, wide, narrow], phrase);
    }
    let checked = |(phrase, words): (_, Vec<_>)| words.into_iter().map(move |word| ink::checked(word, phrase, page));
    Ok(phrases.iter().zip(read).flat_map(checked).collect())
}

/// Tesseract's own boxes are rough, so one word ends and the next begins at the widest gap in the ink nearby.
fn placed(phrase: &Phrase, mut words: Vec<Word>, stretch: f32, size: i32) -> Vec<Word> {
    let bottom = phrase.baseline(size);
    let line = Area { top: phrase.area.top.min(bottom - size), bottom, ..phrase.area };
    if words.is_empty() {
        return vec![Word { text: UNREAD.into(), area: line, confidence: 0 }];
    }
    let mut left = line.left;
    for nth in 0..words.len() {
        let start = |next: &Word| {
            let rough = line.left - MARGIN + (next.area.left as f32 / stretch) as i32;
            let near = phrase.gaps().filter(|gap| gap.end > left && (gap.end - rough).abs() < line.height() * 3 / 2);
            near.max_by_key(|gap| 4 * (gap.end - gap.start) - (gap.end - rough).abs()).map_or(rough, |gap| gap.end)
        };
        let right = words.get(nth + 1).map_or(line.right, start).max(left + 1);
        (words[nth].area, left) = (Area { left, right, ..line }, right);
    }
    words
}

fn is_hard(phrase: &Phrase, words: &[Word]) -> bool {
    let is_prose = words.iter().any(|word| word.text.contains(char::is_lowercase));
    let is_hard = |word: &Word| {
        let is_figured = word.text.contains(|c: char| c.is_ascii_digit());
        let could_be_a_code =
            is_prose && pattern!(r"^\W*[A-Z]{1,4}[TARWE][SIZL]\W*$|^L[A-Z]{2,3}\W*$").is_match(&word.text);
        let is_a_code = is_figured && word.text.contains(char::is_uppercase);
        word.confidence < if is_figured { EASY_FIGURE } else { EASY_WORD }
            || could_be_a_code
            || (is_a_code && !ink::fits(word, phrase))
    };
    // More ink than words, or than letters, is a sign that something was passed over.
    words.iter().any(is_hard)
        || phrase.after_spaces().len() >= words.len()
        || phrase.letters.len() > words.iter().map(ink::glyphs_in).sum()
}
