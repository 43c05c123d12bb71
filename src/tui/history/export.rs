//! Choosing what to export, and seeing where it went.

use std::path::{Path, PathBuf};

use anyhow::Result;
use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

use strum::VariantArray;

use super::is_way_out;
use crate::review::Cut;
use crate::review::export::{self, Depth, Exportable, Format, Request};
use crate::session::Session;
use crate::store::{Store, files};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

pub struct ExportScreen {
    menu: Menu,
    /// What each entry of the menu does.
    picks: Vec<Pick>,
    /// The cuts on offer. The one that is chosen comes first.
    cuts: Vec<Cut>,
    request: Request,
    /// The names of the files last written.
    written: Vec<String>,
}

#[derive(Clone)]
enum Pick {
    Write(Vec<Format>),
    Cut,
    Depth,
    BookProse,
}

impl ExportScreen {
    /// It starts with the cut of the history's filter, through which any other can be had.
    pub fn of(session: &Session, cut: Cut) -> Self {
        let mut cuts = vec![cut];
        cuts.extend(Cut::usual().into_iter().filter(|usual| *usual != cut));
        let mut screen =
            Self { menu: Menu::default(), picks: Vec::new(), cuts, request: Request::default(), written: Vec::new() };
        screen.fill(session);
        screen
    }

    fn fill(&mut self, session: &Session) {
        let mut formats = vec![
            (MenuEntry::new("A web page", "the chronicle, with drawn maps and every blow").on('w'), Format::Html),
            (MenuEntry::new("Markdown", "the chronicle, for your notes or a forum").on('m'), Format::Markdown),
            (MenuEntry::new("Obsidian", "a note for each sitting").on('o'), Format::Obsidian),
            (MenuEntry::new("Lonelog", "the notation that solo players share").on('g'), Format::Lonelog),
        ];
        if subject(session, Request::default()).drawn_maps().is_ok() {
            formats.push((MenuEntry::new("SVG maps", "a file for each, to print").on('s'), Format::Svg));
        }
        let mut rows =
            vec![(MenuEntry::new("Everything", "").on('e'), Pick::Write(formats.iter().map(|it| it.1).collect()))];
        rows.extend(formats.into_iter().map(|(entry, format)| (entry, Pick::Write(vec![format]))));
        let cut = if self.cuts[0].is_whole() { "the whole campaign".into() } else { self.cuts[0].to_string() };
        rows.extend([
            (MenuEntry::new(format!("Of: {cut}"), "for any other part, filter the history first").on('p'), Pick::Cut),
            (
                MenuEntry::new(format!("Detail: {}", self.request.depth), "highlights, story or full").on('d'),
                Pick::Depth,
            ),
        ]);
        if session.game().state().is_book() {
            let prose =
                if self.request.has_book_prose { "The book's prose: kept" } else { "The book's prose: left out" };
            rows.push((MenuEntry::new(prose, "it is not yours to publish").on('b'), Pick::BookProse));
        }
        let entries;
        (entries, self.picks) = rows.into_iter().unzip();
        self.menu.refill(entries);
    }

    fn pick(&mut self, picked: Picked, shared: &mut Shared) {
        let (Picked::Entry(index), Some(session)) = (picked, &shared.session) else { return };
        let mut written = Ok(Vec::new());
        match &self.picks[index] {
            Pick::Write(formats) => written = self.write(session, &folder(&shared.store, session), formats),
            Pick::Cut => self.cuts.rotate_left(1),
            Pick::Depth => {
                self.request.depth = Depth::VARIANTS[(self.request.depth as usize + 1) % Depth::VARIANTS.len()]
            }
            Pick::BookProse => self.request.has_book_prose ^= true,
        }
        self.fill(session);
        self.menu.select(index);
        self.written = shared.report(written).unwrap_or_default();
    }

    fn write(&self, session: &Session, folder: &Path, formats: &[Format]) -> Result<Vec<String>> {
        let (request, mut written) =
            (Request { cut: self.cuts[0].settled(session.history())?, ..self.request }, Vec::new());
        for &format in formats {
            let inside = Path::new(if format == Format::Obsidian { "obsidian" } else { "" });
            files::make_folder(&folder.join(inside))?;
            for part in subject(session, request).parts(format)? {
                let path = inside.join(&part.name);
                let copy = export::keep_if_edited(&folder.join(&path))?;
                part.write_over(&folder.join(&path))?;
                let kept =
                    copy.as_deref().and_then(Path::file_name).map(|it| format!(" (yours is now {})", it.display()));
                written.push(format!("{}{}", path.display(), kept.unwrap_or_default()));
            }
        }
        Ok(written)
    }
}

fn subject(session: &Session, request: Request) -> Exportable<'_> {
    let game = session.game();
    Exportable { name: session.name(), codex: game.codex(), state: game.state(), history: session.history(), request }
}

fn folder(store: &Store, session: &Session) -> PathBuf {
    store.root().join("exports").join(files::name_for(session.name()))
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
        hints([("Enter", "write, or change"), ("Esc", "back")])
    }
}
