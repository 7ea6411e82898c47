//! The generations that an export shows, and the camera that follows them.

use std::ops::ControlFlow;

use super::timing::{Holds, Timing};
use super::{ExportError, Extent, Motion, PictureKind, Request};
use crate::engine::{EngineSettings, Simulation};
use crate::lab::{self, Cycle};
use crate::paint::{Point, Recall, Scene, Viewport};
use crate::progress::Progress;
use crate::world::{Cell, Generation, Label, Rect};

/// A film loops a pattern that repeats within this many generations.
const LONGEST_LOOP: u64 = 2048;
/// The frames of a pattern that does not repeat.
const USUAL_LENGTH: u32 = 150;
/// A run that was watched for fewer frames makes too short a film, and gets the usual length.
const SHORTEST_WATCHED: u64 = 45;
/// The most frames that a film takes to reach its pause, or the end of what was watched.
const LONGEST_STORY: u64 = 900;
/// The frames that follow a pause.
const AFTER_PAUSE: u32 = 15;

/// The scenes of an export.
#[derive(Clone, Debug)]
pub(super) struct Animation {
    pub(super) first: Scene,
    pub(super) frames: u32,
    pub(super) timing: Timing,
    /// What the camera follows.
    pub(super) cycle: Option<Cycle>,
    /// If the pattern is a gun, its period and the cells around its body.
    pub(super) gun: Option<(u64, Rect)>,
}

/// Takes a scene on to `target`, with all of the past that its colours show there.
pub(crate) fn advance_for_a_picture(
    scene: &mut Scene,
    target: Generation,
    engine: EngineSettings,
    progress: &Progress,
) -> Result<(), ExportError> {
    if target <= scene.world.generation {
        return Ok(());
    }
    let mut simulation = Simulation::new(engine);
    simulation.load(&scene.world)?;
    // The lead-in is asked for twice, because a pattern that has grown very large on the way gets a shorter one.
    let near = Generation(target.0.saturating_sub(scene.lead_in_for_a_picture(target) as u64));
    simulation.advance_showing(near, 0, progress, |world| scene.show(world))?;
    simulation.advance_showing(target, scene.lead_in_for_a_picture(target), progress, |world| scene.show(world))?;
    if scene.world.generation == target { Ok(()) } else { Err(ExportError::Cancelled) }
}

/// Takes a scene, and the simulation that holds its world, on to the next frame.
pub(super) fn advance_a_frame(
    scene: &mut Scene,
    simulation: &mut Simulation,
    request: &Request,
    progress: &Progress,
) -> Result<(), ExportError> {
    let next = scene.world.generation.after(request.motion.every).ok_or(ExportError::TooLate)?;
    let lead_in = scene.lead_in_while_running(next);
    Ok(simulation.advance_showing(next, lead_in, &progress.for_a_part(), |world| scene.show(world))?)
}

/// The request's scene with the past that its theme shows, and only the cells that are to run.
fn first_scene(request: &Request, progress: &Progress) -> Result<Scene, ExportError> {
    let recall = request.style.look.theme.recall();
    let world = &request.scene.world;
    // Frames that skip generations have no ages, and the first should look like the others. Rings survive a skip.
    let skips = request.kind != PictureKind::Png && request.motion.every > 1 && recall != Recall::Births;
    let mut scene = match &request.replay_from {
        _ if skips => Scene::new(world.clone()),
        Some(earlier) => Scene::new(earlier.clone()).recalling(recall),
        None => request.scene.clone().recalling(recall),
    };
    advance_for_a_picture(&mut scene, world.generation, request.engine, &progress.for_a_part())?;
    if let Extent::Selection(area) = request.extent {
        scene.edit(scene.world.pattern.inside(area));
    }
    Ok(scene)
}

/// The number of frames from `start` to the end of what was watched, if that makes a film.
fn watched_length(start: Generation, motion: Motion) -> Option<u32> {
    let frames = motion.watched_to?.0.checked_sub(start.0)? / motion.every + 1;
    (frames >= SHORTEST_WATCHED).then_some(frames.min(LONGEST_STORY) as u32)
}

/// The number of the frame to pause on, if the film comes to it.
fn paused_frame(start: Generation, motion: Motion) -> Option<u32> {
    let distance = motion.pause?.0.checked_sub(start.0).filter(|distance| distance.is_multiple_of(motion.every))?;
    let index = distance / motion.every;
    (1..motion.frames.map_or(LONGEST_STORY, u64::from)).contains(&index).then_some(index as u32)
}

impl Animation {
    pub(super) fn new(request: &Request, progress: &Progress) -> Result<Animation, ExportError> {
        let first = first_scene(request, progress)?;
        let frames = match request.kind {
            PictureKind::Png => 1,
            _ => {
                request.motion.frames.or(watched_length(first.world.generation, request.motion)).unwrap_or(USUAL_LENGTH)
            }
        };
        let mut animation = Animation { first, frames, timing: Timing::new(request), cycle: None, gun: None };
        if request.kind.is_film() {
            animation.shape_film(request, progress)?;
        }
        Ok(animation)
    }

    /// Makes the film a loop, or one that pauses, or one with a beginning and an end.
    fn shape_film(&mut self, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let motion = request.motion;
        let world = self.first.world.clone();
        // A world that grows without end would make the longer search slow.
        let longest = if motion.watched_to.is_some() { self.frames.into() } else { LONGEST_LOOP };
        let is_view_fixed = matches!(request.extent, Extent::View(..));
        let cycle = lab::cycle(&world, longest, request.engine, &progress.for_a_part())?;
        if let Some(cycle) = cycle.filter(|cycle| !is_view_fixed || cycle.displacement == Cell::default()) {
            self.cycle = Some(cycle);
            return self.make_loop(cycle.period, request, progress);
        }
        if let Some(index) = paused_frame(world.generation, motion) {
            self.frames = motion.frames.unwrap_or(index + 1 + AFTER_PAUSE);
            self.timing.holds = Holds::FirstAnd(index);
            return Ok(());
        }
        if motion.frames.is_some() {
            return Ok(());
        }
        if let Some((period, body)) = lab::gun_body(&world, longest / 2, request.engine, &progress.for_a_part())? {
            // The room around the body shows a few of its shots.
            self.gun = Some((period, body.grown((body.width.max(body.height) / 3).max(12))));
            return self.make_loop(period, request, progress);
        }
        if request.kind == PictureKind::Mp4 || motion.watched_to.is_some() {
            self.timing.holds = Holds::FirstAndLast;
        }
        Ok(())
    }

    fn make_loop(&mut self, period: u64, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let motion = request.motion;
        let generations = self.period_with_colours(period);
        let closes = |&frames: &u32| (u64::from(frames) * (motion.every % generations)).is_multiple_of(generations);
        let once = (1..).find(closes).unwrap_or(1);
        // A player shows an MP4 only once, so it holds the loop several times.
        let whole = if request.kind == PictureKind::Mp4 { USUAL_LENGTH.next_multiple_of(once) } else { once };
        self.frames = motion.frames.unwrap_or(whole);
        // Whole periods go by first, so that the first frame has the colours that follow the last.
        if motion.every == 1 || self.first.ring_period().is_some() {
            self.skip(self.settling_time(period), request, progress)?;
        }
        Ok(())
    }

    /// The generations after which both the cells and their rings repeat, unless that makes too long a loop.
    fn period_with_colours(&self, period: u64) -> u64 {
        let rings = self.first.ring_period().unwrap_or(1);
        (period..=LONGEST_LOOP).step_by(period as usize).find(|length| length.is_multiple_of(rings)).unwrap_or(period)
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
            self.skip(self.settling_time(period), request, progress)?;
            if self.first.world.pattern.inside(shown) == before {
                break;
            }
            wait *= 2;
        }
        Ok(())
    }

    /// A whole number of periods after which the colours no longer depend on how the run began.
    fn settling_time(&self, period: u64) -> u64 {
        (self.first.lead_in(Generation::MAX) as u64).max(1).next_multiple_of(period)
    }

    fn skip(&mut self, generations: u64, request: &Request, progress: &Progress) -> Result<(), ExportError> {
        let target = self.first.world.generation.after(generations).ok_or(ExportError::TooLate)?;
        advance_for_a_picture(&mut self.first, target, request.engine, &progress.for_a_part())?;
        if request.motion.every > 1 && self.first.ring_period().is_none() {
            self.first = Scene::new(self.first.world.clone());
        }
        Ok(())
    }

    /// The labels of a frame, where the camera of the first frame sees them.
    pub(super) fn labels(&self, request: &Request, generation: Generation) -> Vec<Label> {
        if !request.style.labels {
            return Vec::new();
        }
        if self.cycle.is_none() && self.gun.is_none() {
            return request.info.labels(generation);
        }
        // In a loop they stand still beside the pattern, since they would otherwise jump at the seam.
        let start = request.scene.world.generation;
        let (travelled, _) = self.drift(self.first.world.generation.since(start), 1);
        request.info.labels(start).into_iter().map(|label| label.moved(travelled)).collect()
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
        let mut touched: Option<Rect> = None;
        let mut frames = self.frames;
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
        let mut scene = self.first.clone();
        let mut simulation = Simulation::new(request.engine);
        if self.frames > 1 {
            simulation.load(&scene.world)?;
        }
        for index in 0..self.frames {
            if index > 0 {
                advance_a_frame(&mut scene, &mut simulation, request, progress)?;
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
        let (columns, parts_across) = along(displacement.x);
        let (rows, parts_down) = along(displacement.y);
        (Cell::new(columns, rows), Point::new(parts_across, parts_down))
    }
}
