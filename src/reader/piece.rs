//! What a sentence comes to: a flat run of instructions, and of the words that say when each applies.

use super::TableKind;
use crate::codex::{Id, Range};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    /// An effect, in the codex's notation.
    Do(String),
    RollOn {
        table: Id,
        kind: TableKind,
        modifier: i32,
    },
    /// A roll on whichever of two tables the player likes, each with its name as printed.
    Either([(String, Box<Piece>); 2]),
    /// A creature that is named, which is not yet a fight.
    Foe(Mention),
    /// Words that make it one, such as `attacks`.
    Cue,
    /// How many there are of someone who is named elsewhere.
    Crowd(i32),
    /// Words about the foes, such as `with no loot`, as a mark for the `fight` effect.
    Mark(String),
    /// The valuable that was named last is a large item.
    Large,
    /// The foes strike first.
    Ambush,
    /// Gems whose kind a later roll gives.
    Gems {
        count: String,
        quality: String,
    },
    /// How many gems must be set in something for the roll that follows.
    Slots(i32),
    /// Dice, and perhaps a stat, for the cases that follow.
    Roll(String),
    Case(Range),
    Test(String),
    Lock(i32),
    /// `if you pick the lock`.
    Picked,
    Pass,
    Fail,
    Otherwise,
    /// A condition, in the codex's notation.
    If(String),
    /// Something that the player may do: its label, and what it needs.
    May(String, Option<String>),
    /// `if you do`.
    IfSo,
    /// `if you come back`.
    Revisit,
    Survive,
    /// `then`, within a sentence.
    Next,
    /// `then` or `after`, at the start of one.
    Then,
    FullStop,
    Unread(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mention {
    pub name: String,
    pub count: Option<String>,
    /// It is written in the plural, so it needs a count.
    pub is_plural: bool,
    /// `use GUARD stats`, which stands in for whoever was named before.
    pub lends_its_card: bool,
    /// It comes straight after `fight` or `face`.
    pub is_faced: bool,
    pub marks: Vec<String>,
}

impl Piece {
    /// Whether what follows it depends on it.
    pub fn opens_a_branch(&self) -> bool {
        use Piece::*;
        matches!(
            self,
            Roll(_) | Case(_) | Test(_) | Lock(_) | Picked | Pass | Fail | Otherwise | If(_) | May(..) | IfSo
        )
    }

    pub fn rolls_on(&self, wanted: TableKind) -> bool {
        matches!(self, Self::RollOn { kind, .. } if *kind == wanted)
    }

    pub fn does(&self, start: &str) -> bool {
        matches!(self, Self::Do(effect) if effect.starts_with(start))
    }

    pub fn is_harm(&self) -> bool {
        self.does("lose ") || self.does("foe loses ")
    }

    pub fn is_a_fight(&self) -> bool {
        self.rolls_on(TableKind::Foes) || ["fight ", "ambush ", "patrol"].iter().any(|start| self.does(start))
    }
}
