//! Finding drawn dice, and counting their pips.
//!
//! On a card a pip is hardly a pixel wide, and runs into its neighbours. So a die is not taken apart, but compared whole
//! with each way that each face is drawn.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use image::GrayImage;

use super::picture::{self, Area, WHITE};

/// A die is compared at so many points each way.
const POINTS: usize = 20;
/// How well the best face must match, and by how much more than any other for there to be no doubt.
const LEAST_LIKENESS: f32 = 0.7;
const CLEAR_LEAD: f32 = 0.04;
/// Pips are at least this much darker than the die.
const LEAST_CONTRAST: f32 = 45.0;

pub const GLYPHS: [char; 6] = ['⚀', '⚁', '⚂', '⚃', '⚄', '⚅'];

/// The places of a face's pips on a grid of nine, row by row.
const FACES: [(u8, &[u8]); 9] = [
    (1, &[4]),
    (2, &[0, 8]),
    (2, &[2, 6]),
    (3, &[0, 4, 8]),
    (3, &[2, 4, 6]),
    (4, &[0, 2, 6, 8]),
    (5, &[0, 2, 4, 6, 8]),
    (6, &[0, 3, 6, 2, 5, 8]),
    (6, &[0, 1, 2, 6, 7, 8]),
];

#[derive(Clone, Copy, Debug)]
pub struct DrawnDie {
    /// With its outline.
    pub area: Area,
    pub face: u8,
    pub is_doubtful: bool,
    /// Its face does not fill its corners. In large print it is a letter, such as Q.
    pub is_round: bool,
}

/// Each face with its pips large and small, close and wide, and a little off centre.
static DRAWINGS: LazyLock<Vec<(u8, Vec<f32>)>> = LazyLock::new(|| {
    let offsets = [-0.04, 0.0, 0.04];
    let offsets = offsets.iter().flat_map(|&x| offsets.map(|y| (x, y)));
    let shapes = [0.07, 0.1].into_iter().flat_map(|radius| [0.2, 0.24, 0.28, 0.32].map(|spread| (radius, spread)));
    let ways: Vec<_> = shapes.flat_map(|shape| offsets.clone().map(move |offset| (shape, offset))).collect();
    let drawing = |pips: &[u8], ((radius, spread), (right, down)): ((f32, f32), (f32, f32))| {
        let ink = |(x, y): (f32, f32), &pip: &u8| {
            let [across, up] = [pip % 3, pip / 3].map(|step| 0.5 + (f32::from(step) - 1.0) * spread);
            (-((x - across - right).powi(2) + (y - up - down).powi(2)) / (2.0 * radius * radius)).exp()
        };
        centred(points().map(|point| pips.iter().map(|pip| ink(point, pip)).sum()).collect())
    };
    FACES.iter().flat_map(|&(face, pips)| ways.iter().map(move |&way| (face, drawing(pips, way)))).collect()
});

/// As shares of the side. They keep clear of the outline and its rounded corners.
fn points() -> impl Iterator<Item = (f32, f32)> {
    let share = |step: usize| 0.1 + 0.8 * step as f32 / (POINTS - 1) as f32;
    (0..POINTS * POINTS).map(move |nth| (share(nth % POINTS), share(nth / POINTS)))
}

/// So that the sum of the products of two is their correlation.
fn centred(values: Vec<f32>) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    let length = values.iter().map(|it| (it - mean).powi(2)).sum::<f32>().sqrt().max(f32::EPSILON);
    values.iter().map(|it| (it - mean) / length).collect()
}

/// The face inside an outline, and whether there is doubt of it. `ink` is 1 for dark pips and -1 for light ones.
fn face_in(picture: &GrayImage, inside: Area, ink: f32) -> Option<(u8, bool)> {
    let place = |start: i32, length: i32, share: f32| start as f32 + length as f32 * share - 0.5;
    let shade = |(x, y)| {
        picture::shade_at(picture, place(inside.left, inside.width(), x), place(inside.top, inside.height(), y))
    };
    let darkness: Vec<_> = points().map(|point| -ink * shade(point)).collect();
    let usual = picture::percentile(darkness.iter().map(|&it| it as i32), 25)? as f32;
    darkness.iter().any(|it| it - usual >= LEAST_CONTRAST).then_some(())?;
    let is_tall = is_marked_taller_than_wide(&darkness, usual);
    let (darkness, mut likeness) = (centred(darkness), [0.0_f32; 7]);
    for (face, drawing) in DRAWINGS.iter() {
        let best = &mut likeness[usize::from(*face)];
        *best = best.max(drawing.iter().zip(&darkness).map(|(a, b)| a * b).sum());
    }
    let face = (1..=6).max_by(|&a, &b| likeness[a].total_cmp(&likeness[b]))?;
    let is_doubtful = (1..=6).any(|other| other != face && likeness[face] - likeness[other] < CLEAR_LEAD);
    // A figure in a box is much like one pip, but taller.
    let is_a_figure = face == 1 && is_tall;
    // The corners around an O are much like four pips, but are further out.
    let has_a_corner_pip = [0.2, 0.25, 0.3].iter().any(|&at| -ink * shade((at, at)) - usual > LEAST_CONTRAST / 2.0);
    let is_a_letter = face == 4 && !has_a_corner_pip;
    (likeness[face] >= LEAST_LIKENESS && !is_a_figure && !is_a_letter).then_some((face as u8, is_doubtful))
}

fn is_marked_taller_than_wide(darkness: &[f32], usual: f32) -> bool {
    let middling = darkness.iter().copied().fold(usual, f32::max).midpoint(usual);
    let is_marked = |row: usize, column: usize| darkness[row * POINTS + column] > middling;
    let rows = (0..POINTS).filter(|&row| (0..POINTS).any(|column| is_marked(row, column))).count();
    let columns = (0..POINTS).filter(|&column| (0..POINTS).any(|row| is_marked(row, column))).count();
    rows > POINTS * 2 / 5 && rows > columns + 1
}

/// Whether each side is straight and unbroken, which the gaps among letters are not.
fn has_an_edge(picture: &GrayImage, inside: Area, ink: f32) -> bool {
    let Area { left, top, right, bottom } = inside;
    let along = |from: i32, to: i32| (3..=7).map(move |tenth| from + (to - from) * tenth / 10);
    let shade = |x: i32, y: i32| ink * picture::shade_at(picture, x as f32, y as f32);
    let is_a_step = |(x, y, across, down): (i32, i32, i32, i32)| {
        let outside = (1..=3).map(|step| shade(x + step * across, y + step * down)).fold(f32::MAX, f32::min);
        let inside = (0..=3).map(|step| shade(x - step * across, y - step * down)).fold(f32::MIN, f32::max);
        inside - outside > 40.0
    };
    let level = along(left, right).flat_map(|x| [(x, top, 0, -1), (x, bottom - 1, 0, 1)]);
    level
        .chain(along(top, bottom).flat_map(|y| [(left, y, -1, 0), (right - 1, y, 1, 0)]))
        .filter(|&it| !is_a_step(it))
        .count()
        <= 1
}

/// How a die is drawn: the shades of its face, 1 for dark pips or -1 for light ones, its least height in tenths of a
/// capital's, and the least of its square that the face covers, in percent.
type Manner = (RangeInclusive<u8>, f32, i32, i64);
const SOLID: Manner = (0..=120, -1.0, 10, 70);

/// The dice among words whose capitals are so high, in outline or solid.
pub fn dice_in(picture: &GrayImage, size: i32) -> Vec<DrawnDie> {
    // A thin outline may be no more than grey.
    drawn_as(vec![(150..=WHITE, 1.0, 6, 50), (200..=WHITE, 1.0, 6, 50), SOLID], picture, size)
}

pub fn solid_dice_in(picture: &GrayImage, size: i32) -> Vec<DrawnDie> {
    drawn_as(vec![SOLID], picture, size)
}

fn drawn_as(manners: Vec<Manner>, picture: &GrayImage, size: i32) -> Vec<DrawnDie> {
    let mut dice = Vec::<DrawnDie>::new();
    for (shades, ink, tenths, fullness) in manners {
        for patch in picture::patches(picture, shades) {
            let (width, height) = (patch.area.width(), patch.area.height());
            let is_square = (size * tenths / 10..=size * 3).contains(&height) && (width - height).abs() <= height / 5;
            let is_new = || dice.iter().all(|die| !die.area.holds_the_middle_of(patch.area));
            if is_square
                && patch.fullness() >= fullness
                && is_new()
                && has_an_edge(picture, patch.area, ink)
                && let Some((face, is_doubtful)) = face_in(picture, patch.area, ink)
            {
                let (outline, is_round) = (2 + height / 7, patch.fullness() + 5 * i64::from(face) < 92);
                dice.push(DrawnDie { area: patch.area.grown(outline, outline), face, is_doubtful, is_round });
            }
        }
    }
    // A bold B is much like a solid six on its side. So that is believed only of one of a pair.
    let areas: Vec<_> = dice.iter().map(|die| die.area).collect();
    dice.retain(|&DrawnDie { area, face, .. }| {
        let waist = Area { top: area.y() - 1, bottom: area.y(), ..area.grown(-area.width() / 3, 0) };
        let is_a_b = face == 6 && picture::cropped(picture, waist).iter().all(|shade| SOLID.0.contains(shade));
        !is_a_b
            || areas
                .iter()
                .any(|&other| other != area && area.grown(area.width() * 3 / 2, 0).holds_the_middle_of(other))
    });
    dice.sort_by_key(|die| die.area.left);
    dice
}

impl DrawnDie {
    pub fn glyph(self) -> char {
        GLYPHS[usize::from(self.face) - 1]
    }
}

pub fn is_a_face(glyph: char) -> bool {
    GLYPHS.contains(&glyph)
}
