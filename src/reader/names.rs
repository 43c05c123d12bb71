//! The names that a book uses for its own creatures, things, gods and tables.

use std::collections::BTreeMap;

use super::words::Word;
use crate::codex::{Codex, Id, Noun};

/// A word of so many letters may have one slip, or two. `Giant Bat` is no slip for `Giant Rat`.
const SLIPS_FROM: [usize; 2] = [5, 9];
const MOST_WORDS: usize = 5;

/// What a table's rows are, as far as that changes what a roll on it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TableKind {
    Foes,
    Gods,
    Gems,
    /// What comes of the gems that are set in something.
    Combinations,
    /// What happens in a room anyway, whatever else did.
    Events,
    #[default]
    Other,
}

/// Names by their ids, less any `the`.
#[derive(Clone, Debug, Default)]
pub struct NameList(BTreeMap<String, String>);

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub creatures: NameList,
    pub things: NameList,
    /// Those of the things that count as a find even in small letters.
    pub wares: NameList,
    pub gods: NameList,
    pub weapons: NameList,
    /// By each name that a table answers to.
    pub tables: BTreeMap<Id, (Id, TableKind)>,
}

fn key(name: &str) -> String {
    let id = Id::of(name);
    id.strip_prefix("the-").unwrap_or(&id).to_owned()
}

impl TableKind {
    pub fn of_title(title: &str) -> Option<Self> {
        match Id::of(title) {
            title if title.contains("interruptions") => Some(Self::Events),
            title if title.contains("gem-combination") => Some(Self::Combinations),
            _ => None,
        }
    }
}

impl NameList {
    /// `Ora the Deep` is also plain `Ora`.
    pub fn add_with_short_name(&mut self, name: &str) {
        self.add(name, name);
        self.add(&name[..name.find(" the ").or(name.find(" The ")).unwrap_or(name.len())], name);
    }

    /// `called` is how the text may put it, and `name` what a script should say.
    pub fn add(&mut self, called: &str, name: &str) {
        self.0.entry(key(called)).or_insert_with(|| name.to_owned());
    }

    /// In the singular or the plural, or with a slip of the pen.
    pub fn get(&self, called: &str) -> Option<&str> {
        let wanted = key(called);
        let singulars = || Noun::new(&wanted).forms().find_map(|form| self.0.get(&**form));
        let exact = self.0.get(&wanted).or_else(|| wanted.ends_with('s').then(singulars)?);
        let slip = || {
            let alike = self.0.iter().filter_map(|(known, name)| Some((likeness(known, &wanted)?, name)));
            alike.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
        };
        exact.or_else(slip).map(String::as_str)
    }

    /// The longest name that some words start with, and how many words it is.
    pub(super) fn at(&self, words: &[Word]) -> Option<(usize, &str)> {
        let first = words.first().filter(|word| word.is_a_word())?;
        let initial = first.lower.get(..1)?;
        let could_start =
            |known: &String| strsim::normalized_levenshtein(first_word(known), first_word(&first.lower)) > 0.6;
        if !self.0.range(initial.to_owned()..).map(|it| it.0).take_while(|it| it.starts_with(initial)).any(could_start)
        {
            return None;
        }
        let most = words.iter().take(MOST_WORDS).take_while(|word| word.is_a_word()).count();
        (1..=most).rev().find_map(|length| Some((length, self.get(&super::words::written(&words[..length]))?)))
    }
}

fn first_word(id: &str) -> &str {
    id.split(['-', '\'']).next().unwrap_or(id)
}

/// None unless the two differ only by slips in long words.
fn likeness(known: &str, wanted: &str) -> Option<f64> {
    if known.len().abs_diff(wanted.len()) > 2 || known.matches('-').count() != wanted.matches('-').count() {
        return None;
    }
    let word = |(known, wanted): (&str, &str)| {
        let alike = strsim::normalized_damerau_levenshtein(known, wanted);
        let allowed = SLIPS_FROM.iter().filter(|&&letters| known.len().min(wanted.len()) >= letters).count();
        let could_be =
            known.bytes().next() == wanted.bytes().next() && strsim::damerau_levenshtein(known, wanted) <= allowed;
        could_be.then_some(alike)
    };
    known.split('-').zip(wanted.split('-')).map(word).sum()
}

impl Names {
    /// Those of a book that is already there.
    pub fn learn_from(&mut self, book: &Codex) {
        book.creatures.values().for_each(|card| self.creatures.add(&card.name, &card.name));
        for item in book.items.values() {
            self.things.add(&item.name, &item.name);
            self.wares.add(&item.name, &item.name);
        }
        book.gods.values().for_each(|god| self.gods.add_with_short_name(&god.name));
        book.weapons.values().for_each(|weapon| self.weapons.add_with_short_name(&weapon.name));
        for table in book.tables.values() {
            let is_named = |list: &NameList| table.rows.iter().all(|row| list.get(&row.name).is_some());
            let kind = match TableKind::of_title(&table.name) {
                Some(kind) => kind,
                None if table.rows.is_empty() => continue,
                None if table.is_of_foes() => TableKind::Foes,
                None if is_named(&self.gods) => TableKind::Gods,
                None if Id::of(&table.name).contains("gem") => TableKind::Gems,
                None => TableKind::Other,
            };
            for called in table.also_called.iter().chain([&table.id]) {
                self.tables.entry(*called).or_insert((table.id, kind));
            }
        }
    }

    /// The id to roll on. One that is not here is taken to be like the others of its family, as `SKT3` is like `SKT1`.
    pub(super) fn table(&self, code: &str) -> (Id, TableKind) {
        let id = Id::of(code);
        let family = |id: &str| id.replace(|c: char| c.is_ascii_digit(), "");
        let like = || self.tables.iter().find(|(other, _)| family(other) == family(&id)).map(|(_, known)| known.1);
        self.tables.get(&id).copied().unwrap_or_else(|| (id, like().unwrap_or_default()))
    }
}
