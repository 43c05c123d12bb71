//! Choosing what to export, and seeing where it went.

use std::path::{Path, PathBuf};

use anyhow::Result;
use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{is_way_out, session};
use crate::review::export::{Exportable, Format};
use crate::session::Session;
use crate::store::{Store, files};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

pub struct ExportScreen {
    menu: Menu,
    /// What each entry of the menu writes.
    formats: Vec<Vec<Format>>,
    /// The names of the files last written.
    written: Vec<String>,
}

impl ExportScreen {
    pub fn of(session: &Session) -> Self {
        let mut choices = vec![
            (MenuEntry::new("A web page", "the chronicle, with drawn maps and every blow").on('w'), vec![Format::Html]),
            (MenuEntry::new("Markdown", "the chronicle, for your notes or a forum").on('m'), vec![Format::Markdown]),
        ];
        if subject(session).parts(Format::Svg, None).is_ok() {
            choices.push((MenuEntry::new("SVG maps", "a file for each, to print").on('s'), vec![Format::Svg]));
        }
        let all = choices.iter().flat_map(|(_, formats)| formats.clone()).collect();
        choices.insert(0, (MenuEntry::new("Everything", "").on('e'), all));
        let (entries, formats) = choices.into_iter().unzip();
        Self { menu: Menu::new(entries), formats, written: Vec::new() }
    }

    fn pick(&mut self, picked: Picked, shared: &mut Shared) {
        if let Picked::Entry(index) = picked {
            self.menu.select(index);
            let written = session(shared).and_then(|it| write(it, &folder(&shared.store, it), &self.formats[index]));
            self.written = shared.report(written).unwrap_or_default();
        }
    }
}

fn subject(session: &Session) -> Exportable<'_> {
    let game = session.game();
    Exportable { name: session.name(), codex: game.codex(), state: game.state(), history: session.history() }
}

fn folder(store: &Store, session: &Session) -> PathBuf {
    store.root().join("exports").join(files::name_for(session.name()))
}

fn write(session: &Session, folder: &Path, formats: &[Format]) -> Result<Vec<String>> {
    let (subject, mut written) = (subject(session), Vec::new());
    files::make_folder(folder)?;
    for &format in formats {
        for part in subject.parts(format, None)? {
            files::stream(&folder.join(&part.file_name), |out| subject.write(&part, out))?;
            written.push(part.file_name);
        }
    }
    Ok(written)
}

impl View for ExportScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let mut inside = widgets::pane(frame, area, "Export", theme.focus, &theme);
        let rows = self.menu.height(inside.width);
        self.menu.draw(frame, widgets::take_top(&mut inside, rows), &theme, Cursor::Shown);
        let mut lines = vec![Line::raw(""), Line::styled("The folder, where earlier exports are replaced:", theme.dim)];
        // By itself, so that it can be copied.
        let folder = folder(&shared.store, session).display().to_string();
        lines.extend(widgets::wrapped(&folder, inside.width, theme.title));
        if !self.written.is_empty() {
            lines.push(Line::raw(""));
            lines.extend(widgets::wrapped(&format!("Wrote {}.", self.written.join(", ")), inside.width, theme.good));
        }
        widgets::head(frame, inside, lines);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self.menu.key(key) {
            Picked::Ignored if is_way_out(key, shared) => return Next::Close,
            picked => self.pick(picked, shared),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        let picked = self.menu.mouse(mouse);
        self.pick(picked, shared);
        Next::Stay
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "write"), ("Esc", "back")])
    }
}
