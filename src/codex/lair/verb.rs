use serde::{Deserialize, Serialize};

/// What a player can do in a lair. A thing may have its own answer to any of them.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    Examine,
    Take,
    Drop,
    Open,
    Close,
    Read,
    Light,
    Douse,
    Use,
    Put,
    Give,
    Unlock,
    Talk,
    Ask,
    Attack,
    Push,
    Pull,
    Turn,
    Touch,
    Search,
    Climb,
    Eat,
    Listen,
    Smell,
    Look,
    Wait,
    Inventory,
    TakeAll,
    Go,
    GoTo,
    Hunt,
    Buy,
    Sell,
    Leave,
    Again,
    Skip,
    Help,
    Hint,
}

impl Verb {
    /// Whether it can be done to a thing.
    pub fn takes_a_thing(self) -> bool {
        self <= Self::Smell
    }

    /// Whether it is only half a command without a thing.
    pub fn needs_a_thing(self) -> bool {
        self < Self::Listen
    }
}
