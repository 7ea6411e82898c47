//! Telling what a pattern is.

use std::fmt;
use std::sync::Arc;

use super::behaviour::{Behaviour, Classifier, Emission, Halt, Purpose, Replayer};
use super::motion::Cycle;
use super::objects::{
    Ash, CensusRow, ObjectType, OrbitCache, census, census_on_board, has_apgcodes, has_census, name_of_world,
};
use super::shape::Shape;
use super::{Figures, Growth, Kind};
use crate::engine::{EngineError, EngineSettings, SmallEngine, StateCell, check_world};
use crate::lab::cells::cell_list;
use crate::progress::Progress;
use crate::world::{Board, Cell, Topology, World};

/// The generations after which Identify gives up, unless it is told otherwise.
pub(crate) const DEFAULT_LIMIT: u64 = 100_000;
/// The work that the census of an answer may take. Without it the answer still stands.
const CENSUS_WORK: u64 = 20_000_000_000;

/// What [`identify`] found. It displays as one short sentence, like `Spaceship, c/4 diagonal, period 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    kind: Kind,
    apgcode: Option<String>,
    name: Option<&'static str>,
    census: Vec<CensusRow>,
    settled: Option<World>,
    figures: Option<Figures>,
    products: Vec<CensusRow>,
    /// In how many evenly spaced parts the products of a period come.
    pub(super) parts: u64,
    growth: Option<Growth>,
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

    /// The objects of the settled world, commonest first. Empty with B0, walls or triangular cells.
    pub fn census(&self) -> &[CensusRow] {
        &self.census
    }

    /// The world at the first generation of its final state, if it has one.
    pub fn settled_world(&self) -> Option<&World> {
        self.settled.as_ref()
    }

    /// The figures of a still life, oscillator or spaceship, unless its phases hold more than ten million cells in all.
    pub fn figures(&self) -> Option<&Figures> {
        self.figures.as_ref()
    }

    /// What a gun, rake or puffer sends out or leaves in one period, commonest first.
    pub fn emits(&self) -> &[CensusRow] {
        &self.products
    }

    /// How the population of an unknown pattern has grown, if it has done so steadily.
    pub fn growth(&self) -> Option<Growth> {
        self.growth
    }

    fn bare(kind: Kind) -> Identity {
        Identity {
            kind,
            apgcode: None,
            name: None,
            census: Vec::new(),
            settled: None,
            figures: None,
            products: Vec::new(),
            parts: 1,
            growth: None,
        }
    }

    fn of(behaviour: Behaviour, start: &World, settings: EngineSettings, progress: &Progress) -> Identity {
        let engine = SmallEngine::for_world(start, &progress.with_work_limit(CENSUS_WORK));
        let mut orbits = has_census(&start.rule).then(|| OrbitCache::new(engine));
        let mut figures = None;
        let (kind, whole, rows, end) = match behaviour {
            Behaviour::Grows(emission) => return Identity::of_emitter(emission, start),
            Behaviour::Dies(end) if start.pattern.is_empty() => (Kind::Empty, None, None, end),
            Behaviour::Dies(end) => (Kind::Dies { lifespan: end.generation }, None, None, end),
            Behaviour::Repeats(end, _) if end.without_marks().pattern.is_empty() => {
                (Kind::Dies { lifespan: end.generation }, None, None, end)
            }
            Behaviour::HasEscapees(end, ash, age) => {
                (Kind::settles_as(&end), None, orbits.and_then(|mut orbits| census(&ash, age, &mut orbits)), end)
            }
            Behaviour::Repeats(end, cycle) => {
                let rows = orbits.as_mut().and_then(|orbits| periodic_census(&end, cycle, settings, orbits));
                if end.generation == start.generation {
                    let whole = orbits.and_then(|mut orbits| type_of_whole(&end, cycle, &mut orbits));
                    figures = Figures::of(&end, cycle, Replayer::new(settings, progress));
                    (Kind::periodic(cycle), whole, rows, end)
                } else {
                    (Kind::settles_as(&end), None, rows, end)
                }
            }
        };
        let (apgcode, name) = whole.map_or((None, None), |whole| (whole.apgcode.clone(), whole.name));
        Identity {
            apgcode,
            name,
            census: rows.unwrap_or_default(),
            settled: Some(end),
            figures,
            ..Identity::bare(kind)
        }
    }

    fn of_emitter(Emission { cycle, from, products, parts }: Emission, start: &World) -> Identity {
        let Cycle { period, displacement } = cycle;
        let from = (from > start.generation).then_some(from);
        let kind = if cycle.moves() { Kind::Puffer { period, displacement, from } } else { Kind::Gun { period, from } };
        Identity { products, parts, ..Identity::bare(kind) }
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
/// is also the answer when memory runs out, or the work that the limit allows. Work is counted and not timed, so the
/// answer is the same on every machine. A large pattern that grows quadratically is given up sooner.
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
    let world = &world.without_idle_marks();
    let mut classifier = Classifier::new(world, Purpose::Identify { limit }, settings.for_long_run(world), progress);
    let outcome = classifier.run();
    let generations = classifier.generation().since(world.generation).min(limit);
    let growth = classifier.measured_growth();
    // The census should not have to share the memory with the engine.
    drop(classifier);
    let found = match outcome {
        Err(Halt::Failed(error)) if !matches!(error, EngineError::OutOfMemory { .. }) => return Err(error),
        outcome => outcome.ok().flatten().map(|behaviour| Identity::of(behaviour, world, settings, progress)),
    };
    let unknown = || Identity { growth, ..Identity::bare(Kind::Unknown { generations }) };
    // A cancel may have cut the census short.
    let identity = found.filter(|_| !progress.is_cancelled()).unwrap_or_else(unknown);
    Ok(Identity { name: identity.name.or_else(|| name_of_world(world)), ..identity })
}

fn periodic_census(
    world: &World,
    cycle: Cycle,
    settings: EngineSettings,
    orbits: &mut OrbitCache<StateCell>,
) -> Option<Vec<CensusRow>> {
    if world.board != Board::INFINITE && (!cycle.moves() || world.board.topology() == Topology::TORUS) {
        const LONGEST_TRACE: u64 = 1000;
        let trace = || Replayer::new(settings, &orbits.engine.progress).trace(world, cycle.period).ok();
        let marks = (!cycle.moves() && cycle.period <= LONGEST_TRACE).then(trace).flatten();
        return census_on_board(world, cycle, marks.as_ref(), orbits);
    }
    // Such a ship builds itself anew, and tracing it would take longer than its proof did and find no objects.
    if cycle.moves() && cycle.period > Ash::LONGEST_WINDOW {
        return None;
    }
    // A ship's sparks may outlast its period.
    let window = cycle.period.saturating_mul(4).clamp(32, Ash::LONGEST_WINDOW);
    census(&Ash::of_cells(&cell_list(&world.pattern)?, window, orbits)?, 0, orbits)
}

/// `None` if the pattern can have no apgcode, or needs the board's edges to do what it does.
fn type_of_whole(world: &World, cycle: Cycle, orbits: &mut OrbitCache<StateCell>) -> Option<Arc<ObjectType>> {
    if !has_apgcodes(&world.rule) || cycle.period > Ash::LONGEST_WINDOW {
        return None;
    }
    let orbit = orbits.place(cell_list(&Shape::anywhere(world).pattern)?, cycle.period)?.orbit;
    (orbit.cycle == cycle).then(|| orbit.object_type(&orbits.engine))?.cloned()
}
