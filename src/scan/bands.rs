//! Light print on a dark ground, which is turned to dark on light like the rest of the page.

use image::GrayImage;

use super::picture::{self, Area, Patch, WHITE};

const DARK: u8 = 134;
/// A band up to this shade may still have white print.
const GREY: u8 = 190;
/// Print is at least this far from the shade of its band.
const CONTRAST: u8 = 50;

/// Returns the top and the bottom of each band, which divide the page as rules do.
pub fn lighten(page: &mut GrayImage, size: i32) -> Vec<Area> {
    lighten_badges(page, size);
    let mut edges = Vec::new();
    for lightest in [DARK, GREY] {
        for band in bands(page, lightest, size) {
            if turn(page, band, size) {
                edges.extend([Area { bottom: band.top + 2, ..band }, Area { top: band.bottom - 2, ..band }]);
            }
        }
    }
    edges
}

/// A band starts with a long dark run, and goes on down for as long as its print leaves some of each row dark.
fn bands(page: &GrayImage, lightest: u8, size: i32) -> Vec<Area> {
    let (shades, mut open, mut bands) = (0..=lightest, Vec::<Area>::new(), Vec::new());
    for (top, row) in (0..).zip(picture::rows(page)) {
        let goes_on = |band: &Area| {
            let part = &row[band.left as usize..band.right as usize];
            4 * part.iter().filter(|&&shade| shade <= lightest).count() > part.len()
        };
        bands.extend(open.extract_if(.., |band| !goes_on(band)));
        open.iter_mut().for_each(|band| band.bottom = top + 1);
        for (left, right) in picture::runs(row, &shades).filter(|(left, right)| right - left > size * 5 / 2) {
            let run = Area { left, top, right, bottom: top + 1 };
            // The first rows of a band that is not quite level are short. A later run that is wider is a rule across it.
            let is_new = |band: &Area| band.height() < size / 2;
            let holds_it = |band: &Area| !is_new(band) && band.with(run).width() < band.width() + size;
            if !open.iter().any(holds_it) {
                let band =
                    open.extract_if(.., |band| is_new(band) && band.shares_columns_with(run)).fold(run, Area::with);
                open.push(band);
            }
        }
    }
    let is_dark = |strip: Area| picture::usual_shade(&picture::cropped(page, strip)) <= lightest;
    // A rule along its top may have made it seem wider than it is.
    let trimmed = |band: Area| {
        let is_its_own = |&left: &i32| is_dark(Area { left: left - size / 4, right: left + size / 4, ..band });
        let mut columns = band.left..band.right;
        Some(Area { left: columns.find(is_its_own)?, right: columns.rfind(is_its_own)? + 1, ..band })
    };
    let bands = bands.into_iter().chain(open).filter(|band| band.height() > size).filter_map(trimmed);
    bands.filter(|&band| band.width() > 2 * size && is_dark(band)).collect()
}

/// Turns a band into its negative, unless its print is dark already.
fn turn(page: &mut GrayImage, band: Area, size: i32) -> bool {
    let inside = band.grown(-3, -3);
    let mut print = picture::cropped(page, inside);
    let ground = picture::usual_shade(&print);
    let lighter = print.iter().filter(|&&shade| shade > ground.saturating_add(CONTRAST)).count();
    let darker = print.iter().filter(|&&shade| shade < ground.saturating_sub(CONTRAST)).count();
    if ground > 2 * CONTRAST && lighter <= 3 * darker {
        return false;
    }
    print.iter_mut().for_each(|shade| *shade = negative(*shade, WHITE - ground));
    picture::fill(page, band.grown(size / 4, 2), WHITE);
    picture::paste(page, &print, inside.left, inside.top);
    true
}

/// Turns a column of dark badges with light figures into the figures alone.
fn lighten_badges(page: &mut GrayImage, size: i32) {
    let is_a_badge = |it: &Patch| {
        let Area { left, right, .. } = it.area;
        // A bold letter is as solid, but has another beside it.
        let sides = [(left - size / 2, left - 2), (right + 2, right + size / 2)];
        let is_clear =
            |(left, right)| picture::cropped(page, Area { left, right, ..it.area }).iter().all(|&it| it > DARK);
        (size * 5 / 4..4 * size).contains(&it.area.height())
            && (it.area.height() * 4 / 5..3 * size).contains(&it.area.width())
            && it.fullness() >= 58
            && sides.into_iter().all(is_clear)
    };
    let badges: Vec<_> = picture::patches(page, 0..=DARK).into_iter().filter(is_a_badge).map(|it| it.area).collect();
    let is_in_a_column = |it: &&Area| badges.iter().filter(|other| (other.x() - it.x()).abs() < size / 2).count() > 1;
    for &badge in badges.iter().filter(is_in_a_column) {
        let ground = WHITE - picture::usual_shade(&picture::cropped(page, badge));
        let inside = badge.grown(0, -3);
        for (y, row) in ((badge.top - 3).max(0)..).zip(picture::rows_mut(page, badge.grown(3, 3))) {
            // Whatever its shape, its edge is where each row turns dark.
            let ends = row.iter().position(|&it| it <= DARK).zip(row.iter().rposition(|&it| it <= DARK));
            let ends = ends.filter(|_| (inside.top..inside.bottom).contains(&y));
            for (x, shade) in row.iter_mut().enumerate() {
                let is_inside = ends.is_some_and(|(first, last)| first + 3 < x && x + 3 < last);
                *shade = if is_inside { negative(*shade, ground) } else { WHITE };
            }
        }
    }
}

/// `white` is the negative of the ground that it lies on.
fn negative(shade: u8, white: u8) -> u8 {
    (i32::from(WHITE - shade) * 255 / i32::from(white).max(1)).min(255) as u8
}
