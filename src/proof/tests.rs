//! Each kind of fault is planted in the manual's example, and must be found.

use super::{Access, MOST_STATES, Proof};
use crate::codex::Id;
use crate::rules::lair::tests::load;

fn example() -> &'static str {
    include_str!("../../docs/lairs.md").split("```toml").nth(1).unwrap().split("```").next().unwrap()
}

/// The faults of the example once it has been changed, each with the text of its line.
fn faults(changes: &[(&str, &str)]) -> Vec<(String, String)> {
    let text = changes.iter().fold(example().to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    });
    let faults =
        load(&text).map_or_else(|faults| faults.0, |codex| Proof::of(&codex, &Id::of("mill"), MOST_STATES).faults);
    assert!(faults.iter().all(|fault| fault.file == "lair.toml"));
    faults.into_iter().map(|fault| (fault.message, text.lines().nth(fault.line - 1).unwrap().to_owned())).collect()
}

#[track_caller]
fn finds(changes: &[(&str, &str)], message: &str, line: &str) {
    let faults = faults(changes);
    assert!(faults.iter().any(|fault| fault.0.contains(message) && fault.1.contains(line)), "{faults:#?}");
}

const NO_LANTERN: (&str, &str) = ("start = \"yard\"", "start = \"yard\"\nleave_pack = true");
const OFFICE: &str = "exits = { west = \"mill-floor\" }";

#[test]
fn the_manuals_example_is_fair() {
    let codex = load(example()).unwrap();
    let proof = Proof::of(&codex, &Id::of("mill"), MOST_STATES);
    assert!(proof.is_complete && proof.faults.is_empty(), "{:?}", proof.faults);
    let lengths: Vec<_> = proof.endings.iter().map(|(.., moves)| moves.as_ref().unwrap().len()).collect();
    assert_eq!(lengths, [11, 1]);
    let access: Vec<_> = proof.places.iter().map(|(_, access)| *access).collect();
    assert_eq!(access, [[Access::Reachable; 3].as_slice(), &[Access::Conditional; 2]].concat());
    assert_eq!(faults(&[NO_LANTERN]), []);
}

#[test]
fn a_search_that_meets_its_limit_is_never_a_pass() {
    let codex = load(example()).unwrap();
    let proof = Proof::of(&codex, &Id::of("mill"), 5);
    assert!(!proof.is_complete);
    assert_eq!(proof.faults.iter().map(|it| it.message.contains("not proved")).collect::<Vec<_>>(), [true]);
}

#[test]
fn an_ending_that_another_always_comes_before() {
    finds(&[("if = \"has ledger\"\nvictory", "victory")], "`empty-handed` cannot be reached", "ending.empty-handed");
}

#[test]
fn a_place_that_nothing_leads_to() {
    finds(&[("up = \"loft\", ", "")], "`loft` cannot be reached", "place.loft");
}

#[test]
fn a_dead_end_is_shown_by_its_moves_unless_it_is_declared() {
    let greedy = ("person = true", "person = true\ngifts.key = \"It swallows it. [set mill-fed]\"");
    let moves = "go north, go down, open tin, take small key, go up, go south, use small key on grey cat";
    finds(&[greedy], &format!("no way to a victory after: {moves}"), "[lair.mill]");
    assert_eq!(faults(&[greedy, ("start = \"yard\"", "start = \"yard\"\nunwinnable_if = \"mill-fed\"")]), []);
}

#[test]
fn a_dead_end_that_only_bad_luck_leads_to() {
    let fumble = "text = \"Floury.\", on.take = { test = \"1 in 6\", then = \"move key to nowhere\" }";
    finds(&[("text = \"Floury.\"", fumble)], "take small key (if the dice allow)", "[lair.mill]");
}

#[test]
fn a_counter_is_followed_as_far_as_it_is_tested() {
    let knocking =
        ("opens_if = \"mill-unlocked\"", "opens_if = \"mill-unlocked and knocks = 3\"\non.touch = \"add 1 to knocks\"");
    finds(
        &[knocking],
        "after: go north, touch iron door, touch iron door, touch iron door, touch iron door",
        "[lair.mill]",
    );
}

#[test]
fn a_clock_is_followed_round_its_period() {
    let prowls = "person = true\nclock = { every = 9, beats = [{ to = \"loft\" }, { to = \"yard\" }] }";
    finds(&[("person = true", prowls)], "`cat` is marked", "{cat}");
}

#[test]
fn a_key_or_a_light_that_is_locked_behind_itself() {
    let message = "`unlock-the-door` is locked behind itself: it needs thing key, which needs place office";
    finds(&[("in = \"tin\"", "in = \"office\"")], message, "combination.unlock-the-door");
    finds(
        &[NO_LANTERN, ("in = \"loft\"", "in = \"wheel-pit\"")],
        "locked behind itself: it needs a light",
        "place.mill-floor",
    );
}

#[test]
fn a_combination_that_can_never_be_made() {
    finds(&[("in = \"tin\", ", "")], "can never be made", "combination.unlock-the-door");
}

#[test]
fn an_exit_with_no_opposite_unless_it_is_one_way() {
    finds(
        &[(OFFICE, "exits = { west = \"mill-floor\", down = \"wheel-pit\" }")],
        "no exit up back",
        "down = \"wheel-pit\"",
    );
    assert_eq!(
        faults(&[(OFFICE, "exits = { west = \"mill-floor\", down = { to = \"wheel-pit\", one_way = true } }")]),
        []
    );
}

#[test]
fn routes_that_break_the_rules_of_roads() {
    let hidden =
        [(OFFICE, "exits.west = { to = \"mill-floor\", hidden = true }"), ("lock = \"door\"", "hidden = true")];
    finds(&hidden, "is hidden", "exits.west");
    finds(
        &[("opens_if = \"mill-unlocked\"", "opens_if = \"mill-unlocked and level >= 2\"")],
        "asks for a level",
        "east",
    );
    finds(&[("in = \"mill-floor\"", "in = \"loft\"")], "cannot be examined", "east");
    let shed = "exits = { west = \"mill-floor\", south = \"shed\" }\n[lair.mill.place.shed]\nname = \"Shed\"\nexits.west = \"sty\"\n[lair.mill.place.sty]\nname = \"Sty\"";
    finds(&[(OFFICE, shed)], "want the same square", "place.sty");
}

#[test]
fn a_direction_in_prose_that_leads_nowhere() {
    finds(&[("One stool,", "A door leads north. One stool,")], "names the north", "A door leads north");
}

#[test]
fn a_marked_noun_with_nothing_in_reach() {
    finds(&[("One stool,", "One {stool},")], "`stool` is marked", "One {stool}");
    finds(&[("The {door} is locked.", "The {padlock} holds.")], "`padlock` is marked", "{padlock}");
    finds(&[("Flour, and", "A {lamp}, and")], "take horn lamp, go down, go south, drop horn lamp", "A {lamp}");
}

#[test]
fn things_that_cannot_be_told_apart() {
    finds(&[("ledger = {", "spare = { name = \"key\", in = \"loft\" }\nledger = {")], "no word of its own", "spare");
    finds(
        &[("ledger = {", "spare = { name = \"Small Key\", in = \"loft\" }\nledger = {")],
        "duplicate of `key`",
        "spare",
    );
}

#[test]
fn a_flag_that_is_read_and_never_set() {
    finds(&[("if = \"has key\"", "if = \"mill-stroked\"")], "`mill-stroked` and never sets it", "mill-stroked");
}

#[test]
fn a_reward_that_can_be_earned_twice_unless_it_is_guarded() {
    let reading = "on.read = \"Every sack is a pound light.\"";
    finds(&[(reading, "on.read = \"gain 1 XP\"")], "earned again and again", "ledger = {");
    finds(&[("text = \"It rattles.\"", "on.open = \"get 1 SC\"")], "go north, go down, open tin", "tin = {");
    assert_eq!(faults(&[(reading, "on.read = { if = \"not read\", then = \"set read; gain 1 XP\" }")]), []);
}

#[test]
fn a_name_that_the_lair_does_not_have() {
    finds(&[("up = \"loft\"", "up = \"lofts\"")], "no place `lofts`", "lofts");
    finds(&[("[set mill-unlocked]", "[set mill-unlocked; move kat to loft]")], "no thing `kat`", "kat");
}

#[test]
fn the_graph_joins_each_puzzle_to_what_it_needs_and_gives() {
    let codex = load(example()).unwrap();
    let graph = super::graph(&codex, &codex.lairs[&crate::codex::Id::of("mill")]);
    let edges = [
        ("thing key", "unlock-the-door"),
        ("unlock-the-door", "flag mill-unlocked"),
        ("flag mill-unlocked", "place office"),
    ];
    assert!(edges.iter().all(|(from, to)| graph.contains(&format!("\"{from}\" -> \"{to}\";"))), "{graph}");
    assert!(!graph.contains("\"place office\" -> \"place mill-floor\""));
}

#[test]
fn a_roll_that_may_be_made_again_is_no_dead_end() {
    let gods = (1..=7).map(|nth| format!("[god.g{nth}]\nname = 'G{nth}'\n")).collect::<String>();
    let table = "[table.mood]\ndice = 'D6'\nrows = { 1-5 = 'nothing', 6 = { if = 'level >= 9', do = 'nothing' } }";
    let lair = |effect| {
        format!(
            "[lair.hut]\nname = 'Hut'\nstart = 'a'\n[lair.hut.place.a]\nname = 'A'\ntext = 'Bare.'\nexits = {{ south = 'town' }}\n\
             actions = [{{ label = 'Sit', do = '{effect}; set sat' }}]\n\
             [lair.hut.ending.sat]\nname = 'Sat'\nif = 'sat'\nvictory = true\n[lair.hut.ending.left]\nname = 'Left'\n{gods}{table}"
        )
    };
    for effect in ["roll mood", "lose 1 favour with a random god"] {
        let codex = load(&lair(effect)).unwrap_or_else(|faults| panic!("{faults}"));
        let faults = Proof::of(&codex, &Id::of("hut"), MOST_STATES).faults;
        assert!(faults.is_empty(), "{effect}: {faults:?}");
    }
}
