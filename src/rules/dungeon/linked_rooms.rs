//! The sequences of an imported book, where each room names the next. Rolling any of them starts at the first.

use crate::codex::{Id, Row, Slot, Table};
use crate::rules::Context;

/// The room that another leads to.
pub fn called<'c>(cx: &Context<'c>, name: &str) -> Option<&'c Row> {
    let (area, id) = (cx.state.area(), Id::of(name));
    let tables = [Slot::Rooms(area), Slot::Large(area)].into_iter().filter_map(|slot| cx.codex.table(slot));
    tables.flat_map(|table| &table.rows).find(|row| Id::of(&row.name) == id)
}

/// The first room of a row's sequence, or the row itself.
pub fn first<'t>(table: &'t Table, mut row: &'t Row) -> &'t Row {
    // No sequence is longer than its table, so one that runs in a ring ends too.
    for _ in &table.rows {
        let leads_here = |other: &&Row| !other.leads_to.is_empty() && Id::of(&other.leads_to) == Id::of(&row.name);
        let Some(before) = table.rows.iter().find(leads_here) else { break };
        row = before;
    }
    row
}
