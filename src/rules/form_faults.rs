//! Which field of a form is at fault, so that a screen can put the cursor there.

use super::{Field, FilledForm, Form, Sheet, paper};
use crate::codex::notation::Misread;
use crate::codex::{Codex, Text};

/// The place of the first field that makes an answer unreadable, in a form that has several, and why it does.
pub fn first_fault(codex: &Codex, form: &Form, text: &str) -> Option<(usize, Misread)> {
    let (fields, filled) = (form.fields(), FilledForm::read(form.fields(), text).ok()?);
    let fault_up_to = |last: usize| {
        let so_far = |field| if fields[..=last].contains(&field) { filled[field].to_owned() } else { String::new() };
        Some((last, fault(codex, form, &FilledForm::with(fields, so_far).to_string())?))
    };
    let (first, misread) = (0..fields.len()).find_map(fault_up_to)?;
    let lacks_hp = matches!(form, Form::Card(_)) && filled[Field::Hp].is_empty();
    Some((fields.iter().position(|&field| lacks_hp && field == Field::Hp).unwrap_or(first), misread))
}

fn fault(codex: &Codex, form: &Form, text: &str) -> Option<Misread> {
    match form {
        Form::Room(_) => paper::read_room(text).err(),
        Form::Card(called) => paper::read_card(text, called).err(),
        Form::Lair(called) => paper::read_lair(text, called).err(),
        Form::Row(_) => paper::read_row(text).err(),
        Form::Table(_) => paper::read_table(text).err(),
        Form::Purchase => paper::read_purchase(codex, text).err(),
        Form::Join => Sheet::from_form(text, &Text::default()).err(),
        // What a recipe needs depends on the pack, and the rest have only one field to blame.
        Form::Recipe
        | Form::Manoeuvre
        | Form::Armour
        | Form::Scroll
        | Form::God
        | Form::ExitType(_)
        | Form::Foes(_)
        | Form::Boss
        | Form::Doubt(_)
        | Form::WhichDie { .. }
        | Form::Outcome { .. }
        | Form::Loot(_)
        | Form::FoeDamage(_)
        | Form::Xp(_)
        | Form::Price(_)
        | Form::EdgeSquares
        | Form::Worth { .. } => None,
    }
}
