use std::io::{self, IsTerminal, Read};

use anyhow::{Context, Result};

use super::output::{complain, say};
use crate::session::Session;
use crate::store::Store;
use crate::text;

/// More than any note can be.
const MOST_BYTES: u64 = 1 << 20;

/// Write a note of any number of lines, or change one
#[derive(clap::Args)]
pub struct Note {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// The note [default: what you write in $EDITOR, or what is piped in]
    words: Option<String>,
    /// Change the note with this number
    #[arg(long, value_name = "N")]
    edit: Option<usize>,
    /// Remove the note with this number
    #[arg(long, value_name = "N", conflicts_with_all = ["words", "edit"])]
    remove: Option<usize>,
    /// Print the notes, with their numbers
    #[arg(long, conflicts_with_all = ["words", "edit", "remove"])]
    list: bool,
}

impl Note {
    pub fn run(self, store: &Store) -> Result<()> {
        if self.list {
            let game = store.peek(&self.name)?.1;
            return (1..)
                .zip(game.state().notes())
                .try_for_each(|(nth, it)| say(format!("{nth}. {}", it.words.replace('\n', "\n   "))));
        }
        let mut session = Session::open(store, &self.name)?;
        let old = |nth: usize| nth.checked_sub(1).and_then(|index| session.game().state().notes().nth(index));
        let old = self
            .edit
            .map(|nth| old(nth).context("there is no note with that number; --list shows them"))
            .transpose()?;
        let words = match self.words {
            Some(words) => words,
            None if self.remove.is_some() => String::new(),
            None if io::stdin().is_terminal() => store.edit_outside(old.as_ref().map_or("", |note| &note.words))?,
            None => io::read_to_string(io::stdin().take(MOST_BYTES))?,
        };
        let before = session.saved().progress.records;
        // A refused note is printed, so that it is not lost.
        session.write_note(self.edit.or(self.remove), &words).inspect_err(|_| complain(&text::safe(&words)))?;
        let is_changed = session.game().saved().progress.records > before;
        session.close()?.iter().for_each(|notice| complain(&text::safe(notice)));
        say(if is_changed { "Done." } else { "Nothing was changed." })
    }
}
