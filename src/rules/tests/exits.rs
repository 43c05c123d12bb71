//! Doors, portcullises, slabs, barriers, the stairs and the shaft. `exit-a 43 2 ROW` leads to a room with exit `d`.

use super::play;

#[test]
fn each_kind_of_door_is_locked_from_its_own_face_up() {
    for (row, locked_from) in [(21, 6), (22, 5), (23, 4)] {
        for face in 1..=6 {
            let prompt = if face >= locked_from { "barred" } else { "roll-size" };
            play(&format!("exit-a 43 2 {row} exit-d {face} | ? prompt = {prompt}"));
        }
    }
}

#[test]
fn the_stairs_cost_half_of_hp_rounded_down_and_at_most_20_without_a_ration() {
    for (hp, left, ruled) in [(10, 5, "not "), (7, 4, ""), (1, 1, ""), (40, 20, "not "), (45, 25, "not ")] {
        play(&format!(
            ":hp {hp} | :last | stairs no | ? hp = {left}, count ration = 3, {ruled}heard hunger-rounds-down"
        ));
    }
    play(":lose 3 ration | :last | stairs | ? hp = 5, depth = 2");
}

plays! {
    a_door_is_tested_only_once => "exit-a 43 2 21 exit-d 6 back exit-d | ? prompt = barred, not offers pick-lock-lock-pick";
    a_table_may_lock_them_all => "exit-a 43 4 31 | ? exits = metal:shut metal:shut | exit-d | ? prompt = barred";
    a_pick_that_equals_the_lock_opens_it =>
        ":get lock-pick | :precision 2 | exit-a 43 2 31 exit-d pick-lock-lock-pick 44 | ? result = 9 | 33
        ? result = 9, exits = metal:open";
    a_lock_gets_one_try =>
        ":get lock-pick | exit-a 43 2 31 exit-d pick-lock-lock-pick 44 34 exit-d
        ? prompt = barred, not offers pick-lock-lock-pick, offers wait";
    a_pick_lasts_for_its_uses =>
        ":get lock-pick | exit-a 43 6 31 exit-d pick-lock-lock-pick 11 66 exit-e pick-lock-lock-pick 66 11
        ? has lock-pick | exit-f pick-lock-lock-pick 11 66 | ? not has lock-pick";

    waiting_costs_a_ration_and_a_patrol_and_heals_2_a_level =>
        ":level 3 | exit-a 43 2 31 exit-d wait yes 1 | ? hp = 16, count ration = 2, fighting, exits = metal:open";
    that_healing_stops_at_the_baseline => ":hp 9 | exit-a 43 2 31 exit-d wait yes | ? hp = 10";
    waiting_hungry_loses_as_much => ":level 3 | exit-a 43 2 24 exit-d wait no | ? hp = 4, exits = portcullis:open";
    with_no_patrols_the_way_simply_opens =>
        ":no patrols for the level | exit-a 43 2 31 exit-d wait yes
        ? heard no-patrol-to-fight, not fighting, exits = metal:open";

    a_working_lever_lifts_every_portcullis => "exit-a 43 4 24 exit-d lever 34 | ? exits = portcullis:open portcullis:open";
    a_room_has_one_lever => "exit-a 43 4 24 exit-d lever 33 exit-e | ? not offers lever, offers wait";

    a_slab_topples_at_6_with_discipline => "exit-a 43 2 25 exit-d topple 5 | ? exits = slab:open";
    a_slab_gets_one_shove_and_no_pick_or_wait =>
        ":get lock-pick | exit-a 43 2 25 exit-d | ? not offers wait, not offers pick-lock-lock-pick, not offers use-sparks
        topple 4 | ? heard one-try-at-slab | exit-d | ? prompt = barred, not offers topple";
    a_spell_of_20_damage_topples_a_slab =>
        ":get 2 quake | exit-a 43 2 25 exit-d use-quake 33 5 | ? exits = slab:shut | exit-d use-quake 33 6 | ? exits = slab:open";
    phasing_passes_a_slab_but_no_barrier =>
        ":phasing for the level | exit-a 43 2 25 exit-d phase exit-d 43 2 26 exit-e | ? prompt = barred, not offers phase";

    a_barrier_opens_as_its_row_says =>
        "exit-a 43 2 26 exit-d | ? not offers do-tie-it-back, not offers wait | do-knock | :get rope | exit-d
        ? not offers do-knock | do-tie-it-back | ? exits = barrier:open";
    a_fight_for_one_barrier_opens_only_that_one =>
        "exit-a 43 4 26 exit-d do-challenge | :foe dies | ? exits = barrier:open barrier:shut";

    a_ration_on_the_stairs_heals_and_the_level_is_complete =>
        ":level 2 | :hp 3 | :last | stairs yes | ? hp = 7, count ration = 2, heard level-completed, depth = 2
        continue 33 | ? not offers walk, not offers stairs";
    cloth_heals_2_more => ":hp 3 | :get bandage | :last | stairs yes yes | ? hp = 7, not has bandage";
    cloth_is_no_help_without_the_ration => ":get bandage | :last | stairs no | ? hp = 5, has bandage, depth = 2";

    the_shaft_takes_a_die_for_each_square_on_the_boundary =>
        "? not offers search-shaft | exit-b 44 44 1 34 search-shaft 55555555 | ? not offers town, not offers search-shaft";
    a_level_has_one_shaft_good_for_one_trip =>
        "exit-b 44 44 1 34 search-shaft 11111116 | ? heard shaft-found | exit-c 44 44 1 34 | ? not offers search-shaft
        town leave | ? size = 8x8, not offers town, offers exit-a, mapped > 30";
}
