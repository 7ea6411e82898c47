use super::{Cell, Rect};

/// One of the eight ways to turn or mirror a pattern: first the swap of axes, then the mirrors.
/// It pivots on the origin's top left corner, so a mirror takes column x to column -1 - x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation {
    pub(crate) transpose: bool,
    pub(crate) mirror_x: bool,
    pub(crate) mirror_y: bool,
}

impl Orientation {
    /// Left and right change places.
    pub const FLIP_HORIZONTAL: Orientation = Orientation::numbered(0b010);
    /// Top and bottom change places.
    pub const FLIP_VERTICAL: Orientation = Orientation::numbered(0b001);
    /// A quarter turn to the right.
    pub const CLOCKWISE: Orientation = Orientation::numbered(0b110);
    /// A quarter turn to the left.
    pub const ANTICLOCKWISE: Orientation = Orientation::numbered(0b101);
    pub(crate) const HALF_TURN: Orientation = Orientation::numbered(0b011);

    const fn numbered(bits: u8) -> Orientation {
        Orientation { transpose: bits & 4 != 0, mirror_x: bits & 2 != 0, mirror_y: bits & 1 != 0 }
    }

    /// All eight, the unturned one first.
    pub fn all() -> impl Iterator<Item = Orientation> {
        (0..8).map(Orientation::numbered)
    }

    pub(crate) fn apply(self, cell: Cell) -> Cell {
        let (x, y) = if self.transpose { (cell.y, cell.x) } else { (cell.x, cell.y) };
        Cell::new(if self.mirror_x { -1 - x } else { x }, if self.mirror_y { -1 - y } else { y })
    }

    pub(crate) fn apply_to_rect(self, rect: Rect) -> Rect {
        let last = Cell::new(rect.right() - 1, rect.bottom() - 1);
        Rect::spanning(self.apply(rect.corner()), self.apply(last))
    }
}
