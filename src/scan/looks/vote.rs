//! Choosing among three looks at the same print.
//!
//! Tesseract's slips change when print is stretched, so a slip is outvoted. But it leans towards English and away from
//! spaces, so one look that sees a code or a price, or a space where the ink has a gap, is believed over the others.

use super::ink;
use crate::scan::mend;
use crate::scan::phrases::Phrase;
use crate::scan::tesseract::Word;
use crate::text::joined;

/// A look's vote counts so much, and its confidence besides.
const VOTE: u32 = 50;
/// Having a glyph for each patch of ink counts for more than a vote.
const FITTING: u32 = 200;
/// A look that is so sure of other figures disputes the rest.
const RIVAL: u8 = 70;
/// No disputed word is surer than this.
const DISPUTED: u8 = 50;

/// What one look made of a word or a few.
struct Reading<'w> {
    words: &'w [Word],
    mended: String,
    /// Without its spaces.
    letters: String,
    confidence: u8,
}

impl<'w> Reading<'w> {
    fn of(words: &'w [Word]) -> Self {
        let mended = mend::prose(&joined(words.iter().map(|word| &word.text), " ")).text;
        let confidence = words.iter().map(|word| word.confidence).min().unwrap_or(0);
        Self { words, letters: mended.replace(' ', ""), mended, confidence }
    }

    fn agreeing<'a>(&self, all: &'a [Self]) -> impl Iterator<Item = &'a Self> {
        all.iter().filter(|other| other.letters == self.letters)
    }

    fn merit(&self, all: &[Self], phrase: &Phrase) -> impl Ord + use<> {
        let is_notation = mend::has_notation(&self.mended);
        let votes: u32 = self.agreeing(all).map(|it| VOTE + u32::from(it.confidence)).sum();
        // Letters that touch are one patch, so a word that has lost a letter may fit too.
        let fits = (is_notation || all.iter().all(|other| other.letters.len() <= self.letters.len()))
            && self.words.iter().all(|word| ink::fits(word, phrase));
        let starts = phrase.after_spaces();
        let spaces = self.words.iter().skip(1).filter(|word| starts.contains(&word.area.left)).count();
        (is_notation, votes + if fits { FITTING } else { 0 }, spaces, self.confidence)
    }

    fn is_disputed(&self, all: &[Self]) -> bool {
        let (figures, is_alone) = (mend::figures_in(&self.mended), self.agreeing(all).count() == 1);
        all.iter().any(|other| {
            let its_figures = mend::figures_in(&other.mended);
            its_figures != figures && (is_alone || (other.confidence >= RIVAL && its_figures.len() == figures.len()))
        })
    }
}

/// The looks are compared between the words that they all agree on.
pub fn best_of(mut looks: [&[Word]; 3], phrase: &Phrase) -> Vec<Word> {
    let mut best = Vec::new();
    while looks.iter().any(|words| !words.is_empty()) {
        let in_each = |word: &Word| {
            let is_it = |it: &Word| it.text == word.text && it.area.holds_the_middle_of(word.area);
            let [first, second, third] = looks.map(|words| words.iter().position(is_it));
            Some([first?, second?, third?])
        };
        let before = looks[0].iter().find_map(in_each).unwrap_or(looks.map(<[_]>::len));
        // Where they have as many words, each is compared by itself.
        let lengths = if before == [before[0]; 3] { [1; 3] } else { before };
        let parts: [_; 3] = std::array::from_fn(|nth| looks[nth].split_at(lengths[nth]));
        best.extend(chosen(&parts.map(|(these, _)| Reading::of(these)), phrase));
        looks = parts.map(|(_, rest)| rest);
    }
    best
}

/// Those that agree with it make it surer.
fn chosen(readings: &[Reading<'_>; 3], phrase: &Phrase) -> Vec<Word> {
    let best = readings.iter().rev().max_by_key(|it| it.merit(readings, phrase)).unwrap_or(&readings[0]);
    let least = best.agreeing(readings).map(|it| it.confidence).max().unwrap_or(0);
    let most = if best.is_disputed(readings) { DISPUTED } else { u8::MAX };
    best.words.iter().map(|word| Word { confidence: word.confidence.max(least).min(most), ..word.clone() }).collect()
}
