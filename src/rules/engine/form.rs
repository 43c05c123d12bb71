//! The questions that are answered by typing, and their fields.

use std::fmt;
use std::ops::Index;

use crate::codex::notation::Misread;
use crate::codex::{Doubt, Id, Slot, Text};
use crate::dice::Dice;

/// A place in the player's book.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BookPage {
    Row(Slot, i32),
    /// A table that the rules know only by its id, or a room known only by its name.
    Named(Text),
    /// A row of a table that a script has named.
    Listed {
        table: Id,
        dice: Dice,
        result: i32,
    },
    /// The room of the last level's first lord, or second, and so on.
    Lord(usize),
    /// A large room, where those are small mazes.
    Maze,
}

/// What it is that the rules cannot apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Prime,
    Mishap,
    /// What a manoeuvre, an interrupt or armour does besides.
    Special,
    Gift,
    Use,
    /// Part of an imported row.
    Row,
}

/// Text for the player to type. Its name is the prompt's key in saves, so a variant is never renamed.
#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Form {
    Join,
    Manoeuvre,
    Armour,
    Scroll,
    God,
    Room(BookPage),
    ExitType(BookPage),
    Foes(BookPage),
    Boss,
    /// What a row of the book does.
    Row(BookPage),
    /// The card of the creature that these letters name.
    Card(Text),
    /// What came of words that the rules cannot apply.
    Outcome {
        occasion: Occasion,
        title: Text,
        words: Text,
    },
    Loot(Text),
    FoeDamage(Text),
    Xp(Text),
    Purchase,
    Price(Text),
    EdgeSquares,
    /// The dice of a table that a script has named.
    Table(Id),
    /// The favour that an offering earns.
    Worth {
        god: Text,
        offering: Text,
    },
    Recipe,
    /// Which die an interrupt is on, where its card does not say.
    WhichDie {
        card: Id,
        interrupt: Text,
    },
    /// What a cell really says. The session has it read again, so the rules go on as if it were right.
    Doubt(Doubt),
    /// A rolled lair of the player's book, by its name if that is known.
    Lair(Text),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Abilities,
    Armour,
    Damage,
    Dice,
    Die,
    DungeonLevel,
    Exits,
    Favour,
    Features,
    Fetches,
    Foes,
    From,
    Goal,
    Grid,
    Happens,
    Hp,
    Interrupts,
    LeadsTo,
    Level,
    Loot,
    LootTable,
    Makes,
    Manoeuvre,
    Manoeuvres,
    Mishap,
    Name,
    Price,
    Prime,
    Reward,
    Runes,
    Scroll,
    Shift,
    Squares,
    Treasure,
    Type,
    Unique,
    Weapon,
    What,
    Words,
    Xp,
}

/// The forms that have several fields. Scripts and histories give them in these orders, so a new one goes last.
pub mod fields {
    use super::Field::{self, *};

    pub const CARD: &[Field] =
        &[Name, Hp, Xp, Shift, Manoeuvres, Interrupts, Prime, Mishap, Treasure, Level, Type, Abilities];
    pub const JOIN: &[Field] = &[Name, Xp, Hp, DungeonLevel, Weapon, Manoeuvres, Armour, Runes];
    pub const LAIR: &[Field] = &[Name, Grid, Goal, Reward];
    pub const PURCHASE: &[Field] = &[What, Price];
    pub const RECIPE: &[Field] = &[Makes, From];
    pub const ROOM: &[Field] = &[Name, Exits, Unique, Foes, Loot, Features, LeadsTo, Words];
    pub const ROW: &[Field] = &[Happens, Words];
    pub const TABLE: &[Field] = &[Dice, LootTable];
}

impl Form {
    pub fn fields(&self) -> &'static [Field] {
        match self {
            Self::Card(_) => fields::CARD,
            Self::Join => fields::JOIN,
            Self::Lair(_) => fields::LAIR,
            Self::Purchase => fields::PURCHASE,
            Self::Recipe => fields::RECIPE,
            Self::Room(_) => fields::ROOM,
            Self::Row(_) => fields::ROW,
            Self::Table(_) => fields::TABLE,
            Self::Armour => &[Field::Armour],
            Self::Boss | Self::Foes(_) => &[Field::Foes],
            Self::EdgeSquares => &[Field::Squares],
            Self::ExitType(_) => &[Field::Exits],
            Self::FoeDamage(_) => &[Field::Damage],
            Self::God => &[Field::Name],
            Self::Loot(_) => &[Field::Loot],
            Self::Manoeuvre => &[Field::Manoeuvre],
            Self::Outcome { .. } => &[Field::Happens],
            Self::Price(_) => &[Field::Fetches],
            Self::Scroll => &[Field::Scroll],
            Self::Worth { .. } => &[Field::Favour],
            Self::Xp(_) => &[Field::Xp],
            Self::WhichDie { .. } => &[Field::Die],
            Self::Doubt(_) => &[Field::Words],
        }
    }

    /// Which page, card or thing it asks about. An answer about one is no answer about another.
    pub fn subject(&self) -> String {
        match self {
            Self::Room(page) | Self::ExitType(page) | Self::Foes(page) | Self::Row(page) => match page {
                BookPage::Row(slot, result) => format!("{} {result}", slot.id()),
                BookPage::Listed { table, result, .. } => format!("{table} {result}"),
                BookPage::Named(name) => name.to_string(),
                BookPage::Lord(nth) => format!("lord {nth}"),
                BookPage::Maze => "maze".into(),
            },
            Self::Card(name)
            | Self::Lair(name)
            | Self::Loot(name)
            | Self::FoeDamage(name)
            | Self::Xp(name)
            | Self::Price(name) => name.to_string(),
            Self::Outcome { occasion, title, .. } => format!("{title} {}", *occasion as u8),
            Self::Worth { god, offering } => format!("{god} {offering}"),
            Self::Table(id) => id.to_string(),
            Self::Doubt(doubt) => doubt.cell.to_string(),
            Self::WhichDie { card, interrupt } => format!("{card} {interrupt}"),
            Self::Join
            | Self::Manoeuvre
            | Self::Armour
            | Self::Scroll
            | Self::God
            | Self::Boss
            | Self::Purchase
            | Self::EdgeSquares
            | Self::Recipe => String::new(),
        }
    }
}

/// What is in each field of a form. It is shown, and saved, as one line with `|` between the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilledForm(Vec<(Field, String)>);

impl FilledForm {
    /// A form of one field takes the whole line, bars and all.
    pub fn read(fields: &[Field], line: &str) -> Result<Self, Misread> {
        let mut parts = line.split(|c| c == '|' && fields.len() > 1).map(str::trim);
        let values = fields.iter().map(|&field| (field, parts.next().unwrap_or_default().to_owned())).collect();
        match parts.find(|extra| !extra.is_empty()) {
            Some(extra) => {
                Err(Misread::new(extra, format_args!("`|` divides fields, and there are only {}", fields.len())))
            }
            None => Ok(Self(values)),
        }
    }

    /// Fills in each field.
    pub fn with(fields: &[Field], value: impl Fn(Field) -> String) -> Self {
        Self(fields.iter().map(|&field| (field, value(field))).collect())
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(_, value)| value.as_str())
    }

    pub fn is_blank(&self) -> bool {
        self.values().all(str::is_empty)
    }

    /// The fields in which it differs from another filling of the same form.
    pub fn changed_from(&self, other: &Self) -> Vec<Field> {
        self.0.iter().filter(|(field, value)| other[*field] != *value).map(|(field, _)| *field).collect()
    }
}

/// A field that the form does not have is empty.
impl Index<Field> for FilledForm {
    type Output = str;

    fn index(&self, wanted: Field) -> &str {
        self.0.iter().find(|(field, _)| *field == wanted).map_or("", |(_, value)| value)
    }
}

impl fmt::Display for FilledForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = self.0.iter().rposition(|(_, value)| !value.is_empty()).map_or(0, |last| last + 1);
        f.write_str(&self.values().take(filled).collect::<Vec<_>>().join(" | "))
    }
}
