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
    let riders = format!("{}{}", "get a [".repeat(20_000), "]".repeat(20_000));
    for (text, wanted) in [
        ("#".repeat((8 << 20) + 1), "8 MB"),
        (format!("a = {}", "[".repeat(20_000)), "nested past the limit of 64"),
        (format!("{}b = 1", "a.".repeat(20_000)), "nested past the limit of 64"),
        (format!("item.a.use = {branches}"), "nested past the limit of 12"),
        (format!("item.a.use = \"{riders}\""), "error"),
        ((0..20_001).map(|nth| format!("item.a{nth} = 1\n")).collect(), "20000 entries"),
        ("= not toml\n".repeat(20_000), "error"),
    ] {
        let output = sandbox.command(&["check", &sandbox.write("pack.toml", &text)]).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.code() == Some(1) && said.contains(wanted), "{text:.30}: {said:.300}");
        assert!(said.len() < 20_000, "{text:.30}");
    }
}

#[test]
fn a_save_edited_to_absurd_figures_is_damaged() {
    let sandbox = Sandbox::new();
    let mut game = sandbox.begin("Wren");
    game.reply(":+1 shift for 3 rounds");
    game.reply(":fight Ogre 14 HP");
    drop(game);
    let run = String::from_utf8(sandbox.files("campaigns/wren")["run.toml"].clone()).unwrap();
    for (key, absurd) in
        [("amount", 2_147_483_647_i64), ("rounds", -2_147_483_648), ("round", 4_294_967_295), ("side", 255)]
    {
        let figure = regex_lite::Regex::new(&format!(r"\n{key} = \d+")).unwrap();
        sandbox.write("campaigns/wren/run.toml", &*figure.replace(&run, format!("\n{key} = {absurd}")));
        assert!(sandbox.refuse(&["play", "Wren", "--json"]).contains("run.toml is damaged"), "{key}");
    }
}

#[test]
fn what_is_exactly_at_a_limit_is_within_it() {
    let sandbox = Sandbox::new();
    (1..=2_000).for_each(|nth| drop(sandbox.write(&format!("many/{nth}.toml"), "")));
    sandbox.run(&["check", "many"]);
    sandbox.write("many/more.toml", "");
    assert!(sandbox.refuse(&["check", "many"]).contains("limit of 2000 files"));
    for (depth, is_refused) in [(64, false), (65, true)] {
        let path = sandbox.write("deep.toml", format!("deep = {}{}", "[".repeat(depth), "]".repeat(depth)));
        let said = String::from_utf8(sandbox.feed(&["check", &path], "").stdout).unwrap();
        assert_eq!(said.contains("nested past the limit"), is_refused, "{said}");
    }
}

#[test]
fn a_file_of_commas_is_refused_for_what_it_is() {
    let (sandbox, commas) = (Sandbox::new(), ",".repeat(1 << 20));
    assert!(sandbox.refuse(&["import", &sandbox.write("a.csv", &commas)]).contains("it has no rows"));
    assert!(sandbox.refuse(&["import", &sandbox.write("b.csv", "*\n".repeat(2_001))]).contains("limit of 2000 lines"));
    let said = sandbox.feed(&["check", &sandbox.write("a.toml", &commas)], "").stdout;
    assert!(String::from_utf8(said).unwrap().contains("this is not TOML"));
    let padded = format!("1-3,Straw{0}\n4-6,Twine{0}\n{1}", &commas[..16_000], ",,\n".repeat(5_000));
    sandbox.run(&["import", &sandbox.write("padded.csv", padded)]);
}

#[test]
fn a_name_may_have_the_marks_that_right_to_left_writing_needs() {
    let (sandbox, name) = (Sandbox::new(), "\u{200f}נועה\u{200e} 2");
    sandbox.run(&["new", name]);
    assert!(sandbox.run(&["list"]).contains("נועה"));
    assert!(sandbox.refuse(&["new", "a\u{202e}b"]).contains("control characters"));
}
