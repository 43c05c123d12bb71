//! Words that change what an instruction near them means: a denial, a price, an `or`, a prize that gets away.
//!
//! The rules read phrases, and would take `a potion for 20 GC` for two gifts. A hedged phrase is left to the player.

use super::piece::Piece;
use super::scan::Scanner;
use super::words::{Word, find};

/// Just before an instruction, these say that it is not carried out.
const DENIALS: &[&str] =
    &["not|never|don't|doesn't|won't|cannot|can't", "no need to", "not need|have to", "would have", "instead of"];
/// In the same sentence, these make a thing or a sum something other than a find.
const DEALS: &[&str] = &[
    "sell|sells|selling|sold|buy|buys|price|toll|fee|trade|trades|exchange|bribe|wager|bet|demands",
    "for % gc|sc|cc",
    "gc|sc|cc from you|your",
    "fall|falls|spill|spills|roll|rolls through|into|down|away",
];
/// After a find, in its sentence or the next, these take it away again.
const LET_DOWNS: &[&str] = &[
    "too heavy|big|large|deep|high to",
    "cannot|can't|unable|not to? be? reach|take|move|lift|carry|remove|prise|reached|taken|moved|removed",
    "but .. slips|smashes|shatters|crumbles|vanishes|dissolves",
    "is|are a|an? fake|fakes|illusion",
];
/// A creature of which this is said may not be there to fight.
const LEAVINGS: &[&str] = &["ignores|ignore you", "flees|flee", "runs|run|walks|walking off|away", "and run|scatter"];

/// Whether the words that a rule has just taken, from a place, may not mean the piece that it made of them.
pub fn is_hedged(s: &Scanner<'_>, from: usize, piece: &Piece) -> bool {
    let follows = |pattern: &str| s.ends_unclaimed(from, pattern);
    let is_said = |patterns: &[&str], words: &[Word]| patterns.iter().any(|it| find(words, it).is_some());
    let is_an_instruction = |piece: &Piece| matches!(piece, Piece::Do(_) | Piece::RollOn { .. } | Piece::Cue);
    let has_one_before = *piece == Piece::Cue || s.pieces.iter().filter(|it| is_an_instruction(it)).count() > 1;
    match piece {
        Piece::Foe(_) => is_said(LEAVINGS, s.words) && !s.so_far().any(Piece::opens_a_branch),
        _ if !is_an_instruction(piece) => false,
        _ if DENIALS.iter().any(|it| follows(it)) || (has_one_before && follows("or you|a|an? %?")) => true,
        Piece::RollOn { .. } => is_said(&["armour .. is broken|damaged"], s.words),
        _ if piece.does("get ") => {
            let next = s.sentences.get(s.nth + 1).map_or(&[][..], |next| &next.words);
            let is_quoted = is_said(&["reads|says"], &s.words[..from]);
            // After the harm of one case, what is `inside` may be for every case.
            let is_astray = s.pieces.iter().any(Piece::is_harm)
                && s.pieces.iter().any(Piece::opens_a_branch)
                && s.sentence_has("inside");
            is_quoted
                || is_astray
                || is_said(DEALS, s.words)
                || is_said(LET_DOWNS, s.rest())
                || is_said(LET_DOWNS, next)
        }
        _ if matches!(piece, Piece::Do(effect) if effect.ends_with("for good")) => s.text_has("only .. once"),
        // A loss may be a fare that need not be paid, or the first of a list.
        _ if piece.does("lose ") && s.follows("gc|sc|cc") && s.sees("to").is_some() => true,
        _ if piece.does("lose ") && s.sees("and a|1|2|one|two potion|potions|scroll|scrolls|gem|gems").is_some() => {
            true
        }
        _ => piece.is_harm() && is_said(&["but misses|miss|fails"], s.rest()),
    }
}
