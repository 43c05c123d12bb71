//! What the bundled game adds: knacks, spare Shift, foes that help each other, listening, omens and novelties.

use super::Sitting;
use crate::codex::Difficulty;
use crate::state::Settings;

const KNACKS: &str = r#"
rules = { fight.spare_shift = 2, limits.magic = 1, foe_hp.grim = 150 }

[item]
guard = { name = "Guard", kind = "knack", spare = ["+1 block for 1 round", "+2 block for 1 round"] }
swing = { name = "Swing", kind = "knack", spare = ["+1 damage for 1 attack"] }
breath = { name = "Breath", kind = "knack", if = "hurt", use = "heal 2 HP", offered = "level >= 2" }
grit = { name = "Grit", kind = "knack", bonus = ["+1 block"], offered = "level >= 2" }
spite = { name = "Spite", kind = "knack", on.wounded = "foe loses 2 HP", offered = "level >= 2" }
poise = { name = "Poise", kind = "knack", bonus = ["+1 shift"], offered = "level >= 5" }

[creature]
nurse = { name = "Nurse", hp = 9, xp = 0, manoeuvres = ["1-2 Pat D6"], on.round = "allies: foe heals 2 HP" }
mill = { name = "Mill", hp = 50, xp = 0, manoeuvres = ["1-2 Sail D6"], telegraph = { every = 1, multiplier = 2.0 } }
chief = { name = "Chief", level = 1, hp = 9, boss = true }
"#;

const BOSSES: &str = r#"
rules.map = { boss_room_at = [7] }
level.1.bosses = ["fight hare", "fight hound"]

[creature]
hare = { name = "Hare", hp = 5, boss = true, omens = ["Long ears."] }
hound = { name = "Hound", hp = 7, boss = true, omens = ["A howl."] }
"#;

const HINTS: &str = r#"
rules.exits.listen_over = 5

[table.level-1-rooms]
dice = "D66"
rows.11-35 = { name = "Pantry", hint = "cheese" }
rows.36 = { name = "Vault", hint = "coins", unique = true }
rows.41-66 = { name = "Kennel", hint = "barking" }
"#;

#[test]
fn difficulty_scales_the_codexs_creatures_and_not_one_typed_with_its_hp() {
    Sitting::under(KNACKS, Settings { difficulty: Difficulty::Grim, ..Settings::default() })
        .play("quick-start continue 33 | :fight post | :fight Ogre 14 HP | ? foes = 150 14");
}

plays! {
    a_level_offers_three_knacks_that_suit_it with KNACKS =>
        ":xp 100 | skip | ? prompt = knack, offers item-breath, offers item-spite, not offers item-poise
        item-grit | :fight post | attack-post 11 12 4 | ? hp = 17";
    knacks_that_are_owed_are_caught_up with KNACKS =>
        ":level 2 | :xp 500 | skip item-grit | ? prompt = knack | item-spite | ? prompt = explore";
    a_knack_is_called_on_once_a_fight_when_its_condition_holds with KNACKS =>
        ":get breath | :fight post | ? not has breath, not offers invoke-breath | :hp 5
        invoke-breath | ? hp = 7, round = 1, not offers invoke-breath";
    spare_shift_guards_for_the_round with KNACKS =>
        ":get guard | :fight post | attack-post 44 strike-lunge 1 12 4 | ? hp = 7 | attack-post 11 12 4 | ? hp = 3";
    spare_shift_is_worth_more_at_a_higher_tier with KNACKS =>
        ":get guard | :level 4 | :hp 10 | :fight post | attack-post 44 strike-lunge 1 12 4 | ? hp = 8";
    no_more_than_two_shift_is_spare_and_none_on_an_exact_strike with KNACKS =>
        ":get swing | :shift 5 | :fight post | attack-post 44 strike-lunge 1 61 | ? foes = 97
        attack-post 43 strike-lunge 1 61 | ? foes = 91";
    allies_are_the_other_standing_foes with KNACKS =>
        ":fight nurse, post | :foe 1 hp 5 | :foe 2 hp 50 | ? foes-standing = 2 | attack-post 11 61 61 | ? foes = 5 52";
    a_stagger_stops_a_wind_up_but_not_the_turn with KNACKS =>
        ":fight mill | attack-mill 11 | ? offers bash-mill | :stagger foe | ? heard staggered, not offers bash-mill
        attack-mill 11 | ? heard winds-up, hp = 10";
    no_boon_destroys_a_boss with KNACKS => ":fight chief | ? not outclassed | :banish foe | ? foes = 9";
    magic_things_have_slots with KNACKS =>
        ":get wand | :get ember-ring | ? prompt = pack-full | drop-wand | ? has ember-ring, floor = wand";
    a_novelty_is_on_sale_once => ":get 50 GC | :town | :stock the market with cap | visit-market buy-cap | ? has cap, not offers buy-cap";
    listening_rolls_the_rooms_ahead_and_a_unique_one_only_once with HINTS =>
        "listen 33 36 36 41 11 | ? not offers listen | exit-b 43 1 | ? room = Kennel | exit-a 43 1 | ? room = Vault";
    listening_can_fail with HINTS => "listen 23 | ? not offers listen | exit-a 43 1 | ? prompt = roll-table";
    a_corridor_passes_on_what_was_heard with HINTS => "listen 66 36 11 11 | exit-a 13 2 | ? room = Corridor | exit-d 43 1 | ? room = Vault";
    a_boss_waits_for_a_full_sized_room with BOSSES =>
        "exit-a 43 1 11 | exit-b 61 1 | ? mapped >= 7, not heard stairs-found | exit-c 43 1 11 | ? heard stairs-found, fighting";
}

#[test]
fn the_boss_that_is_foretold_is_the_one_that_comes() {
    let pack = BOSSES.replace("[7]", "[60]");
    let sitting = super::play_with(&pack, "exit-a 65 1 11 | exit-b 65 1 11 | exit-c 65 1 11 | ? heard omen");
    let was_a_howl = sitting.records.iter().any(|record| record.text == "A howl.");
    sitting.play(if was_a_howl { ":last | ? foes = 7" } else { ":last | ? foes = 5" });
}
