//! Telling what a pattern is.

use std::fmt;
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::Kind;
use super::dish::{Medium, listed};
use super::fate::{Aim, Fate, Growth, Halt, Runner, Watch};
use super::motion::Cycle;
use super::objects::{Ash, Catalogue, CensusRow, census, census_on_board, has_apgcodes, name_of_object, name_of_shape};
use super::shape::Shape;
use crate::engine::{EngineError, EngineSettings, check_world};
use crate::progress::Progress;
use crate::world::{Board, Cell, Topology, World};

/// The generations after which Identify gives up, unless it is told otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;

/// A pattern that passes this population is probably exploding, and gets less time.
const MANY_CELLS: u128 = 50_000;

/// How long a run may take, since the limit on generations does not bound the cost of proofs that fail.
#[derive(Clone, Copy)]
struct Patience {
    in_all: Duration,
    once_large: Duration,
}

impl Patience {
    fn for_limit(limit: u64) -> Patience {
        let seconds = |seconds: f64| Duration::from_secs_f64(seconds * (limit as f64 / DEFAULT_LIMIT as f64).max(1.0));
        Patience { in_all: seconds(45.0), once_large: seconds(15.0) }
    }
}

/// What [`identify`] found. It displays as one short sentence, like `Spaceship, c/4 diagonal, period 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    kind: Kind,
    apgcode: Option<String>,
    name: Option<&'static str>,
    census: Vec<CensusRow>,
    settled: Option<World>,
}

impl Identity {
    /// What the pattern is or becomes, with the figures.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The code of a still life, oscillator or spaceship, in an isotropic rule without B0.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// What the built-in library calls the pattern.
    pub fn name(&self) -> Option<&str> {
        self.name
    }

    /// The period of a still life (1), oscillator, spaceship, gun or puffer.
    pub fn period(&self) -> Option<u64> {
        match self.kind {
            Kind::StillLife => Some(1),
            Kind::Oscillator { period } | Kind::Gun { period, .. } => Some(period),
            Kind::Spaceship { period, .. } | Kind::Puffer { period, .. } => Some(period),
            _ => None,
        }
    }

    /// How far a spaceship or puffer moves in one period.
    pub fn displacement(&self) -> Option<Cell> {
        match self.kind {
            Kind::Spaceship { displacement, .. } | Kind::Puffer { displacement, .. } => Some(displacement),
            _ => None,
        }
    }

    /// The objects of the settled world, commonest first. Empty in a rule without apgcodes.
    pub(crate) fn census(&self) -> &[CensusRow] {
        &self.census
    }

    /// The world at the first generation of its final state, if it has one.
    pub fn settled_world(&self) -> Option<&World> {
        self.settled.as_ref()
    }

    fn bare(kind: Kind) -> Identity {
        Identity { kind, apgcode: None, name: None, census: Vec::new(), settled: None }
    }

    fn of(fate: Fate, start: &World, settings: EngineSettings, progress: &Progress) -> Identity {
        let medium = Medium::new(start.rule, start.generation, progress);
        let mut catalogue = has_apgcodes(&start.rule).then(|| Catalogue::new(medium));
        let (kind, apgcode, rows, end) = match fate {
            Fate::Grows(growth) => return Identity::bare(growing(growth, start)),
            Fate::Dies(end) if start.pattern.is_empty() => (Kind::Empty, None, None, end),
            Fate::Dies(end) => (Kind::Dies { lifespan: end.generation }, None, None, end),
            Fate::Scatters(end, ash, age) => (
                Kind::settles_as(&end),
                None,
                catalogue.and_then(|mut catalogue| census(&ash, age, &mut catalogue)),
                end,
            ),
            Fate::Repeats(end, cycle) => {
                let rows = catalogue.as_mut().and_then(|catalogue| periodic_census(&end, cycle, settings, catalogue));
                if end.generation == start.generation {
                    let code = catalogue.and_then(|mut catalogue| apgcode(&end, cycle, &mut catalogue));
                    (Kind::periodic(cycle), code, rows, end)
                } else {
                    (Kind::settles_as(&end), None, rows, end)
                }
            }
        };
        Identity { kind, apgcode, name: None, census: rows.unwrap_or_default(), settled: Some(end) }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind.fmt(f)
    }
}

/// Runs the world on its own board until it is proven what becomes of it.
///
/// The answer is [`Kind::Unknown`] after `limit` generations. So that an explosion cannot hang the caller, that
/// is also the answer when memory runs out, or time: 45 seconds for each 100,000 generations of the limit, and at
/// most 15 of them once the pattern has passed 50,000 cells.
pub fn identify(world: &World, limit: u64) -> Result<Identity, EngineError> {
    check_world(world)?;
    identify_with(world, limit, EngineSettings::default(), &Progress::default())
}

/// [`identify`], reporting the generation reached. After a cancel the answer is unknown.
pub(crate) fn identify_with(
    world: &World,
    limit: u64,
    settings: EngineSettings,
    progress: &Progress,
) -> Result<Identity, EngineError> {
    let (outcome, reached) = within(Patience::for_limit(limit), progress, |progress, large_since| {
        let mut watch = Watch::new(world, Aim::Identify { limit }, Runner::new(settings, progress));
        let time_if_large = |world: &World| {
            if world.pattern.population() > MANY_CELLS {
                large_since.get_or_init(Instant::now);
            }
        };
        (watch.run(time_if_large), watch.generation())
    });
    let found = match outcome {
        Err(Halt::Failed(error)) if !matches!(error, EngineError::OutOfMemory { .. }) => return Err(error),
        outcome => outcome.ok().flatten().map(|fate| Identity::of(fate, world, settings, progress)),
    };
    let unknown = || Identity::bare(Kind::Unknown { generations: reached.since(world.generation).min(limit) });
    // A cancel may have cut the census short.
    let identity = found.filter(|_| !progress.is_cancelled()).unwrap_or_else(unknown);
    let name = match identity.period().zip(identity.apgcode()) {
        Some((period, apgcode)) => name_of_object(&world.rule, period, apgcode),
        None => name_of_shape(world),
    };
    Ok(Identity { name, ..identity })
}

/// Runs the job with a progress of its own, which follows `outer` and is also cancelled when the time is up.
/// The job notes when its pattern has become large.
fn within<T>(patience: Patience, outer: &Progress, job: impl FnOnce(&Progress, &OnceLock<Instant>) -> T) -> T {
    let (inner, began, large_since) = (&Progress::default(), Instant::now(), &OnceLock::<Instant>::new());
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut furthest = 0;
            loop {
                let is_late = began.elapsed() > patience.in_all
                    || large_since.get().is_some_and(|since| since.elapsed() > patience.once_large);
                if outer.is_cancelled() || is_late {
                    inner.cancel();
                }
                let waited = finished.recv_timeout(Duration::from_millis(5));
                furthest = inner.done().max(furthest);
                outer.report(furthest);
                if waited != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        job(inner, large_since)
    })
}

fn growing(Growth { cycle, from }: Growth, start: &World) -> Kind {
    let (Cycle { period, displacement }, from) = (cycle, (from > start.generation).then_some(from));
    if cycle.moves() { Kind::Puffer { period, displacement, from } } else { Kind::Gun { period, from } }
}

fn periodic_census(
    world: &World,
    cycle: Cycle,
    settings: EngineSettings,
    catalogue: &mut Catalogue,
) -> Option<Vec<CensusRow>> {
    if world.board != Board::INFINITE && (!cycle.moves() || world.board.topology() == Topology::TORUS) {
        const LONGEST_TRACE: u64 = 1000;
        let trace = || Runner::new(settings, &catalogue.medium.progress).trace(world, cycle.period).ok();
        let marks = (!cycle.moves() && cycle.period <= LONGEST_TRACE).then(trace).flatten();
        return census_on_board(world, cycle, marks.as_ref(), catalogue);
    }
    // A ship's sparks may outlast its period.
    let window = cycle.period.saturating_mul(4).clamp(32, Ash::LONGEST_WINDOW);
    census(&Ash::of_cells(&listed(&world.pattern)?, window, catalogue)?, 0, catalogue)
}

/// `None` if the pattern needs the board's edges to do what it does.
fn apgcode(world: &World, cycle: Cycle, catalogue: &mut Catalogue) -> Option<String> {
    let orbit = catalogue.place(listed(&Shape::anywhere(world).pattern)?, cycle.period.min(Ash::LONGEST_WINDOW))?.orbit;
    (orbit.cycle == cycle).then(|| orbit.species(&catalogue.medium))??.apgcode.clone()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn await_cancel(progress: &Progress) {
        while !progress.is_cancelled() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn time_runs_out_for_a_small_pattern_too() {
        let outer = Progress::default();
        let patience = Patience { in_all: Duration::ZERO, ..Patience::for_limit(u64::MAX) };
        within(patience, &outer, |progress, _| await_cancel(progress));
        assert!(!outer.is_cancelled());
    }

    #[test]
    fn the_shorter_time_counts_only_once_the_pattern_is_large() {
        let outer = Progress::default();
        let patience = Patience { once_large: Duration::ZERO, ..Patience::for_limit(u64::MAX) };
        within(patience, &outer, |progress, large_since| {
            // Each count is passed on by another round of the timekeeper.
            for done in 1..=3 {
                progress.report(done);
                while outer.done() < done {
                    std::thread::yield_now();
                }
            }
            assert!(!progress.is_cancelled());
            large_since.get_or_init(Instant::now);
            await_cancel(progress);
        });
        assert!(!outer.is_cancelled());
    }
}
