use anyhow::Result;
use serde_json::{Value, json};

use super::manage::offering_recovery;
use super::output::{say, say_json};
use crate::review::charts::HP_ROWS;
use crate::review::{self, Counts, FightSummary, Throws};
use crate::store::Store;
use crate::store::save::Save;

const WIDTH: usize = 78;

/// Are my dice cursed? Chart a campaign's rolls against fair dice
#[derive(clap::Args)]
pub struct StatsArgs {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl StatsArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        let stats = offering_recovery(store, &self.name, || {
            review::Stats::of(&Save::read(&store.folder_of(&self.name)?)?.history)
        })?;
        if self.json {
            return say_json(&json!({
                "app": throws(&stats.app),
                "typed": throws(&stats.typed),
                "combat": stats.combat,
                "damage_by_edits": stats.damage_by_edits,
                "hp": stats.hp,
                "luckiest_fight": stats.luckiest.as_ref().map(fight),
                "unluckiest_fight": stats.unluckiest.as_ref().map(fight),
            }));
        }
        if stats.throws().next().is_none() {
            return say("No dice have been rolled yet.");
        }
        for (title, throws) in stats.throws() {
            for chart in throws.charts() {
                say(format!("{title} · {}\n{}\n{}\n", chart.title, chart.lines.join("\n"), chart.verdict))?;
            }
        }
        say(format!("HP over the campaign\n{}\n", stats.hp_chart(WIDTH, HP_ROWS).join("\n")))?;
        stats.fight_lines().iter().try_for_each(|(label, value)| say(format!("{label:15}{value}")))
    }
}

fn throws(throws: &Throws) -> Value {
    json!({ "faces": counts(&throws.faces), "totals": counts(&throws.totals), "pairs": counts(&throws.pairs) })
}

fn counts(counts: &Counts) -> Value {
    let (chi_square, p) = counts.chi_square().unzip();
    json!({
        "seen": counts.seen,
        "expected": counts.expected(),
        "chi_square": chi_square,
        "p": p,
        "verdict": counts.verdict(),
    })
}

fn fight(fight: &FightSummary) -> Value {
    let FightSummary { number, place, lair, foes, combat } = fight;
    json!({ "fight": number, "level": place.level, "room": place.room, "lair": lair, "foes": foes, "luck": combat.luck() })
}
