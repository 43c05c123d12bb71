use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
        // Old maps are most of a late campaign, and change only on the stairs.
        let same_maps = self.state.campaign.maps == next.state.campaign.maps;
        let [from, to] = [self, next].map(|snapshot| {
            let mut snapshot = snapshot.clone();
            snapshot.state.campaign.maps.retain(|_| !same_maps);
            snapshot.to_json()
        });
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
