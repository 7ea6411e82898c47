//! The choices of the Export Picture dialog, and their widgets. Only those that apply are shown.

use strum::VariantArray;

use super::PANE;
use crate::app::context::Context;
use crate::app::dialogs::parts::Number;
use crate::app::work::Work;
use crate::export::{self, Motion, Paper, PictureKind, Style};
use crate::paint::{Area, Colour, Look, Point, Size, Theme, Zoom};
use crate::ui::{Field, Form, LINE};

pub(super) struct Choices {
    pub(super) subject: Subject,
    pub(super) kind: PictureKind,
    pub(super) look: Look,
    pub(super) caption: bool,
    pub(super) size: Option<Size>,
    pub(super) fill: bool,
    /// The paper of a worksheet; `None` for a PNG of it.
    paper: Option<Paper>,
    /// The title of a worksheet on paper.
    pub(super) title: Field,
    /// Whether the frames start from the last edit, not from the generation on the screen.
    pub(super) is_from_start: bool,
    /// Whether the fields below show.
    shows_details: bool,
    pub(super) cell: Number,
    pub(super) margin: Number,
    pub(super) frames: Number,
    pub(super) every: Number,
    pub(super) rate: Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Pattern,
    View,
    Window,
    Selection,
    Graph,
}

/// Which of the fields for numbers show.
pub(super) struct ShownNumbers {
    pub(super) cell: bool,
    pub(super) margin: bool,
    /// The number of frames, and the steps from one to the next.
    pub(super) frames: bool,
    pub(super) rate: bool,
}

const SUBJECTS: [(&str, Subject); 5] = [
    ("&Pattern", Subject::Pattern),
    ("&View", Subject::View),
    ("&Window", Subject::Window),
    ("Se&lection", Subject::Selection),
    ("Grap&h", Subject::Graph),
];
const KINDS: [(&str, PictureKind); 6] = [
    ("P&NG", PictureKind::Png),
    ("&GIF", PictureKind::Gif),
    ("MP&4 film", PictureKind::Mp4),
    ("&Frames", PictureKind::Frames),
    ("Strip", PictureKind::Strip),
    ("Wor&ksheet", PictureKind::Worksheet),
];
const PAPERS: [(&str, Option<Paper>); 3] =
    [("A4 PDF", Some(Paper::A4)), ("Letter PDF", Some(Paper::Letter)), ("PNG picture", None)];
const CONTROLS_WIDTH: i32 = 200;
/// The rows under the two columns of radio buttons.
const FIRST_ROW: i32 = 112;
const ROW: i32 = 19;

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

/// Writes the label of a row, and returns the place of its widget.
fn labelled_row(form: &mut Form<'_>, row: i32, label: &str) -> Area {
    let y = FIRST_ROW + row * ROW;
    form.label(Point::new(0, y), label);
    Area::new(48, y, CONTROLS_WIDTH - 48, Field::HEIGHT)
}

impl Choices {
    pub(super) fn new() -> Choices {
        Choices {
            subject: Subject::Pattern,
            kind: PictureKind::Png,
            look: Look::default(),
            caption: false,
            size: None,
            fill: false,
            paper: Some(Paper::default()),
            title: Field::default(),
            is_from_start: false,
            shows_details: false,
            cell: Number::new("The cell size", 1..=Style::MAX_CELL.into(), "auto"),
            margin: Number::new("The margin", 0..=Style::MAX_MARGIN.into(), "auto"),
            frames: Number::new("The number of frames", 1..=Motion::MAX_FRAMES.into(), "auto"),
            every: Number::new("The step", 1..=1 << 40, Motion::default().every),
            rate: Number::new("The rate", 1..=Motion::MAX_RATE.into(), "auto"),
        }
    }

    /// Takes the subject, the look and the title from what the screen now shows.
    pub(super) fn follow_the_screen(&mut self, context: &Context<'_>) {
        let work = context.work;
        let document = &work.document;
        if document.selection().is_some() {
            self.subject = Subject::Selection;
        } else if !self.subject.applies(work) {
            self.subject = Subject::Pattern;
        }
        self.look = context.look();
        self.title = Field::new(export::title(document.info(), document.path()));
        // A drawing, a world and a secret message are each worth seeing from their beginning.
        let has_story =
            document.is_hand_made() || work.showcase().is_some() || document.info().stop_generation().is_some();
        self.is_from_start = has_story && has_run(work);
    }

    fn is_of_cells(&self) -> bool {
        !matches!(self.subject, Subject::Window | Subject::Graph)
    }

    fn is_worksheet(&self) -> bool {
        self.is_of_cells() && self.kind == PictureKind::Worksheet
    }

    /// The paper, if a worksheet is to be a PDF.
    pub(super) fn pdf_paper(&self) -> Option<Paper> {
        self.paper.filter(|_| self.is_worksheet())
    }

    pub(super) fn can_fill(&self) -> bool {
        self.size.is_some() && !self.kind.is_strip()
    }

    pub(super) fn shown_numbers(&self) -> ShownNumbers {
        let is_filled = self.fill && self.can_fill();
        ShownNumbers {
            cell: self.shows_details && self.pdf_paper().is_none() && !is_filled,
            margin: self.shows_details && self.subject != Subject::View,
            frames: self.shows_details && self.kind != PictureKind::Png,
            rate: self.shows_details && self.kind.is_film(),
        }
    }

    /// For the status bar.
    pub(super) fn hint(&self) -> &'static str {
        match self.kind {
            _ if !self.is_of_cells() => "Save... asks for the name of the PNG",
            PictureKind::Png => "A PNG also opens as the pattern that it shows",
            PictureKind::Gif => "A GIF of an oscillator, a spaceship or a gun loops",
            PictureKind::Mp4 => "An MP4 plays on any phone, computer or television",
            PictureKind::Frames => "Each frame is a numbered PNG in a folder",
            PictureKind::Strip => "A strip shows several generations side by side",
            PictureKind::Worksheet => "A worksheet has blank grids for pupils to fill in",
        }
    }

    /// Returns whether any choice changed. `zoom` is that of the picture as last planned.
    pub(super) fn show(&mut self, form: &mut Form<'_>, work: &Work, zoom: Option<Zoom>) -> bool {
        form.text(Point::new(0, 0), "Show the", Colour::Blue);
        let subjects = Vec::from_iter(SUBJECTS.into_iter().filter(|(_, subject)| subject.applies(work)));
        let mut is_changed = form.radio(Point::new(0, 16), &subjects, &mut self.subject);
        if self.is_of_cells() {
            form.text(Point::new(104, 0), "As", Colour::Blue);
            is_changed |= form.radio(Point::new(104, 16), &KINDS, &mut self.kind);
        }
        if self.is_worksheet() {
            is_changed |= self.show_paper_and_title(form);
        } else if self.subject != Subject::Window {
            is_changed |= self.show_size(form, 0);
            is_changed |= self.show_theme(form);
        }
        if self.is_of_cells() {
            is_changed |= self.show_numbers(form);
            is_changed |= self.show_ticks(form, work, zoom);
        }
        is_changed
    }

    fn show_size(&mut self, form: &mut Form<'_>, row: i32) -> bool {
        let ready = Style::READY_SIZES.map(|(name, size)| (name, Some(size)));
        let area = labelled_row(form, row, "Si&ze");
        form.chooser(area, &[&[("To fit", None)], &ready[..]].concat(), &mut self.size)
    }

    fn show_theme(&mut self, form: &mut Form<'_>) -> bool {
        let themes = Vec::from_iter(Theme::VARIANTS.iter().map(|&theme| (theme.title(), theme)));
        let area = labelled_row(form, 1, "Th&eme");
        form.chooser(area, &themes, &mut self.look.theme)
    }

    fn show_paper_and_title(&mut self, form: &mut Form<'_>) -> bool {
        let area = labelled_row(form, 0, "Pap&er");
        let is_changed = form.chooser(area, &PAPERS, &mut self.paper);
        if self.paper.is_none() {
            return is_changed | self.show_size(form, 1);
        }
        let area = labelled_row(form, 1, "&Title");
        is_changed | form.field(area, &mut self.title)
    }

    fn show_numbers(&mut self, form: &mut Form<'_>) -> bool {
        let mut at = Point::new(0, FIRST_ROW + 2 * ROW + 2);
        let mut is_changed = form.tick_box(at, "&Details", &mut self.shows_details);
        let shown = self.shown_numbers();
        let frames_label = if self.kind == PictureKind::Worksheet { "Num&ber of grids" } else { "Num&ber of frames" };
        let numbers = [
            (shown.cell, "&Cell, pixels", &mut self.cell),
            (shown.margin, "&Margin, cells", &mut self.margin),
            (shown.frames, frames_label, &mut self.frames),
            (shown.frames, "Steps &a frame", &mut self.every),
            (shown.rate, "F&rames a second", &mut self.rate),
        ];
        for (_, label, number) in numbers.into_iter().filter(|(is_shown, ..)| *is_shown) {
            at.y += ROW;
            is_changed |= number.show(form, at, label, CONTROLS_WIDTH - 64, 64);
        }
        is_changed
    }

    /// In two rows under the preview.
    fn show_ticks(&mut self, form: &mut Form<'_>, work: &Work, zoom: Option<Zoom>) -> bool {
        let has_look = self.kind != PictureKind::Worksheet;
        let has_grid = has_look && zoom.is_none_or(Zoom::has_room_for_grid);
        let has_counts = has_look && zoom.is_none_or(Zoom::has_room_for_counts);
        let can_fill = self.can_fill();
        let has_start = self.kind != PictureKind::Png && has_run(work);
        let place = |x: i32, row: i32| Point::new(PANE.x + x, PANE.bottom() + 4 + row * (LINE + 2));
        let ticks = [
            (self.pdf_paper().is_none(), place(0, 0), "Cap&tion", &mut self.caption),
            (has_grid, place(108, 0), "Gr&id", &mut self.look.grid),
            (can_fill, place(192, 0), "Fill", &mut self.fill),
            (has_counts, place(0, 1), "Wh&y: neighbours", &mut self.look.why),
            (has_start, place(192, 1), "Fr&om what was drawn", &mut self.is_from_start),
        ];
        let mut is_changed = false;
        for (_, at, label, ticked) in ticks.into_iter().filter(|(applies, ..)| *applies) {
            is_changed |= form.tick_box(at, label, ticked);
        }
        is_changed
    }
}
