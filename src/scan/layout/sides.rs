//! Where a table ends on its left and on its right.

use super::{Page, Spine, could_be_a_heading, is_level_with};
use crate::scan::picture::Area;
use crate::scan::runs::Run;

impl Page<'_> {
    /// Where a rule ends on the right, past any narrow breaks between cells.
    fn end_of(&self, rule: Area) -> i32 {
        let next = |rule: &Area| {
            let goes_on = |next: &&Area| (next.y() - rule.y()).abs() < self.size && next.left < rule.right + self.size;
            self.print.rules.across.iter().filter(goes_on).find(|next| next.right > rule.right).copied()
        };
        std::iter::successors(Some(rule), next).last().unwrap_or(rule).right
    }

    /// How far the table may reach to either side: to its rules' ends, to the next table, or to prose.
    pub(super) fn sides(&self, spine: &Spine<'_>, all: &[Spine<'_>]) -> (i32, i32) {
        let (area, size) = (spine.area, self.size);
        // A last row by itself may go on down beside the top of another table.
        let tall = if spine.entries.len() == 1 { area.grown(0, 6 * size) } else { area };
        let beside = || all.iter().filter(|it| is_level_with(it.area, tall) && it.is_of_rolls).map(|it| it.area);
        let next_table = beside().filter(|it| it.left > area.right).map(|it| it.left - 3 * size).min();
        let rules = self.rules_between(spine, area.top - size, area.bottom + size);
        let ruled = rules.iter().map(|rule| self.end_of(*rule) + size).max().filter(|&end| end > area.right + 6 * size);
        let on_its_line =
            |run: &&Run| (run.area.bottom - spine.heading.map_or(i32::MIN / 2, |it| it.area.bottom)).abs() < size;
        // The shading of one cell may be taken for the whole rule, and then a heading runs past its end.
        let is_headed_past = |end: i32| {
            self.runs
                .iter()
                .filter(on_its_line)
                .any(|run| could_be_a_heading(run) && run.area.left < end + size && run.area.right > end)
        };
        let ruled = ruled.filter(|&end| {
            !(is_headed_past(end) || self.rows_go_on_past(spine, end))
                || all.iter().any(|it| !it.is_of_rolls && is_level_with(it.area, area))
        });
        let right =
            next_table.into_iter().chain(ruled).min().or_else(|| self.prose_beside(spine)).unwrap_or(i32::MAX / 2);
        let headings =
            self.runs.iter().filter(on_its_line).filter(|run| could_be_a_heading(run)).map(|run| run.area.left);
        let unruled = || {
            headings
                .filter(|&left| beside().all(|it| it.left > area.left || it.right < left))
                .min()
                .map_or(0, |left| left - 8 * size)
        };
        (
            if spine.is_of_rolls {
                area.left - size / 2
            } else {
                rules.iter().map(|rule| rule.left).min().unwrap_or_else(unruled)
            },
            right,
        )
    }

    /// Whether nearly every row has words beyond some place that are in line with it, as no prose would be.
    fn rows_go_on_past(&self, spine: &Spine<'_>, end: i32) -> bool {
        let goes_on = |entry: &&&Run| {
            let near = || self.runs.iter().filter(|run| (run.area.y() - entry.area.y()).abs() < self.size);
            let mut inside = near().filter(|run| (entry.area.right..end).contains(&run.area.left));
            inside.any(|own| near().any(|run| run.area.left >= end && (run.area.bottom - own.area.bottom).abs() < 4))
        };
        spine.entries.len() > 3 && 4 * spine.entries.iter().filter(goes_on).count() > 3 * spine.entries.len()
    }

    /// Where a column of prose begins. Unlike a table's, its lines go on past the heading, and none of them is one.
    fn prose_beside(&self, spine: &Spine<'_>) -> Option<i32> {
        let top = spine.heading?.area;
        let is_prose = |run: &&Run| {
            run.area.left > top.right && (run.area.y() - top.y()).abs() < self.size && !could_be_a_heading(run)
        };
        self.runs.iter().filter(is_prose).map(|run| run.area.left - self.size / 2).min()
    }
}
