//! Opening samples and damaged campaigns, and leaving one that is not saved.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::Rect;

use super::Confirm;
use super::title::open;
use crate::session::Session;
use crate::state::Ending;
use crate::store::SAMPLES;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::views::Ask;
use crate::tui::widgets::{self, Cursor, Menu, MenuEntry, Picked};

const WIDTH: u16 = 66;

pub fn open_or_offer_recovery(name: &str, shared: &mut Shared) -> Next {
    let play = open(name, shared);
    let recovery = play.is_err().then(|| shared.store.recovery(name).ok()).flatten();
    match (play, recovery) {
        (Err(error), Some(recovery)) => {
            let words = format!("{error}.\n\n{}\n\nRecover it? The damaged files are kept.", recovery.outlook());
            let name = name.to_owned();
            Next::open(Confirm::new("Damaged save", words, move |shared| {
                shared.store.recover(&name)?;
                open(&name, shared).map(Next::replace)
            }))
        }
        (play, _) => shared.report(play).map_or(Next::Stay, Next::open),
    }
}

/// Offers a legend a new campaign.
pub fn play_on(shared: &Shared) -> Next {
    let is_a_legend = |it: &&Session| it.game().state().campaign.ending == Some(Ending::Legend);
    let Some(legend) = shared.session.as_ref().filter(is_a_legend).map(|it| it.name().to_owned()) else {
        return Next::Stay;
    };
    let spare = shared.store.spare_name(&legend);
    let words = "This legend stays in the hall. Name a campaign in which they play on, with all that they own:";
    let ask = Ask::new("Play on", words, move |name, shared| {
        shared.store.play_on(&legend, name, None)?;
        open(name, shared).map(|_| Next::Play)
    });
    Next::open(ask.starting_with(&spare))
}

/// Goes back to the title screen.
pub fn leave(shared: &mut Shared) -> Next {
    once_saved(shared, "Leave", || Next::Title)
}

pub fn quit(shared: &mut Shared) -> Next {
    once_saved(shared, "Quit", || Next::Quit)
}

/// Tries a failed save again, and asks first if that fails too.
fn once_saved(shared: &mut Shared, verb: &str, next: fn() -> Next) -> Next {
    if let Some(session) = &mut shared.session
        && session.trouble().is_some()
    {
        session.save_now();
    }
    if shared.session.as_ref().and_then(Session::trouble).is_none() {
        return next();
    }
    let words = format!("{verb}, and lose what has happened since the last good save?");
    Next::open(Confirm::new("Not saved", words, move |_| Ok(next())))
}

pub struct Samples(Menu);

impl Default for Samples {
    fn default() -> Self {
        Self(Menu::new(SAMPLES.iter().map(|sample| MenuEntry::new(sample.name, sample.about)).collect()))
    }
}

fn open_sample(picked: Picked, shared: &mut Shared) -> Next {
    let Picked::Entry(index) = picked else { return Next::Stay };
    let play = shared.store.copy_sample(&SAMPLES[index]).and_then(|name| open(&name, shared));
    shared.report(play).map_or(Next::Stay, Next::replace)
}

impl View for Samples {
    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let size = (WIDTH, self.0.height(WIDTH) as u16);
        let inside = widgets::popup(frame, area, "Sample campaigns", size, &shared.theme());
        self.0.draw(frame, inside, &shared.theme(), Cursor::Shown);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self.0.key(key) {
            Picked::Ignored if matches!(key.code, KeyCode::Esc | KeyCode::Char('q')) => Next::Close,
            picked => open_sample(picked, shared),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Next {
        open_sample(self.0.mouse(mouse), shared)
    }

    fn hints(&self, _: &Shared) -> Vec<Hint> {
        hints([("Enter", "play a copy"), ("↑↓", "choose"), ("Esc", "back")])
    }

    fn is_popup(&self) -> bool {
        true
    }
}
