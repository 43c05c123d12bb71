//! Rolls on other tables: `roll twice on SKT1 -1, then on TRK1 and POT2`.

use super::TableKind;
use super::Voice;
use super::piece::Piece;
use super::scan::Scanner;
use super::words::find;
use crate::codex::Id;

const MOST_TIMES: i32 = 12;
const TIMES: [&str; 4] = ["twice", "thrice", "# times", "x|× #"];

pub fn roll_on(s: &mut Scanner<'_>) -> Option<()> {
    let patrol = ["roll on the? level|level's? patrol table for? the|this? level?", "roll for a patrol"];
    if s.take_any(&patrol).is_some() {
        return s.does("patrol");
    }
    let is_a_list = s.pieces.iter().any(|piece| matches!(piece, Piece::RollOn { .. }));
    let is_bare = s.cx.voice != Voice::Row || s.at == 0;
    let leads = ["roll|rolling # times on the? table?", "roll|rolling twice? on|of? either? the? table?"];
    let lead = leads.iter().find_map(|pattern| s.sees(pattern));
    let length = lead.as_ref().map_or(0, |lead| lead.length);
    let code = s.rest().get(length)?;
    let is_known =
        (code.is_in_capitals() || !code.is_a_word()) && s.cx.names.tables.contains_key(&Id::of(&code.written));
    let is_named = code.is_a_code() || is_known || (code.is_in_capitals() && length > 1);
    if !is_named || code.lower.ends_with("pr") || (lead.is_none() && !(is_a_list || is_bare && code.is_a_code())) {
        return None;
    }
    let said = s.take_words(length + 1);
    let (table, kind) = s.cx.names.table(&code.written);
    let modifier = modifier(s);
    let before = if said.iter().any(|word| word.is("twice")) { 2 } else { lead.map_or(1, |lead| lead.number(0)) };
    let each_gem = |s: &mut Scanner<'_>| {
        let count =
            s.so_far().find_map(|it| if let Piece::Gems { count, .. } = it { count.parse().ok() } else { None });
        count.filter(|_| kind == TableKind::Gems && s.take("for each gem|one?").is_some())
    };
    let times = times_after(s).or_else(|| each_gem(s)).unwrap_or(before);
    if times > MOST_TIMES {
        return s.doubt();
    }
    if kind == TableKind::Combinations {
        let slots =
            s.sentences.iter().find_map(|it| find(&it.words, "# identical? gems|slots|indentations|recesses|sockets"));
        let Some((_, slots)) = slots else { return s.doubt() };
        s.push(Piece::Slots(slots.number(0)));
    }
    let roll = Piece::RollOn { table, kind, modifier };
    match (times == 1 && kind == TableKind::Other).then(|| other_table(s)).flatten() {
        Some(other) => s.push(Piece::Either([(code.written.clone(), Box::new(roll)), other])),
        None => (0..times).try_for_each(|_| s.push(roll.clone())),
    }
}

/// `+2`, `(+2)`, `with a +2 modifier`, `and subtract 2 from the roll`.
fn modifier(s: &mut Scanner<'_>) -> i32 {
    // In `SKT1 +10 GC` the number is of coins.
    if s.sees("with? a? ± gc|sc|cc|lq|mq|hq|xp|hp|shift|damage").is_some() {
        return 0;
    }
    let signed = ["( ± )", "with|at? a? ± modifier? to the roll|result", "with|at? a? ± modifier?"];
    match s.take_any(&signed).or_else(|| s.take(",? and? add|adding # to the roll|result")) {
        Some(plus) => plus.number(0),
        None => s.take(",? and? subtract|subtracting|deduct # from the roll|result").map_or(0, |it| -it.number(0)),
    }
}

/// The `or SKT2` of a choice between two tables.
fn other_table(s: &mut Scanner<'_>) -> Option<(String, Box<Piece>)> {
    let lead = s.sees("or on?")?.length;
    let code = &s.rest().get(lead).filter(|word| word.is_a_code())?.written;
    s.take_words(lead + 1);
    let (table, kind) = s.cx.names.table(code);
    Some((code.clone(), Box::new(Piece::RollOn { table, kind, modifier: modifier(s) })))
}

fn times_after(s: &mut Scanner<'_>) -> Option<i32> {
    let glued = s.rest().first().and_then(|word| word.lower.strip_prefix(['x', '×'])?.parse().ok());
    if glued.is_some() {
        s.take_words(1);
        return glued;
    }
    let (nth, found) = TIMES.iter().enumerate().find_map(|(nth, pattern)| Some((nth, s.take(pattern)?)))?;
    Some(if nth < 2 { nth as i32 + 2 } else { found.number(0) })
}
