//! The key for each row of a prompt.
//!
//! Digits are exits while exploring, and never pick an option in a fight, where a player may be typing dice.

use super::listing::RowAction;
use crate::codex::ItemKind;
use crate::game::Game;
use crate::rules::{Opt, Question};
use crate::store::preferences::Preferences;
use crate::tui::commands::Command;

const SPARE_LETTERS: &str = "abcdefvxy";

pub fn of(deeds: &[RowAction], game: &Game, preferences: &Preferences) -> Vec<Option<char>> {
    let spare = match game.waiting().question() {
        Some(Question::Explore | Question::Fight) => SPARE_LETTERS,
        // The rooms have numbers of their own.
        Some(Question::Walk) => "abcdefgnprstvwxy",
        Some(Question::At(_) | Question::Sell { .. }) => "123456789abcdefgnprtvwxy",
        // It looks like any other list, and one key would drop something.
        Some(Question::Pack) => "",
        _ => "123456789",
    };
    let mut keys: Vec<Option<char>> = Vec::new();
    let is_free =
        |key: &char, keys: &[Option<char>]| !keys.contains(&Some(*key)) && Command::on(*key, preferences).is_none();
    for deed in deeds {
        keys.push(match deed.option() {
            Some(Opt::Pack) => Some(Command::Pack.key(preferences)),
            Some(option) => own_key(game, option).filter(|key| is_free(key, &keys)),
            None => (*deed == RowAction::TakeBack).then_some('-'),
        });
    }
    for (index, deed) in deeds.iter().enumerate() {
        if keys[index].is_none() && !matches!(deed.option(), None | Some(Opt::Exit(_) | Opt::Back | Opt::Continue)) {
            keys[index] = spare.chars().find(|key| is_free(key, &keys));
        }
    }
    keys
}

fn own_key(game: &Game, option: &Opt) -> Option<char> {
    let state = game.state();
    let fighting = game.waiting().question() == Some(&Question::Fight);
    Some(match *option {
        Opt::Exit(exit) if state.run.level.exits[exit].label == 10 => '0',
        Opt::Exit(exit) => return char::from_digit(state.run.level.exits[exit].label.into(), 10),
        Opt::Yes => 'y',
        Opt::No => 'n',
        Opt::Stairs => '>',
        Opt::Town => '<',
        Opt::SearchShaft | Opt::Sell | Opt::Barter => 's',
        Opt::AddValuables => 'a',
        Opt::Leave if game.waiting().question() == Some(&Question::Town) => '9',
        Opt::Walk => 'w',
        Opt::Call(_) => 'g',
        Opt::Throw(_) => 't',
        Opt::Bash(_) => 'b',
        Opt::Use(thing) if fighting && state.run.pack.things[thing].item.kind == ItemKind::Potion => 'p',
        Opt::Use(thing) if fighting && state.run.pack.things[thing].item.kind == ItemKind::Scroll => 'r',
        _ => return None,
    })
}
