//! Fixing a record: another answer is asked for, and what it would change is shown before anything does.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::game::{Asked, Fixable, Given, Refusal, Seq};
use crate::text;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Fields, Filled, Menu, MenuEntry, Picked};

const WIDTH: u16 = 72;

pub struct FixScreen {
    fixable: Fixable,
    input: Input,
    /// The answer, and what it would do, once there is one that will do.
    preview: Option<(Given, Vec<String>)>,
    refusal: Option<String>,
}

enum Input {
    Typed(Fields),
    Picked(Menu),
}

impl FixScreen {
    /// With no answer, it asks for one.
    pub fn of(seq: Seq, answer: &str, shared: &mut Shared) -> Result<Self, Refusal> {
        let session = shared.session.as_mut().ok_or_else(|| Refusal("no campaign is open".into()))?;
        let fixable = session.fixable(seq)?;
        let mut screen = Self { input: Input::of(&fixable), fixable, preview: None, refusal: None };
        if !answer.is_empty() {
            let given = screen.fixable.read(answer)?;
            screen.preview = Some((given.clone(), session.preview_fix(&screen.fixable, &given)?));
        }
        Ok(screen)
    }

    fn propose(&mut self, given: Result<Given, Refusal>, shared: &Shared) {
        let Some(session) = &shared.session else { return };
        match given.and_then(|given| Ok((given.clone(), session.preview_fix(&self.fixable, &given)?))) {
            Ok(preview) => self.preview = Some(preview),
            Err(refusal) => self.refusal = Some(text::sentence(&text::capitalised(&refusal.0))),
        }
    }

    fn words(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let Some((_, report)) = &self.preview else {
            let question = self.fixable.waiting.as_ref().filter(|_| !self.fixable.given.is_an_edit());
            let mut lines = widgets::wrapped(question.map_or(&self.fixable.text, |it| &it.text), width, Style::new());
            lines.extend(self.refusal.iter().flat_map(|why| widgets::wrapped(why, width, theme.alert)));
            return lines.into_iter().chain([Line::default()]).collect();
        };
        let heading = Line::styled("Nothing has changed yet. Enter would do this:", theme.notable);
        let sentences = report.iter().skip(1).flat_map(|it| widgets::wrapped(it, width, Style::new()));
        [heading, Line::default()].into_iter().chain(sentences).collect()
    }
}

impl Input {
    fn of(fixable: &Fixable) -> Self {
        let mut fields = match (&fixable.given, fixable.waiting.as_ref().map(|it| &it.asked)) {
            (Given::Edit(_), _) => Fields::one(":", ""),
            (Given::Option(was), Some(Asked::Choice { choices, .. })) => {
                let mut menu =
                    Menu::new(choices.iter().map(|it| MenuEntry::new(&it.label.text, &it.label.detail)).collect());
                menu.select(choices.iter().position(|choice| choice.id == *was).unwrap_or(0));
                return Self::Picked(menu);
            }
            (_, Some(Asked::Form(form))) => Fields::new(text::fields(form)),
            (_, Some(_)) => Fields::one("Command", ""),
            (_, None) => Fields::one("Faces", "as in 3 4, or = and a total"),
        };
        match &fixable.given {
            Given::Edit(command) => fields.set(0, command),
            given => fields.offer(&given.to_string()),
        }
        Self::Typed(fields)
    }
}

impl View for FixScreen {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (width, theme) = (WIDTH.min(area.width.saturating_sub(4)), shared.theme());
        let (words, input) = (self.words(width, &theme), Some(&mut self.input).filter(|_| self.preview.is_none()));
        let rows = match &input {
            Some(Input::Typed(fields)) => fields.height(width),
            Some(Input::Picked(menu)) => menu.height(width),
            None => 0,
        };
        let title = format!("Fix record {}", self.fixable.seq);
        let mut inside = widgets::popup(frame, area, &title, (width, (words.len() + rows) as u16), &theme);
        let rows = rows.min(usize::from(inside.height).saturating_sub(words.len()).max(3));
        match (input, widgets::take_bottom(&mut inside, rows)) {
            (Some(Input::Typed(fields)), area) => fields.draw_in_full(frame, area, &theme),
            (Some(Input::Picked(menu)), area) => menu.draw(frame, area, &theme, Cursor::Shown),
            (None, _) => {}
        }
        widgets::head(frame, inside, words);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        self.refusal = None;
        match (&self.preview, &mut self.input, key.code) {
            (Some((given, _)), _, KeyCode::Enter) if shared.play(|session| session.fix(&self.fixable, given)) => {
                return Next::Play;
            }
            (Some(_), _, KeyCode::Esc) => self.preview = None,
            (Some(_), ..) => {}
            (None, Input::Typed(fields), _) => match fields.key(key) {
                Filled::Typing => {}
                Filled::Cancelled => return Next::Close,
                Filled::Submitted => {
                    let given = self.fixable.read(&fields.answer());
                    self.propose(given, shared);
                }
            },
            (None, Input::Picked(menu), _) => match (menu.key(key), &self.fixable.waiting) {
                (Picked::Entry(row), Some(waiting)) => {
                    self.propose(Ok(Given::Option(waiting.choices()[row].id.clone())), shared)
                }
                (Picked::Ignored, _) if key.code == KeyCode::Esc => return Next::Close,
                _ => {}
            },
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        if let (None, Input::Typed(fields)) = (&self.preview, &mut self.input) {
            fields.paste(text);
        }
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        match self.preview {
            Some(_) => hints([("Enter", "fix it"), ("Esc", "another answer")]),
            None => hints([("Enter", "see what would change"), ("Esc", "back")]),
        }
    }

    fn is_popup(&self) -> bool {
        true
    }
}
