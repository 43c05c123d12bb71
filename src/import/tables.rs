//! A roll table: what it is called, which slot it fills, its dice and its rows.

use anyhow::{Context, Result, ensure};
use toml_edit::{Key, Value};

use super::cells::{Grid, RowLine};
use super::columns::Columns;
use super::part::Part;
use super::shelve::{Entry, comment};
use super::{Import, Report, rolls};
use crate::book::row_keys;
use crate::codex::Area;
use crate::codex::notation::pattern;
use crate::codex::{Codex, Doubt, Id, Range, Row, Script, Section, Slot, Special};
use crate::dice::Dice;
use crate::reader::{Names, TableKind, name_case};
use crate::text::{self, joined};

pub struct Identity {
    pub id: Id,
    pub slot: Option<Slot>,
    pub title: String,
    pub label: String,
    pub file: String,
    name: String,
    also_called: Vec<Id>,
    doubts: Vec<Doubt>,
}

pub struct Draft {
    pub identity: Identity,
    pub grid: Grid,
    pub columns: Columns,
    dice: Dice,
    ranges: Vec<Range>,
}

/// The slot that an id (`level-3-patrols`), a code from the book (`L3P`) or a table's title names.
pub fn slot_called(codex: &Codex, name: &str) -> Option<Slot> {
    let id = Id::of(name);
    let area = pattern!(r"^(?:level-|l|exit-type-table-)(\d+)")
        .captures(&id)
        .and_then(|it| it[1].parse().ok())
        .map(Area::Level);
    let titled = |slot| match slot {
        Slot::Rooms(at) => area == Some(at) && pattern!(r"^level-\d+-rooms").is_match(&id),
        Slot::Small(at) => area == Some(at) && id.contains("small-room"),
        Slot::Large(at) => area == Some(at) && id.contains("large-room"),
        Slot::Exits(at) => area == Some(at) && id.contains("exit-type"),
        Slot::Patrols(at) => area == Some(at) && id.contains("patrol"),
        Slot::Desperate(at) => area == Some(at) && (id.contains("desperate") || pattern!(r"^l\d+ds$").is_match(&id)),
        Slot::Recovery => id.contains("recovery-from"),
        Slot::Lever => id.contains("portcullis-lever"),
        Slot::Miscast => id.contains("failed-to-cast"),
        Slot::Legend => id.contains("legendary-reward"),
        Slot::Tavern => id.contains("tavern-exploit"),
        Slot::PrisonerReward => id.contains("liberating-prisoner"),
        Slot::ArmWrestling => id.contains("arm-wrestl"),
    };
    let is_called = |&slot: &Slot| slot.id() == id || Id::of(&text::rolls::book_code(slot)) == id || titled(slot);
    Slot::all(codex.rules.depths.len()).find(is_called)
}

/// The `SKT1` of `SKT1 - Sack Table 1`.
pub fn code_in(title: &str) -> Option<&str> {
    Some(pattern!(r"^([A-Z][A-Z0-9]{1,7}) +[-–—] +\S").captures(title)?.get(1)?.as_str())
}

impl Identity {
    /// One whose code is taken goes under its key, or a number, so that both are kept.
    pub fn of(part: &Part, import: &Import, rules: &Codex, earlier: &[Draft], report: &mut Report) -> Result<Self> {
        let code = code_in(&part.title);
        let given = part.id.as_ref();
        let called = match given {
            Some(id) => vec![id.as_str()],
            None => code.into_iter().chain([&*part.key, &part.title]).filter(|name| !name.is_empty()).collect(),
        };
        let of_a_lair = || {
            let title = code.map_or(&*part.title, |code| &part.title[code.len()..]);
            Slot::of_a_lair(&Id::of(given.map_or(if title.is_empty() { &part.key } else { title }, String::as_str)))
        };
        let slot = called.iter().find_map(|name| slot_called(rules, name)).or_else(of_a_lair);
        let ids: Vec<_> = slot.map(Slot::id).into_iter().chain(called.iter().map(|name| Id::of(name))).collect();
        let wanted = *ids
            .iter()
            .find(|id| !id.is_empty())
            .context("the table needs an id with a letter or a digit in it; pass --id")?;
        let holder =
            |id: &Id| earlier.iter().map(|it| &it.identity).find(|it| it.id == *id || it.also_called.contains(id));
        let mut free = ids.iter().copied().filter(|id| !id.is_empty() && holder(id).is_none());
        let numbered = || (2..).map(|nth| Id::of(&format!("{wanted}-{nth}"))).find(|id| holder(id).is_none());
        let id = free.next().or_else(numbered).unwrap_or(wanted);
        if let Some(first) = holder(&wanted) {
            report.warnings.push(format!("`{wanted}` means {}, so {} is kept as `{id}`", first.label, part.label()));
        }
        let slot = slot.filter(|slot| slot.id() == id);
        let name = match slot.filter(|_| import.pack.is_none()) {
            Some(slot) => text::rolls::book_code(slot),
            None if given.is_some() || part.title.is_empty() => text::title(&id),
            None => code.map_or_else(|| name_case(&part.title), |code| code.to_owned() + &part.title[code.len()..]),
        };
        let also_called: indexmap::IndexSet<_> = free.filter(|other| *other != id).collect();
        let also_called = also_called.into_iter().collect();
        Ok(Self {
            id,
            slot,
            name,
            also_called,
            title: part.title.clone(),
            label: part.label(),
            file: part.file.clone(),
            doubts: part.doubts.clone(),
        })
    }
}

impl Draft {
    /// The dice are those given, or those that the file names, or the slot's, or the only ones that its rows fit.
    pub fn of(mut grid: Grid, mut identity: Identity, import: &Import, report: &mut Report) -> Result<Self> {
        let slot = identity.slot;
        let columns = Columns::of(&grid, slot, &identity.title);
        let spacers = grid.lines.extract_if(.., |line| line.roll.is_empty() && !columns.has_result(&line.cells));
        grid.remarks.extend(spacers.map(|line| joined(line.cells, " ")));
        let fits = |dice: &Dice| rolls::ranges(&grid.lines, *dice).is_ok();
        let remarked = || rolls::named_dice(&grid.remarks.join(" ")).filter(fits);
        let dice = match import.dice.or_else(|| rolls::named_dice(&grid.roll_heading)).or_else(remarked) {
            Some(dice) => dice,
            None => slot.map(Slot::dice).filter(fits).map_or_else(|| rolls::guess_dice(&grid.lines), Ok)?,
        };
        let ranges = rolls::ranges(&grid.lines, dice)?;
        // The printed levels' dice are known, but a lair may take any.
        let of_a_level = slot.filter(|slot| Slot::of_a_lair(&slot.id()).is_none());
        if let Some(takes) = of_a_level.map(Slot::dice).filter(|&takes| takes != dice && import.pack.is_none()) {
            let misfit = format!("`{}` is rolled with {takes}, and this table takes {dice}", identity.id);
            ensure!(!identity.also_called.is_empty(), misfit);
            (identity.id, identity.slot) = (identity.also_called.remove(0), None);
            report.warnings.push(format!("{misfit}, so it is kept as `{}` and fills no slot", identity.id));
        }
        Ok(Self { identity, grid, columns, dice, ranges })
    }

    pub fn learn_names(&self, names: &mut Names) {
        let kind = TableKind::of_title(&self.identity.title).unwrap_or_else(|| self.columns.kind(&self.grid, names));
        for called in self.identity.also_called.iter().chain([&self.identity.id]) {
            names.tables.insert(*called, (self.identity.id, kind));
        }
    }

    /// In order. Their words are read if there are names to read them by.
    pub fn rows(&self, names: Option<&Names>, report: &mut Report) -> Result<Vec<Row>> {
        let kind = names.and_then(|names| names.tables.get(&self.identity.id)).map(|it| it.1).unwrap_or_default();
        let read = |(line, range): (&RowLine, &Range)| {
            let place = format!("line {}", line.number);
            let (row, odd) = self.columns.read(&line.cells, names, kind).context(place.clone())?;
            report.warnings.extend(odd.iter().map(|odd| format!("{}, {place}: {odd}", self.identity.label)));
            let doubts = self.identity.doubts.iter().filter(|it| line.cells.iter().any(|cell| **cell == *it.read));
            Ok(Row { range: *range, doubts: doubts.copied().collect(), ..row })
        };
        let mut rows = self.grid.lines.iter().zip(&self.ranges).map(read).collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|row| row.range);
        Ok(rows)
    }

    pub fn entry(&self, rows: &[Row], is_book: bool) -> Entry {
        let Identity { id, name, also_called, file, slot, .. } = &self.identity;
        let mut lines: Vec<_> = self.grid.remarks.iter().map(|remark| comment(remark)).collect();
        lines.push(format!("[table.{id}]\nname = {}\ndice = \"{}\"", Value::from(name), self.dice));
        if !also_called.is_empty() {
            lines.push(format!("also_called = {}", also_called.iter().map(|id| &**id).collect::<Value>()));
        }
        if is_book && Id::of(&self.identity.title).split('-').any(|word| LOOT.contains(&word)) {
            lines.push("loot = true".into());
        }
        lines.push(format!("\n[table.{id}.rows]"));
        for (nth, row) in (1..).zip(rows) {
            let is_open = nth == rows.len() && row.range.high > self.dice.most() && row.range.low == row.range.high;
            lines.push(format!(
                "{} = {}",
                Key::new(format!("{}{}", row.range, if is_open { "+" } else { "" })),
                value(row)
            ));
        }
        let about = format!("{} on {}", text::counted(rows.len() as i64, "row"), self.dice);
        Entry {
            section: Section::Table,
            id: *id,
            toml: lines.join("\n") + "\n",
            from: file.clone(),
            about,
            slot: *slot,
        }
    }
}

/// Words of a title that mark a table of treasure.
const LOOT: [&str; 6] = ["loot", "treasure", "chest", "pouch", "bag", "search"];

fn value(row: &Row) -> Value {
    let keys = row_keys(row);
    let prose = Script::prose(&row.text);
    let is_plain = row.text.parse() == Ok(prose.clone()) && row.text.parse() == Ok(Special(prose));
    match (keys.len(), keys.get("do").filter(|it| it.is_str()).or(keys.get("text").filter(|_| is_plain))) {
        (1, Some(only)) => only.clone(),
        _ => keys.into(),
    }
}
