use super::*;
use crate::codex::Codex;
use crate::codex::notation::{Block, Manoeuvre, Money, Written};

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
        ("None", "nothing"),
    ] {
        assert_eq!(plain_treasure(words).map(|script| script.effects()).as_deref(), Some(effects));
    }
    for words in
        ["Roll on the pouch table", "a key or a rope", "2D6 SC each", "It has a key.", "PT1 -1", "lose your way"]
    {
        assert_eq!(plain_treasure(words), None, "{words}");
    }
}

#[test]
fn a_fault_is_traced_to_its_field() {
    let (card, room) = (Form::Card("imp".into()), Form::Room(Page::Maze));
    for (form, typed, field) in [
        (&card, "Imp | 4 | 10 | 1 | Pinch | | | | 2D6 SC", Some(4)),
        (&card, "Imp | | 10", Some(1)),
        (&card, "Imp | 4", None),
        (&room, "Cell | wooden | perhaps | rat", Some(2)),
        (&Form::Purchase, "rope | cheap", Some(1)),
    ] {
        assert_eq!(field_at_fault(&Codex::core(), form, typed), field, "{typed}");
    }
}

#[test]
fn a_bare_price_is_in_gold() {
    let price = |typed| *read_purchase(&Codex::core(), typed).unwrap().unwrap().price.unwrap();
    assert_eq!([price("Idol | 16"), price("Idol | 16sc")], [Money(1600), Money(160)]);
}
