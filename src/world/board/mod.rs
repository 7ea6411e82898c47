//! The space that cells live in, and what a cell at its edge has for neighbours.

mod notation;

use super::{Cell, Rect};

/// The infinite plane, or a rectangle around the origin whose edges are dead or joined.
///
/// It is parsed from and shown as `infinite`, `400x300`, `torus:400x300` and the like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    width: Option<i64>,
    height: Option<i64>,
    topology: Topology,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    X,
    Y,
}

/// How a board's edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Topology {
    /// Not at all: everything beyond them is dead.
    #[default]
    Plane,
    /// Each to its opposite. Crossing the edges that run along an axis slides a cell by that part of `shift`.
    Torus { shift: Cell },
    /// Like a torus, but the edges that run along `twisted` are joined mirrored, and slid by one if `shifted`.
    Klein { twisted: Axis, shifted: bool },
    /// Each to its opposite, mirrored.
    CrossSurface,
    /// Top to left and bottom to right.
    Sphere,
}

impl Topology {
    pub(crate) const TORUS: Topology = Topology::Torus { shift: Cell::new(0, 0) };
}

/// A size or shape that no board can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadBoard(String);

impl Board {
    /// The plane without edges.
    pub const INFINITE: Board = Board { width: None, height: None, topology: Topology::Plane };
    /// The classic board: 400x400 cells with dead edges.
    pub(crate) const STANDARD: Board = Board { width: Some(400), height: Some(400), topology: Topology::Plane };
    pub(crate) const MAX_SIDE: i64 = 2_000_000_000;

    /// A side of `None` is infinite.
    pub(crate) fn new(width: Option<i64>, height: Option<i64>, topology: Topology) -> Result<Board, BadBoard> {
        let refuse = |reason: &str| Err(BadBoard(reason.into()));
        if [width, height].into_iter().flatten().any(|side| !(1..=Board::MAX_SIDE).contains(&side)) {
            return refuse("a board's sides must be from 1 to 2,000,000,000 cells");
        }
        let finite = width.is_some() && height.is_some();
        match topology {
            Topology::Plane | Topology::TORUS if width.is_none() && height.is_none() => Ok(Board::INFINITE),
            Topology::Plane | Topology::TORUS => Ok(Board { width, height, topology }),
            _ if !finite => refuse("only a plane or an unshifted torus can be infinite on one axis"),
            Topology::Torus { shift } if shift.x != 0 && shift.y != 0 => {
                refuse("a torus can be shifted on one axis only")
            }
            Topology::Sphere if width != height => refuse("a sphere's width and height must be equal"),
            _ => Ok(Board { width, height, topology }),
        }
    }

    pub(crate) fn width(self) -> Option<i64> {
        self.width
    }

    pub(crate) fn height(self) -> Option<i64> {
        self.height
    }

    pub(crate) fn topology(self) -> Topology {
        self.topology
    }

    pub(crate) fn is_finite(self) -> bool {
        self.width.is_some() && self.height.is_some()
    }

    /// The board's cells. On an infinite axis that is as far as coordinates go.
    pub(crate) fn area(self) -> Rect {
        let whole = Rect::UNIVERSE;
        Rect::centred(self.width.unwrap_or(whole.width), self.height.unwrap_or(whole.height))
    }

    /// The board's cell that shows at this place, which is on the board or touches it; `None` beyond a dead edge.
    pub(crate) fn source(self, place: Cell) -> Option<Cell> {
        let area = self.area();
        if area.contains(place) {
            return Some(place);
        }
        let Cell { x, y } = place - area.corner();
        let (w, h) = (area.width, area.height);
        let beyond_x = !(0..w).contains(&x);
        let beyond_y = !(0..h).contains(&y);
        let (x, y) = match self.topology {
            Topology::Plane => return None,
            Topology::Torus { shift } => (x + shift.x * y.div_euclid(h), y + shift.y * x.div_euclid(w)),
            Topology::Klein { twisted: Axis::X, shifted } if beyond_y => (w - 1 - x - i64::from(shifted), y),
            Topology::Klein { twisted: Axis::Y, shifted } if beyond_x => (x, h - 1 - y - i64::from(shifted)),
            Topology::Klein { .. } => (x, y),
            Topology::CrossSurface | Topology::Sphere if beyond_x && beyond_y => (x.clamp(0, w - 1), y.clamp(0, h - 1)),
            Topology::CrossSurface if beyond_y => (w - 1 - x, y),
            Topology::CrossSurface => (x, h - 1 - y),
            Topology::Sphere => (y.clamp(0, w - 1), x.clamp(0, h - 1)),
        };
        Some(area.corner() + Cell::new(x.rem_euclid(w), y.rem_euclid(h)))
    }
}
