//! Reading the answers to forms.

use std::str::FromStr;

use super::{finds, outcome};
use crate::codex::notation::{Misread, number, pattern, split_list, variant};
use crate::codex::{Codex, Creature, Id, Item, Noun, Row, Script, Text};
use crate::dice::Dice;
use crate::rules::{Form, Sheet};

/// Divides a form's answer at each `|`.
pub fn fields<const N: usize>(text: &str) -> Result<[&str; N], Misread> {
    let mut parts = text.split('|').map(str::trim);
    let fields = std::array::from_fn(|_| parts.next().unwrap_or_default());
    match parts.find(|extra| !extra.is_empty()) {
        Some(extra) => Err(Misread::new(extra, format_args!("`|` divides fields, and there are only {N}"))),
        None => Ok(fields),
    }
}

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
    if is_none(text) { Ok(Script::default()) } else { Script::of_effects(&format!("fight {}", text.replace(';', ","))) }
}

/// Reads the form of a row that is no room: what happens, and the book's words.
pub fn read_row(text: &str) -> Result<Row, Misread> {
    let [happens, words] = fields(text)?;
    Ok(Row { script: outcome(happens)?, text: words.into(), ..Row::default() })
}

/// Reads a table's form: its dice, and whether loot bonuses apply.
pub fn read_table(text: &str) -> Result<Option<(Dice, bool)>, Misread> {
    let [dice, loot] = fields(text)?;
    match name(dice).map(|dice| dice.parse::<Dice>()).transpose()? {
        Some(read) if read.count == 0 || read.plus != 0 => Err(Misread::new(dice, "a table takes D6, 2D6, D66…")),
        read => Ok(read.zip(Some(read_uniqueness(loot)?.0))),
    }
}

/// Reads a purchase's form. A price in its own field overrides one in the description.
pub fn read_purchase(codex: &Codex, text: &str) -> Result<Option<Item>, Misread> {
    let [what, price] = fields(text)?;
    let Some(what) = name(what) else { return Ok(None) };
    let item = Item::clone(&*codex.item_called(&Noun::new(&what))?);
    Ok(Some(Item { price: optional(&with_coin(price))?.or(item.price), ..item }))
}

/// Reads a room's form.
pub fn read_room(text: &str) -> Result<Row, Misread> {
    let [name, exits, unique, foes, loot, features, leads_to, words] = fields(text)?;
    let (unique, gate) = read_uniqueness(unique)?;
    let shrine = |feature: &str| match pattern!(r"(?i)^shrine(?: +(?:to|of) +(.+))?$").captures(feature) {
        Some(parts) => Script::of_effects(&format!("shrine to {}", parts.get(1).map_or("any god", |god| god.as_str()))),
        None => Ok(Script::default()),
    };
    let mut scripts = vec![read_foes(foes)?, finds(loot)?];
    for feature in split_list(features, &[',']) {
        scripts.push(shrine(feature)?);
    }
    Ok(Row {
        name: name.into(),
        exits: optional(exits)?,
        unique,
        gate,
        script: scripts.iter().flat_map(Script::steps).cloned().collect(),
        text: words.into(),
        features: split_list(features, &[',']).map(Id::of).collect(),
        foes: foes.into(),
        loot: loot.into(),
        leads_to: leads_to.into(),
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
    let [name, hp, xp, shift, manoeuvres, interrupts, prime, mishap, treasure, level, kind, abilities] = fields(text)?;
    let Some(hp) = figure(hp, "hp")? else {
        let rest = text.split('|').skip(2).any(|field| !field.trim().is_empty());
        return if rest { Err(Misread("a creature needs its HP".into())) } else { Ok(None) };
    };
    let name = self::name(name).unwrap_or_else(|| called.into());
    let card = Creature {
        id: Id::of(&name),
        name,
        hp,
        xp: figure(xp, "xp")?,
        shift: figure(shift, "shift")?,
        manoeuvres: lines(manoeuvres)?,
        interrupts: lines(interrupts)?,
        prime: optional(prime)?,
        mishap: optional(mishap)?,
        treasure: optional(treasure)?,
        level: figure(level, "level")?.map(|level| level.clamp(0, 99) as u8),
        kind: (!kind.is_empty()).then(|| variant(kind)).transpose()?,
        ..Creature::default()
    };
    card.within_limits()?;
    card.with_abilities(abilities).map(Some)
}

/// The first field that makes an answer unreadable, in a form that has several, and why it does.
pub fn first_fault(codex: &Codex, form: &Form, text: &str) -> Option<(usize, Misread)> {
    let fault = |text: &str| match form {
        Form::Room(_) => read_room(text).err(),
        Form::Card(called) => read_card(text, called).err(),
        Form::Row(_) => read_row(text).err(),
        Form::Table(_) => read_table(text).err(),
        Form::Purchase => read_purchase(codex, text).err(),
        Form::Join => Sheet::from_form(text, &Text::default()).err(),
        _ => None,
    };
    let fields: Vec<_> = text.split('|').collect();
    let (first, misread) = (0..fields.len()).find_map(|last| Some((last, fault(&fields[..=last].join("|"))?)))?;
    let lacks_hp = matches!(form, Form::Card(_)) && fields.get(1).is_some_and(|hp| hp.trim().is_empty());
    Some((if lacks_hp { 1 } else { first }, misread))
}

pub fn field_at_fault(codex: &Codex, form: &Form, text: &str) -> Option<usize> {
    first_fault(codex, form, text).map(|(field, _)| field)
}
