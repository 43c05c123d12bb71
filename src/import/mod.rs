//! Turning a table that a player has saved as CSV, TSV or Markdown into TOML in one of their packs.

mod cells;
mod columns;
mod rolls;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use toml_edit::{Key, Value};

use crate::book::row_keys;
use crate::codex::{Codex, Id, Layer, Row, Script, Section, Slot, Source, Special, Standard};
use crate::dice::Dice;
use crate::store::pack_editor::PackEditor;
use crate::store::{Store, files};
use crate::text::{self, joined};

#[derive(Clone, Debug, Default)]
pub struct Import {
    pub file: PathBuf,
    /// The file's name, unless one is given. A slot's id, or its code in the book, puts the table in that slot.
    pub id: Option<String>,
    pub dice: Option<Dice>,
    /// The book pack, unless one is given.
    pub pack: Option<Id>,
    pub replace: bool,
}

pub struct Imported {
    pub id: Id,
    pub slot: Option<Slot>,
    pub table: Draft,
    pub path: String,
}

/// A table as it was read, with whatever else the file held.
#[derive(Debug)]
pub struct Draft {
    pub dice: Dice,
    /// In order, each with the cells that play has no use for.
    pub rows: Vec<(Row, String)>,
    /// The lines above and below the table.
    remarks: Vec<String>,
}

/// The slot that an id (`level-3-patrols`) or a code from the book (`L3P`) names.
pub fn slot_called(codex: &Codex, name: &str) -> Option<Slot> {
    let id = Id::of(name);
    Slot::all(codex.rules.depths.len()).find(|&slot| slot.id() == id || Id::of(&text::rolls::book_code(slot)) == id)
}

impl Store {
    /// Writes the whole table or nothing.
    pub fn import(&self, import: &Import) -> Result<Imported> {
        let source = files::read(&import.file)?;
        let called = import.id.clone().or_else(|| Some(import.file.file_stem()?.to_string_lossy().into_owned()));
        let called = called.unwrap_or_default();
        let slot = slot_called(&Codex::core(), &called);
        let id = slot.map_or_else(|| Id::of(&called), Slot::id);
        ensure!(!id.is_empty(), "the table needs an id with a letter or a digit in it; pass --id");
        let is_book = import.pack.is_none();
        let failed = || format!("cannot import {}", source.path);
        let table = Draft::read(&source.text, import.dice, slot).with_context(failed)?;
        if let Some(slot) = slot.filter(|slot| is_book && slot.dice() != table.dice) {
            anyhow::bail!("{}: `{id}` is rolled with {}, and this table takes {}", failed(), slot.dice(), table.dice);
        }

        ensure!(import.pack.as_ref().is_none_or(|pack| !pack.is_empty()), "a pack's name needs a letter or a digit");
        let name = slot.filter(|_| is_book).map_or_else(|| text::title(&id), text::rolls::book_code);
        let file = import.file.file_name().unwrap_or_default().to_string_lossy();
        let toml = table.toml(&id, &name, &file, is_book);
        let folder = import.pack.as_ref().map_or_else(|| self.book_folder(), |pack| self.pack_folder(pack));
        if !is_book && !folder.exists() {
            check_pack(vec![Source::new(format!("{id}.toml"), toml.clone())]).with_context(failed)?;
        }
        let editor = PackEditor::open(&folder)?;
        let is_new = editor.holding(Section::Table, &id).is_none();
        ensure!(is_new || import.replace, "there is already a table `{id}`; pass --replace, or another --id");
        let mut holder = editor.file_for(Section::Table, &id)?;
        holder.remove(Section::Table, &id)?;
        let written = Source::new(holder.source().path, joined([holder.body().trim_end(), &toml], "\n\n"));
        written.parse::<serde::de::IgnoredAny>().with_context(failed)?;
        if !is_book {
            let others = editor.sources.iter().filter(|source| source.path != written.path);
            check_pack(others.chain([&written]).cloned().collect()).with_context(failed)?;
        }
        files::replace(written.path.as_ref(), written.text.as_bytes())?;
        Ok(Imported { id, slot, table, path: written.path })
    }
}

/// Unlike the book pack, another must be whole: a campaign would not play with it otherwise.
fn check_pack(sources: Vec<Source>) -> Result<()> {
    let mut layers = Layer::core_and_content(Source::bundled()).to_vec();
    layers.push(Layer { standard: Standard::Pack, sources });
    Ok(Codex::load(&layers).map(drop)?)
}

impl Draft {
    /// The dice are those given, or those that the file names, or the slot's, or the only ones that its rows fit.
    fn read(text: &str, dice: Option<Dice>, slot: Option<Slot>) -> Result<Self> {
        let mut grid = cells::Grid::read(text)?;
        let columns = columns::Columns::of(&grid, slot);
        let spacers = grid.lines.extract_if(.., |line| line.roll.is_empty() && !columns.has_result(&line.cells));
        grid.remarks.extend(spacers.map(|line| joined(line.cells, " ")));
        let named = || rolls::named_dice(&grid.roll_heading).or_else(|| rolls::named_dice(&grid.remarks.join(" ")));
        let fits = |dice: &Dice| rolls::ranges(&grid.lines, *dice).is_ok();
        let guess = || rolls::guess_dice(&grid.lines);
        let dice = match dice.or_else(|| rolls::named_dice(&grid.roll_heading)).or_else(|| named().filter(fits)) {
            Some(dice) => dice,
            None => slot.map(Slot::dice).filter(fits).map_or_else(guess, Ok)?,
        };
        let ranges = rolls::ranges(&grid.lines, dice)?;
        let read = |(line, range): (&cells::RowLine, _)| {
            let (row, rest) = columns.read(&line.cells).with_context(|| format!("line {}", line.number))?;
            Ok((Row { range, ..row }, rest))
        };
        let mut rows = grid.lines.iter().zip(ranges).map(read).collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|(row, _)| row.range);
        Ok(Self { dice, rows, remarks: grid.remarks })
    }

    fn toml(&self, id: &Id, name: &str, file: &str, is_book: bool) -> String {
        let comment = |words: &str| format!("# {}", words.replace(text::is_unsafe, " "));
        let mut lines =
            vec![comment(&format!("Imported from {file}. Edit it freely; `d66 check` reports any faults."))];
        lines.extend(self.remarks.iter().map(|remark| comment(remark)));
        lines.push(format!("[table.{id}]\nname = {}\ndice = \"{}\"\n", Value::from(name), self.dice));
        lines.push(comment("Effects in square brackets are applied for you: \"A purse. [get D6+2 SC]\""));
        lines.push(format!("[table.{id}.rows]"));
        for (row, rest) in &self.rows {
            let is_open = row.range.high > self.dice.most() && row.range.low == row.range.high;
            let is_last = self.rows.last().is_some_and(|(last, _)| last.range == row.range);
            let key = Key::new(format!("{}{}", row.range, if is_open && is_last { "+" } else { "" }));
            let mut line = format!("{key} = {}", value(row, is_book));
            if !rest.is_empty() {
                write!(line, "  {}", comment(rest)).expect("a string takes any text");
            }
            lines.push(line);
        }
        lines.join("\n") + "\n"
    }
}

/// A book row keeps its foes and loot as words for the form. Any other has them in its script.
fn value(row: &Row, is_book: bool) -> Value {
    let mut row = row.clone();
    if !is_book {
        let (foes, loot) = (std::mem::take(&mut row.foes), std::mem::take(&mut row.loot));
        let scripts = [crate::rules::paper::read_foes(&foes), Ok(row.script), crate::rules::paper::finds(&loot)];
        row.script = scripts.iter().flatten().flat_map(Script::steps).cloned().collect();
    }
    let keys = row_keys(&row);
    let prose = Script::prose(&row.text);
    let is_plain = row.text.parse() == Ok(prose.clone()) && row.text.parse() == Ok(Special(prose));
    match (keys.len(), keys.get("do").or(keys.get("text").filter(|_| is_plain))) {
        (1, Some(only)) => only.clone(),
        _ => keys.into(),
    }
}
