use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use std::sync::Arc;

use super::one_of;
use super::output::{say, say_json};
use crate::codex::{Codex, Difficulty, Id, Text};
use crate::simulate::{Policy, Results, Simulation, SimulationReport};
use crate::state::{Settings, Tables};
use crate::store::{Store, ensure_settings, layers_at};
use crate::text::{self, counted};

const MOST_CAMPAIGNS: u64 = 100_000_000;
const MOST_THREADS: i64 = 256;
/// The length of a chart's bar at 100%.
const BAR: f64 = 20.0;
/// How many lines each list of the table has. The JSON has them all.
const MOST_LISTED: usize = 10;

/// Play many campaigns with a bot, and report how they went
#[derive(clap::Args)]
pub struct Simulate {
    /// How many to play
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..=MOST_CAMPAIGNS))]
    campaigns: u64,
    /// The first campaign's seed; the rest count up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Which bot plays them
    #[arg(long, default_value_t, value_parser = one_of::<Policy>())]
    policy: Policy,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// A pack to lay over the bundled tables, or a whole codex, as for `check`
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// Play the book that you have imported, passing over what is not understood
    #[arg(long, conflicts_with_all = ["codex", "lair"])]
    book: bool,
    /// An optional rule or table; may be repeated
    #[arg(long, value_name = "ID")]
    module: Vec<Id>,
    /// How hardy the creatures are
    #[arg(long, default_value_t, value_parser = one_of::<Difficulty>(), conflicts_with_all = ["book", "lair"])]
    difficulty: Difficulty,
    /// Who every adventurer was [default: each in turn]
    #[arg(long, value_name = "ID", conflicts_with_all = ["book", "lair"])]
    background: Option<Id>,
    /// In place of campaigns, play each of a written lair's fights that many times, or a rolled lair from that many campaigns
    #[arg(long, value_name = "ID", conflicts_with_all = ["policy", "threads", "module"])]
    lair: Option<Id>,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl Simulate {
    pub fn run(self, store: &Store) -> Result<()> {
        let layers = layers_at(self.codex.as_deref().map(|pack| store.pack_at(pack)).transpose()?.as_deref())?;
        let load = || match self.codex {
            _ if self.book => imported_book(store),
            None => Ok(Codex::bundled()),
            Some(_) => Ok(Codex::load(&layers)?.0),
        };
        let codex = load()?;
        if let Some(lair) = &self.lair {
            return super::lairs::hunts(&codex, lair, self.seed..self.seed.saturating_add(self.campaigns), self.json);
        }
        let tables = if self.book { Tables::Book } else { Tables::Bundled };
        let Self { difficulty, background, .. } = self;
        let modules = self.module.iter().cloned().collect();
        let settings = Settings { modules, difficulty, background, ..Settings::with_tables(tables) };
        ensure_settings(&codex, &settings)?;
        let simulation = Simulation { seed: self.seed, campaigns: self.campaigns, policy: self.policy, settings };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} campaigns, {eta} to go")?;
        let progress = ProgressBar::new(self.campaigns).with_style(style);
        let start = Instant::now();
        let report = simulation.run(self.threads.map_or(0, usize::from), load, || progress.inc(1))?;
        let seconds = start.elapsed().as_secs_f64();
        progress.finish_and_clear();
        if self.json {
            return say_json(&self.as_json(&codex, &report, seconds));
        }
        let sections = [
            self.summary(&report, seconds),
            levels(&codex, &report),
            breakdown("Weapon", report.weapons.iter().map(|(name, it)| (*name, it))),
            breakdown("Background", report.backgrounds.iter().map(|(id, it)| (codex.backgrounds[id].name, it))),
            killers(&report),
            rows(&codex, &report),
        ];
        say(text::joined(sections.map(|lines| lines.join("\n")), "\n\n"))
    }

    fn as_json(&self, codex: &Codex, report: &SimulationReport, seconds: f64) -> Value {
        let levels = (1..).zip(&report.levels).map(|(depth, level)| {
            json!({
                "level": depth, "reached": level.reached, "deaths": level.deaths, "death_seed": level.death_seed,
                "mean_adventurer_level": level.mean_adventurer_level(), "mean_gold": level.mean_gold(),
            })
        });
        let results = |key: &str, name: &str, it: &Results| json!({ key: name, "campaigns": it.campaigns, "cleared_level_1": it.cleared_first_level, "legends": it.legends });
        let weapons = report.weapons.iter().map(|(name, it)| results("weapon", name, it));
        let backgrounds = report.backgrounds.iter().map(|(id, it)| results("background", id, it));
        let killers =
            report.worst_killers().into_iter().map(|(cause, deaths)| json!({ "cause": cause, "deaths": deaths }));
        let unreached = report.unreached(codex).into_iter().map(
            |(table, rows)| json!({ "table": table, "rows": rows.iter().map(ToString::to_string).collect::<Vec<_>>() }),
        );
        json!({
            "campaigns": report.all.campaigns,
            "seed": self.seed,
            "policy": self.policy.to_string(),
            "difficulty": self.difficulty,
            "legends": report.all.legends,
            "cleared_level_1": report.all.cleared_first_level,
            "deaths_by_level": report.levels.iter().map(|level| level.deaths).collect::<Value>(),
            "stuck": report.stuck,
        "passed_over": report.passed_over,
            "decisions": report.decisions,
            "seconds": seconds,
            "legend_seed": report.legend_seed,
            "stuck_seed": report.stuck_seed,
            "levels": levels.collect::<Value>(),
            "weapons": weapons.collect::<Value>(),
            "backgrounds": backgrounds.collect::<Value>(),
            "killers": killers.collect::<Value>(),
            "unreached_rows": unreached.collect::<Value>(),
        })
    }

    fn summary(&self, report: &SimulationReport, seconds: f64) -> Vec<String> {
        let (all, such_as) = (report.all, |seed: Option<u64>| seed.map(|it| format!(", such as seed {it}")));
        let mut lines = vec![
            format!(
                "{} by the {} bot, from seed {}: {} rolls and choices in {seconds:.2} s.",
                counted(all.campaigns as i64, "campaign"),
                self.policy,
                self.seed,
                report.decisions
            ),
            format!(
                "Legends: {} ({:.1}%){}. Stuck: {}{}.",
                all.legends,
                percent(all.legends, all.campaigns),
                such_as(report.legend_seed).unwrap_or_default(),
                report.stuck,
                such_as(report.stuck_seed).unwrap_or_default()
            ),
        ];
        if self.book {
            lines.push(format!("Passed over, as missing or not understood: {} look-ups.", report.passed_over));
        } else if self.policy == Policy::Careful {
            lines.push("To see one: `d66 new NAME --seed SEED`, then `d66 auto NAME` or autoplay in the app.".into());
        }
        lines
    }
}

fn imported_book(store: &Store) -> Result<Codex> {
    let codex = Arc::into_inner(store.with_book(store.codex(Tables::Book, &[])?, &[])?);
    codex.filter(|codex| codex.without_book.is_some()).context("no book has been imported; see `d66 import --help`")
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// A share, as a figure and a bar.
fn chart(part: u64, whole: u64) -> String {
    let percent = percent(part, whole);
    format!("{percent:>5.1}% {:<1$}", "#".repeat((percent / 100.0 * BAR).ceil() as usize), BAR as usize)
}

fn levels(codex: &Codex, report: &SimulationReport) -> Vec<String> {
    let head =
        format!("{:<20} {:<27} {:>7} {:>6} {:>6} {:>8}", "Level", "Reached by", "Deaths", "Adv.", "Gold", "A death");
    let lines = (1..).zip(&report.levels).map(|(depth, level)| {
        let mean = |mean: Option<f64>, places| mean.map_or("-".into(), |mean| format!("{mean:.places$}"));
        format!(
            "{depth:>2} {:<17} {} {:>7} {:>6} {:>6} {:>8}",
            codex.figures(crate::codex::Area::Level(depth)).name,
            chart(level.reached, report.all.campaigns),
            level.deaths,
            mean(level.mean_adventurer_level(), 1),
            mean(level.mean_gold(), 0),
            level.death_seed.map_or("-".into(), |seed| seed.to_string())
        )
    });
    let key = "Adv. and Gold are the mean adventurer level and wealth on arrival. A death is a seed.";
    [head].into_iter().chain(lines).chain([key.into()]).collect()
}

fn breakdown<'r>(by: &str, results: impl Iterator<Item = (Text, &'r Results)>) -> Vec<String> {
    let head = format!("{:<20} {:<27} {:>9} {:>15}", by, "Legends", "Campaigns", "Cleared level 1");
    let lines = results.map(|(name, it)| {
        let cleared = percent(it.cleared_first_level, it.campaigns);
        format!("{name:<20} {} {:>9} {cleared:>14.1}%", chart(it.legends, it.campaigns), it.campaigns)
    });
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { lines } else { [vec![head], lines].concat() }
}

fn killers(report: &SimulationReport) -> Vec<String> {
    let (killers, all) = (report.worst_killers(), report.killers.values().sum());
    let head = (all > 0).then(|| format!("{:<20} {:<27} {:>9}", "Killed by", "Share of deaths", "Deaths"));
    let lines = killers.iter().map(|(cause, deaths)| format!("{cause:<20} {} {deaths:>9}", chart(*deaths, all)));
    head.into_iter().chain(lines.take(MOST_LISTED)).collect()
}

fn rows(codex: &Codex, report: &SimulationReport) -> Vec<String> {
    let unreached = report.unreached(codex);
    let missed: usize = unreached.iter().map(|(_, rows)| rows.len()).sum();
    let all: usize = codex.tables.values().map(|table| table.rows.len()).sum();
    let lines = unreached.iter().take(MOST_LISTED).map(|(id, rows)| match rows.len() == codex.tables[*id].rows.len() {
        true => format!("  {id}: all"),
        false => format!("  {id}: {}", text::joined(rows.iter().map(ToString::to_string), ", ")),
    });
    let more = unreached.len().saturating_sub(MOST_LISTED);
    let more = (more > 0).then(|| format!("  and in {}, which --json lists", counted(more as i64, "more table")));
    [format!("Rows never reached: {missed} of {all}.")].into_iter().chain(lines).chain(more).collect()
}
