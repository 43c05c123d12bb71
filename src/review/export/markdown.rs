//! The chronicle as Markdown that CommonMark, GitHub, Obsidian and forums all read alike.

use std::io::{self, Write};

use super::COLOPHON;
use super::chronicle::{Markup, Piece};
use crate::review::Stats;
use crate::review::charts::HP_ROWS;
use crate::text::map::{Picture, Presence, Zoom};
use crate::text::sheet::SheetLine;

const CHART_WIDTH: usize = 78;

pub struct Markdown<'a>(pub &'a mut dyn Write);

impl Markup for Markdown<'_> {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()> {
        match passage {
            Piece::Title { name, subtitle } => writeln!(self.0, "# {}\n\n{}", escaped(name), escaped(subtitle)),
            Piece::Sitting(moment) if moment.sitting > 1 => writeln!(self.0, "\n---\n\n**{}**", moment.title()),
            Piece::Sitting(_) | Piece::Afterword => Ok(()),
            Piece::Chapter(title) => writeln!(self.0, "\n## {}", escaped(title)),
            Piece::Section(title) => writeln!(self.0, "\n### {}", escaped(title)),
            Piece::Facts(lines) => self.facts(lines),
            Piece::Prose(prose) => writeln!(self.0, "\n{}", paragraph(prose)),
            Piece::Deeds(deeds) => writeln!(self.0, "\n*{}*", escaped(deeds)),
            Piece::Note(note) => {
                let lines = note.lines().filter(|line| !line.trim().is_empty()).map(paragraph);
                writeln!(self.0, "\n> {}", crate::text::joined(lines, "\n>\n> "))
            }
            Piece::Fight { fight, blows, is_open } => {
                writeln!(self.0, "\n**{}.** {}", escaped(&fight.title()), fight.combat.in_words())?;
                if is_open {
                    writeln!(self.0)?;
                    blows.iter().try_for_each(|blow| writeln!(self.0, "- {}", paragraph(blow)))?;
                }
                Ok(())
            }
            Piece::Map(_, map) => {
                if map.lair.is_some() {
                    writeln!(self.0, "\n**{}**", escaped(&map.title))?;
                }
                self.picture(&Picture::of(&map.level, Zoom::Close, Presence { here: map.here, foes: &[] }).lines())
            }
            Piece::Dice(stats) => self.dice(stats),
            Piece::End => writeln!(self.0, "\n*{COLOPHON}*"),
        }
    }
}

impl Markdown<'_> {
    fn facts(&mut self, lines: &[SheetLine]) -> io::Result<()> {
        writeln!(self.0)?;
        lines.iter().try_for_each(|(label, value)| writeln!(self.0, "- **{}:** {}", escaped(label), escaped(value)))
    }

    /// In a fence that no run of backticks in a room's name can close.
    pub fn picture(&mut self, lines: &[String]) -> io::Result<()> {
        let picture = crate::text::safe(&lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
        let fence = "`".repeat(picture.split(|c| c != '`').map(|run| run.len() + 1).fold(3, usize::max));
        writeln!(self.0, "\n{fence}text\n{picture}\n{fence}")
    }

    fn dice(&mut self, stats: &Stats) -> io::Result<()> {
        self.facts(&stats.fight_lines())?;
        if !stats.hp.is_empty() {
            self.put(Piece::Section("HP over the campaign"))?;
            self.picture(&stats.hp_chart(CHART_WIDTH, HP_ROWS))?;
        }
        for (title, throws) in stats.throws() {
            self.put(Piece::Section(title))?;
            for chart in throws.charts() {
                writeln!(self.0, "\n**{}.** {}", chart.title, chart.verdict)?;
                self.picture(&chart.lines)?;
            }
        }
        Ok(())
    }
}

/// Text on one line, with nothing in it that is markup: not even Obsidian's tags, links, maths or comments.
pub fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in crate::text::safe(text).trim().chars() {
        match c {
            '\n' => escaped.push(' '),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '^' => escaped.extend(['\\', c]),
            '%' | '=' if escaped.ends_with(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// At the start of a line, a sign or a number could also begin a list.
pub fn paragraph(text: &str) -> String {
    let mut text = escaped(text);
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[digits..].starts_with(if digits > 0 { ['.', ')'] } else { ['-', '+'] }) {
        text.insert(digits, '\\');
    }
    text
}
