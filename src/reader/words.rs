//! Printed text as sentences of words, and the little patterns that the grammar is written in.
//!
//! | In a pattern | Matches |
//! |---|---|
//! | `lose` | That word, in any case |
//! | `lose\|take` | Either |
//! | `the?` | It, or nothing |
//! | `#` | A number, in figures or words |
//! | `%` | An amount: a number, or dice with any modifier |
//! | `±` | A number with its sign |
//! | `..` | Up to five words that say nothing of the rules |

use crate::codex::notation::pattern;
use crate::dice::{Dice, plain};

const NUMBERS: [&str; 12] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const MOST_SKIPPED: usize = 5;

#[derive(Clone, Debug)]
pub struct Word {
    pub written: String,
    pub lower: String,
}

pub struct Sentence {
    pub text: String,
    pub words: Vec<Word>,
}

pub fn sentences(text: &str) -> Vec<Sentence> {
    let text = plain(text).replace('’', "'");
    let text = pattern!(r"(?i)\b((?:\d*d)?\d+(?:x\d+)?)(hp|xp|fp|gc|sc|cc)\b").replace_all(&text, "$1 $2");
    let text = pattern!(r"(?i)(d\d+) ?[x×] ?(\d+ (?:gc|sc|cc)\b)").replace_all(&text, "$1 x $2");
    let text = pattern!(r"(?i)\be\.g\.").replace_all(&text, "eg");
    let word = pattern!(r"\b[PpDd][Cc] ?\d+(?: ?\(\d\))?|[^\s!-/:-@\[-`{-~“”‘]+(?:['_][A-Za-z]+|-[A-Za-z]{2,}\b)*|\S");
    let (mut all, mut words, mut start) = (Vec::new(), Vec::new(), 0);
    let mut end_at = |end: usize, words: &mut Vec<Word>| {
        if !words.is_empty() {
            all.push(Sentence { text: text[start..end].trim().to_owned(), words: std::mem::take(words) });
        }
        start = end;
    };
    for found in word.find_iter(&text) {
        match found.as_str() {
            "." | "!" | "?" => end_at(found.end(), &mut words),
            "\"" | "'" | "“" | "”" | "‘" => {}
            written => words.push(Word { written: written.to_owned(), lower: written.to_lowercase() }),
        }
    }
    end_at(text.len(), &mut words);
    all
}

impl Word {
    pub fn is(&self, any: &str) -> bool {
        any.as_bytes().split(|&byte| byte == b'|').any(|word| word == self.lower.as_bytes())
    }

    pub fn number(&self) -> Option<i32> {
        let spelt = || NUMBERS.iter().position(|word| *word == self.lower).map(|nth| nth as i32 + 1);
        self.figure().or_else(spelt)
    }

    /// `03` is a slip for something, and is left alone.
    pub fn figure(&self) -> Option<i32> {
        let is_plain = self.lower == "0" || !self.lower.starts_with('0');
        self.lower.parse().ok().filter(|&number| is_plain && number <= crate::dice::MOST_POINTS)
    }

    pub fn dice(&self) -> Option<Dice> {
        let is_shaped = self.lower.ends_with(|c: char| c.is_ascii_digit()) && self.lower.contains('d');
        is_shaped.then(|| self.lower.parse().ok())?
    }

    pub fn is_a_word(&self) -> bool {
        self.lower.starts_with(char::is_alphabetic) && !self.lower.contains(|c: char| c.is_ascii_digit())
    }

    /// As the book prints a creature's name.
    pub fn is_in_capitals(&self) -> bool {
        self.is_a_word() && self.written.len() > 2 && !self.written.contains(char::is_lowercase)
    }

    pub fn is_capitalised(&self) -> bool {
        self.is_a_word() && self.written.starts_with(char::is_uppercase)
    }

    /// Shaped like a table's code: `SKT1` or `L2WO`.
    pub fn is_a_code(&self) -> bool {
        let has_a_digit = self.lower.contains(|c: char| c.is_ascii_digit());
        has_a_digit
            && pattern!(r"^(?:[A-Z]{2,6}\d{1,2}|[Ll]\d{1,2}[A-Za-z]{1,3})$").is_match(&self.written)
            && !self.is_a_check()
    }

    pub fn is_a_check(&self) -> bool {
        let figures = self.lower.strip_prefix("pc").or(self.lower.strip_prefix("dc"));
        figures.is_some_and(|rest| rest.trim_start().starts_with(|c: char| c.is_ascii_digit()))
    }
}

/// What a pattern has matched: how many words, and the amounts among them.
#[derive(Debug, Default)]
pub struct Match {
    pub length: usize,
    pub amounts: Vec<Dice>,
}

impl Match {
    pub fn number(&self, nth: usize) -> i32 {
        self.amounts.get(nth).map_or(1, |amount| amount.plus)
    }
}

/// Matches a pattern at the start of some words.
pub fn matches(words: &[Word], pattern: &str) -> Option<Match> {
    if pattern.is_empty() {
        return Some(Match::default());
    }
    let (element, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let then = |length: usize, amount: Option<Dice>| {
        let mut later = matches(&words[length..], rest)?;
        later.amounts.splice(..0, amount);
        Some(Match { length: length + later.length, ..later })
    };
    let (element, is_optional) = element.strip_suffix('?').map_or((element, false), |element| (element, true));
    let taken = match element {
        ".." => {
            let plain = words.iter().take(MOST_SKIPPED).take_while(|word| word.is_a_word() || word.is(",")).count();
            return (0..=plain).find_map(|length| then(length, None));
        }
        "#" => words.first().and_then(Word::number).and_then(|number| then(1, Some(Dice::fixed(number)))),
        "%" => amount(words).and_then(|(length, amount)| then(length, Some(amount))),
        "±" => signed(words).and_then(|number| then(2, Some(Dice::fixed(number)))),
        any => words.first().filter(|word| word.is(any)).and_then(|_| then(1, None)),
    };
    taken.or_else(|| is_optional.then(|| then(0, None))?)
}

/// The first place where a pattern matches.
pub fn find(words: &[Word], pattern: &str) -> Option<(usize, Match)> {
    (0..words.len()).find_map(|at| Some((at, matches(&words[at..], pattern)?)))
}

fn signed(words: &[Word]) -> Option<i32> {
    let [sign, size, ..] = words else { return None };
    sign.is("+|-").then(|| size.figure())?.map(|size| if sign.is("-") { -size } else { size })
}

fn amount(words: &[Word]) -> Option<(usize, Dice)> {
    let first = words.first()?;
    match (first.dice(), signed(&words[1..])) {
        (Some(dice), Some(plus)) => Some((3, Dice { plus, ..dice })),
        (Some(dice), None) => Some((1, dice)),
        (None, _) => Some((1, Dice::fixed(first.number()?))),
    }
}

pub fn written(words: &[Word]) -> String {
    words.iter().map(|word| word.written.as_str()).collect::<Vec<_>>().join(" ")
}

/// `VAT BOY` as `Vat Boy`. A name that has any lower case in it is as its owner wants it.
pub fn name_case(name: &str) -> String {
    if name.contains(char::is_lowercase) {
        return name.to_owned();
    }
    let word = |(nth, word): (usize, &str)| match word.to_lowercase() {
        _ if matches!(word, "LQ" | "MQ" | "HQ" | "GC" | "SC" | "CC") || word.contains(|c: char| c.is_ascii_digit()) => {
            word.into()
        }
        small if nth > 0 && ["a", "an", "and", "in", "of", "the", "with", "worth"].contains(&&*small) => small,
        lower => capitalised(&lower),
    };
    name.split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
