use anyhow::{Context, Result, bail, ensure};

use super::output::say;
use crate::codex::{Codex, Id, Table};
use crate::dice::{self, Dice, DiceError, MOST_POINTS, Stream};
use crate::rules::{self, Cause, Reason};
use crate::state::Tables;
use crate::store::Store;
use crate::text::{self, rolls};

/// Roll dice, or on a table, and explain the result
#[derive(clap::Args)]
pub struct Roll {
    /// Dice such as D66 or 3D6+5, or a table's id or name
    #[arg(value_name = "DICE-OR-TABLE")]
    what: String,
    /// The faces that you rolled yourself, such as 3,4
    #[arg(long)]
    faces: Option<String>,
    #[arg(long, default_value_t, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(i64::from(-MOST_POINTS)..=i64::from(MOST_POINTS)))]
    modifier: i32,
    /// Look in this pack too; may be repeated
    #[arg(long, value_name = "NAME")]
    pack: Vec<Id>,
}

impl Roll {
    pub fn run(self, store: &Store) -> Result<()> {
        match self.what.parse::<Dice>() {
            Ok(dice) => return say(rolls::working(&self.throw(dice)?)),
            Err(error @ DiceError::TooLarge(_)) => bail!(error),
            Err(DiceError::Unreadable(_)) => {}
        }
        let codex = store.codex(Tables::Bundled, &self.pack)?;
        let table = find(&codex, &self.what)?;
        let roll = self.throw(*table.dice)?;
        say(format!("{}: {}", table.name, rolls::working(&roll)))?;
        let row =
            table.row(roll.result).with_context(|| format!("`{}` has no row for {} yet", table.id, roll.result))?;
        let exits = row.exits.as_ref().map(|exits| format!("Exits: {}.", exits.words())).unwrap_or_default();
        say(format!("{}: {}", row.range, text::joined([&*row.name, &*row.text, &exits, &row.script.to_string()], "\n")))
    }

    fn throw(&self, dice: Dice) -> Result<rules::Roll> {
        let mut stream = Stream::new(rand::random(), 0);
        let raw = match &self.faces {
            Some(faces) => dice::faces(faces).context("faces are from 1 to 6, as in `--faces 3,4`")?,
            None => (0..dice.count).map(|_| stream.face()).collect(),
        };
        ensure!(raw.len() == usize::from(dice.count), "{dice} needs {}", text::counted(dice.count, "face"));
        let mut roll = rules::Roll::of(Reason::Amount("".into()), dice, raw, None);
        roll.adjust(self.modifier, Cause::Written);
        Ok(roll)
    }
}

fn find<'c>(codex: &'c Codex, what: &str) -> Result<&'c Table> {
    let id = Id::of(what);
    match codex.tables.get(&id).or_else(|| codex.tables.values().find(|table| Id::of(&table.name) == id)) {
        Some(table) => Ok(table),
        None => {
            let near = id.nearest(codex.tables.keys().map(|id| &**id)).map(|near| format!("; did you mean `{near}`?"));
            bail!("`{what}` is neither dice, such as 2D6+1, nor a table{}", near.unwrap_or_default())
        }
    }
}
