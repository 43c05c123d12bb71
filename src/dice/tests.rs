use super::{Dice, DiceError, Formula, Pair, Stream, faces};

fn draw(stream: &mut Stream, count: usize) -> String {
    (0..count).map(|_| stream.face().to_string()).collect()
}

/// Every save and every seed that players share depends on these faces.
#[test]
fn the_stream_is_pinned() {
    assert_eq!(
        [draw(&mut Stream::new(66, 0), 24), draw(&mut Stream::new(u64::MAX, 1 << 40), 24)],
        ["311113644561242455564226", "454523234261662236221342"]
    );
}

#[test]
fn a_position_takes_up_the_stream_where_it_was_left() {
    let mut stream = Stream::new(7, 0);
    for run in [1, 15, 16, 63, 64, 65] {
        let mut resumed = Stream::new(7, stream.position());
        assert_eq!(draw(&mut resumed, run), draw(&mut stream, run));
    }
}

#[test]
fn faces_come_up_evenly() {
    let (mut stream, mut counts) = (Stream::new(1, 0), [0_i32; 6]);
    (0..60_000).for_each(|_| counts[usize::from(stream.face()) - 1] += 1);
    // Four standard deviations.
    assert!(counts.iter().all(|count| (count - 10_000).abs() < 365), "{counts:?}");
}

#[test]
fn a_d3_halves_a_die_and_a_d66_keeps_its_order() {
    let sum = |dice: &str, faces: &[u8]| dice.parse::<Dice>().unwrap().sum(faces);
    assert_eq!([1, 2, 3, 4, 5, 6].map(|face| sum("D3", &[face])), [1, 1, 2, 2, 3, 3]);
    assert_eq!([sum("2D3", &[2, 5]), sum("2D6", &[2, 5]), sum("D66", &[2, 5]), sum("D66", &[5, 2])], [4, 7, 25, 52]);
}

#[test]
fn sums_are_read_as_people_write_them() {
    let sums =
        [("3D6+5", 8, 23), ("2d3", 2, 6), (" d6 − 2 ", -1, 4), ("7", 7, 7), ("D66", 11, 66), ("100D6", 100, 600)];
    for (text, least, most) in sums {
        let dice: Dice = text.parse().unwrap();
        assert_eq!((dice.least(), dice.most()), (least, most), "{text}");
    }
    for text in ["", "D", "D1", "0D6", "2D66", "D6+", "D6+1+1", "-3"] {
        assert_eq!(text.parse::<Dice>(), Err(DiceError::Unreadable(text.into())));
    }
    for text in ["101D6", "D6+1000001", "99999999999999999999"] {
        assert_eq!(text.parse::<Dice>(), Err(DiceError::TooLarge(text.into())));
    }
}

#[test]
fn faces_are_read_as_people_type_them() {
    for text in ["35", "3 5", "3,5", "3-5", "3–5", "⚂ ⚄"] {
        assert_eq!(faces(text), Some(vec![3, 5]), "{text}");
    }
    assert_eq!(["37", "05", "3+5"].map(faces), [None, None, None]);
}

#[test]
fn pips_do_not_wrap_and_modifiers_stop_at_the_ends_of_a_d66() {
    assert_eq!(Pair::new(1, 6).pips_to(Pair::new(6, 1)), 10);
    let moves = [(16, 1), (21, -1), (12, -5), (65, i32::MAX)];
    assert_eq!(moves.map(|(row, by)| Dice::D66.modify(row, by)), [21, 16, 11, 66]);
}

#[test]
fn a_formula_is_worked_with_the_dice_that_it_is_given() {
    let worked = |text: &str, mut values: &[i32]| {
        let mut throw = |pool: super::Pool| values.split_off(..usize::from(pool.count)).map(<[_]>::to_vec).ok_or(());
        text.parse::<Formula>().unwrap().work(&mut throw).unwrap().to_string()
    };
    assert_eq!(worked("2d8+1d4", &[7, 2, 4]), "2D8 [7 2] + D4 [4] = 13");
    assert_eq!(worked("4d6kh3 − 1", &[6, 5, 1, 3]), "4D6kh3 [6 5 (1) 3] - 1 = 13");
    assert_eq!(worked("4D6dl1", &[2, 2, 2, 3]), "4D6kh3 [(2) 2 2 3] = 7");
    assert_eq!(worked("2d20kl", &[17, 4]), "2D20kl1 [(17) 4] = 4");
    assert_eq!(worked("1+2D6x10", &[3, 4]), "1 + 2D6 [3 4] × 10 = 71");
    assert_eq!(worked("(d% + 1) * 2", &[100]), "(D100 [100] + 1) × 2 = 202");
    assert_eq!(worked("4dF", &[1, -1, 0, 1]), "4DF [+ - 0 +] = 1");
}

#[test]
fn what_only_looks_like_a_formula_is_refused() {
    for text in ["2d6+", "4d6kh5", "3d6!", "2d66", "d0", "0d6", "(2d6", "2d6 3", "2d6x"] {
        assert!(Formula::is_meant(text), "{text}");
        assert!(text.parse::<Formula>().unwrap_err().to_string().contains("is not dice"), "{text}");
    }
    for text in ["101d8", "60d6+60d8", "d10001", "d6x1000001", &"(".repeat(9_999)] {
        assert!(text.parse::<Formula>().unwrap_err().to_string().contains("limit"), "{text}");
    }
    assert_eq!(["d6-traps", "dart", "dfl", "PT1", "12"].map(Formula::is_meant), [false; 5]);
}
