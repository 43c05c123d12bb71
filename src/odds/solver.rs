//! Works out a graph's chance of winning at every pair of HP totals, from the lowest up.
//!
//! A *row* is a node's chances at one of the adventurer's totals and all of the foe's. A wound leads to a row that is
//! already known. Other steps stay among the rows in hand, and those of the rounds that repeat are gone over until
//! they settle. If the adventurer can be healed, all of that is repeated until it settles too.

use super::graph::{Edge, Graph, HpChange, Node, NodeId, Opened};
use super::probe::Tree;
use super::{Effort, MOST_HP, Obstacle};

/// A change so small that the figures have settled.
const SETTLED: f64 = 1e-12;
/// The most chances kept at once: 128 MB.
const MOST_KEPT: usize = 16 << 20;
/// What starting on a row costs, in multiplications.
const OVERHEAD: usize = 16;

pub fn solve(graph: &Graph, effort: Effort<'_>) -> Result<f64, Obstacle> {
    let mut starts = Vec::new();
    gather(&graph.opening, &mut starts);
    let mut solver = Solver::new(&graph.nodes, &starts, effort)?;
    let (repeating, early) = order(&graph.nodes);
    loop {
        let mut moved: f64 = 0.0;
        for hp in 1..=solver.height {
            while solver.sweep(&repeating, hp)? > SETTLED {}
            solver.sweep(&early, hp)?;
            moved = moved.max(solver.keep(hp));
        }
        if !solver.heals || moved <= SETTLED * 100.0 {
            return Ok(solver.chance(&graph.opening).clamp(0.0, 1.0));
        }
    }
}

fn gather(tree: &Tree<Opened>, starts: &mut Vec<Opened>) {
    match tree {
        Tree::Leaf(start) => starts.push(*start),
        Tree::Roll(rolls) => rolls.iter().for_each(|(_, tree)| gather(tree, starts)),
        Tree::Choice(options) => options.iter().for_each(|tree| gather(tree, starts)),
    }
}

struct Solver<'a> {
    nodes: &'a [Node],
    effort: Effort<'a>,
    /// The most HP that the adventurer, and the foe, can have.
    height: usize,
    width: usize,
    heals: bool,
    /// Each node's row in hand, from a foe with 1 HP up. As many certain wins come before it, for a foe with none.
    rows: Vec<Vec<f64>>,
    /// All the rows of each node that the fight starts at, or that the adventurer's wounds and healing lead to.
    kept: Vec<Vec<f64>>,
    spare: Vec<f64>,
}

impl<'a> Solver<'a> {
    fn new(nodes: &'a [Node], starts: &[Opened], effort: Effort<'a>) -> Result<Self, Obstacle> {
        let (mut height, mut width, mut heals, mut is_kept) = (1, 1, false, vec![false; nodes.len()]);
        for start in starts {
            (height, width, is_kept[start.node]) = (height.max(start.hp), width.max(start.foe_hp), true);
        }
        for edge in nodes.iter().flat_map(|node| if let Node::Roll(edges) = node { &edges[..] } else { &[] }) {
            match edge.change {
                HpChange::Lose(_) => is_kept[edge.to] = true,
                HpChange::Heal { up_to, .. } => (height, heals, is_kept[edge.to]) = (height.max(up_to), true, true),
                HpChange::FoeHeals { up_to, .. } => width = width.max(up_to),
                HpChange::None | HpChange::FoeLoses(_) => {}
            }
        }
        let rows_in_all = is_kept.iter().filter(|&&kept| kept).count() * height + 2 * nodes.len();
        if height.max(width) > MOST_HP as usize || rows_in_all * width > MOST_KEPT {
            return Err(Obstacle::TooLarge);
        }
        let kept = is_kept.into_iter().map(|kept| vec![0.0; if kept { height * width } else { 0 }]).collect();
        let spare = [vec![1.0; width], vec![0.0; width]].concat();
        let rows = vec![spare.clone(); nodes.len()];
        Ok(Self { nodes, effort, height, width, heals, rows, kept, spare })
    }

    /// Works out some nodes' rows afresh, and returns the most that any chance moved.
    fn sweep(&mut self, nodes: &[NodeId], hp: usize) -> Result<f64, Obstacle> {
        let (mut moved, mut row) = (0.0_f64, std::mem::take(&mut self.spare));
        for &node in nodes {
            let terms = self.fill(&mut row[self.width..], node, hp) * (self.width + OVERHEAD);
            self.effort.terms = self.effort.terms.checked_sub(terms as u64).ok_or(Obstacle::TooLarge)?;
            // One change is enough to need another sweep.
            if moved <= SETTLED {
                moved = distance(&row[self.width..], self.row(node));
            }
            std::mem::swap(&mut row, &mut self.rows[node]);
        }
        self.spare = row;
        if self.effort.is_stopped() { Err(Obstacle::TooLarge) } else { Ok(moved) }
    }

    /// Returns how many rows it read.
    fn fill(&self, row: &mut [f64], node: NodeId, hp: usize) -> usize {
        row.fill(0.0);
        match &self.nodes[node] {
            Node::Won => row.fill(1.0),
            Node::Rage { at, enraged, calm } => {
                let at = self.width.min(*at);
                row[..at].copy_from_slice(&self.row(*enraged)[..at]);
                row[at..].copy_from_slice(&self.row(*calm)[at..]);
            }
            Node::Choice(options) => {
                for &option in options {
                    row.iter_mut()
                        .zip(self.row(option))
                        .for_each(|(best, &it)| *best = if it > *best { it } else { *best });
                }
                return options.len();
            }
            Node::Roll(edges) => {
                self.add(row, edges, hp);
                return edges.len().max(1);
            }
        }
        1
    }

    fn add(&self, row: &mut [f64], edges: &[Edge], hp: usize) {
        let mut terms = Vec::<(f64, &[f64])>::new();
        for edge in edges {
            let (chance, to) = (edge.chance(), edge.to);
            match edge.change {
                HpChange::Lose(points) if points >= hp => {}
                HpChange::Lose(points) => terms.push((chance, self.kept_row(to, hp - points))),
                HpChange::Heal { by, up_to } if hp < up_to => {
                    terms.push((chance, self.kept_row(to, up_to.min(hp + by))))
                }
                HpChange::None | HpChange::Heal { .. } => terms.push((chance, self.row(to))),
                HpChange::FoeLoses(points) => terms.push((chance, &self.rows[to][self.width.saturating_sub(points)..])),
                HpChange::FoeHeals { by, up_to } => {
                    for (index, sum) in row.iter_mut().enumerate() {
                        *sum += chance * self.row(to)[(index + by).min(up_to - 1).max(index)];
                    }
                }
            }
        }
        // Four at a time, because reading and writing the sums is most of the work.
        let (fours, rest) = terms.as_chunks::<4>();
        for &[(p, a), (q, b), (r, c), (s, d)] in fours {
            for ((((sum, a), b), c), d) in row.iter_mut().zip(a).zip(b).zip(c).zip(d) {
                *sum += (p * a + q * b) + (r * c + s * d);
            }
        }
        for &(chance, next) in rest {
            row.iter_mut().zip(next).for_each(|(sum, next)| *sum += chance * next);
        }
    }

    fn row(&self, node: NodeId) -> &[f64] {
        &self.rows[node][self.width..]
    }

    fn kept_row(&self, node: NodeId, hp: usize) -> &[f64] {
        &self.kept[node][(hp - 1) * self.width..][..self.width]
    }

    /// Puts by the rows in hand, and returns the most that any chance differs from what was there.
    fn keep(&mut self, hp: usize) -> f64 {
        let mut moved: f64 = 0.0;
        for (kept, row) in self.kept.iter_mut().zip(&self.rows).filter(|(kept, _)| !kept.is_empty()) {
            let kept = &mut kept[(hp - 1) * self.width..][..self.width];
            let row = &row[self.width..];
            if self.heals {
                moved = moved.max(distance(kept, row));
            }
            kept.copy_from_slice(row);
        }
        moved
    }

    fn chance(&self, tree: &Tree<Opened>) -> f64 {
        match tree {
            Tree::Leaf(start) => self.kept_row(start.node, start.hp)[start.foe_hp - 1],
            Tree::Roll(rolls) => rolls.iter().map(|(chance, tree)| chance * self.chance(tree)).sum(),
            Tree::Choice(options) => options.iter().map(|tree| self.chance(tree)).fold(0.0, f64::max),
        }
    }
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, |most, it| if it > most { it } else { most })
}

/// The nodes that are in a loop or follow one, and the rest. Each comes after those whose rows in hand it reads,
/// as far as loops allow.
fn order(nodes: &[Node]) -> (Vec<NodeId>, Vec<NodeId>) {
    let reads = |node: &Node| match node {
        Node::Won => Vec::new(),
        Node::Roll(edges) => {
            edges.iter().filter(|it| !matches!(it.change, HpChange::Lose(_))).map(|it| it.to).collect()
        }
        Node::Choice(options) => options.clone(),
        Node::Rage { enraged, calm, .. } => vec![*enraged, *calm],
    };
    let reads: Vec<Vec<_>> = nodes.iter().map(reads).collect();
    let all = depth_first(&reads, 0..nodes.len());
    let mut place = vec![0; nodes.len()];
    all.iter().enumerate().for_each(|(index, &node)| place[node] = index);
    let place = &place;
    let loops = all.iter().flat_map(|&node| reads[node].iter().copied().filter(move |&to| place[to] >= place[node]));
    let mut repeats = vec![false; nodes.len()];
    depth_first(&reads, loops).into_iter().for_each(|node| repeats[node] = true);
    all.into_iter().partition(|&node| repeats[node])
}

/// All that can be reached from some nodes, each as the search leaves it.
fn depth_first(reads: &[Vec<NodeId>], from: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
    let (mut seen, mut order) = (vec![false; reads.len()], Vec::new());
    let mut stack: Vec<_> = from.map(|node| (node, false)).collect();
    while let Some((node, leaving)) = stack.pop() {
        if leaving {
            order.push(node);
        } else if !std::mem::replace(&mut seen[node], true) {
            stack.push((node, true));
            stack.extend(reads[node].iter().map(|&next| (next, false)));
        }
    }
    order
}
