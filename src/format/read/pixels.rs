//! Any picture as a pattern: a pixel to a cell, the rarer of dark and light alive, and transparency dead.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader, LumaA};

use super::Draft;
use crate::format::limits::PICTURE_PIXELS;
use crate::format::{CellSize, Pixels, ReadError};
use crate::world::{Cell, PatternBuilder};

/// From here up a pixel is light, or opaque.
const HALF: u8 = 128;

pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // The shorter signatures could begin a text, which unlike a picture's header has no zero in it.
    image::guess_format(bytes).ok().filter(|_| bytes.iter().take(32).any(|&byte| byte == 0))
}

pub(super) fn read(draft: &mut Draft, bytes: &[u8], format: ImageFormat, pixels: Pixels) -> Result<(), ReadError> {
    let picture = decode(draft, bytes, format)?;
    let (which, shades) = live_shades(&picture);
    let lives = |&LumaA([shade, alpha]): &LumaA<u8>| alpha >= HALF && shades.contains(&shade);
    let likely = block_size(&picture, lives);
    let used = match pixels {
        Pixels::One => 1,
        Pixels::Auto => likely,
        Pixels::Each(size) => size.get(),
    };
    let mut cells = PatternBuilder::default();
    let middles = |length: u32| (used / 2..length).step_by(used as usize).zip(0..);
    for (row, y) in middles(picture.height()) {
        for (_, x) in middles(picture.width()).filter(|&(column, _)| lives(picture.get_pixel(column, row))) {
            cells.add_bits(Cell::new(x, y), 1);
        }
        draft.budget.allow(picture.len() + cells.memory())?;
    }
    draft.note(format!("read as {} x {} pixels, the {which} ones alive", picture.width(), picture.height()));
    if likely > 1 && pixels == Pixels::One {
        draft.note(format!("its cells look {likely} pixels wide; --pixels auto reads them so"));
    }
    draft.file.cell_size = (likely > 1).then_some(CellSize { likely, used });
    draft.omit("the picture");
    draft.set_cells(cells)
}

/// The side of the largest squares of one kind that tile the picture.
fn block_size(picture: &GrayAlphaImage, lives: impl Fn(&LumaA<u8>) -> bool) -> u32 {
    let is_tiled_by = |&size: &u32| {
        let corner = |x: u32, y: u32| picture.get_pixel(x - x % size, y - y % size);
        picture.enumerate_pixels().all(|(x, y, pixel)| lives(pixel) == lives(corner(x, y)))
    };
    (2..=picture.width().min(picture.height()).min(64)).rev().find(is_tiled_by).unwrap_or(1)
}

fn decode(draft: &mut Draft, bytes: &[u8], format: ImageFormat) -> Result<GrayAlphaImage, ReadError> {
    let explain = |error| match error {
        ImageError::Unsupported(_) if !format.reading_enabled() => {
            ReadError::new("of pictures, only PNG, GIF, BMP and JPEG can be opened")
        }
        ImageError::Limits(_) => ReadError::new("the picture is too large"),
        error => ReadError::new(format!("the picture cannot be read: {error}")),
    };
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > PICTURE_PIXELS {
        return Err(ReadError::new(format!("a picture of {width} x {height} is too large; the limit is 8192 x 8192")));
    }
    // The decoder, the turning and the conversion to grey each keep a copy for a while.
    draft.budget.allow(3 * decoder.total_bytes() as usize)?;
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(2 * decoder.total_bytes() + (1 << 20));
    decoder.set_limits(limits).map_err(explain)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_luma_alpha8())
}

/// The shades of grey that are alive, and a word for them.
fn live_shades(picture: &GrayAlphaImage) -> (&'static str, std::ops::RangeInclusive<u8>) {
    /// Less than this between the darkest and the lightest pixel is noise in one colour.
    const CONTRAST: u8 = 32;
    let opaque = || picture.pixels().filter(|LumaA([_, alpha])| *alpha >= HALF).map(|&LumaA([shade, _])| shade);
    let (darkest, lightest) = opaque().fold((u8::MAX, 0), |(low, high), shade| (low.min(shade), high.max(shade)));
    let all = opaque().count();
    let has_contrast = lightest.saturating_sub(darkest) >= CONTRAST;
    if !has_contrast && all < picture.pixels().len() {
        return ("opaque", 0..=u8::MAX);
    }
    let is_one_sided = lightest < HALF || darkest >= HALF;
    let first_light = if has_contrast && is_one_sided { darkest.midpoint(lightest) } else { HALF };
    let dark = opaque().filter(|&shade| shade < first_light).count();
    if dark <= all - dark { ("dark", 0..=first_light - 1) } else { ("light", first_light..=u8::MAX) }
}
