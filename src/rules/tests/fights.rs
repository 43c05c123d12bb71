//! Fights. `attack-post 11 61` is a round in which both sides miss.

use super::{play, play_with};

#[test]
fn fatigue_gives_both_sides_shift_from_round_4_and_stops_at_6() {
    // Lunge is 4-3 and Lean is 1-2. Each roll is just within reach, and then one pip further.
    let rolls = [("45", "12", "46", "13"), ("46", "13", "56", "14"), ("56", "14", "-", "15"), ("56", "15", "-", "16")];
    for (round, fatigue) in (1..=8).zip([0, 0, 0, 1, 2, 3, 3, 3]) {
        let (mine, theirs, too_far, theirs_too_far) = rolls[fatigue];
        let fight =
            || play(&format!(":forget Cut | :fight post | {}x attack-post 11 61 | ? round = {round}", round - 1));
        fight().play(&format!("attack-post {mine} strike-lunge 1 {theirs} | ? prompt = roll-foe-damage"));
        let miss = too_far.replace('-', "11");
        fight().play(&format!("attack-post {miss} {theirs_too_far} | ? prompt = fight, foes = 100"));
        fight().play(&format!("attack-post 43 strike-lunge 1 | ? result = {}", 3 + fatigue));
    }
}

#[test]
fn printed_armour_dice_alternate_primary_and_secondary() {
    let sets = [("5", "5", ""), ("5 4", "5", "4"), ("5 4 + 2", "52", "4"), ("5 4 + 2 3", "52", "43")];
    for (printed, primaries, secondaries) in sets {
        for pair in crate::dice::Pair::all() {
            let block: crate::codex::notation::Block = format!("Coat {printed} -2").parse().unwrap();
            let listed = |faces: &str, face: u8| faces.contains(&face.to_string());
            let covered = listed(primaries, pair.primary) || listed(secondaries, pair.secondary);
            assert_eq!(block.covers(pair), covered, "{printed} against {pair}");
        }
    }
    let pack = "[item.jerkin]\nname = 'Coat'\nkind = 'armour'\nstarter = true\nblocks = '1 3 + 2 4 -2'";
    play_with(pack, ":fight fencer | attack-fencer 11 54 5 | ? hp = 7");
}

#[test]
fn thrown_weapons_always_hit_for_their_own_damage() {
    for (weapon, left) in [("axe", 94), ("knife", 96), ("dart", 98)] {
        play(&format!(
            ":get throwing-{weapon} | :fight post | throw-throwing-{weapon} 11 | ? foes = {left}, round = 1"
        ));
    }
}

plays! {
    each_point_of_shift_turns_one_die_one_pip =>
        ":fight post | attack-post 54 | ? offers strike-lunge, not offers strike-cut | strike-lunge 4 | ? foes = 96
        61 attack-post 64 | ? prompt = roll-foe-attack, foes = 96";
    shift_refreshes_for_each_attack => ":fight post | 3x attack-post 45 strike-lunge 1 61 | ? foes = 97";
    one_and_six_do_not_wrap =>
        ":learn 1-3 Poke D6 | :forget Lunge | :fight post | attack-post 63 | ? prompt = roll-foe-attack";
    nor_do_they_for_foes => ":fight post | :foe +2 shift for the fight | attack-post 11 62 | ? prompt = fight";
    the_order_of_the_dice_matters => ":shift 1 | :fight post | attack-post 34 | ? prompt = roll-foe-attack";
    total_shift_is_never_below_0 =>
        ":-5 shift for the fight | :fight post | attack-post 43 strike-lunge 4 | ? foes = 96
        61 attack-post 44 | ? prompt = roll-foe-attack";

    an_exact_strike_adds_total_shift => ":+1 shift for the fight | :fight post | attack-post 43 strike-lunge 4 | ? foes = 93";
    shifting_away_from_an_exact_strike_gives_up_the_bonus =>
        ":shift 3 | :fight post | attack-post 22 strike-lunge 4 | ? foes = 96, heard exact-strike-given-up";
    a_natural_1_1_always_misses => ":shift 9 | :fight post | attack-post 11 | ? prompt = roll-foe-attack";
    a_prime_is_any_manoeuvre_plus_shift_with_no_interrupt =>
        ":fight fencer | attack-fencer 66 | ? offers strike-cut | strike-lunge 4 | ? foes = 94";
    a_prime_cannot_be_shifted_to => ":fight post | attack-post 65 | ? prompt = roll-foe-attack";

    a_foe_hits_with_the_higher_mean => ":fight fencer | attack-fencer 11 44 | ? heard stronger-manoeuvre, result = 54";
    that_mean_is_before_armour =>
        ":get mail | pack wear-mail | :fight fencer | attack-fencer 11 55 | ? result = 56 | 11 | ? hp = 10";
    a_tie_goes_to_the_first_listed with "[creature.twin]\nname = 'Twin'\nhp = 9\nshift = 2\nmanoeuvres = ['2-3 A 2D3', '3-3 B 4']" =>
        ":fight twin | attack-twin 11 33 | ? result = 23";
    foes_have_no_exact_strike => ":fight rat | :foe +3 shift for the fight | attack-rat 11 33 2 | ? hp = 8";
    a_foe_can_die_of_its_own_mishap => ":fight rat | attack-rat 11 11 | ? not fighting, xp = 10, coins = 0 1 0";
    a_foes_prime_does_what_its_card_says => ":+2 block for the fight | :fight rat | attack-rat 11 66 | ? hp = 8, round = 2";
    armour_does_not_reduce_a_manoeuvre_that_a_prime_performs =>
        ":fight fencer | attack-fencer 11 66 3 | ? hp = 7 | attack-fencer 11 11 3 | ? hp = 5";

    damage_is_raised_to_0 => ":fight post | attack-post 21 strike-cut 1 | ? foes = 100, result = 0";
    a_six_on_any_die_deals_at_least_1 =>
        ":learn 5-5 Hack 2D6-11 | :fight post | attack-post 56 strike-hack 55 | ? foes = 100
        61 attack-post 56 strike-hack 16 | ? foes = 99";
    a_d3_has_no_six => ":learn 5-5 Tap D3-3 | :fight post | attack-post 56 strike-tap 6 | ? foes = 100";
    the_minimum_comes_before_the_interrupt =>
        ":-9 damage for the fight | :fight fencer | attack-fencer 44 strike-lunge 6 | ? foes = 100, heard minimum-before-block";
    unless_the_campaign_moves_it_after =>
        ":module minimum-last on | :-9 damage for the fight | :fight fencer | attack-fencer 44 strike-lunge 6 | ? foes = 99";
    a_bonus_can_be_for_one_type_of_creature =>
        ":+2 damage (plant) for the fight | :fight post, rat | attack-post 44 strike-lunge 1 61 61
        attack-rat 44 strike-lunge 1 | ? foes = 97 4";

    the_largest_interrupt_applies_to_the_dice_after_shifting =>
        ":fight fencer | attack-fencer 54 strike-lunge 5 | ? foes = 98";
    an_interrupt_never_heals => ":fight fencer | attack-fencer 54 strike-lunge 1 | ? foes = 100";
    a_foe_interrupts_once_a_round =>
        ":fight fencer | :gain 1 attack | 2x attack-fencer 44 strike-lunge 5 | ? foes = 93, round = 1
        61 attack-fencer 44 strike-lunge 5 | ? foes = 91";
    movement_interrupts_stop_from_round_7 =>
        ":fight fencer | :foe -9 shift for the fight | 5x attack-fencer 11 61 | attack-fencer 44 strike-lunge 5 61
        ? foes = 98, round = 7 | attack-fencer 44 strike-lunge 5 | ? foes = 94";
    an_unmarked_interrupt_is_asked_about_once_when_it_matters =>
        ":get glue | :fight duellist | >Duellist / 100 / 0 / 1 / 5-4 Slash D6 / Studs on primary 2 -1 [lose 1 HP]
        attack-duellist 21 strike-cut | ? prompt = roll-damage | 6 61 use-glue
        attack-duellist 21 strike-cut | ? prompt = is-movement | yes 6 61 | ? foes = 95, hp = 9
        :no movement interrupts for 1 round | attack-duellist 21 strike-cut | ? prompt = roll-damage";
    the_codex_marks_its_own_interrupts_so_they_are_never_asked_about =>
        ":get glue | :fight fencer | use-glue attack-fencer 21 strike-cut | ? prompt = roll-damage";
    armour_applies_to_the_dice_after_shifting => ":fight fencer | attack-fencer 11 64 4 | ? hp = 7";
    only_the_largest_armour_applies =>
        ":get cap, mail | pack wear-mail | :fight rat | attack-rat 11 33 5 | ? hp = 8, heard largest-block";
    spare_armour_does_nothing => ":get mail | :fight rat | attack-rat 11 33 5 | ? hp = 5";

    foes_attack_in_the_order_that_the_player_chooses =>
        ":fight rat, post | reorder foe-post attack-rat 11 12 1 33 2 | ? hp = 7, foes = 100 5, round = 2";
    an_ambush_lets_the_foes_open_every_round =>
        ":ambush post | ? not offers attack-post | continue 61 | ? round = 1 | attack-post 11 61 | ? round = 2, prompt = fight";
    there_is_no_fleeing => "exit-a 43 2 11 | :fight post | ? not offers flee-1, not offers exit-d, not offers walk";
    a_kill_among_several_in_round_1_gives_2_shift_in_round_2_only =>
        ":fight rat, post | attack-rat 43 strike-lunge 3 61 | ? round = 2, stats = 4 1 0 | attack-post 11 61 | ? stats = 2 1 0";
    that_shift_does_not_come_in_round_1 =>
        ":get throwing-axe | :fight rat, post | throw-throwing-axe foe-rat 11 | ? foes = 0 100, stats = 2 1 0
        attack-post 11 61 | ? stats = 4 1 0";
    a_kill_in_round_2_gives_none =>
        ":fight rat, post | attack-rat 11 61 61 attack-rat 43 strike-lunge 3 61 | ? round = 3, stats = 2 1 0";
    a_foe_that_cannot_get_through_the_armour_can_be_overpowered =>
        ":get plate | pack wear-plate | :fight rat | :foe +1 damage for 1 attack | ? not offers overpower-rat
        attack-rat 11 61 overpower-rat | ? not fighting, xp = 10";

    a_block_that_will_lapse_does_not_allow_overpower =>
        ":fight rat | :+9 block for 1 round | ? not offers overpower-rat";
    no_weapon_is_thrown_after_round_1 =>
        ":get throwing-dart | :fight post | :lose 1 attack | continue 61 | ? round = 2, not offers throw-throwing-dart";
    an_insect_can_be_butchered with "[creature.ant]\nname = 'Ant'\ntype = 'insect'\nhp = 1\nxp = 1\nmanoeuvres = ['1-2 Nip D3']" =>
        "exit-a 43 1 36 | :fight ant | :foe dies | ? offers do-butcher-the-carcass";
    one_weapon_is_thrown_before_the_first_attack =>
        ":get 3 throwing-dart | :fight post | throw-throwing-dart 11 | ? not offers throw-throwing-dart
        :foe dies | 4 | ? count thrown = 3 | :fight post | attack-post 11 61 | ? not offers throw-throwing-dart";
    a_thrown_weapon_is_not_found_on_a_3 =>
        ":get throwing-axe | :fight rat | throw-throwing-axe 11 3 | ? not fighting, not has thrown";
    a_throw_loses_an_interrupt_on_each_die_and_the_weapon =>
        ":get throwing-axe | :fight fencer | throw-throwing-axe 43 | ? foes = 98 | :foe dies | ? prompt = explore, not has thrown";
    a_potion_takes_the_place_of_the_attack => ":hp 2 | :fight post | use-healing-potion 61 | ? hp = 10, round = 2";
    one_potion_a_round =>
        ":baseline 50 | :get healing-potion | :fight post | :gain 1 attack | use-healing-potion
        ? round = 1, not offers use-healing-potion | attack-post 11 61 | ? offers use-healing-potion";
    a_bomb_is_free_once_a_round =>
        ":get 2 cracker | pack | ? not offers use-cracker | back | :fight post | use-cracker
        ? foes = 98, offers attack-post, not offers use-cracker | attack-post 11 61 | ? offers use-cracker";

    lost_attacks_stack => ":fight post | :lose 1 attack; skip a round | 2x continue 61 | ? round = 3, offers attack-post";
    a_foe_can_lose_and_gain_attacks =>
        ":fight post | :foe loses 1 attack | attack-post 11 | ? round = 2 | :foe gains 2 attacks | attack-post 11 61 61
        ? round = 2 | 61 | ? round = 3";
    a_riders_effect_follows_only_a_hit_that_does_damage
        with "[creature.imp]\nname = 'Imp'\nhp = 9\nmanoeuvres = ['5-5 Hex D6 [-1 shift for 1 round]']" =>
        ":fight imp | attack-imp 11 55 1 | ? stats = 2 1 0 | attack-imp 11 55 2 | ? stats = 1 1 0
        attack-imp 11 61 | ? stats = 2 1 0";
    damage_each_round_runs_its_course =>
        ":fight post | :lose 1 HP each round for 2 rounds; foe loses 3 HP each round for 1 round
        3x attack-post 11 61 | ? hp = 8, foes = 97";
    a_drain_moves_hp_to_the_foe => ":fight post | :foe loses 2 HP; drain 3 HP | ? hp = 7, foes = 100";
    armour_can_be_disabled =>
        ":fight fencer | :no armour for 1 round | attack-fencer 11 54 2 | ? hp = 8 | attack-fencer 11 54 2 | ? hp = 7";
    what_is_stolen_comes_back_from_the_dead_but_not_the_fled =>
        ":get 5 SC | :fight post | :foe steals lantern, 2 SC | ? not has lantern | :foe dies | ? has lantern, coins = 0 5 0
        :fight rat | :foe steals lantern; foe flees | ? not fighting, not has lantern, xp = 0, coins = 0 5 0";
    what_lasts_for_a_fight_ends_with_it =>
        ":+1 shift for the fight; +1 discipline for 9 rounds; +1 precision for the level | :fight post | ? stats = 3 2 1
        :foe dies | ? stats = 2 1 1";

    armour_checks_are_off_by_default => ":fight fencer | attack-fencer 11 54 1 | ? prompt = fight";
    an_armour_check_damages_on_5_never_below_1_and_destroys_on_6 =>
        ":module armour-checks on | :hp 50 | :get mail | pack wear-mail | :fight rat | :foe -9 shift for the fight
        attack-rat 11 33 4 4 | ? hp = 49 | attack-rat 11 33 4 5 | ? hp = 48 | attack-rat 11 33 4 5 | ? hp = 46
        attack-rat 11 33 4 5 | ? hp = 43 | attack-rat 11 33 4 6 | ? hp = 40, worn =, not has mail";
    the_heaviest_suits_are_only_damaged_on_a_6 =>
        ":module armour-checks on | :get plate | pack wear-plate | :fight rat | attack-rat 11 33 6 5 | ? not damaged
        attack-rat 11 33 6 6 | ? damaged, worn = plate | :mend | ? not damaged";
    outnumbered_gives_shift_to_each_foe_after_the_first =>
        ":fight 2 rat | attack-rat-a 11 34 34 | ? prompt = fight | :module outnumbered on
        attack-rat-a 11 34 | ? prompt = roll-foe-attack | 34 | ? prompt = roll-foe-damage";
}
