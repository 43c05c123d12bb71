//! All that a fight with one foe can come to, apart from HP: its situations, and the steps between them.

use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexSet;

use super::probe::{self, Probe, StepEnd, Tree};
use super::survey::{self, Survey};
use super::{Effort, MOST_HP, Obstacle, Opening};
use crate::codex::notation::Side;
use crate::codex::{Codex, Creature, Enrage, Id};
use crate::dice::MOST_POINTS;
use crate::rules::fight::strike;
use crate::state::{Modifier, State};

/// Steps are probed at so much HP that nobody falls, and nobody is healed to the full.
const PROBING_HP: i32 = MOST_POINTS / 2;
/// Effects that have piled up this high can go on piling up.
const MOST_MODIFIERS: usize = 10;

/// An index into a graph's nodes.
pub type NodeId = usize;
pub const WON: NodeId = 0;
const LOST: NodeId = 1;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Won,
    Roll(Vec<Edge>),
    Choice(Vec<NodeId>),
    /// A foe's turn goes one way at or under some HP, and another above it.
    Rage {
        at: usize,
        enraged: NodeId,
        calm: NodeId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub to: NodeId,
    pub change: HpChange,
    /// The bits of an `f64`, so that nodes that are the same can be found by hashing.
    chance: u64,
}

impl Edge {
    fn certain(to: NodeId, change: HpChange) -> Self {
        Self { to, change, chance: 1.0_f64.to_bits() }
    }

    pub fn chance(self) -> f64 {
        f64::from_bits(self.chance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HpChange {
    None,
    Lose(usize),
    Heal { by: usize, up_to: usize },
    FoeLoses(usize),
    FoeHeals { by: usize, up_to: usize },
}

/// Where a fight stands after its opening step.
#[derive(Clone, Copy)]
pub struct Opened {
    pub node: NodeId,
    pub hp: usize,
    pub foe_hp: usize,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub opening: Tree<Opened>,
}

impl Graph {
    /// The opening step is probed at the real HP, so it may do anything.
    pub fn of(codex: &Codex, state: &State, opening: &Opening, effort: Effort<'_>) -> Result<Self, Obstacle> {
        let survey = Survey::of(codex, state)?;
        let card = state.foes()[survey.foe].card.clone();
        let mut probe = Probe::new(codex, survey.foe, effort);
        let mut builder = Builder {
            codex,
            survey,
            baseline: state.adventurer().baseline_hp,
            card,
            nodes: vec![Node::Won, Node::Roll(Vec::new())],
            known: HashMap::default(),
            situations: HashMap::default(),
            gear: IndexSet::new(),
            unprobed: Vec::new(),
        };
        let opening = probe.explore(state, opening, &mut |ending| builder.start(ending.state))?;
        while let Some((node, state)) = builder.unprobed.pop() {
            builder.nodes[node] = builder.step(&mut probe, state)?;
        }
        Ok(Self { nodes: builder.nodes, opening })
    }
}

/// Everything but HP that the rest of a fight depends on.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    round: u32,
    turn: [bool; 3],
    attacks: [i32; 2],
    stance: ([bool; 4], u8),
    modifiers: [Vec<Modifier>; 2],
    readings: Vec<i32>,
    gear: usize,
}

/// The stats and things that only the opening step can change.
type Gear = ([i32; 3], Vec<(Id, u8)>);

/// A state to probe, with its gear's number.
type Waiting = (State, usize);

struct Builder<'a> {
    codex: &'a Codex,
    survey: Survey,
    /// The real figures, which the probed states do not have.
    baseline: i32,
    card: Arc<Creature>,
    nodes: Vec<Node>,
    known: HashMap<Node, NodeId>,
    situations: HashMap<Situation, NodeId>,
    gear: IndexSet<Gear>,
    unprobed: Vec<(NodeId, Waiting)>,
}

impl Builder<'_> {
    fn start(&mut self, mut state: State) -> Result<Opened, Obstacle> {
        if let Some(node) = verdict(&state) {
            return Ok(Opened { node, hp: 1, foe_hp: 1 });
        }
        let (adventurer, hp, foe_hp) = (state.adventurer(), state.run.hp, state.foes()[self.survey.foe].hp);
        if hp > MOST_HP || adventurer.baseline_hp != self.baseline || Survey::of(self.codex, &state)? != self.survey {
            return Err(Obstacle::Effect);
        }
        let things = state.run.pack.each(survey::matters).map(|(_, it)| (it.item.id, it.dents)).collect();
        let (gear, _) =
            self.gear.insert_full(([adventurer.shift, adventurer.discipline, adventurer.precision], things));
        state.campaign.adventurer.baseline_hp = MOST_POINTS;
        // Rage is a node of its own, and XP would only bring a level too late to matter.
        let enrage = self.card.enrage.map(|enrage| Enrage { percent: 0, ..enrage });
        let card = Arc::new(Creature { hp: MOST_POINTS, xp: Some(0), enrage, ..Creature::clone(&self.card) });
        if let Some(fight) = &mut state.run.fight {
            fight.foes[self.survey.foe].card = card;
        }
        Ok(Opened { node: self.situation(state, gear)?, hp: hp as usize, foe_hp: foe_hp as usize })
    }

    /// The node for a state, which is put by to be probed if it is the first of its situation.
    fn situation(&mut self, mut state: State, gear: usize) -> Result<NodeId, Obstacle> {
        let readings = self.survey.readings(self.codex, &state);
        let run = &mut state.run;
        let Some(fight) = &mut run.fight else { return Ok(WON) };
        let foe = &mut fight.foes[self.survey.foe];
        if run.modifiers.len().max(foe.modifiers.len()) > MOST_MODIFIERS {
            return Err(Obstacle::TooLarge);
        }
        (run.hp, foe.hp, fight.round) = (PROBING_HP, PROBING_HP, self.survey.fold(fight.round));
        let situation = Situation {
            round: fight.round,
            turn: [fight.foes_first, fight.adventurer_has_acted, fight.foes_have_acted],
            attacks: [run.attacks, foe.attacks],
            stance: ([foe.announced, foe.interrupted, foe.winding_up, foe.enraged], foe.guarding),
            modifiers: [run.modifiers.clone(), foe.modifiers.clone()],
            readings,
            gear,
        };
        Ok(*self.situations.entry(situation).or_insert_with(|| {
            self.unprobed.push((self.nodes.len(), (state, gear)));
            self.nodes.push(Node::Roll(Vec::new()));
            self.nodes.len() - 1
        }))
    }

    fn step(&mut self, probe: &mut Probe<'_>, (mut state, gear): Waiting) -> Result<Node, Obstacle> {
        let tree = probe.explore(&state, &Opening::Nothing, &mut |ending| self.edge(ending, gear))?;
        let node = Node::Roll(self.edges(&tree));
        let fight = state.run.fight.as_mut().filter(|fight| fight.foes_are_next());
        match (strike::enraged_at(&self.card), fight.map(|fight| &mut fight.foes[self.survey.foe])) {
            (Some(at), Some(foe)) if !foe.enraged => {
                foe.enraged = true;
                Ok(Node::Rage { at: at as usize, enraged: self.situation(state, gear)?, calm: self.node(node) })
            }
            _ => Ok(node),
        }
    }

    /// An edge has one change of HP, so several make a chain.
    fn edge(&mut self, StepEnd { state, changes }: StepEnd, gear: usize) -> Result<Edge, Obstacle> {
        let to = verdict(&state).map_or_else(|| self.situation(state, gear), Ok)?;
        let mut edge = Edge::certain(to, HpChange::None);
        for (side, points) in changes.into_iter().rev() {
            let by = points.unsigned_abs() as usize;
            let change = match side {
                Side::Adventurer if points < 0 => HpChange::Lose(by),
                Side::Adventurer => HpChange::Heal { by, up_to: self.baseline as usize },
                Side::Foe if points < 0 => HpChange::FoeLoses(by),
                Side::Foe => HpChange::FoeHeals { by, up_to: self.card.hp as usize },
            };
            edge = Edge::certain(self.node(Node::Roll(vec![edge])), change);
        }
        Ok(edge)
    }

    /// Flattens rolls that follow rolls, and merges those that come to the same.
    fn edges(&mut self, tree: &Tree<Edge>) -> Vec<Edge> {
        match tree {
            Tree::Leaf(edge) => vec![*edge],
            Tree::Choice(options) if options.len() == 1 => self.edges(&options[0]),
            Tree::Choice(options) => {
                let options: Vec<_> = options.iter().map(|option| Node::Roll(self.edges(option))).collect();
                let options = options.into_iter().map(|option| self.node(option)).collect();
                vec![Edge::certain(self.node(Node::Choice(options)), HpChange::None)]
            }
            Tree::Roll(rolls) => {
                let mut edges = Vec::new();
                for (chance, tree) in rolls {
                    let scaled = |edge: Edge| Edge { chance: (edge.chance() * chance).to_bits(), ..edge };
                    edges.extend(self.edges(tree).into_iter().map(scaled));
                }
                edges.sort_unstable();
                let merged = |same: &[Edge]| Edge {
                    chance: same.iter().map(|it| it.chance()).sum::<f64>().to_bits(),
                    ..same[0]
                };
                edges.chunk_by(|a, b| (a.to, a.change) == (b.to, b.change)).map(merged).collect()
            }
        }
    }

    /// Nodes that are the same are one node, and one that only leads to another is none.
    fn node(&mut self, node: Node) -> NodeId {
        if let Node::Roll(edges) = &node
            && let [Edge { to, change: HpChange::None, .. }] = edges[..]
        {
            return to;
        }
        *self.known.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        })
    }
}

fn verdict(state: &State) -> Option<NodeId> {
    if state.run.hp <= 0 { Some(LOST) } else { probe::is_won(state).then_some(WON) }
}
