//! What an import did, and how much of the book is understood.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::codex::notation::{Effect, FoeMarks};
use crate::codex::{Codex, Doubt, Id, Script};
use crate::text::{counted, entries, joined};

#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub entries: Vec<Shelved>,
    pub skipped: Vec<Skipped>,
    pub warnings: Vec<String>,
    /// Cells of pictures that may have been misread, and are not yet settled.
    pub doubts: Vec<Doubt>,
    #[serde(rename = "book")]
    pub coverage: Option<Coverage>,
}

#[derive(Debug, Serialize)]
pub struct Shelved {
    pub kind: String,
    pub id: Id,
    #[serde(skip)]
    pub about: String,
    pub slot: Option<Id>,
    pub path: String,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    New,
    Updated,
    Unchanged,
    /// Left as the player has it.
    Corrected,
}

#[derive(Debug, Serialize)]
pub struct Skipped {
    pub what: String,
    pub why: String,
}

#[derive(Debug, Default, Serialize)]
pub struct Coverage {
    pub rows: usize,
    pub rows_understood: usize,
    pub cards: usize,
    pub cards_understood: usize,
    /// Where, and which words.
    pub not_understood: Vec<String>,
    pub missing_tables: BTreeSet<Id>,
    pub missing_creatures: BTreeSet<String>,
}

impl Shelved {
    pub fn why_kept(&self) -> Option<String> {
        (self.outcome == Outcome::Corrected)
            .then(|| format!("Kept `{}` as you corrected it. --replace would overwrite it.", self.id))
    }
}

impl Report {
    pub(super) fn skip(&mut self, what: &str, why: &anyhow::Error) {
        self.skipped.push(Skipped { what: what.into(), why: format!("{why:#}") });
    }

    pub(super) fn why_nothing(&self) -> String {
        let each = self.skipped.iter().map(|it| format!("cannot import {}: {}", it.what, it.why));
        match joined(each.chain(self.warnings.iter().cloned()), "\n") {
            nothing if nothing.is_empty() => {
                "there is no CSV, TSV, Markdown, JSON, text, PNG, JPEG or PDF file there".into()
            }
            reasons => reasons,
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let count = |outcome| self.entries.iter().filter(|it| it.outcome == outcome).count();
        let of_kind = |kind| Some(self.entries.iter().filter(|it| it.kind == kind).count()).filter(|&count| count > 0);
        let mut lines = match &self.entries[..] {
            [one] if !one.about.is_empty() => vec![format!("Imported `{}`, {}, to {}", one.id, one.about, one.path)],
            _ => {
                let kinds = ["table", "creature", "item", "weapon", "god"].into_iter();
                vec![format!(
                    "Imported {}.",
                    joined(kinds.filter_map(|it| Some(counted(of_kind(it)? as i64, it))), ", ")
                )]
            }
        };
        if count(Outcome::Updated) + count(Outcome::Unchanged) > 0 {
            let [new, updated, same] = [Outcome::New, Outcome::Updated, Outcome::Unchanged].map(count);
            lines.push(format!("{new} new, {updated} updated, {same} unchanged."));
        }
        lines.extend(self.entries.iter().filter_map(Shelved::why_kept));
        lines.extend(self.skipped.iter().map(|it| format!("Skipped {}: {}", it.what, it.why)));
        lines.extend(self.warnings.iter().map(|warning| format!("Warning: {warning}.")));
        if !self.doubts.is_empty() {
            lines.push(format!(
                "{} may have been misread. Play asks about any that you do not review.",
                counted(self.doubts.len() as i64, "cell")
            ));
        }
        lines.extend(self.coverage.iter().flat_map(Coverage::lines));
        lines
    }
}

impl Coverage {
    pub fn of(book: &Codex) -> Self {
        let mut all = Self::default();
        for (table, row) in book.tables.values().flat_map(|table| table.rows.iter().map(move |row| (table, row))) {
            all.rows += 1;
            all.rows_understood += usize::from(row.script.is_understood());
            let place = format!("{} {}", table.id, entries::range(table, row.range));
            all.not_understood.extend(row.script.unread().iter().map(|words| format!("{place}: {words}")));
            all.look_for_names(book, &row.script);
        }
        for card in book.creatures.values() {
            let unread = card.unread();
            all.cards += 1;
            all.cards_understood += usize::from(unread.is_empty());
            all.not_understood.extend(unread.iter().map(|words| format!("{}: {words}", card.name)));
            card.treasure.iter().for_each(|treasure| all.look_for_names(book, &treasure.0));
        }
        all
    }

    fn look_for_names(&mut self, book: &Codex, script: &Script) {
        for effect in script.all_effects() {
            match &**effect {
                Effect::Roll { table, .. } if book.table_called(table).is_none() => {
                    _ = self.missing_tables.insert(*table)
                }
                Effect::Fight { foes, .. } => {
                    let named =
                        foes.iter().map(|foe| FoeMarks::split(&foe.noun).map_or_else(|| foe.noun.clone(), |it| it.0));
                    self.missing_creatures
                        .extend(named.filter(|it| book.creature(it).is_none()).map(|it| it.text.to_string()));
                }
                _ => {}
            }
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let Self { rows, rows_understood, cards, cards_understood, .. } = self;
        let missing =
            |what: &str, list: String| (!list.is_empty()).then(|| format!("{what} named but missing: {list}."));
        [
            Some(format!("Understood: {rows_understood} of {rows} rows, and {cards_understood} of {cards} cards.")),
            missing("Tables", joined(self.missing_tables.iter().map(|id| id.to_uppercase()), ", ")),
            missing("Creatures", joined(&self.missing_creatures, ", ")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
