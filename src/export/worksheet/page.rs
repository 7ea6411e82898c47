//! What stands on a page. The PDF and the preview are both drawn from it.

use crate::paint::{Area, Canvas, Colour, GLYPH, Point, Size};

/// A page is measured in pixels of the font, from its top left. This makes the text about as large as 16-point type.
pub(super) const POINTS_A_PIXEL: f32 = 1.3;
/// The width of everything on a page: 169 mm, which the dialog's preview shows whole.
pub(super) const TEXT_WIDTH: i32 = 46 * GLYPH.width;
/// The room above and below everything on a page: 15 mm.
pub(super) const MARGIN: i32 = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    /// The width and the height in points.
    pub(super) fn points(self) -> [f32; 2] {
        match self {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        }
    }

    pub(super) fn size(self) -> Size {
        let [width, height] = self.points().map(|side| (side / POINTS_A_PIXEL) as i32);
        Size::new(width, height)
    }

    /// The part of the page that is printed on.
    pub(super) fn inside(self) -> Area {
        self.size().area().centred(Size::new(TEXT_WIDTH, self.size().height - 2 * MARGIN))
    }
}

/// Everything is black, so that it survives a photocopier.
#[derive(Clone, Debug)]
pub(super) enum Mark {
    Text {
        at: Point,
        text: String,
        scale: i32,
    },
    /// From the first point to the second, which lies to its right or below it.
    Line(Point, Point),
    Square(Area),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Page(pub(super) Vec<Mark>);

impl Page {
    pub(super) fn write(&mut self, at: Point, text: &str, scale: i32) {
        self.0.push(Mark::Text { at, text: text.into(), scale });
    }

    pub(super) fn draw(&self, paper: Paper) -> Canvas {
        let mut canvas = Canvas::new(paper.size(), Colour::White);
        for mark in &self.0 {
            match *mark {
                Mark::Text { at, ref text, scale } => canvas.large_text(at, text, scale, Colour::Black),
                Mark::Line(from, to) => {
                    canvas.fill(Size::new(to.x - from.x + 1, to.y - from.y + 1).at(from), Colour::Black);
                }
                Mark::Square(area) => canvas.fill(area, Colour::Black),
            }
        }
        canvas
    }
}
