use strum::VariantArray;

use super::dialog::{Answer, Context, Dialog, Outline};
use super::parts::{Number, draw_thumbnail};
use crate::app::App;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::export::{self, ExportError, Extent, Motion, PictureKind, Plan, Request, Screenshot, Style};
use crate::paint::{Area, Canvas, Colour, Look, Point, Size, Theme};
use crate::text::counted;
use crate::ui::{Field, Form, LINE};

/// The choices for a picture. Each change plans it anew in the background, for the preview and the size.
pub(crate) struct Export {
    subject: Subject,
    kind: PictureKind,
    look: Look,
    caption: bool,
    cell: Number,
    margin: Number,
    frames: Number,
    every: Number,
    rate: Number,
    /// The window as it was before the dialog covered it.
    window: Option<Screenshot>,
    planning: Option<Task<(Picture, Canvas)>>,
    /// The picture with its preview, or what is wrong with the choices.
    planned: Result<(Picture, Canvas), String>,
    /// Save was pressed while the plan was still being made.
    wanted: bool,
    save: fn(&mut App, Picture, &Canvas),
}

/// What the dialog hands on to be saved.
#[derive(Clone)]
pub(crate) enum Picture {
    Cells(Box<Plan>, PictureKind),
    Window(Box<Screenshot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Pattern,
    View,
    Window,
    Selection,
}

const SUBJECTS: [(&str, Subject); 4] = [
    ("&Pattern", Subject::Pattern),
    ("&View", Subject::View),
    ("&Window", Subject::Window),
    ("Se&lection", Subject::Selection),
];
const KINDS: [(&str, PictureKind); 3] =
    [("P&NG", PictureKind::Png), ("&GIF", PictureKind::Gif), ("&Frames", PictureKind::Frames)];
const PANE: Area = Area::new(212, 0, 372, 232);
const CONTROLS_WIDTH: i32 = 200;

impl Export {
    /// With the choices of last time, but what the screen now shows.
    pub(crate) fn open(app: &mut App, save: fn(&mut App, Picture, &Canvas)) {
        let mut dialog = app.dialogs.take_kept().unwrap_or_else(|| Export::new(save));
        dialog.subject = match (app.work.document.selection(), dialog.subject) {
            (Some(_), _) => Subject::Selection,
            (None, Subject::Selection) => Subject::Pattern,
            (None, subject) => subject,
        };
        (dialog.look, dialog.window) = (app.dialogs_in_context().1.look(), Some(app.screenshot()));
        dialog.plan(&mut app.dialogs_in_context().1);
        app.open_dialog(dialog);
    }

    fn new(save: fn(&mut App, Picture, &Canvas)) -> Export {
        let motion = Motion::default();
        Export {
            subject: Subject::Pattern,
            kind: PictureKind::Png,
            look: Look::default(),
            caption: false,
            cell: Number::new("The cell size", 1..=Style::MAX_CELL.into(), "auto"),
            margin: Number::new("The margin", 0..=Style::MAX_MARGIN.into(), "auto"),
            frames: Number::new("The number of frames", 1..=Motion::MAX_FRAMES.into(), "auto"),
            every: Number::new("The step", 1..=1 << 40, motion.every),
            rate: Number::new("The rate", 1..=Motion::MAX_RATE.into(), motion.rate),
            window: None,
            planning: None,
            planned: Err(String::new()),
            wanted: false,
            save,
        }
    }

    /// A field that is hidden has no say.
    fn request(&self, context: &Context<'_>) -> Result<Request, String> {
        let (document, viewport) = (&context.work.document, context.work.view.viewport());
        let small = |number: &Number| number.optional().map(|value| value.map(|value| value as u32));
        let (extent, margin) = match (self.subject, document.selection()) {
            (Subject::View, _) => (Extent::View(viewport.visible(), Some(viewport.zoom())), None),
            (Subject::Selection, Some(selection)) => (Extent::Selection(selection), small(&self.margin)?),
            _ => (Extent::Pattern, small(&self.margin)?),
        };
        let (look, caption, carry_world) = (self.look, self.caption, context.preferences.settings.pattern_in_pictures);
        let mut motion = Motion::default();
        if self.kind != PictureKind::Png {
            (motion.frames, motion.every) = (small(&self.frames)?, self.every.value()?);
        }
        if self.kind == PictureKind::Gif {
            motion.rate = self.rate.value()? as u32;
        }
        Ok(Request {
            scene: document.scene().clone(),
            info: document.info().clone(),
            title: export::title(document.info(), document.path()),
            extent,
            kind: self.kind,
            style: Style { cell: small(&self.cell)?, margin, look, caption, carry_world },
            motion,
            engine: context.work.engine,
        })
    }

    fn plan(&mut self, context: &mut Context<'_>) {
        let (room, kind) = (PANE.inset(1).size(), self.kind);
        (self.planning, self.wanted) = (None, false);
        match (self.window.as_ref().filter(|_| self.subject == Subject::Window), self.request(context)) {
            (Some(window), _) => {
                self.planned = Ok((Picture::Window(Box::new(window.clone())), window.canvas.thumbnail(room)))
            }
            (None, Err(mistake)) => self.planned = Err(mistake),
            (None, Ok(request)) => {
                self.planning = Some(context.effects.compute(move |progress| {
                    let plan = Plan::new(request, progress)?;
                    let preview = plan.first_frame().thumbnail(room);
                    Ok::<_, ExportError>((Picture::Cells(Box::new(plan), kind), preview))
                }));
            }
        }
    }

    /// Shows the choices that apply, one under the other. Returns whether any changed.
    fn show_choices(&mut self, form: &mut Form<'_>) -> bool {
        form.text(Point::new(116, 0), "As", Colour::Blue);
        let mut changed = form.radio(Point::new(116, 16), &KINDS, &mut self.kind);
        form.label(Point::new(0, 82), "Th&eme");
        let themes = Vec::from_iter(Theme::VARIANTS.iter().map(|&theme| (theme.title(), theme)));
        changed |= form.chooser(Area::new(48, 82, CONTROLS_WIDTH - 48, Field::HEIGHT), &themes, &mut self.look.theme);
        let numbers = [
            (true, "&Cell, pixels", &mut self.cell),
            (self.subject != Subject::View, "&Margin, cells", &mut self.margin),
            (self.kind != PictureKind::Png, "Num&ber of frames", &mut self.frames),
            (self.kind != PictureKind::Png, "Steps &a frame", &mut self.every),
            (self.kind == PictureKind::Gif, "F&rames a second", &mut self.rate),
        ];
        let mut at = Point::new(0, 102);
        for (_, label, number) in numbers.into_iter().filter(|(applies, ..)| *applies) {
            changed |= number.show(form, at, label, CONTROLS_WIDTH - 64, 64);
            at.y += 20;
        }
        let zoom = if let Ok((Picture::Cells(plan, _), _)) = &self.planned { Some(plan.zoom()) } else { None };
        let ticks = [
            (true, "Cap&tion", &mut self.caption),
            (zoom.is_none_or(|zoom| zoom.has_room_for_grid()), "Gr&id", &mut self.look.grid),
            (zoom.is_none_or(|zoom| zoom.has_room_for_counts()), "Wh&y: neighbour counts", &mut self.look.why),
        ];
        for (_, label, ticked) in ticks.into_iter().filter(|(applies, ..)| *applies) {
            changed |= form.tick_box(at + Point::new(0, 2), label, ticked);
            at.y += LINE + 2;
        }
        changed
    }

    fn show_result(&self, form: &mut Form<'_>) {
        let dimensions = |size: Size| format!("{} x {} pixels", size.width, size.height);
        let (words, colour) = match &self.planned {
            _ if self.planning.is_some() => ("Working…".into(), Colour::Blue),
            Ok((Picture::Window(window), _)) => (dimensions(window.size), Colour::Blue),
            Ok((Picture::Cells(plan, PictureKind::Png), _)) => (dimensions(plan.size()), Colour::Blue),
            Ok((Picture::Cells(plan, _), _)) => {
                (format!("{}\n{}", dimensions(plan.size()), counted(plan.frames(), "frame")), Colour::Blue)
            }
            Err(mistake) => return form.mistake(PANE.inset(24), Some(&sentence(mistake))),
        };
        let preview = self.planned.as_ref().ok().map(|(_, preview)| preview);
        form.picture(PANE, |canvas, area| draw_thumbnail(canvas, area, preview));
        form.paragraph(Area::new(PANE.x, PANE.bottom() + 4, 200, 2 * LINE), &words, colour);
    }

    fn finish(&mut self) -> Option<Answer> {
        self.wanted = self.planning.is_some();
        let (save, planned) = (self.save, self.planned.clone().ok().filter(|_| !self.wanted));
        planned
            .map_or(Some(Answer::Redraw), |(picture, preview)| Answer::apply(move |app| save(app, picture, &preview)))
    }
}

impl Dialog for Export {
    fn outline(&self) -> Outline {
        Outline::new("Export Picture", PANE.right(), 266, "A GIF of an oscillator or a spaceship loops")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.text(Point::new(0, 0), "Show the", Colour::Blue);
        let subjects = &SUBJECTS[..SUBJECTS.len() - usize::from(context.work.document.selection().is_none())];
        let new_subject = form.radio(Point::new(0, 16), subjects, &mut self.subject);
        if new_subject | (self.subject != Subject::Window && self.show_choices(form)) {
            self.plan(context);
        }
        self.show_result(form);
        let possible = self.planning.is_some() || self.planned.is_ok();
        if form.buttons(&[("&Save...", possible), ("Cancel", true)])? == 0 {
            self.finish()
        } else {
            Some(Answer::Close)
        }
    }

    fn update(&mut self, _: &mut Context<'_>) -> Option<Answer> {
        self.planned = Task::finish(&mut self.planning)?;
        if self.wanted { self.finish() } else { Some(Answer::Redraw) }
    }

    fn awaits_a_result(&self) -> bool {
        self.wanted
    }

    fn put_away(&mut self) -> bool {
        (self.planning, self.planned, self.window) = (None, Err(String::new()), None);
        true
    }
}
