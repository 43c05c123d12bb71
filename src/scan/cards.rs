//! Finding creature cards in a picture, and reading their boxes.
//!
//! A card is rows of light boxes on a dark ground. It is known by the row of six that holds HP, XP and Shift.

use anyhow::Result;
use image::GrayImage;

use super::picture::{self, Area, WHITE};
use super::pips::{self, DrawnDie};
use super::tesseract::{Scrap, Setting, Tesseract, Word};
use super::{Cell, ScannedCard};
use super::{mend, phrases};
use crate::codex::notation::pattern;

/// A card is read at this width, about four times that of the usual picture, and its capitals are then so high.
const WIDTH: i32 = 900;
const SIZE: i32 = 34;
/// A card is read at each of these scales until two readings agree. Its print is narrow, and is read better made wider.
const LOOKS: [(f32, f32); 3] = [(1.2, 1.0), (1.05, 0.78), (1.0, 0.9)];
const LIGHT: std::ops::RangeInclusive<u8> = 120..=WHITE;

pub fn read(picture: &GrayImage, tesseract: &Tesseract) -> Result<Vec<ScannedCard>> {
    let cards = places(picture).into_iter().map(|place| {
        let card = picture::scaled(&picture::cropped(picture, place), WIDTH as f32 / place.width() as f32);
        Boxes::of(&card).map_or(Ok(None), |boxes| boxes.read(tesseract))
    });
    cards.filter_map(Result::transpose).collect()
}

/// Where each card is, given that the six boxes run from its left edge for about two thirds of its width.
fn places(picture: &GrayImage) -> Vec<Area> {
    let times = (1_800 / picture.width().max(picture.height()) as i32).clamp(1, 3);
    let large = (times > 1).then(|| picture::scaled(picture, times as f32));
    let boxes = boxes_in(large.as_ref().unwrap_or(picture), 12);
    let card = |first: &Area| {
        let (stats, pitch) = (six_from(&boxes, *first)?, first.height());
        let is_below = |it: &&Area| {
            (it.left - first.left).abs() < pitch / 2 && (3 * pitch..10 * pitch).contains(&(it.top - first.top))
        };
        let right =
            boxes.iter().filter(is_below).map(|it| it.right).max().filter(|&right| right > stats[5].right + pitch)?;
        let (left, top) = (first.left - pitch / 4, first.top - pitch * 3 / 2);
        let (right, width) = (right + pitch / 4, right - left);
        Some(Area {
            left: left / times,
            top: top / times,
            right: right / times + 1,
            bottom: (top + width * 3 / 2) / times,
        })
    };
    boxes.iter().filter_map(card).map(|card| card.within(Area::of(picture))).collect()
}

fn boxes_in(picture: &GrayImage, least: i32) -> Vec<Area> {
    let patches = picture::patches(picture, LIGHT).into_iter();
    patches
        .filter(|it| it.area.height() >= least && it.area.width() >= least && it.fullness() > 45)
        .map(|it| it.area)
        .collect()
}

/// The next box of a row.
fn beside(boxes: &[Area], this: Area) -> Option<Area> {
    let (height, is_near) = (this.height(), |a: i32, b: i32| (a - b).abs() <= this.height() / 4);
    let is_next = |it: &Area| {
        is_near(it.top, this.top)
            && is_near(it.bottom, this.bottom)
            && it.left > this.x()
            && (it.left - this.right).abs() < height / 2
    };
    boxes.iter().copied().find(is_next)
}

fn six_from(boxes: &[Area], first: Area) -> Option<[Area; 6]> {
    let row = std::iter::successors(Some(first), |&this| beside(boxes, this));
    row.take_while(|it| it.width() < it.height() * 5 / 2).take(6).collect::<Vec<_>>().try_into().ok()
}

/// What a box holds, as far as its place shows. The labels tell the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Name,
    Level,
    /// An `I` is too plain to be taken for print, and is known by its shape.
    Type {
        is_narrow: bool,
    },
    /// A label or a figure, counted from the left.
    Stat(usize),
    /// It follows another box in its row, or it does not.
    Line {
        is_first: bool,
    },
    /// A line of the description, the mishap or the prime.
    Paragraph(usize),
}

impl Part {
    /// Plain words that were plainly read do not.
    fn needs_another_look(self, words: &[Word]) -> bool {
        let is_plain = |word: &Word| word.confidence >= 85 && !word.text.contains(|c: char| c.is_ascii_digit());
        match self {
            Self::Paragraph(0) => false,
            Self::Paragraph(_) | Self::Line { .. } => words.is_empty() || !words.iter().all(is_plain),
            Self::Name | Self::Level | Self::Type { .. } | Self::Stat(_) => true,
        }
    }
}

struct Boxes {
    parts: Vec<(Part, Vec<DrawnDie>)>,
    scraps: Vec<Scrap>,
}

impl Boxes {
    fn of(card: &GrayImage) -> Option<Self> {
        let all = boxes_in(card, SIZE * 5 / 4);
        let stats = all.iter().find_map(|&first| six_from(&all, first))?;
        let (mut boxes, pitch) = (Self { parts: Vec::new(), scraps: Vec::new() }, stats[0].height());
        let name = *all.iter().filter(|it| it.y() < stats[0].top).max_by_key(|it| it.width())?;
        boxes.add(Part::Name, cleaned(card, name));
        boxes.add_level_and_type(card, Area { left: name.right + SIZE / 4, right: WIDTH - SIZE / 2, ..name });
        stats.iter().enumerate().for_each(|(nth, &it)| boxes.add(Part::Stat(nth), cleaned(card, it)));
        let starts = all.iter().filter(|it| it.y() > stats[0].bottom && (it.left - stats[0].left).abs() < pitch / 2);
        let mut paragraphs = 0;
        for &start in starts {
            // The portrait is beside the treasure.
            let is_print = |it: &Area| it.top > stats[0].bottom + 2 * pitch || it.x() < stats[5].right;

            for (nth, area) in
                std::iter::successors(Some(start), |&this| beside(&all, this)).take_while(is_print).enumerate()
            {
                match area.height() > pitch * 3 / 2 {
                    true => {
                        lines_of(&cleaned(card, area))
                            .into_iter()
                            .for_each(|line| boxes.add(Part::Paragraph(paragraphs), line));
                        paragraphs += 1;
                    }
                    false if paragraphs == 0 => boxes.add(Part::Line { is_first: nth == 0 }, cleaned(card, area)),
                    false => {}
                }
            }
            // What is lower still is the top of another card.
            if paragraphs >= 3 {
                break;
            }
        }
        Some(boxes)
    }

    /// The type is a light letter on a dark disc, which is set three times over so that it is not taken for a speck.
    fn add_level_and_type(&mut self, card: &GrayImage, corner: Area) {
        let both = cleaned(card, corner);
        let patches = picture::patches(&both, 0..=110).into_iter().map(|it| it.area);
        let disc = patches.filter(|it| it.width() > SIZE && it.height() > SIZE).max_by_key(|it| it.right);
        self.add(
            Part::Level,
            picture::cropped(&both, Area { right: disc.map_or(corner.width(), |it| it.left - 1), ..Area::of(&both) }),
        );
        let Some(disc) = disc else { return };
        let mut inside = picture::inverted(picture::cropped(&both, disc));
        let (middle, radius) = (Area::of(&inside), disc.height() * 2 / 5);
        for (x, y, shade) in inside.enumerate_pixels_mut() {
            if (x as i32 - middle.x()).pow(2) + (y as i32 - middle.y()).pow(2) > radius * radius {
                shade.0 = [WHITE];
            }
        }
        let marks = picture::patches(&inside, 0..=170).into_iter().filter(|it| it.pixels > 20).map(|it| it.area);
        let Some(letter) = marks.reduce(Area::with) else { return };
        let is_narrow = 3 * letter.width() < letter.height() + 3;
        let mut letter =
            picture::scaled(&picture::cropped(&inside, letter.grown(2, 1)), SIZE as f32 / letter.height() as f32);
        letter.iter_mut().for_each(|shade| *shade = (i32::from(*shade) * 2 - 190).clamp(0, 255) as u8);
        let (width, height) = (letter.width() as i32, letter.height() as i32);
        let mut thrice = picture::blank(3 * width, both.height() as i32);
        (0..3).for_each(|nth| picture::paste(&mut thrice, &letter, nth * width, (both.height() as i32 - height) / 2));
        self.add(Part::Type { is_narrow }, thrice);
    }

    fn add(&mut self, part: Part, mut picture: GrayImage) {
        let start = picture::cropped(&picture, Area { right: 5 * SIZE, ..Area::of(&picture) });
        let mut dice = if part == (Part::Line { is_first: true }) { pips::dice_in(&start, SIZE) } else { Vec::new() };
        dice.retain(|die| die.area.left < 2 * SIZE);
        if let Some(last) = dice.last() {
            let drawn = Area { right: last.area.right + 3, ..Area::of(&picture) };
            picture::fill(&mut picture, drawn, WHITE);
        }
        let ink: Vec<_> =
            picture::patches(&picture, 0..=140).into_iter().filter(|it| it.pixels > 12).map(|it| it.area).collect();
        let Some(print) = ink.iter().copied().reduce(Area::with) else { return };
        self.parts.push((part, dice));
        self.scraps.push(Scrap::of(&picture, print, phrases::baseline(&ink, print, SIZE)));
    }

    /// None if the labels show that it is no card after all.
    fn read(&self, tesseract: &Tesseract) -> Result<Option<ScannedCard>> {
        let (mut readings, mut texts) = (Vec::new(), vec![String::new(); self.scraps.len()]);
        let mut wanted: Vec<_> = (0..self.scraps.len()).collect();
        for (across, down) in LOOKS {
            let scaled = |&nth: &usize| self.scraps[nth].resized(across, down);
            let read = tesseract.read(
                &wanted.iter().map(scaled).collect::<Vec<_>>(),
                (SIZE as f32 * down) as i32,
                Setting::Loose,
            )?;
            for (&nth, words) in wanted.iter().zip(&read) {
                texts[nth] = words.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ");
            }
            if readings.is_empty() {
                wanted.retain(|&nth| self.parts[nth].0.needs_another_look(&read[nth]));
            }
            readings.extend(self.fields(&texts));
            let Some(first) = readings.first() else { return Ok(None) };
            if (0..first.0.len()).all(|nth| agreed(&readings, nth).is_some()) {
                break;
            }
        }
        let field = |(nth, (heading, first)): (usize, &(String, Cell))| {
            (heading.clone(), agreed(&readings, nth).unwrap_or(Cell { is_doubtful: true, ..first.clone() }))
        };
        Ok(Some(ScannedCard(readings[0].0.iter().enumerate().map(field).collect())))
    }

    fn fields(&self, texts: &[String]) -> Option<ScannedCard> {
        let boxes = || self.parts.iter().zip(texts);
        let of = |wanted: Part| boxes().filter(move |(it, _)| it.0 == wanted).map(|(_, text)| text.as_str());
        let one = |part| of(part).next().unwrap_or_default();
        [(0, "HP"), (2, "XP"), (4, "SH")].iter().any(|&(nth, label)| one(Part::Stat(nth)) == label).then_some(())?;
        let (mut lists, mut at, mut has_a_doubtful_die) = ([const { String::new() }; 3], 0, false);
        for ((part, dice), text) in boxes() {
            let Part::Line { is_first } = *part else { continue };
            let is_label = |label: &&str| strsim::levenshtein(label, text) <= 2;
            if let Some(label) = ["TREASURE", "INTERRUPT", "MANOEUVRES"].iter().position(is_label) {
                at = label;
                continue;
            }
            has_a_doubtful_die |= dice.iter().any(|die| die.is_doubtful) || dice.len() == 1;
            let faces: String = dice.iter().map(|die| format!("[{}]", die.face)).collect();
            let starts_another = !lists[at].is_empty() && (!dice.is_empty() || (at == 1 && !is_first));
            lists[at] += &format!("{}{faces} {text}", if starts_another { " / " } else { "" });
        }
        let [treasure, interrupts, manoeuvres] =
            lists.map(|list| list.split_whitespace().collect::<Vec<_>>().join(" "));
        let manoeuvres = mend::manoeuvres(&manoeuvres);
        let paragraph = |nth: usize| match of(Part::Paragraph(nth)).collect::<Vec<_>>() {
            lines if lines.is_empty() || lines.contains(&"") => Cell::doubtful(&lines.join(" ")),
            lines => mend::prose(&crate::reader::capitalised(&lines.join(" "))),
        };
        // The L is often read as a 1, or twice over.
        let level = mend::figure(&pattern!(r"^\W*(?:.*(1[0O])|[LI1lt])").replace(one(Part::Level), "$1"));
        // The `L` of `L10` may be read as more thin strokes than one.
        let level = Cell { text: pattern!(r"^1+0$").replace(&level.text, "10").into_owned(), ..level };
        // XP rises steeply with the level, which catches a 1 that is read as a 4 or a 7.
        let xp = mend::figure(one(Part::Stat(3))).text.parse().unwrap_or(u32::MAX);
        let is_a_level =
            level.text.parse().is_ok_and(|it: u32| it == 1 || ((2..=10).contains(&it) && xp >= 4 * it * it));
        let level = match &*level.text {
            _ if is_a_level => level,
            "4" | "7" | "a" => Cell::doubtful("1"),
            text => Cell::doubtful(text),
        };
        let fields = [
            ("Name", mend::name(one(Part::Name))),
            ("Level", level),
            (
                "Type",
                of(Part::Type { is_narrow: true })
                    .next()
                    .map_or_else(|| mend::type_letter(one(Part::Type { is_narrow: false })), |_| Cell::sure("I")),
            ),
            ("HP", mend::figure(one(Part::Stat(1)))),
            ("XP", mend::figure(one(Part::Stat(3)))),
            ("Shift", mend::shift(one(Part::Stat(5)))),
            ("Treasure", mend::prose(&treasure)),
            ("Interrupt", mend::interrupts(&interrupts)),
            ("Manoeuvres", Cell { is_doubtful: manoeuvres.is_doubtful || has_a_doubtful_die, ..manoeuvres }),
            ("Description", Cell::sure(&paragraph(0).text)),
            ("Mishap", paragraph(1)),
            ("Prime", paragraph(2)),
        ];
        Some(ScannedCard(fields.map(|(heading, cell)| (heading.to_owned(), cell)).into()))
    }
}

/// A field as it is in the first of two readings that say the same of the rules.
fn agreed(readings: &[ScannedCard], nth: usize) -> Option<Cell> {
    let (heading, _) = &readings[0].0[nth];
    let cells: Vec<_> = readings.iter().map(|card| &card.0[nth].1).filter(|cell| !cell.is_doubtful).collect();
    let gist = |cell: &Cell| match &**heading {
        "Name" | "Type" => cell.text.clone(),
        "Description" => String::new(),
        _ => mend::figures_in(&cell.text),
    };
    let is_borne_out = |(at, cell): &(usize, &&Cell)| cells[at + 1..].iter().any(|later| gist(later) == gist(cell));
    cells.iter().enumerate().find(is_borne_out).map(|(_, cell)| Cell::clone(cell))
}

/// They are set so close that Tesseract would lose parts of them.
fn lines_of(paragraph: &GrayImage) -> Vec<GrayImage> {
    let letters = picture::patches(paragraph, 0..=140).into_iter().map(|it| it.area);
    let mut letters: Vec<_> =
        letters.filter(|it| (SIZE / 2..SIZE * 5 / 4).contains(&it.height()) && it.width() > 3).collect();
    letters.sort_by_key(|it| it.y());
    let lines = letters.chunk_by(|a, b| b.y() - a.y() < SIZE * 2 / 5);
    let baselines: Vec<_> = lines.filter_map(|line| picture::percentile(line.iter().map(|it| it.bottom), 35)).collect();
    let pitch = picture::percentile(baselines.array_windows().map(|[a, b]| b - a), 50).unwrap_or(SIZE * 5 / 4);
    let line = |&at: &i32| Area { top: at - pitch * 4 / 5 + 1, bottom: at + pitch / 5, ..Area::of(paragraph) };
    baselines.iter().map(|at| picture::cropped(paragraph, line(at))).collect()
}

/// A box's print, black on white and without its border.
fn cleaned(card: &GrayImage, area: Area) -> GrayImage {
    let inside = picture::cropped(card, area.grown(-2, -3));
    let mut inside = stretched(if picture::usual_shade(&inside) < 70 { picture::inverted(inside) } else { inside });
    let (Area { right, bottom, .. }, corner) = (Area::of(&inside), SIZE / 4);
    for (left, top) in [(0, 0), (right, 0), (0, bottom), (right, bottom)] {
        picture::fill(&mut inside, Area { left, top, right: left, bottom: top }.grown(corner, corner), WHITE);
    }
    inside
}

/// With its ground as white as can be.
fn stretched(mut picture: GrayImage) -> GrayImage {
    let ground = picture::percentile(picture.iter().step_by(3).map(|&shade| shade.into()), 65).unwrap_or(1).max(1);
    picture.iter_mut().for_each(|shade| *shade = (i32::from(*shade) * 270 / ground).min(255) as u8);
    picture
}
