//! The codes that tables go by.

use regex_lite::Captures;

use super::{digits, rewritten};
use crate::codex::notation::pattern;

/// Mends each code that some words name.
pub fn in_prose(text: &str) -> String {
    let strokes = [
        (pattern!(r"( [A-Z]{2,5})[\]|]|(\bon [A-Z]{1,4}T)!"), "$1${2}1"),
        (pattern!(r"\b([A-Z]{1,4}T)(?:[liL]|I1)\b|(\bon [A-Z]{2})I\b"), "$1${2}1"),
        (pattern!(r"(oll on [A-Z]{3,4})[LI]([.,]|$)"), "${1}1$2"),
        (pattern!(r"([a-z] [A-Z]{1,2}T|on [A-Z]{3,4}T)Z\b"), "${1}2"),
        (pattern!(r"\b([A-Z]{1,4}T)(?:S([35])|[Zz](2))\b"), "$1$2$3"),
        (pattern!(r"[\[|]([A-Z]{2,4}\d(?:$|[ .,]))"), "I$1"),
        // No English word ends so.
        (pattern!(r"\bL[Il]([B-DF-HJ-NP-TV-Z]R)\b"), "L1$1"),
        (pattern!(r"\bL[A-Za-z]{0,2}PR\b"), "L1PR"),
    ];
    pattern!(r"\b(on|ON|and|then|table|Table|or) ([A-Z][A-Z0-9il|]{1,5}|L[\w|]{2,4})($|[^\w|])")
        .replace_all(&rewritten(text, &strokes), |it: &Captures<'_>| format!("{} {}{}", &it[1], code(&it[2]), &it[3]))
        .into_owned()
}

/// A table's code is `L`, its level and some letters, or else some letters and a number.
pub fn code(word: &str) -> String {
    // A small letter may be a misread figure, or a capital of the same shape. A word has only small ones.
    let level = pattern!(r"^L([Iil|1][O0]|1[Iil]|[Iil|SsZz1-9])([A-Zcopsuw][A-Zcopsuw0]?)$").captures(word);
    if let Some(parts) = level.filter(|_| !is_a_word(word) && !word[1..].chars().all(char::is_lowercase)) {
        return format!("L{}{}", digits(&parts[1]).replace("11", "1"), parts[2].to_uppercase().replace('0', "O"));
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
