//! The words of a cell, and how far they can be trusted.

use super::Page;
use crate::codex::notation::pattern;
use crate::scan::pips::is_a_face;
use crate::scan::runs::{self, Run};
use crate::scan::{Cell, mend};

/// A word that Tesseract is less sure of makes its cell doubtful. More is asked of figures and codes.
const SURE_OF_A_WORD: u8 = 45;
const SURE_OF_A_FIGURE: u8 = 70;

impl Page<'_> {
    pub fn cell<'r>(&self, runs: impl Iterator<Item = &'r Run>) -> Cell {
        let lines = runs::lines(runs, self.size);
        let words = || lines.iter().flatten().flat_map(|run| &run.words);
        let text = lines.iter().map(|line| line.iter().map(|run| run.text()).collect::<Vec<_>>().join(" "));
        let text = pattern!(r"([a-z])-\n([a-z])|([A-Z]{2})-\n([A-Z]{2})")
            .replace_all(
                &text.collect::<Vec<_>>().join("\n"),
                if self.is_hyphenated { "$1$2$3$4" } else { "$1$3-$2$4" },
            )
            .replace('\n', " ");
        if words().all(|word| word.confidence == 100) {
            return Cell::sure(&text);
        }
        let is_a_figure = |text: &str| text.contains(|c: char| c.is_ascii_digit());
        // Dice come in pairs, and a lone one among words is more likely a round letter.
        let has_a_lone_die = text.matches(is_a_face).count() == 1 && text.len() > 8;
        let is_unsure = has_a_lone_die
            || words().any(|it| it.confidence < if is_a_figure(&it.text) { SURE_OF_A_FIGURE } else { SURE_OF_A_WORD });
        let mended = mend::prose(text.trim_matches(['|', '_', ' ']));
        Cell { is_doubtful: mended.is_doubtful || is_unsure, ..mended }
    }
}
