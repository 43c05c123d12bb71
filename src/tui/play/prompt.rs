//! The pane that is waiting for an answer: the scene at the top, the story beneath it, and the prompt at the bottom.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::answering::Answering;
use super::odds::Odds;
use super::{Play, fight, story};
use crate::dice::{Dice, Die};
use crate::game::{Asked, Game};
use crate::rules::{Opt, Question, lair, town};
use crate::state::{Ending, Phase, Place};
use crate::store::Session;
use crate::text::{self, rolls, sheet, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, die, hanging, tail, take_bottom, take_top, wrapped};

/// The least width and height at which dice are drawn as pictures.
const PICTURES: (u16, u16) = (48, 22);

const WELCOME: &str = "The dungeon is drawn as you go, a room at a time, by the roll of two dice. You fight by turning \
    those dice to match your manoeuvres. There are ten levels, and most adventurers do not see the last.\n\n\
    Enter always does the obvious thing. Every step is saved, and any can be taken back.";

impl Play {
    pub(super) fn draw_prompt(&mut self, frame: &mut Frame<'_>, area: Rect, session: &Session, theme: &Theme) {
        let game = session.game();
        let mut inside = widgets::pane(frame, area, &title(game), theme.focus, theme);
        let (width, height) = (inside.width, usize::from(inside.height));
        self.typing.draw(frame, &mut inside, game.posed(), theme);
        if let Answering::Choice(menu, _) | Answering::Strike(menu, _) = &mut self.answering {
            match &mut self.odds {
                Some(odds) => odds.annotate(&mut menu.entries),
                None => menu.entries.iter_mut().for_each(|entry| entry.aside.clear()),
            }
        }
        let question = self.question(game, inside, theme);
        let story = story::lines(session, width, theme);
        let wanted = match &self.answering {
            Answering::Choice(menu, _) | Answering::Strike(menu, _) => menu.height(width),
            Answering::Form(fields) => fields.height(),
            _ => 0,
        };
        // A long list may crowd out the story, but not the news or the scene.
        let is_shop = !matches!(game.posed().question(), Some(Question::Explore | Question::Fight));
        let most = if game.posed().question() == Some(&Question::Lair) {
            // Here the story is the game.
            height / 4
        } else if is_shop {
            height.saturating_sub(question.len() + story.len().min(4) + game.state().foes().len().max(1))
        } else {
            height * 2 / 5
        };
        let answers = take_bottom(&mut inside, wanted.min(most.max(3)));
        match &mut self.answering {
            Answering::Choice(menu, _) | Answering::Strike(menu, _) => menu.draw(frame, answers, theme, true),
            Answering::Form(fields) => fields.draw(frame, answers, theme),
            _ => {}
        }
        tail(frame, take_bottom(&mut inside, question.len()), question, 0);
        let scene = self.scene(game, (width, usize::from(inside.height).saturating_sub(5)), theme);
        let gap = usize::from(!scene.is_empty() && inside.height > 9);
        let rows = (scene.len() + gap).min(usize::from(inside.height).saturating_sub(story.len().min(3)).max(1));
        tail(frame, take_top(&mut inside, rows), scene, usize::MAX);
        take_bottom(&mut inside, gap);
        self.story_back = tail(frame, inside, story, self.story_back);
    }

    /// What stays at the top: the foes, or the room.
    fn scene(&self, game: &Game, (width, rows): (u16, usize), theme: &Theme) -> Vec<Line<'static>> {
        let (state, posed) = (game.state(), game.posed());
        match (state.phase(), &state.run.fight) {
            (Phase::Fighting, Some(fight)) => {
                let target = match (&posed.asked, self.answering.selected(posed)) {
                    (Asked::Choice { question: Question::Strike { foe, .. }, .. }, _) => Some(*foe),
                    (Asked::Roll { reason, .. }, _) => rolls::foe(reason),
                    (_, Some(&(Opt::Attack(foe) | Opt::Bash(foe) | Opt::Foe(foe) | Opt::Overpower(foe)))) => Some(foe),
                    _ => None,
                };
                fight::cards(game, fight, target, (width, rows), theme)
            }
            (Phase::Exploring, _) => {
                let Some(room) = state.seen_room() else { return Vec::new() };
                let note = if room.note.is_empty() { String::new() } else { format!("Your note: {}", room.note) };
                [wrapped(&room.text, width, theme.prose), wrapped(&note, width, theme.notable)].concat()
            }
            (Phase::Lair, _) => {
                let objective = lair::Scene::of(game.codex(), state).and_then(|scene| text::lair::objective(&scene));
                wrapped(&objective.unwrap_or_default(), width, theme.notable)
            }
            (Phase::Town, _) => wrapped(&out_of_reach(game), width, theme.dim).into_iter().take(2).collect(),
            (Phase::Creating, _) if posed.question() == Some(&Question::Begin) => wrapped(WELCOME, width, theme.prose),
            (Phase::Creating, _) => {
                let adventurer = state.adventurer();
                let known = text::joined(adventurer.manoeuvres.iter().map(|known| things::manoeuvre(known)), "; ");
                let lines = [
                    ("Name", adventurer.name.to_string()),
                    ("Weapon", adventurer.weapon.to_string()),
                    ("Manoeuvres", known),
                ];
                widgets::labelled(&lines.map(|(label, value)| (label.to_owned(), value)), width, theme)
            }
            _ => Vec::new(),
        }
    }

    /// What stands just above the options.
    fn question(&self, game: &Game, area: Rect, theme: &Theme) -> Vec<Line<'static>> {
        let (posed, width) = (game.posed(), area.width);
        let pictures = width >= PICTURES.0 && area.height >= PICTURES.1;
        let mut lines = hanging(Span::styled("Tip ", theme.key), self.tip.unwrap_or_default(), width, theme.focus);
        let asked = wrapped(&posed.text, width, theme.title);
        let heading = self.odds.as_ref().and_then(Odds::heading);
        match (&self.answering, &posed.asked) {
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
                    Question::PlaceRoom(_) => "Enter accepts. Arrows move it, and with Shift change its size.",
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
                lines.push(Line::styled("─".repeat(width.into()), theme.border))
            }
            (_, Asked::Choice { question: Question::Threshold | Question::Gate, .. }) => {
                let (name, intro) = posed.text.split_once(". ").unwrap_or((&posed.text, ""));
                lines.extend([Line::styled(name.to_owned(), theme.primary), Line::default()]);
                lines.extend(wrapped(intro, width, theme.prose).into_iter().chain([Line::default()]));
            }
            _ => lines.extend(asked),
        }
        let ruled = |heading| Line::styled(format!("{:─>1$}", format!(" {heading}"), width.into()), theme.border);
        lines.extend(heading.map(ruled));
        lines
    }
}

/// The cheapest few wares that the adventurer cannot afford, which the options leave out.
fn out_of_reach(game: &Game) -> String {
    let Some(&Question::At(place @ (Place::Market | Place::Herbalist))) = game.posed().question() else {
        return String::new();
    };
    let wealth = game.state().run.pack.wealth();
    let priced =
        town::stock(game.codex(), game.state(), place).filter_map(|item| Some((**item.price.as_ref()?, &item.name)));
    let mut wares: Vec<_> = priced.filter(|(price, _)| *price > wealth).collect();
    wares.sort();
    let wares = text::joined(wares.iter().take(3).map(|(price, name)| format!("{name} {price}")), ", ");
    if wares.is_empty() { wares } else { format!("To save for: {wares}") }
}

fn title(game: &Game) -> String {
    let state = game.state();
    match (&state.campaign.ending, &state.run.fight, state.room()) {
        (Some(Ending::Legend), ..) => "A legend".into(),
        (Some(Ending::Death { .. }), ..) => format!("Here lies {}", state.adventurer().name),
        _ if matches!(game.posed().question(), Some(Question::Swap | Question::Learn { .. }))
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
