//! What a manoeuvre or a piece of armour would do for the adventurer, in a fight's first rounds.

use std::collections::HashMap;
use std::sync::Arc;

use super::probe::{Throws, throws};
use crate::codex::notation::{Manoeuvre, Written};
use crate::codex::{Codex, Creature, Item};
use crate::dice::{Dice, Pair};
use crate::rules::adventurer::pack;
use crate::rules::fight::strike::{self, Blow};
use crate::rules::{Opt, Question};
use crate::state::{Fight, Foe, State, Thing};

const PAIRS: f64 = 36.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    Manoeuvre {
        alone: Offence,
        /// With the other manoeuvres that the adventurer would know, if there are any.
        together: Option<Offence>,
    },
    Armour {
        /// The share of this level's blows that the piece covers.
        blocks: f64,
        /// How much less each blow would do on average than it does now, with the piece worn.
        saves: f64,
    },
}

/// Against a foe with no interrupts, taking the harder blow where there is a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offence {
    pub hit: f64,
    /// The mean over all attacks, misses included.
    pub damage: f64,
}

/// Whether an option is about a manoeuvre or a piece of armour.
pub fn is_gear(codex: &Codex, state: &State, option: &Opt) -> bool {
    matches!(option, Opt::Learn(_) | Opt::Forget(_)) || piece(codex, state, option).is_some()
}

fn piece(codex: &Codex, state: &State, option: &Opt) -> Option<Thing> {
    let thing = match option {
        Opt::Item(item) => Thing::new(item.clone(), 1),
        Opt::Buy(id) => Thing::new(codex.items[id].clone(), 1),
        &Opt::Wear(index) => state.run.pack.things[index].clone(),
        _ => return None,
    };
    thing.item.blocks.is_some().then_some(thing)
}

pub fn worth(codex: &Codex, state: &State, question: &Question, option: &Opt) -> Option<Worth> {
    let known = &state.adventurer().manoeuvres;
    match (option, question) {
        (Opt::Learn(new), &Question::Learn { replacing }) => {
            let kept = known.iter().enumerate().filter(|(index, _)| Some(*index) != replacing);
            let all: Vec<_> = kept.map(|(_, it)| it).chain([&**new]).cloned().collect();
            let together = (all.len() > 1).then(|| offence(codex, state, &all));
            Some(Worth::Manoeuvre { alone: offence(codex, state, &all[all.len() - 1..]), together })
        }
        (&Opt::Forget(old), _) => {
            Some(Worth::Manoeuvre { alone: offence(codex, state, &known[old..=old]), together: None })
        }
        _ => armour(codex, state, piece(codex, state, option)?),
    }
}

/// Mean damage. Many blows share their dice, so the ways that those can fall are kept.
#[derive(Default)]
struct Means(HashMap<Dice, Throws>);

impl Means {
    fn of(&mut self, blow: Blow) -> f64 {
        let damage = |faces: &[u8]| blow.damage(blow.dice.sum(faces), strike::shows_six(blow.dice, faces));
        let throws = self.0.entry(blow.dice.bare()).or_insert_with_key(|&dice| throws(dice));
        throws.iter().map(|(chance, faces)| chance * f64::from(damage(faces))).sum()
    }
}

/// The adventurer as they will meet the next fight. One who is still being made has the first rank's figures.
fn rested(codex: &Codex, state: &State) -> State {
    let mut state = super::arena(state);
    state.run.modifiers.retain(|modifier| !modifier.ends_with_fight());
    if !state.adventurer().is_made() {
        state.campaign.adventurer.apply_rank(codex.rules.rank(1), 1);
    }
    state
}

fn offence(codex: &Codex, state: &State, manoeuvres: &[Written<Manoeuvre>]) -> Offence {
    let (mut state, foe) = (rested(codex, state), Foe::default());
    state.campaign.adventurer.manoeuvres = manoeuvres.to_vec();
    let shift = strike::adventurer_shift(codex, &state, &foe, 1);
    let mut means = Means::default();
    let best = |roll| {
        let blows = strike::strikes(manoeuvres, roll, shift).map(|it| Blow::struck(codex, &state, &foe, it, 1, false));
        blows.map(|blow| means.of(blow)).reduce(f64::max)
    };
    let hits: Vec<_> = Pair::all().filter_map(best).collect();
    Offence { hit: hits.len() as f64 / PAIRS, damage: hits.iter().sum::<f64>() / PAIRS }
}

fn armour(codex: &Codex, state: &State, piece: Thing) -> Option<Worth> {
    let (block, _) = piece.block()?;
    let now = rested(codex, state);
    let blows = level_blows(codex, &now);
    let over_blows = |measure: &mut dyn FnMut(&Foe, &Manoeuvre) -> f64| {
        let total: f64 = blows.iter().map(|(rolls, foe, manoeuvre)| rolls * measure(foe, manoeuvre)).sum();
        total / blows.iter().map(|blow| blow.0).sum::<f64>()
    };
    let mut means = Means::default();
    let mut taken = |state: &State| over_blows(&mut |foe, manoeuvre| means.of(Blow::suffered(state, foe, manoeuvre)));
    let wearing = |displaced: Option<usize>| {
        let mut state = now.clone();
        if let Some(index) = displaced {
            state.run.pack.things[index].worn = false;
        }
        state.run.pack.things.push(Thing { worn: true, ..piece.clone() });
        taken(&state)
    };
    let least = displaced(codex, &now, &piece.item).into_iter().map(wearing).fold(f64::MAX, f64::min);
    let blocks = over_blows(&mut |_, manoeuvre| f64::from(u8::from(block.covers(manoeuvre.pair))));
    Some(Worth::Armour { blocks, saves: taken(&now) - least })
}

/// Each way of making room for a piece.
fn displaced(codex: &Codex, state: &State, item: &Item) -> Vec<Option<usize>> {
    let in_the_way = pack::in_the_way(codex, &state.run.pack, item);
    if in_the_way.is_empty() { vec![None] } else { in_the_way.into_iter().map(Some).collect() }
}

/// Each manoeuvre of this level's creatures, with the number of rolls that land it. Where the codex has none, as in a
/// book campaign, every pair stands in with a blow that no armour stops whole.
fn level_blows(codex: &Codex, state: &State) -> Vec<(f64, Foe, Manoeuvre)> {
    let (mut state, depth, mut blows) = (state.clone(), state.depth().max(1), Vec::new());
    for card in codex.creatures.values().filter(|card| card.level == Some(depth)) {
        let foe = Foe::new(Arc::<Creature>::clone(card));
        state.run.fight = Some(Fight { foes: vec![foe.clone()], ..Fight::default() });
        let shift = strike::foe_shift(codex, &state, 0, 1);
        let landed = || {
            Pair::ordinary().filter_map(|roll| strike::strongest(strike::within_reach(&card.manoeuvres, roll, shift)))
        };
        for manoeuvre in &card.manoeuvres {
            let rolls = landed().filter(|landed| std::ptr::eq(*landed, &**manoeuvre)).count();
            blows.push((rolls as f64, foe.clone(), Manoeuvre::clone(manoeuvre)));
        }
    }
    if blows.iter().all(|blow| blow.0 == 0.0) {
        let damage = Dice::fixed(super::MOST_HP);
        let blow = |pair| Manoeuvre {
            pair,
            name: "".into(),
            id: Default::default(),
            damage,
            element: None,
            rider: Default::default(),
        };
        blows = Pair::ordinary().map(|pair| (1.0, Foe::default(), blow(pair))).collect();
    }
    blows
}

/// Keeping every manoeuvre is worth the same as swapping one for itself.
pub fn as_things_stand(codex: &Codex, state: &State) -> Option<Offence> {
    let first = Opt::Learn(Box::new(state.adventurer().manoeuvres.first()?.clone()));
    match worth(codex, state, &Question::Learn { replacing: Some(0) }, &first)? {
        Worth::Manoeuvre { alone, together } => Some(together.unwrap_or(alone)),
        Worth::Armour { .. } => None,
    }
}
