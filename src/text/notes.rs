//! More about an option than fits on its line, for whoever lingers on it.

use super::{joined, sentence, things};
use crate::codex::notation::{Effect, Goods};
use crate::codex::{Codex, God, Item, ItemKind};
use crate::rules::Opt;
use crate::state::State;

const CALLING: &str = "Each point of favour is 1 chance in 6 that a call wins a boon, such as healing. If you carry \
    the god's symbol, a roll of 1 also brings the gift.";

/// Empty for most options.
pub fn note(codex: &Codex, state: &State, option: &Opt) -> String {
    match option {
        Opt::Weapon(id) => {
            let weapon = &codex.weapons[id];
            let first =
                joined(weapon.tiers.iter().take(1).flatten().map(|it| format!("{} {}", it.pair, it.damage)), ", ");
            let first = if first.is_empty() { first } else { format!("Its first manoeuvres: {first}.") };
            let knack = weapon.knack.and_then(|id| codex.items.get(&id)).map(|it| knack_line(it));
            joined([&*weapon.text, &knack.unwrap_or(first)], "\n")
        }
        Opt::Background(id) => {
            let kit = &codex.backgrounds[id].kit;
            let goods =
                kit.effects_of_its_own().flat_map(|it| if let Effect::Get(goods) = it { &goods[..] } else { &[] });
            let items = goods.filter_map(|it| if let Goods::Things(it, _) = it { codex.item(&it.noun) } else { None });
            let (knacks, things): (Vec<_>, Vec<_>) = items.partition(|item| item.kind == ItemKind::Knack);
            let things = sentence(&format!("Kit: {}", joined(things.iter().map(|item| &*item.name), ", ")));
            joined(knacks.into_iter().map(|it| knack_line(it)).chain([things]), "\n")
        }
        Opt::Item(item) if item.kind == ItemKind::Knack => item.text.to_string(),
        Opt::Buy(id) => super::town::compared(codex, state, &codex.items[id]),
        Opt::God(name) => {
            let text = god(codex, name).map_or("", |god| &god.text);
            joined([text, CALLING], "\n")
        }
        _ => String::new(),
    }
}

fn knack_line(knack: &Item) -> String {
    format!("{}: {}.", knack.name, things::use_of(knack))
}

/// A god from the player's book has no entry.
pub(super) fn god<'c>(codex: &'c Codex, name: &str) -> Option<&'c God> {
    codex.gods.values().find(|god| *god.name == *name).map(|god| &**god)
}
