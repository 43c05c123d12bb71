//! Words as they stand together on a page: runs with no wide gap, and lines.

use super::mend;
use super::picture::Area;
use super::pips::{GLYPHS, is_a_face};
use super::print::Print;
use super::tesseract::Word;
use crate::codex::notation::pattern;

/// Words on one line, with no more than a space between them.
#[derive(Clone, Debug)]
pub struct Run {
    pub area: Area,
    pub words: Vec<Word>,
}

impl Run {
    pub fn text(&self) -> String {
        self.words.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ")
    }

    /// Its lowest and highest result, if it is a roll. A D66 is a number of two digits.
    pub fn roll(&self) -> Option<(i32, i32)> {
        let text = roll_text(&self.text());
        let parts = pattern!(r"^(\d{1,3})(?:-(\d{1,3}))?\+?$").captures(&text)?;
        let low = parts[1].parse().ok()?;
        Some((low, parts.get(2).map_or(Some(low), |high| high.as_str().parse().ok())?))
    }

    /// One that needed no letter taken for a figure, as a short code would.
    pub fn is_a_plain_roll(&self) -> bool {
        self.roll().is_some() && self.text().replace(" to ", "").matches(char::is_alphabetic).count() < 2
    }

    /// Parts it before each word that starts at one of some places.
    pub fn parted_at(&self, starts: &[i32], size: i32) -> Vec<Self> {
        let start_of = |word: &Word| starts.iter().find(|&&start| (word.area.left - start).abs() < size / 2);
        let mut parts = Vec::<Self>::new();
        for words in self.words.chunk_by(|_, next| start_of(next).is_none()) {
            let mut area = words.iter().map(|word| word.area).reduce(Area::with).unwrap_or_default();
            if let Some((last, &start)) = parts.last_mut().zip(start_of(&words[0])) {
                (last.area.right, area.left) = (start - size / 2, start);
                last.words.iter_mut().for_each(|word| word.area.right = word.area.right.min(last.area.right));
            }
            parts.push(Self { area, words: words.to_vec() });
        }
        parts
    }

    /// The nearest of some runs on its right, among those that are less than so far above or below it.
    pub fn next_among<'r>(&self, runs: &'r [Self], reach: i32) -> Option<&'r Self> {
        let is_beside = |run: &&Self| run.area.left > self.area.right && (run.area.y() - self.area.y()).abs() < reach;
        runs.iter().filter(is_beside).min_by_key(|run| run.area.left)
    }

    /// Whether it is a roll, or short enough to be a misreading of one.
    pub fn could_be_a_roll(&self) -> bool {
        (self.roll().is_some() || self.is_short()) && !self.heads_the_rolls()
    }

    fn is_short(&self) -> bool {
        self.text().chars().count() <= 3 || self.area.width() < self.area.height() * 3 / 2
    }

    /// The two Ls of "roll" are often read as other strokes, or as one letter.
    pub fn heads_the_rolls(&self) -> bool {
        pattern!(r"(?i)^([|\[] ?)?(ro[li1|uht.]{1,2}s?|dice|die|score|total|no\.?|#)?\W*(\d?[D0O](6|66|3|8|10|12|20|100)|\d?D[éGb&]{1,2})?\W*$")
            .is_match(&self.text())
            && self.text().contains(|c: char| c.is_alphabetic() || c == '#' || c == '0' && self.text().len() > 2)
            && self.text() != "100"
    }
}

/// A roll with figures for its dice, and for any letters that look like figures.
pub fn roll_text(read: &str) -> String {
    let face = |c| GLYPHS.iter().position(|&glyph| glyph == c).map_or(c, |nth| char::from(b'1' + nth as u8));
    let text: String = read.replace(" to ", "-").replace(['–', '—', '−', '~', '_'], "-").chars().map(face).collect();
    let text = mend::digits(text.trim_matches(['.', ',', ':', ' ', '\'', '‘', '"', ')']));
    pattern!(r"-+").replace_all(&text, "-").trim_start_matches('-').to_owned()
}

/// From the top, and along each line from the left.
pub fn lines<'r>(runs: impl Iterator<Item = &'r Run>, size: i32) -> Vec<Vec<&'r Run>> {
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by_key(|run| run.area.bottom);
    let mut lines: Vec<_> = runs.chunk_by(|a, b| b.area.bottom - a.area.bottom < size / 3).map(<[_]>::to_vec).collect();
    lines.iter_mut().for_each(|line| line.sort_by_key(|run| run.area.left));
    lines
}

fn is_a_die(word: &Word) -> bool {
    word.text.chars().all(is_a_face)
}

pub fn of(print: &Print) -> Vec<Run> {
    let (mut words, mut runs) = (Vec::from_iter(&print.words), Vec::<Run>::new());
    words.sort_by_key(|word| word.area.left);
    for word in words {
        let goes_on = |run: &&mut Run| {
            let (size, gap) = (
                run.area.height().max(word.area.height()),
                Area { left: run.area.right - 2, right: word.area.left + 2, ..word.area },
            );
            let is_a_pair = is_a_die(word) && matches!(&run.words[..], [first] if is_a_die(first));
            let is_level =
                (run.area.bottom - word.area.bottom).abs() < run.area.height().min(word.area.height()) * 2 / 3;
            let follows_a_roll = !is_a_die(word) && run.words.iter().all(is_a_die);
            let widest = if is_a_pair { 2 * size } else { size * 9 / 10 };
            gap.width() < widest && is_level && !follows_a_roll && !print.rules.cross(gap)
        };
        match runs.iter_mut().rev().find(goes_on) {
            Some(run) => {
                run.area = run.area.with(word.area);
                run.words.push(word.clone());
            }
            None => runs.push(Run { area: word.area, words: vec![word.clone()] }),
        }
    }
    runs
}
