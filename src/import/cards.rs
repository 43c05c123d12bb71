//! A creature's card, from its cells.

use anyhow::{Context as _, Result};

use super::part::Record;
use crate::codex::notation::{Effect, pattern};
use crate::codex::{Creature, Id, Script};
use crate::reader::cards::{self, Interrupt};
use crate::reader::{Context, Names, Voice, name_case};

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

pub fn read(card: &Record, names: &Names, bosses: &[Id]) -> Result<Creature> {
    let number = |headings: &[&str]| match card.get(headings) {
        cell if cards::is_none(cell) => Ok(None),
        cell => pattern!(r"(?i)^(?:l|level )?\+?(\d+)(?: *[hx]p)?$")
            .captures(cell)
            .and_then(|parts| parts[1].parse::<i32>().ok())
            .map(Some)
            .with_context(|| format!("its {} is `{cell}`, which is no number", headings[0])),
    };
    let (name, id) = (name(card), Id::of(&name(card)));
    anyhow::ensure!(!id.is_empty(), "it has no name");
    let mut creature = Creature {
        id,
        name: name.into(),
        text: card.get(&["flavour", "flavor", "description", "text"]).into(),
        level: number(&["level"])?.and_then(|level| level.try_into().ok()),
        kind: cards::creature_type(card.get(&["category", "type"])),
        hp: number(Record::HP)?.context("it has no HP")?,
        xp: number(&["xp", "experience"])?,
        shift: number(&["shift", "shift-points"])?,
        boss: bosses.contains(&id),
        ..Creature::default()
    };
    let lists = card.0.iter().filter(|(heading, _)| pattern!("(?i)^man(oe|e)uv").is_match(heading));
    for line in lists.flat_map(|(_, list)| cards::interrupt_lines(list)) {
        creature
            .manoeuvres
            .push(cards::manoeuvre(line).with_context(|| format!("cannot read the manoeuvre `{line}`"))?);
    }
    for line in cards::interrupt_lines(card.get(&["interrupt", "interrupts"])) {
        match cards::interrupt(line).with_context(|| format!("cannot read the interrupt `{line}`"))? {
            Interrupt::Read(block) => creature.interrupts.push(block),
            Interrupt::OnEitherDie(block) => creature.unsure_interrupts.push(block),
        }
    }
    let manoeuvres: Vec<_> = creature.manoeuvres.iter().map(|it| it.name.to_string()).collect();
    let printed = |headings| Some(card.get(headings)).filter(|cell| !cell.is_empty());
    let special = |voice, cell| cards::special(&Context { manoeuvres: &manoeuvres, ..Context::of(names, voice) }, cell);
    creature.mishap = printed(&["mishap"]).map(|cell| special(Voice::Mishap, cell));
    creature.prime = printed(&["prime"]).map(|cell| special(Voice::Prime, cell));
    creature.treasure = printed(&["treasure", "loot"]).map(|cell| cards::treasure(names, cell));
    creature.within_limits()?;
    Ok(creature)
}
