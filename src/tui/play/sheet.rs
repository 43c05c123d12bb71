//! The adventurer at a glance.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::codex::ItemKind;
use crate::codex::notation::{Fact, Stat};
use crate::game::Game;
use crate::rules::adventurer::pack::Limit;
use crate::rules::fight::strike;
use crate::rules::scripts::conditions;
use crate::store::preferences::Palette;
use crate::text::{self, sheet, things};
use crate::tui::theme::Theme;
use crate::tui::widgets::{self, hanging, hp_bar};

pub fn height(game: &Game, width: u16) -> usize {
    lines(game, width - 4, &Theme::of(Palette::Monochrome)).len()
}

pub fn draw(frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
    let adventurer = game.state().adventurer();
    let title = format!("{} · level {} · {}", widgets::clipped(&adventurer.name, 22), adventurer.level, xp(game));
    let inside = widgets::pane(frame, area, &title, theme.border, theme);
    widgets::head(frame, inside, lines(game, inside.width, theme));
}

pub fn draw_strip(frame: &mut Frame<'_>, area: Rect, game: &Game, theme: &Theme) {
    let (state, adventurer) = (game.state(), game.state().adventurer());
    let name = Span::styled(format!(" {} ", widgets::clipped(&adventurer.name, 12)), theme.title);
    let ailing =
        state.run.afflictions.keys().map(|&it| Span::styled(format!(" {}", things::affliction(it)), theme.bad));
    let rest = if state.run.fight.is_some() {
        let known = adventurer.manoeuvres.iter().map(|it| format!("{} {}", it.pair, it.damage));
        format!("  {}  Attacks {}", shift(game), text::joined(known, ", "))
    } else {
        let (rations, coins) = (state.run.pack.count_of(ItemKind::Ration), sheet::money(state));
        format!("  Lv {} {}  Rations {rations}  {coins}", adventurer.level, xp(game))
    };
    let gauges = sheet::tallies(game.codex(), state).iter().map(|it| format!("  {it}")).collect::<String>();
    let gauges = Span::styled(gauges, theme.notable);
    let spans = [name]
        .into_iter()
        .chain(hp_bar(state.run.hp, adventurer.baseline_hp, 6, theme))
        .chain(ailing)
        .chain(if state.run.fight.is_some() { [Span::raw(rest), gauges] } else { [gauges, Span::raw(rest)] });
    frame.render_widget(Line::from_iter(spans), area);
}

/// In a fight, all that there is to spend this round.
fn shift(game: &Game) -> String {
    let state = game.state();
    let facing = state.run.fight.as_ref().and_then(|fight| Some((fight.standing().next()?.1, fight.round)));
    let now = facing.map(|(foe, round)| strike::adventurer_shift(game.codex(), state, foe, round));
    super::fight::shift(state.stat(Stat::Shift), now.unwrap_or(state.stat(Stat::Shift)))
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
    let stat = |stat| format!("{} {}", things::stat(stat), state.stat(stat));
    let stats = [shift(game), stat(Stat::Discipline), stat(Stat::Precision)];
    let remedies = match run.pack.count_of(ItemKind::Remedy) {
        0 => String::new(),
        1 => "1 remedy".into(),
        count => format!("{count} remedies"),
    };
    let armour = run.pack.worn().filter_map(|(_, it)| {
        it.block().map(|(block, off)| format!("{}, {}", it.item.name, things::block(block, off)))
    });
    let supplies = [
        text::counted(load(Limit::Potions), "potion"),
        remedies,
        text::counted(load(Limit::Scrolls), "scroll"),
        text::counted(run.pack.count_of(ItemKind::Ration), "ration"),
        if conditions::is_true(codex, state, &Fact::Lit, None) { "light" } else { "no light" }.to_owned(),
    ];
    let most = usize::from(codex.rules.checks.condition_ticks);
    let afflictions = run.afflictions.iter().map(|(&it, &ticks)| match (ticks.max(0) as usize).min(most) {
        ticks if ticks == most => format!("{}: {}", things::affliction(it), it.sickness().to_lowercase()),
        ticks => format!("{} {}{}", things::affliction(it), "■".repeat(ticks), "□".repeat(most - ticks)),
    });
    let is_questing = run.fight.is_none() && run.outing.is_none();
    let in_dungeon = state.campaign.quests.iter().filter(|it| !state.campaign.is_in_a_lair(it));
    let objective = in_dungeon.rev().find_map(|it| sheet::objective(state, it)).filter(|_| is_questing);
    let in_lair = text::lair::sheet(codex, state);
    let in_lair = in_lair
        .iter()
        .filter(|(name, _)| name != "Light")
        .map(|(name, value)| (name.as_str(), value.clone(), Style::new()));
    let rows = [
        ("", stats.join("  "), Style::new()),
        // These change from room to room, so they come before anything that a short pane cuts off.
        ("Counts", sheet::tallies(codex, state).join(", "), theme.notable),
        ("Ailing", text::joined(afflictions, "  "), theme.bad),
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
        ("Pack", text::joined(supplies, ", "), Style::new()),
        ("Effects", things::modifiers(&run.modifiers), theme.notable),
        ("Knacks", text::joined(adventurer.knacks.iter().map(|knack| &*knack.name), ", "), Style::new()),
        ("Favour", sheet::favour(state).join(", "), Style::new()),
        ("Quest", objective.unwrap_or_default(), theme.prose),
    ];
    let label = |label: &str| Span::styled(format!("{label:8}"), theme.dim);
    let coins = Span::styled(format!("   {}", sheet::money(state)), theme.notable);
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
