//! The adaptive engine, `--engine auto`: it passes the world between the tiles and HashLife, to whichever is faster.
//!
//! The tiles' pace follows from the number that are awake. HashLife's pace can only be tried, so the tiles run in turns
//! of doubling length, and between two turns HashLife may get a trial. It keeps the world for as long as it keeps up.
//! `schedule` makes those decisions, and this file carries them out. An engine that runs out of memory hands over to the
//! other. On a finite board HashLife runs for as many generations as there are cells between the pattern and an edge.
//! In a rule with many states the byte grid takes the tiles' place, here and in the schedule.

mod density;
mod hashlife_run;
mod schedule;
mod stepper;
#[cfg(test)]
mod tests;
mod turns;

use self::density::Density;
use self::hashlife_run::HashLifeRun;
use self::schedule::{LONG_RUN, LONG_TRIAL};
use self::stepper::Stepper;
use self::turns::Turns;
use super::hashlife::{HashLife, Leaf};
use super::repeats::Skipping;
use super::tiles::Tiles;
use super::{Engine, EngineError, EngineKind, EngineSettings, tree};
use crate::progress::Progress;
use crate::world::{Board, Generation, World};

/// The part of the memory that is left to the tiles while HashLife keeps its cache.
const BESIDE_CACHE: usize = 8;
/// The cache of fewer computed nodes than this is cheaper to keep for the next trial than to make again.
const SMALL_CACHE: u64 = 100_000;

pub(super) struct Adaptive<S: Stepper> {
    settings: EngineSettings,
    tiles: Skipping<S>,
    /// HashLife is kept for its cache between trials, unless the cache is large and has lost to the tiles.
    hashlife: Option<HashLife<S::Leaf>>,
    holder: Holder,
    board: Board,
    turns: Turns,
    /// The pattern's density at the load, or when a trial was last considered.
    density: Density,
    /// An edge hit from before the tiles were last loaded.
    edge_hit: Option<Generation>,
}

/// Which engine holds the world.
enum Holder {
    /// No engine yet: the world will be loaded into this one.
    Waiting(World, Candidate),
    Tiles,
    HashLife(HashLifeRun),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Candidate {
    Tiles,
    HashLife,
}

impl<S: Stepper> Adaptive<S> {
    pub(super) fn new(settings: EngineSettings) -> Adaptive<S> {
        Adaptive {
            settings,
            tiles: Skipping::new(S::with_settings(settings)),
            hashlife: None,
            holder: Holder::Tiles,
            board: Board::INFINITE,
            turns: Turns::new(0),
            density: Density::default(),
            edge_hit: None,
        }
    }

    fn candidate(&self) -> Candidate {
        match self.holder {
            Holder::Waiting(_, candidate) => candidate,
            Holder::Tiles => Candidate::Tiles,
            Holder::HashLife(_) => Candidate::HashLife,
        }
    }

    /// Starts measuring afresh if the caller has changed its speed.
    fn adjust_to_span(&mut self, span: u64) {
        if span == 0 || self.turns.suits(span) {
            return;
        }
        let now = self.generation();
        self.turns = Turns::new(span);
        match &mut self.holder {
            Holder::HashLife(run) => run.restart(now),
            Holder::Waiting(world, candidate) if span >= LONG_RUN => {
                *candidate = first_choice::<S>(world, self.density, !self.density.is_crowded());
                if *candidate == Candidate::HashLife {
                    self.turns.begin_trial(LONG_TRIAL);
                }
            }
            _ => {}
        }
    }

    fn hand_to(&mut self, candidate: Candidate) {
        self.edge_hit = self.edge_hit();
        self.holder = Holder::Waiting(self.snapshot(), candidate);
        self.tiles.engine.clear();
    }

    fn load_into(&mut self, world: &World, candidate: Candidate) -> Result<(), EngineError> {
        let memory = self.settings.memory;
        self.holder = match candidate {
            Candidate::Tiles => {
                self.tiles.engine.limit_memory(if self.hashlife.is_some() { memory / BESIDE_CACHE } else { memory });
                self.tiles.load(world)?;
                Holder::Tiles
            }
            Candidate::HashLife => {
                let hashlife = self.hashlife.get_or_insert_with(|| HashLife::new(memory - memory / BESIDE_CACHE));
                hashlife.load(&World { board: Board::INFINITE, ..world.clone() })?;
                Holder::HashLife(HashLifeRun::new(
                    world,
                    last_clear_generation(world),
                    S::Leaf::work_per_node(&world.rule),
                ))
            }
        };
        Ok(())
    }

    /// Goes on until the target, a cancel or the next choice.
    fn take_turn(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        match &self.holder {
            Holder::Waiting(world, candidate) => self.load_into(&world.clone(), *candidate),
            Holder::Tiles => self.tiles_turn(target, progress),
            Holder::HashLife(run) => self.hashlife_turn(*run, target, progress),
        }
    }

    fn tiles_turn(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        if self.turns.allowance == 0 {
            self.consider_trial(target);
            return Ok(());
        }
        *self.tiles.engine.work_left() = self.turns.allowance;
        let result = self.tiles.advance_to(target, progress);
        self.turns.allowance = *self.tiles.engine.work_left();
        result
    }

    fn consider_trial(&mut self, target: Generation) {
        let tiles = &self.tiles.engine;
        let left = target.since(self.generation());
        let budget = self.turns.end_tiles_turn(tiles.pace(), tiles.leaves(), self.density.is_crowded(), left);
        let Some(budget) = budget else { return };
        let world = self.snapshot();
        let earlier = std::mem::replace(&mut self.density, Density::of(&world.pattern));
        if has_room(&world, left) && !self.density.has_thinned_since(earlier) {
            self.turns.begin_trial(budget);
            self.hand_to(Candidate::HashLife);
        }
    }

    fn hashlife_turn(
        &mut self,
        mut run: HashLifeRun,
        target: Generation,
        progress: &Progress,
    ) -> Result<(), EngineError> {
        if self.generation() == run.limit {
            self.at_limit(run, target);
        } else if self.turns.allowance == 0 {
            self.review(run, progress);
        } else if let Some(hashlife) = &mut self.hashlife {
            let before = hashlife.work();
            hashlife.advance_within(target.min(run.limit), run.nodes_for(self.turns.allowance), progress)?;
            self.turns.allowance = self.turns.allowance.saturating_sub(run.charge(hashlife.work() - before));
            self.holder = Holder::HashLife(run);
        }
        Ok(())
    }

    /// HashLife has gone as far as the board allows. Only the tiles can follow a pattern to an edge or see it repeat, but
    /// loading a large pattern into them is costly, so HashLife goes on while there is room and it has done little work.
    fn at_limit(&mut self, mut run: HashLifeRun, target: Generation) {
        let world = self.snapshot();
        if has_room(&world, target.since(world.generation)) && !run.affords_probe() {
            run.move_limit(last_clear_generation(&world));
            self.holder = Holder::HashLife(run);
        } else {
            self.turns.begin_turn_at_edge(run.pace(world.generation));
            self.hand_to(Candidate::Tiles);
        }
    }

    /// Ends a turn of HashLife.
    fn review(&mut self, mut run: HashLifeRun, progress: &Progress) {
        let reached = self.generation();
        let recent_nodes = self.hashlife.as_ref().and_then(HashLife::recent_cost);
        if run.affords_probe() && schedule::doubts_tiles_pace(run.report(reached, recent_nodes, &self.turns)) {
            self.turns.tiles_pace = self.probe_tiles(&mut run, progress);
        }
        if let Some(turn) = schedule::next_hashlife_turn(run.report(reached, recent_nodes, &self.turns)) {
            self.turns.allowance = turn;
            self.holder = Holder::HashLife(run);
        } else {
            self.turns.begin_tiles_turn();
            self.hand_to(Candidate::Tiles);
            self.hashlife.take_if(|hashlife| hashlife.work() > SMALL_CACHE);
        }
    }

    /// Measures the tiles on the side, since a detour would put HashLife out of step with its cache.
    fn probe_tiles(&mut self, run: &mut HashLifeRun, progress: &Progress) -> Option<f64> {
        let world = self.snapshot();
        run.leaves = tree::leaf_count(&world.pattern);
        let settings = EngineSettings { memory: self.settings.memory / BESIDE_CACHE, ..self.settings };
        let tiles = run.affords_probe().then(|| S::with_settings(settings))?;
        tiles.probe(&world, self.turns.span, &progress.for_a_part())
    }

    /// Finds another way on after the engine at work has run out of memory: first the tiles with all of it,
    /// then whichever engine is not among those `tried`.
    fn recovers(&mut self, tried: &mut Vec<Candidate>) -> bool {
        let failed = self.candidate();
        self.hand_to(Candidate::Tiles);
        let had_cache = self.hashlife.take().is_some();
        self.turns.begin_tiles_turn();
        if failed == Candidate::Tiles && had_cache {
            return true;
        }
        tried.push(failed);
        if failed == Candidate::HashLife {
            return !tried.contains(&Candidate::Tiles);
        }
        let possible = !tried.contains(&Candidate::HashLife) && clearance(&self.snapshot()) > 0;
        if possible {
            self.turns.tiles_pace = None;
            self.hand_to(Candidate::HashLife);
        }
        possible
    }
}

impl EngineSettings {
    /// The settings for a long run that is asked for in short pieces, none of which would pay for a trial of HashLife.
    pub(crate) fn for_long_run(self, world: &World) -> EngineSettings {
        let density = Density::of(&world.pattern);
        let is_open = self.engine == EngineKind::Adaptive && world.board == Board::INFINITE;
        let suits_hashlife = is_open
            && world.rule.two_state().is_some()
            && first_choice::<Tiles>(world, density, !density.is_crowded()) == Candidate::HashLife;
        if suits_hashlife { EngineSettings { engine: EngineKind::HashLife, ..self } } else { self }
    }
}

/// A small pattern starts on tiles. A large one starts on HashLife if that is `favoured`, as for a sparse one with far
/// to go or an edit of what it was running, or if most of its tree is shared, so that spreading would multiply its size.
fn first_choice<S: Stepper>(world: &World, Density { leaves, .. }: Density, favoured: bool) -> Candidate {
    /// Loading this many leaves into tiles takes about a millisecond.
    const SMALL: u128 = 4096;
    /// A tree that shares nothing takes about twice this.
    const SHARED_BYTES_PER_LEAF: u128 = 100;
    let is_shared = || world.pattern.memory_beside(&Default::default()) as u128 / SHARED_BYTES_PER_LEAF < leaves;
    let suits_hashlife =
        (leaves > SMALL && (favoured || is_shared()) || S::is_wasteful(world, leaves)) && has_room(world, u64::MAX);
    if suits_hashlife { Candidate::HashLife } else { Candidate::Tiles }
}

/// The generations for which no cell can feel an edge of the board.
fn clearance(world: &World) -> u64 {
    let Some(bounds) = world.pattern.bounds() else { return u64::MAX };
    let area = world.board.area();
    let across = world.board.width().map(|_| (bounds.x - area.x).min(area.right() - bounds.right()));
    let down = world.board.height().map(|_| (bounds.y - area.y).min(area.bottom() - bounds.bottom()));
    across.into_iter().chain(down).map(|cells| cells as u64).min().unwrap_or(u64::MAX)
}

fn last_clear_generation(world: &World) -> Generation {
    world.generation.after(clearance(world)).unwrap_or(Generation::MAX)
}

/// Whether HashLife could go far enough to be worth loading.
fn has_room(world: &World, generations: u64) -> bool {
    /// Fewer generations do not pay for a load and a snapshot.
    const WORTH_LOADING: u64 = 1024;
    clearance(world) >= generations.min(WORTH_LOADING)
}

impl<S: Stepper> Engine for Adaptive<S> {
    /// Refuses nothing: an engine is loaded only when there is a generation to compute.
    fn load(&mut self, world: &World) -> Result<(), EngineError> {
        self.density = Density::of(&world.pattern);
        let candidate = first_choice::<S>(world, self.density, self.candidate() == Candidate::HashLife);
        self.holder = Holder::Waiting(world.clone(), candidate);
        self.board = world.board;
        self.turns = Turns::new(0);
        self.edge_hit = None;
        self.tiles.engine.clear();
        Ok(())
    }

    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError> {
        self.adjust_to_span(target.since(self.generation()));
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
        match (&self.holder, &self.hashlife) {
            (Holder::Waiting(world, _), _) => world.generation,
            (Holder::HashLife(_), Some(hashlife)) => hashlife.generation(),
            _ => self.tiles.generation(),
        }
    }

    fn snapshot(&mut self) -> World {
        match (&self.holder, &mut self.hashlife) {
            (Holder::Waiting(world, _), _) => world.clone(),
            (Holder::HashLife(_), Some(hashlife)) => World { board: self.board, ..hashlife.snapshot() },
            _ => self.tiles.snapshot(),
        }
    }

    fn edge_hit(&self) -> Option<Generation> {
        self.edge_hit.or(self.tiles.edge_hit())
    }

    fn delegate(&self) -> Option<EngineKind> {
        Some(match self.candidate() {
            Candidate::Tiles => S::KIND,
            Candidate::HashLife => EngineKind::HashLife,
        })
    }
}
