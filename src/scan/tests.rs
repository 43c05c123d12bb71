use image::GrayImage;

use super::picture::{self, Area};
use super::{bands, mend, paper};

#[test]
fn letters_and_figures_are_told_apart_by_where_they_stand() {
    let cases = [
        ("Roll on LIG and lose 06 HP.", "Roll on L1G and lose D6 HP."),
        ("Rollon JUGTl +l and take idamage.", "Roll on JUGT1 +1 and take 1 damage."),
        ("You find 206GC ona ledge.", "You find 2D6 GC on a ledge."),
        (
            "They survive (LIPR). Use JUGT] or CUPTl, and getl cup.",
            "They survive (L1PR). Use JUGT1 or CUPT1, and get 1 cup.",
        ),
        ("The sign says STOP or LIE down.", "The sign says STOP or LIE down."),
    ];
    for (read, meant) in cases {
        assert_eq!(mend::prose(read), super::Cell::sure(meant));
    }
    assert_eq!(
        mend::interrupts("Dusty Wing on Primary is and Ss -2 damage").text,
        "Dusty Wing on Primary 1s and 5s -2 damage"
    );
}

#[test]
fn what_cannot_be_right_is_doubtful() {
    for cell in
        [mend::prose("Lose D5 HP."), mend::figure("1x"), mend::figure(""), mend::manoeuvres("[4] - NIP = D6 damage")]
    {
        assert!(cell.is_doubtful, "{cell:?}");
    }
}

#[test]
fn a_title_has_its_code_first() {
    for read in
        ["L2P - Patrols", "[2P - Patrols", "Table L2P: Patrols", "Patrols (L2P)", "Patrols [L2P]", "Patrols L2P"]
    {
        assert_eq!(mend::title(read), ("L2P - Patrols".into(), true), "{read}");
    }
    assert_eq!(mend::title("JUG AND CUP TABLE (JACT)").0, "JACT - JUG AND CUP TABLE");
    assert!(!mend::title("BIG Patrols").1);
}

#[test]
fn letters_that_run_together_are_parted() {
    let mended = super::mend::prose("It misses its nexttum. Lose 1 tum as you grabit, or tumble.");
    assert_eq!(mended.text, "It misses its next turn. Lose 1 turn as you grab it, or tumble.");
}

#[test]
fn a_title_s_words_mend_its_code() {
    for misread in ["LiXR LEVEL 1 DRAINS", "L1iXR - LEVEL 1 DRAINS", "LIXR - LEVEL 1 DRAINS", "L1XR -- LEVEL 1 DRAINS"]
    {
        assert_eq!(mend::title(misread).0, "L1XR - LEVEL 1 DRAINS");
    }
    assert_eq!(mend::title("LOXR: Level 9 Drains").0, "L9XR - Level 9 Drains");
    assert_eq!(mend::title("L1wW0O - Level 1 Wool").0, "L1WO - Level 1 Wool");
    assert_eq!(mend::title("JUTS - Jugs T3").0, "JUT3 - Jugs T3");
    assert_eq!(mend::title("JUT] - JUG TABLE 1").0, "JUT1 - JUG TABLE 1");
}

/// A white page with some blocks on it, each of a shade.
fn page(blocks: &[([i32; 4], u8)]) -> GrayImage {
    let mut page = picture::blank(800, 500);
    for &([left, top, right, bottom], shade) in blocks {
        picture::fill(&mut page, Area { left, top, right, bottom }, shade);
    }
    page
}

/// The left and top of each patch of ink that is left once a page has been cleaned, and how many rules it had.
fn print_on(mut page: GrayImage) -> (Vec<(i32, i32)>, usize) {
    const SIZE: i32 = 28;
    bands::lighten(&mut page, SIZE);
    let (page, rules) = paper::cleaned(page, SIZE);
    (picture::patches(&page, paper::INK).iter().map(|it| (it.area.left, it.area.top)).collect(), rules.across.len())
}

#[test]
fn print_is_all_that_is_left_of_a_band_of_any_shade() {
    for (band, print) in [(20, 255), (120, 0), (120, 255), (170, 255), (150, 0), (215, 0)] {
        let page = page(&[([50, 100, 750, 150], band), ([70, 110, 76, 138], print)]);
        assert_eq!(print_on(page).0, [(70, 110)], "{print} on {band}");
    }
}

#[test]
fn a_dark_column_is_read_though_rules_cross_it() {
    let rules = [100, 200, 300, 400].map(|top| ([50, top, 750, top + 3], 0));
    let column = [([50, 100, 150, 403], 20), ([90, 130, 96, 158], 255), ([90, 330, 96, 358], 255)];
    assert_eq!(print_on(page(&[&rules[..], &column].concat())).0, [(90, 130), (90, 330)]);
}

#[test]
fn a_dotted_line_is_a_rule_and_an_ellipsis_is_not() {
    let dots = |top, count| (0..count).map(move |nth| ([50 + 12 * nth, top, 54 + 12 * nth, top + 3], 0));
    let (print, rules) = print_on(page(&Vec::from_iter(dots(100, 50).chain(dots(200, 3)))));
    assert_eq!((print, rules), (vec![(50, 200), (62, 200), (74, 200)], 1));
}
