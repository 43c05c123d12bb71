//! Items, bonuses and the lines of a card.

use super::{capitalised, counted, joined};
use crate::codex::notation::{Block, Bonus, Coin, Duration, Manoeuvre, Stat};
use crate::codex::{Item, ItemKind, Script, Step};
use crate::state::{Modifier, Purse, Thing};

pub fn coins(purse: Purse) -> String {
    let held = Coin::ALL.into_iter().rev().filter(|&coin| purse.of(coin) > 0);
    let coins = joined(held.map(|coin| format!("{}{coin}", purse.of(coin))), " ");
    if coins.is_empty() { "no coins".into() } else { coins }
}

pub fn thing(thing: &Thing) -> String {
    let count = if thing.count > 1 { format!("{} × ", thing.count) } else { String::new() };
    let marks = [
        thing.uses_left().map(|left| counted(left, "use")),
        (thing.dents > 0).then(|| "damaged".to_owned()),
        thing.vessel.as_ref().map(|vessel| format!("in {}", vessel.name)),
    ];
    let marks = joined(marks.into_iter().flatten().chain(thing.runes.iter().map(|rune| rune.name.to_string())), ", ");
    if marks.is_empty() {
        format!("{count}{}", thing.item.name)
    } else {
        format!("{count}{} ({marks})", thing.item.name)
    }
}

/// What an item does, in a few words.
pub fn use_of(item: &Item) -> String {
    let dispels = joined(item.dispel.iter().map(|face| format!("{face}-{face}")), ", ");
    let hooks = item
        .on
        .iter()
        .map(|(moment, script)| format!("on {}: {}", format!("{moment:?}").to_lowercase(), effects(script)));
    let parts = [
        item.blocks.as_deref().map(|it| block(it, it.reduction)).unwrap_or_default(),
        item.part.map(|part| format!("{part:?}").to_lowercase()).unwrap_or_default(),
        if item.kind == ItemKind::Thrown { format!("{} damage", item.damage) } else { String::new() },
        effects(&item.script),
        joined(item.bonus.iter().map(|it| bonus(it)), ", "),
        joined(hooks, "; "),
        if dispels.is_empty() { dispels } else { format!("fails on {dispels}") },
    ];
    joined(parts, "; ")
}

/// A script's effects without its prose, and with the conditions that they hang on.
pub fn effects(script: &Script) -> String {
    let step = |step: &Step| match step {
        Step::Say(_) => String::new(),
        Step::Do(effect) => effect.words().to_owned(),
        Step::Branch(branch) => {
            let gate = joined(
                [branch.condition.as_ref().map(|it| it.words()), branch.test.as_ref().map(|it| it.words())]
                    .into_iter()
                    .flatten(),
                ", ",
            );
            let side = |word: &str, script| {
                Some(effects(script)).filter(|it| !it.is_empty()).map(|it| format!("{word} {gate}: {it}"))
            };
            let options = joined(branch.options.iter().map(|option| effects(&option.script)), " or ");
            joined(
                [side("if", &branch.then), side("unless", &branch.otherwise), Some(options)].into_iter().flatten(),
                "; ",
            )
        }
    };
    joined(script.steps().iter().map(step), "; ")
}

pub fn manoeuvre(manoeuvre: &Manoeuvre) -> String {
    joined([format!("{} {} {}", manoeuvre.pair, manoeuvre.name, manoeuvre.damage), rider(&manoeuvre.rider)], ", ")
}

/// A card's own words stand in for effects that we cannot apply.
fn rider(script: &Script) -> String {
    if script.is_prose() { script.to_string() } else { effects(script) }
}

/// `primary 2, 5 or secondary 4 -3`.
pub fn block(block: &Block, reduction: i32) -> String {
    let dice = [("primary", block.primary), ("secondary", block.secondary)];
    let faces =
        joined(dice.iter().filter(|die| !die.1.is_empty()).map(|(die, faces)| format!("{die} {faces}")), " or ");
    joined([if reduction > 0 { format!("{faces} -{reduction}") } else { faces }, rider(&block.rider)], ", ")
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
        Stat::NoPatrols => "no patrols",
        Stat::SmallRoomPatrols => "patrols in small rooms",
        Stat::RoomChoice => "choice of room",
        Stat::NoArmour => "no armour",
        Stat::NoRunes => "no runes",
        Stat::NoInterrupts => "no interrupts",
        Stat::NoMovementInterrupts => "no movement interrupts",
    }
}

pub fn bonus(bonus: &Bonus) -> String {
    let amount = if bonus.stat.is_state() { String::new() } else { format!("{:+} ", bonus.amount) };
    let only = bonus.only.as_ref().map(|only| format!(" ({})", only.replace('-', " "))).unwrap_or_default();
    format!("{amount}{}{only}", stat(bonus.stat))
}

pub fn modifier(modifier: &Modifier) -> String {
    let left = match modifier.left {
        Duration::Rounds(left) => counted(left, "round"),
        Duration::Attacks(left) => counted(left, "attack"),
        Duration::Rooms(0) => "this room".into(),
        Duration::Rooms(left) => counted(left, "room"),
        Duration::Fight => "the fight".into(),
        Duration::Level => "the level".into(),
        Duration::OneUse => "one use".into(),
        Duration::Good => "good".into(),
    };
    format!("{} for {left}", capitalised(&bonus(&modifier.bonus)))
}
