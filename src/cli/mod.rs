//! The command line. Scripts rely on its names and JSON keys, so they are only ever added to.

mod auto;
mod backup;
mod check;
mod export;
mod hall;
mod import;
mod install;
mod lairs;
mod line_mode;
mod list;
mod log;
mod manage;
mod new;
mod odds;
mod output;
mod play;
mod report;
mod roll;
mod show;
mod simulate;
mod stats;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::store::Store;
use crate::text;

/// A terminal companion for the solo game 2D6 Dungeon. With no command, it opens the full-screen app.
#[derive(Parser)]
#[command(name = "d66", version)]
struct Cli {
    /// Keep campaigns and packs here, and not in the platform's data folder
    #[arg(long, global = true, env = "D66_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Play(play::Play),
    List(list::List),
    Show(show::Show),
    Rename(manage::Rename),
    Copy(manage::Copy),
    Delete(manage::Delete),
    Recover(manage::Recover),
    Sample(manage::Sample),
    Hall(hall::Hall),
    Roll(roll::Roll),
    Auto(auto::Auto),
    Simulate(simulate::Simulate),
    Check(check::Check),
    Import(import::Import),
    Odds(odds::Odds),
    Log(Box<log::Log>),
    Stats(stats::Stats),
    Verify(verify::Verify),
    Export(export::Export),
    Backup(backup::Backup),
    Restore(backup::Restore),
    #[command(flatten)]
    Install(install::Install),
}

pub fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(&text::safe(&output::explain(&error)));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let store = Store::at(cli.data_dir)?;
    match cli.command {
        None => play::full_screen(store, None),
        Some(Command::New(it)) => it.run(&store),
        Some(Command::Play(it)) => it.run(store),
        Some(Command::List(it)) => it.run(&store),
        Some(Command::Show(it)) => it.run(&store),
        Some(Command::Rename(it)) => it.run(&store),
        Some(Command::Copy(it)) => it.run(&store),
        Some(Command::Delete(it)) => it.run(&store),
        Some(Command::Recover(it)) => it.run(&store),
        Some(Command::Sample(it)) => it.run(&store),
        Some(Command::Hall(it)) => it.run(&store),
        Some(Command::Install(it)) => it.run(),
        Some(Command::Roll(it)) => it.run(&store),
        Some(Command::Auto(it)) => it.run(&store),
        Some(Command::Simulate(it)) => it.run(),
        Some(Command::Import(it)) => it.run(&store),
        Some(Command::Check(it)) => it.run(&store),
        Some(Command::Odds(it)) => it.run(&store),
        Some(Command::Log(it)) => it.run(&store),
        Some(Command::Stats(it)) => it.run(&store),
        Some(Command::Verify(it)) => it.run(&store),
        Some(Command::Export(it)) => it.run(&store),
        Some(Command::Backup(it)) => it.run(&store),
        Some(Command::Restore(it)) => it.run(&store),
    }
}

/// Lets clap list and read the variants of an enum from a layer that knows nothing of clap.
fn one_of<T>() -> impl clap::builder::TypedValueParser<Value = T>
where
    T: strum::VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    clap::builder::TypedValueParser::try_map(clap::builder::PossibleValuesParser::new(T::VARIANTS), |name| {
        name.parse::<T>()
    })
}

#[test]
fn every_argument_has_its_help() {
    let cli = <Cli as clap::CommandFactory>::command();
    for command in cli.get_subcommands() {
        for argument in command.get_arguments() {
            assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
        }
    }
}
