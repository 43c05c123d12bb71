use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{StepRecord, patch};
use crate::state::State;

/// The state between two actions, and how far the random stream has run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub state: State,
    pub position: u64,
}

impl Snapshot {
    /// The patch that leads to another snapshot, and the one that leads back.
    pub(super) fn patches_to(&self, next: &Self) -> (Patch, Patch) {
        // An action changes little, and what it leaves alone need not be turned into JSON and compared.
        let (mut from, mut to) = (self.clone(), next.clone());
        let (was, now) = (&mut from.state, &mut to.state);
        shorten_if_alike(&mut was.campaign.maps, &mut now.campaign.maps);
        shorten_if_alike(&mut was.campaign.lockup, &mut now.campaign.lockup);
        shorten_if_alike(&mut was.campaign.quests, &mut now.campaign.quests);
        shorten_if_alike(&mut was.run.pack.things, &mut now.run.pack.things);
        blank_if_alike(&mut was.campaign, &mut now.campaign);
        blank_if_alike(&mut was.run.level, &mut now.run.level);
        blank_alike_start(&mut was.run.level.rooms, &mut now.run.level.rooms);
        blank_alike_start(&mut was.run.level.exits, &mut now.run.level.exits);
        let (from, to) = (from.to_json(), to.to_json());
        (patch::between(&from, &to), patch::between(&to, &from))
    }

    /// The snapshot before some steps, which are the latest first. None if their patches are to another shape of state.
    pub(super) fn before(&self, steps: &[StepRecord]) -> Option<Self> {
        let mut json = self.to_json();
        steps.iter().try_for_each(|step| json_patch::patch_unsafe(&mut json, &step.back)).ok()?;
        Self::from_json(&json).filter(|snapshot| snapshot.to_json() == json)
    }

    /// Reads any shape that a release has written. This is where an older one is brought up to date.
    pub fn from_json(json: &Value) -> Option<Self> {
        Self::deserialize(json).ok().filter(|snapshot| snapshot.state.is_sound())
    }

    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("the state's maps all have text for keys")
    }
}

/// One is kept, since whatever holds an empty list may be left out of the JSON.
fn shorten_if_alike<T: PartialEq>(one: &mut Vec<T>, other: &mut Vec<T>) {
    if one == other {
        one.truncate(1);
        other.truncate(1);
    }
}

fn blank_if_alike<T: Default + PartialEq>(one: &mut T, other: &mut T) {
    if one == other {
        (*one, *other) = Default::default();
    }
}

/// Blanks the places at the start of two lists where they agree, which leaves the rest where they were.
fn blank_alike_start<T: Default + PartialEq>(one: &mut [T], other: &mut [T]) {
    for (one, other) in one.iter_mut().zip(other).take_while(|(one, other)| one == other) {
        (*one, *other) = Default::default();
    }
}
