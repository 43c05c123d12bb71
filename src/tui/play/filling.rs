//! A form in play: ready-typed from the book pack where it remembers, and with known names to finish.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use crate::game::Given;
use crate::rules::{Form, book};
use crate::store::Session;
use crate::store::book::Completion;
use crate::text::{self, Topic};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Shared, hints};
use crate::tui::widgets::{self, Fields, Filled};

/// The inside of the prompt's pane at 80×24. Rows that are enough there are enough on any wider screen.
const NARROW: u16 = 45;

pub struct Filling {
    form: Form,
    fields: Fields,
    /// It was filled from the book pack, so Enter always takes it.
    is_recalled: bool,
    is_touched: bool,
    /// The name and the card of a creature whose name this one's may be a slip for.
    meant: Option<(String, String)>,
    /// What the focused field could be, and which of those it has been made.
    completions: Vec<Completion>,
    taken: Option<usize>,
    /// Why the last answer was refused.
    fault: Option<String>,
}

impl Filling {
    pub fn new(form: &Form, session: &Session) -> Self {
        let (mut fields, recalled, mut meant) = (Fields::new(text::fields(form)), session.recall(), None);
        match (&recalled, form) {
            (Some(answer), _) => fields.offer(answer),
            (None, Form::Card(name)) => {
                fields.offer(&text::capitalised(&name.replace('|', "/")));
                fields.focus = 1;
                meant = session.book().and_then(|book| book.card_like(name));
            }
            (None, Form::Join) => {
                fields.offer(&session.game().state().adventurer().name.replace('|', "/"));
                fields.focus = 1;
            }
            _ => {}
        }
        let (form, is_recalled, completions) = (form.clone(), recalled.is_some(), Vec::new());
        let mut filling =
            Self { form, fields, is_recalled, is_touched: false, meant, completions, taken: None, fault: None };
        if !is_recalled {
            filling.complete(session);
        }
        filling
    }

    fn complete(&mut self, session: &Session) {
        let (topic, typed) = (self.fields.focused().topic, self.fields.value(self.fields.focus));
        let are_too_many = typed.is_empty() && matches!(topic, Topic::Things | Topic::Creatures);
        self.completions = if are_too_many { Vec::new() } else { session.complete(topic, typed) };
        self.taken = None;
    }

    /// Whether the player has typed nothing, so that `:` can only be meant as a command.
    pub fn is_untouched(&self) -> bool {
        !self.is_touched || self.fields.is_blank()
    }

    /// A name that was filled in for the player is no answer by itself.
    fn holds_nothing(&self) -> bool {
        self.fields.is_blank() || (!self.is_touched && !self.is_recalled)
    }

    fn has_one_field(&self) -> bool {
        self.fields.all().count() == 1
    }

    /// Where Enter goes while a form is being filled in from the top. On a field that is left empty, it finishes.
    fn next_field(&self) -> Option<usize> {
        let mut later = self.fields.all().enumerate().skip(self.fields.focus + 1);
        let last_filled = (0..self.fields.all().count()).rfind(|&index| !self.fields.value(index).is_empty());
        if self.is_recalled || self.fault.is_some() || last_filled != Some(self.fields.focus) {
            return None;
        }
        later.find(|(_, field)| !field.is_rare).map(|(index, _)| index)
    }

    pub fn paste(&mut self, text: &str) {
        self.fields.paste(text);
        self.completions.clear();
        (self.is_touched, self.meant, self.taken) = (true, None, None);
    }

    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) {
        if let (Some((_, card)), KeyCode::Right) = (self.meant.take(), key.code) {
            self.fields.offer(&card);
            self.is_recalled = true;
            return;
        }
        let finishes = match key.code {
            KeyCode::Right => self.fields.is_at_end(),
            code => code == KeyCode::Tab && self.has_one_field(),
        };
        if finishes && !self.completions.is_empty() {
            let next = self.taken.map_or(0, |taken| (taken + 1) % self.completions.len());
            self.fields.set(self.fields.focus, &self.completions[next].line);
            (self.taken, self.is_touched) = (Some(next), true);
            return;
        }
        match self.fields.key(key) {
            Filled::Submitted => match self.next_field() {
                Some(next) => self.fields.focus = next,
                None => self.submit(shared),
            },
            Filled::Cancelled if self.holds_nothing() => {
                shared.undo();
            }
            Filled::Cancelled => {
                self.fields.fill("");
                (self.is_recalled, self.fault) = (false, None);
            }
            Filled::Typing => {}
        }
        self.is_touched = true;
        if let Some(session) = &shared.session {
            self.complete(session);
        }
    }

    /// A refusal stays under the fields while they are put right, with the cursor on the one at fault.
    fn submit(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        let answer = self.fields.answer();
        let Err(refusal) = session.answer(Given::Text(answer.clone())) else { return };
        let field = book::field_at_fault(session.game().codex(), &self.form, &answer);
        self.fields.focus = field.unwrap_or(self.fields.focus);
        self.fault = Some(match field {
            Some(_) => format!("{}: {refusal}.", self.fields.focused().label),
            None => format!("{}.", text::capitalised(&refusal.0)),
        });
    }

    /// With room for help and for what is offered, wherever there might be some, so that the fields do not jump.
    pub fn height(&self) -> usize {
        self.fields.height(NARROW) + self.foot_height(NARROW)
    }

    fn foot_height(&self, width: u16) -> usize {
        let rows = |words: &str| widgets::wrapped(words, width, Default::default()).len();
        let help = self.fields.all().map(|field| rows(field.help)).max().unwrap_or(0);
        let may_offer = self.offer().is_some() || self.fields.all().any(|field| field.topic != Topic::Free);
        self.fault.as_deref().map_or(help, rows) + usize::from(may_offer)
    }

    /// A mark, and what the book pack has to say.
    fn offer(&self) -> Option<(&str, String)> {
        if self.is_recalled && !self.is_touched {
            return Some(("✓ ", "From your book pack.".into()));
        }
        if let Some((name, _)) = &self.meant {
            return Some(("→ ", format!("Did you mean {name}?")));
        }
        let (before, after) = match self.taken {
            Some(taken) => (&self.completions[..taken], &self.completions[taken + 1..]),
            None => (&[][..], &self.completions[..]),
        };
        let names = text::joined(after.iter().chain(before).map(|completion| &completion.name), " · ");
        (!names.is_empty()).then_some(("→ ", names))
    }

    pub fn draw(&self, frame: &mut Frame<'_>, mut area: Rect, theme: &Theme) {
        let rows = self.foot_height(area.width).min(usize::from(area.height).saturating_sub(1));
        let foot = widgets::take_bottom(&mut area, rows);
        self.fields.draw_in_full(frame, area, theme);
        let mut lines = match &self.fault {
            Some(fault) => widgets::wrapped(fault, foot.width, theme.alert),
            None => widgets::wrapped(self.fields.focused().help, foot.width, theme.dim),
        };
        if let Some((mark, words)) = self.offer() {
            let words = widgets::clipped(&words, foot.width.saturating_sub(2).into());
            lines.push(Line::from(vec![Span::styled(mark, theme.key), Span::styled(words, theme.notable)]));
        }
        frame.render_widget(Text::from(lines), foot);
    }

    pub fn hints(&self) -> Vec<Hint> {
        let enter = match self.next_field() {
            Some(_) => "next field",
            None if self.holds_nothing() => "skip",
            None => "done",
        };
        let mut all = hints([("Enter", enter)]);
        if self.meant.is_some() {
            all.extend(hints([("→", "take that card")]));
        } else if !self.completions.is_empty() {
            all.extend(hints([("→", "complete")]));
        }
        if !self.has_one_field() {
            all.extend(hints([("Tab ↑↓", "move")]));
        }
        if !self.has_one_field() && !self.fields.value(self.fields.focus).is_empty() {
            all.extend(hints([("^U", "empty it")]));
        }
        all.extend(hints([("Esc", if self.holds_nothing() { "undo" } else { "clear all" })]));
        all
    }
}
