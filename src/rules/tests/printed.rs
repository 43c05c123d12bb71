//! Elements, enchantments and runes, and the places where a book campaign follows the printed rules and not our rulings.

use super::{Sitting, play};
use crate::state::Settings;

const WARDS: &str = r#"
[item]
ash-cloak = { name = "Ash Cloak", bonus = ["+2 resistance (fire)"] }
frost-pin = { name = "Frost Pin", bonus = ["iceproof"] }
gust-rune = { name = "Gust Rune", kind = "rune", once_a_fight = true, use = "foe loses 4 HP" }
dart-rune = { name = "Dart Rune", kind = "rune", goes_on = "thrown", bonus = ["+1 damage"] }
old-wand = { name = "Old Wand", kind = "magic", charges = "D3", use = "foe loses 1 HP" }
burr-ring = { name = "Burr Ring", on.wounded = "foe loses 2 HP" }

[creature.stove]
name = "Stove"
hp = 100
xp = 0
manoeuvres = ["1-2 Flame Lick D6", "3-4 Icy Draught D6"]
"#;

fn as_printed(moves: &str) -> Sitting {
    Sitting::under("", Settings { as_printed: true, ..Settings::default() })
        .play(&format!("quick-start continue 33 | {moves}"))
}

#[test]
fn a_dispel_double_cannot_be_shifted_as_printed() {
    as_printed(":discipline 2 | :fight post | use-sparks 22 | ? prompt = roll-table, foes = 100");
}

#[test]
fn rations_are_sold_in_the_tavern_as_printed() {
    as_printed(":get 9 GC | :town | visit-market | ? not offers buy-ration");
    as_printed(":get 9 GC | :town | visit-tavern 34 | ? offers buy-ration");
    play(":get 9 GC | :town | visit-market | ? offers buy-ration");
}

#[test]
fn the_minimum_of_one_comes_after_armour_as_printed() {
    let hit = ":get cap | :fight rat | attack-rat 11 33 1";
    as_printed(&format!("{hit} | ? hp = 10"));
    let six = ":get cap | :+9 block for the fight | :fight rat | attack-rat 11 33 6";
    as_printed(&format!("{six} | ? hp = 9"));
    play(&format!("{six} | ? hp = 10"));
}

#[test]
fn rooms_are_left_behind_by_a_trip_to_town_as_printed() {
    let trip = "exit-a 43 1 11 | ? offers exit-b | :town | leave";
    as_printed(&format!("{trip} | ? not offers exit-b"));
    play(&format!("{trip} | ? offers exit-b"));
}

#[test]
fn the_rooms_left_behind_open_again_before_the_stairs_come_early() {
    let depths = "{ name = 'Box', grid = 8, small = 6 },".repeat(10);
    let never_last = format!("[rules]\ndepths = [{depths}]\nmap = {{ last_at = 101, dead_end_at = 101 }}");
    let settings = Settings { as_printed: true, ..Settings::default() };
    let mut sitting =
        Sitting::under(&never_last, settings).play("quick-start continue 33 | exit-a 43 1 11 | :town | leave");
    assert_eq!(sitting.game.state().run.level.left_behind, 2);
    while let Some(exit) = sitting.game.waiting().choices().iter().find(|it| it.id.starts_with("exit-")).cloned() {
        sitting = sitting.play(&exit.id);
        if sitting.holds("prompt = roll-size").is_ok() {
            sitting = sitting.play("61 1");
        }
    }
    let level = &sitting.game.state().run.level;
    assert_eq!((level.stairs.is_some(), level.left_behind), (true, 0));
}

plays! {
    resistance_comes_off_only_its_own_element with WARDS =>
        ":get ash-cloak | :lose 3 HP to fire | ? hp = 9 | :lose 3 HP to poison | ? hp = 6
        :fight stove | attack-stove 11 12 4 | ? hp = 4";
    a_proof_keeps_off_an_attack_that_is_named_for_its_element with WARDS =>
        ":get frost-pin | :lose 3 HP to ice | :fight stove | attack-stove 11 34 | ? heard unharmed, hp = 10, round = 2";
    a_rune_is_called_on_once_in_each_fight with WARDS =>
        ":get gust-rune, 500 GC | :town | visit-engraver engrave-gust-rune back leave | :fight post
        invoke-gust-rune | ? foes = 96, round = 1, not offers invoke-gust-rune | :foe dies | :fight post | ? offers invoke-gust-rune";
    a_wand_s_charges_are_rolled_when_it_is_found with WARDS =>
        ":get old-wand | 3 | :fight post | use-old-wand 61 | ? has old-wand | use-old-wand 61 | ? not has old-wand";
    a_wound_can_be_answered with WARDS => ":get burr-ring | :fight post | attack-post 11 12 3 | ? hp = 7, foes = 98";
    an_enchantment_strengthens_a_piece_and_is_not_given_twice =>
        ":enchant armour with +1 deflection | ? heard enchanted
        :enchant armour with +1 deflection | ? not heard enchanted | :fight fencer | attack-fencer 11 54 5 | ? hp = 7";
    armour_never_resists_both_fire_and_ice =>
        ":enchant armour with +2 resistance (fire) | ? heard enchanted | :enchant armour with +2 resistance (ice) | ? not heard enchanted";
    a_stake_is_lost_unless_it_is_taken_back =>
        ":get LQ pearl, MQ garnet | :stake 1 gem | offer-lq-pearl | ? not has lq-pearl | :take back the stake | ? has lq-pearl";
    one_shield_is_worn_at_a_time => ":get 3 buckler | pack wear-buckler | ? worn = jerkin buckler";
    a_foe_may_gain_more_hp_than_its_card_has => ":fight rat | :foe gains 3 HP | ? foes = 8";
    a_throw_after_the_first_round_needs_a_chance =>
        ":get throwing-knife | :fight post | attack-post 11 61 | ? not offers throw-throwing-knife
        :allow a throw | ? offers throw-throwing-knife";
    a_block_for_one_round_does_not_allow_overpower =>
        ":fight post | :+9 block for 1 round | ? not offers overpower-post | :+9 block for the fight | ? offers overpower-post";
}
