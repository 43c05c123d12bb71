//! An open campaign: a game that is locked against other copies of the app, and saved after every answer.

use anyhow::{Context, Result, bail};

use crate::state::State;
use crate::store::NewCampaign;

use crate::book::{self, Book, Completion};
use crate::game::{Asked, Game, Given, Kind, Record, Refusal, Snapshot};
use crate::store::history::History;
use crate::store::recovery::{self, Milestone};
use crate::store::save::Save;
use crate::store::{Store, campaigns};
use crate::text::Topic;

/// How much of the history is read on opening, and how many records are kept to show.
const TAIL_BYTES: u64 = 192 << 10;
const MOST_RECENT: usize = 400;

pub struct Session {
    game: Game,
    save: Save,
    /// Records that a failed save has yet to write.
    unsaved: Vec<Record>,
    trouble: Option<String>,
    /// Where the campaign stood at its latest backup, if it has one.
    backed_up: Option<Milestone>,
    recent: Vec<Record>,
    /// How many of the recent records the last answer made.
    news: usize,
    /// What the player should be told on opening, or about their book pack. Whoever shows them takes them.
    pub notices: Vec<String>,
    /// In a book campaign.
    book: Option<Book>,
    _lock: campaigns::Lock,
}

/// Makes a campaign. The book pack learns whatever its sheet says.
pub fn create(store: &Store, new: &NewCampaign) -> Result<()> {
    let game = store.create(new)?;
    if game.state().is_book() {
        let blank = State::new(&new.name, new.settings.clone());
        let kept = store.book().observe(game.codex(), &blank, game.state());
        kept.context("the campaign is made, but its sheet's entries are not in your book pack")?;
    }
    Ok(())
}

impl Session {
    pub fn open(store: &Store, name: &str) -> Result<Self> {
        let folder = store.folder_of(name)?;
        let lock = campaigns::lock(&folder)?;
        let mut save = Save::read(&folder)?;
        let (tail, trouble) = (save.history.tail(TAIL_BYTES)?, save.repair().err().map(|error| format!("{error:#}")));
        let (codex, notices) = store.codex_of(&save)?;
        let game = Game::resume(codex, save.saved.clone());
        let backed_up = recovery::has_backups(&folder).then(|| Milestone::of(save.state()));
        let book = game.state().is_book().then(|| store.book());
        let mut session = Self {
            game,
            save,
            unsaved: Vec::new(),
            trouble,
            backed_up,
            recent: Vec::new(),
            news: 0,
            notices,
            book,
            _lock: lock,
        };
        tail.iter().for_each(|record| session.show(record));
        session.notices.extend(session.book.as_ref().and_then(Book::complaint));
        session.keep();
        session.notices.extend(session.news().iter().map(|record| record.text.clone()).collect::<Vec<_>>());
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn name(&self) -> &str {
        &self.save.identity.name
    }

    pub fn history(&self) -> &History {
        &self.save.history
    }

    /// The game after the last finished action that the history has.
    pub fn checkpoint(&self) -> &Snapshot {
        &self.save.saved.checkpoint
    }

    /// The last few hundred records worth reading, without those that were undone.
    pub fn recent(&self) -> &[Record] {
        &self.recent
    }

    /// Those of them that the last answer made.
    pub fn news(&self) -> &[Record] {
        &self.recent[self.recent.len().saturating_sub(self.news)..]
    }

    /// Why the game on screen is ahead of its save, if it is.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn answer(&mut self, given: Given) -> Result<(), Refusal> {
        self.answer_as(given, false)
    }

    pub fn answer_as(&mut self, given: Given, bot: bool) -> Result<(), Refusal> {
        match self.book.as_mut().filter(|_| !bot) {
            Some(book) => self.notices.extend(book.answer(&mut self.game, given)?),
            None => self.game.answer_as(given, bot)?,
        }
        self.keep();
        Ok(())
    }

    pub fn book(&self) -> Option<&Book> {
        self.book.as_ref()
    }

    pub fn book_mut(&mut self) -> Option<&mut Book> {
        self.book.as_mut()
    }

    pub fn complete(&self, topic: Topic, typed: &str) -> Vec<Completion> {
        book::completions(self.book(), &self.game, topic, typed)
    }

    /// What the book pack remembers for the waiting form, typed out as its answer.
    pub fn recall(&self) -> Option<String> {
        let Asked::Form(form) = &self.game.waiting().asked else { return None };
        Some(self.book.as_ref()?.recall(form)?.to_string())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        let (unsaved, history) = (&self.unsaved, &self.save.history);
        self.game.undo(|seq| match unsaved.iter().find(|record| record.seq == seq) {
            Some(record) => Ok(Some(record.clone())),
            None => history.find(seq).map_err(|error| Refusal(format!("{error:#}"))),
        })?;
        self.keep();
        Ok(())
    }

    /// Takes the game's new records, and saves.
    fn keep(&mut self) {
        if let (Some(book), Asked::Form(_)) = (&mut self.book, &self.game.waiting().asked) {
            book.refresh();
        }
        let records = self.game.take_records();
        self.news = records.iter().filter(|record| !record.kind.is_bookkeeping()).count();
        records.iter().for_each(|record| self.show(record));
        self.unsaved.extend(records);
        if !self.unsaved.is_empty() {
            self.save_now();
        }
    }

    /// A failure leaves the last good save, and shows in [`Self::trouble`].
    pub fn save_now(&mut self) {
        let identity = self.save.identity.clone();
        self.trouble =
            self.save.commit(&identity, self.game.saved(), &self.unsaved).err().map(|error| format!("{error:#}"));
        if self.trouble.is_none() {
            self.unsaved.clear();
            self.back_up();
        }
    }

    /// Makes a last try at anything that is not saved.
    pub fn close(mut self) -> Result<()> {
        if !self.unsaved.is_empty() {
            self.save_now();
            self.ensure_saved()?;
        }
        Ok(())
    }

    /// Fails if there is [`Self::trouble`].
    pub fn ensure_saved(&self) -> Result<()> {
        if let Some(why) = &self.trouble {
            bail!("{why}; the last good save is untouched");
        }
        Ok(())
    }

    /// A backup that fails is no reason to stop play, and the next save tries it again.
    fn back_up(&mut self) {
        let milestone = Some(Milestone::of(self.save.state()));
        if milestone != self.backed_up && recovery::back_up(&self.save).is_ok() {
            self.backed_up = milestone;
        }
    }

    fn show(&mut self, record: &Record) {
        if let Some(from) = record.undoes {
            self.recent.retain(|shown| shown.seq < from);
        }
        if !record.kind.is_bookkeeping() && record.kind != Kind::Start {
            self.recent.push(record.clone());
        }
        if self.recent.len() > 2 * MOST_RECENT {
            self.recent.drain(..MOST_RECENT);
        }
    }
}
