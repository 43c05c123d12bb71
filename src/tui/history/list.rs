//! The records that pass the filter, under the headings of their rooms and fights. Only those in view are drawn.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Towards;
use crate::game::{Kind, Seq, time};
use crate::review::{Entry, Filter, RecordList};
use crate::state::State;
use crate::tui::theme::Theme;
use crate::tui::widgets::{clipped, column};

#[derive(Default)]
pub struct RecordRows {
    /// Places in the ledger.
    shown: Vec<usize>,
    /// The number of each of them, which outlasts reading more of the ledger.
    seqs: Vec<Seq>,
    /// These two are places in `shown`.
    cursor: usize,
    top: usize,
    /// Where each record was last drawn.
    rows: Vec<(Rect, usize)>,
}

impl RecordRows {
    /// Keeps the cursor at its record, or as near as the filter allows.
    pub fn fill(&mut self, record_list: &RecordList, filter: &Filter, state: &State) {
        let (entries, above) = (record_list.entries(), self.cursor.saturating_sub(self.top));
        let anchor = self.seqs.get(self.cursor).copied().unwrap_or(Seq::MAX);
        self.shown = (0..entries.len()).filter(|&index| filter.admits(&entries[index], state)).collect();
        self.seqs = self.shown.iter().map(|&index| entries[index].seq).collect();
        self.cursor = self.seqs.partition_point(|&seq| seq < anchor);
        self.step(0);
        self.top = self.cursor.saturating_sub(above);
    }

    pub fn len(&self) -> usize {
        self.shown.len()
    }

    pub fn page(&self) -> isize {
        self.rows.len().max(1) as isize
    }

    pub fn selected<'l>(&self, record_list: &'l RecordList) -> Option<&'l Entry> {
        record_list.entries().get(*self.shown.get(self.cursor)?)
    }

    pub fn nears_top(&self, rows: isize) -> bool {
        rows < 0 && self.cursor.saturating_add_signed(rows) < self.rows.len().max(1)
    }

    pub fn step(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.len().saturating_sub(1));
    }

    /// Goes to the start of the next group of records, or back to the start of one.
    pub fn leap<'l, G: PartialEq>(
        &mut self,
        record_list: &'l RecordList,
        way: Towards,
        group: impl Fn(&'l Entry) -> G,
    ) {
        let group = |place: usize| group(&record_list.entries()[self.shown[place]]);
        let starts = |&place: &usize| group(place) != group(place - 1);
        self.cursor = match way {
            Towards::Later => (self.cursor + 1..self.len()).find(starts).unwrap_or(self.len().saturating_sub(1)),
            Towards::Earlier => (1..self.cursor).rfind(starts).unwrap_or(0),
        };
        self.top = self.cursor;
    }

    /// Chooses the record at a place on the screen. Returns whether it was chosen already.
    pub fn click(&mut self, at: Position) -> bool {
        let clicked = self.rows.iter().find(|(row, _)| row.contains(at)).map(|(_, place)| *place);
        clicked.is_some_and(|place| std::mem::replace(&mut self.cursor, place) == place)
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, record_list: &RecordList, state: &State, theme: &Theme) {
        self.rows.clear();
        if self.shown.is_empty() {
            return frame.render_widget(Line::styled("No record passes that filter.", theme.dim), area);
        }
        let entry = |place: usize| &record_list.entries()[self.shown[place]];
        // The first record in view always has its headings.
        let headings = |place: usize, top: usize| {
            let (this, before) = (entry(place), (place > top).then(|| entry(place - 1)));
            let room =
                before.is_none_or(|before| before.location() != this.location() || before.sitting != this.sitting);
            (room, this.fight.filter(|_| room || before.is_none_or(|before| before.fight != this.fight)))
        };
        let height = |top: usize, last: usize| -> usize {
            let rows = |(room, fight): (bool, Option<u32>)| 1 + usize::from(room) + usize::from(fight.is_some());
            (top..=last).map(|place| rows(headings(place, top))).sum()
        };
        let rows = usize::from(area.height);
        let highest =
            |last: usize| (last.saturating_sub(rows)..last).find(|&top| height(top, last) <= rows).unwrap_or(last);
        let top = self.top.min(highest(self.len() - 1)).clamp(highest(self.cursor), self.cursor);
        let (mut free, digits) = (area.rows(), entry(self.len() - 1).seq.to_string().len());
        let mut drawn = Vec::new();
        for place in (top..self.len()).take(rows) {
            let (this, (room, fight)) = (entry(place), headings(place, top));
            let is_a_new_sitting = place == top || entry(place - 1).sitting != this.sitting;
            let when =
                this.at.filter(|_| is_a_new_sitting).map(|at| format!("  {}", time::in_full(at))).unwrap_or_default();
            let room =
                room.then(|| Span::styled(this.location().title(state), theme.key) + Span::styled(when, theme.dim));
            let fight =
                fight.map(|number| Line::styled(format!("  {}", fight_title(record_list, this, number)), theme.bad));
            room.into_iter().chain(fight).zip(free.by_ref()).for_each(|(line, row)| frame.render_widget(line, row));
            if let Some(row) = free.next() {
                frame.render_widget(line(this, place == self.cursor, digits, area.width, theme), row);
                drawn.push((row, place));
            }
        }
        (self.top, self.rows) = (top, drawn);
    }
}

/// Named for the next foe that the fight mentions, or else the last.
fn fight_title(record_list: &RecordList, entry: &Entry, number: u32) -> String {
    let is_of_it = |other: &&Entry| other.fight == entry.fight;
    let later = record_list.since(entry.seq).iter().take_while(is_of_it);
    let earlier = record_list.before(entry.seq).iter().rev().take_while(is_of_it);
    let foe = later.chain(earlier).find_map(|other| other.creature.as_deref()).unwrap_or_default();
    crate::text::joined([&format!("Fight {number}"), foe], " · ")
}

pub fn style_of(entry: &Entry, theme: &Theme) -> Style {
    match entry.kind {
        _ if entry.undone => theme.dim.crossed_out(),
        Kind::Roll => Style::new(),
        Kind::Choice => theme.focus,
        Kind::Edit | Kind::Note | Kind::Undo | Kind::Resume => theme.notable,
        Kind::Ruling => theme.dim.patch(theme.prose),
        _ => theme.prose,
    }
}

fn line(entry: &Entry, is_selected: bool, digits: usize, width: u16, theme: &Theme) -> Line<'static> {
    let number = format!("{} {:>digits$} ", if is_selected { '▸' } else { ' ' }, entry.seq);
    let marks = entry.marks();
    let space = usize::from(width).saturating_sub(number.width() + marks.width() + 1);
    let text = clipped(&entry.sentence(), space);
    // The question goes after its answer, where it can be cut short.
    let asked = Some(entry.asked_apart()).filter(|it| !it.is_empty()).map(|it| format!("  ({it})")).unwrap_or_default();
    let gap = column(&asked, space.saturating_sub(text.width())) + " ";
    let style = style_of(entry, theme);
    Line::from(vec![
        Span::styled(number, if is_selected { theme.key } else { theme.dim }),
        Span::styled(text, if is_selected { style.patch(theme.selected) } else { style }),
        Span::styled(gap, theme.dim),
        Span::styled(marks, theme.notable),
    ])
}
