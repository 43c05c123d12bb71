//! Printing that a player's text cannot abuse, and that a closed pipe does not turn into a panic.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;

use crate::codex::{Fault, Faults};
use crate::text;

pub fn say(line: impl AsRef<str>) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", text::safe(line.as_ref()))?)
}

pub fn say_json(value: &impl Serialize) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", json(value)?)?)
}

/// One line of JSON. Serde escapes only what JSON requires, which leaves some characters that terminals obey.
pub fn json(value: &impl Serialize) -> Result<String> {
    let line = serde_json::to_string(value)?;
    if !line.contains(text::is_unsafe) {
        return Ok(line);
    }
    Ok(line
        .chars()
        .map(|c| if text::is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() })
        .collect())
}

pub fn complain(message: &str) {
    // With standard error closed there is nobody left to tell.
    writeln!(io::stderr(), "{message}").ok();
}

/// What the player can do about an error.
#[derive(Debug, thiserror::Error)]
#[error("{advice}")]
pub struct Advised {
    pub advice: String,
    pub source: anyhow::Error,
}

/// An error and its causes on one line, then any excerpts of the file at fault, then any advice.
pub fn explain(error: &anyhow::Error) -> String {
    if let Some(Advised { advice, source }) = error.downcast_ref() {
        return format!("{}\n{advice}", explain(source));
    }
    let (excerpts, causes): (Vec<_>, Vec<_>) =
        error.chain().partition(|cause| cause.is::<Fault>() || cause.is::<Faults>());
    let causes = text::joined(causes.iter().map(ToString::to_string), ": ");
    let headline = if causes.is_empty() { causes } else { format!("error: {causes}") };
    text::joined([headline].into_iter().chain(excerpts.iter().map(ToString::to_string)), "\n")
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
