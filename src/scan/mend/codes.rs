//! The codes that tables go by, in rows and in titles.

use regex_lite::Captures;

use super::{digits, rewritten};
use crate::codex::notation::pattern;

/// Mends each code that some words name.
pub fn in_prose(text: &str) -> String {
    let strokes = [
        (pattern!(r"( [A-Z]{2,5})[\]|]|(\bon [A-Z]{1,4}T)!"), "$1${2}1"),
        (pattern!(r"\b([A-Z]{1,4}T)(?:[li]|I1)\b|(\bon [A-Z]{2,4}T)L\b"), "$1${2}1"),
        (pattern!(r"\b([A-Z]{1,4}T)S([35])\b"), "$1$2"),
        (pattern!(r"[\[|]([A-Z]{2,4}\d(?:$|[ .,]))"), "I$1"),
        // No English word ends so.
        (pattern!(r"\bL[Il]([B-DF-HJ-NP-TV-Z]R)\b"), "L1$1"),
        (pattern!(r"\bL[A-Za-z]{0,2}PR\b"), "L1PR"),
    ];
    pattern!(r"\b(on|ON|and|then|table|Table|or) ([A-Z][A-Z0-9il|]{1,5})($|[^\w|])")
        .replace_all(&rewritten(text, &strokes), |it: &Captures<'_>| format!("{} {}{}", &it[1], code(&it[2]), &it[3]))
        .into_owned()
}

/// A table's code is `L`, its level and some letters, or else some letters and a number.
fn code(word: &str) -> String {
    if let Some(parts) = pattern!(r"^L([Iil|1][O0]|[Iil|S])([A-Z]{1,2})$").captures(word).filter(|_| !is_a_word(word)) {
        return format!("L{}{}", digits(&parts[1]), &parts[2]);
    }
    match pattern!(r"^([A-Z0]{1,4}[TLEP])([Iil|]1?|1[Iil|]|[1-9])$").captures(word).filter(|_| !is_a_word(word)) {
        Some(parts) => format!("{}{}", parts[1].replace('0', "O"), &digits(&parts[2])[..1]),
        None => word.to_owned(),
    }
}

/// Capitals that have the shape of a code.
fn is_a_word(word: &str) -> bool {
    ["LIE", "LIT", "LIFE", "LION", "LIME", "LICK", "LIVE", "LINE", "YETI"].contains(&word)
}

/// A title as `SKT1 - Sack Table 1`, wherever its code stood, and whether it has one.
pub fn title(text: &str) -> (String, bool) {
    let text = &*pattern!(r"^[\[|](\d)").replace(text, "L$1");
    let shapes = [
        pattern!(r"^(?<name>.+?) +[(\[](?<code>[A-Z][A-Z0-9ilw|]{1,6})[)\]]$"),
        pattern!(r"^(?:Table |TABLE )?(?<code>[A-Z][A-Z0-9ilwos|\]]{1,6})(?:(?: *[-:.·•]+)? +|-)(?<name>[A-Z].*)$"),
        pattern!(r"^(?<name>.+?) +[(\[-] ?(?<code>[A-Z][A-Z0-9l|]{1,6})[)\]]?(?: \W*[Cc]ont.*)?$"),
        pattern!(r"^(?<name>[A-Z][^.]+?) (?<code>[A-Z]{2,5}\d|L\d\d?[A-Z]{1,3})$"),
        pattern!(r"^(?<name>.*[a-z].*) (?<code>[A-Z]{2,6})$"),
    ];
    let coded = |parts: Captures<'_>| {
        let code = code_of(&parts["code"], &parts["name"]);
        let is_set_apart =
            pattern!(r"^\w{3,5}( -|:) |^[A-Z]{2,4}T [A-Z][a-z]|[(\[]\w{3,5}[)\]]|[a-z] [A-Z]{2,4}T$").is_match(text);
        (is_set_apart || code.contains(|c: char| c.is_ascii_digit())).then(|| format!("{code} - {}", &parts["name"]))
    };
    shapes
        .iter()
        .filter_map(|shape| shape.captures(text))
        .find_map(coded)
        .map_or((text.to_owned(), false), |title| (title, true))
}

/// A table's name says what the figures in its code are: `LOSR` over `Level 9 Small Rooms` is `L9SR`.
fn code_of(read: &str, name: &str) -> String {
    // A letter that has the shape of another may be read as both.
    let read = &rewritten(read, &[(pattern!("wW|Ww"), "W"), (pattern!("([A-Z])(0O|O0)"), "${1}O")]);
    if let Some(level) = pattern!(r"(?i)^level (\d+)\b").captures(name) {
        let after = read.strip_prefix('L').and_then(|rest| rest.get(level[1].len()..)).unwrap_or_default();
        let letters = after.trim_start_matches(['1', 'i', 'l', '|']).to_uppercase().replace('0', "O");
        if pattern!("^[A-Z]{1,3}$").is_match(&letters) {
            return format!("L{}{letters}", &level[1]);
        }
    }
    let number = pattern!(r"(?i)\b(?:table |t)(\d)$").captures(name);
    let stem = pattern!(r"^([A-Z]{1,5}T)[SsZ]$|^([A-Z]{2,6})[Iil|\]]$").captures(read);
    if let Some((number, stem)) = number.zip(stem.and_then(|it| it.get(1).or(it.get(2)))) {
        return format!("{}{}", stem.as_str(), &number[1]);
    }
    code(read).to_uppercase()
}
