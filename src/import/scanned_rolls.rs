//! Mending a table's rolls by what is known of them: they run in order, and cover the dice.

use anyhow::{Result, ensure};

use super::rolls;
use crate::codex::Range;
use crate::dice::Dice;
use crate::scan::Cell;
use crate::text::{entries, joined};

/// The furthest past its dice that a table goes, for modifiers to reach.
const MOST_BEYOND: i32 = 8;

#[derive(Clone)]
pub struct ScannedRow<'p> {
    pub place: &'p str,
    /// The first is the roll.
    pub cells: Vec<Cell>,
}

impl ScannedRow<'_> {
    /// With doubt cast on its longest cell, which is where any stray words have gone.
    pub fn doubted(mut self) -> Self {
        self.cells
            .iter_mut()
            .skip(1)
            .max_by_key(|cell| cell.text.len())
            .into_iter()
            .for_each(|cell| cell.is_doubtful = true);
        self
    }

    /// With more words at the end of each cell but the roll.
    pub fn ending_in(mut self, more: &[Cell]) -> Self {
        for (cell, more) in self.cells.iter_mut().zip(more).skip(1) {
            cell.text = joined([&cell.text, &more.text], " ");
        }
        self
    }

    fn range(&self, dice: Dice) -> Option<Range> {
        Range::parse(&self.cells[0].text, dice)
            .ok()
            .filter(|it| it.low >= dice.least() - 2 && it.high <= dice.most() + MOST_BEYOND)
    }

    fn rolled(mut self, dice: Dice, low: i32, high: i32) -> Self {
        self.cells[0] = Cell::sure(&Range { low, high }.to_string());
        if self.cells[1..].iter().all(|cell| cell.text.is_empty()) {
            self.cells[1] =
                Cell { text: format!("Row {} could not be read.", entries::result(dice, low)), is_doubtful: true };
        }
        self
    }
}

/// Whether some rows take up where others leave off.
pub fn go_on(before: &[ScannedRow<'_>], after: &[ScannedRow<'_>]) -> bool {
    // A few rows say little of their dice.
    let dice = if before.len() < 4 { likeliest_dice(&[before, after].concat()) } else { likeliest_dice(before) };
    // A D66 starts at 11, which would follow on from any smaller dice.
    if dice != Dice::D66 && after.iter().filter(|row| row.range(Dice::D66).is_some_and(|it| it.low > 20)).count() > 2 {
        return false;
    }
    let [before, after] = [before, after].map(|rows| Vec::from_iter(in_order(rows, dice).into_iter().flatten()));
    // A 2D6 starts at 2, which follows on only from a D6's first row.
    let follows = |(last, first): (&Range, &Range)| first.low > last.high && (first.low > 2 || last.high == 1);
    before.last().zip(after.first()).is_some_and(follows)
}

/// Every result has a row. One that was guessed at, or that stands in for a lost one, is doubtful.
pub fn mended(
    rows: Vec<ScannedRow<'_>>,
    named: Option<Dice>,
    is_announced: bool,
) -> Result<(Dice, Vec<ScannedRow<'_>>)> {
    // However few rows were found, they do not make it a smaller table.
    let is_within = |dice: Dice, range: Range| dice.least() <= range.low && range.high <= dice.most();
    let holds_them = |dice| in_order(&rows, dice).into_iter().all(|it| it.is_some_and(|it| is_within(dice, it)));
    let fits = |dice| 2 * misfit(&rows, dice) <= rows.len() + 2 * misfit(&rows, likeliest_dice(&rows));
    let dice = named.filter(|&dice| holds_them(dice) || fits(dice));
    let dice = dice.unwrap_or_else(|| likeliest_dice(&rows));
    ensure!(is_announced || misfit(&rows, dice) <= 1, "some numbered lines have no title, and do not cover any dice");
    let ranges = in_order(&rows, dice);
    let mut gaps = rolls::gaps(&ranges.iter().flatten().copied().collect::<Vec<_>>(), dice).into_iter().peekable();
    let blank = ScannedRow { cells: vec![Cell::default(); rows[0].cells.len()], ..rows[0] };
    let (mut whole, mut strays) = (Vec::new(), Vec::new());
    for (row, range) in
        rows.into_iter().map(Some).zip(ranges).chain([(None, Some(Range { low: i32::MAX, high: i32::MAX }))])
    {
        let Some(range) = range else {
            strays.extend(row);
            continue;
        };
        let free: Vec<_> = std::iter::from_fn(|| gaps.next_if(|&gap| gap < range.low)).collect();
        let place = row.as_ref().or(whole.last()).map_or(blank.place, |row| row.place);
        fill(&mut whole, std::mem::take(&mut strays), &free, ScannedRow { place, ..blank.clone() }, dice);
        whole.extend(row.map(|row| row.rolled(dice, range.low, range.high)));
    }
    Ok((dice, whole))
}

/// Gives the results that are free between two sure rows to the rows between them.
fn fill<'p>(
    whole: &mut Vec<ScannedRow<'p>>,
    strays: Vec<ScannedRow<'p>>,
    free: &[i32],
    blank: ScannedRow<'p>,
    dice: Dice,
) {
    if strays.len() == free.len() {
        return whole.extend(strays.into_iter().zip(free).map(|(row, &result)| row.rolled(dice, result, result)));
    }
    let (mut strays, before) = (strays.into_iter(), whole.pop().map(ScannedRow::doubted));
    whole.extend(before);
    whole.extend(
        free.iter()
            .map(|&result| strays.next().map_or(blank.clone(), ScannedRow::doubted).rolled(dice, result, result)),
    );
    // What was taken for a roll was none, so its words are the end of the row before.
    let last = whole.pop().map(|last| strays.fold(last, |last, stray| last.ending_in(&stray.cells)));
    whole.extend(last);
}

fn likeliest_dice(rows: &[ScannedRow<'_>]) -> Dice {
    let is_a_d66 = rows.iter().filter(|row| row.range(Dice::D66).is_some()).count() > rows.len().max(4) * 3 / 4;
    let starts_at = |dice: Dice| rows.first().and_then(|row| row.range(dice)).is_some_and(|it| it.low == dice.least());
    // Its end is more easily lost than its first row.
    let is_a_2d6 = starts_at(Dice::TWO_D6) || misfit(rows, Dice::TWO_D6) < misfit(rows, Dice::D6);
    match (is_a_d66, is_a_2d6) {
        (true, _) => Dice::D66,
        (false, true) => Dice::TWO_D6,
        (false, false) => Dice::D6,
    }
}

/// How many results have no row or are past the dice, and how many rows have no result.
fn misfit(rows: &[ScannedRow<'_>], dice: Dice) -> usize {
    let ranges: Vec<_> = in_order(rows, dice).into_iter().flatten().collect();
    let beyond = ranges.iter().filter(|it| it.low < dice.least() || it.high > dice.most()).count();
    (rows.len() - ranges.len()).max(rolls::gaps(&ranges, dice).len()) + beyond / 2
}

/// The ranges of the longest run of rows that goes up, and None for the others.
fn in_order(rows: &[ScannedRow<'_>], dice: Dice) -> Vec<Option<Range>> {
    let ranges: Vec<_> = rows.iter().map(|row| row.range(dice)).collect();
    let results = rolls::gaps(&[], dice);
    // For each row, the merit of the best run that ends with it, and the row before it in that run.
    let mut runs = Vec::<(usize, Option<usize>)>::new();
    for (nth, range) in ranges.iter().enumerate() {
        let after = |before: usize| {
            let (low, high) = (range.as_ref()?.low, ranges[before]?.high);
            let is_next = results.iter().filter(|&&it| high < it && it < low).count() == nth - before - 1;
            (high < low).then_some((runs[before].0 + 2 + usize::from(is_next), Some(before)))
        };
        runs.push((0..nth).filter_map(after).max().unwrap_or((if range.is_some() { 2 } else { 0 }, None)));
    }
    let last = (0..rows.len()).max_by_key(|&nth| runs[nth].0);
    let kept: Vec<_> = std::iter::successors(last, |&nth| runs[nth].1).collect();
    ranges.into_iter().enumerate().map(|(nth, range)| range.filter(|_| kept.contains(&nth))).collect()
}
