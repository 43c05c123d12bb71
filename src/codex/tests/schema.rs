//! Keeps `assets/schema.json` true to the types that read codex files. The program only prints that file, which spares
//! its build the making of it.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::codex::lair::{Heading, Route};
use crate::codex::notation::Written;
use crate::codex::{
    Action, Branch, Creature, Figures, God, Item, LevelEntry, Module, Quest, RolledLair, Row, Script, Sequence, Table,
    Weapon,
};

#[test]
fn the_schema_is_up_to_date() {
    let (path, text) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/assets/schema.json"), format!("{:#}\n", schema().as_value()));
    if std::fs::read_to_string(path).unwrap() != text {
        std::fs::write(path, text).unwrap();
        panic!("assets/schema.json was out of date, and has been written again");
    }
}

/// Draft 7, which is what editors' TOML support reads.
fn schema() -> Schema {
    let mut generator = SchemaSettings::draft07().into_generator();
    let it = &mut generator;
    let mut schema = json_schema!({
        "$schema": it.settings().meta_schema.clone(),
        "title": "A d66 codex file",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "table": { "type": "object", "additionalProperties": table(it) },
            "creature": { "type": "object", "additionalProperties": creature(it) },
            "item": by_id::<Item>(it),
            "weapon": by_id::<Weapon>(it),
            "background": by_id::<crate::codex::Background>(it),
            "god": by_id::<God>(it),
            "action": by_id::<Action>(it),
            "quest": by_id::<Quest>(it),
            "sequence": by_id::<Sequence>(it),
            "module": by_id::<Module>(it),
            "level": by_id::<LevelEntry>(it),
            "lair": by_id::<crate::codex::lair::Lair>(it),
            "rolled-lair": { "type": "object", "additionalProperties": rolled_lair(it) },
            "rules": house_rules(it),
        },
    });
    schema.insert("definitions".into(), generator.take_definitions(true).into());
    schema
}

fn by_id<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": amendable::<T>(generator) })
}

/// An entry may give only the keys that it changes.
fn amendable<T: JsonSchema>(generator: &mut SchemaGenerator) -> Value {
    let mut entry = T::json_schema(generator);
    entry.remove("required");
    let mut entry = entry.to_value();
    entry["properties"]["amend"] = json!({ "type": "boolean" });
    entry
}

fn creature(generator: &mut SchemaGenerator) -> Value {
    let mut card = amendable::<Creature>(generator);
    card["properties"]["by_level"] = json!({ "type": "object", "additionalProperties": card.clone() });
    card
}

fn rolled_lair(generator: &mut SchemaGenerator) -> Value {
    let (mut lair, own) = (amendable::<LevelEntry>(generator), amendable::<RolledLair>(generator));
    for key in RolledLair::OWN_KEYS {
        lair["properties"][key] = own["properties"][key].clone();
    }
    lair
}

/// The loader reads rows apart from their table.
fn table(generator: &mut SchemaGenerator) -> Value {
    let row = json_schema!({ "anyOf": [amendable::<Row>(generator), generator.subschema_for::<Script>()] });
    let mut table = amendable::<Table>(generator);
    table["properties"]["rows"] = json_schema!({ "type": "object", "additionalProperties": row }).into();
    table
}

/// A pack gives only the figures that it changes, so none is required.
fn house_rules(generator: &mut SchemaGenerator) -> Schema {
    let before = generator.definitions().clone();
    let rules = generator.subschema_for::<Figures>();
    let added = generator.definitions_mut().iter_mut().filter(|(name, _)| !before.contains_key(*name));
    for figures in added.filter_map(|(_, figures)| figures.as_object_mut()) {
        figures.remove("required");
    }
    rules
}

pub fn routes(generator: &mut SchemaGenerator) -> Schema {
    let route = json_schema!({ "anyOf": [{ "type": "string" }, generator.subschema_for::<Route>()] });
    json_schema!({ "type": "object", "propertyNames": generator.subschema_for::<Heading>(), "additionalProperties": route })
}

impl<T> JsonSchema for Written<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        String::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

impl JsonSchema for Script {
    fn schema_name() -> Cow<'static, str> {
        "Script".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (branch, list) = (generator.subschema_for::<Branch>(), generator.subschema_for::<Vec<Self>>());
        json_schema!({ "anyOf": [{ "type": "string" }, branch, list] })
    }
}
