//! The real screen code against a buffer. `INSTA_UPDATE=always cargo test tui` rewrites the snapshots.

mod bot;
mod history;
mod keys;
mod paper;
mod screens;
mod telling;
mod town;

use std::sync::mpsc;

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;

use super::app::App;
use crate::codex::{Id, Source};
use crate::session::Session;
use crate::state::{DiceMode, MapMode, Settings, State, Tables};
use crate::store::preferences::Preferences;
use crate::store::{NewCampaign, Store};

const SIZES: [(u16, u16); 2] = [(80, 24), (120, 36)];

struct Player {
    app: App,
    _folder: tempfile::TempDir,
}

impl Player {
    /// At the title screen, with nothing played.
    fn new() -> Self {
        Self::with(|_| None)
    }

    fn with(open: impl FnOnce(&Store) -> Option<Session>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(Some(folder.path().to_owned())).unwrap();
        // Odds come from another thread, in their own time.
        store.save_preferences(&Preferences { hints: false, odds: false, ..Preferences::default() }).unwrap();
        let session = open(&store);
        Self { app: App::new(store, session, false, mpsc::channel().0), _folder: folder }
    }

    /// At the top of a small dungeon, with typed dice, so that no screen depends on the bundled tables.
    fn in_dungeon() -> Self {
        Self::with(|store| {
            let pack = store.pack_folder(&Id::of("screens"));
            std::fs::create_dir_all(&pack).unwrap();
            std::fs::write(pack.join("pack.toml"), include_str!("../../../tests/samples/packs/toll-house.toml"))
                .unwrap();
            let sheet = Source::new("sheet", include_str!("sheet.toml")).parse().unwrap();
            let settings = Settings { dice: DiceMode::Own, ..Settings::default() };
            let new = NewCampaign {
                name: "Wren".into(),
                seed: Some(1),
                settings,
                packs: vec![Id::of("screens")],
                sheet: Some(sheet),
                ..Default::default()
            };
            store.create(&new).unwrap();
            Session::open(store, "Wren").ok()
        })
    }

    /// In the Toll Room, with its keeper.
    fn in_fight() -> Self {
        let mut player = Self::in_dungeon();
        player.press("\n33").press("143").press("4").press("25");
        player
    }

    /// At the top of a dungeon from the player's book.
    fn on_paper(map: MapMode) -> Self {
        Self::with(|store| {
            let settings = Settings { dice: DiceMode::Own, tables: Tables::Book, map, ..Settings::default() };
            let sheet = Some(Source::new("sheet", "manoeuvres = [\"2-3 Lunge D6\"]").parse().unwrap());
            store.create(&NewCampaign { name: "Wren".into(), settings, sheet, ..Default::default() }).unwrap();
            Session::open(store, "Wren").ok()
        })
    }

    /// Puts a file where the campaigns' folder was, so that no save can succeed.
    fn break_saves(&mut self) -> &mut Self {
        let campaigns = self.app.shared.store.root().join("campaigns");
        std::fs::rename(&campaigns, campaigns.with_extension("moved")).unwrap();
        std::fs::write(campaigns, "").unwrap();
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            self.app.handle(&Event::Key(KeyEvent::from(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                key => KeyCode::Char(key),
            })));
        }
        self
    }

    fn buffer(&mut self, (width, height): (u16, u16)) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone()
    }

    fn screen(&mut self, size: (u16, u16)) -> String {
        let buffer = self.buffer(size);
        let rows =
            buffer.content.chunks(size.0.into()).map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen(SIZES[1]);
        assert!(screen.contains(text), "`{text}` is not on the screen:\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        let screen = self.screen(SIZES[1]);
        assert!(!screen.contains(text), "`{text}` is on the screen:\n{screen}");
        self
    }

    /// The Markdown chronicle, exported from the screen of play.
    fn chronicle(&mut self) -> String {
        self.press("Hxm\x1b\x1b");
        std::fs::read_to_string(self.app.shared.store.root().join("exports/wren/chronicle.md")).unwrap()
    }

    fn state(&self) -> &State {
        self.app.shared.session.as_ref().unwrap().game().state()
    }
}
