//! How long `d66 check` takes to read the bundled codex and prove its lairs, from starting the process to its exit.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::time::Instant;

use support::Sandbox;

const RUNS: usize = 5;

fn main() {
    let (sandbox, mut times, mut states) = (Sandbox::new(), Vec::new(), 0);
    for _ in 0..RUNS {
        let start = Instant::now();
        let report = sandbox.json(&["check", "--json"]);
        times.push(start.elapsed().as_secs_f64());
        states = report["lairs"].as_array().unwrap().iter().map(|lair| lair["states"].as_u64().unwrap()).sum();
    }
    times.sort_by(f64::total_cmp);
    println!("Proving {states} states (target: 5 s): best {:.2} s, median {:.2} s", times[0], times[RUNS / 2]);
}
