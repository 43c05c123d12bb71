//! Cuts the bundled codex into its entries, so that the program reads only those that it needs.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use sha2::{Digest, Sha256};
use toml::{Table, Value};

fn main() -> Result<(), Box<dyn Error>> {
    // `include_dir!` cannot tell Cargo which files it read.
    println!("cargo::rerun-if-changed=tables");
    println!("cargo::rerun-if-changed=saves");

    let (core, content): (Vec<_>, Vec<_>) = bundled_files()?.into_iter().partition(|it| it.0.starts_with("core/"));
    let (mut code, mut hash) = (String::new(), String::new());
    for (name, files) in [("CORE", core), ("CONTENT", content)] {
        // As `codex::load` does, which a test checks.
        let digest = files.iter().fold(Sha256::new_with_prefix(&hash), |digest, (_, text)| digest.chain_update(text));
        hash = digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        writeln!(code, "static {name}: BundledLayer = BundledLayer {{ hash: {hash:?}, entries: &[")?;
        for (path, text) in files {
            write_entries(&mut code, &path, &text).map_err(|error| format!("tables/{path}: {error}"))?;
        }
        writeln!(code, "] }};")?;
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("bundled.rs"), code)?)
}

/// Each file's path under `tables/`, and its text.
fn bundled_files() -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new("tables") {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "toml") {
            let name = path.strip_prefix("tables")?.to_string_lossy().replace('\\', "/");
            files.push((name, std::fs::read_to_string(&path)?.replace("\r\n", "\n")));
        }
    }
    files.sort();
    Ok(files)
}

fn write_entries(code: &mut String, path: &str, text: &str) -> Result<(), Box<dyn Error>> {
    for (section, entries) in text.parse::<Table>()? {
        let entries = match entries {
            Value::Table(entries) if section != "rules" => entries,
            figures => Table::from_iter([(String::new(), figures)]),
        };
        for (id, entry) in entries {
            let (name, toml) = (entry.get("name").and_then(Value::as_str).unwrap_or_default(), entry.to_string());
            write!(code, "BundledEntry {{ path: {path:?}, section: {section:?}, ")?;
            writeln!(code, "id: {id:?}, name: {name:?}, toml: {toml:?} }},")?;
        }
    }
    Ok(())
}
