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
