use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::notation::{Block, Bonus, Condition, Misread, Money, Written, pattern, split_list, variant};
use super::{Hooks, Id, Noun, Script, Text, is_default};

#[serde_with::apply(_ => #[serde(default, skip_serializing_if = "is_default")])]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    #[schemars(skip)]
    pub id: Id,
    pub name: Text,
    pub kind: ItemKind,
    pub text: Text,
    pub tags: Vec<Id>,
    pub large: bool,
    pub price: Option<Written<Money>>,
    /// The dungeon level from which town sells it.
    pub stock: Option<u8>,
    /// How many town sells in one visit.
    pub limit: Option<u32>,
    #[serde(rename = "use")]
    pub script: Script,
    #[serde(rename = "if")]
    pub condition: Option<Written<Condition>>,
    pub uses: Option<u32>,
    pub once_a_room: bool,
    pub liquid: bool,
    pub bonus: Vec<Written<Bonus>>,
    pub on: Hooks,
    pub part: Option<BodyPart>,
    pub blocks: Option<Written<Block>>,
    pub heavy: bool,
    pub enchanted: bool,
    pub school: Option<Id>,
    pub dispel: Vec<u8>,
    pub fail: i16,
    pub damage: u16,
    pub engravable: bool,
    pub mends_to: Option<Id>,
    pub starter: bool,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, strum::VariantArray,
)]
#[serde(rename_all = "kebab-case")]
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
    #[default]
    Sundry,
}

impl ItemKind {
    /// The digest of its word.
    pub fn digest(self) -> u8 {
        Id::digest_of(self.word())
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Armour => "armour",
            Self::Potion => "potion",
            Self::Bomb => "bomb",
            Self::Scroll => "scroll",
            Self::Magic => "magic",
            Self::Thrown => "thrown",
            Self::LockPick => "lock-pick",
            Self::Remedy => "remedy",
            Self::Herb => "herb",
            Self::Rune => "rune",
            Self::Quest => "quest",
            Self::Worship => "worship",
            Self::Relic => "relic",
            Self::Gem => "gem",
            Self::Half => "half",
            Self::Treasure => "treasure",
            Self::Ration => "ration",
            Self::Food => "food",
            Self::Container => "container",
            Self::Sundry => "sundry",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BodyPart {
    Head,
    Body,
    Arms,
    Legs,
    Shield,
    Cloak,
}

impl Item {
    /// Whether the word is its id, its kind or one of its tags.
    pub fn answers_to(&self, word: &Id) -> bool {
        self.id == *word || self.tags.contains(word) || self.kind.word() == &**word
    }

    #[inline]
    pub fn is(&self, noun: &Noun) -> bool {
        noun.kind == Some(self.kind) || noun.means(&self.id) || self.tags.iter().any(|tag| noun.means(tag))
    }

    /// The player's own potions and scrolls need no script: the rules ask what happened.
    #[inline]
    pub fn has_a_use(&self) -> bool {
        use ItemKind::*;
        !self.script.is_empty()
            || matches!(self.kind, Potion | Bomb | Scroll | Remedy)
            || (self.kind == Magic && self.uses.is_some())
    }

    /// Its list price, or nothing.
    pub fn cost(&self) -> Money {
        self.price.as_deref().copied().unwrap_or_default()
    }

    /// An item that the codex does not know, as a player describes it: `rope (large)`, `lock pick +2 (3)`,
    /// `Tonic (potion, 8gc) [heal 6 HP]`, `Scale Coat 5 4 + 2 -3`. Words that mean nothing here stay in its name.
    pub fn described(text: &str, known: impl Fn(&Noun) -> Option<Self>) -> Result<Self, Misread> {
        let (line, script) = text.split_at(text.find('[').unwrap_or(text.len()));
        let line = line.trim();
        if let Some(pick) = pattern!(r"(?i)^(.*pick)s? *\+ *(\d+) *\((\d+)( uses)?\)$").captures(line) {
            let (bonus, uses) = (vec![format!("+{} picking", &pick[2]).parse()?], pick[3].parse().ok());
            return Ok(Self {
                kind: ItemKind::LockPick,
                bonus,
                uses,
                ..Self::named(&format!("{} +{}", &pick[1], &pick[2]))
            });
        }
        let marked = pattern!(r"^(.*?)\(((?:[^()]|\([^()]*\))*)\)$").captures(line).and_then(|parts| {
            let mut item = Self::plain(parts[1].trim(), &known);
            split_list(&parts[2], &[',']).all(|mark| item.mark(mark)).then_some(item)
        });
        let mut item = marked.unwrap_or_else(|| Self::plain(line, &known));
        if item.id.is_empty() {
            return Err(Misread::new(text, "give it a name"));
        }
        if !script.is_empty() {
            item.script = script.parse()?;
        }
        Ok(item)
    }

    /// The words that [`Self::described`] would read as this item. They have no comma outside brackets.
    pub fn description(&self) -> String {
        let line = self.blocks.as_ref().map_or(self.name.to_string(), |blocks| blocks.words().replace(',', " &"));
        let dispels: String = self.dispel.iter().map(|face| format!(" {face}")).collect();
        let marks = [
            (self.kind != Self::plain(&line, |_| None).kind).then(|| self.kind.word().to_owned()),
            self.part.map(|part| format!("{part:?}").to_lowercase()),
            self.uses.map(|uses| format!("{uses} uses")),
            (!dispels.is_empty()).then(|| format!("dispel{dispels}")),
            (self.fail != 0).then(|| format!("fail {:+}", self.fail)),
            (self.damage > 0).then(|| format!("damage {}", self.damage)),
            self.price.as_deref().map(Money::to_string),
        ];
        let mut marks: Vec<_> = marks.into_iter().flatten().collect();
        marks.extend(self.bonus.iter().map(|bonus| bonus.words().to_owned()));
        marks.extend(self.clone().qualities().into_iter().filter(|(_, is)| **is).map(|(word, _)| word.to_owned()));
        let marks = if marks.is_empty() { String::new() } else { format!(" ({})", marks.join(", ")) };
        match self.script.effects().as_str() {
            "" => format!("{line}{marks}"),
            effects => format!("{line}{marks} [{effects}]"),
        }
    }

    fn qualities(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("large", &mut self.large),
            ("heavy", &mut self.heavy),
            ("enchanted", &mut self.enchanted),
            ("engravable", &mut self.engravable),
            ("liquid", &mut self.liquid),
            ("once a room", &mut self.once_a_room),
        ]
    }

    pub fn named(name: &str) -> Self {
        Self { id: Id::of(name), name: name.into(), ..Self::default() }
    }

    pub fn armour(blocks: Written<Block>) -> Self {
        let named = Self::named(&blocks.name);
        Self { kind: ItemKind::Armour, blocks: Some(blocks), ..named }
    }

    fn plain(line: &str, known: impl Fn(&Noun) -> Option<Self>) -> Self {
        known(&Noun::new(line)).or_else(|| line.parse().ok().map(Self::armour)).unwrap_or_else(|| {
            let id = Id::of(line);
            let says = |kind: &ItemKind| id.split('-').any(|word| word.trim_end_matches('s') == kind.word());
            let kind = [ItemKind::Potion, ItemKind::Scroll, ItemKind::Bomb, ItemKind::Rune].into_iter().find(says);
            Self { kind: kind.unwrap_or_default(), ..Self::named(line) }
        })
    }

    /// Takes one word from the brackets after a name, if it means anything.
    fn mark(&mut self, mark: &str) -> bool {
        let figure = |word: &str| {
            pattern!(r"^(\w+) +([+-]?\d+)$").captures(mark).filter(|it| &it[1] == word)?[2].parse::<i16>().ok()
        };
        if let Some((_, is)) = self.qualities().into_iter().find(|(word, _)| mark.eq_ignore_ascii_case(word)) {
            *is = true;
        } else if let Ok(kind) = variant(mark) {
            self.kind = kind;
        } else if let Ok(part) = variant(mark) {
            self.part = Some(part);
        } else if let Ok(price) = mark.parse() {
            self.price = Some(price);
        } else if let Ok(bonus) = mark.parse() {
            self.bonus.push(bonus);
        } else if let Some(uses) = mark.strip_suffix(" uses").and_then(|uses| uses.parse().ok()) {
            self.uses = Some(uses);
        } else if let Some(doubles) = mark.strip_prefix("dispel ").and_then(crate::dice::faces) {
            self.dispel = doubles;
        } else if let Some(fail) = figure("fail") {
            self.fail = fail;
        } else if let Some(damage) = figure("damage") {
            (self.kind, self.damage) = (ItemKind::Thrown, damage.unsigned_abs());
        } else {
            return false;
        }
        true
    }
}
