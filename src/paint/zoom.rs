use std::fmt;

use super::Size;
use crate::world::Rect;

/// How large cells are drawn: several pixels a cell, or a power of two of cells a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zoom {
    /// The side of a block in pixels.
    pub(super) pixels: i32,
    /// A block is 2^shift cells a side. It is a single pixel if it is more than one cell.
    pub(super) shift: u32,
}

impl Zoom {
    pub(crate) const SMALL: Zoom = Zoom::magnified(2);
    pub(crate) const MEDIUM: Zoom = Zoom::magnified(8);
    pub(crate) const LARGE: Zoom = Zoom::magnified(16);
    pub(crate) const NEAREST: Zoom = Zoom::magnified(32);
    const STEPS: [i32; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
    /// At this shift the whole universe is a few pixels wide.
    const FARTHEST: u32 = 56;

    pub(crate) const fn magnified(pixels: i32) -> Zoom {
        Zoom { pixels, shift: 0 }
    }

    /// The side of a cell in pixels, and 1 for any smaller cell.
    pub(crate) fn pixels(self) -> i32 {
        self.pixels
    }

    /// The side of a pixel in cells, and 1 for any smaller pixel.
    pub(crate) fn cells(self) -> i64 {
        1 << self.shift
    }

    /// The side of a cell in pixels, which may be a fraction.
    pub(crate) fn pixels_a_cell(self) -> f64 {
        f64::from(self.pixels) / self.cells() as f64
    }

    /// The nearest zoom at which a cell is no larger than this.
    pub(crate) fn of_at_most(pixels_a_cell: f64) -> Zoom {
        let mut zooms = std::iter::successors(Some(Zoom::NEAREST), |zoom| zoom.farther());
        zooms.find(|zoom| zoom.pixels_a_cell() <= pixels_a_cell).unwrap_or(Zoom::MEDIUM)
    }

    pub(crate) fn nearer(self) -> Option<Zoom> {
        match self.shift {
            0 => Zoom::STEPS.into_iter().find(|&pixels| pixels > self.pixels).map(Zoom::magnified),
            shift => Some(Zoom { pixels: 1, shift: shift - 1 }),
        }
    }

    pub(crate) fn farther(self) -> Option<Zoom> {
        let smaller = Zoom::STEPS.into_iter().rfind(|&pixels| pixels < self.pixels).map(Zoom::magnified);
        smaller.or((self.shift < Zoom::FARTHEST).then_some(Zoom { pixels: 1, shift: self.shift + 1 }))
    }

    /// Whether a cell is large enough to give up its last row and column to the grid, and to hold a dot.
    pub(crate) fn has_room_for_grid(self) -> bool {
        self.pixels >= 4
    }

    /// Whether a cell holds a digit.
    pub(crate) fn has_room_for_counts(self) -> bool {
        self.pixels >= Zoom::LARGE.pixels
    }

    /// The nearest zoom of whole pixels, up to `most` a cell, at which the cells fit the room.
    pub(crate) fn largest_for(cells: Rect, room: Size, most: i32) -> Zoom {
        let pixels = (i64::from(room.width) / cells.width).min(i64::from(room.height) / cells.height);
        Zoom::magnified(pixels.clamp(1, most.into()) as i32).fitting(cells, room)
    }

    pub(crate) fn is_farther_than(self, other: Zoom) -> bool {
        self.pixels < other.pixels || self.shift > other.shift
    }

    /// This zoom, or the nearest farther one at which the cells fit.
    pub(crate) fn fitting(self, cells: Rect, room: Size) -> Zoom {
        let fits = |zoom: Zoom| {
            let (width, height) = zoom.measure(cells);
            width <= room.width.into() && height <= room.height.into()
        };
        let mut zoom = self;
        while let Some(farther) = zoom.farther().filter(|_| !fits(zoom)) {
            zoom = farther;
        }
        zoom
    }

    /// The width and height in pixels that these cells cover.
    pub(crate) fn measure(self, cells: Rect) -> (i128, i128) {
        let extent = |start: i64, end: i64| self.start_of(end - 1) + i128::from(self.pixels) - self.start_of(start);
        (extent(cells.x, cells.right()), extent(cells.y, cells.bottom()))
    }

    /// The first pixel of a row or column of cells, in a picture of the whole plane.
    pub(super) fn start_of(self, cell: i64) -> i128 {
        i128::from(cell >> self.shift) * i128::from(self.pixels)
    }
}

/// The side of a cell in pixels: `8`, `1/4`, `1/2^20`.
impl fmt::Display for Zoom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.shift {
            0 => write!(f, "{}", self.pixels),
            1..10 => write!(f, "1/{}", self.cells()),
            shift => write!(f, "1/2^{shift}"),
        }
    }
}
