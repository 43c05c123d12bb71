//! The codex, to search and to roll on. In a book campaign it holds only the player's own entries, to correct too.

use crossterm::event::{KeyCode, KeyEvent, MouseEvent};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Confirm;
use super::correction::Correction;
use crate::codex::{Codex, Table};
use crate::dice::Stream;
use crate::rules::{Cause, Reason, Roll};
use crate::store::Session;
use crate::store::book::Subject;
use crate::text::entries::{self, Article};
use crate::text::{self, rolls};
use crate::tui::commands::{arrows, typed};
use crate::tui::theme::Theme;
use crate::tui::view::{Hint, Next, Shared, View, hints};
use crate::tui::widgets::{self, Entry, Fields, Menu, Picked};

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
    reading: Option<Reading>,
}

#[derive(Default)]
struct Reading {
    /// A table's row, or else how far the lines are scrolled.
    row: usize,
    modifier: i32,
    faces: Vec<u8>,
    roll: Option<Roll>,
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

impl Reading {
    fn roll(&mut self, table: &Table, faces: Vec<u8>) {
        let mut roll = Roll::of(Reason::Amount(table.name.clone()), *table.dice, faces, None);
        roll.adjust(self.modifier, Cause::Written);
        let row = table.row(roll.result).and_then(|row| table.rows.iter().position(|it| it.range == row.range));
        (self.row, self.roll) = (row.unwrap_or(self.row), Some(roll));
    }

    /// Finds the row for the same faces, now that the modifier or the table has changed.
    fn read_again(&mut self, table: &Table) {
        self.row = self.row.min(table.rows.len().saturating_sub(1));
        let same_dice = self.roll.take().filter(|roll| roll.dice == table.dice.bare());
        same_dice.into_iter().for_each(|roll| self.roll(table, roll.raw));
    }

    /// The result that the cursor stands for, which after a roll may have no row yet.
    fn result(&self, table: &Table) -> Option<i32> {
        let gap = self.roll.as_ref().map(|roll| roll.result).filter(|&result| table.row(result).is_none());
        gap.or_else(|| Some(table.rows.get(self.row)?.range.low))
    }

    fn key(&mut self, key: KeyEvent, table: &Table) {
        match key.code {
            KeyCode::Enter | KeyCode::Char(' ') => {
                let mut stream = Stream::new(rand::random(), 0);
                self.faces.clear();
                self.roll(table, (0..table.dice.count).map(|_| stream.face()).collect());
            }
            KeyCode::Char(face @ '1'..='6') => {
                self.faces.push(face as u8 - b'0');
                if self.faces.len() >= table.dice.count.into() {
                    let faces = std::mem::take(&mut self.faces);
                    self.roll(table, faces);
                }
            }
            KeyCode::Char(sign @ ('+' | '=' | '-')) => {
                self.modifier = (self.modifier + if sign == '-' { -1 } else { 1 }).clamp(-99, 99);
                self.read_again(table);
            }
            KeyCode::Backspace => drop(self.faces.pop()),
            _ => {}
        }
    }

    fn status(&self, table: &Table) -> String {
        let dice = crate::dice::Dice { plus: table.dice.plus + self.modifier, ..*table.dice };
        match &self.roll {
            Some(roll) if self.faces.is_empty() => {
                let gap = if table.row(roll.result).is_none() { ", which has no row yet" } else { "" };
                format!("{}{gap}", rolls::working(roll))
            }
            _ => format!("Roll {dice} {}", text::joined(self.faces.iter().map(|face| format!("[{face}]")), " ")),
        }
    }
}

impl Browser {
    fn article(&self) -> Option<&Article> {
        self.articles.get(*self.found.get(self.menu.selected()?)?)
    }

    /// Those that have the words in their names come first.
    fn find(&mut self) {
        let wanted = self.search.value(0);
        self.found = (0..self.articles.len()).filter(|&index| self.articles[index].mentions(wanted)).collect();
        self.found.sort_by_key(|&index| !entries::has_each(&self.articles[index].name, wanted));
        let entry = |it: &Article| Entry { aside: it.section.to_string(), ..Entry::new(&it.name, "") };
        self.menu.refill(self.found.iter().map(|&index| entry(&self.articles[index])).collect());
    }

    /// The first row of a table that has the words searched for.
    fn first_mention(&self, article: &Article) -> Option<usize> {
        let wanted = Some(self.search.value(0)).filter(|wanted| !entries::has_each(&article.name, wanted))?;
        article.table.as_ref()?.rows.iter().position(|row| entries::has_each(&entries::row(row).join(" "), wanted))
    }

    fn open(&mut self) {
        let row = self.article().map(|article| self.first_mention(article).unwrap_or(0));
        self.reading = row.map(|row| Reading { row, ..Reading::default() });
    }

    fn subject(&self, whole: bool) -> Option<Subject> {
        let (article, reading) = (self.article()?, self.reading.as_ref()?);
        let result = article.table.as_ref().filter(|_| !whole).and_then(|table| reading.result(table));
        Some(Subject { section: article.section, id: article.id.clone(), result })
    }

    fn correct(&self, shared: &mut Shared) -> Next {
        let book = shared.session.as_ref().and_then(Session::book);
        let name = self.article().map(|article| article.name.clone()).unwrap_or_default();
        let correction = book.zip(self.subject(false)).and_then(|(book, it)| Correction::of(book, it, &name));
        if correction.is_none() {
            shared.say("This one is corrected by typing it again in play, or in its file.");
        }
        correction.map_or(Next::Stay, Next::open)
    }

    fn forget(&self, whole: bool) -> Next {
        let (Some(subject), Some(article)) = (self.subject(whole), self.article()) else { return Next::Stay };
        let what = if subject.result.is_some() { "this row of " } else { "" };
        let words = format!("Take {what}{} out of your book pack?", article.name);
        Next::open(Confirm::new("Forget", words, move |shared| {
            let book = shared.session.as_mut().and_then(Session::book_mut);
            book.map_or(Ok(()), |book| book.forget(&subject)).map(|()| Next::Close)
        }))
    }

    fn draw_table(&self, frame: &mut Frame<'_>, mut area: Rect, article: &Article, table: &Table, theme: &Theme) {
        let status = self.reading.as_ref().map_or_else(|| Reading::default().status(table), |it| it.status(table));
        frame.render_widget(Line::styled(status, theme.notable), widgets::take_top(&mut area, 2));
        let marked = match &self.reading {
            Some(reading) => reading.result(table).and_then(|it| table.rows.iter().position(|row| row.range.has(it))),
            None => self.first_mention(article),
        };
        let ranges: Vec<_> = table.rows.iter().map(|row| entries::range(table, row.range)).collect();
        let width = ranges.iter().map(String::len).max().unwrap_or(0);
        let lines = |(index, row)| {
            let (mark, label, style) =
                if marked == Some(index) { ('▸', theme.key, theme.key) } else { (' ', theme.dim, Style::new()) };
            let mut parts = entries::row(row);
            parts.iter_mut().take(usize::from(!row.name.is_empty())).for_each(|name| name.push('.'));
            let label = Span::styled(format!("{mark}{:width$}  ", ranges[index]), label);
            widgets::hanging(label, &parts.join(" "), area.width, style)
        };
        let rows: Vec<_> = table.rows.iter().enumerate().map(lines).collect();
        // The marked row starts a third of the way down, where it has room and its neighbours show.
        let above: usize = rows.iter().take(marked.unwrap_or(0)).map(Vec::len).sum();
        let (lines, height) = (rows.concat(), usize::from(area.height));
        let back = lines.len().saturating_sub(height + above.saturating_sub(height / 3));
        widgets::tail(frame, area, lines, back);
    }
}

impl View for Browser {
    fn refresh(&mut self, shared: &mut Shared) {
        let Some(session) = &mut shared.session else { return };
        session.book_mut().into_iter().for_each(|book| book.refresh());
        let hash = &session.book().map_or(session.game().codex(), |book| book.entries()).hash;
        if *hash != self.hash {
            let was = self.article().map(|it| (it.section, it.id.clone()));
            (self.hash, self.articles) = (hash.clone(), articles(session));
            self.find();
            let is_same = |&index: &usize| was == Some((self.articles[index].section, self.articles[index].id.clone()));
            match self.found.iter().position(is_same) {
                Some(position) => self.menu.select(position),
                None => self.reading = None,
            }
            let table = self.article().and_then(|article| article.table.clone());
            self.reading.iter_mut().zip(table).for_each(|(reading, table)| reading.read_again(&table));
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
        self.menu.draw(frame, inside, &theme, true);
        let title = self.article().map_or("", |article| &article.name);
        let inside = widgets::pane(frame, right, title, border(self.reading.is_some()), &theme);
        let lines = match self.article() {
            Some(article @ Article { table: Some(table), .. }) => {
                return self.draw_table(frame, inside, article, table, &theme);
            }
            Some(article) => widgets::labelled(&article.lines, inside.width, &theme),
            None if self.articles.is_empty() => widgets::wrapped(EMPTY, inside.width, theme.prose),
            None => widgets::wrapped("Nothing has those words.", inside.width, theme.prose),
        };
        let hidden = lines.len().saturating_sub(inside.height.into());
        let scroll = self.reading.as_mut().map_or(0, |reading| {
            reading.row = reading.row.min(hidden);
            reading.row
        });
        widgets::tail(frame, inside, lines, hidden - scroll);
    }

    fn key(&mut self, key: KeyEvent, shared: &mut Shared) -> Next {
        let is_book = shared.session.as_ref().is_some_and(|session| session.book().is_some());
        let table = self.article().and_then(|article| article.table.clone());
        let Some(reading) = &mut self.reading else {
            match key.code {
                KeyCode::Esc => return Next::Close,
                KeyCode::Enter | KeyCode::Tab => self.open(),
                KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => drop(self.menu.key(key)),
                KeyCode::Char('/') if self.search.is_blank() => {}
                _ => {
                    self.search.key(key);
                    self.find();
                    self.menu.select(0);
                }
            }
            return Next::Stay;
        };
        let last = table.as_ref().map_or(usize::MAX, |table| table.rows.len().saturating_sub(1));
        let mut step = |rows| (reading.row, reading.roll) = (reading.row.saturating_add_signed(rows).min(last), None);
        match (arrows(key), typed(key)) {
            (KeyCode::Esc | KeyCode::Tab | KeyCode::Left, _) | (_, Some('/')) => self.reading = None,
            (KeyCode::Up, _) => step(-1),
            (KeyCode::Down, _) => step(1),
            (KeyCode::PageUp, _) => step(-6),
            (KeyCode::PageDown, _) => step(6),
            (_, Some('e')) if is_book => return self.correct(shared),
            (_, Some(key @ ('x' | 'X'))) if is_book => return self.forget(key == 'X'),
            _ => table.into_iter().for_each(|table| reading.key(key, &table)),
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
