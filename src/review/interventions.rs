//! How much of a campaign was not plain play.

use std::fmt;

use serde::Serialize;

use crate::game::{Kind, Record};
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Interventions {
    pub undos: u32,
    pub fixes: u32,
    pub edits: u32,
    pub bot_answers: u32,
}

impl Interventions {
    pub fn count(&mut self, record: &Record) {
        self.undos += u32::from(record.kind == Kind::Undo);
        self.fixes += u32::from(record.kind == Kind::Fix);
        self.edits += u32::from(record.kind == Kind::Edit);
        self.bot_answers += u32::from(record.is_bots());
    }
}

impl fmt::Display for Interventions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (undos, edits) = (counted(self.undos, "undo"), counted(self.edits, "hand edit"));
        let fixes = match self.fixes {
            0 => String::new(),
            1 => "1 fix, ".into(),
            fixes => format!("{fixes} fixes, "),
        };
        write!(f, "{undos}, {fixes}{edits} and {} by the bot", counted(self.bot_answers, "answer"))
    }
}
