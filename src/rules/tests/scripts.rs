//! Table rolls, checks, scripts, quests and house rules.

const CHECKS: &str = "[action]
    leap = { label = 'Leap', repeat = true, do = [{ test = 'PC9(2)', then = 'get 1 GC', else = 'lose 1 HP' }] }
    stare = { label = 'Stare', repeat = true, do = [{ test = 'DC8', then = 'get 1 GC' }] }
    toll = { label = 'Toll', do = [{ ask = 'Pay?', options = [{ label = 'Pay', if = 'has 1 SC' }, { label = 'Run', do = 'alarm' }] }] }";

const QUEST: &str = "[quest.errand]
    name = 'Errand'
    stages = [{ objective = 'Rope.', last_depth = 1, until = 'has rope', do = 'lose rope' }, { objective = 'Rat.', until = 'slain rat' }]";

const HOOKS: &str = "[module.tally]
    name = 'Tally'
    [module.tally.on]
    level = 'add 1 to levels'
    room = 'add 1 to rooms'
    corridor = 'add 1 to corridors'
    fight = 'add 1 to fights'
    round = 'add 1 to rounds'
    hit = 'add 1 to hits'
    kill = 'add 1 to kills'
    victory = 'add 1 to victories'
    rest = 'add 1 to rests'
    town = 'add 1 to towns'";

#[test]
fn a_roll_keeps_its_faces_its_modifiers_and_what_led_to_it() {
    let sitting = super::play(":+1 damage for the fight | :fight fencer | attack-fencer 54 strike-lunge 5");
    let rolls: Vec<_> = sitting.records[sitting.last_move..].iter().filter(|it| it.roll.is_some()).collect();
    let [attack, damage] = [rolls[0], rolls[1]].map(|record| record.roll.as_ref().unwrap());
    assert_eq!((&attack.raw[..], &attack.modified[..], attack.result), (&[5, 4][..], &[4, 3][..], 43));
    let modifiers: Vec<_> = damage.modifiers.iter().map(|it| (it.amount, &*it.source)).collect();
    assert_eq!((&damage.raw[..], &modifiers[..], damage.result), (&[5][..], &[(1, "An edit"), (-3, "Shuffle")][..], 3));
    assert_eq!(rolls[1].parent, Some(rolls[0].seq));
}

plays! {
    a_modifier_reaches_rows_that_the_dice_cannot =>
        ":roll purse +1 | 5 | ? coins = 0 2 0 | :roll purse +1 | 6 | ? coins = 1 2 0 | :roll purse -1 | 1 | ? coins = 1 2 1";
    a_roll_off_either_end_uses_the_nearest_row => ":roll purse +90; roll purse -90 | 1 6 | ? coins = 1 0 1, result = -84";
    a_modifier_moves_along_the_rows_of_a_d66 =>
        ":roll level-1-exits +1 | 36 | ? result = 41 | :roll level-1-exits -9 | 13 | ? result = 11";
    amounts_can_be_per_level_or_per_depth =>
        ":level 3 | :depth 2 | continue 33 | :gain D3 HP per level; gain 5 XP per depth | 4 | ? hp = 16, xp = 10";

    a_precision_check_must_be_over_its_number_within_its_tries with CHECKS =>
        ":precision 2 | do-leap 34 34 | ? hp = 9 | do-leap 34 44 | ? coins = 1 0 0 | do-leap 44 | ? coins = 2 0 0";
    a_discipline_check_is_the_same with CHECKS => "do-stare 34 | ? coins = 0 0 0 | do-stare 44 | ? coins = 1 0 0";
    a_bonus_for_one_use_is_spent_by_its_roll with CHECKS =>
        ":+3 discipline for one use | do-stare 23 | ? coins = 1 0 0, stats = 2 1 0";
    an_alarm_under_8_brings_a_patrol_that_attacks_first =>
        ":alarm | 34 | ? not fighting | :alarm | 33 1 | ? heard foes-first, not offers attack-rat";
    a_question_offers_what_is_allowed_and_an_action_works_once_a_room with CHECKS =>
        "do-toll | ? not offers do-pay | do-run 66 | ? not offers do-toll | exit-a 14 1 | ? offers do-toll";
    a_bonus_for_a_room_lasts_through_the_next_one =>
        ":+1 shift for 1 room | exit-a 43 1 11 | ? stats = 3 1 0 | exit-b 43 1 11 | ? stats = 2 1 0";
    flags_count_and_never_go_below_0 => ":add 3 to bells; take 1 from bells | ? flag bells = 2 | :take 9 from bells | ? flag bells = 0";
    fireproofing_stops_only_fire => ":fireproof for the level; lose 5 HP to fire; lose 1 HP | ? hp = 9";
    losing_takes_the_cheapest_and_spares_worn_armour => ":get HQ ruby, LQ ruby | :lose gem | ? has HQ ruby, count gem = 1";

    a_quest_moves_by_stages_and_pays_50_xp_a_level_once with QUEST =>
        ":start quest errand | ? doing errand | :get rope | ? not has rope, xp = 0 | :fight rat | :foe dies
        ? done errand, xp = 60 | :start quest errand; get rope | ? has rope, xp = 60";
    a_quest_lapses_below_its_stages_last_depth with QUEST =>
        ":start quest errand | :last | stairs yes | ? heard quest-lapsed, not doing errand, not done errand";
    but_a_later_stage_goes_on with QUEST => ":start quest errand; get rope | :last | stairs yes | ? doing errand";
    what_a_player_would_say_is_read =>
        ":hp 1 | :heal 2 | ? hp = 3 | :get a mid quality garnet, a potion of healing
        ? has mq-garnet, count healing-potion = 2 | :fight post | :foe misses next round | attack-post 11 | ? round = 2";
    coins_are_never_taken_for_things => ":get D66 GC, 5sc. | 23 | ? coins = 23 5 0";
    the_rules_own_tables_roll_again_for_a_row_that_may_not_stand
        with "[table.level-1-patrols]\ndice = 'D6'\nrows = { 1 = { if = 'level >= 9', do = 'die' }, 2-6 = 'get 1 GC' }" =>
        ":patrol | 1 | ? prompt = roll-table | 2 | ? coins = 1 0 0";
    each_moment_runs_its_hooks_but_only_for_a_chosen_module with HOOKS =>
        "exit-b 41 1 | ? flag corridors = 0 | :module tally on | :depth 1 | continue 33 exit-b 41 1 exit-a 43 2 31
        exit-d wait yes 1 attack-rat 44 strike-lunge 1 61 attack-rat 44 strike-lunge 6 | :town
        ? flag levels = 1, flag rooms = 1, flag corridors = 1, flag rests = 1, flag fights = 1, flag rounds = 1
        ? flag hits = 2, flag kills = 1, flag victories = 1, flag towns = 1";
    the_stairs_are_a_rest_too_and_a_fight_there_holds_up_the_descent with "[level.1]\non.rest = [{ if = 'not slain rat', then = 'fight rat' }]" =>
        ":last | stairs yes | ? fighting, depth = 1 | :foe dies | stairs yes | ? depth = 2";
    a_cards_treasure_needs_no_brackets with "[creature.imp]\nname = 'Imp'\nhp = 1\nxp = 0\ntreasure = 'get rope'" =>
        ":fight imp | :foe dies | ? has rope";
    a_card_of_prose_asks_what_came_of_it with "[creature.imp]\nname = 'Imp'\nhp = 1\nmanoeuvres = ['1-2 Jab 1']\nprime = 'It spits.'" =>
        ":fight imp | attack-imp 11 66 | ? prompt = form-outcome | >lose 2 HP | ? hp = 8";
    a_house_rule_changes_one_figure_and_keeps_the_rest
        with "[rules]\nlimits.potions = 7\nrest.hunger_percent = 10\nmagic.spell_prime_percent = 300" =>
        ":get 6 healing-potion | ? prompt = explore | :get 3 sparks | leave | :fight post | use-sparks 66 | ? foes = 85
        :foe dies | :last | stairs no | ? hp = 9";
}
