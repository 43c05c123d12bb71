//! Printed instructions into scripts. It knows the language of the book and none of its rows, and touches no file.
//!
//! 1. `words` cuts a text into sentences.
//! 2. `scan` offers each place in a sentence to the grammar's rules, which turn phrases into pieces.
//!    `hedges` doubts a phrase that its neighbours may deny.
//! 3. `muster` settles what one sentence leaves to another.
//! 4. `tree` folds the pieces into a script.
//!
//! A wrong reading is worse than none. Words that speak of the rules and fit no rule are left in the script as
//! `unread`, for play to ask about, with everything that might depend on them.

mod branches;
pub mod cards;
mod foes;
mod hedges;
pub mod items;
mod magic;
mod muster;
mod names;
mod piece;
mod points;
mod scan;
mod tables;
#[cfg(test)]
mod tests;
mod things;
mod tree;
mod words;
mod world;

pub use names::{Names, TableKind};
pub use words::{capitalised, name_case};

use piece::Piece;
use scan::Scanner;

use crate::codex::Script;

/// Longer words are no row of any table, and are left unread.
const MOST_TEXT: usize = 4_000;

/// What the words are printed as, which says whom they are about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Row,
    Mishap,
    Prime,
    /// What a manoeuvre or an interrupt does besides.
    Special,
    Treasure,
    /// What a potion, a scroll or the like does.
    Item,
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub names: &'a Names,
    pub voice: Voice,
    /// A creature that is named in a room is there, and is fought.
    pub is_a_room: bool,
    /// The names of the card's own.
    pub manoeuvres: &'a [String],
    /// How long a modifier lasts if the words do not say.
    pub lasts: Option<&'a str>,
}

impl<'a> Context<'a> {
    pub fn of(names: &'a Names, voice: Voice) -> Self {
        Self { names, voice, is_a_room: false, manoeuvres: &[], lasts: None }
    }

    /// The script has no prose, since the words are kept beside it.
    pub fn read(&self, text: &str) -> Script {
        if text.len() > MOST_TEXT {
            return unread(text);
        }
        let sentences = words::sentences(text);
        let (mut pieces, mut starts, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        for nth in 0..sentences.len() {
            let (read, is_whole) = Scanner::read(self, &sentences, nth, &pieces);
            starts.push(pieces.len());
            doubts.push(!is_whole);
            pieces.extend(read.into_iter().chain([Piece::FullStop]));
        }
        starts.push(pieces.len());
        let fold = |pieces: Vec<Piece>| tree::fold(&muster::settle(pieces, self.is_a_room)?);
        if let Some(script) = (!doubts.contains(&true)).then(|| fold(pieces.clone())).flatten() {
            return script;
        }
        // What is certain is whatever comes before the first doubt or fork, and a closing roll for what happens anyway.
        let of = |nth: usize| &pieces[starts[nth]..starts[nth + 1]];
        let is_certain = |&nth: &usize| {
            !doubts[nth]
                && !of(nth).iter().any(|it| it.opens_a_branch() || matches!(it, Piece::Foe(_) | Piece::Gems { .. }))
        };
        let first = (0..sentences.len()).take_while(is_certain).count();
        let is_a_closing_roll =
            |&last: &usize| last > first && is_certain(&last) && of(last)[0].rolls_on(TableKind::Events);
        let last = sentences.len().checked_sub(1).filter(is_a_closing_roll).unwrap_or(sentences.len());
        let words: Vec<_> = sentences[first..last].iter().map(|sentence| sentence.text.as_str()).collect();
        let quests = pieces[starts[first]..starts[last]].iter().filter(|it| it.does("begin quest")).take(1);
        let mut kept: Vec<_> = pieces[..starts[first]].iter().chain(quests).cloned().collect();
        kept.extend([Piece::Unread(words.join(" "))].into_iter().chain(pieces[starts[last]..].iter().cloned()));
        fold(kept).filter(|_| !words.is_empty()).unwrap_or_else(|| unread(text))
    }

    /// None unless every instruction is read, and there is at least one.
    pub fn read_whole(&self, text: &str) -> Option<Script> {
        Some(self.read(text)).filter(|script| script.is_understood() && !script.is_prose())
    }
}

/// A script that asks the player what some words do.
fn unread(text: &str) -> Script {
    tree::fold(&[Piece::Unread(text.trim().to_owned())]).unwrap_or_default()
}

/// A row that only names foes: `GUARD AND GUARD DOG`, `TWO RATS`, `2 rat, L1G`.
pub fn foes(names: &Names, list: &str) -> Option<Script> {
    let parts =
        crate::codex::notation::pattern!(r"(?i) *[,;&] *(?:and +)?| +and +").split(list.trim_end_matches(['.', ' ']));
    let effect = |part: &str| {
        let sentences = words::sentences(part);
        let [sentence] = &sentences[..] else { return None };
        if sentence.words[0].is_a_code() {
            return Context::of(names, Voice::Row).read_whole(part);
        }
        let lead = words::matches(&sentence.words, "a|an? %?")?;
        let called = words::written(&sentence.words[lead.length..]);
        let name = names.creatures.get(&called).map_or_else(|| name_case(&called), str::to_owned);
        let count = lead.amounts.first().map(|count| format!("{count} ")).unwrap_or_default();
        Script::of_effects(&format!("fight {count}{name}")).ok()
    };
    let scripts: Vec<_> = parts.map(effect).collect::<Option<_>>()?;
    Some(scripts.iter().flat_map(Script::steps).cloned().collect())
}
