//! Drawing cells: by age, as a trail, in one colour, or as an outline.

use rustc_hash::FxHashMap;

use super::theme::Palette;
use super::{Area, Canvas, Colour, Ink, Point, Scene, Size, Viewport};
use crate::world::{Bitmap, Cell, LEAF_SIDE, Pattern, Rect};

/// Draws the live cells in one colour, over whatever is there.
pub(crate) fn draw_silhouette(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    draw_marks(canvas, viewport, pattern, body(viewport), colour);
}

/// Draws the live cells smaller than others, so that those beneath show around them.
pub(crate) fn draw_overlay(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    draw_marks(canvas, viewport, pattern, body(viewport).inset((body(viewport).width + 1) / 6), colour);
}

/// Draws a dot in the middle of each live cell.
pub(crate) fn draw_dots(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    draw_marks(canvas, viewport, pattern, body(viewport).inset(body(viewport).width / 3), colour);
}

/// Draws a ring in each live cell, which cannot be taken for a cell that is filled.
pub(crate) fn draw_rings(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    let side = body(viewport).width;
    // Distances are in half pixels, from the middle of the cell.
    let outer = (side - 2).max(1);
    let inner = (outer - side / 5 - 2).max(0);
    for at in (0..side).flat_map(|y| (0..side).map(move |x| Point::new(x, y))) {
        let distance = (2 * at.x + 1 - side).pow(2) + (2 * at.y + 1 - side).pow(2);
        if (inner.pow(2)..=outer.pow(2)).contains(&distance) {
            draw_marks(canvas, viewport, pattern, Size::new(1, 1).at(at), colour);
        }
    }
}

/// Draws a square inside each live cell.
pub(crate) fn draw_squares(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    for side in body(viewport).sides() {
        draw_marks(canvas, viewport, pattern, side, colour);
    }
}

/// Draws a line around the live cells, on the grid's lines.
pub(crate) fn draw_outline(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, colour: Colour) {
    let locate = viewport.locator();
    let zoom = viewport.zoom();
    let side = body(viewport).width + 2;
    let sides = Size::new(side, side).at(Point::new(-1, -1)).sides();
    let neighbours = [(0, -1), (-1, 0), (0, 1), (1, 0)].map(|(x, y)| Cell::new(x * zoom.cells(), y * zoom.cells()));
    pattern.for_each_block(viewport.visible(), zoom.shift, |cell, _| {
        for (side, step) in sides.into_iter().zip(neighbours) {
            if !pattern.contains(cell + step) {
                canvas.fill(side.moved(locate(cell)), colour);
            }
        }
    });
}

fn draw_marks(canvas: &mut Canvas, viewport: &Viewport, pattern: &Pattern, mark: Area, colour: Colour) {
    let locate = viewport.locator();
    let level = viewport.zoom().shift;
    canvas.within(viewport.area, |canvas| {
        pattern.for_each_block(viewport.visible(), level, |cell, _| canvas.fill(mark.moved(locate(cell)), colour));
    });
}

/// The part of a cell that is painted when it is alive.
pub(super) fn body(viewport: &Viewport) -> Area {
    let side = viewport.zoom().pixels() - i32::from(viewport.zoom().has_room_for_grid());
    Size::new(side, side).area()
}

/// Marks every cell of the last generations; those still alive are painted over afterwards.
pub(super) fn draw_trail(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, palette: &Palette) {
    let locate = viewport.locator();
    let pixels = viewport.zoom().pixels();
    let body = body(viewport);
    let mark = match palette.trail_fills {
        true => Size::new(pixels, pixels).area(),
        false if viewport.zoom().has_room_for_grid() => body.inset((body.width + 1) / 3),
        false => return,
    };
    for (band, &(oldest, ink)) in palette.trail.iter().enumerate().rev() {
        let newest = band.checked_sub(1).map_or(0, |newer| palette.trail[newer].0);
        let mut touched: FxHashMap<Cell, Bitmap> = FxHashMap::default();
        for (corner, rows) in scene.past(newest..oldest).iter().flat_map(|past| past.leaves(viewport.visible())) {
            for (all, row) in touched.entry(corner).or_default().iter_mut().zip(rows) {
                *all |= row;
            }
        }
        for (corner, mut rows) in touched {
            for (row, alive) in rows.iter_mut().zip(leaf_at(&scene.world.pattern, corner)) {
                *row &= !alive;
            }
            draw_leaf(canvas, viewport, mark.moved(locate(corner)), &rows, ink);
        }
    }
}

pub(super) fn draw_by_age(canvas: &mut Canvas, viewport: &Viewport, scene: &Scene, palette: &Palette) {
    let locate = viewport.locator();
    let past = scene.past(0..Scene::DEPTH);
    for (corner, rows) in scene.world.pattern.leaves(viewport.visible()) {
        let first = body(viewport).moved(locate(corner));
        let mut older = *rows;
        for (earlier, ink) in past.iter().map(|past| leaf_at(past, corner)).zip(palette.alive) {
            draw_leaf(canvas, viewport, first, &std::array::from_fn(|y| older[y] & !earlier[y]), ink);
            older = std::array::from_fn(|y| older[y] & earlier[y]);
        }
        draw_leaf(canvas, viewport, first, &older, palette.alive[past.len().max(Scene::ASSUMED_AGE)]);
    }
}

/// `first` is the mark of the leaf's top left cell.
fn draw_leaf(canvas: &mut Canvas, viewport: &Viewport, first: Area, rows: &Bitmap, ink: Ink) {
    let pixels = viewport.zoom().pixels();
    for (&row, y) in rows.iter().zip(0..).filter(|&(&row, _)| row != 0) {
        canvas.paint_marks(first.moved(Point::new(-viewport.stagger(y.into()) as i32, y * pixels)), pixels, row, ink);
    }
}

fn leaf_at(pattern: &Pattern, corner: Cell) -> &Bitmap {
    pattern.leaves(Rect::square(corner, LEAF_SIDE)).next().map_or(&[0; LEAF_SIDE as usize], |(_, rows)| rows)
}
