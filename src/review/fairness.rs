//! Pearson's chi-square test of counts against fair dice, and its verdict in plain words.

use serde::Serialize;

/// The test is sound only when fair dice would give each result this many times.
const LEAST_EXPECTED: u64 = 5;

/// How often each result came up, and in how many ways fair dice can give it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counts {
    pub seen: Vec<u64>,
    ways: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    TooFew,
    Fair,
    Unusual,
    Suspect,
}

impl Counts {
    pub fn new(ways: impl IntoIterator<Item = u64>) -> Self {
        let ways: Vec<_> = ways.into_iter().collect();
        Self { seen: vec![0; ways.len()], ways }
    }

    /// A result that the dice cannot give, which only a damaged history holds, is left out.
    pub fn add(&mut self, index: i64) {
        if let Some(count) = usize::try_from(index).ok().and_then(|index| self.seen.get_mut(index)) {
            *count += 1;
        }
    }

    pub fn total(&self) -> u64 {
        self.seen.iter().sum()
    }

    pub fn expected(&self) -> Vec<f64> {
        let each_way = self.total() as f64 / self.ways.iter().sum::<u64>() as f64;
        self.ways.iter().map(|&ways| ways as f64 * each_way).collect()
    }

    /// How many rolls the test needs. The rarest result comes up in one way.
    pub fn needed(&self) -> u64 {
        LEAST_EXPECTED * self.ways.iter().sum::<u64>()
    }

    /// The statistic, and the chance that fair dice would be at least this uneven. None with too few rolls.
    pub fn chi_square(&self) -> Option<(f64, f64)> {
        (self.total() >= self.needed()).then(|| {
            let strays = self.seen.iter().zip(self.expected()).map(|(&seen, fair)| (seen as f64 - fair).powi(2) / fair);
            let statistic: f64 = strays.sum();
            (statistic, puruspe::gammq((self.ways.len() - 1) as f64 / 2.0, statistic / 2.0))
        })
    }

    /// A player sees up to six verdicts at once, so one chance in twenty is not yet worth a word.
    pub fn verdict(&self) -> Verdict {
        match self.chi_square() {
            None => Verdict::TooFew,
            Some((_, ..0.001)) => Verdict::Suspect,
            Some((_, ..0.01)) => Verdict::Unusual,
            Some(_) => Verdict::Fair,
        }
    }

    pub fn in_words(&self) -> String {
        let Some((statistic, p)) = self.chi_square() else {
            return format!("Too few to tell: {} of the {} needed.", self.total(), self.needed());
        };
        let often = match p {
            ..0.0001 => "less than once in 10,000 campaigns".to_owned(),
            ..0.01 => format!("once in about {:.0} campaigns", 1.0 / p),
            _ => format!("{:.0}% of the time", p * 100.0),
        };
        let verdict = match self.verdict() {
            Verdict::Suspect => "These do not look fair",
            Verdict::Unusual => "Unusual, but no proof",
            Verdict::Fair | Verdict::TooFew => "No sign of a curse",
        };
        format!("{verdict}: fair dice are this uneven {often} (chi-square {statistic:.1}).")
    }
}
