//! Dice sums, pairs and the random stream. Knows nothing of the game.

mod formula;
mod pair;
mod stream;
mod sum;
#[cfg(test)]
mod tests;

pub use formula::{Formula, Pool, Shape};
pub use pair::Pair;
pub use stream::Stream;
pub use sum::{Dice, DiceError, Die, MOST_POINTS, bounded_sum};

/// Rewrites the dashes and die glyphs that books and word processors use as plain ASCII.
pub fn plain(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '−' | '–' | '—' | '‑' | '‐' => '-',
            '⚀'..='⚅' => char::from(b'1' + (c as u32 - '⚀' as u32) as u8),
            c if c.is_whitespace() => ' ',
            c => c,
        })
        .collect()
}

/// Reads faces as they are typed: `35`, `3 5`, `3,5`, `3-5` or `⚂ ⚄`.
pub fn faces(text: &str) -> Option<Vec<u8>> {
    plain(text)
        .chars()
        .filter(|c| !matches!(c, ' ' | ',' | '-' | '&'))
        .map(|c| matches!(c, '1'..='6').then(|| c as u8 - b'0'))
        .collect()
}
