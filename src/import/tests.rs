use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::codex::Range;
use crate::scan::{Cell, ScannedPage, ScannedTable};
use crate::text::joined;

type Rows = Vec<(Range, String)>;

/// A file's rows, as the codex reads them back from the TOML.
fn imported(text: &str) -> Result<(Dice, Rows)> {
    let (import, mut report) = (Import::default(), Report::default());
    let entries =
        read(parts_of(&Source::new("t.csv", text.to_owned())), &Codex::of_book(Vec::new()).0, &import, &mut report);
    let toml = entries.into_iter().next().with_context(|| report.why_nothing())?.toml;
    let (codex, faults) = Codex::of_book(vec![Source::new("t.toml", toml)]);
    assert!(faults.0.is_empty(), "{faults}");
    let table = &codex.tables[&crate::codex::Id::of("t")];
    Ok((
        *table.dice,
        table.rows.iter().map(|row| (row.range, row.title().split(" · ").next().unwrap().to_owned())).collect(),
    ))
}

#[track_caller]
fn refusal(text: &str) -> String {
    format!("{:#}", imported(text).unwrap_err())
}

fn table() -> impl Strategy<Value = (Dice, Rows)> {
    let words = select(vec!["Straw, and a smell.", "A \"key\"; bent", "Tam's | boot", "3D6 SC # or so", "[p. 12] é\\"]);
    let dice = select(vec![Dice::D6, Dice::TWO_D6, Dice::of(3, crate::dice::Die::D6), Dice::D66]);
    (dice, prop::collection::vec((any::<bool>(), words), 36)).prop_map(|(dice, cuts)| {
        let mut rows = Rows::new();
        for (nth, (result, (joins, words))) in dice.results().zip(cuts).enumerate() {
            match rows.last_mut().filter(|_| joins && nth > 2) {
                Some((range, _)) => range.high = result,
                None => rows.push((Range { low: result, high: result }, words.to_owned())),
            }
        }
        (dice, rows)
    })
}

#[derive(Clone, Debug)]
struct Habits {
    /// None for Markdown.
    separator: Option<char>,
    dash: &'static str,
    line_end: &'static str,
    preamble: &'static str,
    extra_column: bool,
    blank_rows: bool,
    backwards: bool,
}

fn habits() -> impl Strategy<Value = Habits> {
    let separator = select(vec![Some(','), Some(';'), Some('\t'), Some('|'), None]);
    let preamble = select(vec!["", "\u{feff}", "\u{feff}My table, p. 12\n\n", "# Sacks\n"]);
    (separator, select(vec!["-", "–", " - "]), select(vec!["\n", "\r\n"]), preamble, any::<[bool; 3]>()).prop_map(
        |(separator, dash, line_end, preamble, [extra_column, blank_rows, backwards])| Habits {
            separator,
            dash,
            line_end,
            preamble,
            extra_column,
            blank_rows,
            backwards,
        },
    )
}

impl Habits {
    fn save(&self, heading: &str, rows: &Rows) -> String {
        let line = |roll: &str, result: &str, extra: &str| {
            let cells = [roll, result, extra].into_iter().take(2 + usize::from(self.extra_column));
            match self.separator {
                Some(it) => joined(cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))), &it.to_string()),
                None => format!("| {} |", joined(cells.map(|cell| cell.replace('|', "\\|")), " | ")),
            }
        };
        let row = |(range, words): &(Range, String)| line(&range.to_string().replace('-', self.dash), words, "12");
        let mut lines: Vec<_> = rows.iter().map(row).collect();
        if self.backwards {
            lines.reverse();
        }
        let rule = self.separator.is_none().then(|| "|---|:--|".to_owned());
        let lines = [line(heading, "Result", "Page")].into_iter().chain(rule).chain(lines);
        format!("{}{}", self.preamble, joined(lines, if self.blank_rows { "\n\n" } else { "\n" }))
            .replace('\n', self.line_end)
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(66), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_is_the_same_however_it_was_saved(table in table(), habits in habits()) {
        prop_assert_eq!(imported(&habits.save("Roll", &table.1)).unwrap(), table);
    }

    #[test]
    fn a_missing_row_is_named_and_so_is_one_given_twice(
        (dice, rows) in table(),
        habits in habits(),
        which in any::<prop::sample::Index>(),
    ) {
        let (mut short, mut long) = (rows.clone(), rows.clone());
        let row = short.remove(which.index(rows.len()));
        let low = crate::dice::Pair::from_number(row.0.low).filter(|_| dice == Dice::D66);
        let low = low.map_or(row.0.low.to_string(), |pair| pair.to_string());
        long.push(row);
        for (rows, complaint) in [(short, "there is no row for"), (long, "overlap: both have a row for")] {
            let refusal = refusal(&habits.save(&dice.to_string(), &rows));
            prop_assert!(refusal.contains(&format!("{complaint} {low}")), "{refusal}");
        }
    }

    #[test]
    fn any_text_gives_a_whole_table_or_a_reason(text in r#"(([1-6]|1-6|2-12|⚀|99999999999|-)?[,;|\t"]{0,2}\PC{0,5}[,|]?\n){0,7}"#) {
        match imported(&text) {
            Ok((dice, rows)) => prop_assert_eq!(Range::gaps(rows.iter().map(|row| row.0), dice).count(), 0),
            Err(why) => prop_assert!(["line", "row"].iter().any(|word| format!("{why:#}").contains(word)), "{why:#}"),
        }
    }
}

#[test]
fn rolls_may_be_spelt_as_people_spell_them() {
    let clean = imported("Roll,Result\n2-4,Straw\n5-6,Bread\n7,Twine\n8-11,Purse\n12+,Garnet").unwrap();
    let spellings = [
        "2D6;Result\n4 or less;Straw\n5, 6;Bread\n7.0;Twine\n8 to 11;Purse\n12 or more;Garnet",
        "'2-4,Straw\n=\"5-6\",Bread\n7.,Twine\n8—11,Purse\n≥12,Garnet\nSee page 4",
        ",Result,Roll\n0,Straw,2-4\n1,Bread,5-6\n2,Twine,7\n,,\n3,Purse,8-11\n4,Garnet,12+",
        "Roll,Result,Seen\n2-4, \"Straw\",x\n5-6,Bread\n,,x\n7,\x1b[32mTwine\x1b[0m\n8-11,Purse\n12+,Garnet",
    ];
    spellings.iter().for_each(|text| assert_eq!(imported(text).unwrap(), clean, "{text}"));
}

#[test]
fn a_d66_may_be_a_number_a_pair_glyphs_or_two_columns() {
    let file = |heading: &str, spell: fn(i32, i32) -> String| {
        let rows = Dice::D66.results().map(|result| format!("{},Room {result}", spell(result / 10, result % 10)));
        imported(&format!("{heading},Result\n{}", joined(rows, "\n"))).unwrap()
    };
    let glyphs = |a, b| [a, b].iter().map(|face| char::from_u32(0x267f + *face as u32).unwrap()).collect();
    let numbers = file("Roll", |a, b| format!("{a}{b}"));
    assert_eq!((numbers.0, &*numbers.1[10].1), (Dice::D66, "Room 25"));
    assert_eq!(file("Roll", |a, b| format!("{a}-{b}")), numbers);
    assert_eq!(file("Roll", glyphs), numbers);
    assert_eq!(file("Primary,Secondary", |a, b| format!("{a},{b}")), numbers);
}

#[test]
fn commas_typed_without_quotes_are_kept_or_refused() {
    assert_eq!(imported("Roll,Result\n1-6,Straw, and a smell").unwrap().1[0].1, "Straw, and a smell");
    assert!(refusal("Roll,Result,Page\n1-6,Straw, and a smell,4").contains("line 2 has 4 cells"));
}

#[test]
fn what_is_uncertain_is_refused_with_its_cause() {
    let cases = [
        ("Roll,Result\n1-6,Low\n7-12,High", "could be D6 or 2D6"),
        ("Roll,Result\n1-3,\"Straw\n4-6,Twine", "line 2 opens a quotation mark"),
        ("Roll,Result\n1-3,Straw\n\n\n4-6,", "line 5: it has a roll but no result"),
        ("Roll,Result\n1-3,Straw\nfour,Bread\n5-6,Twine", "line 3: cannot read `four`"),
        ("Roll,Result\n2/4/2024,Straw\n5-12,Twine", "into a date"),
        ("Roll,Result\nFeb-04,Straw\n5-12,Twine", "into a date"),
        ("Roll;Result\n02. Apr;Straw\n5-12;Twine", "into a date"),
    ];
    cases.iter().for_each(|(text, cause)| assert!(refusal(text).contains(cause), "{text}: {}", refusal(text)));
    assert_eq!(imported("2D6,Result\n1-6,Low\n7-12,High").unwrap().0, Dice::TWO_D6);
    assert!(refusal(&"1,x\n".repeat(3_000)).contains("limit"));
}

/// The rolls of a scanned table once they are mended, with `?` after each row that is in doubt.
fn mended(rolls: &str) -> String {
    let row =
        |roll| scanned_rolls::ScannedRow { place: "", cells: vec![scan::Cell::sure(roll), scan::Cell::sure("Words.")] };
    let (dice, rows) = scanned_rolls::mended(rolls.split(' ').map(row).collect(), None, true).unwrap();
    let shown = |row: &scanned_rolls::ScannedRow<'_>| {
        row.cells[0].text.clone() + if row.cells[1].is_doubtful { "?" } else { "" }
    };
    format!("{dice}: {}", crate::text::joined(rows.iter().map(shown), " "))
}

#[test]
fn scanned_rolls_are_mended_by_their_order_and_a_lost_row_is_a_doubt() {
    assert_eq!(mended("1 2 8 4 ? 6"), "D6: 1 2 3 4 5 6");
    assert_eq!(mended("1 2 4 5 6"), "D6: 1 2? 3? 4 5 6");
    assert_eq!(mended("1 2 3 a 4 5 6"), "D6: 1 2 3? 4 5 6");
    assert_eq!(mended("2 3 4 5 6 7 8 9 10 11"), "2D6: 2 3 4 5 6 7 8 9 10 11? 12?");
    assert_eq!(mended("2-4 5-6 7 8-9 10-11 12"), "2D6: 2-4 5-6 7 8-9 10-11 12");
    assert_eq!(mended("11-16 21-26 31-36 41-46 51-56 61-64 05 66"), "D66: 11-16 21-26 31-36 41-46 51-56 61-64 65 66");
}

#[test]
fn a_d66_is_not_the_rest_of_a_d6() {
    let rows = |rolls: &str| -> Vec<_> {
        rolls
            .split(' ')
            .map(|roll| scanned_rolls::ScannedRow { place: "", cells: vec![scan::Cell::sure(roll)] })
            .collect()
    };
    assert!(!scanned_rolls::go_on(&rows("1 2 3 4 5 6"), &rows("11 12 13 14 15 16 21 22 23")));
    assert!(scanned_rolls::go_on(&rows("2 3 4 5 6 7 8 9 10"), &rows("11 12 13 14")));
}

fn piece(title: &str, carried_over: &[&str], rows: std::ops::RangeInclusive<u8>) -> ScannedTable {
    let row = |roll: u8| vec![Cell::sure(&roll.to_string()), Cell::sure(&format!("Jug {roll}"))];
    ScannedTable {
        title: Cell::sure(title),
        has_rolls: !rows.is_empty(),
        headings: vec![String::new(); 2],
        carried_over: carried_over.iter().map(|text| Cell::sure(text)).collect(),
        rows: rows.map(row).collect(),
        remarks: Vec::new(),
    }
}

fn lone_title(title: &str) -> ScannedTable {
    ScannedTable { title: Cell::sure(title), ..ScannedTable::default() }
}

/// The titles and the report from some pieces of tables, each on a page of its own.
fn from_pages(pieces: Vec<ScannedTable>) -> (Vec<String>, Report) {
    let page = |(nth, piece)| pictures::Page {
        file: "book.pdf".into(),
        place: format!("page {nth}"),
        id: None,
        scanned: ScannedPage { cards: Vec::new(), tables: vec![piece] },
    };
    let mut report = Report::default();
    let parts = pictures::parts((1..).zip(pieces).map(page).collect(), &[], &Codex::core(), &mut report);
    (parts.into_iter().map(|part| part.title).collect(), report)
}

#[test]
fn a_title_at_the_foot_of_a_page_goes_with_the_next_table_or_is_reported() {
    let (titles, report) =
        from_pages(vec![lone_title("CUP1 - Cups"), lone_title("JUG1 - Jugs"), piece("", &[], 1..=6)]);
    assert_eq!(titles, ["JUG1 - Jugs"]);
    assert_eq!(report.warnings, ["page 1: no rows were found under the title CUP1 - Cups"]);
}

#[test]
fn a_row_that_breaks_over_the_page_is_joined_and_put_to_the_player() {
    let (titles, report) = from_pages(vec![piece("JUG1 - Jugs", &[], 1..=3), piece("", &["", "is cracked."], 4..=6)]);
    let doubts: Vec<_> = report.doubts.iter().map(|doubt| &*doubt.read).collect();
    assert_eq!((titles.len(), doubts), (1, vec!["Jug 3 is cracked."]));
}

#[test]
fn a_d66_goes_on_from_however_few_rows() {
    for last in 11..=15 {
        let pieces = [11..=last, last + 1..=16, 21..=26].map(|rows| piece("", &[], rows));
        assert_eq!(from_pages([&[lone_title("JUG1 - Jugs")][..], &pieces].concat()).0, ["JUG1 - Jugs"], "{last}");
    }
    assert_eq!(from_pages(vec![piece("JUG1 - Jugs", &[], 11..=13), piece("", &[], 21..=26)]).0, ["JUG1 - Jugs"]);
}

#[test]
fn bare_rows_go_on_from_a_single_row_and_whatever_code_seems_to_be_over_them() {
    let pieces =
        vec![piece("JUG1 - Jugs", &[], 1..=1), piece("", &[], 2..=4), piece("CUP1 - Then roll on", &[], 5..=6)];
    assert_eq!(from_pages(pieces).0, ["JUG1 - Jugs"]);
}

#[test]
fn a_title_left_behind_is_in_doubt_if_the_next_table_has_another() {
    let (titles, report) = from_pages(vec![lone_title("JUG1 - Jugs"), piece("Cups", &[], 1..=6)]);
    assert_eq!((&*titles[0], &*report.doubts[0].read), ("JUG1 - Jugs", "JUG1 - Jugs"));
}

#[test]
fn headings_with_no_rows_under_them_are_reported() {
    let headings = ScannedTable { headings: vec!["D6".into(), "Jug".into()], ..ScannedTable::default() };
    let (titles, report) = from_pages(vec![headings, piece("Cups", &[], 1..=6)]);
    assert_eq!(titles, ["Cups"]);
    assert_eq!(report.warnings, ["page 1: no rows were found under the headings D6, Jug"]);
}

#[test]
fn the_rest_of_a_d66_is_in_doubt_if_only_its_start_was_found() {
    let start = ScannedTable { headings: vec!["D66".into(), "Jug".into()], ..piece("JUG1 - Jugs", &[], 11..=13) };
    let doubts = from_pages(vec![start]).1.doubts;
    assert_eq!(doubts.iter().filter(|doubt| doubt.read.ends_with("could not be read.")).count(), 33);
}
