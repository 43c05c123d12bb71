use super::*;
use crate::codex::Codex;
use crate::codex::notation::{Block, Manoeuvre, Money, Written};
use crate::rules::Occasion;

#[test]
fn a_comma_divides_card_lines_only_where_one_has_ended() {
    let manoeuvres =
        |text| lines::<Written<Manoeuvre>>(text).unwrap().iter().map(|it| it.name.to_string()).collect::<Vec<_>>();
    assert_eq!(manoeuvres("2-4 Nibble 2, 5-3 Spit D6-1; 4, 1 Kick D3"), ["Nibble", "Spit", "Kick"]);
    assert_eq!(manoeuvres("2-4 Nibble D6, special: you itch, badly"), ["Nibble"]);
    let blocks = lines::<Block>("Duck on primary 2, 3 -2, Hide on secondary 1 -1").unwrap();
    assert_eq!(blocks.iter().map(|block| block.reduction).collect::<Vec<_>>(), [2, 1]);
    assert!(lines::<Manoeuvre>("2-4 Nibble D6, 5-3 Spit").unwrap_err().0.starts_with("cannot read `5-3 Spit`"));
}

#[test]
fn treasure_is_taken_as_read_only_when_it_is_a_plain_list() {
    for (words, effects) in [
        ("2D6 SC", "get 2D6 SC"),
        ("D6 gc and 3 sc, 2 LQ pearls, brass key.", "get D6 gc and 3 sc, 2 LQ pearls, brass key"),
        ("get rope", "get rope"),
        ("roll pouch", "roll pouch"),
        ("PT1 -1", "roll PT1 -1"),
        ("None", "nothing"),
    ] {
        assert_eq!(plain_treasure(words).map(|script| script.effects()).as_deref(), Some(effects));
    }
    for words in ["Roll on the pouch table", "a key or a rope", "2D6 SC each", "It has a key.", "lose your way"] {
        assert_eq!(plain_treasure(words), None, "{words}");
    }
}

#[test]
fn an_effect_among_finds_is_no_thing() {
    for (typed, effects) in [
        ("2 pearls, needle, roll PT1 +1", "get 2 pearls, needle; roll PT1 +1"),
        ("BT1 -1, 3gc", "roll BT1 -1; get 3gc"),
        ("roll on pt1+2, roll urns-2, rope", "roll pt1 +2; roll urns-2; get rope"),
        ("rope, lose 2 HP, lock pick +2", "get rope; lose 2 HP; get lock pick +2"),
        ("3gc, fight 2 rat, guard", "get 3gc; fight 2 rat, guard"),
        ("rope, +50 XP", "get rope; gain 50 XP"),
    ] {
        assert_eq!(finds(typed).unwrap().effects(), effects);
    }
    assert!(finds("rope, roll on the pouch table").is_err());
}

#[test]
fn points_with_no_subject_are_the_adventurers_except_in_a_foes_moments() {
    for (typed, effect) in [
        ("Heals 3 HP", "heal 3 HP"),
        ("regain D6+1 hp", "heal D6+1 HP"),
        ("restores 4HP", "heal 4 HP"),
        ("+5 hp", "heal 5 HP"),
        ("-2 HP", "lose 2 HP"),
        ("+10 XP per level", "gain 10 XP per level"),
    ] {
        assert_eq!(outcome_of(Occasion::Use, typed).unwrap().effects(), effect);
        assert_eq!(read_row(typed).unwrap().script.effects(), effect);
        for occasion in [Occasion::Prime, Occasion::Mishap, Occasion::Special] {
            assert!(outcome_of(occasion, typed).unwrap_err().0.contains("say who"), "{typed}");
        }
    }
    assert_eq!(outcome_of(Occasion::Prime, "you regain 2 HP").unwrap().effects(), "heal 2 HP");
}

#[test]
fn a_count_may_have_its_label() {
    assert_eq!(["55", "55 XP", "hp: 55"].map(count), [Ok(55), Ok(55), Ok(55)]);
    assert!(count("x").unwrap_err().0.ends_with("write a whole number"));
}

#[test]
fn a_fault_is_traced_to_its_field() {
    let (card, room) = (Form::Card("imp".into()), Form::Room(BookPage::Maze));
    for (form, typed, field) in [
        (&card, "Imp | 4 | 10 | 1 | Pinch | | | | 2D6 SC", Some(4)),
        (&card, "Imp | | 10", Some(1)),
        (&card, "Imp | 4", None),
        (&room, "Cell | wooden | perhaps | rat", Some(2)),
        (&Form::Purchase, "rope | cheap", Some(1)),
    ] {
        assert_eq!(crate::rules::first_fault(&Codex::core(), form, typed).map(|(field, _)| field), field, "{typed}");
    }
}

#[test]
fn a_bare_price_is_in_gold() {
    let price = |typed| *read_purchase(&Codex::core(), typed).unwrap().unwrap().price.unwrap();
    assert_eq!([price("Idol | 16"), price("Idol | 16sc")], [Money(1600), Money(160)]);
}
