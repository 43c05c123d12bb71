//! Enchantments on armour, immunities, and what becomes of gems that were set in something.

use super::Voice;
use super::piece::Piece;
use super::scan::Scanner;
use super::words::Word;
use crate::codex::Range;
use crate::codex::notation::Element;

/// Each pattern, and its enchantment with `{}` for its number.
const ENCHANTMENTS: [(&str, &str); 6] = [
    ("increase the|its damage modifier by #", "+{} deflection"),
    ("- # from any? fire or? heat? damage taken?", "+{} resistance (fire)"),
    ("- # from any? ice or? cold? damage taken?", "+{} resistance (ice)"),
    ("- # from any? poison damage taken?", "+{} resistance (poison)"),
    ("its value is tripled", "triple worth"),
    ("gain # permanent fp", "+{} favour"),
];

pub fn enchantment(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice != Voice::Row || !s.text_has("armour|armor") {
        return None;
    }
    if s.take_any(&["is enchanted ,", "eg ,? ± becomes ±"]).is_some() {
        return Some(());
    }
    let (found, enchantment) = ENCHANTMENTS.iter().find_map(|(pattern, it)| Some((s.take(pattern)?, it)))?;
    s.does(format!("enchant armour with {}", enchantment.replace("{}", &found.number(0).to_string())))
}

/// `immunity to Fire`, or `immunity to 1-3 = Fire, 4-6 = Ice`.
pub fn immunity(s: &mut Scanner<'_>) -> Option<()> {
    s.take("gain|gains? immunity to")?;
    let element = |word: Option<&Word>| Element::named_in(&word?.lower);
    loop {
        if let Some(case) = s.take(",? # - # =") {
            s.push(Piece::Case(Range { low: case.number(0), high: case.number(1) }));
        }
        let Some(element) = element(s.rest().first()) else { return s.doubt() };
        s.take_words(1);
        s.does(format!("get Charm against {0} (magic, {0}proof)", element.word()));
        if s.sees(",? # - # =").is_none() {
            return Some(());
        }
    }
}

/// `You keep the gems`, and what the thing that holds them turns into.
pub fn stake(s: &mut Scanner<'_>) -> Option<()> {
    if s.cx.voice != Voice::Row || !s.text_has("gems") {
        return None;
    }
    if s.take("keep the|your gems").is_some() {
        return s.does("take back the stake");
    }
    if let Some(added) = s.take("add % gc to the|its value") {
        s.does("take back the stake");
        return s.does(format!("get Setting worth {} GC", added.amounts[0]));
    }
    let lead = s.sees("the power of a|an")?.length;
    let (length, name) = s.cx.names.things.at(&s.rest()[lead..])?;
    s.take_words(lead + length);
    let charges = s.take("with % charges").map(|found| format!(" ({} uses)", found.amounts[0]));
    s.does(format!("get {name}{}", charges.unwrap_or_default()))
}
