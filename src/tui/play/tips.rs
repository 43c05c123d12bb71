//! A short tip as each rule first comes up. Each is shown once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use strum::VariantArray;

use crate::codex::ItemKind;
use crate::game::{Asked, Game};
use crate::rules::{Form, Opt, Question};
use crate::tui::commands::Command;
use crate::tui::view::Shared;

static WORDS: LazyLock<BTreeMap<Tip, String>> =
    LazyLock::new(|| toml::from_str(include_str!("tips.toml")).expect("a test reads the tips"));

/// Where several are apt, the first comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
enum Tip {
    Explore,
    Fight,
    Strike,
    Fatigue,
    Potion,
    Scroll,
    Bash,
    Barred,
    Shaft,
    Town,
    Stairs,
    Afflicted,
    God,
    Pack,
    Square,
    Dice,
    Book,
    Autoplay,
}

/// The tip for the waiting prompt, which is then noted as seen.
pub fn next(shared: &mut Shared) -> Option<String> {
    let game = shared.game().filter(|_| shared.preferences.hints)?;
    let is_new = |tip: &Tip| !shared.preferences.hints_seen.contains(&tip.to_string());
    let tip = Tip::VARIANTS.iter().find(|tip| is_new(tip) && tip.is_apt(game))?;
    let mut words = WORDS[tip].replace("{rooms}", &game.codex().rules.checks.condition_ticks.to_string());
    for (name, command) in [("{auto-room}", Command::AutoRoom), ("{autoplay}", Command::Autoplay)] {
        words = words.replace(name, &command.key(&shared.preferences).to_string());
    }
    shared.preferences.hints_seen.insert(tip.to_string());
    shared.save_preferences();
    Some(words)
}

impl Tip {
    fn is_apt(self, game: &Game) -> bool {
        let (state, waiting) = (game.state(), game.waiting());
        let asks = |question| waiting.question() == Some(&question);
        let offers = |wanted: fn(&Opt) -> bool| waiting.options().iter().any(wanted);
        let is_scroll =
            |it: &Opt| matches!(*it, Opt::Use(thing) if state.run.pack.things[thing].item.kind == ItemKind::Scroll);
        let is_tired = state.run.fight.as_ref().is_some_and(|fight| game.codex().rules.fatigue(fight.round) > 0);
        let is_low = state.run.hp * 2 <= state.adventurer().baseline_hp;
        match self {
            Self::Explore => asks(Question::Explore),
            Self::Fight => asks(Question::Fight),
            Self::Strike => offers(|it| matches!(it, Opt::Strike(_))),
            Self::Fatigue => asks(Question::Fight) && is_tired,
            Self::Potion => asks(Question::Fight) && is_low && offers(|it| matches!(it, Opt::Use(_))),
            Self::Scroll => asks(Question::Fight) && waiting.options().iter().any(is_scroll),
            Self::Bash => offers(|it| matches!(it, Opt::Bash(_))),
            Self::Barred => matches!(waiting.question(), Some(Question::Barred(_))),
            Self::Shaft => offers(|it| *it == Opt::SearchShaft),
            Self::Town => offers(|it| *it == Opt::Town),
            Self::Stairs => offers(|it| *it == Opt::Stairs),
            Self::Afflicted => asks(Question::Explore) && !state.run.afflictions.is_empty(),
            Self::God => asks(Question::Explore) && offers(|it| matches!(it, Opt::Call(_))),
            Self::Pack => asks(Question::Explore) && is_low,
            Self::Square => asks(Question::Town),
            Self::Dice => matches!(waiting.asked, Asked::Roll { .. }),
            Self::Book => matches!(waiting.asked, Asked::Form(Form::Room(_))),
            Self::Autoplay => asks(Question::Explore) && !state.is_book() && state.run.tally.fights > 0,
        }
    }
}

#[test]
fn every_tip_has_words() {
    assert_eq!(WORDS.keys().copied().collect::<Vec<_>>(), Tip::VARIANTS);
}
