//! Nothing that a player can type makes a parser panic or hang, and whatever is read survives being saved.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::codex::notation::{Block, Bonus, Condition, Effect, Exits, Manoeuvre, Money, Test, Written};
use crate::codex::{Item, Range, Script, Special, Step};
use crate::dice::Dice;
use crate::game::{Game, Given};
use crate::rules::{Sheet, edit, paper};
use crate::state::{Settings, State, Tables};

const WORDS: &str = "lose gain heal get pay roll fight ambush foe foes loses steals performs set add to from for the \
    a an each round rounds attack attacks level good per depth hp HP xp shift damage block favour with any god rat rope \
    ration different has here not and or is >= < = on primary secondary (movement) (large) uses locked one slab random \
    D6 2D6 D3 D66 100D6 101D6 0 1 2 3 6 4-3 1-1 66 +1 -1 -2 255 256 65536 1000000 +1000000 -1000000 2147483648 \
    GC 5sc PC9 in [ ] ( ) ; , . | + - % x 3x3 north on off [die] Tonic é 龍 İ ß ⚂ − \u{a0} \u{301}";

/// Runs of the notations' own words, which get much further than random characters do, and those too.
fn typing() -> impl Strategy<Value = String> {
    let word = prop::sample::select(WORDS.split(' ').collect::<Vec<_>>());
    let gap = prop::sample::select(&[" ", " ", " ", " ", "", "  "][..]);
    let words =
        prop::collection::vec((word, gap), 0..8).prop_map(|it| it.into_iter().flat_map(<[_; 2]>::from).collect());
    let opening = prop::sample::select(&["", "get ", "fight ", "lose ", "4-3 Jab D6 ", "Dust. [get ", "foe "][..]);
    prop_oneof![6 => (opening, words).prop_map(|(opening, words): (_, String)| format!("{opening}{words}")), 1 => "\\PC{0,24}"]
}

/// Scripts as a pack would hold them, in JSON for want of a builder of TOML.
fn script() -> impl Strategy<Value = serde_json::Value> {
    use serde_json::json;
    let line =
        typing().prop_map(|line| if line.parse::<Script>().is_ok() { json!(line) } else { json!({ "say": line }) });
    line.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(|steps| json!(steps)),
            (inner.clone(), inner.clone())
                .prop_map(|(a, b)| json!({ "if": "hurt", "test": "PC9", "then": a, "else": b })),
            (typing(), inner)
                .prop_map(|(words, it)| json!({ "ask": words, "options": [{ "label": words, "do": it }] })),
        ]
    })
}

fn assert_survives_saving<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct File<T> {
        value: T,
    }
    let file = File { value };
    assert_eq!(super::through_toml(&file), file);
}

fn if_read_survives_saving<T: Serialize + DeserializeOwned + PartialEq + Debug, E>(read: Result<T, E>) {
    if let Ok(value) = read {
        assert_survives_saving(value);
    }
}

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(66), failure_persistence: None, ..Config::default() }
}

/// An answer either leaves a game that can be saved, or is refused with a reason and changes nothing.
fn answer_and_save(start: &Game, given: Given) {
    let mut game = start.clone();
    match game.answer(given) {
        Ok(()) => assert_survives_saving(game.state().clone()),
        Err(refusal) => assert!(game.saved() == start.saved() && !refusal.0.is_empty()),
    }
}

/// A book campaign in its entrance, and then in a fight.
fn book_games() -> &'static [Game; 2] {
    static GAMES: std::sync::LazyLock<[Game; 2]> = std::sync::LazyLock::new(|| {
        let codex = std::sync::Arc::new(crate::codex::Codex::core());
        let mut state = State::new("Wren", Settings { tables: Tables::Book, ..Settings::default() });
        Sheet::default().apply(&codex, &mut state).unwrap();
        let mut exploring = Game::start(codex, 1, state);
        exploring.answer(Given::Option("continue".into())).unwrap();
        let mut fighting = exploring.clone();
        fighting.answer(Given::Edit("fight Ogre 14 HP".into())).unwrap();
        [exploring, fighting]
    });
    &GAMES
}

proptest! {
    #![proptest_config(cases(2_500))]

    #[test]
    fn dice_read_back_as_they_are_shown(text in "[0-9]{0,3} ?[dD]?(3|6|66|8)? ?[+−-]? ?[0-9]{0,8}") {
        if let Ok(dice) = text.parse::<Dice>() {
            prop_assert_eq!(dice.to_string().parse(), Ok(dice));
            prop_assert!(dice.least() <= dice.most());
        }
    }

    #[test]
    fn whatever_a_notation_reads_survives_saving(text in typing()) {
        if_read_survives_saving(text.parse::<Written<Dice>>());
        if_read_survives_saving(text.parse::<Written<Condition>>());
        if_read_survives_saving(text.parse::<Written<Test>>());
        if_read_survives_saving(text.parse::<Written<Bonus>>());
        if_read_survives_saving(text.parse::<Written<Exits>>());
        if_read_survives_saving(text.parse::<Written<Money>>());
        if_read_survives_saving(text.parse::<Written<Manoeuvre>>());
        if_read_survives_saving(text.parse::<Written<Block>>());
        if_read_survives_saving(text.parse::<Written<Effect>>().map(|it| Script::from_iter([Step::Do(it)])));
        if_read_survives_saving(text.parse::<Script>());
        if_read_survives_saving(text.parse::<Special>());
        if_read_survives_saving(Item::described(&text, |_| None));
        for dice in [Dice::D66, Dice::TWO_D6] {
            prop_assert!(Range::parse(&text, dice).ok().is_none_or(|range| range.low <= range.high));
        }
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn branching_scripts_survive_saving(json in script()) {
        assert_survives_saving(serde_json::from_value::<Script>(json).unwrap());
    }

    #[test]
    fn whatever_a_form_reads_survives_saving(text in typing(), field in 0..11_usize) {
        let in_field = |lead: &str| format!("{lead}{}{text}", "|".repeat(field));
        if_read_survives_saving(paper::outcome(&text));
        if_read_survives_saving(paper::read_room(&in_field("")).map(|room| room.script));
        paper::read_card(&in_field("Ogre | 14 "), "Ogre").into_iter().flatten().for_each(assert_survives_saving);
        let mut state = State::default();
        if Sheet::from_form(&in_field(""), &"Wren".into()).and_then(|it| it.apply(book_games()[0].codex(), &mut state)).is_ok() {
            assert_survives_saving(state);
        }
    }

    #[test]
    fn an_edit_is_made_or_refused_whole(
        command in prop::sample::select(edit::COMMANDS.iter().map(|command| command.0).collect::<Vec<_>>()),
        figure in prop::sample::select(WORDS.split(' ').filter(|it| it.contains(char::is_numeric)).collect::<Vec<_>>()),
        text in typing(),
        fighting in 0..2_usize,
    ) {
        for edit in [format!("{command} {figure}"), format!("{command} {text}"), text] {
            answer_and_save(&book_games()[fighting], Given::Edit(edit));
        }
    }
}

#[test]
fn long_and_deeply_bracketed_text_is_read_without_recursion() {
    for text in
        ["[".repeat(50_000) + &"]".repeat(50_000), "not ".repeat(20_000), "1gc ".repeat(2_000), "(".repeat(50_000)]
    {
        let read =
            [text.parse::<Script>().is_ok(), text.parse::<Condition>().is_ok(), text.parse::<Manoeuvre>().is_ok()];
        assert_eq!(read, [false; 3]);
    }
}
