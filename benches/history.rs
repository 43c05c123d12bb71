//! Reviewing 100,000 records with the release binary. The bot plays them, going back to level 1 at each level 10.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::fs;
use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use support::{Sandbox, Terminal};

const NAME: &str = "long";
const RECORDS: u64 = 100_000;
const RUNS: usize = 9;
const PAUSE: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(60);

fn main() {
    let sandbox = Sandbox::on_disk();
    let records = prepare(&sandbox);
    let bytes = sandbox.path(format!("campaigns/{NAME}/history.jsonl")).metadata().unwrap().len();
    println!(
        "{records} records in {} MB; the median of {RUNS} runs\n\n{:40}{:>8}  Target",
        bytes >> 20,
        "In the app",
        "ms"
    );
    let runs: Vec<_> = (0..RUNS).map(|_| browse(&sandbox)).collect();
    let rows =
        [("Open the history", "50"), ("First filter", "200"), ("Next filter", "200"), ("Charts", ""), ("Replay", "")];
    for (nth, (label, target)) in rows.into_iter().enumerate() {
        println!("{label:40}{:8.1}  {target}", median(runs.iter().map(|run| run[nth])));
    }

    println!("\n{:40}{:>8}{:>10}{:>10}", "On the command line", "ms", "MB out", "Peak MB");
    for command in [
        "log --kind attack --level 3",
        "log --search miss",
        "log --format csv",
        "log --format jsonl",
        "export --format markdown",
        "export --format html",
        "export --format html --detail full",
        "export --format lonelog --sitting last",
        "fights",
        "fight",
    ] {
        let runs: Vec<_> = (0..RUNS).map(|_| drain(&sandbox, command)).collect();
        let (_, written, peak) = runs[0];
        println!("{command:40}{:8.1}{written:10.1}{peak:10.1}", median(runs.iter().map(|run| run.0)));
    }
    println!("{:40}{:8.1}  Target: 4000", "verify, of 3 runs", median([(); 3].map(|()| drain(&sandbox, "verify").0)));

    let (records, bytes) = (1..).find_map(|seed| legend(&sandbox, seed)).unwrap();
    println!("\nA legend's folder: {:.1} MB for {records} records  Target: 5 MB", bytes as f64 / 1e6);
}

/// The bot plays a campaign to its end. If that is a legend, returns how many records and bytes it has.
fn legend(sandbox: &Sandbox, seed: u64) -> Option<(u64, u64)> {
    let name = format!("legend-{seed}");
    sandbox.run(&["new", &name, "--seed", &seed.to_string()]);
    let state = &sandbox.json(&["auto", &name, "--until", "end", "--json"])["state"];
    let files = walkdir::WalkDir::new(sandbox.path("campaigns").join(name)).into_iter().flatten();
    let bytes = files.map(|file| file.metadata().unwrap().len()).sum();
    state["ending"].as_str()?.contains("legend").then(|| (state["history_length"].as_u64().unwrap(), bytes))
}

/// Returns how many records there are.
fn prepare(sandbox: &Sandbox) -> u64 {
    drop(sandbox.begin(NAME));
    loop {
        let state = &sandbox.json(&["auto", NAME, "--until", "level", "--json"])["state"];
        let records = state["history_length"].as_u64().unwrap();
        if records >= RECORDS {
            return records;
        }
        let mut game = sandbox.play(NAME);
        game.reply(":hp 5000");
        if state["dungeon_level"] == 10 {
            game.reply(":depth 1");
        }
    }
}

/// One visit to the history, in a copy of the app that has not read it yet.
fn browse(sandbox: &Sandbox) -> [Duration; 5] {
    let mut terminal = sandbox.terminal(&["play", NAME], 120, 36);
    terminal.expect("saved");
    let open = wait_for(&mut terminal, "H", "History");
    wait_for(&mut terminal, "/", "any words");
    let first = wait_for(&mut terminal, "\x1b[200~kind:attack miss\x1b[201~", "found");
    // A paste loses the spaces at its ends.
    terminal.press(" ");
    let next = wait_for(&mut terminal, "\x1b[200~level:3\x1b[201~", "Level 3");
    terminal.press("\r");
    let charts = wait_for(&mut terminal, "c", "cursed");
    terminal.press("q");
    [open, first, next, charts, wait_for(&mut terminal, "r", "Replay")]
}

/// From some keys to the end of the frame that answers them, which must show some text.
fn wait_for(terminal: &mut Terminal, keys: &str, text: &str) -> Duration {
    while terminal.frame(PAUSE).is_some() {}
    let pressed = Instant::now();
    terminal.press(keys);
    loop {
        let shown = terminal.frame(PATIENCE).expect("a frame");
        if terminal.screen.screen().contents().contains(text) {
            return shown - pressed;
        }
    }
}

/// Runs a command. Returns its time, what it printed in MB and, on Linux, its peak memory while it printed.
fn drain(sandbox: &Sandbox, command: &str) -> (Duration, f64, f64) {
    let args: Vec<_> = command.split(' ').chain([NAME]).collect();
    let started = Instant::now();
    let mut child = sandbox.command(&args).stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut chunk, mut written, mut peak) = (child.stdout.take().unwrap(), [0; 1 << 16], 0, f64::NAN);
    while let count @ 1.. = output.read(&mut chunk).unwrap() {
        written += count;
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
        peak = kilobytes.map_or(peak, |kilobytes: f64| kilobytes / 1024.0);
    }
    assert!(child.wait().unwrap().success(), "{command}");
    (started.elapsed(), written as f64 / 1_048_576.0, peak)
}

/// In milliseconds.
fn median(times: impl IntoIterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}
