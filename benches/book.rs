//! How long a whole book takes to import, and a campaign that plays it to open.
//!
//! The book is made up, and about as long as a real one. `D66_BOOK=PATH` times another.

#[path = "../tests/it/support.rs"]
pub mod support;

use std::time::{Duration, Instant};

use support::{Sandbox, sample};

const COPIES: usize = 65;

fn main() {
    let files = Sandbox::on_disk();
    let book = std::env::var("D66_BOOK").unwrap_or_else(|_| made_up(&files));
    let import = |_| {
        let (sandbox, started) = (Sandbox::on_disk(), Instant::now());
        sandbox.run(&["import", &book]);
        started.elapsed()
    };
    println!("Import, median: {:.2} s (target 2)", median((0..5).map(import)));
    println!("{}", files.run(&["import", &book]).lines().find(|line| line.starts_with("Understood")).unwrap());

    files.run(&["new", "a", "--tables", "book", "--map", "auto", "--sheet", &sample("sheets/mid-campaign.toml")]);
    let open = |_| {
        let started = Instant::now();
        files.terminal(&["play", "a"], 120, 36).frame(Duration::from_secs(10)).expect("a first frame") - started
    };
    println!("First frame, median: {:.1} ms (target 40)", 1e3 * median((0..41).map(open)));
}

/// The sample tables and cards many times over, each under another name.
fn made_up(sandbox: &Sandbox) -> String {
    let [tables, cards] =
        ["tables", "cards"].map(|it| std::fs::read_to_string(sample(&format!("pictures/{it}.json"))).unwrap());
    for nth in 1..=COPIES {
        let tables = tables.replace("JUG1", &format!("JUG{nth}")).replace("CUP1", &format!("CUP{nth}"));
        sandbox.write(
            &format!("source/tables-{nth}.json"),
            tables.replace("L1SR", &format!("NOOK{nth}")).replace("LEVEL 1 SMALL", "SOME"),
        );
        let name = format!("\"name\": \"{}{} ", ["OLD", "RED", "WET"][nth % 3], "S".repeat(nth / 3));
        sandbox.write(&format!("source/cards-{nth}.json"), cards.replace("\"name\": \"", &name));
    }
    sandbox.path("source").display().to_string()
}

fn median(times: impl Iterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2].as_secs_f64()
}
