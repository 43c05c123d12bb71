//! Proves a lair fair, by reading it and then by playing the real rules through every state that matters.

mod audit;
mod luck;
mod puzzles;
mod search;
mod signs;
mod stakes;
#[cfg(test)]
mod tests;
mod useful_acts;

use std::collections::HashSet;

pub use puzzles::graph;

use search::{Move, Search};

use crate::codex::lair::{Lair, LairEnding, Part};
use crate::codex::{Codex, Fault, Id};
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
    pub faults: Vec<Fault>,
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
        let search = Search::run(codex, id, most_states);
        let free = freely_reached(lair);
        let access = |site: &Id| match (search.attained.has_site(site), search.is_complete) {
            (true, _) if free.contains(site) => Access::Reachable,
            (true, _) => Access::Conditional,
            (false, true) => Access::Unreachable,
            (false, false) => Access::Unknown,
        };
        let walkthrough = |ending: &Id| search.walkthrough(ending).map(|moves| commands(lair, &moves));
        let mut proof = Self {
            lair,
            states: search.states(),
            is_complete: search.is_complete,
            endings: lair.endings.iter().map(|(id, ending)| (id, ending, walkthrough(id))).collect(),
            places: lair.sites.keys().map(|site| (site, access(site))).collect(),
            faults: audit::audit(codex, lair),
        };
        for (part, noun, moves) in search.loose_nouns() {
            let message = format!("`{noun}` is marked, but nothing in reach answers to it {}", after(lair, &moves));
            proof.faults.push(lair.fault(part, &format!("{{{noun}}}"), message));
        }
        for (part, moves) in search.repeated_rewards() {
            let message = format!("a reward can be earned again and again, first {}", after(lair, &moves));
            proof.faults.push(lair.fault(&part, "", message).fix("guard it with a flag, or make it an action"));
        }
        if search.is_complete {
            proof.conclude(codex, &search);
        } else {
            let message = format!("{} is not proved: it passes the limit of {most_states} states", lair.name);
            proof.faults.push(lair.fault(&Part::Whole, "", message).fix("simplify it, or raise `--max-states`"));
        }
        proof
    }

    /// What can only be said once every state has been seen.
    fn conclude(&mut self, codex: &Codex, search: &Search<'_>) {
        let lair = self.lair;
        for (id, ..) in self.endings.iter().filter(|(.., walkthrough)| walkthrough.is_none()) {
            let message = format!("the ending `{id}` cannot be reached");
            self.faults.push(lair.fault(&Part::Ending(**id), "", message));
        }
        for (id, _) in self.places.iter().filter(|(_, access)| *access == Access::Unreachable) {
            self.faults.push(lair.fault(&Part::Site(**id), "", format!("the place `{id}` cannot be reached")));
        }
        if let Some(moves) = search.dead_end() {
            let fault = lair.fault(&Part::Whole, "", format!("there is no way to a victory {}", after(lair, &moves)));
            self.faults.push(fault.fix("leave a way on, or declare it with `unwinnable_if`"));
        }
        self.faults.extend(puzzles::unsolved(codex, lair, &search.attained));
    }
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
