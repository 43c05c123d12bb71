//! The chronicle as one page, with no script and nothing to fetch.

use std::io::{self, Write};

use super::chronicle::{Markup, Piece};
use super::{COLOPHON, escaped, plots, svg};
use crate::codex::Id;
use crate::review::Stats;
use crate::state::RoomKind;
use crate::text;
use crate::text::sheet::SheetLine;

const STYLE: &str = include_str!("page.css");

pub struct Html<'a> {
    out: &'a mut Vec<u8>,
    /// The contents come before the story, which waits here until they are known.
    body: Vec<u8>,
    contents: Vec<String>,
    sections: usize,
}

impl Markup for Html<'_> {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()> {
        match passage {
            Piece::Title { name, subtitle } => writeln!(
                self.out,
                r##"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{name}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{name}</h1>
<p class="subtitle">{subtitle}</p>"##,
                name = escaped(name),
                subtitle = escaped(subtitle),
            ),
            Piece::Sitting(moment) if moment.sitting > 1 => {
                let (id, title) = (format!("sitting-{}", moment.sitting), moment.title());
                self.contents.push(format!(r##"<li class="sitting"><a href="#{id}">{title}</a></li>"##));
                writeln!(self.body, r#"<p class="sitting" id="{id}">{title}</p>"#)
            }
            Piece::Sitting(_) | Piece::Afterword => Ok(()),
            Piece::Chapter(title) => {
                let (id, title) = (self.anchor(title), escaped(title));
                self.contents.push(format!(r##"<li><a href="#{id}">{title}</a></li>"##));
                writeln!(self.body, r##"<h2 id="{id}">{title} <a class="up" href="#contents">Contents</a></h2>"##)
            }
            Piece::Section(title) => {
                let id = self.anchor(title);
                writeln!(self.body, r##"<h3 id="{id}"><a href="#{id}">{}</a></h3>"##, escaped(title))
            }
            Piece::Facts(lines) => self.facts(lines),
            Piece::Prose(prose) => writeln!(self.body, "<p>{}</p>", escaped(prose)),
            Piece::Deeds(deeds) => writeln!(self.body, r#"<p class="deeds">{}</p>"#, escaped(deeds)),
            Piece::Note(note) => writeln!(self.body, "<blockquote>{}</blockquote>", escaped(note)),
            Piece::Fight { fight, blows, is_open } => {
                let (id, summary) =
                    (fight.number, format!("<b>{}.</b> {}", escaped(&fight.title()), fight.combat.in_words()));
                if blows.is_empty() {
                    return writeln!(self.body, r#"<p class="fight" id="fight-{id}">{summary}</p>"#);
                }
                let open = if is_open { " open" } else { "" };
                writeln!(
                    self.body,
                    r#"<details class="fight" id="fight-{id}"{open}><summary>{summary}</summary><ul>"#
                )?;
                blows.iter().try_for_each(|blow| writeln!(self.body, "<li>{}</li>", escaped(blow)))?;
                writeln!(self.body, "</ul></details>")
            }
            Piece::Map(campaign, map) => {
                let rooms = map.level.rooms.iter().filter(|room| room.kind != RoomKind::Corridor).map(text::room_name);
                let label = escaped(&format!("Map of {}, with {}", map.title, text::joined(rooms, ", ")));
                writeln!(self.body, r#"<figure class="map"><div role="img" aria-label="{label}">"#)?;
                svg::write(campaign, std::slice::from_ref(map), &mut self.body)?;
                writeln!(self.body, "</div></figure>")
            }
            Piece::Dice(stats) => self.dice(stats),
            Piece::End => {
                writeln!(
                    self.out,
                    r#"<nav id="contents" aria-label="Contents"><ul>{}</ul></nav>"#,
                    self.contents.join("\n")
                )?;
                writeln!(self.out, "<main>")?;
                // The story is by far the longer, so it stays where it is.
                self.body.splice(..0, self.out.drain(..));
                std::mem::swap(self.out, &mut self.body);
                writeln!(self.out, "</main>\n<!-- {COLOPHON} -->\n</body>\n</html>")
            }
        }
    }
}

impl<'a> Html<'a> {
    pub fn on(out: &'a mut Vec<u8>) -> Self {
        Self { out, body: Vec::new(), contents: Vec::new(), sections: 0 }
    }

    /// Titles recur, so each has its number too.
    fn anchor(&mut self, title: &str) -> String {
        self.sections += 1;
        format!("s{}-{}", self.sections, escaped(&Id::of(title)))
    }

    fn facts(&mut self, lines: &[SheetLine]) -> io::Result<()> {
        writeln!(self.body, "<dl>")?;
        for (label, value) in lines {
            writeln!(self.body, "<dt>{}</dt><dd>{}</dd>", escaped(label), escaped(value))?;
        }
        writeln!(self.body, "</dl>")
    }

    fn dice(&mut self, stats: &Stats) -> io::Result<()> {
        writeln!(self.body, r#"<span id="dice"></span>"#)?;
        self.facts(&stats.fight_lines())?;
        if !stats.hp.is_empty() {
            self.put(Piece::Section("HP over the campaign"))?;
            plots::hp(stats, &mut self.body)?;
        }
        for (title, throws) in stats.throws() {
            self.put(Piece::Section(title))?;
            writeln!(self.body, r#"<div class="charts">"#)?;
            let plots = [plots::bars(&throws.faces, 1), plots::bars(&throws.totals, 2), plots::grid(&throws.pairs)];
            for (chart, plot) in throws.charts().into_iter().zip(plots) {
                let (title, verdict) = (chart.title, chart.verdict);
                writeln!(self.body, "<figure><b>{title}</b>{plot}<figcaption>{verdict}</figcaption></figure>")?;
            }
            let key = "The dark lines are what fair dice would give. In the grid, red is more than that and blue less.";
            writeln!(self.body, "</div>")?;
            self.put(Piece::Deeds(key))?;
        }
        Ok(())
    }
}
