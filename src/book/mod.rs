//! The book pack: what the player has typed or imported from their own book. Every book campaign shares it, and no
//! other campaign reads it.
//!
//! The rules never read it either. It offers ready-typed answers, and learns from those that the rules accept.

mod amend;
mod cards;
mod completion;
mod correct;
mod learn;
mod recall;
mod rows;
mod spelling;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

pub use completion::{Completion, completions};
pub use correct::BookEntry;
pub use rows::row_keys;

use crate::codex::{Codex, Source};
use crate::game::{Asked, Game, Given, Refusal};
use crate::rules::{Form, edit};
use crate::store::{Store, read_pack};

pub struct Book {
    folder: PathBuf,
    sources: Vec<Source>,
    entries: Arc<Codex>,
    /// Why some of it, or all, could not be read.
    fault: Option<String>,
    /// The latest answer to each form in this sitting, for those such as loot that the pack does not keep.
    typed: Vec<(Form, String)>,
}

impl Store {
    /// As much of the book pack as can be read. Play never waits on the rest.
    pub fn book(&self) -> Book {
        let entries = Arc::new(Codex::of_book(Vec::new()).0);
        let mut book =
            Book { folder: self.book_folder(), sources: Vec::new(), entries, fault: None, typed: Vec::new() };
        book.refresh();
        book
    }
}

impl Book {
    /// The player's own entries, and no others.
    pub fn entries(&self) -> &Arc<Codex> {
        &self.entries
    }

    pub fn complaint(&self) -> Option<String> {
        let fault = self.fault.as_ref()?;
        Some(format!("Part of your book pack cannot be read: {fault}. `d66 check --book` says more."))
    }

    pub fn last_typed(&self, form: &Form) -> Option<&str> {
        self.typed.iter().find(|(asked, typed)| asked == form && !typed.is_empty()).map(|(_, typed)| typed.as_str())
    }

    /// Picks up what an editor, an import or another copy of the app has written.
    pub fn refresh(&mut self) {
        match if self.folder.exists() { read_pack(&self.folder) } else { Ok(Vec::new()) } {
            Ok(sources) if sources.iter().map(|it| &it.text).eq(self.sources.iter().map(|it| &it.text)) => {}
            Ok(sources) => {
                let (entries, faults) = Codex::of_book(sources.clone());
                self.fault = faults.errors().next().map(|fault| format!("{}, line {}", fault.file, fault.line));
                (self.sources, self.entries) = (sources, Arc::new(entries));
            }
            Err(error) => self.fault = Some(format!("{error:#}")),
        }
    }

    /// Gives a game the player's answer, with the names of known things spelt out, and learns from it.
    /// Returns a notice if what was learnt could not be kept.
    pub fn answer(&mut self, game: &mut Game, given: Given) -> Result<Option<String>, Refusal> {
        let (before, asked) = (game.state().clone(), game.waiting().asked.clone());
        game.answer(match (&given, &asked) {
            (Given::Text(typed), Asked::Form(form)) => Given::Text(self.spell_out(form, typed)),
            (Given::Edit(command), _) => Given::Edit(self.spell_out_edit(command)),
            _ => given.clone(),
        })?;
        let learnt = match (&given, &asked) {
            (Given::Text(typed), Asked::Form(form)) => {
                self.typed.retain(|(asked, _)| asked != form);
                self.typed.push((form.clone(), typed.clone()));
                self.learn(game.codex(), form, typed)
            }
            (Given::Edit(command), _) if edit::corrects_a_card(command) => {
                self.follow_correction(game.codex(), &before, game.state())
            }
            _ => Ok(()),
        };
        let kept: Result<()> = learnt.and_then(|()| self.observe(game.codex(), &before, game.state()));
        Ok(kept.err().map(|error| format!("That is in the game, but not in your book pack: {error:#}.")))
    }
}
