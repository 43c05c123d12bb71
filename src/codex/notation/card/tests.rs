use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

use super::*;

const GLYPHS: [char; 6] = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];

fn name() -> impl Strategy<Value = &'static str> {
    select(vec!["Cudgel", "knee breaker", "Old Man's Grip", "Épée-thrust", "ON GUARD", "Dodge"])
}

fn pair() -> impl Strategy<Value = (Pair, String)> {
    let faces = (1..=6_u8, 1..=6_u8).prop_filter("a card's own doubles", |&faces| faces != (1, 1) && faces != (6, 6));
    (faces, select(vec!["-", "", " ", "&", " & ", "–", ", "]), any::<bool>()).prop_map(|((a, b), between, glyphs)| {
        let face = |face: u8| if glyphs { GLYPHS[usize::from(face - 1)].to_string() } else { face.to_string() };
        (Pair::new(a, b), format!("{}{between}{}", face(a), face(b)))
    })
}

fn damage() -> impl Strategy<Value = (Dice, String)> {
    let spelling = (select(vec!["D", "d"]), select(vec!["", " "]), select(vec!["-", "−", "–"]), any::<bool>());
    let dice = (1..=4_u8, select(vec![Die::D3, Die::D6]), -9..=20);
    (dice, spelling, select(vec!["", " damage", " DMG"])).prop_map(
        |((count, die, plus), (d, space, minus, one), word)| {
            let count_said = if count > 1 || one { count.to_string() } else { String::new() };
            let modifier = match plus {
                0 => String::new(),
                _ => format!("{space}{}{space}{}", if plus < 0 { minus } else { "+" }, i32::abs(plus)),
            };
            (
                Dice { count, die, plus },
                format!("{count_said}{d}{}{modifier}{word}", if die == Die::D3 { 3 } else { 6 }),
            )
        },
    )
}

fn has(faces: Faces) -> Vec<u8> {
    (1..=6).filter(|&face| faces.has(face)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(66), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_manoeuvre_reads_the_same_however_it_is_typed((pair, faces) in pair(), name in name(), (dice, words) in damage()) {
        let read: Manoeuvre = format!("{faces} {name} {words}").parse()?;
        prop_assert_eq!((read.pair, &*read.name, read.damage), (pair, name, dice));
    }

    #[test]
    fn words_after_the_damage_are_kept_or_refused_by_name(
        (_, faces) in pair(),
        (_, words) in damage(),
        rest in select(vec!["and stuns you", "poisons on a 6", "if you are wet"]),
    ) {
        let refusal = format!("{faces} Bite {words} {rest}").parse::<Manoeuvre>().unwrap_err();
        prop_assert!(refusal.0.contains(rest), "{refusal}");
        let kept: Manoeuvre = format!("{faces} Bite {words}, Special: {rest}").parse()?;
        prop_assert_eq!(kept.rider, Script::prose(rest));
    }

    #[test]
    fn an_interrupt_reads_the_same_however_it_is_typed(
        name in name(),
        primary in subsequence(vec![1_u8, 2, 3, 4, 5, 6], 1..=3),
        secondary in subsequence(vec![1_u8, 2, 3, 4, 5, 6], 0..=3),
        (between, plural, shouts) in (select(vec![", ", " and ", " & ", " or ", "/"]), select(vec!["", "s", "'s"]), any::<bool>()),
        (reduction, minus, movement) in (1..=12, select(vec![" -", " − ", ", -"]), any::<bool>()),
    ) {
        let list = |faces: &[u8]| faces.iter().map(|face| format!("{face}{plural}")).collect::<Vec<_>>().join(between);
        let other = if secondary.is_empty() { String::new() } else { format!(" or Secondary {}", list(&secondary)) };
        let rest = format!("on Primary {}{other}{minus}{reduction}{}", list(&primary), if movement { " (movement)" } else { "" });
        let read: Block = format!("{name} {}", if shouts { rest.to_uppercase() } else { rest }).parse()?;
        prop_assert_eq!((&*read.name, has(read.primary), has(read.secondary)), (name, primary, secondary));
        prop_assert_eq!((read.reduction, read.movement), (reduction, movement.then_some(true)));
    }

    #[test]
    fn printed_armour_alternates_primary_and_secondary(faces in prop::collection::vec(1..=6_u8, 1..=4), off in 1..=6) {
        let sets: Vec<_> = faces.chunks(2).map(|set| set.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")).collect();
        let read: Block = format!("Slate Vest {} -{off}", sets.join(" + ")).parse()?;
        let on = |die: usize| (1..=6).filter(|face| faces.iter().skip(die).step_by(2).any(|it| it == face)).collect::<Vec<_>>();
        prop_assert_eq!((has(read.primary), has(read.secondary), read.reduction), (on(0), on(1), off));
    }

    #[test]
    fn any_line_is_read_or_refused_with_a_reason(line in r"([1-7 dD+\-\[\]():⚀⚅éİ]|on |primary |special: |lose 1 HP|\PC){0,24}") {
        let refusals = [line.parse::<Manoeuvre>().err(), line.parse::<Block>().err()];
        prop_assert!(refusals.iter().flatten().all(|refusal| refusal.0.contains('`')), "{refusals:?}");
    }
}
