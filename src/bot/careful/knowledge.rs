//! What a seasoned player knows of the codex: each level's foes, and what its tables tend to bring.
//!
//! It is worked out when first wanted, and from the codex alone, so remembering it never changes an answer.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::appraisal::Prospect;
use super::pace::{self, MOST_PIPS, Melee, Pace};
use crate::codex::notation::{Condition, Faces, Fact};
use crate::codex::{Area, Codex, Id, Item, Noun, Script, Slot};
use crate::dice::Pair;
use crate::rules::adventurer::items;
use crate::state::State;

/// How many tables deep the bot looks, where a row rolls on another.
pub const MOST_NESTING: usize = 3;

pub struct Knowledge {
    surveys: Vec<OnceLock<LevelKnowledge>>,
    /// By the set of doubles that dispel a scroll, and then by the pips that can be turned.
    castings: Vec<[OnceLock<f64>; MOST_PIPS + 1]>,
}

impl Knowledge {
    pub fn of(codex: &Codex) -> Self {
        let surveys = codex.rules.depths.iter().map(|_| OnceLock::new()).collect();
        Self { surveys, castings: vec![Default::default(); 1 << 6] }
    }

    pub fn survey(&self, codex: &Codex, depth: u8) -> &LevelKnowledge {
        let depth = usize::from(depth).clamp(1, self.surveys.len());
        self.surveys[depth - 1].get_or_init(|| LevelKnowledge::of(codex, depth as u8))
    }

    pub fn casting_chance(&self, scroll: &Item, pips: i32) -> f64 {
        let dispels =
            scroll.dispel.iter().filter(|face| (1..=6).contains(*face)).fold(0, |set, face| set | 1 << (face - 1));
        *self.castings[dispels][(pips as usize).min(MOST_PIPS)].get_or_init(|| items::casting_chance(scroll, pips))
    }
}

/// One level of the dungeon.
pub struct LevelKnowledge {
    /// An ordinary adventurer of this depth, by whose needs the tables are judged.
    pub typical: State,
    /// That adventurer's ordinary fight.
    pub fight: Melee,
    /// The share of the blows of this level and the next that fall on a set of primary faces or a set of secondary.
    covered: Vec<[f64; 1 << 6]>,
    /// What this level's rooms and the quests ask the adventurer to have.
    asked_for: Vec<Noun>,
    /// The counts that the sheet shows here, and those of them that are better low.
    pub gauges: Vec<Id>,
    pub perils: Vec<Id>,
    /// By the table, and then by how much deeper the bot may look.
    pub tables: HashMap<Id, [OnceLock<Prospect>; MOST_NESTING]>,
}

impl LevelKnowledge {
    fn of(codex: &Codex, depth: u8) -> Self {
        let typical = typical_adventurer(codex, depth);
        let natives = codex.creatures.values().filter(|card| card.level == Some(depth) && !card.boss);
        let mut fights: Vec<_> =
            natives.map(|card| Melee::of([(0, Pace::against(codex, &typical, card, None))].into_iter())).collect();
        fights.sort_by(|a, b| a.toll.total_cmp(&b.toll));
        Self {
            fight: fights.get(fights.len() * 2 / 3).copied().unwrap_or_else(|| unknown_fight(&typical)),
            typical,
            covered: covered(blows(codex, depth)),
            asked_for: asked_for(codex, depth),
            gauges: codex.level(Area::Level(depth)).iter().flat_map(|level| level.gauges.keys().copied()).collect(),
            perils: codex.level(Area::Level(depth)).map(|level| level.perils.clone()).unwrap_or_default(),
            tables: codex.tables.keys().map(|id| (*id, Default::default())).collect(),
        }
    }

    pub fn share_covered(&self, primary: Faces, secondary: Faces) -> f64 {
        self.covered[primary.number()][secondary.number()]
    }

    pub fn asks_for(&self, item: &Item) -> bool {
        self.asked_for.iter().any(|noun| item.is(noun))
    }
}

fn typical_adventurer(codex: &Codex, depth: u8) -> State {
    let (mut state, level) = (State::default(), depth.min(codex.rules.ranks.len() as u8));
    let (adventurer, rank) = (&mut state.campaign.adventurer, codex.rules.rank(level));
    (adventurer.level, adventurer.xp) = (level, rank.xp);
    adventurer.apply_rank(rank, 1);
    let tier = codex.weapons.values().find_map(|weapon| weapon.tiers.iter().take(rank.tier.into()).next_back());
    adventurer.manoeuvres = tier.into_iter().flatten().take(rank.manoeuvres.into()).cloned().collect();
    state.run.hp = (adventurer.baseline_hp * 3 / 4).max(1);
    state.run.level.depth = depth;
    state
}

/// Where the creatures are in the player's book: four rounds, for an eighth of the adventurer's HP.
fn unknown_fight(typical: &State) -> Melee {
    let baseline = f64::from(typical.adventurer().baseline_hp);
    let rate = |damage| pace::Rate { hits: 0.5, damage };
    let foe = Pace { hp: baseline / 2.0, dealt: rate(baseline / 6.0), suffered: rate(baseline / 24.0), worst: 0.0 };
    Melee::of([(0, foe)].into_iter())
}

/// Some weight is spread over every pair, for the levels further down and the foes that the codex does not have.
fn blows(codex: &Codex, depth: u8) -> [[f64; 6]; 6] {
    let mut weights = [[0.3; 6]; 6];
    let near = codex.creatures.values().filter(|card| card.level.is_some_and(|it| it == depth || it == depth + 1));
    for Pair { primary, secondary } in near.flat_map(|card| &card.manoeuvres).map(|known| known.pair) {
        weights[usize::from(primary - 1)][usize::from(secondary - 1)] += 1.0;
    }
    let total: f64 = weights.as_flattened().iter().sum();
    weights.map(|row| row.map(|weight| weight / total))
}

fn covered(blows: [[f64; 6]; 6]) -> Vec<[f64; 1 << 6]> {
    let share = |primary: usize, secondary: usize| {
        let covers = |nth: &usize| (primary >> (nth / 6) | secondary >> (nth % 6)) & 1 == 1;
        (0..36).filter(covers).map(|nth| blows.as_flattened()[nth]).sum()
    };
    (0..1 << 6).map(|primary| std::array::from_fn(|secondary| share(primary, secondary))).collect()
}

fn asked_for(codex: &Codex, depth: u8) -> Vec<Noun> {
    let tables = Slot::of(Area::Level(depth)).into_iter().filter_map(|slot| codex.table(slot));
    let rows = || tables.clone().flat_map(|table| &table.rows);
    let actions = || rows().flat_map(|row| row.actions.iter().chain(&row.barrier));
    let hooks = codex.level(Area::Level(depth)).into_iter().flat_map(|level| level.on.values());
    let scripts = rows().map(|row| &row.script).chain(actions().map(|action| &action.script)).chain(hooks);
    let stages = codex.quests.values().flat_map(|quest| &quest.stages).map(|stage| &*stage.until);
    let mut conditions: Vec<&Condition> = actions().filter_map(|it| it.condition.as_deref()).chain(stages).collect();
    conditions.extend(scripts.flat_map(Script::conditions));
    let mut nouns = Vec::new();
    for fact in conditions.into_iter().flat_map(Condition::facts) {
        if let (Fact::Has(wanted), true) = fact
            && !nouns.contains(&wanted.noun)
        {
            nouns.push(wanted.noun.clone());
        }
    }
    nouns
}
