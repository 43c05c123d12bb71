//! Finding a name from a few letters, for the forms and the command line alike.

use indexmap::IndexSet;

use super::Book;
use crate::codex::notation::pattern;
use crate::codex::{Id, Item, ItemKind};
use crate::game::Game;
use crate::text::Topic;

/// An entry by its name, and as it would be typed in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub name: String,
    pub typed: String,
}

/// A name, and all that was typed with that name finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub name: String,
    pub line: String,
}

/// How some letters find a name, from the surest way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Whole,
    Start,
    /// By the starts of its words.
    Words,
    Slip,
}

pub fn finds(letters: &str, name: &str) -> Option<Match> {
    let (letters, name) = (Id::of(letters), Id::of(name));
    let mut words = name.split('-');
    if letters.is_empty() {
        None
    } else if letters == name {
        Some(Match::Whole)
    } else if name.starts_with(&*letters) {
        Some(Match::Start)
    } else {
        letters.split('-').all(|part| words.any(|word| word.starts_with(part))).then_some(Match::Words)
    }
}

/// Whether letters are a name with one slip in it, or two if it is long.
pub fn is_slip_for(letters: &str, name: &str) -> bool {
    let (letters, name) = (Id::of(letters), Id::of(name));
    let slips = (name.len() / 4).min(2);
    letters.len().abs_diff(name.len()) <= slips && strsim::osa_distance(&letters, &name) <= slips
}

impl Book {
    pub fn known(&self, topic: Topic) -> Vec<Known> {
        let entries = &self.entries;
        let known = |name: &str, typed: &str| Known { name: name.to_owned(), typed: typed.to_owned() };
        let items = entries.items.values();
        let described = |item: &std::sync::Arc<Item>| known(&item.name, &item.description());
        match topic {
            Topic::Free | Topic::Words(_) | Topic::Weapons | Topic::Carried | Topic::Learnt | Topic::Modules => {
                Vec::new()
            }
            Topic::Creatures => entries.creatures.values().map(|card| known(&card.name, &card.name)).collect(),
            Topic::Tables => entries.tables.keys().map(|id| known(id, id)).collect(),
            Topic::Gods => entries.gods.values().map(|god| known(&god.name, &god.name)).collect(),
            Topic::Things => items.map(described).collect(),
            Topic::Scrolls => items.filter(|item| item.kind == ItemKind::Scroll).map(described).collect(),
            Topic::Armour => items.filter_map(|item| Some(known(&item.name, &item.armour_line()?))).collect(),
            Topic::Manoeuvres => {
                let all = entries.weapons.values().flat_map(|weapon| weapon.tiers.iter().flatten());
                all.map(|manoeuvre| known(&manoeuvre.name, manoeuvre.words())).collect()
            }
        }
    }
}

/// The ways to finish the last name of a field or a command, the likeliest first. Failing those, to mend it.
pub fn completions(book: Option<&Book>, game: &Game, topic: Topic, typed: &str) -> Vec<Completion> {
    let own = book.map(|book| book.known(topic)).unwrap_or_default();
    let mut names: IndexSet<_> = own.into_iter().map(|known| known.name).collect();
    names.extend(names_in(game, topic));
    complete(names, typed)
}

pub(super) fn complete(names: impl IntoIterator<Item = String>, typed: &str) -> Vec<Completion> {
    let (head, letters) = last_name(typed);
    let rank = |name: &str| if letters.is_empty() { Some(Match::Start) } else { finds(letters, name) };
    let slip = |name: &str| is_slip_for(letters, name).then_some(Match::Slip);
    let mut found: Vec<_> = names.into_iter().filter_map(|it| Some((rank(&it).or_else(|| slip(&it))?, it))).collect();
    found.sort_by_key(|(rank, _)| *rank);
    let is_lost = found.first().is_some_and(|(best, _)| *best == Match::Slip);
    found.retain(|(rank, _)| is_lost || matches!(rank, Match::Start | Match::Words));
    found.into_iter().map(|(_, name)| Completion { line: format!("{head}{name}"), name }).collect()
}

fn names_in(game: &Game, topic: Topic) -> Vec<String> {
    fn all<T: ToString>(names: impl IntoIterator<Item = T>) -> Vec<String> {
        names.into_iter().map(|name| name.to_string()).collect()
    }
    let (codex, state) = (game.codex(), game.state());
    match topic {
        Topic::Free | Topic::Armour | Topic::Scrolls | Topic::Manoeuvres => Vec::new(),
        Topic::Things => all(codex.items.values().map(|item| &item.name)),
        Topic::Carried => all(state.run.pack.things.iter().map(|thing| &thing.item.name)),
        Topic::Creatures => all(codex.creatures.keys()),
        Topic::Gods => {
            let favoured = state.campaign.favour.values().map(|favour| &favour.god);
            all(codex.gods.values().map(|god| &god.name).chain(favoured))
        }
        Topic::Tables => all(codex.tables.keys()),
        Topic::Weapons => all(codex.weapons.values().map(|weapon| &weapon.name)),
        Topic::Learnt => all(state.adventurer().manoeuvres.iter().map(|known| &known.name)),
        Topic::Modules => all(codex.modules.keys()),
        Topic::Words(words) => all(words),
    }
}

/// Splits `12sc, 2 gia` before the name that is being typed.
pub(super) fn last_name(typed: &str) -> (&str, &str) {
    let part = typed.rfind([',', ';']).map_or(0, |at| at + 1);
    let count = pattern!(r"(?i)^ *(\+|get |fight )? *((\d*d[36]([+-]\d+)?|\d+) +)?").find(&typed[part..]);
    typed.split_at(part + count.map_or(0, |count| count.end()))
}
