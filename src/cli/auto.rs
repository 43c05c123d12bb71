use anyhow::Result;
use serde_json::json;

use super::one_of;
use super::output::{say, say_json};
use super::{manage, report};
use crate::bot::{Autoplay, Stop, Until};
use crate::game::Kind;
use crate::store::Store;

/// Let the careful bot play a campaign
#[derive(clap::Args)]
pub struct Auto {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Where to stop
    #[arg(long, default_value_t = Until::End, value_parser = one_of::<Until>())]
    until: Until,
    /// Stop when death is near
    #[arg(long)]
    wary: bool,
    /// Print one JSON object at the end, and not the story
    #[arg(long)]
    json: bool,
}

impl Auto {
    pub fn run(self, store: &Store) -> Result<()> {
        let mut session = manage::open(store, &self.name)?;
        if !self.json {
            session.notices.iter().try_for_each(say)?;
        }
        let mut autoplay = Autoplay::new(session.game(), self.until, self.wary);
        let mut answers = 0_u64;
        let stop = loop {
            session.ensure_saved()?;
            if let Err(stop) = autoplay.step(&mut session) {
                break stop;
            }
            answers += 1;
            if !self.json {
                for record in session.news() {
                    say(format!("{}{}", if record.kind == Kind::Choice { "> " } else { "" }, record.text))?;
                }
            }
        };
        let game = session.game();
        if self.json {
            let (stopped, prompt) = (<&str>::from(stop), report::prompt(game.waiting()));
            say_json(&json!({ "stopped": stopped, "answers": answers, "prompt": prompt, "state": report::state(game) }))
        } else if stop == Stop::Over {
            say(format!("\n{}", game.waiting().text))
        } else {
            say(format!("\n{stop}\n{}", game.waiting().text))
        }
    }
}
