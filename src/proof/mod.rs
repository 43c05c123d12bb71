//! Proves a lair fair, by reading it and then by playing the real rules through every state that matters.

mod advice;
mod attained;
mod audit;
mod causes;
mod clues;
mod luck;
mod nouns;
mod perils;
mod prose;
mod puzzles;
mod search;
mod signs;
mod stakes;
#[cfg(test)]
mod tests;
mod useful_acts;

use std::collections::HashSet;

pub use advice::Advice;
pub use puzzles::graph;

use causes::Causes;
use search::{Kit, Move, Search, part_of};
use serde::Serialize;

use crate::codex::lair::{Lair, LairEnding, Part};
use crate::codex::notation::{Fact, Measure};
use crate::codex::{Codex, Fault, Id, Severity};
use crate::state::Act;
use crate::text;

/// How many states a lair may have, unless more are asked for.
pub const MOST_STATES: usize = 200_000;

pub struct Proof<'c> {
    pub lair: &'c Lair,
    pub states: usize,
    /// False if the search met its limit, so that nothing is proved.
    pub is_complete: bool,
    /// Each ending, with the shortest commands that reach it.
    pub endings: Vec<(&'c Id, &'c LairEnding, Option<Vec<String>>)>,
    pub places: Vec<(&'c Id, Access)>,
    /// Each place, with each description that it gives.
    pub looks: Vec<(&'c Id, Vec<Look>)>,
    /// Causes come before what follows from them, and warnings last.
    pub faults: Vec<Fault>,
    pub advice: Vec<Advice>,
}

#[derive(Serialize)]
pub struct Look {
    pub text: String,
    /// The shortest that lead to it.
    pub commands: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Access {
    Reachable,
    /// Behind a lock, darkness or a hidden way.
    Conditional,
    Unreachable,
    /// The search met its limit first.
    Unknown,
}

impl<'c> Proof<'c> {
    pub fn of(codex: &'c Codex, id: &Id, most_states: usize) -> Self {
        let lair = &*codex.lairs[id];
        let search = Search::run(codex, id, most_states, Kit::Whole);
        let free = freely_reached(lair);
        let access = |site: &Id| match (search.attained.sites.contains(site), search.is_complete) {
            (true, _) if free.contains(site) => Access::Reachable,
            (true, _) => Access::Conditional,
            (false, true) => Access::Unreachable,
            (false, false) => Access::Unknown,
        };
        let walkthrough = |ending: &Id| search.walkthrough(ending).map(|moves| commands(lair, &moves));
        let look = |(prose, moves): (&[&crate::codex::Text], Vec<&Move>)| Look {
            text: text::lair::unmarked(&text::joined(prose.iter().copied(), " ")),
            commands: commands(lair, &moves),
        };
        let victories = lair.endings.iter().filter(|(_, ending)| ending.victory);
        let winning: Vec<_> = victories.filter_map(|(id, _)| search.walkthrough(id)).flatten().collect();
        let causes = Causes::of(codex, lair);
        let mut proof = Self {
            lair,
            states: search.states(),
            is_complete: search.is_complete,
            endings: lair.endings.iter().map(|(id, ending)| (id, ending, walkthrough(id))).collect(),
            places: lair.sites.keys().map(|site| (site, access(site))).collect(),
            looks: lair.sites.keys().map(|site| (site, search.looks(site).into_iter().map(look).collect())).collect(),
            faults: [causes.plain(), audit::audit(codex, lair)].concat(),
            advice: advice::advice(codex, lair, &winning),
        };
        if search.is_complete {
            proof.conclude(codex, &causes, &search);
            proof.faults.extend(clues::check(codex, lair, &search, &winning));
            proof.faults.extend(search.has_a_victory().then(|| perils::check(codex, id, lair, &search)).flatten());
            proof.faults.extend(assumed_light(codex, id, &winning, most_states));
            proof.faults.extend(search.has_a_victory().then(|| assumed_level(codex, id, most_states)).flatten());
        } else {
            let message = format!("{} is not proved: it passes the limit of {most_states} states", lair.name);
            proof.faults.push(lair.fault(&Part::Whole, "", message).fix("simplify it, or raise `--max-states`"));
        }
        for (part, noun, moves) in search.loose_nouns() {
            let message = format!("`{noun}` is marked, but nothing in reach answers to it {}", after(lair, &moves));
            proof.faults.push(lair.fault(part, &format!("{{{noun}}}"), message));
        }
        for (part, moves) in search.repeated_rewards() {
            let message = format!("a reward can be earned again and again, first {}", after(lair, &moves));
            proof.faults.push(lair.fault(&part, "", message).fix("guard it with a flag, or make it an action"));
        }
        proof.faults.extend(prose::check(codex, lair));
        proof
    }

    pub fn errors(&self) -> usize {
        self.faults.iter().filter(|fault| fault.severity == Severity::Error).count()
    }

    /// What can only be said once every state has been seen.
    fn conclude(&mut self, codex: &Codex, causes: &Causes<'c>, search: &Search<'_>) {
        let (lair, attained) = (self.lair, &search.attained);
        let mut unexplained = Vec::new();
        self.faults.extend(causes.kept_apart(attained));
        for (id, ending, _) in self.endings.iter().filter(|it| it.2.is_none() && causes.has_a_way_out()) {
            match causes.of_ending(id, ending, attained) {
                Some(cause) => self.faults.push(cause),
                None => unexplained.push(causes.unreached(id, ending, attained)),
            }
        }
        self.faults.extend(puzzles::unsolved(codex, lair, attained));
        for (id, _) in self.places.iter().filter(|(_, access)| *access == Access::Unreachable) {
            self.faults.push(lair.fault(&Part::Site(**id), "", format!("the place `{id}` cannot be reached")));
        }
        self.faults.extend(unexplained.into_iter().chain(causes.unfinished_quests(attained)));
        // With no victory at all, every state is a dead end, and the cause has been told.
        if let Some(moves) = search.dead_end().filter(|_| search.has_a_victory()) {
            let part = moves.last().map_or(Part::Whole, |last| part_of(lair, &last.at, &last.act));
            let key = moves.last().map(|last| key_of(lair, &part, last)).unwrap_or_default();
            let fault = lair.fault(&part, &key, format!("there is no way to a victory {}", after(lair, &moves)));
            self.faults.push(fault.fix("leave a way on, or declare it with `unwinnable_if`"));
        }
    }
}

/// The key of a part that a move runs.
fn key_of(lair: &Lair, part: &Part, made: &Move) -> String {
    match (&made.act, part) {
        (_, Part::Site(site)) if *site != made.at => "do".into(),
        (Act::Go(heading), _) => format!("exits.{}", heading.word()),
        (Act::Do(_), _) => "actions".into(),
        (Act::To(verb, _), _) => format!("on.{}", <&str>::from(verb)),
        (Act::With(one, _), Part::Prop(to)) if lair.props[to].gifts.contains_key(one) => format!("gifts.{one}"),
        (Act::With(one, _), Part::Prop(_)) => format!("tries.{one}"),
        (Act::Ask(..), _) => "topics".into(),
        _ => String::new(),
    }
}

/// The lantern can be sold, lost or burnt out, so a lair that needs a light must have one.
fn assumed_light(codex: &Codex, id: &Id, winning: &[&Move], most_states: usize) -> Option<Fault> {
    let lair = &*codex.lairs[id];
    let asks_for_light =
        |(_, _, conditions): &(Part, Vec<&crate::codex::Script>, Vec<&crate::codex::notation::Condition>)| {
            conditions.iter().flat_map(|it| it.facts()).any(|(fact, _)| *fact == Fact::Lit)
        };
    let dark = winning.iter().find(|made| lair.sites[&made.at].dark).map(|made| (Part::Site(made.at), "dark"));
    let (part, key) = dark.or_else(|| Some((lair.parts().into_iter().find(asks_for_light)?.0, "lit")))?;
    let unlit = (!lair.leave_pack && !winning.is_empty()).then(|| Search::run(codex, id, most_states, Kit::Unlit))?;
    let message = "a victory needs a light, and the only one is the starting kit's, which may be lost or burnt out";
    let fault = lair.fault(&part, key, message).fix("put a `light` in the lair, where it can be had without one");
    (unlit.is_complete && !unlit.has_a_victory()).then_some(fault)
}

/// The search's adventurer is of the highest level, so a lair that asks must be searched at its own too.
fn assumed_level(codex: &Codex, id: &Id, most_states: usize) -> Option<Fault> {
    let lair = &*codex.lairs[id];
    let part = search::parts_that_ask(codex, lair, &[Measure::Level]).into_iter().next()?;
    let own = Search::run(codex, id, most_states, Kit::OwnLevel);
    let message = format!("an adventurer of level {} has no way to a victory", lair.level.unwrap_or(1));
    let fault = lair.fault(&part, "level", message).fix("ask for less, or raise the lair's `level`");
    (own.is_complete && !own.has_a_victory()).then_some(fault)
}

/// The places that take no light, key or discovery to reach.
fn freely_reached(lair: &Lair) -> HashSet<&Id> {
    let (mut reached, mut frontier) = (HashSet::new(), vec![&lair.start]);
    while let Some(id) = frontier.pop() {
        let is_open = |site: &&crate::codex::lair::Site| !site.dark || *id == lair.start;
        if let Some(site) = lair.sites.get(id).filter(is_open).filter(|_| reached.insert(id)) {
            frontier.extend(site.exits.values().filter(|it| !it.hidden && it.lock.is_none()).map(|it| &it.to));
        }
    }
    reached
}

fn commands(lair: &Lair, moves: &[&Move]) -> Vec<String> {
    let command = |it: &&Move| {
        let typed = text::lair::command(&it.act, |prop| lair.name_of(prop).to_lowercase());
        match text::joined(&it.asides, "; ") {
            asides if asides.is_empty() => typed,
            asides => format!("{typed} ({asides})"),
        }
    };
    moves.iter().map(command).collect()
}

fn after(lair: &Lair, moves: &[&Move]) -> String {
    if moves.is_empty() { "at the start".into() } else { format!("after: {}", commands(lair, moves).join(", ")) }
}
