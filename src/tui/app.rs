//! The stack of views, and the bar beneath them.

use std::sync::mpsc::Sender;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::glyphs::{self, Glyphs};
use super::play::PlayScreen;
use super::terminal::Screen;
use super::view::{Hint, Next, Shared, View};
use super::views::{Title, saves};
use super::{Wake, widgets};
use crate::session::Session;
use crate::store::Store;

/// Under this there is no room to show a prompt.
const SMALLEST: (u16, u16) = (40, 12);

pub struct App {
    pub shared: Shared,
    pub has_few_glyphs: bool,
    stack: Vec<Box<dyn View>>,
    /// The last key was Ctrl-C, so another one answers any question that it raised.
    is_quitting: bool,
}

impl App {
    pub fn new(store: Store, session: Option<Session>, no_colour: bool, waker: Sender<Wake>) -> Self {
        let preferences = store.preferences();
        let mut shared = Shared { store, preferences: Default::default(), session, message: None, waker, no_colour };
        shared.preferences = shared.report(preferences).unwrap_or_default();
        let mut app =
            Self { shared, has_few_glyphs: false, stack: vec![Box::new(Title::default())], is_quitting: false };
        let first = if app.shared.session.is_some() { Next::open(PlayScreen::default()) } else { Next::Stay };
        app.go(first);
        app
    }

    pub fn is_running(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn until_tick(&self) -> Option<Duration> {
        self.stack.last()?.until_tick(&self.shared)
    }

    pub fn tick(&mut self) {
        let next = self.stack.last_mut().map_or(Next::Stay, |view| view.tick(&mut self.shared));
        self.go(next);
    }

    pub fn handle(&mut self, event: &Event) {
        let (Some(view), shared) = (self.stack.last_mut(), &mut self.shared) else { return };
        let next = match event {
            Event::Key(key) => {
                shared.message = None;
                let was_quitting = std::mem::take(&mut self.is_quitting);
                match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
                    (true, KeyCode::Char('c')) if was_quitting => Next::Quit,
                    (true, KeyCode::Char('c')) => {
                        self.is_quitting = true;
                        saves::quit(shared)
                    }
                    (true, KeyCode::Char('z')) => {
                        shared.waker.send(Wake::Suspend).ok();
                        return;
                    }
                    _ if view.is_an_editor() => view.key(*key, shared),
                    // A letter is text in a form, so these two have keys that work on every screen.
                    (true, KeyCode::Char(key @ ('x' | 'r'))) if shared.session.is_some() => {
                        let is_done = if key == 'x' { shared.undo() } else { shared.redo() };
                        if is_done { Next::Play } else { Next::Stay }
                    }
                    (true, KeyCode::Char('t')) if shared.session.is_some() => {
                        super::views::reading::correct_a_recent_one(shared)
                    }
                    (true, KeyCode::Char('s')) => {
                        if let Some(session) = &mut shared.session {
                            session.save_now();
                        }
                        return;
                    }
                    _ => view.key(*key, shared),
                }
            }
            Event::Mouse(mouse) => view.mouse(*mouse, shared),
            Event::Paste(text) => {
                view.paste(text);
                Next::Stay
            }
            _ => return,
        };
        self.go(next);
    }

    pub fn edit_outside(&mut self, screen: &mut Screen) {
        let store = &self.shared.store;
        let edited = self
            .stack
            .last_mut()
            .map(|view| view.edit_outside(&mut |text| screen.lend(|| store.edit_outside(text))?));
        self.shared.report(edited.transpose());
    }

    pub fn quit(&mut self) {
        self.stack.drain(..).for_each(|mut view| view.keep_unfinished(&mut self.shared));
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Open(view) => self.stack.push(view),
            Next::Replace(view) => {
                self.stack.pop();
                self.stack.push(view);
            }
            Next::Close => {
                self.stack.pop();
            }
            Next::Play => self.stack.truncate(2),
            Next::Title => self.stack.truncate(1),
            Next::Quit => self.quit(),
        }
        if let Some(view) = self.stack.last_mut() {
            view.refresh(&mut self.shared);
        }
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let area = frame.area();
        if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
            let plea = format!("d66 needs {} by {} or more.", SMALLEST.0, SMALLEST.1);
            return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), area);
        }
        let [body, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        let lowest = self.stack.iter().rposition(|view| !view.is_popup()).unwrap_or(0);
        for view in &mut self.stack[lowest..] {
            view.draw(frame, body, &self.shared);
        }
        self.draw_bar(frame, bar);
        let glyphs = match (self.shared.preferences.ascii, self.has_few_glyphs) {
            (true, _) => Glyphs::Ascii,
            (false, true) => Glyphs::Console,
            (false, false) => Glyphs::All,
        };
        glyphs::finish(frame.buffer_mut(), glyphs);
    }

    fn draw_bar(&self, frame: &mut Frame<'_>, bar: Rect) {
        let (theme, session) = (self.shared.theme(), self.shared.session.as_ref());
        let trouble = session.and_then(Session::trouble).map(|why| format!("NOT SAVED: {why}. Ctrl-S tries again."));
        if let Some(message) = self.shared.message.clone().or(trouble) {
            // A long message grows upwards over the panes, so that none of it is lost.
            let lines = widgets::wrapped(&message, bar.width - 1, theme.alert);
            let height = (lines.len() as u16).min(bar.y);
            let area = Rect { y: bar.bottom() - height, height, ..bar };
            frame.render_widget(Clear, area);
            return frame.render_widget(Paragraph::new(lines), Rect { x: area.x + 1, width: area.width - 1, ..area });
        }
        let saved = Span::styled(if session.is_some() { " saved ✓ " } else { "" }, theme.dim).into_right_aligned_line();
        let mut hints = self.stack.last().map(|view| view.hints(&self.shared)).unwrap_or_default();
        let room = usize::from(bar.width) - saved.width();
        let width =
            |hints: &[Hint]| hints.iter().map(|(key, what)| key.chars().count() + what.len() + 3).sum::<usize>();
        // The last hint is the way to help, or out, and always stays.
        while hints.len() > 1 && width(&hints) > room {
            hints.remove(hints.len() - 2);
        }
        let spans = hints
            .into_iter()
            .flat_map(|(key, what)| [Span::styled(format!(" {key} "), theme.key), Span::raw(format!("{what} "))]);
        frame.render_widget(saved, bar);
        frame.render_widget(Line::from_iter(spans), bar);
    }
}
