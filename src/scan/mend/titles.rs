//! Telling a title's code from its name, wherever it stands and whatever sets it apart.

use super::codes::code;
use super::spelling::spelt;
use crate::codex::notation::pattern;

/// Why some letters are taken for a code, from the weakest reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// They have the shape of one.
    Shaped,
    /// They are spelt from the name, with so few mistakes.
    Spelt(std::cmp::Reverse<u8>),
}

#[derive(Clone, Debug)]
pub struct Title {
    pub fit: Fit,
    /// As `SKT1 - Sack Table 1`.
    pub text: String,
    pub is_doubtful: bool,
}

impl Title {
    /// One whose code is among its words.
    pub fn within(line: &str) -> Option<Self> {
        let line = pattern!(r"(?i)^(table |§ ?)?\d+(\.\d+)*[.:]? |\W+cont(inued|'?d)?\W*$").replace_all(line, "");
        let line = pattern!(r"^(\S{2,7}[-.])([A-Z])|(\w)([(\[]\w)").replace(&line, "$1$3 $2$4");
        let line = pattern!(r"[:·•—–]+-?").replace_all(&line, " - ");
        let words: Vec<_> = line.split_whitespace().collect();
        // A code may have come apart.
        let places = (0..words.len()).flat_map(|at| [at..at + 1, at..at + 2]).filter(|it| it.end <= words.len());
        let titles = places.flat_map(|place| {
            let [before, read, after] =
                [&words[..place.start], &words[place.clone()], &words[place.end..]].map(|it| it.join(" "));
            let is_no_name = |words: &str| pattern!(r"(?i)^\W*(table)?\W*$").is_match(words);
            let is_set_apart = pattern!(r"[-|]$").is_match(&before)
                || pattern!(r"^[-|]").is_match(&after)
                || pattern!(r"[-.\])]$").is_match(&read);
            let at_an_end = [(&before, &after), (&after, &before)].into_iter().find(|(rest, _)| is_no_name(rest));
            let shaped =
                at_an_end.filter(|_| place.len() == 1).and_then(|(_, name)| Self::shaped(&read, name, is_set_apart));
            [shaped, Self::spelt(&read, &before), Self::spelt(&read, &after)]
        });
        titles.flatten().rev().max_by_key(|it| it.fit)
    }

    /// One whose code stands by itself, over its name or under it.
    pub fn of(read: &str, name: &str) -> Option<Self> {
        let read = pattern!(r"^(Table|TABLE) ").replace(read, "");
        // Art is read as a letter or two, which may happen to be the name's.
        (read.matches(char::is_alphanumeric).count() > 2).then_some(())?;
        Self::spelt(&read, name).or_else(|| Self::shaped(&read.replace(' ', ""), name, false))
    }

    pub fn is_spelt(&self) -> bool {
        self.fit != Fit::Shaped
    }

    fn spelt(read: &str, name: &str) -> Option<Self> {
        let name = trimmed(name)?;
        // A bracket, or the edge of a badge, may be read as a letter.
        let spelling = spelt(read, &name).or_else(|| spelt(read.strip_prefix(['C', 'H', 'I'])?, &name))?;
        let (fit, is_doubtful) = (Fit::Spelt(std::cmp::Reverse(spelling.cost)), spelling.is_doubtful());
        Some(Self { fit, text: format!("{} - {name}", spelling.code), is_doubtful })
    }

    /// Capitals with no figure might be any word, unless something marks them out.
    fn shaped(read: &str, name: &str, is_set_apart: bool) -> Option<Self> {
        let (code, name) = (code(read.trim_matches(|c: char| !c.is_alphanumeric())), trimmed(name)?);
        let is_marked_out = is_set_apart || (code.ends_with('T') && name.contains(char::is_lowercase));
        let is_a_code = pattern!(r"^(L\d\d?[A-Z]{1,3}\d?|[A-Z]{2,6}\d\d?[A-Z]?)$").is_match(&code)
            || (is_marked_out && pattern!(r"^[A-Z]{3,5}$").is_match(&code) && !["TABLE", "ITEM"].contains(&&*code));
        is_a_code.then(|| Self { fit: Fit::Shaped, text: format!("{code} - {name}"), is_doubtful: false })
    }
}

/// Without the marks around it. None if it is not the words of a name.
fn trimmed(name: &str) -> Option<String> {
    // A capital with a flourish may be read as anything.
    let name = pattern!(r"^\S{0,2}eve\S? (\d)").replace(name, "Level $1");
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name = name.trim_end_matches(|c: char| !c.is_alphanumeric() && c != ')');
    let starts_with_a_code = pattern!(r"^\S*\d\S* ").is_match(name);
    let is_words = name.starts_with(char::is_uppercase) && name.matches(char::is_alphabetic).count() > 2;
    (is_words && !starts_with_a_code).then(|| name.to_owned())
}
