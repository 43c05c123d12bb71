//! Completions, the man page, the schema and the unpacked codex.

use serde_json::Value;

use crate::support::Sandbox;

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.run(&["--help"]);
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    lines.filter_map(|line| line.split_whitespace().next()).filter(|it| *it != "help").map(str::to_owned).collect()
}

#[test]
fn completions_and_man_pages_know_every_command() {
    let sandbox = Sandbox::new();
    let scripts = ["bash", "zsh", "fish", "powershell"].map(|shell| sandbox.run(&["completions", shell]));
    let page = sandbox.run(&["man"]);
    sandbox.run(&["man", "--output", "man1"]);
    let commands = commands(&sandbox);
    assert!(commands.len() > 10);
    for command in commands {
        assert!(scripts.iter().chain([&page]).all(|text| text.contains(&command)), "{command}");
        assert!(sandbox.path(format!("man1/d66-{command}.1")).is_file());
    }
}

#[test]
fn the_unpacked_codex_is_a_pack() {
    let sandbox = Sandbox::new();
    sandbox.run(&["unpack", "packs/mine"]);
    assert!(sandbox.refuse(&["unpack", "packs/mine"]).contains("not empty"));
    assert_eq!(
        sandbox.json(&["check", "packs/mine", "--json"])["counts"],
        sandbox.json(&["check", "--json"])["counts"]
    );
    sandbox.run(&["new", "Wren", "--pack", "mine"]);
}

/// Whether a value has only the keys that a schema describes, and all that it requires.
fn fits(value: &Value, schema: &Value, root: &Value) -> bool {
    if let Some(reference) = schema["$ref"].as_str() {
        return fits(value, root.pointer(&reference[1..]).unwrap(), root);
    }
    if let Some(choices) = ["anyOf", "oneOf", "allOf"].iter().find_map(|key| schema[key].as_array()) {
        return choices.iter().any(|choice| fits(value, choice, root));
    }
    let allows = |kind: &str| schema["type"].to_string().contains(kind);
    match value {
        Value::Object(keys) => {
            let known = |key: &str| {
                let patterned = schema["patternProperties"].as_object().and_then(|it| it.values().next());
                schema["properties"].get(key).or(patterned).unwrap_or(&schema["additionalProperties"])
            };
            let mut required = schema["required"].as_array().into_iter().flatten();
            allows("object")
                && required.all(|key| keys.contains_key(key.as_str().unwrap()))
                && keys.iter().all(|(key, value)| fits(value, known(key), root))
        }
        Value::Array(items) => allows("array") && items.iter().all(|item| fits(item, &schema["items"], root)),
        Value::String(_) => allows("string"),
        Value::Bool(_) => allows("boolean"),
        _ => allows("integer") || allows("number"),
    }
}

#[test]
fn the_schema_describes_the_bundled_codex() {
    let sandbox = Sandbox::new();
    let schema = sandbox.json(&["schema"]);
    let is_valid = |text: &str| fits(&toml::from_str(text).unwrap(), &schema, &schema);
    let tables = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tables")).into_iter().flatten();
    for file in tables.filter(|it| it.path().extension().is_some_and(|it| it == "toml")) {
        assert!(is_valid(&std::fs::read_to_string(file.path()).unwrap()), "{}", file.path().display());
    }
    assert!(is_valid("rules.limits.potions = 7") && is_valid("creature.rat.hp = 7"));
    assert!(!is_valid("item.rope.prize = \"1 SC\"") && !is_valid("creature.rat.hp = \"many\""));
}
