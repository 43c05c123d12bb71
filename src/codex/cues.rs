//! A quick way to pass over the actions that cannot be on offer. The codex has dozens, and a room wants one or two.

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use super::notation::{Fact, Measure, Several};
use super::{Action, Codex, Id};

#[derive(Debug, Default)]
pub(super) struct Cues {
    /// Those that need some feature, by its bit, and the rest.
    by_feature: Vec<Vec<Cue>>,
    anywhere: Vec<Cue>,
}

impl Cues {
    pub fn of(codex: &Codex) -> Self {
        let mut cues = Self { by_feature: (0..u64::BITS).map(|_| Vec::new()).collect(), anywhere: Vec::new() };
        for (place, action) in codex.actions.values().enumerate() {
            match &action.condition {
                Some(condition) => condition.alternatives().for_each(|facts| cues.add(Cue::of(place, facts))),
                None => cues.add(Cue::of(place, std::iter::empty())),
            }
        }
        cues
    }

    fn add(&mut self, cue: Cue) {
        self.by_feature.get_mut(cue.features.trailing_zeros() as usize).unwrap_or(&mut self.anywhere).push(cue);
    }
}

/// Some of what one alternative of an action's condition cannot hold without.
#[derive(Debug)]
struct Cue {
    action: usize,
    features: u64,
    depths: RangeInclusive<i32>,
    /// The digests of things carried. A name that may be a plural has several, and is left for the full test.
    things: Option<[u8; 3]>,
}

impl Cue {
    fn of<'a>(action: usize, facts: impl Iterator<Item = (&'a Fact, bool)>) -> Self {
        let (mut features, mut depths, mut things) = (0, i32::MIN..=i32::MAX, Vec::new());
        for (fact, _) in facts.filter(|&(_, wanted)| wanted) {
            match fact {
                Fact::Here(feature) => features |= bit(feature),
                Fact::Within(Measure::Depth, range) => depths = range.clone(),
                Fact::Has(Several { amount, noun, .. }) if amount.plus > 0 && noun.forms().count() == 1 => {
                    things.push(noun.id.digest());
                }
                _ => {}
            }
        }
        let things = things.first().map(|first| std::array::from_fn(|nth| *things.get(nth).unwrap_or(first)));
        Self { action, features, depths, things }
    }
}

fn bit(feature: &Id) -> u64 {
    1 << (feature.digest() % 64)
}

impl Codex {
    /// The actions, less most of those that ask for another depth, a feature that is not here or a thing not carried.
    #[inline]
    pub fn likely_actions<'f>(
        &self,
        depth: u8,
        features: impl Iterator<Item = &'f Id>,
        might_have: impl Fn(u8) -> bool,
    ) -> impl Iterator<Item = &Arc<Action>> {
        let (present, mut actions) = (features.map(bit).fold(0, |bits, bit| bits | bit), SmallVec::<[usize; 8]>::new());
        let mut follow = |cues: &[Cue]| {
            for cue in cues {
                let is_carried = cue.things.is_none_or(|[a, b, c]| might_have(a) & might_have(b) & might_have(c));
                if is_carried && cue.features & !present == 0 && cue.depths.contains(&depth.into()) {
                    actions.push(cue.action);
                }
            }
        };
        follow(&self.index.cues.anywhere);
        let mut unseen = present;
        while let Some(cues) = self.index.cues.by_feature.get(unseen.trailing_zeros() as usize) {
            follow(cues);
            unseen &= unseen - 1;
        }
        actions.sort_unstable();
        actions.dedup();
        actions.into_iter().map(|place| &self.actions[place])
    }
}
