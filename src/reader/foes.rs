//! Creatures in a sentence, and the words that make a fight of them.

use super::Voice;
use super::piece::{Mention, Piece};
use super::scan::Scanner;
use super::things::count_before;
use super::words::{Word, matches, name_case, written};
use crate::codex::Id;

/// Capitals that name no creature.
const NOT_A_CREATURE: &str = "and|the|one|two|three|four|five|six|yes|not|final|you|roll|nothing|none|fire|ice|poison";
const CUES: &str = "attack|attacks|attacking|ambush|ambushes|rush|rushes|charges|lunges";

pub fn mention(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice != Voice::Row {
        return None;
    }
    let lends_its_card = s.follows("use|using") || (s.follows("the") && s.at > 1 && s.words[s.at - 2].is("use|using"));
    let is_faced = s.before().iter().rev().take(3).any(|word| word.is("fight|face"));
    let (length, name, is_plural) = name_at(s, lends_its_card || is_faced)?;
    let is_a_likeness =
        s.before().iter().rev().take(4).any(|word| word.is("statue|painting|mural|sculpture|carving|image|effigy"))
            && s.follows("a|an|of|the")
            && !s.sentence_has("into|becomes|life|attacks");
    if is_a_likeness || is_dead(s, length) {
        return s.take_words(length).first().map(drop);
    }
    let is_one = s
        .before()
        .iter()
        .rev()
        .take(3)
        .find(|word| word.is("a|an|the|another"))
        .is_some_and(|word| word.is("a|an|another"));
    let count = count_before(s).map(|count| count.to_string()).or(is_one.then(|| "1".into()).filter(|_| !is_plural));
    s.take_words(length);
    let lends_its_card = s.take("stats|card").is_some() || lends_its_card;
    s.push(Piece::Foe(Mention { name, count, is_plural, lends_its_card, is_faced, marks: Vec::new() }))
}

/// Whether the name at the scanner's place is of a body that stays where it lies.
fn is_dead(s: &Scanner<'_>, length: usize) -> bool {
    let is_said_to_be = s.follows("dead|slain")
        || s.ends_unclaimed(s.at, "body|bodies|corpse|corpses|remains|bones of a|an|the|several|some? #?")
        || matches(&s.rest()[length..], "lies|lie|is|are|has|have been? dead|killed|slain").is_some();
    is_said_to_be && !s.text_has(CUES) && !s.text_has("fight|face|survive|rises|rise|stirs|life|stats")
}

/// How many words the name is, the name, and whether it is in the plural.
fn name_at(s: &Scanner<'_>, is_expected: bool) -> Option<(usize, String, bool)> {
    let words = s.rest();
    let is_shouted = |word: &&Word| word.is_in_capitals() && !word.is(NOT_A_CREATURE);
    let capitals = words.iter().take_while(is_shouted).count();
    let known = s.cx.names.creatures.at(words).filter(|(length, _)| *length >= capitals);
    let (length, name) = match known {
        Some(known) if capitals > 0 || (is_expected && words[0].is_capitalised()) => (known.0, known.1.to_owned()),
        _ if capitals == 0 || s.cx.names.gods.at(words).is_some() || s.cx.names.things.at(words).is_some() => {
            return None;
        }
        // `THE FERRIER` is offered to, and not fought.
        _ if s.text_has("offering|offerings|fp") && !is_expected => return None,
        _ => (capitals, singular(&name_case(&written(&words[..capitals])), s.before().last())),
    };
    let is_plural = words[length - 1].lower.ends_with('s') && !name.to_lowercase().ends_with('s');
    Some((length, name, is_plural))
}

/// A creature with no card is in the plural only if it is counted.
fn singular(name: &str, before: Option<&Word>) -> String {
    let is_counted = before.and_then(Word::number).is_some_and(|count| count > 1);
    name.strip_suffix('s').filter(|_| is_counted).unwrap_or(name).to_owned()
}

pub fn cue(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice != Voice::Row {
        return None;
    }
    if s.sees("fight|face # of them").or_else(|| s.sees("fight|face the other|rest")).is_some() {
        return s.doubt();
    }
    let first = ["attacks|attack|strikes|strike|goes first", "gets|has the first attack|strike", "gaining advantage"];
    if !s.follows("you") && s.take_any(&first).is_some() {
        return s.push(Piece::Ambush);
    }
    // The adventurer goes first as a rule.
    if s.take("attack|strike first").is_some() {
        return s.push(Piece::Cue);
    }
    let comes = "comes|come|appears|arrives|turns|is|enters|approaches";
    let patrol = [
        format!("patrol {comes}"),
        "face|fight|attract|attracts|attracted|alerting|alerts|calls|by a random? patrol".into(),
    ];
    if patrol.iter().any(|pattern| s.take(pattern).is_some()) {
        return s.does("patrol");
    }
    if let Some(found) = s.take("must? fight|face all|the? #").filter(|found| !found.amounts.is_empty()) {
        // The number may be of a creature that is named next.
        s.give_back(s.at - 1);
        s.push(Piece::Cue)?;
        let is_a_crowd = s.rest().get(1).is_none_or(|next| !next.is_in_capitals());
        return if is_a_crowd { s.push(Piece::Crowd(found.number(0))) } else { Some(()) };
    }
    let is_a_verb = s.at == 0
        || s.follows("you|must|and|or|then|also|to|,|=|-|do|can|may")
        || s.is_claimed(s.at - 1)
        || s.sees("fight|face the|a|an").is_some();
    if (is_a_verb && s.take("must? fight|face").is_some()) || s.take(CUES).is_some() {
        return s.push(Piece::Cue);
    }
    let is_a_crowd = s.sees("# .. figures|people|men|women|shapes|forms|bodies|creatures|beasts").is_some()
        || (s.at == 0 && s.sentence_has(CUES) && s.rest().get(1).is_some_and(|next| !next.is_in_capitals()));
    let count = s.rest()[0]
        .number()
        .filter(|&count| is_a_crowd && count > 1 && !s.rest().get(1).is_some_and(Word::is_in_capitals))?;
    s.push(Piece::Crowd(count))
}

/// `with no loot`, `has +10 HP`, `at -1 Shift`.
pub fn marks(s: &mut Scanner<'_>) -> Option<()> {
    let is_named = s.sentences[..=s.nth].iter().any(|sentence| sentence.words.iter().any(Word::is_in_capitals));
    if s.cx.voice != Voice::Row || !is_named {
        return None;
    }
    if s.take("with|has|have|carries no loot|treasure").is_some() {
        return s.push(Piece::Mark("no loot".into()));
    }
    let hp = ["with|has|have ± hp", "± from|to their|its|his|her hp"];
    if s.so_far().any(|piece| matches!(piece, Piece::Foe(_)))
        && let Some(found) = s.take_any(&hp)
    {
        return s.push(Piece::Mark(format!("{:+} hp", found.number(0))));
    }
    // Who is `at -1 Shift` is the adventurer, who must fight so.
    let found = s.take("at ± shift")?;
    let place = s.pieces.iter().position(|piece| matches!(piece, Piece::Cue | Piece::Foe(_))).unwrap_or(0);
    s.pieces.insert(place, Piece::Do(format!("{:+} shift for the fight", found.number(0))));
    Some(())
}

/// A card's prime that lands one of its own manoeuvres.
pub fn manoeuvre(s: &mut Scanner<'_>) -> Option<()> {
    let is_here = |name: &&String| {
        let said = s.rest().get(..name.split_whitespace().count());
        said.is_some_and(|said| said[0].is_capitalised() && Id::of(&written(said)) == Id::of(name))
    };
    let name =
        s.cx.manoeuvres
            .iter()
            .filter(|_| s.cx.voice == Voice::Prime && s.rest()[0].is_capitalised())
            .filter(is_here)
            .max_by_key(|name| name.len())?;
    s.take_words(name.split_whitespace().count());
    let times = if s.take("twice").is_some() { 2 } else { 1 };
    (0..times).try_for_each(|_| s.does(format!("foe performs {name}")))
}
