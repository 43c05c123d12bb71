use std::fmt;

/// The two faces of a D66, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub primary: u8,
    pub secondary: u8,
}

impl Pair {
    pub const MISHAP: Self = Self::new(1, 1);
    pub const PRIME: Self = Self::new(6, 6);

    pub const fn new(primary: u8, secondary: u8) -> Self {
        Self { primary, secondary }
    }

    /// All 36, from 1-1 to 6-6.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..36).map(Self::nth)
    }

    /// All but the mishap and the prime.
    pub fn ordinary() -> impl Iterator<Item = Self> + Clone {
        (1..35).map(Self::nth)
    }

    /// Its place among the 36, from 0.
    pub fn index(self) -> usize {
        usize::from((self.primary - 1) * 6 + self.secondary - 1)
    }

    fn nth(index: u8) -> Self {
        Self::new(index / 6 + 1, index % 6 + 1)
    }

    pub fn is_double(self) -> bool {
        self.primary == self.secondary
    }

    /// The pips that turn this pair into another. 1 and 6 do not wrap.
    pub fn pips_to(self, other: Self) -> i32 {
        i32::from(self.primary.abs_diff(other.primary) + self.secondary.abs_diff(other.secondary))
    }

    /// The pair as a table's row number: 2-5 is 25.
    pub fn number(self) -> i32 {
        i32::from(self.primary * 10 + self.secondary)
    }

    pub fn from_number(number: i32) -> Option<Self> {
        let (primary, secondary) = (number / 10, number % 10);
        ((1..=6).contains(&primary) && (1..=6).contains(&secondary)).then(|| Self::new(primary as u8, secondary as u8))
    }

    /// The pair so many rows further down a D66 table, stopping at its ends.
    pub fn moved(self, rows: i32) -> Self {
        Self::nth((self.index() as i32).saturating_add(rows).clamp(0, 35) as u8)
    }
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.primary, self.secondary)
    }
}
