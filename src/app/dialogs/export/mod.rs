//! The Export Picture dialog. Each change of a choice plans the picture anew in the background, for its preview.

mod choices;
mod preview;
mod request;

use std::sync::Arc;

use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::{Effect, Task};
use crate::app::messages::sentence;
use crate::export::{ExportError, Ffmpeg, PictureKind, Plan, Screenshot, Worksheet};
use crate::paint::{Area, Canvas, Colour, Point, Size};
use crate::progress::Progress;
use crate::text::counted;
use crate::ui::{Form, LINE};
use choices::{Choices, Subject};
use preview::PicturePreview;

const PANE: Area = Area::new(212, 0, 372, 196);

pub(crate) struct Export {
    choices: Choices,
    /// Whether the preview shows a part of the picture pixel for pixel, and not all of it.
    is_close_up: bool,
    /// The window as it was before the dialog covered it.
    window: Option<Screenshot>,
    ffmpeg: Option<Ffmpeg>,
    finding_ffmpeg: Option<Task<Option<Ffmpeg>>>,
    planning: Option<Task<PicturePreview>>,
    /// What the last plan came to. It stays on show while the next is being made.
    planned: Planned,
    /// Save was pressed while the plan was still being made.
    is_save_wanted: bool,
    save: SavePicture,
}

enum Planned {
    Nothing,
    Ready(Box<PicturePreview>),
    Mistake(String),
    NoFfmpeg,
}

/// Goes on with the picture and its preview.
type SavePicture = fn(&mut Context<'_>, Picture, &Canvas) -> Action;

/// What the dialog hands on to be saved.
#[derive(Clone)]
pub(crate) enum Picture {
    Cells(Arc<Plan>),
    Worksheet(Box<Worksheet>),
    /// The window or the graph.
    Finished(Box<Screenshot>),
}

impl Export {
    /// With the choices of last time, but what the screen now shows.
    pub(crate) fn open(context: &mut Context<'_>, window: Screenshot, save: SavePicture) -> Action {
        let mut dialog = context.kept.take().unwrap_or_else(|| Export::new(save));
        dialog.choices.follow_the_screen(context);
        dialog.is_close_up = dialog.choices.pdf_paper().is_some();
        dialog.window = Some(window);
        dialog.plan(context);
        Action::dialog(dialog)
    }

    fn new(save: SavePicture) -> Export {
        Export {
            choices: Choices::new(),
            is_close_up: false,
            window: None,
            ffmpeg: None,
            finding_ffmpeg: None,
            planning: None,
            planned: Planned::Nothing,
            is_save_wanted: false,
            save,
        }
    }

    fn is_working(&self) -> bool {
        self.planning.is_some() || self.finding_ffmpeg.is_some()
    }

    fn stop_working(&mut self) {
        self.planning = None;
        self.finding_ffmpeg = None;
        self.is_save_wanted = false;
    }

    fn plan(&mut self, context: &mut Context<'_>) {
        self.stop_working();
        match (self.choices.subject, self.window.clone()) {
            (Subject::Window, Some(window)) => self.prepare(context, |_| Ok(Picture::Finished(Box::new(window)))),
            (Subject::Graph, _) => {
                let chart = context.work.chart();
                let size = self.choices.size;
                let theme = self.choices.look.theme;
                self.prepare(context, move |progress| {
                    Ok(Picture::Finished(Box::new(chart.picture(size, theme, progress)?)))
                });
            }
            _ if self.choices.kind == PictureKind::Mp4 && self.ffmpeg.is_none() => {
                self.finding_ffmpeg = Some(context.effects.ask(Effect::FindFfmpeg));
            }
            _ => self.plan_cells(context),
        }
    }

    fn plan_cells(&mut self, context: &mut Context<'_>) {
        match (self.choices.request(context, self.ffmpeg.clone()), self.choices.pdf_paper()) {
            (Err(mistake), _) => self.planned = Planned::Mistake(mistake),
            (Ok(request), Some(paper)) => self.prepare(context, move |progress| {
                Ok(Picture::Worksheet(Box::new(Worksheet::new(&request, paper, progress)?)))
            }),
            (Ok(request), None) => {
                self.prepare(context, |progress| Ok(Picture::Cells(Arc::new(Plan::new(request, progress)?))));
            }
        }
    }

    /// Makes the picture and its preview in the background.
    fn prepare(
        &mut self,
        context: &mut Context<'_>,
        make: impl FnOnce(&Progress) -> Result<Picture, ExportError> + Send + 'static,
    ) {
        self.planning = Some(context.effects.compute(|progress| make(progress).map(PicturePreview::new)));
    }

    /// Takes in what the background has finished. Returns whether there was anything.
    fn receive(&mut self, context: &mut Context<'_>) -> bool {
        if let Some(found) = Task::finish(&mut self.finding_ffmpeg) {
            self.ffmpeg = found.unwrap_or_default();
            match self.ffmpeg {
                Some(_) => self.plan_cells(context),
                None => self.planned = Planned::NoFfmpeg,
            }
        } else if let Some(outcome) = Task::finish(&mut self.planning) {
            self.planned = outcome.map_or_else(Planned::Mistake, |preview| Planned::Ready(Box::new(preview)));
        } else {
            return false;
        }
        true
    }

    /// Returns whether a choice was changed.
    fn show_choices(&mut self, form: &mut Form<'_>, context: &Context<'_>) -> bool {
        let zoom = if let Planned::Ready(preview) = &self.planned { preview.zoom() } else { None };
        let was_pdf = self.choices.pdf_paper().is_some();
        let is_changed = self.choices.show(form, context.work, zoom);
        let is_pdf = self.choices.pdf_paper().is_some();
        // The words of a whole page are too small to read.
        if is_pdf != was_pdf {
            self.is_close_up = is_pdf;
        }
        is_changed
    }

    fn show_result(&mut self, form: &mut Form<'_>) {
        let mut words = if self.is_working() { Some("Working…".into()) } else { None };
        match &mut self.planned {
            Planned::Nothing => form.picture(PANE, |_, _| {}),
            Planned::Ready(preview) => {
                form.tick_box(Point::new(PANE.right() - 92, PANE.bottom() + 4), "Close &up", &mut self.is_close_up);
                preview.show(form, self.is_close_up);
                words.get_or_insert_with(|| measures(&preview.picture));
            }
            Planned::Mistake(mistake) => form.mistake(PANE.inset(24), Some(&sentence(mistake))),
            Planned::NoFfmpeg => {
                let advice = format!(
                    "An MP4 needs the free program ffmpeg.\n\n{}\n\nA GIF needs nothing more.",
                    Ffmpeg::how_to_get()
                );
                form.paragraph(PANE.inset(24), &advice, Colour::Black);
            }
        }
        form.paragraph(Area::new(PANE.x, PANE.bottom() + 40, 208, 2 * LINE), &words.unwrap_or_default(), Colour::Blue);
    }

    fn finish(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        self.is_save_wanted = self.is_working();
        match &self.planned {
            Planned::Ready(preview) if !self.is_save_wanted => {
                Answer::apply((self.save)(context, preview.picture.clone(), preview.thumbnail()))
            }
            _ => Some(Answer::Redraw),
        }
    }
}

/// The size of the file's picture, and the length of a film.
fn measures(picture: &Picture) -> String {
    let in_pixels = |size: Size| format!("{} x {} pixels", size.width, size.height);
    match picture {
        Picture::Finished(window) => in_pixels(window.size),
        Picture::Worksheet(_) => "2 pages: the answers are on the second".into(),
        Picture::Cells(plan) if plan.kind().is_film() => {
            let seconds = plan.duration().as_secs_f64();
            format!("{}\n{}, {seconds:.1} s", in_pixels(plan.size()), counted(plan.frames(), "frame"))
        }
        Picture::Cells(plan) if plan.kind() == PictureKind::Frames => {
            format!("{}\n{}", in_pixels(plan.size()), counted(plan.frames(), "frame"))
        }
        Picture::Cells(plan) => in_pixels(plan.size()),
    }
}

impl Dialog for Export {
    fn outline(&self) -> Outline {
        let hint = if self.is_close_up { "Drag the preview to see the rest" } else { self.choices.hint() };
        Outline::new("Export Picture", PANE.right(), 266, hint)
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        if self.show_choices(form, context) {
            self.plan(context);
        }
        self.show_result(form);
        let offers_gif = matches!(self.planned, Planned::NoFfmpeg) && !self.is_working();
        let can_save = self.is_working() || matches!(self.planned, Planned::Ready(_));
        let first = if offers_gif { ("&Save a GIF...", true) } else { ("&Save...", can_save) };
        if form.buttons(&[first, ("Cancel", true)])? == 1 {
            return Some(Answer::Close);
        }
        if offers_gif {
            self.choices.kind = PictureKind::Gif;
            self.plan(context);
        }
        self.finish(context)
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        if self.receive(context) {
            return if self.is_save_wanted { self.finish(context) } else { Some(Answer::Redraw) };
        }
        let is_working = self.is_working();
        let Planned::Ready(preview) = &mut self.planned else { return None };
        (!is_working && preview.play(context)).then_some(Answer::Redraw)
    }

    fn awaits_a_result(&self) -> bool {
        self.is_save_wanted
    }

    fn put_away(&mut self) -> bool {
        self.stop_working();
        self.planned = Planned::Nothing;
        self.window = None;
        self.ffmpeg = None;
        true
    }
}
