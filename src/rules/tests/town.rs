//! Town.

use super::play;

#[test]
fn each_freed_prisoner_rolls_for_a_reward() {
    let rewards = [
        ("1", "coins = 0 0 0"),
        ("2 111112", "coins = 0 7 0"),
        ("3 3", "favour moth = 1"),
        ("4 4", "favour toad = 1"),
        ("5 1", "has mint"),
        ("6 1234", "coins = 10 0 0"),
    ];
    for (rolls, reward) in rewards {
        play(&format!(
            ":free a prisoner; free a prisoner | :town | 1 {rolls} | ? {reward} | leave | :town | ? prompt = town"
        ));
    }
}

#[test]
fn one_barter_roll_of_2d6_plus_level_less_precision_covers_the_lot() {
    let bands = [(2, 5), (4, 5), (5, 9), (6, 9), (7, 10), (8, 10), (9, 11), (14, 11), (15, 12), (17, 12)];
    for (total, gold) in bands {
        let (level, precision, dice) = if total < 12 { (1, 1, total) } else { (7, 2, total - 5) };
        play(&format!(
            ":level {level} | :precision {precision} | :get HQ pearl, rope | :town | visit-market sell add-valuables barter ={dice}
            ? result = {total}, coins = {gold} 0 0, not has gem, not offers sell"
        ));
    }
}

#[test]
fn things_sell_for_their_share_of_the_list_price() {
    let sales = [
        ("MQ garnet", "mq-garnet", 1, "16 0 0"),
        ("keen-rune", "keen-rune", 1, "50 0 0"),
        ("mail", "mail", 1, "0 5 1"),
        ("greaves, buckler, cap", "cap", 1, "60 0 0"),
        ("half-a-crown", "half-a-crown", 1, "10 0 0"),
        ("3 half-a-crown", "half-a-crown", 2, "60 0 0"),
        ("3 half-a-crown", "half-a-crown", 3, "70 0 0"),
    ];
    for (goods, id, count, coins) in sales {
        play(&format!(
            ":get {goods} | :town | visit-market sell | {count}x add-to-lot-{id} | barter =7 | ? coins = {coins}"
        ));
    }
}

#[test]
fn the_tavern_has_its_printed_rows() {
    let rows = [
        (&[2][..], "leave exit-a 43 1 11 | ? not fighting | exit-b 23 1 34 1 | ? fighting"),
        (&[3, 4], "? coins = 1 0 1, hp = 8"),
        (&[5, 6], "leave | ? offers town | town leave | ? not offers town"),
        (&[7, 9], "leave | ? coins = 1 5 1, hp = 10, not offers town"),
        (&[10], "leave exit-a 43 1 row-13 | ? room = Well | exit-b 43 1 | ? prompt = roll-table"),
        (&[11], "? hp = 12"),
        (&[12], "leave | :patrol | ? heard no-patrol | :depth 2 | continue 33 | :patrol | ? prompt = roll-table"),
    ];
    for (total, outcome) in rows.into_iter().flat_map(|(totals, outcome)| totals.iter().map(move |it| (it, outcome))) {
        play(&format!(":get 1 GC, 5 SC, 1 CC | :shaft | town visit-tavern ={total} | {outcome}"));
    }
}

#[test]
fn arm_wrestling_adds_discipline() {
    let rows = [
        (4, 15, 8),
        (5, 10, 10),
        (6, 10, 10),
        (7, 21, 10),
        (8, 21, 10),
        (9, 20, 14),
        (10, 20, 14),
        (11, 20, 18),
        (12, 20, 18),
    ];
    for (total, gold, hp) in rows {
        play(&format!(
            ":get 20 GC | :town | visit-wrestling ={} | ? coins = {gold} 0 0, hp = {hp}, not offers visit-wrestling",
            total - 1
        ));
    }
    play(
        ":town | visit-wrestling 66 leave | ? stats = 2 2 0 | :town | visit-wrestling 66 | ? stats = 2 2 0, coins = 20 0 0",
    );
}

plays! {
    arriving_heals_to_the_baseline_and_clears_both_conditions =>
        ":hp 1 | :bloodied | :soaked | :town | ? hp = 10, not bloodied, not soaked";
    a_place_closes_once_business_there_is_done =>
        ":get 1 GC | :town | visit-market back visit-market buy-bandage back | ? not offers visit-market, offers visit-herbalist";
    the_evening_is_the_tavern_or_the_temple =>
        ":town | visit-tavern 34 | ? not offers visit-temple, not offers visit-tavern | leave
        :town | visit-temple god-toad | ? favour toad = 1, not offers visit-tavern, not offers visit-temple";
    each_relic_gives_two_more =>
        ":get 2 finger | :town | visit-temple god-moth | 2x donate-finger god-moth | ? favour moth = 5, not has relic";

    the_market_sells_three_rations_at_10_silver =>
        ":get 5 GC | :town | visit-market | 3x buy-ration | ? count ration = 6, coins = 2 0 0, not offers buy-ration";
    the_market_offers_what_can_be_paid_for_at_this_depth =>
        ":get 1 GC | :town | visit-market | ? not offers buy-mail, not offers buy-plate, not offers buy-balm
        :get LQ pearl | buy-mail | ? has mail, coins = 1 9 9, not has gem";
    worn_armour_is_not_for_sale => ":town | visit-market sell | ? offers add-to-lot-pouch, not offers add-to-lot-jerkin";
    a_barter_rounds_up => ":get blood, heart | :town | visit-market sell add-to-lot-heart barter =8 | ? coins = 0 0 2";

    the_herbalist_buys_herbs_and_sells_three_doses =>
        ":get 4 mint | :town | visit-herbalist sell | 4x add-to-lot-mint | barter | ? coins = 0 8 0
        3x buy-balm | ? count balm = 3, not offers buy-balm";
    a_powder_is_sold_in_its_container => ":get 1 SC | :town | visit-herbalist buy-powder | ? has powder, lockup =";

    the_engraver_sets_two_runes_a_visit_at_10_gold_and_they_stack =>
        ":get 3 keen-rune, 35 GC | :town | visit-engraver | 2x engrave-keen-rune
        ? coins = 15 0 0, count rune = 1, not offers engrave-keen-rune | back leave
        :fight post | attack-post 44 strike-lunge 1 61 | ? foes = 97
        :no runes for 1 round | attack-post 44 strike-lunge 1 | ? foes = 96";
    a_weapon_takes_five_runes =>
        ":get 6 keen-rune, 60 GC | :town | visit-engraver engrave-keen-rune engrave-keen-rune back leave
        :town | visit-engraver engrave-keen-rune engrave-keen-rune back leave
        :town | visit-engraver engrave-keen-rune | ? count rune = 1, not offers engrave-keen-rune";
    an_axe_or_a_knife_takes_one =>
        ":get 2 keen-rune, 20 GC, throwing-knife, throwing-dart | :town | visit-engraver engrave-keen-rune
        ? not offers on-thrown-throwing-dart | on-thrown-throwing-knife engrave-keen-rune | ? not has rune
        back leave | :fight post | throw-throwing-knife 11 | ? foes = 95";

    the_lockup_keeps_things_from_level_to_level =>
        ":get 10 log | :town | visit-lockup store-log back leave | ? lockup = log, not has log
        :depth 2 | continue 33 | :town | visit-lockup take-log | ? count log = 10, lockup =";
}

#[test]
fn a_bomb_cannot_be_sold() {
    let priced = "[item.squib]\nname = 'Squib'\nkind = 'bomb'\nprice = '9 GC'\nuse = 'foe loses 1 HP'";
    super::play_with(priced, ":get squib, HQ pearl | :town | visit-market sell | ? not offers add-to-lot-squib");
}

#[test]
fn a_scroll_does_not_help_arm_wrestling() {
    let calm = "[item.calm]\nname = 'Calm'\nkind = 'scroll'\nuse = '+3 discipline for the level'";
    super::play_with(
        calm,
        ":get calm | pack use-calm 33 | ? stats = 2 4 0 | :town | visit-wrestling 34 | ? result = 8",
    );
}
