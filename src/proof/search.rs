//! A breadth-first search of a lair's states, so the first way found to anything is a shortest.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use super::attained::Attained;
use super::luck::{Luck, Seen};
use super::signs::MarkedProse;
use super::stakes::Stakes;
use super::useful_acts::UsefulActs;
use crate::codex::lair::{Lair, Mention, Part, Verb};
use crate::codex::notation::{Fact, Measure};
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
    pub at: Id,
    pub act: Act,
    pub asides: Vec<Text>,
}

/// An act that can hurt, with the options that were picked in it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Peril {
    pub at: Id,
    pub act: Act,
    pub picks: Vec<Text>,
}

/// A state that leads on, and the index of the peril on the way.
type Source = (Node, Option<usize>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kit {
    Whole,
    /// The pack has no light. Such a search only asks whether there is a victory, and stops at the first.
    Unlit,
    /// The adventurer is of the lair's own level. This too stops at the first victory.
    OwnLevel,
}

/// The same reward, from the same act in the same place.
type Reward<'c> = (&'c Id, Act, Vec<&'static str>);

pub struct Search<'c> {
    lair: &'c Lair,
    pub is_complete: bool,
    pub attained: Attained<'c>,
    known: HashMap<Vec<i32>, Node>,
    /// How each state was first reached.
    parents: Vec<Option<(Node, Move)>>,
    /// Where each state is.
    places: Vec<Option<Id>>,
    /// The states that lead to each.
    sources: Vec<Vec<Source>>,
    frontier: VecDeque<(Node, State)>,
    endings: HashMap<Id, (Node, Move)>,
    /// The states that are one move from a victory.
    winning: Vec<Source>,
    /// Each with the first state that it was met in.
    pub perils: IndexMap<Peril, State>,
    /// The first state in which each place gave each of its descriptions.
    looks: IndexMap<(&'c Id, Vec<&'c Text>), Node>,
    /// The states that the author has declared lost.
    forgiven: HashSet<Node>,
    /// Each time that a reward came: from which state, to which, and how.
    rewards: IndexMap<Reward<'c>, Vec<(Node, Node, Move)>>,
    loose: IndexMap<(Part, String), (Node, Option<Move>)>,
}

impl<'c> Search<'c> {
    pub fn run(codex: &'c Codex, id: &Id, most_states: usize, kit: Kit) -> Self {
        let lair = &*codex.lairs[id];
        let stakes = Stakes::of(codex, lair);
        let (useful_acts, mut signs) = (UsefulActs::of(lair, &stakes), MarkedProse::of(lair));
        let asked = lair.endings.values().filter_map(|it| it.condition.as_deref()).flat_map(|it| it.facts());
        let mut search = Self {
            lair,
            is_complete: true,
            attained: Attained::watching(asked.map(|(fact, _)| fact).collect()),
            perils: IndexMap::new(),
            looks: IndexMap::new(),
            known: HashMap::new(),
            parents: Vec::new(),
            places: Vec::new(),
            sources: Vec::new(),
            frontier: VecDeque::new(),
            endings: HashMap::new(),
            winning: Vec::new(),
            forgiven: HashSet::new(),
            rewards: IndexMap::new(),
            loose: IndexMap::new(),
        };
        let weighing = parts_that_ask(codex, lair, &[Measure::Level, Measure::Hp]);
        let mut player = Rehearsal { codex, id, stakes: &stakes, runs: most_states.saturating_mul(WAYS_A_STATE) };
        for (state, _) in player.outcomes(&newcomer(codex, id, &stakes, kit), None) {
            search.attained.note_outcome(codex, &state);
            search.reach(&player, state, None);
        }
        while let Some((node, state)) = search.frontier.pop_front() {
            let Some(scene) = Scene::of(codex, &state) else { continue };
            let reach: Vec<_> = scene.reach().into_iter().map(|(id, _)| id).collect();
            search.attained.note(&scene, &reach);
            if scene.can_see() {
                search.looks.entry((scene.at, scene.prose(&scene.site.text))).or_insert(node);
            }
            for loose in signs.loose(&scene, &reach) {
                search.loose.entry(loose).or_insert((node, None));
            }
            for act in useful_acts.acts(&stakes, &scene, &reach) {
                let outcomes = player.outcomes(&state, Some(&act));
                // An act that luck lets off is as perilous as one that it does not.
                let perilous: Vec<_> =
                    outcomes.iter().filter(|it| it.1.is_perilous).map(|it| it.1.picks.clone()).collect();
                // So is one that may be kinder to this adventurer than to a real one.
                let weighs = !weighing.is_empty() && weighing.contains(&part_of(lair, scene.at, &act));
                for (next, seen) in outcomes {
                    let is_barred = matches!(act, Act::Go(_))
                        && next.run.outing.as_ref().is_some_and(|it| it.at == Some(*scene.at));
                    let peril = ((weighs && !is_barred) || perilous.contains(&seen.picks))
                        .then(|| search.note_peril(&scene, &act, &seen));
                    search.follow(&mut player, ((node, peril), &scene), &act, next, seen);
                }
            }
            if kit != Kit::Whole && search.has_a_victory() {
                break;
            }
            if search.states() > most_states || player.runs == 0 {
                search.is_complete = false;
                break;
            }
        }
        search.is_complete &= player.runs > 0;
        search
    }

    fn note_peril(&mut self, scene: &Scene<'_, '_>, act: &Act, seen: &Seen) -> usize {
        let entry = self.perils.entry(Peril { at: *scene.at, act: act.clone(), picks: seen.picks.clone() });
        let index = entry.index();
        entry.or_insert_with(|| scene.state.clone());
        index
    }

    fn follow(
        &mut self,
        player: &mut Rehearsal<'_>,
        (source, scene): (Source, &Scene<'c, '_>),
        act: &Act,
        next: State,
        seen: Seen,
    ) {
        let (from, at) = (source.0, scene.at);
        let made = Move { at: *at, act: act.clone(), asides: seen.asides.clone() };
        for noun in &seen.loose {
            self.loose.entry((part_of(self.lair, at, act), noun.clone())).or_insert((from, Some(made.clone())));
        }
        self.attained.note_outcome(player.codex, &next);
        let mut onward = vec![(next, made.clone())];
        if onward[0].0.run.outing.is_none() {
            self.attained.note_leaving(scene, seen.ending);
            let ending = seen.ending.as_ref().map(|ending| &self.lair.endings[ending]);
            self.endings
                .extend(seen.ending.filter(|it| !self.endings.contains_key(it)).zip(Some((from, made.clone()))));
            if ending.is_some_and(|it| it.victory) {
                self.winning.push(source);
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
            self.sources[to].push(source);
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
            self.places.push(scene.map(|scene| *scene.at));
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
                frontier.extend(self.sources[node].iter().map(|(from, _)| *from));
            }
        }
        leads
    }

    pub fn walkthrough(&self, ending: &Id) -> Option<Vec<&Move>> {
        self.endings.get(ending).map(|(node, last)| self.moves(*node, Some(last)))
    }

    /// The shortest way to a state that is cut off from every victory.
    pub fn dead_end(&self) -> Option<Vec<&Move>> {
        let can_win = self.leading_to(self.winning.iter().map(|(from, _)| *from));
        (0..self.states()).find(|node| !can_win[*node] && !self.forgiven.contains(node)).map(|it| self.moves(it, None))
    }

    /// The places that were reached with no act of some kind.
    pub fn places_without(&self, is_barred: impl Fn(&Act) -> bool) -> HashSet<Id> {
        let mut is_free = Vec::new();
        for parent in &self.parents {
            is_free.push(parent.as_ref().is_none_or(|(from, made)| is_free[*from] && !is_barred(&made.act)));
        }
        self.places.iter().zip(is_free).filter_map(|(place, is_free)| place.filter(|_| is_free)).collect()
    }

    pub fn has_a_victory(&self) -> bool {
        !self.winning.is_empty()
    }

    /// The perils, in order, on the way to a victory whose perils cost least.
    pub fn safest_way(&self, costs: &[u32]) -> Vec<usize> {
        let cost = |peril: Option<usize>| peril.map_or(0, |index| u64::from(costs[index]));
        // Backwards from the victories. Each state learns the step that it should take.
        let mut onward: Vec<Option<(Option<Node>, Option<usize>)>> = vec![None; self.states()];
        let mut frontier = BTreeMap::<u64, Vec<_>>::new();
        for &(from, peril) in &self.winning {
            frontier.entry(cost(peril)).or_default().push((from, None, peril));
        }
        while let Some((so_far, steps)) = frontier.pop_first() {
            for (node, next, peril) in steps {
                if onward[node].is_some() {
                    continue;
                }
                onward[node] = Some((next, peril));
                for &(from, peril) in self.sources[node].iter().filter(|(from, _)| onward[*from].is_none()) {
                    frontier.entry(so_far + cost(peril)).or_default().push((from, Some(node), peril));
                }
            }
        }
        let steps = std::iter::successors(onward.first().copied().flatten(), |(next, _)| onward[(*next)?]);
        steps.filter_map(|(_, peril)| peril).collect()
    }

    /// Each description that a place gives, with the shortest way to it.
    pub fn looks(&self, site: &Id) -> Vec<(&[&'c Text], Vec<&Move>)> {
        let own = self.looks.iter().filter(|((at, _), _)| *at == site);
        own.map(|((_, prose), node)| (&prose[..], self.moves(*node, None))).collect()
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

/// The parts with a condition on any of some measures.
pub fn parts_that_ask(codex: &Codex, lair: &Lair, measures: &[Measure]) -> Vec<Part> {
    let asks = |it: &Mention<'_>| matches!(it, Mention::Asks(Fact::Within(measure, _)) if measures.contains(measure));
    lair.survey(codex).into_iter().filter(|(_, mention)| asks(mention)).map(|(part, _)| part).collect()
}

/// The part of the lair that most likely holds an act's script.
pub fn part_of(lair: &Lair, at: &Id, act: &Act) -> Part {
    let combination = match act {
        Act::With(one, other) => lair.combinations.iter().find(|(_, it)| it.joins(one, other)),
        _ => None,
    };
    match (combination, act.props().last()) {
        (Some((id, _)), _) => Part::Combination(*id),
        (_, Some(prop)) => Part::Prop(*prop),
        _ if let Act::Go(heading) = act
            && let Some(route) = lair.sites[at].exits.get(heading).filter(|it| !it.leaves() && it.ambush.is_none())
            && !lair.sites[&route.to].script.is_prose() =>
        {
            Part::Site(route.to)
        }
        _ => Part::Site(*at),
    }
}

/// A new adventurer with the starting kit, past the tutorial, who cannot run out of HP, nor as a rule level up.
fn newcomer(codex: &Codex, id: &Id, stakes: &Stakes<'_>, kit: Kit) -> State {
    let mut state = State::new("", Settings { dice: DiceMode::Own, ..Settings::default() });
    // Even if the codex is too bare to finish making one, what there is will do.
    rules::act(&mut Context::new(codex, &mut state, &mut Stream::new(0, 0), &mut Luck::new(stakes))).ok();
    let (adventurer, lair) = (&mut state.campaign.adventurer, &codex.lairs[id]);
    let level = if kit == Kit::OwnLevel { lair.level.unwrap_or(1) } else { codex.rules.ranks.len() as u8 };
    (adventurer.level, adventurer.baseline_hp) = (level, MOST_POINTS);
    adventurer.manoeuvres.clear();
    state.run.pack.things.retain(|thing| !lair.leave_pack && (kit != Kit::Unlit || !thing.item.gives_light()));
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
