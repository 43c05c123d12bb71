//! Finding the tables that have no rolls, by their prices or else by their names.

use super::{Page, Spine, all_of, could_be_a_heading, is_level_with};
use crate::codex::notation::pattern;
use crate::scan::picture::Area;
use crate::scan::runs::Run;
use crate::scan::{Cell, mend};

/// However badly its coin was read.
pub fn is_like_a_price(text: &str) -> bool {
    pattern!(r"(?i)^\S{1,5} ?[gsc¢][c¢]$|^\d\S{0,3} ?[g¢]\S?$").is_match(text)
}

/// Whatever is in a column of prices and is not one.
pub fn doubt_odd_prices(rows: &mut [Vec<Cell>]) {
    for column in 0..rows.first().map_or(0, Vec::len) {
        if 2 * rows.iter().filter(|row| is_like_a_price(&row[column].text)).count() > rows.len() {
            let is_odd = |cell: &&mut Cell| !pattern!(r"(?i)^\d[\d,]* ?[gsc]c$").is_match(&cell.text);
            for cell in rows.iter_mut().map(|row| &mut row[column]).filter(is_odd) {
                let gold = cell.text.strip_suffix("ge").map(|figure| mend::digits(figure) + "gc");
                *cell = Cell::doubtful(gold.as_ref().unwrap_or(&cell.text));
            }
        }
    }
}

pub fn heads_the_names(run: &Run) -> bool {
    pattern!(r"(?i)^((armou?r|scroll|potion|gem|magic) (type|of|item)|armou?r|medicine|weapon)$").is_match(&run.text())
}

impl<'p> Page<'p> {
    /// Those that are no part of a table that is known already.
    pub(super) fn add_catalogues(&self, spines: &mut Vec<Spine<'p>>) {
        let is_cost = |run: &&Run| pattern!(r"(?i)^(cost|price|buy|low quality)$").is_match(&run.text());
        let headed = self.runs.iter().filter(is_cost).map(|heading| self.prices_from(self.under(heading)));
        // One that goes on from the page before may have no headings.
        let firsts = self.runs.iter().filter(|run| is_like_a_price(&run.text()));
        let bare = firsts.filter_map(|first| self.prices_from(std::iter::once(first).chain(self.under(first))));
        let bare = bare.map(|it| Spine { heading: None, area: all_of(it.entries.iter().copied()), ..it });
        let has_a_name =
            |price: Area| self.runs.iter().any(|it| it.area.right < price.left && is_level_with(it.area, price));
        let bare = bare.filter(|it| self.is_topmost(it) && has_a_name(it.area));
        // A weapon's cells are tables themselves, which are not read. The report names its headings.
        let names = self.runs.iter().filter(|run| heads_the_names(run) && !run.text().eq_ignore_ascii_case("weapon"));
        let named = names.filter_map(|heading| self.names_under(heading));
        for spine in headed.flatten().chain(bare).chain(named) {
            let is_the_same = |known: &Spine<'_>| {
                let are_headed_together = (known.area.top - spine.area.top).abs() < self.size;
                let is_another = known.is_of_rolls && known.area.left > spine.area.left;
                is_level_with(known.area, spine.area)
                    && (spine.heading.is_none() || (are_headed_together && !is_another))
            };
            if !spines.iter().any(is_the_same) {
                spines.push(spine);
            }
        }
    }

    fn under(&self, top: &'p Run) -> impl Iterator<Item = &'p Run> + use<'p> {
        let column = top.area.grown(self.size / 2, 0);
        self.runs.iter().filter(move |run| run.area.y() > column.bottom && run.area.shares_columns_with(column))
    }

    /// Any of them may be misread as a short word, but not as the next heading.
    fn prices_from(&self, column: impl Iterator<Item = &'p Run>) -> Option<Spine<'p>> {
        let is_short =
            |run: &&Run| run.text().chars().count() < 9 && !pattern!(r"^[A-Z][A-Za-z]{3}").is_match(&run.text());
        let mut prices: Vec<_> = column.take_while(is_short).collect();
        let last = prices.iter().rposition(|run| is_like_a_price(&run.text()))?;
        let pitches: Vec<_> = prices.array_windows().map(|[over, under]| under.area.y() - over.area.y()).collect();
        let widest = pitches[..last].iter().max().map_or(0, |pitch| pitch + self.size / 4);
        prices.truncate(last + 1 + pitches[last..].iter().take_while(|&&pitch| pitch < widest).count());
        Some(self.spine(prices, false))
    }

    /// A name has words beside it, as a title has not. Its second line is nearer than the next name is.
    fn names_under(&self, heading: &'p Run) -> Option<Spine<'p>> {
        let next = heading.next_among(self.runs, self.size / 2).filter(|it| could_be_a_heading(it))?;
        let is_a_name =
            |run: &&'p Run| run.area.right < next.area.left && run.next_among(self.runs, 2 * self.size).is_some();
        let lines: Vec<_> = self.under(heading).take_while(is_a_name).collect();
        let names = lines.chunk_by(|over, under| under.area.top - over.area.bottom < self.size * 4 / 5);
        let names: Vec<_> = names.map(|lines| lines[0]).collect();
        (names.len() > 1).then(|| self.spine(names, false))
    }
}
