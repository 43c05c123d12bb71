use std::fs;

use super::*;
use crate::codex::{Id, Section, Slot};
use crate::rules::{BookPage, Form, Occasion, paper};
use crate::text::Topic;

const GUARD: &str = "Gate Guard | 8 | 20 | 1 | 4-3 Cudgel D6-1; 25 Kick d3 special: you trip | Duck on primary 2, 3 -2 \
                     | He calls for help | foe loses 2 HP | get 2D6 sc | 2 | humanoid | wind-up 3 x1.5; boss";

struct Shelved {
    store: Store,
    _folder: tempfile::TempDir,
}

impl Shelved {
    fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::at(Some(folder.path().to_owned())).unwrap();
        fs::create_dir(store.book_folder()).unwrap();
        fs::write(store.book_folder().join("mine.toml"), text).unwrap();
        Self { store, _folder: folder }
    }

    fn learn(&self, form: &Form, typed: &str) {
        self.store.book().learn(&Codex::core(), form, typed).unwrap();
    }

    /// From the files, as another campaign would.
    fn recall(&self, form: &Form) -> Option<String> {
        let book = self.store.book();
        assert_eq!(book.complaint(), None);
        book.recall(form).map(|filled| filled.to_string())
    }

    fn complete(&self, typed: &str) -> Vec<String> {
        let names = self.store.book().known(Topic::Creatures).into_iter().map(|known| known.name);
        completion::complete(names, typed).into_iter().map(|completion| completion.line).collect()
    }

    /// Opens an entry's form, and types one thing in place of another.
    fn correct(&self, section: Section, id: &str, result: Option<i32>, [from, to]: [&str; 2]) -> Result<()> {
        let (mut book, subject) = (self.store.book(), BookEntry { section, id: Id::of(id), result });
        let (_, shown) = book.correction(&subject).unwrap();
        assert!(shown.contains(from), "{shown}");
        book.correct(&Codex::core(), &subject, &shown.replacen(from, to, 1))?;
        assert_eq!(book.complaint(), None, "{}", self.mine());
        Ok(())
    }

    fn mine(&self) -> String {
        fs::read_to_string(self.store.book_folder().join("mine.toml")).unwrap()
    }
}

fn room(result: i32) -> Form {
    Form::Room(BookPage::Row(Slot::Rooms(crate::codex::Area::Level(3)), result))
}

#[test]
fn each_form_comes_back_as_it_was_typed() {
    let editor = Shelved::with("");
    let listed = BookPage::Listed { table: Id::of("urns"), dice: crate::dice::Dice::D6, result: 7 };
    let answers = [
        (
            room(26),
            "Tam's \"Den\" | metal locked | 60% yes | 2 rat | 12sc, rope; soaked | water, shrine | Nave | # Damp.",
        ),
        (Form::Room(BookPage::Named("Nave".into())), "Nave |  |  | cantor"),
        (Form::Room(BookPage::Lord(2)), "Throne |  |  | Ash Regent"),
        (Form::ExitType(BookPage::Row(Slot::Exits(crate::codex::Area::Level(3)), 11)), "archways and one slab"),
        (Form::Foes(BookPage::Row(Slot::Patrols(crate::codex::Area::Level(3)), 4)), "D3 rat, guard"),
        (Form::Row(BookPage::Row(Slot::Miscast, -1)), "lose D6 HP; soaked | It rains indoors"),
        (Form::Table(Id::of("urns")), "D6 | yes"),
        (Form::Row(listed), "get 2 LQ pearls"),
        (Form::Card("Gate Guard".into()), GUARD),
        (
            Form::Outcome { occasion: Occasion::Mishap, title: "Imp".into(), words: "It slips".into() },
            "foe loses 1 attack",
        ),
        (Form::Worth { god: "The Ferrier".into(), offering: "Heart".into() }, "3"),
    ];
    for (form, typed) in &answers {
        assert_eq!(editor.recall(form), None);
        editor.learn(form, typed);
        editor.learn(form, "");
    }
    answers.iter().for_each(|(form, typed)| assert_eq!(editor.recall(form).as_deref(), Some(*typed)));
    assert_eq!(editor.recall(&room(25)), None);
}

#[test]
fn a_few_letters_find_the_likeliest_card() {
    let editor = Shelved::with("");
    for card in ["Giant Rat | 5", "Rat King | 30", "Rat | 2", "Gate Guard | 8"] {
        editor.learn(&Form::Card("new".into()), card);
    }
    let found = |letters: &str| editor.recall(&Form::Card(letters.into())).unwrap_or_default();
    assert_eq!(
        ["rats", "g rat", "GUA", "rat k", "ogre"].map(found),
        ["Rat | 2", "Giant Rat | 5", "Gate Guard | 8", "Rat King | 30", ""]
    );
    assert_eq!(editor.complete("rat, D3 gi"), ["rat, D3 Giant Rat"]);
    assert_eq!(editor.complete("2 gate gaurd"), ["2 Gate Guard"]);
    assert_eq!(editor.complete("rat"), ["Rat King", "Giant Rat"]);
    assert_eq!(found("giant bat"), "");
    assert_eq!(editor.store.book().card_like("giant bat"), Some(("Giant Rat".into(), "Giant Rat | 5".into())));
}

#[test]
fn a_correction_keeps_comments_runs_and_keys_written_by_hand() {
    let editor = Shelved::with(
        "# My notes\n[table.Level-3-Rooms]\ndice = \"d66\" # as printed\n\n[table.Level-3-Rooms.rows]\n# The first run\n\
         11-16 = { name = \"Sell\", dark = true } # check this\n\n[creature.rat]\nname = \"Rat\"\nhp = 3 # smudged\n\
         # from memory\nxp = 9\ntext = \"Wet.\"\n",
    );
    editor.learn(&room(14), "Cell | wooden");
    editor.learn(&Form::Card("rat".into()), "Rat | 4");
    assert_eq!(editor.recall(&room(11)).as_deref(), Some("Cell | wooden"));
    assert_eq!(editor.recall(&Form::Card("rat".into())).as_deref(), Some("Rat | 4"));
    for kept in [
        "# My notes",
        "# as printed",
        "# The first run",
        "dark = true",
        "# check this",
        "hp = 4 # smudged",
        "# from memory",
        "Wet.",
    ] {
        assert!(editor.mine().contains(kept), "`{kept}` is gone:\n{}", editor.mine());
    }
}

#[test]
fn two_copies_lose_nothing_of_each_others() {
    let editor = Shelved::with("");
    let cards = |copy| (0..8).map(move |nth| format!("Rat {copy}{nth} | 3"));
    std::thread::scope(|scope| {
        for copy in ['a', 'b'] {
            let mut book = editor.store.book();
            let form = Form::Card("new".into());
            scope.spawn(move || cards(copy).for_each(|card| book.learn(&Codex::core(), &form, &card).unwrap()));
        }
    });
    assert_eq!(editor.store.book().entries().creatures.len(), 16);
}

#[test]
fn a_broken_file_is_never_written_over_and_the_rest_still_serves() {
    let editor = Shelved::with("[table.level-3-rooms]\ndice = \"D66\"\nrows.11 = { name = \"Cell\" }");
    let broken = editor.store.book_folder().join("creatures.toml");
    fs::write(&broken, "[creature.rat\nname = \"Rat\"").unwrap();
    let mut book = editor.store.book();
    assert!(book.complaint().unwrap().contains("creatures.toml, line 1"));
    assert_eq!(book.recall(&room(11)).unwrap().to_string(), "Cell");
    assert!(book.learn(&Codex::core(), &Form::Card("ogre".into()), "Ogre | 14").is_err());
    assert_eq!(fs::read_to_string(broken).unwrap(), "[creature.rat\nname = \"Rat\"");
}

#[test]
fn rolling_any_member_of_a_sequence_offers_its_first() {
    let editor = Shelved::with("");
    editor.learn(&room(31), "Nave |  |  |  |  |  | Crypt");
    editor.learn(&room(32), "Crypt");
    editor.learn(&room(55), "Porch |  |  |  |  |  | Nave");
    assert!(editor.recall(&room(32)).unwrap().starts_with("Porch"));
    assert_eq!(editor.recall(&Form::Room(BookPage::Named("crypt".into()))).as_deref(), Some("Crypt"));
}

#[test]
fn a_things_name_stands_for_all_that_was_typed_of_it() {
    let (editor, rules) = (Shelved::with(""), Codex::core());
    let things = [
        "Tonic (potion, 8gc 5sc) [heal 6 HP; clear soaked]",
        "Ash Rune (+2 damage (undead))",
        "Coat on primary 2 and 3 -1 (body, heavy)",
        "Scroll of Rain (dispel 2 5, fail -1)",
        "lock pick +2 (3)",
    ];
    for typed in things {
        let item = paper::read_purchase(&rules, typed).unwrap().unwrap();
        let mut book = editor.store.book();
        book.keep_item(&rules, &item).unwrap();
        let spelt = book.spell_out_edit(&format!("+12sc, 2 {}", item.name.to_lowercase()));
        let again = Codex::item_called(&rules, &crate::codex::Noun::new(spelt.strip_prefix("+12sc, 2 ").unwrap()));
        assert_eq!(*again.unwrap(), item, "{spelt}");
        assert_ne!(*item.name, *typed);
    }
}

#[test]
fn an_entry_can_be_renamed_or_forgotten() {
    let (editor, rules) = (Shelved::with(""), Codex::core());
    editor.learn(&Form::Card("gard".into()), "Gard | 8");
    [11, 12].into_iter().for_each(|result| editor.learn(&room(result), "Cell"));
    let mut book = editor.store.book();
    let card = BookEntry { section: Section::Creature, id: Id::of("gard"), result: None };
    assert!(book.correct(&rules, &card, "Guard | lots").is_err());
    book.correct(&rules, &card, "Guard | 9").unwrap();
    book.forget(&BookEntry { section: Section::Table, id: Id::of("level-3-rooms"), result: Some(11) }).unwrap();
    assert_eq!(editor.complete("g"), ["Guard"]);
    assert_eq!([11, 12].map(|result| editor.recall(&room(result))), [None, Some("Cell".into())]);
}

#[test]
fn correcting_a_sequence_keeps_its_other_rooms() {
    for written in [
        "[sequence.crypt]\nrooms = [{ name = \"Porch\", dark = true }, { name = \"Nave\" }]\n",
        "[[sequence.crypt.rooms]]\nname = \"Porch\"\ndark = true\n\n[[sequence.crypt.rooms]]\nname = \"Nave\"\n",
    ] {
        let editor = Shelved::with(written);
        editor.correct(Section::Sequence, "crypt", None, ["Porch", "Stoop"]).unwrap();
        assert_eq!(editor.mine(), written.replace("Porch", "Stoop"));
    }
}

#[test]
fn a_correction_writes_only_the_field_that_was_changed() {
    let written = format!(
        r#"[table.level-3-rooms]
name = "Rooms"
dice = "D66"

[table.level-3-rooms.rows]
11 = {{ name = "Cell", text = "{}", do = ["[soaked]", {{ test = "PC9", then = "get rope" }}] }}

[creature.imp]
name = "Lesser Imp"
hp = 2
maneuvers = ["2-3 Pinch D3"]
prime = {{ test = "PC9", else = "lose 2 HP" }}

[item.tonic]
name = "Tonic"
kind = "potion"
price = "8gc"
use = ["It fizzes.", {{ test = "PC9", then = "heal 2 HP" }}]
"#,
        "Drip | drop. ".repeat(120)
    );
    for (section, id, result, change @ [from, to]) in [
        (Section::Table, "level-3-rooms", Some(11), ["Cell", "Cell"]),
        (Section::Table, "level-3-rooms", Some(11), ["Cell", "Well"]),
        (Section::Creature, "imp", None, [" 2", " 7"]),
        (Section::Item, "tonic", None, ["8gc", "9gc"]),
    ] {
        let editor = Shelved::with(&written);
        editor.correct(section, id, result, change).unwrap();
        assert_eq!(editor.mine(), written.replacen(from, to, 1));
    }
}

#[test]
fn words_that_a_form_cannot_hold_are_changed_only_in_their_file() {
    let written = format!(
        "[table.urns]\ndice = \"D6\"\n[table.urns.rows]\n1 = \"{}\"\n\
         2 = [\"Ash. [soaked]\", {{ test = \"PC9\", then = \"get rope\" }}]\n",
        "Ash. ".repeat(300)
    );
    let editor = Shelved::with(&written);
    for result in [1, 2] {
        let refusal = editor.correct(Section::Table, "urns", Some(result), ["Ash", "Dust"]).unwrap_err();
        assert!(refusal.to_string().ends_with("mine.toml"), "{refusal}");
    }
    assert_eq!(editor.mine(), written);
    editor.correct(Section::Table, "urns", Some(2), ["soaked", "bloodied"]).unwrap();
    let script = editor.store.book().entries().tables[&crate::codex::Id::of("urns")].rows[1].script.to_string();
    assert_eq!(script, "Ash. On PC9: [get rope] [bloodied]");
}

#[test]
fn a_new_name_must_be_free_and_takes_the_whole_entry_with_it() {
    let written = "[creature]\nogre = { name = \"Ogre\", hp = 30 }\n# By the gate\n\
                   imp = { name = \"Imp\", hp = 2, text = \"My own lore.\" }\n\n\
                   # Smudged\n[item.tonik]\nname = \"Tonik\"\ntext = \"Sour.\"\n";
    let editor = Shelved::with(written);
    let refusal = editor.correct(Section::Creature, "imp", None, ["Imp", "Ogre"]).unwrap_err();
    assert!(refusal.to_string().contains("another creature is called Ogre"), "{refusal}");
    assert_eq!(editor.mine(), written);
    editor.correct(Section::Creature, "imp", None, ["Imp", "Elf"]).unwrap();
    editor.correct(Section::Item, "tonik", None, ["Tonik", "Tonic"]).unwrap();
    assert_eq!(editor.mine(), written.replace("imp", "elf").replace("Imp", "Elf").replace("onik", "onic"));
}
