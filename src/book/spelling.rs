//! Spelling out a bare name with all that the book pack knows of it, so that the record needs no pack to replay.

use super::Book;
use super::completion::last_name;
use crate::codex::notation::{Effect, Goods, pattern, split_list};
use crate::codex::{Id, Noun};
use crate::rules::{Field, FilledForm, Form, paper};
use crate::text::{self, Topic};

impl Book {
    /// An answer with each bare name of a known thing, manoeuvre or god replaced by all that is known of it.
    pub fn spell_out(&self, form: &Form, typed: &str) -> String {
        let Ok(filled) = FilledForm::read(form.fields(), typed) else { return typed.to_owned() };
        let spelt = FilledForm::with(form.fields(), |field| match field {
            Field::From if filled[field].is_empty() => self.ingredients(&filled[Field::Makes]),
            Field::Fetches => paper::with_coin(&filled[field]),
            field => self.spell(text::guide(form, field).topic, &filled[field]),
        });
        if spelt == filled { typed.to_owned() } else { spelt.to_string() }
    }

    /// What the pack's recipe for a thing takes.
    fn ingredients(&self, makes: &str) -> String {
        let recipe = Noun::new(last_name(makes).1).forms().find_map(|id| self.entries.actions.get(id));
        let effects = recipe.into_iter().flat_map(|recipe| recipe.script.effects_of_its_own());
        let taken = effects.flat_map(|effect| if let Effect::Lose(goods) = effect { &goods[..] } else { &[] });
        text::joined(taken.map(Goods::to_string), ", ")
    }

    pub(super) fn spell_out_edit(&self, command: &str) -> String {
        match command.split_once(' ') {
            Some(("learn", name)) => format!("learn {}", self.spell(Topic::Manoeuvres, name)),
            _ if command.starts_with('+') || command.starts_with("get ") => self.spell(Topic::Things, command),
            _ => command.to_owned(),
        }
    }

    fn spell(&self, topic: Topic, field: &str) -> String {
        let (known, mut spelt, mut done) = (self.known(topic), String::new(), 0);
        // To lose a thing, its name is all that is wanted.
        let found = split_list(field, &[';']).filter(|part| !pattern!(r"(?i)^(lose|pay|break|fight) ").is_match(part));
        for part in found.flat_map(|part| split_list(part, &[','])) {
            let (head, name) = last_name(part);
            let noun = Noun::new(name);
            if let Some(known) = known.iter().find(|known| noun.is(&Id::of(&known.name))) {
                let start = part.as_ptr().addr() - field.as_ptr().addr() + head.len();
                spelt.extend([&field[done..start], &known.typed]);
                done = start + name.len();
            }
        }
        spelt + &field[done..]
    }
}
