//! The cells that each tool marks.

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::fill::{self, Unfillable};
use super::shapes::{self, coarse};
use super::{Tool, Toolbox};
use crate::world::{Cell, Pattern, Rect, World};

/// In cells, for each of the four sizes.
const BRUSH_WIDTHS: [i64; 4] = [3, 5, 9, 15];
const SPRAY_WIDTHS: [i64; 4] = [7, 11, 17, 25];
const LINE_WIDTHS: [i64; 4] = [1, 2, 3, 5];
/// Soups of about this density live longest.
const SPRAY_PERCENT: u64 = 38;

/// A drag, or for a freehand tool its latest piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gesture {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// The left button adds cells, and the right removes them.
    pub(crate) adds: bool,
    /// Whether Shift is down.
    pub(crate) is_constrained: bool,
    /// The cells in view.
    pub(crate) visible: Rect,
    /// A pixel of the view is 2^this cells wide.
    pub(crate) zoom_shift: u32,
    /// Picks the spray's cells. It is the same for a whole stroke, so a slow hand makes no solid blot.
    /// Without a seed the spray marks all that it can reach.
    pub(crate) seed: Option<u64>,
}

impl Toolbox {
    /// What the tool in hand marks, with its mirror images, as far as that is on the board.
    pub(crate) fn mark(&self, gesture: Gesture, world: &World) -> Result<Pattern, Unfillable> {
        let Gesture { from, adds, visible, zoom_shift, .. } = gesture;
        let to = self.end_of(gesture);
        let size = self.size.0;
        // From far out, removing takes whole pixels so as to remove what it covers, and a brush is sized in pixels.
        let thin_shift = if adds { 0 } else { zoom_shift };
        let broad_shift = if zoom_shift > 1 { zoom_shift } else { 0 };
        let path = |width: i64, shift: u32| shapes::line(coarse(from, shift), coarse(to, shift), width);
        let wall = (!self.is_filled).then_some(LINE_WIDTHS[size] << thin_shift);
        let cells = match self.tool {
            Tool::Pencil => path(1, thin_shift).magnified(thin_shift).inside(visible),
            Tool::Brush => path(BRUSH_WIDTHS[size], broad_shift).magnified(broad_shift).inside(visible),
            Tool::Spray => self
                .thinned(&path(SPRAY_WIDTHS[size], broad_shift), gesture.seed)
                .magnified(broad_shift)
                .inside(visible),
            Tool::Line => path(LINE_WIDTHS[size], thin_shift).magnified(thin_shift),
            Tool::Box => shapes::rectangle(Rect::spanning(from, to), wall),
            Tool::Ellipse => shapes::ellipse(Rect::spanning(from, to), wall),
            Tool::Fill if adds && !world.pattern.contains(to) => fill::dead_area(world, to, visible)?,
            Tool::Fill if adds => fill::same_state_area(world, to)?,
            Tool::Fill => fill::live_area(world, to)?,
            Tool::Stamp => self.stamp_frame(to).and_then(|(_, step)| self.stamp.moved(step).ok()).unwrap_or_default(),
            Tool::Select => {
                Pattern::filled(Rect::square(from, 1 << zoom_shift).union(Rect::square(to, 1 << zoom_shift)))
            }
            Tool::Text | Tool::Hand => Pattern::default(),
        };
        Ok(self.mirror.with_images(&cells).inside(world.board.area()))
    }

    /// A cell and its images share one draw, so that the spray is no denser where its images overlap.
    fn thinned(&self, cells: &Pattern, seed: Option<u64>) -> Pattern {
        let Some(seed) = seed else { return cells.clone() };
        let draw = |seed: u64| SplitMix64::seed_from_u64(seed).next_u64();
        let is_kept = |&cell: &Cell| {
            let Cell { x, y } = self.mirror.symmetry().first_image(cell, self.mirror.centre);
            draw(draw(draw(seed) ^ x as u64) ^ y as u64) % 100 < SPRAY_PERCENT
        };
        Pattern::from_cells(cells.cells().filter(is_kept)).unwrap_or_default()
    }

    /// The stamp's bounds when it is held at this cell, and the step that takes it there.
    pub(crate) fn stamp_frame(&self, at: Cell) -> Option<(Rect, Cell)> {
        self.stamp.bounds().map(|bounds| (bounds.moved(at - bounds.centre()), at - bounds.centre()))
    }

    /// Where the shape ends. With Shift a line runs along a row, a column or a diagonal, and other shapes are square.
    pub(crate) fn end_of(&self, Gesture { from, to, is_constrained, .. }: Gesture) -> Cell {
        let way = to - from;
        let across = way.x.abs();
        let down = way.y.abs();
        let equal = |part: i64| if part < 0 { -across.max(down) } else { across.max(down) };
        match self.tool {
            tool if !is_constrained || !tool.obeys_shift() => to,
            Tool::Line if across > 2 * down => Cell::new(to.x, from.y),
            Tool::Line if down > 2 * across => Cell::new(from.x, to.y),
            _ => from + Cell::new(equal(way.x), equal(way.y)),
        }
    }
}
