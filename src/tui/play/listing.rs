//! A prompt's options as a menu, and where its cursor starts.

use super::keys::Letters;
use super::odds::OddsWorker;
use super::town;
use crate::game::{Game, Given};
use crate::rules::{Opt, Question};
use crate::session::Session;
use crate::store::preferences::Preferences;
use crate::text;
use crate::tui::view::{Next, Shared};
use crate::tui::views::PackScreen;
use crate::tui::widgets::{Menu, MenuEntry};

/// What picking a row does.
#[derive(Clone, PartialEq)]
pub enum RowAction {
    Choose(Opt),
    /// The rules do not offer it now, and this is why.
    Closed(Opt, String),
    /// These two are an undo, where the rules have no option for it: of the last thing added to a lot, and of coming
    /// to this prompt.
    TakeBack,
    BackOut,
    /// It only heads a part of the list.
    Heading(&'static str),
}

impl RowAction {
    pub fn option(&self) -> Option<&Opt> {
        if let Self::Choose(option) | Self::Closed(option, _) = self { Some(option) } else { None }
    }

    fn entry(&self, game: &Game, question: &Question) -> MenuEntry {
        let (codex, state) = (game.codex(), game.state());
        match self {
            Self::Choose(option) => {
                let label = text::label(codex, state, question, option);
                // What a foe will do is on its card.
                let detail = if matches!(option, Opt::Attack(_)) { String::new() } else { label.detail };
                MenuEntry { note: text::note(codex, state, option), ..MenuEntry::new(label.text, detail) }
            }
            Self::Closed(option, why) => {
                let open = Self::Choose(option.clone()).entry(game, question);
                // What a thing does is still worth knowing, to save up for it.
                let does = if matches!(option, Opt::Buy(_)) { &*open.detail } else { "" };
                MenuEntry { detail: text::joined([&format!("({why})"), does], " "), is_dimmed: true, ..open }
            }
            Self::TakeBack => MenuEntry::new("Take back the last", ""),
            Self::BackOut => MenuEntry::new("Back", ""),
            Self::Heading(words) => MenuEntry::heading(words),
        }
    }
}

pub fn can_undo(game: &Game) -> bool {
    !game.state().settings().sworn
}

pub struct OptionMenu {
    pub menu: Menu,
    /// One for each of the menu's entries.
    deeds: Vec<RowAction>,
    question: Question,
}

impl OptionMenu {
    /// `last` is the list before this one.
    pub fn new(
        session: &Session,
        question: &Question,
        last: Option<&Self>,
        letters: &mut Letters,
        preferences: &Preferences,
    ) -> Self {
        let (game, options) = (session.game(), session.game().waiting().options());
        let back_out = (matches!(question, Question::Target(_)) && can_undo(game)).then_some(RowAction::BackOut);
        let deeds = town::deeds(game)
            .or_else(|| beginning(question, options))
            .unwrap_or_else(|| options.iter().cloned().map(RowAction::Choose).chain(back_out).collect());
        let keyed = deeds.iter().zip(letters.of(&deeds, game, preferences));
        let entries = keyed.map(|(deed, key)| MenuEntry { key, ..deed.entry(game, question) }).collect();
        let mut listing = Self { menu: Menu::new(entries), deeds, question: question.clone() };
        // The Esc that was meant for a filter must not close the shop.
        if let Some(last) = last.filter(|last| matches!(question, Question::At(_)) && last.question == *question) {
            listing.menu.filter_as(&last.menu);
        }
        let kept = last.and_then(|last| last.kept_for(question)).filter(|&kept| listing.options().any(|it| it == kept));
        match kept.or_else(|| last_target(session)) {
            Some(option) => listing.select(option),
            None => listing.menu.select(listing.menu.entries.iter().position(|it| !it.is_dimmed).unwrap_or(0)),
        }
        listing
    }

    /// Where the cursor stays when a list comes round again, so that a second Enter never does something else.
    fn kept_for(&self, next: &Question) -> Option<&Opt> {
        match (&self.question, next, self.selected()?) {
            (Question::Sell { .. }, Question::Sell { .. }, option @ Opt::AddToLot(_)) => Some(option),
            // These go by their place in the pack, which the next thing has now taken.
            (.., Opt::Store(_) | Opt::Take(_) | Opt::Engrave(_) | Opt::Donate(_)) => None,
            (Question::Modules | Question::At(_) | Question::Begin, _, option) if self.question == *next => {
                Some(option)
            }
            _ => None,
        }
    }

    pub fn options(&self) -> impl Iterator<Item = &Opt> {
        self.deeds.iter().filter_map(RowAction::option)
    }

    pub fn selected(&self) -> Option<&Opt> {
        self.deeds[self.menu.selected()?].option()
    }

    pub fn row_of(&self, option: &Opt) -> Option<usize> {
        self.deeds.iter().position(|deed| deed.option() == Some(option))
    }

    pub fn select(&mut self, option: &Opt) {
        if let Some(row) = self.row_of(option) {
            self.menu.select(row);
        }
    }

    /// The row that Esc picks.
    pub fn way_back(&self) -> Option<usize> {
        self.deeds.iter().position(|deed| matches!(deed, RowAction::Choose(Opt::Back) | RowAction::BackOut))
    }

    pub fn pick(&mut self, row: usize, shared: &mut Shared) -> Next {
        self.menu.select(row);
        match &self.deeds[row] {
            RowAction::Choose(Opt::Pack) => return Next::open(PackScreen::default()),
            RowAction::Choose(option) => {
                shared.choose(option);
            }
            RowAction::Closed(_, why) => shared.say(format!("{}: {why}.", self.menu.entries[row].text)),
            RowAction::Heading(_) => {}
            RowAction::TakeBack | RowAction::BackOut => {
                shared.undo();
            }
        }
        Next::Stay
    }

    /// Writes the figures that have arrived beside their options.
    pub fn annotate(&mut self, odds: Option<&OddsWorker>) {
        for (entry, deed) in self.menu.entries.iter_mut().zip(&self.deeds) {
            let figured = odds.zip(deed.option());
            entry.aside = figured.map(|(odds, option)| odds.figure(option)).unwrap_or_default();
            if let Some(note) = figured.and_then(|(odds, option)| odds.in_words(option)) {
                entry.note = note;
            }
        }
    }
}

/// A new game's options, with the modules in a part of their own where each has a line.
fn beginning(question: &Question, options: &[Opt]) -> Option<Vec<RowAction>> {
    let listed = options.iter().filter(|option| **option != Opt::Modules).cloned();
    let (modules, mut others): (Vec<_>, Vec<_>) = listed.partition(|option| matches!(option, Opt::Module(_)));
    others.sort_by_key(|option| matches!(option, Opt::Join | Opt::Swear));
    let rows = |options: Vec<Opt>| options.into_iter().map(RowAction::Choose);
    (*question == Question::Begin && !modules.is_empty())
        .then(|| rows(others).chain([RowAction::Heading("Optional rules and tables")]).chain(rows(modules)).collect())
}

/// The last attack of this fight, if it can be made again and the obvious thing is to attack.
fn last_target(session: &Session) -> Option<&Opt> {
    let (waiting, fight) = (session.game().waiting(), session.game().state().run.tally.fights);
    if !matches!(waiting.options().first(), Some(Opt::Attack(_))) {
        return None;
    }
    let attacks = || waiting.choices().iter().zip(waiting.options()).filter(|(_, it)| matches!(it, Opt::Attack(_)));
    let records = session.recent().iter().rev().filter(|record| record.fight == Some(fight));
    records.filter_map(|record| record.answer.as_ref()).find_map(|answer| {
        let Given::Option(id) = &answer.given else { return None };
        attacks().find(|(choice, _)| choice.id == *id).map(|(_, option)| option)
    })
}
