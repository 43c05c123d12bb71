//! Correcting how the last imported row was read.

use anyhow::Context;

use super::Ask;
use crate::codex::Id;
use crate::text;
use crate::tui::view::{Next, Shared};

pub fn correct_the_last(shared: &mut Shared) -> Next {
    let last = shared.session.as_ref().and_then(|session| {
        let book = session.book()?.entries();
        session.recent().iter().rev().filter_map(|record| record.roll.as_ref()).find_map(|roll| {
            let table = book.table_called(&Id::of(roll.table.as_ref()?))?;
            let row = table.row(roll.result).filter(|row| !row.text.is_empty())?;
            let done = if row.script.is_empty() { "nothing".into() } else { row.script.to_string() };
            let words = format!("{}: {} Read as: {done} What should it do?", table.name, row.text);
            Some((table.id, roll.result, words))
        })
    });
    let Some((table, result, words)) = last else {
        shared.say("No row of your book has come up lately.");
        return Next::Stay;
    };
    Next::open(Ask::new("Correct a reading", text::safe(&words).to_string(), move |typed, shared| {
        let session = shared.session.as_mut().context("the campaign is closed")?;
        session.correct_reading(&shared.store, &table, result, typed)?;
        shared.say("Corrected, from the next time that it comes up.");
        Ok(Next::Play)
    }))
}
