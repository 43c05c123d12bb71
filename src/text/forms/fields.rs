//! The fields of each form, in the order that the rules read them.

use crate::codex::Slot;
use crate::rules::{BookPage, Form, Occasion};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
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

impl Field {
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

pub fn fields(form: &Form) -> Vec<Field> {
    use Topic::*;
    let field = Field::new;
    let happens = |example| field("What happens", example).of(Things);
    let words = field("Words", "").help("The book's description, to read next time.");
    let foes = field("Foes", "e.g. 2 rat, guard").of(Creatures);
    match form {
        Form::God => vec![field("Name", "").of(Gods)],
        Form::Join => vec![
            field("Name", ""),
            field("XP", "").help("Level and stats follow from it."),
            field("HP", "").help("Full, if left empty."),
            field("Dungeon level", "1 to 10"),
            field("Weapon", "").of(Weapons),
            field("Manoeuvres", "2-3 Lunge D6+1; 5-2 Chop D6").of(Manoeuvres),
            field("Armour", "Cap 6 -1; Coat 5 4 + 2 -3").of(Armour),
        ],
        Form::Manoeuvre => {
            vec![field("Manoeuvre", "e.g. 2-3 Lunge D6+1").of(Manoeuvres).help("Its two dice, its name and its damage.")]
        }
        Form::Armour => {
            vec![field("Armour", "e.g. Jerkin on primary 4 -1").of(Armour).help("Its name, its dice and what it takes off.")]
        }
        Form::Scroll => vec![
            field("Scroll", "e.g. Scroll of Rain")
                .of(Scrolls)
                .help("Its name is enough: you say what it does when you cast it. If it has dispel doubles, add them after the name: (dispel 2 5)"),
        ],
        Form::Room(page) => vec![
            field("Name", ""),
            match page {
                BookPage::Row(Slot::Small(_), _) => field("Exits", "").help("A small room always has archways."),
                _ => field("Exits", "e.g. wooden, or metal locked")
                    .of(EXITS)
                    .help("The type of its doors, if the book gives one."),
            },
            field("Unique", "yes, no, or 60% yes").help("Yes, if it can come only once on a level."),
            foes,
            field("Loot", "2D6 sc, rope, roll chest +1").of(Things),
            field("Features", "water, hearth, cloth, shrine").help("What you can use here."),
            field("Leads to", "").help("The next room's name, if the book gives one."),
            words,
        ],
        Form::ExitType(_) => vec![field("Exits", "e.g. wooden, or metal locked").of(EXITS)],
        Form::Foes(_) | Form::Boss => vec![foes],
        Form::Card(_) => vec![
            field("Name", ""),
            field("HP", "name and HP are enough").needed(),
            field("XP", ""),
            field("Shift", ""),
            field("Manoeuvres", "4-3 Cudgel D6-1; 2-5 Kick D6-3"),
            field("Interrupts", "Sidestep on primary 2, 3 -2"),
            field("Prime", "lose D3 HP, or the card's words"),
            field("Mishap", "foe loses 1 attack, or its words"),
            field("Treasure", "2D6 sc, or the card's words"),
            field("Level", ""),
            field("Type", "animal, humanoid, undead…"),
            field("Abilities", "boss; wind-up 3 x2"),
        ],
        Form::Row(_) => vec![happens("e.g. lose 2 HP; soaked; +rope"), words],
        Form::Outcome { occasion, .. } => vec![match occasion {
            Occasion::Prime | Occasion::Special => {
                happens("e.g. lose D3 HP; lose 1 attack").help("Or: bloodied; foe gains 1 attack")
            }
            Occasion::Mishap => happens("e.g. foe loses 1 attack").help("Or: foe loses 2 HP; gain 1 attack; foe flees"),
            Occasion::Gift => happens("e.g. heal 10 HP; +rope").help("Or: +1 shift for 3 rounds; clear bloodied"),
            Occasion::Use => happens("e.g. heal 10 HP").help("Or: foe loses 5 HP; +1 shift for 3 rounds"),
        }],
        Form::Loot(_) => vec![field("Loot", "e.g. 12sc, rope, 2 LQ pearls").of(Things).help("Or: 2D6 sc, roll pouch +1")],
        Form::FoeDamage(_) => vec![field("Damage", "after armour; nothing for a miss")],
        Form::Xp(_) => vec![field("XP", "")],
        Form::Purchase => vec![
            field("What", "e.g. rope").of(Things).help("Or: Cap 6 -1; Tonic (potion) [heal 6 HP]"),
            field("Price", "e.g. 12gc"),
        ],
        Form::Price(_) => vec![field("It fetches", "e.g. 6gc")],
        Form::EdgeSquares => vec![field("Squares", "0 if it is not on the boundary")],
        Form::Table(_) => {
            vec![field("Dice", "D6, 2D6 or D66"), field("Loot table", "yes, if loot bonuses apply")]
        }
        Form::Worth { .. } => vec![field("Favour", "1, if left empty")],
        Form::Recipe => vec![field("Makes", "Balm (remedy) [heal 10 HP]").of(Things), field("From", "2 moss, bandage")],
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
