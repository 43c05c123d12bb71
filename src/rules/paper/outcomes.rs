//! Reading what the player says happened, or was found.

use super::is_none;
use crate::codex::notation::{Effect, Goods, Misread, Written, pattern, split_list, worth};
use crate::codex::{Script, Step};
use crate::dice::plain;
use crate::reader::{self, Names, Voice};
use crate::rules::Occasion;

/// The most words in the name of a thing, where a longer one might be a sentence.
const MOST_NAME_WORDS: usize = 4;

/// What happened to the adventurer: effects (`lose 2 HP; soaked`), coins, or `+` and finds. Any other words might be
/// a sentence.
pub fn outcome(text: &str) -> Result<Script, Misread> {
    const ADVICE: &str =
        "write effects such as `lose D3 HP`, `heal 10 HP`, `fight rat` or `foe loses 1 attack`, and finds as `+rope`";
    let are_coins = |part: &str| Goods::list(part).is_ok_and(|list| matches!(list[0], Goods::Coins(..)));
    let is_certain = |part: &str| are_coins(part) || part.starts_with('+') || part.parse::<Effect>().is_ok();
    match phrases(text).iter().find(|part| !is_certain(part)) {
        Some(part) => in_plain_words(text, Voice::Row).ok_or_else(|| Misread::new(part, ADVICE)),
        None => finds(text),
    }
}

/// In a fight's own moments, `heals 3 HP` could be said of either side.
pub fn outcome_of(occasion: Occasion, text: &str) -> Result<Script, Misread> {
    if matches!(occasion, Occasion::Prime | Occasion::Mishap | Occasion::Special) {
        for piece in split_list(text, &[';', ',']).filter(|piece| !pattern!(r"(?i)^you ").is_match(piece)) {
            if let Some(points) = Points::read(piece) {
                return Err(Misread::new(piece, format_args!("say who, as in {}", points.choices())));
            }
        }
    }
    outcome(text)
}

/// What was found (`12sc, rope`), among any effects.
pub fn finds(text: &str) -> Result<Script, Misread> {
    // A list takes any words for a thing, so those that start as an instruction does are tried as one first.
    match instruction(text) {
        Some(script) if script.steps().iter().any(|step| matches!(step, Step::Branch(_))) => Ok(script),
        _ => listed(text).or_else(|misread| in_plain_words(text, Voice::Row).ok_or(misread)),
    }
}

/// Plain words that start as a printed instruction does, and so are no slip for something else.
pub fn instruction(text: &str) -> Option<Script> {
    let starts_as_one = pattern!(r"(?i)^([pd]c ?\d|if |you |roll (a|on) )").is_match(text.trim_start());
    starts_as_one.then(|| in_plain_words(text, Voice::Row))?
}

fn in_plain_words(text: &str, voice: Voice) -> Option<Script> {
    reader::Context::of(&Names::default(), voice).read_whole(text)
}

fn listed(text: &str) -> Result<Script, Misread> {
    let step = |part: &String| match part.parse::<Written<Effect>>() {
        Ok(effect) => Ok(Step::Do(effect)),
        Err(_) if is_none(part) => "nothing".parse().map(Step::Do),
        Err(misread) if has_a_verb(part) || pattern!(r"(?i)^[+-]\d+ .* for ").is_match(part) => Err(misread),
        Err(misread) => {
            let found = part.trim_start_matches('+');
            Goods::list(found).map_err(|_| Misread::new(part, "write finds such as `12sc, rope` or `2D6 sc`"))?;
            format!("get {found}").parse().map(Step::Do).map_err(|_| misread)
        }
    };
    let script = phrases(text).iter().map(step).collect::<Result<_, _>>()?;
    refuse_stray_amounts(&script).map(|()| script)
}

/// Any words can name a thing, so dice or money that could not be read would go quietly into the pack.
pub fn refuse_stray_amounts(script: &Script) -> Result<(), Misread> {
    let amount =
        pattern!(r"(?i)^[^(\[]*(\b\d*d(\d|%)|\b\d+df\b|(\b|\d)[gsc]c\b|\d ?gp\b)|^\(?[x×*+\d ]*d\d|^[x×*] ?\d");
    let is_a_slip = |name: &str| pattern!(r"(?i)^(\d+d|(\d+ ?)?([gsc]c?c?|[gscp]p|coins))$").is_match(name);
    let found = script.all_effects().into_iter().flat_map(|effect| match &**effect {
        Effect::Get(goods) => &goods[..],
        _ => &[],
    });
    for goods in found {
        if let Goods::Things(things, _) = goods
            && (amount.is_match(&things.noun.text) || is_a_slip(&things.noun.text))
            && worth(&things.noun).is_none()
        {
            let advice =
                "that looks like dice or money; write such as `2D6x10 GC`, `10 GC per level` or `ring worth 5 GC`";
            return Err(Misread::new(&goods.to_string(), advice));
        }
    }
    Ok(())
}

/// A card's treasure, if it is a list such as `2D6 SC, 2 LQ pearls` and not something for the player to work out.
pub fn plain_treasure(words: &str) -> Option<Script> {
    let hedge = pattern!(
        r"(?i)\b(and|or|if|on|in|to|per|each|any|no|see|roll|chance|table|page|random|special|it|its|is|has|you|your)\b|[.:%/*?]"
    );
    let is_plain = |goods: &Goods| match goods {
        Goods::Coins(..) => true,
        Goods::Things(things, _) => {
            let name = &things.noun.text;
            !hedge.is_match(name)
                && !name.contains(|c: char| c.is_ascii_digit())
                && name.split(' ').count() <= MOST_NAME_WORDS
        }
    };
    let is_doubtful = |effect: &Effect| match effect {
        Effect::Get(goods) => !goods.iter().all(is_plain),
        effect => !matches!(effect, Effect::Nothing | Effect::Roll { .. }),
    };
    let list = listed(words.trim_end_matches('.')).ok().filter(|script| !script.any_effect(is_doubtful));
    list.or_else(|| in_plain_words(words, Voice::Treasure).filter(|_| words.to_lowercase().starts_with("roll on")))
}

/// Whether a word is shaped like the code of one of the book's tables, such as `PT1`.
pub fn is_table_code(word: &str) -> bool {
    pattern!(r"(?i)^[a-z]{1,6}t\d{1,2}$").is_match(word)
}

/// `roll sacks +1`, `roll on PT1+1` or a bare `PT1 -1`, as the effect is written.
pub fn table_roll(piece: &str) -> Option<String> {
    let piece = plain(piece);
    let parts = pattern!(r"(?i)^(roll +(?:on +)?)?(\w+)(?: *([+-]) *(\d+))?$").captures(&piece)?;
    let modifier = parts.get(3).map(|sign| format!(" {}{}", sign.as_str(), &parts[4])).unwrap_or_default();
    let is_named = parts.get(1).is_some();
    // A hyphen may be part of a table's id, as in `roll urns-2`.
    let is_one_id = !piece.contains(" -") && piece.contains('-');
    (is_table_code(&parts[2]) || (is_named && !is_one_id)).then(|| format!("roll {}{modifier}", &parts[2]))
}

fn has_a_verb(piece: &str) -> bool {
    pattern!(r"(?i)^(roll|fight|gain|lose|heal) ").is_match(piece)
}

fn takes_a_list(piece: &str) -> bool {
    matches!(piece.parse(), Ok(Effect::Fight { .. } | Effect::Lose(_)))
}

/// Divides an answer at its semicolons, and at those commas that stand beside an effect and not within a list.
fn phrases(text: &str) -> Vec<String> {
    let mut phrases = Vec::new();
    for part in split_list(text, &[';']) {
        let whole = |piece: &str| table_roll(piece).or_else(|| Some(Points::read(piece)?.for_adventurer()));
        let is_effect = |piece| whole(piece).is_some() || has_a_verb(piece);
        // A list with a number such as `1,000` in it is kept whole, to be refused.
        if !split_list(part, &[',']).any(is_effect) || pattern!(r"\d,\d{3}\b").is_match(part) {
            phrases.push(part.to_owned());
            continue;
        }
        let mut list = Vec::new();
        for piece in split_list(part, &[',']) {
            if is_effect(piece) {
                phrases.push(std::mem::take(&mut list).join(", "));
            }
            match whole(piece) {
                Some(effect) => phrases.push(effect),
                None if has_a_verb(piece) && !takes_a_list(piece) => phrases.push(piece.to_owned()),
                None => list.push(piece),
            }
        }
        phrases.push(list.join(", "));
    }
    phrases.retain(|phrase| !phrase.is_empty());
    phrases
}

/// A change of HP or XP that does not say whose, with its amount and unit: `heals 3 HP`, `-2 HP`, `+50 XP`.
enum Points {
    Healed(String),
    Lost(String),
    Earned(String),
}

impl Points {
    fn read(piece: &str) -> Option<Self> {
        let piece = plain(piece);
        let shape =
            pattern!(r"(?i)^(?:you +)?(heals |regains? |restores? |\+|-) *([\dd][\dd +-]*?) *(hp|xp)( per \w+)?\.?$");
        let parts = shape.captures(&piece)?;
        let (unit, per) = (parts[3].to_uppercase(), parts.get(4).map_or("", |per| per.as_str()));
        let amount = format!("{} {unit}{per}", &parts[2]);
        match (&parts[1], unit.as_str()) {
            ("-", "HP") => Some(Self::Lost(amount)),
            (_, "HP") => Some(Self::Healed(amount)),
            ("+", _) => Some(Self::Earned(amount)),
            _ => None,
        }
    }

    fn for_adventurer(&self) -> String {
        match self {
            Self::Healed(amount) => format!("heal {amount}"),
            Self::Lost(amount) => format!("lose {amount}"),
            Self::Earned(amount) => format!("gain {amount}"),
        }
    }

    fn choices(&self) -> String {
        match self {
            Self::Healed(amount) => format!("`foe heals {amount}` or `you heal {amount}`"),
            Self::Lost(amount) => format!("`foe loses {amount}` or `you lose {amount}`"),
            Self::Earned(amount) => format!("`you gain {amount}`"),
        }
    }
}
