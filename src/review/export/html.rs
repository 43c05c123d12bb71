//! The chronicle as one page, with no script and nothing to fetch.

use std::io::{self, Write};

use super::chronicle::{Page, Passage};
use super::{COLOPHON, escaped, plots, svg};
use crate::review::Stats;
use crate::text::sheet::Line;

const STYLE: &str = include_str!("page.css");

pub struct Html<'a>(pub &'a mut dyn Write);

impl Page for Html<'_> {
    fn put(&mut self, passage: Passage<'_>) -> io::Result<()> {
        match passage {
            Passage::Title { name, fate } => writeln!(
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
            Passage::Chapter(title) => writeln!(self.0, "<h2>{}</h2>", escaped(title)),
            Passage::Section(title) => writeln!(self.0, "<h3>{}</h3>", escaped(title)),
            Passage::Facts(lines) => self.facts(lines),
            Passage::Prose(prose) => writeln!(self.0, "<p>{}</p>", escaped(prose)),
            Passage::Deeds(deeds) => writeln!(self.0, r#"<p class="deeds">{}</p>"#, escaped(deeds)),
            Passage::Note(note) => writeln!(self.0, "<blockquote>{}</blockquote>", escaped(note)),
            Passage::Fight { bout, blows } => {
                let (title, figures) = (escaped(&bout.title()), bout.combat.in_words());
                writeln!(self.0, "<details><summary><b>{title}.</b> {figures}</summary><ul>")?;
                blows.iter().try_for_each(|blow| writeln!(self.0, "<li>{}</li>", escaped(blow)))?;
                writeln!(self.0, "</ul></details>")
            }
            Passage::Map(campaign, map) => {
                writeln!(self.0, r#"<figure class="map">"#)?;
                svg::write(campaign, std::slice::from_ref(map), self.0)?;
                writeln!(self.0, "</figure>")
            }
            Passage::Dice(stats) => self.dice(stats),
            Passage::End => writeln!(self.0, "<!-- {COLOPHON} -->\n</body>\n</html>"),
        }
    }
}

impl Html<'_> {
    fn facts(&mut self, lines: &[Line]) -> io::Result<()> {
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
            self.put(Passage::Section("HP over the campaign"))?;
            plots::hp(stats, self.0)?;
        }
        for (title, throws) in stats.throws() {
            self.put(Passage::Section(title))?;
            writeln!(self.0, r#"<div class="charts">"#)?;
            let plots = [plots::bars(&throws.faces, 1), plots::bars(&throws.totals, 2), plots::grid(&throws.pairs)];
            for (chart, plot) in throws.charts().into_iter().zip(plots) {
                let (title, verdict) = (chart.title, chart.verdict);
                writeln!(self.0, "<figure><b>{title}</b>{plot}<figcaption>{verdict}</figcaption></figure>")?;
            }
            let key = "The dark lines are what fair dice would give. In the grid, red is more than that and blue less.";
            writeln!(self.0, "</div>")?;
            self.put(Passage::Deeds(key))?;
        }
        Ok(())
    }
}
