//! The bundled codex is clean, and whole at the printed game's scale.

use std::collections::HashSet;

use crate::codex::notation::{Effect, ExitKind, Goods};
use crate::codex::{Area, Codex, Creature, ItemKind, Layer, Moment, Script, Slot, Source, Step};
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
        let (level, rows) = (codex.level(Area::Level(depth)).unwrap(), |slot: Slot| &codex.tables[&slot.id()].rows);
        assert!(
            !level.intro.is_empty()
                && rows(Slot::Exits(Area::Level(depth))).len() > 1
                && rows(Slot::Patrols(Area::Level(depth))).len() > 1
        );
        assert_eq!(
            [rows(Slot::Rooms(Area::Level(depth))).len(), rows(Slot::Small(Area::Level(depth))).len()],
            [36, 11],
            "level {depth}"
        );
        assert!(level.large_rooms.is_some() || rows(Slot::Large(Area::Level(depth))).len() == 11, "level {depth}");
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
    let schools: HashSet<_> = codex.items.values().filter_map(|item| item.school.as_ref()).collect();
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
    for slot in [1, 2].into_iter().flat_map(|depth| Slot::of(Area::Level(depth))) {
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

fn poses_an_either_or(script: &Script) -> bool {
    let mut poses = false;
    script.walk(&mut |step| poses |= matches!(step, Step::Branch(it) if it.options.len() >= 2));
    poses
}

#[test]
fn every_level_has_hints_and_a_third_of_its_rooms_pose_an_either_or() {
    for depth in 1..=10 {
        let rows = &bundled().tables[&Slot::Rooms(Area::Level(depth)).id()].rows;
        assert!(rows.iter().all(|row| !row.hint.is_empty()), "level {depth}");
        assert!(rows.iter().filter(|row| poses_an_either_or(&row.script)).count() * 3 >= rows.len(), "level {depth}");
    }
}

#[test]
fn most_creatures_have_tactics_and_every_level_has_some_that_help_others() {
    for depth in 1..=10 {
        let natives: Vec<_> = bundled().creatures.values().filter(|card| card.level == Some(depth)).collect();
        let has_tactics = |card: &Creature| {
            let has_a_habit = card.on.contains_key(&Moment::Round) || card.on.contains_key(&Moment::Hit);
            card.interrupts.len() >= 2 || has_a_habit || !card.abilities().replace("boss", "").is_empty()
        };
        let helps =
            |card: &Creature| card.fight_scripts().any(|it| it.any_effect(|it| matches!(it, Effect::Allies(_))));
        assert!(natives.iter().filter(|card| has_tactics(card)).count() * 10 >= natives.len() * 6, "level {depth}");
        assert!(natives.iter().any(|card| helps(card)), "level {depth}");
    }
}

#[test]
fn levels_1_to_9_each_have_three_bosses_with_omens() {
    for depth in 1..=9 {
        let foretold = |script| bundled().foes_in(script).into_iter().find(|card| card.boss && card.omens.len() == 2);
        let bosses =
            bundled().level(Area::Level(depth)).unwrap().bosses.iter().map(|script| foretold(script).unwrap().id);
        assert!(bosses.collect::<HashSet<_>>().len() >= 3, "level {depth}");
    }
}

#[test]
fn each_background_has_a_knack_and_a_quest_and_each_level_its_own_look() {
    let codex = bundled();
    assert_eq!(codex.backgrounds.len(), 6);
    for (id, background) in codex.backgrounds.iter() {
        let is_a_knack = |goods: &Goods| matches!(goods, Goods::Things(it, _) if codex.item(&it.noun).unwrap().kind == ItemKind::Knack);
        assert!(
            background.kit.any_effect(|it| matches!(it, Effect::Get(goods) if goods.iter().any(is_a_knack))),
            "{id}"
        );
        assert!(background.kit.any_effect(|it| matches!(it, Effect::StartQuest(_))), "{id}");
    }
    assert_eq!(codex.rules.looks.iter().map(|look| (look.floor, look.rock)).collect::<HashSet<_>>().len(), 10);
}

#[test]
fn whatever_town_sells_has_a_use_or_is_asked_for() {
    let codex = bundled();
    let words: String = Source::bundled().iter().map(|file| &*file.text).collect();
    for item in codex.wares().iter().filter(|item| item.kind == ItemKind::Sundry) {
        let is_asked_for = words.contains(&format!("has {}", item.id));
        assert!(
            item.has_a_use() || !item.bonus.is_empty() || is_asked_for || item.tags.iter().any(|it| **it == *"cloth"),
            "{}",
            item.id
        );
    }
}
