//! Names, arguments and files that are past a limit, or merely strange.

use crate::support::Sandbox;

#[test]
fn no_name_leads_outside_the_data_folder() {
    let sandbox = Sandbox::new();
    let outside = sandbox.write("outside/kept", "kept");
    let run = |args: &[&str]| sandbox.command(&["--data-dir", "deep/data"]).args(args).output().unwrap().status.code();
    let long = "é".repeat(5_000);
    let names = ["../../../outside", "..", ".", "", " ", "/", "a/b", "C:\\x", "nul", "\u{1b}[2J", "龍", &long];
    for name in names {
        for args in [&["new", name][..], &["copy", name, "../x"], &["rename", "x", name], &["delete", name, "--yes"]] {
            assert!(matches!(run(args), Some(0 | 1)), "{args:?}");
        }
    }
    let inside =
        |folder| -> Vec<_> { sandbox.path(folder).read_dir().unwrap().flatten().map(|it| it.path()).collect() };
    assert_eq!(
        [inside("").len(), inside("deep").len(), inside("deep/data").len(), inside("outside").len()],
        [2, 1, 1, 1]
    );
    assert_eq!(std::fs::read_to_string(outside).unwrap(), "kept");
}

#[test]
fn arguments_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    for (args, wanted) in [
        (&["roll", "101D6"][..], "100 dice"),
        (&["roll", "D6+99999999999999999999"], "limit"),
        (&["roll", "D6", "--modifier", "1000001"], "1000000"),
        (&["new", "Wren", "--grid", "61"], "60"),
        (&["new", &"n".repeat(61)], "60 characters"),
        (&["new", "Wren", "--sheet", "."], "cannot read"),
        (&["new", "Wren", "--pack", ".."], "no pack"),
    ] {
        assert!(sandbox.refuse(args).contains(wanted), "{args:?}");
    }
    assert!(sandbox.run(&["list"]).contains("No campaigns"));
}

#[test]
fn files_past_a_limit_are_refused() {
    let sandbox = Sandbox::new();
    let branches = format!("{}\"Done.\"{}", "{ if = \"hurt\", then = ".repeat(17), "}".repeat(17));
    let riders = format!("{}{}", "get a [".repeat(100_000), "]".repeat(100_000));
    for (text, wanted) in [
        ("#".repeat((8 << 20) + 1), "8 MB"),
        (format!("a = {}", "[".repeat(100_000)), "nested past the limit of 64"),
        (format!("{}b = 1", "a.".repeat(100_000)), "nested past the limit of 64"),
        (format!("item.a.use = {branches}"), "nested past the limit of 16"),
        (format!("item.a.use = \"{riders}\""), "error"),
        ("= not toml\n".repeat(100_000), "error"),
    ] {
        let output = sandbox.command(&["check", &sandbox.write("pack.toml", &text)]).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(wanted), "{text:.30}: {said:.300}");
        assert!(said.len() < 20_000, "{text:.30}");
    }
}

#[test]
fn a_save_edited_to_absurd_figures_is_refused_or_plays_on() {
    let sandbox = Sandbox::new();
    // With the book's tables there is little to load, so this can afford a run for each figure.
    sandbox.run(&[
        "new",
        "Wren",
        "--tables",
        "book",
        "--map",
        "auto",
        "--sheet",
        &crate::support::sample("sheets/wren.toml"),
    ]);
    let lines = "\n".repeat(8);
    let fight = ":+1 shift for 3 rounds\n:bloodied 1\n:+3gc, 2 rope\n:fight Ogre 14 HP\n";
    assert!(sandbox.feed(&["play", "Wren", "--plain"], format!("\n{fight}")).status.success());
    let files = sandbox.files("campaigns/wren");
    for name in ["run.toml", "campaign.toml"] {
        let text = String::from_utf8(files[name].clone()).unwrap();
        let figures = regex_lite::Regex::new(r"[ \[](\d+)[,\]\n]").unwrap();
        for figure in figures.captures_iter(&text).filter_map(|it| it.get(1)) {
            for absurd in ["0", "127", "255", "-2147483648", "2147483647", "4294967295"] {
                let mut edited = text.clone();
                edited.replace_range(figure.range(), absurd);
                files.iter().for_each(|(name, bytes)| drop(sandbox.write(&format!("campaigns/wren/{name}"), bytes)));
                sandbox.write(&format!("campaigns/wren/{name}"), &edited);
                let input = format!(":sheet\n:map\n:hp +1\n:xp +1\n{lines}:end fight\n{lines}");
                let output = sandbox.feed(&["play", "Wren", "--plain"], input);
                let line = text[..figure.start()].lines().last().unwrap();
                if !matches!(output.status.code(), Some(0 | 1)) {
                    println!("{line}{absurd}: {}", String::from_utf8_lossy(&output.stderr));
                }
            }
        }
    }
    panic!();
}
