//! Turning the dialog's choices into a request for a picture. A choice that is hidden has no say.

use super::choices::{Choices, Subject};
use crate::app::context::Context;
use crate::app::dialogs::parts::Number;
use crate::app::work::Work;
use crate::export::{self, Extent, Ffmpeg, Motion, PictureKind, Request, Style};
use crate::paint::Scene;
use crate::world::{Generation, World};

/// A film of a world has that world's speed, up to this many frames a second.
const FASTEST_WORLD: u64 = 30;

impl Choices {
    /// The request, or what is wrong with a field.
    pub(super) fn request(&self, context: &Context<'_>, ffmpeg: Option<Ffmpeg>) -> Result<Request, String> {
        let work = context.work;
        let document = &work.document;
        let is_from_start = self.is_from_start && self.kind != PictureKind::Png;
        let scene =
            if is_from_start { Scene::new(document.timeline().origin().clone()) } else { document.scene().clone() };
        let is_pdf = self.pdf_paper().is_some();
        Ok(Request {
            scene,
            replay_from: if is_from_start { None } else { self.replay_from(context) },
            info: document.info().clone(),
            title: if is_pdf { self.title.text() } else { export::title(document.info(), document.path()) },
            extent: self.extent(work),
            kind: self.kind,
            style: self.style(context)?,
            motion: self.motion(work, is_from_start)?,
            engine: work.engine,
            ffmpeg,
        })
    }

    fn extent(&self, work: &Work) -> Extent {
        let viewport = work.view.viewport();
        match (self.subject, work.document.selection()) {
            (Subject::View, _) => Extent::View(viewport.visible(), Some(viewport.zoom())),
            (Subject::Selection, Some(selection)) => Extent::Selection(selection),
            _ => Extent::Pattern,
        }
    }

    fn style(&self, context: &Context<'_>) -> Result<Style, String> {
        let shown = self.shown_numbers();
        Ok(Style {
            cell: value_if(shown.cell, &self.cell)?,
            margin: value_if(shown.margin, &self.margin)?,
            size: self.size,
            fill: self.fill && self.can_fill(),
            look: self.look,
            caption: self.caption,
            labels: context.work.shows_labels,
            carry_world: context.preferences.settings.pattern_in_pictures,
        })
    }

    fn motion(&self, work: &Work, is_from_start: bool) -> Result<Motion, String> {
        let shown = self.shown_numbers();
        let worlds_rate = work.showcase().map(|world| world.generations_a_second.min(FASTEST_WORLD) as u32);
        Ok(Motion {
            frames: value_if(shown.frames, &self.frames)?,
            every: if shown.frames { self.every.value()? } else { 1 },
            rate: value_if(shown.rate, &self.rate)?.or(worlds_rate),
            // Cells that were changed, or taken to another world, no longer become what the pause is for.
            pause: work
                .document
                .info()
                .stop_generation()
                .filter(|_| !work.document.is_hand_made() && worlds_rate.is_none()),
            watched_to: is_from_start.then_some(work.world().generation),
        })
    }

    /// Where to replay from, if the board lacks some of the past that the chosen theme shows.
    fn replay_from(&self, context: &Context<'_>) -> Option<World> {
        let document = &context.work.document;
        let world = document.world();
        let recall = self.look.theme.recall();
        // In the board's own theme a picture has the board's colours, even where those are too old to be exact.
        let depth = match self.look.theme == context.look().theme {
            true => recall.lead_in(world, world.generation),
            false => recall.lead_in_for_a_picture(world, world.generation),
        };
        let needed = world.generation.since(document.timeline().origin().generation).min(depth as u64);
        let is_lacking = (document.scene().remembered(recall) as u64) < needed;
        is_lacking.then(|| document.timeline().before(Generation(world.generation.0 - needed)).clone())
    }
}

/// `None` if the field is hidden or says `auto`.
fn value_if(is_shown: bool, number: &Number) -> Result<Option<u32>, String> {
    Ok(if is_shown { number.optional()?.map(|value| value as u32) } else { None })
}
