//! How long the release binary keeps a player waiting, as seen through a pseudo-terminal.
//!
//! One seeded game is played to level 7 twice, the second time after enough edits to make 100,000 records. Each is then
//! opened many times, and played on with Enter, as far as the end. The two take turns, so that a busy machine slows both alike.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::fs;
use std::time::{Duration, Instant};

use support::{Sandbox, Terminal};

const CAMPAIGNS: [&str; 2] = ["usual", "long"];
const LONG_HISTORY: u64 = 100_000;
const DEPTH: u64 = 7;
const OPENINGS: usize = 41;
const KEYS: usize = 600;
/// Between keys. It lets work on other threads finish, so that its frames are not taken for the next key's.
const PAUSE: Duration = Duration::from_millis(20);
const PATIENCE: Duration = Duration::from_secs(10);
const IDLE: Duration = Duration::from_secs(3);

fn main() {
    let sandbox = Sandbox::on_disk();
    let usual = prepare(&sandbox, CAMPAIGNS[0], 0);
    let long = prepare(&sandbox, CAMPAIGNS[1], LONG_HISTORY.saturating_sub(usual));
    println!("{:34}{:>9}{:>9}{:>7}  Target", "", "Usual", "Long", "Ratio");
    println!("{:34}{usual:9}{long:9}", "History records");

    let openings = in_turns(OPENINGS, |nth| Some(open(&sandbox, CAMPAIGNS[nth]).1));
    row("First frame, median, ms", openings.map(|times| percentile(&times, 50)), "20, and 1.2 times");

    let mut terminals = CAMPAIGNS.map(|name| open(&sandbox, name).0);
    let keys = in_turns(KEYS, |nth| press(&sandbox, CAMPAIGNS[nth], &mut terminals[nth]));
    row("Key to frame, median, ms", keys.each_ref().map(|times| percentile(times, 50)), "4, and 1.2 times");
    row("Key to frame, 99th percentile, ms", keys.each_ref().map(|times| percentile(times, 99)), "10, and 1.2 times");
    println!("{:34}{:9}{:9}", "Keys that saved", keys[0].len(), keys[1].len());

    if cfg!(target_os = "linux") {
        row("Peak memory, MB", terminals.each_ref().map(peak_memory), "40");
        std::thread::sleep(IDLE);
        let before = terminals.each_ref().map(processor_time);
        std::thread::sleep(IDLE);
        let [usual, long] = [0, 1].map(|nth| processor_time(&terminals[nth]) - before[nth]);
        println!("{:34}{usual:9.2}{long:9.2}{:7}  0", "Processor time in 3 idle s, ms", "");
    }
}

/// Plays a campaign deep into the dungeon, after padding its history. Returns how many records it has.
fn prepare(sandbox: &Sandbox, name: &str, padding: u64) -> u64 {
    let mut game = sandbox.begin(name);
    let figure = |game: &support::Script, key: &str| game.now["state"][key].as_u64().unwrap();
    let padded = figure(&game, "history_length") + padding;
    while figure(&game, "history_length") < padded {
        game.reply(&format!(":{}", ["gain 1 HP; lose 1 HP"; 25].join("; ")));
    }
    for edit in [":level 10", ":shift 4", ":hp 100000"] {
        game.reply(edit);
    }
    while figure(&game, "dungeon_level") < DEPTH || game.now["state"]["map"].is_null() {
        assert!(figure(&game, "history_length") < padded + LONG_HISTORY, "taking first options is going nowhere");
        game.go_on();
    }
    figure(&game, "history_length")
}

fn in_turns(count: usize, mut measure: impl FnMut(usize) -> Option<Duration>) -> [Vec<Duration>; 2] {
    let mut times = [Vec::new(), Vec::new()];
    for nth in [0, 1].repeat(count) {
        times[nth].extend(measure(nth));
    }
    times
}

/// From starting the process to the end of its first frame.
fn open(sandbox: &Sandbox, name: &str) -> (Terminal, Duration) {
    let started = Instant::now();
    let mut terminal = sandbox.terminal(&["play", name], 120, 36);
    let shown = terminal.frame(PATIENCE).expect("a first frame");
    assert!(terminal.screen.screen().contents().contains("mapped"));
    (terminal, shown - started)
}

/// From Enter to the end of its frame, if it was an answer and so was saved.
fn press(sandbox: &Sandbox, name: &str, terminal: &mut Terminal) -> Option<Duration> {
    let history = || sandbox.path(format!("campaigns/{name}/history.jsonl")).metadata().unwrap().len();
    while terminal.frame(PAUSE).is_some() {}
    let (before, pressed) = (history(), Instant::now());
    terminal.press("\r");
    let shown = terminal.frame(PATIENCE).expect("a frame");
    (history() > before).then(|| shown - pressed)
}

fn percentile(times: &[Duration], percent: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
}

fn row(label: &str, [usual, long]: [f64; 2], target: &str) {
    println!("{label:34}{usual:9.2}{long:9.2}{:7.2}  {target}", long / usual);
}

fn process(terminal: &Terminal) -> std::path::PathBuf {
    format!("/proc/{}", terminal.child.process_id().unwrap()).into()
}

fn first_number(text: &str) -> f64 {
    text.split_whitespace().next().unwrap().parse().unwrap()
}

fn peak_memory(terminal: &Terminal) -> f64 {
    let status = fs::read_to_string(process(terminal).join("status")).unwrap();
    first_number(status.split_once("VmHWM:").unwrap().1) / 1024.0
}

/// Of all its threads, in milliseconds.
fn processor_time(terminal: &Terminal) -> f64 {
    let threads = process(terminal).join("task").read_dir().unwrap().flatten();
    threads.map(|thread| first_number(&fs::read_to_string(thread.path().join("schedstat")).unwrap()) / 1e6).sum()
}
