//! Dice sums, pairs and the random stream. Knows nothing of the game.

mod pair;
mod stream;
mod sum;
#[cfg(test)]
mod tests;

pub use pair::Pair;
pub use stream::Stream;
pub use sum::{Dice, DiceError, Die, MOST_POINTS, bounded_sum};

/// The faces of a throw, which are seldom many.
pub type Throw = smallvec::SmallVec<[u8; 16]>;

/// Whether it is all printable ASCII. Never stopping early lets many bytes be tested at once.
pub fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

/// Rewrites the dashes and die glyphs that books and word processors use as plain ASCII.
pub fn plain(text: &str) -> String {
    if is_plain(text) {
        return text.to_owned();
    }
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
