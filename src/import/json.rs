//! Tables and cards in JSON, keyed or listed, and Foundry VTT's roll tables.

use anyhow::{Result, anyhow};
use serde_json::{Map, Value};

use super::cells::{Grid, RowLine, clean};
use super::part::{Contents, Part, Record};
use super::rolls;
use crate::codex::Id;
use crate::codex::notation::pattern;
use crate::text::joined;

type Object = Map<String, Value>;

pub fn parts(text: &str) -> Vec<Part> {
    let failed = |why| vec![Part::new("", "", Err(why))];
    match serde_json::from_str(text).map(|value| within("", &value)) {
        Ok(parts) if parts.is_empty() => failed(anyhow!("it has no rows or cards")),
        Ok(parts) => parts,
        Err(why) => failed(anyhow!("it is not valid JSON: {why}")),
    }
}

fn within(key: &str, value: &Value) -> Vec<Part> {
    match value {
        Value::Object(object) => match rows_of(object) {
            _ if record(object).is_a_card() => {
                let mut card = record(object);
                card.0.push(("name".into(), key.into()));
                vec![Part::new(key, "", Ok(Contents::Card(card)))]
            }
            Some(rows) => listed(key, &record(object), rows),
            None => object.iter().flat_map(|(key, value)| within(key, value)).collect(),
        },
        Value::Array(rows) if rows.iter().filter_map(Value::as_object).any(has_a_roll) => {
            listed(key, &Record::default(), rows)
        }
        Value::Array(values) => values.iter().flat_map(|value| within("", value)).collect(),
        _ => Vec::new(),
    }
}

fn rows_of(table: &Object) -> Option<&Vec<Value>> {
    let is_rows = |key: &str| matches!(&*Id::of(key), "data" | "rows" | "results" | "entries");
    table.iter().find(|(key, _)| is_rows(key))?.1.as_array()
}

fn has_a_roll(row: &Object) -> bool {
    row.iter().any(|(key, value)| rolls::is_heading(key) && rolls::looks_like_one(&words(value)))
}

fn listed(key: &str, about: &Record, rows: &[Value]) -> Vec<Part> {
    let key = if key.is_empty() { about.get(&["code", "key", "id"]) } else { key };
    let title = about.get(&["title", "name"]);
    let rows: Vec<_> = rows.iter().filter_map(Value::as_object).collect();
    let records: Vec<_> = rows.iter().map(|row| foundry(row).unwrap_or_else(|| record(row))).collect();
    let is_rolled = |(heading, cell): &&(String, String)| rolls::is_heading(heading) && rolls::looks_like_one(cell);
    // A catalogue of armour has a column of dice too.
    let is_the_roll = |it: &&(String, String)| is_rolled(it) && !Id::of(&it.0).ends_with("set");
    let Some((rolled, _)) = records.iter().flat_map(|record| &record.0).find(is_the_roll) else {
        return Part::of_records(key, title, records);
    };
    vec![Part::new(key, title, grid(about, rolled, &records).map(Contents::Table))]
}

fn grid(about: &Record, rolled: &str, records: &[Record]) -> Result<Grid> {
    let all = records.iter().flat_map(|record| &record.0).map(|(heading, _)| heading.clone());
    let headings: indexmap::IndexSet<_> = all.filter(|heading| heading != rolled).collect();
    Grid::ensure_size(records.len(), headings.len())?;
    let line = |(number, record): (usize, &Record)| {
        let under =
            |heading: &str| record.0.iter().find(|it| it.0 == heading).map(|it| clean(&it.1)).unwrap_or_default();
        RowLine { number, roll: under(rolled), cells: headings.iter().map(|heading| under(heading)).collect() }
    };
    let lines = (1..).zip(records).map(line).collect();
    let remarks = ["notes", "flavortext", "description"].map(|key| about.get(&[key]).to_owned());
    Ok(Grid {
        roll_heading: joined([rolled, about.get(&["formula", "dice"])], " "),
        headings: headings.into_iter().collect(),
        lines,
        remarks: remarks.into_iter().filter(|remark| !remark.is_empty()).collect(),
    })
}

/// A result has its range as two numbers, and its words as HTML.
fn foundry(row: &Object) -> Option<Record> {
    let [low, high] = &row.get("range")?.as_array()?[..] else { return None };
    let [low, high] = [low, high].map(|end| words(end).trim_end_matches(".0").to_owned());
    let html = joined(["name", "text", "description"].iter().filter_map(|key| row.get(*key)?.as_str()), " ");
    let plain = pattern!(r"@\w+\[[^\]]*\]\{([^}]*)\}").replace_all(&html, "$1");
    let plain = pattern!(r"(?i)</p>|<br */?>").replace_all(&plain, " ");
    let plain = pattern!(r"</?[a-zA-Z][^>]*>").replace_all(&plain, "");
    let roll = if low == high { low } else { format!("{low}-{high}") };
    Some(Record(vec![("roll".into(), roll), ("result".into(), html_escape::decode_html_entities(&plain).into())]))
}

fn record(object: &Object) -> Record {
    Record(object.iter().map(|(key, value)| (key.clone(), words(value))).collect())
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => clean(text),
        Value::Array(values) => joined(values.iter().map(words), "\n"),
        Value::Object(object) => manoeuvre(&record(object)).unwrap_or_else(|| joined(object.values().map(words), " ")),
        // Some programs write every number with a point, and a die's face has none.
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Bool(it) => it.to_string(),
    }
}

/// As a card prints it, in whatever order the keys are.
fn manoeuvre(it: &Record) -> Option<String> {
    let dice = joined([it.get(&["roll", "dice", "dice-set", "primary"]), it.get(&["secondary"])], " ");
    let (name, damage) = (it.get(&["name", "manoeuvre", "maneuver"]), it.get(&["formula", "damage"]));
    (!dice.is_empty() && !damage.is_empty()).then(|| format!("{dice} - {name} = {damage}"))
}

#[test]
fn a_whole_number_may_have_a_point() {
    let manoeuvre = serde_json::json!({ "roll": [6.0, 1.0], "name": "Nip", "damage": "D6" });
    assert_eq!(words(&manoeuvre), words(&serde_json::json!({ "roll": [6, 1], "name": "Nip", "damage": "D6" })));
    assert_eq!([10.0, 2.5].map(|number| words(&number.into())), ["10", "2.5"]);
}
