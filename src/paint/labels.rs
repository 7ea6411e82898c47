//! Drawing labels. They keep the size of the font at any zoom, so those that would cover another are left out.

use super::{Area, Canvas, Colour, GLYPH, Point, Size, Theme, Viewport, Zoom, elided, text_width};
use crate::text::printable;
use crate::world::{Cell, Label, Rect};

const MOST_LINES: usize = 8;
const WIDEST: i32 = 60 * GLYPH.width;

/// The labels that show, each with its area. A pixel of the font is `scale` pixels wide.
pub(crate) fn place_labels<'a>(viewport: &Viewport, labels: &'a [Label], scale: i32) -> Vec<(&'a Label, Area)> {
    let visible = viewport.visible();
    let mut placed: Vec<(&Label, Area)> = Vec::new();
    for label in labels.iter().filter(|label| visible.contains(label.at) && is_readable(label, viewport.zoom())) {
        let size = size_of(label).times(scale);
        let centred = viewport.area_of(Rect::square(label.at, 1)).centred(size);
        let room = viewport.area;
        let x = centred.x.min(room.right() - size.width).max(room.x);
        let y = centred.y.min(room.bottom() - size.height).max(room.y);
        let area = size.at(Point::new(x, y));
        if placed.iter().all(|(_, other)| other.intersection(area).is_empty()) {
            placed.push((label, area));
        }
    }
    placed
}

pub(crate) fn draw_labels(canvas: &mut Canvas, viewport: &Viewport, labels: &[Label], theme: Theme, scale: i32) {
    let paper = theme.palette().paper;
    let ink = if paper == Colour::Black { Colour::Yellow } else { Colour::Blue };
    canvas.within(viewport.area, |canvas| {
        for (label, area) in place_labels(viewport, labels, scale) {
            canvas.fill(area, paper);
            for (line, row) in lines_of(label).iter().zip(0..) {
                let height = GLYPH.height * scale;
                canvas.large_centred_text(Area { y: area.y + row * height, height, ..area }, line, scale, ink);
            }
        }
    });
}

/// The cells that a label covers with a little room around it; `None` if it does not show at this zoom.
pub(crate) fn cells_under_label(label: &Label, zoom: Zoom, scale: i32) -> Option<Rect> {
    const ROOM: i32 = 6;
    const FARTHEST: f64 = 1e15;
    let size = size_of(label);
    let reach = |side: i32| (f64::from((side / 2 + ROOM) * scale) / zoom.pixels_a_cell()).min(FARTHEST).round() as i64;
    let half = Cell::new(reach(size.width), reach(size.height));
    is_readable(label, zoom).then(|| Rect::spanning(label.at - half, label.at + half))
}

fn size_of(label: &Label) -> Size {
    let lines = lines_of(label);
    let width = lines.iter().map(|line| text_width(line)).max().unwrap_or(0);
    Size::new(width + 2, lines.len() as i32 * GLYPH.height)
}

fn lines_of(label: &Label) -> Vec<String> {
    label.text.lines().take(MOST_LINES).map(|line| elided(&printable(line), WIDEST)).collect()
}

/// From more than eight times further out than it is meant for, a label would hide what it speaks of.
fn is_readable(label: &Label, zoom: Zoom) -> bool {
    let meant = if label.zoom < 0.0 { -1.0 / label.zoom } else { label.zoom };
    8.0 * zoom.pixels_a_cell() >= meant
}
