//! What several dialogs have in common.

use std::ops::RangeInclusive;

use crate::app::messages::sentence;
use crate::format::PatternFile;
use crate::lab::CensusRow;
use crate::paint::{
    Area, Canvas, Colour, Look, Point, Scene, Size, Viewport, Zoom, draw_scene, draw_silhouette, elided, text_width,
};
use crate::text::{counted, grouped, parse_count, printable};
use crate::ui::{Field, Form, LINE, wrapped};
use crate::world::{Pattern, Rect};

/// A text field for a whole number in a range.
pub(super) struct Number {
    pub(super) field: Field,
    name: &'static str,
    range: RangeInclusive<u64>,
}

impl Number {
    /// The name is how a mistake speaks of it.
    pub(super) fn new(name: &'static str, range: RangeInclusive<u64>, text: impl ToString) -> Number {
        Number { field: Field::new(text), name, range }
    }

    /// The label at `at`, and the field `offset` pixels to its right. Returns whether it changed.
    pub(super) fn show(&mut self, form: &mut Form<'_>, at: Point, label: &str, offset: i32, width: i32) -> bool {
        form.label(at, label);
        form.field(Area::new(at.x + offset, at.y, width, Field::HEIGHT), &mut self.field)
    }

    pub(super) fn value(&self) -> Result<u64, String> {
        let value =
            parse_count(self.field.text().trim().trim_end_matches('%')).ok().filter(|value| self.range.contains(value));
        value.ok_or_else(|| match *self.range.end() {
            u64::MAX => format!("{} must be a whole number", self.name),
            most => format!("{} must be from {} to {}", self.name, self.range.start(), grouped(most)),
        })
    }

    /// `None` if it is empty or says `auto`.
    pub(super) fn optional(&self) -> Result<Option<u64>, String> {
        if ["", "auto"].contains(&self.field.text().trim().to_lowercase().as_str()) {
            Ok(None)
        } else {
            self.value().map(Some)
        }
    }
}

/// The cells in `frame` as large as the area allows.
pub(super) fn draw_preview(canvas: &mut Canvas, area: Area, scene: &Scene, frame: Option<Rect>, look: Look) {
    let viewport = Viewport::fitting(area, Zoom::magnified(12), frame.unwrap_or(Rect::centred(2, 2)));
    draw_scene(canvas, &viewport, scene, Look { grid: false, why: false, ..look });
}

/// A picture of a file, on a ground that shows where the picture ends.
pub(super) fn draw_thumbnail(canvas: &mut Canvas, area: Area, picture: Option<&Canvas>) {
    canvas.fill(area, Colour::DarkGrey);
    if let Some(picture) = picture {
        canvas.copy(area.centred(picture.size()).corner(), picture);
    }
}

/// The pattern of a file that a list has lit, with its facts below; or why it cannot be shown.
pub(super) fn show_file(form: &mut Form<'_>, pane: Area, file: &Result<PatternFile, String>, look: Look) {
    form.picture(pane, |canvas, area| {
        if let Ok(PatternFile { world, .. }) = file {
            draw_preview(canvas, area, &Scene::new(world.clone()), world.pattern.bounds(), look);
        }
    });
    let words = file.as_ref().map_or_else(
        |reason| sentence(reason),
        |PatternFile { world, info, .. }| {
            let place = format!("{}, generation {}", world.rule.title(), grouped(world.generation.0));
            [printable(&info.name), measurements(&world.pattern), place].join("\n")
        },
    );
    form.paragraph(Area { y: pane.bottom() + 6, height: 4 * LINE, ..pane }, words.trim(), Colour::Blue);
}

/// Like `36 cells, 36 x 9`.
pub(super) fn measurements(pattern: &Pattern) -> String {
    let size = pattern.bounds().map(|bounds| format!(", {} x {}", bounds.width, bounds.height));
    counted(pattern.population(), "cell") + &size.unwrap_or_default()
}

pub(super) const OBJECT_ROW: i32 = 31;

/// A row of [`OBJECT_ROW`] pixels: a small picture, a title with a figure at the right, and a line under them.
pub(super) fn draw_pictured_row(
    canvas: &mut Canvas,
    row: Area,
    ink: Colour,
    picture: &Pattern,
    [title, figure, detail]: [&str; 3],
) {
    let frame = Size::new(28, 28).at(row.corner() + Point::new(2, 1));
    canvas.fill(frame, Colour::Black);
    if let Some(bounds) = picture.bounds() {
        draw_silhouette(canvas, &Viewport::fitting(frame, Zoom::magnified(4), bounds), picture, Colour::LightGreen);
    }
    let at = Point::new(frame.right() + 6, row.y + 2);
    let room = row.right() - frame.right() - 10;
    // A title goes on in the line below if that is free.
    let cut = wrapped(title, room - text_width(figure) - 8).first().map_or(0, String::len);
    let (title, detail) = title
        .split_at_checked(cut)
        .filter(|_| detail.is_empty())
        .map_or((title, detail), |(first, rest)| (first, rest.trim()));
    canvas.text(at, &elided(title, room - text_width(figure) - 8), ink);
    canvas.text(at + Point::new(room - text_width(figure), 0), figure, ink);
    canvas.text(
        at + Point::new(0, 14),
        &elided(detail, room),
        if ink == Colour::Black { Colour::Blue } else { Colour::LightCyan },
    );
}

/// An object's name, or what it is if it has none.
pub(super) fn object_title(object: &CensusRow) -> String {
    object.name.map_or_else(|| sentence(&object.description), sentence)
}
