//! Imports point only up the lists of modules, and the engine touches nothing outside itself.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// The chapters of the rules. Each may use only those before it.
const CHAPTERS: [&str; 9] = ["engine", "paper", "scripts", "adventurer", "fight", "lair", "town", "dungeon", "edit"];

/// The door out of scripts: an effect is handed to the chapter that it belongs to, and a condition asks one.
const DOOR: [&str; 2] = ["rules/scripts/effects", "rules/scripts/conditions.rs"];

fn layers() -> Vec<String> {
    let lib = std::fs::read_to_string(Path::new(SRC).join("lib.rs")).unwrap();
    Regex::new(r"(?m)^mod (\w+);").unwrap().captures_iter(&lib).map(|found| found[1].to_owned()).collect()
}

/// Each file of a folder, by its path under `src/`, and its code less comments. Tests may use whatever they like.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let is_test = |entry: &walkdir::DirEntry| entry.path().file_stem().unwrap() == "tests";
    let entries = walkdir::WalkDir::new(Path::new(SRC).join(folder)).into_iter().filter_entry(|entry| !is_test(entry));
    let files =
        entries.map(|entry| entry.unwrap().into_path()).filter(|it| it.extension().is_some_and(|it| it == "rs"));
    let comment = Regex::new(r"(?m)^\s*//.*$").unwrap();
    let code = |path: &Path| comment.replace_all(&std::fs::read_to_string(path).unwrap(), "").into_owned();
    let sources: Vec<_> = files.map(|path| (path.strip_prefix(SRC).unwrap().to_owned(), code(&path))).collect();
    assert!(!sources.is_empty(), "{folder}");
    sources
}

/// Every `crate::` and `super::` path in a file, from the crate's root and with its groups opened out.
fn imports(file: &Path, code: &str) -> Vec<Vec<String>> {
    let file = file.with_extension("");
    let module: Vec<_> = file.iter().map(|it| it.to_str().unwrap().to_owned()).filter(|it| it != "mod").collect();
    let (start, token) = (Regex::new(r"(^|[^:\w])(crate|super)::").unwrap(), Regex::new(r"::|\w+|\S").unwrap());
    let mut paths = Vec::new();
    for found in start.captures_iter(code) {
        let (mut path, mut groups, mut wants_a_name) = (module.clone(), Vec::new(), true);
        for token in token.find_iter(&code[found.get(2).unwrap().start()..]).map(|it| it.as_str()) {
            match (token, groups.last()) {
                ("::", _) => {}
                ("{", _) if wants_a_name => groups.push(path.len()),
                (",", Some(&group)) => {
                    paths.push(path.clone());
                    path.truncate(group);
                }
                ("}", Some(_)) => drop(groups.pop()),
                ("crate", _) if wants_a_name => path.clear(),
                ("super", _) if wants_a_name => drop(path.pop()),
                (name, _) if wants_a_name => path.push(name.to_owned()),
                (_, Some(_)) => {}
                (_, None) => break,
            }
            wants_a_name = matches!(token, "::" | "{" | ",");
        }
        paths.push(path);
    }
    paths
}

/// Fails if any of some modules uses one that comes after it. `parent` is the path that leads to them.
fn assert_in_order(parent: &[&str], modules: &[&str]) {
    for (rank, module) in modules.iter().enumerate() {
        for (file, code) in sources(&[parent, &[module]].concat().join("/")) {
            let is_a_door = !parent.is_empty() && DOOR.iter().any(|door| file.starts_with(door));
            let is_later = |path: &&Vec<String>| {
                let is_beside = path.iter().take(parent.len()).eq(parent);
                is_beside && path.get(parent.len()).is_some_and(|name| modules[rank + 1..].contains(&name.as_str()))
            };
            let imports = imports(&file, &code);
            assert!(
                is_a_door || !imports.iter().any(|it| is_later(&it)),
                "{file:?} uses {:?}",
                imports.iter().find(is_later)
            );
        }
    }
}

#[test]
fn every_way_of_writing_an_import_is_seen() {
    let code = "use crate::{text, game::{self, Game}};\nuse super::super::{town as it, map::fit};\nsuper::walk(cx);";
    let seen: Vec<_> = imports(Path::new("rules/lair/gate.rs"), code).iter().map(|path| path.join("::")).collect();
    assert_eq!(seen, ["text", "game::self", "game::Game", "rules::town", "rules::map::fit", "rules::lair::walk"]);
}

#[test]
fn imports_point_only_up() {
    assert_in_order(&[], &layers().iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn the_chapters_of_the_rules_form_no_circle_but_through_the_door_of_scripts() {
    assert_in_order(&["rules"], &CHAPTERS);
    let folders = Path::new(SRC).join("rules").read_dir().unwrap().flatten().filter(|it| it.path().is_dir());
    assert_eq!(folders.filter(|it| it.file_name() != "tests").count(), CHAPTERS.len());
}

#[test]
fn the_architecture_page_lists_the_same_layers() {
    let page = include_str!("../../docs/architecture.md");
    let listed: Vec<_> =
        Regex::new(r"(?m)^\| `(\w+)` \|").unwrap().captures_iter(page).map(|it| it[1].to_owned()).collect();
    assert_eq!(listed, layers());
}

#[test]
fn the_engine_has_no_file_clock_terminal_or_environment_and_only_the_screen_has_ratatui() {
    let outside = r"\bstd::(fs|io|env|time|process|net)\b|\b(jiff|crossterm|directories|tempfile)::|\be?print(ln)?!|rand::(rng|random)\b";
    let outside = Regex::new(outside).unwrap();
    let layers = layers();
    let engine = layers.iter().position(|layer| layer == "game").unwrap();
    for (rank, layer) in layers.iter().enumerate() {
        for (path, code) in sources(layer) {
            let reach = outside.find(&code).filter(|_| rank <= engine).map(|found| found.as_str());
            assert_eq!(reach, None, "{}", path.display());
            assert!(layer == "tui" || !code.contains("ratatui::"), "{}", path.display());
        }
    }
}
