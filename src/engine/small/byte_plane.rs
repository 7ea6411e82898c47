//! The plane as tiles with a byte for each cell, for the rules that the bit tiles cannot run.
//!
//! Only tiles with life exist, and only those within reach of the last generation's changes are stepped. So ships that
//! fly apart cost no more than ships that fly together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::LiveCell;
use crate::engine::byte_rule::{ByteRule, NextState};
use crate::engine::bytes::RuleStep;
use crate::engine::simd::{InstructionSet, Kernel, VECTOR_BYTES, Vector};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Marked, Rect, Rule, State};

/// The side of a tile in a rule on the eight cells around. Any other side is a multiple of it.
const NEAR_SIDE: usize = 16;

/// A rule's step from one generation, with the measures of its tiles.
pub(super) struct TileRule {
    step: RuleStep,
    grid: TileGrid,
    /// Idle marks are dropped at every step, since a trail would hide every period.
    has_marks: bool,
    /// Live cells count as changed if the next generation has another step.
    strobes: bool,
}

#[derive(Clone, Copy)]
struct TileGrid {
    /// At least the reach, so that a tile sees only the eight around it.
    side: usize,
    reach: usize,
}

impl TileGrid {
    const NEAR: TileGrid = TileGrid { side: NEAR_SIDE, reach: 1 };

    fn window_side(self) -> usize {
        self.side + 2 * self.reach
    }

    /// The place, counted in tiles, of the tile that holds the cell.
    fn place_of(self, cell: Cell) -> Cell {
        Cell::new(cell.x.div_euclid(self.side as i64), cell.y.div_euclid(self.side as i64))
    }

    fn cell_at(self, place: Cell, index: usize) -> Cell {
        let side = self.side as i64;
        Cell::new(place.x * side + index as i64 % side, place.y * side + index as i64 / side)
    }

    fn places_over(self, area: Rect) -> Rect {
        Rect::spanning(self.place_of(area.corner()), self.place_of(Cell::new(area.right() - 1, area.bottom() - 1)))
    }
}

impl TileRule {
    pub(super) fn new(rule: &Rule, generation: Generation) -> TileRule {
        let step = RuleStep::new(rule, generation);
        let reach = rule.reach() as usize;
        let grid = match step {
            RuleStep::Near(_) => TileGrid::NEAR,
            RuleStep::Range(_) => TileGrid { side: reach.next_multiple_of(2 * NEAR_SIDE), reach },
        };
        TileRule { step, grid, has_marks: rule.has_marks(), strobes: rule.strobes() }
    }

    /// About how many nanoseconds a tile takes.
    pub(super) fn work_per_tile(&self) -> u64 {
        const BESIDES_RULE: u64 = 40;
        (self.grid.window_side().pow(2) / VECTOR_BYTES) as u64 * (BESIDES_RULE + self.step.work_per_vector())
    }
}

#[derive(Clone)]
pub(super) struct BytePlane {
    grid: TileGrid,
    /// The states of each tile with life, in reading order.
    tiles: FxHashMap<Cell, Box<[State]>>,
    /// The places that the next step must work on, some of them more than once.
    awake: Vec<Cell>,
    population: usize,
    /// While the plane is traced, every cell that has come alive.
    births: Option<FxHashSet<Cell>>,
}

impl BytePlane {
    /// Cells that need too many tiles give a plane that refuses to step.
    pub(super) fn new<C: LiveCell>(cells: &[C], rule: &TileRule) -> BytePlane {
        let grid = rule.grid;
        let mut plane = BytePlane { grid, tiles: FxHashMap::default(), awake: Vec::new(), population: 0, births: None };
        for cell in cells {
            if plane.is_too_large(plane.tiles.len()) {
                break;
            }
            let place = grid.place_of(cell.place());
            let Cell { x, y } = cell.place() - grid.cell_at(place, 0);
            let tile = plane.tiles.entry(place).or_insert_with(|| vec![0; grid.side.pow(2)].into());
            let before = std::mem::replace(&mut tile[y as usize * grid.side + x as usize], cell.state());
            plane.population += usize::from(before == 0);
        }
        plane.awake.extend(plane.tiles.keys().flat_map(|&place| Rect::square(place, 1).grown(1).cells()));
        plane
    }

    fn is_too_large(&self, tiles: usize) -> bool {
        const MOST_BYTES: usize = 64 << 20;
        tiles * self.grid.side.pow(2) > MOST_BYTES
    }

    /// Advances one generation, and returns how many tiles were stepped. `None` after a cancel, or if they are too many.
    pub(super) fn step(&mut self, rule: &TileRule, instructions: InstructionSet, progress: &Progress) -> Option<usize> {
        let mut awake = std::mem::take(&mut self.awake);
        awake.sort_unstable();
        awake.dedup();
        let area = self.grid.side.pow(2);
        if self.is_too_large(awake.len().max(self.tiles.len())) {
            return None;
        }
        let mut window = vec![0; self.grid.window_side().pow(2) + VECTOR_BYTES];
        let mut results = vec![0; awake.len() * area];
        for (&place, next) in awake.iter().zip(results.chunks_mut(area)) {
            match &rule.step {
                RuleStep::Near(rule) => {
                    self.gather(TileGrid::NEAR, place, &mut window);
                    instructions.run(NearStep { rule, window: &window, next });
                }
                RuleStep::Range(sums) => {
                    self.gather(self.grid, place, &mut window);
                    sums.step_square(&window, next, instructions, progress)?;
                }
            }
            progress.spend(rule.work_per_tile());
        }
        if rule.has_marks {
            for state in &mut results {
                *state = Marked::without_idle_mark(*state);
            }
        }
        for (&place, next) in awake.iter().zip(results.chunks(area)) {
            self.replace(place, next, rule.strobes);
        }
        Some(awake.len())
    }

    /// Copies a tile and all that it sees into the window. It is inlined so that the near grid's lengths are constants.
    #[inline(always)]
    fn gather(&self, grid: TileGrid, place: Cell, window: &mut [State]) {
        let TileGrid { side, reach } = grid;
        window.fill(0);
        // Along each axis: the step to a tile, where its part starts in it and in the window, and the part's length.
        let parts = [(-1, side - reach, 0, reach), (0, 0, reach, side), (1, 0, reach + side, reach)];
        for (down, from_y, to_y, height) in parts {
            for (across, from_x, to_x, width) in parts {
                let Some(tile) = self.tiles.get(&(place + Cell::new(across, down))) else { continue };
                for row in 0..height {
                    let states = &tile[(from_y + row) * side + from_x..][..width];
                    window[(to_y + row) * grid.window_side() + to_x..][..width].copy_from_slice(states);
                }
            }
        }
    }

    /// Gives a tile its next states, and wakes those that can see a change.
    fn replace(&mut self, place: Cell, next: &[State], strobes: bool) {
        let has_life = next.iter().fold(0, |any, state| any | state) != 0;
        if !has_life && !self.tiles.contains_key(&place) {
            return;
        }
        let tile = self.tiles.entry(place).or_insert_with(|| vec![0; next.len()].into());
        let mut changed: Option<Rect> = None;
        let pieces = tile.as_chunks_mut::<NEAR_SIDE>().0.iter_mut().zip(next.as_chunks().0);
        for (piece, (old, &new)) in pieces.enumerate() {
            let differences = u128::from_le_bytes(new) ^ if strobes { 0 } else { u128::from_le_bytes(*old) };
            if differences == 0 && *old == new {
                continue;
            }
            let start = self.grid.cell_at(place, piece * NEAR_SIDE);
            if let Some(last) = differences.checked_ilog2() {
                let [first, last] = [differences.trailing_zeros(), last].map(|bit| Cell::new((bit / 8).into(), 0));
                let span = Rect::spanning(start + first, start + last);
                changed = Some(changed.map_or(span, |changed| changed.union(span)));
            }
            if let Some(births) = &mut self.births {
                let born = (0..NEAR_SIDE).filter(|&x| old[x] == 0 && new[x] != 0);
                births.extend(born.map(|x| start + Cell::new(x as i64, 0)));
            }
            self.population = self.population + population(&new) - population(old);
            *old = new;
        }
        if let Some(changed) = changed {
            self.awake.extend(self.grid.places_over(changed.grown(self.grid.reach as i64)).cells());
        }
        if !has_life {
            self.tiles.remove(&place);
        }
    }

    pub(super) fn population(&self) -> usize {
        self.population
    }

    /// The population of the tiles that reach into the area.
    pub(super) fn population_near(&self, area: Rect) -> usize {
        let places = self.grid.places_over(area);
        self.tiles.iter().filter(|&(&place, _)| places.contains(place)).map(|(_, tile)| population(tile)).sum()
    }

    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    /// The live cells, sorted.
    pub(super) fn cells<C: LiveCell>(&self) -> Vec<C> {
        let mut cells = Vec::with_capacity(self.population);
        for (&place, tile) in &self.tiles {
            let live = tile.iter().enumerate().filter(|&(_, &state)| state != 0);
            cells.extend(live.map(|(index, &state)| C::in_state(self.grid.cell_at(place, index), state)));
        }
        cells.sort_unstable();
        cells
    }

    pub(super) fn begin_trace(&mut self) {
        self.births = Some(FxHashSet::from_iter(self.cells::<Cell>()));
    }

    /// Every cell that has been alive since the trace began, sorted.
    pub(super) fn end_trace(&mut self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.births.take().unwrap_or_default());
        cells.sort_unstable();
        cells
    }
}

fn population(states: &[State]) -> usize {
    states.iter().filter(|&&state| state != 0).count()
}

/// The step of one tile in a rule on the eight cells around.
struct NearStep<'a> {
    rule: &'a ByteRule,
    window: &'a [State],
    next: &'a mut [State],
}

impl Kernel for NearStep<'_> {
    type Output = ();

    /// The window is taken as one long row, so a vector spans several of its rows and their halos too.
    #[inline(always)]
    fn run<V: Vector>(self, zero: V) {
        const STRIDE: usize = NEAR_SIDE + 2;
        let mut rows = [0; (NEAR_SIDE * STRIDE).next_multiple_of(VECTOR_BYTES)];
        for start in (0..rows.len()).step_by(VECTOR_BYTES) {
            let mut cells = [zero; 9];
            for (place, cells) in cells.iter_mut().enumerate() {
                *cells = zero.load(&self.window[start + place / 3 * STRIDE + place % 3..]);
            }
            self.rule.next(cells).store(&mut rows[start..]);
        }
        for (next, row) in self.next.chunks_exact_mut(NEAR_SIDE).zip(rows.chunks(STRIDE)) {
            next.copy_from_slice(&row[..NEAR_SIDE]);
        }
    }
}
