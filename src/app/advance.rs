//! The work behind every new generation on the screen. The host runs it off the window's thread.

use crate::engine::{EngineError, EngineKind, EngineSettings, Simulation};
use crate::lab::{self, Ending};
use crate::paint::Scene;
use crate::progress::Progress;
use crate::text::grouped;
use crate::world::{Generation, World};

pub(crate) struct Advance {
    pub(super) from: Scene,
    pub(super) to: Generation,
    pub(super) gait: Gait,
    pub(super) engine: EngineSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gait {
    /// In one stride.
    Skip,
    /// In one stride, ending the run if the pattern has died or become constant.
    Watch,
    /// So that the cells have their ages.
    Step,
    /// The same from a checkpoint, leaving closer ones for the next step back.
    Replay,
}

/// Where an advance got to, even if it was cancelled or failed.
pub(crate) struct Frame {
    pub(super) scene: Scene,
    pub(super) checkpoints: Vec<World>,
    pub(super) engine: Option<EngineKind>,
    pub(super) edge_hit: Option<Generation>,
    /// Why it can go no further: what became of the pattern, or what went wrong.
    pub(super) ending: Option<Result<String, EngineError>>,
}

impl Frame {
    fn new(scene: Scene) -> Frame {
        Frame { scene, checkpoints: Vec::new(), engine: None, edge_hit: None, ending: None }
    }
}

/// Keeps a simulation between advances, and loads it only when the world is not the one that it last gave out.
#[derive(Default)]
pub(crate) struct Runner {
    simulation: Option<(EngineSettings, Simulation)>,
    holds: Option<World>,
    /// Where the advance before this one began, in the same run.
    earlier: Option<World>,
    /// The pattern was seen to repeat without being constant, so it never will be.
    oscillates: bool,
}

impl Runner {
    pub(crate) fn run(&mut self, advance: Advance, progress: &Progress) -> Frame {
        let mut frame = Frame::new(advance.from.clone());
        if !progress.is_cancelled() {
            frame.ending = self.travel(&advance, &mut frame, progress).transpose();
        }
        frame
    }

    fn travel(
        &mut self,
        advance: &Advance,
        frame: &mut Frame,
        progress: &Progress,
    ) -> Result<Option<String>, EngineError> {
        let simulation = self.load(&advance.from.world, advance.engine)?;
        let outcome = match advance.gait {
            Gait::Skip | Gait::Watch => frame.scene.skip_to(advance.to, simulation, progress),
            Gait::Step => frame.scene.step_to(advance.to, simulation, progress),
            Gait::Replay => replay(frame, advance.to, simulation, progress),
        };
        (frame.engine, frame.edge_hit) = (Some(simulation.engine()), simulation.edge_hit());
        self.holds = Some(frame.scene.world.clone());
        outcome?;
        if advance.gait == Gait::Watch { self.notice_the_end(advance, frame) } else { Ok(None) }
    }

    fn load(&mut self, world: &World, engine: EngineSettings) -> Result<&mut Simulation, EngineError> {
        if self.simulation.as_ref().is_some_and(|(settings, _)| *settings != engine) {
            *self = Runner::default();
        }
        let (_, simulation) = self.simulation.get_or_insert_with(|| (engine, Simulation::new(engine)));
        if self.holds.take().as_ref() != Some(world) {
            (self.earlier, self.oscillates) = (None, false);
            simulation.load(world)?;
        }
        Ok(simulation)
    }

    /// If nothing changes any more, says since when, and takes the frame back there if the stride overshot.
    fn notice_the_end(&mut self, advance: &Advance, frame: &mut Frame) -> Result<Option<String>, EngineError> {
        let (before, now) = (&advance.from.world, &frame.scene.world);
        let earlier = self.earlier.replace(before.clone()).unwrap_or_else(|| before.clone());
        let unchanged = now.pattern == before.pattern && now.generation > before.generation;
        if self.oscillates || !unchanged && !now.pattern.is_empty() {
            return Ok(None);
        }
        let mut probe = Probe(Simulation::new(advance.engine));
        self.oscillates = !probe.is_constant(now)?;
        if self.oscillates {
            return Ok(None);
        }
        let first = probe.first_like(now, earlier)?;
        let when = grouped(first.0);
        let verdict = if now.pattern.is_empty() {
            format!("Died out at generation {when}")
        } else {
            format!("Stopped: constant from generation {when}")
        };
        if now.generation.since(first) > 1 {
            frame.scene = Scene::new(World { generation: first, ..now.clone() });
        }
        Ok(Some(verdict))
    }
}

/// Runs until the pattern has nothing new to show.
pub(super) fn auto(world: &World, engine: EngineSettings, progress: &Progress) -> Result<Frame, EngineError> {
    let Ending { world, verdict, edge_hit } = lab::auto(world, engine, progress)?;
    Ok(Frame { edge_hit, ending: verdict.map(|verdict| Ok(verdict.to_string())), ..Frame::new(Scene::new(world)) })
}

/// Stops at ever shorter distances from the target, each a quarter of the last.
fn replay(
    frame: &mut Frame,
    target: Generation,
    simulation: &mut Simulation,
    progress: &Progress,
) -> Result<(), EngineError> {
    let way = target.since(frame.scene.world.generation);
    for distance in (2..32).rev().map(|power| 1 << (2 * power)).filter(|&distance| distance < way) {
        frame.scene.skip_to(Generation(target.0 - distance), simulation, progress)?;
        frame.checkpoints.push(frame.scene.world.clone());
    }
    frame.scene.step_to(target, simulation, progress)
}

/// A second simulation, for questions that should not disturb the run. It heeds no cancel: that may only
/// mean that the frame is overdue, and no question costs more than the last two frames did.
struct Probe(Simulation);

impl Probe {
    fn advance(&mut self, world: &World, steps: u64) -> Result<World, EngineError> {
        self.0.load(world)?;
        self.0.advance_to(Generation(world.generation.0 + steps).min(Generation::MAX), &Progress::default())?;
        Ok(self.0.snapshot())
    }

    /// It takes two steps to tell, because a strobing rule has two tables.
    fn is_constant(&mut self, world: &World) -> Result<bool, EngineError> {
        Ok(self.advance(world, 1)?.pattern == world.pattern && self.advance(world, 2)?.pattern == world.pattern)
    }

    /// The first generation from `earlier` on that has the cells of the constant world `last`, by bisection.
    fn first_like(&mut self, last: &World, mut earlier: World) -> Result<Generation, EngineError> {
        let mut first = if earlier.pattern == last.pattern { earlier.generation } else { last.generation };
        while first.since(earlier.generation) > 1 {
            let middle = self.advance(&earlier, first.since(earlier.generation) / 2)?;
            if middle.pattern == last.pattern {
                first = middle.generation;
            } else {
                earlier = middle;
            }
        }
        Ok(first)
    }
}
