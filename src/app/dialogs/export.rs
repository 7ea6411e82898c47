use strum::VariantArray;

use super::parts::{Number, draw_thumbnail};
use crate::app::action::{Action, Answer, Dialog, Outline};
use crate::app::context::Context;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::app::work::Work;
use crate::export::{self, ExportError, Extent, Motion, PictureKind, Plan, Request, Screenshot, Style};
use crate::paint::{Area, Canvas, Colour, Look, Point, Scene, Size, Theme};
use crate::text::counted;
use crate::ui::{Field, Form, LINE};

/// The choices for a picture. Each change plans it anew in the background, for the preview and the size.
pub(crate) struct Export {
    subject: Subject,
    kind: PictureKind,
    look: Look,
    caption: bool,
    size: Option<Size>,
    /// Whether the frames start from the last edit, not from the generation on the screen.
    is_from_start: bool,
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
    save: SavePicture,
}

/// Goes on with the picture and its preview.
type SavePicture = fn(&mut Context<'_>, Picture, &Canvas) -> Action;

/// What the dialog hands on to be saved.
#[derive(Clone)]
pub(crate) enum Picture {
    Cells(Box<Plan>, PictureKind),
    /// The window or the graph.
    Finished(Box<Screenshot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Pattern,
    View,
    Window,
    Selection,
    Graph,
}

const SUBJECTS: [(&str, Subject); 5] = [
    ("&Pattern", Subject::Pattern),
    ("&View", Subject::View),
    ("&Window", Subject::Window),
    ("Se&lection", Subject::Selection),
    ("Grap&h", Subject::Graph),
];
const KINDS: [(&str, PictureKind); 5] = [
    ("P&NG", PictureKind::Png),
    ("&GIF", PictureKind::Gif),
    ("&Frames", PictureKind::Frames),
    ("Strip", PictureKind::Strip),
    ("Wor&ksheet", PictureKind::Worksheet),
];
const SIZES: [(&str, Option<Size>); 4] = [
    ("To fit", None),
    ("16:9, large", Some(Size::new(1920, 1080))),
    ("16:9, small", Some(Size::new(1280, 720))),
    ("Square", Some(Size::new(1080, 1080))),
];
const PANE: Area = Area::new(212, 0, 372, 196);
const CONTROLS_WIDTH: i32 = 200;

impl Subject {
    fn applies(self, work: &Work) -> bool {
        match self {
            Subject::Selection => work.document.selection().is_some(),
            Subject::Graph => has_run(work),
            _ => true,
        }
    }
}

fn has_run(work: &Work) -> bool {
    work.document.timeline().furthest() > work.document.timeline().origin().generation
}

impl Export {
    /// With the choices of last time, but what the screen now shows.
    pub(crate) fn open(context: &mut Context<'_>, window: Screenshot, save: SavePicture) -> Action {
        let mut dialog = context.kept.take().unwrap_or_else(|| Export::new(save));
        dialog.subject = match (context.work.document.selection(), dialog.subject) {
            (Some(_), _) => Subject::Selection,
            (None, subject) if !subject.applies(context.work) => Subject::Pattern,
            (None, subject) => subject,
        };
        dialog.look = context.look();
        dialog.window = Some(window);
        dialog.plan(context);
        Action::dialog(dialog)
    }

    fn new(save: SavePicture) -> Export {
        let motion = Motion::default();
        Export {
            subject: Subject::Pattern,
            kind: PictureKind::Png,
            look: Look::default(),
            caption: false,
            size: None,
            is_from_start: false,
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
        let is_from_start = self.is_from_start && self.kind != PictureKind::Png;
        Ok(Request {
            scene: if is_from_start {
                Scene::new(document.timeline().origin().clone())
            } else {
                document.scene().clone()
            },
            info: document.info().clone(),
            title: export::title(document.info(), document.path()),
            extent,
            kind: self.kind,
            style: Style { cell: small(&self.cell)?, margin, size: self.size, look, caption, carry_world },
            motion,
            engine: context.work.engine,
        })
    }

    fn plan(&mut self, context: &mut Context<'_>) {
        let (room, kind) = (PANE.inset(1).size(), self.kind);
        (self.planning, self.wanted) = (None, false);
        match (self.window.as_ref().filter(|_| self.subject == Subject::Window), self.request(context)) {
            (Some(window), _) => {
                self.planned = Ok((Picture::Finished(Box::new(window.clone())), window.canvas.thumbnail(room)))
            }
            _ if self.subject == Subject::Graph => {
                let (chart, size, theme) = (context.work.chart(), self.size, self.look.theme);
                self.planning = Some(context.effects.compute(move |progress| {
                    let picture = chart.picture(size, theme, progress)?;
                    let preview = picture.canvas.thumbnail(room);
                    Ok::<_, ExportError>((Picture::Finished(Box::new(picture)), preview))
                }));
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

    /// Shows the choices that apply. Returns whether any changed.
    fn show_choices(&mut self, form: &mut Form<'_>, work: &Work) -> bool {
        let (mut changed, is_graph) = (false, self.subject == Subject::Graph);
        if !is_graph {
            form.text(Point::new(104, 0), "As", Colour::Blue);
            changed |= form.radio(Point::new(104, 16), &KINDS, &mut self.kind);
        }
        let chooser = |y: i32| Area::new(48, y, CONTROLS_WIDTH - 48, Field::HEIGHT);
        form.label(Point::new(0, 102), "Si&ze");
        changed |= form.chooser(chooser(102), &SIZES, &mut self.size);
        if is_graph || self.kind != PictureKind::Worksheet {
            form.label(Point::new(0, 122), "Th&eme");
            let themes = Vec::from_iter(Theme::VARIANTS.iter().map(|&theme| (theme.title(), theme)));
            changed |= form.chooser(chooser(122), &themes, &mut self.look.theme);
        }
        changed | (!is_graph && self.show_numbers(form) | self.show_ticks(form, work))
    }

    fn show_numbers(&mut self, form: &mut Form<'_>) -> bool {
        let numbers = [
            (true, "&Cell, pixels", &mut self.cell),
            (self.subject != Subject::View, "&Margin, cells", &mut self.margin),
            (self.kind != PictureKind::Png, "Num&ber of frames", &mut self.frames),
            (self.kind != PictureKind::Png, "Steps &a frame", &mut self.every),
            (self.kind == PictureKind::Gif, "F&rames a second", &mut self.rate),
        ];
        let (mut changed, mut at) = (false, Point::new(0, 142));
        for (_, label, number) in numbers.into_iter().filter(|(applies, ..)| *applies) {
            changed |= number.show(form, at, label, CONTROLS_WIDTH - 64, 64);
            at.y += 20;
        }
        changed
    }

    /// In two columns under the preview.
    fn show_ticks(&mut self, form: &mut Form<'_>, work: &Work) -> bool {
        let (mut changed, has_look) = (false, self.kind != PictureKind::Worksheet);
        let zoom = if let Ok((Picture::Cells(plan, _), _)) = &self.planned { Some(plan.zoom()) } else { None };
        let ticks = [
            (true, "Cap&tion", &mut self.caption),
            (has_look && zoom.is_none_or(|zoom| zoom.has_room_for_grid()), "Gr&id", &mut self.look.grid),
            (
                has_look && zoom.is_none_or(|zoom| zoom.has_room_for_counts()),
                "Wh&y: neighbour counts",
                &mut self.look.why,
            ),
            (self.kind != PictureKind::Png && has_run(work), "Fr&om what was drawn", &mut self.is_from_start),
        ];
        for ((_, label, ticked), index) in ticks.into_iter().zip(0..).filter(|((applies, ..), _)| *applies) {
            changed |= form.tick_box(
                Point::new(PANE.x + index / 2 * 112, PANE.bottom() + 4 + index % 2 * (LINE + 2)),
                label,
                ticked,
            );
        }
        changed
    }

    fn show_result(&self, form: &mut Form<'_>) {
        let dimensions = |size: Size| format!("{} x {} pixels", size.width, size.height);
        let (words, colour) = match &self.planned {
            _ if self.planning.is_some() => ("Working…".into(), Colour::Blue),
            Ok((Picture::Finished(window), _)) => (dimensions(window.size), Colour::Blue),
            Ok((Picture::Cells(plan, kind), _)) if *kind == PictureKind::Png || kind.is_strip() => {
                (dimensions(plan.size()), Colour::Blue)
            }
            Ok((Picture::Cells(plan, _), _)) => {
                (format!("{}\n{}", dimensions(plan.size()), counted(plan.frames(), "frame")), Colour::Blue)
            }
            Err(mistake) => return form.mistake(PANE.inset(24), Some(&sentence(mistake))),
        };
        let preview = self.planned.as_ref().ok().map(|(_, preview)| preview);
        form.picture(PANE, |canvas, area| draw_thumbnail(canvas, area, preview));
        form.paragraph(Area::new(PANE.x, PANE.bottom() + 40, 200, 2 * LINE), &words, colour);
    }

    fn finish(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        self.wanted = self.planning.is_some();
        match &self.planned {
            Ok((picture, preview)) if !self.wanted => Answer::apply((self.save)(context, picture.clone(), preview)),
            _ => Some(Answer::Redraw),
        }
    }
}

impl Dialog for Export {
    fn outline(&self) -> Outline {
        Outline::new("Export Picture", PANE.right(), 266, "A GIF of an oscillator, a spaceship or a gun loops")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.text(Point::new(0, 0), "Show the", Colour::Blue);
        let subjects = &Vec::from_iter(SUBJECTS.into_iter().filter(|(_, subject)| subject.applies(context.work)));
        let new_subject = form.radio(Point::new(0, 16), subjects, &mut self.subject);
        if new_subject | (self.subject != Subject::Window && self.show_choices(form, context.work)) {
            self.plan(context);
        }
        self.show_result(form);
        let possible = self.planning.is_some() || self.planned.is_ok();
        if form.buttons(&[("&Save...", possible), ("Cancel", true)])? == 0 {
            self.finish(context)
        } else {
            Some(Answer::Close)
        }
    }

    fn update(&mut self, context: &mut Context<'_>) -> Option<Answer> {
        self.planned = Task::finish(&mut self.planning)?;
        if self.wanted { self.finish(context) } else { Some(Answer::Redraw) }
    }

    fn awaits_a_result(&self) -> bool {
        self.wanted
    }

    fn put_away(&mut self) -> bool {
        (self.planning, self.planned, self.window) = (None, Err(String::new()), None);
        true
    }
}
