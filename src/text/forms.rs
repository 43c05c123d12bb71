//! The questions that are answered by typing, and their fields in the order that the rules read them.

use super::rolls::book_code;
use super::{capitalised, joined};
use crate::dice::{Die, Pair};
use crate::rules::{Form, Page};
use crate::state::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub label: &'static str,
    /// How an answer might look.
    pub example: &'static str,
}

const NOTHING_IF_EMPTY: &str = "lose 2 HP; soaked; 12sc, rope";

pub fn fields(form: &Form) -> Vec<Field> {
    let fields: &[_] = match form {
        Form::Name | Form::God => &[("Name", "")],
        Form::Join => &[
            ("Name", ""),
            ("XP", "level and stats follow from it"),
            ("HP", "full, if left empty"),
            ("Dungeon level", "1 to 10"),
            ("Weapon", "longsword, greataxe or heavy mace"),
            ("Manoeuvres", "2-3 Lunge D6+1; 5-2 Chop D6+2"),
            ("Armour", "Cap 6 -1; Coat 5 4 + 2 -3"),
        ],
        Form::Manoeuvre => &[("Manoeuvre", "2-3 Lunge D6+1")],
        Form::Armour => &[("Armour", "Jerkin on primary 4 -1")],
        Form::Scroll => &[("Scroll", "Name (dispel 2, fail -1) [foe loses 5 HP]")],
        Form::Room(_) => &[
            ("Name", ""),
            ("Exits", "archways, wooden, random, metal locked…"),
            ("Unique", "yes, no, or 60% yes"),
            ("Foes", "2 rat, guard"),
            ("Loot", "2D6 sc, rope"),
            ("Features", "water, hearth, cloth"),
            ("Leads to", "the next room of a sequence"),
        ],
        Form::ExitType(_) => &[("Exits", "archways, curtains, wooden, portcullis…")],
        Form::Foes(_) | Form::Boss => &[("Foes", "2 rat, guard")],
        Form::Card(_) => &[
            ("Name", ""),
            ("HP", "name and HP are enough"),
            ("XP", ""),
            ("Shift", ""),
            ("Manoeuvres", "4-3 Cudgel D6-1; 2-5 Kick D6-3"),
            ("Interrupts", "Sidestep on primary 2, 3 -2"),
            ("Prime", "lose D3 HP, or the card's words"),
            ("Mishap", "foe loses 2 HP"),
            ("Treasure", "get 2D6 sc, or the card's words"),
            ("Level", ""),
            ("Type", "animal, humanoid, undead…"),
        ],
        Form::Row(_) | Form::Outcome { .. } => &[("What happens", NOTHING_IF_EMPTY)],
        Form::Loot(_) => &[("Loot", "12sc, rope, 2 LQ pearls")],
        Form::FoeDamage(_) => &[("Damage", "after armour; nothing for a miss")],
        Form::Xp(_) => &[("XP", "")],
        Form::Purchase => &[("What", "Cap 6 -1, or Tonic (potion) [heal 6 HP]"), ("Price", "12gc")],
        Form::Price(_) => &[("It fetches", "6gc")],
        Form::EdgeSquares => &[("Squares", "0 if it is not on the boundary")],
    };
    fields.iter().map(|&(label, example)| Field { label, example }).collect()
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
        Form::Outcome { title, words } => joined([&format!("{title}:"), &**words, "What comes of it?"], " "),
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
    match page {
        Page::Row(slot, result) => {
            let pair = Pair::from_number(*result).filter(|_| slot.dice().die == Die::D66);
            format!("{}, {}", book_code(*slot), pair.map_or(result.to_string(), |pair| pair.to_string()))
        }
        Page::Named(name) => capitalised(&name.replace('-', " ")),
    }
}
