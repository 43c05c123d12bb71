use std::sync::Arc;

use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::state::{Exit, Room, State, Thing};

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
        blank_alike(&mut was.campaign.maps, &mut now.campaign.maps, Arc::default);
        blank_alike(&mut was.run.level.rooms, &mut now.run.level.rooms, Room::default);
        blank_alike(&mut was.run.level.exits, &mut now.run.level.exits, Exit::default);
        let nothing = Thing::new(Arc::default(), 0);
        blank_alike(&mut was.run.pack.things, &mut now.run.pack.things, || nothing.clone());
        blank_alike(&mut was.campaign.lockup, &mut now.campaign.lockup, || nothing.clone());
        let (from, to) = (from.to_json(), to.to_json());
        (json_patch::diff(&from, &to), json_patch::diff(&to, &from))
    }

    /// None if the patch is not one of this snapshot's.
    pub fn patched(&self, patch: &Patch) -> Option<Self> {
        let mut json = self.to_json();
        json_patch::patch(&mut json, patch).ok()?;
        Self::from_json(&json)
    }

    pub fn from_json(json: &Value) -> Option<Self> {
        Self::deserialize(json).ok().filter(|snapshot| snapshot.state.is_sound())
    }

    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("the state's maps all have text for keys")
    }
}

/// Blanks the places where two lists agree. Lists are compared place by place, so their patch stays the same.
fn blank_alike<T: PartialEq>(one: &mut [T], other: &mut [T], blank: impl Fn() -> T) {
    for (one, other) in one.iter_mut().zip(other).filter(|(one, other)| one == other) {
        (*one, *other) = (blank(), blank());
    }
}
