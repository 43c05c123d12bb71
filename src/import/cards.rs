//! A creature's card, from its cells.

use anyhow::{Context as _, Result};

use super::Report;
use super::part::Record;
use super::shelve::Entry;
use crate::codex::notation::{Effect, pattern};
use crate::codex::{Creature, Id, Script, Section};
use crate::reader::cards::{self, Interrupt};
use crate::reader::{Context, Names, Voice, name_case};
use crate::text::joined;

fn name(card: &Record) -> String {
    name_case(card.get(&["name", "creature"]))
}

pub fn learn_name(card: &Record, names: &mut Names) {
    names.creatures.add(&name(card), &name(card));
}

/// The creatures that a script names as foes, on any branch.
pub fn fought_in(script: &Script) -> Vec<Id> {
    let foes = |effect: &Effect| if let Effect::Fight { foes, .. } = effect { foes.clone() } else { Vec::new() };
    script.all_effects().into_iter().flat_map(|effect| foes(effect)).map(|foe| foe.noun.id).collect()
}

/// Cards of one name and several levels are each kept under their level too, which is how a lair finds them.
pub fn entries(creatures: &[(Creature, &String)], report: &mut Report) -> Vec<Entry> {
    let mut entries = Vec::<Entry>::new();
    for (card, file) in creatures {
        let has_kin = creatures.iter().any(|(other, _)| other.id == card.id && other.level != card.level);
        let by_level = card.level.filter(|_| has_kin).map(|level| Id::of(&format!("{} level {level}", card.id)));
        let ids: Vec<_> =
            [card.id].into_iter().chain(by_level).filter(|id| entries.iter().all(|it| it.id != *id)).collect();
        if ids.is_empty() {
            report.warnings.push(format!("{file}: two cards are called {}; the first is used", card.id));
        }
        for id in ids {
            match Entry::of(Section::Creature, id, card, file) {
                Ok(entry) => entries.push(entry),
                Err(why) => report.skip(&format!("{file}, {}", card.name), &why),
            }
        }
    }
    entries
}

/// A cell that cannot be read costs that cell: it joins the card's words, and `odd` says why. Only HP is needed.
pub fn read(card: &Record, names: &Names, bosses: &[Id], odd: &mut Vec<String>) -> Result<Creature> {
    let number = |headings: &[&str]| match card.get(headings) {
        cell if cards::is_none(cell) => Ok(None),
        cell => pattern!(r"(?i)^(?:l|level )?\+?(\d+)(?:\.0+)?(?: *[hx]p)?$")
            .captures(cell)
            .and_then(|parts| parts[1].parse::<i32>().ok())
            .map(Some)
            .with_context(|| format!("its {} is `{cell}`, which is no number", headings[0])),
    };
    let (name, id) = (name(card), Id::of(&name(card)));
    anyhow::ensure!(!id.is_empty(), "it has no name");
    let kind = card.get(&["category", "type"]);
    if !cards::is_none(kind) && cards::creature_type(kind).is_none() {
        odd.push(format!("its type is `{kind}`, which is none that the rules know"));
    }
    let mut figure = |headings| number(headings).map_err(|why: anyhow::Error| odd.push(why.to_string())).ok().flatten();
    let mut creature = Creature {
        id,
        name: name.into(),
        text: card.get(&["flavour", "flavor", "description", "text"]).into(),
        level: figure(&["level"]).and_then(|level| level.try_into().ok()),
        kind: cards::creature_type(kind),
        hp: number(Record::HP)?.context("it has no HP")?,
        xp: figure(&["xp", "experience"]),
        shift: figure(&["shift", "shift-points"]),
        boss: bosses.contains(&id),
        ..Creature::default()
    };
    let lists = card.0.iter().filter(|(heading, _)| pattern!("(?i)^man(oe|e)uv").is_match(heading));
    for line in lists.flat_map(|(_, list)| cards::interrupt_lines(list)) {
        match cards::manoeuvre(line) {
            Some(manoeuvre) => creature.manoeuvres.push(manoeuvre),
            None => creature.unread_lines.push(line.into()),
        }
    }
    for line in cards::interrupt_lines(card.get(&["interrupt", "interrupts"])) {
        match cards::interrupt(line) {
            Some(Interrupt::Read(block)) => creature.interrupts.push(block),
            Some(Interrupt::OnEitherDie(block)) => creature.unsure_interrupts.push(block),
            None => creature.unread_lines.push(line.into()),
        }
    }
    odd.extend(creature.unread_lines.iter().map(|line| format!("cannot read `{line}`")));
    let notes = odd.iter().map(|why| format!("(Left to you: {why}.)"));
    creature.text = joined([creature.text.to_string()].into_iter().chain(notes), " ").into();
    let manoeuvres: Vec<_> = creature.manoeuvres.iter().map(|it| it.name.to_string()).collect();
    let printed = |headings| Some(card.get(headings)).filter(|cell| !cell.is_empty());
    let special = |voice, cell| cards::special(&Context { manoeuvres: &manoeuvres, ..Context::of(names, voice) }, cell);
    creature.mishap = printed(&["mishap"]).map(|cell| special(Voice::Mishap, cell));
    creature.prime = printed(&["prime"]).map(|cell| special(Voice::Prime, cell));
    creature.treasure = printed(&["treasure", "loot"]).map(|cell| cards::treasure(names, cell));
    creature.within_limits()?;
    Ok(creature)
}
