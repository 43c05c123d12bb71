use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::one_of;
use super::output::{complain, say, say_json};
use crate::codex::{Codex, Id, Step, Table};
use crate::dice::{self, Dice, DiceError, MOST_POINTS, Stream};
use crate::rules::{self};
use crate::state::Tables;
use crate::store::{Store, files};
use crate::text::{self, entries, rolls};

/// Roll dice, or on a table, and explain the result
#[derive(clap::Args)]
pub struct RollArgs {
    /// Dice such as D66 or 3D6+5, or a table's id or name
    #[arg(value_name = "DICE-OR-TABLE")]
    what: String,
    /// The faces that you rolled yourself, such as 3,4
    #[arg(long)]
    faces: Option<String>,
    /// A number to add, or on a D66 the rows to move by
    #[arg(long, default_value_t, allow_negative_numbers = true, value_parser = clap::value_parser!(i32).range(i64::from(-MOST_POINTS)..=i64::from(MOST_POINTS)))]
    modifier: i32,
    /// Look in this pack too; may be repeated
    #[arg(long, value_name = "NAME")]
    pack: Vec<Id>,
    /// Look only in our tables, or only in your book pack [default: yours, then ours]
    #[arg(long, value_parser = one_of::<Tables>())]
    tables: Option<Tables>,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl RollArgs {
    pub fn run(self, store: &Store) -> Result<()> {
        // A table may be named after dice that the game does not use.
        let is_a_table =
            |dice: Dice| dice.sides() != 6 && store.book().entries().table_called(&Id::of(&self.what)).is_some();
        match self.what.parse::<Dice>() {
            Ok(dice) if is_a_table(dice) => {}
            Ok(dice) if self.json => {
                return say_json(&json!({ "dice": dice.to_string(), "result": self.throw(dice)?.result }));
            }
            Ok(dice) => return say(rolls::working(&self.throw(dice)?)),
            Err(error @ DiceError::TooLarge(_)) => bail!(error),
            Err(DiceError::Unreadable(_)) => {}
        }
        let codexes = self.codexes(store)?;
        let table = find(&codexes, &self.what)?;
        let roll = self.throw(*table.dice)?;
        if !self.json {
            say(format!("{}: {}", table.name, rolls::working(&roll)))?;
        }
        let row =
            table.row(roll.result).with_context(|| format!("`{}` has no row for {} yet", table.id, roll.result))?;
        if self.json {
            let effects = row.script.all_effects().into_iter().map(|effect| effect.words());
            let prose = row
                .script
                .steps()
                .iter()
                .filter_map(|step| if let Step::Say(words) = step { Some(&**words) } else { None });
            let words = text::joined([&*row.text].into_iter().chain(prose), " ");
            return say_json(&json!({
                "table": table.id, "dice": table.dice.to_string(), "result": roll.result, "name": row.name,
                "text": if words.is_empty() { row.title().to_string() } else { words },
                "understood": row.script.is_understood(),
                "effects": effects.filter(|words| *words != "nothing").collect::<Vec<_>>(),
            }));
        }
        say(format!("{}: {}", entries::range(table, row.range), entries::row(row).join("\n")))
    }

    /// Where to look, in order. The player's own tables come before ours, and their other packs after.
    fn codexes(&self, store: &Store) -> Result<Vec<Arc<Codex>>> {
        let mut codexes = Vec::new();
        if self.tables != Some(Tables::Bundled) {
            let book = store.book();
            if let Some(complaint) = book.complaint() {
                complain(&text::safe(&complaint));
            }
            codexes.push(book.entries().clone());
        }
        let named = store.codex(self.tables.unwrap_or_default(), &self.pack)?;
        codexes.insert(if self.pack.is_empty() { codexes.len() } else { 0 }, named);
        if self.tables.is_none() && find(&codexes, &self.what).is_err() {
            let packs = files::inside(&store.root().join("packs"));
            let packs = packs.filter_map(|folder| Some(Id::of(folder.file_name()?.to_str()?)));
            codexes.extend(packs.filter_map(|pack| store.codex(Tables::Bundled, &[pack]).ok()));
        }
        Ok(codexes)
    }

    fn throw(&self, dice: Dice) -> Result<rules::Roll> {
        let mut stream = Stream::new(rand::random(), 0);
        let raw = match &self.faces {
            Some(faces) if dice.sides() != 6 => {
                let face = |face: &str| face.trim().parse().ok().filter(|face| (1..=dice.sides()).contains(face));
                let faces: Option<_> = faces.split(',').map(face).collect();
                faces.with_context(|| format!("faces are from 1 to {}", dice.sides()))?
            }
            Some(faces) => dice::faces(faces).context("faces are from 1 to 6, as in `--faces 3,4`")?,
            None => stream.faces_at(0, dice),
        };
        ensure!(raw.len() == usize::from(dice.count), "{dice} needs {}", text::counted(dice.count, "face"));
        Ok(rules::Roll::casual("".into(), dice, &raw, self.modifier))
    }
}

fn find<'c>(codexes: &'c [Arc<Codex>], what: &str) -> Result<&'c Table> {
    let id = Id::of(what);
    match codexes.iter().find_map(|codex| codex.table_called(&id)) {
        Some(table) => Ok(table),
        None => {
            let near = id
                .nearest(codexes.iter().flat_map(|codex| codex.tables.keys()).map(|id| &**id))
                .map(|near| format!("; did you mean `{near}`?"));
            bail!("`{what}` is neither dice, such as 2D6+1, nor a table{}", near.unwrap_or_default())
        }
    }
}
