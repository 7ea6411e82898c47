//! The status bar: a line of words on the left, and on the right as many fields as then have room.

use crate::app::App;
use crate::app::commands::Command;
use crate::app::layout::Layout;
use crate::paint::{Area, Canvas, Colour, GLYPH, Point, elided, text_width};

const MARGIN: i32 = Layout::STATUS_MARGIN;
const ARROW: i32 = 9;

pub(super) struct StatusField {
    pub(super) text: String,
    pub(super) colour: Colour,
    /// Fields of higher rank give way first.
    pub(super) rank: usize,
    /// What the two small arrows do.
    pub(super) arrows: &'static [&'static Command],
    /// What a click on the text does.
    pub(super) command: Option<&'static Command>,
}

impl StatusField {
    /// The rank of a field that even the words give way to.
    pub(super) const PINNED: usize = 0;

    pub(super) fn new(text: String, colour: Colour, rank: usize) -> StatusField {
        StatusField { text, colour, rank, arrows: &[], command: None }
    }

    fn width(&self) -> i32 {
        text_width(&self.text) + ARROW * self.arrows.len() as i32
    }

    fn arrow_areas(&self, area: Area) -> impl Iterator<Item = (&'static Command, Area)> + use<> {
        let first = area.x + text_width(&self.text);
        self.arrows
            .iter()
            .zip(0..)
            .map(move |(&command, index)| (command, Area { x: first + index * ARROW, width: ARROW, ..area }))
    }
}

/// A command that one click carries out.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) command: &'static Command,
    pub(super) label: &'static str,
}

/// The bar's contents, in their places.
pub(super) struct StatusBar {
    area: Area,
    words: String,
    offer: Option<(Offer, Area)>,
    fields: Vec<(StatusField, Area)>,
}

impl StatusBar {
    pub(super) fn new(area: Area, words: &str, offer: Option<Offer>, fields: Vec<StatusField>) -> StatusBar {
        let offer_width = offer.map_or(0, |offer| text_width(offer.label) + 2 * GLYPH.width);
        let pinned = needed(fields.iter().filter(|field| field.rank == StatusField::PINNED));
        let words = elided(words, area.width - 2 * MARGIN - offer_width - pinned);
        let offer_area = Area { x: MARGIN + text_width(&words) + 4, width: offer_width - 4, ..area };
        let room = Area { x: offer_area.right(), width: area.width - MARGIN - offer_area.right(), ..area };
        StatusBar { area, words, offer: offer.map(|offer| (offer, offer_area)), fields: place(fields, room) }
    }

    pub(super) fn buttons(&self) -> Vec<(&'static Command, Area)> {
        let fields = self.fields.iter();
        let fields = fields
            .flat_map(|(field, area)| field.arrow_areas(*area).chain(field.command.map(|command| (command, *area))));
        fields.chain(self.offer.map(|(offer, area)| (offer.command, area))).collect()
    }

    pub(super) fn draw(&self, app: &App, canvas: &mut Canvas) {
        let baseline = |area: Area| area.corner() + Point::new(0, 1);
        canvas.fill(self.area, if app.messages.is_flashing() { Colour::Red } else { Colour::Blue });
        canvas.text(baseline(self.area) + Point::new(MARGIN, 0), &self.words, Colour::Yellow);
        if let Some((Offer { command, label }, area)) = self.offer {
            canvas.fill(area.inset(1), if app.input.is_pushing(command) { Colour::LightGreen } else { Colour::Green });
            canvas.centred_text(area, label, Colour::White);
        }
        for (field, area) in &self.fields {
            canvas.text(baseline(*area), &field.text, field.colour);
            for ((command, area), arrow) in field.arrow_areas(*area).zip(['◄', '►']) {
                let colour = if app.input.is_pushing(command) { Colour::Yellow } else { Colour::White };
                let colour = command.obstacle(app).map_or(colour, |_| Colour::LightBlue);
                canvas.character(baseline(area) + Point::new(1, 0), arrow, colour);
            }
        }
    }
}

fn needed<'a>(fields: impl Iterator<Item = &'a StatusField>) -> i32 {
    fields.map(|field| field.width() + GLYPH.width).sum()
}

/// Lays out from the right the fields that fit, so that the arrows stay where they are clicked.
fn place(mut fields: Vec<StatusField>, room: Area) -> Vec<(StatusField, Area)> {
    while needed(fields.iter()) > room.width && !fields.is_empty() {
        let least = fields.iter().map(|field| field.rank).max();
        fields.retain(|field| Some(field.rank) != least);
    }
    let mut x = room.right() + GLYPH.width;
    let placed = fields.into_iter().rev().map(|field| {
        x -= field.width() + GLYPH.width;
        let area = Area { x, width: field.width(), ..room };
        (field, area)
    });
    placed.collect()
}
