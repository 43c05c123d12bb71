//! A PDF's pages as pictures, with whatever text they have of their own.

use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};
use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::{Affine, BezPath, Point, Rect};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::GrayImage;
use memmap2::Mmap;

use super::picture::{self, Area};
use super::tesseract::Word;

const MOST_PAGES: usize = 600;
/// Every page is drawn with its longer side so long, which is about 250 dpi for A4.
const LONGER_SIDE: f32 = 2_900.0;
/// Glyphs are measured in thousandths of their font's size, and capitals are about so high.
const CAPITAL: f64 = 700.0;

pub struct Document(Pdf);

impl Document {
    pub fn of(bytes: Mmap) -> Result<Self> {
        let pdf = match Pdf::new(Arc::new(bytes)) {
            Ok(pdf) => pdf,
            Err(LoadPdfError::Decryption(_)) => bail!("it is locked with a password; save a copy without one"),
            Err(LoadPdfError::Invalid) => bail!("it is not a whole PDF"),
        };
        ensure!(!pdf.pages().is_empty(), "it has no pages");
        ensure!(pdf.pages().len() <= MOST_PAGES, "it is past the limit of {MOST_PAGES} pages");
        Ok(Self(pdf))
    }

    pub fn pages(&self) -> usize {
        self.0.pages().len()
    }

    /// Counted from 0.
    pub fn page(&self, nth: usize) -> Result<(GrayImage, Vec<Word>)> {
        let (page, settings) = (&self.0.pages()[nth], InterpreterSettings::default());
        let (width, height) = page.render_dimensions();
        let scale = LONGER_SIDE / width.max(height);
        ensure!(width.min(height) * scale >= 1.0, "the page has no size");
        let onto_the_picture = Affine::scale(scale.into()) * page.initial_transform(true).to_kurbo();
        let (cache, mut text) = (InterpreterCache::new(), OwnText::default());
        let bounds = Rect::new(0.0, 0.0, (width * scale).into(), (height * scale).into());
        interpret_page(
            page,
            &mut Context::new(onto_the_picture, bounds, &cache, self.0.xref(), settings.clone()),
            &mut text,
        );
        text.pictures.into_iter().try_for_each(|(width, height)| picture::ensure_size(width, height))?;
        let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let drawn = hayro::render(page, &RenderCache::new(), &settings, &RenderSettings::default(), &size);
        let grey = drawn.data().iter().map(|it| picture::grey([it.r, it.g, it.b]));
        let picture = GrayImage::from_raw(drawn.width().into(), drawn.height().into(), grey.collect());
        Ok((picture.context("the page cannot be drawn")?, text.words))
    }
}

/// Notes a page's words, and the size of each picture on it.
#[derive(Default)]
struct OwnText {
    words: Vec<Word>,
    /// A space has ended the last word.
    is_between_words: bool,
    pictures: Vec<(u32, u32)>,
}

impl OwnText {
    fn add(&mut self, letters: &str, area: Area) {
        let (size, is_a_space) = (area.height(), letters.trim().is_empty());
        let may_go_on = !std::mem::replace(&mut self.is_between_words, is_a_space);
        match self.words.last_mut() {
            _ if is_a_space || size <= 0 => {}
            // Some programs draw a letter twice, to make it bold or to outline it.
            Some(last)
                if last.text.ends_with(letters)
                    && (last.area.right - area.right).abs() < area.width() / 3
                    && last.area.bottom == area.bottom => {}
            Some(last)
                if may_go_on
                    // Kerning tucks a letter in under the one before.
                    && (-size / 3..size / 5).contains(&(area.left - last.area.right))
                    && (area.bottom - last.area.bottom).abs() < size / 3 =>
            {
                last.text += letters;
                last.area = last.area.with(area);
            }
            _ => self.words.push(Word { text: letters.into(), area, confidence: 100 }),
        }
    }
}

impl Device<'_> for OwnText {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        for glyph in run.glyphs() {
            let letters = match glyph.as_unicode() {
                Some(BfString::Char(letter)) => letter.to_string(),
                Some(BfString::String(letters)) => letters,
                None => continue,
            };
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let place = props.transform * glyph.transform();
            let (start, end) = (place * Point::ZERO, place * Point::new(advance.unwrap_or(500.0).into(), CAPITAL));
            // A font's private signs mean nothing as text, and are left to be read from the picture.
            if !letters.contains(|c: char| c.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&c)) {
                let letters = letters.replace('ﬁ', "fi").replace('ﬂ', "fl").replace('ﬀ', "ff");
                let [left, top, right, bottom] =
                    [start.x, end.y, end.x, start.y].map(|it| it.clamp(-1e5, 1e5).round() as i32);
                self.add(&letters, Area { left, top, right: right.max(left), bottom });
            }
        }
    }

    fn draw_image(&mut self, image: Image<'_, '_>, _: ImageDrawProps<'_>) {
        self.pictures.push((image.width(), image.height()));
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}
