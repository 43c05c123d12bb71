//! Each kind of entry, read from its drafts.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::amend::{Value, lay_row, merge};
use super::bundled::BundledEntry;
use super::lair::{Lair, Manuscript};
use super::load::{Draft, Loader, WrittenAt, document, parsed};
use super::{Creature, Id, Item, Range, RolledLair, Row, Script, Source, Special, Standard, Table};
use crate::dice::Dice;

/// What a section holds.
pub(super) trait Entry: DeserializeOwned {
    /// None if it has a fault, which the loader is told of.
    fn read<'a>(loader: &mut Loader<'a>, _: &Id, drafts: Vec<Draft<'a>>) -> Option<Self> {
        let Draft { value, origin } = merged(drafts)?;
        loader.value(value, &origin)
    }
}

/// Any fault is the latest draft's, as the others have been read without it.
fn merged(drafts: Vec<Draft<'_>>) -> Option<Draft<'_>> {
    drafts.into_iter().reduce(|base, changes| Draft { value: merge(base.value, changes.value), ..changes })
}

fn take<'a>(value: &mut Value<'a>, key: &str) -> Option<Value<'a>> {
    if let DeValue::Table(keys) = value.get_mut() { keys.remove(key) } else { None }
}

impl Entry for super::Action {}
impl Entry for super::Background {}
impl Entry for super::God {}
impl Entry for super::LevelEntry {}
impl Entry for super::Module {}
impl Entry for super::Quest {}
impl Entry for super::Sequence {}
impl Entry for super::Weapon {}

impl Entry for Creature {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, drafts: Vec<Draft<'a>>) -> Option<Self> {
        let is_copied = drafts.first()?.origin.standard == Standard::Book;
        let Draft { mut value, origin } = merged(drafts)?;
        let mut changes = Vec::new();
        match take(&mut value, "by_level").map(Spanned::into_inner) {
            None => {}
            Some(DeValue::Table(levels)) => {
                changes.extend(levels.into_iter().map(|(key, it)| (key.get_ref().parse::<u8>().ok(), it)))
            }
            Some(other) => changes.push((None, Spanned::new(0..0, other))),
        }
        changes.sort_by_key(|(level, _)| *level);
        if changes.iter().any(|(level, _)| level.is_none()) {
            loader.faults.push(origin.fault_at("by_level", "write each as `by_level.4 = { hp = 20 }`"));
            return None;
        }
        let mut card = |value: Value<'a>| {
            let mut card = Creature { id: *id, ..loader.value(value, &origin)? };
            if !is_copied {
                [&mut card.prime, &mut card.mishap, &mut card.treasure].into_iter().flatten().for_each(Special::trust);
            }
            card.within_limits().map_err(|misread| loader.faults.push(origin.fault(misread.0))).ok()?;
            Some(card)
        };
        let mut by_level = Vec::new();
        let first = card(value.clone())?;
        for (level, change) in changes {
            value = merge(value, change);
            by_level.push((level?, Arc::new(card(value.clone())?)));
        }
        Some(Creature { by_level, ..first })
    }
}

impl Entry for Item {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, drafts: Vec<Draft<'a>>) -> Option<Self> {
        let Draft { value, origin } = merged(drafts)?;
        Some(Item { id: *id, ..loader.value(value, &origin)? })
    }
}

impl Entry for Lair {
    fn read<'a>(loader: &mut Loader<'a>, _: &Id, drafts: Vec<Draft<'a>>) -> Option<Self> {
        let mut manuscript = Manuscript::default();
        for Draft { value, origin } in &drafts {
            manuscript.add(origin.source, origin.span.clone(), value.get_ref());
        }
        let Draft { value, origin } = merged(drafts)?;
        let mut lair: Lair = loader.value(value, &origin)?;
        lair.manuscript = manuscript;
        Some(lair)
    }
}

impl Entry for RolledLair {
    fn read<'a>(loader: &mut Loader<'a>, _: &Id, drafts: Vec<Draft<'a>>) -> Option<Self> {
        let Draft { mut value, origin } = merged(drafts)?;
        let mut own = DeTable::new();
        if let DeValue::Table(keys) = value.get_mut() {
            own.extend(Self::OWN_KEYS.into_iter().filter_map(|key| keys.remove_entry(key)));
        }
        let own = loader.value(Spanned::new(value.span(), DeValue::Table(own)), &origin);
        Some(Self { plan: loader.value(value, &origin)?, ..own? })
    }
}

impl Entry for Table {
    fn read<'a>(loader: &mut Loader<'a>, id: &Id, mut drafts: Vec<Draft<'a>>) -> Option<Self> {
        let take_rows = |draft: &mut Draft<'a>| match take(&mut draft.value, "rows")?.into_inner() {
            DeValue::Table(rows) => Some((rows, draft.origin.clone())),
            _ => None,
        };
        let layers: Vec<_> = drafts.iter_mut().filter_map(take_rows).collect();
        let Draft { value, origin } = merged(drafts)?;
        if value.get_ref().as_table().is_some_and(DeTable::is_empty) {
            let fault = origin.fault(format!("there is no table `{id}` to change, and a new one needs `dice`"));
            loader.faults.push(fault.suggest(id.nearest(loader.origins.others(super::Section::Table, id))));
            return None;
        }
        let mut table: Table = loader.value(value, &origin)?;
        table.id = *id;
        if table.name.is_empty() {
            table.name = id.to_string().into();
        }
        if layers.is_empty() {
            let fix = format!("list them under `[table.{id}.rows]`");
            loader.faults.push(origin.fault("the table has no rows").fix(fix));
            return None;
        }
        let mut rows = Vec::new();
        for (written, origin) in layers {
            rows = lay_rows(loader, rows, written, &origin, *table.dice);
        }
        rows.sort_by_key(|(range, _)| *range);
        for (range, Draft { value, origin }) in rows {
            // An unreadable row keeps its place, or it would be reported again as a gap.
            table.rows.push(Row { range, ..row(loader, value, &origin).unwrap_or_default() });
            loader.origins.rows.insert((*id, range), origin);
        }
        Some(table)
    }
}

/// New rows take their results from the old, which keep the rest of theirs.
fn lay_rows<'a>(
    loader: &mut Loader<'a>,
    mut old: Vec<(Range, Draft<'a>)>,
    written: DeTable<'a>,
    file: &WrittenAt<'a>,
    dice: Dice,
) -> Vec<(Range, Draft<'a>)> {
    let mut new = Vec::new();
    for (key, value) in written {
        let mut origin = file.clone();
        origin.span = key.span();
        let range = match Range::parse(key.get_ref(), dice) {
            Ok(range) => range,
            Err(misread) => {
                loader.faults.push(origin.fault(misread.0));
                continue;
            }
        };
        let beneath = old.iter().find(|(old, _)| old.has(range.low)).map(|(_, draft)| &draft.value);
        new.push((range, Draft { value: lay_row(beneath, value), origin }));
        let what_is_left = |(old, draft): &(Range, Draft<'a>)| -> Vec<_> {
            old.without(range, dice).map(|left| (left, draft.clone())).collect()
        };
        old = old.iter().flat_map(what_is_left).collect();
    }
    old.extend(new);
    old
}

fn row<'a>(loader: &mut Loader<'a>, value: Value<'a>, origin: &WrittenAt<'a>) -> Option<Row> {
    let script: Script = match (value.get_ref(), origin.standard) {
        (DeValue::Table(_), _) => return loader.value(value, origin),
        (_, Standard::Book) => loader.value::<Special>(value, origin)?.0,
        _ => loader.value(value, origin)?,
    };
    Some(Row { script, ..Row::default() })
}

pub(super) fn read_bundled<T: Entry>(entry: &BundledEntry) -> T {
    let source = Source::new(entry.path, entry.toml);
    let draft = Draft { value: parsed(entry), origin: WrittenAt::alone(&source, Standard::Bundled) };
    T::read(&mut Loader::default(), &Id::of(entry.id), vec![draft]).expect("tests check every bundled entry")
}

/// One that cannot be read has no rows, so play asks for each.
pub(super) fn read_imported(source: &Source) -> Table {
    let (id, origin) = (source.imported_table().unwrap_or_default(), WrittenAt::alone(source, Standard::Book));
    let value = document(source).0.remove("table").and_then(|mut tables| take(&mut tables, &id));
    let blank = || Table { id, name: *id.text(), dice: "D6".parse().unwrap_or_default(), ..Table::default() };
    value
        .and_then(|value| Table::read(&mut Loader::default(), &id, vec![Draft { value, origin }]))
        .unwrap_or_else(blank)
}
