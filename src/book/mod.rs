//! The book pack: what the player has typed or imported from their own book. Every book campaign shares it, and no
//! other campaign reads it.
//!
//! The rules read only what was imported, as a layer of the codex. The pack offers ready-typed answers, and learns from those that the rules accept.

mod amend;
mod cards;
mod completion;
mod correct;
mod learn;
mod lessons;
mod recall;
mod rows;
mod spelling;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

pub use cards::keys_of;
pub use completion::{Completion, completions};
pub use correct::BookEntry;
pub use rows::row_keys;

use crate::codex::{Codex, Source};
use crate::game::{Asked, Game, Given, Lesson};
use crate::rules::edit;
use crate::state::State;
use crate::store::{Store, readable_part};

pub struct Book {
    folder: PathBuf,
    sources: Vec<Source>,
    entries: Arc<Codex>,
    /// Why a file could not be read, and where an entry could not.
    unread: Option<String>,
    fault: Option<String>,
    /// The changes made since the last answer began.
    lessons: Vec<Lesson>,
}

impl Store {
    /// As much of the book pack as can be read. Play never waits on the rest.
    pub fn book(&self) -> Book {
        let entries = Arc::new(Codex::of_book(Vec::new()).0);
        let mut book = Book {
            folder: self.book_folder(),
            sources: Vec::new(),
            entries,
            unread: None,
            fault: None,
            lessons: Vec::new(),
        };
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
        let fault = self.unread.as_ref().or(self.fault.as_ref())?;
        Some(format!("Part of your book pack cannot be read: {fault}. `d66 check --book` says more."))
    }

    /// Picks up what an editor, an import or another copy of the app has written.
    pub fn refresh(&mut self) {
        let read = if self.folder.exists() { readable_part(&self.folder) } else { Ok(Default::default()) };
        let (sources, unread) = match read {
            Ok((sources, unread)) => (sources, unread.first().map(ToString::to_string)),
            Err(error) => (self.sources.clone(), Some(format!("{error:#}"))),
        };
        if !sources.iter().map(|it| &it.text).eq(self.sources.iter().map(|it| &it.text)) {
            let (entries, faults) = Codex::of_book(sources.clone());
            self.fault = faults.errors().next().map(|fault| format!("{}, line {}", fault.file, fault.line));
            (self.sources, self.entries) = (sources, Arc::new(entries));
        }
        self.unread = unread;
    }

    /// An answer with the names of known things spelt out, as it goes on the record.
    pub fn spelt_out(&self, asked: &Asked, given: &Given) -> Given {
        match (given, asked) {
            (Given::Text(typed), Asked::Form(form)) => Given::Text(self.spell_out(form, typed)),
            (Given::Edit(command), _) => Given::Edit(self.spell_out_edit(command)),
            _ => given.clone(),
        }
    }

    /// Learns from an answer that a game has just taken. Returns what changed, and whether that is all that should have.
    pub fn learn_from(
        &mut self,
        asked: &Asked,
        given: &Given,
        before: &State,
        game: &Game,
    ) -> (Vec<Lesson>, Result<()>) {
        self.lessons.clear();
        let learnt = match (given, asked) {
            (Given::Text(typed), Asked::Form(form)) => self.learn(game.codex(), form, typed),
            (Given::Edit(command), _) if edit::corrects_a_card(command) => {
                self.follow_correction(game.codex(), before, game.state())
            }
            _ => Ok(()),
        };
        let kept = learnt.and_then(|()| self.observe(game.codex(), before, game.state()));
        (std::mem::take(&mut self.lessons), kept)
    }
}
