//! Writing a room or a row. A form cannot hold all that a file can, so only what has changed is written.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, InlineTable, Item as Toml, Key, TableLike, Value};

use super::Book;
use super::recall::{self, EntryAddress};
use crate::codex::{Id, Range, Row, Script, Section, Step};
use crate::dice::Dice;
use crate::rules::{BookPage, Field, FilledForm, fields, paper};
use crate::store::pack_editor::{PackEditor, set, set_all, within};
use crate::text;

/// The keys that each field of the room form speaks for.
const ROOM_KEYS: [(Field, &[&str]); 8] = [
    (Field::Name, &["name"]),
    (Field::Exits, &["exits"]),
    (Field::Unique, &["unique", "gate"]),
    (Field::Foes, &["foes"]),
    (Field::Loot, &["loot"]),
    (Field::Features, &["features"]),
    (Field::LeadsTo, &["leads_to"]),
    (Field::Words, &["text"]),
];

/// A form shows a row's script in two parts, and the player may have changed either.
#[derive(Clone, Copy)]
struct Retyped {
    effects: bool,
    words: bool,
}

impl Book {
    /// A room's foes and loot are kept as they were typed, and not as a script.
    pub(super) fn keep_room(&mut self, place: &EntryAddress, typed: &str) -> Result<()> {
        let (old, new) = (self.old_row(place), paper::read_room(typed)?);
        let changed = FilledForm::read(fields::ROOM, typed)?.changed_from(&recall::room(&old));
        let (effects, words) = (changed.contains(&Field::Loot), changed.contains(&Field::Words));
        let row = Row {
            script: self.rest_of_script(place, &old, Retyped { effects, words })?,
            loot: if effects { new.loot } else { old.loot },
            text: if words { new.text } else { old.text },
            ..new
        };
        let keys = ROOM_KEYS.into_iter().filter(|(field, _)| changed.contains(field)).flat_map(|(_, keys)| keys);
        self.write_row(place, &row, keys.copied().collect())
    }

    pub(super) fn keep_row(&mut self, place: &EntryAddress, typed: &str) -> Result<()> {
        let (mut row, new) = (self.old_row(place), paper::read_row(typed)?);
        let changed = FilledForm::read(fields::ROW, typed)?.changed_from(&recall::row(&row));
        let (effects, words) = (changed.contains(&Field::Happens), changed.contains(&Field::Words));
        row.script = self.rest_of_script(place, &row, Retyped { effects, words })?;
        if effects {
            row.script = row.script.steps().iter().chain(new.script.steps()).cloned().collect();
        }
        if words {
            match new.text.strip_prefix(&format!("{}: ", row.name)) {
                Some(text) => row.text = text.into(),
                None => (row.name, row.text) = ("".into(), new.text),
            }
        }
        self.write_row(place, &row, if words { vec!["name", "text"] } else { Vec::new() })
    }

    /// Replaces all that a row does, and leaves its words.
    pub fn correct_reading(&mut self, table: &Id, result: i32, typed: &str) -> Result<()> {
        ensure!(!typed.is_empty(), "say what it does, such as `PC7 or lose 3 HP`, or type `nothing`");
        let dice = *self.table(table).context("it is no longer in your book pack")?.dice;
        let place = self.place(&BookPage::Listed { table: *table, dice, result });
        let (old, done) = (self.old_row(&place), paper::outcome(typed)?);
        let said = old.script.steps().iter().filter(|step| matches!(step, Step::Say(_)));
        self.write_row(&place, &Row { script: said.chain(done.steps()).cloned().collect(), ..old.clone() }, Vec::new())
    }

    pub(super) fn keep_exits(&mut self, place: &EntryAddress, typed: &str) -> Result<()> {
        self.write_row(place, &Row { exits: Some(typed.parse()?), ..self.old_row(place) }, vec!["exits"])
    }

    pub(super) fn keep_foes(&mut self, place: &EntryAddress, typed: &str) -> Result<()> {
        paper::read_foes(typed)?;
        self.write_row(place, &Row { foes: typed.into(), ..self.old_row(place) }, vec!["foes"])
    }

    pub(super) fn keep_table(&mut self, id: &Id, table: Option<(Dice, bool)>) -> Result<()> {
        let Some((dice, loot)) = table else { return Ok(()) };
        let is_bare = self.table(id).is_none_or(|table| table.rows.is_empty());
        self.amend(Section::Table, id, |table| {
            if is_bare {
                set(table, "dice", None);
            }
            rows_of(table, &text::title(id), dice)?;
            set(table, "loot", loot.then(|| true.into()));
            Ok(())
        })
    }

    fn old_row(&self, place: &EntryAddress) -> Row {
        self.row_at(place).cloned().unwrap_or_default()
    }

    /// The steps that the player has not typed over. Words that the form could not show as they are must stay.
    fn rest_of_script(&self, place: &EntryAddress, old: &Row, retyped: Retyped) -> Result<Script> {
        if retyped.words && !recall::shows_all_words(old) {
            let (section, id) = match place {
                EntryAddress::Row { table, .. } => (Section::Table, table),
                EntryAddress::Room(id) => (Section::Sequence, id),
            };
            let file = PackEditor::open(&self.folder)?.file_for(section, id)?.source().path;
            bail!("its words are more than a form can hold, so change them in {file}");
        }
        let stays = |step: &&Step| if let Step::Do(_) = step { !retyped.effects } else { !retyped.words };
        Ok(old.script.steps().iter().filter(stays).cloned().collect())
    }

    /// Writes some keys of a row, and its script if that has changed. A new row, or a bare script, takes every key.
    fn write_row(&mut self, place: &EntryAddress, row: &Row, mut keys: Vec<&str>) -> Result<()> {
        if row.script != self.old_row(place).script {
            keys.push("do");
        }
        let new = row_keys(row);
        match place {
            EntryAddress::Room(id) => self.amend(Section::Sequence, id, |sequence| {
                let rooms = sequence.entry("rooms").or_insert(toml_edit::value(Array::new()));
                match rooms.get_mut(0) {
                    Some(first) => change(first, &keys, new),
                    None => {
                        rooms.as_array_mut().context("`rooms` is not a list")?.push(new);
                        Ok(())
                    }
                }
            }),
            EntryAddress::Row { table, name, dice, result } => self.amend(Section::Table, table, |table| {
                let rows = rows_of(table, name, *dice)?;
                let key = row_key(rows, *dice, *result).unwrap_or_else(|| result.to_string());
                match rows.get_mut(&key).filter(|old| old.is_table_like()) {
                    Some(old) => change(old, &keys, new)?,
                    None => set(rows, &key, Some(new.into())),
                }
                if let Some(rows) = table.get_mut("rows").and_then(Toml::as_table_mut) {
                    let range = |key: &Key| Range::parse(key, *dice).ok();
                    rows.sort_values_by(|a, _, b, _| range(a).cmp(&range(b)));
                }
                Ok(())
            }),
        }
    }
}

fn change(row: &mut Toml, keys: &[&str], new: InlineTable) -> Result<()> {
    set_all(row.as_table_like_mut().context("the row is not a TOML table")?, keys, &new);
    // Evens out the spaces, unless the player has laid the row out over several lines.
    if let Some(row) = row.as_inline_table_mut()
        && !Value::from(row.clone()).decorated("", "").to_string().contains('\n')
    {
        row.fmt();
    }
    Ok(())
}

fn rows_of<'t>(table: &'t mut dyn TableLike, name: &str, dice: Dice) -> Result<&'t mut dyn TableLike> {
    table.entry("name").or_insert(toml_edit::value(name));
    let takes = table.entry("dice").or_insert(toml_edit::value(dice.to_string())).as_str().unwrap_or_default();
    ensure!(takes.parse() == Ok(dice), "its table {name} takes {takes}, not {dice}");
    within(table, "rows")
}

/// The key of the row that a result leads to, which may be a run such as `2-4`.
pub(super) fn row_key(rows: &dyn TableLike, dice: Dice, result: i32) -> Option<String> {
    rows.iter().map(|(key, _)| key).find(|key| Range::parse(key, dice).is_ok_and(|it| it.has(result))).map(Into::into)
}

/// A row as the codex's loader reads it, without the keys that say nothing.
pub fn row_keys(row: &Row) -> InlineTable {
    let words = |words: &str| (!words.is_empty()).then(|| Value::from(words));
    let keys = [
        ("name", words(&row.name)),
        ("exits", row.exits.as_ref().map(|exits| exits.words().into())),
        ("unique", row.unique.then(|| true.into())),
        ("gate", (row.gate > 0).then(|| i64::from(row.gate).into())),
        ("foes", words(&row.foes)),
        ("loot", words(&row.loot)),
        ("features", (!row.features.is_empty()).then(|| row.features.iter().map(|id| &**id).collect())),
        ("leads_to", words(&row.leads_to)),
        ("text", words(&row.text)),
        ("doubts", row.doubts.serialize(ValueSerializer::new()).ok().filter(|_| !row.doubts.is_empty())),
        ("do", (!row.script.is_empty()).then(|| script(&row.script))),
    ];
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// One line where that reads back the same, and otherwise a list of steps.
fn script(script: &Script) -> Value {
    match script.to_string() {
        line if line.parse().as_ref() == Ok(script) => line.into(),
        _ => script.serialize(ValueSerializer::new()).expect("a script is a list of text and tables"),
    }
}
