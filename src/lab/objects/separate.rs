//! Telling apart objects that lie close together.
//!
//! Every island of cells starts with an owner of its own, and a newborn cell inherits its parents' owner. Two owners
//! merge when their cells touch, or when some cell's next state is not what each owner around it would bring about
//! alone. Once a whole period passes without a merge, each owner's cells are proven to run by themselves.

use rustc_hash::FxHashMap;

use crate::engine::{LiveCell, SmallEngine};
use crate::lab::cells::{UnionFind, link};
use crate::lab::motion::Cycle;
use crate::world::{Board, Cell, Family, Rule, State};

/// The largest pattern to take apart, in cells times generations.
const MOST_EFFORT: u64 = 20_000_000;
/// About how many nanoseconds it takes to look around a cell.
const WORK_PER_CELL: u64 = 100;

/// The objects in a periodic pattern, under a rule without B0. `None` if that takes too long.
///
/// In Larger than Life nothing is told apart: a group on the open plane is one object, and a board has no answer.
pub(super) fn separate<C: LiveCell>(
    cells: &[C],
    cycle: Cycle,
    board: Board,
    engine: &SmallEngine,
) -> Option<Vec<Vec<C>>> {
    if matches!(engine.rule.family(), Family::Range(_)) && !cells.is_empty() {
        return (board == Board::INFINITE).then(|| vec![cells.to_vec()]);
    }
    let is_hexagonal = engine.rule.is_hexagonal();
    // Squares that touch by a corner may be hexagons that do not, so those are left for the first step to join.
    let owners = link(cells, if is_hexagonal { 0 } else { 1 });
    let owned = cells.iter().zip(0..).map(|(cell, owner)| (cell.place(), OwnedCell { owner, state: cell.state() }));
    let mut run = OwnedRun { board, engine, is_hexagonal, owners, blocked_births: Vec::new() };
    run.merge_owners(&Vec::from_iter(owned), cycle)?;
    Some(run.owners.partition(cells.iter().copied().enumerate()))
}

#[derive(Clone, Copy)]
struct OwnedCell {
    owner: usize,
    state: State,
}

/// An owner, and its cells in a neighbourhood as bits, the north-west in the highest of nine.
#[derive(Clone, Copy)]
struct Share {
    owner: usize,
    bits: u16,
}

/// What a cell sees.
#[derive(Default)]
struct Neighbourhood {
    /// In reading order. Only those that a share has a bit for are of this cell.
    states: [State; 9],
    shares: Vec<Share>,
}

impl Neighbourhood {
    /// The cell's next state, if only the cells with these bits were there.
    fn next_state(&self, bits: u16, rule: &Rule) -> State {
        let state = |place: usize| if bits >> (8 - place) & 1 == 1 { self.states[place] } else { 0 };
        match rule.family() {
            Family::TwoState(table) => table.next(bits).into(),
            Family::Generations(generations) => {
                let alive = (0..9).fold(0, |alive, place| alive << 1 | u16::from(state(place) == 1));
                match state(4) {
                    0 | 1 if generations.base.next(alive) => 1,
                    own if own == 0 || own == generations.last => 0,
                    own => own + 1,
                }
            }
            Family::File(file) => file.tree.follow(state),
            Family::Marked(_) | Family::Range(_) => unreachable!("objects are not told apart in these rules"),
        }
    }
}

struct OwnedRun<'a> {
    board: Board,
    engine: &'a SmallEngine,
    is_hexagonal: bool,
    owners: UnionFind,
    /// The places where three or more owners prevent a birth. A merge of two of them for another reason may yet explain it.
    blocked_births: Vec<Vec<Share>>,
}

impl OwnedRun<'_> {
    fn merge_owners(&mut self, cells: &[(Cell, OwnedCell)], cycle: Cycle) -> Option<()> {
        while self.owners.count() > 1 {
            let before = self.owners.count();
            self.one_period(cells, cycle)?;
            let blocked_births = std::mem::take(&mut self.blocked_births);
            if self.owners.count() == before {
                if blocked_births.is_empty() {
                    break;
                }
                for birth in &blocked_births {
                    self.join(birth);
                }
            }
        }
        Some(())
    }

    fn one_period(&mut self, cells: &[(Cell, OwnedCell)], cycle: Cycle) -> Option<()> {
        cycle.period.checked_mul(cells.len() as u64).filter(|&effort| effort <= MOST_EFFORT)?;
        let mut live = FxHashMap::from_iter(cells.iter().copied());
        for _ in 0..cycle.period {
            if self.owners.count() == 1 {
                return Some(());
            }
            live = self.step(&live)?;
        }
        // A spark that touches nothing belongs to the owner that makes it again.
        for &(place, cell) in cells {
            self.owners.join(cell.owner, live.get(&self.board.source(place + cycle.displacement)?)?.owner);
        }
        Some(())
    }

    fn step(&mut self, live: &FxHashMap<Cell, OwnedCell>) -> Option<FxHashMap<Cell, OwnedCell>> {
        let mut seen = Neighbourhood::default();
        let mut candidates = Vec::with_capacity(9 * live.len());
        for &cell in live.keys() {
            self.look_around(cell, live, &mut seen)?;
            self.join(&seen.shares);
            candidates.extend(self.around(cell).into_iter().flatten());
        }
        candidates.sort_unstable();
        candidates.dedup();
        let mut next = FxHashMap::with_capacity_and_hasher(live.len(), Default::default());
        for cell in candidates {
            self.look_around(cell, live, &mut seen)?;
            next.extend(self.next_cell(&seen).map(|owned| (cell, owned)));
        }
        Some(next)
    }

    fn look_around(&mut self, cell: Cell, live: &FxHashMap<Cell, OwnedCell>, seen: &mut Neighbourhood) -> Option<()> {
        seen.shares.clear();
        for (index, place) in self.around(cell).into_iter().enumerate() {
            let Some(neighbour) = place.and_then(|place| live.get(&place)) else { continue };
            seen.states[index] = neighbour.state;
            let owner = self.owners.root(neighbour.owner);
            let bits = 1 << (8 - index);
            match seen.shares.iter_mut().find(|share| share.owner == owner) {
                Some(share) => share.bits |= bits,
                None => seen.shares.push(Share { owner, bits }),
            }
        }
        self.engine.spend(WORK_PER_CELL)
    }

    /// The cell a generation later, if it is alive then.
    fn next_cell(&mut self, seen: &Neighbourhood) -> Option<OwnedCell> {
        let rule = &self.engine.rule;
        let state = seen.next_state(seen.shares.iter().fold(0, |bits, share| bits | share.bits), rule);
        let alone =
            seen.shares.iter().map(|share| OwnedCell { owner: share.owner, state: seen.next_state(share.bits, rule) });
        let mut claims = alone.filter(|claim| claim.state != 0);
        match (claims.next(), claims.next()) {
            (None, _) if state == 0 => return None,
            (Some(claim), None) if claim.state == state => return Some(claim),
            _ if state == 0 && seen.shares.len() > 2 => self.blocked_births.push(seen.shares.clone()),
            _ => self.join(&seen.shares),
        }
        (state != 0).then(|| OwnedCell { owner: seen.shares[0].owner, state })
    }

    fn join(&mut self, shares: &[Share]) {
        for [a, b] in shares.array_windows() {
            self.owners.join(a.owner, b.owner);
        }
    }

    /// The cell's neighbourhood in reading order; `None` beyond a dead edge, and where a hexagon has no neighbour.
    fn around(&self, cell: Cell) -> [Option<Cell>; 9] {
        let is_inland = self.board.area().grown(-1).contains(cell);
        std::array::from_fn(|index| {
            let step = Cell::new(index as i64 % 3 - 1, index as i64 / 3 - 1);
            match cell + step {
                _ if self.is_hexagonal && step.x * step.y == -1 => None,
                place if is_inland => Some(place),
                place => self.board.source(place),
            }
        })
    }
}
