//! The chronicle as a folder for Obsidian: a note for each sitting, and one that links them and says how it ended.

use std::io;

use serde_json::{Value, json};

use super::chronicle::{Markup, Piece};
use super::markdown::Markdown;
use super::{COLOPHON, ExportFile};
use crate::review::Moment;
use crate::store::files;

pub struct Vault<'a> {
    campaign: &'a str,
    /// The campaign's own note, before its list of sittings and after.
    opening: Vec<u8>,
    afterword: Option<Vec<u8>>,
    sittings: Vec<(Moment, Vec<u8>)>,
}

impl Markup for Vault<'_> {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()> {
        match passage {
            Piece::Sitting(moment) => self.sittings.push((moment, Vec::new())),
            Piece::Afterword => self.afterword = Some(Vec::new()),
            passage => {
                let sitting = self.sittings.last_mut().map(|(_, note)| note);
                Markdown(self.afterword.as_mut().or(sitting).unwrap_or(&mut self.opening)).put(passage)?;
            }
        }
        Ok(())
    }

    fn keeps_sittings_apart(&self) -> bool {
        true
    }
}

impl<'a> Vault<'a> {
    pub fn of(campaign: &'a str) -> Self {
        Self { campaign, opening: Vec::new(), afterword: None, sittings: Vec::new() }
    }

    pub fn notes(self) -> Vec<ExportFile> {
        let (stem, tags) = (files::name_for(self.campaign), json!(["2d6-dungeon"]));
        let mut index = front_matter(&[("campaign", self.campaign.into()), ("tags", tags.clone())]);
        index.extend(self.opening.iter().chain(b"\n"));
        let mut notes = Vec::new();
        for (moment, story) in self.sittings {
            let name = format!("{stem}-sitting-{:02}", moment.sitting);
            let date = moment.at.map(|at| at.date_naive().to_string());
            let facts = [
                ("campaign", format!("[[{stem}]]").into()),
                ("sitting", moment.sitting.into()),
                ("date", date.into()),
                ("tags", tags.clone()),
            ];
            let (heading, colophon) = (format!("# {}\n", moment.title()), format!("\n*{COLOPHON}*\n"));
            let bytes = [front_matter(&facts), heading.into(), story, colophon.into()].concat();
            index.extend(format!("- [[{name}|{}]]\n", moment.title()).bytes());
            notes.push(ExportFile { name: format!("{name}.md"), bytes });
        }
        index.extend(self.afterword.unwrap_or_default());
        notes.insert(0, ExportFile { name: format!("{stem}.md"), bytes: index });
        notes
    }
}

/// JSON is YAML, so a name can never be read as anything but text.
pub fn front_matter(facts: &[(&str, Value)]) -> Vec<u8> {
    let lines = facts.iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| format!("{key}: {value}\n"));
    format!("---\n{}---\n\n", lines.collect::<String>()).into()
}
