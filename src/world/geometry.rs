//! Places and areas, measured in cells. x grows to the right and y downward.

use std::ops::{Add, Neg, Sub};

/// The place of a cell, or the step from one place to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downward.
    pub y: i64,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i64, y: i64) -> Cell {
        Cell { x, y }
    }
}

impl Add for Cell {
    type Output = Cell;
    fn add(self, step: Cell) -> Cell {
        Cell::new(self.x + step.x, self.y + step.y)
    }
}

impl Sub for Cell {
    type Output = Cell;
    fn sub(self, other: Cell) -> Cell {
        Cell::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Cell {
    type Output = Cell;
    fn neg(self) -> Cell {
        Cell::new(-self.x, -self.y)
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl Rect {
    /// Every place where a cell can live. The limit leaves room to add and subtract places in 64 bits.
    pub(crate) const UNIVERSE: Rect = Rect::centred(1 << 61, 1 << 61);

    pub(crate) const fn new(x: i64, y: i64, width: i64, height: i64) -> Rect {
        Rect { x, y, width, height }
    }

    pub(crate) const fn square(corner: Cell, side: i64) -> Rect {
        Rect::new(corner.x, corner.y, side, side)
    }

    /// A rectangle around the origin, placed as Golly places a board.
    pub(crate) const fn centred(width: i64, height: i64) -> Rect {
        Rect::new(-(width / 2), -(height / 2), width, height)
    }

    /// The smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: Cell, b: Cell) -> Rect {
        Rect::square(a, 1).union(Rect::square(b, 1))
    }

    pub(crate) const fn corner(self) -> Cell {
        Cell::new(self.x, self.y)
    }

    pub(crate) const fn centre(self) -> Cell {
        Cell::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    /// The first column past the rectangle.
    pub(crate) const fn right(self) -> i64 {
        self.x + self.width
    }

    /// The first row past the rectangle.
    pub(crate) const fn bottom(self) -> i64 {
        self.y + self.height
    }

    pub(crate) const fn area(self) -> u128 {
        self.width as u128 * self.height as u128
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    pub(crate) fn encloses(self, other: Rect) -> bool {
        self.intersection(other) == Some(other)
    }

    pub(crate) fn intersection(self, other: Rect) -> Option<Rect> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Rect::new(x, y, right - x, bottom - y))
    }

    pub(crate) fn union(self, other: Rect) -> Rect {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Rect::new(x, y, right - x, bottom - y)
    }

    pub(crate) fn moved(self, step: Cell) -> Rect {
        Rect::new(self.x + step.x, self.y + step.y, self.width, self.height)
    }

    /// The rectangle with `margin` more cells on every side.
    pub(crate) fn grown(self, margin: i64) -> Rect {
        Rect::new(self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin)
    }

    /// The rectangle's cells in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Cell::new(x, y)))
    }
}
