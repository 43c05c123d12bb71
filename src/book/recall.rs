//! The book pack's entries, typed out again as answers to the rules' forms.

use super::Book;
use super::completion::{finds, is_slip_for};
use crate::codex::notation::{Effect, Money, Several, Written};
use crate::codex::{Creature, Id, Noun, Row, Script, Special, Step, Table};
use crate::dice::Dice;
use crate::rules::{BookPage, Field, FilledForm, Form, Occasion, fields};
use crate::text::{self, joined};

/// Leaves room for the other fields in the longest line that can be typed.
const MOST_WORDS: usize = 1_200;

/// Where the pack keeps a page of the book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EntryAddress {
    Row {
        table: Id,
        name: String,
        dice: Dice,
        result: i32,
    },
    /// A room that no table leads to is kept as a sequence of one.
    Room(Id),
}

impl Book {
    /// What the pack remembers for a form, typed out as its answer.
    pub fn recall(&self, form: &Form) -> Option<FilledForm> {
        let entries = &self.entries;
        let only = |value: String| filled(form.fields(), [(form.fields()[0], value)]);
        let answer = match form {
            Form::Room(page) => room(self.row_at(&self.first_of_sequence(page))?),
            Form::ExitType(page) => only(exits(self.row_at(&self.place(page))?)?),
            Form::Foes(page) => only(foes(self.row_at(&self.place(page))?)),
            Form::Row(BookPage::Named(_)) => return None,
            Form::Row(page) => row(self.row_at(&self.place(page))?),
            Form::Table(id) => {
                let table = self.table(id)?;
                let loot = if table.loot { "yes" } else { "" };
                filled(fields::TABLE, [(Field::Dice, table.dice.words().into()), (Field::LootTable, loot.into())])
            }
            Form::Card(letters) => card(self.card(letters)?),
            Form::Xp(name) => only(entries.creatures.get(&Id::of(name))?.xp?.to_string()),
            Form::Outcome { occasion, title, words } => {
                let last_time = entries.actions.get(&outcome_id(words)).map(|action| &action.script);
                only(last_time.or_else(|| self.outcome(*occasion, &Id::of(title)))?.effects())
            }
            Form::Worth { god, offering } => {
                only(entries.gods.get(&Id::of(god))?.likes.get(&Id::of(offering))?.to_string())
            }
            Form::WhichDie { card, interrupt } => {
                let block = entries.creatures.get(card)?.interrupts.iter().find(|it| it.name == *interrupt)?;
                only(if block.primary.is_empty() { "secondary" } else { "primary" }.into())
            }
            Form::Doubt(doubt) => only(doubt.read.to_string()),
            Form::Price(name) => {
                let listed: Money = **entries.item(&Noun::new(name))?.price.as_ref()?;
                only(listed.percent(entries.rules.town.resale_percent.into()).to_string())
            }
            Form::Join
            | Form::Manoeuvre
            | Form::Armour
            | Form::Scroll
            | Form::God
            | Form::Boss
            | Form::Lair(_)
            | Form::Loot(_)
            | Form::FoeDamage(_)
            | Form::Purchase
            | Form::EdgeSquares
            | Form::Recipe => return None,
        };
        Some(answer).filter(|answer| !answer.is_blank())
    }

    /// The card that a few letters name best: `gua` for Guard, `g rat` or `rats` for Giant Rat.
    fn card(&self, letters: &str) -> Option<&Creature> {
        let noun = Noun::new(letters);
        let rank = |card: &Creature| noun.forms().filter_map(|form| finds(form, &card.name)).min();
        // A whole word is a name, so `guard` is no way of asking for the Guard Dog.
        let is_only_a_part = |card: &&std::sync::Arc<Creature>| {
            noun.forms().any(|form| Id::of(&card.name).starts_with(&format!("{form}-")))
        };
        let ranked = self
            .entries
            .creatures
            .values()
            .filter(|card| !is_only_a_part(card))
            .filter_map(|card| Some(((rank(card)?, card.name.len()), card)));
        let best = ranked.min_by_key(|(rank, _)| *rank).map(|(_, card)| card);
        self.entries.creature(&noun).or(best).map(AsRef::as_ref)
    }

    /// The name and the card that a slip of the fingers may have been meant for. It is only ever suggested, as a
    /// Giant Bat is no mistyped Giant Rat.
    pub fn card_like(&self, name: &str) -> Option<(String, String)> {
        let meant = self.entries.creatures.values().find(|card| is_slip_for(name, &card.name))?;
        Some((meant.name.to_string(), card(meant).to_string()))
    }

    fn outcome(&self, occasion: Occasion, id: &Id) -> Option<&Script> {
        match occasion {
            Occasion::Prime => Some(&self.entries.creatures.get(id)?.prime.as_ref()?.0),
            Occasion::Mishap => Some(&self.entries.creatures.get(id)?.mishap.as_ref()?.0),
            Occasion::Gift => Some(&self.entries.gods.get(id)?.gift),
            Occasion::Use => Some(&self.entries.items.get(id)?.script),
            Occasion::Special | Occasion::Row => None,
        }
    }

    pub(super) fn table(&self, id: &Id) -> Option<&Table> {
        self.entries.table_called(id).map(AsRef::as_ref)
    }

    pub(super) fn place(&self, page: &BookPage) -> EntryAddress {
        match page {
            BookPage::Row(slot, result) => {
                let (table, name) = (slot.id(), text::rolls::book_code(*slot));
                EntryAddress::Row { table, name, dice: slot.dice(), result: *result }
            }
            BookPage::Listed { table, dice, result } => EntryAddress::Row {
                table: self.table(table).map_or(*table, |it| it.id),
                name: text::title(table),
                dice: *dice,
                result: *result,
            },
            BookPage::Named(name) => {
                let id = Id::of(name);
                let listed = self.rooms().find(|(_, row)| Id::of(&row.name) == id).map(|(place, _)| place);
                listed.filter(|_| !self.entries.sequences.contains_key(&id)).unwrap_or(EntryAddress::Room(id))
            }
            BookPage::Lord(nth) => EntryAddress::Room(Id::of(&format!("lord-{nth}"))),
            BookPage::Maze => EntryAddress::Room(Id::of("maze")),
        }
    }

    pub(super) fn row_at(&self, place: &EntryAddress) -> Option<&Row> {
        match place {
            EntryAddress::Row { table, dice, result, .. } => {
                self.table(table).filter(|it| *it.dice == *dice)?.row(*result)
            }
            EntryAddress::Room(id) => self.entries.sequences.get(id)?.rooms.first(),
        }
    }

    /// Every row that is part of a sequence, or that one leads to.
    fn rooms(&self) -> impl Iterator<Item = (EntryAddress, &Row)> {
        let in_sequences = |table: &&std::sync::Arc<Table>| table.rows.iter().any(|row| !row.leads_to.is_empty());
        self.entries.tables.values().filter(in_sequences).flat_map(|table| {
            let (id, name, dice) = (&table.id, &table.name, *table.dice);
            let place = move |result| EntryAddress::Row { table: *id, name: name.to_string(), dice, result };
            table.rows.iter().map(move |row| (place(row.range.low), row))
        })
    }

    /// Rolling any member of a sequence starts at its first.
    pub(super) fn first_of_sequence(&self, page: &BookPage) -> EntryAddress {
        let mut place = self.place(page);
        let (BookPage::Row(..), EntryAddress::Row { table, .. }) = (page, &place) else { return place };
        let Some(rows) = self.table(table).map(|table| &table.rows) else { return place };
        // No sequence is longer than its table, so one that runs in a ring ends too.
        for _ in rows {
            let name = self.row_at(&place).map(|row| Id::of(&row.name)).filter(|name| !name.is_empty());
            let before = rows.iter().find(|row| Some(Id::of(&row.leads_to)) == name);
            let (Some(before), EntryAddress::Row { result, .. }) = (before, &mut place) else { break };
            *result = before.range.low;
        }
        place
    }
}

/// No field may hold the divider, or anything else that cannot be typed.
pub fn filled<const N: usize>(fields: &[Field], values: [(Field, String); N]) -> FilledForm {
    FilledForm::with(fields, |wanted| {
        let value = values.iter().find(|(field, _)| *field == wanted).map_or("", |(_, value)| value);
        value.replace('|', "/").replace(text::is_unsafe, " ").trim().to_owned()
    })
}

pub fn room(row: &Row) -> FilledForm {
    let gate = if row.gate > 0 { format!("{}%", row.gate) } else { String::new() };
    let values = [
        (Field::Name, row.name.to_string()),
        (Field::Exits, row.exits.as_ref().map(Written::words).unwrap_or_default().to_owned()),
        (Field::Unique, joined([&*gate, if row.unique { "yes" } else { "" }], " ")),
        (Field::Foes, row.foes.to_string()),
        (Field::Loot, joined([&row.script.effects(), &*row.loot], "; ")),
        (Field::Features, joined(row.features.iter().map(|feature| feature.replace('-', " ")), ", ")),
        (Field::LeadsTo, row.leads_to.to_string()),
        (Field::Words, words(row)),
    ];
    filled(fields::ROOM, values)
}

pub fn row(row: &Row) -> FilledForm {
    filled(
        fields::ROW,
        [(Field::Happens, row.script.effects()), (Field::Words, joined([&*row.name, &words(row)], ": "))],
    )
}

/// Where the pack keeps what last came of some words.
pub fn outcome_id(words: &str) -> Id {
    Id::of(&format!("outcome of {words:.100}"))
}

/// A row's prose, and any branches of a script written by hand, which only the player can then follow.
fn all_words(row: &Row) -> String {
    let told: Script = row.script.steps().iter().filter(|step| !matches!(step, Step::Do(_))).cloned().collect();
    joined([&*row.text, &told.to_string()], " ")
}

fn words(row: &Row) -> String {
    let words = all_words(row);
    if words.chars().count() > MOST_WORDS { format!("{words:.MOST_WORDS$}…") } else { words }
}

/// Whether a form's words could stand in place of the row's own, with nothing lost.
pub fn shows_all_words(row: &Row) -> bool {
    words(row) == all_words(row) && !row.script.steps().iter().any(|step| matches!(step, Step::Branch(_)))
}

fn exits(row: &Row) -> Option<String> {
    let said = || Some(row.title().to_string()).filter(|title| title.parse::<crate::codex::notation::Exits>().is_ok());
    row.exits.as_ref().map(|exits| exits.words().to_owned()).or_else(said)
}

fn foes(row: &Row) -> String {
    let fought = row
        .script
        .effects_of_its_own()
        .flat_map(|effect| if let Effect::Fight { foes, .. } = effect { &foes[..] } else { &[] });
    let fought = joined(fought.map(Several::to_string), ", ");
    let said = [&*row.foes, &fought, row.title().trim_end_matches('.')];
    said.into_iter().find(|said| !said.is_empty()).unwrap_or_default().to_owned()
}

pub fn card(card: &Creature) -> FilledForm {
    let number = |number: Option<i32>| number.map(|it| it.to_string()).unwrap_or_default();
    let values = [
        (Field::Name, card.name.to_string()),
        (Field::Hp, card.hp.to_string()),
        (Field::Xp, number(card.xp)),
        (Field::Shift, number(card.shift)),
        (Field::Manoeuvres, joined(card.manoeuvres.iter().map(Written::words), "; ")),
        (Field::Interrupts, joined(card.interrupts.iter().map(Written::words), "; ")),
        (Field::Prime, special(card.prime.as_ref())),
        (Field::Mishap, special(card.mishap.as_ref())),
        (Field::Treasure, special(card.treasure.as_ref())),
        (Field::Level, number(card.level.map(Into::into))),
        (Field::Type, card.kind.map(|kind| kind.word().to_owned()).unwrap_or_default()),
        (Field::Abilities, card.abilities()),
    ];
    filled(fields::CARD, values)
}

/// The shortest words that read as the same script. One with branches becomes prose, so that play asks about it.
fn special(special: Option<&Special>) -> String {
    let Some(special) = special else { return String::new() };
    let same = [special.0.effects(), special.0.to_string()].into_iter().find(|it| it.parse().as_ref() == Ok(special));
    same.unwrap_or_else(|| special.0.to_string().replace('[', "(").replace(']', ")"))
}
