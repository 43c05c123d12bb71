use image::GrayImage;

use super::mend::Title;
use super::picture::{self, Area};
use super::{bands, mend, paper, pips};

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
        ("Drop I bumt bow! into it and roll on LsP.", "Drop 1 burnt bowl into it and roll on L5P."),
        ("It says \"now I sleep\" and pays AD6 +2 SC.", "It says \"now I sleep\" and pays 4D6 +2 SC."),
        ("JUGT1 - JUGS Tr", "JUGT1 - JUGS T1"),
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
    for cell in [
        mend::prose("Lose D5 HP."),
        mend::prose("Use table JUGTZ."),
        mend::prose("Roll on LOX."),
        mend::figure("1x"),
        mend::figure(""),
        mend::manoeuvres("[4] - NIP = D6 damage"),
    ] {
        assert!(cell.is_doubtful, "{cell:?}");
    }
}

fn title(line: &str) -> String {
    Title::within(line).map(|it| it.text).unwrap_or_default()
}

#[test]
fn a_code_is_found_wherever_it_stands_and_whatever_sets_it_apart() {
    let shapes = [
        "C - N",
        "C | N",
        "C: N",
        "C. N",
        "C-N",
        "C N",
        "[C] N",
        "Table C: N",
        "4.2 C · N",
        "N (C)",
        "N[C]",
        "N — C",
        "N C",
    ];
    // The last is not spelt from its name.
    for (code, name) in
        [("L2P", "Level 2 Patrols"), ("JACT", "JUG AND CUP TABLE"), ("DRT1", "Drains T1"), ("L4X", "Wool")]
    {
        for shape in shapes {
            let line: String = shape
                .chars()
                .map(|c| match c {
                    'C' => code.to_owned(),
                    'N' => name.to_owned(),
                    c => c.to_string(),
                })
                .collect();
            assert_eq!(title(&line), format!("{code} - {name}"), "{line}");
            assert_eq!(title(&format!("{line} (continued)")), format!("{code} - {name}"), "{line}");
        }
    }
}

#[test]
fn plain_words_are_no_code() {
    for line in
        ["BIG Patrols", "The tanners have left", "TRAPS T1", "D6 Encountered", "JUG TABLE 1", "SUPER SOUP SUPPERS"]
    {
        assert_eq!(title(line), "", "{line}");
    }
}

#[test]
fn letters_that_run_together_are_parted() {
    let mended = super::mend::prose("It misses its nexttum. Lose 1 tum as you grabit, or tumble.");
    assert_eq!(mended.text, "It misses its next turn. Lose 1 turn as you grab it, or tumble.");
}

#[test]
fn a_title_s_name_mends_its_code() {
    let cases = [
        ("Level 1 Drains", "L1DR", &["LiDR", "L1iDR", "LIDR", "[1DR", "1DR", "HL1DR", "L1 DR"][..]),
        ("Level 9 Wool", "L9WO", &["LOWO", "L9wW0O", "L9WoO"]),
        ("Cellar Lamps Table 1", "CEL1", &["CEL", "CE11"]),
        ("Jugs T3", "JUT3", &["JUTS", "JUT 3", "JUT"]),
        ("Ink Table 1", "INT1", &["INT]", "[[NT1]", "NT1", "INTl", "INT1r", "lNTI"]),
    ];
    for (name, code, misreadings) in cases {
        for read in misreadings {
            assert_eq!(title(&format!("{read} - {name}")), format!("{code} - {name}"), "{read}");
            assert_eq!(Title::of(read, name).unwrap().text, format!("{code} - {name}"), "{read}");
        }
    }
    assert!(Title::of("HERB", "Errands").is_none());
    assert!(Title::within("JUT5 - Jugs T3").unwrap().is_doubtful, "either figure may be the misread one");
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

#[test]
fn figures_on_badges_are_all_that_is_left_of_them_and_bold_letters_are_no_badges() {
    let badge = |top| [([50, top, 110, top + 48], 0), ([77, top + 10, 83, top + 38], 255)];
    assert_eq!(print_on(page(&[badge(100), badge(200)].concat())).0, [(77, 110), (77, 210)]);
    let word = |top| [([50, top, 86, top + 40], 0), ([64, top + 10, 72, top + 30], 255), ([92, top, 100, top + 40], 0)];
    assert_eq!(print_on(page(&[word(100), word(200)].concat())).0, [(50, 100), (92, 100), (50, 200), (92, 200)]);
}

#[test]
fn a_bold_b_is_no_die() {
    let dice = |holes: [[i32; 4]; 2]| {
        pips::dice_in(&page(&[([100, 100, 156, 156], 0), (holes[0], 255), (holes[1], 255)]), 28).len()
    };
    assert_eq!(dice([[110, 110, 146, 120], [110, 136, 146, 146]]), 0);
    assert_eq!(dice([[110, 110, 120, 146], [136, 110, 146, 146]]), 1);
}

#[test]
fn a_figure_in_a_box_is_no_die() {
    let faces = |mark: [i32; 4]| {
        let dice = pips::dice_in(&page(&[([100, 100, 156, 156], 0), (mark, 255)]), 28);
        Vec::from_iter(dice.iter().map(|die| die.face))
    };
    assert_eq!((faces([121, 121, 135, 135]), faces([121, 116, 135, 140])), (vec![1], vec![]));
}
