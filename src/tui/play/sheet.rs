//! The adventurer at a glance.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::codex::ItemKind;
use crate::codex::notation::{Fact, Stat};
use crate::game::Game;
use crate::rules::conditions;
use crate::rules::pack::Limit;
use crate::store::preferences::Palette;
use crate::text::{self, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, hanging, hp_bar};

pub fn height(game: &Game, width: u16) -> usize {
    lines(game, width - 4, &Theme::of(Palette::Monochrome)).len()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
    let adventurer = game.state().adventurer();
    let title = format!("{} · level {} · {}", widgets::clipped(&adventurer.name, 22), adventurer.level, xp(game));
    let inside = widgets::pane(frame, area, &title, theme.border, theme);
    widgets::tail(frame, inside, lines(game, inside.width, theme), usize::MAX);
}

pub fn draw_strip(frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
    let (state, adventurer) = (game.state(), game.state().adventurer());
    let name = Span::styled(format!(" {} ", widgets::clipped(&adventurer.name, 12)), theme.title);
    let ailing = state.run.afflictions.keys().map(|it| Span::styled(format!(" {it:?}"), theme.bad));
    let rest = if state.run.fight.is_some() {
        let known = adventurer.manoeuvres.iter().map(|it| format!("{} {}", it.pair, it.damage));
        format!("  Shift {}  Attacks {}", state.stat(Stat::Shift), text::joined(known, ", "))
    } else {
        let (rations, coins) = (state.run.pack.count_of(ItemKind::Ration), things::coins(state.run.pack.coins));
        let coins = text::joined(coins.split(' ').take(2), " ");
        format!("  Lv {} {}  Rations {rations}  {coins}", adventurer.level, xp(game))
    };
    let spans = [name]
        .into_iter()
        .chain(hp_bar(state.run.hp, adventurer.baseline_hp, 6, theme))
        .chain(ailing)
        .chain([Span::raw(rest)]);
    frame.render_widget(Line::from_iter(spans), area);
}

fn xp(game: &Game) -> String {
    let adventurer = game.state().adventurer();
    match game.codex().rules.ranks.get(usize::from(adventurer.level)) {
        Some(next) => format!("{}/{} XP", adventurer.xp, next.xp),
        None => format!("{} XP", adventurer.xp),
    }
}

fn lines(game: &Game, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let (codex, state) = (game.codex(), game.state());
    let (adventurer, run) = (state.adventurer(), &state.run);
    let load = |limit: Limit| limit.load(codex, &run.pack).0;
    let stats = [Stat::Shift, Stat::Discipline, Stat::Precision]
        .map(|stat| format!("{} {}", things::stat(stat), state.stat(stat)));
    let armour = run.pack.worn().filter_map(|(_, it)| {
        it.block().map(|(block, off)| format!("{}, {}", it.item.name, things::block(block, off)))
    });
    let supplies = [
        text::counted(load(Limit::Potions), "potion"),
        text::counted(load(Limit::Scrolls), "scroll"),
        text::counted(run.pack.count_of(ItemKind::Ration), "ration"),
        if conditions::is_true(codex, state, &Fact::Lit, None) { "light" } else { "no light" }.to_owned(),
    ];
    let most = usize::from(codex.rules.checks.condition_ticks);
    let afflictions = run.afflictions.iter().map(|(it, &ticks)| match (ticks.max(0) as usize).min(most) {
        ticks if ticks == most => format!("{it:?}: {}", it.sickness().to_lowercase()),
        ticks => format!("{it:?} {}{}", "■".repeat(ticks), "□".repeat(most - ticks)),
    });
    let favour =
        state.campaign.favour.values().filter(|it| it.points > 0).map(|it| format!("{} {}", it.god, it.points));
    let objective = state
        .campaign
        .quests
        .iter()
        .rev()
        .find_map(|it| it.objective())
        .filter(|_| run.fight.is_none() && run.outing.is_none());
    let in_lair = text::lair::sheet(codex, state);
    let in_lair = in_lair
        .iter()
        .filter(|(name, _)| name != "Light")
        .map(|(name, value)| (name.as_str(), value.clone(), Style::new()));
    let rows = [
        ("", stats.join("  "), Style::new()),
        (
            "Attacks",
            text::joined(
                adventurer
                    .manoeuvres
                    .iter()
                    .map(|it| format!("{} {} {}", it.pair, it.name, it.damage).replace(' ', "\u{a0}")),
                "  ",
            ),
            Style::new(),
        ),
        ("Armour", text::joined(armour, "\n"), Style::new()),
        ("Pack", supplies.join(", "), Style::new()),
        ("Ailing", text::joined(afflictions, "  "), theme.bad),
        ("Effects", text::joined(run.modifiers.iter().map(things::modifier), "; "), theme.notable),
        ("Favour", text::joined(favour, ", "), Style::new()),
        ("Quest", objective.map(ToString::to_string).unwrap_or_default(), theme.prose),
    ];
    let label = |label: &str| Span::styled(format!("{label:8}"), theme.dim);
    let coins = Span::styled(format!("   {}", things::coins(run.pack.coins)), theme.notable);
    let hp = Line::from_iter(
        [label("HP")]
            .into_iter()
            .chain(hp_bar(run.hp, adventurer.baseline_hp, usize::from(width / 4), theme))
            .chain([coins]),
    );
    [hp].into_iter()
        .chain(
            rows.into_iter().chain(in_lair).flat_map(|(name, value, style)| hanging(label(name), &value, width, style)),
        )
        .collect()
}
