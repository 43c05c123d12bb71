//! A pack's entry either replaces the one beneath it or changes only the keys that it gives.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Section;

pub(super) type Value<'a> = Spanned<DeValue<'a>>;

/// The key by which an author settles it either way.
const AMEND: &str = "amend";

/// What no entry of a section can stand without.
fn needed_keys(section: Section) -> &'static [&'static str] {
    match section {
        Section::Table => &["dice", "rows"],
        Section::Creature => &["name", "hp"],
        Section::Item | Section::Weapon | Section::Background | Section::God | Section::Module => &["name"],
        Section::RolledLair => &["name", "goal"],
        Section::Action => &["label", "do"],
        Section::Quest => &["name", "stages"],
        Section::Sequence => &["rooms"],
        Section::Level => &["intro"],
        Section::Lair => &["name", "start", "place"],
        Section::Rules => &[],
    }
}

/// What `amend` says, if it is given. It is no key of the entry's own, so it is taken out.
pub(super) fn take_choice(value: &mut Value<'_>) -> Option<bool> {
    let DeValue::Table(keys) = value.get_mut() else { return None };
    let choice = keys.get(AMEND)?.get_ref().as_bool()?;
    keys.remove(AMEND);
    Some(choice)
}

/// Whether it is too little to be meant as a whole entry.
pub(super) fn is_partial(section: Section, value: &Value<'_>) -> bool {
    has_one_key(value) || cannot_stand(section, value)
}

pub(super) fn cannot_stand(section: Section, value: &Value<'_>) -> bool {
    let lacks = |keys: &DeTable<'_>| needed_keys(section).iter().any(|&key| !keys.contains_key(key));
    value.get_ref().as_table().is_some_and(lacks)
}

fn has_one_key(value: &Value<'_>) -> bool {
    value.get_ref().as_table().is_some_and(|keys| keys.len() == 1)
}

/// The keys that an item or a creature would lose, if its replacement is so much shorter that it may be meant as a change.
pub(super) fn lost_by_mistake(section: Section, old: &Value<'_>, new: &Value<'_>) -> Option<String> {
    let (old, new) = (old.get_ref().as_table()?, new.get_ref().as_table()?);
    let lost = old.keys().map(|key| &**key.get_ref()).filter(|&key| !new.contains_key(key));
    (matches!(section, Section::Item | Section::Creature) && 2 * new.len() <= old.len())
        .then(|| lost.collect::<Vec<_>>().join("`, `"))
}

/// A row that gives one key, or keys but no name, changes a named row. Any other takes its place.
pub(super) fn lay_row<'a>(old: Option<&Value<'a>>, mut new: Value<'a>) -> Value<'a> {
    let is_named = |row: &Value<'_>| row.get_ref().get("name").is_some();
    let choice = take_choice(&mut new);
    match old.filter(|old| {
        choice.unwrap_or(is_named(old) && new.get_ref().is_table() && (!is_named(&new) || has_one_key(&new)))
    }) {
        Some(old) => merge(old.clone(), new),
        None => new,
    }
}

/// Tables merge key by key, and keep their order. Anything else is replaced.
pub(super) fn merge<'a>(base: Value<'a>, changes: Value<'a>) -> Value<'a> {
    let span = changes.span();
    match (base.into_inner(), changes.into_inner()) {
        (DeValue::Table(mut base), DeValue::Table(changes)) => {
            for (key, change) in changes {
                match base.get_mut(&key) {
                    Some(old) => *old = merge(old.clone(), change),
                    None => drop(base.insert(key, change)),
                }
            }
            Spanned::new(span, DeValue::Table(base))
        }
        (_, change) => Spanned::new(span, change),
    }
}
