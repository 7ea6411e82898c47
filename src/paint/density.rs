//! Drawing a pattern when a pixel holds many cells: each is shaded by how many of them are alive.

use super::theme::Palette;
use super::{Canvas, Point, Viewport};
use crate::world::Pattern;

/// The limits between the shades, as multiples of the mean population of the pixels that have live cells. They are
/// relative because, from far out, every density is near zero.
const SHADE_LIMITS: [f32; 4] = [0.3, 0.7, 1.3, 2.0];

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, palette: &Palette) {
    let locate = viewport.locator();
    let mut pixels = Vec::<(Point, f32)>::new();
    pattern.for_each_block(viewport.visible(), viewport.zoom().shift, |cell, population| {
        pixels.push((locate(cell), population));
    });
    let mean = pixels.iter().map(|&(_, population)| f64::from(population)).sum::<f64>() / pixels.len() as f64;
    let limits = SHADE_LIMITS.map(|limit| limit * mean as f32);
    for (at, population) in pixels {
        canvas.dot(at, palette.shades[limits.iter().filter(|&&limit| population > limit).count()].at(at));
    }
}
