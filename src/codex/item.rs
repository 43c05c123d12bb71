use crate::dice::Dice;
use serde::{Deserialize, Serialize};

use super::notation::{Block, Bonus, Condition, Money, SpareUse, Stat, Written};
use super::{Hooks, Id, Noun, Script, Text, is_default};

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Item {
    #[cfg_attr(test, schemars(skip))]
    pub id: Id,
    pub name: Text,
    pub kind: ItemKind,
    pub text: Text,
    pub tags: Vec<Id>,
    pub large: bool,
    pub price: Option<Written<Money>>,
    /// What town pays for it, where that is no share of its price.
    pub resale: Option<Written<Money>>,
    /// The dungeon level from which town sells it.
    pub stock: Option<u8>,
    /// How many town sells in one visit.
    pub limit: Option<u32>,
    #[serde(rename = "use")]
    pub script: Script,
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    pub uses: Option<u32>,
    /// Dice for its uses, which are rolled when it is found.
    pub charges: Option<Written<Dice>>,
    pub once_a_room: bool,
    /// An engraved rune that can be called on, at no cost. A knack with a `use` always can.
    pub once_a_fight: bool,
    /// The one kind of weapon that a rune can be engraved on.
    pub goes_on: Option<Surface>,
    pub liquid: bool,
    /// How many rooms a light lasts, and the item that fills it again.
    pub burns: Option<u16>,
    pub fuel: Option<Id>,
    pub bonus: Vec<Written<Bonus>>,
    pub on: Hooks,
    pub part: Option<BodyPart>,
    pub blocks: Option<Written<Block>>,
    pub heavy: bool,
    pub enchanted: bool,
    /// Those that it has been given in play.
    pub enchantments: Vec<Text>,
    pub school: Option<Id>,
    pub dispel: Vec<u8>,
    pub fail: i16,
    pub damage: u16,
    pub engravable: bool,
    pub mends_to: Option<Id>,
    pub starter: bool,
    /// When a new level may offer a knack. One without this is only ever given.
    pub offered: Option<Written<Condition>>,
    /// What a knack makes of spare Shift, at each tier.
    pub spare: Vec<Written<SpareUse>>,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ItemKind {
    Armour,
    Potion,
    Bomb,
    Scroll,
    Magic,
    Thrown,
    LockPick,
    Remedy,
    Herb,
    Rune,
    Quest,
    Worship,
    Relic,
    Gem,
    Half,
    Treasure,
    Ration,
    Food,
    Container,
    /// It is learnt, and never carried.
    Knack,
    #[default]
    Sundry,
}

impl ItemKind {
    /// Whether it is the herbalist's trade, and not the market's.
    pub fn is_herbal(self) -> bool {
        matches!(self, Self::Herb | Self::Remedy)
    }

    pub fn word(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum BodyPart {
    Head,
    Body,
    Arms,
    Legs,
    Shield,
    Cloak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Surface {
    Weapon,
    Thrown,
}

impl BodyPart {
    /// Only where a name leaves no doubt.
    pub fn named_in(id: &Id) -> Option<Self> {
        id.rsplit('-').find_map(|word| match word {
            "shield" | "buckler" | "targe" => Some(Self::Shield),
            "helm" | "helmet" | "cap" | "hat" | "coif" => Some(Self::Head),
            "bracers" | "gauntlets" | "gloves" => Some(Self::Arms),
            "jerkin" | "tunic" | "doublet" | "coat" | "overcoat" | "jacket" | "shirt" | "breast" | "breastplate"
            | "plate" | "mail" => Some(Self::Body),
            "mantle" | "cloak" => Some(Self::Cloak),
            "greaves" | "boots" => Some(Self::Legs),
            _ => None,
        })
    }
}

impl Item {
    pub fn gives_light(&self) -> bool {
        self.bonus.iter().any(|bonus| bonus.stat == Stat::Light && bonus.amount > 0)
    }

    /// Whether the word is its id, its kind or one of its tags.
    pub fn answers_to(&self, word: &Id) -> bool {
        self.id == *word || self.tags.contains(word) || self.kind.word() == &**word
    }

    #[inline]
    pub fn is(&self, noun: &Noun) -> bool {
        noun.any_thing.is_some_and(|large| self.large || !large)
            || noun.kind == Some(self.kind)
            || noun.means(&self.id)
            || self.tags.iter().any(|tag| noun.means(tag))
    }

    /// The player's own potions and scrolls need no script: the rules ask what happened.
    pub fn has_a_use(&self) -> bool {
        use ItemKind::*;
        (!self.script.is_empty() && self.kind != Rune)
            || matches!(self.kind, Potion | Bomb | Scroll | Remedy)
            || (self.kind == Magic && self.uses.is_some())
    }

    /// Its list price, or nothing.
    pub fn cost(&self) -> Money {
        self.price.as_deref().copied().unwrap_or_default()
    }

    pub fn named(name: &str) -> Self {
        Self { id: Id::of(name), name: name.into(), ..Self::default() }
    }

    pub fn armour(blocks: Written<Block>) -> Self {
        let named = Self::named(&blocks.name);
        let part = BodyPart::named_in(&named.id).filter(|&part| part == BodyPart::Shield);
        Self { kind: ItemKind::Armour, blocks: Some(blocks), part, ..named }
    }
}
