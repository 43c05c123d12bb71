//! The words that say when something happens: rolls and their cases, checks, locks, conditions, choices and order.

use super::Voice;
use super::piece::Piece;
use super::scan::Scanner;
use super::words::{Word, capitalised, find, matches, written};
use crate::codex::Range;
use crate::dice::MOST_POINTS;

/// After `if you`, these speak of another time and place, which a row cannot wait for.
const LATER: &str =
    "fight|face|encounter|meet|find|return|come|release|collect|should|next|ever|defeat|roll|hit|call|wish";
/// After `you can`, these describe and offer nothing.
const SENSES: &str =
    "see|hear|make|smell|feel|sense|tell|not|only|barely|almost|just|imagine|proceed|continue|keep|spend|wash";
/// An instruction starts at one of these, which ends a label or a condition.
const INSTRUCTION: &str = "roll|lose|gain|heal|face|pass|do|you|then|but|and|otherwise|or|they|he|she|as|if";
const MOST_LABEL: usize = 7;

/// `Roll a D6 and add your Shift`.
pub fn dice(s: &mut Scanner<'_>) -> Option<()> {
    let start = s.sees("roll a|an?")?.length;
    let dice = s.rest().get(start)?.dice()?;
    s.take_words(start + 1);
    let stat = "your? shift|discipline|precision";
    let sign = [("+", ",? and? add|adding|plus|+"), ("-", ",? and? subtract|deduct|minus")];
    let with = sign.iter().find_map(|(sign, words)| s.take(&format!("{words} {stat}")).map(|_| sign));
    let stat = with.map(|sign| format!(" {sign} {}", s.words[s.at - 1].lower)).unwrap_or_default();
    s.take("points|modifier|score|stat");
    s.push(Piece::Roll(format!("{dice}{stat}")))
}

/// `1-3=`, `On a 7 or higher`, `if you roll over 7`.
pub fn case(s: &mut Scanner<'_>) -> Option<()> {
    s.so_far().find(|piece| matches!(piece, Piece::Roll(_)))?;
    if s.take("on any other roll|result|number").is_some() {
        return s.push(Piece::Otherwise);
    }
    let lead = [
        "if you roll|score|get a|an?",
        "if the total|result|roll is a|an?",
        "on? a total|roll|result of",
        "on|rolling a|an?",
        "you must|need to? roll|score|get? a|an?",
    ];
    let lead = lead.iter().find_map(|pattern| s.sees(pattern)).map_or(0, |lead| lead.length);
    let (least, most) = (-MOST_POINTS, MOST_POINTS);
    type Bounds<'a> = &'a dyn Fn(i32, i32) -> (i32, i32);
    let shapes: [(&str, Bounds<'_>); 12] = [
        ("# or|and higher|more|above|over|greater|better", &|n, _| (n, most)),
        ("# or|and lower|less|below|under", &|n, _| (least, n)),
        ("over|above #", &|n, _| (n + 1, most)),
        ("more|higher|greater than #", &|n, _| (n + 1, most)),
        ("below|under #", &|n, _| (least, n - 1)),
        ("less|lower than #", &|n, _| (least, n - 1)),
        ("# - # =|-|:?", &|low, high| (low, high)),
        (if lead > 0 { "# to a? #" } else { "# to # =|:" }, &|low, high| (low, high)),
        // Two faces that are not neighbours are no range, and fall to the doubt below.
        ("# or|and|, a? # =|:?", &|low, high| if high == low + 1 { (low, high) } else { (most, least) }),
        (if lead > 0 { "# + =|:?" } else { "# + =|:" }, &|n, _| (n, most)),
        ("# =|:", &|n, _| (n, n)),
        (if lead > 0 { "#" } else { "# =" }, &|n, _| (n, n)),
    ];
    let words = &s.rest()[lead..];
    let (found, (low, high)) = shapes.iter().find_map(|(pattern, range)| {
        let found =
            matches(words, pattern).filter(|it| words[..it.length].iter().any(|word| word.figure().is_some()))?;
        Some((found.length, range(found.number(0), found.number(1))))
    })?;
    if matches(&words[found..], "large|items|hp|fp|gems|pieces").is_some() {
        return None;
    }
    if low > high
        || matches(&words[found..], "or|and|, a? #")
            .is_some_and(|more| words.get(found + more.length).is_none_or(|next| !next.is("-|=|+|:|hp|xp|gc|sc|cc")))
    {
        return if lead > 0 { s.doubt() } else { None };
    }
    s.take_words(lead + found);
    s.push(Piece::Case(Range { low, high }))
}

/// `Make a Precision check PC8(2)`.
pub fn check(s: &mut Scanner<'_>) -> Option<()> {
    let lead = s.sees("make|pass? a? precision|discipline? check?").map_or(0, |lead| lead.length);
    let test = s.rest().get(lead).filter(|word| word.is_a_check())?.written.to_uppercase().replace(' ', "");
    s.take_words(lead + 1);
    if s.sees("# times").is_some() {
        return s.doubt();
    }
    s.push(Piece::Test(test))
}

/// `(lock +2)`, and the picking of it.
pub fn lock(s: &mut Scanner<'_>) -> Option<()> {
    if let Some(found) = s.take_any(&["lock is? ±", "± lock"]) {
        return s.push(Piece::Lock(found.number(0)));
    }
    let is_locked = s.text_has("lock is? ±") || s.text_has("± lock");
    let opening = ["if you can|manage? to? successfully? open|unlock|free it|them|him|her|the", "if opened|unlocked"];
    let picking = ["if you can|manage? to? successfully? pick|crack the lock", "pick the lock and"];
    let is_picked = s.take_any(&picking).is_some()
        || (is_locked && (s.take_any(&opening).is_some() || s.take("if you can? pick it").is_some()));
    is_picked.then(|| s.push(Piece::Picked))?
}

/// `If you fail`, `otherwise`, and the `or` of `PC7 or lose 3 HP`.
pub fn outcome(s: &mut Scanner<'_>) -> Option<()> {
    let is_test = |piece: &Piece| matches!(piece, Piece::Test(_) | Piece::Lock(_) | Piece::Picked);
    if s.so_far().any(is_test) {
        if s.sees("if you pass through|by").is_none()
            && s.take_any(&["if successful|passed", "if you pass|succeed", "if you are successful", "on a? success"])
                .is_some()
        {
            return s.push(Piece::Pass);
        }
        if s.take_any(&[
            "if you fail to pick it",
            "if you fail",
            "if unsuccessful|failed|not",
            "on a? fail|failure",
            "failure",
        ])
        .is_some()
        {
            return s.push(Piece::Fail);
        }
    }
    let is_a_target = matches!(s.so_far().find(|it| it.opens_a_branch())?, Piece::Case(it) if it.high == MOST_POINTS);
    if is_a_target && s.take_any(&["if you fail", "if not"]).is_some() {
        return s.push(Piece::Otherwise);
    }
    let last = s.pieces.iter().rfind(|piece| piece.opens_a_branch());
    let is_or_else = match last {
        Some(Piece::Test(_)) => s.sees("or").is_some(),
        Some(_) => s.sees("or you? lose|take|die|perish|suffer").is_some(),
        None => false,
    };
    (is_or_else && s.take("or").is_some()
        || s.take_any(&["otherwise", if s.at == 0 { "if not" } else { "if not ," }]).is_some())
    .then(|| s.push(Piece::Otherwise))?
}

/// `If you have a shield`. What only the player can tell becomes a choice.
pub fn condition(s: &mut Scanner<'_>) -> Option<()> {
    if s.take("if you have the? bloodied or|and soaked status ,? remove it|them").is_some() {
        return s.does("clear bloodied").and(s.does("clear soaked"));
    }
    // Walking back through a room does nothing, so this is read only if it says no more than that.
    if s.take_any(&["if you return", "if you come back"]).is_some() {
        return s.push(Piece::Revisit);
    }
    let is_unless = s.sees("unless").is_some();
    if let Some(found) = s.sees("if|unless you are not? soaked|bloodied") {
        let said = s.take_words(found.length);
        return only_if(s, &said[found.length - 1].lower, is_unless != said[3].is("not"));
    }
    let verb = "have|carry|wield|wear|wearing|carrying|wielding";
    let lead = s.sees(&format!("if|unless you? are|do? not|don't? {verb} no?"))?.length;
    let is_negative = is_unless != s.rest()[..lead].iter().any(|word| word.is("not|don't|no"));
    let clause = &s.rest()[lead..];
    let (length, condition) = match known_condition(s, clause, s.rest()[lead - 1].lower.starts_with("wear")) {
        Some((length, condition)) if !clause.get(length).is_some_and(|word| word.is("or")) => (length, Some(condition)),
        _ => {
            // `A silver blade it flees` has run on into what follows.
            let next = clause.windows(2).position(|two| two[0].is("it") && two[1].lower.ends_with('s'));
            (label_length(&clause[..next.unwrap_or(clause.len())]), None)
        }
    };
    let asked = written(&s.take_words(lead + length)[lead - 1..]);
    match (condition, is_negative) {
        // The thing would be used up.
        _ if s.sentence_has("scroll|potion of") && s.sentence_has("use|cast|drink|read it") => s.doubt(),
        (None, _) if s.sentence_has("quest") => s.doubt(),
        (Some(condition), _) => only_if(s, &condition, is_negative),
        (None, false) if s.cx.voice == Voice::Row && s.pieces.iter().all(|it| !matches!(it, Piece::Do(_))) => {
            s.push(Piece::May(format!("I {}", asked.to_lowercase()), None))
        }
        (None, _) => s.doubt(),
    }
}

/// `Take 2 damage if you have a shield` puts its condition last, so it goes before the sentence's first effect.
fn only_if(s: &mut Scanner<'_>, condition: &str, is_negative: bool) -> Option<()> {
    let place = s.pieces.iter().position(|it| matches!(it, Piece::Do(_))).unwrap_or(s.pieces.len());
    s.pieces.insert(place, Piece::If(format!("{}{condition}", if is_negative { "not " } else { "" })));
    Some(())
}

/// How many words say what is needed, and the condition that they come to.
fn known_condition(s: &Scanner<'_>, words: &[Word], is_worn: bool) -> Option<(usize, String)> {
    const COUNTED: [(&str, &str); 9] = [
        ("under|fewer|less than? # large items|objects", "large-items < {}"),
        ("# or less|fewer large items|objects", "large-items <= {}"),
        ("# or more large items|objects", "large-items >= {}"),
        ("more|over than? # large items|objects", "large-items > {}"),
        ("more|over than? # fp for|with any god", "favour > {}"),
        ("at? least? # or? more? fp for|with any god", "favour >= {}"),
        ("# pieces of armour|armor", "armour-worn >= {}"),
        ("# gems", "has {} gems"),
        ("a|any shield of? any? type?", "has shield"),
    ];
    if let Some(found) = COUNTED.iter().find_map(|(pattern, fact)| Some((matches(words, pattern)?, fact))) {
        return Some((found.0.length, found.1.replace("{}", &found.0.number(0).to_string())));
    }
    if let Some(found) = matches(words, "at? least? # or? more? fp for|with") {
        let (length, god) = s.cx.names.gods.at(&words[found.length..])?;
        let god = crate::codex::Id::of(god);
        return Some((found.length + length, format!("favour-with-{god} >= {}", found.number(0))));
    }
    if let Some(found) = matches(words, "gloves|gauntlets|hand or? arm? armour?") {
        return Some((found.length, "has handwear".into()));
    }
    let article = matches(words, "a|an|the|some|any?")?.length;
    let weapon = s.cx.names.weapons.at(&words[article..]).map(|(length, name)| (length, format!("wields {name}")));
    let thing = || s.cx.names.things.at(&words[article..]).map(|(length, name)| (length, format!("has {name}")));
    let (length, fact) = weapon.or_else(thing).filter(|_| !is_worn)?;
    Some((article + length, fact))
}

fn label_length(words: &[Word]) -> usize {
    let is_part = |word: &&Word| (word.is_a_word() || word.figure().is_some()) && !word.is(INSTRUCTION);
    let words = &words[..words.iter().take(MOST_LABEL).take_while(is_part).count()];
    let words = &words[..find(words, "a patrol").map_or(words.len(), |(at, _)| at)];
    // `Take them the head rises` has run on into what follows.
    let words = &words[..find(words, "it|them|him|her down|out|up|off|open? a|an|the|two|three")
        .map_or(words.len(), |(at, it)| at + it.length - 1)];
    let words = &words[..find(words, "to get|reach").filter(|it| it.0 > 0).map_or(words.len(), |(at, _)| at)];
    words.iter().rposition(|word| !word.is("a|an|the|of|to|from|with|in|on|through")).map_or(0, |last| last + 1)
}

/// `You can search them`, `If you take it`.
pub fn choice(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice != Voice::Row || s.follows("before|until|where|than") {
        return None;
    }
    if s.sees("if you do not").is_none()
        && s.take_any(&["if you do so?", "if so", "if you want|wish|choose|decide to do so"]).is_some()
    {
        return s.push(Piece::IfSo);
    }
    let is_an_if = s.sees("if you").is_some();
    let lead = match is_an_if {
        true => s.sees("if you are? can|able|decide|choose|try|want? to?"),
        false => s.sees("you can|may|could also? choose|decide|try? to|and?"),
    };
    let lead = lead?.length;
    let verb = s.rest().get(lead)?;
    if verb.is(if is_an_if { LATER } else { SENSES }) || verb.is("survive|win|not|do|fail|succeed") {
        return None;
    }
    // After `if you have the axe`, `you can chop it` only tells what happens.
    let is_a_consequence =
        !is_an_if && !verb.is("roll") && !s.sentence_has("but") && s.pieces.iter().any(Piece::opens_a_branch);
    s.take_words(lead);
    if is_a_consequence {
        return Some(());
    }
    let label = match s.sees("roll|leave") {
        Some(_) => "Go ahead".to_owned(),
        None if s.follows("want") => format!("Take {}", written(&s.rest()[..label_length(s.rest()).max(1)])),
        None => capitalised(&written(&s.rest()[..label_length(s.rest()).max(1)])),
    };
    s.push(Piece::May(label, None))
}

/// `If you survive`, `then`, `after`.
pub fn order(s: &mut Scanner<'_>) -> Option<()> {
    if s.take_any(&["if you fight? and? survive|win", "if you defeat|kill it|them|him|her", "if victorious"]).is_some()
    {
        return s.push(Piece::Survive);
    }
    let is_first = s.at == 0 && !s.sentence_has("if you survive");
    s.take_any(&["then|after|afterwards", "either way"])?;
    s.push(if is_first { Piece::Then } else { Piece::Next })
}
