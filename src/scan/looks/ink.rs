//! Checking a word against the ink that it was read from.

use image::GrayImage;

use crate::codex::notation::pattern;
use crate::scan::paper::INK;
use crate::scan::phrases::Phrase;
use crate::scan::picture::{self, Area};
use crate::scan::tesseract::Word;

pub fn checked(word: Word, phrase: &Phrase, page: &GrayImage) -> Word {
    with_its_three(with_its_space(word, phrase), phrase, page)
}

/// Whether it has a glyph for each patch.
pub fn fits(word: &Word, phrase: &Phrase) -> bool {
    glyphs_in(word) == phrase.letters_in(word.area).count()
}

/// Those that have a patch of ink each, which stops do not.
pub fn glyphs_in(word: &Word) -> usize {
    word.text.matches(|c: char| !".,:;'\"‘’“”".contains(c)).count()
}

/// Every look may join a short word to the one before or after it, though the space is plain to see.
fn with_its_space(mut word: Word, phrase: &Phrase) -> Word {
    let letters: Vec<_> = phrase.letters_in(word.area).collect();
    let starts = phrase.after_spaces();
    let is_a_bound = |x: i32| x == phrase.area.left || x == phrase.area.right || starts.contains(&x);
    let is_whole = is_a_bound(word.area.left) && is_a_bound(word.area.right) && letters.len() <= word.text.len();
    let is_short = |part: &str| pattern!(r"^([Aa][stn]?|[Ii][tnsf]|[Oo]n|o[fr]|to)$").is_match(part);
    let are_apart = |letters: &[&Area]| letters.iter().all(|it| it.width() < word.area.height() * 6 / 5);
    // Letters that touch are one patch, so they are counted from the nearer end.
    let place = |nth: usize| {
        let (before, after) = letters.split_at(nth);
        let from_the_end = word.text.len().checked_sub(after.len())?;
        let is_the_first = word.text.get(..nth).is_some_and(is_short) && are_apart(before);
        let is_the_last = word.text.get(from_the_end..).is_some_and(is_short) && are_apart(after);
        is_the_first.then_some(nth).or(is_the_last.then_some(from_the_end))
    };
    let at = (1..letters.len()).filter(|&nth| is_whole && starts.contains(&letters[nth].left)).find_map(place);
    if let Some(at) = at {
        word.text.insert(at, ' ');
    }
    word
}

/// At the end of a code, a 3 is taken for an S in every look. But it is open on its upper left, and an S or a 5 is not.
fn with_its_three(word: Word, phrase: &Phrase, page: &GrayImage) -> Word {
    let code = pattern!(r"^(\W*[A-Z]{1,4}T)S([.,]?)$");
    let last = phrase.letters_in(word.area).last().filter(|_| code.is_match(&word.text));
    let is_open = |letter: &Area| {
        let height = letter.height();
        let (top, bottom) = (letter.top + height / 4, letter.top + height / 2 - 1);
        let side = picture::cropped(page, Area { top, right: letter.x(), bottom, ..*letter });
        letter.width() < height && picture::rows(&side).any(|row| row.iter().all(|shade| !INK.contains(shade)))
    };
    if last.is_some_and(is_open) { Word { text: code.replace(&word.text, "${1}3$2").into(), ..word } } else { word }
}
