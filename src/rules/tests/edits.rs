//! Edits in the middle of a step. They take effect at once, and the question is asked again if it still arises.

plays! {
    loot_is_multiplied_by_its_figure_and_by_the_level =>
        ":level 3 | :get 2D6x10 GC | 34 | ? coins = 70 0 0 | :+10 SC PL | ? coins = 70 30 0 | :+2 rope per level | ? has 6 rope
        :+(D6+1)x10 cc per level | 2 | ? coins = 70 30 90";
    dice_that_are_rolled_for_their_own_sake_ask_for_faces_and_make_no_table =>
        ":roll 2d6+1 | ? prompt = roll-freely | 34 | ? result = 8, prompt = explore | :roll 4d6kh3 | 1234 | ? heard totalled";
    shift_that_is_added_while_the_dice_are_being_turned_counts_for_that_turn =>
        ":fight post | attack-post 44 | ? prompt = strike, not offers strike-cut
        :+2 shift for the fight | ? prompt = strike, offers strike-cut | strike-cut | ? prompt = roll-damage";
    shift_that_is_taken_away_can_make_it_a_miss =>
        ":fight post | attack-post 45 | ? offers strike-lunge | :shift 0 | ? prompt = roll-foe-attack, foes = 100";
    coins_that_are_added_in_a_shop_can_be_spent_there =>
        ":town | visit-market | ? not offers buy-mail | :+50gc | buy-mail | ? has mail";
    hp_is_lost_between_the_blow_and_its_damage =>
        ":fight post | attack-post 43 strike-lunge | :lose 2 HP | ? hp = 8, prompt = roll-damage | 1 | ? foes = 97";
    a_check_is_rolled_inside_another_roll =>
        ":fight post | attack-post | :check PC9 | 66 | ? result = 12, prompt = roll-attack | 43 | ? prompt = strike";
    modifiers_are_cleared_before_the_damage_that_they_would_add_to =>
        ":fight post | :+5 damage for the fight | attack-post 43 strike-lunge | :clear modifiers | 1 | ? foes = 97";
    healing_that_is_typed_after_a_blow_comes_after_it =>
        ":fight 2 post | attack-post-a 11 12 5 | ? hp = 5 | :heal 4 HP | ? hp = 9 | 61 | ? hp = 9, prompt = fight";
    a_foe_that_is_struck_out_does_not_finish_its_attack =>
        ":fight rat | attack-rat 11 33 | ? prompt = roll-foe-damage | :foe hp 0 | ? hp = 10, xp = 10, prompt = explore";
    a_potion_that_is_rubbed_out_is_no_longer_offered =>
        ":get balm | :hp 5 | pack | ? offers use-balm | :-balm | ? not offers use-balm";
    death_ends_the_step => ":fight post | attack-post 43 | :hp 0 | ? prompt = over";
    the_sheet_can_be_changed_while_a_room_is_rolled =>
        "exit-a 43 | :+rope | ? has rope, prompt = roll-exits | 1 11 | ? has rope, room = Hall";
}
