//! Imports point only up the list of modules in `src/lib.rs`, and the engine touches nothing outside itself.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

const SRC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn layers() -> Vec<String> {
    let lib = std::fs::read_to_string(Path::new(SRC).join("lib.rs")).unwrap();
    Regex::new(r"(?m)^mod (\w+);").unwrap().captures_iter(&lib).map(|found| found[1].to_owned()).collect()
}

/// Each of a layer's files and its code, less comments. Tests may use whatever they like.
fn sources(layer: &str) -> Vec<(PathBuf, String)> {
    let is_ours = |entry: &walkdir::DirEntry| entry.depth() != 1 || entry.path().file_stem().unwrap() == layer;
    let is_test = |entry: &walkdir::DirEntry| entry.path().file_stem().unwrap() == "tests";
    let entries = walkdir::WalkDir::new(SRC).into_iter().filter_entry(|entry| is_ours(entry) && !is_test(entry));
    let files =
        entries.map(|entry| entry.unwrap().into_path()).filter(|it| it.extension().is_some_and(|it| it == "rs"));
    let comment = Regex::new(r"(?m)^\s*//.*$").unwrap();
    let code = |path: &Path| comment.replace_all(&std::fs::read_to_string(path).unwrap(), "").into_owned();
    files.map(|path| (path.clone(), code(&path))).collect()
}

/// The first name of each `crate::` path, and of each path in a `crate::{…}` group.
fn imports(code: &str) -> Vec<String> {
    let path = Regex::new(r"\bcrate::(?:(\w+)|\{([^;]*))").unwrap();
    let nested = Regex::new(r"::(\{[^{}]*\}|\w+)").unwrap();
    let mut names = Vec::new();
    for found in path.captures_iter(code) {
        let heads = nested.replace_all(found.get(1).or(found.get(2)).unwrap().as_str(), "").into_owned();
        names.extend(heads.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_owned));
    }
    names
}

#[test]
fn imports_point_only_up() {
    assert_eq!(
        imports("use crate::{text, game::{self, Game}};\nlet it = crate::cli::main();"),
        ["text", "game", "cli"]
    );
    let layers = layers();
    for (rank, layer) in layers.iter().enumerate() {
        let sources = sources(layer);
        assert!(!sources.is_empty(), "{layer}");
        for (path, code) in sources {
            let below: Vec<_> = imports(&code).into_iter().filter(|name| layers[rank + 1..].contains(name)).collect();
            assert!(below.is_empty(), "{} uses {below:?}", path.display());
        }
    }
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
