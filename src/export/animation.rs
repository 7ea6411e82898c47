//! The generations that an export shows, and the camera that follows them.

use std::ops::ControlFlow;

use super::{ExportError, Extent, PictureKind, Request};
use crate::engine::Simulation;
use crate::lab::{self, Cycle};
use crate::paint::{Point, Recall, Scene, Viewport};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Rect};

/// A GIF loops a pattern that repeats within this many generations.
const LONGEST_LOOP: u64 = 2048;
/// The frames of a pattern that does not repeat.
const USUAL_LENGTH: u32 = 150;

/// The scenes of an export.
#[derive(Clone, Debug)]
pub(super) struct Animation {
    pub(super) first: Scene,
    pub(super) frames: u32,
    /// What the camera follows.
    pub(super) cycle: Option<Cycle>,
    /// If the pattern is a gun, its period and the cells around its body.
    pub(super) gun: Option<(u64, Rect)>,
}

impl Animation {
    pub(super) fn new(request: &Request, progress: &Progress) -> Result<Animation, ExportError> {
        let Request { scene, motion, kind, .. } = request;
        // Frames that skip generations have no ages, and the first should look like the others. Births last.
        let recall = request.style.look.theme.recall();
        let skips = *kind != PictureKind::Png && motion.every > 1 && recall != Recall::Births;
        let first = if skips { Scene::new(scene.world.clone()) } else { scene.clone().recalling(recall) };
        let frames = if *kind == PictureKind::Png { 1 } else { motion.frames.unwrap_or(USUAL_LENGTH) };
        let mut animation = Animation { first, frames, cycle: None, gun: None };
        if *kind == PictureKind::Gif {
            let cycle = lab::cycle(&scene.world, LONGEST_LOOP, request.engine, &progress.for_a_part())?;
            let fixed_view = matches!(request.extent, Extent::View(..));
            if let Some(cycle) = cycle.filter(|cycle| !fixed_view || cycle.displacement == Cell::default()) {
                animation.cycle = Some(cycle);
                animation.make_loop(cycle.period, request, progress)?;
            } else if motion.frames.is_none()
                && let Some((period, body)) =
                    lab::gun_body(&scene.world, LONGEST_LOOP / 2, request.engine, &progress.for_a_part())?
            {
                // The room around the body shows a few of its shots.
                animation.gun = Some((period, body.grown((body.width.max(body.height) / 3).max(12))));
                animation.make_loop(period, request, progress)?;
            }
        }
        Ok(animation)
    }

    fn make_loop(&mut self, period: u64, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let motion = request.motion;
        let closes = |&frames: &u32| (u64::from(frames) * (motion.every % period)).is_multiple_of(period);
        self.frames = motion.frames.or_else(|| (1..).find(closes)).unwrap_or(1);
        // Whole periods go by first, so that the first frame has the colours that follow the last.
        if motion.every == 1 {
            self.skip(self.settling_time().next_multiple_of(period), request, progress)
        } else {
            Ok(())
        }
    }

    /// Lets whole periods go by until a gun's shots have reached the edge of the picture, so that the loop has no seam.
    pub(super) fn fill_with_shots(
        &mut self,
        period: u64,
        shown: Rect,
        request: &Request,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        // The commonest shot, a glider, takes 4 generations a cell. Slower ones get twice as long again and again.
        let mut wait = (4 * shown.width.max(shown.height).min(1 << 20) as u64).next_multiple_of(period);
        for _ in 0..8 {
            self.skip(wait, request, progress)?;
            let before = self.first.world.pattern.inside(shown);
            self.skip((self.settling_time() + 1).next_multiple_of(period), request, progress)?;
            if self.first.world.pattern.inside(shown) == before {
                break;
            }
            wait *= 2;
        }
        Ok(())
    }

    /// The generations after which ages and trails no longer depend on how the run began.
    fn settling_time(&self) -> u64 {
        self.first.lead_in(Generation::MAX) as u64
    }

    fn skip(&mut self, generations: u64, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let target = self.first.world.generation.after(generations).ok_or(ExportError::TooLate)?;
        let mut simulation = Simulation::new(request.engine);
        let depth = match request.motion.every {
            1 => self.first.lead_in(target),
            _ => self.first.lead_in_while_running(target),
        };
        simulation.load(&self.first.world)?;
        Ok(simulation.advance_showing(target, depth, &progress.for_a_part(), |world| self.first.show(world))?)
    }

    /// Returns all the scenes, for a strip, which is one frame.
    pub(super) fn take_stills(&mut self, request: &Request, progress: &Progress) -> Result<Vec<Scene>, ExportError> {
        let mut stills = Vec::new();
        self.play(request, progress, |_, scene| {
            stills.push(scene.clone());
            Ok(ControlFlow::Continue(()))
        })?;
        self.frames = 1;
        Ok(stills)
    }

    /// The cells that the whole run touches, as the camera sees them. A run of no stated length ends soon after a death.
    pub(super) fn survey(&mut self, request: &Request, progress: &Progress) -> Result<Option<Rect>, ExportError> {
        const AFTER_DEATH: u32 = 5;
        let (mut touched, mut frames) = (None::<Rect>, self.frames);
        self.play(request, progress, |index, scene| {
            let Some(bounds) = scene.world.pattern.bounds() else {
                frames = request.motion.frames.unwrap_or(frames.min(index + AFTER_DEATH));
                return Ok(ControlFlow::Break(()));
            };
            let (drift, fraction) = self.drift(scene.world.generation.since(self.first.world.generation), 1 << 20);
            let between = Cell::new(fraction.x.signum().into(), fraction.y.signum().into());
            let seen = bounds.moved(-drift).union(bounds.moved(-drift - between));
            touched = Some(touched.map_or(seen, |touched| touched.union(seen)));
            Ok(ControlFlow::Continue(()))
        })?;
        self.frames = frames;
        Ok(touched)
    }

    pub(super) fn play(
        &self,
        request: &Request,
        progress: &Progress,
        mut visit: impl FnMut(u32, &Scene) -> Result<ControlFlow<()>, ExportError>,
    ) -> Result<(), ExportError> {
        let (mut scene, mut simulation) = (self.first.clone(), Simulation::new(request.engine));
        if self.frames > 1 {
            simulation.load(&scene.world)?;
        }
        for index in 0..self.frames {
            if index > 0 {
                let next = Generation(scene.world.generation.0 + request.motion.every);
                let lead_in = scene.lead_in_while_running(next);
                simulation.advance_showing(next, lead_in, &progress.for_a_part(), |world| scene.show(world))?;
            }
            if progress.is_cancelled() {
                return Err(ExportError::Cancelled);
            }
            if visit(index, &scene)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The camera glides by pixels, so that a spaceship does not jerk.
    pub(super) fn follow(&self, start: Viewport, elapsed: u64) -> Viewport {
        let (cells, pixels) = self.drift(elapsed, start.zoom().pixels());
        let mut viewport = start.moved(cells);
        viewport.pan(pixels);
        viewport
    }

    /// How far the pattern has travelled: whole cells, and further parts of which a cell has `parts`.
    fn drift(&self, elapsed: u64, parts: i32) -> (Cell, Point) {
        let Some(Cycle { period, displacement, .. }) = self.cycle else { return Default::default() };
        let along = |distance: i64| {
            let travelled = i128::from(distance) * i128::from(elapsed) * i128::from(parts) / i128::from(period);
            (travelled.div_euclid(parts.into()) as i64, travelled.rem_euclid(parts.into()) as i32)
        };
        let (x, y) = (along(displacement.x), along(displacement.y));
        (Cell::new(x.0, y.0), Point::new(x.1, y.1))
    }
}
