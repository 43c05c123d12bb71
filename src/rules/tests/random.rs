//! Seeded random play of the bundled levels, with every invariant checked after every action.

use std::collections::HashSet;

use crate::codex::{Codex, Id};
use crate::dice::Stream;
use crate::rules::adventurer::pack::Limit;
use crate::rules::{self, Context, Event, Opt, Outcome, Player, Prompt, Reason, Reply, Ruling, Sheet};
use crate::state::{Level, Phase, Rect, RoomKind, Settings, State};

/// Picks any legal option, but mostly those that get on with the level.
pub struct Wanderer {
    whims: Stream,
    uniques: HashSet<(u8, Id, i32)>,
}

impl Wanderer {
    pub fn new(seed: u64) -> Self {
        Self { whims: Stream::new(!seed, 0), uniques: HashSet::new() }
    }

    /// An adventurer at the top of a level, with some things and modules. A hardy one is all but sure to survive it.
    pub fn adventurer(&mut self, codex: &Codex, depth: u8, hardy: bool) -> State {
        let modules = codex.modules.keys().filter(|_| self.whims.below(5) == 0).cloned().collect();
        let mut state = State::new("Wren", Settings { modules, ..Settings::default() });
        let mut find = || &**codex.items.keys().nth(self.whims.below(codex.items.len() as u32) as usize).unwrap();
        let finds = ["lantern", find(), find(), find()];
        let (hp, plus) = if hardy { (50_000, 12 * u32::from(depth)) } else { (10 * u32::from(depth), depth.into()) };
        let sheet = format!(
            "level = {depth}\ndungeon_level = {depth}\nbaseline_hp = {hp}\nweapon = 'Longsword'\ncoins = '30gc'
            manoeuvres = ['2-3 Lunge D6+{plus}', '5-4 Hack D6+{plus}']\narmour = ['Coat 4 3 -1']
            rations = 3\nitems = {finds:?}\npotions = ['Healing']"
        );
        toml::from_str::<Sheet>(&sheet).unwrap().apply(codex, &mut state).unwrap();
        state
    }
}

impl Player for Wanderer {
    fn reply(&mut self, _: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let options = match prompt {
            Prompt::Choice { options, .. } => options,
            Prompt::Roll { .. } if self.whims.below(2) == 0 => return Some(Reply::AppRolls),
            Prompt::Roll { dice, .. } if dice.sides() != 6 => return Some(Reply::Total(dice.bare().most())),
            Prompt::Roll { dice, .. } => {
                return Some(Reply::Faces((0..dice.count).map(|_| self.whims.face()).collect()));
            }
            Prompt::Form(form) => panic!("the bundled codex asks for {form:?}"),
        };
        let weight = |option: &Opt| match option {
            Opt::Stairs | Opt::Attack(_) | Opt::Leave | Opt::Barter => 12,
            Opt::Exit(_) | Opt::Do(_) => 6,
            _ => 1,
        };
        assert!(!options.is_empty(), "{prompt:?}");
        let mut left = self.whims.below(options.iter().map(weight).sum());
        options
            .iter()
            .position(|option| left.checked_sub(weight(option)).map(|rest| left = rest).is_none())
            .map(Reply::Pick)
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        let level = &state.run.level;
        match event {
            Event::TooDeep => panic!("the bundled codex runs past the limit on effects"),
            Event::Ruling(Ruling::LastByShare) => assert!(level.mapped() >= 75),
            Event::Ruling(Ruling::LastByDeadEnd) => {
                assert!((50..75).contains(&level.mapped()) && level.untried().next().is_none());
            }
            Event::Rolled(roll, Outcome::Named(title)) => {
                if let Reason::Table { id, .. } = roll.reason
                    && let Some(row) = codex.tables[&id].row(roll.result).filter(|row| row.unique)
                {
                    assert!(self.uniques.insert((level.depth, id, row.range.low)), "`{title}` is unique");
                }
            }
            _ => {}
        }
    }
}

pub fn assert_fit_to_play(codex: &Codex, state: &State) {
    assert!(state.is_sound());
    assert_eq!(state.run.hp > 0, !matches!(state.campaign.ending, Some(crate::state::Ending::Death { .. })));
    for limit in [Limit::Potions, Limit::Scrolls, Limit::Large] {
        let (held, most) = limit.load(codex, &state.run.pack);
        assert!(held <= most, "{held} {limit:?}");
    }
    let parts: Vec<_> = state.run.pack.worn().map(|(_, armour)| armour.item.part).collect();
    assert!(
        parts.len() <= 3 && parts.iter().enumerate().all(|(at, part)| part.is_none() || !parts[..at].contains(part))
    );
    let is_won = state.run.fight.as_ref().is_some_and(|fight| fight.standing().next().is_none());
    assert!(!is_won || state.phase() == Phase::Over);
    for (id, times) in &state.run.tally.slain {
        assert!(*times == 1 || !codex.creatures[id].boss, "the boss `{id}` has fallen twice");
    }
}

fn assert_well_drawn(level: &Level) {
    let rects = level.rooms.iter().map(|room| room.rect).chain(level.exits.iter().map(|exit| Rect::of(exit.square)));
    let mut taken = [[false; 25]; 25];
    for square in rects.flat_map(Rect::squares) {
        assert!(level.bounds().contains(square), "{square:?} is past the boundary");
        assert!(
            !std::mem::replace(&mut taken[square.y as usize][square.x as usize], true),
            "{square:?} is taken twice"
        );
    }
    for exit in &level.exits {
        let behind = exit.square.step(exit.facing.opposite());
        assert!(exit.from.is_none_or(|room| level.rooms[room].rect.contains(behind)), "{exit:?} leaves no room");
        let beyond = level.rooms.iter().position(|room| room.rect.contains(exit.beyond()));
        assert!(exit.to == beyond && level.bounds().contains(exit.beyond()), "{exit:?} leads to {beyond:?}");
    }
}

/// Plays a level to its end. If the stairs were found, returns how many spaces there were by then, and how many of
/// those had contents.
fn play_level(depth: u8, seed: u64) -> Option<(usize, usize)> {
    const MOST_ACTIONS: usize = 3_000;
    let codex = &**super::bundled();
    let (mut wanderer, mut stream) = (Wanderer::new(seed), Stream::new(seed, 0));
    let mut state = wanderer.adventurer(codex, depth, !seed.is_multiple_of(10));
    let (mut drawn, mut spaces): (Vec<Rect>, _) = (Vec::new(), None);
    for _ in 0..MOST_ACTIONS {
        rules::act(&mut Context::new(codex, &mut state, &mut stream, &mut wanderer)).unwrap();
        assert_fit_to_play(codex, &state);
        let mut maps = state.campaign.maps.iter().map(AsRef::as_ref).chain([&state.run.level]);
        let level = maps.find(|map| map.area() == crate::codex::Area::Level(depth)).unwrap();
        drawn.extend(level.rooms[drawn.len()..].iter().map(|room| room.rect));
        if spaces.is_none() && level.stairs.is_some() {
            let furnished = level.rooms.iter().filter(|it| !matches!(it.kind, RoomKind::Entrance | RoomKind::Corridor));
            spaces = Some((level.rooms.len(), furnished.count()));
        }
        if state.depth() != depth || state.phase() == Phase::Over {
            assert!(level.rooms.iter().map(|room| room.rect).eq(drawn), "a room has changed since it was drawn");
            assert_well_drawn(level);
            assert!(state.run.hp == 0 || (spaces.is_some() && state.campaign.levels_completed.contains(&depth)));
            return spaces;
        }
    }
    panic!("the level does not end")
}

/// `cargo test --lib a_thousand_levels -- --nocapture` prints the sizes of levels.
#[test]
fn a_thousand_levels_keep_every_invariant_and_end() {
    use rayon::prelude::*;
    for depth in 1..=10 {
        let play = |seed| {
            let seed = 1_000 * u64::from(depth) + seed;
            std::panic::catch_unwind(|| play_level(depth, seed))
                .unwrap_or_else(|_| panic!("level {depth}, seed {seed}"))
        };
        let (mut spaces, mut furnished): (Vec<_>, Vec<_>) = (0..100_u64).into_par_iter().filter_map(play).unzip();
        spaces.sort_unstable();
        furnished.sort_unstable();
        let (count, middle) = (spaces.len(), spaces.len() / 2);
        let [least, median, most] = [0, middle, count - 1].map(|at| spaces[at]);
        println!(
            "level {depth}: {count} ended; {least} to {most} spaces, median {median}, {} with contents",
            furnished[middle]
        );
        assert!(count >= 60, "too few adventurers see level {depth} out for the test to mean much");
        // The first level is meant to be short, and the others to have about a dozen rooms.
        if super::bundled().figures(crate::codex::Area::Level(depth)).size == 0 {
            assert!(if depth == 1 { 5..=10 } else { 9..=17 }.contains(&furnished[middle]));
        }
    }
}
