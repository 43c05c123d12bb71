//! The foes' cards, in a pane of their own or at the top of the prompt's.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::codex::{Codex, Creature};
use crate::game::Game;
use crate::rules::fight::strike;
use crate::state::{Fight, Foe};
use crate::store::preferences::Palette;
use crate::text::sheet::{SheetField, SheetHeading};
use crate::text::{self, sheet, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, hanging, hp_bar};

pub fn title(game: &Game, fight: &Fight) -> String {
    match game.codex().rules.fatigue(fight.round) {
        0 => format!("Fight · round {}", fight.round),
        shift => format!("Fight · round {} · fatigue +{shift} Shift", fight.round),
    }
}

/// The rows that every foe's whole card would take in a pane.
pub fn height(game: &Game, width: u16) -> usize {
    let Some(fight) = &game.state().run.fight else { return 0 };
    let (width, theme) = (width.saturating_sub(4), &Theme::of(Palette::Monochrome));
    banner(fight, width, theme).len() + cards(game, fight, None, (width, usize::MAX), theme).len()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, game: &Game, target: Option<usize>, theme: &Theme) {
    let Some(fight) = &game.state().run.fight else { return };
    let (title, border) = if boss(fight).is_some() { ("Boss", theme.bad) } else { ("Foes", theme.border) };
    let inside = widgets::pane(frame, area, title, border, theme);
    let (width, rows) = (inside.width, usize::from(inside.height));
    // Once blows are traded, the cards matter more.
    let has_a_banner = boss(fight).is_some() && (!fight.begun || height(game, area.width) <= rows);
    let banner = if has_a_banner { banner(fight, width, theme) } else { Vec::new() };
    let cards = cards(game, fight, target, (width, rows.saturating_sub(banner.len())), theme);
    widgets::head(frame, inside, [banner, cards].concat());
}

fn boss(fight: &Fight) -> Option<&Foe> {
    fight.standing().map(|(_, foe)| foe).find(|foe| foe.card.boss)
}

/// A boss's name in lights, what it is, and its HP from wall to wall.
fn banner(fight: &Fight, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let Some(boss) = boss(fight) else { return Vec::new() };
    let name = boss.card.name.to_uppercase();
    let spaced = text::joined(name.chars().map(String::from), " ");
    let name = if spaced.width() <= width.into() { spaced } else { name };
    let teeth = |tooth: &str| Line::styled(tooth.repeat(usize::from(width) / 2), theme.bad).centered();
    let mut lines = vec![teeth("▼ ")];
    lines.extend(widgets::wrapped(&name, width, theme.alert).into_iter().map(Line::centered));
    lines.push(Line::from_iter(hp_bar(boss.hp, boss.card.hp, usize::from(width).saturating_sub(10), theme)).centered());
    lines.push(teeth("▲ "));
    lines.extend(widgets::wrapped(&boss.card.text, width, theme.prose).into_iter().map(Line::centered));
    lines.push(Line::default());
    lines
}

/// A line for each foe and, in so many rows, the target's card and then any others that differ from it.
pub fn cards(
    game: &Game,
    fight: &Fight,
    target: Option<usize>,
    (width, rows): (u16, usize),
    theme: &Theme,
) -> Vec<Line<'static>> {
    let mut foes: Vec<_> = fight.standing().collect();
    let mut blocks: Vec<_> = fight.foes.iter().map(|_| Vec::new()).collect();
    for &(index, _) in &foes {
        blocks[index] = status(game, fight, index, target, width, theme);
    }
    let mut spare = rows.saturating_sub(blocks.iter().map(Vec::len).sum());
    foes.sort_by_key(|(index, _)| target != Some(*index));
    for (nth, &(index, foe)) in foes.iter().enumerate() {
        let whole = card(game.codex(), &foe.card, "\n", width, theme).concat();
        let is_a_twin = foes[..nth].iter().any(|(_, other)| other.card == foe.card);
        let lines = match (nth, whole.len() <= spare) {
            (_, true) if !is_a_twin => whole,
            (0, _) => squeezed(game.codex(), &foe.card, (width, spare), theme),
            _ => continue,
        };
        spare = spare.saturating_sub(lines.len());
        blocks[index].extend(lines);
    }
    blocks.concat()
}

/// A foe's name, HP and Shift, and anything that has come over it.
fn status(
    game: &Game,
    fight: &Fight,
    index: usize,
    target: Option<usize>,
    width: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let foe = &fight.foes[index];
    let mark = match fight.standing().count() {
        1 => "",
        _ if target == Some(index) => "▸ ",
        _ => "  ",
    };
    let widest = fight.standing().map(|(_, foe)| foe.name.width()).max().unwrap_or(0);
    let next = text::intent(game.codex(), game.state(), index);
    // What it will do next says as much as its Shift does, and its name matters more than a bar.
    let is_tight = widest + 24 + mark.width() > width.into();
    let is_brief = is_tight && !next.is_empty();
    let space = widest.min(usize::from(width).saturating_sub(if is_brief { 9 } else { 18 } + mark.width()));
    // The letter that tells twins apart is the last thing to be cut.
    let (kind, letter) = foe.name.strip_prefix(&*foe.card.name).map_or((&*foe.name, ""), |it| (&*foe.card.name, it));
    let name = widgets::column(&(widgets::clipped(kind, space.saturating_sub(letter.width())) + letter), space);
    let shift = shift(foe.card.shift.unwrap_or(0), strike::foe_shift(game.codex(), game.state(), index, fight.round));
    let mut spans = vec![Span::styled(mark, theme.key), Span::styled(format!("{name} "), theme.alert)];
    spans.extend(hp_bar(foe.hp, foe.card.hp, if is_tight { 0 } else { 6 }, theme));
    spans.extend((!is_brief).then(|| Span::raw(format!("  {shift}"))));
    let stances = [(foe.winding_up, "WINDING UP"), (foe.guarding > 0, "GUARDING"), (foe.enraged, "ENRAGED")];
    let banner = text::joined(stances.map(|(is, word)| if is { word } else { "" }), " · ");
    let modifiers = things::modifiers(&foe.modifiers);
    let mut lines = vec![Line::from(spans)];
    lines.extend(hanging(Span::raw("  "), &banner, width, theme.alert.reversed()));
    lines.extend(hanging(
        Span::styled(if is_brief { "  → " } else { "  Next    " }, theme.dim),
        &next,
        width,
        theme.title,
    ));
    lines.extend(hanging(Span::raw("  "), &modifiers, width, theme.notable));
    lines
}

/// `Shift 2`, or with fatigue or a bonus `Shift 2+1`.
pub fn shift(base: i32, now: i32) -> String {
    if now == base { format!("Shift {base}") } else { format!("Shift {base}{:+}", now - base) }
}

/// What matters of a card while it is being fought.
fn fields(codex: &Codex, card: &Creature) -> impl Iterator<Item = (&'static str, Vec<String>)> + use<> {
    sheet::card_fields(Some(codex), card).into_iter().filter_map(|SheetField { heading, values }| match heading {
        SheetHeading::Card => None,
        SheetHeading::Interrupts => Some(("Blocks", values)),
        SheetHeading::Abilities => Some(("Also", values)),
        heading => Some((heading.into(), values)),
    })
}

/// The lines of each field.
fn card(codex: &Codex, card: &Creature, separator: &str, width: u16, theme: &Theme) -> Vec<Vec<Line<'static>>> {
    let lines = |(label, values): (&str, Vec<String>)| {
        hanging(Span::styled(format!("  {label:8}"), theme.dim), &values.join(separator), width, Style::new())
    };
    fields(codex, card).map(lines).collect()
}

/// As many fields as fit, and the names of the rest.
fn squeezed(codex: &Codex, creature: &Creature, (width, rows): (u16, usize), theme: &Theme) -> Vec<Line<'static>> {
    let fields_lines = card(codex, creature, "; ", width, theme);
    let height = |count: usize| fields_lines[..count].concat().len() + usize::from(count < fields_lines.len());
    let Some(count) = (0..=fields_lines.len()).rfind(|&count| height(count) <= rows) else { return Vec::new() };
    let mut lines = fields_lines[..count].concat();
    let rest = text::joined(fields(codex, creature).skip(count).map(|(label, _)| label), ", ");
    if !rest.is_empty() {
        lines.push(Line::styled(widgets::clipped(&format!("  … {rest}: see the codex"), width.into()), theme.dim));
    }
    lines
}
