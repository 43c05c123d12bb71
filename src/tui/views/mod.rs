//! The screens and pop-ups around play.

mod ask;
mod browser;
mod command_line;
mod correction;
mod doubts;
mod fix;
mod hall;
mod help;
mod import;
mod lairs;
mod maps;
pub mod notes;
mod pack;
pub mod reading;
pub mod saves;
mod settings;
mod title;

pub use ask::{Ask, Confirm};
pub use browser::Browser;
pub use command_line::CommandLine;
pub use fix::FixScreen;
pub use help::Help;
pub use maps::Maps;
pub use pack::PackScreen;
pub use settings::SettingsScreen;
pub use title::Title;
