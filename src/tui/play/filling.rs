//! A form in play: ready-typed from the book pack where it remembers, and with known names to finish.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::game::Given;
use crate::rules::Form;
use crate::store::Session;
use crate::text::{self, Topic};
use crate::tui::commands::typed;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Shared, hints};
use crate::tui::widgets::{self, Fields, Filled};

pub struct Filling {
    fields: Fields,
    topics: Vec<Topic>,
    /// It holds what the book pack recalls, and no key has touched that.
    is_recalled: bool,
    /// What the focused field could be, and which of those it has been made.
    completions: Vec<String>,
    taken: Option<usize>,
}

impl Filling {
    pub fn new(form: &Form, session: &Session) -> Self {
        let (asked, recalled) = (text::fields(form), session.recall());
        let topics = asked.iter().map(|field| field.topic).collect();
        let mut fields = Fields::new(asked);
        match (&recalled, form) {
            (Some(answer), _) => fields.fill(answer),
            (None, Form::Card(name)) => {
                fields.set(0, &text::capitalised(name));
                fields.focus = 1;
            }
            _ => {}
        }
        let mut filling =
            Self { fields, topics, is_recalled: recalled.is_some(), completions: Vec::new(), taken: None };
        filling.complete(session);
        filling
    }

    fn complete(&mut self, session: &Session) {
        let (topic, typed) = (self.topics[self.fields.focus], self.fields.value(self.fields.focus));
        let book = session.book().filter(|_| !self.is_recalled);
        self.completions = book.map(|book| book.complete(session.game().codex(), topic, typed)).unwrap_or_default();
        self.taken = None;
    }

    /// Whether the player has typed nothing, so that `:` can only be meant as a command.
    pub fn is_untouched(&self) -> bool {
        self.is_recalled || self.fields.is_blank()
    }

    pub fn paste(&mut self, text: &str) {
        self.type_over();
        self.fields.paste(text);
        self.completions.clear();
    }

    /// Typing at once replaces what was recalled in the field, as it would selected text.
    fn type_over(&mut self) {
        if std::mem::take(&mut self.is_recalled) {
            self.fields.set(self.fields.focus, "");
        }
    }

    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) {
        let finishes = match key.code {
            KeyCode::Right => self.fields.is_at_end(),
            code => code == KeyCode::Tab && self.topics.len() == 1,
        };
        if finishes && !self.completions.is_empty() {
            let next = self.taken.map_or(0, |taken| (taken + 1) % self.completions.len());
            self.fields.set(self.fields.focus, &self.completions[next]);
            self.taken = Some(next);
            return;
        }
        if typed(key).is_some_and(|c| c != '|') {
            self.type_over();
        }
        match self.fields.key(key) {
            Filled::Submitted => drop(shared.answer(Given::Text(self.fields.answer()))),
            Filled::Cancelled if self.fields.is_blank() => drop(shared.play(Session::undo)),
            Filled::Cancelled => self.fields.fill(""),
            Filled::Typing => {}
        }
        self.is_recalled = false;
        shared.session.iter().for_each(|session| self.complete(session));
    }

    /// With a line for what is offered, wherever something might be, so that the fields do not jump.
    pub fn height(&self) -> usize {
        self.fields.height() + usize::from(self.is_recalled || self.topics.iter().any(|&topic| topic != Topic::Free))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, mut area: Rect, theme: &Theme) {
        let foot = widgets::take_bottom(&mut area, self.height() - self.fields.height());
        self.fields.draw(frame, area, theme);
        let names = self.completions.iter().cycle().skip(self.taken.map_or(0, |taken| taken + 1));
        let names = names.take(self.completions.len() - usize::from(self.taken.is_some()));
        let names = text::joined(names.filter_map(|line| line.rsplit([',', ';']).next()).map(str::trim), " · ");
        let (mark, words) = match self.is_recalled {
            true => ("✓ ", "From your book pack."),
            false => (if names.is_empty() { "" } else { "→ " }, names.as_str()),
        };
        let words = widgets::clipped(words, foot.width.saturating_sub(2).into());
        frame.render_widget(Line::from(vec![Span::styled(mark, theme.key), Span::styled(words, theme.notable)]), foot);
    }

    pub fn hints(&self) -> Vec<Hint> {
        let mut all = hints([("Enter", if self.fields.is_blank() { "skip" } else { "done" })]);
        all.extend((!self.completions.is_empty()).then(|| ("→".to_owned(), "complete")));
        all.extend((self.topics.len() > 1).then(|| ("Tab".to_owned(), "next field")));
        all.extend(hints([("Esc", if self.fields.is_blank() { "undo" } else { "clear" })]));
        all
    }
}
