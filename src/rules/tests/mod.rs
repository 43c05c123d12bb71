//! The rules' tests, as data: each is a *play* of typed dice and option ids against the small codex in `pack.toml`.
//!
//! A play is a list of moves, divided by `|` or line breaks:
//!
//! | Move | Meaning |
//! |---|---|
//! | `attack-rat 43 strike-lunge 5` | Answers in turn: option ids and faces |
//! | `3x attack-post 11 61` | The same answers three times |
//! | `:get rope` | An edit |
//! | `>Wren` | Text for a form, with `/` between its fields |
//! | `? hp = 7, not offers wait` | Checks: see [`Sitting::holds`] |
//!
//! Unless it says otherwise, a play starts in a 3×3 entrance on level 1, whose exits `a`, `b` and `c` lead north, west
//! and east. The adventurer is level 1, knows `4-3 Lunge D6` and `2-2 Cut D6-3`, and wears a jerkin (primary 5, -1).
//! Wherever it ends, the game must survive being saved.

/// Makes a test of each play, with perhaps some TOML to lay over the tests' codex.
macro_rules! plays {
    ($($name:ident $(with $pack:expr)? => $play:expr;)*) => {$(
        #[test]
        fn $name() {
            super::play_with([$($pack,)? ""][0], $play);
        }
    )*};
}

mod abilities;
mod adventurer;
mod content;
mod edits;
mod exits;
mod fights;
mod knacks;
mod levels;
mod lights;
mod limits;
mod magic;
mod map;
mod parsers;
mod printed;
pub mod random;
mod rolled_lairs;
mod scripts;
mod town;

use std::sync::{Arc, LazyLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::scripts::conditions;
use crate::codex::notation::{Condition, Fact, Measure, Stat};
use crate::codex::{Codex, Faults, Layer, Noun, Source, Standard};
use crate::game::{Game, Given, Record, Saved};
use crate::state::{DiceMode, Settings, State, Thing};

/// The rules' own tables, the tests' codex and a pack over both.
pub fn load(pack: &str) -> Result<(Codex, Faults), Faults> {
    let [core, _] = Layer::core_and_content(Source::bundled());
    let level =
        |depth| include_str!("level.toml").replace("-N-", &format!("-{depth}-")).replace(".N]", &format!(".{depth}]"));
    let levels = (1..=10).map(|depth| Source::new(format!("level-{depth}.toml"), level(depth)));
    let base = levels.chain([Source::new("pack.toml", include_str!("pack.toml"))]).collect();
    let packs = [base, vec![Source::new("mine.toml", pack.to_owned())]];
    let [base, mine] = packs.map(|sources| Layer { standard: Standard::Pack, sources });
    Codex::load(&[core, base, mine])
}

pub fn bundled() -> &'static Arc<Codex> {
    static BUNDLED: LazyLock<Arc<Codex>> = LazyLock::new(|| Arc::new(Codex::bundled()));
    &BUNDLED
}

/// The seeds for a property test. `D66_SEEDS=0..5000` tries others.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("D66_SEEDS") else { return 0..usual };
    let (from, to) = range.split_once("..").expect("a range");
    from.parse().unwrap()..to.parse().unwrap()
}

pub fn through_toml<T: Serialize + DeserializeOwned>(value: &T) -> T {
    Source::new("run.toml", toml::to_string(value).unwrap()).parse().unwrap_or_else(|fault| panic!("{fault}"))
}

/// Saves a game and opens it again, which must bring it to the same prompt without a word.
pub fn reloaded(game: &Game) -> Game {
    let Saved { seed, checkpoint, progress } = game.saved();
    let saved = Saved { seed: *seed, checkpoint: through_toml(checkpoint), progress: through_toml(progress) };
    let mut again = Game::resume(game.codex().clone(), saved);
    assert!((again.waiting(), again.state()) == (game.waiting(), game.state()) && again.take_records().is_empty());
    again
}

fn play(moves: &str) -> Sitting {
    play_with("", moves)
}

fn play_with(pack: &str, moves: &str) -> Sitting {
    Sitting::new(pack).play(&format!("quick-start continue 33 | {moves}"))
}

/// A game with typed dice, and all that it has recorded.
struct Sitting {
    game: Game,
    records: Vec<Record>,
    /// Where the last move's records start.
    last_move: usize,
}

impl Sitting {
    /// Before creation.
    fn new(pack: &str) -> Self {
        Self::under(pack, Settings::default())
    }

    fn under(pack: &str, settings: Settings) -> Self {
        let codex = |pack| Arc::new(load(pack).unwrap_or_else(|faults| panic!("{faults}")).0);
        static PLAIN: std::sync::OnceLock<Arc<Codex>> = std::sync::OnceLock::new();
        let codex = if pack.is_empty() { PLAIN.get_or_init(|| codex("")).clone() } else { codex(pack) };
        let state = State::new("Wren", Settings { dice: DiceMode::Own, ..settings });
        Self { game: Game::start(codex, 1, state), records: Vec::new(), last_move: 0 }
    }

    fn play(mut self, moves: &str) -> Self {
        for line in moves.split(['|', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
            if let Some(checks) = line.strip_prefix('?') {
                for check in checks.split(',').map(str::trim) {
                    self.holds(check).unwrap_or_else(|found| self.fail(line, &format!("`{check}` fails: {found}")));
                }
                continue;
            }
            self.last_move = self.records.len();
            match line.split_at(1) {
                (":", command) => self.give(line, Given::Edit(command.into())),
                (">", text) => self.give(line, Given::Text(text.replace('/', "|"))),
                _ => {
                    let repeated = line.split_once("x ").and_then(|(times, rest)| Some((times.parse().ok()?, rest)));
                    let (times, words) = repeated.unwrap_or((1, line));
                    for word in (0..times).flat_map(|_| words.split_whitespace()) {
                        let given = self.game.waiting().read(word);
                        self.give(line, given.unwrap_or_else(|why| self.fail(line, &format!("`{word}`: {why}"))));
                    }
                }
            }
        }
        Self { game: reloaded(&self.game), ..self }
    }

    fn give(&mut self, line: &str, given: Given) {
        self.game.answer(given.clone()).unwrap_or_else(|why| self.fail(line, &format!("{given:?}: {why}")));
        self.records.extend(self.game.take_records());
    }

    fn fail(&self, line: &str, why: &str) -> ! {
        let told: Vec<_> = self.records.iter().filter(|it| !it.kind.is_bookkeeping()).map(|it| &*it.text).collect();
        let ids: Vec<_> = self.game.waiting().choices().iter().map(|choice| &choice.id).collect();
        let log = told[told.len().saturating_sub(8)..].join("\n");
        panic!("{log}\n{} {ids:?}\nin `{line}`, {why}", self.game.waiting().text)
    }

    /// A check is `offers ID`, `heard EVENT` (in the last move), `FIGURE = VALUE` (see [`Self::figure`]) or a
    /// script's condition, perhaps after `not`. If it fails, this says what was found.
    fn holds(&self, check: &str) -> Result<(), String> {
        let (wanted, claim) = check.strip_prefix("not ").map_or((true, check), |claim| (false, claim));
        let figure = claim.split_once(" =").and_then(|(name, value)| Some((self.figure(name)?, value.trim())));
        let (is_true, found) = if let Some((found, value)) = figure {
            (found == value, format!("it is `{found}`"))
        } else if let Some(id) = claim.strip_prefix("offers ") {
            (self.game.waiting().choices().iter().any(|choice| choice.id == id), String::new())
        } else if let Some(event) = claim.strip_prefix("heard ") {
            (self.records[self.last_move..].iter().any(|it| it.event.as_deref() == Some(event)), String::new())
        } else {
            let condition: Condition = claim.parse().map_err(|misread| format!("{misread}"))?;
            let is_flag = |(fact, _): (&Fact, bool)| matches!(fact, Fact::Within(Measure::Flag(_), _));
            assert!(!condition.facts().any(is_flag), "`{claim}` names no figure");
            (conditions::allows(self.game.codex(), self.game.state(), Some(&condition), None), String::new())
        };
        if is_true == wanted { Ok(()) } else { Err(found) }
    }

    fn figure(&self, name: &str) -> Option<String> {
        let state = self.game.state();
        let (run, adventurer, level) = (&state.run, state.adventurer(), &state.run.level);
        let (name, subject) = name.split_once(' ').unwrap_or((name, ""));
        let room = || &level.rooms[run.here];
        let ids = |things: &[Thing]| words(things.iter().map(|thing| &thing.item.id));
        let own_exits = level.untried().filter(|(_, exit)| exit.from == Some(run.here)).map(|(_, exit)| exit);
        Some(match name {
            "prompt" => self.game.waiting().key.clone(),
            "result" => self.records.iter().rev().find_map(|it| it.roll.as_ref())?.result.to_string(),
            "hp" => run.hp.to_string(),
            "xp" => adventurer.xp.to_string(),
            "baseline" => adventurer.baseline_hp.to_string(),
            "stats" => words([Stat::Shift, Stat::Discipline, Stat::Precision].map(|stat| state.stat(stat))),
            "knows" => words(adventurer.manoeuvres.iter().map(|known| &known.name)),
            "coins" => words([run.pack.coins.gold, run.pack.coins.silver, run.pack.coins.copper]),
            "count" => run.pack.count(|thing| thing.is(&Noun::new(subject))).to_string(),
            "worn" => words(run.pack.worn().map(|(_, thing)| &thing.item.id)),
            "floor" => ids(&room().floor),
            "lockup" => ids(&state.campaign.lockup),
            "ticks" => words(run.afflictions.values()),
            "flag" => run.flags.get(&crate::codex::Id::of(subject)).unwrap_or(&0).to_string(),
            "favour" => {
                state.campaign.favour.get(&crate::codex::Id::of(subject)).map_or(0, |favour| favour.points).to_string()
            }
            "foes" => words(state.foes().iter().map(|foe| foe.hp)),
            "room" => crate::text::room_name(room()).to_owned(),
            "size" => format!("{}x{}", room().rect.width, room().rect.height),
            "lair" => level.lair.map(|lair| lair.name.to_string()).unwrap_or_default(),
            "grid" => level.side.to_string(),
            "walls" => words(own_exits.map(|exit| <&str>::from(exit.facing))),
            "exits" => words(own_exits.map(|exit| format!("{:?}:{:?}", exit.kind, exit.passage).to_lowercase())),
            _ => return None,
        })
    }
}

fn words(each: impl IntoIterator<Item = impl ToString>) -> String {
    each.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(" ")
}
