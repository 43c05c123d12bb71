//! The codex, to search and to roll on. In a book campaign it holds only the player's own entries, to correct too.

mod table;

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use table::TableReader;

use super::Confirm;
use super::correction::CorrectionScreen;
use crate::book::BookEntry;
use crate::codex::{Codex, Id, Row, Section};
use crate::session::Session;
use crate::text::entries::{self, Article};
use crate::tui::commands::{arrows, typed};
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Cursor, Fields, Menu, MenuEntry, Picked, Scroll};

const EMPTY: &str = "Nothing yet. What you type from your book as you play is kept here, and so is what you bring in \
                     with `d66 import`.";

pub struct Browser {
    articles: Vec<Article>,
    /// The hash of the codex that they came from.
    hash: String,
    search: Fields,
    menu: Menu,
    /// For each entry of the menu, an index into the articles.
    found: Vec<usize>,
    /// Set while the article has the cursor, and not the list.
    reading: Option<OpenArticle>,
    /// The creature to put the cursor on, once the articles are read.
    foe: Option<Id>,
}

enum OpenArticle {
    Table(TableReader),
    Lines(Scroll),
}

/// How much of a table is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowOrTable {
    Row,
    Whole,
}

impl Default for Browser {
    fn default() -> Self {
        let search = Fields::one("", "type to search");
        Self {
            articles: Vec::new(),
            hash: String::new(),
            search,
            menu: Menu::default(),
            found: Vec::new(),
            reading: None,
            foe: None,
        }
    }
}

/// A book campaign's codex has the rules' own things under any packs, and those are not the player's.
fn articles(session: &Session) -> Vec<Article> {
    let mut articles = entries::articles(session.game().codex());
    if let Some(book) = session.book() {
        let ours = entries::articles(&Codex::core());
        articles.retain(|it| !ours.iter().any(|our| (our.section, &our.id) == (it.section, &it.id)));
        articles.splice(0..0, entries::articles(book.entries()));
    }
    articles
}

impl Browser {
    pub fn at(foe: Option<Id>) -> Self {
        Self { foe, ..Self::default() }
    }

    fn article(&self) -> Option<&Article> {
        self.articles.get(*self.found.get(self.menu.selected()?)?)
    }

    /// Those that have the words in their names come first.
    fn find(&mut self) {
        let wanted = self.search.value(0);
        self.found = (0..self.articles.len()).filter(|&index| self.articles[index].mentions(wanted)).collect();
        self.found.sort_by_key(|&index| !entries::has_each(&self.articles[index].name, wanted));
        let entry = |it: &Article| MenuEntry { aside: it.section.to_string(), ..MenuEntry::new(&it.name, "") };
        self.menu.refill(self.found.iter().map(|&index| entry(&self.articles[index])).collect());
    }

    /// The first row of a table that has the words searched for.
    fn first_mention(&self, article: &Article) -> Option<usize> {
        let wanted = Some(self.search.value(0)).filter(|wanted| !entries::has_each(&article.name, wanted))?;
        article.table.as_ref()?.rows.iter().position(|row| entries::has_each(&entries::row(row).join(" "), wanted))
    }

    fn open(&mut self) {
        self.reading = self.article().map(|article| match &article.table {
            Some(table) => OpenArticle::Table(TableReader::new(table.clone(), self.first_mention(article).or(Some(0)))),
            None => OpenArticle::Lines(Scroll::default()),
        });
    }

    fn subject(&self, extent: RowOrTable) -> Option<BookEntry> {
        let article = self.article()?;
        let result = match self.reading.as_ref()? {
            OpenArticle::Table(roller) if extent == RowOrTable::Row => roller.result(),
            _ => None,
        };
        Some(BookEntry { section: article.section, id: article.id, result })
    }

    fn correct(&self, shared: &mut Shared) -> Next {
        let book = shared.session.as_ref().and_then(Session::book);
        let name = self.article().map(|article| article.name.clone()).unwrap_or_default();
        let correction =
            book.zip(self.subject(RowOrTable::Row)).and_then(|(book, it)| CorrectionScreen::of(book, it, &name));
        if correction.is_none() {
            shared.say("This one is corrected by typing it again in play, or in its file.");
        }
        correction.map_or(Next::Stay, Next::open)
    }

    fn forget(&self, extent: RowOrTable) -> Next {
        let (Some(subject), Some(article)) = (self.subject(extent), self.article()) else { return Next::Stay };
        let what = if subject.result.is_some() { "this row of " } else { "" };
        let words = format!("Take {what}{} out of your book pack?", article.name);
        Next::open(Confirm::new("Forget", words, move |shared| {
            let book = shared.session.as_mut().and_then(Session::book_mut);
            book.map_or(Ok(()), |book| book.forget(&subject)).map(|()| Next::Close)
        }))
    }
}

impl View for Browser {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        if let Some(book) = session.book_mut() {
            book.refresh();
        }
        let hash = &session.book().map_or(session.game().codex(), |book| book.entries()).hash;
        if *hash != self.hash {
            let foe = self.foe.take().map(|id| (Section::Creature, id));
            let was = foe.or_else(|| self.article().map(|it| (it.section, it.id)));
            (self.hash, self.articles) = (hash.clone(), articles(session));
            self.find();
            let is_same = |&index: &usize| was == Some((self.articles[index].section, self.articles[index].id));
            match self.found.iter().position(is_same) {
                Some(position) => self.menu.select(position),
                None => self.reading = None,
            }
            let table = self.article().and_then(|article| article.table.clone());
            if let (Some(OpenArticle::Table(roller)), Some(table)) = (&mut self.reading, table) {
                roller.change_table(table);
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame<'_>, area: Rect, shared: &Shared) {
        let (theme, is_book) = (shared.theme(), shared.session.as_ref().is_some_and(|it| it.book().is_some()));
        let border = |has_cursor| if has_cursor { theme.focus } else { theme.border };
        let list = Constraint::Length((area.width * 2 / 5).min(44));
        let [left, right] = Layout::horizontal([list, Constraint::Fill(1)]).areas(area);
        let title = if is_book { "Your book" } else { "Codex" };
        let mut inside = widgets::pane(frame, left, title, border(self.reading.is_none()), &theme);
        let search = widgets::take_top(&mut inside, 2);
        match self.reading {
            None => self.search.draw(frame, search, &theme),
            Some(_) => frame.render_widget(Line::styled(format!("   {}", self.search.value(0)), theme.dim), search),
        }
        self.menu.draw(frame, inside, &theme, Cursor::Shown);
        let title = self.article().map_or("", |article| &article.name);
        let inside = widgets::pane(frame, right, title, border(self.reading.is_some()), &theme);
        // An owner checks a book's rows in the notation that they can edit.
        let bundled = shared.game().filter(|_| !is_book);
        let words = |row: &Row| bundled.map_or_else(|| entries::row(row), |game| entries::plain_row(game.codex(), row));
        let lines = match (self.article(), &self.reading) {
            (_, Some(OpenArticle::Table(roller))) => return roller.draw(frame, inside, &words, &theme),
            (Some(article @ Article { table: Some(table), .. }), _) => {
                return TableReader::new(table.clone(), self.first_mention(article))
                    .draw(frame, inside, &words, &theme);
            }
            (Some(article), _) => widgets::labelled(&article.lines, inside.width, &theme),
            (None, _) if self.articles.is_empty() => widgets::wrapped(EMPTY, inside.width, theme.prose),
            (None, _) => widgets::wrapped("Nothing has those words.", inside.width, theme.prose),
        };
        match &mut self.reading {
            Some(OpenArticle::Lines(scroll)) => scroll.draw(frame, inside, lines),
            _ => widgets::head(frame, inside, lines),
        }
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let is_book = shared.session.as_ref().is_some_and(|session| session.book().is_some());
        let Some(reading) = &mut self.reading else {
            match key.code {
                KeyCode::Esc => return Next::Close,
                KeyCode::Enter | KeyCode::Tab => self.open(),
                KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => {
                    self.menu.key(key);
                }
                KeyCode::Char('/') if self.search.is_blank() => {}
                _ => {
                    self.search.key(key);
                    self.find();
                    self.menu.select(0);
                }
            }
            return Next::Stay;
        };
        match (arrows(key), typed(key), reading) {
            (KeyCode::Esc | KeyCode::Tab | KeyCode::Left, ..) | (_, Some('/'), _) => self.reading = None,
            (_, Some('e'), _) if is_book => return self.correct(shared),
            (_, Some('x'), _) if is_book => return self.forget(RowOrTable::Row),
            (_, Some('X'), _) if is_book => return self.forget(RowOrTable::Whole),
            (.., OpenArticle::Table(roller)) => roller.key(key),
            (.., OpenArticle::Lines(scroll)) => scroll.key(key),
        }
        Next::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Shared) -> Next {
        match self.menu.mouse(mouse) {
            Picked::Entry(_) => self.open(),
            Picked::Moved => self.reading = None,
            Picked::Ignored => {}
        }
        Next::Stay
    }

    fn paste(&mut self, text: &str) {
        self.reading = None;
        self.search.paste(text);
        self.find();
    }

    fn hints(&self, shared: &Shared) -> Vec<Hint> {
        if self.reading.is_none() {
            return hints([("a-z", "search"), ("↑↓", "choose"), ("Enter", "open"), ("Esc", "back")]);
        }
        let mut all = Vec::new();
        if self.article().is_some_and(|article| article.table.is_some()) {
            all.extend(hints([("Enter", "roll"), ("1-6", "faces"), ("+-", "modifier")]));
        }
        if shared.session.as_ref().is_some_and(|session| session.book().is_some()) {
            all.extend(hints([("e", "correct"), ("x", "forget")]));
        }
        all.extend(hints([("↑↓", "move"), ("Esc", "list")]));
        all
    }
}
