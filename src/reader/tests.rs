use super::*;

fn names() -> Names {
    let mut names = Names::default();
    ["Dyer", "Vat Boy", "Rope Rat"].iter().for_each(|name| names.creatures.add(name, name));
    names.things.add("Bone Whistle", "Bone Whistle");
    names
}

fn effects(script: &Script) -> String {
    script.all_effects().iter().map(|effect| effect.words()).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn reads(voice: Voice, cases: &[(&str, &str)]) {
    for (text, meant) in cases {
        let script = Context::of(&names(), voice).read(text);
        assert_eq!((script.is_understood(), &*effects(&script)), (true, *meant), "{text}");
    }
}

#[test]
fn a_row_gives_its_instructions_and_nothing_for_description() {
    reads(
        Voice::Row,
        &[
            ("Wool drifts along the floor.", ""),
            ("Roll twice on SKT1 -1.", "roll skt1 -1; roll skt1 -1"),
            (
                "A DYER and two ROPE RATS attack. If you survive roll on SKT1.",
                "fight Dyer; fight 2 Rope Rat; roll skt1",
            ),
            ("The CLERK attacks (use DYER stats).", "fight Dyer"),
            ("Roll a D6. 1-2= Lose D3 HP. 3-6= You find 2D6 SC.", "lose D3 HP; get 2D6 SC"),
            ("PC7 or lose 3 HP.", "lose 3 HP"),
            ("Under the mat is a Bone Whistle. Gain 5 XP.", "get Bone Whistle; gain 5 XP"),
            ("The peg is missing its Bone Whistle.", ""),
            ("You find a tin comb on the sill worth D6 SC.", "get Tin comb worth D6 SC"),
            ("On the sill is a tin comb worth D6 SC.", "get Tin comb worth D6 SC"),
        ],
    );
}

#[test]
fn a_card_hurts_the_right_side() {
    reads(
        Voice::Mishap,
        &[
            ("He trips and misses the next round.", "foe loses 1 attack"),
            ("She is scalded for D3 damage.", "foe loses D3 HP"),
        ],
    );
    reads(Voice::Prime, &[("The ladle lands, causing 2 damage.", "lose 2 HP")]);
    reads(Voice::Special, &[("you miss the next round", "lose 1 attack")]);
}

#[test]
fn only_what_is_optional_becomes_a_choice() {
    let is_a_choice = |text| {
        let script = Context::of(&names(), Voice::Row).read(text);
        matches!(script.steps(), [crate::codex::Step::Branch(branch)] if !branch.options.is_empty())
    };
    assert!(is_a_choice("You may dig. If you do roll on SKT1."));
    assert!(!is_a_choice("Before you can turn a DYER attacks."));
    assert!(!is_a_choice("You can duck if you have a shield, otherwise lose 2 HP."));
}

#[test]
fn an_instruction_that_fits_no_rule_is_left_unread_after_what_is_certain() {
    let script = Context::of(&names(), Voice::Row).read("Lose 2 HP. Swap your Shift with the next foe's.");
    assert_eq!((script.is_understood(), &*effects(&script)), (false, "lose 2 HP"));
}

#[test]
fn a_list_of_foes_may_have_counts_and_tables() {
    assert_eq!(
        effects(&foes(&names(), "DYER AND TWO VAT BOYS, L1G").unwrap()),
        "fight Dyer; fight 2 Vat Boy; roll l1g"
    );
}

#[test]
fn a_printed_line_of_a_card_is_read() {
    assert_eq!(cards::manoeuvre("[4][3] - SWAT = D6 -2").unwrap().words(), "4-3 Swat D6-2");
    assert_eq!(cards::manoeuvre("4 3 - ÉPÉE = D6").unwrap().words(), "4-3 Épée D6");
    assert_eq!(cards::manoeuvre("4 3 - Удар = D6").unwrap().words(), "4-3 Удар D6");
    assert!(matches!(cards::interrupt("Scurry on 1s and 6s -1 damage"), Some(cards::Interrupt::OnEitherDie(_))));
}

#[test]
fn words_that_deny_or_price_an_instruction_leave_it_unread() {
    for text in [
        "A pedlar offers you a Bone Whistle for 20 GC.",
        "A magpie takes 2D6 GC from your belt.",
        "Throw 1 GC in the vat to heal 3 HP.",
        "It costs 5 GC to use the hoist.",
        "A slate reads: wages, 4 SC.",
        "You see 9 GC in the vat. You cannot reach them.",
        "You find a Bone Whistle but it crumbles.",
        "There is no need to roll on SKT1.",
        "You must pay 3 GC or fight the DYER.",
        "Lose 1 ration and 1 potion.",
        "Four ROPE RATS attack. Fight two of them.",
        "Roll a D6. On a 2 or 5 lose 1 HP.",
    ] {
        let script = Context::of(&names(), Voice::Row).read(text);
        assert_eq!((script.is_understood(), &*effects(&script)), (false, ""), "{text}");
    }
    assert!(Context::of(&names(), Voice::Mishap).read_whole("It lunges at you for 5 damage but misses.").is_none());
}

#[test]
fn a_phrase_is_read_with_the_words_around_it() {
    reads(
        Voice::Row,
        &[
            ("The steam heals you for 6 HP.", "heal 6 HP"),
            ("If you drop 5 GC in the vat gain 10 XP.", "pay 5 GC; gain 10 XP"),
            ("The hatch can be opened with a Bone Whistle.", ""),
            ("A dead DYER lies here. Roll on SKT1 (+2).", "roll skt1 +2"),
            ("Roll on L4FP and subtract 1 from the roll.", "roll l4fp -1"),
            ("A DYER attacks and goes first.", "ambush Dyer"),
            ("You find 2D6 x10 SC and take 4 fire damage.", "get 2D6x10 SC; lose 4 HP to fire"),
        ],
    );
    reads(
        Voice::Prime,
        &[
            ("She heals herself for 4 HP.", "foe heals 4 HP"),
            ("You miss a turn and it gains +1 Shift next round.", "lose 1 attack; foe +1 shift for 1 round"),
            ("It gets a free hit causing D6 damage.", "lose D6 HP"),
        ],
    );
    reads(Voice::Mishap, &[("The vat tips and you both lose 3 HP.", "lose 3 HP; foe loses 3 HP")]);
}

#[test]
fn a_roll_keeps_its_ranges_and_two_tables_are_a_choice() {
    let branch = |text| match Context::of(&names(), Voice::Row).read(text).steps() {
        [crate::codex::Step::Branch(branch)] => branch.clone(),
        other => panic!("{text}: {other:?}"),
    };
    let ranges = |text| Vec::from_iter(branch(text).cases.iter().map(|case| case.on.to_string()));
    assert_eq!(ranges("Roll a D6. On a 5 or 6 you escape. On a 1 to 4 lose 2 HP."), ["5-6", "1-4"]);
    assert_eq!(ranges("Roll 2D6. If the total is less than 7 lose 2 HP."), ["6-"]);
    let labels = Vec::from_iter(branch("Roll on SKT1 or SKT2.").options.iter().map(|it| it.label.to_string()));
    assert_eq!(labels, ["Roll on SKT1", "Roll on SKT2"]);
}

#[test]
fn an_interrupt_may_be_on_both_dice() {
    for (printed, meant) in [
        ("Apron on Primary and Secondary 6s -4 damage", "Apron on primary 6 or secondary 6 -4"),
        ("Apron on Primary 1s and 2s and Secondary 5s -1 damage", "Apron on primary 1, 2 or secondary 5 -1"),
    ] {
        assert!(
            matches!(cards::interrupt(printed), Some(cards::Interrupt::Read(it)) if it.words() == meant),
            "{printed}"
        );
    }
}

#[test]
fn what_bears_on_a_fight_comes_before_it_and_stays_in_its_case() {
    reads(
        Voice::Row,
        &[
            ("A DYER drops on you. You must fight it at -2 Shift.", "-2 shift for the fight; fight Dyer"),
            ("A DYER throws a jug. Lose 4 HP and then fight.", "lose 4 HP; fight Dyer"),
            ("Roll a D6. 1-3= A DYER. 4-6= A VAT BOY attacks first.", "fight Dyer; ambush Vat Boy"),
            ("You find a tin bath worth 5 SC. This is a large item.", "get Tin bath (large) worth 5 SC"),
            ("Lose 2 HP and 1 Shift for the next combat.", "lose 2 HP; -1 shift for the fight"),
        ],
    );
    reads(Voice::Mishap, &[("The cord snaps in its face. Lose D3 HP.", "foe loses D3 HP")]);
}

/// The words of the rows in this file, shuffled, meet the rules in ways that no row does.
#[test]
fn no_run_of_words_stops_the_reader() {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    let rows = include_str!("tests.rs").split('"').filter(|it| it.starts_with(char::is_uppercase) && it.ends_with('.'));
    let rows: Vec<Vec<_>> = rows.map(|row| row.split(' ').collect()).collect();
    let (names, mut chance) = (names(), rand::rngs::ChaCha8Rng::seed_from_u64(1));
    for _ in 0..1_500 {
        let mut piece = || {
            let row = rows.choose(&mut chance).unwrap();
            let from = chance.random_range(0..row.len());
            row[from..chance.random_range(from..row.len()) + 1].join(" ")
        };
        let text = [piece(), piece(), piece()].join(" ");
        for voice in [Voice::Row, Voice::Prime] {
            let script = Context::of(&names, voice).read(&text);
            assert!(script.unread().iter().all(|words| !words.is_empty()), "{text}");
        }
    }
}

#[test]
fn a_thing_helps_its_owner_unless_it_names_the_enemy() {
    reads(
        Voice::Item,
        &[
            ("+20 HEALTH POINTS", "gain 20 HP"),
            ("1 FREE SWING + 9 DAMAGE", "gain 1 attack; foe loses 9 HP"),
            ("The enemy is -1 Shift for 1 combat.", "foe -1 shift for the fight"),
        ],
    );
}
