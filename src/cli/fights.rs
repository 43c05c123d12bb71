use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::cut::CutArgs;
use super::manage::offering_recovery;
use super::one_of;
use super::output::{complain, say, say_json};
use crate::odds::Chance;
use crate::review::fights::{self, FightReview, ODDS_AT_A_TIME, Order};
use crate::review::{Cut, FightSummary, Span};
use crate::store::Store;

const CHART: (usize, u16) = (78, 6);

/// List a campaign's fights, each with its odds at the start, its result, its cost and its luck
#[derive(clap::Args)]
pub struct Fights {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// The worst odds, results, costs or luck come first
    #[arg(long, default_value_t, value_parser = one_of::<Order>())]
    sort: Order,
    /// Work out the odds of every fight, and not only of the latest 40
    #[arg(long)]
    all_odds: bool,
    /// One JSON array, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    cut: CutArgs,
}

/// Was it the dice, or was it me? Go through one fight, round by round
#[derive(clap::Args)]
pub struct Fight {
    /// The campaign, as `d66 list` shows it
    name: String,
    /// Its number, as `d66 fights` shows it
    #[arg(default_value = "last")]
    number: Span<u32>,
    /// One JSON object, for scripts
    #[arg(long)]
    json: bool,
}

impl Fights {
    pub fn run(self, store: &Store) -> Result<()> {
        let mut all = offering_recovery(store, &self.name, || self.with_odds(store))?;
        all.sort_by(|one, other| self.sort.compare(one, other));
        if self.json {
            return say_json(&Vec::from_iter(all.iter().map(summary)));
        }
        if all.is_empty() { say("No fights.") } else { table(&all) }
    }

    fn with_odds(&self, store: &Store) -> Result<Vec<FightSummary>> {
        let (save, game) = store.peek(&self.name)?;
        let mut all = fights::list(&save.history, Cut::from(self.cut).settled(&save.history)?)?;
        let left_out =
            if self.all_odds || self.sort == Order::Odds { 0 } else { all.len().saturating_sub(ODDS_AT_A_TIME) };
        let numbers: Vec<_> = all[left_out..].iter().map(|fight| fight.number).collect();
        fights::put_odds(
            &mut all,
            &fights::starting_odds(&save.history, game.codex(), &numbers, &AtomicBool::new(false))?,
        );
        if left_out > 0 {
            complain(&format!(
                "The odds are for the latest {ODDS_AT_A_TIME} fights. --all-odds works out the other {left_out}."
            ));
        }
        Ok(all)
    }
}

fn table(all: &[FightSummary]) -> Result<()> {
    for [fight, level, odds, result, cost, luck, foes] in
        [FightSummary::HEADINGS.map(String::from)].into_iter().chain(all.iter().map(FightSummary::cells))
    {
        say(format!("{fight:>5} {level:>5} {odds:>5}  {result:10} {cost:15} {luck:>5}  {foes}"))?;
    }
    say(format!("\n{}", fights::KEY))
}

impl Fight {
    pub fn run(self, store: &Store) -> Result<()> {
        let review = offering_recovery(store, &self.name, || {
            let (save, game) = store.peek(&self.name)?;
            let mut all = fights::list(&save.history, Cut::default())?;
            let wanted = self.number.with_last(all.last().map(|fight| fight.number));
            all.retain(|fight| wanted.has(Some(fight.number)));
            ensure!(all.len() <= 1, "give one fight; `d66 fights` lists several");
            let fight = all.pop().context("there is no such fight; `d66 fights` lists those there are")?;
            FightReview::of(fight, &save.history, game.codex(), save.saved.seed)
        })?;
        if self.json {
            return say_json(&in_json(&review));
        }
        say(review.fight.title())?;
        review.facts().iter().try_for_each(|(label, value)| {
            say(format!("{label:13}{}", value.replace('\n', &format!("\n{:13}", ""))))
        })?;
        if !review.rounds.is_empty() {
            say(format!("\n{}\n\n{}", review.chart(CHART.0, CHART.1).join("\n"), review.table().join("\n")))?;
        }
        Ok(())
    }
}

fn chance(chance: Chance) -> Value {
    json!({ "win": chance.win, "exact": chance.estimate.is_none(), "margin": chance.margin() })
}

pub fn summary(fight: &FightSummary) -> Value {
    let FightSummary { number, place, lair, foes, combat, result, rounds, used, begun, odds, .. } = fight;
    json!({
        "fight": number, "level": place.level, "room": place.room, "lair": lair, "foes": foes, "sitting": begun.sitting,
        "at": begun.at, "odds": odds.map(chance), "result": result, "rounds": rounds, "hp_lost": combat.damage_taken,
        "uses": used, "luck": combat.luck(),
    })
}

fn in_json(review: &FightReview) -> Value {
    let option = |(label, odds): &(String, Chance)| json!({ "option": label, "odds": chance(*odds) });
    let rounds = review.rounds.iter().map(|it| {
        json!({ "round": it.number, "hp": it.hp, "odds": chance(it.chance), "swing": it.swing, "chose": it.deeds })
    });
    let slips = review
        .slips
        .iter()
        .map(|it| json!({ "round": it.round, "taken": option(&it.taken), "better": option(&it.better) }));
    let mut object = summary(&review.fight);
    (object["by_round"], object["costly_choices"]) = (rounds.collect(), slips.collect());
    (object["swing"], object["exact"]) = (json!(review.swing()), json!(!review.is_an_estimate()));
    object
}
