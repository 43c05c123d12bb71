//! The key for each option.
//!
//! Digits are exits while exploring, and never pick an option in a fight, where a player may be typing dice.

use crate::codex::ItemKind;
use crate::game::Game;
use crate::rules::{Nudge, Opt, Question};
use crate::store::preferences::Preferences;
use crate::tui::commands::Command;
use crate::tui::widgets::Entry;

const SPARE_LETTERS: &str = "abcdefvxy";

pub fn entries(game: &Game, preferences: &Preferences) -> Vec<Entry> {
    let posed = game.posed();
    let by_letter = matches!(posed.question(), Some(Question::Explore | Question::Fight));
    let mut keys: Vec<Option<char>> = Vec::new();
    let is_free =
        |key: &char, keys: &[Option<char>]| !keys.contains(&Some(*key)) && Command::on(*key, preferences).is_none();
    for option in posed.options() {
        let own = own_key(game, option).filter(|key| is_free(key, &keys));
        keys.push(if *option == Opt::Pack { Some(Command::Pack.key(preferences)) } else { own });
    }
    for (index, option) in posed.options().iter().enumerate() {
        if keys[index].is_none() && !matches!(option, Opt::Exit(_) | Opt::Back | Opt::Continue) {
            keys[index] = if by_letter { SPARE_LETTERS } else { "123456789" }.chars().find(|key| is_free(key, &keys));
        }
    }
    posed
        .choices()
        .iter()
        .zip(keys)
        .map(|(choice, key)| Entry { key, ..Entry::new(&choice.label.text, &choice.label.detail) })
        .collect()
}

fn own_key(game: &Game, option: &Opt) -> Option<char> {
    let state = game.state();
    let fighting = game.posed().question() == Some(&Question::Fight);
    Some(match *option {
        Opt::Exit(exit) => return char::from_digit(state.run.level.exits[exit].label.into(), 10),
        Opt::Yes => 'y',
        Opt::No => 'n',
        Opt::Stairs => '>',
        Opt::Town => '<',
        Opt::SearchShaft | Opt::Sell => 's',
        Opt::Walk => 'w',
        Opt::Call(_) => 'g',
        Opt::Throw(_) => 't',
        Opt::Bash(_) => 'b',
        Opt::Use(thing) if fighting && state.run.pack.things[thing].item.kind == ItemKind::Potion => 'p',
        Opt::Use(thing) if fighting && state.run.pack.things[thing].item.kind == ItemKind::Scroll => 'r',
        Opt::Nudge(Nudge::NextExit) => ' ',
        Opt::Nudge(Nudge::AddExit) => '+',
        Opt::Nudge(Nudge::RemoveExit) => '-',
        _ => return None,
    })
}
