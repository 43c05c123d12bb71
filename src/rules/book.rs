//! Asking the player what their own book says. Every field is optional.
//!
//! The rules never read the book pack. What it remembers is offered as a ready-typed answer, and the whole answer
//! goes on the record, so a campaign replays the same however the pack has grown since.

use std::str::FromStr;
use std::sync::Arc;

use super::script::{self, Scope};
use super::{Context, Event, Flow, Form, Occasion, Page};
use crate::codex::notation::{Effect, Exits, Goods, Misread, Written, number, pattern, split_list, variant};
use crate::codex::{Codex, Creature, Id, Item, Noun, Row, Script, Special, Step, Text};
use crate::dice::Dice;
use crate::state::Foe;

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

/// A number from 0 up, where nothing means 0.
pub fn count(text: &str) -> Result<i32, Misread> {
    match figure(text, "hp")?.unwrap_or(0) {
        count @ 0.. => Ok(count),
        _ => Err(Misread::new(text, "it cannot be below 0")),
    }
}

/// A number, with or without its label: `8`, `8 HP`, `HP: 8`, `1,350`.
pub fn figure(text: &str, label: &str) -> Result<Option<i32>, Misread> {
    let bare = text.to_lowercase().replace(label, "");
    let bare = bare.trim_matches([' ', ':']);
    let bare = if pattern!(r"^\d{1,3}(,\d{3})+$").is_match(bare) { bare.replace(',', "") } else { bare.to_owned() };
    (!text.is_empty()).then(|| number(&bare)).transpose()
}

/// Card lines divided by semicolons.
pub fn lines<T: FromStr<Err = Misread>>(text: &str) -> Result<Vec<T>, Misread> {
    split_list(text, &[';']).map(str::parse).collect()
}

/// What happened: effects (`lose 2 HP; soaked`), coins, or `+` and finds. Any other words might be a sentence.
pub fn outcome(text: &str) -> Result<Script, Misread> {
    let are_coins = |part| Goods::list(part).is_ok_and(|list| matches!(list[0], Goods::Coins(..)));
    let is_certain = |part| are_coins(part) || part.starts_with('+') || part.parse::<Effect>().is_ok();
    match split_list(text, &[';']).find(|&part| !is_certain(part)) {
        Some(part) => Err(Misread::new(part, "write effects such as `lose D3 HP` or `soaked`, and finds as `+rope`")),
        None => finds(text),
    }
}

/// What was found (`12sc, rope`), among any effects.
pub fn finds(text: &str) -> Result<Script, Misread> {
    let part = |part: &str| match part.parse::<Written<Effect>>() {
        Ok(effect) => Ok(Step::Do(effect)),
        Err(_) if is_none(part) => "nothing".parse().map(Step::Do),
        Err(misread) if pattern!(r"(?i)^(roll|fight|gain|lose|heal) |^[+-]\d+ .* for ").is_match(part) => Err(misread),
        Err(misread) => {
            let found = part.trim_start_matches('+');
            Goods::list(found).and_then(|_| format!("get {found}").parse().map(Step::Do)).map_err(|_| misread)
        }
    };
    split_list(text, &[';']).map(part).collect()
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
    let item = Item::clone(&*super::pack::item_called(codex, &Noun::new(&what))?);
    Ok(Some(Item { price: optional(price)?.or(item.price), ..item }))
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
    split_list(features, &[',']).try_for_each(|feature| shrine(feature).map(|script| scripts.push(script)))?;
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

pub(super) fn room(cx: &mut Context<'_>, page: Page) -> Flow<Row> {
    cx.fill(Form::Room(page), read_room)
}

pub(super) fn exit_type(cx: &mut Context<'_>, page: Page) -> Flow<Option<Exits>> {
    cx.fill(Form::ExitType(page), optional)
}

pub(super) fn foes(cx: &mut Context<'_>, page: Page) -> Flow {
    let fight = cx.fill(Form::Foes(page), read_foes)?;
    script::run(cx, &fight, &Scope::room(cx))
}

/// The last room holds a boss if the level has any and none was met, which only the player knows.
pub(super) fn boss(cx: &mut Context<'_>) -> Flow {
    if cx.state.run.level.boss_met {
        return Ok(());
    }
    let fight = cx.fill(Form::Boss, read_foes)?;
    script::run_when_quiet(cx, &fight, &Scope::room(cx))
}

pub(super) fn card(cx: &mut Context<'_>, called: &Text) -> Flow<Option<Arc<Creature>>> {
    // `Giant Rat 5 HP` needs no form.
    if let Some(parts) = pattern!(r"(?i)^(.+?),? +(\d+) ?hp$").captures(called) {
        return Ok(read_card(&format!("{} | {}", &parts[1], &parts[2]), called)?.map(Arc::new));
    }
    Ok(cx.fill(Form::Card(called.clone()), |text| read_card(text, called))?.map(Arc::new))
}

/// Does what the player says a row does. Returns false if they say nothing.
pub(super) fn row(cx: &mut Context<'_>, page: Page, scope: &Scope) -> Flow<bool> {
    let row = cx.fill(Form::Row(page), read_row)?;
    super::tables::apply(cx, &row, scope).map(|()| !row.script.is_empty())
}

/// Does what a manoeuvre, an interrupt or armour does besides, if anything.
pub(super) fn special(cx: &mut Context<'_>, name: &Text, rider: &Script, scope: &Scope) -> Flow {
    if rider.is_empty() { Ok(()) } else { run_or_ask(cx, Occasion::Special, name, Some(rider), scope) }
}

/// Runs a script, or shows words that the rules cannot apply and asks what came of them.
pub(super) fn run_or_ask(
    cx: &mut Context<'_>,
    occasion: Occasion,
    title: &Text,
    script: Option<&Script>,
    scope: &Scope,
) -> Flow {
    if let Some(script) = script.filter(|script| !script.is_prose()) {
        return script::run(cx, script, scope);
    }
    let words: Text = script.map(Script::to_string).unwrap_or_default().into();
    if !words.is_empty() {
        cx.tell(Event::Told(words.clone()));
    }
    let script = cx.fill(Form::Outcome { occasion, title: title.clone(), words }, outcome)?;
    script::run(cx, &script, scope)
}

/// Asks once for the treasure of all those whose cards leave it to the player.
pub(super) fn loot(cx: &mut Context<'_>, dead: &[Foe]) -> Flow {
    let words = |foe: &Foe| match &foe.card.treasure {
        Some(Special(script)) if script.is_prose() => Some(format!("{}: {script}", foe.name)),
        None if !cx.codex.creatures.contains_key(&foe.card.id) => Some(foe.name.to_string()),
        _ => None,
    };
    let cards: Vec<_> = dead.iter().filter_map(words).collect();
    if cards.is_empty() {
        return Ok(());
    }
    let script = cx.fill(Form::Loot(cards.join("; ").into()), finds)?;
    script::run_when_quiet(cx, &script, &Scope::room(cx))
}
