//! The full sheet and the pack.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::CommandLine;
use crate::game::{Game, Given};
use crate::rules::Opt;
use crate::rules::pack::{self, Limit};
use crate::store::Session;
use crate::text::{self, sheet, things};
use crate::tui::commands::{Command, arrows, typed};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Entry, Menu, Picked};

#[derive(Default)]
pub struct Pack {
    menu: Menu,
    /// For each entry, the thing's index in the pack.
    things: Vec<usize>,
    /// The line of the sheet that is selected, when the sheet has the cursor.
    line: Option<usize>,
}

/// The sheet without the pack, which has a list of its own.
fn sheet_lines(game: &Game) -> Vec<sheet::Line> {
    sheet::lines(game.state()).into_iter().filter(|(label, _)| label != "Pack").collect()
}

/// How the command that changes a line of the sheet starts.
fn edit_for(label: &str) -> String {
    match label {
        "Baseline HP" => "baseline ".into(),
        "Manoeuvres" => "learn ".into(),
        "Conditions" => "clear ".into(),
        "Notes" => "note ".into(),
        "Armour" | "Coins" | "Runes" | "Effects" => "+".into(),
        "Prisoners" => "prisoner".into(),
        "Quests" | "Lockup" => String::new(),
        label => format!("{} ", label.to_lowercase()),
    }
}

impl Pack {
    fn thing(&self) -> Option<usize> {
        self.menu.selected().filter(|_| self.line.is_none()).map(|entry| self.things[entry])
    }

    /// The first of some options that the rules allow now, in the prompt itself or behind its pack option.
    fn allowed(game: &Game, wanted: &[Opt]) -> Option<Opt> {
        let offered = game.posed().options();
        let in_pack =
            if offered.contains(&Opt::Pack) { pack::options(game.codex(), game.state()) } else { offered.to_vec() };
        wanted.iter().find(|option| in_pack.contains(option)).cloned()
    }

    fn uses(thing: usize) -> [Opt; 4] {
        [Opt::Use(thing), Opt::Wear(thing), Opt::TakeOff(thing), Opt::Throw(thing)]
    }

    fn act(shared: &mut Shared, wanted: &[Opt]) -> Next {
        let Some(option) = shared.session.as_ref().and_then(|session| Self::allowed(session.game(), wanted)) else {
            shared.say("Not just now.");
            return Next::Stay;
        };
        shared.play(|session| [Opt::Pack, option.clone()].iter().try_for_each(|option| choose(session, option)));
        // Using a thing has a story to read, and anything else may have raised a question.
        let is_quiet =
            shared.session.as_ref().is_some_and(|session| session.game().posed().options().contains(&Opt::Pack));
        if is_quiet && !matches!(option, Opt::Use(_)) { Next::Stay } else { Next::Close }
    }

    fn draw_sheet(&self, frame: &mut Frame<'_>, area: Rect, game: &Game, shared: &Shared) {
        let theme = shared.theme();
        let inside =
            widgets::pane(frame, area, "Sheet", if self.line.is_some() { theme.focus } else { theme.border }, &theme);
        let rows = |(index, (label, value)): (usize, &sheet::Line)| {
            let label = match self.line == Some(index) {
                true => Span::styled(format!("▸{label:12}"), theme.key),
                false => Span::styled(format!(" {label:12}"), theme.dim),
            };
            widgets::hanging(label, &value.replace("; ", "\n"), inside.width, Style::new())
        };
        let rows: Vec<_> = sheet_lines(game).iter().enumerate().map(rows).collect();
        let below = rows.iter().skip(self.line.map_or(0, |line| line + 1)).map(Vec::len).sum();
        widgets::tail(frame, inside, rows.concat(), below);
    }
}

fn is_book(shared: &Shared) -> bool {
    shared.session.as_ref().is_some_and(|session| session.game().state().is_book())
}

fn choose(session: &mut Session, option: &Opt) -> Result<(), crate::game::Refusal> {
    let posed = session.game().posed();
    match posed.options().iter().position(|offered| offered == option) {
        Some(index) => session.answer(Given::Option(posed.choices()[index].id.clone())),
        None => Ok(()),
    }
}

impl View for Pack {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(session) = &shared.session else { return };
        let carried = &session.game().state().run.pack.things;
        self.things = (0..carried.len()).collect();
        self.things.sort_by_key(|&thing| (carried[thing].item.kind, &carried[thing].item.name, !carried[thing].worn));
        let entry = |&thing: &usize| {
            let it = &carried[thing];
            let aside = if it.worn {
                "worn".into()
            } else {
                it.item.kind.word().replace('-', " ").replace("sundry", if it.is_large() { "large" } else { "" })
            };
            Entry { aside, ..Entry::new(things::thing(it), "") }
        };
        self.menu.refill(self.things.iter().map(entry).collect());
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(session), theme) = (&shared.session, shared.theme()) else { return };
        let (game, pack) = (session.game(), &session.game().state().run.pack);
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        self.draw_sheet(frame, left, game, shared);
        let mut inside =
            widgets::pane(frame, right, "Pack", if self.line.is_none() { theme.focus } else { theme.border }, &theme);
        let load = |(limit, name): (Limit, &str)| {
            let (held, most) = limit.load(game.codex(), pack);
            format!("{name} {held}/{most}")
        };
        let loads =
            [(Limit::Potions, "Potions"), (Limit::Scrolls, "Scrolls"), (Limit::Large, "Large")].map(load).join("  ");
        frame.render_widget(Line::styled(loads, theme.dim), widgets::take_top(&mut inside, 2));
        let about = widgets::take_bottom(&mut inside, 5);
        if let Some(it) = self.thing().map(|thing| &pack.things[thing]) {
            let worth = crate::rules::town::sale_price(game.codex(), game.state(), it)
                .map(|price| format!("sells for {price}"));
            let mut lines = vec![Line::styled("─".repeat(about.width.into()), theme.border)];
            lines.extend(widgets::wrapped(
                &text::capitalised(&text::joined([things::use_of(&it.item), worth.unwrap_or_default()], "; ")),
                about.width,
                Style::new(),
            ));
            lines.extend(widgets::wrapped(&it.item.text, about.width, theme.prose));
            widgets::tail(frame, about, lines, usize::MAX);
        }
        self.menu.draw(frame, inside, &theme, self.line.is_none());
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let Some(lines) = shared.session.as_ref().map(|session| sheet_lines(session.game())) else {
            return Next::Close;
        };
        let picked = if self.line.is_none() { self.menu.key(key) } else { Picked::Ignored };
        let command = typed(key).and_then(|key| Command::on(key, &shared.preferences));
        match (picked, arrows(key), command, self.line) {
            (Picked::Entry(entry), ..) => return Self::act(shared, &Self::uses(self.things[entry])),
            (Picked::Moved, ..) => {}
            (_, KeyCode::Esc, ..) | (_, _, Some(Command::Pack | Command::Leave), _) => return Next::Close,
            (_, _, Some(Command::Edit), _) => return Next::open(CommandLine::with("")),
            (_, _, Some(Command::Undo), _) => drop(shared.play(Session::undo)),
            (_, KeyCode::Tab | KeyCode::Left | KeyCode::Right, _, line) => self.line = line.xor(Some(0)),
            (_, KeyCode::Down, _, Some(line)) => self.line = Some((line + 1) % lines.len()),
            (_, KeyCode::Up, _, Some(line)) => self.line = Some((line + lines.len() - 1) % lines.len()),
            (_, KeyCode::Enter, _, Some(line)) => {
                return Next::open(CommandLine::with(&lines.get(line).map(|it| edit_for(&it.0)).unwrap_or_default()));
            }
            (_, KeyCode::Char('+'), ..) => return Next::open(CommandLine::with("+")),
            (_, KeyCode::Char('m'), ..) if is_book(shared) => return Self::act(shared, &[Opt::Other]),
            (_, KeyCode::Char('d'), ..) => {
                return self.thing().map_or(Next::Stay, |thing| Self::act(shared, &[Opt::Drop(thing)]));
            }
            _ => {}
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        if self.menu.mouse(mouse) != Picked::Ignored {
            self.line = None;
        }
        Next::Stay
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        let (Some(session), Some(thing)) = (&shared.session, self.thing()) else {
            return hints([("Enter", "edit this"), ("↑↓", "choose"), ("Tab", "pack"), ("Esc", "back")]);
        };
        let verb = Self::allowed(session.game(), &Self::uses(thing)).map(|option| match option {
            Opt::Wear(_) => "wear",
            Opt::TakeOff(_) => "take off",
            _ => "use",
        });
        let drop = Self::allowed(session.game(), &[Opt::Drop(thing)]).map(|_| ("d".to_owned(), "drop"));
        let make = is_book(shared).then(|| ("m".to_owned(), "make or mend"));
        let always =
            hints([("↑↓", "choose"), ("Tab", "edit the sheet"), ("+", "add"), ("/", "filter"), ("Esc", "back")]);
        verb.map(|verb| ("Enter".to_owned(), verb)).into_iter().chain(drop).chain(make).chain(always).collect()
    }
}
