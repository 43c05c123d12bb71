//! Having a page's phrases read, and looking again at those that were hard.
//!
//! Tesseract's slips change when print is stretched, so a slip is outvoted. But it leans towards English and away from
//! spaces, so one look that sees a code, or a space where the ink has a gap, is believed over the others.

use anyhow::Result;
use image::GrayImage;
use rayon::prelude::*;

use super::mend;
use super::paper::INK;
use super::phrases::Phrase;
use super::picture::{self, Area};
use super::tesseract::{MARGIN, Scrap, Tesseract, Word};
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
/// No word is surer than this if the looks differ on its figures.
const DISPUTED: u8 = 50;
/// Stands for print that Tesseract made nothing of.
const UNREAD: &str = "?";

pub fn read(page: &GrayImage, phrases: &[Phrase], size: i32, tesseract: &Tesseract) -> Result<Vec<Word>> {
    let phrases = if phrases.len() > MOST_PHRASES { &[] } else { phrases };
    let look = |wanted: &[(&Phrase, f32)]| {
        let runs = wanted.iter().map(|(it, _)| it.area.width() + size).sum::<i32>() / RUN_LENGTH + 1;
        let run = |wanted: &[(&Phrase, f32)]| {
            let scrap =
                |&(it, stretch): &(&Phrase, f32)| Scrap::of(page, it.area, it.baseline(size)).resized(stretch, 1.0);
            let read = tesseract.read(&Vec::from_iter(wanted.iter().map(scrap)), size)?;
            Ok(Vec::from_iter(wanted.iter().zip(read).map(|(&(it, stretch), words)| placed(it, words, stretch, size))))
        };
        let read = wanted.par_chunks(wanted.len().div_ceil(runs as usize).max(1)).map(run);
        read.collect::<Result<Vec<_>>>().map(|read| read.concat())
    };
    let mut read = look(&Vec::from_iter(phrases.iter().map(|phrase| (phrase, 1.0))))?;
    let hard: Vec<_> = phrases.iter().zip(&mut read).filter(|(phrase, words)| is_hard(phrase, words)).collect();
    let again = look(&Vec::from_iter(hard.iter().flat_map(|(phrase, _)| STRETCHES.map(|stretch| (*phrase, stretch)))))?;
    for ((phrase, words), [wide, narrow]) in hard.into_iter().zip(again.as_chunks().0) {
        *words = best_of([words, wide, narrow], phrase);
    }
    Ok(phrases
        .iter()
        .zip(read)
        .flat_map(|(phrase, words)| {
            words.into_iter().map(|it| with_its_three(with_its_space(it, phrase), phrase, page))
        })
        .collect())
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
        word.confidence < if is_figured { EASY_FIGURE } else { EASY_WORD }
            || (is_figured
                && word.text.contains(char::is_uppercase)
                && glyphs_in(word) > phrase.letters_in(word.area).count())
            || (is_prose && pattern!(r"^\W*[A-Z]{1,4}[TARW][SIZL]\W*$|^L[A-Z]{2,3}\W*$").is_match(&word.text))
    };
    words.iter().any(is_hard) || phrase.spaces().count() >= words.len()
}

/// Those that have a patch of ink each, which stops do not.
fn glyphs_in(word: &Word) -> usize {
    word.text.matches(|c: char| !".,:;'\"‘’“”".contains(c)).count()
}

/// The looks are compared between the words that they all agree on.
fn best_of(mut looks: [&[Word]; 3], phrase: &Phrase) -> Vec<Word> {
    let mut best = Vec::new();
    while looks.iter().any(|words| !words.is_empty()) {
        let in_each = |word: &Word| {
            let is_it = |it: &Word| it.text == word.text && it.area.holds_the_middle_of(word.area);
            let [first, second, third] = looks.map(|words| words.iter().position(is_it));
            Some([first?, second?, third?])
        };
        let lengths = match looks[0].iter().find_map(in_each) {
            Some([0, 0, 0]) => [1; 3],
            before => before.unwrap_or(looks.map(<[_]>::len)),
        };
        let parts: [_; 3] = std::array::from_fn(|nth| looks[nth].split_at(lengths[nth]));
        best.extend(chosen(parts.map(|(these, _)| these), phrase));
        looks = parts.map(|(_, rest)| rest);
    }
    best
}

/// One of some readings of the same print. Those that agree with it make it surer.
fn chosen(readings: [&[Word]; 3], phrase: &Phrase) -> Vec<Word> {
    let texts = readings.map(|words| mend::prose(&crate::text::joined(words.iter().map(|it| &*it.text), " ")).text);
    let sureness = |nth: usize| readings[nth].iter().map(|word| word.confidence).min().unwrap_or(0);
    let letters = |nth: usize| texts[nth].replace(' ', "");
    let agreeing = |nth: usize| (0..readings.len()).filter(move |&other| letters(other) == letters(nth));
    let merit = |&nth: &usize| {
        let is_a_space = |word: &&Word| phrase.spaces().any(|space| space.end == word.area.left);
        let spaces = readings[nth].iter().skip(1).filter(is_a_space).count();
        let votes: u32 = agreeing(nth).map(|other| 50 + u32::from(sureness(other))).sum();
        let is_a_code = mend::has_a_code_or_dice(&texts[nth]);
        let fits_the_ink = readings[nth].iter().all(|word| glyphs_in(word) == phrase.letters_in(word.area).count());
        (is_a_code, votes + if is_a_code && fits_the_ink { 200 } else { 0 }, spaces, sureness(nth))
    };
    let best = (0..readings.len()).rev().max_by_key(merit).unwrap_or(0);
    let is_disputed =
        agreeing(best).count() == 1 && texts.iter().any(|it| mend::figures_in(it) != mend::figures_in(&texts[best]));
    let least = agreeing(best).map(sureness).max().unwrap_or(0);
    let confidence = |word: &Word| word.confidence.max(least).min(if is_disputed { DISPUTED } else { u8::MAX });
    readings[best].iter().map(|word| Word { confidence: confidence(word), ..word.clone() }).collect()
}

/// Every look may join a short word to the one before or after it, though the space is plain to see.
fn with_its_space(mut word: Word, phrase: &Phrase) -> Word {
    let letters: Vec<_> = phrase.letters_in(word.area).collect();
    let is_a_space = |at: usize| letters.get(at).is_some_and(|it| phrase.spaces().any(|gap| gap.end == it.left));
    let is_whole = (is_a_space(0) || word.area.left == phrase.area.left) && letters.len() <= word.text.len();
    let is_short = |at: usize| {
        word.text.get(..at).is_some_and(|it| pattern!(r"^([Aa][stn]?|[Ii][tnsf]|[Oo]n|o[fr]|to)$").is_match(it))
    };
    // Letters that touch are one patch, so they are counted from the nearer end.
    let is_single = |at: usize| letters[..at].iter().all(|it| it.width() < word.area.height() * 6 / 5);
    let at_the_start = (1..=2).find(|&at| at < word.text.len() && is_a_space(at) && is_short(at) && is_single(at));
    let at_the_end = || {
        (word.text.ends_with('a') && letters.len() > 1 && is_a_space(letters.len() - 1)).then(|| word.text.len() - 1)
    };
    if let Some(at) = at_the_start.or_else(at_the_end).filter(|_| is_whole) {
        word.text.insert(at, ' ');
    }
    word
}

/// At the end of a code, a 3 is taken for an S in every look. But it is open on its upper left, and an S or a 5 is not.
fn with_its_three(word: Word, phrase: &Phrase, page: &GrayImage) -> Word {
    let code = pattern!(r"^(\W*[A-Z]{1,4}T)S([.,]?)$");
    let last = phrase.letters_in(word.area).last().filter(|_| code.is_match(&word.text));
    let is_open = |letter: &Area| {
        let (height, left) = (letter.height(), letter.left.max(letter.right - letter.height() * 3 / 5));
        let (top, bottom) = (letter.top + height / 4, letter.top + height / 2 - 1);
        let side = picture::cropped(page, Area { left, top, right: left.midpoint(letter.right), bottom });
        picture::rows(&side).any(|row| row.iter().all(|shade| !INK.contains(shade)))
    };
    if last.is_some_and(is_open) { Word { text: code.replace(&word.text, "${1}3$2").into(), ..word } } else { word }
}
