//! The app's settings and, with a campaign open, its own.

use std::path::PathBuf;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::{Ask, CommandLine};
use crate::codex::Id;
use crate::game::Given;
use crate::state::{DiceMode, LEAST_GRID, MapMode};
use crate::store::preferences::{Palette, Preferences};
use crate::text;
use crate::tui::commands::{BINDINGS, Command, typed};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const WIDTH: u16 = 64;

#[derive(Clone)]
enum Setting {
    Theme,
    Speed,
    Switch(fn(&mut Preferences) -> &mut bool),
    Path(fn(&mut Preferences) -> &mut Option<PathBuf>),
    Key(Command),
    /// A campaign's setting is changed by an edit, so that it is on the record.
    Edit(String),
    Grid,
}

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
    settings: Vec<Setting>,
    /// The command that is waiting for its new key.
    binding: Option<Command>,
}

fn row(name: &str, about: &str, value: impl ToString, setting: Setting) -> (MenuEntry, Setting) {
    (MenuEntry { note: text::capitalised(about), ..MenuEntry::new(name, value.to_string()) }, setting)
}

fn on_or_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn campaign_rows(shared: &Shared) -> Vec<(MenuEntry, Setting)> {
    let Some(game) = shared.game() else { return Vec::new() };
    let settings = game.state().settings();
    let dice = if settings.dice == DiceMode::App { DiceMode::Own } else { DiceMode::App };
    let map = match settings.map {
        MapMode::Auto => MapMode::Ask,
        MapMode::Ask => MapMode::Off,
        MapMode::Off => MapMode::Auto,
    };
    let module = |(id, module): (&Id, &std::sync::Arc<crate::codex::Module>)| {
        let is_on = settings.modules.contains(id);
        row(
            &format!("Option: {}", module.name),
            &module.text,
            on_or_off(is_on),
            Setting::Edit(format!("module {id} {}", on_or_off(!is_on))),
        )
    };
    let own = [
        row("Campaign: dice", "the app's, or your own", settings.dice, Setting::Edit(format!("dice {dice}"))),
        row(
            "Campaign: map",
            "rooms place themselves, ask first, or are only listed",
            settings.map,
            Setting::Edit(format!("map {map}")),
        ),
        row("Campaign: grid", "squares a side, from the next level", settings.grid.max(LEAST_GRID), Setting::Grid),
    ];
    own.into_iter().chain(game.codex().modules.iter().map(module)).collect()
}

impl SettingsScreen {
    fn change(&mut self, index: usize, shared: &mut Shared) -> Next {
        let preferences = &mut shared.preferences;
        match self.settings[index].clone() {
            Setting::Theme => {
                preferences.theme = match preferences.theme {
                    Palette::Dark => Palette::Light,
                    Palette::Light => Palette::Monochrome,
                    Palette::Monochrome => Palette::Dark,
                }
            }
            Setting::Speed => preferences.speed = preferences.speed % Preferences::FASTEST + 1,
            Setting::Switch(switch) => {
                *switch(preferences) ^= true;
                // Turning hints on again starts them afresh.
                if !preferences.hints {
                    preferences.hints_seen.clear();
                }
            }
            Setting::Path(path) => {
                let now = path(preferences).as_ref().map(|it| it.display().to_string()).unwrap_or_default();
                let ask = Ask::new("Music", "Type a path, or nothing for silence.", move |typed, shared| {
                    *path(&mut shared.preferences) = (!typed.is_empty()).then(|| typed.into());
                    shared.save_preferences();
                    Ok(Next::Close)
                });
                return Next::open(ask.starting_with(&now));
            }
            Setting::Key(command) => self.binding = Some(command),
            Setting::Edit(command) => {
                shared.answer(Given::Edit(command));
            }
            Setting::Grid => return Next::open(CommandLine::with("grid ")),
        }
        shared.save_preferences();
        Next::Stay
    }
}

impl View for SettingsScreen {
    fn refresh(&mut self, shared: &mut Shared) {
        let preferences = &shared.preferences;
        let switch = |name, detail, switch: fn(&mut Preferences) -> &mut bool| {
            row(name, detail, on_or_off(*switch(&mut preferences.clone())), Setting::Switch(switch))
        };
        let path = |name, detail, path: fn(&mut Preferences) -> &mut Option<PathBuf>| {
            row(
                name,
                detail,
                path(&mut preferences.clone()).as_ref().map_or("none".into(), |it| it.display().to_string()),
                Setting::Path(path),
            )
        };
        let app = [
            row("Theme", "for a dark or light terminal, or no colour", preferences.theme, Setting::Theme),
            switch("Plain ASCII", "no box-drawing or other symbols", |it| &mut it.ascii),
            switch("Mouse", "off lets the terminal select text", |it| &mut it.mouse),
            switch("Hints", "a tip as each rule first comes up", |it| &mut it.hints),
            switch("Odds", "your chance of winning, beside each option", |it| &mut it.odds),
            switch("Every step", "wait for a key even where there is nothing to decide", |it| &mut it.every_step),
            row("Animation speed", "how fast autoplay goes, from 1 to 5", preferences.speed, Setting::Speed),
            switch("Hand back", "autoplay stops when death is near", |it| &mut it.hand_back),
            path("Music player", "a program that plays a file, such as mpv", |it| &mut it.music_player),
            path("Music folder", "where your tracks for lairs are", |it| &mut it.music_folder),
        ];
        let keys = BINDINGS.iter().map(|it| {
            row(&format!("Key: {}", it.word), it.help, it.command.key(preferences), Setting::Key(it.command))
        });
        let entries;
        (entries, self.settings) = app.into_iter().chain(campaign_rows(shared)).chain(keys).unzip();
        self.menu.refill(entries);
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let inside = widgets::popup(frame, area, "Settings", (WIDTH, self.menu.height(WIDTH) as u16), &shared.theme());
        self.menu.draw(frame, inside, &shared.theme(), Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        if let Some(command) = self.binding.take() {
            if let Some(key) = typed(key) {
                let bound = shared.preferences.bind(command, key);
                shared.report(bound);
                shared.save_preferences();
            }
            return Next::Stay;
        }
        match (self.menu.key(key), key.code, self.menu.selected()) {
            (Picked::Entry(index), ..) | (Picked::Ignored, KeyCode::Char(' '), Some(index)) => {
                self.change(index, shared)
            }
            (Picked::Ignored, KeyCode::Esc | KeyCode::Char('q'), _) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        if let Picked::Entry(index) = self.menu.mouse(mouse) { self.change(index, shared) } else { Next::Stay }
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        match self.binding {
            Some(_) => hints([("Any key", "becomes the new key"), ("Esc", "keep the old one")]),
            None => hints([("Enter", "change"), ("↑↓", "choose"), ("/", "filter"), ("Esc", "back")]),
        }
    }
}
