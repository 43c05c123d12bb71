//! The words of a cell: their stops, spaces and figures.

use super::{codes, rewritten};
use crate::codex::notation::pattern;
use crate::scan::Cell;

pub fn prose(read: &str) -> Cell {
    let text = codes::in_prose(&figures(&spaces(&letters(&marks(read)))));
    Cell { is_doubtful: is_garbled(&text), text }
}

fn marks(text: &str) -> String {
    let rules = [
        (pattern!("[–—−~]"), "-"),
        (pattern!("[‘’]"), "'"),
        // It is a stop that has been joined to the next word.
        (pattern!(r" _ ?([A-Z])"), ". $1"),
        // On a page that is askew, a stop may come as a word of its own.
        (pattern!(r" ([.,;:])( |$)"), "$1$2"),
        // One after a bracket is easily lost.
        (pattern!(r"(\([^()]*\)) ([A-Z][a-z])"), "$1. $2"),
    ];
    rewritten(text, &rules)
}

fn letters(text: &str) -> String {
    let rules = [
        (pattern!(r#"(^|[ "“])[|T]( [a-z])"#), "${1}I$2"),
        (pattern!(r"([a-z])!( [a-z])"), "${1}l$2"),
        (pattern!(r"\bl([ftn]\b|l[a-z])"), "I$1"),
        (pattern!(r"([a-zA-Z]ll)l\b"), "$1"),
        // In narrow print `rn` runs together.
        (pattern!(r"\b(next|this|one)(tums?)\b"), "$1 $2"),
        (pattern!(r"\b(tu|[Ll]ante|[Cc]ave|[Pp]atte|[Tt]ave|[Uu])m(s?)\b"), "${1}rn$2"),
        (pattern!(r"\b([Cc]o)m(ers?)\b|\b([Bb]u)m(ers?|t|ed|ing)\b"), "$1${3}rn$2$4"),
        (pattern!(r"\b([Gg]a|[Oo]|[Ii]nte|[Ee]x?te|[Ii]nfe)m(ets?|ate|aments?|al)\b"), "${1}rn$2"),
    ];
    rewritten(text, &rules)
}

/// Each rule parts two things that no word joins.
fn spaces(text: &str) -> String {
    let joined = [
        pattern!(r"\b(get|grab|hit|pick|take|make)(it|in)\b"),
        pattern!(r"\b([Rr]oll)(on|a)\b"),
        pattern!(r"\b([Ii]f)(you)\b"),
        pattern!(r"([a-z]{2})(\d?D[36]|\d+ ?(?:HP|dam))"),
        pattern!(r"(\d|\b[Aa])([HML]Q|[GSC]C|HP|XP|Shift|damage|and)\b"),
        pattern!(r"\b([Aa]ll|[Ii]t|[Tt]here|[Oo]n|[Ii]n|of|to|is|as|at|for|with|and|has|from)(a|is)\b"),
        pattern!(r"\b(a)([A-Z]{3}|\d)"),
        pattern!(r"\b(LEVEL|Level|TABLE|Table)(\d|[Iz]\b)"),
    ];
    rewritten(text, &joined.map(|pattern| (pattern, "$1 $2")))
}

fn figures(text: &str) -> String {
    let rules = [
        (pattern!(r"\b([Gg]et|[Gg]ain|[Ll]ose|[Tt]ake)[Il\]] "), "$1 1 "),
        (pattern!(r"\b(a|of|for|[Gg]et|[Gg]ain|[Ll]ose|[Tt]ake) l([ .,]|$)"), "$1 1$2"),
        (pattern!(r"\b(a|[Gg]et|[Gg]ain|[Ll]ose|[Tt]ake) I([ .,]|$)"), "$1 1$2"),
        (pattern!(r"([ +-])[Iil|\]] ?(damage|HP|Shift|XP|FP)\b"), "${1}1 $2"),
        (pattern!(r"([\s(A-Z\d][+-] ?)[Il|\]]($|[\s.,)])"), "${1}1$2"),
        (pattern!(r"\b(LEVEL|Level|TABLE|Table) [Iilr|\]]($| )"), "$1 1$2"),
        (pattern!(r"([A-Z]{3} T)[Iilr!:]( [A-Z]{2,5}\S?)?$"), "${1}1$2"),
        (pattern!(r" [Ss] (HP|XP|[GSC]C|damage)\b"), " 5 $1"),
        (pattern!(r"\b(LEVEL |Level |TABLE |Table |T)z($| )"), "${1}2$2"),
        (pattern!(r"\bA(D6[ +\d]*[GSC]C)"), "4$1"),
        (pattern!(r"\bA([gsc][c¢])($|\W)"), "4$1$2"),
        (pattern!(r"(\d ?[gs])(?:¢c?|c¢)"), "${1}c"),
        (pattern!(r"(\d)@"), "${1}0"),
        (pattern!(r"\b([LMH])O ?Q\b|\b(an? [LMH])O\b"), "$1${2}Q"),
        (pattern!(r" [I1]O (HP|XP|[GSC]C|damage)\b"), " 10 $1"),
        (pattern!(r"D(?:é6|6é)|(\ba )D[eo]\b"), "${1}D6"),
        (pattern!(r"\b(\d?)D[Gb&é€]($|[^\w&é€])"), "${1}D6$2"),
        // `06` is never a number, and `206` is none where dice are expected.
        (pattern!(r"\b(\d?)D?[0O]([36])($|[^\w&é€])"), "${1}D$2$3"),
    ];
    // Only someone who is quoted says "I".
    let is_speech = text.contains(['"', '“', '”']) || text.contains(" '");
    let lone_strokes = [(pattern!(r"([a-z] )[Il|\]]( \w)"), "${1}1$2")];
    rewritten(&rewritten(text, &rules), if is_speech { &[] } else { &lone_strokes })
}

fn is_garbled(text: &str) -> bool {
    let signs = [
        pattern!(r"[|\\{}@#^_¢]|(^| )l[ .,]|^[^(]*[A-Z]\d+\)"),
        pattern!(r"\b(on|and|or|table|roll) [A-Z]{1,4}T[SZB]\b|\bon LO[A-Z]{1,2}\b"),
        pattern!(r"\b0\d|\b\d+[A-CE-Za-ce-qtu-z]\b"),
        pattern!(r"\d (cc|Cc|cC)\b"),
        pattern!(r"\bD([0-2457-9]|[36][0-57-9])\b"),
    ];
    signs.iter().any(|sign| sign.is_match(text)) && !pattern!(r"\bD(4|8|10|12|20)\b").is_match(text)
}
