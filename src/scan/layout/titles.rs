//! Finding a table's title among the lines over it.

use std::ops::Range;

use super::catalogues::{heads_the_names, is_like_a_price};
use super::{Page, all_of, could_be_a_heading, is_level_with};
use crate::codex::notation::pattern;
use crate::scan::mend::{Fit, Title};
use crate::scan::picture::Area;
use crate::scan::print::is_plain;
use crate::scan::runs::{self, Run};
use crate::scan::{Cell, ScannedTable};
use crate::text::joined;

/// A page with more is a list of contents.
const MOST_LONE_TITLES: usize = 4;
const MOST_WORDS: usize = 12;
/// How far over its table a title may be, in heights of a capital.
const REACH: i32 = 14;

/// What is over a table, or anywhere else that a title may be.
struct Line {
    cell: Cell,
    /// Of its first run.
    area: Area,
    stands_out: bool,
    could_be_a_heading: bool,
    /// Some word of it was plainly read.
    is_plain: bool,
}

/// A table's title, and any lines between the two.
#[derive(Default)]
pub struct Caption {
    pub title: Cell,
    /// None if it has no code.
    fit: Option<Fit>,
    pub remarks: Vec<String>,
}

impl Line {
    fn could_be_a_title(&self) -> bool {
        let text = &self.cell.text;
        text.len() > 2
            && text.split(' ').count() <= MOST_WORDS
            && !(text.ends_with(['.', ',']) && text.contains(char::is_lowercase))
    }

    fn is_in_title_case(&self, least_words: usize) -> bool {
        let long = || self.cell.text.split(' ').filter(|word| word.len() > 3);
        long().count() >= least_words && long().all(|word| word.starts_with(char::is_uppercase))
    }
}

impl Page<'_> {
    /// The titles and headings that none of some tables has. Their rows are on the next page, or were not found.
    pub fn without_rows(&self, tables: &[(Area, &ScannedTable)]) -> Vec<(Area, ScannedTable)> {
        let titles = self.lone_titles(tables.iter().map(|(_, table)| *table));
        let is_accounted_for = |run: &&Run| {
            tables.iter().any(|(table, _)| table.grown(self.size, self.size).holds_the_middle_of(run.area))
                || titles.iter().any(|(title, _)| (0..REACH * self.size).contains(&(run.area.y() - title.bottom)))
        };
        let headed =
            |run: &Run| Some((run.area, ScannedTable { headings: self.headings_from(run)?, ..Default::default() }));
        let headings: Vec<_> = self.runs.iter().filter(|run| !is_accounted_for(run)).filter_map(headed).collect();
        let titles = titles.into_iter().map(|(area, title)| (area, ScannedTable { title, ..Default::default() }));
        titles.chain(headings).collect()
    }

    fn lone_titles<'t>(&self, tables: impl Iterator<Item = &'t ScannedTable>) -> Vec<(Area, Cell)> {
        let known: String =
            tables.flat_map(|it| it.rows.iter().flatten().chain([&it.title])).map(|it| &*it.text).collect();
        let title = |run: &Run| {
            let is_near = |other: &&Run| {
                let apart = (other.area.y() - run.area.y()).abs();
                other.area != run.area
                    && apart < if other.area.shares_columns_with(run.area) { 3 * self.size } else { self.size / 2 }
            };
            run.words.iter().find(|word| is_plain(word) && word.text.len() > 3)?;
            let (name, codes) = (self.line(&[run]), self.runs.iter().filter(is_near));
            (name.stands_out && name.could_be_a_title() && !known.contains(&name.cell.text)).then_some(())?;
            let apart = codes.filter_map(|code| Title::of(&code.text(), &name.cell.text)).filter(Title::is_spelt);
            let title = apart.chain(Title::within(&name.cell.text)).max_by_key(|it| it.fit)?;
            let code = title.text.split(' ').next()?;
            (!known.contains(&format!("{code} -"))).then(|| (run.area, cell_of(title, [&name])))
        };
        let titles: Vec<_> = self.runs.iter().filter_map(title).collect();
        if titles.len() > MOST_LONE_TITLES { Vec::new() } else { titles }
    }

    /// A heading of rolls or of names, and the one beside it.
    fn headings_from(&self, first: &Run) -> Option<Vec<String>> {
        ((first.heads_the_rolls() && first.roll().is_none()) || heads_the_names(first)).then_some(())?;
        let is_beside = |run: &&Run| run.area.left > first.area.right && is_level_with(run.area, first.area);
        let next = self.runs.iter().filter(is_beside).min_by_key(|run| run.area.left)?;
        (could_be_a_heading(next) && next.words.iter().any(is_plain)).then(|| vec![first.text(), next.text()])
    }

    fn line(&self, runs: &[&Run]) -> Line {
        let (cell, area) = (self.cell(runs.iter().copied()), runs[0].area);
        let is_plain = runs.iter().flat_map(|run| &run.words).any(|word| is_plain(word) && has_a_word(&word.text));
        let stands_out =
            has_a_word(&cell.text) && (area.height() > self.size * 9 / 8 || !cell.text.contains(char::is_lowercase));
        Line { cell, area, stands_out, could_be_a_heading: could_be_a_heading(runs[0]), is_plain }
    }

    /// A title may be centred, or have its code on the right, as far out as `right`. Or it may be in the margin.
    pub fn caption_of(&self, table: Area, right: i32, has_a_margin: bool) -> Caption {
        let wide = Area { right: right.min(all_of(self.runs).right), ..table };
        let margin = Area { left: 0, top: table.top + 6 * self.size, right: table.left - self.size * 3 / 2, ..table };
        let beside = has_a_margin.then(|| Caption { remarks: Vec::new(), ..self.caption_over(margin) });
        let all =
            [self.caption_over(table), self.caption_over(wide)].into_iter().chain(beside.filter(|it| it.fit.is_some()));
        all.rev().max_by_key(|it| (it.fit, !it.title.text.is_empty())).unwrap_or_default()
    }

    /// The nearest title that has a code, or else the nearest line that stands out.
    fn caption_over(&self, table: Area) -> Caption {
        let is_over = |run: &&Run| {
            (table.top - REACH * self.size..table.top + self.size / 2).contains(&run.area.bottom)
                && run.area.shares_columns_with(table)
        };
        // Widely spaced words may go on past the table.
        let next = |run: &&Run| {
            let is_next = |it: &&Run| (1..run.area.height() * 3 / 2).contains(&(it.area.left - run.area.right));
            self.runs
                .iter()
                .filter(is_next)
                .find(|it| (it.area.bottom - run.area.bottom).abs() < self.size / 4 && !is_over(it))
        };
        let over = self.runs.iter().filter(is_over).flat_map(|run| std::iter::successors(Some(run), next));
        let lines = runs::lines(over, self.size);
        // Anything over the last row of another table belongs to that.
        let is_a_row = |line: &Vec<&Run>| {
            line.len() > 1 && (line[0].is_a_plain_roll() || is_like_a_price(&line[line.len() - 1].text()))
        };
        let lines = &lines[lines.iter().rposition(is_a_row).map_or(0, |at| at + 1)..];
        let lines = without_art(lines.iter().map(|runs| self.line(runs)).collect());
        let nearest_first = || (0..lines.len()).rev().filter(|&at| lines[at].could_be_a_title());
        let remarks = |from: usize| lines[from..].iter().map(|it| it.cell.text.clone()).collect();
        if let Some((title, place)) = nearest_first().find_map(|at| self.coded_at(&lines, at)) {
            return Caption { fit: Some(title.fit), remarks: remarks(place.end), title: cell_of(title, &lines[place]) };
        }
        let last_line = || nearest_first().next().filter(|&at| at + 1 == lines.len() && lines[at].could_be_a_heading);
        let last_line = || nearest_first().find(|&at| lines[at].is_in_title_case(2)).or_else(last_line);
        let Some(at) =
            nearest_first().find(|&at| lines[at].stands_out || lines[at].is_in_title_case(3)).or_else(last_line)
        else {
            return Caption::default();
        };
        let title = &lines[at - usize::from(self.is_second_line(&lines, at))..=at];
        let title = Cell { text: text_of(title), is_doubtful: title.iter().any(|it| it.cell.is_doubtful) };
        Caption { title, fit: None, remarks: remarks(at + 1) }
    }

    /// The best title that ends on a line, with the lines that it takes up.
    fn coded_at(&self, lines: &[Line], at: usize) -> Option<(Title, Range<usize>)> {
        let mut titles = vec![(Title::within(&lines[at].cell.text), at..at + 1)];
        if let Some(above) = at.checked_sub(1).filter(|&above| lines[above].could_be_a_title()) {
            let [upper, lower] = [above, at].map(|at| &lines[at].cell.text);
            let on_both = self.is_second_line(lines, at).then(|| Title::within(&text_of(&lines[above..=at]))).flatten();
            titles.extend([Title::of(upper, lower), Title::of(lower, upper), on_both].map(|it| (it, above..at + 1)));
            if let Some(top) = above.checked_sub(1).filter(|_| self.is_second_line(lines, at)) {
                titles.push((Title::of(&lines[top].cell.text, &text_of(&lines[above..=at])), top..at + 1));
            }
        }
        titles.into_iter().rev().filter_map(|(title, place)| Some((title?, place))).max_by_key(|(it, _)| it.fit)
    }

    /// A long title is set on two lines, in the same print.
    fn is_second_line(&self, lines: &[Line], at: usize) -> bool {
        let [.., upper, lower] = &lines[..=at] else { return false };
        upper.could_be_a_title()
            && has_a_word(&upper.cell.text)
            && (upper.area.height() - lower.area.height()).abs() < self.size / 4
            && lower.area.top - upper.area.bottom < lower.area.height()
    }
}

/// Art is read as shorter ones, or as strings of S.
fn has_a_word(text: &str) -> bool {
    pattern!(r"[A-Za-z]{3,}").find_iter(text).any(|word| word.as_str().contains(|c| !"Ss".contains(c)))
}

/// Over a plain title, whatever is not plain is art, unless it could be the title's code.
fn without_art(lines: Vec<Line>) -> Vec<Line> {
    let is_a_title = |it: &Line| it.is_plain && it.could_be_a_title() && (it.stands_out || it.is_in_title_case(2));
    let title = lines.iter().rposition(is_a_title).unwrap_or(0);
    let is_print = |(at, line): &(usize, Line)| {
        line.is_plain || *at >= title || (at + 2 >= title && !line.cell.text.contains(' '))
    };
    lines.into_iter().enumerate().filter(is_print).map(|(_, line)| line).collect()
}

fn text_of(lines: &[Line]) -> String {
    joined(lines.iter().map(|it| &*it.cell.text), " ")
}

/// A code and a name that bear each other out are not in doubt, however faint they were.
fn cell_of<'l>(title: Title, lines: impl IntoIterator<Item = &'l Line>) -> Cell {
    let is_doubtful = title.is_doubtful || (!title.is_spelt() && lines.into_iter().any(|it| it.cell.is_doubtful));
    Cell { text: title.text, is_doubtful }
}
