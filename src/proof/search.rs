//! A breadth-first search of a lair's states, so the first way found to anything is a shortest.

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use super::luck::{Luck, Seen};
use super::puzzles::Attained;
use super::signs::MarkedProse;
use super::stakes::Stakes;
use super::useful_acts::UsefulActs;
use crate::codex::lair::{Lair, Part, Verb};
use crate::codex::{Codex, Id, Text};
use crate::dice::{MOST_POINTS, Stream};
use crate::rules::lair::Scene;
use crate::rules::{self, Context, Halt, rehearse};
use crate::state::{Act, DiceMode, Phase, Settings, State};

/// How many acts may be played for each state that the search is allowed, and the most ways that one act may go.
const WAYS_A_STATE: usize = 50;
const MOST_WAYS: usize = 5_000;

/// A state's number, in the order that it was found.
type Node = usize;

#[derive(Clone)]
pub struct Move {
    pub act: Act,
    pub asides: Vec<Text>,
}

/// The same reward, from the same act in the same place.
type Reward<'c> = (&'c Id, Act, Vec<&'static str>);

pub struct Search<'c> {
    lair: &'c Lair,
    pub is_complete: bool,
    pub attained: Attained,
    known: HashMap<Vec<i32>, Node>,
    /// How each state was first reached.
    parents: Vec<Option<(Node, Move)>>,
    /// The states that lead to each.
    sources: Vec<Vec<Node>>,
    frontier: VecDeque<(Node, State)>,
    endings: HashMap<Id, (Node, Move)>,
    /// The states that are one move from a victory.
    winning: Vec<Node>,
    /// The states that the author has declared lost.
    forgiven: HashSet<Node>,
    /// Each time that a reward came: from which state, to which, and how.
    rewards: IndexMap<Reward<'c>, Vec<(Node, Node, Move)>>,
    loose: IndexMap<(Part, String), (Node, Option<Move>)>,
}

impl<'c> Search<'c> {
    pub fn run(codex: &'c Codex, id: &Id, most_states: usize) -> Self {
        let lair = &*codex.lairs[id];
        let stakes = Stakes::of(codex, lair);
        let (useful_acts, mut signs) = (UsefulActs::of(lair, &stakes), MarkedProse::of(lair));
        let mut search = Self {
            lair,
            is_complete: true,
            attained: Attained::default(),
            known: HashMap::new(),
            parents: Vec::new(),
            sources: Vec::new(),
            frontier: VecDeque::new(),
            endings: HashMap::new(),
            winning: Vec::new(),
            forgiven: HashSet::new(),
            rewards: IndexMap::new(),
            loose: IndexMap::new(),
        };
        let mut player = Rehearsal { codex, id, stakes: &stakes, runs: most_states.saturating_mul(WAYS_A_STATE) };
        for (state, _) in player.outcomes(&newcomer(codex, id, &stakes), None) {
            search.reach(&player, state, None);
        }
        while let Some((node, state)) = search.frontier.pop_front() {
            let Some(scene) = Scene::of(codex, &state) else { continue };
            let reach: Vec<_> = scene.reach().into_iter().map(|(id, _)| id).collect();
            search.attained.note(&scene, &reach);
            for loose in signs.loose(&scene, &reach) {
                search.loose.entry(loose).or_insert((node, None));
            }
            for act in useful_acts.acts(&stakes, &scene, &reach) {
                for (next, seen) in player.outcomes(&state, Some(&act)) {
                    search.follow(&mut player, (node, scene.at), &act, next, seen);
                }
            }
            if search.states() > most_states || player.runs == 0 {
                search.is_complete = false;
                break;
            }
        }
        search.is_complete &= player.runs > 0;
        search
    }

    fn follow(&mut self, player: &mut Rehearsal<'_>, (from, at): (Node, &'c Id), act: &Act, next: State, seen: Seen) {
        let made = Move { act: act.clone(), asides: seen.asides.clone() };
        for noun in &seen.loose {
            self.loose.entry((part_of(self.lair, at, act), noun.clone())).or_insert((from, Some(made.clone())));
        }
        self.attained
            .note_deeds(next.campaign.lairs.values().flat_map(|it| &it.done).filter(|_| matches!(act, Act::With(..))));
        let mut onward = vec![(next, made.clone())];
        if onward[0].0.run.outing.is_none() {
            let ending = seen.ending.as_ref().map(|ending| &self.lair.endings[ending]);
            self.endings
                .extend(seen.ending.filter(|it| !self.endings.contains_key(it)).zip(Some((from, made.clone()))));
            // Where there is no victory to be had, getting home will do.
            if ending.is_some_and(|it| it.victory) || self.lair.endings.values().all(|it| !it.victory) {
                self.winning.push(from);
            }
            if ending.is_some_and(|it| it.victory && !it.stays_open) {
                return;
            }
            let mut outside = onward.remove(0).0;
            outside.set_out_for(*player.id);
            let back = Move { asides: [made.asides.as_slice(), &["and come back".into()]].concat(), ..made.clone() };
            onward.extend(player.outcomes(&outside, None).into_iter().map(|(state, _)| (state, back.clone())));
        }
        for (state, made) in onward {
            let to = self.reach(player, state, Some((from, made.clone())));
            self.sources[to].push(from);
            if !seen.rewards().is_empty() && !matches!(act, Act::Just(Verb::Hunt | Verb::Sell) | Act::Buy(_)) {
                self.rewards.entry((at, act.clone(), seen.rewards().to_vec())).or_default().push((from, to, made));
            }
        }
    }

    fn reach(&mut self, player: &Rehearsal<'_>, state: State, parent: Option<(Node, Move)>) -> Node {
        let scene = Scene::of(player.codex, &state);
        let mut key = scene.map(|scene| player.stakes.key(&scene)).unwrap_or_default();
        let is_dead = state.phase() == Phase::Over;
        key.push(is_dead.into());
        let node = self.parents.len();
        let known = *self.known.entry(key).or_insert(node);
        if known == node {
            let has_won = || rules::lair::endings_reached(player.codex, &state, player.id).iter().any(|it| it.victory);
            let is_declared =
                |it: Scene<'_, '_>| self.lair.unwinnable_if.as_deref().is_some_and(|lost| it.allows(Some(lost)));
            self.forgiven.extend((scene.is_some_and(is_declared) || has_won()).then_some(node));
            self.parents.push(parent);
            self.sources.push(Vec::new());
            self.frontier.extend((!is_dead).then_some((node, state)));
        }
        known
    }

    pub fn states(&self) -> usize {
        self.parents.len()
    }

    fn moves<'s>(&'s self, node: Node, last: Option<&'s Move>) -> Vec<&'s Move> {
        let steps = std::iter::successors(self.parents[node].as_ref(), |(from, _)| self.parents[*from].as_ref());
        let mut moves: Vec<_> = last.into_iter().chain(steps.map(|(_, made)| made)).collect();
        moves.reverse();
        moves
    }

    /// Whether each state can lead to one of these.
    fn leading_to(&self, goals: impl IntoIterator<Item = Node>) -> Vec<bool> {
        let (mut leads, mut frontier) = (vec![false; self.states()], Vec::from_iter(goals));
        while let Some(node) = frontier.pop() {
            if !std::mem::replace(&mut leads[node], true) {
                frontier.extend(&self.sources[node]);
            }
        }
        leads
    }

    pub fn walkthrough(&self, ending: &Id) -> Option<Vec<&Move>> {
        self.endings.get(ending).map(|(node, last)| self.moves(*node, Some(last)))
    }

    /// The shortest way to a state that is cut off from every victory.
    pub fn dead_end(&self) -> Option<Vec<&Move>> {
        let can_win = self.leading_to(self.winning.iter().copied());
        (0..self.states()).find(|node| !can_win[*node] && !self.forgiven.contains(node)).map(|it| self.moves(it, None))
    }

    /// Each reward that can lead back to itself, once for each part of the lair.
    pub fn repeated_rewards(&self) -> IndexMap<Part, Vec<&Move>> {
        let mut repeated = IndexMap::new();
        for ((at, act, _), times) in &self.rewards {
            let leads = self.leading_to(times.iter().map(|(from, ..)| *from));
            if let Some((from, _, made)) = times.iter().find(|(_, to, _)| leads[*to]) {
                repeated.entry(part_of(self.lair, at, act)).or_insert_with(|| self.moves(*from, Some(made)));
            }
        }
        repeated
    }

    pub fn loose_nouns(&self) -> Vec<(&Part, &str, Vec<&Move>)> {
        let mut told = HashSet::new();
        let firsts = self.loose.iter().filter(|((_, noun), _)| told.insert(noun));
        firsts.map(|((part, noun), (node, last))| (part, &**noun, self.moves(*node, last.as_ref()))).collect()
    }
}

/// The part of the lair that most likely holds an act's script.
fn part_of(lair: &Lair, at: &Id, act: &Act) -> Part {
    let combination = match act {
        Act::With(one, other) => lair.combinations.iter().find(|(_, it)| it.joins(one, other)),
        _ => None,
    };
    match (combination, act.props().last()) {
        (Some((id, _)), _) => Part::Combination(*id),
        (_, Some(prop)) => Part::Prop(*prop),
        _ => Part::Site(*at),
    }
}

/// A new adventurer with the starting kit, past the tutorial, who can neither level up nor run out of HP.
fn newcomer(codex: &Codex, id: &Id, stakes: &Stakes<'_>) -> State {
    let mut state = State::new("", Settings { dice: DiceMode::Own, ..Settings::default() });
    // Even if the codex is too bare to finish making one, what there is will do.
    rules::act(&mut Context::new(codex, &mut state, &mut Stream::new(0, 0), &mut Luck::new(stakes))).ok();
    let adventurer = &mut state.campaign.adventurer;
    (adventurer.level, adventurer.baseline_hp) = (codex.rules.ranks.len() as u8, MOST_POINTS);
    adventurer.manoeuvres.clear();
    let lair = &codex.lairs[id];
    state.run.pack.things.retain(|_| !lair.leave_pack);
    state.set_out_for(*id);
    state.campaign.lairs.values_mut().for_each(|progress| progress.lessons = lair.tutorial.len());
    state
}

struct Rehearsal<'a> {
    codex: &'a Codex,
    id: &'a Id,
    stakes: &'a Stakes<'a>,
    /// How many more times an act may be played.
    runs: usize,
}

impl Rehearsal<'_> {
    /// Every state that an act, or with none the arrival, can lead to.
    fn outcomes(&mut self, state: &State, act: Option<&Act>) -> Vec<(State, Seen)> {
        let (mut luck, mut stream, mut outcomes) = (Luck::new(self.stakes), Stream::new(0, 0), Vec::new());
        for _ in 0..self.runs.min(MOST_WAYS) {
            self.runs -= 1;
            let mut next = state.clone();
            next.run.hp = MOST_POINTS;
            if let Ok(()) | Err(Halt::Finished) =
                rehearse(&mut Context::new(self.codex, &mut next, &mut stream, &mut luck), act)
            {
                outcomes.push((next, std::mem::take(&mut luck.seen)));
            }
            if !luck.turn() {
                return outcomes;
            }
        }
        self.runs = 0;
        outcomes
    }
}
