//! The lines of a printed card.

use super::{Context, Names, Voice, name_case};
use crate::codex::notation::{Block, Manoeuvre, Written, pattern};
use crate::codex::{CreatureType, Script, Special, Step};
use crate::dice::plain;

/// Whether the words only say that there is nothing to say.
pub fn is_none(text: &str) -> bool {
    pattern!(r"(?i)^(|-|n/a|null|no|none|nothing|no (treasure|loot|interrupts?))\.?$").is_match(text.trim())
}

/// `Human`, `Fungal`, `H`.
pub fn creature_type(printed: &str) -> Option<CreatureType> {
    Some(match printed.trim_matches(['(', ')', ' ', '.']).to_lowercase().trim_end_matches('s') {
        "h" | "human" | "humanoid" => CreatureType::Humanoid,
        "a" | "animal" | "beast" => CreatureType::Animal,
        "f" | "fungal" | "fungu" | "fungi" => CreatureType::Fungus,
        "i" | "insect" => CreatureType::Insect,
        "u" | "undead" => CreatureType::Undead,
        "m" | "monster" | "c" | "creature" | "demon" | "d" => CreatureType::Monster,
        "p" | "plant" => CreatureType::Plant,
        _ => return None,
    })
}

/// Splits a line from the words after `+ special attack -`.
fn with_special(line: &str) -> (&str, Option<&str>) {
    match pattern!(r"(?i)[ ,.]*\+? *\bspecial(?: attack| defen[cs]e)? *[-:=,]? *").find(line) {
        Some(found) => (&line[..found.start()], Some(&line[found.end()..])),
        None => (line, None),
    }
}

/// A rider as the codex writes it: its effects if they are all read, and otherwise its words.
fn rider(words: Option<&str>) -> String {
    let Some(words) = words.filter(|words| !is_none(words)) else { return String::new() };
    let once = pattern!(r"(?i)\(?\bonce per (combat|fight)\)?");
    let names = Names::default();
    let read = Context::of(&names, Voice::Special).read_whole(&once.replace(words, ""));
    match read.as_ref().map(Script::steps) {
        Some([Step::Do(effect)]) if once.is_match(words) => format!(" [once a fight: {}]", effect.words()),
        Some(steps) if !once.is_match(words) && steps.iter().all(|step| matches!(step, Step::Do(_))) => {
            format!(" {}", steps.iter().cloned().collect::<Script>())
        }
        _ => format!(" special: {}", words.replace(['[', ']'], "").replace(';', ",")),
    }
}

/// `[4][3] - SWAT = D6 -2 + special - you lose your next attack`.
pub fn manoeuvre(printed: &str) -> Option<Written<Manoeuvre>> {
    let printed = plain(printed);
    let (line, special) = with_special(&printed);
    let shape = pattern!(
        r"(?i)^\W*([1-6])\W*([1-6])[[:punct:]\s]+(.*?)[ =:,-]*\b(\d*d\d+(?: *[+-] *\d+)?|\d+)(?: *(?:damage|dmg))?(?: *[+,-] *([a-z].*?))?[. ]*$"
    );
    let parts = shape.captures(line)?;
    let (name, damage) = (name_case(&parts[3]), parts[4].replace(' ', "").to_uppercase());
    let special = special.or(parts.get(5).map(|words| words.as_str()));
    format!("{}-{} {name} {damage}{}", &parts[1], &parts[2], rider(special)).parse().ok()
}

pub enum Interrupt {
    Read(Written<Block>),
    /// The card does not say which die. This has it on the primary.
    OnEitherDie(Written<Block>),
}

/// One of those that ` / ` divides: `Wet Apron on Primary 2s and 5s -1 damage`.
pub fn interrupt(printed: &str) -> Option<Interrupt> {
    let printed = plain(printed);
    let (line, special) = with_special(&printed);
    let shape = pattern!(
        r"(?i)^(.*?)(?: +on)? +(pri[a-z]*|sec[a-z]*)? *((?:[1-6]'?s?\b(?:,| |and|or|&)*)+)(?:- *(\d+)(?: *(?:damage|dmg))?)?(?:[ +-]+([a-z].*?))?[. ]*$"
    );
    // Of `on Primary 2s and Secondary 4s`, the first die is read apart.
    let both = pattern!(r"(?i)\b(primary|secondary)((?:[ ,]|[1-6]'?s?\b|and|or)*?) (?:and|or) (primary|secondary)\b");
    let (first, line) = (both.captures(line), both.replace(line, "$3"));
    let parts = shape.captures(line.trim())?;
    let digits = |words: &str| words.matches(|c: char| c.is_ascii_digit()).collect::<Vec<_>>().join(", ");
    let faces = digits(&parts[3]);
    let is_secondary = parts.get(2).is_some_and(|die| die.as_str().starts_with(['s', 'S']));
    let die = if is_secondary { "secondary" } else { "primary" };
    let reduction = parts.get(4).map(|it| format!(" -{}", it.as_str())).unwrap_or_default();
    let rider = rider(special.or(parts.get(5).map(|words| words.as_str())));
    let (name, mut dice) = (&parts[1], format!("{die} {faces}"));
    if let Some(first) = &first {
        let own = Some(digits(&first[2])).filter(|own| !own.is_empty());
        dice = format!("{} {} or {dice}", first[1].to_lowercase(), own.unwrap_or(faces));
    }
    let block = format!("{} on {dice}{reduction}{}{rider}", name_case(name), movement(name)).parse().ok()?;
    Some(if parts.get(2).is_some() { Interrupt::Read(block) } else { Interrupt::OnEitherDie(block) })
}

/// The mark for an interrupt whose name shows whether it relies on movement. Of any other, play asks.
fn movement(name: &str) -> &'static str {
    let worn = pattern!(r"(?i)armou?r|plate|mail|helm|hide|skin|scale|shell|robes|straps|guards|aura|barrier|corpse");
    let moved = pattern!(
        r"(?i)dodge|duck|jump|leap|parry|step|swoop|shove|push|barge|kick|pounce|scurry|sway|swipe|darts|(arm|palm|shield|bracer) block"
    );
    if worn.is_match(name) {
        " (not movement)"
    } else if moved.is_match(name) {
        " (movement)"
    } else {
        ""
    }
}

pub fn interrupt_lines(printed: &str) -> impl Iterator<Item = &str> {
    pattern!(r" +/ +|[;\n]").split(printed).map(str::trim).filter(|line| !is_none(line))
}

/// A prime or a mishap: its words and then what they do. Words alone leave it to the player.
pub fn special(cx: &Context<'_>, printed: &str) -> Special {
    let words = Step::Say(printed.trim().into());
    match cx.read_whole(printed) {
        _ if is_none(printed) => Special(Script::of_effects("nothing").unwrap_or_default()),
        Some(script) => Special([words].into_iter().chain(script.steps().iter().cloned()).collect()),
        None => Special(Script::from_iter([words])),
    }
}

/// Whatever is named is found, even a thing that the book does not list.
pub fn treasure(names: &Names, printed: &str) -> Special {
    let script = Context::of(names, Voice::Treasure).read(printed);
    let thing = pattern!(
        r"(?i)^(?:an? |some )?((?:\d*d[36] |\d+ )?[a-z' -]+?)(?: without becoming bloodied| *\([a-z ]*\))?\.?$"
    );
    let named = || Script::of_effects(&format!("get {}", &thing.captures(printed.trim())?[1])).ok();
    Special(match script {
        _ if is_none(printed) => Script::of_effects("nothing").unwrap_or_default(),
        script if script.is_understood() && !script.is_prose() => script,
        script => named()
            .filter(|_| script.is_prose() && !printed.to_lowercase().contains("roll"))
            .unwrap_or_else(|| Script::prose(printed.trim())),
    })
}
