//! Where a table's columns are.

use std::ops::Range;

use crate::scan::picture::Area;
use crate::scan::runs::Run;

/// A full line may come so near the next column that the two seem one run. It is parted where most rows start a cell.
pub fn parted_between_cells(runs: &[&Run], size: i32, rows: usize) -> Vec<Run> {
    let words = runs.iter().flat_map(|run| &run.words[1..]).map(|word| word.area.left);
    let most = rows.max(4) / 2;
    let starting = |lefts: Range<i32>| runs.iter().filter(|run| lefts.contains(&run.area.left)).count();
    let crossing = |at: i32| runs.iter().filter(move |run| run.area.left < at - size && run.area.right > at);
    let is_an_edge = |&at: &i32| starting(at - size / 4..at + size / 4) > most.max(crossing(at).count());
    // Centred cells start anywhere, so the cut is at the word that is nearest to halfway between the columns.
    let is_a_gutter = |&at: &i32| {
        let (areas, parts_there) =
            (|| runs.iter().map(|run| run.area), |run: &&Run| run.parted_at(&[at], size).len() > 1);
        let end = areas().map(|it| it.right).filter(|&right| right <= at).max().unwrap_or(at);
        let start = areas().map(|it| it.left).filter(|&left| left >= at).min().unwrap_or(at);
        let off = |left: i32| (left - end.midpoint(start)).abs();
        let words = crossing(at).flat_map(|run| &run.words).map(|word| word.area.left);
        starting(start..start + 3 * size) > most.max(2 * crossing(at).count())
            && crossing(at).all(|run| run.area.right > start + 2 * size && parts_there(run))
            && words.min_by_key(|&left| off(left)) == Some(at)
    };
    let edges = runs.iter().map(|run| run.area.left).filter(is_an_edge);
    let mut lefts: Vec<_> = edges.chain(words.filter(is_a_gutter)).collect();
    lefts.sort_unstable();
    lefts.dedup();
    runs.iter().flat_map(|run| run.parted_at(&lefts, size)).collect()
}

/// The stretches across a table that have words in them.
pub fn columns(runs: &[&Run], size: i32, rows: usize) -> Vec<Area> {
    let mut areas: Vec<_> = runs.iter().map(|run| run.area).collect();
    areas.sort_by_key(|area| area.left);
    let mut columns = Vec::<Area>::new();
    for area in areas {
        match columns.last_mut().filter(|column| area.left - column.right < size / 4) {
            Some(column) => *column = column.with(area),
            None => columns.push(area),
        }
    }
    // The ends of the longest lines may happen to stand apart.
    columns.dedup_by(|this, before| {
        let is_an_end = this.left - before.right < 2 * size
            && 4 * runs.iter().filter(|run| run.area.shares_columns_with(*this)).count() < rows;
        is_an_end.then(|| *before = before.with(*this)).is_some()
    });
    columns
}

/// A heading need not be aligned as its cells are. Then it seems a column of its own, beside one with no heading.
pub fn under_their_headings(mut columns: Vec<Area>, runs: &[&Run], top_of_rows: i32, size: i32) -> Vec<Area> {
    let contents = |column: Area| {
        let own = || runs.iter().filter(move |run| run.area.shares_columns_with(column));
        [true, false].map(|is_heading| own().any(|run| (run.area.y() < top_of_rows) == is_heading))
    };
    columns.dedup_by(|this, before| {
        let pair = [contents(*before), contents(*this)];
        // A heading's second word may happen to start where its cells do, and so have been cut off.
        let was_cut = pair[0] == [true, false] && this.left - before.right < size;
        let is_one = was_cut || (pair.contains(&[true, false]) && pair.contains(&[false, true]));
        is_one.then(|| *before = before.with(*this)).is_some()
    });
    columns
}
