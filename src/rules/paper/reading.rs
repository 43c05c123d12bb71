//! Reading the answers to forms.

use std::str::FromStr;

use super::{finds, outcome};
use crate::codex::notation::{Block, Manoeuvre, Misread, Written, number, pattern, split_list, variant};
use crate::codex::{Codex, Creature, Depth, Goal, Id, Item, Noun, Row, Script, Special, Text};
use crate::dice::Dice;
use crate::reader::cards::{self, Interrupt};
use crate::reader::{self, Names, Voice};
use crate::rules::{Field, FilledForm, fields};
use crate::state::{LEAST_LAIR_GRID, MOST_GRID};

pub fn name(text: &str) -> Option<Text> {
    Some(text.trim()).filter(|name| !name.is_empty()).map(Text::from)
}

pub fn optional<T: FromStr<Err = Misread>>(text: &str) -> Result<Option<T>, Misread> {
    (!text.is_empty()).then(|| text.parse()).transpose()
}

/// A number from 0 up, perhaps labelled HP or XP, where nothing means 0.
pub fn count(text: &str) -> Result<i32, Misread> {
    let label = if text.to_lowercase().contains("xp") { "xp" } else { "hp" };
    match figure(text, label)?.unwrap_or(0) {
        count @ 0.. => Ok(count),
        _ => Err(Misread::new(text, "it cannot be below 0")),
    }
}

/// A number, with or without its label: `8`, `8 HP`, `HP: 8`, `1,350`.
pub fn figure(text: &str, label: &str) -> Result<Option<i32>, Misread> {
    let bare = text.to_lowercase().replace(label, "");
    let bare = bare.trim_matches([' ', ':']);
    let bare = if pattern!(r"^\d{1,3}(,\d{3})+$").is_match(bare) { bare.replace(',', "") } else { bare.to_owned() };
    let read = || match number(&bare) {
        Err(_) if !pattern!(r"^[+-]?\d+$").is_match(&bare) => Err(Misread::new(text, "write a whole number")),
        read => read,
    };
    (!text.is_empty()).then(read).transpose()
}

/// Card lines divided by semicolons, or by those commas that follow a whole line.
pub fn lines<T: FromStr<Err = Misread>>(text: &str) -> Result<Vec<T>, Misread> {
    let mut lines = Vec::new();
    for part in split_list(text, &[';']) {
        let (mut read, mut rest) = (Vec::new(), Vec::new());
        for piece in split_list(part, &[',']) {
            rest.push(piece);
            if let Ok(line) = rest.join(", ").parse() {
                read.push(line);
                rest.clear();
            }
        }
        if rest.is_empty() {
            lines.extend(read);
        } else {
            // The commas may belong to a card's own words. If not, the fault is in what is left over.
            lines.push(part.parse().or_else(|_| rest.join(", ").parse())?);
        }
    }
    Ok(lines)
}

/// A price, where a bare number is of gold.
pub fn with_coin(price: &str) -> String {
    if pattern!(r"^ *\d+ *$").is_match(price) { format!("{}gc", price.trim()) } else { price.to_owned() }
}

/// Whether the words only say that there is nothing to say.
pub fn is_none(text: &str) -> bool {
    ["", "-", "no", "none", "nothing"].iter().any(|none| text.trim_end_matches('.').eq_ignore_ascii_case(none))
}

/// Reads `2 rat, guard` as the fight with them.
pub fn read_foes(text: &str) -> Result<Script, Misread> {
    if is_none(text) {
        return Ok(Script::default());
    }
    let is_printed = pattern!(r"(?i) and |(^|[ ,])l\d+[a-z]+\b").is_match(text);
    let printed = is_printed.then(|| reader::foes(&Names::default(), text)).flatten();
    printed.map_or_else(|| Script::of_effects(&format!("fight {}", text.replace(';', ","))), Ok)
}

/// An interrupt that was written for the primary die, on the one that is named. Nothing leaves it there.
pub fn on_die(unsure: &Written<Block>, die: &str) -> Result<Written<Block>, Misread> {
    match die.trim().to_lowercase() {
        die if "primary".starts_with(&die) => Ok(unsure.clone()),
        die if "secondary".starts_with(&die) => unsure.words().replacen(" on primary ", " on secondary ", 1).parse(),
        die => Err(Misread::new(&die, "write primary or secondary")),
    }
}

/// What a row of the book pack does. One that was typed in a form keeps its foes and its loot as words.
pub fn script_of(row: &Row) -> Result<Script, Misread> {
    if row.foes.is_empty() && row.loot.is_empty() {
        return Ok(row.script.clone());
    }
    let scripts = [read_foes(&row.foes)?, row.script.clone(), finds(&row.loot)?];
    Ok(scripts.iter().flat_map(Script::steps).cloned().collect())
}

/// A card's own words are read if they can be. `miss the next round` is the codex's notation too, but a mishap means
/// it of the foe.
fn special(text: &str, voice: Voice, manoeuvres: &[Written<Manoeuvre>]) -> Result<Option<Special>, Misread> {
    let (names, own): (_, Vec<_>) = (Names::default(), manoeuvres.iter().map(|it| it.name.to_string()).collect());
    // A script with branches is recalled as words, with its effects in round brackets. Those are ours, and no card's.
    let is_printed = |it: &Special| {
        (it.0.is_prose() && !text.contains(": ("))
            || (voice == Voice::Mishap && text.to_lowercase().starts_with("miss"))
    };
    let read = || cards::special(&reader::Context { manoeuvres: &own, ..reader::Context::of(&names, voice) }, text);
    Ok(optional::<Special>(text)?.map(|typed| if is_printed(&typed) { read() } else { typed }))
}

/// Lines in the codex's notation or, failing that, as they are printed.
fn card_lines<T: FromStr<Err = Misread>>(text: &str, printed: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, Misread> {
    let as_printed = || cards::interrupt_lines(text).map(&printed).collect::<Option<Vec<_>>>();
    match lines(text) {
        Ok(lines) if !text.contains(" / ") => Ok(lines),
        typed => as_printed().map_or(typed, Ok),
    }
}

/// Reads the form of a row that is no room: what happens, and the book's words.
pub fn read_row(text: &str) -> Result<Row, Misread> {
    let form = FilledForm::read(fields::ROW, text)?;
    Ok(Row { script: outcome(&form[Field::Happens])?, text: form[Field::Words].into(), ..Row::default() })
}

/// Reads a table's form: its dice, and whether loot bonuses apply.
pub fn read_table(text: &str) -> Result<Option<(Dice, bool)>, Misread> {
    let form = FilledForm::read(fields::TABLE, text)?;
    let dice = &form[Field::Dice];
    match name(dice).map(|dice| dice.parse::<Dice>()).transpose()? {
        Some(read) if read.count == 0 || read.plus != 0 => Err(Misread::new(dice, "a table takes D6, 2D6, D66…")),
        read => Ok(read.zip(Some(read_uniqueness(&form[Field::LootTable])?.0))),
    }
}

/// What a rolled lair is, besides its tables.
pub struct LairTerms {
    pub name: Text,
    pub grid: u8,
    pub goal: Goal,
    pub reward: Script,
}

/// None if it has no name.
pub fn read_lair(text: &str, called: &str) -> Result<Option<LairTerms>, Misread> {
    let form = FilledForm::read(fields::LAIR, text)?;
    let called = name(&form[Field::Name]).or_else(|| name(called)).filter(|it| !Id::of(it).is_empty());
    let Some(called) = called else { return Ok(None) };
    let (grid, goal) = (&form[Field::Grid], &form[Field::Goal]);
    // `15x15`. Where the sides differ, the longer is taken, so that all of the player's map fits.
    let sides: Vec<_> = grid.split(['x', 'X', '×']).map(|side| figure(side, "squares")).collect::<Result<_, _>>()?;
    let side = sides.into_iter().flatten().max().unwrap_or(Depth::default().grid.into());
    let side = u8::try_from(side).ok().filter(|side| (LEAST_LAIR_GRID..=MOST_GRID).contains(side));
    let advice = format!("a lair's grid is from {LEAST_LAIR_GRID} to {MOST_GRID} squares a side");
    Ok(Some(LairTerms {
        name: called,
        grid: side.ok_or_else(|| Misread::new(grid, advice))?,
        goal: if goal.is_empty() { Goal::default() } else { variant(goal)? },
        reward: super::finds(&form[Field::Reward])?,
    }))
}

/// Reads a purchase's form. A price in its own field overrides one in the description.
pub fn read_purchase(codex: &Codex, text: &str) -> Result<Option<Item>, Misread> {
    let form = FilledForm::read(fields::PURCHASE, text)?;
    let Some(what) = name(&form[Field::What]) else { return Ok(None) };
    let item = Item::clone(&*codex.item_called(&Noun::new(&what))?);
    Ok(Some(Item { price: optional(&with_coin(&form[Field::Price]))?.or(item.price), ..item }))
}

/// Reads a room's form.
pub fn read_room(text: &str) -> Result<Row, Misread> {
    let form = FilledForm::read(fields::ROOM, text)?;
    let (foes, loot, features) = (&form[Field::Foes], &form[Field::Loot], &form[Field::Features]);
    let (unique, gate) = read_uniqueness(&form[Field::Unique])?;
    let shrine = |feature: &str| match pattern!(r"(?i)^shrine(?: +(?:to|of) +(.+))?$").captures(feature) {
        Some(parts) => Script::of_effects(&format!("shrine to {}", parts.get(1).map_or("any god", |god| god.as_str()))),
        None => Ok(Script::default()),
    };
    let mut scripts = vec![read_foes(foes)?, finds(loot)?];
    for feature in split_list(features, &[',']) {
        scripts.push(shrine(feature)?);
    }
    Ok(Row {
        name: form[Field::Name].into(),
        exits: optional(&form[Field::Exits])?,
        unique,
        gate,
        script: scripts.iter().flat_map(Script::steps).cloned().collect(),
        text: form[Field::Words].into(),
        features: split_list(features, &[',']).map(Id::of).collect(),
        foes: foes.into(),
        loot: loot.into(),
        leads_to: form[Field::LeadsTo].into(),
        ..Row::default()
    })
}

/// Reads `yes`, `no`, `60%` or `60% yes` as whether a row is unique, and its gate.
pub fn read_uniqueness(text: &str) -> Result<(bool, u8), Misread> {
    let (mut unique, mut gate) = (false, 0);
    for word in text.to_lowercase().replace(" %", "%").split([' ', ',', '(', ')']).filter(|word| !word.is_empty()) {
        match (word, word.strip_suffix('%').and_then(|share| share.parse().ok())) {
            (_, Some(share @ 0..=100)) => gate = share,
            ("y" | "yes" | "u" | "unique" | "true" | "x", _) => unique = true,
            ("n" | "no" | "false" | "-", _) => unique = false,
            _ => return Err(Misread::new(word, "write yes or no, and perhaps a share of the map such as `60%`")),
        }
    }
    Ok((unique, gate))
}

/// Reads a card's form. With no HP there is no creature.
pub fn read_card(text: &str, called: &str) -> Result<Option<Creature>, Misread> {
    let form = FilledForm::read(fields::CARD, text)?;
    let Some(hp) = figure(&form[Field::Hp], "hp")? else {
        let has_more = fields::CARD.iter().any(|&field| field != Field::Name && !form[field].is_empty());
        return if has_more { Err(Misread("a creature needs its HP".into())) } else { Ok(None) };
    };
    let (name, kind) = (name(&form[Field::Name]).unwrap_or_else(|| called.into()), &form[Field::Type]);
    let manoeuvres = card_lines(&form[Field::Manoeuvres], cards::manoeuvre)?;
    let interrupt = |line: &str| if let Interrupt::Read(block) = cards::interrupt(line)? { Some(block) } else { None };
    let card = Creature {
        id: Id::of(&name),
        name,
        hp,
        xp: figure(&form[Field::Xp], "xp")?,
        shift: figure(&form[Field::Shift], "shift")?,
        interrupts: card_lines(&form[Field::Interrupts], interrupt)?,
        prime: special(&form[Field::Prime], Voice::Prime, &manoeuvres)?,
        mishap: special(&form[Field::Mishap], Voice::Mishap, &manoeuvres)?,
        manoeuvres,
        treasure: optional(&form[Field::Treasure])?,
        level: figure(&form[Field::Level], "level")?.map(|level| level.clamp(0, 99) as u8),
        kind: (!kind.is_empty()).then(|| cards::creature_type(kind).map_or_else(|| variant(kind), Ok)).transpose()?,
        ..Creature::default()
    };
    card.within_limits()?;
    card.with_abilities(&form[Field::Abilities]).map(Some)
}
