//! The text of a TOML file, and the guard that every such file passes before it is parsed.

use std::borrow::Cow;
use std::ops::Range;

use include_dir::{Dir, DirEntry, include_dir};
use serde::de::DeserializeOwned;
use toml_parser::lexer::TokenKind;

use super::Fault;
use crate::dice::MOST_POINTS;

/// The largest file that is read as TOML.
pub const MOST_FILE_BYTES: usize = 8 << 20;
/// Open brackets and parts of dotted keys, together. The parser recurses on both.
const MOST_NESTING: usize = 64;
/// The parser would spend seconds on telling of each of millions.
const MOST_STRAY_COMMAS: usize = 1_000;

/// The folder of a book pack that imports write to.
pub const IMPORTED: &str = "imported";

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/tables");

#[derive(Clone, Debug)]
pub struct Source {
    pub path: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// Every file of the bundled codex, by its path under `tables/`.
    pub fn bundled() -> Vec<Self> {
        fn gather(dir: &'static Dir<'_>, sources: &mut Vec<Source>) {
            for entry in dir.entries() {
                match entry {
                    DirEntry::Dir(dir) => gather(dir, sources),
                    DirEntry::File(file) if file.path().extension().is_some_and(|it| it == "toml") => {
                        let path = file.path().to_string_lossy().replace('\\', "/");
                        let text = file.contents_utf8().expect("bundled files are UTF-8");
                        sources.push(Source::new(path, text));
                    }
                    DirEntry::File(_) => {}
                }
            }
        }
        let mut sources = Vec::new();
        gather(&BUNDLED, &mut sources);
        sources.sort_by(|a, b| a.path.cmp(&b.path));
        sources
    }

    /// Whether it is among the files that an import has written.
    pub fn is_imported(&self) -> bool {
        std::path::Path::new(&self.path).parent().is_some_and(|folder| folder.ends_with(IMPORTED))
    }

    /// The id of the one table that it holds, if an import wrote it and nothing has been added.
    pub(super) fn imported_table(&self) -> Option<super::Id> {
        let name = std::path::Path::new(&self.path).file_stem().filter(|_| self.is_imported())?.to_str()?;
        let id = name.strip_prefix("table-")?;
        let headings = self.text.lines().filter(|line| line.starts_with('['));
        headings.eq([format!("[table.{id}]"), format!("[table.{id}.rows]")]).then(|| super::Id::of(id))
    }

    /// Reads the whole file as one value.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        self.guard()?;
        toml::from_str(&self.text).map_err(|error| self.toml_fault(&error, 0..0))
    }

    pub fn guard(&self) -> Result<(), Fault> {
        if self.text.len() > MOST_FILE_BYTES {
            return Err(self.fault(0..0, format!("the file is past the limit of {} MB", MOST_FILE_BYTES >> 20)));
        }
        // The dots since each open bracket's last comma or line break.
        let mut dots = vec![0];
        let (mut stray_commas, mut last) = (0, TokenKind::Newline);
        for token in toml_parser::Source::new(&self.text).lex() {
            let (innermost, span) = (dots.len() - 1, token.span().start()..token.span().end());
            let last = std::mem::replace(&mut last, token.kind());
            stray_commas += usize::from(token.kind() == TokenKind::Comma && (innermost == 0 || last == token.kind()));
            if stray_commas > MOST_STRAY_COMMAS {
                return Err(self.fault(span, "this is not TOML").fix("for a table saved as CSV, use `d66 import`"));
            }
            match token.kind() {
                TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket => dots.push(0),
                TokenKind::RightCurlyBracket | TokenKind::RightSquareBracket => dots.truncate(innermost.max(1)),
                TokenKind::Comma | TokenKind::Newline => dots[innermost] = 0,
                TokenKind::Dot => dots[innermost] += 1,
                _ => continue,
            }
            if dots.len() - 1 + dots.iter().sum::<usize>() > MOST_NESTING {
                return Err(self.fault(span, format!("this is nested past the limit of {MOST_NESTING}")));
            }
        }
        Ok(())
    }

    pub fn fault(&self, span: Range<usize>, message: impl Into<String>) -> Fault {
        Fault::new(self, span, message.into())
    }

    /// A parser's error, with the likely fix for a misspelt key.
    pub(super) fn toml_fault(&self, error: &toml::de::Error, otherwise: Range<usize>) -> Fault {
        let message = error.message();
        let plain = (message.replace("field", "key").replace("expected u8", "expected a whole number from 0 to 255"))
            .replace("expected i32", &format!("expected a whole number up to {MOST_POINTS}"))
            .replace(" as i128", "")
            .replace("expected a sequence", "expected a list in square brackets");
        let fault = self.fault(error.span().unwrap_or(otherwise), plain);
        let mut quoted = message.split('`').skip(1).step_by(2);
        match quoted.next().filter(|_| message.starts_with("unknown")) {
            Some(unknown) => fault.suggest(super::Id::of(unknown).nearest(quoted)),
            None => fault,
        }
    }
}
