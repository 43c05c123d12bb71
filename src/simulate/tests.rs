use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};

use super::{Careful, Policy, Simulation, SimulationReport, campaign};
use crate::codex::{Codex, Difficulty, Id};
use crate::dice::Stream;
use crate::game::{By, Game};
use crate::rules::{self, Context, Event, Opt, Player, Prompt, Question, Reply};
use crate::state::{Adventurer, Ending, Settings, State};
use crate::text;

static CODEX: LazyLock<Arc<Codex>> = LazyLock::new(|| Arc::new(Codex::bundled()));
static BOT: LazyLock<Careful> = LazyLock::new(|| Careful::new(&CODEX, 0));

fn simulate(policy: Policy, campaigns: u64, threads: usize, settings: Settings) -> SimulationReport {
    Simulation { seed: 100, campaigns, policy, settings }.run(threads, || Ok(Codex::bundled()), || ()).unwrap()
}

fn play_alone(seed: u64) -> State {
    campaign::play(&CODEX, &Settings::default(), seed, BOT.for_seed(seed), &mut SimulationReport::new(&CODEX))
}

/// The first careful campaign that ends in some way, and its seed.
fn first_campaign(wanted: impl Fn(&State) -> bool) -> (u64, State) {
    let mut campaigns = (1..100).map(|seed| (seed, play_alone(seed)));
    campaigns.find(|(_, state)| wanted(state)).expect("one campaign in a hundred ends so")
}

#[test]
fn no_campaign_sticks_under_either_policy() {
    let every_module = Settings { modules: CODEX.modules.keys().cloned().collect(), ..Settings::default() };
    for settings in [Settings::default(), every_module] {
        for (policy, campaigns) in [(Policy::Careful, 8), (Policy::Random, 80)] {
            let report = simulate(policy, campaigns, 1, settings.clone());
            assert_eq!(report.stuck_seed, None, "{policy} with {:?}", settings.modules);
            assert_eq!(report.all.legends + report.levels.iter().map(|level| level.deaths).sum::<u64>(), campaigns);
        }
    }
}

#[test]
fn a_bot_that_goes_nowhere_is_counted_as_stuck() {
    /// Opens the pack and shuts it again.
    struct Fidget;
    impl Player for Fidget {
        fn reply(&mut self, _: &Codex, _: &State, prompt: Prompt<'_>) -> Option<Reply> {
            let Prompt::Choice { options, .. } = prompt else { return None };
            Some(Reply::Pick(options.iter().position(|it| matches!(it, Opt::Pack | Opt::Back)).unwrap_or(0)))
        }
    }
    let mut report = SimulationReport::new(&CODEX);
    campaign::play(&CODEX, &Settings::default(), 7, Fidget, &mut report);
    assert_eq!((report.stuck, report.stuck_seed, report.levels[0].reached), (1, Some(7), 1));
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    for (policy, campaigns) in [(Policy::Careful, 4), (Policy::Random, 30)] {
        let [one, three] = [1, 3].map(|threads| simulate(policy, campaigns, threads, Settings::default()));
        assert_eq!(one, three);
    }
}

#[test]
fn no_thread_loads_a_codex_unless_there_is_a_campaign_for_it() {
    let loads = AtomicU32::new(0);
    let load = || {
        loads.fetch_add(1, Ordering::Relaxed);
        Ok(Codex::bundled())
    };
    let simulation = Simulation { seed: 1, campaigns: 2, policy: Policy::Random, settings: Settings::default() };
    assert_eq!(simulation.run(6, load, || ()).unwrap().all.campaigns, 2);
    assert_eq!(loads.into_inner(), 2);
}

#[test]
fn a_simulated_campaign_is_the_same_as_one_played_a_prompt_at_a_time_by_new_bots() {
    let (seed, simulated) = first_campaign(|state| state.depth() <= 3 && state.run.tally.town_visits > 0);
    let mut game = Game::start(CODEX.clone(), seed, State::new("Bot", Settings::default()));
    while let Some(given) = game.consult(&mut Careful::new(&CODEX, seed)) {
        game.answer_as(given, By::Bot).unwrap();
    }
    assert_eq!(*game.state(), simulated);
}

/// Writes down a campaign without its dice: each choice outside a fight, and what came of it.
struct Scribe<'a>(Careful, &'a mut String);

impl Player for Scribe<'_> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        let reply = self.0.reply(codex, state, prompt);
        if let (Prompt::Choice { question, options }, Some(Reply::Pick(index))) = (prompt, &reply)
            && !matches!(question, Question::Sell { .. } | Question::Strike { .. })
            && !matches!(
                options[*index],
                Opt::Attack(_) | Opt::Continue | Opt::Back | Opt::Pack | Opt::Exit(_) | Opt::Listen
            )
        {
            writeln!(self.1, "  > {}", text::label(codex, state, question, &options[*index]).text).unwrap();
        }
        reply
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, event: Event) {
        let (hp, adventurer) = (state.run.hp, state.adventurer());
        let standing = format!("[level {}, {hp}/{} HP]", adventurer.level, adventurer.baseline_hp);
        let words = || text::event(codex, state, &event);
        let line = match event {
            Event::LevelBegun => format!("\n## {}\n", words()),
            Event::Entered | Event::ArrivedInTown | Event::Legend => format!("{} {standing}", words()),
            Event::FightWon => format!("    {} {standing}", words()),
            Event::Rolled(..) | Event::Ruling(_) | Event::WoreOff(_) => return,
            Event::FoeAppears(_) | Event::Slain(_) | Event::LevelUp | Event::Used(_) => format!("    {}", words()),
            _ if state.run.fight.is_some() => return,
            _ => format!("    {}", words()),
        };
        writeln!(self.1, "{line}").unwrap();
    }
}

/// Any change to the rules, the tables or the bot shows here. `docs/autoplay.md` says how to accept one.
#[test]
fn playthrough() {
    let (seed, _) = first_campaign(|state| state.campaign.ending == Some(Ending::Legend));
    let mut story = format!("# The careful bot, from seed {seed}\n\n");
    let (mut state, mut stream) = (State::new("Bot", Settings::default()), Stream::new(seed, 0));
    let mut scribe = Scribe(BOT.for_seed(seed), &mut story);
    while state.campaign.ending.is_none() {
        rules::act(&mut Context::new(&CODEX, &mut state, &mut stream, &mut scribe)).unwrap();
    }
    assert_eq!(state.campaign.levels_completed, Vec::from_iter(1..=10));
    assert_eq!(story.matches("\n## ").count(), 10);
    insta::assert_snapshot!(story);
}

fn legends(policy: Policy, difficulty: Difficulty, campaigns: u64) -> SimulationReport {
    let report = simulate(policy, campaigns, 0, Settings { difficulty, ..Settings::default() });
    assert_eq!(report.stuck_seed, None);
    report
}

/// Returns the careful bot's report on standard.
fn assert_balanced(campaigns: u64) -> SimulationReport {
    let percent = |report: &SimulationReport| 100 * report.all.legends / campaigns;
    let [gentle, standard, grim] = [Difficulty::Gentle, Difficulty::Standard, Difficulty::Grim]
        .map(|difficulty| legends(Policy::Careful, difficulty, campaigns));
    let hasty = legends(Policy::Hasty, Difficulty::Standard, campaigns);
    let all = [&gentle, &standard, &grim, &hasty].map(percent);
    assert!(
        all[0] >= 55 && (15..=40).contains(&all[1]) && (3..=12).contains(&all[2]) && all[3] * 3 <= all[1],
        "{all:?}"
    );
    standard
}

#[test]
fn each_difficulty_is_in_its_band_and_haste_does_not_pay() {
    assert_balanced(90);
}

#[test]
#[ignore = "needs thousands of campaigns: run it with --release"]
fn balance_holds_for_every_weapon_and_background_and_legends_differ() {
    let report = assert_balanced(5_400);
    for results in [Vec::from_iter(report.weapons.values()), Vec::from_iter(report.backgrounds.values())] {
        let shares: Vec<_> = results.iter().map(|it| 100 * it.legends / it.campaigns).collect();
        assert!(shares.iter().max().unwrap() - shares.iter().min().unwrap() <= 12, "{shares:?}");
    }
    let mut builds = HashMap::<_, u32>::new();
    for legend in (1..).map(play_alone).filter(|it| it.campaign.ending == Some(Ending::Legend)).take(200) {
        let Adventurer { manoeuvres, knacks, .. } = legend.adventurer();
        let build: BTreeSet<_> = manoeuvres.iter().map(|it| it.id).chain(knacks.iter().map(|it| it.id)).collect();
        *builds.entry(build).or_default() += 1;
    }
    println!("{} builds among 200 legends", builds.len());
    assert!(builds.values().all(|&count| count <= 20));
}

/// Reads all that a player is shown, and notes any id in it.
struct Proofreader<'a>(Careful, &'a mut BTreeSet<String>);

impl Proofreader<'_> {
    fn read(&mut self, words: &str) {
        static IDS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
            let effects = CODEX.tables.values().flat_map(|table| &table.rows).flat_map(|row| row.script.all_effects());
            let flags = effects.filter_map(|effect| effect.raised_flag());
            let entries = CODEX.items.keys().chain(CODEX.creatures.keys()).chain(CODEX.tables.keys());
            let items = CODEX.items.values().map(|it| it.name);
            let names: Vec<_> = items.chain(CODEX.creatures.values().map(|it| it.name)).collect();
            let named = |id: &&Id| names.iter().any(|name| name.eq_ignore_ascii_case(id));
            entries
                .chain(CODEX.gods.keys())
                .chain(flags)
                .filter(|id| id.contains('-') && !named(id))
                .map(Id::to_string)
                .collect()
        });
        let mut tokens = words.split(|c: char| !c.is_alphanumeric() && c != '-');
        if tokens.any(|token| IDS.contains(token)) || words.contains("loses 0 HP") {
            self.1.insert(words.to_owned());
        }
    }
}

impl Player for Proofreader<'_> {
    fn reply(&mut self, codex: &Codex, state: &State, prompt: Prompt<'_>) -> Option<Reply> {
        if let Prompt::Choice { question, options } = prompt {
            for label in options.iter().map(|option| text::label(codex, state, question, option)) {
                self.read(&format!("{} {}", label.text, label.detail));
            }
        }
        self.0.reply(codex, state, prompt)
    }

    fn hear(&mut self, codex: &Codex, state: &State, _: u8, mut event: Event) {
        if let Event::Rolled(roll, outcome) = &mut event {
            text::rolls::put_names(codex, roll, outcome);
        }
        self.read(&text::event(codex, state, &event));
    }
}

#[test]
fn no_id_reaches_the_player() {
    let mut faults = BTreeSet::new();
    for seed in 1..=3 {
        let reader = Proofreader(BOT.for_seed(seed), &mut faults);
        campaign::play(&CODEX, &Settings::default(), seed, reader, &mut SimulationReport::new(&CODEX));
    }
    let mut reader = Proofreader(BOT.clone(), &mut faults);
    for article in text::entries::articles(&CODEX) {
        let rows =
            article.table.iter().flat_map(|table| &table.rows).flat_map(|row| text::entries::plain_row(&CODEX, row));
        rows.chain(article.lines.iter().map(|line| line.1.clone())).for_each(|words| reader.read(&words));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
