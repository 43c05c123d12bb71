use anyhow::Result;
use serde_json::{Value, json};

use super::output::{say, say_json};
use crate::review::{self, Bout, Counts, Throws};
use crate::store::Store;
use crate::store::save::Save;

const WIDTH: usize = 78;

/// Are my dice cursed? Chart a campaign's rolls against fair dice
#[derive(clap::Args)]
pub struct Stats {
    name: String,
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, store: &Store) -> Result<()> {
        let stats = review::Stats::of(&Save::read(&store.folder_of(&self.name)?)?.history)?;
        if self.json {
            return say_json(&json!({
                "app": throws(&stats.app),
                "typed": throws(&stats.typed),
                "combat": stats.combat,
                "hp": stats.hp,
                "luckiest_fight": stats.luckiest.as_ref().map(bout),
                "unluckiest_fight": stats.unluckiest.as_ref().map(bout),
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
        say(format!("HP over the campaign\n{}\n", stats.hp_chart(WIDTH).join("\n")))?;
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

fn bout(bout: &Bout) -> Value {
    let Bout { number, place, foes, combat } = bout;
    json!({ "fight": number, "level": place.level, "room": place.room, "foes": foes, "luck": combat.luck() })
}
