//! Making a page plain: level, at a known size, with black print on white and its rules and shading noted and gone.

use image::GrayImage;

use super::picture::{self, Area, Patch, WHITE};

/// The height of capitals that a page is brought to, which suits Tesseract.
const SIZE: i32 = 28;
const LONGEST_SIDE: f32 = 4_400.0;
/// The most that a page can be askew, as a slope in thousandths. It is about 3°.
const MOST_SLOPE: i32 = 52;
/// The paper's own shade is judged at one pixel in so many.
const COARSE: usize = 4;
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
    let is_a_letter = |it: &Area| (5..150).contains(&it.height()) && it.width() < 4 * it.height();
    let letters: Vec<_> = picture::patches(&page, 0..=dark).into_iter().map(|it| it.area).filter(is_a_letter).collect();
    let size = picture::percentile(letters.iter().map(|it| it.height()), 80)? as f32;
    let times = (SIZE as f32 / size).min(LONGEST_SIDE / page.width().max(page.height()) as f32).min(4.0);
    let (slope, size) = (slope_of(&letters), ((size * times) as i32).max(8));
    let page = picture::scaled(&page, times);
    Some((if slope == 0 { page } else { turned(&page, slope as f32 / 1_000.0) }, size))
}

/// The slope at which most letters stand on the same lines.
fn slope_of(letters: &[Area]) -> i32 {
    let neatness = |slope: &i32| {
        let mut lines = std::collections::BTreeMap::<i32, i64>::new();
        letters
            .iter()
            .for_each(|it| *lines.entry(it.bottom - (it.x() * slope + 500).div_euclid(1_000)).or_default() += 1);
        let with_next = |(line, count): (&i32, &i64)| (count + lines.get(&(line + 1)).unwrap_or(&0)).pow(2);
        (lines.iter().map(with_next).sum::<i64>(), -slope.abs())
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
    let shading = edges_of(&ground_of(&page, size), size);
    flatten(&mut page, size);
    let across = [long_runs(&page, FAINT, 4 * size), dotted_lines(&page, size)].concat();
    let down: Vec<_> = long_runs(&mirrored(&page), FAINT, size * 7 / 2).into_iter().map(mirror).collect();
    let (across, down) = (rub_out(&mut page, across, size), rub_out(&mut page, down, size));
    let is_art = |it: &Patch| it.area.height() > 4 * size && it.area.width() > 2 * size && it.fullness() > 14;
    picture::patches(&page, INK).into_iter().filter(is_art).for_each(|art| picture::fill(&mut page, art.area, WHITE));
    (page, Rules { across: [across, shading].concat(), down })
}

/// Makes every ground white. A ground is what is left when all that is darker and thinner than a letter is closed over.
fn flatten(page: &mut GrayImage, size: i32) {
    let (mut ground, width, stroke) = (page.to_vec(), page.width() as usize, size as usize * 3 / 4);
    [1, width].into_iter().for_each(|step| spread(&mut ground, step, stroke, u8::max));
    // The second spreading must reach back as far as the first reached on.
    ground.reverse();
    [1, width].into_iter().for_each(|step| spread(&mut ground, step, stroke, u8::min));
    ground.reverse();
    for (shade, ground) in page.iter_mut().zip(ground) {
        *shade = (f32::from(*shade) * 275.0 / f32::from(ground.max(DARKEST_GROUND))) as u8;
    }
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

/// The shade of the paper under the print: the median of a window that is wider than any letter.
fn ground_of(page: &GrayImage, size: i32) -> GrayImage {
    let coarse: Vec<Vec<u8>> =
        picture::rows(page).step_by(COARSE).map(|row| row.iter().copied().step_by(COARSE).collect()).collect();
    let (width, (across, down)) = (coarse[0].len(), (size as usize * 2 / COARSE, size as usize * 3 / 4 / COARSE));
    let mut ground = picture::blank(width as i32, coarse.len() as i32);
    for (row, shades) in ground.chunks_mut(width).enumerate() {
        let window = &coarse[row.saturating_sub(down)..coarse.len().min(row + down + 1)];
        let (mut counts, mut total) = ([0_i32; 64], 0);
        for column in 0..width + across {
            let ends = [(Some(column).filter(|&it| it < width), 1), (column.checked_sub(2 * across + 1), -1)];
            for (column, change) in ends.into_iter().filter_map(|(column, change)| Some((column?, change))) {
                window.iter().for_each(|row| counts[usize::from(row[column] / 4)] += change);
                total += change * window.len() as i32;
            }
            let lighter = counts.iter().rev().scan(0, |sum, count| Some(*sum + count).inspect(|new| *sum = *new));
            if let Some(middle) = column.checked_sub(across) {
                shades[middle] = WHITE - 4 * lighter.take_while(|sum| 2 * sum < total).count().min(63) as u8;
            }
        }
    }
    ground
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
    let (mut steps, width) = (ground.clone(), ground.width() as usize);
    for (nth, step) in steps.iter_mut().enumerate() {
        let shade = |nth: usize| ground.as_raw().get(nth).copied();
        let (above, below) = (nth.checked_sub(width).and_then(shade), shade(nth + width));
        *step = above.zip(below).map_or(0, |(above, below)| above.abs_diff(below));
    }
    let edges = picture::patches(&steps, 8..=WHITE).into_iter().map(|it| it.area);
    let [left, top] = [|it: Area| it.left, |it: Area| it.y()].map(|side| move |it| side(it) * COARSE as i32);
    let edges = edges.map(|it| {
        (Area { left: left(it), top: top(it), right: it.right * COARSE as i32, bottom: top(it) + 2 }, it.height())
    });
    edges
        .filter(|(edge, height)| edge.width() > 12 * size && height * (COARSE as i32) < size * 3 / 2)
        .map(|it| it.0)
        .collect()
}
