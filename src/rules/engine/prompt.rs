//! Everything that the rules can ask, and every answer that they can offer.

use std::sync::Arc;

use super::form::Form;
use crate::codex::notation::{Manoeuvre, Money, Written};
use crate::codex::{Action, Difficulty, Id, Item, Text};
use crate::dice::{Dice, Pair};
use crate::rules::Reason;
use crate::state::{Act, Direction, RoomKind, State, Thing, TownPlace};

#[derive(Clone, Copy, Debug)]
pub enum Prompt<'a> {
    /// The first option is the obvious one.
    Choice {
        question: &'a Question,
        options: &'a [Opt],
    },
    /// Only asked when the player rolls their own dice.
    Roll {
        reason: &'a Reason,
        dice: Dice,
        total_will_do: bool,
    },
    Form(&'a Form),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// An index into the prompt's options.
    Pick(usize),
    Faces(Vec<u8>),
    Total(i32),
    AppRolls,
    /// A form's fields, divided by `|`.
    Text(String),
    /// A command that changes the game by hand.
    Edit(String),
}

/// Its name is the prompt's key in saves, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr, strum::EnumDiscriminants)]
#[strum(serialize_all = "kebab-case")]
#[strum_discriminants(derive(strum::EnumString, strum::IntoStaticStr, strum::VariantNames))]
#[strum_discriminants(strum(serialize_all = "kebab-case"))]
pub enum Question {
    Begin,
    Modules,
    Background,
    Difficulty,
    Weapon,
    /// Which manoeuvre to learn, in place of another or in a new slot.
    Learn {
        replacing: Option<usize>,
    },
    Swap,
    Knack,
    StartingArmour,
    StartingScroll,
    /// At the top of a level.
    Threshold,
    Explore,
    Walk,
    Pack,
    /// At an exit that is shut.
    Barred(usize),
    Eat {
        stairs: bool,
    },
    Dress,
    PlaceRoom(Option<Bend>),
    PlaceExits {
        moving: Option<usize>,
        bend: Option<Bend>,
    },
    /// What a space came to on the player's own map.
    RoomKind,
    ChooseRoom,
    Continue(Text),
    Retreat,
    /// A script's own question.
    Decide(Text),
    PackFull(Thing),
    /// Which worn piece makes way for this one.
    Displace(Arc<Item>),
    Fight,
    Strike {
        foe: usize,
        roll: Pair,
        shift: i32,
    },
    Target(Aim),
    FoeOrder,
    IsMovement {
        foe: usize,
        interrupt: Text,
    },
    Offering(Text),
    Boon(Text),
    God,
    Mend,
    Enchant,
    Stake,
    Needed,
    /// Whether the row that the player has just read lifts the portcullis, or spares the adventurer.
    LeverWorked,
    Survived,
    Town,
    At(TownPlace),
    /// The units of each stack that are in the lot so far.
    Sell {
        lot: Vec<u32>,
        value: Money,
    },
    Engrave(Text),
    Roads,
    Gate,
    Lair,
    /// What a half-given command is to be done to.
    Complete(Act),
    /// Which of the things that a typed command could mean.
    Which,
}

impl Question {
    /// Whether a typed command will do in place of an option.
    pub fn takes_commands(&self) -> bool {
        matches!(self, Self::Lair | Self::Complete(_) | Self::Which)
    }

    /// Whether it is part of choosing what to do at leisure, which a fight puts an end to.
    pub fn needs_quiet(&self) -> bool {
        use Question::*;
        matches!(
            self,
            Walk | Pack
                | Displace(_)
                | Barred(_)
                | Offering(_)
                | Sell { .. }
                | Engrave(_)
                | Roads
                | Complete(_)
                | Which
        )
    }
}

/// What a target is wanted for.
#[derive(Clone, Debug, PartialEq)]
pub enum Aim {
    /// An index into the pack, where the weapon still is.
    Throw(usize),
    /// It has been spent by now.
    Item(Arc<Item>),
    Banishing,
}

/// Where a variant holds a number, it is an index: of a thing in the pack, a foe, an exit or a room.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Opt {
    Yes,
    No,
    Back,
    Continue,
    Skip,
    QuickStart,
    Create,
    Join,
    Modules,
    Module(Id),
    Swear,
    Backgrounds,
    Background(Id),
    Difficulties,
    Difficulty(Difficulty),
    Weapon(Id),
    Learn(Box<Written<Manoeuvre>>),
    Forget(usize),
    Item(Arc<Item>),
    /// These four are for what only the player's book knows.
    #[strum(serialize = "other")]
    Craft,
    #[strum(serialize = "other")]
    OpenByBook,
    #[strum(serialize = "other")]
    BuyFromBook,
    #[strum(serialize = "other")]
    OtherGod,
    Exit(usize),
    Stairs,
    SearchShaft,
    Listen,
    Town,
    Walk,
    Room(usize),
    Do(Arc<Action>),
    /// An index into the room's floor, or the lockup.
    Take(usize),
    Shrine,
    Offer(usize),
    Call(Text),
    God(Text),
    Pack,
    Use(usize),
    Wear(usize),
    TakeOff(usize),
    Drop(usize),
    Leave,
    PickLock(usize),
    Wait,
    Lever,
    Topple,
    Phase,
    Accept,
    Nudge(Nudge),
    Kind(RoomKind),
    /// A table's row, by its result.
    Row(i32, Text),
    Attack(usize),
    Bash(usize),
    /// Takes the kill of a foe that cannot get through the armour.
    Overpower(usize),
    Throw(usize),
    Flee(usize),
    Reorder,
    Foe(usize),
    Strike(Strike),
    Mend(usize),
    Enchant(usize),
    /// One of the adventurer's runes and knacks.
    Invoke(usize),
    Visit(TownPlace),
    /// One of the codex's items.
    Buy(Id),
    Sell,
    AddToLot(usize),
    AddValuables,
    Barter,
    Store(usize),
    Engrave(usize),
    OnWeapon,
    OnThrown(usize),
    Donate(usize),
    BookLair,
    Retreat,
    Roads,
    Lair(Id),
    /// Boxed because it is twice the size of any other, and lists are long.
    Act(Box<Act>),
}

impl Opt {
    /// The thing that it is about, in the pack or within reach.
    pub fn thing<'s>(&self, state: &'s State) -> Option<&'s Thing> {
        use Opt::*;
        match *self {
            Take(index) => state.room().map_or(&state.campaign.lockup, |room| &room.floor).get(index),
            Offer(index) | Use(index) | Wear(index) | TakeOff(index) | Drop(index) | PickLock(index) | Throw(index)
            | Mend(index) | Enchant(index) | AddToLot(index) | Store(index) | Engrave(index) | OnThrown(index)
            | Donate(index) => state.run.pack.things.get(index),
            _ => None,
        }
    }
}

impl From<Act> for Opt {
    fn from(act: Act) -> Self {
        Self::Act(Box::new(act))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    Move(Direction),
    /// East and south grow a room; west and north shrink it.
    Resize(Direction),
    NextExit,
    AddExit,
    RemoveExit,
}

/// How a placement departs from the rules. Only an overlap cannot be accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    Overlaps,
    Detached,
    /// The way into the level is not on the boundary.
    Inland,
    LargerThanRolled,
    SmallerThanFits,
    NoRoomBeyond,
    SharedWall,
}

/// One way in which the adventurer's roll can hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// An index into the adventurer's manoeuvres.
    pub manoeuvre: usize,
    /// The Shift that it takes.
    pub cost: i32,
    pub kind: StrikeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrikeKind {
    Shifted,
    Exact,
    Prime,
}
