//! Oscillators and ships in a box, searched cell by cell by rlifesrc.

use std::sync::OnceLock;

use rlifesrc_lib::rules::{Life, NtLife};
use rlifesrc_lib::{ALIVE, Config, NewState, PolyWorld, Status, Symmetry, Transform, World};

use super::{NoSolution, SolverBudget, WORK_PER_SOLUTION};
use crate::lab::cells::sorted;
use crate::lab::find::space::{Arena, MirrorLine, OwnImage};
use crate::world::{Cell, Rect, TwoState};

const STEPS_PER_WORK: u64 = 200;
/// The work between two looks at the progress, which takes about a millisecond.
const SLICE: u64 = 20;

/// What the search tries first for a cell that it is free to choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lab::find) enum FirstGuess {
    Alive,
    Dead,
}

/// A rule in rlifesrc's form. The table for a rule that does not only count is large, and is made once when needed.
pub(in crate::lab::find) struct LifesrcRule {
    table: TwoState,
    is_isotropic: bool,
    by_shape: OnceLock<NtLife>,
}

impl LifesrcRule {
    pub(in crate::lab::find) fn new(table: TwoState) -> LifesrcRule {
        LifesrcRule { table, is_isotropic: table.is_isotropic(), by_shape: OnceLock::new() }
    }

    fn world(&self, config: &Config) -> PolyWorld {
        let Some(counts) = self.table.counts() else {
            let rule = self.by_shape.get_or_init(|| NtLife::new(&self.shapes(0), &self.shapes(TwoState::CENTRE)));
            return World::new_lifesrc(config, rule.clone()).into();
        };
        let listed = |set: u16| Vec::from_iter((0..=8).filter(|count| set >> count & 1 == 1));
        World::new_lifesrc(config, Life::new(&listed(counts.birth), &listed(counts.survival))).into()
    }

    /// The sets of neighbours with which a cell lives. rlifesrc numbers them column by column from the north-west.
    fn shapes(&self, centre: u16) -> Vec<u8> {
        const OUR_BITS: [u16; 8] = [8, 5, 2, 7, 1, 6, 3, 0];
        let ours = |shape: u8| (0..8).map(|bit| u16::from(shape >> bit & 1) << OUR_BITS[bit]).sum::<u16>();
        (0..=u8::MAX).filter(|&shape| self.table.next(ours(shape) | centre)).collect()
    }

    fn bytes_for(&self, arena: Arena) -> usize {
        const BYTES_PER_CELL: usize = 320;
        let tables = if self.table.counts().is_some() { 0 } else { 8 << 20 };
        tables + BYTES_PER_CELL * arena.area.grown(1).area() as usize * arena.cycle.period as usize
    }
}

pub(in crate::lab::find) struct LifesrcSearch {
    world: PolyWorld,
    area: Rect,
    /// -1 for an axis that is mirrored, and else 1.
    signs: Cell,
    budget: SolverBudget,
}

impl LifesrcSearch {
    /// Setting up cannot be cancelled, and takes time that grows with the square of the volume.
    pub(in crate::lab::find) const LARGEST_VOLUME: u64 = 20_000;

    pub(in crate::lab::find) fn new(
        rule: &LifesrcRule,
        arena: Arena,
        guess: FirstGuess,
        budget: SolverBudget,
    ) -> Result<LifesrcSearch, NoSolution> {
        if rule.bytes_for(arena) > budget.memory {
            return Err(NoSolution::OutOfMemory);
        }
        // The search begins at the top left, and is faster from a ship's front. So it sees the ship fly that way.
        let sign = |step: i64| if step > 0 && rule.is_isotropic { -1 } else { 1 };
        let signs = Cell::new(sign(arena.cycle.displacement.x), sign(arena.cycle.displacement.y));
        let new_state = match guess {
            FirstGuess::Alive => NewState::ChooseAlive,
            FirstGuess::Dead => NewState::ChooseDead,
        };
        let world = rule.world(&config(arena, signs).set_new_state(new_state));
        Ok(LifesrcSearch { world, area: arena.area, signs, budget })
    }

    /// The sorted cells of the next pattern that may be a solution.
    pub(in crate::lab::find) fn propose(&mut self) -> Result<Vec<Cell>, NoSolution> {
        while self.budget.work > 0 && !self.budget.progress.is_cancelled() {
            let status = self.world.search(Some(SLICE * STEPS_PER_WORK));
            if status == Status::None {
                return Err(NoSolution::Exhausted);
            }
            let work = if status == Status::Found { WORK_PER_SOLUTION } else { SLICE };
            self.budget.work = self.budget.work.saturating_sub(work);
            // After a pause that follows its very last choice, rlifesrc backtracks without reporting that pattern.
            // So a complete first phase is proposed whatever the status.
            if let Some(cells) = self.first_phase() {
                return Ok(cells);
            }
        }
        Err(NoSolution::Unfinished)
    }

    fn first_phase(&self) -> Option<Vec<Cell>> {
        let Rect { width, height, .. } = self.area;
        let unmirrored = |place: i64, side: i64, sign: i64| if sign < 0 { side - 1 - place } else { place };
        let mut cells = Vec::new();
        for Cell { x, y } in Rect::new(0, 0, width, height).cells() {
            if self.world.get_cell_state((x as i32, y as i32, 0))? == ALIVE {
                let place = Cell::new(unmirrored(x, width, self.signs.x), unmirrored(y, height, self.signs.y));
                cells.push(self.area.corner() + place);
            }
        }
        Some(sorted(cells))
    }
}

fn config(Arena { area, cycle, form }: Arena, signs: Cell) -> Config {
    let parts = if matches!(form, OwnImage::Glide(_)) { 2 } else { 1 };
    // rlifesrc's translation is the step that takes the last generation back to the first.
    let back = |step: i64, sign: i64| (-step * sign / parts) as i32;
    let config = Config::new(area.width as i32, area.height as i32, (cycle.period as i64 / parts) as i32)
        .set_translate(back(cycle.displacement.x, signs.x), back(cycle.displacement.y, signs.y));
    // A ship flies to the top left here, so either diagonal has become the main one.
    let mirrored = |mirror: MirrorLine| match mirror {
        MirrorLine::LeftRight => (Symmetry::D2Col, Transform::FlipCol),
        MirrorLine::UpDown => (Symmetry::D2Row, Transform::FlipRow),
        MirrorLine::Diagonal | MirrorLine::Antidiagonal => (Symmetry::D2Diag, Transform::FlipDiag),
    };
    match form {
        OwnImage::Plain => config,
        OwnImage::HalfTurn => config.set_symmetry(Symmetry::C2),
        OwnImage::QuarterTurn => config.set_symmetry(Symmetry::C4),
        OwnImage::Mirror(mirror) => config.set_symmetry(mirrored(mirror).0),
        OwnImage::TwoMirrors => config.set_symmetry(Symmetry::D4Ortho),
        OwnImage::FourMirrors => config.set_symmetry(Symmetry::D8),
        OwnImage::Glide(mirror) => config.set_transform(mirrored(mirror).1),
    }
}
