//! The questions that are answered by typing, and their fields in the order that the rules read them.

use super::rolls::book_code;
use super::{capitalised, joined};
use crate::dice::{Dice, Die, Pair};
use crate::rules::{Form, Occasion, Page};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub label: &'static str,
    /// How an answer might look.
    pub example: &'static str,
    pub topic: Topic,
}

/// What a field names, so that it can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Free,
    Creatures,
    Things,
    Armour,
    Scrolls,
    Manoeuvres,
    Weapons,
    Gods,
    Exits,
    Tables,
}

pub fn fields(form: &Form) -> Vec<Field> {
    use Topic::*;
    let happens = ("What happens", "lose 2 HP; soaked; +12sc, rope", Things);
    let words = ("Words", "what the book says, to read next time", Free);
    let fields: &[_] = match form {
        Form::Name => &[("Name", "", Free)],
        Form::God => &[("Name", "", Gods)],
        Form::Join => &[
            ("Name", "", Free),
            ("XP", "level and stats follow from it", Free),
            ("HP", "full, if left empty", Free),
            ("Dungeon level", "1 to 10", Free),
            ("Weapon", "longsword, greataxe or heavy mace", Weapons),
            ("Manoeuvres", "2-3 Lunge D6+1; 5-2 Chop D6+2", Manoeuvres),
            ("Armour", "Cap 6 -1; Coat 5 4 + 2 -3", Armour),
        ],
        Form::Manoeuvre => &[("Manoeuvre", "2-3 Lunge D6+1", Manoeuvres)],
        Form::Armour => &[("Armour", "Jerkin on primary 4 -1", Armour)],
        Form::Scroll => &[("Scroll", "Name (dispel 2, fail -1) [foe loses 5 HP]", Scrolls)],
        Form::Room(_) => &[
            ("Name", "", Free),
            ("Exits", "archways, wooden, random, metal locked…", Exits),
            ("Unique", "yes, no, or 60% yes", Free),
            ("Foes", "2 rat, guard", Creatures),
            ("Loot", "2D6 sc, rope; roll chest +1", Things),
            ("Features", "water, hearth, cloth, shrine", Free),
            ("Leads to", "the next room of a sequence", Free),
            words,
        ],
        Form::ExitType(_) => &[("Exits", "archways, curtains, wooden, portcullis…", Exits)],
        Form::Foes(_) | Form::Boss => &[("Foes", "2 rat, guard", Creatures)],
        Form::Card(_) => &[
            ("Name", "", Free),
            ("HP", "name and HP are enough", Free),
            ("XP", "", Free),
            ("Shift", "", Free),
            ("Manoeuvres", "4-3 Cudgel D6-1; 2-5 Kick D6-3", Free),
            ("Interrupts", "Sidestep on primary 2, 3 -2", Free),
            ("Prime", "lose D3 HP, or the card's words", Free),
            ("Mishap", "foe loses 2 HP", Free),
            ("Treasure", "get 2D6 sc, or the card's words", Free),
            ("Level", "", Free),
            ("Type", "animal, humanoid, undead…", Free),
            ("Abilities", "boss; wind-up 3 x2; bleed 1 for 3", Free),
        ],
        Form::Row(_) => &[happens, words],
        Form::Outcome { .. } => &[happens],
        Form::Loot(_) => &[("Loot", "12sc, rope, 2 LQ pearls", Things)],
        Form::FoeDamage(_) => &[("Damage", "after armour; nothing for a miss", Free)],
        Form::Xp(_) => &[("XP", "", Free)],
        Form::Purchase => &[("What", "Cap 6 -1, or Tonic (potion) [heal 6 HP]", Things), ("Price", "12gc", Free)],
        Form::Price(_) => &[("It fetches", "6gc", Free)],
        Form::EdgeSquares => &[("Squares", "0 if it is not on the boundary", Free)],
        Form::Table(_) => &[("Dice", "D6, 2D6 or D66", Free), ("Loot table", "yes, if loot bonuses apply", Free)],
        Form::Worth { .. } => &[("Favour", "1, if left empty", Free)],
        Form::Recipe => &[("Makes", "Balm (remedy) [heal 10 HP]", Things), ("From", "2 moss, bandage", Free)],
    };
    fields.iter().map(|&(label, example, topic)| Field { label, example, topic }).collect()
}

pub fn form(state: &State, form: &Form) -> String {
    match form {
        Form::Name => format!("What is your name? Enter keeps {}.", state.adventurer().name),
        Form::Join => "Copy in your sheet. Anything left out can be filled in later.".into(),
        Form::Manoeuvre => "Type a manoeuvre from your book.".into(),
        Form::Armour => "Type your armour from your book.".into(),
        Form::Scroll => "Type your scroll from your book.".into(),
        Form::God => "Which god?".into(),
        Form::Room(at) => format!("{}: which room is it?", page(at)),
        Form::ExitType(at) => format!("{}: what are the exits?", page(at)),
        Form::Foes(at) => format!("{}: who comes?", page(at)),
        Form::Boss => "If this level has a boss that you have not met, who is it?".into(),
        Form::Row(at) => format!("{}: what happens?", page(at)),
        Form::Card(name) => format!("The card for {name}."),
        Form::Outcome { occasion, title, words } => {
            let whose = match occasion {
                Occasion::Prime => "'s prime",
                Occasion::Mishap => "'s mishap",
                Occasion::Gift => "'s gift",
                Occasion::Special | Occasion::Use => "",
            };
            let stop = if words.ends_with(char::is_alphanumeric) { "." } else { "" };
            joined([&format!("{title}{whose}:"), &format!("{words}{stop}"), "What comes of it?"], " ")
        }
        Form::Table(id) => format!("{}: which dice does that table take?", title(id)),
        Form::Worth { god, offering } => format!("How much favour is the {offering} worth to {god}?"),
        Form::Recipe => "What do you make or mend, and from what?".into(),
        Form::Loot(cards) => format!("Treasure? {cards}."),
        Form::FoeDamage(foe) => format!("Roll {foe}'s attack from its card. How much damage?"),
        Form::Xp(foe) => format!("How much XP is {foe} worth?"),
        Form::Purchase => "What do you buy?".into(),
        Form::Price(item) => format!("What does the {item} fetch, before bartering?"),
        Form::EdgeSquares => "How many of this room's squares lie along the boundary?".into(),
    }
}

/// `Level 3 Rooms, 2-6` or `L3P, 4`.
fn page(page: &Page) -> String {
    let row = |table: String, dice: Dice, result: i32| {
        let pair = Pair::from_number(result).filter(|_| dice.die == Die::D66);
        format!("{table}, {}", pair.map_or(result.to_string(), |pair| pair.to_string()))
    };
    match page {
        Page::Row(slot, result) => row(book_code(*slot), slot.dice(), *result),
        Page::Listed { table, dice, result } => row(title(table), *dice, *result),
        Page::Named(name) => capitalised(name),
        Page::Lord(nth) => format!("The lords' sequence, room {nth}"),
        Page::Maze => "A large room here is a small maze, with its own table of objects".into(),
    }
}

/// An id as a name, for what has no other.
pub fn title(id: &str) -> String {
    capitalised(&id.replace('-', " "))
}
