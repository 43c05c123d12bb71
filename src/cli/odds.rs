use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::output::{say, say_json};
use crate::codex::{Creature, Id, Script, Special};
use crate::odds::{self, CardKey, Effort, MOST_HP, NoOdds};
use crate::rules::Sheet;
use crate::state::{Settings, State, Tables};
use crate::store::{Store, files};
use crate::text;

/// The chance of winning a fight with the weapon alone
#[derive(clap::Args)]
pub struct Odds {
    /// The adventurer, as for `d66 new --sheet`
    #[arg(long, value_name = "FILE")]
    sheet: PathBuf,
    /// The creature's card
    #[arg(long, value_name = "FILE")]
    foe: PathBuf,
    /// Take items and house rules from this pack too; may be repeated
    #[arg(long, value_name = "NAME")]
    pack: Vec<Id>,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn run(self, store: &Store) -> Result<()> {
        let sheet: Sheet = files::read(&self.sheet)?.parse_handwritten()?;
        let card = Arc::new(read_card(&self.foe)?);
        let codex = store.codex(Tables::Bundled, &self.pack)?;
        let mut state = State::new("The adventurer", Settings::default());
        sheet.apply(&codex, &mut state).with_context(|| format!("cannot use {}", self.sheet.display()))?;
        ensure!(
            !state.adventurer().manoeuvres.is_empty(),
            "{} is missing `manoeuvres`, such as `manoeuvres = [\"2-3 Lunge D6+1\"]`",
            self.sheet.display()
        );
        let chance = odds::duel(&codex, &state, card.clone(), Effort::thorough(&AtomicBool::new(false)))?;
        if self.json {
            let play_outs = chance.estimate.map_or(0, |estimate| estimate.play_outs);
            let exact = chance.estimate.is_none();
            return say_json(
                &json!({ "win": chance.win, "exact": exact, "margin": chance.margin(), "play_outs": play_outs }),
            );
        }
        let (name, hp) = (&state.adventurer().name, state.run.hp);
        say(format!("{name} ({hp} HP) against {} ({} HP): {chance:.2} to win.", card.name, card.hp))?;
        say(chance.estimate.map_or("That is exact, with the best choice of strike and no items used.".into(), |it| {
            let margin = chance.margin() * 100.0;
            format!("That is an estimate, ±{margin:.2} from {} play-outs, because {}.", it.play_outs, it.because)
        }))
    }
}

fn read_card(path: &Path) -> Result<Creature> {
    let card: Creature = files::read(path)?.parse_handwritten()?;
    let cannot = || format!("cannot give odds against {}", path.display());
    if card.hp > MOST_HP {
        return Err(NoOdds::TooMuchHp(card.hp)).with_context(cannot);
    }
    card.within_limits().with_context(cannot)?;
    for (key, special) in [("prime", &card.prime), ("mishap", &card.mishap)] {
        if let Some(Special(words)) = special.as_ref().filter(|special| special.0.is_prose()) {
            // Words with a number in them were probably meant as effects.
            let words = words.to_string();
            let advice = match Script::of_effects(&words) {
                Err(why) if words.contains(|c: char| c.is_ascii_digit()) => format!(" ({why})"),
                _ => String::new(),
            };
            bail!(
                "{}: cannot apply `{key} = \"{words}\"`{advice}. Add its effects, as in `[lose D3 HP]` or `[nothing]`",
                cannot()
            );
        }
    }
    let missing = odds::missing(&card);
    let example = |key: &CardKey| match *key {
        CardKey::Shift => "  shift = 1".to_owned(),
        CardKey::Manoeuvres => "  manoeuvres = [\"4-3 Cudgel D6-1\"]".to_owned(),
        special => format!("  {special} = \"nothing\"   # or effects, such as \"lose D3 HP\""),
    };
    ensure!(
        missing.is_empty(),
        "{}: it is missing {}. Write, for example:\n{}",
        cannot(),
        text::joined(missing.iter().map(|key| format!("`{key}`")), ", "),
        text::joined(missing.iter().map(example), "\n")
    );
    Ok(card)
}
