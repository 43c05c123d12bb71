//! Reads a sheet or a card as a player types or pastes it, which is not always quite TOML.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::notation::pattern;
use super::{Fault, Source};

/// The keys whose values are the player's own words, even when those are digits.
const WORDS: [&str; 4] = ["name", "weapon", "text", "notes"];
/// The keys whose own keys are names.
const NAMED: [&str; 2] = ["favour", "favor"];

impl Source {
    /// Forgives the case and spacing of keys, numbers in quotes, empty values, and what pasting leaves behind.
    pub fn parse_handwritten<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let unfenced = |line| if str::trim_start(line).starts_with("```") { "" } else { line };
        let text = self.text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = text.split(['\n', '\r']).map(unfenced).collect::<Vec<_>>().join("\n");
        let source = Self::new(&self.path, text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " "));
        source.guard()?;
        let fault = |error: toml::de::Error| {
            let fault = source.toml_fault(&error, 0..0);
            let marked = error.span().and_then(|span| source.text.get(span.start..)).unwrap_or_default();
            if marked.starts_with(['“', '”', '‘', '’']) {
                fault.fix("use straight quotes, as in \"Wren\"")
            } else {
                fault
            }
        };
        let mut document = DeTable::parse(&source.text).map_err(fault)?;
        if document.get_ref().is_empty() {
            return Err(source.fault(0..0, "the file has nothing in it"));
        }
        source.tidy_table(document.get_mut(), false)?;
        T::deserialize(Deserializer::from(document)).map_err(fault)
    }

    fn tidy_table<'s>(&'s self, table: &mut DeTable<'s>, of_names: bool) -> Result<(), Fault> {
        for (mut key, mut value) in std::mem::take(table) {
            if !of_names {
                *key.get_mut() = key.get_ref().trim().to_lowercase().replace([' ', '-'], "_").into();
            }
            if value.get_ref().as_str().is_some_and(|text| text.trim().is_empty()) {
                continue;
            }
            self.tidy_value(key.get_ref(), &mut value)?;
            if table.contains_key(&key) {
                return Err(self.fault(key.span(), format!("`{}` is given twice", key.get_ref())).fix("keep one"));
            }
            table.insert(key, value);
        }
        Ok(())
    }

    fn tidy_value<'s>(&'s self, key: &str, value: &mut Spanned<DeValue<'s>>) -> Result<(), Fault> {
        let unquoted = self.text[value.span()].trim_matches(['"', '\'', ' ']);
        match value.get_mut() {
            DeValue::Table(table) => self.tidy_table(table, NAMED.contains(&key))?,
            DeValue::Array(list) => list.iter_mut().try_for_each(|value| self.tidy_value(key, value))?,
            DeValue::String(word) if key == "type" => *word = word.trim().to_lowercase().into(),
            text @ DeValue::String(_) if !WORDS.contains(&key) && pattern!(r"^[+-]?[\d.]+$").is_match(unquoted) => {
                if let Ok(number) = DeValue::parse(unquoted) {
                    *text = number.into_inner();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn an_empty_file_is_not_taken_for_one_with_every_default() {
    let read = |text| Source::new("sheet.toml", text).parse_handwritten::<toml::Table>();
    assert_eq!(read("# Wren\n").unwrap_err().message, "the file has nothing in it");
    assert_eq!(read("level = 2").unwrap().len(), 1);
}
