//! The pane that is waiting for an answer: the scene at the top, the story beneath it, and the prompt at the bottom.

use ratatui::Frame;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::answering::Answering;
use super::odds::OddsWorker;
use super::story::Story;
use super::{PlayScreen, fight, scene};
use crate::dice::{Dice, Die};
use crate::game::Incident::Event;
use crate::game::{Asked, EventName, Game, Kind};
use crate::rules::{Question, lair};
use crate::session::Session;
use crate::state::{Ending, Phase};
use crate::text::{self, sheet};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, Cursor, die, hanging, tail, take_bottom, take_top, wrapped};

/// The least width and height at which dice are drawn as pictures.
const PICTURES: (u16, u16) = (48, 22);

impl PlayScreen {
    pub(super) fn draw_prompt(&mut self, frame: &mut Frame<'_>, area: Rect, session: &Session, theme: &Theme) {
        let game = session.game();
        let mut inside = widgets::pane(frame, area, &title(game), theme.focus, theme);
        let (width, height) = (inside.width, usize::from(inside.height));
        self.typing.draw(frame, &mut inside, game.waiting(), theme);
        self.show_odds();
        let mut question = self.question(game, inside, theme);
        let told = Story::of(session, self.panes.rolls.is_some());
        let story = told.lines(width, theme);
        // Older lines are dim.
        let news = story
            .iter()
            .rev()
            .take_while(|line| line.spans.iter().any(|it| it.style != theme.dim && it.width() > 0))
            .count();
        let wanted = match &self.answering {
            Answering::Form(fields) => fields.height(),
            answering => answering.listing().map_or(0, |listing| listing.menu.height(width)),
        };
        let most = match game.waiting().question() {
            // Here the story is the game.
            Some(Question::Lair) => height / 4,
            Some(Question::Explore | Question::Fight | Question::Begin) => {
                let above = self.scene(session, (width, height), theme).len() + news + question.len();
                height.saturating_sub(above + 2).max(height * 2 / 5)
            }
            // A long list may crowd out the story, but not the news or the foes.
            _ => height.saturating_sub(
                question.len()
                    + news.min(height / 3)
                    + if self.panes.foes.is_some() { 0 } else { game.state().foes().len() },
            ),
        };
        let answers = take_bottom(&mut inside, wanted.min(most.max(3)));
        match &mut self.answering {
            Answering::Choice(listing) | Answering::Strike(listing, _) => {
                listing.menu.draw(frame, answers, theme, Cursor::Shown)
            }
            Answering::Form(fields) => fields.draw(frame, answers, theme),
            _ => {}
        }
        if let Some((odds, listing)) = self.odds.as_ref().zip(self.answering.listing())
            && let hidden = odds.best().and_then(|best| listing.menu.whereabouts(listing.row_of(best)?))
            && let Some(heading) = odds.heading(hidden)
        {
            // The figures' heading would mislead over a part of the list that has none.
            question.pop();
            question.push(widgets::rule(if listing.menu.shows_an_aside() { &heading } else { "" }, width, theme));
        }
        tail(frame, take_bottom(&mut inside, question.len()), question, 0);

        // The scene gives way to the news, except that a room is described whole on entering it.
        let left = usize::from(inside.height);
        let is_arrival = session.news().iter().any(|record| record.place.is_some());
        let for_news = match game.state().phase() {
            Phase::Exploring if !is_arrival => news,
            Phase::Fighting if is_a_lull(session) => 1,
            Phase::Fighting => news.clamp(2, 4),
            _ => news.min(3),
        };
        let scene = self.scene(session, (width, left.saturating_sub(for_news)), theme);
        let rows = scene.len().min(left.saturating_sub(for_news).max(game.state().foes().len()));
        // The words stay by their options, and what came before fills the space above them.
        let spare = left.saturating_sub(rows + story.len() + 2 * usize::from(rows > 0));
        if spare > 1 && (rows == 0 || game.state().run.fight.is_none()) {
            widgets::head(frame, take_top(&mut inside, spare - 1), told.earlier((width, spare - 1), theme));
            take_top(&mut inside, 1);
        }
        widgets::head(frame, take_top(&mut inside, rows), scene);
        let gap = if rows > 0 && usize::from(inside.height) >= news.max(4) + 2 {
            take_bottom(&mut inside, 1);
            take_top(&mut inside, 1)
        } else {
            // A sign may take a row from older lines, or from news that is cut anyway.
            let rows = usize::from(inside.height);
            take_top(&mut inside, usize::from(story.len() > rows && rows > 2 && rows != news))
        };
        let hidden = story.len().saturating_sub(inside.height.into());
        self.story_back = tail(frame, inside, story, self.story_back);
        let style = if news > inside.height.into() { theme.secondary } else { theme.dim };
        let has_page_keys = !self.answering.is_long(game.waiting());
        let is_cut = hidden > self.story_back;
        if is_cut {
            mark_the_cut(frame, gap, inside, if has_page_keys { "↑ PgUp earlier" } else { "↑" }, style);
        }
        let earlier = if is_cut && gap.is_empty() { "PgUp earlier" } else { "" };
        let later = if self.story_back > 0 { "PgDn later" } else { "" };
        if has_page_keys {
            mark_the_border(frame, area, &text::joined([earlier, later], " · "), style);
        }
    }

    fn scene(&self, session: &Session, size: (u16, usize), theme: &Theme) -> Vec<Line<'static>> {
        if self.panes.foes.is_some() {
            Vec::new()
        } else {
            scene::lines(session, self.answering.selected(), size, theme)
        }
    }

    fn show_odds(&mut self) {
        let Some(listing) = self.answering.listing_mut() else { return };
        if let Some(odds) = &mut self.odds {
            odds.catch_up();
        }
        listing.annotate(self.odds.as_ref());
        if let Some(best) = self.odds.as_ref().and_then(OddsWorker::best).filter(|_| self.awaits_best) {
            listing.select(best);
        }
    }

    /// What stands just above the options.
    fn question(&self, game: &Game, area: Rect, theme: &Theme) -> Vec<Line<'static>> {
        let (waiting, width) = (game.waiting(), area.width);
        let pictures = width >= PICTURES.0 && area.height >= PICTURES.1;
        let mut lines =
            hanging(Span::styled("Tip ", theme.key), self.tip.as_deref().unwrap_or_default(), width, theme.focus);
        let asked = wrapped(&waiting.text, width, theme.title);
        let heading = self.odds.as_ref().and_then(|odds| odds.heading(None));
        match (&self.answering, &waiting.asked) {
            (Answering::Strike(_, turning), _) => lines.extend(turning.lines(pictures, theme)),
            (Answering::Roll { faces, total }, Asked::Roll { dice, .. }) => {
                lines.extend(asked);
                match total {
                    Some(total) => lines.push(Line::styled(format!("Total = {total}_"), theme.primary)),
                    None => lines.extend(typed_dice(*dice, faces, pictures, theme)),
                }
            }
            (Answering::Placing, Asked::Choice { question, .. }) => {
                let keys = match question {
                    Question::PlaceRoom(_) => {
                        "Enter accepts. Arrows move it. H J K L, or Shift-arrows, change its size."
                    }
                    _ => {
                        "Enter accepts. Arrows move the marked exit, Space marks the next, + adds one and - removes it."
                    }
                };
                lines.extend(asked.into_iter().chain(wrapped(keys, width, theme.dim)));
            }
            (Answering::Over, _) => {
                lines.extend([Line::default()].into_iter().chain(asked));
                lines.extend(widgets::labelled(&sheet::epitaph(game.codex(), game.state()), width, theme));
            }
            (_, Asked::Choice { question: Question::Fight, .. }) if heading.is_some() => {}
            (_, Asked::Choice { question: Question::Fight | Question::Explore | Question::Lair, .. }) => {
                lines.push(widgets::rule("", width, theme))
            }
            (_, Asked::Choice { question: Question::Threshold | Question::Gate, .. }) => {
                let (name, intro) = crate::text::threshold(game.codex(), game.state());
                lines.extend([Line::styled(name, theme.primary), Line::default()]);
                lines.extend(wrapped(&intro, width, theme.prose).into_iter().chain([Line::default()]));
            }
            _ => lines.extend(asked),
        }
        lines.extend(heading.map(|heading| widgets::rule(&heading, width, theme)));
        lines
    }
}

/// Whether the news is only that a foe has come or a step is undone, which matters less than the foe's card.
fn is_a_lull(session: &Session) -> bool {
    session.news().last().is_some_and(|it| it.kind == Kind::Undo || it.event == Some(Event(EventName::FoeAppears)))
}

/// Shows that the story begins part-way: by a rule in the gap above it or, with no gap, by a mark in its margin.
fn mark_the_cut(frame: &mut Frame<'_>, gap: Rect, story: Rect, words: &str, style: Style) {
    if !gap.is_empty() {
        frame.render_widget(Line::styled(format!("{:─<1$}", format!("{words} "), usize::from(gap.width)), style), gap);
    } else if !story.is_empty() {
        frame.render_widget(Span::styled("…", style), Rect::new(story.x - 1, story.y, 1, 1));
    }
}

fn mark_the_border(frame: &mut Frame<'_>, pane: Rect, words: &str, style: Style) {
    if !words.is_empty() {
        let marks = Span::styled(format!(" {words} "), Style::reset().patch(style));
        frame.render_widget(marks.into_right_aligned_line(), take_bottom(&mut pane.inner(Margin::new(2, 0)), 1));
    }
}

fn title(game: &Game) -> String {
    let state = game.state();
    match (&state.campaign.ending, &state.run.fight, state.room()) {
        (Some(Ending::Legend), ..) => "A legend".into(),
        (Some(Ending::Death { .. }), ..) => format!("Here lies {}", state.adventurer().name),
        _ if matches!(game.waiting().question(), Some(Question::Swap | Question::Knack | Question::Learn { .. }))
            && state.adventurer().is_made() =>
        {
            "Level up".into()
        }
        (_, Some(fight), _) => fight::title(game, fight),
        (.., Some(room)) => format!("{} · {}×{}", text::room_name(room), room.rect.width, room.rect.height),
        _ if state.phase() == Phase::Creating => "A new adventurer".into(),
        _ if state.phase() == Phase::Lair => {
            lair::Scene::of(game.codex(), state).map_or("The gate".into(), |scene| scene.site.name.to_string())
        }
        _ if state.phase() == Phase::Town => "Town".into(),
        _ => "The way down".into(),
    }
}

/// The dice that have been typed so far, and blanks for the rest.
fn typed_dice(dice: Dice, faces: &[u8], pictures: bool, theme: &Theme) -> Vec<Line<'static>> {
    let style = |nth| if dice.die == Die::D66 && nth == 1 { theme.secondary } else { theme.primary };
    let each = || (0..usize::from(dice.count)).map(|nth| (nth, faces.get(nth).copied()));
    let mut lines: Vec<Line<'_>> = if pictures && dice.count <= 4 {
        (0..5)
            .map(|row| each().map(|(nth, face)| Span::styled(format!("{} ", die(face)[row]), style(nth))).collect())
            .collect()
    } else {
        let width = if dice.die == Die::D66 { 10 } else { 4 };
        let slot = |face: Option<u8>| face.map_or("[_]".to_owned(), |face| format!("[{face}]"));
        vec![each().map(|(nth, face)| Span::styled(widgets::column(&slot(face), width), style(nth))).collect()]
    };
    if dice.die == Die::D66 {
        lines.push(Line::from(vec![Span::styled("primary   ", style(0)), Span::styled("secondary", style(1))]));
    }
    lines
}
