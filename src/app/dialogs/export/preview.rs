//! The preview of an export. It is drawn by the code that draws the file, and a film plays in it as the file will.

use std::time::Duration;

use super::{PANE, Picture};
use crate::app::context::Context;
use crate::app::dialogs::parts::draw_thumbnail;
use crate::app::effects::Task;
use crate::export::{ExportError, Plan, PreviewFrame};
use crate::paint::{Canvas, Point, Zoom};
use crate::ui::{Form, Pan};

pub(super) struct PicturePreview {
    pub(super) picture: Picture,
    drawn: Drawn,
    pan: Pan,
    /// When the frame on show has had its time; `None` until it first shows.
    due: Option<Duration>,
    next: Option<Task<Drawn>>,
}

struct Drawn {
    full: Canvas,
    thumbnail: Canvas,
    /// Which frame of a plan it is.
    frame: Option<PreviewFrame>,
}

impl Drawn {
    fn new(full: Canvas) -> Drawn {
        Drawn { thumbnail: full.thumbnail(PANE.inset(1).size()), full, frame: None }
    }

    fn of_frame(plan: &Plan, frame: PreviewFrame) -> Drawn {
        let drawn = Drawn::new(plan.draw(&frame));
        Drawn { frame: Some(frame), ..drawn }
    }
}

impl PicturePreview {
    pub(super) fn new(picture: Picture) -> PicturePreview {
        let mut pan = Pan::default();
        let drawn = match &picture {
            Picture::Cells(plan) => Drawn::of_frame(plan, plan.first_preview_frame()),
            Picture::Finished(screenshot) => Drawn::new(screenshot.canvas.clone()),
            Picture::Worksheet(sheet) => {
                pan = Pan::starting_at(sheet.start_of_text() - Point::new(1, 1));
                Drawn::new(sheet.preview())
            }
        };
        PicturePreview { picture, drawn, pan, due: None, next: None }
    }

    pub(super) fn thumbnail(&self) -> &Canvas {
        &self.drawn.thumbnail
    }

    /// How large the file's cells are, if it is a picture of cells.
    pub(super) fn zoom(&self) -> Option<Zoom> {
        if let Picture::Cells(plan) = &self.picture { Some(plan.zoom()) } else { None }
    }

    pub(super) fn show(&mut self, form: &mut Form<'_>, is_close_up: bool) {
        if is_close_up {
            form.panned_picture(PANE, &self.drawn.full, &mut self.pan);
        } else {
            form.picture(PANE, |canvas, area| draw_thumbnail(canvas, area, Some(&self.drawn.thumbnail)));
        }
    }

    /// Draws a film's next frame in the background, and shows it when it is due. Returns whether it did.
    pub(super) fn play(&mut self, context: &mut Context<'_>) -> bool {
        let Picture::Cells(plan) = &self.picture else { return false };
        let Some(frame) = &self.drawn.frame else { return false };
        let Some(due) = self.due else {
            self.due = Some(context.now + plan.time_on_screen(frame));
            if plan.frames() > 1 {
                let plan = plan.clone();
                let frame = frame.clone();
                self.next = Some(context.effects.compute(move |progress| {
                    Ok::<_, ExportError>(Drawn::of_frame(&plan, plan.preview_frame_after(frame, progress)?))
                }));
            }
            return false;
        };
        if context.now < due {
            return false;
        }
        // After an error the preview stands still. Saving meets the same error, and reports it.
        let Some(Ok(drawn)) = Task::finish(&mut self.next) else { return false };
        self.drawn = drawn;
        self.due = None;
        self.play(context);
        true
    }
}
