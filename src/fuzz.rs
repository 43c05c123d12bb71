//! What the fuzzer feeds. None of these may panic or hang, whatever the text. `fuzz/README.md` says how to run it.

use std::sync::{Arc, LazyLock};

use crate::codex::{Bundled, Codex, Id, Layer, Source, Standard};
use crate::dice::Formula;
use crate::game::{Game, Given, Line, Record};
use crate::proof::Proof;
use crate::reader::{Context, Names, Voice, cards};
use crate::review::{Filter, Span};
use crate::rules::Sheet;
use crate::state::{Settings, State, Tables};

/// A pack, as `check` reads it.
pub fn pack(text: &str) {
    let [core, _] = Layer::core_and_content(Source::bundled());
    let mine = |standard| Layer { standard, sources: vec![Source::new("mine.toml", text.to_owned())] };
    Codex::unchecked(Bundled::Core, &[mine(Standard::Book)]);
    match Codex::load(&[core, mine(Standard::Pack)]) {
        Ok((codex, _)) => {
            codex.lairs.keys().flat_map(|id| Proof::of(&codex, id, 8).faults).for_each(|it| drop(it.to_string()))
        }
        Err(faults) => drop(faults.to_string()),
    }
}

/// The words of a book's row or card. Whatever is read must be written to the book pack, and read back.
pub fn reader(text: &str) {
    let mut names = Names::default();
    names.creatures.add("Cave Rat", "Cave Rat");
    for voice in [Voice::Row, Voice::Prime] {
        let script = Context::of(&names, voice).read(text);
        let written = serde_json::to_value(&script).expect("a script can be written");
        serde_json::from_value::<crate::codex::Script>(written).expect("and read back");
    }
    std::hint::black_box(&(cards::manoeuvre(text), cards::interrupt(text), cards::treasure(&names, text)));
}

/// A file to import. Its first line is its name.
pub fn import(text: &str) {
    static BOOK: LazyLock<Codex> = LazyLock::new(|| Codex::of_book(Vec::new()).0);
    let (name, text) = text.split_once('\n').unwrap_or(("pasted", text));
    crate::import::rehearse(&Source::new(name, text.to_owned()), &BOOK);
}

/// Lines typed in play: edits, forms, dice and a lair's commands.
pub fn typing(text: &str) {
    static GAMES: LazyLock<[Game; 2]> = LazyLock::new(|| {
        [(Codex::core(), Tables::Book), (Codex::bundled(), Tables::Bundled)].map(|(codex, tables)| {
            let mut state = State::new("Wren", Settings::with_tables(tables));
            Sheet::default().apply(&codex, &mut state).expect("a blank sheet will do");
            if tables == Tables::Bundled {
                state.set_out_for(Id::of("manor"));
            }
            let mut game = Game::start(Arc::new(codex), 1, state);
            game.answer(Given::Option("continue".into())).expect("it is at a threshold");
            game
        })
    });
    let mut game = GAMES[usize::from(text.starts_with('\n'))].clone();
    for line in text.lines().take(12) {
        let given = match line.strip_prefix(':').map(Line::command) {
            Some(Ok(Line::Answer(given))) => Some(given),
            Some(_) => None,
            None => game.waiting().read(line).ok(),
        };
        std::hint::black_box(&given.map(|given| game.answer(given)));
        assert!(game.state().is_sound(), "it could not be saved after `{line}`");
    }
}

/// The short notations of the command line, and a line of a history.
pub fn notation(text: &str) {
    std::hint::black_box(&(
        text.parse::<Formula>(),
        text.parse::<Filter>(),
        text.parse::<Span<u32>>(),
        serde_json::from_str::<Record>(text),
    ));
}

#[test]
fn whatever_the_fuzzer_has_found_stays_mended() {
    let targets = [
        ("pack", pack as fn(&str)),
        ("reader", reader),
        ("import", import),
        ("typing", typing),
        ("notation", notation),
    ];
    for (name, target) in targets {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/fuzz").join(name);
        for file in folder.read_dir().unwrap() {
            target(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        }
    }
}
