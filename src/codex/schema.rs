//! A JSON Schema for codex files, made from the types that read them.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::{Action, Creature, Figures, God, Item, LevelEntry, Module, Quest, Row, Script, Sequence, Table, Weapon};

/// Draft 7, which is what editors' TOML support reads.
pub fn schema() -> Schema {
    let mut generator = SchemaSettings::draft07().into_generator();
    let it = &mut generator;
    let mut schema = json_schema!({
        "$schema": it.settings().meta_schema.clone(),
        "title": "A d66 codex file",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "table": { "type": "object", "additionalProperties": table(it) },
            "creature": by_id::<Creature>(it),
            "item": by_id::<Item>(it),
            "weapon": by_id::<Weapon>(it),
            "background": by_id::<super::Background>(it),
            "god": by_id::<God>(it),
            "action": by_id::<Action>(it),
            "quest": by_id::<Quest>(it),
            "sequence": by_id::<Sequence>(it),
            "module": by_id::<Module>(it),
            "level": by_id::<LevelEntry>(it),
            "lair": by_id::<super::lair::Lair>(it),
            "rules": house_rules(it),
        },
    });
    schema.insert("definitions".into(), generator.take_definitions(true).into());
    schema
}

fn by_id<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    generator.subschema_for::<BTreeMap<String, T>>()
}

/// The loader reads rows apart from their table.
fn table(generator: &mut SchemaGenerator) -> Schema {
    let row = json_schema!({ "anyOf": [generator.subschema_for::<Row>(), generator.subschema_for::<Script>()] });
    let mut table = Table::json_schema(generator).to_value();
    table["properties"]["rows"] = json_schema!({ "type": "object", "additionalProperties": row }).into();
    table.try_into().expect("it is still an object")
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
