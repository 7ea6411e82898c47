//! Any picture as a pattern: a pixel or a square of them to a cell.

mod board;
mod edges;
mod grid;
mod shades;

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, GrayAlphaImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::Draft;
use crate::format::limits::PICTURE_PIXELS;
use crate::format::{CellSize, Pixels, ReadError};
use crate::world::{Cell, PatternBuilder};
use board::PicturedBoard;
use shades::LiveShade;

pub(super) fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
    // A text could begin with one of the shorter signatures. A picture's header has a zero byte, which a text has not.
    image::guess_format(bytes).ok().filter(|_| bytes.iter().take(32).any(|&byte| byte == 0))
}

pub(super) fn read(draft: &mut Draft, bytes: &[u8], format: ImageFormat, pixels: Pixels) -> Result<(), ReadError> {
    let picture = decode(draft, bytes, format)?;
    let ink = LiveShade::of(&picture);
    match reduced(&picture, &ink, pixels) {
        Some((cells, used)) if cells.is_empty() => {
            let (width, height) = picture.dimensions();
            let reason = format!("a picture of {width} x {height} has no cell that is {used} pixels wide");
            return Err(ReadError::new(reason));
        }
        Some((cells, used)) => {
            take_cells(draft, &cells, &LiveShade::of(&cells), &format!("cells of {used} pixels"))?;
            draft.file.cell_size = Some(CellSize { used, is_measured: pixels == Pixels::Auto });
        }
        None => take_cells(draft, &picture, &ink, "pixels")?,
    }
    draft.omit("the picture");
    Ok(())
}

/// The picture with a pixel for each cell, and how wide the cells were. `None` if each is one pixel already.
fn reduced(picture: &GrayAlphaImage, ink: &LiveShade, pixels: Pixels) -> Option<(GrayAlphaImage, u32)> {
    if pixels == Pixels::EACH_ONE {
        return None;
    }
    let board = PicturedBoard::find(picture, ink);
    let grid = match pixels {
        Pixels::Auto => board.likely?,
        Pixels::Each(pitch) => board.grid_with_pitch(pitch.get()),
    };
    Some((board.reduced(grid), grid.pitch.round() as u32))
}

/// Takes a pixel to a cell. `unit` says in the note what those pixels stand for.
fn take_cells(draft: &mut Draft, picture: &GrayAlphaImage, ink: &LiveShade, unit: &str) -> Result<(), ReadError> {
    let mut cells = PatternBuilder::default();
    for (row, y) in picture.as_raw().chunks(2 * picture.width().max(1) as usize).zip(0..) {
        for (word, x) in row.as_chunks().0.chunks(32).zip((0..).step_by(32)) {
            let bits = word.iter().rev().fold(0, |bits, &pixel| bits << 1 | u32::from(ink.covers(pixel)));
            cells.add_bits(Cell::new(x, y), bits);
        }
        draft.budget.allow(picture.len() + cells.memory())?;
    }
    draft.note(format!("read as {} x {} {unit}, the {} ones alive", picture.width(), picture.height(), ink.name));
    draft.set_cells(cells)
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
