use anyhow::Result;
use serde_json::{Value, json};

use super::cut::CutArgs;
use super::fights::summary;
use super::manage::offering_recovery;
use super::output::{say, say_json};
use crate::review::charts::HP_ROWS;
use crate::review::{self, Counts, Cut, Throws};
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
    #[command(flatten)]
    cut: CutArgs,
}

impl StatsArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        let stats = offering_recovery(store, &self.name, || {
            let history = Save::read(&store.folder_of(&self.name)?)?.history;
            review::Stats::of(&history, Cut::from(self.cut).settled(&history)?)
        })?;
        if self.json {
            return say_json(&json!({
                "app": throws(&stats.app),
                "typed": throws(&stats.typed),
                "combat": stats.combat,
                "damage_by_edits": stats.damage_by_edits,
                "hp": stats.hp,
                "luckiest_fight": stats.luckiest.as_ref().map(summary),
                "unluckiest_fight": stats.unluckiest.as_ref().map(summary),
            }));
        }
        if stats.throws().next().is_none() {
            return say(if Cut::from(self.cut).is_whole() {
                "No dice have been rolled yet."
            } else {
                "No dice were rolled in that cut."
            });
        }
        for (title, throws) in stats.throws() {
            for chart in throws.charts() {
                say(format!("{title} · {}\n{}\n{}\n", chart.title, chart.lines.join("\n"), chart.verdict))?;
            }
        }
        say(format!("HP over the campaign\n{}\n", stats.hp_chart(WIDTH, HP_ROWS).join("\n")))?;
        stats.fight_lines().iter().try_for_each(|(label, value)| say(format!("{label:19}{value}")))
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
