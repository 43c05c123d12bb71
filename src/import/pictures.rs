//! Making tables and cards of what was read from pages: joining tables that run on, mending codes, and noting doubts.

use std::collections::BTreeSet;

use anyhow::anyhow;
use regex_lite::Captures;

use super::cells::{Grid, RowLine, clean};
use super::part::{Contents, Part, Record};
use super::scanned_rolls::{self, ScannedRow};
use super::{Report, rolls, tables};
use crate::codex::notation::pattern;
use crate::codex::{Codex, Doubt, Id};
use crate::scan::{Cell, ScannedCard, ScannedPage, ScannedTable};
use crate::text::joined;

pub struct Page {
    pub file: String,
    /// How the player is told where it is.
    pub place: String,
    pub id: Option<String>,
    pub scanned: ScannedPage,
}

/// A table with the rows of all its pieces.
struct Whole<'p> {
    page: &'p Page,
    title: Cell,
    first: &'p ScannedTable,
    rows: Vec<ScannedRow<'p>>,
}

impl Whole<'_> {
    fn code(&self) -> Option<&str> {
        tables::code_in(&self.title.text)
    }

    /// What to tell the player, if it has no rows here or anywhere else.
    fn loss(&self, all: &[Self]) -> Option<String> {
        let is_found = |other: &Self| !other.rows.is_empty() && self.code().is_some() && other.code() == self.code();
        // Art is sometimes read as a title, but seldom plainly.
        (self.rows.is_empty() && !self.title.is_doubtful && !all.iter().any(is_found)).then_some(())?;
        let over = match self.code() {
            Some(_) => format!("title {}", self.title.text),
            None => format!("headings {}", joined(&self.first.headings, ", ")),
        };
        Some(format!("{}: no rows were found under the {over}", self.page.place))
    }
}

struct Mender<'m> {
    settled: &'m [(Doubt, String)],
    codes: BTreeSet<String>,
    doubts: Vec<Doubt>,
}

pub fn parts(pages: Vec<Page>, settled: &[(Doubt, String)], book: &Codex, report: &mut Report) -> Vec<Part> {
    let wholes = wholes(&pages);
    report.warnings.extend(wholes.iter().filter_map(|whole| whole.loss(&wholes)));
    let known =
        book.tables.values().flat_map(|table| table.also_called.iter().chain([&table.id])).map(|id| id.to_uppercase());
    let codes = wholes.iter().filter_map(|whole| Some(whole.code()?.to_owned()));
    let codes = known.chain(codes).chain(recurring_codes(&wholes)).collect();
    let mut mender = Mender { settled, codes, doubts: Vec::new() };
    let mut parts = Vec::new();
    let mut add = |page: &Page, made: Vec<Part>, doubts: Vec<Doubt>| {
        parts.extend(made.into_iter().map(|it| Part {
            file: page.file.clone(),
            id: page.id.clone(),
            doubts: doubts.clone(),
            ..it
        }));
        report.doubts.extend(doubts);
    };
    for page in &pages {
        for card in &page.scanned.cards {
            add(page, vec![mender.card(card, &page.place)], std::mem::take(&mut mender.doubts));
        }
    }
    let coded = wholes.iter().filter(|whole| whole.code().is_some()).count();
    let are_coded = coded * 2 > wholes.len();
    for (nth, whole) in (1..).zip(wholes).filter(|(_, whole)| !whole.rows.is_empty()) {
        // Where most titles have a code, one with none that the rules do not know has probably lost some words.
        let is_odd = are_coded
            && whole.first.has_rolls
            && whole.code().is_none()
            && tables::slot_called(book, &whole.title.text).is_none();
        let title = Cell { is_doubtful: whole.title.is_doubtful || is_odd, ..whole.title.clone() };
        add(whole.page, mender.table(whole, &title, nth), std::mem::take(&mut mender.doubts));
    }
    let empty = pages.iter().filter(|page| page.scanned == ScannedPage::default()).map(|page| page.place.clone());
    empty.for_each(|place| report.skip(&place, &anyhow!("there is no card or table on it")));
    parts
}

/// The codes that rows name so often that no misreading explains it.
fn recurring_codes(wholes: &[Whole<'_>]) -> Vec<String> {
    const OFTEN: usize = 4;
    let cells = wholes.iter().flat_map(|whole| &whole.rows).flat_map(|row| &row.cells);
    let mut named: Vec<_> =
        cells.flat_map(|cell| pattern!(r"\b[A-Z]{2,5}\d\b").find_iter(&cell.text)).map(|it| it.as_str()).collect();
    named.sort_unstable();
    named.chunk_by(|a, b| a == b).filter(|same| same.len() >= OFTEN).map(|same| same[0].to_owned()).collect()
}

/// A piece goes on from the one before if its rolls do, unless it has a code of its own.
fn wholes(pages: &[Page]) -> Vec<Whole<'_>> {
    let mut wholes = Vec::<Whole<'_>>::new();
    for (page, piece) in pages.iter().flat_map(|page| page.scanned.tables.iter().map(move |piece| (page, piece))) {
        let rows: Vec<_> =
            piece.rows.iter().map(|cells| ScannedRow { place: &page.place, cells: cells.clone() }).collect();
        let is_its_start = |whole: &&mut Whole<'_>| {
            let is_headed = !piece.title.text.is_empty() && piece.headings.iter().any(|it| !it.is_empty());
            // Over bare rows that start part of the way through, a code is only a word of whatever is above them.
            let is_the_first = rows.first().is_none_or(|row| pattern!(r"^(1|2|11)\b").is_match(&row.cells[0].text));
            let [before, now] =
                [whole.code(), tables::code_in(&piece.title.text).filter(|_| is_headed || is_the_first)];
            let [dice, its_dice] = [whole.first, piece].map(|it| rolls::named_dice(it.headings.first()?));
            let has_other_dice = dice.zip(its_dice).is_some_and(|(dice, its_dice)| dice != its_dice);
            let is_another =
                now.is_none() && (has_other_dice || (is_headed && !are_alike(&piece.headings, &whole.first.headings)));
            let is_alike = !(is_another || whole.rows.is_empty() || rows.is_empty())
                && whole.first.has_rolls == piece.has_rolls
                && (now.is_none() || now == before);
            // A catalogue has no rolls to go by. On a later page, what seems to be its title is the running head.
            let is_bare = piece.headings.iter().all(String::is_empty);
            let is_untitled =
                piece.title.text.is_empty() || (whole.page.place != page.place && piece.headings.len() > 2);
            let is_headed_alike = (is_bare && piece.headings.len() == whole.first.headings.len())
                || (is_untitled && are_alike(&piece.headings, &whole.first.headings));
            is_alike && if piece.has_rolls { scanned_rolls::go_on(&whole.rows, &rows) } else { is_headed_alike }
        };
        match wholes.iter_mut().rev().take(3).find(is_its_start) {
            Some(whole) => {
                if let Some(last) = whole.rows.last_mut().filter(|_| !piece.carried_over.is_empty()) {
                    *last = last.clone().ending_in(&piece.carried_over).doubted();
                }
                // Its cells may be under the wrong headings.
                let is_askew = piece.headings.len() != whole.first.headings.len();
                whole.rows.extend(rows.into_iter().map(|row| if is_askew { row.doubted() } else { row }));
            }
            None => {
                // Its title may have been left at the foot of the page before. Any that it seems to have here is then
                // the page's own head, unless it is that other table's rows that were lost.
                let has_no_code = tables::code_in(&piece.title.text).is_none() && !rows.is_empty();
                let left_behind = wholes.pop_if(|last| has_no_code && last.rows.is_empty() && last.code().is_some());
                let title = left_behind.map_or(piece.title.clone(), |Whole { title, .. }| Cell {
                    is_doubtful: title.is_doubtful || !piece.title.text.is_empty(),
                    ..title
                });
                wholes.push(Whole { page, title, first: piece, rows });
            }
        }
    }
    wholes
}

/// Give or take a misread letter.
fn are_alike(headings: &[String], others: &[String]) -> bool {
    let [one, other] = [headings, others].map(|it| it.join("|").to_lowercase());
    headings.len() == others.len() && strsim::normalized_levenshtein(&one, &other) > 0.8
}

impl Mender<'_> {
    fn card(&mut self, card: &ScannedCard, place: &str) -> Part {
        let name = card.0.first().map_or("", |(_, name)| &name.text);
        let mut cell = |(heading, cell): &(String, Cell)| {
            // A card with no HP would be refused, and then never asked about.
            let is_needed = heading == "HP" && cell.text.parse::<u16>().is_err();
            let cell = if is_needed { &Cell { text: "1".into(), is_doubtful: true } } else { cell };
            (heading.clone(), self.text(cell, place, format!("{name}, {heading}")))
        };
        Part::new("", name, Ok(Contents::Card(Record(card.0.iter().map(&mut cell).collect()))))
    }

    fn table(&mut self, Whole { page, first, rows, .. }: Whole<'_>, title: &Cell, nth: usize) -> Vec<Part> {
        let title = self.text(title, &page.place, "A table's title".into());
        let called = tables::code_in(&title).unwrap_or(if title.is_empty() { "A table" } else { &title });
        let key = if title.is_empty() { format!("{}-{nth}", Id::of(&page.place)) } else { String::new() };
        let heading = |nth: usize| first.headings.get(nth).map_or("", String::as_str);
        let mut texts = |row: &ScannedRow<'_>| -> Vec<String> {
            let text =
                |(nth, cell)| self.text(cell, row.place, joined([called, &row.cells[0].text, heading(nth)], ", "));
            row.cells.iter().enumerate().map(text).collect()
        };
        if !first.has_rolls {
            let record = |row| Record(first.headings.iter().cloned().zip(texts(row)).collect());
            return Part::of_records(&key, &title, rows.iter().map(record).collect());
        }
        let is_announced = tables::code_in(&title).is_some() || !heading(0).is_empty() || page.id.is_some();
        let grid = scanned_rolls::mended(rows, rolls::named_dice(heading(0)), is_announced).map(|(dice, rows)| {
            let line = |(number, row)| {
                let mut cells = texts(row);
                RowLine { number, roll: cells.remove(0), cells }
            };
            let (headings, lines) = (first.headings[1..].to_vec(), (1..).zip(&rows).map(line).collect());
            Contents::Table(
                Grid { roll_heading: dice.to_string(), headings, lines, remarks: first.remarks.clone() }.unfolded(),
            )
        });
        vec![Part::new(&key, &title, grid)]
    }

    /// What the player has said that a doubtful cell says, or else what was read.
    fn text(&mut self, cell: &Cell, place: &str, called: String) -> String {
        let text = clean(&cell.text);
        if cell.is_doubtful {
            let doubt = Doubt { from: place.into(), cell: called.into(), read: text.as_str().into() };
            let Some((_, said)) = self.settled.iter().find(|(other, _)| *other == doubt) else {
                self.doubts.push(doubt);
                return text;
            };
            return self.with_known_codes(said);
        }
        self.with_known_codes(&text)
    }

    /// `S5T1` is `SST1`, if the book has the one and not the other.
    fn with_known_codes(&self, text: &str) -> String {
        // A thin first letter is easily missed.
        let shape = |code: &str| {
            code.trim_start_matches(['I', 'J', '|'])
                .replace(['I', 'l', 'i', 'L'], "1")
                .replace('O', "0")
                .replace('S', "5")
                .replace('B', "8")
                .replace('Z', "2")
        };
        let known = |it: &Captures<'_>| {
            let read = [shape(&it[2]), shape(&it[2].replace('S', "3"))];
            let mut alike =
                self.codes.iter().filter(|code| !self.codes.contains(&it[2]) && read.contains(&shape(code)));
            format!("{}{}", &it[1], alike.next().filter(|_| alike.next().is_none()).map_or(&it[2], String::as_str))
        };
        pattern!(r"(\b(?:ON|Table|[a-z]+) \(?)([A-Z0-9|][A-Z0-9il]{2,6})\b").replace_all(text, known).into_owned()
    }
}
