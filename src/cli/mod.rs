//! The command line. Scripts rely on its names and JSON keys, so they are only ever added to.

mod auto;
mod backup;
mod check;
mod cut;
mod export;
mod fights;
mod hall;
mod import;
mod install;
mod lairs;
mod line_mode;
mod list;
mod log;
mod manage;
mod new;
mod note;
mod odds;
mod output;
mod play;
mod report;
mod roll;
mod show;
mod simulate;
mod stats;
mod verify;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::store::Store;
use crate::{scan, text};

/// The exit code that Rust gives a panic.
const PANICKED: i32 = 101;

/// A terminal companion for the solo game 2D6 Dungeon. With no command, it opens the full-screen app.
#[derive(Parser)]
#[command(name = "d66", version)]
struct Cli {
    /// Keep campaigns and packs here, and not in the platform's data folder
    #[arg(long, global = true, env = "D66_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    New(new::New),
    Play(play::Play),
    List(list::List),
    Show(show::Show),
    Rename(manage::Rename),
    Copy(manage::Copy),
    Delete(manage::Delete),
    Recover(manage::Recover),
    Sample(manage::SampleArgs),
    Hall(hall::Hall),
    Roll(roll::RollArgs),
    Auto(auto::Auto),
    Simulate(simulate::Simulate),
    Check(check::Check),
    Import(import::ImportArgs),
    Odds(odds::Odds),
    Log(Box<log::Log>),
    Stats(stats::StatsArgs),
    Fights(fights::Fights),
    Fight(fights::Fight),
    Note(note::Note),
    Verify(verify::Verify),
    Export(export::Export),
    Backup(backup::Backup),
    Restore(backup::Restore),
    #[command(flatten)]
    Install(install::Install),
}

pub fn main() -> ExitCode {
    end_at_any_panic();
    if let Some(answer) = scan::work_if_asked() {
        return output::say(answer).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let code = exit_code();
    if code != 0 {
        window::hold_open();
    }
    code.into()
}

/// On whichever thread. Nothing need unwind, since every answer is saved before it is shown.
fn end_at_any_panic() {
    std::panic::set_hook(Box::new(|panic| {
        let (hook, _) = color_eyre::config::HookBuilder::default().into_hooks();
        output::complain(&hook.panic_report(panic).to_string());
        window::hold_open();
        std::process::exit(PANICKED);
    }));
}

fn exit_code() -> u8 {
    match Cli::try_parse().map(run) {
        Ok(Ok(())) => 0,
        Ok(Err(error)) if output::is_closed_pipe(&error) => 0,
        Ok(Err(error)) => {
            output::complain(&text::safe(&output::explain(&error)));
            1
        }
        Err(usage) => {
            usage.print().ok();
            usage.exit_code() as u8
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let store = Store::at(cli.data_dir)?;
    match cli.command {
        None => play::full_screen(store, None),
        Some(Subcommands::New(it)) => it.run(&store),
        Some(Subcommands::Play(it)) => it.run(store),
        Some(Subcommands::List(it)) => it.run(&store),
        Some(Subcommands::Show(it)) => it.run(&store),
        Some(Subcommands::Rename(it)) => it.run(&store),
        Some(Subcommands::Copy(it)) => it.run(&store),
        Some(Subcommands::Delete(it)) => it.run(&store),
        Some(Subcommands::Recover(it)) => it.run(&store),
        Some(Subcommands::Sample(it)) => it.run(&store),
        Some(Subcommands::Hall(it)) => it.run(&store),
        Some(Subcommands::Install(it)) => it.run(),
        Some(Subcommands::Roll(it)) => it.run(&store),
        Some(Subcommands::Auto(it)) => it.run(&store),
        Some(Subcommands::Simulate(it)) => it.run(&store),
        Some(Subcommands::Import(it)) => it.run(&store),
        Some(Subcommands::Check(it)) => it.run(&store),
        Some(Subcommands::Odds(it)) => it.run(&store),
        Some(Subcommands::Log(it)) => it.run(&store),
        Some(Subcommands::Stats(it)) => it.run(&store),
        Some(Subcommands::Fights(it)) => it.run(&store),
        Some(Subcommands::Fight(it)) => it.run(&store),
        Some(Subcommands::Note(it)) => it.run(&store),
        Some(Subcommands::Verify(it)) => it.run(&store),
        Some(Subcommands::Export(it)) => it.run(&store),
        Some(Subcommands::Backup(it)) => it.run(&store),
        Some(Subcommands::Restore(it)) => it.run(&store),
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
