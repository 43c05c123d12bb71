//! More about an option than fits on its line, for whoever lingers on it.

use super::{joined, town};
use crate::codex::{Codex, God};
use crate::rules::Opt;
use crate::state::{Place, State};

const CALLING: &str = "Each point of favour is 1 chance in 6 that a call wins a boon, such as healing. A roll lowered \
    below 1, as by the god's symbol, adds the gift.";

/// Empty for most options.
pub fn note(codex: &Codex, state: &State, option: &Opt) -> String {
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
        Opt::Visit(Place::Wrestling) => town::wager(codex, state),
        _ => String::new(),
    }
}

/// A god from the player's book has no entry.
pub(super) fn god<'c>(codex: &'c Codex, name: &str) -> Option<&'c God> {
    codex.gods.values().find(|god| *god.name == *name).map(|god| &**god)
}
