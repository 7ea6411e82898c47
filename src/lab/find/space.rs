//! The sets of patterns that a solver can be asked to search.

use super::BoxSize;
use super::answer::Obstacle;
use super::request::Request;
use crate::lab::motion::Cycle;
use crate::text::counted;
use crate::world::{Cell, Orientation, Rect, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Space {
    /// The parents that lie in the area. Their later generations may leave it.
    Parents { area: Rect, generations: u64 },
    /// The patterns that recur and have all their phases in the arena.
    Confined(Arena),
    /// The ships that start in the arena, and of whose phases each fits a box of this size somewhere.
    Ships(Arena, BoxSize),
    /// Whatever random cells that fill the area leave behind. This space is never shown to be empty.
    Ashes(Rect),
    /// The pasts of this area of the drawing, whatever happens around it. If there are none, nothing is a parent.
    OpenPast { area: Rect, generations: u64 },
    /// The ways for this area of the drawing to recur, whatever happens around it. With no drawing, the area lies
    /// around the first cell of a pattern in reading order.
    OpenCycle { area: Rect, period: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Arena {
    pub(super) area: Rect,
    pub(super) cycle: Cycle,
    pub(super) form: OwnImage,
}

/// How a pattern is its own image, about the middle of its area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum OwnImage {
    Plain,
    HalfTurn,
    QuarterTurn,
    Mirror(MirrorLine),
    TwoMirrors,
    FourMirrors,
    /// A ship that is its own mirror image after half its period, as the glider is.
    Glide(MirrorLine),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum MirrorLine {
    LeftRight,
    UpDown,
    /// Along the diagonal through the top left.
    Diagonal,
    Antidiagonal,
}

impl Space {
    /// What it proves when the space is empty, if it is there only for that proof.
    pub(super) fn obstacle(self, request: &Request) -> Option<Obstacle> {
        match self {
            Space::OpenPast { generations, .. } => Some(Obstacle::NoPast { generations }),
            Space::OpenCycle { .. } if request.drawing.is_empty() => Some(Obstacle::NoStillLifes),
            Space::OpenCycle { period: 1, .. } => Some(Obstacle::CannotStandStill),
            Space::OpenCycle { period, .. } => Some(Obstacle::CannotRepeat { period }),
            _ => None,
        }
    }

    /// The cells of the area, times the generations.
    pub(super) fn volume(self) -> u64 {
        let (area, generations) = self.area_and_generations();
        area.area() as u64 * generations
    }

    pub(super) fn area_and_generations(self) -> (Rect, u64) {
        match self {
            Space::Parents { area, generations } | Space::OpenPast { area, generations } => (area, generations),
            Space::Confined(arena) => (arena.area, arena.cycle.period),
            // The phases spread, and this is their average area.
            Space::Ships(Arena { area, cycle, .. }, _) => (area.grown(cycle.period as i64 / 2), cycle.period),
            Space::Ashes(area) => (area, 1),
            Space::OpenCycle { area, period } => (area, period),
        }
    }

    /// A short line for whoever waits.
    pub(super) fn activity(self) -> String {
        match self {
            Space::Parents { area, generations } => {
                format!("Going {} back in {}", counted(generations, "step"), BoxSize::of(area))
            }
            Space::Confined(Arena { area, cycle, .. }) | Space::Ships(Arena { area, cycle, .. }, _) => {
                let size = BoxSize::of(area);
                if cycle.moves() {
                    format!("Trying {} in {size}", cycle.speed())
                } else {
                    format!("Trying a box of {size}")
                }
            }
            Space::Ashes(_) => "Trying random cells".into(),
            Space::OpenPast { .. } | Space::OpenCycle { .. } => "Asking if there can be one".into(),
        }
    }
}

impl MirrorLine {
    /// The mirror along a ship's line of flight. An oblique ship has none.
    pub(super) fn along(Cell { x, y }: Cell) -> Option<MirrorLine> {
        match (x, y) {
            (0, _) => Some(MirrorLine::LeftRight),
            (_, 0) => Some(MirrorLine::UpDown),
            _ if x == y => Some(MirrorLine::Diagonal),
            _ if x == -y => Some(MirrorLine::Antidiagonal),
            _ => None,
        }
    }

    pub(super) fn is_diagonal(self) -> bool {
        matches!(self, MirrorLine::Diagonal | MirrorLine::Antidiagonal)
    }

    fn orientation(self) -> Orientation {
        Orientation {
            transpose: self.is_diagonal(),
            mirror_x: matches!(self, MirrorLine::LeftRight | MirrorLine::Antidiagonal),
            mirror_y: matches!(self, MirrorLine::UpDown | MirrorLine::Antidiagonal),
        }
    }
}

impl OwnImage {
    /// The form that a question's symmetry means for a pattern with this motion.
    pub(super) fn asked(symmetry: Symmetry, cycle: Cycle) -> OwnImage {
        match symmetry {
            Symmetry::C1 => OwnImage::Plain,
            Symmetry::C2 => OwnImage::HalfTurn,
            Symmetry::C4 => OwnImage::QuarterTurn,
            Symmetry::D2 => OwnImage::Mirror(MirrorLine::along(cycle.displacement).unwrap_or(MirrorLine::LeftRight)),
            Symmetry::D2UpDown => OwnImage::Mirror(MirrorLine::UpDown),
            Symmetry::D4 => OwnImage::TwoMirrors,
            Symmetry::D8 => OwnImage::FourMirrors,
        }
    }

    /// The cell and its images in the same generation.
    pub(super) fn images(self, cell: Cell, about: Rect) -> impl Iterator<Item = Cell> {
        let turns = Orientation::all().filter(move |&turn| self.includes(turn));
        turns.map(move |turn| turn.apply(cell) + about.corner() - turn.apply_to_rect(about).corner())
    }

    fn includes(self, turn: Orientation) -> bool {
        match self {
            OwnImage::Plain | OwnImage::Glide(_) => Symmetry::C1.includes(turn),
            OwnImage::HalfTurn => Symmetry::C2.includes(turn),
            OwnImage::QuarterTurn => Symmetry::C4.includes(turn),
            OwnImage::Mirror(mirror) => Symmetry::C1.includes(turn) || turn == mirror.orientation(),
            OwnImage::TwoMirrors => Symmetry::D4.includes(turn),
            OwnImage::FourMirrors => true,
        }
    }

    /// The boxes that between them hold every pattern of this form that fits the size. A middle can lie on a cell or
    /// between two, so a side may also be one shorter.
    pub(super) fn boxes_within(self, size: BoxSize) -> Vec<BoxSize> {
        let side = size.width.min(size.height);
        let shorter = |columns: i64, rows: i64| BoxSize { width: size.width - columns, height: size.height - rows };
        let mut boxes = match self {
            OwnImage::Plain => vec![size],
            OwnImage::HalfTurn | OwnImage::TwoMirrors => vec![size, shorter(1, 0), shorter(0, 1), shorter(1, 1)],
            OwnImage::QuarterTurn | OwnImage::FourMirrors => vec![BoxSize::square(side), BoxSize::square(side - 1)],
            OwnImage::Mirror(mirror) | OwnImage::Glide(mirror) => match mirror {
                MirrorLine::LeftRight => vec![size, shorter(1, 0)],
                MirrorLine::UpDown => vec![size, shorter(0, 1)],
                MirrorLine::Diagonal | MirrorLine::Antidiagonal => vec![BoxSize::square(side)],
            },
        };
        boxes.retain(|size| size.width > 0 && size.height > 0);
        boxes
    }
}
