//! What may follow a name: `fight rat (no loot, -3 hp)`, `get ring worth 2D6 GC`.

use super::{Goods, Misread, number, pattern, split_list};
use crate::codex::{Creature, Noun, Script, Special};

/// How the foes of one fight differ from their card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FoeMarks {
    has_no_loot: bool,
    hp: i32,
    /// The player's book has a card for it at each adventurer level.
    pub is_by_level: bool,
}

impl FoeMarks {
    /// Brackets that hold anything else are part of the name.
    pub fn split(noun: &Noun) -> Option<(Noun, Self)> {
        let (name, said) = noun.text.strip_suffix(')')?.split_once('(')?;
        let mut marks = Self::default();
        for mark in split_list(said, &[',']).map(str::to_lowercase) {
            match mark.strip_suffix(" hp") {
                Some(hp) => marks.hp = number(hp).ok()?,
                None if mark == "no loot" => marks.has_no_loot = true,
                None if mark == "by level" => marks.is_by_level = true,
                None => return None,
            }
        }
        Some((Noun::new(name), marks))
    }

    pub fn on(self, card: &Creature) -> Result<Creature, Misread> {
        let treasure =
            if self.has_no_loot { Some(Special(Script::of_effects("nothing")?)) } else { card.treasure.clone() };
        Ok(Creature { hp: (card.hp + self.hp).max(1), treasure, ..card.clone() })
    }
}

/// A valuable's name, and the coins that it is worth.
pub fn worth(noun: &Noun) -> Option<(&str, Goods)> {
    let found = noun.text.contains(" worth ").then(|| pattern!(r"^(.+) worth (.+)$").captures(&noun.text))??;
    let coins = Goods::list(&found[2]).ok()?.pop().filter(|goods| matches!(goods, Goods::Coins(..)))?;
    Some((found.get(1)?.as_str(), coins))
}
