//! Lights in the pack, with a burn time and fuel.

const WICK: &str = "item.lantern = { burns = 2, fuel = 'oil' }
    item.oil = { name = 'Oil', price = '1 SC', stock = 1 }
    item.glow-worm = { name = 'Glow-Worm', bonus = ['light'], price = '1 SC', stock = 1 }";

plays! {
    a_lantern_burns_out_and_the_dark_hides_a_room_until_there_is_fuel with WICK =>
        "exit-a 43 2 11 | ? lit | exit-b 43 1 15 | ? not lit, heard burnt-down, not has rope
        :get oil | ? lit, heard refilled, not has oil, has rope";
    fuel_in_the_pack_keeps_it_alight with WICK => ":get 2 oil | exit-a 43 2 11 exit-b 43 1 15 | ? has rope, count oil = 1";
    one_of_two_burns_at_a_time with WICK => ":get lantern | exit-a 43 2 11 exit-b 43 1 15 | ? lit, count lantern = 2";
    none_burns_beside_a_light_that_needs_no_fuel with WICK =>
        ":get glow-worm | exit-a 43 2 11 exit-b 43 1 11 | :lose glow-worm | ? lit";
}
