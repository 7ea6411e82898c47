//! Deciding what the frames of an export are, and making them.

use std::ops::ControlFlow;

use super::composition::Composition;
use super::{ExportError, Extent, PictureKind, Request};
use crate::engine::Simulation;
use crate::lab::{self, Cycle};
use crate::paint::{Canvas, Colour, Point, Scene, Size, Viewport, Zoom, draw_scene};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Info, Rect, World};

/// A GIF loops a pattern that repeats within this many generations.
const LONGEST_LOOP: u64 = 2048;
/// The frames of a pattern that does not repeat.
const USUAL_LENGTH: u32 = 150;
/// What a picture of nothing shows.
const EMPTY_VIEW: Rect = Rect::centred(12, 8);

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) request: Request,
    animation: Animation,
    composition: Composition,
}

/// The scenes of an export.
#[derive(Clone, Debug)]
struct Animation {
    first: Scene,
    frames: u32,
    /// What the camera follows.
    cycle: Option<Cycle>,
}

/// One picture, and the part of the world that it may give away.
pub(super) struct DrawnFrame<'a> {
    pub(super) canvas: Canvas,
    world: &'a World,
    shown: Rect,
}

impl Plan {
    /// Runs the pattern once to find what must fit in the picture. `progress` is only watched for a cancel.
    pub(crate) fn new(mut request: Request, progress: &Progress) -> Result<Plan, ExportError> {
        if let Extent::Selection(area) = request.extent {
            request.scene.edit(request.scene.world.pattern.inside(area));
        }
        let mut animation = Animation::new(&request, progress)?;
        let length = request.motion.every.checked_mul(u64::from(animation.frames - 1));
        let last =
            length.and_then(|steps| animation.first.world.generation.after(steps)).ok_or(ExportError::TooLate)?;
        let cells = match request.extent {
            Extent::View(area, _) => area,
            Extent::Selection(area) if animation.cycle.is_none() => area,
            _ => animation.survey(&request, progress)?.unwrap_or(EMPTY_VIEW),
        };
        let composition = Composition::new(&request, cells, last)?;
        // In the window, cells that are too small for Why get the advice to zoom in, which has no place in a picture.
        request.style.look.why &= composition.viewport.zoom().has_room_for_counts();
        Ok(Plan { composition, request, animation })
    }

    pub(crate) fn size(&self) -> Size {
        self.composition.size
    }

    pub(crate) fn frames(&self) -> u32 {
        self.animation.frames
    }

    pub(crate) fn zoom(&self) -> Zoom {
        self.composition.viewport.zoom()
    }

    pub(crate) fn first_frame(&self) -> Canvas {
        self.frame(&self.animation.first).canvas
    }

    /// Hands over each frame with its number, and reports how many are done.
    pub(super) fn for_each_frame(
        &self,
        progress: &Progress,
        mut take: impl FnMut(u32, DrawnFrame<'_>) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        self.animation.play(&self.request, progress, |index, scene| {
            take(index, self.frame(scene))?;
            progress.report(u64::from(index) + 1);
            Ok(ControlFlow::Continue(()))
        })
    }

    /// What a frame's PNG holds beside its pixels. A part of the world gives away only what it shows.
    pub(super) fn embedded(&self, frame: &DrawnFrame<'_>) -> (World, Info) {
        match self.request.extent {
            Extent::Pattern => (frame.world.clone(), self.request.info.clone()),
            _ => (frame.world.with_pattern(frame.world.pattern.inside(frame.shown)), Info::default()),
        }
    }

    fn frame<'a>(&self, scene: &'a Scene) -> DrawnFrame<'a> {
        let elapsed = scene.world.generation.since(self.animation.first.world.generation);
        let viewport = self.animation.follow(self.composition.viewport, elapsed);
        let mut canvas = Canvas::new(self.size(), Colour::Black);
        draw_scene(&mut canvas, &viewport, scene, self.request.style.look);
        let generation = Generation(self.request.scene.world.generation.0 + elapsed);
        self.composition.draw_caption(&mut canvas, &self.request, generation);
        DrawnFrame { canvas, world: &scene.world, shown: viewport.visible() }
    }
}

impl Animation {
    fn new(request: &Request, progress: &Progress) -> Result<Animation, ExportError> {
        let Request { scene, motion, kind, .. } = request;
        // Frames that skip generations have no ages, and the first should look like the others.
        let skips = *kind != PictureKind::Png && motion.every > 1;
        let first = if skips {
            Scene::new(scene.world.clone())
        } else {
            scene.clone().with_depth(request.style.look.theme.depth())
        };
        let frames = if *kind == PictureKind::Png { 1 } else { motion.frames.unwrap_or(USUAL_LENGTH) };
        let mut animation = Animation { first, frames, cycle: None };
        if *kind == PictureKind::Gif {
            let cycle = lab::cycle(&scene.world, LONGEST_LOOP, request.engine, &progress.for_a_part())?;
            let fixed_view = matches!(request.extent, Extent::View(..));
            if let Some(cycle) = cycle.filter(|cycle| !fixed_view || cycle.displacement == Cell::default()) {
                animation.make_loop(cycle, request, progress)?;
            }
        }
        Ok(animation)
    }

    fn make_loop(&mut self, cycle: Cycle, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let motion = request.motion;
        let closes = |&frames: &u32| (u64::from(frames) * (motion.every % cycle.period)).is_multiple_of(cycle.period);
        self.frames = motion.frames.or_else(|| (1..).find(closes)).unwrap_or(1);
        self.cycle = Some(cycle);
        if motion.every == 1 {
            // Whole periods go by first, so that the first frame has the colours that follow the last.
            let depth = self.first.depth();
            let warm = self.first.world.generation.after((depth as u64).next_multiple_of(cycle.period));
            let mut simulation = Simulation::new(request.engine);
            simulation.load(&self.first.world)?;
            let warm = warm.ok_or(ExportError::TooLate)?;
            simulation.advance_showing(warm, depth, &progress.for_a_part(), |world| self.first.show(world))?;
        }
        Ok(())
    }

    /// The cells that the whole run touches, as the camera sees them. A run of no stated length ends soon after a death.
    fn survey(&mut self, request: &Request, progress: &Progress) -> Result<Option<Rect>, ExportError> {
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

    fn play(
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
                simulation.advance_showing(next, 0, &progress.for_a_part(), |world| scene.show(world))?;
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
    fn follow(&self, start: Viewport, elapsed: u64) -> Viewport {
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
