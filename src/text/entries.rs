//! The codex's entries, as they are looked up.

use std::sync::Arc;

use super::effects::Names;
use super::sheet::{self, SheetLine, kept};
use super::{capitalised, joined, scripts, things};
use crate::codex::{Codex, Id, Range, Row, Section, Table};
use crate::dice::{Dice, Die, Pair};

/// `7`, or on a D66 `2-5`.
pub fn result(dice: Dice, result: i32) -> String {
    match Pair::from_number(result) {
        Some(pair) if dice.die == Die::D66 => pair.to_string(),
        _ => result.to_string(),
    }
}

/// `2-4`, or on a D66 `2-5` and `1-1 to 1-6`.
pub fn range(table: &Table, range: Range) -> String {
    let [low, high] = [range.low, range.high].map(|end| result(*table.dice, end));
    match table.dice.die {
        Die::D66 if low == high => low,
        Die::D66 => format!("{low} to {high}"),
        _ => range.to_string(),
    }
}

/// All that a row says, a part at a time, with its effects as they are written.
pub fn row(row: &Row) -> Vec<String> {
    parts(row, row.script.to_string())
}

/// The same, with its effects in plain words.
pub fn plain_row(codex: &Codex, row: &Row) -> Vec<String> {
    parts(row, scripts::in_full(codex, &row.script))
}

fn parts(row: &Row, script: String) -> Vec<String> {
    let said = |label: &str, words: &str| if words.is_empty() { String::new() } else { format!("{label}: {words}.") };
    let gate = if row.gate > 0 { format!("not before {}% is mapped", row.gate) } else { String::new() };
    let limits = joined([if row.unique { "unique" } else { "" }, &gate], ", ");
    let parts = [
        row.name.to_string(),
        row.text.to_string(),
        said("Exits", row.exits.as_ref().map_or("", |exits| exits.words())),
        if limits.is_empty() { limits } else { capitalised(&limits) + "." },
        script,
        said("Foes", &row.foes),
        said("Loot", &row.loot),
        said("Leads to", &row.leads_to),
        said("Starts the sequence", &row.sequence.map(|id| super::title(&id)).unwrap_or_default()),
        said("You may", &joined(row.actions.iter().map(|action| &action.label), "; ")),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}

/// One entry of a codex, in words.
pub struct Article {
    pub section: Section,
    pub id: Id,
    pub name: String,
    /// For anything but a table.
    pub lines: Vec<SheetLine>,
    pub table: Option<Arc<Table>>,
    /// All of it in lower case, to search.
    words: String,
}

impl Article {
    fn new(section: Section, id: &Id, name: &str, lines: Vec<SheetLine>, table: Option<Arc<Table>>) -> Self {
        let rows = table.iter().flat_map(|table| &table.rows).flat_map(row);
        let all = [format!("{section} {id} {name}")].into_iter().chain(lines.iter().map(|it| it.1.clone())).chain(rows);
        Self { section, id: *id, name: name.to_owned(), words: joined(all, " ").to_lowercase(), lines, table }
    }

    pub fn mentions(&self, wanted: &str) -> bool {
        has_each(&self.words, wanted)
    }
}

/// Whether text has every one of some words, in any case.
pub fn has_each(text: &str, wanted: &str) -> bool {
    let text = text.to_lowercase();
    wanted.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// Every table, creature and item, and then the gods, the weapons and a book's other rooms and recipes.
pub fn articles(codex: &Codex) -> Vec<Article> {
    let mut all = Vec::new();
    let mut add = |section, id, name: &str, lines, table| all.push(Article::new(section, id, name, lines, table));
    for (id, table) in codex.tables.iter() {
        add(Section::Table, id, &table.name, Vec::new(), Some(table.clone()));
    }
    for (id, card) in codex.creatures.iter() {
        let shift = card.shift.map(|shift| shift.to_string()).unwrap_or_default();
        let figures = kept([("HP", card.hp.to_string()), ("Shift", shift)]);
        let treasure = card.treasure.as_ref().map(|treasure| scripts::in_full(codex, &treasure.0)).unwrap_or_default();
        let rest = kept([("Treasure", treasure), ("", card.text.to_string())]);
        add(Section::Creature, id, &card.name, [figures, sheet::card(card), rest].concat(), None);
    }
    for (id, item) in codex.items.iter() {
        let kind = joined([&*item.kind.word().replace('-', " "), if item.large { "large" } else { "" }], ", ");
        let price = item.price.as_deref().map(ToString::to_string).unwrap_or_default();
        let uses = item.uses.map(|uses| uses.to_string()).unwrap_or_default();
        let text = item.text.to_string();
        let lines = [("Kind", kind), ("Does", things::use_of(item)), ("Uses", uses), ("Price", price), ("", text)];
        add(Section::Item, id, &item.name, kept(lines), None);
    }
    for (id, god) in codex.gods.iter() {
        let likes = joined(god.likes.iter().map(|(it, points)| format!("{} {points}", it.replace('-', " "))), ", ");
        let lines = [("Likes", likes), ("Gift", scripts::named_effects(codex, &god.gift)), ("", god.text.to_string())];
        add(Section::God, id, &god.name, kept(lines), None);
    }
    for (id, weapon) in codex.weapons.iter() {
        let label = |tier| if weapon.tiers.len() > 1 { format!("Tier {tier}") } else { "Manoeuvres".to_owned() };
        let tiers = (1..).zip(&weapon.tiers);
        let lines = tiers.map(|(nth, tier)| (label(nth), joined(tier.iter().map(|it| things::manoeuvre(it)), "\n")));
        add(Section::Weapon, id, &weapon.name, lines.collect(), None);
    }
    for (id, sequence) in codex.sequences.iter() {
        let rooms = sequence.rooms.iter().map(|room| ("Room", plain_row(codex, room).join("\n")));
        add(Section::Sequence, id, &super::title(id), kept(rooms), None);
    }
    for (id, action) in codex.actions.iter() {
        let needs = action.condition.as_ref().map(|it| Names(Some(codex)).condition(it)).unwrap_or_default();
        add(
            Section::Action,
            id,
            &action.label,
            kept([("If", needs), ("Does", scripts::named_effects(codex, &action.script))]),
            None,
        );
    }
    all
}
