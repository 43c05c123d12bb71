//! Every word and die on a page, with its place.

use std::collections::BTreeSet;

use anyhow::Result;
use image::GrayImage;

use super::paper::{self, INK, Rules};
use super::picture::{self, Area};
use super::pips::{self, DrawnDie};
use super::tesseract::{NoTesseract, Tesseract, Word};
use super::{bands, looks, phrases};

const PLAIN: u8 = 80;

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
        let mut read = match looks::read(&page, &phrases::of(&ink, &rules, size), size, tesseract) {
            Err(why) if why.is::<NoTesseract>() && !own.is_empty() => Vec::new(),
            read => read?,
        };
        // A word that was plain in one place is likely right in another.
        let plain: BTreeSet<_> = read.iter().filter(|word| is_plain(word)).map(|word| word.text.clone()).collect();
        read.iter_mut().filter(|word| plain.contains(&word.text)).for_each(|word| word.confidence = PLAIN);
        // The paper is a little lighter around the print of a JPEG, which looks like the edge of some shading.
        let runs_through = |rule: &Area, word: &Word| {
            rule.shares_columns_with(word.area) && (word.area.top..word.area.bottom + size / 6).contains(&rule.y())
        };
        rules.across.retain(|rule| !read.iter().any(|word| runs_through(rule, word) && is_plain(word)));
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
