//! The chronicle as one page, with no script and nothing to fetch.

use std::io::{self, Write};

use super::chronicle::{Markup, Piece};
use super::{COLOPHON, escaped, plots, svg};
use crate::review::Stats;
use crate::text::sheet::SheetLine;

const STYLE: &str = include_str!("page.css");

pub struct Html<'a>(pub &'a mut dyn Write);

impl Markup for Html<'_> {
    fn put(&mut self, passage: Piece<'_>) -> io::Result<()> {
        match passage {
            Piece::Title { name, fate } => writeln!(
                self.0,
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
<p class="fate">{fate} <a href="#dice">To the dice</a></p>"##,
                name = escaped(name),
                fate = escaped(fate),
            ),
            Piece::Chapter(title) => writeln!(self.0, "<h2>{}</h2>", escaped(title)),
            Piece::Section(title) => writeln!(self.0, "<h3>{}</h3>", escaped(title)),
            Piece::Facts(lines) => self.facts(lines),
            Piece::Prose(prose) => writeln!(self.0, "<p>{}</p>", escaped(prose)),
            Piece::Deeds(deeds) => writeln!(self.0, r#"<p class="deeds">{}</p>"#, escaped(deeds)),
            Piece::Note(note) => writeln!(self.0, "<blockquote>{}</blockquote>", escaped(note)),
            Piece::Fight { fight, blows } => {
                let (title, figures) = (escaped(&fight.title()), fight.combat.in_words());
                writeln!(self.0, "<details><summary><b>{title}.</b> {figures}</summary><ul>")?;
                blows.iter().try_for_each(|blow| writeln!(self.0, "<li>{}</li>", escaped(blow)))?;
                writeln!(self.0, "</ul></details>")
            }
            Piece::Map(campaign, map) => {
                writeln!(self.0, r#"<figure class="map">"#)?;
                svg::write(campaign, std::slice::from_ref(map), self.0)?;
                writeln!(self.0, "</figure>")
            }
            Piece::Dice(stats) => self.dice(stats),
            Piece::End => writeln!(self.0, "<!-- {COLOPHON} -->\n</body>\n</html>"),
        }
    }
}

impl Html<'_> {
    fn facts(&mut self, lines: &[SheetLine]) -> io::Result<()> {
        writeln!(self.0, "<dl>")?;
        for (label, value) in lines {
            writeln!(self.0, "<dt>{}</dt><dd>{}</dd>", escaped(label), escaped(value))?;
        }
        writeln!(self.0, "</dl>")
    }

    fn dice(&mut self, stats: &Stats) -> io::Result<()> {
        writeln!(self.0, r#"<span id="dice"></span>"#)?;
        self.facts(&stats.fight_lines())?;
        if !stats.hp.is_empty() {
            self.put(Piece::Section("HP over the campaign"))?;
            plots::hp(stats, self.0)?;
        }
        for (title, throws) in stats.throws() {
            self.put(Piece::Section(title))?;
            writeln!(self.0, r#"<div class="charts">"#)?;
            let plots = [plots::bars(&throws.faces, 1), plots::bars(&throws.totals, 2), plots::grid(&throws.pairs)];
            for (chart, plot) in throws.charts().into_iter().zip(plots) {
                let (title, verdict) = (chart.title, chart.verdict);
                writeln!(self.0, "<figure><b>{title}</b>{plot}<figcaption>{verdict}</figcaption></figure>")?;
            }
            let key = "The dark lines are what fair dice would give. In the grid, red is more than that and blue less.";
            writeln!(self.0, "</div>")?;
            self.put(Piece::Deeds(key))?;
        }
        Ok(())
    }
}
