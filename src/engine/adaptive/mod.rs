//! The engine that is whichever of tiles and HashLife is doing better.
//!
//! The tiles' pace can be read off the number awake. HashLife's can only be tried, so between the tiles'
//! ever longer turns it gets a trial, and it keeps the world for as long as it stays ahead. An engine
//! that runs out of memory hands over to the other. On a finite board HashLife runs for as many
//! generations as there are cells between the pattern and the nearest edge.

mod outlook;
mod schedule;
mod stint;
#[cfg(test)]
mod tests;

use self::outlook::Outlook;
use self::schedule::{LONG_TRIAL, LONG_WAY, Rest, Schedule};
use self::stint::Stint;
use super::hashlife::HashLife;
use super::repeats::Skipping;
use super::simd::InstructionSet;
use super::tiles::Tiles;
use super::{Engine, EngineError, EngineKind, EngineSettings, tree};
use crate::progress::Progress;
use crate::world::{Board, Generation, World};

/// The part of the memory that is left to the tiles while HashLife keeps its cache.
const BESIDE_CACHE: usize = 8;
/// The cache of fewer computed nodes than this is cheaper to keep for the next trial than to make again.
const SMALL_CACHE: u64 = 100_000;

pub(super) struct Adaptive {
    settings: EngineSettings,
    tiles: Skipping<Tiles>,
    /// Kept for its cache, unless that is large and has lost to the tiles.
    hashlife: Option<HashLife>,
    seat: Seat,
    board: Board,
    schedule: Schedule,
    /// At the load, or at the last look since.
    outlook: Outlook,
    /// From before the tiles were last loaded.
    edge_hit: Option<Generation>,
}

/// Who has the world.
enum Seat {
    /// Nobody yet; it will go to this engine.
    Waiting(World, Contender),
    Tiles,
    HashLife(Stint),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Contender {
    Tiles,
    HashLife,
}

impl Adaptive {
    pub(super) fn new(settings: EngineSettings) -> Adaptive {
        Adaptive {
            settings,
            tiles: Skipping::new(Tiles::new(settings, InstructionSet::widest())),
            hashlife: None,
            seat: Seat::Tiles,
            board: Board::INFINITE,
            schedule: Schedule::new(0),
            outlook: Outlook::default(),
            edge_hit: None,
        }
    }

    fn contender(&self) -> Contender {
        match self.seat {
            Seat::Waiting(_, contender) => contender,
            Seat::Tiles => Contender::Tiles,
            Seat::HashLife(_) => Contender::HashLife,
        }
    }

    /// Starts measuring afresh if the caller has changed its speed.
    fn expect(&mut self, span: u64) {
        if span == 0 || self.schedule.suits(span) {
            return;
        }
        let now = self.generation();
        self.schedule = Schedule::new(span);
        match &mut self.seat {
            Seat::HashLife(stint) => stint.restart(now),
            Seat::Waiting(world, contender) if span >= LONG_WAY => {
                *contender = first_choice(world, self.outlook, !self.outlook.is_crowded());
                if *contender == Contender::HashLife {
                    self.schedule.begin_trial(LONG_TRIAL);
                }
            }
            _ => {}
        }
    }

    fn hand_to(&mut self, contender: Contender) {
        self.edge_hit = self.edge_hit();
        self.seat = Seat::Waiting(self.snapshot(), contender);
        self.tiles.engine.clear();
    }

    fn take_seat(&mut self, world: &World, contender: Contender) -> Result<(), EngineError> {
        let memory = self.settings.memory;
        self.seat = match contender {
            Contender::Tiles => {
                self.tiles.engine.limit_memory(if self.hashlife.is_some() { memory / BESIDE_CACHE } else { memory });
                self.tiles.load(world)?;
                Seat::Tiles
            }
            Contender::HashLife => {
                let hashlife = self.hashlife.get_or_insert_with(|| HashLife::new(memory - memory / BESIDE_CACHE));
                hashlife.load(&World { board: Board::INFINITE, ..world.clone() })?;
                Seat::HashLife(Stint::new(world, last_clear_generation(world)))
            }
        };
        Ok(())
    }

    /// Goes on until the target, a cancel or the next choice.
    fn take_turn(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        match &self.seat {
            Seat::Waiting(world, contender) => self.take_seat(&world.clone(), *contender),
            Seat::Tiles => self.tiles_turn(target, progress),
            Seat::HashLife(stint) => self.hashlife_turn(*stint, target, progress),
        }
    }

    fn tiles_turn(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        if self.schedule.allowance == 0 {
            self.consider_trial(target);
            return Ok(());
        }
        self.tiles.engine.work_left = self.schedule.allowance;
        let result = self.tiles.advance_to(target, progress);
        self.schedule.allowance = self.tiles.engine.work_left;
        result
    }

    fn rest(&self, target: Generation) -> Rest {
        Rest { generations: target.since(self.generation()), is_crowded: self.outlook.is_crowded() }
    }

    fn consider_trial(&mut self, target: Generation) {
        let (tiles, rest) = (&self.tiles.engine, self.rest(target));
        let stake = self.schedule.end_turn(tiles.cost_per_generation(), rest, tiles.leaves());
        // The look that decides on a trial needs a recent one to compare with.
        if stake.is_none() && !self.schedule.next_turn_earns_trial(tiles.leaves()) {
            return;
        }
        let world = self.snapshot();
        let earlier = std::mem::replace(&mut self.outlook, Outlook::of(&world.pattern));
        if let Some(stake) = stake
            && has_room(&world, rest.generations)
            && !self.outlook.has_thinned_since(earlier)
        {
            self.schedule.begin_trial(stake);
            self.hand_to(Contender::HashLife);
        }
    }

    fn hashlife_turn(&mut self, mut stint: Stint, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        if self.generation() == stint.limit {
            self.at_limit(stint, target);
        } else if self.schedule.allowance == 0 {
            self.review(stint, self.rest(target), progress);
        } else if let Some(hashlife) = &mut self.hashlife {
            let before = hashlife.work();
            hashlife.advance_within(target.min(stint.limit), stint.budget(self.schedule.allowance), progress)?;
            self.schedule.allowance = self.schedule.allowance.saturating_sub(stint.charge(before, hashlife.work()));
            self.seat = Seat::HashLife(stint);
        }
        Ok(())
    }

    /// Only the tiles can follow a pattern to the edge or see it repeat, but a large one is not spread out lightly.
    fn at_limit(&mut self, mut stint: Stint, target: Generation) {
        let world = self.snapshot();
        if has_room(&world, target.since(world.generation)) && !stint.affords_probe() {
            stint.move_limit(last_clear_generation(&world));
            self.seat = Seat::HashLife(stint);
        } else {
            self.schedule.interrupt(stint.pace(world.generation, None));
            self.hand_to(Contender::Tiles);
        }
    }

    fn review(&mut self, mut stint: Stint, rest: Rest, progress: &Progress) {
        let pace = stint.pace(self.generation(), self.hashlife.as_ref().and_then(HashLife::recent_cost));
        if self.schedule.doubts(&stint, pace) {
            self.schedule.tiles_pace = self.probe_tiles(&mut stint, progress);
        }
        if self.schedule.extends(&stint, pace, rest) {
            self.seat = Seat::HashLife(stint);
        } else {
            self.hand_to(Contender::Tiles);
            self.hashlife.take_if(|hashlife| hashlife.work() > SMALL_CACHE);
        }
    }

    /// Measures the tiles on the side, since a detour would put HashLife out of step with its cache.
    fn probe_tiles(&mut self, stint: &mut Stint, progress: &Progress) -> Option<f64> {
        let world = self.snapshot();
        stint.leaves = tree::leaf_count(&world.pattern);
        let settings = EngineSettings { memory: self.settings.memory / BESIDE_CACHE, ..self.settings };
        let tiles = stint.affords_probe().then(|| Tiles::new(settings, InstructionSet::widest()))?;
        tiles.probe(&world, self.schedule.span, &progress.for_a_part())
    }

    /// Finds another way on after the engine at work has run out of memory: first the tiles with all of it,
    /// then whichever engine is not among those `tried`.
    fn recovers(&mut self, tried: &mut Vec<Contender>) -> bool {
        let failed = self.contender();
        self.hand_to(Contender::Tiles);
        let had_cache = self.hashlife.take().is_some();
        self.schedule.skip_trial();
        if failed == Contender::Tiles && had_cache {
            return true;
        }
        tried.push(failed);
        if failed == Contender::HashLife {
            return !tried.contains(&Contender::Tiles);
        }
        let possible = !tried.contains(&Contender::HashLife) && clearance(&self.snapshot()) > 0;
        if possible {
            self.schedule.tiles_pace = None;
            self.hand_to(Contender::HashLife);
        }
        possible
    }
}

/// A small pattern starts on tiles. A large one starts on HashLife if that is `favoured`, as for a sparse one with far
/// to go or an edit of what it was running, or if most of its tree is shared, so that spreading would multiply its size.
fn first_choice(world: &World, Outlook { leaves, .. }: Outlook, favoured: bool) -> Contender {
    const SMALL: u128 = 4096;
    const SHARED_BYTES_PER_LEAF: u128 = 100;
    let is_shared = || world.pattern.memory_beside(&Default::default()) as u128 / SHARED_BYTES_PER_LEAF < leaves;
    let suits_hashlife = leaves > SMALL && (favoured || is_shared()) && has_room(world, u64::MAX);
    if suits_hashlife { Contender::HashLife } else { Contender::Tiles }
}

/// The generations for which no cell can feel an edge of the board.
fn clearance(world: &World) -> u64 {
    let (Some(bounds), area) = (world.pattern.bounds(), world.board.area()) else { return u64::MAX };
    let across = world.board.width().map(|_| (bounds.x - area.x).min(area.right() - bounds.right()));
    let down = world.board.height().map(|_| (bounds.y - area.y).min(area.bottom() - bounds.bottom()));
    across.into_iter().chain(down).map(|cells| cells as u64).min().unwrap_or(u64::MAX)
}

fn last_clear_generation(world: &World) -> Generation {
    world.generation.after(clearance(world)).unwrap_or(Generation::MAX)
}

/// Whether HashLife could go far enough to be worth loading.
fn has_room(world: &World, generations: u64) -> bool {
    clearance(world) >= generations.min(1024)
}

impl Engine for Adaptive {
    /// Refuses nothing: an engine is loaded only when there is a generation to compute.
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        self.outlook = Outlook::of(&world.pattern);
        let contender = first_choice(world, self.outlook, self.contender() == Contender::HashLife);
        self.seat = Seat::Waiting(world.clone(), contender);
        (self.board, self.schedule, self.edge_hit) = (world.board, Schedule::new(0), None);
        self.tiles.engine.clear();
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.expect(target.since(self.generation()));
        let mut out_of_memory = Vec::new();
        while self.generation() < target && !progress.is_cancelled() {
            match self.take_turn(target, progress) {
                Err(EngineError::OutOfMemory { .. }) if self.recovers(&mut out_of_memory) => {}
                Err(EngineError::OutOfMemory { .. }) => {
                    return Err(EngineError::OutOfMemory { limit: self.settings.memory });
                }
                result => result?,
            }
        }
        Ok(())
    }

    fn generation(&self) -> Generation {
        match (&self.seat, &self.hashlife) {
            (Seat::Waiting(world, _), _) => world.generation,
            (Seat::HashLife(_), Some(hashlife)) => hashlife.generation(),
            _ => self.tiles.generation(),
        }
    }

    fn snapshot(&mut self) -> World {
        match (&self.seat, &mut self.hashlife) {
            (Seat::Waiting(world, _), _) => world.clone(),
            (Seat::HashLife(_), Some(hashlife)) => World { board: self.board, ..hashlife.snapshot() },
            _ => self.tiles.snapshot(),
        }
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit.or(self.tiles.edge_hit())
    }

    fn delegate(&self) -> Option<EngineKind> {
        Some(match self.contender() {
            Contender::Tiles => EngineKind::Tiles,
            Contender::HashLife => EngineKind::HashLife,
        })
    }
}
