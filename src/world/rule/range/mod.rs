//! Larger than Life: rules that count the live cells in a wide neighbourhood. States decay as in Generations.

mod count_set;
mod neighbourhood;
mod notation;

pub(crate) use count_set::CountSet;
pub(crate) use neighbourhood::WeightRun;
use neighbourhood::{Neighbourhood, Tiling};
pub(super) use notation::parse;

use crate::world::{Board, Generation, State, Topology};

pub(crate) struct RangeRule {
    pub(crate) range: i32,
    pub(crate) last: State,
    neighbourhood: Neighbourhood,
    /// What a custom or weighted neighbourhood was written for.
    tiling: Tiling,
    /// Whether the rule was written with M1, so that its survival counts take in the cell itself.
    counts_itself: bool,
    /// The counts as they were written.
    birth: CountSet,
    survival: CountSet,
}

impl RangeRule {
    /// How many cells a change can travel in one generation.
    pub(crate) fn reach(&self) -> i64 {
        i64::from(self.range) * if self.neighbourhood == Neighbourhood::Shape('L') { 2 } else { 1 }
    }

    /// Whether the neighbourhood is the whole square, with each cell counted once.
    pub(crate) fn is_square(&self) -> bool {
        self.neighbourhood == Neighbourhood::Shape('M')
    }

    /// Whether the neighbourhood is upside down for the cells whose coordinates have an odd sum.
    pub(crate) fn is_triangular(&self) -> bool {
        self.neighbourhood == Neighbourhood::Shape('L') || self.tiling == Tiling::Triangles
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.neighbourhood, Neighbourhood::Shape('H' | 'A' | '3')) || self.tiling == Tiling::Hexagons
    }

    /// The weights of the cells around one at the origin, its own among them.
    pub(crate) fn weight_runs(&self) -> Vec<WeightRun> {
        self.neighbourhood.runs(self.range, self.reach() as i32)
    }

    /// What a cell's weight is multiplied by in each state, if that is not 1 for state 1 and 0 for the others.
    pub(crate) fn state_factors(&self) -> Option<&[u8]> {
        self.neighbourhood.state_factors()
    }

    /// The weighted sums at which a stored cell is born, and at which it survives, in the step from this generation.
    /// With B0 a pattern stores the cells that differ from the background, so empty space stays empty.
    pub(crate) fn sums_from(&self, generation: Generation) -> [CountSet; 2] {
        let [birth, survival] = self.sums();
        if !self.has_b0() {
            return [birth, survival];
        }
        let background = |odd: bool| odd || !self.strobes();
        let before = background(generation.is_odd());
        let after = background(!generation.is_odd());
        let total = self.total_weight();
        let stored = if before { [survival.taken_from(total), birth.taken_from(total)] } else { [birth, survival] };
        stored.map(|sums| if after { sums.complement() } else { sums })
    }

    /// The sums for birth and survival. A shape's sum takes in the cell itself, which the written counts may not.
    fn sums(&self) -> [CountSet; 2] {
        let own_weight = i32::from(!self.counts_itself && !self.neighbourhood.is_weighted());
        [self.birth.clone(), self.survival.raised(own_weight)]
    }

    /// About what share of a cell's neighbourhood must be alive for it to be born.
    pub(crate) fn birth_density(&self) -> f64 {
        let middle = self.birth.stretches().first().map_or(0, |&(first, last)| first.midpoint(last));
        f64::from(middle) / f64::from(self.total_weight().max(1))
    }

    fn total_weight(&self) -> i32 {
        self.weight_runs().iter().map(|run| run.weight * (run.right - run.left + 1)).sum()
    }

    pub(super) fn has_b0(&self) -> bool {
        let empty_space = self.state_factors().map_or(0, |factors| i32::from(factors[0]) * self.total_weight());
        self.birth.contains(empty_space)
    }

    pub(super) fn strobes(&self) -> bool {
        self.has_b0() && !self.sums()[1].contains(self.total_weight())
    }

    /// As in Golly, a board that is not infinite is at least twice the range each way.
    pub(super) fn fit_board(&self, board: Board) -> Result<Board, String> {
        if ![Topology::Plane, Topology::TORUS].contains(&board.topology()) {
            return Err("Larger than Life runs only on a plane or an unshifted torus".into());
        }
        if board == Board::INFINITE {
            return Ok(board);
        }
        let side = |side: Option<i64>| Some(side.unwrap_or(0).max(2 * i64::from(self.range)));
        Board::new(side(board.width()), side(board.height()), board.topology()).map_err(|error| error.to_string())
    }
}
