//! The foes' cards, at the top of the fight pane.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::Game;
use crate::rules::fight::strike;
use crate::state::Fight;
use crate::text::{self, sheet, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, hanging, hp_bar};

pub fn title(game: &Game, fight: &Fight) -> String {
    match game.codex().rules.fatigue(fight.round) {
        0 => format!("Fight · round {}", fight.round),
        shift => format!("Fight · round {} · fatigue +{shift} Shift", fight.round),
    }
}

/// A line for each foe, and as much of the target's card as fits in so many rows.
pub fn cards(
    game: &Game,
    fight: &Fight,
    target: Option<usize>,
    (width, rows): (u16, usize),
    theme: &Theme,
) -> Vec<Line<'static>> {
    let target = target.or_else(|| fight.standing().next().map(|(index, _)| index));
    let names = fight
        .standing()
        .map(|(_, foe)| foe.name.chars().count())
        .max()
        .unwrap_or(0)
        .min(usize::from(width).saturating_sub(25));
    let mut spare = rows.saturating_sub(fight.standing().count());
    let mut lines = Vec::new();
    for (index, foe) in fight.standing() {
        let base = foe.card.shift.unwrap_or(0);
        let shift = match strike::foe_shift(game.codex(), game.state(), index, fight.round) - base {
            0 => format!("  Shift {base}"),
            extra => format!("  Shift {base}{extra:+}"),
        };
        let name = Span::styled(format!("{} ", widgets::column(&foe.name, names)), theme.alert);
        lines.push(Line::from_iter(
            [name].into_iter().chain(hp_bar(foe.hp, foe.card.hp, 6, theme)).chain([Span::raw(shift)]),
        ));
        let stances = [(foe.winding_up, "WINDING UP"), (foe.guarding > 0, "GUARDING"), (foe.enraged, "ENRAGED")];
        let banner = text::joined(stances.map(|(is, word)| if is { word } else { "" }), " · ");
        lines.extend(hanging(Span::raw("  "), &banner, width, theme.alert.reversed()));
        lines.extend(hanging(
            Span::raw("  "),
            &text::joined(foe.modifiers.iter().map(things::modifier), "; "),
            width,
            theme.notable,
        ));
        for (label, value) in
            sheet::card(&foe.card).into_iter().filter(|(label, _)| target == Some(index) && label != "Card")
        {
            let label = Span::styled(
                format!("  {:8}", label.replace("Interrupts", "Blocks").replace("Abilities", "Also")),
                theme.dim,
            );
            let row = hanging(label, &value.replace("; ", "\n"), width, Style::new());
            spare = match spare.checked_sub(row.len()) {
                Some(left) => left,
                None => break,
            };
            lines.extend(row);
        }
    }
    lines
}
