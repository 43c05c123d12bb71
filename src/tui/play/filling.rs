//! A form in play: ready-typed from the book pack where it remembers, and with known names to finish.
//!
//! Enter goes to the next field, and finishes from the last; Ctrl-D finishes from any. A form that comes filled in has
//! its cursor past the fields, so Enter takes it and a stray word changes nothing.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};

use crate::book::Completion;
use crate::game::Given;
use crate::rules::{Form, paper};
use crate::session::Session;
use crate::text::{self, Topic};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Shared, hints};
use crate::tui::widgets::{self, Fields};

/// The inside of the prompt's pane at 80×24. Rows that are enough there are enough on any wider screen.
const NARROW: u16 = 45;

const FROM_THE_BOOK: &str = "From your book pack.";
const FROM_BEFORE: &str = "As you typed it.";

pub struct Filling {
    form: Form,
    fields: Fields,
    /// What the fields held to begin with, and where that came from if it is a whole answer.
    opening: String,
    source: Option<&'static str>,
    is_touched: bool,
    is_given: bool,
    /// The name and the card of a creature whose name this one's may be a slip for.
    meant: Option<(String, String)>,
    /// What the focused field could be, and which of those it has been made.
    completions: Vec<Completion>,
    taken: Option<usize>,
    /// Why a field, or the whole answer, was refused.
    fault: Option<String>,
}

impl Filling {
    pub fn new(form: &Form, session: &Session) -> Self {
        let (mut fields, mut meant) = (Fields::new(text::fields(form)), None);
        let in_the_book = session.recall();
        let taken_back = session.taken_back().filter(|typed| in_the_book.as_ref() != Some(typed));
        let recalled = taken_back.map(|it| (it, FROM_BEFORE)).or(in_the_book.map(|it| (it, FROM_THE_BOOK)));
        match (&recalled, form) {
            (Some((answer, _)), _) => fields.offer(answer),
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
        let mut filling = Self {
            form: form.clone(),
            opening: fields.answer(),
            source: recalled.map(|(_, source)| source),
            fields,
            is_touched: false,
            is_given: false,
            meant,
            completions: Vec::new(),
            taken: None,
            fault: None,
        };
        match filling.source {
            Some(_) => filling.fields.is_on_show = !filling.has_one_field(),
            None => filling.complete(session),
        }
        filling
    }

    fn complete(&mut self, session: &Session) {
        let (topic, typed) = (self.fields.focused().topic, self.fields.value(self.fields.focus));
        let are_too_many = typed.is_empty() && matches!(topic, Topic::Things | Topic::Creatures);
        self.completions = if are_too_many { Vec::new() } else { session.complete(topic, typed) };
        self.taken = None;
    }

    /// Whether `:` can only be meant as a command, since no field starts with one.
    pub fn takes_a_command(&self) -> bool {
        !self.is_touched || self.fields.value(self.fields.focus).is_empty()
    }

    /// Whether it holds typing that has not been given as an answer.
    pub fn is_half_filled(&self) -> bool {
        self.is_changed() && !self.is_given
    }

    pub fn is_for(&self, form: &Form) -> bool {
        self.form == *form
    }

    fn is_changed(&self) -> bool {
        self.fields.answer() != self.opening
    }

    /// A name that was filled in for the player is no answer by itself.
    fn holds_nothing(&self) -> bool {
        self.fields.is_blank() || (self.source.is_none() && !self.is_changed())
    }

    /// The creature that would miss its fight if its card were finished now.
    fn left_out(&self) -> Option<&str> {
        let Form::Card(called) = &self.form else { return None };
        matches!(paper::read_card(&self.fields.answer(), called), Ok(None)).then_some(called)
    }

    fn has_one_field(&self) -> bool {
        self.fields.all().count() == 1
    }

    fn enter_finishes(&self) -> bool {
        self.fields.is_on_show || self.fields.is_on_last()
    }

    pub fn paste(&mut self, text: &str) {
        if !self.fields.is_on_show {
            self.fields.paste(text);
            self.completions.clear();
            (self.is_touched, self.meant, self.taken) = (true, None, None);
        }
    }

    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) {
        match (key.code, self.meant.take()) {
            (KeyCode::Right, Some((_, card))) => {
                self.fields.offer(&card);
                (self.fields.is_on_show, self.source, self.fault) = (true, Some(FROM_THE_BOOK), None);
            }
            (KeyCode::Esc, _) => self.go_back(shared),
            (KeyCode::Enter, _) if self.enter_finishes() => self.submit(shared),
            (KeyCode::Enter, _) => self.go_on(shared),
            _ if is_control(key, 'd') => self.submit(shared),
            _ if self.fields.is_on_show => self.step_in(key, shared),
            _ => self.edit(key, shared),
        }
    }

    /// Drops any changes or, with none to drop, undoes the step before.
    fn go_back(&mut self, shared: &mut Shared) {
        match &shared.session {
            Some(session) if self.is_changed() => *self = Self::new(&self.form, session),
            _ => {
                shared.undo();
            }
        }
    }

    /// Moves to the next field, unless something typed so far cannot be read.
    fn go_on(&mut self, shared: &Shared) {
        let Some(session) = &shared.session else { return };
        let (field, focus) = (*self.fields.focused(), self.fields.focus);
        self.fault = None;
        match self.first_fault(session).filter(|(at, _)| *at <= focus) {
            Some((at, why)) => self.blame(at, &why),
            None if field.is_needed && self.fields.value(focus).trim().is_empty() => {
                self.blame(focus, "this one is needed");
            }
            None => self.fields.focus += 1,
        }
        self.touch(session);
    }

    /// A key in a form that is on show.
    fn step_in(&mut self, key: KeyEvent, shared: &mut Shared) {
        match key.code {
            KeyCode::Tab | KeyCode::Down => self.fields.focus = 0,
            KeyCode::BackTab | KeyCode::Up => self.fields.focus = self.fields.all().count() - 1,
            _ if is_control(key, 'u') => self.fields.fill(""),
            _ => return shared.say("Enter takes this as it stands. To change it, press Tab first."),
        }
        (self.fields.is_on_show, self.is_touched) = (false, true);
    }

    fn edit(&mut self, key: KeyEvent, shared: &Shared) {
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
        self.fields.key(key);
        if let Some(session) = &shared.session {
            self.touch(session);
        }
    }

    fn touch(&mut self, session: &Session) {
        self.is_touched = true;
        self.complete(session);
    }

    /// The first field that cannot be read once known names are spelt out, and why.
    fn first_fault(&self, session: &Session) -> Option<(usize, String)> {
        let typed = self.fields.answer();
        let answer = session.book().map(|book| book.spell_out(&self.form, &typed)).unwrap_or(typed);
        crate::rules::first_fault(session.game().codex(), &self.form, &answer).map(|(at, misread)| (at, misread.0))
    }

    /// A refusal stays under the fields while they are put right, with the cursor on the one at fault.
    fn blame(&mut self, field: usize, why: &str) {
        self.fields.focus = field;
        self.fault = Some(format!("{}: {why}.", self.fields.focused().label));
    }

    fn submit(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        let answered = session.answer(Given::Text(self.fields.answer()));
        self.is_given = answered.is_ok();
        let Err(refusal) = answered else { return };
        match self.first_fault(session) {
            Some((at, _)) => self.blame(at, &refusal.0),
            None => self.fault = Some(format!("{}.", text::capitalised(&refusal.0))),
        }
        self.fields.is_on_show = false;
        self.touch(session);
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
        if let Some(source) = self.source.filter(|_| self.fields.is_on_show || !self.is_touched) {
            return Some(("✓ ", source.into()));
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
            None if self.fields.is_on_show => Vec::new(),
            None => widgets::wrapped(self.fields.focused().help, foot.width, theme.dim),
        };
        if let Some((mark, words)) = self.offer() {
            let words = widgets::clipped(&words, foot.width.saturating_sub(2).into());
            lines.push(Line::from(vec![Span::styled(mark, theme.key), Span::styled(words, theme.notable)]));
        }
        frame.render_widget(Text::from(lines), foot);
    }

    pub fn hints(&self) -> Vec<Hint> {
        let finish = match self.left_out() {
            Some(_) => "leave it out",
            None if self.holds_nothing() => "skip",
            None => "done",
        };
        let escape = ("Esc", if self.is_changed() { "start again" } else { "undo" });
        if self.fields.is_on_show {
            return hints([("Enter", finish), ("Tab", "change it"), ("^U", "empty it"), escape]);
        }
        let mut all =
            if self.enter_finishes() { hints([("Enter", finish)]) } else { hints([("Enter", "next"), ("^D", finish)]) };
        if self.meant.is_some() {
            all.extend(hints([("→", "take that card")]));
        } else if !self.completions.is_empty() {
            all.extend(hints([("→", "complete")]));
        }
        all.extend(hints([escape]));
        if !self.has_one_field() {
            all.extend(hints([("↑↓", "move")]));
        }
        if !self.fields.value(self.fields.focus).is_empty() {
            all.extend(hints([("^U", "empty it")]));
        }
        if self.is_changed() {
            all.insert(all.len() - 1, ("^X".into(), "undo"));
        }
        all
    }
}

fn is_control(key: KeyEvent, letter: char) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char(letter)
}
