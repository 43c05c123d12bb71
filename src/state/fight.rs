use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Modifier, Purse, Thing};
use crate::codex::notation::Stat;
use crate::codex::{Creature, CreatureType, Script, Text, is_default};

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub round: u32,
    /// The foes open each round.
    pub foes_first: bool,
    pub adventurer_has_acted: bool,
    pub foes_have_acted: bool,
    /// Something has been done, so it is too late for a scroll.
    pub begun: bool,
    /// The adventurer has attacked or thrown, so it is too late to throw.
    pub engaged: bool,
    /// Something has given a chance to throw all the same.
    pub may_throw: bool,
    /// A bomb, or a potion, has been used this round.
    pub bombed: bool,
    pub drank: bool,
    /// The thrown weapon that may be found afterwards.
    pub thrown: Option<Thing>,
    /// What was left of the scripts that led here.
    pub afterwards: Script,
    /// The barrier that those scripts were aimed at.
    pub over_exit: Option<usize>,
    /// One of several foes has fallen in round 1.
    pub momentum: bool,
    /// What has had its one turn in this fight.
    pub spent: Vec<Text>,
    /// In the order that they act. The fallen stay, so that indices hold.
    pub foes: Vec<Foe>,
}

impl Fight {
    pub fn standing(&self) -> impl Iterator<Item = (usize, &Foe)> {
        self.foes.iter().enumerate().filter(|(_, foe)| foe.is_standing())
    }

    pub fn awaits_adventurer(&self) -> bool {
        !self.adventurer_has_acted && !self.foes_are_next()
    }

    pub fn foes_are_next(&self) -> bool {
        !self.foes_have_acted && (self.foes_first || self.adventurer_has_acted)
    }
}

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    /// The card's name, with a letter where there are several.
    pub name: Text,
    pub hp: i32,
    pub fled: bool,
    /// Its own `fight` hook has run.
    pub announced: bool,
    /// Attacks in hand, or owed when negative.
    pub attacks: i32,
    /// It has interrupted this round.
    pub interrupted: bool,
    pub winding_up: bool,
    /// How many more of the adventurer's attacks its guard covers.
    pub guarding: u8,
    pub enraged: bool,
    pub modifiers: Vec<Modifier>,
    pub stolen: Vec<Thing>,
    pub stolen_coins: Purse,
    pub card: Arc<Creature>,
}

impl Foe {
    pub fn new(card: Arc<Creature>) -> Self {
        Self { name: card.name, hp: card.hp, card, ..Self::default() }
    }

    pub fn is_standing(&self) -> bool {
        self.hp > 0 && !self.fled
    }

    pub fn bonus(&self, stat: Stat) -> i32 {
        let applying = self.modifiers.iter().filter(|modifier| modifier.bonus.stat == stat);
        crate::dice::bounded_sum(applying.map(|modifier| modifier.bonus.amount))
    }

    /// The word that narrows a bonus to foes like this.
    pub fn type_word(&self) -> Option<&'static str> {
        self.card.kind.map(CreatureType::word)
    }
}
