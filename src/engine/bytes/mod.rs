//! The byte kernel, which serves every rule and every board.
//!
//! Two grids with a byte for each cell take turns as this generation and the next. They cover a window of the board
//! that follows the pattern: when life nears the window's side, the grids are made afresh. Around the window lies a
//! halo. Before a step the halo is filled with the cells that the board's joins show there, so the step itself knows
//! nothing of topology; births in the halo are noted and dropped. Each row remembers the columns between which it has
//! life, and the rest is never visited. A byte is a cell's state. Larger than Life has a step of its own, in `range`.

mod buffers;
mod grid;
mod range;
mod rows;
mod step;

use self::buffers::Buffers;
use self::range::Sums;
use super::by_parity::ByParity;
use super::byte_rule::ByteRule;
use super::repeats::Stepwise;
use super::simd::{InstructionSet, VECTOR_BYTES};
use super::{Engine, EngineError};
use crate::progress::Progress;
use crate::world::{Family, Generation, OutOfRange, Pattern, Rect, Rule, Topology, World};

pub(super) struct Bytes {
    pub(super) memory: usize,
    instructions: InstructionSet,
    steps: ByParity<RuleStep>,
    /// The world as of the last load or snapshot, which is the present one whenever there are no buffers.
    world: World,
    buffers: Option<Buffers>,
    generation: Generation,
    edge_hit: Option<Generation>,
    /// The work that may still be done, in about nanoseconds. An advance returns early once it is used up.
    pub(super) work_left: Option<u64>,
}

/// A rule's step from one generation.
pub(super) enum RuleStep {
    Near(ByteRule),
    Range(Box<Sums>),
}

impl RuleStep {
    pub(super) fn new(rule: &Rule, generation: Generation) -> RuleStep {
        match (ByteRule::new(rule, generation), rule.family()) {
            (Some(rule), _) => RuleStep::Near(rule),
            (None, Family::Range(rule)) => RuleStep::Range(Box::new(Sums::new(rule.get(), generation))),
            (None, _) => unreachable!("every other rule looks only at the eight cells around"),
        }
    }

    /// About how many nanoseconds a vector of cells takes.
    pub(super) fn work_per_vector(&self) -> u64 {
        match self {
            RuleStep::Near(rule) => rule.work_per_vector(),
            RuleStep::Range(sums) => sums.work_per_vector(),
        }
    }
}

impl Bytes {
    pub(super) fn new(memory: usize, instructions: InstructionSet) -> Bytes {
        let world = World::default();
        let steps = ByParity::new(RuleStep::new);
        let generation = world.generation;
        Bytes { memory, instructions, steps, generation, world, buffers: None, edge_hit: None, work_left: None }
    }

    /// Empties the board and gives back its memory.
    pub(super) fn clear(&mut self) {
        self.world.pattern = Pattern::default();
        self.buffers = None;
        self.edge_hit = None;
    }

    /// About how many vectors of cells a step computes. Before the first, this is the most that it can be.
    pub(super) fn vectors(&self) -> u64 {
        let within = |bounds: Rect| (bounds.area() / VECTOR_BYTES as u128).try_into().unwrap_or(u64::MAX);
        self.buffers.as_ref().map_or_else(|| self.bounds().map_or(0, within), Buffers::vectors)
    }

    /// The work for a generation, in about nanoseconds.
    pub(super) fn cost_per_generation(&self) -> u64 {
        const FOR_ANY_STEP: u64 = 100;
        let per_vector = self.steps.at(self.generation).work_per_vector();
        self.vectors().saturating_mul(per_vector).saturating_add(FOR_ANY_STEP)
    }

    /// Counting visits every row, so it is left out where nobody asks for it.
    fn count_work(&mut self, progress: &Progress) {
        if self.work_left.is_some() || progress.counts_work() {
            let work = self.cost_per_generation();
            self.work_left = self.work_left.map(|left| left.saturating_sub(work));
            progress.spend(work);
        }
    }

    fn bounds(&self) -> Option<Rect> {
        self.buffers.as_ref().map_or_else(|| self.world.pattern.bounds(), Buffers::bounds)
    }

    /// The roomiest window that holds `needed` within the memory limit.
    fn window_for(&self, needed: Rect) -> Result<Rect, EngineError> {
        let board = self.world.board;
        let with_slack = |share: i64| {
            let across = 32 + needed.width / share;
            let down = 32 + needed.height / share;
            Rect::new(needed.x - across, needed.y - down, needed.width + 2 * across, needed.height + 2 * down)
        };
        let mut windows =
            [with_slack(4), with_slack(64)].into_iter().filter_map(|area| area.intersection(board.area()));
        windows
            .find(|&window| Buffers::memory(window, board) <= self.memory as u128)
            .ok_or(EngineError::OutOfMemory { limit: self.memory })
    }

    /// Takes the buffers out, made afresh if they do not hold the area.
    fn take_buffers(&mut self, needed: Rect) -> Result<Buffers, EngineError> {
        if let Some(buffers) = self.buffers.take_if(|buffers| buffers.window().encloses(needed)) {
            return Ok(buffers);
        }
        let window = self.window_for(needed)?;
        let world = self.snapshot();
        self.buffers = None;
        Buffers::new(window, &world).ok_or(EngineError::OutOfMemory { limit: self.memory })
    }

    fn step(&mut self, bounds: Rect, progress: &Progress) -> Result<(), EngineError> {
        let board = self.world.board;
        let needed = area_of_next(bounds, &self.world);
        let buffers = self.take_buffers(needed)?;
        let buffers = self.buffers.insert(buffers);
        let reach = match self.steps.at(self.generation) {
            RuleStep::Near(rule) => buffers.prepare(rule, self.instructions, progress),
            RuleStep::Range(sums) => {
                let area =
                    if board.topology() == Topology::Plane { bounds.grown(self.world.rule.reach()) } else { needed };
                buffers.prepare_range(sums, board, area, self.instructions, progress)
            }
        };
        let Some(reach) = reach else {
            buffers.abandon();
            return Ok(());
        };
        if reach.is_some_and(|reach| !Rect::UNIVERSE.encloses(reach)) {
            buffers.abandon();
            return Err(OutOfRange.into());
        }
        buffers.commit();
        self.generation.0 += 1;
        if board.topology() == Topology::Plane && reach.is_some_and(|reach| !board.area().encloses(reach)) {
            self.edge_hit.get_or_insert(self.generation);
        }
        Ok(())
    }
}

/// The part of the board that can hold life a generation after it lay within `bounds`.
fn area_of_next(bounds: Rect, &World { board, ref rule, .. }: &World) -> Rect {
    let near = bounds.grown(rule.reach());
    let area = board.area();
    let mut needed = near.intersection(area).unwrap_or(bounds);
    if needed != near && board.topology() != Topology::Plane {
        if board.width().is_some() {
            needed = Rect { x: area.x, width: area.width, ..needed };
        }
        if board.height().is_some() {
            needed = Rect { y: area.y, height: area.height, ..needed };
        }
    }
    needed
}

impl Stepwise for Bytes {
    fn skip(&mut self, generations: u64) {
        self.generation.0 += generations;
    }
}

impl Engine for Bytes {
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        self.steps.set_rule(&world.rule);
        self.world = world.clone();
        self.generation = world.generation;
        self.buffers = None;
        self.edge_hit = None;
        self.bounds().map_or(Ok(()), |bounds| self.window_for(area_of_next(bounds, world)).map(drop))
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        while self.generation < target && self.work_left != Some(0) && !progress.is_cancelled() {
            match self.bounds() {
                Some(bounds) => self.step(bounds, progress)?,
                None => self.generation = target,
            }
            self.count_work(progress);
            progress.report(self.generation.0);
        }
        Ok(())
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn snapshot(&mut self) -> World {
        if let Some(buffers) = self.buffers.as_ref().filter(|_| self.world.generation != self.generation) {
            self.world.pattern = buffers.pattern(&self.world);
        }
        self.world.generation = self.generation;
        self.world.clone()
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit
    }
}
