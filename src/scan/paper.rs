//! Making a page plain: level, at a known size, with black print on white and its rules and shading noted and gone.

use image::GrayImage;

use super::picture::{self, Area, Patch, WHITE};

/// The height of capitals that a page is brought to, which suits Tesseract.
const SIZE: i32 = 28;
const LONGEST_SIDE: f32 = 4_400.0;
/// The most that a page can be askew, as a slope in thousandths. It is about 3°.
const MOST_SLOPE: i32 = 52;
/// Anything darker is ink, however wide it is.
const DARKEST_GROUND: u8 = 100;
const FAINT: std::ops::RangeInclusive<u8> = 0..=215;
pub const INK: std::ops::RangeInclusive<u8> = 0..=165;

/// The lines that divide a page, whether drawn or made by a change of shade.
#[derive(Debug, Default)]
pub struct Rules {
    pub across: Vec<Area>,
    pub down: Vec<Area>,
}

impl Rules {
    /// Whether one runs down through the gap between two words.
    pub fn cross(&self, gap: Area) -> bool {
        self.down.iter().any(|rule| gap.shares_columns_with(*rule) && (rule.top..rule.bottom).contains(&gap.y()))
    }
}

/// The page level and at the usual size, and the height of its capitals. None if it has nothing like print on it.
pub fn squared(page: GrayImage) -> Option<(GrayImage, i32)> {
    let page = if picture::usual_shade(&page) < 100 { picture::inverted(page) } else { page };
    let dark = (u16::from(picture::usual_shade(&page)) * 2 / 3) as u8;
    // A thin rule that is askew comes apart into slivers.
    let is_a_letter =
        |it: &Area| (5..150).contains(&it.height()) && it.width() < 4 * it.height() && it.height() < 10 * it.width();
    let letters: Vec<_> = picture::patches(&page, 0..=dark).into_iter().map(|it| it.area).filter(is_a_letter).collect();
    let size = picture::percentile(letters.iter().map(|it| it.height()), 80)? as f32;
    let times = (SIZE as f32 / size).min(LONGEST_SIDE / page.width().max(page.height()) as f32).min(4.0);
    let (slope, size) = (slope_of(&page, dark), ((size * times) as i32).max(8));
    let page = picture::scaled(&page, times);
    Some((if slope == 0 { page } else { turned(&page, slope as f32 / 1_000.0) }, size))
}

/// The slope at which the lower edges of letters, rules and bands line up best.
fn slope_of(page: &GrayImage, dark: u8) -> i32 {
    let mut edges = Vec::new();
    for (y, (row, under)) in (0..).zip(picture::rows(page).zip(picture::rows(page).skip(1))) {
        let is_an_edge = |&x: &usize| row[x] <= dark && under[x] > dark;
        edges.extend((0..row.len()).step_by(5).filter(is_an_edge).map(|x| (x as i32, y)));
    }
    let reach = page.width() as i32 * MOST_SLOPE / 1_000 + 1;
    let neatness = |slope: &i32| {
        let mut lines = vec![0_i64; page.height() as usize + 2 * reach as usize];
        edges.iter().for_each(|(x, y)| lines[(y + reach - (x * slope + 500).div_euclid(1_000)) as usize] += 1);
        (lines.array_windows().map(|[this, next]| (this + next).pow(2)).sum::<i64>(), -slope.abs())
    };
    (-MOST_SLOPE..=MOST_SLOPE).max_by_key(neatness).unwrap_or(0)
}

fn turned(page: &GrayImage, slope: f32) -> GrayImage {
    let (middle, width) = (Area::of(page), page.width() as usize);
    let mut level = page.clone();
    for (row, shades) in level.chunks_mut(width).enumerate() {
        for (column, shade) in shades.iter_mut().enumerate() {
            let (x, y) = (column as f32, row as f32);
            *shade =
                picture::shade_at(page, x - (y - middle.y() as f32) * slope, y + (x - middle.x() as f32) * slope) as u8;
        }
    }
    level
}

/// The page's print alone, and its rules.
pub fn cleaned(mut page: GrayImage, size: i32) -> (GrayImage, Rules) {
    let ground = ground_of(&page, size);
    for (shade, ground) in page.iter_mut().zip(ground.iter()) {
        *shade = (f32::from(*shade) * 275.0 / f32::from(DARKEST_GROUND.max(*ground))) as u8;
    }
    let across = [long_runs(&page, FAINT, 4 * size), dotted_lines(&page, size)].concat();
    let down: Vec<_> = long_runs(&mirrored(&page), FAINT, size * 7 / 2).into_iter().map(mirror).collect();
    let (across, down) = (rub_out(&mut page, across, size), rub_out(&mut page, down, size));
    let is_art = |it: &Patch| it.area.height() > 4 * size && it.area.width() > 2 * size && it.fullness() > 14;
    picture::patches(&page, INK).into_iter().filter(is_art).for_each(|art| picture::fill(&mut page, art.area, WHITE));
    (page, Rules { across: [across, edges_of(&ground, size)].concat(), down })
}

/// The shade of the paper: what is left when all that is darker and thinner than a letter is closed over.
fn ground_of(page: &GrayImage, size: i32) -> GrayImage {
    let (mut ground, width, stroke) = (page.clone(), page.width() as usize, size as usize * 3 / 4);
    [1, width].into_iter().for_each(|step| spread(&mut ground, step, stroke, u8::max));
    // The second spreading must reach back as far as the first reached on.
    ground.reverse();
    [1, width].into_iter().for_each(|step| spread(&mut ground, step, stroke, u8::min));
    ground.reverse();
    ground
}

/// Gives each shade the pick of so many from itself on, a step apart.
fn spread(shades: &mut [u8], step: usize, count: usize, pick: impl Fn(u8, u8) -> u8) {
    let mut done = 1;
    while done < count {
        let more = done.min(count - done);
        let later = shades.get(more * step..).unwrap_or_default().to_vec();
        shades.iter_mut().zip(later).for_each(|(shade, later)| *shade = pick(*shade, later));
        done += more;
    }
}

fn long_runs(picture: &GrayImage, shades: std::ops::RangeInclusive<u8>, least: i32) -> Vec<Area> {
    let in_row = |(top, row)| {
        let long = picture::runs(row, &shades).filter(move |(left, right)| right - left >= least);
        long.map(move |(left, right)| Area { left, top, right, bottom: top + 1 })
    };
    (0..).zip(picture::rows(picture)).flat_map(in_row).collect()
}

/// Long level lines of dots or dashes.
fn dotted_lines(page: &GrayImage, size: i32) -> Vec<Area> {
    let marks = picture::patches(page, FAINT).into_iter().map(|it| it.area);
    let mut dots: Vec<_> = marks.filter(|it| (2..=size / 4).contains(&it.height())).collect();
    dots.sort_unstable_by_key(|dot| dot.left);
    let (mut lines, mut open) = (Vec::new(), Vec::<(Area, Area)>::new());
    for dot in dots {
        lines.extend(open.extract_if(.., |(_, last)| dot.left - last.right > size).map(|(line, _)| line));
        match open.iter_mut().find(|(_, last)| (last.y() - dot.y()).abs() <= 1) {
            Some((line, last)) => (*line, *last) = (line.with(dot), dot),
            None => open.push((dot, dot)),
        }
    }
    lines.into_iter().chain(open.into_iter().map(|(line, _)| line)).filter(|line| line.width() > 7 * size).collect()
}

/// With rows for columns.
fn mirrored(page: &GrayImage) -> GrayImage {
    let (mut mirrored, width) = (picture::blank(page.height() as i32, page.width() as i32), page.width() as usize);
    for (column, shades) in mirrored.chunks_mut(page.height() as usize).enumerate() {
        shades.iter_mut().zip(page.as_raw()[column..].iter().step_by(width)).for_each(|(to, from)| *to = *from);
    }
    mirrored
}

fn mirror(Area { left, top, right, bottom }: Area) -> Area {
    Area { left: top, top: left, right: bottom, bottom: right }
}

/// Takes some runs off the page, and returns the rules that they make up. A run through bold print is no rule.
fn rub_out(page: &mut GrayImage, runs: Vec<Area>, size: i32) -> Vec<Area> {
    let is_across = |run: &Area| run.width() > run.height();
    let mut rules = Vec::<Area>::new();
    for run in runs {
        let reach = if is_across(&run) { run.grown(size, 3) } else { run.grown(3, size) };
        let touching = rules.extract_if(.., |rule| reach.within(*rule).width() > 0 && reach.within(*rule).height() > 0);
        let rule = touching.fold(run, Area::with);
        rules.push(rule);
    }
    rules.retain(|rule| {
        rule.width().min(rule.height()) < size * 2 / 3 && (!is_across(rule) || rule.width() >= 7 * size)
    });
    rules.iter().for_each(|rule| picture::fill(page, rule.grown(2, 2), WHITE));
    rules
}

/// Where shaded rows start and end.
fn edges_of(ground: &GrayImage, size: i32) -> Vec<Area> {
    const STEP: usize = 3;
    let (mut steps, apart) = (GrayImage::new(ground.width(), ground.height()), STEP * ground.width() as usize);
    let differences = ground.iter().zip(ground.iter().skip(2 * apart)).map(|(above, below)| above.abs_diff(*below));
    steps.iter_mut().skip(apart).zip(differences).for_each(|(step, difference)| *step = difference);
    let edges = picture::patches(&steps, 6..=WHITE).into_iter().map(|it| it.area);
    let edges = edges.filter(|edge| edge.width() > 12 * size && edge.height() < size * 3 / 2);
    edges.map(|edge| Area { top: edge.y(), bottom: edge.y() + 2, ..edge }).collect()
}
