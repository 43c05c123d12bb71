//! How many rolls and choices a second `d66 simulate` makes with the careful bot, on one thread and on two.

#[path = "../tests/it/support.rs"]
pub mod support;

use support::Sandbox;

const CAMPAIGNS: &str = "2000";
const RUNS: usize = 3;

fn main() {
    let sandbox = Sandbox::new();
    let (mut rates, mut decisions) = ([Vec::new(), Vec::new()], None);
    // The two take turns, so that a busy machine slows both alike.
    for threads in [1, 2].repeat(RUNS) {
        let report = sandbox.json(&["simulate", "--campaigns", CAMPAIGNS, "--threads", &threads.to_string(), "--json"]);
        let [made, seconds] = ["decisions", "seconds"].map(|key| report[key].as_f64().unwrap());
        assert_eq!(*decisions.get_or_insert(made), made, "every run must play the same games");
        rates[threads - 1].push(made / seconds);
    }
    let [one, two] = rates.map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[RUNS / 2]
    });
    println!("{CAMPAIGNS} campaigns, {} decisions, median of {RUNS} runs", decisions.unwrap());
    println!("One thread   {one:>10.0} a second              Target: 1000000");
    println!("Two threads  {two:>10.0} a second, {:.2} times  Target: 1.7 times", two / one);
}
