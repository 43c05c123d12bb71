//! Finding the player's entries again from a few letters, or from a name alone.

use super::Book;
use crate::codex::notation::{pattern, split_list};
use crate::codex::{Id, Item, ItemKind, Noun};
use crate::rules::{self, Form};
use crate::text::{self, Topic};

const EXITS: [&str; 9] =
    ["archways", "curtains", "wooden", "reinforced", "metal", "portcullis", "slab", "barrier", "random"];

/// An entry by its name, and as it would be typed in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub name: String,
    pub typed: String,
}

/// How well some letters find a name, if they do: whole, by its start, or by the starts of its words.
pub fn finds(letters: &str, name: &str) -> Option<u8> {
    let (letters, name) = (Id::of(letters), Id::of(name));
    let mut words = name.split('-');
    let by_words = letters.split('-').all(|part| words.any(|word| word.starts_with(part)));
    let ways = [letters == name, name.starts_with(&*letters), by_words];
    (0..).zip(ways).find(|(_, found)| *found && !letters.is_empty()).map(|(rank, _)| rank)
}

impl Book {
    pub fn known(&self, topic: Topic) -> Vec<Known> {
        let entries = &self.entries;
        let known = |name: &str, typed: &str| Known { name: name.to_owned(), typed: typed.to_owned() };
        let items = entries.items.values();
        let described = |item: &std::sync::Arc<Item>| known(&item.name, &item.description());
        match topic {
            Topic::Free | Topic::Exits | Topic::Weapons => Vec::new(),
            Topic::Creatures => entries.creatures.values().map(|card| known(&card.name, &card.name)).collect(),
            Topic::Tables => entries.tables.keys().map(|id| known(id, id)).collect(),
            Topic::Gods => entries.gods.values().map(|god| known(&god.name, &god.name)).collect(),
            Topic::Things => items.map(described).collect(),
            Topic::Scrolls => items.filter(|item| item.kind == ItemKind::Scroll).map(described).collect(),
            Topic::Armour => items.filter_map(|item| Some(known(&item.name, item.blocks.as_ref()?.words()))).collect(),
            Topic::Manoeuvres => {
                let all = entries.weapons.values().flat_map(|weapon| weapon.tiers.iter().flatten());
                all.map(|manoeuvre| known(&manoeuvre.name, manoeuvre.words())).collect()
            }
        }
    }

    /// What a field would be with its last few letters finished, the likeliest first.
    pub fn complete(&self, rules: &crate::codex::Codex, topic: Topic, typed: &str) -> Vec<String> {
        let mut names: Vec<_> = self.known(topic).into_iter().map(|known| known.name).collect();
        match topic {
            Topic::Exits => names.extend(EXITS.map(String::from)),
            Topic::Weapons => names.extend(rules.weapons.values().map(|weapon| weapon.name.to_string())),
            Topic::Things => names.extend(rules.items.values().map(|item| item.name.to_string())),
            _ => {}
        }
        let (head, letters) = last_name(typed);
        let is_choice = typed.is_empty() && !matches!(topic, Topic::Things | Topic::Creatures);
        let rank = |name: &str| finds(letters, name).or(is_choice.then_some(1)).filter(|&rank| rank > 0);
        let mut found: Vec<_> = names.into_iter().filter_map(|name| Some((rank(&name)?, name))).collect();
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, name)| format!("{head}{name}")).collect()
    }

    /// An answer with each bare name of a known thing, manoeuvre or god replaced by all that is known of it.
    pub(super) fn spell_out(&self, form: &Form, typed: &str) -> String {
        let topics = text::fields(form).into_iter().map(|field| field.topic).chain(std::iter::repeat(Topic::Free));
        let fields: Vec<_> = typed.split('|').zip(topics).map(|(field, topic)| self.spell(topic, field)).collect();
        match (form, rules::fields(typed)) {
            (Form::Recipe, Ok([makes, ""])) => {
                let recipe = Noun::new(last_name(makes).1).forms().find_map(|id| self.entries.actions.get(id));
                let from = recipe.map(|recipe| recipe.script.effects()).unwrap_or_default();
                format!("{} | {}", fields[0], from.trim_start_matches("lose "))
            }
            _ => fields.join("|"),
        }
    }

    pub(super) fn spell_out_edit(&self, command: &str) -> String {
        match command.split_once(' ') {
            Some(("learn", name)) => format!("learn {}", self.spell(Topic::Manoeuvres, name)),
            _ if command.starts_with('+') || command.starts_with("get ") => self.spell(Topic::Things, command),
            _ => command.to_owned(),
        }
    }

    fn spell(&self, topic: Topic, field: &str) -> String {
        let (known, mut spelt, mut done) = (self.known(topic), String::new(), 0);
        // To lose a thing, its name is all that is wanted.
        let found = split_list(field, &[';']).filter(|part| !pattern!(r"(?i)^(lose|pay|break|fight) ").is_match(part));
        for part in found.flat_map(|part| split_list(part, &[','])) {
            let (head, name) = last_name(part);
            let noun = Noun::new(name);
            if let Some(known) = known.iter().find(|known| noun.is(&Id::of(&known.name))) {
                let start = part.as_ptr().addr() - field.as_ptr().addr() + head.len();
                spelt.extend([&field[done..start], &known.typed]);
                done = start + name.len();
            }
        }
        spelt + &field[done..]
    }
}

/// Splits `12sc, 2 gia` before the name that is being typed.
fn last_name(typed: &str) -> (&str, &str) {
    let part = typed.rfind([',', ';']).map_or(0, |at| at + 1);
    let count = pattern!(r"(?i)^ *(\+|get |fight )? *((\d*d[36]([+-]\d+)?|\d+) +)?").find(&typed[part..]);
    typed.split_at(part + count.map_or(0, |count| count.end()))
}
