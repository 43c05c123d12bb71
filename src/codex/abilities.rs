//! A card's abilities on one line: `wind-up 3 x2; guard 4 -3 for 2; enrage 35% x1.4; bleed 1 for 3; boss`.

use super::Creature;
use super::creature::{Bleed, Enrage, Guard, Telegraph};
use super::notation::{Misread, pattern, split_list};
use crate::dice::plain;

const ADVICE: &str =
    "abilities are like `wind-up 3 x2`, `guard 4 -3 for 2`, `enrage 35% x1.4`, `bleed 1 for 3`, `boss`";

impl Creature {
    pub fn with_abilities(mut self, line: &str) -> Result<Self, Misread> {
        for words in split_list(line, &[';', ',']) {
            self.take_ability(&plain(words).to_lowercase()).ok_or_else(|| Misread::new(words, ADVICE))?;
        }
        Ok(self)
    }

    fn take_ability(&mut self, words: &str) -> Option<()> {
        let times = |digits: &str| digits.parse::<f64>().ok().map(Into::into);
        if let Some(it) = pattern!(r"^winds?[ -]?up (\d+) *[x×] ?([\d.]+)$").captures(words) {
            self.telegraph = Some(Telegraph { every: it[1].parse().ok()?, multiplier: times(&it[2])? });
        } else if let Some(it) = pattern!(r"^guards? (\d+) *- ?(\d+) for (\d+)$").captures(words) {
            let (every, reduction, duration) = (it[1].parse().ok()?, it[2].parse().ok()?, it[3].parse().ok()?);
            self.guard = Some(Guard { every, reduction, duration });
        } else if let Some(it) = pattern!(r"^enrages? (\d+) ?% *[x×] ?([\d.]+)$").captures(words) {
            self.enrage = Some(Enrage { percent: it[1].parse().ok()?, multiplier: times(&it[2])? });
        } else if let Some(it) = pattern!(r"^bleeds? (\d+) for (\d+)$").captures(words) {
            self.bleed = Some(Bleed { damage: it[1].parse().ok()?, rounds: it[2].parse().ok()? });
        } else if words == "boss" {
            self.boss = true;
        } else {
            return None;
        }
        Some(())
    }

    /// The line that [`Self::with_abilities`] reads.
    pub fn abilities(&self) -> String {
        let abilities = [
            self.telegraph.map(|it| format!("wind-up {} x{}", it.every, f64::from(it.multiplier))),
            self.guard.map(|it| format!("guard {} -{} for {}", it.every, it.reduction, it.duration)),
            self.enrage.map(|it| format!("enrage {}% x{}", it.percent, f64::from(it.multiplier))),
            self.bleed.map(|it| format!("bleed {} for {}", it.damage, it.rounds)),
            self.boss.then(|| "boss".to_owned()),
        ];
        abilities.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
