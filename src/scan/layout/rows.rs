//! Where a table's rows start and end.

use super::{Page, Spine, all_of, could_be_a_heading, is_level_with};
use crate::scan::picture::Area;
use crate::scan::runs::{self, Run};

impl Page<'_> {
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
        for line in lines.iter().rev().take_while(|line| !is_a_heading(line)).map(|line| line[0].area) {
            if top - line.bottom < size * 5 / 4 {
                top = line.top;
            }
        }
        top - size / 3
    }

    /// The top of each row, and the bottom of the last.
    pub(super) fn row_bounds(&self, spine: &Spine<'_>, runs: &[&Run], top: i32) -> Vec<i32> {
        let size = self.size;
        let lines = runs::lines(runs.iter().copied().filter(|run| run.area.y() > top), size);
        let lines: Vec<_> = lines.iter().map(|line| all_of(line.iter().copied())).collect();
        let starts_level = |entry: Area, top: i32| {
            lines.iter().find(|line| line.y() > top).is_none_or(|line| entry.top - line.top < size / 2)
        };
        let (mut bounds, mut is_centred) = (vec![top], false);
        for [this, next] in spine.entries.array_windows().map(|two| two.map(|entry| entry.area)) {
            is_centred |= !starts_level(this, bounds[bounds.len() - 1]);
            let between: Vec<_> = lines.iter().filter(|line| (this.top..next.bottom).contains(&line.y())).collect();
            let mut gaps: Vec<_> =
                between.array_windows().map(|[a, b]| (b.top - a.bottom, a.bottom.midpoint(b.top))).collect();
            gaps.sort_unstable();
            bounds.push(match (self.rules_between(spine, this.bottom, next.top).first(), &gaps[..]) {
                (Some(rule), _) => rule.y(),
                (None, [.., lesser, widest]) if widest.0 - lesser.0 > size / 5 => widest.1,
                // A centred roll has as much of its row below it as above.
                (None, _) if is_centred => {
                    (2 * this.y() - bounds[bounds.len() - 1]).clamp(this.bottom, next.top.max(this.bottom))
                }
                (None, _) => next.top - size / 4,
            });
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
            if line.top - bottom > widest || !is_its_own || rule.is_some_and(|rule| line.y() > rule) {
                break;
            }
            (bottom, widest) = (line.bottom, widest.max(line.top - bottom + size / 4));
        }
        bounds.push(bottom + size / 4);
        bounds
    }
}
