//! Turns keys into an answer for each kind of prompt.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseEvent};

use super::filling::Filling;
use super::options;
use super::turning::Turning;
use crate::dice::Pair;
use crate::game::{Asked, Game, Given, Posed};
use crate::rules::{Nudge, Opt, Question};
use crate::state::{DiceMode, Direction};
use crate::store::Session;
use crate::store::preferences::Preferences;
use crate::tui::commands::{arrows, typed};
use crate::tui::view::{Hint, Next, Shared, hints};
use crate::tui::views::Pack;
use crate::tui::widgets::{Menu, Picked};

#[derive(Default)]
pub enum Answering {
    /// With the prompt's key, so that the cursor can stay put when the same list comes round again.
    Choice(Menu, String),
    Strike(Menu, Turning),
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

/// Answers with an option, if the prompt has it.
pub fn choose(option: &Opt, shared: &mut Shared) -> Next {
    let index =
        shared.session.as_ref().and_then(|session| session.game().posed().options().iter().position(|it| it == option));
    index.map_or(Next::Stay, |index| pick(index, shared))
}

fn pick(index: usize, shared: &mut Shared) -> Next {
    let Some(posed) = shared.session.as_ref().map(|session| session.game().posed()) else { return Next::Stay };
    if posed.options()[index] == Opt::Pack {
        return Next::open(Pack::default());
    }
    shared.answer(Given::Option(posed.choices()[index].id.clone()));
    Next::Stay
}

impl Answering {
    pub fn begin(&mut self, session: &Session, preferences: &Preferences) {
        let (game, posed) = (session.game(), session.game().posed());
        let entries = || options::entries(game, preferences);
        *self = match (&posed.asked, std::mem::take(self)) {
            (Asked::Choice { question: Question::Strike { roll, shift, .. }, .. }, _) => {
                Self::Strike(Menu::new(entries()), Turning::new(*roll, *shift))
            }
            (Asked::Choice { question: Question::PlaceRoom(_) | Question::PlaceExits { .. }, .. }, _) => Self::Placing,
            (
                Asked::Choice { question: Question::Modules | Question::At(_) | Question::Begin, .. },
                Self::Choice(mut menu, key),
            ) if key == posed.key => {
                // Stay on the same line only if it still means the same, so that Enter never buys something else.
                let label = |text: &str| text.trim_start_matches("[x]").trim_start_matches("[ ]").to_owned();
                let was = menu.selected().map(|index| label(&menu.entries[index].text));
                menu = Menu::new(entries());
                menu.select(menu.entries.iter().position(|entry| Some(label(&entry.text)) == was).unwrap_or(0));
                Self::Choice(menu, key)
            }
            (Asked::Choice { .. }, _) => Self::Choice(Menu::new(entries()), posed.key.clone()),
            (Asked::Roll { .. }, _) => Self::Roll { faces: Vec::new(), total: None },
            (Asked::Form(form), _) => Self::Form(Filling::new(form, session)),
            (Asked::Over, _) => Self::Over,
        }
    }

    pub fn menu(&self) -> Option<&Menu> {
        if let Self::Choice(menu, _) | Self::Strike(menu, _) = self { Some(menu) } else { None }
    }

    pub fn selected<'p>(&self, posed: &'p Posed) -> Option<&'p Opt> {
        posed.options().get(self.menu()?.selected()?)
    }

    /// Whether a key is text here, and so no command. A blank form still takes `:`.
    pub fn wants(&self, key: KeyEvent) -> bool {
        match self {
            Self::Form(fields) => !(fields.is_untouched() && typed(key) == Some(':')),
            Self::Choice(menu, _) => menu.is_filtering(),
            Self::Placing => matches!(typed(key), Some('H' | 'J' | 'K' | 'L')),
            _ => false,
        }
    }

    /// Whether the list needs the page keys more than the story does.
    pub fn is_long(&self) -> bool {
        self.menu().is_some_and(|menu| menu.entries.len() > 16)
            && !matches!(self, Self::Choice(_, key) if key == "lair")
    }

    pub fn paste(&mut self, text: &str) {
        if let Self::Form(fields) = self {
            fields.paste(text);
        }
    }

    /// None if the mouse was not on the options.
    pub fn mouse(&mut self, mouse: MouseEvent, shared: &mut Shared) -> Option<Next> {
        let (Self::Choice(menu, _) | Self::Strike(menu, _)) = self else { return None };
        match menu.mouse(mouse) {
            Picked::Entry(index) => Some(pick(index, shared)),
            Picked::Moved => Some(Next::Stay),
            Picked::Ignored => None,
        }
    }

    pub fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        match self {
            Self::Choice(menu, _) => match (menu.key(key), key.code) {
                (Picked::Entry(index), _) => return pick(index, shared),
                (Picked::Ignored, KeyCode::Esc) => return choose(&Opt::Back, shared),
                _ => {}
            },
            Self::Strike(menu, turning) => return strike(menu, turning, key, shared),
            Self::Placing => return place(key, shared),
            Self::Roll { faces, total } => roll(faces, total, key, shared),
            Self::Form(fields) => fields.key(key, shared),
            Self::Over if key.code == KeyCode::Esc => return Next::Close,
            Self::Over => {}
        }
        Next::Stay
    }

    /// The attack that a key starts: a player with their own dice has often rolled it already.
    pub fn attack_begun_by(&self, key: KeyEvent, game: &Game) -> Option<Opt> {
        let is_face = matches!(typed(key), Some('1'..='6')) && game.state().settings().dice == DiceMode::Own;
        self.selected(game.posed())
            .filter(|option| is_face && !self.wants(key) && matches!(option, Opt::Attack(_)))
            .cloned()
    }

    pub fn hints(&self, posed: &Posed) -> Vec<Hint> {
        match (self, &posed.asked) {
            (Self::Choice(menu, _), _) if menu.is_filtering() => hints([("Enter", "do it"), ("Esc", "stop filtering")]),
            (Self::Choice(..), _) if posed.options().contains(&Opt::Back) => {
                hints([("Enter", "do it"), ("↑↓", "choose"), ("Esc", "back")])
            }
            (Self::Choice(..), _) => hints([("Enter", "do it"), ("↑↓", "choose")]),
            (Self::Strike(..), _) => hints([("Enter", "strike"), ("1-3", "manoeuvre"), ("←→↑↓", "turn")]),
            (Self::Placing, _) => hints([("Enter", "accept"), ("←→↑↓", "nudge")]),
            (Self::Roll { total: Some(_), .. }, _) => hints([("Enter", "give the total"), ("Esc", "faces")]),
            (_, Asked::Roll { total_will_do: true, .. }) => {
                hints([("1-6", "faces"), ("=", "total"), ("Space", "app rolls")])
            }
            (Self::Roll { .. }, _) => hints([("1-6", "faces"), ("Space", "app rolls")]),
            (Self::Form(fields), _) => fields.hints(),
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
    game.posed().options().iter().filter_map(pair).collect()
}

fn strike(menu: &mut Menu, turning: &mut Turning, key: KeyEvent, shared: &mut Shared) -> Next {
    let pairs = shared.session.as_ref().map(|session| pairs(session.game())).unwrap_or_default();
    let on_a_pair = pairs.iter().position(|&pair| pair == turning.now);
    match arrows(key) {
        KeyCode::Left | KeyCode::Right => turning.on_secondary = arrows(key) == KeyCode::Right,
        way @ (KeyCode::Up | KeyCode::Down) => {
            turning.turn(if way == KeyCode::Up { 1 } else { -1 }).unwrap_or_else(|why| shared.say(why));
            pairs.iter().position(|&pair| pair == turning.now).into_iter().for_each(|index| menu.select(index));
        }
        KeyCode::Esc => turning.now = turning.rolled,
        KeyCode::Enter if turning.now != turning.rolled && on_a_pair.is_none() => {
            shared.say(format!(
                "{} is none of your manoeuvres. Keep turning, or press a manoeuvre's number.",
                turning.now
            ));
        }
        KeyCode::Enter => return menu.selected().map_or(Next::Stay, |index| pick(index, shared)),
        code => {
            if let Some(index) = menu.entries.iter().position(|entry| entry.key.map(KeyCode::Char) == Some(code)) {
                menu.select(index);
                turning.now = if turning.rolled == Pair::PRIME { turning.rolled } else { pairs[index] };
            }
        }
    }
    Next::Stay
}

fn place(key: KeyEvent, shared: &mut Shared) -> Next {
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
        _ => return Next::Stay,
    };
    choose(&option, shared)
}

fn roll(faces: &mut Vec<u8>, total: &mut Option<String>, key: KeyEvent, shared: &mut Shared) {
    let asked = shared.session.as_ref().map(|session| &session.game().posed().asked);
    let Some(&Asked::Roll { dice, total_will_do, .. }) = asked else { return };
    match (total.as_mut(), key.code) {
        (Some(digits), KeyCode::Char(digit @ '0'..='9')) if digits.len() < 4 => digits.push(digit),
        (Some(digits), KeyCode::Enter) => drop(shared.answer(Given::Total(digits.parse().unwrap_or(0)))),
        (Some(digits), KeyCode::Backspace) if !digits.is_empty() => drop(digits.pop()),
        (_, KeyCode::Backspace | KeyCode::Esc) => drop((total.take(), faces.pop())),
        (None, KeyCode::Char('=')) if total_will_do => *total = Some(String::new()),
        (None, KeyCode::Char('=')) => shared.say("The faces matter for this roll, so a total will not do."),
        (None, KeyCode::Char(' ')) => drop(shared.answer(Given::AppRolls)),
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
