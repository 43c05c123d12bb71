//! Pages that are typed out, so that no Tesseract is needed.

use crate::codex::notation::pattern;
use crate::scan::ScannedTable;
use crate::scan::paper::Rules;
use crate::scan::picture::Area;
use crate::scan::print::Print;
use crate::scan::tesseract::Word;
use crate::text::joined;

const SIZE: i32 = 28;
const PITCH: i32 = 16;
const LEADING: i32 = 46;

/// A line that starts with `^` is half a line under the one before, and takes up no room.
fn tables(page: &str) -> Vec<ScannedTable> {
    let (mut words, mut bottom) = (Vec::new(), 0);
    for line in page.lines() {
        let is_between = line.starts_with('^');
        bottom += if is_between { 0 } else { LEADING };
        let bottom = bottom + if is_between { LEADING / 2 } else { 0 };
        words.extend(pattern!(r"[^ ^]+").find_iter(line).map(|word| {
            let [left, right] = [word.start(), word.end()].map(|it| PITCH * it as i32);
            Word { text: word.as_str().into(), area: Area { left, top: bottom - SIZE, right, bottom }, confidence: 95 }
        }));
    }
    super::tables(&Print { words, rules: Rules::default(), size: SIZE })
}

fn titles(page: &str) -> Vec<String> {
    tables(page).into_iter().map(|table| table.title.text).collect()
}

fn rows(page: &str) -> Vec<String> {
    let rows = tables(page).into_iter().flat_map(|table| table.rows);
    rows.map(|row| joined(row.iter().map(|cell| &cell.text), "|")).collect()
}

#[test]
fn a_title_may_run_over_both_halves_of_its_table() {
    let page = "
    KETTLE TABLE 1                   KET1

    ROLL   ITEM          ROLL   ITEM
    1      Tea           4      Soup
    2      Rust          5      Steam
    3      Soap          6      Sand";
    assert_eq!(titles(page), ["KET1 - KETTLE TABLE 1", ""]);
}

#[test]
fn a_code_may_stand_over_a_name_of_two_lines() {
    let page = "
    DKST
    DENTED KETTLE
    SHELF TABLE

    ROLL   ITEM
    1      Tea
    2      Rust";
    assert_eq!(titles(page), ["DKST - DENTED KETTLE SHELF TABLE"]);
}

#[test]
fn a_title_in_plain_print_is_known_by_its_capitals_and_art_is_not_one() {
    let page = "
    SSS - SSS
    -_ A
    Things Found Under the Old Kettle

    ROLL   ITEM
    1      Tea
    2      Rust";
    assert_eq!(titles(page), ["Things Found Under the Old Kettle"]);
    let page = page.replace("SSS - SSS", "A BOOK OF KETTLES").replace("Things Found Under the Old", "Best Brass");
    assert_eq!(titles(&page), ["Best Brass Kettle"], "the running head stands out more, but is further off");
}

#[test]
fn rows_with_nothing_between_them_end_where_their_sentences_do() {
    let page = "
    ROLL   RESULT
    1      The lid is loose.
           The spout is bent, and
    2      it drips on your boot
           all day long.
    3      It is empty.";
    let second = "2|The spout is bent, and it drips on your boot all day long.";
    assert_eq!(rows(page), ["1|The lid is loose.", second, "3|It is empty."]);
}

#[test]
fn a_centred_row_may_start_a_page_under_its_running_head() {
    let page = "
    A Book of Kettles


                     The lid is loose and
^         COPPER
    6                the spout is bent, so
^         KETTLE
                     it drips all day.";
    assert_eq!(rows(page), ["6|COPPER KETTLE|The lid is loose and the spout is bent, so it drips all day."]);
}

#[test]
fn centred_columns_are_parted_where_two_full_lines_meet() {
    let page = "
    ROLL         LOOK                 SMELL
    1         Dull brass            Old smoke
    2     Black with old soot Sour and very strong
    3          Polished            Faint mint
    4         Badly bent             Vinegar
    5           Painted             Wet wool";
    assert_eq!(rows(page)[1], "2|Black with old soot|Sour and very strong");
}

#[test]
fn a_table_may_end_in_the_next_column_beside_another() {
    let page = "
    Every kitchen down here has a kettle, and most of them leak badly.

    ROLL   ITEM                        4      Soup
    1      Cup                         5      Steam
    2      Jug                         6      Sand
    3      Pan
    4      Pot
    5      Urn
    6      Tin

    ROLL   ITEM
    1      Tea
    2      Rust
    3      Soap";
    assert_eq!(rows(page)[6..], ["1|Tea", "2|Rust", "3|Soap", "4|Soup", "5|Steam", "6|Sand"]);
}

#[test]
fn a_catalogue_goes_on_past_a_misread_price_which_is_in_doubt() {
    let page = "
    ITEM          COST
    Kettle        25g¢
    Spoon         2sc
    Ladle         lige
    Sieve         Agc
    Whisk         Age";
    let prices = tables(page).remove(0).rows.into_iter().map(|mut row| row.remove(1));
    let prices: Vec<_> =
        prices.map(|cell| format!("{}{}", cell.text, if cell.is_doubtful { "?" } else { "" })).collect();
    assert_eq!(prices, ["25gc", "2sc", "11gc?", "4gc", "4gc?"]);
}

#[test]
fn a_catalogue_needs_neither_headings_nor_prices() {
    let page = "
    Kettle        5gc
    Ladle         9sc


    STARTING POTS

    ARMOUR TYPE   MODIFIER

    Colander      -1 Damage

    Pan           -2 Damage
    Cover";
    assert_eq!(rows(page), ["Kettle|5gc", "Ladle|9sc", "Colander|-1 Damage", "Pan Cover|-2 Damage"]);
    assert_eq!(titles(page), ["", "STARTING POTS"]);
}
