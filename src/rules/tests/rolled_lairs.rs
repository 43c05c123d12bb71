//! Side dungeons of one level. They are entered from the south, as level 1 is.

use super::Sitting;
use crate::state::{Settings, Tables};

fn mine(goal: &str) -> String {
    format!(
        "[rolled-lair.mine]
        name = 'Mine'
        grid = 12
        goal = '{goal}'
        bosses = ['fight foreman']
        reward = 'get 10 GC per level'
        [table]
        mine-rooms = {{ dice = 'D6', rows = {{ 1-5 = {{ name = 'Gallery' }}, 6 = {{ name = 'Face', do = 'fight foreman' }} }} }}
        mine-small = {{ dice = 'D6', rows = {{ 1-6 = {{ name = 'Niche' }} }} }}
        mine-exits = {{ dice = 'D6', rows = {{ 1-6 = {{ exits = 'curtains' }} }} }}
        [creature.foreman]
        name = 'Foreman'
        hp = 5
        xp = 1
        boss = true
        treasure = '[nothing]'
        by_level.3 = {{ hp = 15 }}
        by_level.6 = {{ xp = 2 }}"
    )
}

const IN: &str = ":town | roads lair-mine continue 33";

plays! {
    it_has_its_own_grid_and_tables_and_no_shaft with &mine("boss") =>
        &format!("{IN} | ? lair = Mine, grid = 12, offers retreat | exit-a 43 1 1 | ? room = Gallery, not offers search-shaft");
    beating_the_boss_opens_the_way_out_and_the_reward_comes_once with &mine("boss") =>
        &format!("{IN} exit-a 43 1 6 | :foe dies | ? not offers retreat | stairs | ? coins = 10 0 0, prompt = town, not offers roads
        leave | ? grid = 20, lair =, offers exit-a, depth = 1");
    a_card_goes_by_the_adventurers_level with &mine("boss") =>
        &format!("{IN} | :fight foreman | ? foes = 5 | :foe flees | :level 3 | :fight foreman | ? foes = 15");
    a_retreat_has_no_reward_and_no_return with &mine("boss") =>
        &format!("{IN} retreat no | ? lair = Mine | retreat yes | ? coins = 0 0 0, prompt = town, not offers roads");
    turning_back_at_the_door_leaves_it_open with &mine("boss") => ":town | roads lair-mine back | ? prompt = town, offers roads";
    it_can_be_set_out_for_from_a_room with &mine("boss") =>
        "exit-a 43 1 11 | :lair mine | continue 33 retreat yes | ? room = Hall, grid = 20";
    one_that_must_be_cleared_is_not_won_by_its_boss with &mine("clear") =>
        &format!("{IN} exit-a 43 1 6 | :foe dies | ? not offers stairs, offers retreat");
}

#[test]
fn a_lair_of_the_players_book_asks_for_its_own_rows_and_cards() {
    let mut state = crate::state::State::new(
        "Wren",
        Settings { dice: crate::state::DiceMode::Own, ..Settings::with_tables(Tables::Book) },
    );
    let codex = std::sync::Arc::new(crate::codex::Codex::core());
    crate::rules::Sheet::default().apply(&codex, &mut state).unwrap();
    let sitting = Sitting { game: crate::game::Game::start(codex, 1, state), records: Vec::new(), last_move: 0 };
    let sitting = sitting.play("continue 33 | :town | roads book-lair | >Old Mine/15x15/boss/5 gc per level | continue 33 | ? grid = 15 | exit-a 43 1 25");
    assert_eq!(sitting.game.waiting().text, "Old Mine Rooms, 2-5: which room is it?");
    let sitting = sitting.play(">Gallery///rat (by level)");
    assert_eq!(sitting.game.waiting().text, "The card for rat level 1.");
    sitting.play(">/4/1 | :foe flees | :last | > | stairs | ? coins = 5 0 0, prompt = town");
}
