//! An open campaign: a game that is locked against other copies of the app, and saved after every answer.

mod pace;
mod recap;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail};

use crate::book::{self, Book, Completion};
use crate::codex::{Doubt, Id, Slot};
use crate::game::{
    Asked, By, EventName, Fixable, Followed, Game, Given, Incident, Kind, Lesson, Past, Record, Refusal, Revise,
    Revision, Saved, Seq, Star,
};
use crate::rules::Form;
use crate::state::State;
use crate::store::history::History;
use crate::store::{Keeper, NewCampaign, Store, clock};
use crate::text::Topic;
use crate::text::sheet::SheetLine;

/// How much of the history is read on opening, and how many records are kept to show.
const TAIL_BYTES: u64 = 192 << 10;
const MOST_RECENT: usize = 400;

pub struct Session {
    game: Game,
    store: Store,
    keeper: Keeper,
    /// Records that a failed save has yet to write.
    unsaved: Vec<Record>,
    trouble: Option<String>,
    recent: Vec<Record>,
    /// How many of the recent records the last answer made.
    news: usize,
    /// What the player should be told on opening, or about their book pack. Whoever shows them takes them.
    pub notices: Vec<String>,
    /// After a long gap. Whoever shows it takes it.
    pub recap: Option<Vec<SheetLine>>,
    /// In a book campaign.
    book: Option<Book>,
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
        let keeper = Keeper::open(store, name)?;
        let save = keeper.save();
        let resume = || {
            let (codex, notices) = store.codex_of(save)?;
            // Most prompts look at the level's rooms, which take as long to parse as all else that they need.
            let read_ahead = || codex.table(Slot::Rooms(save.state().area()));
            anyhow::Ok((rayon::join(|| Game::resume(codex.clone(), save.saved.clone()), read_ahead).0, notices))
        };
        let read = || (save.history.tail(TAIL_BYTES), save.state().is_book().then(|| store.book()));
        let (resumed, (tail, book)) = rayon::join(resume, read);
        let (tail, (game, notices)) = (tail?, resumed?);
        let mut session = Self {
            game,
            store: store.clone(),
            keeper,
            unsaved: Vec::new(),
            trouble: None,
            recent: Vec::new(),
            news: 0,
            notices,
            recap: None,
            book,
        };
        tail.iter().for_each(|record| session.show(record));
        session.recap =
            tail.last().and_then(|last| recap::after_a_gap(&session.game, &session.recent, last.at?, clock::now()));
        session.notices.extend(session.book.as_ref().and_then(Book::complaint));
        let records = session.game.take_records();
        let changes: Vec<_> = records.iter().filter(|it| it.kind == Kind::Resume).map(|it| it.text.clone()).collect();
        session.keep(records);
        session.notices.extend(changes);
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn name(&self) -> &str {
        &self.keeper.save().identity.name
    }

    pub fn history(&self) -> &History {
        &self.keeper.save().history
    }

    /// The game as far as the history has it.
    pub fn saved(&self) -> &Saved {
        &self.keeper.save().saved
    }

    /// The last few hundred records worth reading, without those that were undone.
    pub fn recent(&self) -> &[Record] {
        &self.recent
    }

    /// Those of them that the last answer made.
    pub fn news(&self) -> &[Record] {
        &self.recent[self.recent.len().saturating_sub(self.news)..]
    }

    pub fn died_fighting(&self) -> bool {
        let is_fatal =
            |record: &Record| record.event == Some(Incident::Event(EventName::Died)) && record.fight.is_some();
        self.game.state().campaign.ending.is_some() && self.recent.iter().any(is_fatal)
    }

    /// Why the game on screen is ahead of its save, if it is.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.as_deref()
    }

    pub fn answer(&mut self, given: Given) -> Result<(), Refusal> {
        self.answer_as(given, By::Player)
    }

    /// Answers, and then goes on until there is something to decide or to read.
    pub fn answer_briskly(&mut self, given: Given) -> Result<(), Refusal> {
        if !pace::applies(self.game.state(), &given) {
            return self.answer(given);
        }
        let records = pace::answer(&mut self.game, given)?;
        self.keep(records);
        Ok(())
    }

    pub fn answer_as(&mut self, given: Given, by: By) -> Result<(), Refusal> {
        let bot = by == By::Bot;
        if let (Asked::Form(Form::Doubt(doubt)), Given::Text(typed), false) = (&self.game.waiting().asked, &given, bot)
            && self.settle(*doubt, typed).map_err(|error| Refusal(format!("{error:#}")))?
        {
            return Ok(());
        }
        let mut taught = Vec::new();
        match self.book.as_ref().filter(|_| !bot) {
            Some(book) => {
                let (before, asked) = (self.game.state().clone(), self.game.waiting().asked.clone());
                self.game.answer(book.spelt_out(&asked, &given))?;
                taught = self.learn(&asked, &given, &before);
            }
            None => self.game.answer_as(given, by)?,
        }
        let mut records = self.game.take_records();
        records[0].taught = taught;
        while let Some(known) = self.settled_fact()
            && self.game.answer_as(Given::Text(known), by).is_ok()
        {
            records.extend(self.game.take_records());
        }
        self.keep(records);
        Ok(())
    }

    /// Has the book read again with the player's word for a cell. Returns whether play has gone on with that.
    fn settle(&mut self, doubt: Doubt, typed: &str) -> Result<bool> {
        let report = self.store.settle(doubt, typed).and_then(|()| self.store.read_scans_again())?;
        let game = Game::without_the_doubt(self.store.codex_of(self.keeper.save())?.0, self.game.saved().clone());
        if game.waiting().asked == self.game.waiting().asked {
            self.notices.extend(report.entries.iter().filter_map(|entry| entry.why_kept()));
            return Ok(false);
        }
        self.game = game;
        self.book.as_mut().map(Book::refresh);
        let records = self.game.take_records();
        self.keep(records);
        Ok(true)
    }

    /// The answer to the waiting form, if it is a fact of the book that has been given once and needs no confirming.
    fn settled_fact(&self) -> Option<String> {
        let is_a_fact = matches!(self.game.waiting().asked, Asked::Form(Form::Table(_) | Form::WhichDie { .. }));
        is_a_fact.then(|| self.recall())?
    }

    fn learn(&mut self, asked: &Asked, given: &Given, before: &State) -> Vec<Lesson> {
        let Some(book) = &mut self.book else { return Vec::new() };
        let (taught, kept) = book.learn_from(asked, given, before, &self.game);
        self.notices
            .extend(kept.err().map(|error| format!("That is in the game, but not in your book pack: {error:#}.")));
        taught
    }

    /// Changes what a row of the book does, for every campaign, and takes the change into this one.
    pub fn correct_reading(&mut self, table: &Id, result: i32, typed: &str) -> Result<()> {
        self.book.as_mut().context("this is not a book campaign")?.correct_reading(table, result, typed)?;
        self.game = Game::resume(self.store.codex_of(self.keeper.save())?.0, self.game.saved().clone());
        let records = self.game.take_records();
        self.keep(records);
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

    /// What was typed in the waiting form, if an undo has just taken that back.
    pub fn taken_back(&self) -> Option<String> {
        let undo = self.recent.last().filter(|record| record.kind == Kind::Undo)?.revised.as_ref()?;
        let first = *undo.took.first().filter(|_| undo.gave == 0)?;
        match Followed(self.history(), &self.unsaved).record(first).ok()?.answer?.given {
            Given::Text(typed) if !typed.trim_matches([' ', '|']).is_empty() => Some(typed),
            _ => None,
        }
    }

    /// What a record answered, so that another answer can be asked for.
    pub fn fixable(&mut self, seq: Seq) -> Result<Fixable, Refusal> {
        self.watch_history()?;
        self.game.fixable(seq, &Followed(self.history(), &self.unsaved))
    }

    /// What a fix would change and drop, in sentences.
    pub fn preview_fix(&self, fixable: &Fixable, given: &Given) -> Result<Vec<String>, Refusal> {
        let past = Followed(self.history(), &self.unsaved);
        Ok(self.game.preview(self.spelt_out(fixable, given), &past)?.report)
    }

    pub fn fix(&mut self, fixable: &Fixable, given: &Given) -> Result<(), Refusal> {
        self.revise_game(self.spelt_out(fixable, given))?;
        let mut records = self.game.take_records();
        if let Some((waiting, first)) = fixable.waiting.as_ref().zip(records.iter_mut().find(|it| it.again)) {
            let taught = self.learn(&waiting.asked, given, &fixable.state);
            first.taught = taught;
        }
        self.keep_revision(records);
        Ok(())
    }

    fn spelt_out(&self, fixable: &Fixable, given: &Given) -> Revise {
        let spelt = self.book.as_ref().zip(fixable.waiting.as_ref()).map(|(book, it)| book.spelt_out(&it.asked, given));
        Revise::Fix { seq: fixable.seq, given: spelt.unwrap_or_else(|| given.clone()) }
    }

    /// With no number, it is the last record that tells of play.
    pub fn star(&mut self, seq: Option<Seq>, is_on: bool) -> Result<(), Refusal> {
        let last = || self.recent.iter().rfind(|record| record.is_part_of_an_action()).map(|record| record.seq);
        let record = seq.or_else(last).ok_or_else(|| Refusal("nothing has happened yet".into()))?;
        if Followed(self.history(), &self.unsaved).record(record).is_ok_and(|it| it.kind.is_bookkeeping()) {
            return Err(Refusal(format!("record {record} is not one that the history shows")));
        }
        self.game.star(Star { record, is_on })?;
        let records = self.game.take_records();
        self.keep(records);
        Ok(())
    }

    /// Adds a note, or changes the one with a number. With no words, that one is removed.
    pub fn write_note(&mut self, nth: Option<usize>, words: &str) -> Result<(), Refusal> {
        let words = crate::text::safe(words.trim());
        let old = nth.and_then(|nth| self.game.state().notes().nth(nth.checked_sub(1)?));
        let command = match (nth, words.as_str()) {
            (None, "") => return Ok(()),
            _ if old.is_some_and(|old| *old.words == *words) => return Ok(()),
            (None, _) => format!("note {words}"),
            (Some(nth), "") => format!("erase {nth}"),
            (Some(nth), _) => format!("reword {nth} {words}"),
        };
        self.answer(Given::Edit(command))
    }

    /// An undo or a redo.
    pub fn revise(&mut self, revise: Revise) -> Result<(), Refusal> {
        self.revise_game(revise)?;
        let records = self.game.take_records();
        self.keep_revision(records);
        Ok(())
    }

    pub fn undo(&mut self) -> Result<(), Refusal> {
        self.revise(Revise::Undo)
    }

    /// The book pack forgets what it learnt from the answers that are taken back.
    fn revise_game(&mut self, revise: Revise) -> Result<(), Refusal> {
        self.watch_history()?;
        let Revision { untaught, .. } =
            self.game.revise(revise, &Followed(&self.keeper.save().history, &self.unsaved))?;
        self.change_book(|book| book.unlearn(&untaught));
        Ok(())
    }

    /// It learns again from those that are given again.
    fn keep_revision(&mut self, records: Vec<Record>) {
        self.change_book(|book| records.iter().try_for_each(|record| book.relearn(&record.taught)));
        self.keep(records);
    }

    fn change_book(&mut self, change: impl FnOnce(&mut Book) -> Result<()>) {
        if let Some(Err(error)) = self.book.as_mut().map(change) {
            self.notices.push(format!("That is done in the game, but not in your book pack: {error:#}."));
        }
    }

    fn watch_history(&mut self) -> Result<(), Refusal> {
        self.keeper.watch_history().map_err(|error| Refusal(format!("{error:#}")))
    }

    /// Takes in the game's new records, and saves.
    fn keep(&mut self, records: Vec<Record>) {
        let records = clock::stamp(records);
        if let (Some(book), Asked::Form(_)) = (&mut self.book, &self.game.waiting().asked) {
            book.refresh();
        }
        self.news = records.iter().filter(|record| !record.kind.is_bookkeeping()).count();
        records.iter().for_each(|record| self.show(record));
        self.unsaved.extend(records);
        self.save_now();
    }

    /// A failure leaves the last good save, and shows in [`Self::trouble`].
    pub fn save_now(&mut self) {
        self.trouble = self.keeper.commit(self.game.saved(), &self.unsaved).err().map(|error| format!("{error:#}"));
        if self.trouble.is_none() {
            self.unsaved.clear();
        }
        self.notices.extend(self.keeper.take_notices());
    }

    /// Makes a last try at anything that is not saved. Returns what the player has yet to be told.
    pub fn close(mut self) -> Result<Vec<String>> {
        if !self.unsaved.is_empty() {
            self.save_now();
            self.ensure_saved()?;
        }
        Ok([std::mem::take(&mut self.notices), self.keeper.close()].concat())
    }

    /// Fails if there is [`Self::trouble`].
    pub fn ensure_saved(&self) -> Result<()> {
        if let Some(why) = &self.trouble {
            bail!("{why}; the last good save is untouched");
        }
        Ok(())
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
