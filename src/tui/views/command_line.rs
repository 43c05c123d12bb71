//! The `:` line, under a list of what could be typed.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line as Row, Span, Text};
use ratatui::widgets::Clear;
use unicode_width::UnicodeWidthStr;

use super::correction::CorrectionScreen;
use super::notes::{NoteList, NotePage};
use super::{FixScreen, saves};
use crate::codex::notation::pattern;
use crate::game::{Line, REVISIONS, Revise};
use crate::rules::edit::COMMANDS;
use crate::session::Session;
use crate::text::Topic;
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

const SHOWN: usize = 8;
/// The commands that come first in a fight.
const FIGHTING: [&str; 5] = ["hp", "foe", "card", "+1", "end"];

pub struct CommandLine {
    field: Fields,
    /// What was typed before the player began to go through its suggestions, and which they have come to.
    browsing: Option<(String, usize)>,
    refusal: Option<String>,
}

/// A whole line that would complete what is typed, and two columns that describe it.
struct Suggestion {
    line: String,
    usage: String,
    help: &'static str,
}

impl CommandLine {
    pub fn with(text: &str) -> Self {
        let mut field = Fields::one(":", "hp -3, or +12sc, rope");
        field.set(0, text);
        Self { field, browsing: None, refusal: None }
    }

    fn typed(&self) -> &str {
        self.browsing.as_ref().map_or(self.field.value(0), |(typed, _)| typed)
    }

    /// Puts the next suggestion on the line, or the one before.
    fn browse(&mut self, session: &Session, step: isize) {
        let typed = self.typed().to_owned();
        let mut all = suggestions(session, &typed);
        all.retain(|suggestion| suggestion.line != typed);
        let Some(first) = all.first() else { return };
        let is_settled = all.iter().all(|suggestion| suggestion.line == first.line);
        let from = self.browsing.take().map_or(if step > 0 { -1 } else { 0 }, |(_, at)| at as isize);
        let at = (from + step).rem_euclid(all.len() as isize) as usize;
        self.field.set(0, &all[at].line);
        self.browsing = (!is_settled).then_some((typed, at));
    }

    fn submit(&mut self, shared: &mut Shared) -> Next {
        let (typed, Some(session)) = (self.field.value(0).trim(), &shared.session) else { return Next::Close };
        // With no fields of its own, `card` opens the form.
        if let Some(parts) = pattern!(r"(?i)^card *(\d*)$").captures(typed) {
            match CorrectionScreen::of_foe(session, parts[1].parse().unwrap_or(1)) {
                Ok(correction) => return Next::replace(correction),
                Err(why) => self.refusal = Some(why.to_owned()),
            }
            return Next::Stay;
        }
        // With no words, these open the page or the list.
        if let Some(parts) = pattern!(r"(?i)^(?:(notes)|note|reword +(\d+))$").captures(typed) {
            let nth = parts.get(2).and_then(|nth| nth.as_str().parse().ok());
            return if parts.get(1).is_some() {
                Next::replace(NoteList::default())
            } else {
                Next::replace(NotePage::of(nth, shared))
            };
        }
        let is_done = match Line::command(typed) {
            _ if typed.is_empty() => true,
            Ok(Line::Quit) => return saves::quit(shared),
            Ok(Line::Revise(Revise::Undo)) => shared.undo(),
            Ok(Line::Revise(Revise::Redo)) => shared.redo(),
            Ok(Line::Revise(revise)) => shared.play(|session| session.revise(revise)),
            Ok(Line::Star(seq, is_on)) => shared.play(|session| session.star(seq, is_on)),
            Ok(Line::Fix(seq, answer)) => match FixScreen::of(seq, &answer, shared) {
                Ok(fix) => return Next::replace(fix),
                Err(refusal) => shared.play(|_| Err(refusal)),
            },
            Ok(Line::Answer(edit)) => shared.answer(edit),
            Err(refusal) => shared.play(|_| Err(refusal)),
        };
        if is_done {
            return Next::Close;
        }
        self.refusal = shared.message.take();
        Next::Stay
    }

    fn list(&self, session: &Session, width: u16, theme: &Theme) -> Vec<Row<'static>> {
        let (all, at) = (suggestions(session, self.typed()), self.browsing.as_ref().map(|(_, at)| *at));
        let column = all.iter().filter(|it| !it.help.is_empty()).map(|it| it.usage.width() + 2).max().unwrap_or(0);
        let skipped = at.map_or(0, |at| (at + 1).saturating_sub(SHOWN));
        let mut rows = Vec::new();
        for (index, Suggestion { usage, help, .. }) in all.iter().enumerate().skip(skipped).take(SHOWN) {
            let usage = match at {
                Some(at) if at == index => Span::styled(format!("  ▸ {usage:column$}"), theme.key),
                _ => Span::raw(format!("    {usage:column$}")),
            };
            // A long list keeps to one row for each, so that it does not jump as it scrolls.
            if all.len() > SHOWN || help.is_empty() {
                let help = widgets::clipped(help, usize::from(width).saturating_sub(usage.width()));
                rows.push(Row::from(vec![usage, Span::styled(help, theme.dim)]));
            } else {
                rows.extend(widgets::hanging(usage, help, width, theme.dim));
            }
        }
        if all.len() > SHOWN {
            rows.push(Row::styled(format!("    ↑↓ {} more", all.len() - SHOWN), theme.notable));
        }
        rows
    }
}

/// The names that could come next, and then the commands that fit.
fn suggestions(session: &Session, typed: &str) -> Vec<Suggestion> {
    let sign = usize::from(typed.starts_with(['+', '-']));
    let (head, rest) = typed.split_at(if sign > 0 { sign } else { typed.find(' ').map_or(typed.len(), |at| at + 1) });
    let (verb, is_typing_verb) = (head.trim_end().to_lowercase(), sign == 0 && !head.ends_with(' '));
    let fits = |word: &str| if is_typing_verb || sign > 0 { word.starts_with(&verb) } else { word == verb };
    let mut commands: Vec<_> = COMMANDS.iter().chain(REVISIONS).filter(|(word, ..)| fits(word)).collect();
    if session.game().state().run.fight.is_some() {
        commands.sort_by_key(|(word, ..)| !FIGHTING.contains(word));
    }
    let commands = commands.into_iter().map(|&(word, usage, help)| {
        let space = if matches!(word, "+" | "-") { "" } else { " " };
        let line = if is_typing_verb { format!("{word}{space}") } else { typed.to_owned() };
        Suggestion { line, usage: usage.to_owned(), help }
    });
    let names = if is_typing_verb { Vec::new() } else { session.complete(Topic::after(&verb), rest) };
    let names = names.into_iter().map(|it| Suggestion { line: format!("{head}{}", it.line), usage: it.name, help: "" });
    names.take(SHOWN - 2).chain(commands).collect()
}

impl View for CommandLine {
    fn draw(&mut self, frame: &mut Frame<'_>, mut area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let width = area.width.saturating_sub(4);
        let list = self.list(session, width, &theme);
        let refusal = widgets::wrapped(self.refusal.as_deref().unwrap_or_default(), width, theme.alert);
        let area = widgets::take_bottom(&mut area, list.len() + refusal.len() + 3);
        frame.render_widget(Clear, area);
        let mut inside = widgets::pane(frame, area, "Edit, on the record", theme.focus, &theme);
        self.field.draw(frame, widgets::take_bottom(&mut inside, 1), &theme);
        let rows = refusal.len();
        frame.render_widget(Text::from(refusal), widgets::take_bottom(&mut inside, rows));
        frame.render_widget(Text::from(list), inside);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        self.refusal = None;
        match (key.code, &shared.session) {
            (KeyCode::Tab | KeyCode::Down, Some(session)) => self.browse(session, 1),
            (KeyCode::BackTab | KeyCode::Up, Some(session)) => self.browse(session, -1),
            _ => {
                self.browsing = None;
                match self.field.key(key) {
                    Filled::Typing => {}
                    Filled::Cancelled => return Next::Close,
                    Filled::Submitted => return self.submit(shared),
                }
            }
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.browsing = None;
        self.field.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "do it"), ("Tab", "complete"), ("↑↓", "choose"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
