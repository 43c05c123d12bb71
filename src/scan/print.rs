//! Every word and die on a page, with its place.

use std::collections::BTreeSet;

use anyhow::Result;
use image::GrayImage;
use rayon::prelude::*;

use super::bands;
use super::paper::{self, INK, Rules};
use super::phrases::{self, Phrase};
use super::picture::{self, Area};
use super::pips::{self, DrawnDie};
use super::tesseract::{NoTesseract, Scrap, Tesseract, Word};
use crate::codex::notation::pattern;

/// A page with more is a picture of something else.
const MOST_SCRAPS: usize = 2_500;
/// Scraps for one run of Tesseract. A page takes a few, so that even one page uses several cores.
const SHEET_LENGTH: u32 = 35_000;
const PLAIN: u8 = 80;
/// Stands for print that Tesseract made nothing of.
const UNREAD: &str = "?";

/// A word's area runs from its baseline to the height of its capitals, whatever its letters are.
pub struct Print {
    pub words: Vec<Word>,
    pub rules: Rules,
    /// The usual height of capitals.
    pub size: i32,
}

impl Print {
    /// `own` is the text that a PDF has for this page, which is not read again.
    pub fn of(page: GrayImage, mut own: Vec<Word>, tesseract: &Tesseract) -> Result<Option<Self>> {
        let own_size = picture::percentile(own.iter().map(|word| word.area.height()), 50);
        let squared = match own_size {
            Some(size) => Some((page, size.clamp(12, 60))),
            None => paper::squared(page),
        };
        let Some((mut page, size)) = squared else { return Ok(None) };
        // Solid dice could be taken for a band, and the round letters on a band for dice in outline.
        let mut dice = take_dice(pips::solid_dice_in(&page, size), &mut page, &mut own, size);
        let bands = bands::lighten(&mut page, size);
        dice.extend(take_dice(pips::dice_in(&page, size), &mut page, &mut own, size));
        let (page, mut rules) = paper::cleaned(page, size);
        rules.across.extend(bands);
        let mut ink = picture::patches(&page, INK);
        let known: Vec<_> = own.iter().map(|word| word.area.grown(size / 3, word.area.height() / 2)).collect();
        ink.retain(|patch| !known.iter().any(|word| word.holds_the_middle_of(patch.area)));
        let mut read = match read(&page, &phrases::of(&ink, &rules, size), size, tesseract) {
            Err(why) if why.is::<NoTesseract>() && !own.is_empty() => Vec::new(),
            read => read?,
        };
        // A word that was plain in one place is likely right in another.
        let plain: BTreeSet<_> = read.iter().filter(|word| is_plain(word)).map(|word| word.text.clone()).collect();
        read.iter_mut().filter(|word| plain.contains(&word.text)).for_each(|word| word.confidence = PLAIN);
        let dice = dice.iter().map(|die| Word {
            text: die.glyph().into(),
            area: Area { top: die.area.y() - size / 2, bottom: die.area.y() + size / 2, ..die.area },
            confidence: if die.is_doubtful { 0 } else { 100 },
        });
        Ok(Some(Self { words: own.into_iter().chain(read).chain(dice).collect(), rules, size }))
    }
}

pub fn is_plain(word: &Word) -> bool {
    word.confidence >= PLAIN && word.text.matches(char::is_alphabetic).count() > 1
}

/// Rubs out those that are not letters.
fn take_dice(mut dice: Vec<DrawnDie>, page: &mut GrayImage, own: &mut Vec<Word>, size: i32) -> Vec<DrawnDie> {
    dice.retain(|die| !own.iter().any(|word| word.text.chars().count() > 2 && word.area.holds_the_middle_of(die.area)));
    dice.retain(|die| die.area.height() > if die.is_round { size * 4 / 3 } else { size });
    own.retain(|word| !dice.iter().any(|die| die.area.holds_the_middle_of(word.area)));
    for die in &dice {
        let beside = Area { left: die.area.left - size / 2, right: die.area.left + 1, ..die.area };
        picture::fill(page, die.area, picture::usual_shade(&picture::cropped(page, beside)));
    }
    dice
}

fn read(page: &GrayImage, phrases: &[Phrase], size: i32, tesseract: &Tesseract) -> Result<Vec<Word>> {
    let phrases = if phrases.len() > MOST_SCRAPS { &[] } else { phrases };
    let length: u32 = phrases.iter().map(|it| (it.area.width() + size) as u32).sum();
    let sheets = length.div_ceil(SHEET_LENGTH).max(1) as usize;
    let read_sheet = |phrases: &[Phrase]| {
        let scrap = |it: &Phrase| Scrap {
            picture: picture::cropped(page, it.area.grown(2, 2)),
            baseline: it.baseline(size) - it.area.top + 2,
        };
        let read = tesseract.read(&phrases.iter().map(scrap).collect::<Vec<_>>(), size)?;
        Ok(phrases.iter().zip(read).flat_map(|(phrase, words)| placed(phrase, words, size)).collect::<Vec<_>>())
    };
    Ok(phrases.par_chunks(phrases.len().div_ceil(sheets).max(1)).map(read_sheet).collect::<Result<Vec<_>>>()?.concat())
}

fn placed(phrase: &Phrase, mut words: Vec<Word>, size: i32) -> Vec<Word> {
    let (bottom, area) = (phrase.baseline(size), phrase.area);
    if words.is_empty() && area.height() > size / 2 {
        words.push(Word {
            text: UNREAD.into(),
            area: Area { left: 2, right: area.width() + 2, ..area },
            confidence: 0,
        });
    }
    let top = area.top.min(bottom - size);
    let on_the_page = |it: Area| Area { left: area.left + it.left - 2, top, right: area.left + it.right - 2, bottom };
    let mut words: Vec<_> = words
        .into_iter()
        .map(|word| with_its_space(Word { area: on_the_page(word.area), ..word }, phrase, size))
        .collect();
    // Tesseract's own boxes are rough, and must not part what the ink shows to be together.
    for nth in 1..words.len() {
        words[nth - 1].area.right = words[nth].area.left.max(words[nth - 1].area.right);
    }
    words
}

/// Tesseract often joins a short word to the one before or after it, though the space is plain to see.
fn with_its_space(mut word: Word, phrase: &Phrase, size: i32) -> Word {
    let letters: Vec<_> =
        phrase.letters.iter().filter(|it| (word.area.left..word.area.right).contains(&it.x())).collect();
    let gaps: Vec<_> = letters.array_windows().map(|[a, b]| b.left - a.right).collect();
    let Some((nth, &widest)) = gaps.iter().enumerate().max_by_key(|(_, gap)| **gap) else { return word };
    let stands_out = gaps.len() > 2 && gaps.iter().filter(|&&gap| 2 * gap > widest).count() == 1;
    let is_a_space = widest > phrase.space * if stands_out { 5 } else { 7 } / 10;
    let is_short = |part: &str| pattern!(r"^([Aa][stn]?|[Ii][tnsf]|[Oo]n|o[fr]|to)$").is_match(part);
    // Letters that touch are one patch, so they are counted from the nearer end.
    let (text, is_near_the_start) = (&word.text, nth < 2 && letters[..=nth].iter().all(|it| it.width() < size * 6 / 5));
    let first = text.split_at_checked(nth + 1).filter(|(first, _)| is_near_the_start && is_short(first));
    let last = || text.split_at_checked(text.len() - 1).filter(|(_, last)| nth == gaps.len() - 1 && *last == "a");
    if let Some((before, after)) = first.or_else(last)
        && is_a_space
        && letters.len() <= text.len()
        && after.starts_with(char::is_alphanumeric)
    {
        word.text = format!("{before} {after}");
    }
    word
}
