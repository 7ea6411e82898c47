//! The symmetry that every tool draws with, and its centre.

use crate::paint::{Area, Canvas, Colour, Point, Size, Viewport};
use crate::world::{Cell, Orientation, Pattern, Rect, Symmetry};

#[derive(Clone, Copy)]
pub(crate) struct Mirror {
    /// The symmetry, which is remembered while the mirror is off.
    chosen: Symmetry,
    is_on: bool,
    /// One cell, or the four around a corner.
    pub(crate) centre: Rect,
    /// Whether the next press on the board places the centre instead of drawing.
    pub(crate) is_moving: bool,
}

impl Default for Mirror {
    /// The centre is that of the default board, so that even the walls keep a pattern symmetric.
    fn default() -> Mirror {
        Mirror { chosen: Symmetry::D8, is_on: false, centre: Rect::centred(2, 2), is_moving: false }
    }
}

impl Mirror {
    pub(crate) fn is_on(self) -> bool {
        self.is_on
    }

    pub(crate) fn symmetry(self) -> Symmetry {
        if self.is_on { self.chosen } else { Symmetry::C1 }
    }

    pub(crate) fn toggle(&mut self) {
        self.is_on = !self.is_on;
        self.is_moving = false;
    }

    pub(crate) fn choose(&mut self, symmetry: Symmetry) {
        self.chosen = symmetry;
        self.is_on = true;
    }

    pub(crate) fn with_images(self, cells: &Pattern) -> Pattern {
        self.symmetry().with_images(cells, self.centre)
    }

    /// Puts the centre in the middle of the cell at this pixel, or on its corner if that is nearer.
    pub(crate) fn place_at(&mut self, at: Point, viewport: &Viewport) {
        let cell = Rect::square(viewport.cell_at(at), 1);
        let pixels = viewport.zoom().pixels();
        let miss = at - viewport.area_of(cell).centre();
        let corner = Cell::new(cell.x - i64::from(miss.x < 0), cell.y - i64::from(miss.y < 0));
        let centre = if 2 * (miss.x.abs() + miss.y.abs()) <= pixels { cell } else { Rect::square(corner, 2) };
        self.centre = if Rect::UNIVERSE.encloses(centre) { centre } else { self.centre };
    }

    pub(super) fn description(self) -> Option<&'static str> {
        Some(match self.symmetry() {
            Symmetry::C1 => return None,
            Symmetry::C2 => "with a half turn",
            Symmetry::C4 => "with quarter turns",
            Symmetry::D2 => "mirrored left-right",
            Symmetry::D2UpDown => "mirrored up-down",
            Symmetry::D4 => "mirrored four ways",
            Symmetry::D8 => "mirrored eight ways",
        })
    }

    /// Dotted lines where the mirrors stand, and a small frame around the centre.
    pub(crate) fn draw(self, canvas: &mut Canvas, viewport: &Viewport, colour: Colour) {
        const DIAGONAL: Orientation = Orientation { transpose: true, mirror_x: false, mirror_y: false };
        let area = viewport.area;
        let has = |turn: Orientation| self.symmetry().includes(turn);
        let Some(centre) = viewport.middle_of(self.centre).filter(|_| self.is_on) else { return };
        if has(Orientation::FLIP_HORIZONTAL) {
            canvas.dither(Area { x: centre.x, width: 1, ..area }, colour);
        }
        if has(Orientation::FLIP_VERTICAL) {
            canvas.dither(Area { y: centre.y, height: 1, ..area }, colour);
        }
        for y in (area.y..area.bottom()).filter(|y| has(DIAGONAL) && (y - centre.y) % 2 == 0) {
            for x in [y - centre.y, centre.y - y] {
                canvas.dot(Point::new(centre.x + x, y), colour);
            }
        }
        canvas.outline(Size::new(1, 1).at(centre).inset(if self.is_moving { -6 } else { -3 }), colour);
    }
}
