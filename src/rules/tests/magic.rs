//! Scrolls, wands, potions and favour. Sparks does 5 damage, is dispelled by 2-2 and miscasts at -1.

use super::play;

#[test]
fn a_double_within_discipline_casts_and_only_natural_ones_change_the_damage() {
    let rolls = [("33", 95), ("34", 95), ("66", 90), ("11", 97), ("65", 95), ("12", 95)];
    for (roll, left) in rolls {
        play(&format!(":fight post | use-sparks {roll} | ? foes = {left}, xp = 5, not has sparks"));
    }
}

#[test]
fn each_boon_does_what_it_says() {
    let boons = [
        (":hp 1", "be-healed", "hp = 10"),
        (":fight post, rat", "destroy-a-foe", "foes = 100 0, xp = 10"),
        ("", "steady-your-will", "stats = 2 2 0 | :depth 2 | ? stats = 2 1 0"),
        ("", "steady-your-hand", "stats = 2 1 1"),
        ("exit-a 43 2 26", "be-given-what-the-task-needs", "has rope"),
        ("exit-a 43 4 24", "lift-the-portcullises", "exits = portcullis:open portcullis:open"),
        (":break armour", "mend-an-item", "not damaged"),
        (":bloodied | :soaked", "be-made-clean-and-dry", "not bloodied, not soaked"),
        ("", "luck-with-the-next-loot", "hp = 10 | :roll purse; roll purse | 4 4 | ? coins = 1 1 0"),
        (":fight post", "guide-the-next-attack", "stats = 5 1 0 | attack-post 11 | ? stats = 2 1 0"),
    ];
    for (before, boon, after) in boons {
        play(&format!(":favour Moth 1 | {before} | call-moth 1 do-{boon} | ? {after}"));
    }
}

plays! {
    a_failure_spends_the_scroll_gives_its_xp_and_rolls_a_miscast =>
        ":level 3 | :discipline 1 | :fight post | use-sparks 35 11 | ? result = 1, hp = 6, xp = 15, not has sparks, foes = 100";
    a_dispel_double_does_not_cast => ":fight post | use-sparks 22 | ? prompt = roll-table";
    a_dispel_double_can_be_shifted_away_for_two_pips => ":discipline 2 | :fight post | use-sparks 22 | ? foes = 95";
    a_ring_favours_only_its_school =>
        ":get ember-ring, mending | pack use-mending 35 | ? prompt = roll-table | 33 | :fight post | use-sparks 35 | ? foes = 95";
    a_scroll_at_the_start_lets_the_foes_go_first =>
        ":get sparks | :fight post | use-sparks 33 | ? heard foes-first, not offers attack-post | continue 61
        ? round = 1, offers attack-post, not offers use-sparks";
    a_scroll_cannot_be_read_once_a_fight_has_begun => ":fight post | attack-post 11 61 | ? not offers use-sparks";
    a_scroll_can_be_read_outside_a_fight_if_it_needs_no_foe =>
        ":get mending | pack | ? not offers use-sparks | use-mending 66 | ? hp = 11, xp = 5";
    a_wand_has_charges_and_takes_the_attack =>
        ":get wand | :fight post | use-wand 61 | ? has wand | use-wand 61 | ? not has wand, foes = 94, round = 3";
    a_potion_leaves_a_bottle_even_in_town => ":town | :hp 1 | pack use-healing-potion | ? hp = 10, count empty-bottle = 1";

    a_shrine_takes_one_offering_that_its_god_likes =>
        "exit-a 43 1 35 | ? not offers shrine | :get 2 rope | shrine | ? not offers offer-pouch | offer-rope
        ? favour moth = 1, count rope = 1, not offers shrine";
    a_prized_offering_gives_more => ":get LQ pearl | exit-a 43 1 35 shrine offer-lq-pearl | ? favour moth = 3";
    calling_needs_a_point => "? not offers call-moth | :favour Moth 1 | ? offers call-moth, not offers call-toad";
    a_call_at_the_points_succeeds_and_spends_them_all =>
        ":favour Moth 3 | :fight post | call-moth 3 | ? not offers do-destroy-a-foe | do-steady-your-hand
        ? favour moth = 0, round = 1, offers attack-post, coins = 0 0 0";
    a_call_over_them_spends_none_and_is_that_gods_one_for_the_level =>
        ":favour Moth 3 | :favour Toad 1 | call-moth 4 | ? favour moth = 3, not offers call-moth, offers call-toad
        :depth 2 | continue 33 | ? offers call-moth";
    an_item_can_lend_points_and_allow_more_calls =>
        ":favour Moth 1 | :get charm | call-moth 3 do-steady-your-hand | ? favour moth = 0
        call-moth 2 do-steady-your-hand | ? stats = 2 1 2, not offers call-moth";
    a_call_modified_below_1_adds_the_gift =>
        ":get beads, charm | call-moth 2 do-steady-your-hand | ? coins = 0 0 0 | call-moth 1 | ? coins = 0 0 7, prompt = boon";
}
