//! The careful bot. It weighs each option in hit points, by effects and numbers and never by names.
//!
//! Its answer depends only on the codex, the state and the prompt, so it can take over or be interrupted anywhere.
//! Where a deed takes two prompts (open the pack, then drink), both ask the same function what is to be done.

mod appraisal;
mod exploring;
mod fighting;
mod gear;
mod knowledge;
mod pace;
mod shopping;
#[cfg(test)]
mod tests;
mod training;
mod wardrobe;

use std::cell::OnceCell;
use std::mem::discriminant;
use std::sync::Arc;

use knowledge::{Knowledge, LevelKnowledge};
use pace::Melee;

use crate::codex::Codex;
use crate::rules::adventurer::favour;
use crate::rules::{Opt, Player, Prompt, Question, Reply};
use crate::state::State;

/// A call on a god rolls a D6, so more favour than this adds nothing.
const SURE_FAVOUR: i32 = 6;

#[derive(Clone)]
pub struct Careful {
    knowledge: Arc<Knowledge>,
    /// Picks the weapon and the background, so that a run of campaigns tries each in turn.
    seed: u64,
}

impl Careful {
    /// A bot for games played with this codex.
    pub fn new(codex: &Codex, seed: u64) -> Self {
        Self { knowledge: Arc::new(Knowledge::of(codex)), seed }
    }

    /// The same bot for another campaign, without reading the codex again.
    pub fn for_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// Whether HP is down to a quarter, or the foes' next blows could kill.
    pub fn is_death_near(&self, codex: &Codex, state: &State) -> bool {
        let judge = Judge::new(codex, state, &self.knowledge);
        state.adventurer().is_made() && (judge.health() <= 0.25 || judge.hp() <= judge.melee().worst)
    }
}

impl Player for Careful {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        match prompt {
            Prompt::Roll { .. } => Some(Reply::AppRolls),
            Prompt::Form(_) => None,
            Prompt::Choice { options: [_], .. } => Some(Reply::Pick(0)),
            Prompt::Choice { question: Question::Weapon, options } => {
                Some(Reply::Pick((self.seed % options.len() as u64) as usize))
            }
            Prompt::Choice { question: Question::Background, options } => {
                let weapons = codex.weapons.len().max(1) as u64;
                Some(Reply::Pick((self.seed / weapons % options.len() as u64) as usize))
            }
            Prompt::Choice { question, options } => {
                Judge::new(codex, state, &self.knowledge).choose(question, options).map(Reply::Pick)
            }
        }
    }
}

/// One look at the game. Each file of this module gives it an opinion on one part of play.
struct Judge<'a> {
    codex: &'a Codex,
    state: &'a State,
    knowledge: &'a Knowledge,
    melee: OnceCell<Melee>,
    /// What waiting at a door is worth, which is the same at every door.
    waiting: OnceCell<f64>,
}

impl<'a> Judge<'a> {
    fn new(codex: &'a Codex, state: &'a State, knowledge: &'a Knowledge) -> Self {
        Self { codex, state, knowledge, melee: OnceCell::new(), waiting: OnceCell::new() }
    }

    /// None where only the player's book or paper map has the answer.
    fn choose(&self, question: &Question, options: &[Opt]) -> Option<usize> {
        let find = |wanted: Opt| place_of(options, &wanted);
        let choice = match question {
            // It takes the reading that does it no favours.
            Question::IsMovement { .. } => find(Opt::No),
            Question::LeverWorked | Question::Survived | Question::RoomKind | Question::Continue(_) => return None,
            Question::Begin => {
                let is_undecided = self.state.settings().background.is_none() && self.state.run.outing.is_none();
                find(Opt::Backgrounds).filter(|_| is_undecided).or_else(|| find(Opt::Create))
            }
            Question::Difficulty => find(Opt::Difficulty(self.state.settings().difficulty)),
            Question::Learn { replacing } => self.learn(*replacing, options),
            Question::Swap => self.slot_to_swap().and_then(|slot| find(Opt::Forget(slot))),
            Question::Explore => self.explore(options),
            Question::Barred(_) => self.force(options).or_else(|| find(Opt::Back)),
            Question::Eat { stairs } => find(if self.eats(*stairs) { Opt::Yes } else { Opt::No }),
            Question::Pack => find(self.errand_in_pack().unwrap_or(Opt::Back)),
            Question::PackFull(thing) => self.make_space(thing, options),
            Question::Displace(armour) => self.displaced_by(armour).and_then(|worn| find(Opt::TakeOff(worn))),
            Question::Fight => self.fight(options),
            Question::Strike { foe, shift, .. } => self.strike(*foe, *shift, options),
            Question::Target(_) => find(Opt::Foe(self.melee().target)),
            Question::Offering(_) => find(self.offering().map_or(Opt::Back, Opt::Offer)),
            Question::Town => find(self.errand_in_town(options)),
            Question::At(place) => self.business(*place).and_then(find),
            Question::Sell { .. } => self.sell(options),
            Question::Walk | Question::FoeOrder => find(Opt::Back),
            // It never sets out for a lair. Handed a written one, it takes the fights and leaves the puzzles.
            Question::Retreat => find(if self.gives_up() { Opt::Yes } else { Opt::No }),
            Question::Threshold => find(Opt::Continue),
            Question::Roads | Question::Complete(_) | Question::Which => find(Opt::Back),
            Question::Gate | Question::Lair => return None,
            _ => best(options, |option| self.option_worth(option)).map(|(index, _)| index),
        };
        Some(choice.unwrap_or(0))
    }

    /// For the questions whose options speak for themselves.
    fn option_worth(&self, option: &Opt) -> Option<f64> {
        match option {
            Opt::Do(action) => Some(self.script_worth(&action.script)),
            Opt::Item(item) => Some(self.item_worth(item) + self.armour_gain(item)),
            Opt::Mend(index) => Some(self.item_worth(&self.state.run.pack.things[*index].item)),
            Opt::Enchant(index) => Some(f64::from(u8::from(self.state.run.pack.things[*index].worn))),
            Opt::Offer(index) => Some(-self.item_worth(&self.state.run.pack.things[*index].item)),
            Opt::God(god) => {
                Some(favour::points(self.codex, self.state, god)).filter(|&points| points < SURE_FAVOUR).map(f64::from)
            }
            _ => None,
        }
    }

    fn hp(&self) -> f64 {
        self.state.run.hp.into()
    }

    fn baseline(&self) -> f64 {
        self.state.adventurer().baseline_hp.max(1).into()
    }

    /// HP as a share of the baseline.
    fn health(&self) -> f64 {
        self.hp() / self.baseline()
    }

    fn survey(&self) -> &'a LevelKnowledge {
        // A rolled lair's foes go by the adventurer's level.
        let depth = if self.state.run.rolled.is_some() { self.state.adventurer().level } else { self.state.depth() };
        self.knowledge.survey(self.codex, depth)
    }

    fn melee(&self) -> &Melee {
        match &self.state.run.fight {
            Some(fight) => self.melee.get_or_init(|| Melee::in_progress(self.codex, self.state, fight)),
            None => &Melee::NONE,
        }
    }
}

/// Comparing the variants first spares most options a call.
fn place_of(options: &[Opt], wanted: &Opt) -> Option<usize> {
    options.iter().position(|option| discriminant(option) == discriminant(wanted) && option == wanted)
}

/// The place and worth of the first of the best, among those that have a worth.
fn best<T>(items: impl IntoIterator<Item = T>, mut worth: impl FnMut(T) -> Option<f64>) -> Option<(usize, f64)> {
    let mut best = None;
    for (place, item) in items.into_iter().enumerate() {
        if let Some(worth) = worth(item)
            && best.is_none_or(|(_, best)| worth > best)
        {
            best = Some((place, worth));
        }
    }
    best
}

/// The place of the best, if it is worth anything.
fn worthwhile<T>(items: impl IntoIterator<Item = T>, worth: impl FnMut(T) -> Option<f64>) -> Option<usize> {
    best(items, worth).filter(|&(_, worth)| worth > 0.01).map(|(index, _)| index)
}
