//! The full sheet and the pack.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::CommandLine;
use crate::codex::ItemKind;
use crate::game::Game;
use crate::rules::Opt;
use crate::rules::adventurer::pack::{self, Limit};
use crate::state::Thing;
use crate::text::sheet::{self, SheetField, SheetHeading};
use crate::text::{self, things};
use crate::tui::commands::{Command, arrows};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

#[derive(Default)]
pub struct PackScreen {
    menu: Menu,
    /// For each entry, the thing's index in the pack.
    things: Vec<usize>,
    /// The line of the sheet that is selected, when the sheet has the cursor.
    line: Option<usize>,
}

/// The sheet without the pack, which has a list of its own.
fn sheet_fields(game: &Game) -> Vec<SheetField> {
    sheet::explained(game.state()).into_iter().filter(|field| field.heading != SheetHeading::Pack).collect()
}

/// How the command that changes a line of the sheet starts.
fn edit_for(heading: SheetHeading) -> &'static str {
    match heading {
        SheetHeading::Name => "name ",
        SheetHeading::Level => "level ",
        SheetHeading::Xp => "xp ",
        SheetHeading::Hp => "hp ",
        SheetHeading::Baseline => "baseline ",
        SheetHeading::Shift => "shift ",
        SheetHeading::Discipline => "discipline ",
        SheetHeading::Precision => "precision ",
        SheetHeading::Weapon => "weapon ",
        SheetHeading::Manoeuvres => "learn ",
        SheetHeading::Conditions => "clear ",
        SheetHeading::Favour => "favour ",
        SheetHeading::Notes => "note ",
        SheetHeading::Counters => "counter ",
        SheetHeading::Armour | SheetHeading::Coins | SheetHeading::Runes | SheetHeading::Effects => "+",
        SheetHeading::Prisoners => "prisoner",
        _ => "",
    }
}

impl PackScreen {
    fn thing(&self) -> Option<usize> {
        self.menu.selected().filter(|_| self.line.is_none()).map(|entry| self.things[entry])
    }

    /// What the rules allow now: behind the prompt's pack option, or in a fight.
    fn offered(game: &Game) -> Vec<Opt> {
        match game.waiting().options() {
            offered if offered.contains(&Opt::Pack) => pack::options(game.codex(), game.state()),
            offered => offered.to_vec(),
        }
    }

    fn uses(thing: usize) -> [Opt; 4] {
        [Opt::Use(thing), Opt::Wear(thing), Opt::TakeOff(thing), Opt::Throw(thing)]
    }

    /// Does the first of some options that is allowed.
    fn act(shared: &mut Shared, wanted: &[Opt], why_not: &str) -> Next {
        let offered = shared.game().map(Self::offered).unwrap_or_default();
        let Some(option) = wanted.iter().find(|option| offered.contains(option)) else {
            shared.say(why_not);
            return Next::Stay;
        };
        shared.choose(&Opt::Pack);
        shared.choose(option);
        // Using a thing has a story to read, and anything else may have raised a question.
        let is_quiet = shared.game().is_some_and(|game| game.waiting().options().contains(&Opt::Pack));
        if is_quiet && !matches!(option, Opt::Use(_)) { Next::Stay } else { Next::Close }
    }

    fn draw_sheet(&self, frame: &mut Frame<'_>, area: Rect, game: &Game, shared: &Shared) {
        let theme = shared.theme();
        let inside =
            widgets::pane(frame, area, "Sheet", if self.line.is_some() { theme.focus } else { theme.border }, &theme);
        let rows = |(index, SheetField { heading, values }): (usize, &SheetField)| {
            let label = match self.line == Some(index) {
                true => Span::styled(format!("▸{heading:12}"), theme.key),
                false => Span::styled(format!(" {heading:12}"), theme.dim),
            };
            widgets::hanging(label, &values.join("\n"), inside.width, Style::new())
        };
        let rows: Vec<_> = sheet_fields(game).iter().enumerate().map(rows).collect();
        let below = rows.iter().skip(self.line.map_or(0, |line| line + 1)).map(Vec::len).sum();
        if widgets::tail(frame, inside, rows.concat(), below) > 0 {
            widgets::more_below(frame, inside, if self.line.is_some() { "↓ more" } else { "more: Tab, then ↓" });
        }
    }
}

impl View for PackScreen {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(game) = shared.game() else { return };
        let carried = &game.state().run.pack.things;
        self.things = (0..carried.len()).collect();
        self.things.sort_by_key(|&thing| (carried[thing].item.kind, &carried[thing].item.name, !carried[thing].worn));
        let entry = |&thing: &usize| {
            let it = &carried[thing];
            let aside = match it.item.kind {
                _ if it.worn => "worn".into(),
                _ if let Some(warning) = things::in_vain(game.state(), &it.item) => warning.into(),
                ItemKind::Sundry if it.is_large() => "large".into(),
                ItemKind::Sundry => String::new(),
                kind => kind.word().replace('-', " "),
            };
            // The bottle is told of under the list.
            MenuEntry { aside, ..MenuEntry::new(things::thing(&Thing { vessel: None, ..it.clone() }), "") }
        };
        self.menu.refill(self.things.iter().map(entry).collect());
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (Some(game), theme) = (shared.game(), shared.theme()) else { return };
        let pack = &game.state().run.pack;
        let [left, right] = Layout::horizontal([Constraint::Fill(1); 2]).areas(area);
        self.draw_sheet(frame, left, game, shared);
        let mut inside =
            widgets::pane(frame, right, "Pack", if self.line.is_none() { theme.focus } else { theme.border }, &theme);
        let load = |(limit, name): (Limit, &str)| {
            let (held, most) = limit.load(game.codex(), pack);
            format!("{name}\u{a0}{held}/{most}")
        };
        let magic = game.codex().rules.limits.magic.map(|_| (Limit::Magic, "Magic"));
        let limits = [(Limit::Potions, "Potions"), (Limit::Scrolls, "Scrolls"), (Limit::Large, "Large")];
        let loads = text::joined(limits.into_iter().chain(magic).map(load), "  ");
        let top = widgets::take_top(&mut inside, 2);
        widgets::head(frame, top, widgets::wrapped(&loads, top.width, theme.dim));
        let about = widgets::take_bottom(&mut inside, 7);
        if let Some(it) = self.thing().map(|thing| &pack.things[thing]) {
            let worth = crate::rules::town::sale_price(game.codex(), game.state(), it)
                .map(|price| format!("sells for {price}"));
            let vessel = it.vessel.as_ref().map(|vessel| format!("fills one {}", vessel.name)).unwrap_or_default();
            let mut lines = vec![widgets::rule("", about.width, &theme)];
            lines.extend(widgets::wrapped(
                &text::capitalised(&text::joined([things::use_of(&it.item), vessel, worth.unwrap_or_default()], "; ")),
                about.width,
                Style::new(),
            ));
            lines.extend(widgets::wrapped(&it.item.text, about.width, theme.prose));
            widgets::head(frame, about, lines);
        }
        self.menu.draw(frame, inside, &theme, if self.line.is_none() { Cursor::Shown } else { Cursor::Hidden });
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let Some(game) = shared.game() else { return Next::Close };
        let lines = sheet_fields(game);
        let picked = if self.line.is_none() { self.menu.key(key) } else { Picked::Ignored };
        let command = Command::pressed(key, &shared.preferences);
        match (picked, arrows(key), command, self.line) {
            (Picked::Entry(entry), ..) => {
                let thing = self.things[entry];
                let why_not = things::why_not(game.codex(), game.state(), &game.state().run.pack.things[thing].item);
                return Self::act(shared, &Self::uses(thing), &why_not);
            }
            (Picked::Moved, ..) => {}
            (_, KeyCode::Esc, ..) | (_, _, Some(Command::Pack | Command::Leave), _) => return Next::Close,
            (_, _, Some(Command::Edit), _) => return Next::open(CommandLine::with("")),
            (_, _, Some(Command::Undo), _) => {
                shared.undo();
            }
            (_, KeyCode::Tab | KeyCode::Left | KeyCode::Right, _, line) => self.line = line.xor(Some(0)),
            (_, KeyCode::Down, _, Some(line)) => self.line = Some((line + 1) % lines.len()),
            (_, KeyCode::Up, _, Some(line)) => self.line = Some((line + lines.len() - 1) % lines.len()),
            (_, KeyCode::Enter, _, Some(line)) => {
                return Next::open(CommandLine::with(lines.get(line).map_or("", |it| edit_for(it.heading))));
            }
            (_, KeyCode::Char('+'), ..) => return Next::open(CommandLine::with("+")),
            (_, KeyCode::Char('m'), ..) if game.state().is_book() => {
                return Self::act(shared, &[Opt::Craft], "Finish what you are doing first.");
            }
            (_, KeyCode::Char('d'), ..) => {
                let why_not = "Things can be dropped only in a quiet room.";
                return self.thing().map_or(Next::Stay, |thing| Self::act(shared, &[Opt::Drop(thing)], why_not));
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
        let (Some(game), None) = (shared.game(), self.line) else {
            return hints([("Enter", "edit this"), ("↑↓", "choose"), ("Tab", "pack"), ("Esc", "back")]);
        };
        let mut wanted = Vec::new();
        if let Some(thing) = self.thing() {
            wanted.extend(Self::uses(thing).into_iter().chain([Opt::Drop(thing)]));
        }
        wanted.push(Opt::Craft);
        let hint = |option: Opt| match option {
            Opt::Wear(_) => ("Enter".to_owned(), "wear"),
            Opt::TakeOff(_) => ("Enter".to_owned(), "take off"),
            Opt::Drop(_) => ("d".to_owned(), "drop"),
            Opt::Craft => ("m".to_owned(), "make or mend"),
            _ => ("Enter".to_owned(), "use"),
        };
        let offered = Self::offered(game);
        let always =
            hints([("↑↓", "choose"), ("Tab", "edit the sheet"), ("+", "add"), ("/", "filter"), ("Esc", "back")]);
        wanted.into_iter().filter(|option| offered.contains(option)).map(hint).chain(always).collect()
    }
}
