//! Items, bonuses and the lines of a card.

use serde::Serialize;

use super::effects::Names;
use super::scripts::{effects, foes_effects};
use super::{capitalised, counted, joined};
use crate::codex::notation::{Affliction, Block, Bonus, Coin, Duration, Effect, Faces, Manoeuvre, Stat, Written};
use crate::codex::{Codex, Item, ItemKind, Moment, Script, Weapon};
use crate::dice::Pair;
use crate::rules::adventurer::items;
use crate::rules::scripts::conditions;
use crate::state::{Modifier, Purse, State, Thing};

pub fn coins(purse: Purse) -> String {
    let held = Coin::ALL.into_iter().rev().filter(|&coin| purse.of(coin) > 0);
    let coins = joined(held.map(|coin| format!("{}{coin}", purse.of(coin))), " ");
    if coins.is_empty() { "no coins".into() } else { coins }
}

pub fn thing(thing: &Thing) -> String {
    let count = if thing.count > 1 { format!("{} × ", thing.count) } else { String::new() };
    let marks = [
        thing.uses_left().map(|left| counted(left, "use")),
        thing
            .rooms_left()
            .map(|left| if left == 0 { "burnt out".into() } else { format!("{} left", counted(left, "room")) }),
        (thing.dents > 0).then(|| "damaged".to_owned()),
        thing
            .vessel
            .as_ref()
            .map(|vessel| format!("in its {}", vessel.name.to_lowercase().trim_start_matches("empty "))),
    ];
    let magic = thing.runes.iter().map(|rune| &rune.name).chain(&thing.item.enchantments).map(ToString::to_string);
    let marks = joined(marks.into_iter().flatten().chain(magic), ", ");
    if marks.is_empty() {
        format!("{count}{}", thing.item.name)
    } else {
        format!("{count}{} ({marks})", thing.item.name)
    }
}

/// A plain variant, as the tables spell it.
fn variant(value: &impl Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|it| it.as_str().map(str::to_owned)).unwrap_or_default()
}

pub(super) fn when(moment: Moment) -> &'static str {
    match moment {
        Moment::Level => "on each new level",
        Moment::Room => "in each new room",
        Moment::Corridor => "in each corridor",
        Moment::Fight => "as a fight starts",
        Moment::Round => "after each round",
        Moment::Hit => "when you hit",
        Moment::Wounded => "when you are hit",
        Moment::Kill => "when you kill",
        Moment::Victory => "after a fight",
        Moment::Rest => "when you rest",
        Moment::Town => "in town",
    }
}

/// What an item does, in a few words.
pub fn use_of(item: &Item) -> String {
    let hooks = item.on.iter().map(|(moment, script)| format!("{}, {}", when(*moment), effects(script)));
    let spare = item.spare.first().map(|it| format!("each spare Shift gives {}", it.words()));
    let parts = [
        item.blocks.as_deref().map(|it| block(it, it.reduction)).unwrap_or_default(),
        item.part.map(|part| variant(&part)).unwrap_or_default(),
        if item.kind == ItemKind::Thrown { format!("{} damage", item.damage) } else { String::new() },
        match effects(&item.script) {
            does if item.kind == ItemKind::Knack && !does.is_empty() => format!("once a fight, for free: {does}"),
            does => does,
        },
        spare.unwrap_or_default(),
        joined(item.bonus.iter().map(|it| bonus(it)), ", "),
        item.burns.map(|rooms| format!("burns for {}", counted(rooms, "room"))).unwrap_or_default(),
        joined(hooks, "; "),
        if item.kind == ItemKind::Scroll { format!("casts on {}", doubles(item)) } else { String::new() },
    ];
    joined(parts, "; ")
}

/// What an item does or, where that is only to be an ingredient or a curio, what it is.
pub fn summary(item: &Item) -> String {
    match use_of(item) {
        does if !does.is_empty() => does,
        _ if item.kind == ItemKind::Ration => "eat one on the stairs down, or lose HP".into(),
        _ => item.text.to_string(),
    }
}

pub fn heals(item: &Item) -> bool {
    item.script.any_effect(|effect| matches!(effect, Effect::Heal(_) | Effect::HealFully))
}

/// A warning for a thing that heals, while there is nothing to heal.
pub fn in_vain(state: &State, item: &Item) -> Option<&'static str> {
    (heals(item) && !state.is_hurt()).then_some("no HP to heal")
}

/// The rolls that cast a scroll.
fn doubles(scroll: &Item) -> String {
    match joined(scroll.dispel.iter().map(|&face| Pair::new(face, face).to_string()), " or ") {
        dispels if dispels.is_empty() => "a double".into(),
        dispels => format!("a double, but not {dispels}"),
    }
}

/// The adventurer's chance of casting a scroll.
pub fn casting(state: &State, scroll: &Item) -> String {
    let casts = Pair::all().filter(|&roll| items::turned(state, scroll, roll).is_some()).count();
    format!("{:.0}% to cast", casts as f64 * 100.0 / Pair::all().count() as f64)
}

/// Why a thing cannot be used just now.
pub fn why_not(codex: &Codex, state: &State, item: &Item) -> String {
    match &item.condition {
        Some(condition) if !conditions::allows(codex, state, Some(condition), None) => {
            format!("It is only for when {}.", Names(Some(codex)).condition(condition))
        }
        _ => when_to_use(state, item).to_owned(),
    }
}

fn when_to_use(state: &State, item: &Item) -> &'static str {
    match (item.kind, state.run.fight.is_some()) {
        (ItemKind::Armour, true) => "Armour cannot be changed in a fight.",
        (ItemKind::Scroll, true) => "A scroll can be read only at the very start of a fight.",
        (ItemKind::Thrown, true) => "It can be thrown only before your first attack.",
        (ItemKind::Potion | ItemKind::Bomb, true) => "That must wait for your turn, and it is one a round.",
        (ItemKind::Remedy, true) => "A remedy must wait until the fight is over.",
        (ItemKind::Bomb | ItemKind::Thrown, false) => "That is for a fight.",
        (_, false) if item.script.any_effect(Effect::needs_foe) => "That is for a fight.",
        (ItemKind::Armour | ItemKind::Potion | ItemKind::Scroll | ItemKind::Remedy, _) => "It cannot be used just now.",
        _ if item.script.is_empty() => "It has no use by itself. Where it can help, you will be offered it.",
        _ => "It cannot be used just now.",
    }
}

/// The damage of a weapon's first manoeuvres, and of its last.
pub fn weapon(weapon: &Weapon) -> String {
    let damage = |tier: &[Written<Manoeuvre>]| {
        let (least, most) =
            (tier.iter().map(|it| it.damage.least()).min()?, tier.iter().map(|it| it.damage.most()).max()?);
        let mean = tier.iter().map(|it| it.damage.mean()).sum::<f64>() / tier.len() as f64;
        Some(format!("{}-{most} (mean {mean:.1})", least.max(0)))
    };
    match (weapon.tiers.first().and_then(|it| damage(it)), weapon.tiers.last().and_then(|it| damage(it))) {
        (Some(first), Some(last)) => format!("deals {first} at first, {last} at best"),
        _ => weapon.text.to_string(),
    }
}

pub fn affliction(affliction: Affliction) -> &'static str {
    match affliction {
        Affliction::Bloodied => "Bloodied",
        Affliction::Soaked => "Soaked",
    }
}

pub fn manoeuvre(manoeuvre: &Manoeuvre) -> String {
    joined([format!("{} {} {}", manoeuvre.pair, manoeuvre.name, manoeuvre.damage), rider(&manoeuvre.rider)], ", ")
}

/// On a foe's card, where it must be plain who suffers the rider.
pub fn foes_manoeuvre(known: &Manoeuvre) -> String {
    let rider = if known.rider.is_prose() { known.rider.to_string() } else { foes_effects(None, &known.rider) };
    joined([manoeuvre(&Manoeuvre { rider: Script::default(), ..known.clone() }), rider], ", ")
}

/// A card's own words stand in for effects that we cannot apply.
fn rider(script: &Script) -> String {
    if script.is_prose() { script.to_string() } else { effects(script) }
}

/// `stops 3 on primary 2 or 5, or secondary 4`.
pub fn block(block: &Block, reduction: i32) -> String {
    let dice = [("primary", block.primary), ("secondary", block.secondary)];
    let listed = |faces: Faces| match faces.to_string().rsplit_once(", ") {
        Some((most, last)) => format!("{most} or {last}"),
        None => faces.to_string(),
    };
    let dice = dice.iter().filter(|die| !die.1.is_empty()).map(|(die, faces)| format!("{die} {}", listed(*faces)));
    let stops = if reduction > 0 { format!("stops {reduction} ") } else { String::new() };
    joined([format!("{stops}on {}", joined(dice, ", or ")), rider(&block.rider)], "; ")
}

pub fn stat(stat: Stat) -> &'static str {
    match stat {
        Stat::Shift => "Shift",
        Stat::Discipline => "Discipline",
        Stat::Precision => "Precision",
        Stat::Damage => "damage",
        Stat::Block => "block",
        Stat::Loot => "on loot",
        Stat::Casting => "casting",
        Stat::Picking => "lock picking",
        Stat::Baseline => "baseline HP",
        Stat::Favour => "favour",
        Stat::Calls => "calls",
        Stat::Calling => "on calling",
        Stat::HpEachRound => "HP a round",
        Stat::Light => "light",
        Stat::Phasing => "phasing",
        Stat::Fireproof => "fireproof",
        Stat::Iceproof => "iceproof",
        Stat::Poisonproof => "poisonproof",
        Stat::Miscasting => "on a failed casting",
        Stat::Deflection => "deflection",
        Stat::Resistance => "resistance",
        Stat::NoPatrols => "no patrols",
        Stat::SmallRoomPatrols => "patrols in small rooms",
        Stat::RoomChoice => "choice of room",
        Stat::KeenEars => "keen ears (you hear which room is beyond each exit)",
        Stat::NoArmour => "no armour",
        Stat::NoRunes => "no runes",
        Stat::NoInterrupts => "no interrupts",
        Stat::NoMovementInterrupts => "no movement interrupts",
    }
}

pub fn bonus(bonus: &Bonus) -> String {
    if bonus.stat == Stat::Calling {
        // A call must roll low, so what is taken off the die is added to the chance.
        let god = bonus.only.as_ref().map_or("a god".into(), |god| joined(god.split('-').map(capitalised), " "));
        return format!("{:+} in 6 to call {god}", -bonus.amount);
    }
    if bonus.stat == Stat::Calls {
        let more = if bonus.amount < 0 { "fewer" } else { "more" };
        return format!("{} a level on each god", counted(bonus.amount.abs(), &format!("{more} call")));
    }
    let amount = if bonus.stat.is_state() { String::new() } else { format!("{:+} ", bonus.amount) };
    let only = bonus
        .only
        .as_ref()
        .map(|only| match bonus.stat {
            Stat::Damage | Stat::Block | Stat::Shift => format!(" against {only} foes"),
            Stat::Casting | Stat::Miscasting => format!(" of {only} scrolls"),
            Stat::Resistance => format!(" to {only}"),
            _ => format!(" with {}", joined(only.split('-').map(capitalised), " ")),
        })
        .unwrap_or_default();
    format!("{amount}{}{only}", stat(bonus.stat))
}

/// Several at once, with those that are alike added up.
pub fn modifiers(all: &[Modifier]) -> String {
    let mut sums: Vec<Modifier> = Vec::new();
    for next in all {
        let kind = |it: &Modifier| (it.bonus.stat, it.bonus.only, it.left);
        match sums.iter_mut().find(|sum| kind(sum) == kind(next)) {
            Some(sum) => sum.bonus.amount = sum.bonus.amount.saturating_add(next.bonus.amount),
            None => sums.push(next.clone()),
        }
    }
    joined(sums.iter().filter(|sum| sum.bonus.amount != 0).map(modifier), "; ")
}

pub fn modifier(modifier: &Modifier) -> String {
    format!("{} for {}", capitalised(&bonus(&modifier.bonus)), duration(modifier.left))
}

/// A modifier that has come over the adventurer. Its source comes last, lest it read as a foe's own.
pub fn own_modifier(modifier: &Modifier) -> String {
    let verb = if matches!(modifier.bonus.stat, Stat::Fireproof | Stat::Iceproof | Stat::Poisonproof) {
        "are"
    } else {
        "have"
    };
    let source = if modifier.source.is_empty() { String::new() } else { format!(" ({})", modifier.source) };
    format!("You {verb} {} for {}{source}", bonus(&modifier.bonus), duration(modifier.left))
}

pub(super) fn duration(left: Duration) -> String {
    match left {
        Duration::Rounds(left) => counted(left, "round"),
        Duration::Attacks(left) => counted(left, "attack"),
        Duration::Rooms(0) => "this room".into(),
        Duration::Rooms(left) => counted(left, "room"),
        Duration::Fight => "the fight".into(),
        Duration::Level => "the level".into(),
        Duration::OneUse => "one use".into(),
        Duration::Good => "good".into(),
    }
}
