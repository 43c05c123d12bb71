//! Creation, advancement, HP, the pack and the purse.

use super::{Sitting, play};

#[test]
fn creation_gives_a_weapon_two_manoeuvres_an_armour_a_scroll_and_the_kit() {
    let starters = "[item]
        vest = { name = 'Vest', kind = 'armour', blocks = 'primary 2 -1', starter = true }
        glow = { name = 'Glow', kind = 'scroll', starter = true }";
    Sitting::new(starters).play(
        "create | ? offers weapon-greataxe, offers weapon-heavy-mace | weapon-longsword
        ? not offers learn-sweep | learn-hack | ? not offers learn-hack | learn-cut item-vest item-glow
        ? prompt = threshold, knows = Hack Cut, worn = vest, count scroll = 1, has glow, hp = 10, stats = 2 1 0
        ? count healing-potion = 1, count ration = 3, has flint-and-steel, has lantern, has pouch
        ? has wax-sealing-kit, has backpack, coins = 0 0 0",
    );
}

#[test]
fn each_level_comes_exactly_at_its_xp_with_its_row_of_the_table() {
    let rows = [
        (100, "2 1 1", "skip"),
        (500, "2 2 1", "skip"),
        (1_000, "2 2 2", "forget-cut | ? offers learn-sweep, not offers learn-cleave | skip"),
        (2_000, "3 3 2", "skip"),
        (3_000, "3 3 3", "? prompt = learn | learn-sweep skip | ? knows = Lunge Cut Sweep"),
        (5_000, "3 3 4", "forget-cut | ? not offers learn-cleave | skip"),
        (10_000, "3 4 4", "forget-cut learn-cleave | ? knows = Lunge Cleave Sweep"),
        (15_000, "4 4 4", "skip"),
        (25_000, "4 5 5", "skip"),
    ];
    let master = (2..).zip(rows).fold(play(":hp 7"), |sitting, (level, (xp, stats, choices))| {
        let (short, below, baseline) = (xp - 1, level - 1, 10 * level);
        sitting.play(&format!(
            ":xp {short} | ? level = {below}, prompt = explore | :xp +1 | {choices}
            ? level = {level}, stats = {stats}, baseline = {baseline}, hp = {}, prompt = explore",
            baseline - 3
        ))
    });
    master.play(":xp +900000 | ? level = 10, prompt = explore");
}

#[test]
fn gems_have_their_printed_values() {
    let gems = [("pearl", [2, 4, 10]), ("sapphire", [4, 8, 20]), ("garnet", [8, 16, 40]), ("ruby", [10, 24, 60])];
    for (gem, values) in gems.into_iter().chain([("emerald", [12, 32, 80]), ("diamond", [16, 40, 100])]) {
        for (quality, gold) in ["LQ", "MQ", "HQ"].into_iter().zip(values) {
            play(&format!(":get {quality} {gem} | ? has {gold} GC, not has {gold}gc 1cc"));
        }
    }
}

plays! {
    a_level_gained_in_a_fight_applies_at_once =>
        ":xp 90 | :fight rat, post | attack-rat 43 strike-lunge 3 | ? prompt = swap, fighting, hp = 20, stats = 2 1 1
        forget-cut | ? not offers learn-sweep | learn-hack 61 | ? knows = Lunge Hack, round = 2";
    one_award_can_bring_several_levels => ":xp 500 | skip skip | ? level = 3, hp = 30, prompt = explore";
    a_gain_for_good_outlasts_a_new_level => ":+1 discipline for good | :xp 500 | skip skip | ? stats = 2 3 1";

    healing_stops_at_the_baseline => ":hp 4 | pack use-healing-potion | ? hp = 10";
    gains_pass_the_baseline_and_healing_leaves_them => ":gain 4 HP | ? hp = 14 | :heal 5 HP | ? hp = 14";
    no_hp_in_a_fight_is_death => ":hp 3 | :fight rat | attack-rat 11 33 3 | ? prompt = over, heard died";
    one_hp_in_a_fight_is_not => ":hp 3 | :fight rat | attack-rat 11 33 2 | ? prompt = fight, hp = 1";
    no_hp_elsewhere_rolls_for_recovery => ":lose 15 HP | 33 | ? hp = 3, prompt = explore | :lose 3 HP | 23 | ? prompt = over";
    a_recovery_that_heals_nothing_leaves_one_hp with "[table.recovery]\ndice = 'D6'\nrows = { 1-6 = 'You live.' }" =>
        ":lose 10 HP | 1 | ? hp = 1";

    three_pieces_can_be_worn =>
        ":get cap, greaves, buckler | ? worn = jerkin cap greaves, has buckler
        pack wear-buckler take-off-cap | ? worn = jerkin greaves buckler, has cap";
    no_two_pieces_share_a_body_part => ":get mail | ? worn = jerkin | pack wear-mail | ? worn = mail, has jerkin";
    five_potions_can_be_carried_and_bombs_count =>
        ":get 3 healing-potion, cracker | ? prompt = explore | :get glue | ? prompt = pack-full
        leave | ? floor = glue, not has glue";
    a_find_can_be_swapped_in =>
        ":get 2 sparks | ? prompt = explore | :get quake | drop-sparks | ? count sparks = 2, has quake, floor = sparks";
    a_find_can_be_used_on_the_spot =>
        ":hp 1 | :get 5 healing-potion | item-healing-potion | ? hp = 10, count potion = 5, has empty-bottle";
    ten_large_items_include_spare_armour_and_axes =>
        ":get 8 log, mail, throwing-axe, 40 throwing-knife, 40 LQ pearls | ? prompt = explore
        :get log | ? prompt = pack-full, offers drop-mail, offers drop-throwing-axe, not offers drop-jerkin";
    armour_taken_off_into_a_full_pack_is_left => ":get 10 log | pack take-off-jerkin | ? floor = jerkin";
    a_dropped_thing_stays_in_its_room =>
        "pack drop-pouch exit-a 43 1 11 | ? not offers take-pouch | walk room-1 take-pouch | ? has pouch, floor =";

    coins_are_held_by_denomination => ":get 25 CC, 12 SC | ? coins = 0 12 25, has 1gc 4sc 5cc, not has 146 CC";
    paying_makes_change => ":get 2 GC | :pay 15 CC | ? coins = 1 8 5";
    paying_uses_the_coins_named_first => ":get 1 GC, 3 SC, 40 CC | :pay 2 SC | ? coins = 1 1 40";
    gems_pay_when_coins_run_out =>
        ":get 1 GC, HQ ruby, 2 LQ pearls | :pay 25 SC | ? coins = 0 5 0, count pearl = 1, has ruby";
    a_debt_takes_no_more_than_there_is => ":get 3 SC | :pay 5 GC | ? coins = 0 0 0";

    a_ninth_room_brings_fever =>
        ":bloodied 7 | exit-a 43 1 11 | ? ticks = 8, hp = 10 | exit-b 43 1 11 | ? ticks = 8, hp = 9";
    both_conditions_tick_and_both_cost =>
        ":bloodied 8 | :soaked | exit-a 23 1 11 | ? ticks = 8 1, hp = 9 | :soaked 8 | exit-b 43 1 11 | ? hp = 7";
    corridors_and_old_rooms_do_not_tick => ":soaked | exit-a 14 1 walk room-1 | ? ticks = 0";
    water_clears_bloodied_and_fire_clears_soaked =>
        ":bloodied | :soaked | ? not offers do-wash-off-the-blood | exit-a 43 1 36 do-wash-off-the-blood
        ? not bloodied, soaked, not offers do-dry-yourself-at-the-fire
        do-light-a-fire-in-the-hearth do-dry-yourself-at-the-fire | ? not soaked";

    cloth_makes_two_bandages_once =>
        "exit-a 43 1 36 do-tear-the-cloth-into-bandages | ? count bandage = 2, not here cloth";
    a_liquid_needs_a_container_and_gives_it_back =>
        ":get water | ? not has water, heard no-container | :get 2 empty-bottle, 3 water
        ? count water = 2, not has container | :lose water | ? count empty-bottle = 1";
    three_different_foods_make_a_ration =>
        ":get 2 apple, bread | ? not offers do-make-a-ration-from-three-foods | :get cheese
        do-make-a-ration-from-three-foods | ? count ration = 4, count food = 1, has apple";
    an_offering_from_the_dead_bloodies_with_one_tick =>
        "exit-a 43 1 35 | :fight post | :foe dies | ? not offers do-butcher-the-carcass | do-take-an-offering-from-the-dead
        ? not offers do-the-blood | do-the-heart | ? has heart, ticks = 1";
    raw_meat_keeps_its_carrier_bloodied =>
        "exit-a 43 1 36 | :fight rat | :foe dies | do-butcher-the-carcass
        ? has raw-meat, bloodied, not offers do-wash-off-the-blood | :clear bloodied | exit-b 43 1 11 | ? bloodied";
    cooking_draws_a_patrol_on_1_or_2 =>
        ":hp 5 | :feature fire | :get 2 raw-meat | do-cook-the-raw-meat 3 do-eat-it-now | ? hp = 8
        do-cook-the-raw-meat 2 1 | ? fighting | :foe dies | do-keep-it-as-a-ration | ? count ration = 4";
    some_remedies_work_once_a_room =>
        ":hp 5 | :get 2 balm | pack use-balm pack | ? not offers use-balm | back exit-a 14 1 pack use-balm | ? hp = 7";
    burns_heal_for_the_last_two_rooms =>
        ":lose 1 HP to fire | exit-a 43 1 11 | :lose 2 HP to fire | exit-b 43 1 11 | :lose 4 HP to fire; lose 1 HP
        :heal burns | ? hp = 8, not burnt";
}

#[test]
fn a_sheets_gods_are_the_codexs_and_its_runes_have_one_limit() {
    let codex = super::load("[god.moth]\nname = 'Our Lady of Moths'").unwrap().0;
    let applied = |sheet: &str| {
        let mut state = crate::state::State::default();
        toml::from_str::<crate::rules::Sheet>(sheet).unwrap().apply(&codex, &mut state).map(|()| state)
    };
    let state = applied("favour = { 'Our Lady of Moths' = 6 }").unwrap();
    assert_eq!(crate::rules::adventurer::favour::points(&codex, &state, "moth"), 6);
    assert_eq!(applied("runes = ['3 rune of a', '2 rune of b']").unwrap().adventurer().runes.len(), 5);
    assert!(applied("runes = ['3 rune of a', '3 rune of b']").unwrap_err().0.contains("5 runes at most"));
}
