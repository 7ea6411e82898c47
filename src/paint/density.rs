//! Drawing a pattern when a pixel holds many cells: each is shaded by how many of them are alive.

use super::theme::Palette;
use super::{Canvas, Point, Viewport};
use crate::world::Pattern;

/// Where each shade gives way to the next, as a multiple of the mean of the pixels that hold life.
/// Fixed densities would not do, because from far out all are near zero.
const SHADE_LIMITS: [f32; 4] = [0.3, 0.7, 1.3, 2.0];

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, palette: &Palette) {
    let (locate, mut pixels) = (viewport.locator(), Vec::<(Point, f32)>::new());
    pattern.for_each_block(viewport.visible(), viewport.zoom().shift, |cell, population| {
        pixels.push((locate(cell), population));
    });
    let mean = pixels.iter().map(|&(_, population)| f64::from(population)).sum::<f64>() / pixels.len() as f64;
    let limits = SHADE_LIMITS.map(|limit| limit * mean as f32);
    for (at, population) in pixels {
        canvas.dot(at, palette.shades[limits.iter().filter(|&&limit| population > limit).count()].at(at));
    }
}
