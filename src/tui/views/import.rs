//! Importing a book from the title screen, and the report of it.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Ask;
use crate::import::Import;
use crate::text;
use crate::tui::commands::arrows;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets;

const WIDTH: u16 = 76;

struct ImportReport {
    lines: Vec<String>,
    top: usize,
}

pub fn ask_for_path() -> Ask {
    let words = "The file or folder that has your tables and cards, as CSV, Markdown, JSON or text:";
    Ask::new("Import my book", words, |typed, shared| {
        // A file that is dragged in comes in quotes.
        let typed = typed.trim_matches(['"', '\'']);
        let at_home = typed.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let import = Import { paths: vec![at_home.unwrap_or_else(|| typed.into())], ..Import::default() };
        let mut lines = shared.store.import(&import)?.lines();
        lines.push("To play it, choose New paper campaign.".into());
        Ok(Next::replace(ImportReport { lines, top: 0 }))
    })
}

impl View for ImportReport {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let width = WIDTH.min(area.width.saturating_sub(4));
        let lines: Vec<_> =
            self.lines.iter().flat_map(|line| widgets::wrapped(&text::safe(line), width, Style::new())).collect();
        let height = lines.len().min(area.height.into()) as u16;
        let inside = widgets::popup(frame, area, "Import my book", (width, height), &shared.theme());
        self.top = self.top.min(lines.len().saturating_sub(inside.height.into()));
        widgets::head(frame, inside, lines[self.top..].to_vec());
    }

    fn key(&mut self, key: KeyEvent, _: &mut Shared) -> Next {
        match arrows(key) {
            KeyCode::Up => self.top = self.top.saturating_sub(1),
            KeyCode::Down => self.top += 1,
            KeyCode::Enter | KeyCode::Esc => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "go on"), ("↑↓", "scroll")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
