//! Drawing a level, and what its rooms hold.

use super::{Sitting, play, play_with};
use crate::game::Game;
use crate::state::Direction;

/// The entrance and its exits are 13 squares of 400, so a first room of 27 or more makes 10%.
const SHORT_LEVEL: &str = "[rules.map]\nlast_at = 10\n[level.1]\nbosses = ['fight king', 'fight king, post']";

#[test]
fn an_entrance_outside_6_to_12_squares_or_with_a_side_of_1_is_3_by_2() {
    let sizes = [("23", "2x3"), ("43", "4x3"), ("26", "2x6"), ("33", "3x3")];
    for (roll, size) in sizes.into_iter().chain(["22", "35", "44", "16", "61", "66"].map(|roll| (roll, "3x2"))) {
        let ruled = if size == "3x2" { "heard" } else { "not heard" };
        Sitting::new("").play(&format!(
            "quick-start continue {roll} | ? size = {size}, {ruled} entrance-replaced, room = Entrance
            ? exits = archway:open archway:open archway:open, prompt = explore"
        ));
    }
}

#[test]
fn the_way_in_is_on_the_bottom_edge_and_later_in_the_middle_of_any() {
    let ways = [(1, [10, 19]), (2, [0, 10]), (3, [10, 0]), (4, [19, 10]), (10, [0, 12])];
    for (depth, square) in ways {
        let sitting = play(&format!(":depth {depth} | continue 33"));
        assert_eq!(<[i32; 2]>::from(sitting.game.state().run.level.exits[0].square), square, "level {depth}");
    }
}

#[test]
fn a_space_takes_its_kind_from_its_size() {
    let kinds = [
        ("16 1", "1x6", "Corridor"),
        ("61 1", "6x1", "Corridor"),
        ("32 1 34", "3x2", "Cell"),
        ("24 1 11", "2x4", "Hall"),
        ("56 1 11", "5x6", "Hall"),
        ("22 62 1 34", "8x4", "Cavern"),
        ("66 1 34", "6x6", "Cavern"),
        ("11 12 1 34", "2x3", "Cell"),
        ("22 33 1 11", "5x5", "Hall"),
    ];
    for (rolls, size, name) in kinds {
        play(&format!("exit-a {rolls} | ? size = {size}, room = {name}, prompt = explore"));
    }
}

#[test]
fn a_d6_gives_the_number_of_exits() {
    for (face, count) in (1..=6).zip([0, 1, 1, 2, 2, 3]) {
        let exits = vec!["archway:open"; count].join(" ");
        play(&format!("exit-a 43 {face} 11 | ? exits = {exits}"));
    }
}

#[test]
fn the_optional_wall_die_counts_clockwise_from_the_way_in() {
    for (face, walls) in (1..=6).zip(["west north", "north east", "east west"].iter().flat_map(|it| [it, it])) {
        play(&format!(":module wall-die on | exit-a 43 4 {face} 11 | ? walls = {walls}"));
    }
}

#[test]
fn a_dead_end_is_the_last_room_only_once_enough_is_mapped() {
    let dead_ends = "exit-a 43 1 11 exit-b 43 1 11 | ? not offers stairs | exit-c 43 1 11 | ? mapped = 12";
    play_with("[rules.map]\ndead_end_at = 12", dead_ends).play("? heard last-by-dead-end, offers stairs");
    play_with("[rules.map]\ndead_end_at = 13", dead_ends).play("? heard secret-door, not offers stairs");
}

#[test]
fn where_no_secret_door_fits_the_stairs_come_to_this_room() {
    let depths = "{ name = 'Box', grid = 8, small = 6 },".repeat(10);
    let never_last = format!("[rules]\ndepths = [{depths}]\nmap = {{ last_at = 101, dead_end_at = 101 }}");
    let mut sitting = play_with(&never_last, "");
    while let Some(exit) = sitting.game.waiting().choices().iter().find(|it| it.id.starts_with("exit-")).cloned() {
        sitting = sitting.play(&exit.id);
        if sitting.holds("prompt = roll-size").is_ok() {
            sitting = sitting.play("61 1");
        }
    }
    sitting.play("? heard stairs-come-here, offers stairs");
}

#[test]
fn a_gap_too_tight_for_a_room_is_linked_with_no_roll() {
    let entrance = play("");
    let mut state = entrance.game.state().clone();
    // Two exits that both lead into the bottom left corner.
    for (exit, square, facing) in [(1, [0, 18], Direction::South), (2, [1, 19], Direction::West)] {
        let exit = &mut state.run.level.exits[exit];
        (exit.square, exit.facing) = (square.into(), facing);
    }
    Sitting { game: Game::start(entrance.game.codex().clone(), 1, state), ..entrance }
        .play("exit-a | ? heard linking-corridor, size = 1x1, prompt = explore, not offers exit-b");
}

plays! {
    the_grid_is_20_or_more_and_25_on_level_10 =>
        "? grid = 20 | :depth 10 | ? grid = 25 | :grid 22 | :depth 2 | ? grid = 22 | :depth 10 | ? grid = 25";
    a_space_keeps_its_orientation_and_is_cut_down_at_the_boundary => "exit-b 55 66 | ? size = 8x11, heard cut-to-fit";
    its_kind_is_judged_after_fitting =>
        ":module wall-die on | exit-b 51 2 3 exit-d 66 | ? size = 2x6 | 1 11 | ? room = Hall";
    no_exit_passes_through_the_boundary => "exit-b 44 44 6 | ? size = 8x8, heard exits-dropped, walls = north";
    a_room_joins_an_exit_that_it_meets_and_counts_it =>
        ":module wall-die on | exit-b 13 2 5 exit-a 55 66 | ? heard joined | 4 3 34 | ? walls = north, not offers exit-d";

    small_rooms_and_corridors_have_only_archways =>
        "exit-a 23 2 34 | ? exits = archway:open | exit-d 13 2 | ? exits = archway:open";
    random_exits_roll_on_the_levels_table => "exit-a 43 4 16 41 | ? exits = metal:unknown metal:unknown";
    a_room_with_no_exits_does_not => "exit-a 43 1 16 | ? prompt = explore";
    all_exits_but_one_can_share_a_type => "exit-a 43 6 32 | ? exits = archway:open archway:open slab:shut";
    contents_come_as_type_exits_creatures_and_the_rest =>
        "exit-a 43 2 12 | ? not fighting | 11 | ? fighting, exits = curtain:open, coins = 0 0 0 | :foe dies
        ? coins = 1 1 0";
    a_unique_row_is_rolled_again_until_the_next_level =>
        "exit-a 43 1 13 exit-b 43 1 13 | ? prompt = roll-table | 11 | :depth 1 | continue 33 exit-a 43 1 13 | ? room = Well";
    a_gated_row_is_rolled_again_short_of_its_share => "exit-a 64 4 14 | ? mapped = 9, prompt = roll-table";
    a_gated_row_stands_at_its_share => "exit-a 64 6 14 | ? mapped = 10, room = Throne";
    walking_back_is_free => "exit-a 43 1 12 | :foe dies | walk room-1 walk room-2 | ? prompt = explore, coins = 1 1 0";

    darkness_hides_a_room_but_never_bars_the_way =>
        "pack drop-lantern exit-a 43 2 15 | ? heard darkness, not has rope, not offers do-dig, offers exit-d
        walk room-1 take-lantern walk room-2 | ? has rope, offers do-dig";
    a_light_left_in_a_dark_room_can_be_found => "exit-a 43 1 15 pack drop-lantern | ? offers take-lantern, offers do-dig";

    a_space_short_of_the_share_is_not_the_last with SHORT_LEVEL => "exit-a 64 4 11 | ? not offers stairs";
    the_last_room_holds_the_stairs_and_a_boss_picked_at_random with SHORT_LEVEL =>
        "exit-a 64 6 | ? heard last-by-share | 11 4 | ? foes = 1 100 | :foes lose 100 HP | ? offers stairs";
    a_corridor_can_be_the_last with SHORT_LEVEL => "exit-a 64 1 11 exit-b 41 1 3 | ? room = Corridor, foes = 1";
    a_boss_already_met_does_not_come_again with SHORT_LEVEL =>
        ":fight king | :foe dies | exit-a 56 1 11 | ? offers stairs";
    nor_does_one_that_the_last_room_brings_itself with SHORT_LEVEL =>
        "exit-a 56 1 41 | :foe dies | ? foes = 1 | :foe dies | ? offers stairs";
    the_boss_waits_for_the_last_rooms_own_fight with SHORT_LEVEL =>
        "exit-a 56 1 12 | ? foes = 5 | :foe dies | 1 | ? coins = 1 1 0, foes = 1";
    a_fallen_bosss_room_is_rolled_again with SHORT_LEVEL =>
        "exit-a 56 1 11 1 | :foe dies | exit-b 43 1 14 | ? prompt = roll-table";

    a_secret_door_is_one_way =>
        "exit-a 43 1 11 exit-b 43 1 11 exit-c 43 1 11 | ? heard secret-door | exit-d 43 2 11 walk
        ? not offers room-1, not offers room-2";
    a_secret_door_opens_when_only_a_failed_slab_is_left =>
        "exit-b 43 1 11 exit-c 43 1 11 exit-a 43 2 25 | ? not heard secret-door | exit-d topple 1 | ? heard secret-door";
    a_secret_door_cannot_shut_off_the_stairs =>
        "exit-a 43 1 11 exit-b 43 1 11 exit-c 43 1 11 | :last | exit-d 43 1 11 | ? offers stairs, not heard secret-door";
}
