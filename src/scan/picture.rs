//! Grey pictures, and the patches of light or dark in them.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageReader};
use pic_scale::{ImageSize, ImageStore, ImageStoreMut, PicScaleError, ResamplingFunction, Scaler};

/// A page of A4 at 600 dpi is within it.
pub const MOST_PIXELS: u64 = 40_000_000;

pub const WHITE: u8 = 255;

/// In pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn of(picture: &GrayImage) -> Self {
        Self { left: 0, top: 0, right: picture.width() as i32, bottom: picture.height() as i32 }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn x(self) -> i32 {
        self.left.midpoint(self.right)
    }

    pub fn y(self) -> i32 {
        self.top.midpoint(self.bottom)
    }

    pub fn grown(self, across: i32, down: i32) -> Self {
        Self { left: self.left - across, top: self.top - down, right: self.right + across, bottom: self.bottom + down }
    }

    pub fn with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.clamp(other.left, other.right), self.top.clamp(other.top, other.bottom));
        Self { left, top, right: self.right.clamp(left, other.right), bottom: self.bottom.clamp(top, other.bottom) }
    }

    pub fn holds_the_middle_of(self, other: Self) -> bool {
        (self.left..self.right).contains(&other.x()) && (self.top..self.bottom).contains(&other.y())
    }

    pub fn shares_columns_with(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }
}

pub fn load(bytes: &[u8]) -> Result<GrayImage> {
    const BROKEN: &str = "it is not a whole PNG or JPEG picture";
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder().context(BROKEN)?;
    let (width, height) = decoder.dimensions();
    ensure_size(width, height)?;
    ensure!(!is_a_jpeg_cut_short(bytes), BROKEN);
    let orientation = decoder.orientation().context(BROKEN)?;
    let mut picture = DynamicImage::from_decoder(decoder).context(BROKEN)?;
    picture.apply_orientation(orientation);
    let on_white = |shade: u8, alpha: u8| WHITE - (u16::from(WHITE - shade) * u16::from(alpha) / 255) as u8;
    let (width, height) = (picture.width(), picture.height());
    let shades = match picture {
        DynamicImage::ImageLuma8(grey) => return Ok(grey),
        DynamicImage::ImageRgb8(colour) => colour.as_chunks().0.iter().map(|&it| grey(it)).collect(),
        other => {
            other.into_rgba8().as_chunks().0.iter().map(|&[r, g, b, alpha]| on_white(grey([r, g, b]), alpha)).collect()
        }
    };
    GrayImage::from_raw(width, height, shades).context(BROKEN)
}

/// The decoder would fill it out with grey, and its last rows would be lost unseen.
fn is_a_jpeg_cut_short(bytes: &[u8]) -> bool {
    let [start_of_scan, end] = [0xda, 0xd9].map(|mark| memchr::memmem::rfind(bytes, &[0xff, mark]));
    bytes.starts_with(&[0xff, 0xd8]) && end < start_of_scan
}

pub fn grey([red, green, blue]: [u8; 3]) -> u8 {
    ((54 * u16::from(red) + 183 * u16::from(green) + 19 * u16::from(blue)) >> 8) as u8
}

pub fn ensure_size(width: u32, height: u32) -> Result<()> {
    let is_within = u64::from(width) * u64::from(height) <= MOST_PIXELS;
    ensure!(is_within, "{width}×{height} is past the limit of {} million pixels", MOST_PIXELS / 1_000_000);
    Ok(())
}

pub fn blank(width: i32, height: i32) -> GrayImage {
    let (width, height) = (width.max(1) as u32, height.max(1) as u32);
    GrayImage::from_raw(width, height, vec![WHITE; width as usize * height as usize])
        .expect("it has a shade for each pixel")
}

pub fn rows(picture: &GrayImage) -> impl Iterator<Item = &[u8]> {
    picture.chunks(picture.width().max(1) as usize)
}

/// The part of each row that is in an area.
pub fn rows_mut(picture: &mut GrayImage, area: Area) -> impl Iterator<Item = &mut [u8]> {
    let (area, width) = (area.within(Area::of(picture)), picture.width().max(1) as usize);
    let rows = picture.chunks_mut(width).take(area.bottom as usize).skip(area.top as usize);
    rows.map(move |row| &mut row[area.left as usize..area.right as usize])
}

pub fn cropped(picture: &GrayImage, area: Area) -> GrayImage {
    let mut part = blank(area.width(), area.height());
    paste(&mut part, picture, -area.left, -area.top);
    part
}

pub fn paste(onto: &mut GrayImage, picture: &GrayImage, left: i32, top: i32) {
    let place = Area { left, top, right: left + picture.width() as i32, bottom: top + picture.height() as i32 };
    for (to, from) in rows_mut(onto, place).zip(rows(picture).skip((-top).max(0) as usize)) {
        let from = from.get((-left).max(0) as usize..).unwrap_or_default();
        to.copy_from_slice(&from[..to.len()]);
    }
}

pub fn fill(picture: &mut GrayImage, area: Area, shade: u8) {
    rows_mut(picture, area).for_each(|row| row.fill(shade));
}

pub fn scaled(picture: &GrayImage, times: f32) -> GrayImage {
    resized(picture, times, times)
}

pub fn resized(picture: &GrayImage, across: f32, down: f32) -> GrayImage {
    let [width, height] =
        [picture.width() as f32 * across, picture.height() as f32 * down].map(|side| side.round().max(1.0) as u32);
    let mut new = blank(width as i32, height as i32);
    let [from, to] = [picture, &new].map(|it| ImageSize::new(it.width() as usize, it.height() as usize));
    let mut resize = || -> Result<(), PicScaleError> {
        let plan = Scaler::new(ResamplingFunction::CatmullRom).plan_planar_resampling(from, to)?;
        plan.resample(
            &ImageStore::from_slice(picture, from.width, from.height)?,
            &mut ImageStoreMut::from_slice(&mut new, to.width, to.height)?,
        )
    };
    resize().expect("each picture has as many pixels as its size says");
    new
}

pub fn inverted(mut picture: GrayImage) -> GrayImage {
    picture.iter_mut().for_each(|shade| *shade = WHITE - *shade);
    picture
}

/// The shade between pixels. Past the edge, it is the edge's.
#[inline]
pub fn shade_at(picture: &GrayImage, x: f32, y: f32) -> f32 {
    let (width, height, shades) = (picture.width() as usize, picture.height() as usize, picture.as_raw());
    let (x, y) = (x.clamp(0.0, (width - 1) as f32), y.clamp(0.0, (height - 1) as f32));
    let (column, row) = (x as usize, y as usize);
    let along = |row: usize| {
        let shade = |column: usize| f32::from(shades[row * width + column]);
        shade(column) + (shade((column + 1).min(width - 1)) - shade(column)) * (x - column as f32)
    };
    let above = along(row);
    above + (along((row + 1).min(height - 1)) - above) * (y - row as f32)
}

/// The value that some share of the others, in percent, are under.
pub fn percentile(values: impl IntoIterator<Item = i32>, percent: usize) -> Option<i32> {
    let mut values: Vec<_> = values.into_iter().collect();
    let nth = values.len().checked_sub(1)? * percent / 100;
    Some(*values.select_nth_unstable(nth).1)
}

pub fn usual_shade(picture: &GrayImage) -> u8 {
    percentile(picture.iter().step_by(7).map(|&shade| shade.into()), 50).map_or(WHITE, |shade| shade as u8)
}

/// Pixels that touch.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub area: Area,
    pub pixels: i32,
}

impl Patch {
    /// How much of its area it covers, in percent.
    pub fn fullness(self) -> i64 {
        100 * i64::from(self.pixels) / (i64::from(self.area.width()) * i64::from(self.area.height()))
    }
}

/// Each stretch of a row whose shades are in a range.
pub fn runs<'r>(row: &'r [u8], shades: &'r std::ops::RangeInclusive<u8>) -> impl Iterator<Item = (i32, i32)> + 'r {
    let stretches = row.chunk_by(|a, b| shades.contains(a) == shades.contains(b));
    let placed = stretches.scan(0, |end, it| Some((std::mem::replace(end, *end + it.len() as i32), *end, it[0])));
    placed.filter(|it| shades.contains(&it.2)).map(|(left, right, _)| (left, right))
}

/// The patches whose shades are in a range, from the top.
pub fn patches(picture: &GrayImage, shades: std::ops::RangeInclusive<u8>) -> Vec<Patch> {
    // Each run starts as a patch, and is then joined to the earliest of those that it touches.
    let (mut all, mut joined_to, mut above) =
        (Vec::<Patch>::new(), Vec::<usize>::new(), Vec::<(i32, i32, usize)>::new());
    let first = |joined_to: &[usize], mut patch: usize| {
        while joined_to[patch] != patch {
            patch = joined_to[patch];
        }
        patch
    };
    for (top, row) in (0..).zip(rows(picture)) {
        let mut here = Vec::new();
        for (left, right) in runs(row, &shades) {
            let mut this = all.len();
            all.push(Patch { area: Area { left, top, right, bottom: top + 1 }, pixels: right - left });
            joined_to.push(this);
            let touched = above[above.partition_point(|run| run.1 <= left)..].iter().take_while(|run| run.0 < right);
            for &(.., other) in touched {
                let other = first(&joined_to, other);
                let (kept, gone) = (other.min(this), other.max(this));
                if kept != gone {
                    all[kept] = Patch {
                        area: all[kept].area.with(all[gone].area),
                        pixels: all[kept].pixels + all[gone].pixels,
                    };
                    (joined_to[gone], this) = (kept, kept);
                }
            }
            here.push((left, right, this));
        }
        above = here;
    }
    all.into_iter().enumerate().filter(|(nth, _)| joined_to[*nth] == *nth).map(|(_, patch)| patch).collect()
}
