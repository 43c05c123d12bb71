//! More about an option than fits on its line, for whoever lingers on it.

use super::joined;
use crate::codex::{Codex, God};
use crate::rules::Opt;

const CALLING: &str = "Each point of favour is 1 chance in 6 that a call wins a boon, such as healing. If you carry \
    the god's symbol, a roll of 1 also brings the gift.";

/// Empty for most options.
pub fn note(codex: &Codex, option: &Opt) -> String {
    match option {
        Opt::Weapon(id) => {
            let weapon = &codex.weapons[id];
            let first =
                joined(weapon.tiers.iter().take(1).flatten().map(|it| format!("{} {}", it.pair, it.damage)), ", ");
            let first = if first.is_empty() { first } else { format!("Its first manoeuvres: {first}.") };
            joined([&*weapon.text, &first], "\n")
        }
        Opt::God(name) => {
            let text = god(codex, name).map_or("", |god| &god.text);
            joined([text, CALLING], "\n")
        }
        _ => String::new(),
    }
}

/// A god from the player's book has no entry.
pub(super) fn god<'c>(codex: &'c Codex, name: &str) -> Option<&'c God> {
    codex.gods.values().find(|god| *god.name == *name).map(|god| &**god)
}
