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
    finds(&[("if = \"has ledger\"\nvictory", "victory")], "`audited` comes first", "ending.audited");
}

#[test]
fn a_place_that_nothing_leads_to() {
    finds(&[("up = \"loft\", ", "")], "`loft` cannot be reached", "place.loft");
}

#[test]
fn a_dead_end_is_shown_by_its_moves_unless_it_is_declared() {
    let greedy = ("person = true", "person = true\ngifts.key = \"It swallows it. [set mill-fed]\"");
    let moves = "go north, go down, open tin, take small key, go up, go south, use small key on grey cat";
    finds(&[greedy], &format!("no way to a victory after: {moves}"), "gifts.key");
    assert_eq!(faults(&[greedy, ("start = \"yard\"", "start = \"yard\"\nunwinnable_if = \"mill-fed\"")]), []);
}

#[test]
fn a_dead_end_that_only_bad_luck_leads_to() {
    let fumble = "text = \"Floury.\", on.take = { test = \"1 in 6\", then = \"move key to nowhere\" }";
    finds(&[("text = \"Floury.\"", fumble)], "take small key (if the dice allow)", "on.take");
}

#[test]
fn a_counter_is_followed_as_far_as_it_is_tested() {
    let knocking =
        ("opens_if = \"mill-unlocked\"", "opens_if = \"mill-unlocked and knocks = 3\"\non.touch = \"add 1 to knocks\"");
    finds(
        &[knocking],
        "after: go north, touch iron door, touch iron door, touch iron door, touch iron door",
        "on.touch",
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
    finds(&[("One stool,", "One {desk},")], "`desk` is marked", "One {desk}");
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

/// The first fault is the one that an author reads.
#[track_caller]
fn blames(changes: &[(&str, &str)], message: &str, line: &str) {
    let faults = faults(changes);
    assert!(faults.first().is_some_and(|fault| fault.0.contains(message) && fault.1.contains(line)), "{faults:#?}");
}

const LEDGER: &str = "ledger = { name = \"ledger\", in = \"office\",";
const LOFT: &str = "floor = \"Loft\"";

#[test]
fn the_cause_comes_first_and_at_its_own_line() {
    blames(
        &[(LEDGER, &format!("{LEDGER} fixed = true,"))],
        "`ledger` cannot be taken, as it is `fixed`",
        "fixed = true",
    );
    blames(&[(", south = \"town\"", "")], "there is no way out", "exits = { north");
    blames(&[("victory = true", "")], "no ending is a victory", "ending.audited");
    blames(&[(LEDGER, "ledger = { name = \"ledger\",")], "`ledger` is never placed", "ledger = {");
    blames(
        &[("[lair.mill.ending.audited]", "[lair.mill.ending.fled]\nname = \"Fled\"\n[lair.mill.ending.audited]")],
        "`fled` comes first",
        "ending.fled",
    );
    blames(&[(OFFICE, "")], "no exit west back", "east = { to = \"office\"");
    assert_eq!(faults(&[(", south = \"town\"", "")]).len(), 1);
}

#[test]
fn a_quest_that_cannot_finish_unless_it_is_meant_for_the_dungeon() {
    let until = "until = \"has ledger\"";
    blames(&[(until, "until = \"key in office\"")], "can never be finished", "key in office");
    assert_eq!(faults(&[(until, "until = \"depth >= 3\"")]), []);
}

#[test]
fn an_essential_thing_that_no_prose_mentions() {
    blames(
        &[("A {tin} is wedged in the great wheel.", "The great wheel is still.")],
        "`tin`, which is scenery that no prose",
        "tin = {",
    );
}

#[test]
fn an_essential_topic_that_nothing_hints_at() {
    let kept =
        [("in = \"tin\", ", ""), ("person = true", "person = true\ntopics.\"herring, kippers\" = \"move key to you\"")];
    let unused = ("uses_up = [\"key\"]", "");
    finds(&[kept[0], kept[1], unused], "about `herring`, and nothing hints at it", "topics.");
    let hinted = ("It looks down.", "It smells of kippers.");
    assert_eq!(faults(&[kept[0], kept[1], unused, hinted]), []);
}

#[test]
fn harm_or_a_fight_that_the_lairs_level_is_unlikely_to_survive() {
    let ogre =
        "[creature.ogre]\nname = 'Ogre'\nhp = 60\nxp = 1\nshift = 4\nmanoeuvres = ['3-3 Club D6+6']\n[lair.mill.thing]";
    let (fall, fight) = (format!("{OFFICE}\ndo = \"lose 4D6 HP\""), format!("{OFFICE}\ndo = \"fight ogre\""));
    blames(&[(OFFICE, &fall)], "level 1 lives through the safest way", "place.office");
    blames(&[(OFFICE, &fight), ("[lair.mill.thing]", ogre)], "in 0% of tries", "place.office");
    assert_eq!(faults(&[(OFFICE, &fall), ("start = \"yard\"", "start = \"yard\"\nlevel = 4")]), []);
    // Neither wound would kill alone, and the potion is at the gate.
    let (first, second) = (format!("{OFFICE}\ndo = \"lose 6 HP\""), format!("{LOFT}\ndo = \"lose 6 HP\""));
    blames(&[NO_LANTERN, (OFFICE, &first), (LOFT, &second)], "lives through the safest way", "[lair.mill.place");
    // With the lantern, nobody need go up to the loft.
    assert_eq!(faults(&[(LOFT, &format!("{LOFT}\ndo = \"lose 9 HP\"")), (OFFICE, &first)]), []);
}

#[test]
fn a_light_that_is_only_assumed_from_the_starting_kit() {
    blames(&[("light = true, switch = true, ", "")], "the only one is the starting kit's", "dark = true");
}

#[test]
fn a_light_that_burns_out_is_a_dead_end_without_fuel() {
    let burns = ("light = true,", "light = true, burns = 9,");
    finds(&[NO_LANTERN, burns], "no way to a victory", "");
    let cask = ("ledger = {", "cask = { name = \"cask\", in = \"loft\", fixed = true }\nledger = {");
    assert_eq!(faults(&[NO_LANTERN, (burns.0, "light = true, burns = 9, fuel = \"cask\","), cask]), []);
}

#[test]
fn any_noun_that_nothing_answers_to_unless_it_is_waved_through() {
    let anvil = ("One stool,", "An anvil, one stool,");
    blames(&[anvil], "nothing in reach answers to `anvil`", "An anvil");
    blames(&[("It rattles.", "It has a dented lid.")], "`lid`", "dented lid");
    blames(&[("The {door} is locked.", "A padlock holds it.")], "`padlock`", "A padlock");
    for mended in ["ignore = [\"anvil\"]", "scenery.anvil = \"Heavy.\""] {
        let text = "scenery = { stool = \"Still warm.\", weights = \"One set is for buying, and one for selling.\" }";
        assert_eq!(faults(&[anvil, (text, &format!("scenery.\"stool, weights\" = \"Worn.\"\n{mended}"))]), []);
    }
}

#[test]
fn the_nouns_of_a_sentence_are_those_that_are_there() {
    let cases = [
        ("Steps go down to the south, and the damp comes up them.", "steps"),
        ("The river has left the wine racks bearded with mud.", "river, wine racks, mud"),
        ("Moss furs the pews.", "moss, pews"),
        ("A thick cable runs west.", "cable"),
        ("The generator hums like a hive, and has no keyhole.", "generator"),
        ("\"Mind the anvil,\" says Widow Marl. You rub your sleeve.", ""),
        ("A {brass lamp} stands on a hook.", "hook"),
    ];
    for (prose, nouns) in cases {
        let found: Vec<_> = super::nouns::phrases(prose).into_iter().map(|it| it.nouns.join(" ")).collect();
        assert_eq!(found.join(", "), nouns, "{prose}");
    }
}

#[test]
fn stairs_and_places_in_view_need_their_exits() {
    let stairs = ("One stool,", "Stairs climb west. One stool,");
    finds(&[stairs], "has a way up, but no exit does", "Stairs climb");
    let also = faults(&[stairs, (OFFICE, "exits.west = { to = \"mill-floor\", also = \"up\" }")]);
    assert!(also.iter().all(|fault| !fault.0.contains("a way up")), "{also:?}");
    finds(
        &[("One stool,", "You can see the loft. One stool,")],
        "names `loft`, but no exit leads there",
        "see the loft",
    );
}

#[test]
fn advice_and_each_description_with_the_way_to_it() {
    let busy = example()
        .replace("text = \"Flour, and the tracks of mice.\"", "text = [{ if = \"mill-unlocked\", then = \"Quiet.\", else = \"Flour.\" }]")
        .replace("until = \"has ledger\"", "until = \"mill-unlocked\"")
        .replace("tin = { name = \"tin\",", "moth = { name = \"moth\", in = \"loft\", clock = { every = 2, beats = [{ to = \"yard\" }] } }\ntin = { name = \"tin\",");
    let codex = load(&busy).unwrap();
    let proof = Proof::of(&codex, &Id::of("mill"), MOST_STATES);
    let advice: Vec<_> = proof.advice.iter().map(|it| format!("{:?} {}", it.kind, it.about)).collect();
    let expected = [
        "FewWrongTries unlock-the-door",
        "OneWording unlock-the-door",
        "SmallEvent mill-unlocked",
        "UnreadClock moth",
        "IdlePerson cat",
    ];
    assert_eq!(advice, expected);
    let loft = &proof.looks.iter().find(|(id, _)| ***id == *"loft").unwrap().1;
    let looks: Vec<_> = loft.iter().map(|look| (&*look.text, look.commands.len())).collect();
    assert_eq!(looks, [("Flour.", 2), ("Quiet.", 7)]);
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

#[test]
fn a_lair_that_is_fair_only_to_the_mighty() {
    let gated = ("uses_up = [\"key\"]", "uses_up = [\"key\"]\nif = \"level >= 9\"");
    finds(&[gated], "an adventurer of level 1 has no way to a victory", "level >= 9");
    let weighs = format!("{OFFICE}\ndo = [{{ if = \"hp < 20\", then = \"lose 30 HP\" }}]");
    finds(&[(OFFICE, &weighs)], "lives through the safest way to a victory in 0%", "place.office");
}

#[test]
fn a_clue_that_lies_behind_its_own_puzzle() {
    let late = [("A {tin} is wedged in the great wheel.", "A wheel."), ("Still warm.", "The tin stood on it.")];
    finds(&late, "`tin`, which is scenery that no prose mentions in time", "tin = ");
}

#[test]
fn a_fixed_key_is_named_before_what_follows_from_it() {
    let faults = faults(&[("in = \"tin\",", "in = \"tin\", fixed = true,")]);
    assert!(faults[0].0.contains("`key` cannot be taken") && faults[0].1.contains("fixed"), "{faults:#?}");
}

#[test]
fn everyday_nouns_are_audited_with_capitals_and_on_arrival() {
    let arrival = format!("{OFFICE}\ndo = \"A book falls from a beam, and an Anvil after it.\"");
    ["book", "beam", "anvil"].iter().for_each(|noun| finds(&[(OFFICE, &arrival)], &format!("`{noun}`"), "falls"));
}
