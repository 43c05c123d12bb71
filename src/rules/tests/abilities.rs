//! Wind-ups, guards, rage and bleeding, and the bash that answers the first two.

const FOES: &str = "[creature]
    ogre = { name = 'Ogre', hp = 100, xp = 0, manoeuvres = ['1-2 Slap D3', '5-5 Club D6'], telegraph = { every = 2, multiplier = 1.5 } }
    crab = { name = 'Crab', hp = 100, xp = 0, manoeuvres = ['1-2 Nip D6'], guard = { every = 2, reduction = 3, duration = 2 } }
    boar = { name = 'Boar', hp = 100, xp = 0, manoeuvres = ['1-2 Gore D6'], enrage = { percent = 35, multiplier = 1.4 } }
    leech = { name = 'Leech', hp = 100, xp = 0, manoeuvres = ['5-5 Suck D6'], bleed = { damage = 1, rounds = 2 } }

    [creature.knight]
    name = 'Knight'
    hp = 100
    manoeuvres = ['1-2 Smite D6']
    telegraph = { every = 2, multiplier = 2.0 }
    guard = { every = 1, reduction = 3, duration = 3 }";

plays! {
    a_wind_up_costs_a_turn_and_then_lands_the_strongest_manoeuvre_multiplied with FOES =>
        ":fight ogre | attack-ogre 11 61 | ? not offers bash-ogre | attack-ogre 11 | ? heard winds-up, round = 3
        attack-ogre 11 | ? prompt = roll-foe-damage | 5 | ? result = 6, hp = 4";
    a_lost_turn_delays_the_wound_up_blow with FOES =>
        ":fight ogre | attack-ogre 11 61 attack-ogre 11 | :foe loses 1 attack | attack-ogre 11 | ? round = 4
        attack-ogre 11 | ? heard unleashes";
    a_guard_of_duration_2_covers_two_attacks_hit_or_miss with FOES =>
        ":fight crab | attack-crab 11 61 attack-crab 11 | ? heard guards | :gain 2 attacks
        attack-crab 11 attack-crab 44 strike-lunge 5 | ? foes = 98 | attack-crab 44 strike-lunge 5 | ? foes = 93";
    a_guard_reduces_all_damage with FOES =>
        ":get wand | :fight crab | attack-crab 11 61 attack-crab 11 | :foe loses 5 HP | ? foes = 98 | use-wand | ? foes = 98";
    rage_waits_for_its_threshold with FOES => ":fight boar | :foe hp 36 | attack-boar 11 12 5 | ? hp = 5, not heard enraged";
    rage_latches_exactly_on_its_threshold_and_rounds_down with FOES =>
        ":hp 20 | :fight boar | :foe hp 35 | attack-boar 11 12 5 | ? hp = 13 | :foe heals 50 HP | attack-boar 11 12 4 | ? hp = 8";
    rage_is_checked_on_a_turn_that_is_lost with FOES =>
        ":fight boar | :foe hp 35 | :foe loses 1 attack | attack-boar 11 | ? heard enraged, heard attack-lost";
    a_bleed_costs_hp_over_the_next_rounds with FOES =>
        ":fight leech | attack-leech 11 55 2 | ? hp = 9 | attack-leech 11 61 | ? hp = 8 | 2x attack-leech 11 61 | ? hp = 7";
    a_new_wound_prolongs_the_bleeding with FOES =>
        ":fight leech | 2x attack-leech 11 55 2 | ? hp = 7 | 3x attack-leech 11 61 | ? hp = 5";
    a_hit_that_armour_stops_draws_no_blood with FOES =>
        ":fight leech | attack-leech 11 55 1 attack-leech 11 61 | ? hp = 10";
    the_wound_up_blow_comes_before_a_wind_up_and_that_before_a_guard with FOES =>
        ":fight knight | attack-knight 11 | ? heard guards | attack-knight 11 | ? heard winds-up, not heard guards
        attack-knight 11 1 | ? heard unleashes, not heard guards";
    a_bash_cancels_both_at_once_and_costs_the_foe_its_turn with FOES =>
        ":fight knight | 2x attack-knight 11 | bash-knight | ? heard bashed, heard attack-lost, round = 4, hp = 10
        ? not offers bash-knight | attack-knight 44 strike-lunge 5 | ? foes = 95, not heard unleashes";
    a_foe_that_multiplies_cannot_be_overpowered with FOES =>
        ":+6 block for the fight | :fight boar, crab | ? offers overpower-crab, not offers overpower-boar";
}
