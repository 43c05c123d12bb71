//! Importing pictures and PDFs, all of them made up. Those that need Tesseract: `cargo test --test it scans -- --ignored`.

use std::fs;

use image::{GenericImage, GrayImage, Luma};
use serde_json::{Value, json};

use crate::support::{Sandbox, sample};

fn picture(name: &str) -> String {
    sample(&format!("pictures/{name}"))
}

fn without_tesseract() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("settings.toml", "tesseract = 'no-such-program'");
    sandbox
}

/// An imported file without the line that says where it is from.
fn entry(sandbox: &Sandbox, name: &str) -> String {
    let text = fs::read_to_string(sandbox.path(format!("book/imported/{name}.toml"))).unwrap();
    text.split_once('\n').unwrap().1.to_owned()
}

fn assert_same_as_typed(sandbox: &Sandbox, names: &[&str]) {
    let typed = Sandbox::new();
    typed.run(&["import", &picture("tables.json"), &picture("cards.json")]);
    names.iter().for_each(|name| assert_eq!(entry(sandbox, name), entry(&typed, name)));
}

/// With a card whose HP is rubbed out.
fn with_a_doubt() -> Sandbox {
    let (sandbox, mut card) = (Sandbox::new(), image::open(picture("moth.png")).unwrap().into_luma8());
    card.copy_from(&GrayImage::from_pixel(16, 12, Luma([255])), 30, 22).unwrap();
    card.save(sandbox.path("rubbed.png")).unwrap();
    let report = sandbox.json(&["import", "rubbed.png", "--json"]);
    assert_eq!(report["doubts"], json!([{ "from": "rubbed.png", "cell": "KILN MOTH, HP", "read": "1" }]));
    sandbox
}

#[test]
fn a_pdf_s_own_text_needs_no_tesseract() {
    let sandbox = without_tesseract();
    let report = sandbox.run(&["import", &picture("typeset.pdf"), &picture("cards.json"), &picture("moth.png")]);
    assert!(
        report.contains("Skipped moth.png") && report.contains("`no-such-program` was not found. To get it"),
        "{report}"
    );
    assert_same_as_typed(&sandbox, &["table-jug1", "table-cup1", "table-level-1-small"]);
}

#[test]
fn a_broken_locked_or_huge_file_is_refused_and_the_others_come_in() {
    let (sandbox, mut huge) = (without_tesseract(), fs::read(picture("askew.jpg")).unwrap());
    sandbox.write("in/cut.png", &fs::read(picture("moth.png")).unwrap()[..900]);
    sandbox.write("in/short.jpg", &huge[..huge.len() / 2]);
    sandbox.write("in/words.pdf", "These are only words.");
    sandbox.write("in/locked.pdf", fs::read(picture("locked.pdf")).unwrap());
    let frame = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    sandbox.write("in/huge.jpg", huge);
    sandbox.write("in/jugs.csv", "D6,Result\n1-6,Milk.");
    let report = sandbox.json(&["import", "in", "--json"]);
    let why = |file| {
        report["skipped"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["what"].to_string().contains(file))
            .map(Value::to_string)
    };
    for (file, cause) in [
        ("cut", "not a whole PNG"),
        ("short", "not a whole PNG or JPEG"),
        ("words", "not a whole PDF"),
        ("locked", "password"),
        ("huge", "40 million pixels"),
    ] {
        assert!(why(file).is_some_and(|why| why.contains(cause)), "{report}");
    }
    assert_eq!(report["entries"][0]["id"], "jugs");
}

#[cfg(unix)]
#[test]
fn a_page_that_crashes_its_reader_costs_only_itself() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let killer = sandbox.write("killer", "#!/bin/sh\nkill -9 $PPID\n");
    fs::set_permissions(&killer, fs::Permissions::from_mode(0o755)).unwrap();
    sandbox.write("settings.toml", format!("tesseract = '{killer}'"));
    let report = sandbox.run(&["import", &picture("moth.png"), &picture("tables.json")]);
    assert!(report.contains("Skipped moth.png: it cannot be drawn"), "{report}");
    assert!(entry(&sandbox, "table-jug1").contains("[table.jug1.rows]"));
}

#[test]
#[ignore = "needs Tesseract"]
fn cards_on_one_sheet_and_a_page_askew_read_as_they_were_typed_and_only_once() {
    let (sandbox, mut sheet) = (Sandbox::new(), GrayImage::from_pixel(500, 350, Luma([255])));
    for (left, card) in [(10, "moth.png"), (255, "porter.png")] {
        sheet.copy_from(&image::open(picture(card)).unwrap().into_luma8(), left, 12).unwrap();
    }
    sheet.save(sandbox.path("sheet.png")).unwrap();
    GrayImage::from_fn(90, 90, |x, y| Luma([(x + y) as u8])).save(sandbox.path("sky.png")).unwrap();
    let import = ["import", "sheet.png", "sky.png", &picture("askew.jpg")];
    assert!(sandbox.run(&import).contains("Skipped sky.png: there is no card or table on it"));
    assert_same_as_typed(&sandbox, &["creature-kiln-moth", "creature-clay-porter", "table-jug1", "table-cup1"]);
    sandbox.write("settings.toml", "tesseract = 'no-such-program'");
    assert!(sandbox.run(&import).contains("0 new, 0 updated, 4 unchanged"));
}

#[test]
#[ignore = "needs Tesseract"]
fn a_doubt_is_put_right_on_the_review_screen() {
    let sandbox = with_a_doubt();
    let mut app = sandbox.terminal(&[], 80, 24);
    app.expect("1 cell may have been misread");
    app.press("v");
    app.expect("rubbed.png");
    app.press("\x7f7\r");
    app.expect("1 settled, and 0 left.");
    assert!(entry(&sandbox, "creature-kiln-moth").contains("hp = 7\n"));
    assert_eq!(sandbox.json(&["import", "rubbed.png", "--json"])["doubts"], json!([]));
}

#[test]
#[ignore = "needs Tesseract"]
fn a_doubt_that_is_left_is_asked_about_once_in_play() {
    let sandbox = with_a_doubt();
    sandbox.run(&["import", &sandbox.write("nest.csv", "D6,Result\n1-6,A KILN MOTH attacks.")]);
    sandbox.run(&["new", "a", "--tables", "book", "--map", "auto", "--sheet", &sample("sheets/mid-campaign.toml")]);
    let mut game = sandbox.play("a");
    while game.now["state"]["map"].is_null() {
        game.go_on();
    }
    let asked = game.reply(":roll nest");
    assert_eq!((&asked["prompt"]["key"], &asked["prompt"]["recall"]), (&json!("form-doubt"), &json!("1")), "{asked}");
    assert_eq!(game.reply("7")["state"]["foes"][0]["hp"], 7);
    assert_eq!(game.reply(":fight kiln moth")["state"]["foes"][1]["hp"], 7);
    drop(game);
    sandbox.run(&["verify", "a"]);
}

#[test]
fn a_table_that_is_set_in_halves_is_one_table_and_no_part_of_its_neighbour() {
    let sandbox = without_tesseract();
    let report = sandbox.json(&["import", &picture("halves.pdf"), "--json"]);
    assert_eq!((&report["book"]["rows"], &report["doubts"]), (&json!(23), &json!([])), "{report}");
    assert!(sandbox.run(&["roll", "bin1", "--faces", "6,3"]).contains("9 CC"));
}
