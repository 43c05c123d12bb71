//! How long `d66 odds` takes over each sample duel, from starting the process to its exit.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::time::Instant;

use support::{Sandbox, sample};

const RUNS: usize = 41;

fn main() {
    let sandbox = Sandbox::new();
    let duels: toml::Table = std::fs::read_to_string(sample("duels.toml")).unwrap().parse().unwrap();
    println!("{:54}{:>12}{:>10}{:>10}", "Duel (target for level 10: 30 ms)", "Win", "Best ms", "Median ms");
    for duel in duels["duel"].as_array().unwrap() {
        let [sheet, foe] = ["sheet", "foe"].map(|key| duel[key].as_str().unwrap());
        let (mut times, mut win) = (Vec::new(), 0.0);
        for _ in 0..RUNS {
            let start = Instant::now();
            let odds = sandbox.json(&["odds", "--sheet", &sample(sheet), "--foe", &sample(foe), "--json"]);
            times.push(start.elapsed().as_secs_f64() * 1e3);
            win = odds["win"].as_f64().unwrap();
            assert!((win - duel["win"].as_float().unwrap()).abs() < 1e-6, "{win} is wrong for {duel}");
        }
        times.sort_by(f64::total_cmp);
        println!("{:54}{win:12.9}{:10.1}{:10.1}", format!("{sheet}, {foe}"), times[0], times[RUNS / 2]);
    }
}
