//! Any rule on the eight cells around, for vectors in which each byte is a cell's state.

use super::shape_table::ShapeTable;
use super::simd::{VECTOR_BYTES, Vector};
use crate::world::{Family, Generation, Marked, Neighbours, Rule, RuleTree, State, TwoState};

pub(super) enum ByteRule {
    TwoState(Living),
    Decay(Decay),
    Marks(MarksStep),
    Tree(&'static RuleTree),
}

impl ByteRule {
    /// The step of a rule from one generation; `None` for Larger than Life.
    pub(super) fn new(rule: &Rule, generation: Generation) -> Option<ByteRule> {
        Some(match rule.family() {
            Family::TwoState(table) => ByteRule::TwoState(Living::new(&table.step_from(generation))),
            Family::Generations(rule) => ByteRule::Decay(Decay { living: Living::new(&rule.base), last: rule.last }),
            Family::Marked(marked) => ByteRule::Marks(MarksStep::new(marked, rule.last_state())),
            Family::File(file) => ByteRule::Tree(&file.get().tree),
            Family::Range(_) => return None,
        })
    }

    /// About how many nanoseconds a vector of cells takes with AVX-512.
    pub(super) fn work_per_vector(&self) -> u64 {
        if matches!(self, ByteRule::Tree(_)) { 60 } else { 6 }
    }
}

pub(super) trait NextState {
    /// The next states of a vector of cells, from their neighbourhoods in reading order.
    fn next<V: Vector>(&self, cells: [V; 9]) -> V;
}

impl NextState for ByteRule {
    #[inline(always)]
    fn next<V: Vector>(&self, cells: [V; 9]) -> V {
        match self {
            ByteRule::TwoState(rule) => rule.next(cells),
            ByteRule::Decay(rule) => rule.next(cells),
            ByteRule::Marks(rule) => rule.next(cells),
            ByteRule::Tree(rule) => rule.next(cells),
        }
    }
}

/// A two-state rule in tables that a vector looks up in one instruction. Each byte is 0 or 1.
pub(super) enum Living {
    ByCount(ByCount),
    ByShape(ShapeTable),
}

impl Living {
    fn new(rule: &TwoState) -> Living {
        let Some(counts) = rule.counts() else { return Living::ByShape(ShapeTable::new(rule)) };
        let table = |allowed: u16| std::array::from_fn(|count| (allowed >> count & 1) as u8);
        Living::ByCount(ByCount { birth: table(counts.birth), survival: table(counts.survival) })
    }
}

impl NextState for Living {
    #[inline(always)]
    fn next<V: Vector>(&self, cells: [V; 9]) -> V {
        match self {
            Living::ByCount(rule) => rule.next(cells),
            Living::ByShape(rule) => rule.next(cells),
        }
    }
}

/// A B/S rule, by the number of neighbours.
pub(super) struct ByCount {
    birth: [u8; 16],
    survival: [u8; 16],
}

impl NextState for ByCount {
    #[inline(always)]
    fn next<V: Vector>(&self, [nw, n, ne, w, centre, e, sw, s, se]: [V; 9]) -> V {
        let count = nw.plus(n).plus(ne).plus(w).plus(e.plus(sw).plus(s).plus(se));
        centre.select(count.look_up(&self.survival), count.look_up(&self.birth))
    }
}

impl NextState for ShapeTable {
    #[inline(always)]
    fn next<V: Vector>(&self, [nw, n, ne, w, centre, e, sw, s, se]: [V; 9]) -> V {
        self.living_bytes([triple(nw, n, ne), triple(w, centre, e), triple(sw, s, se)])
    }
}

#[inline(always)]
fn triple<V: Vector>(west: V, middle: V, east: V) -> V {
    west | middle.shift_up(1) | east.shift_up(2)
}

/// A Generations rule.
pub(super) struct Decay {
    living: Living,
    last: State,
}

impl NextState for Decay {
    #[inline(always)]
    fn next<V: Vector>(&self, cells: [V; 9]) -> V {
        let centre = cells[4];
        let mut alive = cells;
        let zero = centre.splat(0);
        let one = centre.splat_byte(1);
        for cell in &mut alive {
            *cell = cell.equals(one) & one;
        }
        let is_dead = centre.equals(zero);
        let lives = (self.living.next(alive) & (is_dead | alive[4])).equals(one);
        let ends = is_dead | centre.equals(centre.splat_byte(self.last));
        lives.select(one, ends.select(zero, centre).plus(ends.select(zero, one)))
    }
}

/// A History or Super rule. Vectors serve the states of History, and cells near a higher one are redone one by one.
pub(super) struct MarksStep {
    living: Living,
    neighbours: Neighbours,
    has_high_states: bool,
    /// The next state for each of the low ones, if the cell lives and if it does not.
    if_living: [State; 16],
    if_dead: [State; 16],
}

impl MarksStep {
    fn new(rule: &Marked, last: State) -> MarksStep {
        let table = |lives: bool| std::array::from_fn(|state| Marked::next(state as State, 1 << 1, lives));
        MarksStep {
            living: Living::new(&rule.stored_base()),
            neighbours: rule.neighbours,
            has_high_states: last > Marked::WALL,
            if_living: table(true),
            if_dead: table(false),
        }
    }

    fn redo(&self, next: &mut [State; VECTOR_BYTES], lanes: u64, cells: &NeighbourBytes, lives: &[u8; VECTOR_BYTES]) {
        for lane in set_lanes(lanes) {
            let places = (0..9).filter(|&place| self.neighbours.includes(place));
            let beside = places.fold(0, |states, place| states | 1 << cells[place][lane]);
            next[lane] = Marked::next(cells[4][lane], beside, lives[lane] == 1);
        }
    }
}

impl NextState for MarksStep {
    #[inline(always)]
    fn next<V: Vector>(&self, cells: [V; 9]) -> V {
        let centre = cells[4];
        let mut alive = cells;
        let zero = centre.splat(0);
        let one = centre.splat_byte(1);
        let mut by_wall = zero;
        let mut above_wall = zero;
        for place in 0..9 {
            alive[place] = cells[place] & one;
            above_wall = above_wall | cells[place].plus(one) & one.splat_byte(!7);
            if self.neighbours.includes(place) {
                by_wall = by_wall | cells[place].equals(one.splat_byte(Marked::WALL));
            }
        }
        let lives = self.living.next(alive);
        let low = centre & one.splat_byte(15);
        let stays = (by_wall & alive[4]).select(zero, lives).equals(one);
        let next = stays.select(low.look_up(&self.if_living), low.look_up(&self.if_dead));
        if !self.has_high_states || above_wall.nonzero_bytes() == 0 {
            return next;
        }
        let mut next = next.bytes();
        self.redo(&mut next, above_wall.nonzero_bytes(), &spread(cells), &lives.bytes());
        zero.load(&next)
    }
}

impl NextState for RuleTree {
    #[inline(always)]
    fn next<V: Vector>(&self, cells: [V; 9]) -> V {
        let mut stirred = cells[4].splat(0);
        for cell in cells {
            stirred = stirred | restless(self, cell);
        }
        match stirred.nonzero_bytes() {
            0 => cells[4],
            lanes => stirred.load(&follow_lanes(self, lanes, &spread(cells))),
        }
    }
}

/// Not zero in each byte whose state can make a cell near it change.
#[inline(always)]
pub(super) fn restless<V: Vector>(tree: &RuleTree, cells: V) -> V {
    cells & cells.splat_byte(!15) | (cells & cells.splat_byte(15)).look_up(tree.restless())
}

fn follow_lanes(tree: &RuleTree, lanes: u64, cells: &NeighbourBytes) -> [State; VECTOR_BYTES] {
    let mut next = cells[4];
    for lane in set_lanes(lanes) {
        next[lane] = tree.follow(|place| cells[place][lane]);
    }
    next
}

/// Nine vectors as plain bytes.
type NeighbourBytes = [[State; VECTOR_BYTES]; 9];

#[inline(always)]
fn spread<V: Vector>(cells: [V; 9]) -> NeighbourBytes {
    let mut lanes = [[0; VECTOR_BYTES]; 9];
    for place in 0..9 {
        lanes[place] = cells[place].bytes();
    }
    lanes
}

fn set_lanes(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lowest
    })
}
