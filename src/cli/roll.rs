use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::one_of;
use super::output::{complain, say, say_json};
use crate::codex::{Codex, Id, Step, Table};
use crate::dice::{self, Dice, DiceError, Formula, MOST_POINTS, Pool, Shape, Stream};
use crate::rules::{self};
use crate::state::Tables;
use crate::store::{Store, files};
use crate::text::{self, entries, rolls};

/// Roll dice, or on a table, and explain the result
#[derive(clap::Args)]
pub struct RollArgs {
    /// Dice such as D66, 3D6+5, 2d8+1d4, 4d6kh3, d%, 4dF or 2D6x10; or a table's id or name
    #[arg(value_name = "DICE-OR-TABLE")]
    what: String,
    /// The face of each die that you rolled yourself, such as 3,4; for Fate dice +, - or 0
    #[arg(long, allow_hyphen_values = true)]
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
        if Formula::is_meant(&self.what) && find(&codexes, &self.what).is_err() {
            return self.work_out();
        }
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

    fn work_out(&self) -> Result<()> {
        let mut formula: Formula = self.what.parse()?;
        if self.modifier != 0 {
            formula = format!("{}{:+}", self.what, self.modifier).parse()?;
        }
        let mut typed = self.faces.as_deref().map(|faces| faces.split([',', ' ']).filter(|face| !face.is_empty()));
        let (mut stream, mut all) = (Stream::new(rand::random(), 0), Vec::new());
        let worked = formula.work(&mut |pool| {
            let values = values(pool, &mut |sides| match &mut typed {
                Some(typed) => face(pool, sides, typed.next().with_context(|| format!("{pool} needs more faces"))?),
                None => Ok(stream.below(sides.into()) as u16 + 1),
            })?;
            all.extend_from_slice(&values);
            anyhow::Ok(values)
        })?;
        ensure!(typed.is_none_or(|mut rest| rest.next().is_none()), "there are more faces than dice");
        if self.json {
            return say_json(
                &json!({ "dice": self.what, "result": worked.total, "values": all, "working": worked.working }),
            );
        }
        say(worked.to_string())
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

/// What each of a pool's dice is worth, given a way to throw a die of so many sides.
fn values(pool: Pool, throw: &mut dyn FnMut(u16) -> Result<u16>) -> Result<Vec<i32>> {
    match (pool.as_six_sided(), pool.shape) {
        (None, Shape::Sides(sides)) => (0..pool.count).map(|_| throw(sides).map(i32::from)).collect(),
        (dice, _) => {
            let faces = (0..dice.map_or(0, |it| it.count)).map(|_| Ok(throw(6)? as u8));
            Ok(pool.values(&faces.collect::<Result<Vec<_>>>()?))
        }
    }
}

/// A Fate die is read as the six-sided one that stands for it.
fn face(pool: Pool, sides: u16, typed: &str) -> Result<u16> {
    match (pool.shape, dice::plain(typed).as_str()) {
        (Shape::Fate, "-" | "-1") => Ok(1),
        (Shape::Fate, "0") => Ok(3),
        (Shape::Fate, "+" | "+1" | "1") => Ok(5),
        (Shape::Fate, _) => bail!("`{typed}` is no face of a Fate die: write +, - or 0"),
        (_, face) => (face.parse().ok().filter(|face| (1..=sides).contains(face))).with_context(|| {
            format!("`{typed}` is no face of {pool}: they are from 1 to {sides}, with commas between")
        }),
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
