//! Deciding what the frames of an export are, and making them.

use std::ops::ControlFlow;
use std::time::Duration;

use super::animation::{Animation, advance_a_frame};
use super::composition::{Composition, PictureContents};
use super::{ExportError, Extent, Motion, PictureKind, Request};
use crate::engine::Simulation;
use crate::paint::{Canvas, Colour, Look, Scene, Size, Theme, Zoom, draw_labels, draw_scene};
use crate::progress::Progress;
use crate::world::{Generation, Info, Rect, World};

pub(super) const USUAL_IN_STRIP: u32 = 4;
/// What a picture of nothing shows.
pub(super) const EMPTY_VIEW: Rect = Rect::centred(12, 8);

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) request: Request,
    pub(super) animation: Animation,
    pub(super) composition: Composition,
}

/// One picture, and the part of the world that it may give away.
pub(super) struct DrawnFrame<'a> {
    pub(super) canvas: Canvas,
    world: &'a World,
    shown: Rect,
}

/// A place in the plan's frames, from which a preview can go on to the next.
#[derive(Clone)]
pub(crate) struct PreviewFrame {
    index: u32,
    scene: Scene,
}

impl Plan {
    /// Runs the pattern once to find what must fit in the picture. `progress` is only watched for a cancel.
    pub(crate) fn new(mut request: Request, progress: &Progress) -> Result<Plan, ExportError> {
        check(&request)?;
        apply_kind_and_extent(&mut request);
        let mut animation = Animation::new(&request, progress)?;
        let start = animation.first.world.generation;
        let length = request.motion.every.checked_mul(u64::from(animation.frames - 1));
        let last = length.and_then(|steps| start.after(steps)).ok_or(ExportError::TooLate)?;
        let cells = match (request.extent, animation.gun) {
            (Extent::View(area, _), _) | (_, Some((_, area))) => area,
            (Extent::Selection(area), _) if animation.cycle.is_none() => area,
            _ => animation.survey(&request, progress)?.unwrap_or(EMPTY_VIEW),
        };
        let labels = [start, last].map(|generation| animation.labels(&request, generation)).concat();
        let stills = if request.kind.is_strip() { animation.take_stills(&request, progress)? } else { Vec::new() };
        let composition = Composition::new(&request, &PictureContents { cells, labels, last, stills })?;
        if let Some((period, _)) = animation.gun {
            animation.fill_with_shots(period, composition.viewport.visible(), &request, progress)?;
        }
        // In the window, cells that are too small for Why get the advice to zoom in, which has no place in a picture.
        request.style.look.why &= composition.viewport.zoom().has_room_for_counts();
        Ok(Plan { composition, request, animation })
    }

    pub(crate) fn kind(&self) -> PictureKind {
        self.request.kind
    }

    /// In the file's pixels.
    pub(crate) fn size(&self) -> Size {
        self.composition.size.times(self.composition.scale)
    }

    pub(crate) fn frames(&self) -> u32 {
        self.animation.frames
    }

    /// How long a film plays.
    pub(crate) fn duration(&self) -> Duration {
        self.animation.timing.duration_of((0..self.frames()).map(|index| self.ticks(index)).sum())
    }

    /// In the file's pixels.
    pub(crate) fn zoom(&self) -> Zoom {
        let zoom = self.composition.viewport.zoom();
        if self.composition.scale == 1 { zoom } else { Zoom::magnified(zoom.pixels() * self.composition.scale) }
    }

    pub(crate) fn first_preview_frame(&self) -> PreviewFrame {
        PreviewFrame { index: 0, scene: self.animation.first.clone() }
    }

    /// After the last frame comes the first again.
    pub(crate) fn preview_frame_after(
        &self,
        frame: PreviewFrame,
        progress: &Progress,
    ) -> Result<PreviewFrame, ExportError> {
        let PreviewFrame { index, mut scene } = frame;
        if index + 1 >= self.frames() {
            return Ok(self.first_preview_frame());
        }
        let mut simulation = Simulation::new(self.request.engine);
        simulation.load(&scene.world)?;
        advance_a_frame(&mut scene, &mut simulation, &self.request, progress)?;
        Ok(PreviewFrame { index: index + 1, scene })
    }

    /// The frame as the file has it, before any magnification.
    pub(crate) fn draw(&self, frame: &PreviewFrame) -> Canvas {
        self.frame(&frame.scene).canvas
    }

    pub(crate) fn time_on_screen(&self, frame: &PreviewFrame) -> Duration {
        self.animation.timing.duration_of(self.ticks(frame.index))
    }

    pub(super) fn ticks(&self, index: u32) -> u32 {
        self.animation.timing.ticks(index, self.frames())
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

    /// A frame's pixels at the size of the file, in reading order.
    pub(super) fn magnified<P: Copy + Default>(&self, canvas: &Canvas, pixel: impl Fn(Colour) -> P) -> Vec<P> {
        let Size { width, height } = self.size();
        let mut pixels = vec![P::default(); width as usize * height as usize];
        canvas.magnify_rows(0..canvas.size().height, self.composition.scale, &mut pixels, width, pixel);
        pixels
    }

    /// What a frame's PNG holds beside its pixels. A part of the world gives away only what it shows.
    pub(super) fn embedded(&self, frame: &DrawnFrame<'_>) -> (World, Info) {
        match self.request.extent {
            Extent::Pattern => (frame.world.clone(), self.request.info.clone()),
            _ => (frame.world.with_pattern(frame.world.pattern.inside(frame.shown)), Info::default()),
        }
    }

    fn frame<'a>(&self, scene: &'a Scene) -> DrawnFrame<'a> {
        let Plan { request, animation, composition } = self;
        let elapsed = scene.world.generation.since(animation.first.world.generation);
        let viewport = animation.follow(composition.viewport, elapsed);
        let mut canvas = Canvas::new(composition.size, Colour::Black);
        let label = |canvas: &mut Canvas, viewport: &_, generation| {
            let labels = animation.labels(request, generation);
            draw_labels(canvas, viewport, &labels, request.style.look.theme, composition.label_scale());
        };
        let shown = if let Some(strip) = &composition.strip {
            strip.draw(&mut canvas, viewport.area, request, label);
            strip.cells
        } else {
            draw_scene(&mut canvas, &viewport, scene, request.style.look);
            label(&mut canvas, &composition.viewport, scene.world.generation);
            viewport.visible()
        };
        composition.draw_caption(&mut canvas, request, Generation(request.scene.world.generation.0 + elapsed));
        DrawnFrame { canvas, world: &scene.world, shown }
    }
}

/// Refuses what can be refused before the pattern is run.
fn check(request: &Request) -> Result<(), ExportError> {
    let Motion { frames, rate, .. } = request.motion;
    let has_odd_side = request.style.size.is_some_and(|size| size.width % 2 == 1 || size.height % 2 == 1);
    match request.kind {
        kind if kind.is_strip() && frames > Some(Motion::MAX_IN_STRIP) => Err(ExportError::LongStrip),
        PictureKind::Gif if rate > Some(Motion::MAX_GIF_RATE) => Err(ExportError::FastGif),
        PictureKind::Mp4 if has_odd_side => Err(ExportError::OddSize),
        PictureKind::Mp4 if request.ffmpeg.is_none() => Err(ExportError::NoFfmpeg),
        _ => Ok(()),
    }
}

/// Sets the choices that follow from the kind of picture and from what it shows.
fn apply_kind_and_extent(request: &mut Request) {
    if let Extent::Selection(area) = request.extent {
        request.info.remove_labels(request.scene.world.generation, |label| !area.contains(label.at));
    }
    if request.kind.is_strip() {
        request.motion.frames.get_or_insert(USUAL_IN_STRIP);
    }
    if request.kind == PictureKind::Worksheet {
        request.style.look = Look { theme: Theme::BlackOnWhite, grid: false, why: false };
        // A label would cover squares that the pupil has to read or fill in.
        request.style.labels = false;
    }
    request.style.fill &= request.style.size.is_some() && !request.kind.is_strip();
}
