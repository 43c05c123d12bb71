//! Healing, XP, statuses, prisoners, the gods, and turns of phrase that only sound like rules.

use super::piece::Piece;
use super::scan::Scanner;
use super::words::{Word, find, name_case, written};
use super::{TableKind, Voice};

/// Each pattern, and its effect with `{}` for its amount.
const EFFECTS: &[(&str, &str)] = &[
    ("gain|gains|earn|receive|+ % xp per adventurer? level", "gain {} XP per level"),
    ("gain|gains|earn|receive|+ % xp|experience", "gain {} XP"),
    ("heal|heals|restore|restores|regain|recover up? to? % hp|health points|point?", "heal {} HP"),
    ("heal|heals|healing|restores you for|by|of? % hp|health points|point?", "heal {} HP"),
    ("healed for|by|of % points? of? hp|damage", "heal {} HP"),
    ("heal up? to your? base|baseline|full hp|health?", "heal fully"),
    ("restore|restores|heal|heals all your? hp|health points?", "heal fully"),
    ("gain|+ % temporary? hp|health points|point?", "gain {} HP"),
    ("you wake? have|with % hp", "heal {} HP"),
    ("survive|yourself on % hp", "heal {} HP"),
    ("and % ration|rations", "get {} ration"),
    ("deliver|delivering|deal|dealing the killing blow", "foe dies"),
    ("adventure is over", "die"),
    ("you die|perish", "die"),
    ("become|are|get soaked", "soaked"),
    ("soaks|drenches you", "soaked"),
    ("become|are|get bloodied", "bloodied"),
    ("acquire|gain|get the soaked status", "soaked"),
    ("acquire|gain|get the bloodied status", "bloodied"),
    ("no longer bloodied", "clear bloodied"),
    ("no longer soaked", "clear soaked"),
    ("dry off|yourself", "clear soaked"),
    ("lose % ration|rations", "lose {} ration"),
    ("lose a ration", "lose ration"),
    ("removes|remove the? bloodied status", "clear bloodied"),
    ("removes|remove the? soaked status", "clear soaked"),
    ("liberate 1|one|a prisoner ,? l1pr?", "free a prisoner"),
    ("liberate 2|two prisoners ,? l2pr?", "free a prisoner; free a prisoner"),
    ("l1pr", "free a prisoner"),
    ("l2pr", "free a prisoner; free a prisoner"),
    ("l3pr", "free a prisoner; free a prisoner; free a prisoner"),
    ("gain|make|find|take|receive|into|as % ration|rations", "get {} ration"),
    ("enough for % ration|rations", "get {} ration"),
    ("as|gain|find a ration", "get ration"),
    ("give them|him|her a ration", "lose ration"),
    ("roll|make an alarm check", "alarm"),
    ("phase through a|one|1 locked door", "phasing for one use"),
    ("there are no patrols", "no patrols for the level"),
    ("exit that|this|the level one|an additional|extra time", "allow another trip to town"),
    ("portcullis|portcullises in? the? room? rises|rise|opens|open|clatter", "lift portcullises"),
    ("opens|open|raises|lifts all? the? portcullis|portcullises", "lift portcullises"),
];

/// What a card's words may say of its creature.
const ON_CARDS: &[(&str, &str)] = &[
    ("killing it|them|him|her", "foe dies"),
    ("it|they|he|she dies|die", "foe dies"),
    ("is|are killed instantly|outright", "foe dies"),
    ("flees|flee", "foe flees"),
    ("interrupt|interrupts do|does not work|apply in? the? next round", "no interrupts for 1 round"),
    ("interrupt|interrupts stats? have no effect in|for? the? next round", "no interrupts for 1 round"),
    ("not use your|any? armour this|next turn|round", "no armour for 1 round"),
    ("your armour has no effect in? the? next round", "no armour for 1 round"),
    ("it|they|he|she is|are dead", "foe dies"),
    ("must be repaired", "break armour"),
    ("chance|opportunity to throw a weapon", "allow a throw"),
];

/// These sound like rules, and change nothing.
const IDIOMS: &[&str] = &[
    "as|even if",
    "if any|needed|present|applicable",
    "if|when applied|placed correctly",
    "if|when correctly applied|placed",
    "ignoring the locked status",
    "must have been",
    "there must be",
    "your quest in|to",
    "seem|seems|begin|begins|start|starts to shift",
    "move|moves|rock|rocks|creak|creaks and shift|shifts",
    "you lose the round",
    "above|beyond|over your? baseline",
    "you are|watch stunned to|as|by",
    "must be kept|broken|dead",
    "must wait|rest|pause|recover|wade|climb|jump|swim|crawl|squeeze",
    "if you wish|want to proceed|continue|pass",
    "if you have it",
    "if instructed to roll for one , ignore it",
    "take|taking|sustaining no damage",
    "without becoming bloodied",
    "not enough for a ration",
    "can exceed baseline level?",
    "including beyond baseline",
    "see the? description",
    "bloodied straw|floor|walls|cloth|rags|remains",
    "roll free|away|aside",
    "dry|dried rations",
];

pub fn idiom(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice == Voice::Mishap && s.sees("take no damage this").is_some() {
        return None;
    }
    // `if you have bloodied status, remove it` is no idiom, but `see RUNE1` is.
    if s.sees("see").is_some() && s.follows("(") && s.rest().get(1).is_some_and(Word::is_a_code) {
        s.take_words(2);
        return s.doubt();
    }
    s.take_any(IDIOMS).map(drop)
}

pub fn plain_effect(s: &mut Scanner<'_>) -> Option<()> {
    if s.sentence_has("portcullis") && s.take_any(&["opens|raises all of them", "it .. upwards"]).is_some() {
        return s.does("lift portcullises");
    }
    let on_cards = if matches!(s.cx.voice, Voice::Row | Voice::Item) { &[] } else { ON_CARDS };
    if !on_cards.is_empty()
        && let Some(found) = s.take("heals % points|point? of? hp|damage if injured and gains % points|point|hp if not")
    {
        return s.does(format!("foe gains {} HP", found.amounts[0]));
    }
    let heals = if s.follows("they") { "heal|regain|recover" } else { "heals|regains|recovers" };
    let itself = "itself|himself|herself|themself|themselves?";
    if !on_cards.is_empty()
        && let Some(found) = s.take(&format!("{heals} {itself} for|by? % points|point? of? hp|damage"))
    {
        return s.does(format!("foe heals {} HP", found.amounts[0]));
    }
    if !on_cards.is_empty()
        && let Some(found) = s.take(if s.follows("they") { "gain % hp" } else { "gains % hp" })
    {
        return s.does(format!("foe gains {} HP", found.amounts[0]));
    }
    if s.cx.voice == Voice::Row
        && let Some(name) = quest(s)
    {
        s.does(format!("begin quest {name}"))?;
        // What the quest asks for comes later, and is the player's to follow.
        return s.doubt();
    }
    let (found, effect) =
        on_cards.iter().chain(EFFECTS).find_map(|(pattern, effect)| Some((s.sees(pattern)?, effect)))?;
    let is_denied = s.before().iter().rev().take(4).any(|word| word.is("not|no|before|never|cannot|next|adjoining"));
    if effect.starts_with("lift") && (is_denied || s.sentence_has("adjoining")) {
        return None;
    }
    s.take_words(found.length);
    let amount = found.amounts.first().map(ToString::to_string).unwrap_or_default();
    effect.replace("{}", &amount).split("; ").try_for_each(|effect| s.does(effect))
}

/// `Add Bell Quest`, `(Bell Quest)`.
fn quest(s: &mut Scanner<'_>) -> Option<String> {
    let lead = s.sees("add|gain|( the?")?.length;
    let name = s.rest()[lead..].iter().take(5).take_while(|word| word.is_a_word()).count();
    let (at, _) = find(&s.rest()[lead..lead + name], "quest")?;
    let length = if at == 0 { name } else { at + 1 };
    Some(name_case(&written(&s.take_words(lead + length)[lead..])))
}

/// The god that a text is about.
fn god(s: &Scanner<'_>) -> String {
    let words = || s.sentences.iter().flat_map(|sentence| (0..sentence.words.len()).map(|at| &sentence.words[at..]));
    let known =
        |words: &[Word]| s.cx.names.gods.at(words).filter(|_| words[0].is_capitalised()).map(|it| it.1.to_owned());
    let unknown = |words: &[Word]| {
        let lead = super::words::matches(words, "offering|offerings|sacrifice|shrine to the? god?")?.length;
        let name = words[lead..].iter().take_while(|word| word.is_capitalised()).count();
        let with_the = lead - usize::from(words[lead - 1].is_in_capitals());
        (name > 0).then(|| name_case(&written(&words[with_the..lead + name])))
    };
    let is_rolled = words()
        .any(|words| words[0].is_a_code() && s.cx.names.table(&words[0].written).1 == TableKind::Gods)
        || s.text_has("that|the god");
    match (words().find_map(known).or_else(|| words().find_map(unknown)), is_rolled) {
        (Some(named), _) => named,
        (None, true) => "that god".into(),
        (None, false) if s.text_has("random god|fp") => "a random god".into(),
        (None, false) => "any god".into(),
    }
}

/// `You can make an offering`. One that is worth the usual point is a shrine, which is the player's to use or not.
pub fn offering(s: &mut Scanner<'_>) -> Option<()> {
    let lead = "if? you? can|may? correctly? make|apply|add|place|give|leave him|her|it?";
    let found = s.sees(&format!("{lead} a|an? #? correct? offering|offerings|sacrifice"))?;
    s.take_words(found.length);
    let points = find(s.rest(), "# .. fp").map_or(1, |(_, points)| points.number(0));
    let (count, has_more) = (found.number(0), find(s.rest(), "and roll").is_some());
    if count == 1 && points == 1 && !has_more {
        return Some(());
    }
    let label = if count == 1 { "Make a correct offering".into() } else { format!("Make {count} correct offerings") };
    s.push(Piece::May(label, Some(format!("has {count} items"))))?;
    s.does(format!("offer {count} things"))
}

/// `gain 1 FP`, `spend 1 FP to heal`, and a god's picture that helps a call.
pub fn favour(s: &mut Scanner<'_>) -> Option<()> {
    const POINTS: &str = "fp|favour points|point?";
    if let Some(found) = s.take("if you call for his|her|its|their favour here ,? ± to the roll") {
        return s.does(format!("{:+} calling ({}) for the visit", found.number(0), god(s)));
    }
    if let Some(found) = s.take(&format!("you can|may spend # .. {POINTS}")) {
        let (god, points) = (god(s), found.number(0));
        let needs = format!("favour-with-{} >= {points}", crate::codex::Id::of(&god));
        s.push(Piece::May(format!("Spend {points} favour"), Some(needs)))?;
        return s.does(format!("lose {points} favour with {god}"));
    }
    if let Some(found) = s.take(&format!("lose # random? {POINTS}")) {
        return s.does(format!("lose {} favour with {}", found.number(0), god(s)));
    }
    let gain = "gain|gains|for|award|awards|receive|earn|+ you?";
    let found =
        [format!("{gain} # {POINTS}"), format!("{gain} a|another {POINTS}"), format!("gain|receive # .. {POINTS}")];
    let found = found.iter().find_map(|pattern| s.take(pattern))?;
    let is_for_an_offering =
        s.text_has("offering|offerings|sacrifice") && !s.so_far().any(|piece| piece.does("offer "));
    match is_for_an_offering {
        true => s.does(format!("shrine to {}", god(s))),
        false => s.does(format!("gain {} favour with {}", found.number(0), god(s))),
    }
}
