//! The title screen, with the list of campaigns.

use anyhow::Result;
use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Text};

use super::doubts::Review;
use super::hall::HallScreen;
use super::import::ImportScreen;
use super::lairs::Lairs;
use super::{Ask, Confirm, Help, SettingsScreen, saves};
use crate::codex::{Codex, Id};
use crate::session::{self, Session};
use crate::state::{self, DiceMode, Tables};
use crate::store::NewCampaign;
use crate::text;
use crate::tui::commands::typed;
use crate::tui::play::PlayScreen;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const ART: &str = include_str!("../../../assets/title.txt");
const WIDTH: u16 = 76;

#[derive(Clone)]
enum Pick {
    Campaign(String),
    New(Tables),
    Daily,
    Import,
    Review,
    Lair,
    Samples,
    Hall,
    Settings,
    Help,
    Quit,
}

/// What can be done to a campaign from the list.
#[derive(Clone, Copy)]
enum Chore {
    Rename,
    Copy,
    Delete,
}

#[derive(Default)]
pub struct Title {
    menu: Menu,
    picks: Vec<Pick>,
    /// Whether the list is as the data folder has it. Reading every save is too slow for every key.
    is_current: bool,
}

impl Title {
    fn campaign(&self) -> Option<String> {
        if let Some(Pick::Campaign(name)) = self.picks.get(self.menu.selected()?) { Some(name.clone()) } else { None }
    }

    fn pick(&mut self, index: usize, shared: &mut Shared) -> Next {
        self.is_current = false;
        match &self.picks[index] {
            Pick::Campaign(name) => saves::open_or_offer_recovery(name, shared),
            Pick::Import => Next::open(ImportScreen::new()),
            Pick::Review => Review::of(shared).map_or(Next::Stay, Next::open),
            Pick::Samples => Next::open(saves::Samples::default()),
            Pick::Hall => Next::open(HallScreen::of(&shared.store)),
            Pick::New(tables) => Next::open(new_campaign(*tables, None, shared)),
            Pick::Daily => {
                Next::open(ask_name(NewCampaign::default().on_the_day_of(crate::store::clock::now()), shared))
            }
            Pick::Lair => shared.report(Lairs::bundled(shared)).map_or(Next::Stay, Next::open),
            Pick::Settings => Next::open(SettingsScreen::default()),
            Pick::Help => Next::open(Help::default()),
            Pick::Quit => Next::Quit,
        }
    }

    fn manage(&mut self, chore: Chore, name: String) -> Next {
        self.is_current = false;
        let old = name.clone();
        match chore {
            Chore::Rename => {
                let rename = move |new: &str, shared: &mut Shared| shared.store.rename(&old, new).map(|()| Next::Close);
                Next::open(Ask::new("Rename", "The campaign's new name:", rename).starting_with(&name))
            }
            Chore::Copy => {
                let copy = move |new: &str, shared: &mut Shared| shared.store.copy(&old, new).map(|()| Next::Close);
                Next::open(Ask::new("Copy", "The copy's name:", copy).starting_with(&format!("{name} 2")))
            }
            Chore::Delete => {
                let words = format!("Delete {name} and its whole history? This cannot be undone.");
                Next::open(Confirm::new("Delete", words, move |shared| shared.store.delete(&old).map(|()| Next::Close)))
            }
        }
    }
}

pub fn open(name: &str, shared: &mut Shared) -> Result<PlayScreen> {
    shared.session = Some(Session::open(&shared.store, name)?);
    Ok(PlayScreen::default())
}

pub(super) fn new_campaign(tables: Tables, lair: Option<Id>, shared: &Shared) -> Ask {
    let dice = if tables == Tables::Book { DiceMode::Own } else { DiceMode::App };
    let background = (tables == Tables::Bundled && lair.is_none()).then(|| least_played_background(shared)).flatten();
    let map = NewCampaign::usual_map(tables);
    let settings = state::Settings { dice, map, background, ..state::Settings::with_tables(tables) };
    ask_name(NewCampaign { settings, lair, ..Default::default() }, shared)
}

/// So that someone who only ever presses Enter still starts differently each time.
fn least_played_background(shared: &Shared) -> Option<Id> {
    let played: Vec<_> = shared.store.hall().into_iter().filter_map(|entry| entry.background).collect();
    Codex::bundled().backgrounds.keys().copied().min_by_key(|id| played.iter().filter(|it| *it == id).count())
}

fn ask_name(new: NewCampaign, shared: &Shared) -> Ask {
    let spare = shared.store.spare_name("Wren");
    let words = format!("Name your adventurer, or press Enter for {spare}.");
    Ask::new("New campaign", words, move |name, shared| {
        let name = if name.is_empty() { spare.clone() } else { name.to_owned() };
        session::create(&shared.store, &NewCampaign { name: name.clone(), ..new.clone() })?;
        open(&name, shared).map(Next::replace)
    })
}

impl View for Title {
    fn refresh(&mut self, shared: &mut Shared) {
        shared.session = None;
        if std::mem::replace(&mut self.is_current, true) {
            return;
        }
        let campaigns = shared.store.list().into_iter().map(|it| {
            // A campaign is usually named after its adventurer.
            let summary = crate::text::joined([it.summary(), it.when()], " · ");
            let summary = summary.strip_prefix(&format!("{}, ", it.name)).unwrap_or(&summary);
            (MenuEntry::new(widgets::clipped(&it.name, 24), summary), Pick::Campaign(it.name))
        });
        let fixed = [
            (
                MenuEntry::new("New game", "our dungeon; the app rolls and keeps the books").on('n'),
                Pick::New(Tables::Bundled),
            ),
            (MenuEntry::new("Daily game", "today's seed, the same for everyone").on('d'), Pick::Daily),
            (
                MenuEntry::new("New paper campaign", "your printed book and your own dice").on('b'),
                Pick::New(Tables::Book),
            ),
            (MenuEntry::new("Import my book", "its rows and cards then play themselves").on('i'), Pick::Import),
            (MenuEntry::new("Sample campaigns", "look round a game in progress").on('s'), Pick::Samples),
            (MenuEntry::new("Hall of adventurers", "the dead, and the legends").on('a'), Pick::Hall),
            (MenuEntry::new("Play a lair", "a short written adventure, with a tutorial").on('p'), Pick::Lair),
            (MenuEntry::new("Settings", "").on('o'), Pick::Settings),
            (MenuEntry::new("How to play", "").on('?'), Pick::Help),
            (MenuEntry::new("Quit", "").on('q'), Pick::Quit),
        ];
        let doubts = shared.store.doubts().map_or(0, |doubts| doubts.len());
        let about = format!("{} may have been misread", text::counted(doubts as i64, "cell"));
        let review = (doubts > 0).then(|| (MenuEntry::new("Review my book's readings", about).on('v'), Pick::Review));
        let entries;
        (entries, self.picks) = campaigns.chain(review).chain(fixed).unzip();
        self.menu = Menu::new(entries);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let theme = shared.theme();
        let mut art = Text::styled(ART, theme.primary);
        let list = self.menu.height(WIDTH.min(area.width) - 4) + 2;
        if usize::from(area.height) < art.height() + 4 + list.min(12) {
            art = Text::styled("d66", theme.primary);
        }
        let mut column =
            area.centered(Constraint::Max(WIDTH), Constraint::Max((art.height() + list + 4).min(999) as u16));
        let art_area =
            widgets::take_top(&mut column, art.height()).centered_horizontally(Constraint::Max(art.width() as u16));
        frame.render_widget(art, art_area);
        frame.render_widget(Line::raw("Ten levels, two dice, one life.").centered(), widgets::take_top(&mut column, 2));
        let credit = Line::styled("An unofficial companion for 2D6 Dungeon, a game by Toby Lancaster.", theme.dim);
        frame.render_widget(credit.centered(), widgets::take_bottom(&mut column, 1));
        widgets::take_bottom(&mut column, 1);
        let inside = widgets::pane(frame, column, "Campaigns", theme.focus, &theme);
        self.menu.draw(frame, inside, &theme, Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match (self.menu.key(key), typed(key), self.campaign()) {
            (Picked::Entry(index), ..) => self.pick(index, shared),
            (Picked::Ignored, Some('r'), Some(name)) => self.manage(Chore::Rename, name),
            (Picked::Ignored, Some('c'), Some(name)) => self.manage(Chore::Copy, name),
            (Picked::Ignored, Some('x'), Some(name)) => self.manage(Chore::Delete, name),
            (Picked::Ignored, _, Some(name)) if key.code == KeyCode::Delete => self.manage(Chore::Delete, name),
            _ => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if let Picked::Entry(index) = self.menu.mouse(mouse) { self.pick(index, shared) } else { Next::Stay }
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        match self.campaign() {
            Some(_) => hints([
                ("Enter", "continue"),
                ("↑↓", "choose"),
                ("r", "rename"),
                ("c", "copy"),
                ("x", "delete"),
                ("/", "filter"),
                ("q", "quit"),
            ]),
            None => hints([("Enter", "select"), ("↑↓", "choose"), ("q", "quit")]),
        }
    }
}
