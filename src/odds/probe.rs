//! Runs one step of a fight with every way that its dice can fall, and every choice in it.

use std::collections::{BTreeMap, HashMap};

use super::{Effort, Obstacle, Opening};
use crate::codex::Codex;
use crate::codex::notation::Side;
use crate::dice::{Dice, Die, Pair, Stream};
use crate::rules::fight::{Strike, strike};
use crate::rules::{Context, Event, Halt, Opt, Player, Prompt, Question, Reason, Reply};
use crate::state::State;

/// The most rolls and choices in one step.
const MOST_ANSWERS: usize = 12;

#[derive(Clone, Debug)]
pub enum ProbeAnswer {
    Pick(Opt),
    Faces(Vec<u8>),
}

impl ProbeAnswer {
    pub fn reply(&self, prompt: Prompt<'_>) -> Option<Reply> {
        match (self, prompt) {
            (Self::Pick(pick), Prompt::Choice { options, .. }) => {
                options.iter().position(|option| option == pick).map(Reply::Pick)
            }
            (Self::Faces(faces), Prompt::Roll { .. }) => Some(Reply::Faces(faces.clone())),
            _ => None,
        }
    }
}

/// Whether an option is one that can be taken round after round.
pub fn is_swordplay(option: &Opt) -> bool {
    matches!(option, Opt::Attack(_) | Opt::Bash(_) | Opt::Continue)
}

pub fn is_won(state: &State) -> bool {
    state.run.hp > 0 && !state.faces_a_foe()
}

#[derive(Clone)]
pub enum Tree<L> {
    Leaf(L),
    Roll(Vec<(f64, Self)>),
    Choice(Vec<Self>),
}

/// One way for a step to end, with each change of HP on the way, in order.
pub struct StepEnd {
    pub state: State,
    pub changes: Vec<(Side, i32)>,
}

pub struct Probe<'a> {
    codex: &'a Codex,
    effort: Effort<'a>,
    /// Never drawn from: every roll is answered.
    stream: Stream,
    /// The foe whose HP is followed.
    foe: usize,
    throws: HashMap<Dice, Throws>,
}

/// Faces, each with the chance of all those that it stands for.
pub type Throws = Vec<(f64, Vec<u8>)>;

type Leaves<'f, L> = dyn FnMut(StepEnd) -> Result<L, Obstacle> + 'f;

impl<'a> Probe<'a> {
    pub fn new(codex: &'a Codex, foe: usize, effort: Effort<'a>) -> Self {
        Self { codex, effort, stream: Stream::new(0, 0), foe, throws: HashMap::new() }
    }

    pub fn explore<L: Clone>(
        &mut self,
        state: &State,
        opening: &Opening,
        leaf: &mut Leaves<'_, L>,
    ) -> Result<Tree<L>, Obstacle> {
        StepSearch { probe: self, state, opening, answers: opening.answers().to_vec(), strikes: Vec::new(), leaf }
            .branch()
    }
}

struct StepSearch<'s, 'a, L> {
    probe: &'s mut Probe<'a>,
    state: &'s State,
    opening: &'s Opening,
    answers: Vec<ProbeAnswer>,
    /// A strike goes the same way whichever roll it was shifted from, if that leaves as much Shift spare.
    strikes: Vec<(Strike, Tree<L>)>,
    leaf: &'s mut Leaves<'s, L>,
}

impl<L: Clone> StepSearch<'_, '_, L> {
    /// Runs the step with the answers so far, and follows each answer to the prompt that it stops at.
    fn branch(&mut self) -> Result<Tree<L>, Obstacle> {
        let Probe { codex, effort, stream, foe, .. } = &mut *self.probe;
        if effort.probes == 0 || effort.is_stopped() || self.answers.len() > MOST_ANSWERS {
            return Err(Obstacle::TooLarge);
        }
        effort.probes -= 1;
        let mut state = self.state.clone();
        let hp = [state.run.hp, state.foes()[*foe].hp];
        let mut run = ProbePlayer { answers: self.answers.iter(), foe: *foe, hp, changes: Vec::new(), fork: None };
        let flow = self.opening.play(&mut Context::new(codex, &mut state, stream, &mut run));
        let ProbePlayer { fork, changes, .. } = run;
        match fork {
            Some(Fork::Throw(dice)) => {
                let known = self.probe.throws.entry(dice).or_insert_with(|| throws(dice)).clone();
                self.roll(known)
            }
            Some(Fork::FoeAttack(foe)) => self.roll(foe_attacks(self.probe.codex, &state, foe)),
            Some(Fork::Choice(options)) => {
                options.into_iter().map(|option| self.pick(option)).collect::<Result<_, _>>().map(Tree::Choice)
            }
            Some(Fork::Blocked(obstacle)) => Err(obstacle),
            None if matches!(flow, Ok(()) | Err(Halt::Finished)) || is_won(&state) => {
                (self.leaf)(StepEnd { state, changes }).map(Tree::Leaf)
            }
            None => Err(Obstacle::Effect),
        }
    }

    fn roll(&mut self, throws: Throws) -> Result<Tree<L>, Obstacle> {
        let follow = |(chance, faces)| Ok((chance, self.follow(ProbeAnswer::Faces(faces))?));
        throws.into_iter().map(follow).collect::<Result<_, _>>().map(Tree::Roll)
    }

    fn pick(&mut self, option: Opt) -> Result<Tree<L>, Obstacle> {
        let Opt::Strike(strike) = option else { return self.follow(ProbeAnswer::Pick(option)) };
        let Self { probe, state, .. } = self;
        let shift = state
            .run
            .fight
            .as_ref()
            .map_or(0, |fight| strike::adventurer_shift(probe.codex, state, &fight.foes[probe.foe], fight.round));
        let uses_spare = state.adventurer().knacks.iter().any(|knack| !knack.spare.is_empty());
        let strike = Strike { cost: if uses_spare { strike.spare(probe.codex, shift) } else { 0 }, ..strike };
        if let Some((_, tree)) = self.strikes.iter().find(|(known, _)| *known == strike) {
            return Ok(tree.clone());
        }
        let tree = self.follow(ProbeAnswer::Pick(option))?;
        self.strikes.push((strike, tree.clone()));
        Ok(tree)
    }

    fn follow(&mut self, answer: ProbeAnswer) -> Result<Tree<L>, Obstacle> {
        self.answers.push(answer);
        let tree = self.branch();
        self.answers.pop();
        tree
    }
}

enum Fork {
    Throw(Dice),
    FoeAttack(usize),
    Choice(Vec<Opt>),
    Blocked(Obstacle),
}

/// Gives its answers, and then stops at the next prompt and notes how that could go.
struct ProbePlayer<'a> {
    answers: std::slice::Iter<'a, ProbeAnswer>,
    foe: usize,
    hp: [i32; 2],
    changes: Vec<(Side, i32)>,
    fork: Option<Fork>,
}

impl Player for ProbePlayer<'_> {
    fn reply(&mut self, _: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        if let Some(answer) = self.answers.next() {
            return answer.reply(prompt);
        }
        self.fork = Some(match prompt {
            Prompt::Roll { reason: &Reason::FoeAttack(foe), .. } => Fork::FoeAttack(foe),
            Prompt::Roll { dice, .. } => Fork::Throw(dice),
            Prompt::Choice { question: Question::Fight, options } => {
                Fork::Choice(options.iter().filter(|option| is_swordplay(option)).cloned().collect())
            }
            Prompt::Choice { question: Question::Strike { .. } | Question::Boon(_) | Question::Decide(_), options } => {
                Fork::Choice(options.to_vec())
            }
            Prompt::Choice { question: Question::IsMovement { .. }, .. } => Fork::Choice(vec![Opt::No]),
            _ if is_won(state) => return None,
            Prompt::Choice { .. } => Fork::Blocked(Obstacle::Effect),
            Prompt::Form(_) => Fork::Blocked(Obstacle::LeftToPlayer),
        });
        None
    }

    fn hear(&mut self, _: &Codex, state: &State, _: u8, _: Event) {
        let now = [(Side::Adventurer, state.run.hp), (Side::Foe, state.foes()[self.foe].hp)];
        for ((side, now), before) in now.into_iter().zip(&mut self.hp) {
            let change = now - std::mem::replace(before, now);
            match self.changes.last_mut() {
                Some((last, sum)) if *last == side && sum.signum() == change.signum() => *sum += change,
                _ if change != 0 => self.changes.push((side, change)),
                _ => {}
            }
        }
    }
}

/// One throw for each sum, with a six and without, which is all that the rules read. A D66 has all its pairs.
pub fn throws(dice: Dice) -> Throws {
    let mut throws = vec![(1.0, Vec::new())];
    for _ in 0..dice.count {
        let longer = throws.iter().flat_map(|(chance, faces)| {
            (1..=6).map(move |face| (chance / 6.0, faces.iter().copied().chain([face]).collect::<Vec<u8>>()))
        });
        throws = match dice.die {
            Die::D66 => longer.collect(),
            Die::D3 | Die::D6 | Die::Other(_) => {
                one_of_each(longer, |faces| (dice.sum(faces), strike::shows_six(dice, faces)))
            }
        };
    }
    throws
}

/// One roll for each thing that a foe's attack can turn out to be.
fn foe_attacks(codex: &Codex, state: &State, foe: usize) -> Throws {
    let shift = strike::foe_shift(codex, state, foe, state.run.fight.as_ref().map_or(1, |fight| fight.round));
    one_of_each(throws(Dice::D66).into_iter(), |faces| match Pair::new(faces[0], faces[1]) {
        special @ (Pair::MISHAP | Pair::PRIME) => Some(special),
        roll => {
            strike::strongest(strike::within_reach(&state.foes()[foe].card.manoeuvres, roll, shift)).map(|it| it.pair)
        }
    })
}

fn one_of_each<K: Ord>(throws: impl Iterator<Item = (f64, Vec<u8>)>, kind: impl Fn(&[u8]) -> K) -> Throws {
    let mut kinds = BTreeMap::new();
    for (chance, faces) in throws {
        kinds.entry(kind(&faces)).or_insert((0.0, faces)).0 += chance;
    }
    kinds.into_values().collect()
}
