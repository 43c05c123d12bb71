//! The full-screen app. It holds no rules: it shows the state, and picks from what the engine offers.
//!
//! Screens and pop-ups are a stack of [`view::View`]s. One table, in `commands`, feeds the keys, the hint bar, help
//! and the manual.

mod app;
mod commands;
mod glyphs;
mod history;
mod music;
mod play;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod view;
mod views;
mod widgets;

use std::sync::mpsc::{self, RecvTimeoutError, Sender};

use anyhow::{Context, Result};
use crossterm::event::Event;

use app::App;
use music::Music;
use terminal::{Input, Keyboard, Screen};
use views::notes::is_for_the_editor;

use crate::rules::lair::Scene;
use crate::session::Session;
use crate::store::Store;

/// What the main loop sleeps until.
pub enum Wake {
    Input(std::io::Result<Event>),
    /// Work on another thread has something to show.
    Redraw,
    Suspend,
    #[cfg_attr(windows, expect(dead_code, reason = "only a Unix signal asks for it"))]
    Terminate,
}

/// Returns what the player has yet to be told.
pub fn run(store: Store, session: Option<Session>) -> Result<Vec<String>> {
    let (waker, wakes) = mpsc::channel();
    let no_colour = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let mut app = App::new(store, session, no_colour, waker.clone());
    app.has_few_glyphs = terminal::has_few_glyphs();
    let served = serve(&mut app, waker, &wakes);
    app.quit();
    served.and(app.shared.session.map_or(Ok(Vec::new()), Session::close))
}

/// Draws and takes keys, until the app is left or is told to end.
fn serve(app: &mut App, waker: Sender<Wake>, wakes: &mpsc::Receiver<Wake>) -> Result<()> {
    #[cfg(unix)]
    terminal::watch_signals(waker.clone())?;
    let mut screen = Screen::take()?;
    let read_on = read_input(waker);
    let mut music = Music::default();
    while app.is_running() {
        let game = app.shared.game();
        let track = game.and_then(|game| Scene::of(game.codex(), game.state())?.site.music.as_ref());
        let played = music.follow(track, &app.shared.preferences);
        app.shared.report(played);
        screen.capture_mouse(app.shared.preferences.mouse)?;
        screen.draw(|frame| app.draw(frame))?;
        let first = match app.until_tick() {
            Some(until_tick) => wakes.recv_timeout(until_tick),
            None => wakes.recv().map_err(RecvTimeoutError::from),
        };
        if first.is_err() {
            app.tick();
        }
        // Keys that came in a burst are all answered before the next frame.
        for wake in first.into_iter().chain(wakes.try_iter()) {
            match wake {
                Wake::Input(Ok(event)) if is_for_the_editor(&event) => {
                    app.edit_outside(&mut screen);
                    read_on.send(()).ok();
                }
                Wake::Input(event) => app.handle(&event.context("cannot read the terminal")?),
                Wake::Redraw => {}
                Wake::Suspend => screen.suspend()?,
                Wake::Terminate => return Ok(()),
            }
        }
    }
    Ok(())
}

/// After the key for the player's editor it waits for word to read on, so as not to take the editor's keys.
fn read_input(waker: Sender<Wake>) -> Sender<()> {
    let (read_on, word) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = Input::new(Keyboard, cfg!(windows));
        loop {
            let event = input.read();
            let (failed, pauses) = (event.is_err(), event.as_ref().is_ok_and(is_for_the_editor));
            if waker.send(Wake::Input(event)).is_err() || failed || (pauses && word.recv().is_err()) {
                break;
            }
        }
    });
    read_on
}
