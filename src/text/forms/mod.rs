//! The questions that are answered by typing.

mod fields;

pub use fields::{FieldGuide, Topic, fields, guide};

use super::rolls::book_code;
use super::{capitalised, entries, joined};
use crate::codex::{Area, Doubt, Slot};
use crate::dice::Dice;
use crate::rules::{BookPage, FilledForm, Form, Occasion, paper};

pub fn form(form: &Form) -> String {
    match form {
        Form::Join => "Copy in your sheet. Anything left out can be filled in later.".into(),
        Form::Manoeuvre => "Type a manoeuvre from your book.".into(),
        Form::Armour => "Type your armour from your book.".into(),
        Form::Scroll => "Type your scroll from your book.".into(),
        Form::God => "Which god?".into(),
        Form::Room(at) => format!("{}: which room is it?", page(at)),
        Form::ExitType(at) => format!("{}: what are the exits?", page(at)),
        Form::Foes(at) => format!("{}: who comes?", page(at)),
        Form::Lair(called) if called.is_empty() => "Which lair of your book?".into(),
        Form::Lair(called) => format!("{}: what does your book say of it?", capitalised(called)),
        Form::Boss => "If this level has a boss that you have not met, who is it?".into(),
        Form::Row(at) => format!("{}: what happens?", page(at)),
        Form::Card(name) => format!("The card for {name}."),
        Form::Outcome { occasion, title, words } => {
            let whose = match occasion {
                Occasion::Prime => "'s prime",
                Occasion::Mishap => "'s mishap",
                Occasion::Gift => "'s gift",
                Occasion::Special | Occasion::Use | Occasion::Row => "",
            };
            let stop = if words.ends_with(char::is_alphanumeric) { "." } else { "" };
            joined([&format!("{title}{whose}:"), &format!("{words}{stop}"), "What comes of it?"], " ")
        }
        Form::Table(id) => format!("{}: which dice does that table take?", title(id)),
        Form::Worth { god, offering } => format!("How much favour is the {offering} worth to {god}?"),
        Form::Recipe => "What do you make or mend, and from what?".into(),
        Form::Loot(cards) => format!("Treasure? {cards}."),
        Form::FoeDamage(foe) => format!("Roll {foe}'s attack from its card. How much damage?"),
        Form::WhichDie { card, interrupt } => {
            format!("The card for {} does not say which die {interrupt} is on.", title(card))
        }
        Form::Doubt(Doubt { from, cell, .. }) => {
            format!("{cell} may have been misread from {from}. Is this what it says?")
        }
        Form::Xp(foe) => format!("How much XP is {foe} worth?"),
        Form::Purchase => "What do you buy?".into(),
        Form::Price(item) => format!("What does the {item} fetch, before bartering?"),
        Form::EdgeSquares => "How many of this room's squares lie along the boundary?".into(),
    }
}

/// A form, and what was typed in it.
pub fn answered(asked: &Form, typed: &str) -> String {
    let shown = FilledForm::read(asked.fields(), typed).map(|filled| joined(filled.values(), ", ")).unwrap_or_default();
    format!("{} {}", form(asked), if shown.is_empty() { "(skipped)" } else { &shown })
}

/// A table's code in the book, with what it is for where the code does not say.
pub fn book_table(slot: Slot) -> String {
    let purpose = match slot {
        Slot::Small(Area::Level(_)) => "Small rooms",
        Slot::Large(Area::Level(_)) => "Large rooms",
        Slot::Exits(Area::Level(_)) => "Exit types",
        Slot::Patrols(Area::Level(_)) => "Patrols",
        Slot::Recovery => "Recovery",
        Slot::Lever => "Levers",
        Slot::Miscast => "Failed castings",
        _ => return book_code(slot),
    };
    format!("{purpose} ({})", book_code(slot))
}

/// `Level 3 Rooms, 2-6` or `Patrols (L3P), 4`.
fn page(page: &BookPage) -> String {
    let row = |table: String, dice: Dice, result: i32| format!("{table}, {}", entries::result(dice, result));
    match page {
        BookPage::Row(slot, result) => row(book_table(*slot), slot.dice(), *result),
        BookPage::Listed { table, dice, result } => row(title(table), *dice, *result),
        BookPage::Named(name) => capitalised(name),
        BookPage::Lord(nth) => format!("The lords' sequence, room {nth}"),
        BookPage::Maze => "A large room here is a small maze, with its own table of objects".into(),
    }
}

/// An id as a name, for what has no other.
pub fn title(id: &str) -> String {
    if paper::is_table_code(id) { id.to_uppercase() } else { capitalised(&id.replace('-', " ")) }
}
