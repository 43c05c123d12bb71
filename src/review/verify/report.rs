//! What verifying found.

use serde::Serialize;

use crate::game::{Record, Roller, Seq, Stamp};
use crate::review::interventions::Interventions;
use crate::text::counted;

const MOST_LISTED: usize = 5;

#[derive(Debug, Default, Serialize)]
pub struct Report {
    /// These count the records up to any difference.
    pub records: Seq,
    pub app_rolls: u32,
    /// How many of the app's rolls were checked against the seed, which needs no rules.
    pub seed_checked: u32,
    pub typed_rolls: u32,
    /// Records of kind `roll` for which no die was thrown, such as a dart's damage.
    pub fixed_amounts: u32,
    #[serde(flatten)]
    pub interventions: Interventions,
    pub unchecked: Vec<Unchecked>,
    pub difference: Option<Difference>,
}

/// Records that were played under another program or other tables, and that today's play differently.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Unchecked {
    pub from: Seq,
    pub to: Seq,
    pub played_with: Stamp,
    /// They were lost to damage, or follow some that were.
    pub lost: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}: {what}", seq.map_or("the save differs from its history".into(), |seq| format!("record {seq} differs")))]
pub struct Difference {
    /// None if every record is as it should be, but the save is not.
    pub seq: Option<Seq>,
    pub what: String,
}

impl Report {
    pub(super) fn count(&mut self, record: &Record) {
        let source = record.roll.as_ref().filter(|roll| roll.dice.count > 0).map(|roll| roll.source);
        self.records += 1;
        self.app_rolls += u32::from(source == Some(Roller::App));
        self.typed_rolls += u32::from(source == Some(Roller::Typed));
        self.fixed_amounts += u32::from(record.roll.is_some() && source.is_none());
        self.interventions.count(record);
    }

    /// Notes records that could not be replayed, after those that it has.
    pub(super) fn join(&mut self, unchecked: impl IntoIterator<Item = Unchecked>) {
        for next in unchecked {
            match self.unchecked.last_mut() {
                Some(last)
                    if (last.to + 1, &last.played_with, last.lost) == (next.from, &next.played_with, next.lost) =>
                {
                    last.to = next.to;
                }
                _ => self.unchecked.push(next),
            }
        }
    }

    /// In words, for a history with no difference.
    pub fn lines(&self) -> Vec<String> {
        let skipped: Seq = self.unchecked.iter().map(|it| it.to - it.from + 1).sum();
        let mut lines = vec![match (self.records, skipped) {
            (1, _) => "Verified: the campaign is as it was created.".to_owned(),
            (all, 0) => format!("Verified: all {all} records replay from the seed, and give the save."),
            (all, _) => format!("Verified in part: {} of {all} records replay as they were recorded.", all - skipped),
        }];
        lines.extend(self.unchecked.iter().take(MOST_LISTED).map(|Unchecked { from, to, played_with, lost }| {
            let changed = match played_with.is_this_version() {
                _ if *lost => "damage to the files has destroyed some of them".to_owned(),
                true => "the tables have changed since".to_owned(),
                false => format!("they were played with the rules of d66 {}", played_with.version),
            };
            format!("Cannot check records {from} to {to}: {changed}.")
        }));
        if self.unchecked.len() > MOST_LISTED {
            lines.push(format!("Nor {} more runs of records, which --json lists.", self.unchecked.len() - MOST_LISTED));
        }
        if skipped > 0 {
            let (checked, all) = (self.seed_checked, self.app_rolls);
            let steps =
                if self.unchecked.iter().any(|it| it.lost) { "the steps that are left" } else { "all the steps" };
            lines.push(format!(
                "Still checked: {checked} of the app's {all} rolls come from the seed, and {steps} lead to the save."
            ));
        }
        let fixed = match self.fixed_amounts {
            0 => String::new(),
            count => format!(" {count} more needed no dice."),
        };
        lines.push(format!("{} by the app, and {} typed.{fixed}", counted(self.app_rolls, "roll"), self.typed_rolls));
        lines.push(format!("{}.", self.interventions));
        lines
    }
}
