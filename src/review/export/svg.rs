//! Maps in ink on dot-grid paper, each with its key. They read the same in black and white.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{COLOPHON, escaped};
use crate::codex::notation::ExitKind;
use crate::state::{Direction, Exit, Level, Passage, Rect, RoomKind, Square};
use crate::text;
use crate::text::lair::{MARKERS, Shown};
use crate::text::map::{LEGEND, Walls};

/// The side of a square.
const SQUARE: i32 = 36;
const MARGIN: i32 = 48;
const HEADING: i32 = 100;
const LINE: i32 = 17;
/// The width of a column of the key, and the characters that fit in it.
const COLUMN: i32 = 240;
const COLUMN_CHARACTERS: usize = 36;
const INK: &str = "#26221c";
const FLOOR: &str = "#f4efe2";

/// One picture, with the maps one under another.
pub fn write(campaign: &str, maps: &[Shown<'_>], out: &mut dyn Write) -> io::Result<()> {
    let sheets: Vec<_> = maps.iter().map(|map| MapPage::of(campaign, map)).collect();
    let width = sheets.iter().map(|sheet| sheet.width + 2 * MARGIN).max().unwrap_or(0);
    let height: i32 = sheets.iter().map(MapPage::height).sum();
    let shown = crate::text::joined(maps.iter().map(|map| &map.title), "; ");
    let title = escaped(&format!("{campaign}'s map: {shown}"));
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Georgia, serif" fill="{INK}">"#
    )?;
    writeln!(out, r#"<title>{title}</title><rect width="{width}" height="{height}" fill="white"/>"#)?;
    let mut top = 0;
    for sheet in sheets {
        writeln!(out, r#"<g transform="translate({MARGIN} {})">"#, top + HEADING)?;
        sheet.draw(out)?;
        writeln!(out, "</g>")?;
        top += sheet.height();
    }
    writeln!(out, "<!-- {COLOPHON} -->\n</svg>")
}

/// One level's page. Its origin is the top left corner of the grid.
struct MapPage<'a> {
    campaign: &'a str,
    shown: &'a Shown<'a>,
    /// Of the grid, and of the page, which has the key to hold too.
    side: i32,
    width: i32,
    /// Its rooms, and then the exits and signs that it uses.
    key: Vec<KeyLine>,
}

enum KeyLine {
    Exit(ExitKind),
    Sign(Sign),
    Marker(char, &'static str),
    Room { number: Option<usize>, text: String },
}

/// What a sign in a room's corner means, and its strokes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Sign(&'static str, &'static str);

const SIGNS: [Sign; 4] = [
    Sign("stairs down", "M-7-6h14M-5-2h10M-3 2h6M-1 6h2"),
    Sign("exit shaft", "M-4-7v14M4-7v14M-4-4h8M-4 0h8M-4 4h8"),
    Sign("a fight won", "M-5-5L5 5M5-5L-5 5M1 5l4-4M-1 5l-4-4"),
    Sign("you are here", "M0-6l6 6-6 6-6-6zM0-1l1 1-1 1-1-1z"),
];

impl Sign {
    fn all_in(Shown { level: map, here, .. }: &Shown<'_>, room: usize) -> impl Iterator<Item = Self> + use<> {
        let is = |place: Option<usize>| place == Some(room);
        let shown = [is(map.stairs), is(map.shaft), map.rooms[room].fought, is(*here)];
        SIGNS.into_iter().zip(shown).filter_map(|(sign, shown)| shown.then_some(sign))
    }

    fn draw(self, x: i32, y: i32, out: &mut dyn Write) -> io::Result<()> {
        let path = self.1;
        writeln!(
            out,
            r#"<path transform="translate({x} {y})" d="{path}" fill="none" stroke="{INK}" stroke-width="1.4"/>"#
        )
    }
}

impl<'a> MapPage<'a> {
    fn of(campaign: &'a str, shown: &'a Shown<'a>) -> Self {
        let (map, mut key) = (&shown.level, Vec::new());
        for (index, room) in map.rooms.iter().enumerate() {
            if room.kind != RoomKind::Corridor || !room.note.is_empty() {
                let line = text::joined([text::room_name(room), &room.note], ": ");
                let lines = textwrap::wrap(&line, COLUMN_CHARACTERS).into_iter().enumerate();
                key.extend(
                    lines.map(|(nth, text)| KeyLine::Room {
                        number: (nth == 0).then_some(index + 1),
                        text: text.into(),
                    }),
                );
            }
        }
        let kinds = LEGEND.iter().map(|(kind, _)| *kind).filter(|&kind| map.exits.iter().any(|exit| exit.kind == kind));
        let signs: Vec<_> = (0..map.rooms.len()).flat_map(|room| Sign::all_in(shown, room)).collect();
        key.extend(kinds.map(KeyLine::Exit));
        key.extend(SIGNS.into_iter().filter(|sign| signs.contains(sign)).map(KeyLine::Sign));
        if shown.lair.is_some() {
            let used = MARKERS.into_iter().filter(|(marker, _)| map.rooms.iter().any(|it| it.marker == Some(*marker)));
            key.extend(used.map(|(marker, meaning)| KeyLine::Marker(marker, meaning)));
        }
        let side = i32::from(map.side) * SQUARE;
        Self { campaign, shown, side, width: side.max(3 * COLUMN), key }
    }

    fn key_rows(&self) -> usize {
        self.key.len().div_ceil((self.width / COLUMN) as usize).max(1)
    }

    fn height(&self) -> i32 {
        HEADING + self.side + 2 * LINE + self.key_rows() as i32 * LINE + MARGIN / 2
    }

    fn draw(&self, out: &mut dyn Write) -> io::Result<()> {
        let (map, title) = (&*self.shown.level, &self.shown.title);
        writeln!(out, r#"<text y="-50" font-size="28" font-weight="bold">{}</text>"#, escaped(title))?;
        let mapped = if self.shown.lair.is_some() { String::new() } else { format!("{}% mapped", map.mapped()) };
        let byline = escaped(&text::joined([self.campaign, &mapped], " · "));
        writeln!(out, r#"<text y="-28" font-size="14" font-style="italic">{byline}</text>"#)?;
        let floors = map.rooms.iter().map(|room| room.rect).chain(map.exits.iter().map(|exit| Rect::of(exit.square)));
        let floors: Vec<_> = floors.collect();
        let rock: String = map.bounds().squares().filter(|&it| is_rock(map, &floors, it)).map(hatching).collect();
        writeln!(out, r##"<path d="{rock}" stroke="#8d8777" stroke-width=".8"/>"##)?;
        let floors: String = floors.into_iter().map(outline).collect();
        writeln!(out, r#"<path d="{floors}" fill="{FLOOR}"/>"#)?;
        let corners = Rect { width: i32::from(map.side) + 1, height: i32::from(map.side) + 1, ..Rect::default() };
        let dots: String = corners.squares().map(|it| format!("M{} {}h.01", it.x * SQUARE, it.y * SQUARE)).collect();
        writeln!(out, r##"<path d="{dots}" stroke="#a9a393" stroke-width="2.4" stroke-linecap="round"/>"##)?;
        let walls = Walls::of(map);
        let walls: String = corners.squares().flat_map(|corner| walls_from(&walls, corner)).collect();
        writeln!(out, r#"<path d="{walls}" stroke="{INK}" stroke-width="3" stroke-linecap="square"/>"#)?;
        map.exits.iter().try_for_each(|exit| draw_exit(exit, out))?;
        (0..map.rooms.len()).try_for_each(|room| self.draw_room(room, out))?;
        self.draw_key(out)
    }

    /// Its number, its name if that fits, and its signs along the bottom.
    fn draw_room(&self, index: usize, out: &mut dyn Write) -> io::Result<()> {
        let room = &self.shown.level.rooms[index];
        let [x, y, width, height] = <[i32; 4]>::from(room.rect).map(|it| it * SQUARE);
        let number = index + 1;
        writeln!(out, r#"<text x="{}" y="{}" font-size="11" font-weight="bold">{number}</text>"#, x + 5, y + 14)?;
        let name = text::room_name(room);
        let columns = ((width - 6) / 6) as usize;
        let lines = textwrap::wrap(name, columns);
        let fits =
            name.split_whitespace().all(|word| word.width() <= columns) && lines.len() as i32 * 13 <= height - 30;
        let first = y + height / 2 + 10 - lines.len() as i32 * 13 / 2;
        if fits && room.kind != RoomKind::Corridor {
            for (row, line) in (0..).zip(lines) {
                let (x, y, line) = (x + width / 2, first + row * 13, escaped(&line));
                let halo = format!(r#"stroke="{FLOOR}" stroke-width="3" paint-order="stroke""#);
                writeln!(out, r#"<text x="{x}" y="{y}" font-size="11" text-anchor="middle" {halo}>{line}</text>"#)?;
            }
        }
        for (nth, sign) in (0..).zip(Sign::all_in(self.shown, index)) {
            let (left, up) = if width < height { (0, nth * 16) } else { (nth * 16, 0) };
            sign.draw(x + width - 12 - left, y + height - 12 - up, out)?;
        }
        room.marker.map_or(Ok(()), |marker| {
            let (x, y, marker) = (x + width - 10, y + 15, escaped(&marker.to_string()));
            writeln!(
                out,
                r#"<text x="{x}" y="{y}" font-size="13" font-weight="bold" text-anchor="middle">{marker}</text>"#
            )
        })
    }

    fn draw_key(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, line) in self.key.iter().enumerate() {
            let (column, row) = ((index / self.key_rows()) as i32, (index % self.key_rows()) as i32);
            let (x, y) = (column * COLUMN, self.side + (row + 2) * LINE);
            let words = match line {
                KeyLine::Exit(kind) => {
                    writeln!(out, r#"<g transform="translate({} {}) scale(.6)">{}</g>"#, x + 9, y - 4, symbol(*kind))?;
                    text::exit_kind(*kind)
                }
                KeyLine::Sign(sign) => sign.draw(x + 9, y - 4, out).map(|()| sign.0)?,
                KeyLine::Marker(marker, meaning) => {
                    let (x, marker) = (x + 5, escaped(&marker.to_string()));
                    writeln!(out, r#"<text x="{x}" y="{y}" font-size="13" font-weight="bold">{marker}</text>"#)?;
                    meaning
                }
                KeyLine::Room { number: Some(number), text } => {
                    let x = x + 18;
                    writeln!(
                        out,
                        r#"<text x="{x}" y="{y}" font-size="11" font-weight="bold" text-anchor="end">{number}</text>"#
                    )?;
                    text
                }
                KeyLine::Room { text, .. } => text,
            };
            writeln!(out, r#"<text x="{}" y="{y}" font-size="11">{}</text>"#, x + 26, escaped(words))?;
        }
        Ok(())
    }
}

fn outline(rect: Rect) -> String {
    let [x, y, width, height] = <[i32; 4]>::from(rect).map(|it| it * SQUARE);
    format!("M{x} {y}h{width}v{height}H{x}z")
}

/// Whether a square lies against a floor and no exit leads into it. Hatched, a gap cannot be taken for a room.
fn is_rock(map: &Level, floors: &[Rect], square: Square) -> bool {
    let touches =
        |it: &Rect| Rect { x: it.x - 1, y: it.y - 1, width: it.width + 2, height: it.height + 2 }.contains(square);
    floors.iter().any(touches)
        && !floors.iter().any(|floor| floor.contains(square))
        && map.untried().all(|(_, exit)| exit.beyond() != square)
}

fn hatching(square: Square) -> String {
    let (x, y) = (square.x * SQUARE, square.y * SQUARE);
    let stroke = |reach: i32| {
        let (over, length) = ((reach - SQUARE).max(0), SQUARE - (reach - SQUARE).abs());
        format!("M{} {}l{length}-{length}", x + over, y + reach - over)
    };
    (1..8).map(|nth| stroke(nth * SQUARE / 4)).collect()
}

/// The walls that run east and south from a corner.
fn walls_from(walls: &Walls<'_>, corner: Square) -> impl Iterator<Item = String> {
    let standing = [(Direction::North, 'h'), (Direction::West, 'v')].into_iter();
    let standing = standing.filter(move |&(side, _)| walls.stands(corner, side));
    standing.map(move |(_, way)| format!("M{} {}{way}{SQUARE}", corner.x * SQUARE, corner.y * SQUARE))
}

fn draw_exit(exit: &Exit, out: &mut dyn Write) -> io::Result<()> {
    let (x, y) = (exit.square.x * SQUARE + SQUARE / 2, exit.square.y * SQUARE + SQUARE / 2);
    let lock = if exit.passage == Passage::Shut && exit.kind.is_door() { r#"<circle cy="11" r="2.5"/>"# } else { "" };
    let onward = match exit.to {
        None => format!(r#"<path d="M-5-21l5-5 5 5" fill="none" stroke="{INK}" stroke-width="1.4"/>"#),
        Some(_) => String::new(),
    };
    let turn = exit.facing as i32 * 90;
    writeln!(out, r#"<g transform="translate({x} {y}) rotate({turn})">{}{lock}{onward}</g>"#, symbol(exit.kind))
}

/// An exit as it lies across a passage that runs north.
fn symbol(kind: ExitKind) -> String {
    const DOOR: &str = "M-18 0h6M12 0h6M-12-4h24v8h-24z";
    let (path, fill, more) = match kind {
        ExitKind::Archway => ("M-17-2h5v4h-5zM17-2h-5v4h5z", INK, ""),
        ExitKind::Curtain => ("M-18 0q3-6 6 0t6 0t6 0t6 0t6 0t6 0", "none", ""),
        ExitKind::Wooden => (DOOR, "white", ""),
        ExitKind::Reinforced => (DOOR, "white", "M-6-4v8M0-4v8M6-4v8"),
        ExitKind::Metal => (DOOR, INK, ""),
        ExitKind::Portcullis => ("M-13-1h2v2h-2zM-5-1h2v2h-2zM3-1h2v2h-2zM11-1h2v2h-2z", INK, ""),
        ExitKind::Slab => ("M-15-7h30v14h-30z", "white", "M-15-7L15 7M15-7L-15 7"),
        ExitKind::Barrier => ("M-18 0l4-5 7 10 7-10 7 10 7-10 4 5", "none", ""),
        ExitKind::Secret => ("M-18 0h11M7 0h11M4-5c-9-5-11 3-4 5s5 10-4 5", "none", ""),
    };
    format!(r#"<path d="{path}{more}" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>"#)
}
