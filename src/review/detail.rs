//! One record opened up: its dice, its modifiers, its table, what led to it and what followed.

use anyhow::{Context, Result};

use super::{Entry, Ledger};
use crate::codex::Codex;
use crate::game::{Kind, Record, RollRecord, Source};
use crate::rules::Cause;
use crate::state::State;
use crate::text::sheet::Line;
use crate::text::{self, joined};

/// No action makes more records than this, bar a pack's runaway loop.
const MOST_FOLLOWING: usize = 2_000;

pub struct Detail {
    pub facts: Vec<Line>,
    /// The rows of the table that was rolled on, as the codex has it now.
    pub rows: Vec<TableRow>,
    /// From the first cause to the last.
    pub causes: Vec<Entry>,
    pub consequences: Vec<Entry>,
}

pub struct TableRow {
    pub range: String,
    pub title: String,
    pub rolled: bool,
}

impl Detail {
    pub fn of(ledger: &Ledger, codex: &Codex, state: &State, entry: &Entry) -> Result<Self> {
        let record = ledger.history().find(entry.seq)?.context("the history does not have that record")?;
        let cause = |entry: &Entry| ledger.find(entry.parent.filter(|&parent| parent < entry.seq)?);
        let mut causes: Vec<_> = std::iter::successors(cause(entry), |it| cause(it)).cloned().collect();
        causes.reverse();
        let mut consequences: Vec<Entry> = Vec::new();
        for later in ledger.since(entry.seq + 1).iter().take(MOST_FOLLOWING) {
            let follows = |parent| parent == entry.seq || consequences.iter().any(|it| it.seq == parent);
            if later.parent.is_some_and(follows) && later.undone == entry.undone {
                consequences.push(later.clone());
            }
        }
        let rows = record.roll.as_ref().and_then(|roll| rows(codex, roll)).unwrap_or_default();
        Ok(Self { facts: facts(&record, entry, state), rows, causes, consequences })
    }
}

fn facts(record: &Record, entry: &Entry, state: &State) -> Vec<Line> {
    let fight = record.fight.map(|number| format!("Fight {number}")).unwrap_or_default();
    let mut facts = vec![("Where", joined([entry.place().title(state), fight], " · "))];
    facts.extend(record.roll.iter().flat_map(roll_facts));
    facts.extend([
        ("Creature", record.creature.clone().unwrap_or_default()),
        (
            "Chosen by",
            if record.is_bots() {
                "the bot"
            } else if record.kind == Kind::Choice {
                "you"
            } else {
                ""
            }
            .into(),
        ),
        ("Takes back", record.undoes.map(|from| format!("everything from record {from} on")).unwrap_or_default()),
        ("Your HP", if record.level > 0 { record.hp.to_string() } else { String::new() }),
        ("Undone", if entry.undone { "this was taken back, and does not count" } else { "" }.into()),
    ]);
    text::sheet::kept(facts)
}

fn roll_facts(roll: &RollRecord) -> Vec<(&'static str, String)> {
    let faces = |faces: &[u8]| joined(faces.iter().map(u8::to_string), if roll.dice == "D66" { "-" } else { " " });
    let thrower = if roll.source == Source::Typed { "typed in" } else { "rolled by the app" };
    let mut facts = vec![
        ("Dice", format!("{}, {thrower}", roll.dice)),
        ("Rolled", faces(&roll.raw)),
        ("Shifted to", if roll.modified == roll.raw { String::new() } else { faces(&roll.modified) }),
    ];
    facts.extend(roll.modifiers.iter().map(|it| {
        let source =
            if it.source == text::rolls::cause(&Cause::Written) { "written with the dice" } else { &it.source };
        ("Modifier", format!("{:+} {source}", it.amount))
    }));
    facts.extend([
        ("Result", roll.result.to_string()),
        ("Outcome", roll.outcome.clone()),
        ("Chance", roll.chances.map(|it| format!("{} in 36 to hit", it.hit)).unwrap_or_default()),
        ("Table", roll.table.clone().unwrap_or_default()),
    ]);
    facts
}

fn rows(codex: &Codex, roll: &RollRecord) -> Option<Vec<TableRow>> {
    let table = codex.tables.get(roll.table.as_deref()?)?;
    let rolled = table.row(roll.result).map(|row| row.range);
    let rows = table.rows.iter().map(|row| TableRow {
        range: row.range.to_string(),
        title: row.title().to_owned(),
        rolled: Some(row.range) == rolled,
    });
    Some(rows.collect())
}
