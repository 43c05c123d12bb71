//! Finding a table's title among the lines over it.

use super::{Page, could_be_a_heading};
use crate::codex::notation::pattern;
use crate::scan::picture::Area;
use crate::scan::runs::{self, Run};
use crate::scan::{Cell, ScannedTable, mend};

/// A page with more is a list of contents.
const MOST_LONE_TITLES: usize = 4;

impl Page<'_> {
    /// The titles that no table has. Their rows are on the next page, or were not found.
    pub fn lone_titles<'t>(&self, tables: impl Iterator<Item = &'t ScannedTable>) -> Vec<(Area, Cell)> {
        let code = |title: &str| title.split(' ').next().unwrap_or_default().to_owned();
        let known: String =
            tables.flat_map(|it| it.rows.iter().flatten().chain([&it.title])).map(|it| &*it.text).collect();
        let title = |run: &Run| {
            let cell = self.cell([run].into_iter());
            let (text, is_coded) = mend::title(&cell.text);
            let is_lone = is_coded && !known.contains(&format!("{} -", code(&text))) && !known.contains(&cell.text);
            is_lone.then_some((run.area, Cell { text, ..cell }))
        };
        let could_be_one = |run: &&Run| self.stands_out(run) && !run.text().ends_with(['.', ',']);
        let titles: Vec<_> = self.runs.iter().filter(could_be_one).filter_map(title).collect();
        if titles.len() > MOST_LONE_TITLES { Vec::new() } else { titles }
    }

    fn stands_out(&self, run: &Run) -> bool {
        run.area.height() > self.size * 9 / 8 || !run.text().contains(char::is_lowercase)
    }

    /// The line over a table that has a code or is in larger print, and any lines between the two.
    pub fn title(&self, table: Area) -> (Cell, Vec<String>) {
        let size = self.size;
        let is_over = |run: &&Run| {
            (table.top - 14 * size..table.top + size / 2).contains(&run.area.bottom)
                && run.area.shares_columns_with(table)
        };
        let mut lines = runs::lines(self.runs.iter().filter(is_over), size);
        // Anything over the last row of another table belongs to that.
        let other_table = lines.iter().rposition(|line| line.len() > 1 && line[0].roll().is_some());
        lines.drain(..other_table.map_or(0, |at| at + 1));
        let mut texts: Vec<_> = lines.iter().map(|line| self.cell(line.iter().copied())).collect();
        // A code may be parted from the name by no more than a gap.
        for (_, cell) in lines.iter().zip(&mut texts).filter(|(line, _)| line.len() == 2 && line[0].words.len() == 1) {
            cell.text = pattern!(r"^([A-Z]{2,4}T) ([A-Z])").replace(&cell.text, "$1 - $2").into_owned();
        }
        // A code may stand on a line of its own, in smaller print, over the name or under it.
        let height = |at: usize| lines[at][0].area.height();
        let joined = |code: usize| {
            let read = texts[code].text.replace(' ', "");
            let neighbours = (code.saturating_sub(1)..lines.len().min(code + 2)).filter(|&at| at != code);
            let name = neighbours.max_by_key(|&at| height(at)).filter(|&at| height(at) >= height(code))?;
            let (text, _) = mend::title(&format!("{read} - {}", texts[name].text));
            let is_a_code = pattern!(r"^(([A-Z]{2,5}|L)\d[A-Z\d]{0,3}|[A-Z]{2,4}T) - ").is_match(&text);
            let is_doubtful = texts[code].is_doubtful || texts[name].is_doubtful;
            (is_a_code && !read.starts_with("TABLE") && !mend::title(&texts[name].text).1).then_some((
                code,
                name,
                Cell { text, is_doubtful },
            ))
        };
        let is_one_word = |at: &usize| pattern!(r"^\S+( \d)?$").is_match(&texts[*at].text);
        if let Some((code, name, title)) = (0..lines.len()).rev().filter(is_one_word).find_map(joined) {
            texts[name] = title;
            texts.remove(code);
            lines.remove(code);
        }
        let is_short = |at: &usize| {
            texts[*at].text.split(' ').count() <= 12
                && !texts[*at].text.ends_with(['.', ','])
                && texts[*at].text.len() > 2
        };
        let coded = (0..lines.len()).rev().filter(is_short).find(|&at| mend::title(&texts[at].text).1);
        let stands_out =
            |&at: &usize| lines[at][0].area.height() > size * 9 / 8 || !texts[at].text.contains(char::is_lowercase);
        let last_line = || lines.len().checked_sub(1).filter(|&at| is_short(&at) && could_be_a_heading(lines[at][0]));
        let is_alike = |upper: usize, lower: usize| {
            let [upper, lower] = [upper, lower].map(|at| lines[at][0].area);
            (upper.height() - lower.height()).abs() < size / 8 && lower.top - upper.bottom < lower.height()
        };
        let Some(at) = coded.or_else(|| (0..lines.len()).rev().filter(is_short).find(stands_out)).or_else(last_line)
        else {
            return (Cell::default(), Vec::new());
        };
        // A long title is set on two lines, in the same print.
        let is_long = at > 0
            && is_short(&(at - 1))
            && lines[at].len() == 1
            && is_alike(at - 1, at)
            && !mend::title(&texts[at].text).1;
        let title = &texts[at - usize::from(is_long)..=at];
        let text = mend::title(&title.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ")).0;
        let remarks = texts[at + 1..].iter().map(|it| it.text.clone()).collect();
        (Cell { text, is_doubtful: title.iter().any(|it| it.is_doubtful) }, remarks)
    }
}
