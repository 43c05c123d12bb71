//! Coins, gems and things that are found or lost.
//!
//! A thing is taken only if the book prices it, lists it or gives it figures. A turnip stays in the description.

use super::Voice;
use super::piece::Piece;
use super::scan::Scanner;
use super::words::{Word, capitalised, find, matches, name_case, written};
use crate::dice::Dice;

const COIN: &str = "gc|sc|cc|gold|silver|copper";
const GEMS: [&str; 6] = ["pearl", "sapphire", "garnet", "ruby", "emerald", "diamond"];
/// A name starts after one of these.
const BEFORE_A_NAME: &str = "a|an|the|some|is|are|and|of|with|find|has|its|your|their";
/// These come between a name and its worth.
const AFTER_A_NAME: &str = "is|are|here|and|that|which|it|this|they|each|looks|to|be|finely|made|inside|,";
const MOST_NAME: usize = 3;

/// `2D6 +3 SC`, `D6 gold +3`.
fn sum(s: &mut Scanner<'_>) -> Option<String> {
    if let Some(found) = s.sees("% x # gc|sc|cc").filter(|found| found.amounts[0].plus == 0) {
        let coin = s.take_words(found.length)[found.length - 1].lower.to_uppercase();
        return Some(format!("{}x{} {coin}", found.amounts[0], found.number(1)));
    }
    let found = s.sees(&format!("% {COIN}"))?;
    let (mut amount, coin) = (found.amounts[0], &s.rest()[found.length - 1].lower);
    // `two gold goblets` are no coins.
    let goes_on =
        s.rest().get(found.length).is_some_and(|next| next.is_a_word() && !next.is("coins|pieces|and|in|inside"));
    if coin.len() > 2 && (goes_on || s.rest()[0].is_a_word()) {
        return None;
    }
    s.take_words(found.length);
    if s.sees(&format!("± {COIN}|lq|mq|hq")).is_none()
        && let Some(more) = s.take("±")
    {
        amount.plus += more.number(0);
    }
    Some(format!("{amount} {}C", coin[..1].to_uppercase()))
}

pub fn coins(s: &mut Scanner<'_>) -> Option<()> {
    if let Some(found) = s.sees(&format!("lose all your? {COIN}")) {
        let coin = &s.take_words(found.length)[found.length - 1].lower;
        s.does(format!("lose all {coin}"))?;
        return s.take("and % hp").map_or(Some(()), |wound| s.does(format!("lose {} HP", wound.amounts[0])));
    }
    let loses = "lose|pay|steal|steals|spend|cost|costs";
    let from = s.at;
    s.take_any(&[&format!("+|gain|{loses}")]);
    // In `Lose 2 HP and 5 GC`, one verb serves both.
    let is_joined =
        s.follows("and") && s.words[..s.at - 1].iter().rposition(|it| !it.is(",")).is_some_and(|at| s.is_claimed(at));
    let follows_a_loss = is_joined && s.pieces.last().is_some_and(|last| last.does("lose "));
    let is_lost = follows_a_loss || s.before().iter().rev().take(2).any(|word| word.is(loses));
    let is_given = is_given_away(s);
    let Some(sum) = sum(s) else { return s.give_back(from) };
    match s.pieces.last_mut() {
        Some(Piece::May(_, needs @ None)) if (is_given || is_lost) && !sum.contains('D') => {
            *needs = Some(format!("has {sum}"));
            s.does(format!("pay {sum}"))
        }
        _ if is_given => s.doubt(),
        _ => s.does(format!("{} {sum}", if is_lost { "lose" } else { "get" })),
    }
}

/// Whether what starts at the scanner's place is the adventurer's to part with, as in `drop 5 GC in the bowl`.
fn is_given_away(s: &Scanner<'_>) -> bool {
    s.ends_unclaimed(s.at, "drop|throw|toss|leave|place|put|give|offer|donate|insert it|him|her|them|a|an|the|your?")
        || s.ends_unclaimed(s.at, "sucks|swallows|snatches|grabs|eats in|up|away?")
}

/// `a silver fork worth 5 SC`, `It is worth 2D6 GC`.
pub fn worth(s: &mut Scanner<'_>) -> Option<()> {
    let from = s.at;
    s.take("worth about|around?")?;
    let Some(sum) = sum(s) else { return s.give_back(from) };
    let earlier = s.sentences[..s.nth].iter().rfind(|it| matches(&it.words, "it shows|depicts").is_none());
    let earlier = earlier.map_or(&[][..], |sentence| &sentence.words);
    let brought_in = || {
        matches(earlier, "there is").filter(|_| earlier.len() > 4).map(|_| (1, written(&earlier[2..4]).to_lowercase()))
    };
    let (count, name) = name_ending(&s.words[..from])
        .or_else(|| first_named(earlier))
        .or_else(brought_in)
        .unwrap_or((1, "Valuables".into()));
    let is_each = s.words[..from].last().is_some_and(|word| word.is("each")) || s.take("each").is_some();
    if name == "large item" {
        return s.doubt();
    }
    if name.ends_with("coins") {
        return s.does(format!("get {sum}"));
    }
    let count = if is_each { format!("{count} ") } else { String::new() };
    s.does(format!("get {count}{} worth {sum}", capitalised(&name)))
}

/// The thing that some words end by naming, and how many of it.
fn name_ending(words: &[Word]) -> Option<(i32, String)> {
    let mut words = &words[..words.iter().rposition(|word| !word.is(AFTER_A_NAME))? + 1];
    if let Some((at, _)) = find(words, "has|have been").or_else(|| find(words, "tucked|hidden away")) {
        words = &words[..at];
    }
    // In `a comb on the shelf worth 2 SC`, it is not the shelf.
    if let [thing @ .., last, place, the, _] = words
        && place.is("on|in|under|beside")
        && the.is("the")
        && last.is_a_word()
        && !last.is(AFTER_A_NAME)
    {
        words = &words[..=thing.len()];
    }
    let is_part = |word: &&Word| word.is_a_word() && !word.is(BEFORE_A_NAME) && word.number().is_none();
    let start = words.len() - words.iter().rev().take(MOST_NAME).take_while(is_part).count();
    let half = if start > 1 && words[start - 2].is("half") { "half a " } else { "" };
    let pair = (start > 1 && words[start - 2].is("pair")).then_some(2);
    let count = start.checked_sub(1).and_then(|at| words[at].number()).or(pair).unwrap_or(1);
    (start < words.len() && !words[start].is("you"))
        .then(|| (count, format!("{half}{}", written(&words[start..]).to_lowercase())))
}

/// The thing that a sentence brings in, which the next calls `it`.
fn first_named(words: &[Word]) -> Option<(i32, String)> {
    let opens = |at: &usize| words[*at].is("a|an") || words[*at].number().is_some();
    let start = (0..words.len())
        .rev()
        .filter(opens)
        .find(|&at| at == 0 || words[at - 1].is("is|are|rests|sits|lies"))
        .or_else(|| (0..words.len()).find(opens))?;
    let is_part = |word: &&Word| {
        word.is_a_word() && !word.is("here|has|is|that|with|in|on|around|sitting|of|which|lies|and|covers|hangs|stands")
    };
    let length = words[start + 1..].iter().take(MOST_NAME).take_while(is_part).count();
    (length > 0)
        .then(|| (words[start].number().unwrap_or(1), written(&words[start + 1..=start + length]).to_lowercase()))
}

/// How many there are of what starts at the scanner's place. It claims the words that say so.
pub fn count_before(s: &mut Scanner<'_>) -> Option<Dice> {
    let is_an_adjective = |word: &&Word| {
        word.is_a_word() && word.number().is_none() && !word.is(BEFORE_A_NAME) && !word.is("as|to|in|on|by|at|from")
    };
    let end = s.at - s.before().iter().rev().take(2).take_while(is_an_adjective).count();
    let amount = |length: usize| {
        let from = end.checked_sub(length).filter(|&from| !s.is_claimed(from))?;
        matches(&s.words[from..end], "%").filter(|found| found.length == length).map(|found| (from, found))
    };
    let (from, found) = amount(3).or_else(|| amount(1))?;
    let signed = from - usize::from(from > 0 && s.words[from - 1].is("+"));
    s.claim(signed, end - signed);
    Some(found.amounts[0])
}

fn counted(count: Option<Dice>, name: &str) -> String {
    count.filter(|count| *count != Dice::fixed(1)).map_or(name.to_owned(), |count| format!("{count} {name}"))
}

/// `D6 MQ pearls`, `two LQ gems`.
pub fn gems(s: &mut Scanner<'_>) -> Option<()> {
    let found = s.sees("lq|mq|hq random?").or_else(|| s.sees("low|mid|medium|high quality random?"))?;
    let (quality, kind) = (format!("{}Q", s.rest()[0].lower[..1].to_uppercase()), s.rest().get(found.length)?);
    let gem = GEMS.iter().find(|gem| kind.lower.starts_with(gem.trim_end_matches('y')));
    if gem.is_none() && !kind.is("gem|gems") {
        return None;
    }
    let count = count_before(s);
    s.take_words(found.length + 1);
    match gem {
        Some(gem) => s.does(format!("get {}", counted(count, &format!("{quality} {gem}")))),
        None => s.push(Piece::Gems { count: count.unwrap_or(Dice::fixed(1)).to_string(), quality }),
    }
}

/// `This is a large item`.
pub fn large(s: &mut Scanner<'_>) -> Option<()> {
    let is_taken = s.so_far().any(|piece| piece.does("get "));
    s.take("this|it|these|they|and|but is|are a? large item|items")?;
    if is_taken {
        return s.push(Piece::Large);
    }
    let (count, name) = first_named(&s.sentences[0].words)?;
    s.does(format!("get {} (large)", counted(Some(Dice::fixed(count)), &capitalised(&name))))
}

/// `Lock Pick +2 (3)`.
pub fn lock_pick(s: &mut Scanner<'_>) -> Option<()> {
    let found = s.take_any(&["lock pick|picks ± ( # )", "lockpick|lockpicks ± ( # )"])?;
    s.does(format!("get Lock Pick {:+} ({})", found.number(0), found.number(1)))
}

/// `lose 2 large items`, `a random potion is destroyed`.
pub fn loss(s: &mut Scanner<'_>) -> Option<()> {
    let held = s.pieces.iter().find_map(|it| if let Piece::If(has) = it { has.strip_prefix("has ") } else { None });
    if let Some(held) = held.map(str::to_owned)
        && s.take("it .. is destroyed|lost").is_some()
    {
        return s.does(format!("lose {held}"));
    }
    const WHAT: &str = "potion|potions|scroll|scrolls|item|items|object|objects|armour";
    let how_many = "a|an|all? #? random? large? piece? of? your? random? large?";
    let active = s.sees(&format!("lose|losing|drop|destroy|destroys|destroying|melting {how_many} {WHAT}"));
    let gone =
        [format!("{how_many} {WHAT} you? carry? is|are destroyed|lost"), "a|1|one random potion smashes|breaks".into()];
    let passive = || gone.iter().find_map(|it| s.sees(it)).filter(|_| !s.follows("the"));
    let found = active.or_else(passive)?;
    let said = s.take_words(found.length);
    let has = |word: &str| said.iter().any(|it| it.is(word));
    let what = said.iter().find(|word| word.is(WHAT))?.lower.replace("object", "item");
    let (random, large) = (if has("random") { "random " } else { "" }, if has("large") { "large " } else { "" });
    let count = if has("all") { "all".into() } else { found.number(0).to_string() };
    let spared = match s.sees("( not") {
        Some(_) if has("random") && s.rest().get(3).is_some_and(|word| word.is(")")) => {
            format!(" except {}", s.take_words(4)[2].lower)
        }
        Some(_) => return s.doubt(),
        None => String::new(),
    };
    s.does(format!("lose {count} {random}{large}{what}{spared}"))?;
    s.take("and % hp").map_or(Some(()), |wound| s.does(format!("lose {} HP", wound.amounts[0])))
}

/// A thing that the book lists, or that is named as its potions and scrolls are.
pub fn named(s: &mut Scanner<'_>) -> Option<()> {
    if !matches!(s.cx.voice, Voice::Row | Voice::Treasure) {
        return None;
    }
    let of_a_kind = || {
        let lead = s.sees("potion|potions|scroll|scrolls|wand|ring|amulet|staff of")?.length;
        let length = s.rest()[lead..].iter().take(MOST_NAME).take_while(|word| word.is_capitalised()).count();
        (length > 0).then(|| (lead + length, capitalised(&name_case(&written(&s.rest()[..lead + length])))))
    };
    let listed = s.cx.names.things.at(s.rest()).map(|(length, name)| (length, name.to_owned()));
    // Everyday words are in the lists too, so one alone is a find only if it is written as a name.
    let is_found = !s.cx.is_a_room
        && s.sentence_has("find|contains|containing|holds|inside|including|table|coil")
        && !s.text_has("if");
    let is_a_name = |(length, name): &(usize, String)| {
        *length > 1 || (s.at > 0 && s.rest()[0].is_capitalised()) || (is_found && s.cx.names.wares.get(name).is_some())
    };
    let (length, mut name) = listed.filter(is_a_name).or_else(of_a_kind)?;
    let is_only_spoken_of = s
        .before()
        .iter()
        .rev()
        .take(3)
        .any(|word| word.is("no|not|empty|broken|wears|wearing|power|missing|without|by"))
        || s.rest().get(length).is_some_and(|word| word.is("quest"))
        || s.ends_unclaimed(s.at, "can|could|must|only be .. with|using a|an|the?")
        || s.ends_unclaimed(s.at, "need|needs|require|requires a|an|the|some?");
    if is_only_spoken_of {
        return None;
    }
    if is_given_away(s) || s.ends_unclaimed(s.at, "use|using|lose a|an|the|your?") {
        return s.doubt();
    }
    let count = count_before(s);
    s.take_words(length);
    if name.to_lowercase().starts_with("throwing")
        && let Some(quality) = s.take("±")
    {
        name += &format!(" {:+}", quality.number(0));
    }
    s.does(format!("get {}", counted(count, &name)))
}
