//! The player's notes, and the page on which one is written.

use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use crate::text;
use crate::tui::commands::typed;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

/// A note's place in the menu is its number, since the first entry is for a new one.
#[derive(Default)]
pub struct NoteList(Menu);

impl NoteList {
    fn pick(picked: Picked, shared: &Shared) -> Next {
        match picked {
            Picked::Entry(index) => Next::open(NotePage::of(Some(index).filter(|&nth| nth > 0), shared)),
            _ => Next::Stay,
        }
    }
}

fn words_of(nth: Option<usize>, shared: &Shared) -> String {
    let note = shared.game().zip(nth).and_then(|(game, nth)| game.state().notes().nth(nth.checked_sub(1)?));
    note.map(|note| note.words.to_string()).unwrap_or_default()
}

impl View for NoteList {
    fn refresh(&mut self, shared: &mut Shared) {
        let notes = shared.game().into_iter().flat_map(|game| game.state().notes());
        let entries =
            (1..).zip(notes).map(|(nth, note)| MenuEntry::new(format!("{nth}. {}", text::opening(&note.words)), ""));
        self.0.refill([MenuEntry::new("Write a new note", "").on('n')].into_iter().chain(entries).collect());
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut inside = widgets::pane(frame, area, "Notes", theme.focus, &theme);
        let rows = self.0.height(inside.width).min(usize::from(inside.height / 2));
        self.0.draw(frame, widgets::take_top(&mut inside, rows), &theme, Cursor::Shown);
        let words = widgets::wrapped(&words_of(self.0.selected(), shared), inside.width, theme.prose);
        widgets::head(frame, inside, [vec![widgets::rule("", inside.width, &theme)], words].concat());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match (self.0.key(key), self.0.selected()) {
            (Picked::Ignored, _) if key.code == KeyCode::Esc => return Next::Close,
            (Picked::Ignored, Some(nth @ 1..)) if typed(key) == Some('x') => {
                if shared.play(|session| session.write_note(Some(nth), "")) {
                    shared.say("Removed. Ctrl-X brings it back.");
                }
            }
            (picked, _) => return Self::pick(picked, shared),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        Self::pick(self.0.mouse(mouse), shared)
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "edit"), ("n", "new"), ("x", "remove"), ("/", "find"), ("Esc", "back")])
    }
}

pub struct NotePage {
    /// None for a new one.
    nth: Option<usize>,
    page: TextArea<'static>,
    /// It could not be kept, so the next Esc gives it up.
    was_refused: bool,
}

impl NotePage {
    pub fn of(nth: Option<usize>, shared: &Shared) -> Self {
        Self { nth, page: page_with(&words_of(nth, shared)), was_refused: false }
    }

    fn words(&self) -> String {
        self.page.lines().join("\n")
    }
}

fn page_with(words: &str) -> TextArea<'static> {
    let mut page = TextArea::from(text::safe(words).lines());
    page.set_wrap_mode(WrapMode::WordOrGlyph);
    page.set_cursor_line_style(Style::new());
    [CursorMove::Bottom, CursorMove::End].into_iter().for_each(|way| page.move_cursor(way));
    page
}

/// Whether an event asks for the player's own editor.
pub fn is_for_the_editor(event: &Event) -> bool {
    event
        .as_key_press_event()
        .is_some_and(|key| (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char('o')))
}

impl View for NotePage {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (theme, title) = (shared.theme(), self.nth.map_or("A new note".into(), |nth| format!("Note {nth}")));
        let inside = widgets::pane(frame, area, &title, theme.focus, &theme);
        frame.render_widget(&self.page, inside);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let is_done =
            key.code == KeyCode::Esc || (key.modifiers, key.code) == (KeyModifiers::CONTROL, KeyCode::Char('s'));
        let was_refused = std::mem::take(&mut self.was_refused);
        if !is_done {
            if !key.code.as_char().is_some_and(text::is_unsafe) {
                self.page.input(key);
            }
        } else if was_refused || shared.play(|session| session.write_note(self.nth, &self.words())) {
            return Next::Close;
        } else {
            self.was_refused = true;
            shared.message.iter_mut().for_each(|message| *message += " Esc again gives the note up.");
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        // A terminal pastes line breaks as returns.
        self.page.insert_str(text::safe(&text.replace("\r\n", "\n").replace('\r', "\n")));
    }

    fn keep_unfinished(&mut self, shared: &mut Shared) {
        // A page that has just been emptied is no wish to remove the note.
        if !self.words().trim().is_empty() {
            shared.play(|session| session.write_note(self.nth, &self.words()));
        }
    }

    fn is_an_editor(&self) -> bool {
        true
    }

    fn edit_outside(&mut self, edit: &mut dyn FnMut(&str) -> Result<String>) -> Result<()> {
        self.page = page_with(&edit(&self.words())?);
        Ok(())
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Ctrl-O", "open in $EDITOR"), ("Ctrl-U", "undo typing"), ("Esc", "keep")])
    }
}
