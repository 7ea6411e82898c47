//! Telling apart objects that lie close together.
//!
//! Every island of cells starts with an owner of its own, and a newborn cell inherits its parents' owner. Two owners
//! merge when their cells touch, or when some cell's next state is not what each owner around it would bring about
//! alone. Once a whole period passes without a merge, each owner's cells are proven to run by themselves.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::SmallEngine;
use crate::lab::cells::{UnionFind, link};
use crate::lab::motion::Cycle;
use crate::world::{Board, Cell};

/// The largest pattern to take apart, in cells times generations.
const MOST_EFFORT: u64 = 20_000_000;

/// The objects in a periodic pattern, under a rule without B0. `None` if that takes too long.
pub(super) fn separate(cells: &[Cell], cycle: Cycle, board: Board, engine: &SmallEngine) -> Option<Vec<Vec<Cell>>> {
    let mut run = Run { board, engine, owners: link(cells, 1), blocked_births: Vec::new() };
    while run.owners.count() > 1 {
        let before = run.owners.count();
        run.one_period(cells, cycle)?;
        let blocked_births = std::mem::take(&mut run.blocked_births);
        if run.owners.count() == before {
            if blocked_births.is_empty() {
                break;
            }
            blocked_births.iter().for_each(|birth| run.join(birth));
        }
    }
    Some(run.owners.partition(cells.iter().copied().enumerate()))
}

/// An owner, and the bits that its cells set in a neighbourhood.
type OwnedBits = (usize, u16);

struct Run<'a> {
    board: Board,
    engine: &'a SmallEngine,
    owners: UnionFind,
    /// The places where three or more owners prevent a birth. A merge of two of them for another reason may yet explain it.
    blocked_births: Vec<Vec<OwnedBits>>,
}

impl Run<'_> {
    fn one_period(&mut self, cells: &[Cell], cycle: Cycle) -> Option<()> {
        cycle.period.checked_mul(cells.len() as u64).filter(|&effort| effort <= MOST_EFFORT)?;
        let mut live: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        for _ in 0..cycle.period {
            if self.owners.count() == 1 {
                return Some(());
            }
            live = self.step(&live)?;
        }
        // A spark that touches nothing belongs to the owner that makes it again.
        for (owner, &cell) in cells.iter().enumerate() {
            self.owners.join(owner, *live.get(&self.board.source(cell + cycle.displacement)?)?);
        }
        Some(())
    }

    fn step(&mut self, live: &FxHashMap<Cell, usize>) -> Option<FxHashMap<Cell, usize>> {
        let mut shares = Vec::new();
        for &cell in live.keys() {
            self.look_around(cell, live, &mut shares)?;
            self.join(&shares);
        }
        let board = self.board;
        let candidates: FxHashSet<Cell> = live.keys().flat_map(|&cell| around(cell, board)).flatten().collect();
        let mut next = FxHashMap::default();
        for cell in candidates {
            self.look_around(cell, live, &mut shares)?;
            next.extend(self.next_owner(&shares).map(|owner| (cell, owner)));
        }
        Some(next)
    }

    fn look_around(&mut self, cell: Cell, live: &FxHashMap<Cell, usize>, shares: &mut Vec<OwnedBits>) -> Option<()> {
        shares.clear();
        for (place, bit) in around(cell, self.board).into_iter().zip((0..9).rev()) {
            let Some(&owner) = place.and_then(|place| live.get(&place)) else { continue };
            let owner = self.owners.root(owner);
            match shares.iter_mut().find(|share| share.0 == owner) {
                Some(share) => share.1 |= 1 << bit,
                None => shares.push((owner, 1 << bit)),
            }
        }
        self.engine.check_cancel()
    }

    /// The owner of the cell a generation later, if the cell is alive then.
    fn next_owner(&mut self, shares: &[OwnedBits]) -> Option<usize> {
        let rule = &self.engine.rule;
        let lives = rule.next(shares.iter().fold(0, |cells, share| cells | share.1));
        let mut claims = shares.iter().filter(|share| rule.next(share.1)).map(|share| share.0);
        match (lives, claims.next(), claims.next()) {
            (false, None, _) => return None,
            (true, Some(owner), None) => return Some(owner),
            (false, ..) if shares.len() > 2 => self.blocked_births.push(shares.to_vec()),
            _ => self.join(shares),
        }
        lives.then(|| shares[0].0)
    }

    fn join(&mut self, shares: &[OwnedBits]) {
        shares.windows(2).for_each(|pair| self.owners.join(pair[0].0, pair[1].0));
    }
}

/// The cell's neighbourhood in reading order; `None` beyond a dead edge.
fn around(cell: Cell, board: Board) -> [Option<Cell>; 9] {
    let inland = board.area().grown(-1).contains(cell);
    std::array::from_fn(|place| {
        let place = cell + Cell::new(place as i64 % 3 - 1, place as i64 / 3 - 1);
        if inland { Some(place) } else { board.source(place) }
    })
}
