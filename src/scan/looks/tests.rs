use image::GrayImage;

use super::{ink, placed, vote};
use crate::scan::paper::{INK, Rules};
use crate::scan::phrases::{self, Phrase};
use crate::scan::picture::{self, Area};
use crate::scan::tesseract::{MARGIN, Word};

const SIZE: i32 = 28;
const PITCH: i32 = 16;

/// A line with a block for each letter. A 3 is open on its upper left.
fn printed(text: &str) -> (GrayImage, Phrase) {
    let mut page = picture::blank(PITCH * text.len() as i32, SIZE);
    for (left, glyph) in (0..).step_by(PITCH as usize).zip(text.chars()).filter(|(_, glyph)| *glyph != ' ') {
        picture::fill(&mut page, Area { left, top: 0, right: left + PITCH - 2, bottom: SIZE }, 0);
        if glyph == '3' {
            picture::fill(&mut page, Area { left, top: 6, right: left + 9, bottom: 12 }, picture::WHITE);
        }
    }
    let phrase = phrases::of(&picture::patches(&page, INK), &Rules::default(), SIZE).remove(0);
    (page, phrase)
}

/// Its words, where Tesseract would roughly have them.
fn look(read: &str, confidence: u8, phrase: &Phrase) -> Vec<Word> {
    let word = |at: &mut usize, text: &str| {
        let left =
            MARGIN + phrase.area.width() * std::mem::replace(at, *at + text.len() + 1) as i32 / read.len() as i32;
        Some(Word { text: text.into(), area: Area { left, ..Area::default() }, confidence })
    };
    placed(phrase, read.split(' ').scan(0, word).collect(), 1.0, SIZE)
}

/// The words, and the least confidence in any.
fn voted(print: &str, looks: [&str; 3]) -> (String, u8) {
    let (_, phrase) = printed(print);
    let [first, second, third] = looks.map(|read| look(read, 80, &phrase));
    let words = vote::best_of([&first, &second, &third], &phrase);
    (crate::text::joined(words.iter().map(|it| &it.text), " "), words.iter().map(|it| it.confidence).min().unwrap())
}

#[test]
fn each_word_is_taken_from_the_look_that_read_it_best() {
    let cases = [
        ("a tin cup", ["a tln cup", "a tin cvp", "a tin cup"]),
        ("on JUGT5 now", ["on JUGTS now", "on JUGTS now", "on JUGT5 now"]),
        ("by a pail", ["bya pail", "by a pail", "bya pail"]),
        ("an old bell", ["an old bel", "an old bel", "an old bell"]),
    ];
    for (print, looks) in cases {
        assert_eq!(voted(print, looks).0, print);
    }
}

#[test]
fn a_figure_that_a_look_disputes_is_unsure() {
    assert_eq!(voted("up 1 step", ["up 1 step"; 3]).1, 80);
    let (text, confidence) = voted("up 1 step", ["up 4 step", "up 1 step", "up 1 step"]);
    assert!(text == "up 1 step" && confidence < 70);
}

#[test]
fn the_ink_settles_a_lost_space_and_a_last_three() {
    let checked = |print: &str, read: &str| {
        let (page, phrase) = printed(print);
        let words = look(read, 90, &phrase).into_iter().map(|word| ink::checked(word, &phrase, &page).text);
        crate::text::joined(words, " ")
    };
    assert_eq!(checked("see a lone jug", "see alone jug"), "see a lone jug");
    assert_eq!(checked("see alone jug", "see alone jug"), "see alone jug");
    assert_eq!(checked("the jug is wet", "the jugis wet"), "the jug is wet");
    assert_eq!(checked("on JUGT3", "on JUGTS"), "on JUGT3");
    assert_eq!(checked("two NEWTS", "two NEWTS"), "two NEWTS");
}
