//! Gathering a page's patches of ink into the phrases that Tesseract is given.

use std::ops::Range;

use super::paper::Rules;
use super::picture::{self, Area, Patch};

/// Letters on one line with no wide gap between them.
pub struct Phrase {
    pub area: Area,
    pub letters: Vec<Area>,
    /// Stops, dots, and the pieces of letters that have come apart.
    marks: Vec<Area>,
    /// The usual gap between words.
    space: i32,
}

impl Phrase {
    pub fn baseline(&self, size: i32) -> i32 {
        baseline(&self.letters, self.area, size)
    }

    pub fn letters_in(&self, word: Area) -> impl Iterator<Item = &Area> {
        self.letters.iter().filter(move |letter| (word.left..word.right).contains(&letter.x()))
    }

    /// The stretches that have no ink.
    pub fn gaps(&self) -> impl Iterator<Item = Range<i32>> {
        let mut ink = [&self.letters[..], &self.marks].concat();
        ink.sort_by_key(|it| it.left);
        let gap = |end: &mut i32, next: Area| Some(std::mem::replace(end, next.right.max(*end))..next.left);
        ink.into_iter().scan(self.area.left, gap).skip(1)
    }

    /// Where the ink begins again after each gap that is too wide to be within a word.
    pub fn after_spaces(&self) -> Vec<i32> {
        let gaps: Vec<_> = self.gaps().collect();
        let usual = picture::percentile(gaps.iter().map(|gap| gap.end - gap.start), 50).unwrap_or(0);
        let widest = (self.space * 2 / 3).max(usual * 2);
        gaps.into_iter().filter(|gap| gap.end - gap.start > widest).map(|gap| gap.end).collect()
    }

    fn with(mut self, other: Self) -> Self {
        self.letters.extend(other.letters);
        self.letters.sort_by_key(|it| it.left);
        self.marks.extend(other.marks);
        Self { area: self.area.with(other.area), ..self }
    }

    fn goes_on_to(&self, letter: Area, rules: &Rules, size: i32) -> bool {
        let height = self.area.height().max(letter.height()).clamp(size, 3 * size);
        let gap = Area { left: self.area.right, right: letter.left, ..letter };
        let is_level = || {
            // A dash says little of where the line is.
            let last = self.letters.iter().rfind(|it| 2 * it.height() > size).unwrap_or(&self.letters[0]);
            let shared = last.bottom.min(letter.bottom) - last.top.max(letter.top);
            (last.y() - letter.y()).abs() < height.min(size * 3 / 2) / 2
                || 2 * shared >= last.height().min(letter.height())
        };
        gap.width() < (height * 4 / 5).max(self.space * 8 / 5) && is_level() && !rules.cross(gap)
    }
}

/// Where most of a line's letters stand.
pub fn baseline(letters: &[Area], line: Area, size: i32) -> i32 {
    let standing = letters.iter().filter(|it| it.height() > size / 2).map(|it| it.bottom);
    picture::percentile(standing, 35).unwrap_or(line.y() + size / 3)
}

/// It is twice as wide in some typefaces as in others. The letters are in order from the left.
fn space_between(letters: &[Area], size: i32) -> i32 {
    let gap = |(nth, this): (usize, &Area)| {
        let mut near = letters[nth + 1..].iter().take_while(|it| it.left - this.right < size * 3 / 2);
        near.find(|it| (it.y() - this.y()).abs() < size / 2).map(|next| next.left - this.right)
    };
    let gaps: Vec<_> = letters.iter().enumerate().filter_map(gap).collect();
    // About one gap in five is a space.
    picture::percentile(gaps, 90).unwrap_or(0).clamp(size / 3, size)
}

/// A letter with thin strokes comes apart, and the tail of a `g` would seem to be on another line. They come from the top.
fn made_whole(pieces: impl Iterator<Item = Area>, size: i32) -> Vec<Area> {
    let mut letters = Vec::<Area>::new();
    for piece in pieces {
        let is_its_top = |top: &&mut Area| {
            (top.left..top.right).contains(&piece.x())
                && (-size / 6..size / 5).contains(&(piece.top - top.bottom))
                && top.with(piece).height() < size * 4 / 3
                && top.height() > size / 3
        };
        match letters.iter_mut().rev().take_while(|it| piece.top - it.top < size).find(is_its_top) {
            Some(top) => *top = top.with(piece),
            None => letters.push(piece),
        }
    }
    letters
}

/// In the order that they are read: down the page, and then across.
pub fn of(ink: &[Patch], rules: &Rules, size: i32) -> Vec<Phrase> {
    // The `l` of a title is as thin as what is left of a rule, but stands beside other letters.
    let is_in_a_word = |it: Area| {
        let is_beside = |other: Area| other != it && it.grown(size / 2, 0).shares_columns_with(other);
        ink.iter().any(|other| (other.area.bottom - it.bottom).abs() < 3 && is_beside(other.area))
    };
    let is_a_sliver = |it: Area| {
        let is_too_thin = it.width() < if it.height() > size * 3 / 2 { size / 4 } else { size / 12 };
        (it.height() > size / 2 && is_too_thin && !is_in_a_word(it))
            || (it.width() > 2 * size && it.height() < size / 4)
    };
    let is_print = |it: &&Patch| it.area.height() < 4 * size && !is_a_sliver(it.area) && it.pixels > 6;
    let is_a_letter = |it: &Area| it.height() * 2 > size || (it.width() * 5 > size && 2 * it.width() > 3 * it.height());
    let pieces = ink.iter().filter(is_print).map(|it| it.area);
    let (mut letters, marks): (Vec<_>, Vec<_>) = made_whole(pieces, size).into_iter().partition(is_a_letter);
    letters.sort_by_key(|it| it.left);
    let (mut phrases, space) = (Vec::<Phrase>::new(), space_between(&letters, size));
    for letter in letters {
        // A stroke that has come off a letter may have begun a phrase of its own.
        let joined = phrases.extract_if(.., |it| it.goes_on_to(letter, rules, size)).reduce(Phrase::with);
        let alone = Phrase { area: letter, letters: vec![letter], marks: Vec::new(), space };
        phrases.push(if let Some(joined) = joined { joined.with(alone) } else { alone });
    }
    // Strokes of art wander up and down the page, as no line of print does.
    phrases.retain(|it| it.letters.iter().any(|letter| 5 * letter.height().max(size) > 2 * it.area.height()));
    // A dash by itself is what is left of a rule.
    phrases.retain(|it| it.letters.iter().any(|letter| 2 * letter.height() > size));
    for mark in marks {
        let near = phrases.iter_mut().filter(|it| it.area.grown(size * 2 / 3, size / 2).holds_the_middle_of(mark));
        if let Some(phrase) = near.min_by_key(|it| (it.area.y() - mark.y()).abs()) {
            phrase.area = phrase.area.with(mark);
            phrase.marks.push(mark);
        }
    }
    let mut phrases = bridged(phrases, rules, size);
    phrases.sort_by_key(|it| (it.area.y() / size, it.area.left));
    phrases
}

/// A faint letter comes apart into marks, and so may have seemed a gap between two phrases.
fn bridged(mut parts: Vec<Phrase>, rules: &Rules, size: i32) -> Vec<Phrase> {
    parts.sort_by_key(|it| it.area.left);
    let mut phrases = Vec::<Phrase>::new();
    for part in parts {
        let is_its_start = |start: &Phrase| {
            let gap = Area { left: start.area.right, right: part.area.left, ..part.area };
            (-size..part.space).contains(&gap.width())
                && (start.baseline(size) - part.baseline(size)).abs() < size / 3
                && !rules.cross(gap)
        };
        let start = phrases.iter().rposition(is_its_start).map(|at| phrases.swap_remove(at));
        phrases.push(if let Some(start) = start { start.with(part) } else { part });
    }
    phrases
}
