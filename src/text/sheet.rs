//! The adventurer's sheet, a foe's card and the epitaph, as labelled lines.

use super::things::{self, thing};
use super::{capitalised, counted, exit_kind, joined, room_name, scripts};
use crate::codex::notation::{Fact, Measure, Stat};
use crate::codex::{Codex, Creature, Moment, Special, is_default};
use crate::state::{Ending, Level, Phase, StartedQuest, State};

pub type SheetLine = (String, String);

/// What a line of the sheet, or of a card, is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr)]
pub enum SheetHeading {
    Name,
    Level,
    #[strum(serialize = "XP")]
    Xp,
    #[strum(serialize = "HP")]
    Hp,
    #[strum(serialize = "Baseline HP")]
    Baseline,
    Shift,
    Discipline,
    Precision,
    Weapon,
    Runes,
    Knacks,
    Manoeuvres,
    Armour,
    Coins,
    Pack,
    Conditions,
    Effects,
    Favour,
    Quests,
    Prisoners,
    Lockup,
    Counters,
    Notes,
    Attacks,
    Interrupts,
    Abilities,
    Prime,
    Mishap,
    Habits,
    Card,
}

/// A line with its values still apart, for a screen to lay out.
pub struct SheetField {
    pub heading: SheetHeading,
    pub values: Vec<String>,
}

impl SheetField {
    pub fn line(self) -> SheetLine {
        use SheetHeading::*;
        let value = match self.heading {
            Runes | Knacks | Coins | Pack | Conditions | Favour | Lockup | Counters | Card => self.values.join(", "),
            Quests => joined(self.values.iter().map(|quest| quest.trim_end_matches('.')), "; "),
            _ => self.values.join("; "),
        };
        (self.heading.to_string(), value)
    }
}

/// The fields that have something to say.
fn filled(fields: impl IntoIterator<Item = (SheetHeading, Vec<String>)>) -> Vec<SheetField> {
    let field = |(heading, mut values): (SheetHeading, Vec<String>)| {
        values.retain(|value| !value.is_empty());
        (!values.is_empty()).then_some(SheetField { heading, values })
    };
    fields.into_iter().filter_map(field).collect()
}

/// Everything on the sheet. Lines with nothing to say are left out.
pub fn lines(state: &State) -> Vec<SheetLine> {
    fields(state).into_iter().map(SheetField::line).collect()
}

fn fields(state: &State) -> Vec<SheetField> {
    let (adventurer, run, campaign) = (state.adventurer(), &state.run, &state.campaign);
    let stat = |stat| match state.bonus(stat, None) {
        0 => vec![adventurer.base(stat).to_string()],
        bonus => vec![format!("{}{bonus:+}", adventurer.base(stat))],
    };
    let armour = run.pack.worn().map(|(_, it)| {
        joined([thing(it), it.block().map(|(block, off)| things::block(block, off)).unwrap_or_default()], ", ")
    });
    let quests = campaign
        .quests
        .iter()
        .map(|it| format!("{}: {}", it.quest.name, it.objective().map_or("done", |objective| objective)));
    let conditions = run.afflictions.iter().map(|(&it, ticks)| format!("{} {ticks}", things::affliction(it)));
    let prisoners = if run.prisoners > 0 { format!("{} waiting in town", run.prisoners) } else { String::new() };
    filled([
        (SheetHeading::Name, vec![adventurer.name.to_string()]),
        (SheetHeading::Level, vec![adventurer.level.to_string()]),
        (SheetHeading::Xp, vec![adventurer.xp.to_string()]),
        (SheetHeading::Hp, vec![run.hp.to_string()]),
        (SheetHeading::Baseline, vec![adventurer.baseline_hp.to_string()]),
        (SheetHeading::Shift, stat(Stat::Shift)),
        (SheetHeading::Discipline, stat(Stat::Discipline)),
        (SheetHeading::Precision, stat(Stat::Precision)),
        (SheetHeading::Weapon, vec![adventurer.weapon.to_string()]),
        (SheetHeading::Runes, adventurer.runes.iter().map(|rune| rune.name.to_string()).collect()),
        (SheetHeading::Knacks, adventurer.knacks.iter().map(|knack| knack.name.to_string()).collect()),
        (SheetHeading::Manoeuvres, adventurer.manoeuvres.iter().map(|known| things::manoeuvre(known)).collect()),
        (SheetHeading::Armour, armour.collect()),
        (SheetHeading::Coins, vec![things::coins(run.pack.coins)]),
        (SheetHeading::Pack, carried(state)),
        (SheetHeading::Conditions, conditions.collect()),
        (SheetHeading::Effects, effects(state)),
        (SheetHeading::Favour, favour(state)),
        (SheetHeading::Quests, quests.collect()),
        (SheetHeading::Prisoners, vec![prisoners]),
        (SheetHeading::Lockup, campaign.lockup.iter().map(thing).collect()),
        (SheetHeading::Counters, campaign.counters.iter().map(ToString::to_string).collect()),
        (
            SheetHeading::Notes,
            (1..).zip(state.notes()).map(|(nth, it)| format!("{nth}. {}", it.words.replace('\n', " "))).collect(),
        ),
    ])
}

/// The sheet with its figures spelt out. An edit's record quotes the plain [`lines`].
pub fn explained(state: &State) -> Vec<SheetField> {
    let stat = |stat| match (state.adventurer().base(stat), state.stat(stat)) {
        (base, now) if base == now => vec![now.to_string()],
        (base, now) => vec![format!("{now} (usually {base})")],
    };
    let quest = |it: &StartedQuest| format!("{}: {}", it.quest.name, objective(state, it).as_deref().unwrap_or("done"));
    let (coins, worth) = (things::coins(state.run.pack.coins), money(state));
    let mut fields = fields(state);
    for SheetField { heading, values } in &mut fields {
        match heading {
            SheetHeading::Shift => *values = stat(Stat::Shift),
            SheetHeading::Discipline => *values = stat(Stat::Discipline),
            SheetHeading::Precision => *values = stat(Stat::Precision),
            SheetHeading::Coins if coins != worth => *values = vec![worth.clone(), format!("held as {coins}")],
            SheetHeading::Knacks => {
                *values =
                    state.adventurer().knacks.iter().map(|it| format!("{}: {}", it.name, things::use_of(it))).collect()
            }
            SheetHeading::Quests => *values = state.campaign.quests.iter().map(quest).collect(),
            _ => {}
        }
    }
    fields
}

/// What the coins come to, as prices are written. Beside a book they are coin by coin, as on a paper sheet.
pub fn money(state: &State) -> String {
    let value = state.run.pack.coins.value();
    if value.0 == 0 || state.is_book() { things::coins(state.run.pack.coins) } else { value.to_string() }
}

/// All that there is to pay with.
pub(super) fn wealth(state: &State) -> String {
    let pack = &state.run.pack;
    format!("{}{}", pack.wealth(), if pack.wealth() == pack.coins.value() { "" } else { ", counting gems" })
}

pub(super) fn effects(state: &State) -> Vec<String> {
    state.run.modifiers.iter().map(things::modifier).collect()
}

pub(super) fn carried(state: &State) -> Vec<String> {
    state.run.pack.each(|it| !it.worn).map(|(_, it)| thing(it)).collect()
}

pub fn favour(state: &State) -> Vec<String> {
    state.campaign.favour.values().filter(|it| it.points > 0).map(|it| format!("{} {}", it.god, it.points)).collect()
}

/// A quest's next step, with how far a count has got. None once it is done.
pub fn objective(state: &State, started: &StartedQuest) -> Option<String> {
    let stage = started.quest.stages.get(started.stage)?;
    let count = |(fact, _): (&Fact, bool)| match fact {
        Fact::Has(wanted) => Some((i64::from(state.run.pack.holds(wanted)), wanted.amount.plus)),
        Fact::Within(Measure::Flag(flag), range) => {
            Some((state.run.flags.get(flag).copied().unwrap_or(0).into(), *range.start()))
        }
        _ => None,
    };
    Some(match stage.until.facts().filter(|(_, wanted)| *wanted).filter_map(count).find(|(_, needed)| *needed > 1) {
        Some((held, needed)) => format!("{} ({held} of {needed})", stage.objective),
        None => stage.objective.to_string(),
    })
}

/// The counts that this level shows, such as `Suspicion 2`.
pub fn tallies(codex: &Codex, state: &State) -> Vec<String> {
    let gauges = codex.level(state.area()).into_iter().flat_map(|level| &level.gauges);
    // A lair is short, and its intro speaks of its gauges, so they show from the start.
    let count = |flag| state.run.flags.get(flag).or(state.run.rolled.as_ref().map(|_| &0));
    let gauges = gauges.filter_map(|(flag, name)| Some(format!("{name} {}", count(flag)?)));
    gauges.chain(state.campaign.counters.iter().map(ToString::to_string)).collect()
}

fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Creating => "creating",
        Phase::Exploring => "exploring",
        Phase::Fighting => "fighting",
        Phase::Town => "town",
        Phase::Lair => "lair",
        Phase::Over => "over",
    }
}

/// The lines that have something to say.
pub fn kept<'a>(lines: impl IntoIterator<Item = (&'a str, String)>) -> Vec<SheetLine> {
    lines.into_iter().filter(|(_, value)| !value.is_empty()).map(|(label, value)| (label.to_owned(), value)).collect()
}

pub fn card(card: &Creature) -> Vec<SheetLine> {
    card_fields(None, card).into_iter().map(SheetField::line).collect()
}

/// With a codex, a habit can name the gauge that it waits for.
pub fn card_fields(codex: Option<&Codex>, card: &Creature) -> Vec<SheetField> {
    let special = |special: &Option<Special>| match special {
        Some(Special(script)) if script.is_prose() => script.to_string(),
        Some(Special(script)) => scripts::foes_effects(codex, script),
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
    // What it does as a fight starts, or as it dies, is told in the story before the player could act on it.
    let habits =
        [(Moment::Round, "after each round"), (Moment::Hit, "when you hit it")].map(|(moment, when)| {
            match card.on.get(&moment).map(|script| scripts::foes_effects(codex, script)) {
                Some(does) if !does.is_empty() => format!("{when}, {does}"),
                _ => String::new(),
            }
        });
    filled([
        (SheetHeading::Attacks, card.manoeuvres.iter().map(|known| things::foes_manoeuvre(known)).collect()),
        (SheetHeading::Interrupts, interrupts.collect()),
        (SheetHeading::Abilities, abilities.into_iter().flatten().collect()),
        (SheetHeading::Prime, vec![special(&card.prime)]),
        (SheetHeading::Mishap, vec![special(&card.mishap)]),
        (SheetHeading::Habits, habits.into()),
        (SheetHeading::Card, figures.into_iter().flatten().collect()),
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

/// How it ended, in a line.
pub fn fate(state: &State) -> String {
    match &state.campaign.ending {
        Some(Ending::Legend) => "became a legend".into(),
        Some(Ending::Death { cause }) if state.is_in_a_lair() => joined(["died in a lair", cause], ": "),
        Some(Ending::Death { cause }) if cause.is_empty() => format!("died on level {}", state.depth()),
        Some(Ending::Death { cause }) => format!("died on level {}: {cause}", state.depth()),
        None if !state.adventurer().is_made() => "not yet begun".into(),
        None if state.is_in_a_lair() => "in a lair".into(),
        None if state.phase() == Phase::Town => format!("in town, level {}", state.depth()),
        None => format!("{}, level {}", phase(state.phase()), state.depth()),
    }
}

/// The campaign's story in figures.
pub fn epitaph(codex: &Codex, state: &State) -> Vec<SheetLine> {
    let (adventurer, tally) = (state.adventurer(), &state.run.tally);
    let nemesis = tally.slain.iter().max_by_key(|(_, count)| **count).map(|(id, count)| {
        format!(
            "{} ({count})",
            codex.creatures.get(id).map_or_else(|| capitalised(&id.replace('-', " ")), |card| card.name.to_string())
        )
    });
    let quests = state.campaign.quests.iter().filter(|quest| quest.objective().is_none()).count();
    let settings = state.settings();
    let background = settings.background.and_then(|id| codex.backgrounds.get(&id)).map(|it| it.name.to_string());
    let game = [
        Some(settings.difficulty).filter(|it| !is_default(it)).map(|it| it.to_string()),
        settings.daily.map(|day| format!("the daily game of {day}")),
    ];
    kept([
        ("Background", background.unwrap_or_default()),
        ("Game", joined(game.into_iter().flatten(), ", ")),
        ("Knacks", joined(adventurer.knacks.iter().map(|knack| &*knack.name), ", ")),
        (
            "Rank",
            format!(
                "{} (adventurer level {}), {} XP",
                codex.rules.rank(adventurer.level).title,
                adventurer.level,
                adventurer.xp
            ),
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
        ("Fortune", format!("{}; {} to town", wealth(state), counted(tally.town_visits, "trip"))),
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
