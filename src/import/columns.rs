//! What each column of a table is for, by its heading and by the slot that the table goes in.

use anyhow::{Result, ensure};

use super::cells::Grid;
use crate::codex::notation::{Misread, split_list};
use crate::codex::{Id, Row, Slot, Special, Text};
use crate::rules::paper;
use crate::text::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Name,
    Result,
    Exits,
    Unique,
    Foes,
    Loot,
    Features,
    LeadsTo,
}

/// Each column's heading, and its role if it has one.
pub struct Columns(Vec<(String, Option<Role>)>);

impl Role {
    fn of(heading: &str) -> Option<Self> {
        Some(match Id::of(heading).trim_end_matches('s') {
            "name" | "room" | "room-type" | "room-name" | "type" | "title" => Self::Name,
            "result" | "description" | "room-description" | "text" | "outcome" | "effect" | "content" => Self::Result,
            "exit" | "exit-type" | "door" => Self::Exits,
            "unique" | "uniquenes" => Self::Unique,
            "foe" | "creature" | "monster" | "enemy" | "enemie" | "patrol" => Self::Foes,
            "loot" | "treasure" => Self::Loot,
            "feature" => Self::Features,
            "leads-to" | "next" | "next-room" => Self::LeadsTo,
            _ => return None,
        })
    }
}

impl Columns {
    pub fn of(grid: &Grid, slot: Option<Slot>) -> Self {
        let width = grid.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        let mut columns = Self(Vec::new());
        for at in 0..width {
            let heading = grid.headings.get(at).cloned().unwrap_or_default();
            let role = Role::of(&heading).filter(|&role| !columns.has(role));
            columns.0.push((heading, role));
        }
        let is_rooms = matches!(slot, Some(Slot::Rooms(_) | Slot::Small(_) | Slot::Large(_)));
        let main = match slot {
            Some(Slot::Exits(_)) => Role::Exits,
            Some(Slot::Patrols(_)) => Role::Foes,
            _ if is_rooms && !columns.has(Role::Name) && !columns.has(Role::Exits) => Role::Name,
            _ => Role::Result,
        };
        let has_words =
            |at: usize| grid.lines.iter().any(|it| it.cells.get(at).is_some_and(|it| it.contains(char::is_alphabetic)));
        let stand_ins: &[_] = match main {
            _ if columns.has(main) => &[],
            Role::Result if columns.has(Role::Exits) || columns.has(Role::Name) => &[],
            Role::Result => &[Some(Role::Loot), Some(Role::Foes), None],
            _ => &[Some(Role::Result), Some(Role::Name), None],
        };
        let stand_in =
            stand_ins.iter().find_map(|role| (0..width).find(|&at| columns.0[at].1 == *role && has_words(at)));
        let is_bare = columns.0.iter().all(|(_, role)| role.is_none());
        if let Some((_, role)) = stand_in.or(is_bare.then_some(0)).and_then(|at| columns.0.get_mut(at)) {
            *role = Some(main);
        }
        columns
    }

    fn has(&self, role: Role) -> bool {
        self.0.iter().any(|column| column.1 == Some(role))
    }

    pub fn has_result(&self, cells: &[String]) -> bool {
        self.0.iter().zip(cells).any(|((_, role), cell)| role.is_some() && !cell.is_empty())
    }

    /// A line's row, and its other cells under their headings.
    pub fn read(&self, cells: &[String]) -> Result<(Row, String)> {
        let (mut row, mut rest) = (Row::default(), Vec::new());
        for ((heading, role), cell) in self.0.iter().zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            match role {
                Some(role) => take(&mut row, *role, cell)?,
                None => rest.push(joined([heading, cell], ": ")),
            }
        }
        ensure!(self.has_result(cells), "it has a roll but no result");
        Ok((row, rest.join("; ")))
    }
}

fn take(row: &mut Row, role: Role, cell: &str) -> Result<(), Misread> {
    let with = |text: &Text| Text::from(joined([&**text, cell], " "));
    match role {
        Role::Name => row.name = cell.into(),
        Role::Result => match cell.parse().ok().filter(|Special(script)| !script.is_prose()) {
            Some(Special(script)) => row.script = script,
            None => row.text = with(&row.text),
        },
        Role::Foes => row.foes = paper::read_foes(cell).map(|_| cell.trim_end_matches('.').into())?,
        _ if paper::is_none(cell) => {}
        Role::Exits => row.exits = Some(cell.parse()?),
        Role::Unique => (row.unique, row.gate) = paper::read_uniqueness(cell)?,
        // A sentence is for the player to read, not a thing to carry.
        Role::Loot if cell.ends_with('.') || paper::finds(cell).is_err() => row.text = with(&row.text),
        Role::Loot => row.loot = cell.into(),
        Role::Features => row.features = split_list(cell, &[',', ';']).map(Id::of).collect(),
        Role::LeadsTo => row.leads_to = cell.into(),
    }
    Ok(())
}
