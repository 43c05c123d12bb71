//! Importing a book from the title screen: where it is, how far it has got, and the report of it.

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::{Result, anyhow};
use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::LineGauge;

use super::ask::explain;
use super::doubts::Review;
use crate::import::{Import, Progress, Report};
use crate::text;
use crate::tui::commands::arrows;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

const TITLE: &str = "Import my book";
const WIDTH: u16 = 76;

/// It stays open while the work goes on, so that a path that fails can be put right.
pub struct ImportScreen {
    field: Fields,
    /// A paste of several lines is a table, and not a path.
    pasted: Option<String>,
    work: Option<(JoinHandle<Result<Report>>, Arc<Progress>)>,
}

struct ImportReport {
    lines: Vec<String>,
    top: usize,
    has_doubts: bool,
}

impl ImportScreen {
    pub fn new() -> Self {
        Self { field: Fields::one("", ""), pasted: None, work: None }
    }

    fn start(&mut self, shared: &Shared) {
        // A file that is dragged in comes in quotes.
        let typed = self.field.value(0).trim().trim_matches(['"', '\'']);
        let at_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let import = match self.pasted.clone() {
            None => Import { paths: vec![at_home.unwrap_or_else(|| typed.into())], ..Import::default() },
            pasted => Import { pasted, id: (!typed.is_empty()).then(|| typed.into()), ..Import::default() },
        };
        let (store, progress) = (shared.store.clone(), import.progress.clone());
        self.work = Some((std::thread::spawn(move || store.import(&import)), progress));
    }
}

impl View for ImportScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let words = match (&self.work, &self.pasted) {
            (Some((_, progress)), _) if progress.is_stopped() => "Stopping…".into(),
            (Some(_), _) => "Reading your book. If you stop it, it goes on from there next time.".into(),
            (None, Some(text)) => format!("{} pasted. If that is one table with no title, type its code or name:", text::counted(text.lines().count() as i64, "line")),
            (None, None) => "The file or folder that has your tables and cards: pictures, PDFs, CSV, Markdown, JSON or text. Or paste a table here.".into(),
        };
        let line = widgets::take_bottom(&mut explain(frame, area, TITLE, &words, 2, shared), 1);
        match self.work.as_ref().map(|(_, progress)| progress.so_far()) {
            Some((read, pages)) => {
                let label = if pages == 0 {
                    String::new()
                } else {
                    format!("{read} of {}", text::counted(pages as i64, "page"))
                };
                let gauge = LineGauge::default().ratio((read as f64 / pages.max(1) as f64).min(1.0)).label(label);
                frame.render_widget(
                    gauge.filled_symbol("█").unfilled_symbol("░").filled_style(shared.theme().key),
                    line,
                );
            }
            None => self.field.draw(frame, line, &shared.theme()),
        }
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match &self.work {
            Some((_, progress)) if key.code == KeyCode::Esc => progress.stop(),
            Some(_) => {}
            None => match self.field.key(key) {
                Filled::Submitted => self.start(shared),
                Filled::Cancelled => return Next::Close,
                Filled::Typing => {}
            },
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        match text.trim().contains(['\n', '\r']) {
            _ if self.work.is_some() => {}
            true => *self = Self { pasted: Some(text.replace("\r\n", "\n").replace('\r', "\n")), ..Self::new() },
            false => self.field.paste(text),
        }
    }

    fn until_tick(&self, _: &Shared) -> Option<Duration> {
        self.work.as_ref().map(|_| Duration::from_millis(50))
    }

    fn tick(&mut self, shared: &mut Shared) -> Next {
        let Some((thread, _)) = self.work.take_if(|(thread, _)| thread.is_finished()) else { return Next::Stay };
        let Some(report) = shared.report(thread.join().unwrap_or_else(|_| Err(anyhow!("the import failed")))) else {
            return Next::Stay;
        };
        let lines = [report.lines(), vec!["To play it, choose New paper campaign.".into()]].concat();
        Next::replace(ImportReport { lines, top: 0, has_doubts: !report.doubts.is_empty() })
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        if self.work.is_some() { hints([("Esc", "stop")]) } else { hints([("Enter", "go on"), ("Esc", "back")]) }
    }

    fn is_popup(&self) -> bool {
        true
    }
}

impl View for ImportReport {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let lines: Vec<_> =
            self.lines.iter().flat_map(|line| widgets::wrapped(&text::safe(line), width, Style::new())).collect();
        let height = lines.len().min(area.height.into()) as u16;
        let inside = widgets::popup(frame, area, TITLE, (width, height), &shared.theme());
        self.top = self.top.min(lines.len().saturating_sub(inside.height.into()));
        widgets::head(frame, inside, lines[self.top..].to_vec());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match arrows(key) {
            KeyCode::Up => self.top = self.top.saturating_sub(1),
            KeyCode::Down => self.top += 1,
            KeyCode::Enter if self.has_doubts => return Review::of(shared).map_or(Next::Close, Next::replace),
            KeyCode::Enter | KeyCode::Esc => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", if self.has_doubts { "review them" } else { "go on" }), ("↑↓", "scroll"), ("Esc", "close")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
