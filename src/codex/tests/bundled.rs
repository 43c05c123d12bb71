//! The bundled codex is clean, and whole at the printed game's scale.

use crate::codex::notation::{Effect, ExitKind};
use crate::codex::{Codex, Creature, ItemKind, Layer, Slot, Source};
use crate::rules::tests::bundled;

fn count(kind: ItemKind) -> usize {
    bundled().items.values().filter(|item| item.kind == kind).count()
}

#[test]
fn it_has_no_faults_or_warnings_and_nor_do_the_rules_alone() {
    let layers = Layer::core_and_content(Source::bundled());
    for layers in [&layers[..], &layers[..1]] {
        let faults = Codex::load(layers).map_or_else(|faults| faults, |(_, faults)| faults);
        assert!(faults.0.is_empty(), "{faults}");
    }
}

#[test]
fn each_level_has_its_own_introduction_tables_and_creatures() {
    let codex = bundled();
    for depth in 1..=10 {
        let (level, rows) = (codex.level(depth).unwrap(), |slot: Slot| &codex.tables[&slot.id()].rows);
        assert!(!level.intro.is_empty() && rows(Slot::Exits(depth)).len() > 1 && rows(Slot::Patrols(depth)).len() > 1);
        assert_eq!([rows(Slot::Rooms(depth)).len(), rows(Slot::Small(depth)).len()], [36, 11], "level {depth}");
        assert!(level.large_rooms.is_some() || rows(Slot::Large(depth)).len() == 11, "level {depth}");
        let natives: Vec<_> = codex.creatures.values().filter(|card| card.level == Some(depth)).collect();
        assert!(natives.len() >= if depth == 1 { 16 } else { 8 }, "level {depth}");
        assert!(depth % 2 == 1 || natives.iter().any(|card| card.boss), "level {depth}");
    }
    for (name, group) in ["traps", "prisoners", "events"].into_iter().flat_map(|it| (1..=3).map(move |n| (it, n))) {
        let rows = codex.tables[&crate::codex::Id::of(&format!("{name}-{group}"))].rows.len();
        assert!(rows >= if name == "traps" { 11 } else { 36 }, "{name}-{group}");
    }
}

#[test]
fn the_shared_lists_are_full() {
    use ItemKind::*;
    let codex = bundled();
    assert!(codex.creatures.len() >= 110 && codex.quests.len() >= 12);
    assert!(codex.modules.values().filter(|module| !module.on.is_empty()).count() >= 10);
    for (kind, least) in [(Armour, 27), (Potion, 18), (Scroll, 18), (Magic, 18), (Rune, 12)] {
        assert!(count(kind) >= least, "{kind:?}");
    }
    assert_eq!([codex.gods.len(), count(Herb), count(Remedy), count(Bomb)], [6, 6, 7, 5]);
    assert!(codex.items.values().all(|item| item.kind != Bomb || (item.price.is_none() && item.stock.is_none())));
    let tiers = codex.weapons.values().map(|weapon| weapon.tiers.iter().map(Vec::len).collect::<Vec<_>>());
    assert_eq!(tiers.collect::<Vec<_>>(), [[10, 8, 6]; 3]);
    let schools: std::collections::HashSet<_> = codex.items.values().filter_map(|item| item.school.as_ref()).collect();
    assert_eq!(schools.len(), 4);
}

#[test]
fn creation_offers_four_scrolls_and_an_armour_for_each_of_four_faces() {
    let starters = |kind| bundled().items.values().filter(move |item| item.starter && item.kind == kind);
    assert_eq!(starters(ItemKind::Scroll).count(), 4);
    let blocks = starters(ItemKind::Armour).filter_map(|item| item.blocks.as_deref());
    let mut faces: Vec<_> = blocks.map(|it| format!("{}/{} -{}", it.primary, it.secondary, it.reduction)).collect();
    faces.sort();
    assert_eq!(faces, ["2/ -1", "3/ -1", "4/ -1", "5/ -1"]);
}

#[test]
fn about_a_third_of_recovery_rolls_are_fatal() {
    let table = &bundled().tables[&Slot::Recovery.id()];
    let rows = crate::dice::Pair::all().filter_map(|pair| table.row((pair.primary + pair.secondary).into()));
    assert!((9..=15).contains(&rows.filter(|row| row.script.any_effect(|it| *it == Effect::Die)).count()));
}

#[test]
fn the_deep_levels_use_every_ability() {
    let abilities: [fn(&Creature) -> bool; 4] =
        [|it| it.telegraph.is_some(), |it| it.guard.is_some(), |it| it.enrage.is_some(), |it| it.bleed.is_some()];
    assert!(abilities.iter().all(|has| bundled().creatures.values().any(|card| card.level > Some(5) && has(card))));
}

#[test]
fn slabs_start_on_level_3() {
    for slot in [1, 2].into_iter().flat_map(Slot::of_level) {
        let rows = bundled().tables.get(&slot.id()).into_iter().flat_map(|table| &table.rows);
        let mut kinds = rows.filter_map(|row| row.exits.as_deref()).flat_map(|exits| [exits.kind, exits.odd]);
        assert!(kinds.all(|kind| kind != Some(ExitKind::Slab)), "{slot:?}");
    }
}

#[test]
fn nothing_that_town_sells_can_be_sold_back_at_a_profit() {
    let state = crate::state::State::default();
    for item in bundled().items.values().filter(|item| item.stock.is_some()) {
        let pair = crate::state::Thing::new(item.clone(), 2);
        let fetches = crate::rules::town::sale_price(bundled(), &state, &pair).unwrap();
        assert!(fetches.percent(120) <= pair.price().max(crate::codex::notation::Money(2)), "{}", item.id);
    }
}

#[test]
fn the_entries_that_are_read_when_wanted_are_those_of_the_files() {
    use crate::codex::{Codex, Layer, Source};
    let (whole, _) = Codex::load(&Layer::core_and_content(Source::bundled())).unwrap();
    let lazy = Codex::bundled();
    // A lair also keeps its file, which only `check` reads.
    let told = |codex: &Codex| {
        let Codex {
            rules, tables, creatures, items, weapons, gods, actions, quests, sequences, modules, levels, ..
        } = codex;
        macro_rules! all {
            ($($section:ident),*) => { [$(format!("{:?}", Vec::from_iter($section.iter()))),*] };
        }
        let lairs = codex.lairs.iter().map(|(id, lair)| format!("{id} {:?} {:?}", lair.sites, lair.props));
        let sections = all!(tables, creatures, items, weapons, gods, actions, quests, sequences, modules, levels);
        (format!("{rules:?}"), sections, Vec::from_iter(lairs), codex.hash.clone())
    };
    assert!(told(&whole) == told(&lazy));
}
