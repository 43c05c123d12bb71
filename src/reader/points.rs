//! HP, attacks and modifiers, and whose they are.
//!
//! A card seldom names who is hurt. A mishap hurts the foe and a prime hurts the adventurer, unless the words say so.

use super::Voice;
use super::piece::Piece;
use super::scan::Scanner;
use super::words::{Word, find};
use crate::codex::notation::{Element, Side};
use crate::dice::Dice;

const ENEMY: &str = "enemy|enemies|foe|foes|opponent|target|creature";

/// How long something lasts, with `{}` for any number.
const DURATIONS: [(&str, &str); 11] = [
    ("for|in|on|during? the|your|their|its? next # rounds|turns", "{} rounds"),
    ("for|in|on|during? the|your|their|its? next round|turn", "1 round"),
    ("for|in|on|during? the|your|their|its? next successful? attack|hit|strike", "1 attack"),
    ("for the? next? # room|rooms", "{} rooms"),
    ("for # round|rounds|turn|turns", "{} rounds"),
    ("for|in|during? the|your|this|1|one|next next|entire|whole? combat|fight", "the fight"),
    ("for the|this|1|one rest? of? the|this? dungeon? level", "the level"),
    ("for the rest|remainder|duration of the|this? combat|fight", "the fight"),
    ("until the end of the|this? combat|fight", "the fight"),
    ("until the end of the|this dungeon? level", "the level"),
    ("permanently", "good"),
];

/// Whom the verb at the scanner's place is about, given whom it would usually be.
fn side(s: &Scanner<'_>, usual: Side) -> Side {
    let verb = &s.words[s.at];
    let helpers = "also|then|may|will|must|have|has|get|gets|gain|gains|do|does";
    let mut before = s.before().iter().rev().skip_while(|word| word.is(helpers));
    let is_third_person = verb.is("loses|takes|misses|gains|skips|heals|suffers") || s.follows("has|gets|gains");
    match (before.next(), s.cx.voice) {
        (Some(word), _) if word.is("you") && !is_third_person => Side::Adventurer,
        (Some(word), _) if word.is("they|it|he|she") || word.is(ENEMY) => Side::Foe,
        (_, Voice::Row) => Side::Adventurer,
        _ if s.ends_unclaimed(s.at, "gives|giving them|him|her") => Side::Foe,
        _ if is_third_person => Side::Foe,
        (None, Voice::Mishap) if verb.is("miss|skip") || !s.text_has("you|your") => Side::Foe,
        (None, _) => Side::Adventurer,
        _ if s.words[0].is("you") => Side::Adventurer,
        _ => usual,
    }
}

fn victim(voice: Voice) -> Side {
    if matches!(voice, Voice::Mishap | Voice::Item) { Side::Foe } else { Side::Adventurer }
}

/// Takes the words that say how long, wherever in the sentence they are.
fn duration(s: &mut Scanner<'_>) -> Option<String> {
    let (at, found, lasts) = DURATIONS.iter().find_map(|(pattern, lasts)| {
        let later = find(s.rest(), pattern).map(|(at, found)| (s.at + at, found));
        later.or_else(|| find(s.before(), pattern)).map(|(at, found)| (at, found, lasts))
    })?;
    s.claim(at, found.length);
    Some(lasts.replace("{}", &found.number(0).to_string()))
}

/// `Lose D3 HP`, `causing 2 damage`.
pub fn wound(s: &mut Scanner<'_>) -> Option<()> {
    const UNIT: &str = "points? of? fire|ice|poison? hp|health|damage hp|damage|points|point?";
    let suffer = "lose|loses|losing|take|takes|taking|suffer|suffers|drain the|a|an? further|extra?";
    let deal = "cause|causes|causing|do|does|doing|deal|deals|dealing|for|of|+ it|them|him|her|you?";
    let is_dealt = s.sees(&format!("{deal} % {UNIT}")).is_some();
    let found =
        [format!("{suffer} % and % {UNIT}"), format!("{suffer} % {UNIT}"), format!("{deal} % {UNIT}"), "- % hp".into()];
    let found = found.iter().find_map(|pattern| s.sees(pattern))?;
    let said = &s.rest()[..found.length];
    let side = match (is_dealt, s.cx.voice) {
        (true, _) if said[0].is("of|+") && s.cx.voice != Voice::Item => return None,
        (true, _) if said[0].is("+") && !said.iter().any(|word| word.is("damage")) => return None,
        (true, _)
            if said[0].is("for") && s.before().iter().rev().take(3).any(|word| word.lower.starts_with("heal")) =>
        {
            return None;
        }
        (true, _) if said[1].is("you") || (said[0].is("for") && s.follows("you")) => Side::Adventurer,
        (true, Voice::Row) => dealt_in_a_row(s.before(), &said[0])?,
        (true, voice) => victim(voice),
        (false, Voice::Prime) if !said[0].is("loses|takes") => Side::Adventurer,
        (false, voice) => side(s, victim(voice)),
    };
    let is_to_both = s.follows("both");
    s.take_words(found.length);
    s.take("( fire|ice|poison damage? )");
    let mut amounts = found.amounts;
    if let Some(more) = s.take("±") {
        amounts[0].plus += more.number(0);
    }
    let is_each_round = s.take("per|each|every|a round|turn").is_some() || s.sentence_has("next # rounds|turns");
    let lasts = (is_each_round || s.sees("next round|turn").is_some()).then(|| duration(s));
    let is_to_all = s.take("to all foes|enemies").is_some();
    let who = match side {
        Side::Adventurer => "lose",
        Side::Foe if is_to_all => "foes lose",
        Side::Foe => "foe loses",
    };
    let element = s.words.iter().find_map(|word| Element::named_in(&word.lower).filter(|_| !word.is("fires")));
    let element =
        element.filter(|_| side == Side::Adventurer).map(|it| format!(" to {}", it.word())).unwrap_or_default();
    amounts.iter().try_for_each(|amount: &Dice| match &lasts {
        None if is_to_both => s.does(format!("lose {amount} HP")).and(s.does(format!("foe loses {amount} HP"))),
        _ if is_to_both => s.doubt(),
        None => s.does(format!("{who} {amount} HP{element}")),
        Some(Some(lasts)) => s.does(format!("{who} {amount} HP each round for {lasts}")),
        Some(None) => s.doubt(),
    })
}

/// In a row, damage is to whoever was named last. A trap names nobody.
fn dealt_in_a_row(before: &[Word], verb: &Word) -> Option<Side> {
    match before.iter().rfind(|word| word.is("you|your|can|could") || word.is(ENEMY)) {
        Some(word) if word.is("can|could") => None,
        Some(word) if word.is(ENEMY) => Some(Side::Foe),
        _ if verb.is("cause|causes|causing") || before.last().is_some_and(|word| word.is("you")) => {
            Some(Side::Adventurer)
        }
        Some(_) if before.last().is_some_and(|word| word.is("fall|burnt|burned|struck|bitten|stung")) => {
            Some(Side::Adventurer)
        }
        _ => None,
    }
}

/// `misses the next round`, `an extra attack`.
pub fn attacks(s: &mut Scanner<'_>) -> Option<()> {
    const TURN: &str = "round|turn|attack|rounds|turns|attacks";
    // The damage that follows is all there is to it.
    if s.sees("extra|free attack|hit|swing causing|doing|dealing|for %").is_some() {
        return s.take_words(2).first().map(drop);
    }
    if matches!(s.cx.voice, Voice::Prime | Voice::Special) && s.take("attacks|strikes you? again").is_some() {
        return s.does("foe gains 1 attack");
    }
    if let Some(found) = s.take("+? #? extra|free attack|attacks|hit|hits|swing|swings") {
        let count = found.number(0);
        s.take("next round|turn");
        s.take("at? the? start? of|in 1 entire? combat");
        let is_the_foes = match s.cx.voice {
            Voice::Prime => !s.sentence_has("you gain|get"),
            Voice::Special => s.sentence_has("gains|gets|they"),
            _ => false,
        };
        s.does(format!("{} {}", if is_the_foes { "foe gains" } else { "gain" }, so_many_attacks(count)))?;
        return s.take("with ±").map_or(Some(()), |bonus| s.does(format!("{:+} shift for 1 attack", bonus.number(0))));
    }
    if s.cx.voice == Voice::Mishap
        && s.take_any(&["cannot|not attack this turn|round", "no damage this turn|round"]).is_some()
    {
        // A mishap is the foe's attack for this round already.
        return s.does("nothing");
    }
    let missed =
        format!("miss|misses|missing|lose|loses|skip|skips a|an|the|their|its|your|his|her? next|first? #? {TURN}");
    let barred =
        ["cannot|not attack the? next round|turn", "cannot|can't attack for the? next? # rounds|turns|round|turn"];
    let found = s.sees(&missed).or_else(|| barred.iter().find_map(|it| s.sees(it)))?;
    let side = match s.before() {
        [.., whom, to] if to.is("to") && whom.is(ENEMY) => Side::Foe,
        _ => side(s, victim(s.cx.voice)),
    };
    s.take_words(found.length);
    s.does(format!("{} {}", if side == Side::Foe { "foe loses" } else { "lose" }, so_many_attacks(found.number(0))))
}

fn so_many_attacks(count: i32) -> String {
    if count == 1 { "1 attack".into() } else { format!("{count} attacks") }
}

/// `+1 Shift for 3 rounds`, `lose 1 Precision for 4 rooms`.
pub fn modifier(s: &mut Scanner<'_>) -> Option<()> {
    const STAT: &str = "to? your? shift|discipline|precision";
    let shapes = [
        (format!("± {STAT}"), 1, None),
        (format!("gain|gains|gaining # {STAT}"), 1, None),
        (format!("lose|loses|losing|deduct # {STAT}"), -1, None),
        (format!("lose|loses a {STAT}"), -1, None),
        ("± damage taken|from".to_owned(), -1, Some("block")),
        ("± damage".to_owned(), 1, Some("damage")),
        ("do|does an? # extra damage".to_owned(), 1, Some("damage")),
        ("do|does an? extra # damage".to_owned(), 1, Some("damage")),
        ("do|does # points? less damage".to_owned(), -1, Some("damage")),
        ("reducing the damage by #".to_owned(), -1, Some("damage")),
    ];
    // In `Lose 2 HP and 1 Shift`, one verb serves both.
    let loser = s.pieces.last().filter(|last| last.is_harm()).map(|it| it.does("foe "));
    if let Some((is_the_foes, found)) = loser.zip(s.sees("and # shift|discipline|precision")) {
        let stat = s.take_words(found.length)[2].lower.clone();
        let lasts = duration(s)?;
        return s.does(format!("{}-{} {stat} for {lasts}", if is_the_foes { "foe " } else { "" }, found.number(0)));
    }
    let (found, sign, stat) = shapes.iter().find_map(|(pattern, sign, stat)| Some((s.sees(pattern)?, sign, stat)))?;
    let amount = sign * found.number(0);
    let is_a_gain = amount > 0;
    let usual = if is_a_gain == (s.cx.voice == Voice::Prime) && s.cx.voice != Voice::Item {
        Side::Foe
    } else {
        Side::Adventurer
    };
    let is_the_foes = s.rest()[0].is("gains|loses") || s.follows("has|gets|gains");
    let is_the_enemys = s.ends_unclaimed(s.at, &format!("{ENEMY} is|has|gets?"));
    let is_yours =
        s.cx.voice == Voice::Item || (s.cx.voice == Voice::Special && !is_the_foes) || s.sentence_has("your next");
    let side = match is_yours && !s.sentence_has("their|its next") {
        _ if is_the_enemys => Side::Foe,
        true => Side::Adventurer,
        false => side(s, usual),
    };
    let from = s.at;
    s.at += found.length;
    let stat = stat.map_or_else(|| s.words[s.at - 1].lower.clone(), str::to_owned);
    let Some(lasts) = duration(s).or(s.cx.lasts.map(str::to_owned)) else {
        s.at = from;
        return None;
    };
    s.claim(from, found.length);
    s.take_any(&["points|point", "per successful? hit|round"]);
    let against =
        s.sees("against the? undead|animals|insects|humans|monsters|fungi").map(|found| s.take_words(found.length));
    let only = against.and_then(<[Word]>::last).and_then(|kind| super::cards::creature_type(&kind.lower));
    let only = only.map(|kind| format!(" ({})", kind.word())).unwrap_or_default();
    let who = if side == Side::Foe { "foe " } else { "" };
    s.push(Piece::Do(format!("{who}{amount:+} {stat}{only} for {lasts}")))
}
