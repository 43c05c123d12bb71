//! What each column of a table is for, by its heading and by the slot that the table goes in.

use anyhow::{Result, ensure};

use super::cells::Grid;
use crate::codex::notation::{Misread, pattern, split_list};
use crate::codex::{Id, Row, Script, Slot, Special};
use crate::reader::{self, Context, Names, TableKind, Voice, name_case};
use crate::rules::paper;
use crate::text::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Result,
    Exits,
    Unique,
    Foes,
    Loot,
    /// The name of something that is found, which the other columns describe.
    Thing,
    God,
    Gem,
    Features,
    LeadsTo,
}

pub struct Columns {
    /// Each heading, and its role if it has one.
    columns: Vec<(String, Option<Role>)>,
    is_of_rooms: bool,
}

impl Role {
    fn of(heading: &str) -> Option<Self> {
        Some(match Id::of(heading).trim_end_matches('s') {
            "name" | "room" | "room-type" | "room-name" | "type" | "title" => Self::Name,
            "result"
            | "description"
            | "room-description"
            | "text"
            | "outcome"
            | "effect"
            | "content"
            | "encounter"
            | "description-and-effect" => Self::Result,
            "exit" | "exit-type" | "door" => Self::Exits,
            "unique" | "uniquenes" => Self::Unique,
            "foe" | "creature" | "monster" | "enemy" | "enemie" | "patrol" | "encountered" => Self::Foes,
            "loot" | "treasure" => Self::Loot,
            "item" | "rune" | "herb" | "potion" | "scroll" | "armour" => Self::Thing,
            "god" => Self::God,
            "gem" => Self::Gem,
            "feature" => Self::Features,
            "leads-to" | "next" | "next-room" => Self::LeadsTo,
            _ => return None,
        })
    }
}

impl Columns {
    pub fn of(grid: &Grid, slot: Option<Slot>, title: &str) -> Self {
        let width = grid.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        let mut all = Self { columns: Vec::new(), is_of_rooms: false };
        let title = Id::of(title);
        let is_of_things = ["potions", "scrolls", "remedies", "items"].iter().any(|things| title.contains(things));
        for at in 0..width {
            let heading = grid.headings.get(at).cloned().unwrap_or_default();
            let role = match Role::of(&heading) {
                Some(Role::Name) if is_of_things => Some(Role::Thing),
                Some(Role::Thing) if title.contains("symbol") => Some(Role::Name),
                role => role,
            };
            all.columns.push((heading, role.filter(|&role| role == Role::Result || !all.has(role))));
        }
        let is_a_room_slot = matches!(slot, Some(Slot::Rooms(_) | Slot::Small(_) | Slot::Large(_)));
        all.is_of_rooms = is_a_room_slot || all.has(Role::Unique) || all.has(Role::Exits);
        let main = match slot {
            Some(Slot::Exits(_)) => Role::Exits,
            Some(Slot::Patrols(_)) => Role::Foes,
            Some(Slot::Legend) => Role::Thing,
            _ if is_a_room_slot && !all.has(Role::Name) && !all.has(Role::Exits) => Role::Name,
            _ => Role::Result,
        };
        let has_words =
            |at: usize| grid.lines.iter().any(|it| it.cells.get(at).is_some_and(|it| it.contains(char::is_alphabetic)));
        let is_bare = all.columns.iter().all(|(_, role)| role.is_none());
        let stand_ins: &[_] = match main {
            _ if all.has(main) => &[],
            // Several results, none before the others, each stay under their headings.
            Role::Result if is_bare && (0..width).filter(|&at| has_words(at)).count() <= 1 => &[None],
            Role::Result => &[],
            _ => &[Some(Role::Result), Some(Role::Name), None],
        };
        let stand_in =
            stand_ins.iter().find_map(|role| (0..width).find(|&at| all.columns[at].1 == *role && has_words(at)));
        if let Some((_, role)) =
            stand_in.or((width == 1 && is_bare).then_some(0)).and_then(|at| all.columns.get_mut(at))
        {
            *role = Some(main);
        }
        all
    }

    fn has(&self, role: Role) -> bool {
        self.place(role).is_some()
    }

    pub fn place(&self, role: Role) -> Option<usize> {
        self.columns.iter().position(|column| column.1 == Some(role))
    }

    pub fn has_result(&self, cells: &[String]) -> bool {
        let is_bare = self.columns.iter().all(|(_, role)| role.is_none());
        self.columns.iter().zip(cells).any(|((_, role), cell)| (is_bare || role.is_some()) && !cell.is_empty())
    }

    /// What is "encountered" may be treasure, which only its names can show.
    pub fn kind(&self, grid: &Grid, names: &Names) -> TableKind {
        let listed = self.place(Role::Foes).filter(|_| !self.is_of_rooms && !self.has(Role::Result));
        let cells = |at: usize| grid.lines.iter().filter_map(move |line| line.cells.get(at));
        let things = |at| cells(at).filter(|cell| names.things.get(cell).is_some()).count();
        match listed {
            Some(at) if things(at) <= cells(at).filter(|cell| names.creatures.get(cell).is_some()).count() => {
                TableKind::Foes
            }
            // A list may have no heading to say that it is of creatures.
            _ if self.columns.len() == 1
                && !self.is_of_rooms
                && self.has(Role::Result)
                && 2 * cells(0).filter(|cell| names.creatures.get(cell).is_some()).count() > grid.lines.len() =>
            {
                TableKind::Foes
            }
            _ if self.has(Role::God) => TableKind::Gods,
            _ if self.has(Role::Gem) => TableKind::Gems,
            _ => TableKind::Other,
        }
    }

    /// A line's row, and a complaint for each cell that could only be kept as words.
    pub fn read(&self, cells: &[String], names: Option<&Names>, kind: TableKind) -> Result<(Row, Vec<String>)> {
        ensure!(self.has_result(cells), "it has a roll but no result");
        let (mut row, mut odd) = (Row::default(), Vec::new());
        let (mut words, mut asides) = (Vec::new(), Vec::new());
        for ((heading, role), cell) in self.columns.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            let headed = || joined([heading, cell], ": ");
            let is_a_sentence = cell.ends_with(['.', '!']) && cell.split(' ').count() > 3;
            let role = match role {
                Some(Role::Foes | Role::Loot | Role::Thing) if is_a_sentence => Some(Role::Result),
                Some(Role::Foes) if names.is_some() && kind != TableKind::Foes && self.columns.len() == 1 => {
                    Some(Role::Thing)
                }
                Some(Role::Result) if kind == TableKind::Foes && self.columns.len() == 1 && !is_a_sentence => {
                    Some(Role::Foes)
                }
                role => *role,
            };
            match role {
                Some(Role::Result) => match cell.parse().ok().filter(|Special(script)| !script.is_prose()) {
                    Some(Special(script)) => extend(&mut row, &script),
                    None => words.push(cell.clone()),
                },
                Some(role) => {
                    if let Err(misread) = take(&mut row, role, cell, names) {
                        odd.push(format!("{misread}. The cell is kept as words"));
                        asides.push(headed());
                    }
                }
                None => asides.push(headed()),
            }
        }
        // Beside a thing's name, the words say what it does when it is used.
        if let Some(names) = names.filter(|_| !self.has(Role::Thing) || row.name.is_empty()) {
            let reading = Context { is_a_room: self.is_of_rooms, ..Context::of(names, Voice::Row) };
            let stopped =
                |cell: &String| if cell.ends_with(char::is_alphanumeric) { format!("{cell}.") } else { cell.clone() };
            extend(&mut row, &reading.read(&joined(words.iter().map(stopped), " ")));
        }
        row.text = joined([words.join(" "), asides.join(" · ")], " · ").into();
        Ok((row, odd))
    }
}

/// A room of a sequence may have its place after its name, as in `DYE WORKS - 2b`.
fn without_its_number(name: &str) -> String {
    name_case(&pattern!(r" +- +\d+[a-z]$").replace(name, ""))
}

fn extend(row: &mut Row, script: &Script) {
    row.script = row.script.steps().iter().chain(script.steps()).cloned().collect();
}

fn take(row: &mut Row, role: Role, cell: &str, names: Option<&Names>) -> Result<(), Misread> {
    match role {
        Role::Name | Role::God | Role::Gem | Role::Result => row.name = without_its_number(cell).into(),
        Role::Foes | Role::Loot | Role::Thing if paper::is_none(cell) && row.name.is_empty() => row.name = cell.into(),
        _ if paper::is_none(cell) => {}
        Role::Foes => match names.and_then(|names| reader::foes(names, cell)) {
            Some(foes) => extend(row, &foes),
            None => extend(row, &paper::read_foes(cell)?),
        },
        Role::Thing => {
            row.name = name_case(cell).into();
            if let Some(names) = names {
                let called = pattern!(r"(?i)^(an?|some) +").replace(cell, "");
                let name = names.things.get(&called).map_or_else(|| name_case(&called), str::to_owned);
                let read = || Context::of(names, Voice::Treasure).read_whole(cell);
                let is_plain = !pattern!(r"(?i)\b(worth|roll|[gsc]c)\b").is_match(cell);
                let named = || Script::of_effects(&format!("get {name}"));
                extend(row, &(!is_plain).then(read).flatten().map_or_else(named, Ok)?);
            }
        }
        Role::Exits => row.exits = Some(cell.parse()?),
        Role::Unique => (row.unique, row.gate) = paper::read_uniqueness(cell)?,
        Role::Loot => extend(row, &paper::finds(cell)?),
        Role::Features => row.features = split_list(cell, &[',', ';']).map(Id::of).collect(),
        Role::LeadsTo if cell.eq_ignore_ascii_case("final") => {}
        Role::LeadsTo => row.leads_to = without_its_number(cell).into(),
    }
    Ok(())
}
