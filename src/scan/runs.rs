//! Words as they stand together on a page: runs with no wide gap, lines, and the columns of rolls that mark out tables.

use super::mend;
use super::picture::Area;
use super::print::{Print, is_plain};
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

    /// Parts it before each word that starts at one of some places.
    pub fn parted_at(&self, starts: &[i32], size: i32) -> Vec<Self> {
        let start_of = |word: &Word| starts.iter().find(|&&start| (word.area.left - start).abs() < size / 2);
        let mut parts = Vec::<Self>::new();
        for words in self.words.chunk_by(|_, next| start_of(next).is_none()) {
            let mut area = words.iter().map(|word| word.area).reduce(Area::with).unwrap_or_default();
            if let Some((last, &start)) = parts.last_mut().zip(start_of(&words[0])) {
                (last.area.right, area.left) = (start - size / 2, start);
            }
            parts.push(Self { area, words: words.to_vec() });
        }
        parts
    }

    /// Whether it is a roll, or short enough to be a misreading of one.
    fn could_be_a_roll(&self) -> bool {
        self.roll().is_some() || (self.text().chars().count() <= 3 && !self.heads_the_rolls())
    }

    /// The two Ls of "roll" are often read as other strokes, or as one letter.
    pub fn heads_the_rolls(&self) -> bool {
        pattern!(r"(?i)^(ro([li1|]{1,2}|u|h)s?|dice|die|score|total|no\.?|#)?\W*(\d?[D0O](6|66|3|8|10|12|20|100)|\d?D[éGb&]{1,2})?\W*$")
            .is_match(&self.text())
            && self.text().contains(|c: char| c.is_alphabetic() || c == '#' || c == '0' && self.text().len() > 2)
            && self.text() != "100"
    }
}

/// A roll with figures for its dice, and for any letters that look like figures.
pub fn roll_text(read: &str) -> String {
    let face = |c| "⚀⚁⚂⚃⚄⚅".chars().position(|glyph| glyph == c).map_or(c, |nth| char::from(b'1' + nth as u8));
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
    word.text.chars().all(|c| ('⚀'..='⚅').contains(&c))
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
            let is_ruled_off = || {
                print
                    .rules
                    .down
                    .iter()
                    .any(|rule| gap.shares_columns_with(*rule) && (rule.top..rule.bottom).contains(&gap.y()))
            };
            let is_a_pair = is_a_die(word) && matches!(&run.words[..], [first] if is_a_die(first));
            let is_level =
                (run.area.bottom - word.area.bottom).abs() < run.area.height().min(word.area.height()) * 2 / 3;
            gap.width() < if is_a_pair { 2 * size } else { size * 9 / 10 } && is_level && !is_ruled_off()
        };
        match runs.iter_mut().rev().find(goes_on) {
            Some(run) => {
                run.area = run.area.with(word.area);
                run.words.push(word.clone());
            }
            None => runs.push(Run { area: word.area, words: vec![word.clone()] }),
        }
    }
    runs.sort_by_key(|run| (run.area.bottom, run.area.left));
    runs
}

/// Each run of rolls that go up in order, one under another with nothing else between them.
pub fn roll_columns(runs: &[Run], size: i32) -> Vec<Vec<&Run>> {
    let (mut columns, mut open) = (Vec::new(), Vec::<Vec<&Run>>::new());
    for run in runs {
        let is_under = |column: &mut Vec<&Run>| {
            column.iter().any(|above| above.area.grown(size / 4, 0).shares_columns_with(run.area))
                && column[column.len() - 1].area.bottom < run.area.y()
        };
        let mut above: Vec<_> = open.extract_if(.., is_under).collect();
        let is_near = |column: &mut Vec<&Run>| run.area.top - column[column.len() - 1].area.bottom < 48 * size;
        if run.could_be_a_roll() {
            let mut column = above.pop_if(is_near).unwrap_or_default();
            column.push(run);
            open.push(column);
        }
        columns.extend(above);
    }
    let mut columns: Vec<_> = columns.into_iter().chain(open).flat_map(parted_where_they_start_again).collect();
    columns.iter_mut().for_each(|column| trim(column, runs, size));
    columns.retain(|column| is_in_order(column));
    columns
}

/// A misread 11 may be a 1, but no 2 follows it.
fn parted_where_they_start_again(mut column: Vec<&Run>) -> Vec<Vec<&Run>> {
    let starts_again = |column: &[&Run], at: usize| {
        let before = column[..at].iter().rev().find_map(|it| it.roll()).filter(|before| before.0 >= 4);
        let now = column[at].roll().filter(|now| now.0 <= 2 && now.0 == now.1);
        let next = column.get(at + 1).and_then(|it| it.roll());
        now.and(before).zip(next).is_some_and(|(before, next)| next.0 <= before.1)
    };
    let mut parts = Vec::new();
    while let Some(at) = (5..column.len()).find(|&at| starts_again(&column, at)) {
        parts.push(column.drain(..at).collect());
    }
    parts.push(column);
    parts
}

/// Takes off the page's number over a column, and the specks of art at its ends that look like more rolls.
fn trim(column: &mut Vec<&Run>, runs: &[Run], size: i32) {
    let is_next = |column: &[&Run], at: usize| {
        let [before, roll] = [at - 1, at].map(|at| column.get(at).and_then(|it| it.roll()));
        before.zip(roll).is_some_and(|(before, roll)| follows(before, roll))
    };
    let is_in_the_head = column[0].area.y() < runs[0].area.bottom + size && column[0].roll().is_some();
    if is_in_the_head
        && !is_next(column, 1)
        && is_next(column, 2)
        && column[1].area.top - column[0].area.bottom > 2 * size
    {
        column.remove(0);
    }
    let specks = column.iter().take_while(|it| it.roll().is_none() && !has_plain_words_beside(it, runs, size)).count();
    column.drain(..specks);
    let sure = (1..column.len()).rfind(|&at| is_next(column, at)).map_or(0, |last| last + 1);
    let is_whole = column[..sure]
        .last()
        .and_then(|last| last.roll())
        .is_some_and(|(_, high)| high == 12 && sure > 2 || high == 66);
    let is_a_row = |entry: &&&Run| {
        (entry.roll().is_some() || (entry.text().len() <= 2 && !is_whole)) && has_plain_words_beside(entry, runs, size)
    };
    let misread = column[sure..].iter().take_while(is_a_row).count();
    column.truncate(sure + misread);
}

fn has_plain_words_beside(entry: &Run, runs: &[Run], size: i32) -> bool {
    let is_beside = |run: &&Run| run.area.left > entry.area.right && (run.area.y() - entry.area.y()).abs() < 2 * size;
    runs.iter().filter(is_beside).min_by_key(|run| run.area.left).is_some_and(|run| run.words.iter().any(is_plain))
}

fn follows((low, high): (i32, i32), (next, next_high): (i32, i32)) -> bool {
    let as_pairs = next == low && next_high == high + 1 || (next == low + 1 && (high, next_high) == (6, 1));
    next == high + 1 || (next == high + 5 && high % 10 == 6) || as_pairs
}

fn is_in_order(column: &[&Run]) -> bool {
    let rolls: Vec<_> = column.iter().filter_map(|run| run.roll()).collect();
    // Short words in justified lines may happen to stand in a column, and `is` could be a misread 15.
    let has_a_figure =
        column.iter().any(|run| run.text().contains(|c: char| c.is_ascii_digit() || ('⚀'..='⚅').contains(&c)));
    has_a_figure
        && 2 * rolls.len() > column.len()
        && 2 * rolls.array_windows().filter(|[one, next]| follows(*one, *next)).count() + 1 >= rolls.len()
}
