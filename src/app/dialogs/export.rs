use super::dialog::{Answer, Context, Dialog, Outline};
use super::parts::Number;
use crate::app::App;
use crate::app::effects::Task;
use crate::app::messages::sentence;
use crate::export::{self, ExportError, Extent, Medium, Motion, Plan, Request, Screenshot, Style};
use crate::paint::{Area, Canvas, Colour, Look, Point, Size, Theme};
use crate::text::counted;
use crate::ui::{Form, LINE};

/// The choices for a picture. Each change plans it anew in the background, for the preview and the size.
pub(crate) struct Export {
    subject: Subject,
    medium: Medium,
    look: Look,
    caption: bool,
    cell: Number,
    margin: Number,
    frames: Number,
    every: Number,
    rate: Number,
    window: Option<Screenshot>,
    planning: Option<Task<(Plan, Canvas)>>,
    planned: Result<(Plan, Canvas), String>,
    /// Save was pressed while the plan was still being made.
    wanted: bool,
    save: fn(&mut App, Plan, Medium),
    save_window: fn(&mut App, Screenshot),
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
const MEDIA: [(&str, Medium); 3] = [("P&NG", Medium::Png), ("&GIF", Medium::Gif), ("&Frames", Medium::Frames)];
const PANE: Area = Area::new(348, 0, 236, 160);

impl Export {
    /// With the choices of last time, but what the screen now shows.
    pub(crate) fn open(app: &mut App, save: fn(&mut App, Plan, Medium), save_window: fn(&mut App, Screenshot)) {
        let mut dialog = app.dialogs.take_kept().unwrap_or_else(|| Export::new(save, save_window));
        dialog.subject = match (app.work.document.selection(), dialog.subject) {
            (Some(_), _) => Subject::Selection,
            (None, Subject::Selection) => Subject::Pattern,
            (None, subject) => subject,
        };
        (dialog.look, dialog.window) = (app.dialogs_in_context().1.look(), Some(app.screenshot()));
        dialog.plan(&mut app.dialogs_in_context().1);
        app.open_dialog(dialog);
    }

    fn new(save: fn(&mut App, Plan, Medium), save_window: fn(&mut App, Screenshot)) -> Export {
        let motion = Motion::default();
        Export {
            subject: Subject::Pattern,
            medium: Medium::Png,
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
            save_window,
        }
    }

    fn request(&self, context: &Context<'_>) -> Result<Request, String> {
        let (document, small) =
            (&context.work.document, |number: &Number| number.optional().map(|value| value.map(|value| value as u32)));
        let extent = match (self.subject, document.selection()) {
            (Subject::View, _) => {
                Extent::View(context.work.view.viewport().visible(), Some(context.work.view.viewport().zoom()))
            }
            (Subject::Selection, Some(selection)) => Extent::Selection(selection),
            _ => Extent::Pattern,
        };
        let (look, caption, carry_world) = (self.look, self.caption, context.preferences.settings.pattern_in_pictures);
        let style = Style { cell: small(&self.cell)?, margin: small(&self.margin)?, look, caption, carry_world };
        let motion = match self.medium {
            Medium::Png => Motion::default(),
            _ => Motion { frames: small(&self.frames)?, every: self.every.value()?, rate: self.rate.value()? as u32 },
        };
        Ok(Request {
            scene: document.scene().clone(),
            info: document.info().clone(),
            title: export::title(document.info(), context.work.document.path()),
            extent,
            medium: self.medium,
            style,
            motion,
            engine: context.work.engine,
        })
    }

    fn plan(&mut self, context: &mut Context<'_>) {
        (self.planning, self.wanted) = (None, false);
        match self.request(context) {
            Ok(request) => {
                self.planning = Some(context.effects.compute(move |progress| {
                    let plan = Plan::new(request, progress)?;
                    Ok::<_, ExportError>((plan.clone(), plan.preview(PANE.inset(1).size())))
                }));
            }
            Err(mistake) => self.planned = Err(mistake),
        }
    }

    /// Returns whether any changed.
    fn show_choices(&mut self, form: &mut Form<'_>) -> bool {
        form.text(Point::new(112, 0), "As", Colour::Blue);
        let mut changed = form.radio(Point::new(112, 17), &MEDIA, &mut self.medium);
        form.text(Point::new(196, 0), "Theme", Colour::Blue);
        changed |=
            form.radio(Point::new(196, 17), &Theme::ALL.map(|theme| (theme.title(), theme)), &mut self.look.theme);
        changed |= self.cell.show(form, Point::new(0, 104), "&Cell, pixels", 124, 56);
        changed |= self.margin.show(form, Point::new(0, 124), "&Margin, cells", 124, 56);
        changed |= form.tick_box(Point::new(196, 105), "Gr&id", &mut self.look.grid);
        changed |= form.tick_box(Point::new(272, 105), "Wh&y", &mut self.look.why);
        changed |= form.tick_box(Point::new(196, 125), "Cap&tion", &mut self.caption);
        if self.medium != Medium::Png {
            changed |= self.frames.show(form, Point::new(0, 154), "Num&ber of frames", 188, 88);
            changed |= self.every.show(form, Point::new(0, 174), "G&enerations a frame", 188, 88);
        }
        if self.medium == Medium::Gif {
            changed |= self.rate.show(form, Point::new(0, 194), "F&rames a second", 188, 88);
        }
        changed
    }

    fn show_result(&self, form: &mut Form<'_>) {
        let dimensions = |size: Size| format!("{} x {} pixels", size.width, size.height);
        let (picture, words) = match (&self.planned, self.window.as_ref().filter(|_| self.subject == Subject::Window)) {
            (_, Some(window)) => (Some(&window.canvas), Ok(dimensions(window.size))),
            (planned, _) if self.planning.is_some() => {
                (planned.as_ref().ok().map(|(_, picture)| picture), Ok("Working…".into()))
            }
            (Ok((plan, picture)), _) if self.medium == Medium::Png => (Some(picture), Ok(dimensions(plan.size()))),
            (Ok((plan, picture)), _) => {
                (Some(picture), Ok(format!("{}\n{}", dimensions(plan.size()), counted(plan.frames(), "frame"))))
            }
            (Err(mistake), _) => (None, Err(sentence(mistake))),
        };
        form.picture(PANE, |canvas, area| {
            canvas.dither(area, Colour::DarkGrey);
            if let Some(picture) = picture {
                canvas.paste(area.centred(shrunk(picture.size(), area.size())), picture);
            }
        });
        let (words, colour) = words.map_or_else(|mistake| (mistake, Colour::Red), |words| (words, Colour::Blue));
        form.paragraph(Area { y: PANE.bottom() + 6, height: 4 * LINE, ..PANE }, &words, colour);
    }

    fn finish(&mut self) -> Option<Answer> {
        self.wanted = self.planning.is_some();
        match (&self.planned, self.subject, self.medium) {
            (_, Subject::Window, _) => {
                let (save, window) = (self.save_window, self.window.clone()?);
                Answer::apply(move |app| save(app, window))
            }
            (Ok((plan, _)), _, medium) if !self.wanted => {
                let (save, plan) = (self.save, plan.clone());
                Answer::apply(move |app| save(app, plan, medium))
            }
            _ => Some(Answer::Redraw),
        }
    }
}

/// The same shape, made to fit the room if it does not.
fn shrunk(size: Size, room: Size) -> Size {
    let scale =
        (f64::from(room.width) / f64::from(size.width)).min(f64::from(room.height) / f64::from(size.height)).min(1.0);
    let side = |side: i32| (f64::from(side) * scale).round().max(1.0) as i32;
    Size::new(side(size.width), side(size.height))
}

impl Dialog for Export {
    fn outline(&self) -> Outline {
        Outline::new("Export Picture", PANE.right(), 250, "A GIF of an oscillator or a spaceship loops")
    }

    fn show(&mut self, form: &mut Form<'_>, context: &mut Context<'_>) -> Option<Answer> {
        form.text(Point::new(0, 0), "Show the", Colour::Blue);
        let subjects = &SUBJECTS[..SUBJECTS.len() - usize::from(context.work.document.selection().is_none())];
        let new_subject = form.radio(Point::new(0, 17), subjects, &mut self.subject);
        if new_subject | (self.subject != Subject::Window && self.show_choices(form)) {
            self.plan(context);
        }
        self.show_result(form);
        let possible = self.subject == Subject::Window || self.planning.is_some() || self.planned.is_ok();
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
