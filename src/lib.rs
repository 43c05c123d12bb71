//! A terminal companion for the solo tabletop game 2D6 Dungeon.
//!
//! The stable interface is the command line, so the library offers only [`main`]. Each module below may use only
//! those above it; `docs/architecture.md` says what each must not know.

mod dice;

mod codex;

mod reader;

mod state;

mod rules;

mod text;

mod game;

mod store;

mod book;

mod scan;

mod import;

mod session;

mod odds;

mod bot;

mod simulate;

mod proof;

mod review;

mod tui;

mod cli;

#[cfg(any(fuzzing, test))]
pub mod fuzz;

/// Runs the program on the process's own arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
