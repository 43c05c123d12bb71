use std::path::PathBuf;

use anyhow::Result;

use super::manage::announce;
use super::one_of;
use crate::codex::{Difficulty, Id};
use crate::state::{DiceMode, LEAST_GRID, Lookup, MOST_GRID, MapMode, Settings, Tables};
use crate::store::{NewCampaign, Store, files};

/// Create a campaign. It never overwrites one
#[derive(clap::Args)]
pub struct New {
    /// What to call it, and its adventurer
    name: String,
    /// The same seed and the same answers give the same game
    #[arg(long)]
    seed: Option<u64>,
    /// Take today's seed, which is the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "after"])]
    daily: bool,
    /// Who the adventurer was, such as eel-catcher or clerk
    #[arg(long, value_name = "ID", conflicts_with_all = ["sheet", "after"])]
    background: Option<Id>,
    /// How hardy the creatures are
    #[arg(long, default_value_t, value_parser = one_of::<Difficulty>(), conflicts_with = "after")]
    difficulty: Difficulty,
    /// Who rolls
    #[arg(long, default_value_t, value_parser = one_of::<DiceMode>())]
    dice: DiceMode,
    /// Our tables, or the printed book on your table
    #[arg(long, default_value_t, value_parser = one_of::<Tables>())]
    tables: Tables,
    /// Join part-way, with the adventurer in this file
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Who places rooms [default: ask with the book, else auto]
    #[arg(long, value_parser = one_of::<MapMode>())]
    map: Option<MapMode>,
    /// With the book: whether an imported row just happens, or is offered in its form [default: auto]
    #[arg(long, value_parser = one_of::<Lookup>())]
    lookup: Option<Lookup>,
    /// Squares along each side of the map
    #[arg(long, default_value_t = LEAST_GRID, value_parser = clap::value_parser!(u8).range(i64::from(LEAST_GRID)..=i64::from(MOST_GRID)))]
    grid: u8,
    /// A folder under packs/ to lay over the tables; may be repeated
    #[arg(long, value_name = "NAME")]
    pack: Vec<Id>,
    /// An optional rule or table; may be repeated
    #[arg(long, value_name = "ID")]
    module: Vec<Id>,
    /// Begin at the gate of a lair, such as manor or ash-road
    #[arg(long, value_name = "ID")]
    lair: Option<Id>,
    /// Play on as the legend of that campaign, with its settings
    #[arg(long, value_name = "CAMPAIGN", conflicts_with_all = ["dice", "tables", "sheet", "map", "lookup", "grid", "pack", "module", "lair", "sworn"])]
    after: Option<String>,
    /// Swear to no undo and no edits
    #[arg(long)]
    sworn: bool,
}

impl New {
    pub fn run(self, store: &Store) -> Result<()> {
        let Self { name, seed, dice, tables, grid, sworn, background, difficulty, .. } = self;
        if let Some(legend) = &self.after {
            store.play_on(legend, &name, seed)?;
            return announce("Created", &name);
        }
        let sheet = self.sheet.map(|path| anyhow::Ok(files::read(&path)?.parse_handwritten()?)).transpose()?;
        let map = self.map.unwrap_or(NewCampaign::usual_map(tables));
        let (modules, usual) = (self.module.into_iter().collect(), Settings::with_tables(tables));
        let lookup = self.lookup.unwrap_or(usual.lookup);
        let settings = Settings { dice, map, grid, modules, sworn, lookup, background, difficulty, ..usual };
        let new = NewCampaign { name: name.clone(), seed, settings, packs: self.pack, sheet, lair: self.lair };
        crate::session::create(store, &if self.daily { new.on_the_day_of(crate::store::clock::now()) } else { new })?;
        announce("Created", &name)
    }
}
