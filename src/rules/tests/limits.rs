//! A pack's loops stop and its huge numbers do not overflow, and the game is left fit to play on.

use super::play_with;

/// Tables with a fixed number for dice never wait for a roll. The last row gets each past the check for endless loops.
fn looping(script: &str) -> String {
    format!("[table.loop]\ndice = '1'\nrows = {{ 1 = '{script}', 2 = 'nothing' }}")
}

#[test]
fn a_table_that_calls_itself_stops() {
    for script in ["roll loop", "roll loop; roll loop; roll loop", "get 1000000 GC, 1000000 rope; roll loop"] {
        play_with(
            &looping(script),
            ":roll loop | ? heard too-deep, prompt = explore | exit-a 14 1 | ? not heard too-deep",
        );
    }
}

#[test]
fn a_loop_leaves_no_fight_half_over() {
    play_with(&looping("foe dies; roll loop"), ":fight post | :roll loop | ? heard too-deep, prompt = explore");
}

#[test]
fn endless_summons_stop_at_eight_standing() {
    play_with(&looping("fight 1000000 rat; roll loop"), ":fight rat | :roll loop | ? foes = 5 5 5 5 5 5 5 5");
}

#[test]
fn piled_up_bonuses_do_not_overflow() {
    for sign in ['+', '-'] {
        let stats = ["shift", "damage", "block", "discipline", "precision", "loot"];
        let bonuses = stats.map(|stat| format!("'{sign}1000000 {stat}',")).concat().repeat(2_200);
        let pack = format!("[item.idol]\nname = 'Idol'\nbonus = [{bonuses}]");
        let outcome = if sign == '+' { "slain post, hp = 10" } else { "foes = 100 5, prompt = over" };
        let foe = if sign == '+' { "33 6" } else { "12 6" };
        play_with(&pack, &format!(":get idol | :fight post, rat | attack-post 43 strike-lunge 1 {foe} | ? {outcome}"));
    }
}

plays! {
    a_table_with_only_closed_rows_in_reach_stops
        with "[table.shut]\ndice = '1'\nrows = { 1 = { if = 'hurt', do = 'die' }, 2 = 'nothing' }" =>
        ":roll shut; get rope | ? has rope, prompt = explore";
    a_manoeuvre_that_performs_itself_stops
        with "[creature.echo]\nname = 'Echo'\nhp = 1\nmanoeuvres = ['1-2 Ring 1 [gain 1 HP; foe performs Ring]']" =>
        ":fight echo | attack-echo 11 12 | ? heard too-deep, prompt = fight";
    a_foe_that_rises_whenever_it_falls_stops
        with "[creature.echo]\nname = 'Echo'\nhp = 1\nxp = 0\non = { fight = 'foe dies', kill = 'fight echo' }\ntreasure = 'fight echo'" =>
        ":dice app | :fight echo | ? heard too-deep, not prompt = over";
    a_recovery_that_wounds_again_stops with "[table.recovery]\ndice = '1'\nrows = { 1 = 'lose 1 HP' }" =>
        ":lose 10 HP | ? heard too-deep, hp = 1";
    a_million_liquids_are_poured_at_once => ":get 1000000 empty-bottle, 1000000 water | ? count water = 1000000";
    huge_gains_stop_at_the_limit =>
        ":dice app | :level 10 | :gain 100D6+1000000 HP per level; gain 1000000 HP | ? hp = 1000000
        :gain 1000000 favour with moth; gain 1000000 favour with moth | ? favour moth = 1000000";
}
