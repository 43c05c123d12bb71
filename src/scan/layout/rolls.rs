//! Finding the columns of rolls, which mark out the tables.

use crate::scan::picture::Area;
use crate::scan::pips::is_a_face;
use crate::scan::print::is_plain;
use crate::scan::runs::Run;

/// Each run of rolls that go up in order, one under another with nothing else between them.
pub fn columns(runs: &[Run], size: i32) -> Vec<Vec<&Run>> {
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
    columns.retain_mut(|column| {
        let as_read = column.clone();
        trim(column, runs, size);
        // Under their heading, they are rolls however badly they were read.
        if !is_in_order(column) && is_headed(&as_read, runs, size) {
            *column = as_read.into_iter().take_while(|it| has_plain_words_beside(it, runs, size)).collect();
            return column.len() > 2;
        }
        is_in_order(column)
    });
    columns
}

fn is_headed(column: &[&Run], runs: &[Run], size: i32) -> bool {
    let first = column[0].area;
    let over = Area { top: first.top - 5 * size, bottom: first.top, ..first }.grown(2 * size, 0);
    runs.iter().any(|run| over.holds_the_middle_of(run.area) && run.heads_the_rolls())
}

/// Rolls and their heading may stand so near the next column that they seem its first words.
pub fn parted_from_words(runs: &[Run], size: i32) -> Vec<Run> {
    let parts = |run: &Run| match halves(run, size) {
        Some(halves) if is_in_a_table(&halves, runs, size) => halves.into(),
        _ => vec![run.clone()],
    };
    let mut runs: Vec<_> = runs.iter().flat_map(parts).collect();
    runs.sort_by_key(|run| (run.area.bottom, run.area.left));
    runs
}

/// A run's first word and the rest, if they could be a roll or its heading, and the cell beside it.
fn halves(run: &Run, size: i32) -> Option<[Run; 2]> {
    let [first, rest] = <[Run; 2]>::try_from(run.parted_at(&[run.words.get(1)?.area.left], size)).ok()?;
    let starts_a_row = (first.is_a_plain_roll() || first.heads_the_rolls()) && run.roll().is_none();
    (starts_a_row && rest.text().starts_with(char::is_uppercase)).then_some([first, rest])
}

/// Whether each half is in line with the cells of the rows nearby.
fn is_in_a_table([first, rest]: &[Run; 2], runs: &[Run], size: i32) -> bool {
    let is_near = |it: &&Run| (size..16 * size).contains(&(it.area.y() - first.area.y()).abs());
    let is_in_line = |it: &Run| (it.area.left - rest.area.left).abs() < size / 3;
    let cells = |it: &Run| halves(it, size).filter(|[_, rest]| is_in_line(rest)).map_or(vec![it.clone()], Vec::from);
    let cells: Vec<_> = runs.iter().filter(is_near).flat_map(cells).collect();
    let mut rolls = cells.iter().filter(|it| it.area.shares_columns_with(first.area)).filter_map(Run::roll);
    let is_in_turn = match first.roll().filter(|_| !first.heads_the_rolls()) {
        Some(roll) => rolls.any(|other| follows(other, roll) || follows(roll, other)),
        None => rolls.count() > 1,
    };
    is_in_turn && cells.iter().filter(|it| is_in_line(it)).count() > 1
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
    let is_in_the_head = column[0].area.y() < runs[0].area.bottom + size && column[0].roll().is_some();
    if is_in_the_head
        && !is_next(column, 1)
        && is_next(&column[1..], 1)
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
        (entry.is_a_plain_roll() || (entry.text().len() <= 2 && !is_whole)) && has_plain_words_beside(entry, runs, size)
    };
    let misread = column[sure..].iter().take_while(is_a_row).count();
    column.truncate(sure + misread);
}

fn has_plain_words_beside(entry: &Run, runs: &[Run], size: i32) -> bool {
    entry.next_among(runs, 2 * size).is_some_and(|run| run.words.iter().any(is_plain))
}

/// Whether a roll goes on from the one before, or from the last but one, as if that between were misread.
fn is_next(column: &[&Run], at: usize) -> bool {
    let roll = |back: usize| column.get(at.checked_sub(back)?)?.roll();
    let after_the_last = roll(1).zip(roll(0)).is_some_and(|(before, roll)| follows(before, roll));
    after_the_last || roll(2).zip(roll(0)).is_some_and(|((_, high), (low, _))| low == high + 2)
}

pub fn follows((low, high): (i32, i32), (next, next_high): (i32, i32)) -> bool {
    let as_pairs = next == low && next_high == high + 1 || (next == low + 1 && (high, next_high) == (6, 1));
    next == high + 1 || (next == high + 5 && high % 10 == 6) || as_pairs
}

fn is_in_order(column: &[&Run]) -> bool {
    let rolls = column.iter().filter(|run| run.roll().is_some()).count();
    // Short words in justified lines may happen to stand in a column, and `is` could be a misread 15.
    let has_a_figure = column.iter().any(|run| run.text().contains(|c: char| c.is_ascii_digit() || is_a_face(c)));
    let in_turn = (1..column.len()).filter(|&at| is_next(column, at)).count();
    has_a_figure && 2 * rolls > column.len() && 2 * in_turn + 1 >= rolls
}
