//! Finding the tables in a text: Markdown with many, a list, or a page pasted from a PDF.

use super::cells::{Grid, RowLine, clean, is_rule};
use super::part::{Contents, Part};
use super::{rolls, tables};
use crate::codex::notation::pattern;

pub fn parts(text: &str) -> Vec<Part> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let sections = sections(&text);
    let has_rows = |(_, body): &&(String, String)| body.lines().any(is_under_a_header) || list(body).is_some();
    match sections.iter().filter(has_rows).collect::<Vec<_>>()[..] {
        [] => read("", &text),
        [(title, _)] => read(title, &text),
        ref several => several.iter().flat_map(|(title, body)| read(title, body)).collect(),
    }
}

fn is_under_a_header(line: &str) -> bool {
    line.contains('|') && line.contains('-') && is_rule(line)
}

/// Each title with the text under it. A second Markdown table under one title is a section too.
fn sections(text: &str) -> Vec<(String, String)> {
    let (mut sections, mut has_a_table) = (vec![(String::new(), String::new())], false);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let is_coded = tables::code_in(line).is_some() && !line.contains(['|', '\t', ',', ';']);
        let is_a_header = lines.peek().is_some_and(|next| is_under_a_header(next));
        if is_coded || pattern!(r"^#+ ").is_match(line) {
            sections.push((clean(&unlinked(line.trim_start_matches('#')).replace("**", "")), String::new()));
            has_a_table = false;
        } else if is_a_header && has_a_table {
            sections.push(Default::default());
        }
        has_a_table |= is_a_header;
        if let Some((_, body)) = sections.last_mut() {
            body.extend([line, "\n"]);
        }
    }
    sections
}

fn read(title: &str, text: &str) -> Vec<Part> {
    let text = unlinked(text);
    let table = |grid| vec![Part::new("", title, Result::map(grid, Contents::Table))];
    match (Grid::read(&text), list(&text), Grid::records(&text)) {
        (_, _, Some(records)) => Part::of_records("", title, records),
        (grid, Some(list), _) if grid.as_ref().map_or(true, |grid| grid.rolls() < list.rolls()) => {
            table(Grid::ensure_size(list.lines.len(), 1).map(|()| list))
        }
        (grid, ..) => table(grid),
    }
}

/// Links as their words. A link to a table's heading is its code, which is how rows speak of it.
fn unlinked(text: &str) -> String {
    let spellings = [
        (pattern!(r"!?\[\[[^\]|\n]*\|([^\]\n]*)\]\]"), "$1"),
        (pattern!(r"!?\[\[(?:[^\]\n]*[#/])?([A-Z][A-Z0-9]{1,7}) [-–—] [^\]\n]*\]\]"), "$1"),
        (pattern!(r"!?\[\[(?:[^\]\n]*[#/])?\^?([^\]\n]*)\]\]"), "$1"),
        (pattern!(r"\[([^\]\n]*)\]\((?:https?:|#|[^)\s]*\.md)[^)\s]*\)"), "$1"),
    ];
    spellings.iter().fold(text.to_owned(), |text, (from, to)| from.replace_all(&text, *to).into_owned())
}

/// Lines that start with their rolls. One whose number is not the next in turn, or is a sum of money, is wrapped.
fn list(text: &str) -> Option<Grid> {
    let (mut grid, mut last) = (Grid::default(), None::<i32>);
    let row = pattern!(r"^(?:[-*] )?((\d{1,3})(?: ?[-–—] ?(\d{1,3})|\+)?)[.:)]? +(?:[-–—=] +)?([^,;|\s].*)$");
    for (number, line) in (1..).zip(text.lines()) {
        let line = clean(&line.replace("**", ""));
        let start = row.captures(&line).and_then(|parts| {
            let low: i32 = parts[2].parse().ok()?;
            let is_next = last.map_or(low <= 3 || low == 11, |last| {
                low == last + 1 || (last % 10 == 6 && last > 10 && low == last + 5)
            });
            let is_a_sum = pattern!(r"^(GC|SC|CC|HP|XP|FP)\b").is_match(&parts[4]);
            let high = parts.get(3).and_then(|high| high.as_str().parse().ok()).unwrap_or(low);
            (is_next && !is_a_sum)
                .then(|| (high, RowLine { number, roll: parts[1].into(), cells: vec![parts[4].into()] }))
        });
        match (start, grid.lines.last_mut()) {
            (Some((high, row)), _) => {
                last = Some(high);
                grid.lines.push(row);
            }
            // A blank line, or a page's number.
            _ if line.chars().all(|c| c.is_ascii_digit()) => {}
            (None, Some(row)) => row.cells[0].extend([" ", &line]),
            (None, None) if rolls::is_heading(&line) => grid.roll_heading = line,
            (None, None) => grid.remarks.push(line),
        }
    }
    (grid.lines.len() > 1).then_some(grid)
}
