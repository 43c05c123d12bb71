//! The list of fights. Their odds are worked out on a thread of their own, from the latest back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, ensure};
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Row, Table, TableState};
use strum::VariantArray;

use super::fight::FightPage;
use super::{is_way_out, session};
use crate::odds::Chance;
use crate::review::fights::{self, FightResult, ODDS_AT_A_TIME, Order};
use crate::review::{Cut, FightSummary};
use crate::tui::Wake;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, scroll};

const WIDTHS: [u16; 6] = [5, 5, 5, 10, 15, 5];
const PAGE: isize = 15;

pub struct FightList {
    fights: Vec<FightSummary>,
    order: Order,
    table: TableState,
    arrivals: Receiver<Vec<(u32, Chance)>>,
    stop: Arc<AtomicBool>,
}

impl FightList {
    pub fn of(cut: Cut, shared: &Shared) -> Result<Self> {
        let session = session(shared)?;
        let (history, codex, waker) = (session.history().clone(), session.game().codex().clone(), shared.waker.clone());
        let fights = fights::list(&history, cut)?;
        ensure!(!fights.is_empty(), "there are no fights to show.");
        let numbers: Vec<_> = fights.iter().map(|fight| fight.number).collect();
        let ((results, arrivals), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let table = TableState::new().with_selected(fights.len() - 1);
        let list = Self { fights, order: Order::default(), table, arrivals, stop: stop.clone() };
        std::thread::spawn(move || {
            numbers.rchunks(ODDS_AT_A_TIME).try_for_each(|numbers| {
                results.send(fights::starting_odds(&history, &codex, numbers, &stop).ok()?).ok()?;
                waker.send(Wake::Redraw).ok()
            })
        });
        Ok(list)
    }

    fn sort(&mut self) {
        self.fights.sort_by(|one, other| self.order.compare(one, other));
    }

    fn step(&mut self, rows: isize) {
        let row = self.table.selected().unwrap_or(0).saturating_add_signed(rows);
        self.table.select(Some(row.min(self.fights.len() - 1)));
    }
}

impl View for FightList {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        while let Ok(odds) = self.arrivals.try_recv() {
            fights::put_odds(&mut self.fights, &odds);
            self.sort();
        }
        let theme = shared.theme();
        let mut inside = widgets::pane(frame, area, &format!("Fights · by {}", self.order), theme.focus, &theme);
        let key = widgets::wrapped(fights::KEY, inside.width, theme.dim);
        widgets::head(frame, widgets::take_bottom(&mut inside, key.len()), key);
        let row = |fight: &FightSummary| {
            Row::new(fight.cells()).style(if fight.result == FightResult::Died { theme.bad } else { Style::new() })
        };
        let widths = WIDTHS.map(Constraint::Length).into_iter().chain([Constraint::Fill(1)]);
        let table =
            Table::new(self.fights.iter().map(row), widths).header(Row::new(FightSummary::HEADINGS).style(theme.key));
        frame.render_stateful_widget(
            table.row_highlight_style(theme.selected).highlight_symbol("▸ "),
            inside,
            &mut self.table,
        );
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match (scroll::lines_for(key, PAGE), key.code) {
            (Some(rows), _) => self.step(rows),
            (_, KeyCode::Tab | KeyCode::Char('s')) => {
                self.order = Order::VARIANTS[(self.order as usize + 1) % Order::VARIANTS.len()];
                self.sort();
                self.table.select(Some(0));
            }
            (_, KeyCode::Enter) => {
                return FightPage::open(self.fights[self.table.selected().unwrap_or(0)].clone(), shared);
            }
            _ if is_way_out(key, shared) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        self.step(scroll::wheel(mouse));
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "go through it"), ("s", "sort"), ("↑↓", "choose"), ("Esc", "back")])
    }
}

impl Drop for FightList {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
