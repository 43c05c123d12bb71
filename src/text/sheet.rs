//! The adventurer's sheet, a foe's card and the epitaph, as labelled lines.

use super::things::{self, thing};
use super::{capitalised, counted, exit_kind, joined, room_name};
use crate::codex::notation::Stat;
use crate::codex::{Codex, Creature, Special};
use crate::state::{Ending, Level, State};

pub type Line = (String, String);

/// Everything on the sheet. Lines with nothing to say are left out.
pub fn lines(state: &State) -> Vec<Line> {
    let (adventurer, run, campaign) = (state.adventurer(), &state.run, &state.campaign);
    let stat = |stat| match state.bonus(stat, None) {
        0 => adventurer.base(stat).to_string(),
        bonus => format!("{}{bonus:+}", adventurer.base(stat)),
    };
    let armour = run.pack.worn().map(|(_, it)| {
        joined([thing(it), it.block().map(|(block, off)| things::block(block, off)).unwrap_or_default()], ", ")
    });
    let quests = campaign
        .quests
        .iter()
        .map(|it| format!("{}: {}", it.quest.name, it.objective().map_or("done", |objective| objective)));
    let favour = campaign.favour.values().filter(|it| it.points > 0).map(|it| format!("{} {}", it.god, it.points));
    let lines = [
        ("Name", adventurer.name.to_string()),
        ("Level", adventurer.level.to_string()),
        ("XP", adventurer.xp.to_string()),
        ("HP", run.hp.to_string()),
        ("Baseline HP", adventurer.baseline_hp.to_string()),
        ("Shift", stat(Stat::Shift)),
        ("Discipline", stat(Stat::Discipline)),
        ("Precision", stat(Stat::Precision)),
        ("Weapon", adventurer.weapon.to_string()),
        ("Runes", joined(adventurer.runes.iter().map(|rune| &rune.name), ", ")),
        ("Manoeuvres", joined(adventurer.manoeuvres.iter().map(|known| things::manoeuvre(known)), "; ")),
        ("Armour", joined(armour, "; ")),
        ("Coins", things::coins(run.pack.coins)),
        ("Pack", joined(run.pack.each(|it| !it.worn).map(|(_, it)| thing(it)), ", ")),
        ("Conditions", joined(run.afflictions.iter().map(|(it, ticks)| format!("{it:?} {ticks}")), ", ")),
        ("Effects", joined(run.modifiers.iter().map(things::modifier), "; ")),
        ("Favour", joined(favour, ", ")),
        ("Quests", joined(quests, "; ")),
        ("Prisoners", if run.prisoners > 0 { format!("{} waiting in town", run.prisoners) } else { String::new() }),
        ("Lockup", joined(campaign.lockup.iter().map(thing), ", ")),
        ("Notes", joined(&campaign.notes, "; ")),
    ];
    kept(lines)
}

/// The lines that have something to say.
pub fn kept<'a>(lines: impl IntoIterator<Item = (&'a str, String)>) -> Vec<Line> {
    lines.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| (label.to_owned(), value)).collect()
}

pub fn card(card: &Creature) -> Vec<Line> {
    let special = |special: &Option<Special>| match special {
        Some(Special(script)) if script.is_prose() => script.to_string(),
        Some(Special(script)) => things::effects(script),
        None => String::new(),
    };
    let figures = [
        card.level.map(|it| format!("level {it}")),
        card.kind.map(|it| it.word().to_owned()),
        card.xp.map(|it| format!("{it} XP")),
    ];
    let interrupts = card.interrupts.iter().map(|it| {
        format!(
            "{} {}{}",
            it.name,
            things::block(it, it.reduction),
            if it.movement == Some(true) { " (movement)" } else { "" }
        )
    });
    let abilities = [
        card.telegraph
            .map(|it| format!("winds up every {} (×{})", counted(it.every.get(), "round"), f64::from(it.multiplier))),
        card.guard.map(|it| format!("guards every {} (-{})", counted(it.every.get(), "round"), it.reduction)),
        card.enrage.map(|it| format!("enrages at {}% (×{})", it.percent, f64::from(it.multiplier))),
        card.bleed.map(|it| format!("hits bleed {} HP for {}", it.damage, counted(it.rounds, "round"))),
    ];
    kept([
        ("Attacks", joined(card.manoeuvres.iter().map(|known| things::manoeuvre(known)), "; ")),
        ("Interrupts", joined(interrupts, "; ")),
        ("Abilities", joined(abilities.into_iter().flatten(), "; ")),
        ("Prime", special(&card.prime)),
        ("Mishap", special(&card.mishap)),
        ("Card", joined(figures.into_iter().flatten(), ", ")),
    ])
}

/// What is worth knowing about a room from afar.
pub fn room_marks(level: &Level, index: usize) -> Vec<String> {
    let room = &level.rooms[index];
    let marks = [
        (level.stairs == Some(index)).then(|| "stairs".to_owned()),
        (level.shaft == Some(index)).then(|| "shaft".to_owned()),
        room.shrine.as_ref().map(|god| format!("shrine to {god}")),
        (!room.floor.is_empty()).then(|| format!("{} left here", room.floor.len())),
        (!room.note.is_empty()).then(|| format!("“{}”", room.note)),
    ];
    marks.into_iter().flatten().chain(room.features.iter().map(|feature| feature.replace('-', " "))).collect()
}

/// What an edit changed, each as before and after.
pub fn changes(before: &State, after: &State) -> Vec<String> {
    let (before, after) = (editable(before), editable(after));
    let value = |lines: &[Line], label: &str| {
        lines.iter().find(|line| line.0 == label).map_or("none".to_owned(), |line| line.1.clone())
    };
    let gone = before.iter().filter(|line| after.iter().all(|other| other.0 != line.0));
    let change = |(label, _): &Line| {
        let (old, new) = (value(&before, label), value(&after, label));
        // Of a list, show only the entries that differ.
        let only = |list: &str, other: &str| match joined(
            list.split(", ").filter(|it| !other.split(", ").any(|was| was == *it)),
            ", ",
        ) {
            _ if label != "Pack" => list.to_owned(),
            rest if rest.is_empty() => "none".to_owned(),
            rest => rest,
        };
        (old != new).then(|| format!("{label} {} → {}", only(&old, &new), only(&new, &old)))
    };
    after.iter().chain(gone).filter_map(change).collect()
}

/// The sheet, and whatever else an edit can reach.
fn editable(state: &State) -> Vec<Line> {
    let (level, settings) = (&state.run.level, state.settings());
    let mut all = lines(state);
    all.extend(kept([
        ("Phase", format!("{:?}", state.phase()).to_lowercase()),
        ("Dungeon level", level.depth.to_string()),
        (
            "Room",
            state
                .room()
                .map(|room| joined([room_name(room).to_owned(), room_marks(level, state.run.here).join(", ")], ", "))
                .unwrap_or_default(),
        ),
        ("Dice", settings.dice.to_string()),
        ("Map", settings.map.to_string()),
        ("Grid", settings.grid.max(level.side).to_string()),
        ("Modules", joined(settings.modules.iter().map(|id| &**id), ", ")),
    ]));
    all.extend(state.foes().iter().map(|foe| (format!("{} HP", foe.name), foe.hp.to_string())));
    let exits = level.untried().map(|(_, it)| {
        (format!("Exit {}", it.label), format!("{} ({:?})", exit_kind(it.kind), it.passage).to_lowercase())
    });
    all.extend(exits);
    all
}

/// How it ended, in a line.
pub fn fate(state: &State) -> String {
    match &state.campaign.ending {
        Some(Ending::Legend) => "became a legend".into(),
        Some(Ending::Death { cause }) if state.run.outing.is_some() => joined(["died in a lair", cause], ": "),
        Some(Ending::Death { cause }) if cause.is_empty() => format!("died on level {}", state.depth()),
        Some(Ending::Death { cause }) => format!("died on level {}: {cause}", state.depth()),
        None if !state.adventurer().is_made() => "not yet begun".into(),
        None if state.run.outing.is_some() => "in a lair".into(),
        None => format!(
            "{}, level {}",
            format!("{:?}", state.phase()).to_lowercase().replace("town", "in town"),
            state.depth()
        ),
    }
}

/// The campaign's story in figures.
pub fn epitaph(codex: &Codex, state: &State) -> Vec<Line> {
    let (adventurer, tally) = (state.adventurer(), &state.run.tally);
    let nemesis = tally.slain.iter().max_by_key(|(_, count)| **count).map(|(id, count)| {
        format!(
            "{} ({count})",
            codex.creatures.get(id).map_or_else(|| capitalised(&id.replace('-', " ")), |card| card.name.to_string())
        )
    });
    let quests = state.campaign.quests.iter().filter(|quest| quest.objective().is_none()).count();
    kept([
        (
            "Rank",
            format!("{}, level {}, {} XP", codex.rules.rank(adventurer.level).title, adventurer.level, adventurer.xp),
        ),
        (
            "Journey",
            format!(
                "{} cleared, {}",
                counted(state.campaign.levels_completed.len() as i64, "level"),
                counted(tally.rooms, "room")
            ),
        ),
        ("Fights", format!("{}, with {} slain", tally.fights, tally.slain.values().sum::<u32>())),
        ("Most slain", nemesis.unwrap_or_default()),
        (
            "Damage",
            format!("{} dealt, {} taken; best blow {}", tally.damage_dealt, tally.damage_taken, tally.best_blow),
        ),
        (
            "Deeds",
            format!("{} freed, {} finished", counted(tally.prisoners, "prisoner"), counted(quests as i64, "quest")),
        ),
        ("Fortune", format!("{}, after {} to town", state.run.pack.wealth(), counted(tally.town_visits, "trip"))),
        ("Oath", if state.settings().sworn { "sworn to no undo and no edits".into() } else { String::new() }),
    ])
}

/// A room as one line of a list.
pub fn room_line(level: &Level, index: usize) -> String {
    let room = &level.rooms[index];
    let title = format!("{:2} {}, {}×{}", index + 1, room_name(room), room.rect.width, room.rect.height);
    let exits = level
        .untried()
        .filter(|(_, exit)| exit.from == Some(index))
        .map(|(_, it)| format!("exit {} ({})", it.label, exit_kind(it.kind)));
    joined([title].into_iter().chain(room_marks(level, index)).chain(exits), ", ")
}
