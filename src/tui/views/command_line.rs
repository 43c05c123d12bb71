//! The `:` line, with completion.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line as Row, Span};
use ratatui::widgets::Clear;

use crate::game::Game;
use crate::rules::edit::COMMANDS;
use crate::store::{Line, Session};
use crate::text::Topic;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Fields, Filled};

const SHOWN: usize = 8;

pub struct CommandLine {
    field: Fields,
    /// What was typed before Tab began to go through its completions, and how often it has been pressed.
    cycling: Option<(String, usize)>,
}

/// A whole line that would complete what is typed, and two columns that describe it.
struct Completion {
    line: String,
    usage: String,
    help: &'static str,
}

impl CommandLine {
    pub fn with(text: &str) -> Self {
        let mut field = Fields::one(":", "hp -3, or +12sc, rope");
        field.set(0, text);
        Self { field, cycling: None }
    }

    fn typed(&self) -> &str {
        self.cycling.as_ref().map_or(self.field.value(0), |(typed, _)| typed)
    }
}

fn completions(session: &Session, typed: &str) -> Vec<Completion> {
    let lower = typed.to_lowercase();
    let verb = lower.split(' ').next().unwrap_or_default();
    let is_typing_verb = !typed.contains(' ') && !typed.starts_with(['+', '-']);
    let fits = |word: &str| {
        if is_typing_verb {
            word.starts_with(verb)
        } else {
            word == verb || word.chars().next().is_some_and(|c| !c.is_alphabetic() && typed.starts_with(c))
        }
    };
    let commands = COMMANDS.iter().filter(|command| fits(command.0)).map(|&(word, usage, help)| {
        let space = if word.starts_with(['+', '-']) { "" } else { " " };
        Completion {
            line: if is_typing_verb { format!("{word}{space}") } else { typed.to_owned() },
            usage: usage.to_owned(),
            help,
        }
    });
    // The name being typed starts after the verb or the last comma, and any count.
    let clause = typed
        .rfind(',')
        .map(|comma| comma + 1)
        .or(typed.starts_with(['+', '-']).then_some(1))
        .unwrap_or(typed.find(' ').unwrap_or(typed.len()));
    let part = typed[clause..].trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    let (stem, part) = (&typed[..typed.len() - part.len()], part.to_lowercase());
    let mut names = if is_typing_verb { Vec::new() } else { names_after(session, &lower) };
    names.retain(|name| {
        name.to_lowercase().match_indices(&part).any(|(at, _)| at == 0 || name.as_bytes().get(at - 1) == Some(&b' '))
    });
    let names = names.into_iter().map(|name| Completion { line: format!("{stem}{name}"), usage: name, help: "" });
    names.take(SHOWN - 2).chain(commands).collect()
}

/// The names that could come next, from the player's book pack first.
fn names_after(session: &Session, typed: &str) -> Vec<String> {
    let topic = match typed.split(' ').next().unwrap_or_default() {
        verb if verb.starts_with('+') || verb == "get" => Topic::Things,
        "fight" => Topic::Creatures,
        "favour" => Topic::Gods,
        "learn" => Topic::Manoeuvres,
        "roll" => Topic::Tables,
        _ => Topic::Free,
    };
    let own: Vec<_> = session.book().iter().flat_map(|book| book.known(topic)).map(|known| known.name).collect();
    let others = names_in_game(session.game(), typed).into_iter().filter(|name| !own.contains(name));
    own.iter().cloned().chain(others).collect()
}

fn names_in_game(game: &Game, typed: &str) -> Vec<String> {
    let (codex, state) = (game.codex(), game.state());
    let words = |words: &[&str]| words.iter().map(ToString::to_string).collect();
    match typed.split(' ').next().unwrap_or_default() {
        verb if verb.starts_with('+') || verb == "get" => {
            codex.items.values().map(|item| item.name.to_string()).collect()
        }
        verb if verb.starts_with('-') || verb == "lose" => {
            state.run.pack.things.iter().map(|it| it.item.name.to_string()).collect()
        }
        "fight" => codex.creatures.keys().map(ToString::to_string).collect(),
        "favour" => {
            let known =
                state.campaign.favour.iter().filter(|(id, _)| !codex.gods.contains_key(*id)).map(|(_, it)| &it.god);
            codex.gods.values().map(|god| &god.name).chain(known).map(ToString::to_string).collect()
        }
        "roll" => codex.tables.keys().map(ToString::to_string).collect(),
        "forget" => state.adventurer().manoeuvres.iter().map(|known| known.name.to_string()).collect(),
        "module" => codex.modules.keys().map(ToString::to_string).collect(),
        "dice" => words(&["app", "own"]),
        "map" => words(&["auto", "ask", "off"]),
        "clear" => words(&["bloodied", "soaked", "modifiers"]),
        "feature" => words(&["water", "hearth", "fire", "cloth"]),
        _ => Vec::new(),
    }
}

impl View for CommandLine {
    fn draw(&mut self, frame: &mut Frame<'_>, mut area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let completions = completions(session, self.typed());
        // Leave room underneath for a refusal of two lines.
        widgets::take_bottom(&mut area, usize::from(shared.message.is_some()));
        let area = widgets::take_bottom(&mut area, completions.len().min(SHOWN) + 3);
        frame.render_widget(Clear, area);
        let mut inside = widgets::pane(frame, area, "Edit, on the record", theme.focus, &theme);
        self.field.draw(frame, widgets::take_bottom(&mut inside, 1), &theme);
        let rows = completions
            .iter()
            .map(|it| Row::from(vec![Span::raw(format!("    {:33}", it.usage)), Span::styled(it.help, theme.dim)]));
        widgets::tail(frame, inside, rows.collect(), usize::MAX);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        if let (KeyCode::Tab, Some(session)) = (key.code, &shared.session) {
            let (typed, presses) = self.cycling.take().unwrap_or_else(|| (self.field.value(0).to_owned(), 0));
            let lines: Vec<_> =
                completions(session, &typed).into_iter().map(|it| it.line).filter(|line| *line != typed).collect();
            lines.iter().cycle().nth(presses).into_iter().for_each(|line| self.field.set(0, line));
            self.cycling = (lines.len() > 1).then_some((typed, presses + 1));
            return Next::Stay;
        }
        self.cycling = None;
        let done = match (self.field.key(key), Line::command(self.field.value(0))) {
            (Filled::Typing, _) => false,
            (Filled::Cancelled, _) => true,
            (Filled::Submitted, _) if self.field.is_blank() => true,
            (Filled::Submitted, Line::Quit) => return Next::Quit,
            (Filled::Submitted, Line::Undo) => shared.play(Session::undo),
            (Filled::Submitted, Line::Answer(edit)) => shared.answer(edit),
        };
        if done { Next::Close } else { Next::Stay }
    }

    fn paste(&mut self, text: &str) {
        self.field.paste(text);
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "do it"), ("Tab", "complete"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
