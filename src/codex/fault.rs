//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde::Serialize;

use super::Source;

/// How much of a line is kept on each side of a fault, and of a message that quotes it.
const MOST_EXCERPT: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    /// The codex cannot be played.
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    pub severity: Severity,
    pub file: String,
    pub line: usize,
    pub message: String,
    pub fix: Option<String>,
    #[serde(skip)]
    excerpt: Box<Excerpt>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    line: String,
    marked: Range<usize>,
}

impl Fault {
    pub(super) fn new(source: &Source, span: Range<usize>, message: String) -> Self {
        let text = &*source.text;
        let at = text.floor_char_boundary(span.start);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let start = start.max(text.floor_char_boundary(at.saturating_sub(MOST_EXCERPT)));
        let line = text[start..text.floor_char_boundary(at + MOST_EXCERPT)].lines().next().unwrap_or_default();
        let within = |offset: usize| line.floor_char_boundary(offset.saturating_sub(start));
        Self {
            severity: Severity::Error,
            file: source.path.clone(),
            line: text[..at].matches('\n').count() + 1,
            message: format!("{message:.MOST_EXCERPT$}"),
            fix: None,
            excerpt: Box::new(Excerpt { line: line.to_owned(), marked: within(at)..within(span.end.max(at)) }),
        }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(format!("{:.MOST_EXCERPT$}", fix.into())), ..self }
    }

    pub fn suggest(self, word: Option<&str>) -> Self {
        match word {
            Some(word) => self.fix(format!("did you mean `{word}`?")),
            None => self,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mark = AnnotationKind::Primary.span(self.excerpt.marked.clone()).label(self.fix.as_deref());
        let snippet = Snippet::source(&self.excerpt.line).line_start(self.line).path(&self.file).annotation(mark);
        f.write_str(&Renderer::plain().render(&[level.primary_title(&self.message).element(snippet)]))
    }
}

impl std::error::Error for Fault {}

/// Everything that is wrong, so that one reading is enough to mend it.
#[derive(Clone, Debug, Default)]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub fn errors(&self) -> impl Iterator<Item = &Fault> {
        self.0.iter().filter(|fault| fault.severity == Severity::Error)
    }
}

impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Faults {}
