//! The byte kernel, which serves every rule and every board.
//!
//! Two grids with a byte for each cell take turns as this generation and the next. They cover a window of the board
//! that follows the pattern: when life nears the window's side, the grids are made afresh. Around the window lies a
//! halo. Before a step the halo is filled with the cells that the board's joins show there, so the step itself knows
//! nothing of topology; births in the halo are noted and dropped. Each row remembers the columns between which it has
//! life, and the rest is never visited.

mod buffers;
mod grid;
mod lookup;
mod step;

use self::buffers::Buffers;
use self::lookup::Lookup;
use super::by_parity::ByParity;
use super::repeats::Stepwise;
use super::simd::InstructionSet;
use super::{Engine, EngineError, tree};
use crate::progress::Progress;
use crate::world::{Board, Generation, OutOfRange, Rect, Topology, World};

pub(super) struct Bytes {
    memory: usize,
    instructions: InstructionSet,
    lookups: ByParity<Lookup>,
    /// The world as of the last load or snapshot, which is the present one whenever there are no buffers.
    world: World,
    buffers: Option<Buffers>,
    generation: Generation,
    edge_hit: Option<Generation>,
}

impl Bytes {
    pub(super) fn new(memory: usize, instructions: InstructionSet) -> Bytes {
        let (world, lookups) = (World::default(), ByParity::new(Lookup::new));
        Bytes { memory, instructions, lookups, generation: world.generation, world, buffers: None, edge_hit: None }
    }

    fn bounds(&self) -> Option<Rect> {
        self.buffers.as_ref().map_or_else(|| self.world.pattern.bounds(), Buffers::bounds)
    }

    /// The roomiest window that holds `needed` within the memory limit.
    fn window_for(&self, needed: Rect) -> Result<Rect, EngineError> {
        let board = self.world.board;
        let with_slack = |share: i64| {
            let (across, down) = (32 + needed.width / share, 32 + needed.height / share);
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
        let (window, world) = (self.window_for(needed)?, self.snapshot());
        self.buffers = None;
        Buffers::new(window, &world).map_err(|_| EngineError::OutOfMemory { limit: self.memory })
    }

    fn step(&mut self, bounds: Rect, progress: &Progress) -> Result<(), EngineError> {
        let board = self.world.board;
        let buffers = self.take_buffers(area_of_next(bounds, board))?;
        let buffers = self.buffers.insert(buffers);
        let Some(reach) = buffers.prepare(self.lookups.at(self.generation), self.instructions, progress) else {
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
fn area_of_next(bounds: Rect, board: Board) -> Rect {
    let (near, area) = (bounds.grown(1), board.area());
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
        self.lookups.set_rule(&world.rule);
        (self.world, self.generation, self.buffers, self.edge_hit) = (world.clone(), world.generation, None, None);
        self.bounds().map_or(Ok(()), |bounds| self.window_for(area_of_next(bounds, world.board)).map(drop))
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        while self.generation < target && !progress.is_cancelled() {
            match self.bounds() {
                Some(bounds) => self.step(bounds, progress)?,
                None => self.generation = target,
            }
            progress.report(self.generation.0);
        }
        Ok(())
    }

    fn generation(&self) -> Generation {
        self.generation
    }

    fn snapshot(&mut self) -> World {
        if let Some(buffers) = self.buffers.as_ref().filter(|_| self.world.generation != self.generation) {
            self.world.pattern = tree::rebuilt(&self.world.pattern, &buffers.leaves());
        }
        self.world.generation = self.generation;
        self.world.clone()
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit
    }
}
