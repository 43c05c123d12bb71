//! Sequences, the special rules of levels 8 to 10, and the legend. Levels 1, 5 and 9 are entered from the south.

const LORDS: &str = "[level.10]
    large_rooms = 'lords'
    finale = [{ if = 'not slain king', then = 'fight king' }, 'complete the level']
    [sequence.lords]
    rooms = [{ name = 'First' }, { name = 'Last', do = 'fight king; complete the level' }]";

plays! {
    any_member_starts_a_sequence_at_its_first_room_and_large_rooms_continue_it =>
        ":depth 9 | continue 33 exit-a 33 11 6 34 | ? room = Porch | exit-d 66 1 | ? room = Nave";
    small_rooms_and_corridors_pause_a_sequence =>
        ":grid 40 | :depth 9 | continue 33 exit-a 43 2 33 exit-d 32 2 34 | ? room = Cell | exit-e 12 2 exit-f 43 1 | ? room = Nave";
    a_sequence_runs_once_where_it_began =>
        ":depth 9 | continue 33 exit-a 43 2 33 exit-b 43 1 34 | ? prompt = roll-table | 11 | ? room = Hall
        exit-d 43 1 | ? room = Nave";
    beyond_its_last_room_the_table_is_rolled_again =>
        ":grid 40 | :depth 9 | continue 33 exit-a 43 2 33 exit-d 43 2 exit-e 43 2 | ? room = Apse, not offers flee-2
        :foe dies | exit-f 43 1 | ? prompt = roll-table";

    level_8_takes_2_off_each_size_die_to_a_least_of_1 =>
        ":depth 8 | continue 33 | ? size = 3x3 | exit-a 65 1 11 | ? size = 4x3 | exit-b 26 1 | ? size = 1x4";
    its_doubles_are_natural_and_its_expansion_unmodified =>
        ":depth 8 | continue 33 exit-a 44 12 1 11 | ? size = 3x4 | exit-b 23 | ? prompt = roll-exits, size = 1x1";
    there_a_sequences_monster_can_be_fled_for_one_search_in_each_earlier_room =>
        ":grid 40 | :depth 8 | continue 33 exit-a 65 2 33 exit-d 65 2 exit-e 65 1 attack-post 44 strike-lunge 3 61
        ? not offers flee-1 | flee-3 12 2 1 | ? hp = 8, has rope, room = Nave, foes = 97, not offers flee-3
        flee-2 61 1 | ? count rope = 2, not offers flee-2, offers attack-post";

    small_rooms_go_up_to_8_squares_on_level_9 =>
        ":depth 9 | continue 33 exit-a 42 1 34 | ? room = Cell | exit-b 22 11 1 11 | ? size = 3x3, room = Hall";
    level_10_adds_2_to_each_size_die_but_a_1 =>
        ":depth 10 | continue 33 exit-a 15 1 | ? size = 1x7 | exit-b 23 1 11 | ? size = 4x5";
    but_not_to_its_expansion => ":depth 10 | continue 33 exit-a 11 31 1 34 | ? size = 4x2, room = Cell";
    only_large_rooms_hold_the_lords_and_the_last_opens_a_portal with LORDS =>
        ":grid 50 | :depth 10 | continue 33 exit-a 45 2 | ? room = First | exit-d 23 1 11 | ? room = Hall
        exit-b 45 1 | ? room = Last | :foe dies | stairs | ? prompt = roll-table, count ration = 3";
    lords_not_yet_met_are_fought_in_the_last_room with LORDS =>
        ":depth 10 | continue 33 | :last | ? foes = 1 | :foe dies | ? offers stairs";
    the_tenth_level_makes_a_legend =>
        ":depth 10 | continue 33 | :last | stairs 6 | ? heard legend, coins = 500 0 0, has rope, prompt = over";
    the_ninth_does_not => ":depth 9 | continue 33 | :last | stairs yes | ? depth = 10, prompt = threshold";
}
