//! The one picture that stands for all the copies of an object, in a rule without apgcodes.
//!
//! Nothing is assumed of the rule's symmetry. A turned or mirrored copy is the same object if running it gives the
//! turned or mirrored phases, and the picture is the least phase of all such copies.

use crate::engine::{LiveCell, SmallEngine};
use crate::lab::cells::{bounds, moved, sorted};
use crate::lab::motion::Cycle;
use crate::world::{Cell, Rule};

/// A phase with the top left of its bounds at the origin, and how it recurs.
pub(super) struct Picture<C> {
    pub(super) cells: Vec<C>,
    pub(super) cycle: Cycle,
}

/// `None` after a cancel.
pub(super) fn best_picture<C: LiveCell>(phases: &[Vec<C>], cycle: Cycle, engine: &SmallEngine) -> Option<Picture<C>> {
    let fewest = phases.iter().map(Vec::len).min()?;
    let mut pictures = Vec::new();
    for turn in Isometry::all(&engine.rule) {
        let cycle = Cycle { displacement: turn.apply(cycle.displacement), ..cycle };
        if runs_alike(phases, turn, cycle, engine) {
            let smallest = phases.iter().filter(|phase| phase.len() == fewest);
            let turned = smallest.filter_map(|phase| Picture::at_origin(&turn.apply_to_all(phase), cycle));
            pictures.extend(turned.min_by_key(Picture::rank));
        }
    }
    engine.check_cancel()?;
    pictures.into_iter().min_by_key(Picture::rank)
}

fn runs_alike<C: LiveCell>(phases: &[Vec<C>], turn: Isometry, cycle: Cycle, engine: &SmallEngine) -> bool {
    let first = turn.apply_to_all(&phases[0]);
    let mut run = engine.start(&first);
    let later = phases[1..].iter().map(|phase| turn.apply_to_all(phase));
    later.chain([moved(&first, cycle.displacement)]).all(|expected| run.advance(1).is_some() && run.cells() == expected)
}

impl<C: LiveCell> Picture<C> {
    fn at_origin(cells: &[C], cycle: Cycle) -> Option<Picture<C>> {
        Some(Picture { cells: moved(cells, -bounds(cells)?.corner()), cycle })
    }

    /// The picture with the smallest box comes first, and then the widest.
    fn rank(&self) -> impl Ord + use<C> {
        (bounds(&self.cells).map(|area| (area.area(), area.height)), self.cells.clone())
    }
}

/// A turn or mirror about the origin's cell, by what becomes of a step to the east and of one to the south.
#[derive(Clone, Copy)]
struct Isometry {
    east: Cell,
    south: Cell,
}

impl Isometry {
    /// The eight of a grid of squares, or the twelve of hexagons.
    fn all(rule: &Rule) -> impl Iterator<Item = Isometry> + use<> {
        let (count, next_east) = if rule.is_hexagonal() { (6, Cell::new(1, 1)) } else { (4, Cell::new(0, 1)) };
        let rotation = Isometry { east: next_east, south: Cell::new(-1, 0) };
        let unturned = Isometry { east: Cell::new(1, 0), south: Cell::new(0, 1) };
        let rotate = move |turn: &Isometry| {
            Some(Isometry { east: rotation.apply(turn.east), south: rotation.apply(turn.south) })
        };
        let rotations = std::iter::successors(Some(unturned), rotate).take(count);
        rotations.flat_map(|turn| [turn, Isometry { east: turn.south, south: turn.east }])
    }

    fn apply(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x * self.east.x + y * self.south.x, x * self.east.y + y * self.south.y)
    }

    fn apply_to_all<C: LiveCell>(self, cells: &[C]) -> Vec<C> {
        sorted(cells.iter().map(|cell| C::in_state(self.apply(cell.place()), cell.state())))
    }
}
