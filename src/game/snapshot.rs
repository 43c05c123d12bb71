use std::collections::BTreeMap;

use json_patch::Patch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{StepRecord, patch};
use crate::codex::Id;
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
        let skipped = [
            ("/state/campaign/maps", trim(&mut was.campaign.maps, &mut now.campaign.maps)),
            ("/state/campaign/lockup", trim(&mut was.campaign.lockup, &mut now.campaign.lockup)),
            ("/state/campaign/quests", trim(&mut was.campaign.quests, &mut now.campaign.quests)),
            ("/state/run/pack/things", trim(&mut was.run.pack.things, &mut now.run.pack.things)),
            ("/state/run/level/rooms", trim(&mut was.run.level.rooms, &mut now.run.level.rooms)),
            ("/state/run/level/exits", trim(&mut was.run.level.exits, &mut now.run.level.exits)),
        ];
        thin(&mut was.run.tally.slain, &mut now.run.tally.slain);
        thin(&mut was.run.flags, &mut now.run.flags);
        blank_if_alike(&mut was.campaign, &mut now.campaign);
        blank_if_alike(&mut was.run.level, &mut now.run.level);
        let (from, to) = (from.to_json(), to.to_json());
        (patch::between(&from, &to, &skipped), patch::between(&to, &from, &skipped))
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

/// Takes what is alike off both ends of two lists, and returns how many it took from the start. Like [`thin`], it
/// leaves one, since an empty list, and whatever holds only that, is left out of the JSON.
fn trim<T: PartialEq>(one: &mut Vec<T>, other: &mut Vec<T>) -> usize {
    let start = one.iter().zip(&*other).take_while(|(one, other)| one == other).count();
    let ends = one[start..].iter().rev().zip(other[start..].iter().rev());
    let (start, end) =
        (start.saturating_sub(1), ends.take_while(|(one, other)| one == other).count().saturating_sub(1));
    for list in [one, other] {
        list.truncate(list.len() - end);
        list.drain(..start);
    }
    start
}

fn thin<T: PartialEq>(one: &mut BTreeMap<Id, T>, other: &mut BTreeMap<Id, T>) {
    let Some(&first) = one.keys().find(|key| other.contains_key(*key)) else { return };
    one.retain(|key, value| *key == first || other.get(key) != Some(value) || other.remove(key).is_none());
}

fn blank_if_alike<T: Default + PartialEq>(one: &mut T, other: &mut T) {
    if one == other {
        (*one, *other) = Default::default();
    }
}

#[test]
fn patches_lead_both_ways_whichever_flags_come_and_go() {
    let with = |set: u8| {
        let mut state = State::default();
        let flags = ["a", "b", "c"].into_iter().enumerate().filter(|(nth, _)| set >> nth & 1 == 1);
        state.run.flags = flags.map(|(_, flag)| (Id::of(flag), 1)).collect();
        Snapshot { state, position: 0 }
    };
    for (one, other) in (0..8).flat_map(|one| (0..8).map(move |other| (with(one), with(other)))) {
        let ((forward, back), mut json) = (one.patches_to(&other), one.to_json());
        json_patch::patch(&mut json, &forward).unwrap();
        assert_eq!(json, other.to_json());
        json_patch::patch(&mut json, &back).unwrap();
        assert_eq!(json, one.to_json());
    }
}
