//! One record opened up: its dice, its modifiers, its table, what led to it and what followed.

use anyhow::Result;

use super::{Entry, RecordList};
use crate::codex::{Codex, Id};
use crate::dice::{Dice, Die, Pair};
use crate::game::{Kind, ModifierRecord, Past, Purpose, ReasonName, Record, RollRecord, Roller, Rule, Shift, time};
use crate::state::State;
use crate::text::sheet::SheetLine;
use crate::text::{self, entries, joined, rolls};

/// No action makes more records than this, bar a pack's runaway loop.
const MOST_FOLLOWING: usize = 2_000;

pub struct Detail {
    pub facts: Vec<SheetLine>,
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
    pub fn of(record_list: &RecordList, codex: &Codex, state: &State, entry: &Entry) -> Result<Self> {
        let record = record_list.history().record(entry.seq)?;
        let cause = |entry: &Entry| record_list.find(entry.parent.filter(|&parent| parent < entry.seq)?);
        let mut causes: Vec<_> = std::iter::successors(cause(entry), |it| cause(it)).cloned().collect();
        causes.reverse();
        let mut consequences: Vec<Entry> = Vec::new();
        for later in record_list.since(entry.seq + 1).iter().take(MOST_FOLLOWING) {
            let follows = |parent| parent == entry.seq || consequences.iter().any(|it| it.seq == parent);
            if later.parent.is_some_and(follows) && later.undone == entry.undone {
                consequences.push(later.clone());
            }
        }
        let rows = record.roll.as_ref().and_then(|roll| rows(codex, roll)).unwrap_or_default();
        Ok(Self { facts: facts(&record, entry, state), rows, causes, consequences })
    }
}

fn facts(record: &Record, entry: &Entry, state: &State) -> Vec<SheetLine> {
    let fight = record.fight.map(|number| format!("Fight {number}")).unwrap_or_default();
    let mut facts = vec![("Where", joined([entry.location().title(state), fight], " · "))];
    facts.push(("When", record.at.map(time::in_full).unwrap_or_default()));
    facts.extend([("Asked", entry.asked()), ("Not taken", record.other_options.join("; "))]);
    if let Some(roll) = &record.roll {
        facts.extend(roll_facts(roll));
    }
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
    let is_pair = roll.dice.die == Die::D66;
    let faces = |faces: &[u8]| joined(faces.iter().map(u8::to_string), if is_pair { "-" } else { " " });
    let thrower = if roll.source == Roller::Typed { "typed in" } else { "rolled by the app" };
    let mut facts = Vec::new();
    if roll.dice.count > 0 {
        facts.extend([("Dice", format!("{}, {thrower}", roll.dice)), ("Rolled", faces(&roll.raw))]);
    }
    if roll.dice.die == Die::D3 {
        facts.push(("Halved", joined(rolls::counted_faces(roll.dice, &roll.raw), " ")));
    }
    if let Some(shift) = roll.shift {
        facts.push(("Shift", shift_in_parts(shift)));
    }
    if roll.modified != roll.raw {
        let spent = match (roll.shift, &roll.raw[..], &roll.modified[..]) {
            (Some(_), &[a, b], &[c, d]) => format!("for {} Shift", Pair::new(a, b).pips_to(Pair::new(c, d))),
            _ => String::new(),
        };
        facts.push(("Shifted to", joined([faces(&roll.modified), spent], ", ")));
    }
    facts.extend(roll.modifiers.iter().map(|it| ("Modifier", format!("{:+} {}", it.amount, grounds(roll, it)))));
    match Pair::from_number(roll.result).filter(|_| is_pair) {
        Some(_) if roll.modifiers.is_empty() => {}
        Some(pair) => facts.push(("Result", pair.to_string())),
        None => facts.push(("Result", roll.result.to_string())),
    }
    facts.extend([
        ("Outcome", roll.outcome.clone()),
        ("Chance", roll.chances.map(|it| format!("{} in 36 to hit", it.hit)).unwrap_or_default()),
        ("Table", roll.table.as_ref().map(|_| roll.reason.clone()).unwrap_or_default()),
    ]);
    facts
}

fn shift_in_parts(Shift { total, stat, fatigue }: Shift) -> String {
    let effects = i64::from(total) - i64::from(stat) - i64::from(fatigue);
    let part = |amount: i64, cause| if amount == 0 { String::new() } else { format!("{amount:+} {cause}") };
    match joined([part(fatigue.into(), "from fatigue"), part(effects, "from effects")], ", ") {
        parts if parts.is_empty() => total.to_string(),
        parts => format!("{total}: the stat is {stat}, with {parts}"),
    }
}

/// Why a modifier applies.
fn grounds(roll: &RollRecord, modifier: &ModifierRecord) -> String {
    let is_damage = matches!(roll.purpose, Purpose::Known(ReasonName::Damage | ReasonName::FoeDamage));
    let written = Dice { plus: modifier.amount, ..roll.dice };
    match modifier.rule {
        Some(Rule::Written) if is_damage => format!("as the blow deals {written}"),
        Some(Rule::Written) => format!("as the roll is {written}"),
        Some(Rule::ExactStrike) => "as an exact strike adds your Shift".into(),
        Some(Rule::Prime) => "as a prime adds your Shift".into(),
        Some(Rule::Minimum) if is_raised_to_one(roll, modifier) => "as a six makes it at least 1".into(),
        Some(Rule::Minimum) => "as damage cannot go below 0".into(),
        Some(Rule::Unknown) | None => modifier.source.clone(),
    }
}

fn is_raised_to_one(roll: &RollRecord, minimum: &ModifierRecord) -> bool {
    let later = roll.modifiers.iter().rev().take_while(|it| !std::ptr::eq(*it, minimum));
    i64::from(roll.result) - later.map(|it| i64::from(it.amount)).sum::<i64>() == 1
}

fn rows(codex: &Codex, roll: &RollRecord) -> Option<Vec<TableRow>> {
    let table = codex.tables.get(&Id::of(roll.table.as_deref()?))?;
    let rolled = table.row(roll.result).map(|row| row.range);
    let rows = table.rows.iter().map(|row| TableRow {
        range: entries::range(table, row.range),
        title: Some(rolls::row_name(codex, row)).filter(|name| !name.is_empty()).unwrap_or(row.title().to_string()),
        rolled: Some(row.range) == rolled,
    });
    Some(rows.collect())
}
