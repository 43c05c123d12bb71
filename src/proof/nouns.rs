//! Finds the physical things that English prose speaks of, by a word list and the words around each.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::codex::lair::scenery::singulars;
use crate::codex::notation::pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listed {
    Sure,
    /// It is as often a verb or an adjective.
    Unsure,
}

static NOUNS: LazyLock<HashMap<&str, Listed>> = LazyLock::new(|| {
    let words = include_str!("../../assets/nouns.txt").lines().filter(|line| !line.starts_with('#'));
    words.map(|word| word.strip_suffix('?').map_or((word, Listed::Sure), |word| (word, Listed::Unsure))).collect()
});

const DETERMINERS: &str = "a an the some this these those each every one two three four five six seven eight nine ten \
    twelve several many few another its his her their both more";
const PREPOSITIONS: &str = "of in on at by with under over behind beside between into onto from to through across along \
    against above below beneath around round past near among and or but up down off out";
/// What follows one of these is not there: it is missing, a likeness, or the player's own.
const UNREAL: &str = "no not nor never without like as than if your my for once size shape";
const AFTER_VERBS: &str = "up down off out into towards through across away it him them you your";
/// What follows one of these is a verb or an adjective.
const OTHERS: &str = "i you he she it we they who which that is are was were be been being am has have had do does did \
    will would can could may might must shall should there here so too very then now still just only all what when where \
    while how him them us me nothing something nobody somebody anything everything";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

fn is_small(word: &str) -> bool {
    [DETERMINERS, PREPOSITIONS, UNREAL, OTHERS].iter().any(|list| is_among(list, word))
}

fn listed(word: &str) -> Option<Listed> {
    singulars(word).find_map(|it| NOUNS.get(&*it).copied()).filter(|_| !is_small(word) && !word.contains(['\'', '’']))
}

/// One or more nouns together, such as `wine racks`.
#[derive(Debug)]
pub struct NounPhrase {
    pub nouns: Vec<String>,
    /// It comes after `the`, which takes it for granted that it is there.
    pub is_definite: bool,
}

/// Speech and marked nouns are left out.
pub fn phrases(prose: &str) -> Vec<NounPhrase> {
    let unspoken = pattern!(r#""[^"]*("|$)|“[^”]*(”|$)|`[^`]*`"#).replace_all(prose, ".");
    // A mark stands where a noun does, so what follows it is no part of its phrase.
    let unmarked = pattern!(r"(\w+ )?\{[^}]*\}").replace_all(&unspoken, " it ");
    let clauses = unmarked.split(['.', ',', ';', ':', '!', '?', '(', ')', '—']);
    clauses
        .flat_map(|clause| in_clause(clause.split(|c: char| c.is_whitespace()).filter(|it| !it.is_empty()).collect()))
        .collect()
}

fn in_clause(written: Vec<&str>) -> Vec<NounPhrase> {
    let words: Vec<_> = written.iter().map(|word| word.to_lowercase()).collect();
    // A capital in mid-sentence begins a name, unless it comes after `a`.
    let is_a_name =
        |at: usize| at > 0 && written[at].starts_with(char::is_uppercase) && !is_among("a an", &words[at - 1]);
    let noun_at = |at: usize| listed(words.get(at)?).filter(|_| !is_a_name(at));
    let (mut found, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let run = (at..).take_while(|&next| noun_at(next).is_some()).count();
        let before = &words[..at];
        let nouns = nouns_in(&words, at..at + run, |at| noun_at(at) == Some(Listed::Sure));
        // The small words that lead up to it, past any adjectives.
        let lead: Vec<_> =
            before.iter().rev().skip_while(|it| !is_small(it)).take_while(|it| is_small(it)).take(3).collect();
        let is_real = !lead.iter().any(|word| is_among(UNREAL, word) || word.ends_with("n't"));
        if !nouns.is_empty() && is_real {
            found.push(NounPhrase { nouns: nouns.to_vec(), is_definite: lead.first().is_some_and(|it| *it == "the") });
        }
        at += run.max(1);
    }
    found
}

fn is_plural(word: &str) -> bool {
    word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")
}

/// Those of a run of listed words that are nouns here. The run is a range of a clause's words.
fn nouns_in(words: &[String], run: Range<usize>, is_sure: impl Fn(usize) -> bool) -> &[String] {
    let before = &words[..run.start];
    let adjectives = before.iter().rev().take_while(|word| !is_small(word)).count();
    let lead = before.iter().rev().nth(adjectives).map(String::as_str);
    let (has_determiner, is_single) =
        (lead.is_some_and(|lead| is_among(DETERMINERS, lead)), matches!(lead, Some("a" | "an" | "one")));
    // `Frost furs the pews`, `a cable runs west`, `it rises and falls`.
    let is_a_verb = |at: usize| {
        let takes_an_object =
            words.get(at + 1).is_some_and(|next| is_among(DETERMINERS, next) || is_among(AFTER_VERBS, next));
        let has_a_subject = at > 0 && !is_among(DETERMINERS, &words[at - 1]) && words[at - 1] != "of";
        let follows_a_verb = at > 1
            && words[at - 1] == "and"
            && is_plural(&words[at - 2])
            && listed(&words[at - 2]) != Some(Listed::Sure);
        is_plural(&words[at])
            && has_a_subject
            && (is_single || follows_a_verb || (takes_an_object && (at > run.start || !is_sure(at))))
    };
    let end = run.clone().find(|&at| is_a_verb(at) || (at > run.start && is_plural(&words[at - 1]))).unwrap_or(run.end);
    let is_introduced = adjectives <= 2 && lead.is_none_or(|lead| lead != "to" && !is_among(OTHERS, lead));
    let is_an_adjective =
        words.get(end).is_some_and(|next| !is_small(next) && !is_plural(next)) && end == run.start + 1;
    let stands_as_one = |at: usize| is_plural(&words[at]) || (has_determiner && (adjectives == 0 || !is_an_adjective));
    let is_a_noun = |at: usize| is_sure(at) || (is_introduced && stands_as_one(at));
    if (run.start..end).any(is_a_noun) { &words[run.start..end] } else { &[] }
}
