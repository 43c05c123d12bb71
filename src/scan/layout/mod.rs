//! Finding the tables among a page's words.
//!
//! A table is known by its *spine*, a column with one entry to each row: its rolls or, in a catalogue, its prices or
//! names. The headings stand over it, rules or gaps divide the rows, and the columns are parted where no words cross.

mod catalogues;
mod columns;
mod order;
mod rolls;
mod rows;
mod sides;
#[cfg(test)]
mod tests;
mod titles;
mod words;

use columns::{columns, parted_between_cells, under_their_headings};
use titles::Caption;

use super::picture::Area;
use super::print::Print;
use super::runs::{self, Run};
use super::{Cell, ScannedTable, mend};
use crate::codex::notation::pattern;

struct Spine<'r> {
    entries: Vec<&'r Run>,
    heading: Option<&'r Run>,
    is_of_rolls: bool,
    /// From its heading to its last entry.
    area: Area,
}

struct Page<'p> {
    runs: &'p [Run],
    print: &'p Print,
    size: i32,
    /// So many lines end in a hyphen that most of those only break a word.
    is_hyphenated: bool,
}

/// In the order that they are read, but a table's halves come together.
pub fn tables(print: &Print) -> Vec<ScannedTable> {
    let mut runs = rolls::parted_from_words(&runs::of(print), print.size);
    // Only the page's number is under the last of its words.
    let is_of_words = |run: &&Run| run.text().len() > 3 || run.text().ends_with('.');
    let foot = runs.iter().filter(is_of_words).map(|run| run.area.bottom).max().unwrap_or(0);
    runs.retain(|run| run.area.y() < foot + print.size);
    let is_hyphenated = runs.iter().filter(|run| pattern!("[a-z]-$").is_match(&run.text())).count() > 1;
    let page = Page { runs: &runs, print, size: print.size, is_hyphenated };
    let mut spines: Vec<_> =
        rolls::columns(&runs, print.size).into_iter().map(|rolls| page.spine(rolls, true)).collect();
    spines.retain(|spine| {
        let is_announced = spine.entries.len() > 1 || spine.heading.is_some() || page.is_topmost(spine);
        // Centred words may be far from their rolls.
        is_announced && (page.has_words_beside(spine) || (spine.heading.is_some() && spine.entries.len() > 4))
    });
    // A column of figures within a table may happen to go up in order, but it is not headed as rolls are.
    let headed: Vec<_> = spines.iter().filter(|it| it.heading.is_some()).map(|it| it.area).collect();
    let ends: Vec<_> = spines.iter().filter_map(|it| it.heading.and(it.entries.last()?.roll())).collect();
    spines.retain(|it| {
        it.heading.is_some()
            || it.entries[0].roll().is_some_and(|first| ends.iter().any(|&end| rolls::follows(end, first)))
            || page.above(it.area).is_none()
            || !headed.iter().any(|other| other.left < it.area.left && spans(other.grown(0, 3 * print.size), it.area))
    });
    page.add_catalogues(&mut spines);
    let found = |spine| page.table(spine, &spines).map(|(area, table)| (area, (Some(spine), table)));
    let mut tables: Vec<_> = spines.iter().filter_map(found).collect();
    let without_rows = page.without_rows(&Vec::from_iter(tables.iter().map(|(area, (_, table))| (*area, table))));
    tables.extend(without_rows.into_iter().map(|(area, table)| (area, (None, table))));
    order::as_read(&mut tables);
    let mut tables: Vec<_> = tables.into_iter().map(|(_, found)| found).collect();
    for at in 0..tables.len() {
        let is_its_half = |(other, _): &(Option<&Spine<'_>>, _)| {
            other.zip(tables[at].0).is_some_and(|(right, left)| right.goes_on_beside(left, print.size))
        };
        if let Some(half) = tables[at + 1..].iter().position(is_its_half) {
            tables[at + 1..=at + 1 + half].rotate_right(1);
        }
    }
    tables.into_iter().map(|(_, table)| table).collect()
}

impl Spine<'_> {
    /// Whether it is the right half of a table that is set in two.
    fn goes_on_beside(&self, left: &Self, size: i32) -> bool {
        let rolls = |spine: &Self| Vec::from_iter(spine.entries.iter().filter_map(|entry| entry.roll()));
        let is_next = |(end, start): (&(i32, i32), &(i32, i32))| {
            (1..=5).contains(&(start.0 - end.1)) && (end.1, start.0) != (6, 11)
        };
        (self.area.top - left.area.top).abs() < size && rolls(left).last().zip(rolls(self).first()).is_some_and(is_next)
    }
}

fn is_level_with(one: Area, other: Area) -> bool {
    one.top < other.bottom && other.top < one.bottom
}

fn spans(one: Area, other: Area) -> bool {
    one.top <= other.top && other.bottom <= one.bottom
}

fn all_of<'r>(runs: impl IntoIterator<Item = &'r Run>) -> Area {
    runs.into_iter().map(|run| run.area).reduce(Area::with).unwrap_or_default()
}

/// A heading is a few words, with a capital.
fn could_be_a_heading(run: &Run) -> bool {
    run.words.len() <= 4 && !run.text().starts_with(char::is_lowercase) && !run.text().ends_with(['.', ','])
}

impl<'p> Page<'p> {
    fn spine(&self, entries: Vec<&'p Run>, is_of_rolls: bool) -> Spine<'p> {
        let area = all_of(entries.iter().copied());
        // Figures may be centred under a short heading that is not.
        let reaches = [area, Area { left: area.left - 3 * self.size, ..area }];
        let mut over = reaches.into_iter().filter_map(|reach| self.above(reach));
        let heading = if is_of_rolls { over.find(|run| run.heads_the_rolls()) } else { self.above(area) };
        Spine { area: heading.map_or(area, |it| area.with(it.area)), entries, heading, is_of_rolls }
    }

    /// The nearest words over a column, if they are near enough to head it.
    fn above(&self, column: Area) -> Option<&'p Run> {
        let is_over =
            |run: &&Run| run.area.y() < column.top && run.area.shares_columns_with(column.grown(self.size / 2, 0));
        self.runs.iter().rfind(is_over).filter(|run| column.top - run.area.bottom < 10 * self.size)
    }

    fn is_topmost(&self, spine: &Spine<'_>) -> bool {
        let top = all_of(self.runs).top;
        let is_the_running_head = |run: &Run| run.area.top < top + self.size;
        self.above(spine.area).is_none_or(is_the_running_head) && spine.area.top < top + 12 * self.size
    }

    fn has_words_beside(&self, spine: &Spine<'_>) -> bool {
        let near = |entry: &Run| {
            Area { left: entry.area.right, right: entry.area.right + 40 * self.size, ..entry.area }
                .grown(0, 2 * self.size)
        };
        let has_words = |entry: &&&Run| {
            self.runs.iter().any(|run| near(entry).holds_the_middle_of(Area { right: run.area.left, ..run.area }))
        };
        2 * spine.entries.iter().filter(has_words).count() >= spine.entries.len()
    }

    /// The rules that cross a spine between two heights, from the top.
    fn rules_between(&self, spine: &Spine<'_>, top: i32, bottom: i32) -> Vec<Area> {
        let crosses = |rule: &&Area| {
            (top..bottom).contains(&rule.y()) && rule.grown(self.size, 0).shares_columns_with(spine.area)
        };
        let mut rules: Vec<_> = self.print.rules.across.iter().filter(crosses).copied().collect();
        rules.sort_by_key(|rule| rule.y());
        rules
    }

    /// With the area that its words cover.
    fn table(&self, spine: &Spine<'p>, all: &[Spine<'p>]) -> Option<(Area, ScannedTable)> {
        let ((left, right), size) = (self.sides(spine, all), self.size);
        let runs: Vec<_> = self.runs.iter().filter(|run| (left..right).contains(&run.area.left)).collect();
        let is_in = |run: &Run, top: i32, bottom: i32| (top..bottom).contains(&run.area.y());
        let top = self.top_of_rows(spine, &runs);
        let bounds = self.row_bounds(spine, &runs, top);
        let carried = self.carried_over(spine, &runs, top);
        let under_headings = carried.iter().map(|run| run.area.top).min().unwrap_or(top);
        let over = spine.heading.map_or(under_headings, |it| it.area.top - size);
        let whole: Vec<_> = runs.into_iter().filter(|run| is_in(run, over, *bounds.last().unwrap_or(&top))).collect();
        let whole = parted_between_cells(&whole, size, spine.entries.len());
        let whole: Vec<_> = whole.iter().collect();
        let columns = under_their_headings(columns(&whole, size, spine.entries.len()), &whole, under_headings, size);
        (columns.len() > 1).then_some(())?;
        let cells = |top: i32, bottom: i32| -> Vec<Cell> {
            let runs = || whole.iter().copied().filter(move |run| is_in(run, top, bottom));
            columns.iter().map(|column| self.cell(runs().filter(|run| run.area.shares_columns_with(*column)))).collect()
        };
        let row = |(&[top, bottom], entry): (&[i32; 2], &&Run)| {
            let mut row = cells(top, bottom);
            if spine.is_of_rolls {
                row[0] = Cell::sure(&runs::roll_text(&entry.text()));
            }
            row
        };
        let mut rows: Vec<Vec<Cell>> = bounds.array_windows().zip(&spine.entries).map(row).collect();
        catalogues::doubt_odd_prices(&mut rows);
        rows.iter().flat_map(|row| &row[1..]).find(|cell| !cell.text.is_empty())?;
        let area = Area { top: over, ..all_of(whole.iter().copied()) };
        let has_a_margin = all.iter().all(|other| other.area.right > left - size);
        // The title of a table that is set in two may run over both halves.
        let right_half =
            all.iter().find(|other| other.area.left > spine.area.right && other.goes_on_beside(spine, size));
        let is_a_right_half =
            all.iter().any(|other| other.area.right < spine.area.left && spine.goes_on_beside(other, size));
        let right = right_half.map_or(right, |half| self.sides(half, all).1);
        let Caption { title, remarks, .. } =
            if is_a_right_half { Caption::default() } else { self.caption_of(area, right, has_a_margin) };
        let headings = cells(over, under_headings).into_iter().map(mend::heading).collect();
        let carried_over = if carried.is_empty() { Vec::new() } else { cells(under_headings, top) };
        Some((area, ScannedTable { title, remarks, has_rolls: spine.is_of_rolls, headings, carried_over, rows }))
    }
}
