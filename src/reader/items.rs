//! What a magic item or a rune does, from the words that describe it.

use super::words::{find, sentences};
use super::{Context, Names, Voice};
use crate::codex::notation::{Effect, Element, pattern};
use crate::codex::{Id, Item, Moment, Script, Surface};

/// A thing that works for as long as it is owned has bonuses. If its words say anything more, it has none.
pub fn permanent(item: &mut Item, names: &Names, words: &str) {
    let proof = pattern!(r"(?i)^attacks .* the word (\w+) do not affect you").captures(words);
    let school = pattern!(r"(?i)^(\+\d) (?:to )?discipline and (\+\d) to the fail.* using (\w+) magic").captures(words);
    let bonuses = if let Some(element) = proof.and_then(|parts| Element::named_in(&parts[1])) {
        vec![format!("{}proof", element.word())]
    } else if let Some(parts) = school {
        let school = Id::of(&parts[3]);
        vec![format!("{} casting ({school})", &parts[1]), format!("{} miscasting ({school})", &parts[2])]
    } else {
        let read =
            Context { lasts: Some("good"), ..Context::of(names, Voice::Item) }.read_whole(words).unwrap_or_default();
        let bonus =
            |it: &&crate::codex::notation::Written<Effect>| Some(it.words().strip_suffix(" for good")?.to_owned());
        read.all_effects().iter().map(bonus).collect::<Option<_>>().unwrap_or_default()
    };
    item.bonus = bonuses.iter().filter_map(|bonus| bonus.parse().ok()).collect();
}

/// `applied_to` is the kind of weapon that it goes on.
pub fn rune(item: &mut Item, names: &Names, words: &str, applied_to: &str) {
    let said = sentences(words);
    let has = |pattern| said.iter().find_map(|sentence| find(&sentence.words, pattern)).map(|(_, found)| found);
    let script = |effect: String| Script::of_effects(&effect).unwrap_or_default();
    item.goes_on = match applied_to.to_lowercase() {
        kind if kind.contains("throw") => Some(Surface::Thrown),
        kind if kind.contains("melee") => Some(Surface::Weapon),
        _ => None,
    };
    if item.goes_on == Some(Surface::Thrown) {
        let damage = has("causing|for % damage").filter(|_| has("cannot be recovered").is_none());
        let on_a_hit =
            damage.map_or_else(|| super::unread(words), |it| script(format!("foe loses {} HP", it.amounts[0])));
        item.on.insert(Moment::Hit, on_a_hit);
    } else if has("once per|a combat|fight").is_some() {
        item.once_a_fight = true;
        item.script = match has("extra # damage on one").or_else(|| has("± damage on one")) {
            Some(found) => script(format!("{:+} damage for one use", found.number(0))),
            // Play shows the words, and asks what came of them.
            None => Script::prose(words),
        };
    } else if let Some(found) = has("when .. takes|take damage .. heal % hp") {
        item.on.insert(Moment::Wounded, script(format!("heal {} HP", found.amounts[0])));
    } else if has("if|when|one").is_none() {
        permanent(item, names, words);
    }
    // One that is not understood can still be called on in a fight, where play shows its words and asks.
    if item.script.is_empty() && item.on.is_empty() && item.bonus.is_empty() {
        (item.once_a_fight, item.script) = (true, Script::prose(words));
    }
}

/// The spell that a wand's words say that it casts.
pub fn spell_cast_by(words: &str) -> Option<Id> {
    Some(Id::of(&pattern!(r"(?i)^casts the (.+?) spell").captures(words)?[1]))
}
