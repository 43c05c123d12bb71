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
const DARK: std::ops::RangeInclusive<u8> = 0..=134;
pub const INK: std::ops::RangeInclusive<u8> = 0..=165;

/// The lines that divide a page, whether drawn or made by a change of shade.
#[derive(Debug, Default)]
pub struct Rules {
    pub across: Vec<Area>,
    pub down: Vec<Area>,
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
    lighten_badges(&mut page, size);
    let (mut ground, width, mut bands) = (ground_of(&page, size), page.width() as usize, Vec::new());
    for dark in picture::patches(&ground, DARK) {
        bands.extend(lighten(&mut page, dark, size));
        picture::fill(&mut ground, dark.area.grown(1, 1), WHITE);
    }
    for (row, shades) in page.chunks_mut(width).enumerate() {
        let grounds = &ground.as_raw()[row / COARSE * ground.width() as usize..];
        for (column, shade) in shades.iter_mut().enumerate() {
            *shade = (i32::from(*shade) * 275 / i32::from(grounds[column / COARSE])).min(255) as u8;
        }
    }
    let is_art = |it: &Patch| it.area.height() > 4 * size && it.area.width() > 2 * size && it.fullness() > 14;
    picture::patches(&page, INK).into_iter().filter(is_art).for_each(|art| picture::fill(&mut page, art.area, WHITE));
    let across = long_runs(&page, 0..=215, 4 * size);
    let down: Vec<_> = long_runs(&mirrored(&page), 0..=215, size * 7 / 2).into_iter().map(mirror).collect();
    let (across, down) = (rub_out(&mut page, across, size), rub_out(&mut page, down, size));
    (page, Rules { across: [across, bands, edges_of(&ground, size)].concat(), down })
}

/// Turns a column of dark discs with light figures into the figures alone.
fn lighten_badges(page: &mut GrayImage, size: i32) {
    let is_a_disc = |it: &Patch| {
        let (width, height) = (it.area.width(), it.area.height());
        (size * 4 / 3..4 * size).contains(&height) && (width - height).abs() < height / 6 && it.fullness() >= 58
    };
    let discs: Vec<_> = picture::patches(page, DARK).into_iter().filter(is_a_disc).map(|it| it.area).collect();
    for &disc in
        discs.iter().filter(|it| discs.iter().filter(|other| (other.x() - it.x()).abs() < size / 2).count() > 2)
    {
        let (around, radius) = (disc.grown(3, 3).within(Area::of(page)), disc.height() / 2 - 3);
        let ground = WHITE - picture::usual_shade(&picture::cropped(page, disc));
        for (y, row) in (around.top..).zip(picture::rows_mut(page, around)) {
            for (x, shade) in (around.left..).zip(row) {
                let is_inside = (x - disc.x()).pow(2) + (y - disc.y()).pow(2) < radius.pow(2);
                *shade = if is_inside { negative(*shade, ground) } else { WHITE };
            }
        }
    }
}

/// `white` is the negative of the ground that it lies on.
fn negative(shade: u8, white: u8) -> u8 {
    (i32::from(WHITE - shade) * 255 / i32::from(white).max(1)).min(255) as u8
}

/// Turns a dark band with light print into its negative, and returns its top and bottom.
fn lighten(page: &mut GrayImage, dark: Patch, size: i32) -> Vec<Area> {
    let [left, top, right, bottom] =
        [dark.area.left, dark.area.top, dark.area.right, dark.area.bottom].map(|it| it * COARSE as i32);
    let mut band = Area { left, top, right, bottom };
    // Bold print can be more dark than light, and so can art.
    if band.height() < size * 3 / 2 && band.width() < 12 * size || band.height() < size * 2 / 3 || dark.fullness() < 80
    {
        return Vec::new();
    }
    let is_dark = |strip: Area| DARK.contains(&picture::usual_shade(&picture::cropped(page, strip)));
    let ends = |from: i32, step: i32| (1..3 * size).map(move |nth| from + step * nth);
    let level = |y: &i32| is_dark(Area { top: *y, bottom: y + 1, ..band });
    let [top, bottom] =
        [(top + 6, -1), (bottom - 6, 1)].map(|(from, step)| ends(from, step).take_while(level).last().unwrap_or(from));
    // Its print may have hidden its ends, so they are looked for along its margins, where there is none.
    let margins = [top + 3, bottom - 5].map(|top| Area { top, bottom: top + 2, ..band });
    let is_in_it = |x: i32| margins.iter().any(|&margin| is_dark(Area { left: x, right: x + 2, ..margin }));
    let [left, right] = [(band.x(), -1), (band.x(), 1)].map(|(from, step)| {
        // A pale line may divide its cells.
        let goes_on = |x: &i32| is_in_it(*x) || is_in_it(x + step * size / 3);
        (0..page.width() as i32).map(|nth| from + step * nth).take_while(goes_on).last().unwrap_or(from)
    });
    band = Area { left, top, right, bottom };
    // Another of its patches has already turned it.
    if band.width() < size {
        return Vec::new();
    }
    let inside = band.grown(-4, -4);
    let (ground, mut print) = (picture::usual_shade(&picture::cropped(page, inside)), picture::cropped(page, inside));
    print.iter_mut().for_each(|shade| *shade = negative(*shade, WHITE - ground));
    picture::fill(page, band.grown(4, 4), WHITE);
    picture::paste(page, &print, inside.left, inside.top);
    vec![Area { bottom: band.top + 2, ..band }, Area { top: band.bottom - 2, ..band }]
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
