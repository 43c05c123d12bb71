use crate::codex::Id;
use crate::codex::lair::{Heading, Verb};

/// What the rules of lairs report. An id is a thing's unless it says otherwise, and is in the lair of the outing.
#[derive(Clone, Debug, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames))]
#[strum_discriminants(strum(serialize_all = "kebab-case", prefix = "lair-"))]
pub enum Happening {
    SetOut,
    PackLeft,
    /// The place, as it is now.
    Looked,
    Travelled(Heading, u8),
    Ambushed,
    NoWay(Heading),
    NoPath,
    TooDark,
    TooDarkToEnter(Heading),
    /// A place.
    Discovered(Id),
    /// The verb has had its usual effect.
    Did(Verb, Id),
    Already(Verb, Id),
    /// The verb does nothing to this thing, and its author has written no answer.
    InVain(Verb, Id),
    /// The verb, with nothing to do it to.
    Idle(Verb),
    Locked(Id),
    Contents(Id),
    Put(Id, Id),
    Received(Id),
    NoUse(Id, Id),
    DoneBefore,
    Carrying,
    Came(Id),
    Went(Id),
    /// These three hold the id of some goods.
    Bagged(Id, u32),
    BagFull(Id),
    Sold(Id, u32),
    /// An item that the adventurer's purse or reputation does not reach.
    Beyond(Id),
    Reputation(i32),
    /// The step of the tutorial that is waiting, or that there are none left.
    Lesson,
    TutorialHolds,
    /// An ending.
    Ended(Id),
    Left,
    /// A walk has been broken off, short of a place.
    Stopped(Id),
    /// The verb does nothing to the scenery of this name.
    OnlyScenery(Verb, Id),
    /// A place that has been looked at from next door.
    Lies(Heading, Id),
    /// A container has to be opened first.
    Shut(Id),
    /// A light, and how many turns it has left.
    BurntDown(Id, u8),
    /// A light, and its fuel.
    Refilled(Id, Id),
    /// A hint and which of its steps, or that there is none to give.
    Hint(Option<(usize, usize)>),
}
