//! Rolling on tables. A table that the codex lacks is looked up in the player's book.

use super::script::{self, Scope};
use crate::codex::notation::Stat;
use crate::codex::{Creature, Id, Row, Script, Slot, Table, Text};
use crate::rules::{BookPage, Cause, Context, Event, Flow, Form, Outcome, Reason, Roll, paper};

/// Enough to get past any run of spent rows, and a stop where nothing else can come up.
pub const MOST_REROLLS: usize = 100;

/// Where a roll on one of the rules' own tables has led.
pub enum Found<'c> {
    Row(&'c Row),
    Book(BookPage),
}

/// Throws the dice of one of the rules' tables, leaving the roll to be adjusted.
pub fn throw(cx: &mut Context<'_>, slot: Slot) -> Flow<Roll> {
    match cx.codex.table(slot) {
        Some(table) => throw_on(cx, table),
        None => cx.throw(Reason::Book(slot), slot.dice()),
    }
}

fn throw_on(cx: &mut Context<'_>, table: &Table) -> Flow<Roll> {
    let throw = |cx: &mut Context<'_>| cx.throw(Reason::Table { id: table.id, name: table.name }, *table.dice);
    if table.unseen { cx.unseen(throw) } else { throw(cx) }
}

pub fn find<'c>(cx: &Context<'c>, slot: Slot, result: i32) -> Found<'c> {
    cx.codex
        .table(slot)
        .and_then(|table| table.row(result))
        .map_or(Found::Book(BookPage::Row(slot, result)), Found::Row)
}

/// Rolls on one of the rules' tables until a row may stand, with whatever adjusts each roll.
pub fn consult<'c>(cx: &mut Context<'c>, slot: Slot, adjust: impl Fn(&mut Context<'c>, &mut Roll)) -> Flow<Found<'c>> {
    let mut tries = 0;
    loop {
        let mut roll = throw(cx, slot)?;
        adjust(cx, &mut roll);
        let found = find(cx, slot, roll.result);
        tries += 1;
        if let (Found::Row(row), Some(table)) = (&found, cx.codex.table(slot))
            && tries < MOST_REROLLS
            && !admit(cx, table, row)
        {
            cx.record(roll, Outcome::Again);
            continue;
        }
        cx.record(roll, found.outcome());
        return Ok(found);
    }
}

impl Found<'_> {
    pub fn outcome(&self) -> Outcome {
        match self {
            Self::Row(row) if row.sequence.is_some_and(|id| id.text() == row.title()) => {
                Outcome::Named(crate::reader::name_case(&row.title().replace('-', " ").to_uppercase()).into())
            }
            Self::Row(row) => Outcome::Named(*row.title()),
            Self::Book(_) => Outcome::Number,
        }
    }
}

/// Does what a roll on one of the rules' tables says. Returns whether the rules knew all that it says.
pub fn roll(cx: &mut Context<'_>, slot: Slot, scope: &Scope) -> Flow<bool> {
    roll_adjusted(cx, slot, scope, |_, _| {})
}

pub fn roll_adjusted<'c>(
    cx: &mut Context<'c>,
    slot: Slot,
    scope: &Scope,
    adjust: impl Fn(&mut Context<'c>, &mut Roll),
) -> Flow<bool> {
    match consult(cx, slot, adjust)? {
        Found::Row(row) => cx.following(|cx| apply(cx, row, scope)).map(|()| row.script.is_understood()),
        Found::Book(page) => cx.following(|cx| book_row(cx, page, scope)).map(|()| false),
    }
}

/// The `roll` effect.
pub fn roll_on(cx: &mut Context<'_>, id: &Id, modifier: i32, scope: &Scope) -> Flow {
    let known = if cx.state.is_book() { cx.codex.table_called(id) } else { cx.codex.tables.get(id) };
    let Some(table) = known else {
        return roll_in_book(cx, id, modifier, scope);
    };
    for _ in 0..MOST_REROLLS {
        if !cx.spend_fuel() {
            break;
        }
        let mut roll = throw_on(cx, table)?;
        roll.adjust(modifier, Cause::Written);
        if table.loot {
            roll.add_stat(cx.state, Stat::Loot, None);
        }
        match table.row(roll.result).filter(|row| admit(cx, table, row)) {
            Some(row) => {
                if table.loot {
                    cx.use_up(Stat::Loot, None);
                }
                cx.record(roll, Found::Row(row).outcome());
                return cx.following(|cx| apply(cx, row, scope));
            }
            None if cx.state.is_book() && table.row(roll.result).is_none() => {
                let page = BookPage::Listed { table: table.id, dice: *table.dice, result: roll.result };
                cx.record(roll, Outcome::Number);
                return cx.following(|cx| book_row(cx, page, scope));
            }
            None => cx.record(roll, Outcome::Again),
        }
    }
    Ok(())
}

/// A player who does not say which dice the table takes rolls them unseen, and says only what happens.
fn roll_in_book(cx: &mut Context<'_>, id: &Id, modifier: i32, scope: &Scope) -> Flow {
    let name: Text = id.replace('-', " ").into();
    let Some((dice, loot)) = cx.fill(Form::Table(*id), paper::read_table)? else {
        return book_row(cx, BookPage::Named(name), scope);
    };
    let mut roll = cx.throw(Reason::Table { id: *id, name }, dice)?;
    roll.adjust(modifier, Cause::Written);
    if loot {
        roll.add_stat(cx.state, Stat::Loot, None);
        cx.use_up(Stat::Loot, None);
    }
    // The printed rule: a modified roll stops at the table's ends.
    let result =
        if cx.state.settings().as_printed { roll.result.clamp(dice.least(), dice.most()) } else { roll.result };
    let page = BookPage::Listed { table: *id, dice, result };
    cx.record(roll, Outcome::Number);
    cx.following(|cx| book_row(cx, page, scope))
}

/// Whether a row may stand, or must be rolled again. A unique row that stands is noted as met.
pub fn admit(cx: &mut Context<'_>, table: &Table, row: &Row) -> bool {
    // A table whose rows are all spent must still give something.
    let admitted = is_open(cx, table, row) || !table.rows.iter().any(|row| is_open(cx, table, row));
    if admitted && row.unique {
        cx.state.run.level.uniques.insert(unique_key(&table.id, row.range.low).into());
    }
    admitted
}

pub fn is_open(cx: &Context<'_>, table: &Table, row: &Row) -> bool {
    let level = &cx.state.run.level;
    let is_heard = || {
        let mut heard = level.exits.iter().filter_map(|exit| exit.heard);
        heard.any(|result| row.range.has(result)) && table.id == Slot::Rooms(level.area()).id()
    };
    let met = row.unique && (level.uniques.contains(unique_key(&table.id, row.range.low).as_str()) || is_heard());
    let begun = row.sequence.as_ref().is_some_and(|sequence| level.sequences.contains_key(sequence));
    let gated = row.gate > 0 && (level.mapped() < row.gate.into() || brings_the_wrong_boss(cx, row));
    !met && !begun && !gated && super::conditions::allows(cx.codex, cx.state, row.condition.as_deref(), None)
}

/// Whether a row would fight a boss who has already fallen, or who is not the one that the level has foretold.
fn brings_the_wrong_boss(cx: &Context<'_>, row: &Row) -> bool {
    let (codex, run) = (cx.codex, &cx.state.run);
    let bosses = codex.level(cx.state.area()).map_or(&[][..], |level| &level.bosses);
    let fights = |script: &Script, card: &Creature| codex.foes_in(script).iter().any(|it| it.id == card.id);
    let is_passed_over = |card: &Creature| {
        let is_drawn = run.level.boss.and_then(|nth| bosses.get(nth)).is_some_and(|drawn| fights(drawn, card));
        !card.omens.is_empty() && !is_drawn && bosses.iter().any(|boss| fights(boss, card))
    };
    let is_wrong = |card: &Creature| card.boss && (run.tally.slain.contains_key(&card.id) || is_passed_over(card));
    codex.foes_in(&row.script).into_iter().any(|card| is_wrong(card))
}

pub fn unique_key(table: &str, result: i32) -> String {
    format!("{table} {result}")
}

pub fn apply(cx: &mut Context<'_>, row: &Row, scope: &Scope) -> Flow {
    paper::ask_about(cx, &row.doubts)?;
    if !row.text.is_empty() {
        cx.tell(Event::Told(row.text));
    }
    if cx.state.is_book() && row.script.is_empty() && row.text.is_empty() {
        cx.state.run.named = row.name;
    }
    script::run(cx, &paper::script_of(row)?, scope)
}

/// Does what the player says a row does.
fn book_row(cx: &mut Context<'_>, page: BookPage, scope: &Scope) -> Flow {
    let row = cx.fill(Form::Row(page), paper::read_row)?;
    apply(cx, &row, scope)
}
