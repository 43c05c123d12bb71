//! Turns keys into an answer for each kind of prompt.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};

use super::filling::Filling;
use super::keys::Letters;
use super::listing::OptionMenu;
use super::town;
use super::turning::Turning;
use crate::dice::Pair;
use crate::game::{Asked, Game, Given, WaitingPrompt};
use crate::rules::{Nudge, Opt, Question};
use crate::session::Session;
use crate::state::{DiceMode, Direction, Ending};
use crate::store::preferences::Preferences;
use crate::tui::commands::{arrows, typed};
use crate::tui::view::{Hint, Next, Shared, hints};
use crate::tui::views::saves;
use crate::tui::widgets::Picked;

#[derive(Default)]
pub enum Answering {
    Choice(OptionMenu),
    Strike(OptionMenu, Turning),
    Placing,
    /// The faces typed so far or, after `=`, the total.
    Roll {
        faces: Vec<u8>,
        total: Option<String>,
    },
    Form(Filling),
    #[default]
    Over,
}

impl Answering {
    pub fn begin(&mut self, session: &Session, letters: &mut Letters, preferences: &Preferences) {
        let mut listing = |question| OptionMenu::new(session, question, self.listing(), letters, preferences);
        *self = match &session.game().waiting().asked {
            Asked::Choice { question: question @ Question::Strike { roll, shift, .. }, .. } => {
                let mut strikes = listing(question);
                // The arrows turn the dice here, so this must not look like a cursor.
                strikes.menu.pointer = Some('↵');
                Self::Strike(strikes, Turning::new(*roll, *shift))
            }
            Asked::Choice { question: Question::PlaceRoom(_) | Question::PlaceExits { .. }, .. } => Self::Placing,
            Asked::Choice { question, .. } => Self::Choice(listing(question)),
            Asked::Roll { .. } => Self::Roll { faces: Vec::new(), total: None },
            Asked::Form(form) => Self::Form(Filling::new(form, session)),
            Asked::Over => Self::Over,
        }
    }

    pub fn listing(&self) -> Option<&OptionMenu> {
        if let Self::Choice(listing) | Self::Strike(listing, _) = self { Some(listing) } else { None }
    }

    pub fn listing_mut(&mut self) -> Option<&mut OptionMenu> {
        if let Self::Choice(listing) | Self::Strike(listing, _) = self { Some(listing) } else { None }
    }

    pub fn selected(&self) -> Option<&Opt> {
        self.listing()?.selected()
    }

    /// Whether a key is text here, and so no command. An empty field still takes `:`.
    pub fn wants(&self, key: KeyEvent) -> bool {
        match self {
            Self::Form(fields) => !(fields.takes_a_command() && typed(key) == Some(':')),
            Self::Choice(listing) => listing.menu.is_filtering(),
            Self::Placing => matches!(typed(key), Some('H' | 'J' | 'K' | 'L')),
            _ => false,
        }
    }

    /// Whether the list needs the page keys more than the story does.
    pub fn is_long(&self, waiting: &WaitingPrompt) -> bool {
        self.listing().is_some_and(|it| it.menu.entries.len() > 16) && waiting.question() != Some(&Question::Lair)
    }

    pub fn paste(&mut self, text: &str) {
        if let Self::Form(fields) = self {
            fields.paste(text);
        }
    }

    /// None if the mouse was not on the options.
    pub fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Option<Next> {
        let listing = self.listing_mut()?;
        match listing.menu.mouse(mouse) {
            Picked::Entry(row) => Some(listing.pick(row, shared)),
            Picked::Moved => Some(Next::Stay),
            Picked::Ignored => None,
        }
    }

    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self {
            Self::Choice(listing) => match (listing.menu.key(key), key.code, listing.way_back()) {
                (Picked::Entry(row), ..) | (Picked::Ignored, KeyCode::Esc, Some(row)) => {
                    return listing.pick(row, shared);
                }
                _ => {}
            },
            Self::Strike(listing, turning) => return strike(listing, turning, key, shared),
            Self::Placing => place(key, shared),
            Self::Roll { faces, total } => roll(faces, total, key, shared),
            Self::Form(fields) => fields.key(key, shared),
            Self::Over if key.code == KeyCode::Esc => return saves::leave(shared),
            Self::Over if key.code == KeyCode::Enter && shared.session.as_ref().is_some_and(Session::died_fighting) => {
                return crate::tui::history::FightPage::open_the_last(shared);
            }
            Self::Over if key.code == KeyCode::Enter => return saves::play_on(shared),
            Self::Over => {}
        }
        Next::Stay
    }

    /// The attack, by either side, that a key starts: a player with their own dice has often rolled it already.
    pub fn attack_begun_by(&self, key: KeyEvent, game: &Game) -> Option<Opt> {
        let is_face = matches!(typed(key), Some('1'..='6')) && game.state().settings().dice == DiceMode::Own;
        let is_heard = is_face && !self.wants(key) && game.waiting().question() == Some(&Question::Fight);
        self.selected().filter(|option| is_heard && matches!(option, Opt::Attack(_) | Opt::Continue)).cloned()
    }

    pub fn hints(&self, game: &Game) -> Vec<Hint> {
        let waiting = game.waiting();
        match (self, &waiting.asked) {
            (Self::Choice(it), _) if it.menu.is_filtering() => hints([("Enter", "do it"), ("Esc", "stop filtering")]),
            (Self::Choice(it), _) => {
                let mut all = hints([("Enter", "do it"), ("↑↓", "choose")]);
                if it.way_back().is_some() {
                    all.push(("Esc".into(), if town::closes_behind(game) { "leave for this visit" } else { "back" }));
                }
                if self.is_long(waiting) {
                    all.push(("/".into(), "filter"));
                }
                all
            }
            (Self::Strike(..), _) => match waiting.options().len() {
                1 => hints([("Enter", "strike"), ("←→↑↓", "turn the dice")]),
                most => hints([("Enter", "strike"), (&format!("1-{most}"), "strike with"), ("←→↑↓", "turn the dice")]),
            },
            (Self::Placing, Asked::Choice { question: Question::PlaceRoom(_), .. }) => {
                hints([("Enter", "accept"), ("←→↑↓", "nudge"), ("HJKL", "resize")])
            }
            (Self::Placing, _) => hints([("Enter", "accept"), ("←→↑↓", "nudge")]),
            (Self::Roll { total: Some(_), .. }, _) => hints([("Enter", "give the total"), ("Esc", "faces")]),
            (_, Asked::Roll { total_will_do: true, .. }) => {
                hints([("1-6", "faces"), ("=", "total"), ("Space", "app rolls")])
            }
            (Self::Roll { .. }, _) => hints([("1-6", "faces"), ("Space", "app rolls")]),
            (Self::Form(fields), _) => fields.hints(),
            (Self::Over, _) if game.state().campaign.ending == Some(Ending::Legend) => {
                hints([("Enter", "play on"), ("Esc", "title screen")])
            }
            (Self::Over, _) => hints([("Esc", "title screen")]),
        }
    }
}

/// The pair that each strike turns the dice to.
fn pairs(game: &Game) -> Vec<Pair> {
    let pair = |option: &Opt| {
        if let Opt::Strike(strike) = option {
            Some(game.state().adventurer().manoeuvres[strike.manoeuvre].pair)
        } else {
            None
        }
    };
    game.waiting().options().iter().filter_map(pair).collect()
}

fn strike(listing: &mut OptionMenu, turning: &mut Turning, key: KeyEvent, shared: &mut Shared) -> Next {
    let pairs = shared.game().map(pairs).unwrap_or_default();
    match arrows(key) {
        KeyCode::Left | KeyCode::Right => turning.on_secondary = arrows(key) == KeyCode::Right,
        way @ (KeyCode::Up | KeyCode::Down) => {
            if let Err(why) = turning.turn(if way == KeyCode::Up { 1 } else { -1 }) {
                shared.say(why);
            }
            if let Some(row) = pairs.iter().position(|&pair| pair == turning.now) {
                listing.menu.select(row);
            }
        }
        KeyCode::Esc => turning.now = turning.rolled,
        KeyCode::Enter if turning.now != turning.rolled && !pairs.contains(&turning.now) => {
            let now = turning.now;
            shared.say(format!("{now} is none of your manoeuvres. Keep turning, or press a manoeuvre's number."));
        }
        KeyCode::Enter | KeyCode::Char('0'..='9') => match listing.menu.key(key) {
            Picked::Entry(row) => return listing.pick(row, shared),
            _ => shared.say("Strike first, with Enter or a manoeuvre's number. Damage comes after."),
        },
        _ => {}
    }
    Next::Stay
}

fn place(key: KeyEvent, shared: &mut Shared) {
    let resizes = key.modifiers.contains(KeyModifiers::SHIFT) || typed(key).is_some_and(|c| c.is_ascii_uppercase());
    let nudge = |way| Opt::Nudge(if resizes { Nudge::Resize(way) } else { Nudge::Move(way) });
    let lower = typed(key).map_or(key, |c| KeyCode::Char(c.to_ascii_lowercase()).into());
    let option = match arrows(lower) {
        KeyCode::Up => nudge(Direction::North),
        KeyCode::Right => nudge(Direction::East),
        KeyCode::Down => nudge(Direction::South),
        KeyCode::Left => nudge(Direction::West),
        KeyCode::Char(' ') => Opt::Nudge(Nudge::NextExit),
        KeyCode::Char('+') => Opt::Nudge(Nudge::AddExit),
        KeyCode::Char('-') => Opt::Nudge(Nudge::RemoveExit),
        KeyCode::Enter => Opt::Accept,
        KeyCode::Esc => Opt::Back,
        _ => return,
    };
    shared.choose(&option);
}

fn roll(faces: &mut Vec<u8>, total: &mut Option<String>, key: KeyEvent, shared: &mut Shared) {
    let asked = shared.game().map(|game| &game.waiting().asked);
    let Some(&Asked::Roll { dice, total_will_do, .. }) = asked else { return };
    match (total.as_mut(), key.code) {
        (Some(digits), KeyCode::Char(digit @ '0'..='9')) if digits.len() < 4 => digits.push(digit),
        (Some(digits), KeyCode::Enter) => {
            shared.answer(Given::Total(digits.parse().unwrap_or(0)));
        }
        (Some(digits), KeyCode::Backspace) if !digits.is_empty() => {
            digits.pop();
        }
        (_, KeyCode::Backspace | KeyCode::Esc) => {
            *total = None;
            faces.pop();
        }
        (None, KeyCode::Char('=')) if total_will_do => *total = Some(String::new()),
        (None, KeyCode::Char('=')) => shared.say("The faces matter for this roll, so a total will not do."),
        (None, KeyCode::Char(' ')) => {
            shared.answer(Given::AppRolls);
        }
        (None, KeyCode::Char(face @ '1'..='6')) => {
            faces.push(face as u8 - b'0');
            if faces.len() == usize::from(dice.count) {
                shared.answer(Given::Faces(std::mem::take(faces)));
            }
        }
        (None, KeyCode::Char('0'..='9') | KeyCode::Enter) => {
            shared.say("Type each face, from 1 to 6, or press Space to let the app roll.")
        }
        _ => {}
    }
}
