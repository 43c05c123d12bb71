//! Putting right what Tesseract often gets wrong, by what we know of the game. Whatever that does not settle is doubtful.

mod codes;
mod prose;
mod spelling;
mod titles;

use regex_lite::{Captures, Regex};

pub use prose::prose;
pub use titles::{Fit, Title};

use super::Cell;
use crate::codex::notation::pattern;

/// The digit that a letter or a mark is usually a misreading of.
fn as_digit(c: char) -> char {
    match c {
        'I' | 'l' | 'i' | '|' | '!' | ']' | '[' | 'L' | 'T' | 't' => '1',
        'O' | 'o' | 'Q' => '0',
        'S' | 's' | '$' | '§' => '5',
        'Z' | 'z' => '2',
        'G' | 'b' | 'é' | '€' => '6',
        'A' => '4',
        'B' => '8',
        'g' => '9',
        c => c,
    }
}

pub fn digits(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(as_digit).collect()
}

pub fn figure(text: &str) -> Cell {
    let text = digits(text.trim_matches(|c: char| c.is_ascii_punctuation() || c == ' '));
    Cell { is_doubtful: !pattern!(r"^[1-9]\d{0,4}$|^0$").is_match(&text), text }
}

/// Always one digit after a plus sign, which may be read as anything.
pub fn shift(text: &str) -> Cell {
    let text = digits(text).replace("+14", "+1");
    let shift = pattern!(r"^.?(\d)$").captures(&text).map(|parts| Cell::sure(&parts[1]));
    shift.unwrap_or_else(|| Cell::doubtful(&text))
}

pub fn type_letter(thrice: &str) -> Cell {
    let letters = thrice.to_uppercase().replace(['1', '|', 'L'], "I");
    let times = |letter: &char| letters.matches(*letter).count();
    match "AFHIMPU".chars().max_by_key(times).filter(|letter| times(letter) > 1) {
        Some(letter) => Cell::sure(&letter.to_string()),
        None => Cell::doubtful(""),
    }
}

pub fn name(text: &str) -> Cell {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric()).replace('0', "O").replace(['1', 'l', '|'], "I");
    Cell { is_doubtful: !pattern!(r"^[A-Z][A-Z '-]+$").is_match(&text), text }
}

/// By each rule in turn.
fn rewritten(text: &str, rules: &[(&Regex, &str)]) -> String {
    rules.iter().fold(text.to_owned(), |text, (misread, meant)| misread.replace_all(&text, *meant).into_owned())
}

/// `Wet Apron on Primary 2s and 5s -1 damage`, with ` / ` between several.
pub fn interrupts(text: &str) -> Cell {
    let faces = |it: &Captures<'_>| {
        let face = |it: &Captures<'_>| if &it[0] == "and" { "and".into() } else { format!("{}s", digits(&it[1])) };
        format!("{} {} -", &it[1], pattern!(r"and|([^\s,])'?[sS5$§]*").replace_all(it[2].trim(), face))
    };
    let text = text.replace(['–', '—', '−', '~'], "-").replace(['‘', '’'], "'");
    let text = pattern!(r"\b(Prim[a-z]*y|Sec[a-z]*y|on) *((?:(?:and|[\dIil|]'?[sS5$§]{0,2}|[SG][sS5])[ ,]*){1,8}) *-")
        .replace_all(&text, faces);
    // One that starts a new line has no bar before it.
    let text = pattern!(r"(damage\.?) ((?:[A-Z]\w+ )(?:\w+ ){0,2}(?:on |Pri|Sec))").replace_all(&text, "$1 / $2");
    let cell = prose(&text);
    let is_whole =
        |line: &str| pattern!(r"^None\.?$|^\D+ ([1-6]s[ ,]*(and )*)+-( ?[1-9]\d? dam| [a-z])").is_match(line);
    Cell { is_doubtful: cell.is_doubtful || !cell.text.split(" / ").all(is_whole), ..cell }
}

/// `[4][3] - SWAT = D6 -2 damage`, with ` / ` between several.
pub fn manoeuvres(text: &str) -> Cell {
    let text = pattern!(r"(\]) [^A-Z]{0,3}").replace_all(text, "$1 - ");
    let cell = prose(&pattern!(r" *=+ *").replace_all(&text, " = "));
    let is_whole = |line: &str| {
        pattern!(r"^\[\d\]\[\d\] - [A-Z][\w' -]+ = \d?D[36]( ?[+-] ?[1-9]\d?)?( ?[+a-z]\D|\.?$)").is_match(line)
    };
    Cell { is_doubtful: cell.is_doubtful || !cell.text.split(" / ").all(is_whole), ..cell }
}

/// A code, dice or a price.
pub fn has_notation(text: &str) -> bool {
    pattern!(r"(^|[^\w|])([A-Z]{1,4}[A-HJ-Z][1-9]|L([1-9]|10)[A-HJ-Z][A-Z]?|\d?D[36]|\d+[gsc]c)\b").is_match(text)
}

/// All of some words that two readings must agree on.
pub fn figures_in(text: &str) -> String {
    let figures = pattern!(r"[+-] ?\d+|\b[A-Z]*\d\w*|Pri|Sec").find_iter(text);
    figures.map(|it| it.as_str().replace(' ', "")).collect::<Vec<_>>().join(" ")
}

/// One that was hard to read, or has come apart, is taken for the usual heading that it is much like.
pub fn heading(read: Cell) -> String {
    const USUAL: [&str; 9] =
        ["APPLIED TO", "DESCRIPTION", "EFFECT", "ENCOUNTERED", "EXITS", "ITEM", "RESULT", "ROOM TYPE", "UNIQUE"];
    let is_like = |usual: &&str| strsim::normalized_levenshtein(usual, &read.text.to_uppercase()) > 0.6;
    let is_misread = |usual: &&str| {
        read.is_doubtful
            || read.text.contains(char::is_numeric)
            || read.text.split(' ').count() > usual.split(' ').count()
    };
    USUAL.into_iter().find(is_like).filter(is_misread).map_or(read.text, str::to_owned)
}
