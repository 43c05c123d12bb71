//! How long `d66 simulate` takes over 1,000 campaigns with the careful bot, on one thread and on two.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::time::Instant;

use support::Sandbox;

const RUNS: usize = 3;

fn main() {
    let sandbox = Sandbox::new();
    let mut times = [Vec::new(), Vec::new()];
    // The two take turns, so that a busy machine slows both alike.
    for threads in [1, 2].repeat(RUNS) {
        let started = Instant::now();
        let report = sandbox.json(&["simulate", "--campaigns", "1000", "--threads", &threads.to_string(), "--json"]);
        times[threads - 1].push(started.elapsed());
        assert_eq!(report["stuck"], 0);
    }
    let [one, two] = times.map(|mut times| {
        times.sort();
        times[RUNS / 2]
    });
    println!("1,000 campaigns, median of {RUNS} runs");
    println!("One thread   {one:.2?}");
    println!("Two threads  {two:.2?}  Target: 5s");
}
