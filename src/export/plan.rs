//! Deciding what the frames of an export are, and making them.

use std::ops::ControlFlow;

use super::animation::Animation;
use super::composition::Composition;
use super::{ExportError, Extent, Motion, PictureKind, Request};
use crate::paint::{Canvas, Colour, Look, Scene, Size, Theme, Zoom, draw_scene};
use crate::progress::Progress;
use crate::world::{Generation, Info, Rect, World};

const USUAL_IN_STRIP: u32 = 4;
/// What a picture of nothing shows.
const EMPTY_VIEW: Rect = Rect::centred(12, 8);

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) request: Request,
    pub(super) animation: Animation,
    composition: Composition,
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
        if request.kind.is_strip() && *request.motion.frames.get_or_insert(USUAL_IN_STRIP) > Motion::MAX_IN_STRIP {
            return Err(ExportError::LongStrip);
        }
        if request.kind == PictureKind::Worksheet {
            request.style.look = Look { theme: Theme::BlackOnWhite, grid: true, why: false };
        }
        let mut animation = Animation::new(&request, progress)?;
        let length = request.motion.every.checked_mul(u64::from(animation.frames - 1));
        let last =
            length.and_then(|steps| animation.first.world.generation.after(steps)).ok_or(ExportError::TooLate)?;
        let cells = match (request.extent, animation.gun) {
            (Extent::View(area, _), _) | (_, Some((_, area))) => area,
            (Extent::Selection(area), _) if animation.cycle.is_none() => area,
            _ => animation.survey(&request, progress)?.unwrap_or(EMPTY_VIEW),
        };
        let stills = if request.kind.is_strip() { animation.take_stills(&request, progress)? } else { Vec::new() };
        let composition = Composition::new(&request, cells, last, stills)?;
        if let Some((period, _)) = animation.gun {
            animation.fill_with_shots(period, composition.viewport.visible(), &request, progress)?;
        }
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
        match &self.composition.strip {
            Some(strip) => strip.draw(&mut canvas, viewport.area, &self.request),
            None => draw_scene(&mut canvas, &viewport, scene, self.request.style.look),
        }
        let generation = Generation(self.request.scene.world.generation.0 + elapsed);
        self.composition.draw_caption(&mut canvas, &self.request, generation);
        DrawnFrame {
            canvas,
            world: &scene.world,
            shown: self.composition.strip.as_ref().map_or(viewport.visible(), |strip| strip.cells),
        }
    }
}
