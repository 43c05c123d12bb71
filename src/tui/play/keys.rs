//! The key for each row of a prompt.
//!
//! Digits are exits while exploring, and never pick an option in a fight, where a player may be typing dice. A letter
//! keeps its meaning for as long as a room or a fight lasts, and those that have a meaning of their own are never lent.

use super::listing::RowAction;
use crate::codex::ItemKind;
use crate::codex::notation::Effect;
use crate::game::Game;
use crate::rules::{Opt, Question};
use crate::state::State;
use crate::store::preferences::Preferences;
use crate::tui::commands::Command;

/// The letters that have been given out, to which options.
#[derive(Default)]
pub struct Letters {
    room: Given<(u8, usize)>,
    fight: Given<u32>,
}

#[derive(Default)]
struct Given<Scene> {
    scene: Scene,
    letters: Vec<(String, char)>,
}

impl<Scene: PartialEq> Given<Scene> {
    fn during(&mut self, scene: Scene) -> &mut Vec<(String, char)> {
        if self.scene != scene {
            *self = Self { scene, letters: Vec::new() };
        }
        &mut self.letters
    }
}

impl Letters {
    pub fn of(&mut self, deeds: &[RowAction], game: &Game, preferences: &Preferences) -> Vec<Option<char>> {
        let (state, waiting, mut fresh) = (game.state(), game.waiting(), Vec::new());
        let (spare, given) = match waiting.question() {
            Some(Question::Explore) => ("cdefvxynEGIMOP", self.room.during((state.depth(), state.run.here))),
            Some(Question::Fight) => ("cdefvxynEGIMOP", self.fight.during(state.run.tally.fights)),
            // The rooms have numbers of their own.
            Some(Question::Walk) => ("abcdefgnprstvwxy", &mut fresh),
            Some(Question::At(_) | Question::Sell { .. }) => ("123456789abcdefgnprtvwxy", &mut fresh),
            // It looks like any other list, and one key would drop something.
            Some(Question::Pack) => ("", &mut fresh),
            _ => ("123456789", &mut fresh),
        };
        let id = |option: &Opt| match waiting.options().iter().position(|offered| offered == option) {
            Some(index) => waiting.choices()[index].id.clone(),
            None => format!("{option:?}"),
        };
        let mut give = |option: &Opt, letters: &str| {
            let id = id(option);
            let is_free = |key: &char| given.iter().all(|it| it.1 != *key) && Command::on(*key, preferences).is_none();
            let kept = given.iter().find(|it| it.0 == id).map(|it| it.1);
            let new = letters.chars().find(is_free).filter(|_| kept.is_none());
            given.extend(new.map(|key| (id, key)));
            kept.or(new)
        };
        let own = |deed: &RowAction| match deed.option() {
            Some(Opt::Pack) => Some(Command::Pack.key(preferences)),
            // Its number is on the map, and is used again once it has been taken.
            Some(&Opt::Exit(exit)) => match state.run.level.exits[exit].label {
                10 => Some('0'),
                label => char::from_digit(label.into(), 10),
            },
            Some(option) => give(option, &String::from_iter(own_key(game, option))),
            None => (*deed == RowAction::TakeBack).then_some('-'),
        };
        let own: Vec<_> = deeds.iter().map(own).collect();
        let lent = |(deed, own): (&RowAction, Option<char>)| match deed.option() {
            None | Some(Opt::Exit(_) | Opt::Back | Opt::Continue) => own,
            Some(option) => own.or_else(|| give(option, spare)),
        };
        deeds.iter().zip(own).map(lent).collect()
    }
}

/// The weakest, so that the key means the same from fight to fight and wastes least.
fn healing_potion(state: &State) -> Option<usize> {
    let heals = |effect: &Effect| matches!(effect, Effect::Heal(_) | Effect::HealFully);
    let potions = state.run.pack.each(|it| it.item.kind == ItemKind::Potion && it.item.script.any_effect(heals));
    potions.min_by_key(|(_, it)| it.item.price.as_deref().copied()).map(|(index, _)| index)
}

fn own_key(game: &Game, option: &Opt) -> Option<char> {
    let state = game.state();
    let fighting = game.waiting().question() == Some(&Question::Fight);
    Some(match *option {
        Opt::Yes => 'y',
        Opt::No => 'n',
        Opt::Stairs => '>',
        Opt::Town => '<',
        Opt::SearchShaft | Opt::Sell | Opt::Barter => 's',
        Opt::AddValuables | Opt::Attack(_) => 'a',
        Opt::Leave if game.waiting().question() == Some(&Question::Town) => '9',
        Opt::Walk => 'w',
        Opt::Call(_) => 'g',
        Opt::Throw(_) => 't',
        Opt::Bash(_) => 'b',
        Opt::Use(thing) if fighting && Some(thing) == healing_potion(state) => 'p',
        Opt::Use(thing) if fighting && state.run.pack.things[thing].item.kind == ItemKind::Scroll => 'r',
        _ => return None,
    })
}
