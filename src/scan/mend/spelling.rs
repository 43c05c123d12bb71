//! A table's code is spelt from its name: `SKT1` from **S**ac**k** **T**able **1**. That tells a code from any other
//! word, and says what a misread one must be.

use crate::codex::notation::pattern;

/// What each liberty with a reading costs. Past `MOST`, the letters are no code of that name.
const OTHER_CASE: u8 = 1;
const DOUBLED: u8 = 1;
const LOOK_ALIKE: u8 = 2;
const LOST_OR_STRAY: u8 = 3;
const ANY_OTHER_FIGURE: u8 = 4;
const MOST: u8 = 6;

const LOOK_ALIKES: [&str; 8] = ["1Iil|![]{}Jjtr", "L[|l", "0OoQD", "35Ss$", "2Zz", "6Gb", "8B", "9Oog"];

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spelling {
    pub cost: u8,
    pub code: String,
}

#[derive(Clone, Copy)]
struct Letter {
    glyph: char,
    /// Every code has its name's first letter, its level and its number.
    is_needed: bool,
}

/// The code of a name that is nearest to what was read.
pub fn spelt(read: &str, name: &str) -> Option<Spelling> {
    // That is a table's number, and part of its name.
    (!pattern!(r"^T? ?\d+$").is_match(read)).then_some(())?;
    let read: Vec<_> = read.chars().filter(|c| !c.is_whitespace()).collect();
    // Beside a name in capitals, a few small letters are a misreading.
    let is_a_word = 2 * read.iter().filter(|c| c.is_lowercase()).count() > read.len()
        && (read.len() > 4 || name.contains(char::is_lowercase));
    (read.len() <= 10 && !is_a_word).then_some(())?;
    let spelling = spell(&read, &letters(name))?;
    // With no figure to mark it, a code must end as its name does.
    let last_word = name.rsplit_once(' ').and_then(|(_, word)| word.get(..1));
    let is_initials = (3..=5).contains(&spelling.code.len()) && last_word.is_some_and(|it| spelling.code.ends_with(it));
    (is_initials || pattern!(r"^(L\d+[A-Z]{1,3}|[A-Z]{2,6}\d)$").is_match(&spelling.code)).then_some(spelling)
}

impl Spelling {
    pub fn is_doubtful(&self) -> bool {
        self.cost >= ANY_OTHER_FIGURE
    }

    fn after(self, start: &str, cost: u8) -> Self {
        Self { cost: self.cost + cost, code: start.to_owned() + &self.code }
    }
}

fn letters(name: &str) -> Vec<Letter> {
    let name = name.to_uppercase();
    let name =
        pattern!(r"^LEVEL\b|\bTABLE\b").replace_all(&name, |it: &regex_lite::Captures<'_>| it[0][..1].to_owned());
    let figures = pattern!(r"^L \d+|\bT ?\d\b").find(&name).map(|it| it.range());
    // A code may have a number that its name lacks.
    let any_number = if figures.is_none() { "123456789" } else { "" };
    let is_a_figure =
        |at: usize, glyph: char| glyph.is_ascii_digit() && figures.as_ref().is_some_and(|it| it.contains(&at));
    let glyphs = name.char_indices().filter(|&(at, glyph)| glyph.is_alphabetic() || is_a_figure(at, glyph));
    let mut letters: Vec<_> =
        glyphs.map(|(at, glyph)| Letter { glyph, is_needed: at == 0 || is_a_figure(at, glyph) }).collect();
    letters.extend(any_number.chars().map(|glyph| Letter { glyph, is_needed: false }));
    letters
}

/// Tries each thing that the first glyph may be.
fn spell(read: &[char], letters: &[Letter]) -> Option<Spelling> {
    let [glyph, rest @ ..] = read else {
        return passed_over(letters).map(|(lost, cost)| Spelling::default().after(&lost, cost));
    };
    let as_letter = |at: usize| {
        // A letter's first place leaves the most for the others.
        letters[..at].iter().all(|it| it.glyph != letters[at].glyph).then_some(())?;
        let (cost, (lost, more)) = (misreading(*glyph, letters[at])?, passed_over(&letters[..at])?);
        Some(spell(rest, &letters[at + 1..])?.after(&format!("{lost}{}", letters[at].glyph), cost + more))
    };
    let as_nothing = stray(*glyph, rest.first()).and_then(|cost| Some(spell(rest, letters)?.after("", cost)));
    (0..letters.len()).filter_map(as_letter).chain(as_nothing).filter(|it| it.cost <= MOST).min()
}

fn are_alike(one: char, other: char) -> bool {
    LOOK_ALIKES.iter().any(|alike| alike.contains(one) && alike.contains(other))
}

fn misreading(read: char, Letter { glyph, is_needed }: Letter) -> Option<u8> {
    match glyph {
        _ if glyph == read => Some(0),
        _ if glyph == read.to_ascii_uppercase() => Some(OTHER_CASE),
        // Nothing in the name bears such a number out.
        '2'..='9' if !is_needed => None,
        '0'..='9' if read.is_ascii_digit() => is_needed.then_some(ANY_OTHER_FIGURE),
        _ if are_alike(read, glyph) || (read, glyph) == ('1', 'L') => Some(LOOK_ALIKE),
        '0'..='9' => (is_needed && read.is_alphabetic()).then_some(ANY_OTHER_FIGURE),
        _ => None,
    }
}

/// Brackets and stops are no part of a code. A small letter may be dirt, and one letter may be read as two alike.
fn stray(glyph: char, next: Option<&char>) -> Option<u8> {
    let is_doubled = next.is_some_and(|&next| next.is_alphanumeric() && next != glyph && are_alike(glyph, next));
    match glyph {
        _ if !glyph.is_alphanumeric() => Some(0),
        _ if is_doubled => Some(DOUBLED),
        _ => glyph.is_lowercase().then_some(LOST_OR_STRAY),
    }
}

/// The needed letters among some that a code leaves out. Only figures and thin letters are ever lost.
fn passed_over(letters: &[Letter]) -> Option<(String, u8)> {
    let lost: String = letters.iter().filter(|it| it.is_needed).map(|it| it.glyph).collect();
    let cost = LOST_OR_STRAY * lost.len() as u8;
    lost.chars().all(|glyph| glyph.is_ascii_digit() || "IJL".contains(glyph)).then_some((lost, cost))
}
