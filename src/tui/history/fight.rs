//! Was it the dice, or was it me? One fight, round by round.

use anyhow::Context;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::charts::inked;
use super::replay::ReplayScreen;
use super::{is_way_out, session};
use crate::review::fights::{self, FightReview};
use crate::review::{Cut, FightSummary};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Scroll, clipped};

pub struct FightPage {
    review: FightReview,
    scroll: Scroll,
}

impl FightPage {
    pub fn open(fight: FightSummary, shared: &mut Shared) -> Next {
        let review =
            session(shared).and_then(|it| FightReview::of(fight, it.history(), it.game().codex(), it.saved().seed));
        shared.report(review).map_or(Next::Stay, |review| Next::open(Self { review, scroll: Scroll::default() }))
    }

    pub fn open_the_last(shared: &mut Shared) -> Next {
        let last = session(shared)
            .and_then(|it| fights::list(it.history(), Cut::default())?.pop().context("there has been no fight."));
        shared.report(last).map_or(Next::Stay, |fight| Self::open(fight, shared))
    }
}

impl View for FightPage {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (theme, review) = (shared.theme(), &self.review);
        let inside = widgets::pane(frame, area, &review.fight.title(), theme.focus, &theme);
        let mut lines = widgets::labelled(&review.facts(), inside.width, &theme);
        if !review.rounds.is_empty() {
            let table = review.table();
            let rows = inside.height.saturating_sub((lines.len() + table.len() + 4) as u16).clamp(4, 12);
            lines.extend([Line::default(), Line::styled("The chance of winning", theme.title)]);
            lines.extend(review.chart(inside.width.into(), rows).iter().map(|line| Line::from(inked(line, &theme))));
            lines.extend([Line::default(), Line::styled(table[0].clone(), theme.key)]);
            lines.extend(table[1..].iter().map(|line| Line::raw(clipped(line, inside.width.into()))));
        }
        self.scroll.draw(frame, inside, lines);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        if key.code == KeyCode::Char('r') {
            let replay = session(shared).and_then(|session| ReplayScreen::at(session, self.review.fight.first_record));
            return shared.report(replay).map_or(Next::Stay, Next::open);
        }
        self.scroll.key(key);
        if is_way_out(key, shared) { Next::Close } else { Next::Stay }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.scroll.mouse(mouse);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("↑↓", "scroll"), ("r", "replay"), ("Esc", "back")])
    }
}
