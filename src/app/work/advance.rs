//! The computing behind every new generation on the screen. The host runs it off the window's thread.

use crate::engine::{EngineError, EngineSettings, Simulation};
use crate::lab::{self, ConstantWatch, Ending};
use crate::paint::Scene;
use crate::progress::Progress;
use crate::text::grouped;
use crate::world::{Generation, World};

pub(crate) struct Advance {
    pub(super) from: Scene,
    pub(super) to: Generation,
    pub(super) stepping: Stepping,
    pub(super) engine: EngineSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stepping {
    /// Straight to the target.
    Skip,
    /// Straight to the target, ending the run if the pattern has died or become constant.
    UntilConstant,
    /// The last generations one at a time, so that the cells have their ages.
    WithAges,
    /// With ages and from a checkpoint, leaving closer checkpoints for the next step back.
    Replay,
}

/// Where an advance got to, even if it was cancelled or failed.
pub(crate) struct Frame {
    pub(super) scene: Scene,
    pub(super) checkpoints: Vec<World>,
    pub(super) edge_hit: Option<Generation>,
    /// Why the run can go no further: what became of the pattern, or what went wrong.
    pub(super) ending: Result<Option<String>, EngineError>,
}

impl Frame {
    fn new(scene: Scene) -> Frame {
        Frame { scene, checkpoints: Vec::new(), edge_hit: None, ending: Ok(None) }
    }
}

/// Keeps a simulation between advances, and loads it only when the world is not the one that it last gave out.
#[derive(Default)]
pub(crate) struct FrameMaker {
    simulation: Option<(EngineSettings, Simulation)>,
    holds: Option<World>,
    watch: ConstantWatch,
}

impl FrameMaker {
    pub(crate) fn run(&mut self, advance: Advance, progress: &Progress) -> Frame {
        let mut frame = Frame::new(advance.from.clone());
        if !progress.is_cancelled() {
            frame.ending = self.fill(&mut frame, &advance, progress);
        }
        frame
    }

    fn fill(
        &mut self,
        frame: &mut Frame,
        advance: &Advance,
        progress: &Progress,
    ) -> Result<Option<String>, EngineError> {
        let simulation = self.load(&advance.from.world, advance.engine)?;
        let outcome = match advance.stepping {
            Stepping::Skip | Stepping::UntilConstant => {
                let lead_in = frame.scene.lead_in_while_running(advance.to);
                simulation.advance_showing(advance.to, lead_in, progress, |world| frame.scene.show(world))
            }
            Stepping::WithAges => {
                simulation.advance_showing(advance.to, frame.scene.lead_in(advance.to), progress, |world| {
                    frame.scene.show(world)
                })
            }
            Stepping::Replay => replay(frame, advance.to, simulation, progress),
        };
        frame.edge_hit = simulation.edge_hit();
        self.holds = Some(frame.scene.world.clone());
        outcome?;
        if advance.stepping != Stepping::UntilConstant {
            return Ok(None);
        }
        let first = self.watch.constant_since(&advance.from.world, &frame.scene.world, advance.engine)?;
        Ok(first.map(|first| end_at(first, &mut frame.scene)))
    }

    fn load(&mut self, world: &World, engine: EngineSettings) -> Result<&mut Simulation, EngineError> {
        if self.simulation.as_ref().is_some_and(|(settings, _)| *settings != engine) {
            *self = FrameMaker::default();
        }
        let (_, simulation) = self.simulation.get_or_insert_with(|| (engine, Simulation::new(engine)));
        if self.holds.take().as_ref() != Some(world) {
            self.watch = ConstantWatch::default();
            simulation.load(world)?;
        }
        Ok(simulation)
    }
}

/// Sets the counter back to the first constant generation if the frame went past it, and returns the message.
fn end_at(first: Generation, scene: &mut Scene) -> String {
    if scene.world.generation.since(first) > 1 {
        *scene = Scene::new(World { generation: first, ..scene.world.clone() });
    }
    let what = if scene.world.pattern.is_empty() { "Died out at" } else { "Stopped: constant from" };
    format!("{what} generation {}", grouped(first.0))
}

/// Runs until the pattern has nothing new to show.
pub(super) fn run_to_end(world: &World, engine: EngineSettings, progress: &Progress) -> Result<Frame, EngineError> {
    let Ending { world, verdict, edge_hit } = lab::run_to_end(world, engine, progress)?;
    Ok(Frame { edge_hit, ending: Ok(verdict.map(|verdict| verdict.to_string())), ..Frame::new(Scene::new(world)) })
}

/// Stops for a checkpoint at ever shorter distances from the target, each a quarter of the last.
fn replay(
    frame: &mut Frame,
    target: Generation,
    simulation: &mut Simulation,
    progress: &Progress,
) -> Result<(), EngineError> {
    let way = target.since(frame.scene.world.generation);
    let depth = frame.scene.lead_in(target);
    let distances = (1..32).rev().map(|power| 1 << (2 * power));
    for distance in distances.filter(|distance| (depth as u64..way).contains(distance)) {
        simulation.advance_showing(Generation(target.0 - distance), 0, progress, |world| frame.scene.show(world))?;
        frame.checkpoints.push(frame.scene.world.clone());
    }
    simulation.advance_showing(target, depth, progress, |world| frame.scene.show(world))
}
