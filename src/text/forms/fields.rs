//! What each field of a form is called, and how to fill it in.

use crate::codex::Slot;
use crate::rules::{BookPage, Field, Form, Occasion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldGuide {
    pub label: &'static str,
    /// How an answer might look.
    pub example: &'static str,
    /// What a newcomer needs to be told besides.
    pub help: &'static str,
    pub topic: Topic,
    /// The rest of its form means nothing without it.
    pub is_needed: bool,
}

/// What a field or a command names, so that it can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Free,
    Creatures,
    Things,
    Carried,
    Armour,
    Scrolls,
    Manoeuvres,
    /// The adventurer's own manoeuvres.
    Learnt,
    Weapons,
    Gods,
    Tables,
    Modules,
    Words(&'static [&'static str]),
}

const EXITS: Topic =
    Topic::Words(&["archways", "wooden", "random", "curtains", "reinforced", "metal", "portcullis", "slab", "barrier"]);
const SCROLL_HELP: &str = "Its name is enough: you say what it does when you cast it. If it has dispel doubles, add \
                           them after the name: (dispel 2 5)";
const FEATURES: Topic = Topic::Words(&["water", "hearth", "fire", "cloth"]);

impl Topic {
    /// What follows an edit's first word, or its sign.
    pub fn after(verb: &str) -> Self {
        match verb {
            "+" | "get" => Self::Things,
            "-" | "lose" => Self::Carried,
            "fight" => Self::Creatures,
            "favour" => Self::Gods,
            "learn" => Self::Manoeuvres,
            "forget" => Self::Learnt,
            "weapon" => Self::Weapons,
            "roll" => Self::Tables,
            "module" => Self::Modules,
            "dice" => Self::Words(&["app", "own"]),
            "map" => Self::Words(&["auto", "ask", "off"]),
            "clear" => Self::Words(&["bloodied", "soaked", "modifiers"]),
            "feature" => FEATURES,
            _ => Self::Free,
        }
    }
}

impl FieldGuide {
    pub fn new(label: &'static str, example: &'static str) -> Self {
        Self { label, example, help: "", topic: Topic::Free, is_needed: false }
    }

    fn of(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    fn needed(self) -> Self {
        Self { is_needed: true, ..self }
    }
}

pub fn fields(form: &Form) -> Vec<FieldGuide> {
    form.fields().iter().map(|&field| guide(form, field)).collect()
}

pub fn guide(form: &Form, field: Field) -> FieldGuide {
    let guide = FieldGuide::new;
    let happens = |example| guide("What happens", example).of(Topic::Things);
    match (field, form) {
        (Field::Abilities, _) => guide("Abilities", "boss; wind-up 3 x2"),
        (Field::Armour, Form::Join) => guide("Armour", "Cap 6 -1; Coat 5 4 + 2 -3").of(Topic::Armour),
        (Field::Armour, _) => guide("Armour", "e.g. Jerkin on primary 4 -1")
            .of(Topic::Armour)
            .help("Its name, its dice and what it takes off."),
        (Field::Damage, _) => guide("Damage", "after armour; nothing for a miss"),
        (Field::Dice, _) => guide("Dice", "D6, 2D6 or D66"),
        (Field::DungeonLevel, _) => guide("Dungeon level", "1, if left empty"),
        (Field::Exits, Form::Room(BookPage::Row(Slot::Small(_), _))) => {
            guide("Exits", "").help("A small room always has archways.")
        }
        (Field::Exits, Form::Room(_)) => guide("Exits", "e.g. wooden, or metal locked")
            .of(EXITS)
            .help("The type of its doors, if the book gives one."),
        (Field::Exits, _) => guide("Exits", "e.g. wooden, or metal locked").of(EXITS),
        (Field::Favour, _) => guide("Favour", "1, if left empty"),
        (Field::Features, _) => guide("Features", "water, hearth, cloth, shrine").help("What you can use here."),
        (Field::Fetches, _) => guide("It fetches", "e.g. 6gc"),
        (Field::Foes, _) => guide("Foes", "e.g. 2 rat, guard").of(Topic::Creatures),
        (Field::Goal, _) => guide("Goal", "boss or clear").help("To beat its boss, or to follow every way."),
        (Field::Grid, _) => guide("Grid", "20, if left empty").help("How many squares there are to a side."),
        (Field::Reward, _) => guide("Reward", "e.g. 20 gc per level; gain 50 XP").of(Topic::Things),
        (Field::Name, Form::Lair(_)) => guide("Name", "").help("Its tables go by this, as in `Old Mine Rooms`."),
        (Field::From, _) => guide("From", "2 moss, bandage"),
        (Field::Happens, Form::Outcome { occasion, .. }) => match occasion {
            Occasion::Prime | Occasion::Special => {
                happens("e.g. lose D3 HP; lose 1 attack").help("Or: bloodied; foe gains 1 attack")
            }
            Occasion::Mishap => happens("e.g. foe loses 1 attack").help("Or: foe loses 2 HP; gain 1 attack; foe flees"),
            Occasion::Row => happens("e.g. lose 2 HP; +rope").help("Or say it in plain words. Nothing skips it."),
            Occasion::Gift => happens("e.g. heal 10 HP; +rope").help("Or: +1 shift for 3 rounds; clear bloodied"),
            Occasion::Use => happens("e.g. heal 10 HP").help("Or: foe loses 5 HP; +1 shift for 3 rounds"),
        },
        (Field::Happens, _) => happens("e.g. lose 2 HP; soaked; +rope"),
        (Field::Hp, Form::Join) => guide("HP", "").help("Full, if left empty."),
        (Field::Hp, _) => guide("HP", "name and HP are enough").needed(),
        (Field::Die, _) => guide("Die", "primary or secondary"),
        (Field::Interrupts, _) => guide("Interrupts", "Shuffle on primary 2, 3 -2"),
        (Field::LeadsTo, _) => guide("Leads to", "").help("The next room's name, if the book gives one."),
        (Field::Level, _) => guide("Level", ""),
        (Field::Loot, Form::Room(_)) => guide("Loot", "2D6 sc, rope, roll chest +1").of(Topic::Things),
        (Field::Loot, _) => {
            guide("Loot", "e.g. 12sc, rope, 2 LQ pearls").of(Topic::Things).help("Or: 2D6 sc, roll pouch +1")
        }
        (Field::LootTable, _) => guide("Loot table", "yes, if loot bonuses apply"),
        (Field::Makes, _) => guide("Makes", "Balm (remedy) [heal 10 HP]").of(Topic::Things),
        (Field::Manoeuvre, _) => guide("Manoeuvre", "e.g. 2-3 Lunge D6+1")
            .of(Topic::Manoeuvres)
            .help("Its two dice, its name and its damage."),
        (Field::Manoeuvres, Form::Join) => guide("Manoeuvres", "2-3 Lunge D6+1; 5-2 Chop D6").of(Topic::Manoeuvres),
        (Field::Manoeuvres, _) => guide("Manoeuvres", "4-3 Cudgel D6-1; 2-5 Kick D6-3"),
        (Field::Mishap, _) => guide("Mishap", "foe loses 1 attack, or its words"),
        (Field::Name, Form::God) => guide("Name", "").of(Topic::Gods),
        (Field::Name, _) => guide("Name", ""),
        (Field::Price, _) => guide("Price", "e.g. 12gc"),
        (Field::Prime, _) => guide("Prime", "lose D3 HP, or the card's words"),
        (Field::Runes, _) => guide("Runes", "those on your weapon").of(Topic::Things),
        (Field::Scroll, _) => guide("Scroll", "e.g. Scroll of Rain").of(Topic::Scrolls).help(SCROLL_HELP),
        (Field::Shift, _) => guide("Shift", ""),
        (Field::Squares, _) => guide("Squares", "0 if it is not on the boundary"),
        (Field::Treasure, _) => guide("Treasure", "2D6 sc, or the card's words"),
        (Field::Type, _) => guide("Type", "animal, humanoid, undead…"),
        (Field::Unique, _) => guide("Unique", "yes, no, or 60% yes").help("Yes, if it can come only once on a level."),
        (Field::Weapon, _) => guide("Weapon", "").of(Topic::Weapons),
        (Field::What, _) => {
            guide("What", "e.g. rope").of(Topic::Things).help("Or: Cap 6 -1; Tonic (potion) [heal 6 HP]")
        }
        (Field::Words, Form::Doubt(_)) => {
            guide("It says", "").help("Enter accepts it. Or put it right, as it is printed.")
        }
        (Field::Words, _) => guide("Words", "").help("The book's description, to read next time."),
        (Field::Xp, Form::Join) => guide("XP", "").help("Level and stats follow from it."),
        (Field::Xp, _) => guide("XP", ""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::paper;

    #[test]
    fn the_rules_can_read_every_example_of_an_outcome() {
        for occasion in [Occasion::Prime, Occasion::Mishap, Occasion::Special, Occasion::Gift, Occasion::Use] {
            let field = fields(&Form::Outcome { occasion, title: "".into(), words: "".into() })[0];
            for example in [field.example.trim_start_matches("e.g. "), field.help.trim_start_matches("Or: ")] {
                assert_eq!(paper::outcome_of(occasion, example).err(), None);
            }
        }
    }
}
