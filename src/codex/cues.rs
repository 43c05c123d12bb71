//! A quick way to pass over the actions that cannot be on offer. The codex has dozens, and a room wants one or two.

use std::ops::RangeInclusive;
use std::sync::Arc;

use smallvec::SmallVec;

use super::notation::{Fact, Measure};
use super::{Action, Codex, Digests, Id};

#[derive(Debug, Default)]
pub(super) struct Cues {
    /// Those that need some feature, and the rest.
    in_rooms: Vec<Cue>,
    anywhere: Vec<Cue>,
}

impl Cues {
    pub fn of(codex: &Codex) -> Self {
        let mut cues = Vec::new();
        for (place, action) in codex.actions.values().enumerate() {
            match &action.condition {
                Some(condition) => cues.extend(condition.needs().map(|needs| Cue::of(place, needs))),
                None => cues.push(Cue::of(place, std::iter::empty())),
            }
        }
        let (anywhere, in_rooms) = cues.into_iter().partition(|cue| cue.features == 0);
        Self { in_rooms, anywhere }
    }
}

/// Some of what one alternative of an action's condition cannot hold without.
#[derive(Debug)]
struct Cue {
    action: usize,
    features: u64,
    depths: RangeInclusive<i32>,
    things: [Option<Digests>; 3],
}

impl Cue {
    fn of<'a>(action: usize, needs: impl Iterator<Item = &'a Fact>) -> Self {
        let (mut features, mut depths, mut things) = (0, i32::MIN..=i32::MAX, Vec::new());
        for fact in needs {
            match fact {
                Fact::Here(feature) => features |= bit(feature),
                Fact::Within(Measure::Depth, range) => depths = range.clone(),
                Fact::Has(wanted) if wanted.amount.plus > 0 => things.push(wanted.noun.digests),
                _ => {}
            }
        }
        Self { action, features, depths, things: std::array::from_fn(|nth| things.get(nth).copied()) }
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
        might_have: impl Fn(Digests) -> bool,
    ) -> impl Iterator<Item = &Arc<Action>> {
        let present = features.map(bit).fold(0, |bits, bit| bits | bit);
        let mut actions = SmallVec::<[usize; 8]>::new();
        let in_rooms = if present == 0 { &[] } else { &self.index.cues.in_rooms[..] };
        for cues in [&self.index.cues.anywhere[..], in_rooms] {
            for cue in cues {
                if cue.features & !present == 0
                    && cue.things.iter().all(|thing| thing.is_none_or(&might_have))
                    && cue.depths.contains(&depth.into())
                {
                    actions.push(cue.action);
                }
            }
        }
        actions.sort_unstable();
        actions.dedup();
        actions.into_iter().map(|place| &self.actions[place])
    }
}
