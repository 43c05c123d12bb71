//! Putting right what Tesseract often gets wrong, by what we know of the game. Whatever that does not settle is doubtful.

use regex_lite::Captures;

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

pub fn prose(text: &str) -> Cell {
    let text = text.replace(['–', '—', '−', '~'], "-").replace(['‘', '’'], "'");
    // On a page that is askew, a stop may come as a word of its own.
    let text = pattern!(r" ([.,;:])( |$)").replace_all(&text, "$1$2");
    // One after a bracket is easily lost.
    let text = pattern!(r"(\([^()]*\)) ([A-Z][a-z])").replace_all(&text, "$1. $2");
    let text = pattern!(r#"(^|[ "“])[|T]( [a-z])"#).replace_all(&text, "${1}I$2");
    let text = pattern!(r"\bl([ftn]\b|l[a-z])").replace_all(&text, "I$1");
    // In narrow print `rn` runs together, and spaces are lost.
    let text = pattern!(r"\b(?:(next|this|one) ?)?tum(s?)\b").replace_all(&text, |it: &Captures<'_>| {
        format!("{}turn{}", it.get(1).map_or(String::new(), |word| format!("{} ", word.as_str())), &it[2])
    });
    let text = pattern!(r"\b(get|grab|hit|pick|take|make)(it|in)\b").replace_all(&text, "$1 $2");
    let text = pattern!(
        r"\b([Rr]oll)(on)\b|([a-z]{2})(\d?D[36]|\d+ ?(?:HP|dam))|(\d|\b[Aa])([HML]Q|[GSC]C|HP|XP|Shift|damage|and)\b"
    )
    .replace_all(&text, "$1$3$5 $2$4$6");
    let text = pattern!(r"\b([Aa]ll|[Ii]t|[Tt]here|[Oo]n|[Ii]n|of|to|is|as|at|for|with|and|has|from)(a|is)\b")
        .replace_all(&text, "$1 $2");
    let text = pattern!(r"\b([Gg]et|[Gg]ain|[Ll]ose|[Tt]ake)[Il\]] ").replace_all(&text, "$1 1 ");
    let text = pattern!(r"([ +-])[Iil|\]] ?(damage|HP|Shift|XP|FP)\b").replace_all(&text, "${1}1 $2");
    let text = pattern!(r"D(?:é6|6é)").replace_all(&text, "D6");
    // `06` is never a number, and `206` is none where dice are expected.
    let text = pattern!(r"\b(\d?)(?:[0O]([36])|D[0O]([36])|D([Gb&é€]))($|[^\w&é€])").replace_all(
        &text,
        |it: &Captures<'_>| {
            let sides =
                digits([2, 3, 4].iter().find_map(|&nth| it.get(nth)).map_or("", |it| it.as_str())).replace('&', "6");
            format!("{}D{sides}{}", &it[1], &it[5])
        },
    );
    let text = pattern!(r"([\s(][+-] ?)([Il|\]])($|[\s.,)])").replace_all(&text, "${1}1$3");

    let text = pattern!(r"\b([A-Z]{2,5})[\]|]|\b([A-Z]{1,4}T)(?:[li]|I1)\b|(\bon [A-Z]{2,4}T)L\b")
        .replace_all(&text, "$1$2${3}1");
    let text = pattern!(r"\bL[Il]([B-DF-HJ-NP-TV-Z]R)\b").replace_all(&text, "L1$1");
    let text = pattern!(r"[\[|]([A-Z]{2,4}\d(?:$|[ .,]))").replace_all(&text, "I$1");
    let text = pattern!(r"\ba([A-Z]{3})").replace_all(&text, "a $1");
    let text = pattern!(r"\bL[A-Za-z]{0,2}PR\b").replace_all(&text, "L1PR");
    let text = pattern!(r"\b(on|ON|and|then|table|Table|or) ([A-Z][A-Z0-9il|]{1,5})($|[^\w|])")
        .replace_all(&text, |it: &Captures<'_>| format!("{} {}{}", &it[1], code(&it[2]), &it[3]));
    let is_garbled =
        pattern!(r"[|\\{}@#^_]|\b(on|and|table) [A-Z]{1,4}T[SZB]\b|\b0\d|\d (cc|Cc|cC)\b|\b\d+[A-CE-Za-ce-qtu-z]\b|\bD([0-2457-9]|[36][0-57-9])\b")
            .is_match(&text);
    let is_a_die = pattern!(r"\bD(4|8|10|12|20)\b").is_match(&text);
    Cell { text: text.into_owned(), is_doubtful: is_garbled && !is_a_die }
}

/// A table's code is `L`, its level and some letters, or else some letters and a number.
pub fn code(word: &str) -> String {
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

/// `Wet Apron on Primary 2s and 5s -1 damage`, with ` / ` between several.
pub fn interrupts(text: &str) -> Cell {
    let faces = |it: &Captures<'_>| {
        let face = |it: &Captures<'_>| if &it[0] == "and" { "and".into() } else { format!("{}s", digits(&it[1])) };
        format!("{} {} -", &it[1], pattern!(r"and|([^\s,])'?[sS5$§]*").replace_all(it[2].trim(), face))
    };
    let text = text.replace(['–', '—', '−', '~'], "-").replace(['‘', '’'], "'");
    let text = pattern!(r"\b(Prim[a-z]*y|Sec[a-z]*y|on) *((?:(?:and|[\dIil|]'?[sS5$§]{0,2}|S[sS5])[ ,]*){1,8}) *-")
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

/// All of some words that two readings must agree on.
pub fn figures_in(text: &str) -> String {
    let figures = pattern!(r"[+-] ?\d+|\b[A-Z]*\d\w*|Pri|Sec").find_iter(text);
    figures.map(|it| it.as_str().replace(' ', "")).collect::<Vec<_>>().join(" ")
}

/// One that was hard to read is taken for the usual heading that it is much like.
pub fn heading(read: Cell) -> String {
    const USUAL: [&str; 8] = ["DESCRIPTION", "EFFECT", "ENCOUNTERED", "EXITS", "ITEM", "RESULT", "ROOM TYPE", "UNIQUE"];
    let is_like = |usual: &&str| strsim::normalized_levenshtein(usual, &read.text.to_uppercase()) > 0.6;
    USUAL.into_iter().find(is_like).filter(|_| read.is_doubtful).map_or(read.text, str::to_owned)
}

/// A title as `SKT1 - Sack Table 1`, wherever its code stood, and whether it has one.
pub fn title(text: &str) -> (String, bool) {
    let text = &*pattern!(r"^[\[|](\d)").replace(text, "L$1");
    let shapes = [
        pattern!(r"^(?<name>.+?) +[(\[](?<code>[A-Z][A-Z0-9ilw|]{1,6})[)\]]$"),
        pattern!(r"^(?:Table |TABLE )?(?<code>[A-Z][A-Z0-9ilwos|\]]{1,6})(?: *[-:.·•]+)? +(?<name>[A-Z].*)$"),
        pattern!(r"^(?<name>.+?) +[(\[-] ?(?<code>[A-Z][A-Z0-9l|]{1,6})[)\]]?(?: \W*[Cc]ont.*)?$"),
        pattern!(r"^(?<name>.+?) (?<code>[A-Z]{2,5}\d|L\d\d?[A-Z]{1,3})$"),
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
    // A letter whose capital has the same shape may be read as both.
    let read = &read.replace("wW", "W").replace("Ww", "W");
    if let Some(level) = pattern!(r"(?i)^level (\d+)\b").captures(name) {
        let after = read.strip_prefix('L').and_then(|rest| rest.get(level[1].len()..)).unwrap_or_default();
        let letters = after.trim_start_matches(['1', 'i', 'l', '|']).to_uppercase().replace('0', "O");
        if pattern!("^[A-Z]{1,3}$").is_match(&letters) {
            return format!("L{}{letters}", &level[1]);
        }
    }
    let number = pattern!(r"(?i)\b(?:table |t)(\d)$").captures(name);
    if let Some((number, stem)) = number.zip(pattern!(r"^([A-Z]{1,5}T)[SsZIil|\]]$").captures(read)) {
        return format!("{}{}", &stem[1], &number[1]);
    }
    code(read).to_uppercase()
}
