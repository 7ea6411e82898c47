//! What a rule's edges allow. These proofs hold for patterns of any size.

use super::encode::Encoder;
use super::request::Request;
use super::solvers::{NoSolution, SolverBudget};
use crate::lab::motion::Cycle;
use crate::progress::Progress;
use crate::world::{Cell, Rect, TwoState};

const STRAIGHT: [Cell; 4] = [Cell::new(1, 0), Cell::new(-1, 0), Cell::new(0, 1), Cell::new(0, -1)];
const DIAGONAL: [Cell; 4] = [Cell::new(1, 1), Cell::new(-1, -1), Cell::new(1, -1), Cell::new(-1, 1)];

/// The diagonal directions in which a lone neighbour gives birth. The furthest cell of any pattern that way has such a
/// child, so every pattern's corner moves that way at the speed of light.
pub(super) fn runaway_corners(table: &TwoState) -> impl Iterator<Item = Cell> {
    // The parent lies opposite the direction, and the neighbourhood's lowest bit is the south-east.
    DIAGONAL.into_iter().filter(|way| table.next(1 << (3 * (way.y + 1) + way.x + 1)))
}

/// Whether a pattern can recur like this in spite of [`runaway_corners`].
pub(super) fn keeps_up_with_corners(table: &TwoState, cycle: Cycle) -> bool {
    let period = cycle.period as i64;
    runaway_corners(table).all(|way| cycle.displacement == Cell::new(way.x * period, way.y * period))
}

/// A pattern behind a straight front gets at most `distance` past it in that many generations.
struct Front {
    /// A cell's distance past the front is its scalar product with this.
    way: Cell,
    generations: i64,
    distance: i64,
}

pub(super) struct SpeedLimit(Vec<Front>);

impl SpeedLimit {
    pub(super) fn of(request: &Request) -> SpeedLimit {
        let mut fronts = Vec::new();
        for way in STRAIGHT.into_iter().chain(DIAGONAL) {
            for generations in 1..=2 {
                let light = generations * along(way, way);
                let unreached = (1..=light).find(|&distance| !can_reach(request, way, generations, distance));
                fronts.push(Front { way, generations, distance: unreached.map_or(light, |distance| distance - 1) });
            }
        }
        SpeedLimit(fronts)
    }

    pub(super) fn allows(&self, cycle: Cycle) -> bool {
        let allows = |front: &Front| {
            along(front.way, cycle.displacement) * front.generations <= front.distance * cycle.period as i64
        };
        self.0.iter().all(allows)
    }

    /// Whether every pattern stays within a rectangle or a diamond for ever.
    pub(super) fn forbids_all_travel(&self) -> bool {
        let is_shut = |way: &Cell| self.0.iter().any(|front| front.way == *way && front.distance == 0);
        STRAIGHT.iter().all(is_shut) || DIAGONAL.iter().all(is_shut)
    }
}

fn along(way: Cell, cell: Cell) -> i64 {
    way.x * cell.x + way.y * cell.y
}

/// Whether the origin can come alive in that many generations, when all life is that far behind it.
fn can_reach(request: &Request, way: Cell, generations: i64, distance: i64) -> bool {
    // The formula has a few dozen cells, so it is solved in a moment and needs no limits.
    let budget = SolverBudget { work: u64::MAX, memory: usize::MAX, seed: 0, progress: Progress::default() };
    let mut encoder = Encoder::new(request, budget);
    let origin = Rect::new(0, 0, 1, 1);
    let mut solve = || {
        let mut before =
            encoder.layer(origin.grown(generations), |cell| (along(way, cell) > -distance).then_some(false));
        for left in (0..generations).rev() {
            let after = encoder.layer(origin.grown(left), |_| (left == 0).then_some(true));
            encoder.step(&before, &after, origin.grown(left).cells())?;
            before = after;
        }
        encoder.formula.solve()
    };
    solve() != Err(NoSolution::Exhausted)
}
