//! Spelling out a bare name with all that the book pack knows of it, so that the record needs no pack to replay.

use super::Book;
use super::completion::last_name;
use crate::codex::notation::{pattern, split_list};
use crate::codex::{Id, Noun};
use crate::rules::{self, Form, paper};
use crate::text::{self, Topic};

impl Book {
    /// An answer with each bare name of a known thing, manoeuvre or god replaced by all that is known of it.
    pub fn spell_out(&self, form: &Form, typed: &str) -> String {
        let topics = text::fields(form).into_iter().map(|field| field.topic).chain(std::iter::repeat(Topic::Free));
        let fields: Vec<_> = typed.split('|').zip(topics).map(|(field, topic)| self.spell(topic, field)).collect();
        match (form, rules::fields(typed)) {
            (Form::Recipe, Ok([makes, ""])) => {
                let recipe = Noun::new(last_name(makes).1).forms().find_map(|id| self.entries.actions.get(id));
                let from = recipe.map(|recipe| recipe.script.effects()).unwrap_or_default();
                format!("{} | {}", fields[0], from.trim_start_matches("lose "))
            }
            (Form::Price(_), _) => paper::with_coin(typed),
            _ => fields.join("|"),
        }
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
