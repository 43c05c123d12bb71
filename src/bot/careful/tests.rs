//! The bot's choices in set scenes. Every name here is a lie, so only effects and numbers can guide it.

use std::sync::{Arc, LazyLock};

use super::Careful;
use crate::codex::{Codex, Layer, Source, Standard};
use crate::game::{By, Game, Given};
use crate::state::{Settings, State};

const PACK: &str = r#"
[item]
poison = { name = "Poison", kind = "potion", if = "hurt", use = "heal 30 HP" }
elixir = { name = "Elixir", kind = "potion", use = "lose 30 HP" }
lullaby = { name = "Lullaby", kind = "scroll", use = "foes lose 60 HP" }
rags = { name = "Rags", kind = "armour", part = "body", blocks = "primary 1, 2, 3, 4, 5, 6 -6", price = "20 GC", stock = 1 }
plate = { name = "Plate", kind = "armour", part = "body", blocks = "primary 1 -1", price = "900 GC" }

[creature]
kitten = { name = "Kitten", hp = 60, xp = 0, shift = 3, manoeuvres = ["3-3 Purr 2D6+6"], treasure = "nothing" }
dragon = { name = "Dragon", hp = 60, xp = 0, shift = 0, manoeuvres = ["1-2 Blaze 1"], treasure = "nothing" }

[creature.sloth]
name = "Sloth"
hp = 900
shift = 0
manoeuvres = ["1-2 Nap 8"]
prime = "nothing"
mishap = "nothing"
telegraph = { every = 1, multiplier = 3.0 }

[action]
gift = { label = "Accept the gift", if = "here altar", do = "lose 20 HP; get 1 CC" }
doom = { label = "Meet your doom", if = "here altar", do = "get 50 GC" }
pump = { label = "Work the pump", if = "here pump", do = "get 1 GC", repeat = true }

[action.dither]
label = "Dither"
if = "here pump"
repeat = true
do = [{ ask = "Well?", options = [{ label = "Pay", do = "lose 9 HP; remove feature pump" }, { label = "No", do = "No." }] }]
"#;

static CODEX: LazyLock<Arc<Codex>> = LazyLock::new(|| {
    let [core, _] = Layer::core_and_content(Source::bundled());
    let pack = Layer { standard: Standard::Pack, sources: vec![Source::new("lies.toml", PACK)] };
    Arc::new(Codex::load(&[core, pack]).unwrap_or_else(|faults| panic!("{faults}")).0)
});

/// A level 5 adventurer in the entrance, after some edits.
fn scene(edits: &[&str]) -> Game {
    let sheet: crate::rules::Sheet = toml::from_str("level = 5\nmanoeuvres = ['4-3 Lunge D6+4']\nrations = 4").unwrap();
    let mut state = State::new("Wren", Settings::default());
    sheet.apply(&CODEX, &mut state).unwrap();
    let mut game = Game::start(CODEX.clone(), 1, state);
    game.answer(Given::Option("continue".into())).unwrap();
    for edit in ["shaft"].iter().chain(edits) {
        game.answer(Given::Edit(edit.to_string())).unwrap_or_else(|why| panic!("{edit}: {why}"));
    }
    game
}

/// The ids of the bot's next answers.
fn play(game: &mut Game, count: usize) -> String {
    let answer = |_| {
        let given = game.consult(&mut Careful::new(&CODEX, 0)).expect("the bot has an answer");
        let chosen = game.waiting().choices().iter().find(|choice| given == Given::Option(choice.id.clone()));
        let id = chosen.expect("it is one of the options").id.clone();
        game.answer_as(given, By::Bot).unwrap();
        id
    };
    (0..count).map(answer).collect::<Vec<_>>().join(" ")
}

fn next_after(edits: &[&str]) -> String {
    play(&mut scene(edits), 1)
}

#[test]
fn drinks_what_heals_when_the_next_blow_could_kill_and_not_before() {
    assert_eq!(next_after(&["+elixir, poison", "hp 12", "fight kitten"]), "use-poison");
    assert_eq!(next_after(&["+elixir, poison", "hp 30", "fight kitten"]), "attack-kitten");
    assert_eq!(next_after(&["+elixir", "hp 12", "fight kitten"]), "attack-kitten");
}

#[test]
fn goes_for_the_deadlier_foe_first() {
    assert_eq!(next_after(&["fight dragon, kitten"]), "attack-kitten");
}

#[test]
fn keeps_a_scroll_for_a_hard_fight() {
    assert_eq!(next_after(&["+lullaby", "fight kitten"]), "use-lullaby");
    assert_eq!(next_after(&["+lullaby", "fight dragon"]), "attack-dragon");
}

#[test]
fn calls_on_a_god_only_in_need() {
    assert_eq!(next_after(&["favour Nobody 6", "hp 5", "fight kitten"]), "call-nobody");
    assert_eq!(next_after(&["favour Nobody 6", "fight dragon"]), "attack-dragon");
}

#[test]
fn bashes_a_foe_that_is_winding_up() {
    let answers = play(&mut scene(&["fight sloth"]), 4);
    assert!(answers.contains("bash-sloth"), "{answers}");
}

#[test]
fn takes_the_action_that_pays_and_leaves_the_one_that_hurts() {
    let answers = play(&mut scene(&["feature altar"]), 2);
    assert!(answers.starts_with("do-meet-your-doom exit-"), "{answers}");
}

#[test]
fn is_not_caught_by_actions_that_can_be_repeated_for_nothing() {
    assert!(next_after(&["feature pump"]).starts_with("exit-"));
}

#[test]
fn prefers_an_open_exit_to_doors() {
    assert_eq!(next_after(&["exit 1 metal", "exit 3 wooden"]), "exit-b");
    assert_eq!(next_after(&["exit 1 metal", "exit 2 metal", "exit 3 wooden"]), "exit-c");
}

#[test]
fn goes_to_town_when_badly_hurt() {
    assert_eq!(next_after(&["hp 15"]), "town");
    assert!(next_after(&["hp 45"]).starts_with("exit-"));
}

#[test]
fn buys_and_wears_the_better_armour() {
    let mut game = scene(&["+plate, 30gc", "town"]);
    let wears_rags = |game: &Game| game.state().run.pack.worn().any(|(_, thing)| &*thing.item.name == "Rags");
    let answers: Vec<_> = (0..30).map_while(|_| (!wears_rags(&game)).then(|| play(&mut game, 1))).collect();
    assert!(wears_rags(&game), "{answers:?}");
}

#[test]
fn knows_when_death_is_near() {
    let is_near = |edits: &[&str]| Careful::new(&CODEX, 0).is_death_near(&CODEX, scene(edits).state());
    assert!(is_near(&["hp 12"]) && is_near(&["hp 18", "fight kitten"]));
    assert!(!is_near(&["hp 18"]) && !is_near(&["hp 18", "fight dragon"]) && !is_near(&["hp 19", "fight kitten"]));
}
