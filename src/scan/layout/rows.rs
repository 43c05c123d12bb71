//! Where a table's rows start and end.

use super::{Page, Spine, all_of, could_be_a_heading, is_level_with};
use crate::scan::picture::Area;
use crate::scan::runs::{self, Run};

/// Between two lines.
struct Gap {
    y: i32,
    /// How like the end of a row it is: its height, with more or less for each other sign.
    merit: i32,
}

impl Page<'_> {
    fn gap_between(&self, over: &[&Run], under: &[&Run]) -> Gap {
        let [upper, lower] = [over, under].map(|line| all_of(line.iter().copied()));
        let longest = |line: &[&Run]| line.iter().max_by_key(|run| run.area.width()).map(|run| run.text());
        let [before, after] = [over, under].map(|line| longest(line).unwrap_or_default());
        // Only a part of a faint rule may have been found.
        let is_in_it =
            |rule: &Area| (upper.bottom..lower.top).contains(&rule.y()) && rule.shares_columns_with(upper.with(lower));
        let signs = [
            (self.print.rules.across.iter().any(is_in_it), self.size / 2),
            (before.ends_with(['.', '!', '?']), self.size / 4),
            (after.starts_with(char::is_lowercase), -self.size * 2 / 3),
        ];
        let more: i32 = signs.into_iter().filter(|(is_seen, _)| *is_seen).map(|(_, merit)| merit).sum();
        Gap { y: upper.bottom.midpoint(lower.top), merit: lower.top - upper.bottom + more }
    }

    /// The words over the first row, if they are the end of a row that began on the page before.
    pub(super) fn carried_over<'r>(&self, spine: &Spine<'_>, runs: &[&'r Run], top: i32) -> Vec<&'r Run> {
        let from = spine.heading.map_or(0, |heading| heading.area.bottom + self.size / 2);
        let lines = runs::lines(runs.iter().copied().filter(|run| (from..top).contains(&run.area.y())), self.size);
        let (mut carried, mut top) = (Vec::new(), top);
        for line in lines.iter().rev() {
            let area = all_of(line.iter().copied());
            if area.left < spine.area.right || top - area.bottom > 2 * self.size {
                break;
            }
            top = area.top;
            carried.extend(line);
        }
        let is_part_way = spine.entries[0].roll().is_some_and(|(low, _)| low > 2);
        let is_prose = carried.iter().any(|run: &&Run| run.text().ends_with(['.', '!', '?']));
        if is_part_way && is_prose { carried } else { Vec::new() }
    }

    /// Where the first row begins.
    pub(super) fn top_of_rows(&self, spine: &Spine<'_>, runs: &[&Run]) -> i32 {
        let (first, size) = (spine.entries[0].area, self.size);
        let from = spine.heading.or_else(|| self.above(spine.area)).map_or(first.top - 10 * size, |it| it.area.bottom);
        if let Some(rule) = self.rules_between(spine, from, first.top + size / 4).last() {
            return rule.y();
        }
        // Lines over the first roll are the row's if they run on down to it. A roll may stand halfway down its row.
        let lines =
            runs::lines(runs.iter().copied().filter(|run| (from + size / 2..first.top).contains(&run.area.y())), size);
        let is_a_heading = |line: &Vec<&Run>| {
            spine.heading.is_none_or(|heading| line[0].area.top < heading.area.bottom + size)
                && line.iter().all(|run| could_be_a_heading(run) && !run.text().contains(char::is_lowercase))
        };
        let mut top = first.top;
        for line in lines.iter().rev() {
            let gap = top - line[0].area.bottom;
            // A centred cell's lines may fall between those of the next.
            if gap > size / 4 && is_a_heading(line) {
                break;
            }
            top = if gap < size * 5 / 4 { line[0].area.top } else { top };
        }
        top - size / 3
    }

    /// The top of each row, and the bottom of the last.
    pub(super) fn row_bounds(&self, spine: &Spine<'_>, runs: &[&Run], top: i32) -> Vec<i32> {
        let size = self.size;
        let is_a_roll = |run: &Run| spine.is_of_rolls && spine.entries.iter().any(|entry| entry.area == run.area);
        let lines = runs::lines(runs.iter().copied().filter(|run| run.area.y() > top && !is_a_roll(run)), size);
        let gaps: Vec<_> = lines.array_windows().map(|[over, under]| self.gap_between(over, under)).collect();
        let lines: Vec<_> = lines.iter().map(|line| all_of(line.iter().copied())).collect();
        let (mut bounds, mut is_centred) = (vec![top], false);
        for [this, next] in spine.entries.array_windows().map(|two| two.map(|entry| entry.area)) {
            let first = lines.iter().find(|line| line.y() > bounds[bounds.len() - 1]).unwrap_or(&this);
            is_centred |= this.bottom - first.bottom > size * 2 / 3;
            // A centred roll has as much of its row below it as above.
            let expected = if is_centred { this.bottom + this.top - first.top + size / 3 } else { next.top - size / 3 };
            let between = || gaps.iter().filter(|gap| (this.y()..next.y()).contains(&gap.y));
            let nearest = between().min_by_key(|gap| (gap.y - expected).abs()).map(|gap| gap.y);
            let likeliest = between().max_by_key(|gap| gap.merit + if Some(gap.y) == nearest { size / 3 } else { 0 });
            let rules = self.rules_between(spine, this.bottom, next.top);
            let rule = rules.iter().rev().max_by_key(|rule| rule.width() / size).map(|rule| rule.y());
            bounds.push(rule.or(likeliest.map(|gap| gap.y)).unwrap_or(next.top - size / 4));
        }
        let (last, last_top) = (spine.entries[spine.entries.len() - 1].area, bounds[bounds.len() - 1]);
        let (mut bottom, mut widest) = (last.bottom, size * 5 / 4);
        let rule = self.rules_between(spine, last.bottom, last.bottom + 14 * size).first().map(|rule| rule.y());
        for line in
            lines.iter().filter(|line| line.y() > last.bottom.min(last_top.max(last.y())) && line.bottom > last.bottom)
        {
            let is_its_own = !runs.iter().any(|run| {
                is_level_with(run.area, *line) && run.area.top > last.bottom && run.area.shares_columns_with(spine.area)
            });
            // A catalogue's last name may have a second line.
            let is_its_own = is_its_own || (!spine.is_of_rolls && line.top - bottom < size * 4 / 5);
            if line.top - bottom > widest || !is_its_own || rule.is_some_and(|rule| line.y() > rule) {
                break;
            }
            (bottom, widest) = (line.bottom, widest.max(line.top - bottom + size / 4));
        }
        bounds.push(bottom + size / 4);
        bounds
    }
}
