//! Reads the one-line commands that change a game by hand.

use std::str::FromStr;

use super::journal::Count;
use crate::codex::notation::{
    Affliction, Effect, ExitKind, Exits, Goods, Manoeuvre, Misread, Stat, Test, Written, number, pattern, split_list,
    variant,
};
use crate::codex::{Id, Script, Step, Text};
use crate::dice::Formula;
use crate::rules::dungeon::map::Size;
use crate::rules::paper;
use crate::state::{DiceMode, Direction, Lookup, MapMode};

/// Each command's first word, how it is written, and what it does. Completion, help and the manual all read this.
pub const COMMANDS: &[(&str, &str, &str)] = &[
    ("hp", "hp -3 | hp 12", "Change or set HP"),
    ("xp", "xp +50", "Change or set XP"),
    ("+", "+12sc, rope, 2 LQ pearls", "Add coins and things"),
    ("-", "-5gc, rope", "Remove coins and things"),
    ("+1", "+1 shift for 3 rounds", "A timed modifier, or any other effect"),
    ("level", "level 4", "Set the adventurer's level"),
    ("baseline", "baseline +5", "Change or set baseline HP"),
    ("shift", "shift 3", "Change or set Shift"),
    ("discipline", "discipline +1", "Change or set Discipline"),
    ("precision", "precision +1", "Change or set Precision"),
    ("rations", "rations 2", "Change or set rations"),
    ("name", "name Wren", "Rename the adventurer"),
    ("weapon", "weapon Greataxe", "Change the weapon"),
    ("learn", "learn 4-3 Lunge D6+1", "Add a manoeuvre"),
    ("forget", "forget Lunge", "Remove a manoeuvre"),
    ("favour", "favour The Ferrier +1", "Change or set a god's favour"),
    ("bloodied", "bloodied | bloodied 3", "Become Bloodied, or set its ticks"),
    ("soaked", "soaked | soaked 3", "Become Soaked, or set its ticks"),
    ("clear", "clear bloodied | clear modifiers", "End a condition, or all timed modifiers"),
    ("fight", "fight 2 rat | fight Ogre 14 HP", "Start a fight, or add to it"),
    ("foe", "foe hp -3 | foe 2 hp 5", "Change or set a foe's HP"),
    ("foe", "foe xp 55 | foe 2 shift 2", "Correct a figure on a foe's card"),
    ("card", "card | card 2", "Correct any of a foe's card, in its form"),
    ("end", "end fight", "End the fight, with no XP for those standing"),
    ("open", "open 3", "Open an exit another way"),
    ("exit", "exit 3 metal | exit north", "Change an exit's type, or add one to this room"),
    ("copy", "copy 3 4x3 2 Guard Room", "Copy in a room from paper: exit, size, its exits, name"),
    ("last", "last", "Mark this as the last room"),
    ("shaft", "shaft", "Put the exit shaft here"),
    ("shrine", "shrine to The Ferrier", "Put a shrine here, for one offering"),
    ("check", "check PC9 | check 2 in 6", "Roll a check"),
    ("roll", "roll sacks +1", "Roll on a table, and do what it says"),
    ("roll", "roll 2d8+1d4 | roll 4d6kh3", "Roll any dice, on the record"),
    ("alarm", "alarm", "Roll an alarm check"),
    ("patrol", "patrol", "Fight the level's patrol"),
    ("prisoner", "prisoner", "Free a prisoner, who gives thanks in town"),
    ("quest", "quest Lost Bell", "Note a side quest on the sheet"),
    ("quest", "quest done | quest done bell", "Take the XP for a side quest"),
    ("town", "town", "Go to town"),
    ("depth", "depth 4", "Go to the top of a dungeon level"),
    ("lair", "lair Old Mine", "Set out for a lair, from where you stand"),
    ("feature", "feature water", "Give this room a feature"),
    ("room", "room Guard Post", "Rename this room"),
    ("mark", "mark ! come back with a rope", "Put a note, and perhaps a marker, on this room"),
    ("note", "note The key is brass", "Add a note to the story"),
    ("reword", "reword 2 The key is iron", "Change a note, by its number on the sheet"),
    ("erase", "erase 2", "Remove a note"),
    ("counter", "counter Fear 3/10 | counter Fear +1", "Set or change a counter or a clock of your own"),
    ("counter", "counter Fear off", "Take it off the sheet"),
    ("dice", "dice own | dice app", "Who rolls"),
    ("map", "map auto | map ask | map off", "Who places rooms"),
    ("lookup", "lookup auto | lookup ask", "Whether an imported row just happens, or is offered in its form"),
    ("grid", "grid 24", "The size of the grid"),
    ("module", "module outnumbered on", "Turn an optional rule or table on or off"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    Hp(NewFigure),
    Xp(NewFigure),
    Level(NewFigure),
    Stat(Stat, NewFigure),
    Rations(NewFigure),
    Favour(Text, NewFigure),
    Ticks(Affliction, i32),
    /// Counted from 1 among those standing.
    FoeHp(usize, NewFigure),
    Card(usize, Correction),
    Effects(Script),
    /// One that a command stands for, and that has no words of its own.
    Effect(Effect),
    ClearModifiers,
    Name(Text),
    Weapon(Text),
    Learn(Written<Manoeuvre>),
    Forget(Id),
    EndFight,
    Check(Test),
    /// With some of its name, or none.
    QuestDone(Id),
    Lookup(Lookup),
    Place(PlaceEdit),
    RoomName(Text),
    Mark(Option<char>, Text),
    Note(Text),
    Reword(usize, Text),
    Count(Text, Count),
    /// Dice, as they were written.
    Roll(Text),
    Dice(DiceMode),
    Map(MapMode),
    Grid(u8),
    Module(Id, bool),
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlaceEdit {
    /// These three hold an exit's label.
    Open(u16),
    Retype(u16, Exits),
    Copy {
        exit: u16,
        size: Size,
        exits: usize,
        name: Text,
    },
    Cut(Direction, ExitKind),
    Last,
    Town,
    Depth(u8),
    Lair(Id),
}

/// What was wrong with a foe's card.
#[derive(Clone, Debug, PartialEq)]
pub enum Correction {
    Xp(NewFigure),
    Shift(NewFigure),
    /// The card's form, filled in again.
    Whole(Text),
}

/// `+3` and `-3` change a figure; `3` sets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewFigure {
    By(i32),
    To(i32),
}

impl NewFigure {
    pub fn step_from(self, now: i32) -> i32 {
        match self {
            Self::By(step) => step,
            Self::To(figure) => figure - now,
        }
    }
}

impl FromStr for NewFigure {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let text = crate::dice::plain(text.trim());
        if text.starts_with(['+', '-']) {
            number(&text).map(Self::By)
        } else {
            number(text.trim_start_matches('=')).map(Self::To)
        }
    }
}

impl FromStr for Edit {
    type Err = Misread;

    fn from_str(text: &str) -> Result<Self, Misread> {
        let text = text.trim();
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let usage = || misuse(&word, text);
        let small = |text: &str| text.trim().parse::<u8>().map_err(|_| usage());
        let label = |text: &str| text.trim().parse::<u16>().map_err(|_| usage());
        let change =
            |text: &str| text.parse::<NewFigure>().map_err(|misread| if text.is_empty() { usage() } else { misread });
        let words = || if rest.is_empty() { Err(usage()) } else { Ok(Text::from(rest)) };
        let id = || Some(Id::of(rest)).filter(|id| !id.is_empty()).ok_or_else(usage);
        let (first, others) = rest.split_once(' ').unwrap_or((rest, ""));
        Ok(match word.as_str() {
            "hp" => Self::Hp(change(rest)?),
            "xp" => Self::Xp(change(rest)?),
            "level" => Self::Level(change(rest)?),
            "baseline" | "shift" | "discipline" | "precision" => Self::Stat(variant(&word)?, change(rest)?),
            "rations" => Self::Rations(change(rest)?),
            "favour" | "favor" => {
                let (god, points) = rest.rsplit_once(' ').ok_or_else(usage)?;
                Self::Favour(god.trim().into(), change(points)?)
            }
            "bloodied" | "soaked" if !rest.is_empty() => Self::Ticks(variant(&word)?, small(rest)?.into()),
            "foe" if let Some(parts) = pattern!(r"(?i)^(?:(\d+) +)?(hp|xp|shift)(.*)$").captures(rest) => {
                let nth = parts.get(1).map_or(Ok(1), |nth| small(nth.as_str()))?.into();
                match (parts[2].to_lowercase().as_str(), change(&parts[3])?) {
                    ("hp", change) => Self::FoeHp(nth, change),
                    ("xp", change) => Self::Card(nth, Correction::Xp(change)),
                    (_, change) => Self::Card(nth, Correction::Shift(change)),
                }
            }
            "card" => {
                let advice = || Misread::new(text, "give the card's fields, as in `card 2 Ogre | 14 | 55`");
                let parts = pattern!(r"^(?:(\d+) +)?(.*\|.*)$").captures(rest).ok_or_else(advice)?;
                let nth = parts.get(1).map_or(Ok(1), |nth| small(nth.as_str()))?.into();
                Self::Card(nth, Correction::Whole(parts[2].into()))
            }
            "clear" if rest.eq_ignore_ascii_case("modifiers") => Self::ClearModifiers,
            "name" => Self::Name(words()?),
            "weapon" => Self::Weapon(words()?),
            "learn" => Self::Learn(words()?.parse()?),
            "forget" => Self::Forget(id()?),
            "end" if rest.is_empty() || rest.eq_ignore_ascii_case("fight") => Self::EndFight,
            "open" if !rest.starts_with("the") => Self::Place(PlaceEdit::Open(label(rest)?)),
            "exit" => Self::Place(match (variant(first), paper::optional::<Exits>(others)?) {
                (Ok(wall), exits) => PlaceEdit::Cut(wall, exits.and_then(|exits| exits.kind).unwrap_or_default()),
                (Err(_), exits) => PlaceEdit::Retype(label(first)?, exits.ok_or_else(usage)?),
            }),
            "copy" => {
                let parts = pattern!(r"^(\d+) +([1-9]\d?) ?[xX×] ?([1-9]\d?)\b(?: +([0-3])\b)? *(.*)$")
                    .captures(rest)
                    .ok_or_else(usage)?;
                let exits = parts.get(4).map_or(Ok(0), |count| small(count.as_str()))?.into();
                Self::Place(PlaceEdit::Copy {
                    exit: label(&parts[1])?,
                    size: (number(&parts[2])?, number(&parts[3])?),
                    exits,
                    name: parts[5].into(),
                })
            }
            "last" if rest.is_empty() => Self::Place(PlaceEdit::Last),
            "town" if rest.is_empty() => Self::Place(PlaceEdit::Town),
            "shaft" if rest.is_empty() => Self::Effect(Effect::RevealShaft),
            "check" => Self::Check(words()?.parse()?),
            "prisoner" if rest.is_empty() => Self::Effect(Effect::FreePrisoner),
            "quest" if first.eq_ignore_ascii_case("done") => Self::QuestDone(Id::of(others)),
            "quest" => Self::Effect(Effect::BeginQuest(words()?)),
            "feature" => Self::Effect(Effect::AddFeature(id()?)),
            "depth" => Self::Place(PlaceEdit::Depth(small(rest)?)),
            "lair" => Self::Place(PlaceEdit::Lair(id()?)),
            "room" if !rest.starts_with("choice") => Self::RoomName(words()?),
            "mark" => match first.parse::<char>() {
                Ok(marker) if marker.is_ascii_punctuation() => Self::Mark(Some(marker), others.trim().into()),
                _ => Self::Mark(None, rest.into()),
            },
            "note" => Self::Note(words()?),
            "reword" if !others.trim().is_empty() => Self::Reword(label(first)?.into(), others.trim().into()),
            "erase" => Self::Reword(label(rest)?.into(), Text::default()),
            "counter" | "clock" => {
                let parts = pattern!(r"(?i)^(\S.{0,39}?) +(?:off|([+-]? ?\d+)(?: ?/ ?([1-9]\d*))?)$").captures(rest);
                let parts = parts.ok_or_else(|| misuse("counter", text))?;
                let of = parts.get(3).map(|of| number(of.as_str())).transpose()?;
                let count = parts.get(2).map(|count| change(count.as_str())).transpose()?;
                Self::Count(parts[1].into(), count.map_or(Count::Remove, |count| Count::Change(count, of)))
            }
            "roll" if Formula::is_meant(rest) => Self::Roll(rest.into()),
            "dice" => Self::Dice(variant(rest).map_err(|_| usage())?),
            "map" => Self::Map(variant(rest).map_err(|_| usage())?),
            "lookup" => Self::Lookup(variant(rest).map_err(|_| usage())?),
            "grid" => Self::Grid(small(rest)?),
            "module" if matches!(others, "on" | "off") => Self::Module(Id::of(first), others == "on"),
            "" => signed(text)?,
            _ => Self::Effects(Script::of_effects(text).ok().or_else(|| paper::instruction(text)).ok_or_else(usage)?),
        })
    }
}

/// Says how a command is written.
fn misuse(word: &str, text: &str) -> Misread {
    let usages = COMMANDS.iter().filter(|(known, ..)| *known == word).flat_map(|(_, usage, _)| usage.split(" | "));
    match usages.collect::<Vec<_>>().join("` or `").as_str() {
        "" => Misread::new(text, "it is no command or effect; help lists them"),
        usages => Misread::new(text, format_args!("write it as `{usages}`")),
    }
}

/// `+12sc, rope`, `-rope`, `-3 hp` or `+1 shift for the fight`.
fn signed(text: &str) -> Result<Edit, Misread> {
    let plain = crate::dice::plain(text);
    if let Some(parts) = pattern!(r"(?i)^([+-] ?\d+) ?(hp|xp)$").captures(&plain) {
        let edit = if parts[2].eq_ignore_ascii_case("hp") { Edit::Hp } else { Edit::Xp };
        return parts[1].parse().map(edit);
    }
    if pattern!(r"(?i)^[+-]\d+ (shift|discipline|precision|damage|block|loot|casting|picking)\b").is_match(&plain) {
        let advice = |_| Misread::new(text, "say how long it lasts, as in `+1 shift for 3 rounds` or `for the fight`");
        return Script::of_effects(&plain).map(Edit::Effects).map_err(advice);
    }
    let (verb, list) = match (plain.strip_prefix('+'), plain.strip_prefix('-')) {
        (Some(list), _) if split_list(list, &[',']).any(|piece| paper::table_roll(piece).is_some()) => {
            return paper::finds(list).map(Edit::Effects);
        }
        (Some(list), _) => ("get", list),
        (_, Some(list)) => ("lose", list),
        _ => return Err(Misread::new(text, "start with `+` to add things, or `-` to remove them")),
    };
    Goods::list(list)?;
    let effect: Written<Effect> = format!("{verb} {list}").parse()?;
    Ok(Edit::Effects([Step::Do(effect)].into_iter().collect()))
}
