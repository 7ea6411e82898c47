//! An oscillator's cells in the colours of their own periods, beside a key.

use super::Colour::{self, *};
use super::{Area, Canvas, GLYPH, Point, Size, Viewport, Zoom, draw_silhouette, text_width};
use crate::world::{Pattern, Rect};

/// The colours of the periods, from the longest down. Cells that never change are grey.
const COLOURS: [Colour; 12] =
    [Yellow, LightRed, LightCyan, LightGreen, LightMagenta, LightBlue, White, Brown, Cyan, Green, Red, Magenta];

/// The periods come shortest first.
pub(crate) fn draw_period_map(canvas: &mut Canvas, area: Area, cells_by_period: &[(u64, Pattern)]) {
    const SWATCH: i32 = 8;
    let label = |period: u64| if period == 1 { "still".into() } else { format!("period {period}") };
    let widest = cells_by_period.iter().map(|&(period, _)| text_width(&label(period))).max().unwrap_or(0);
    let map = Area { width: area.width - widest - 2 * SWATCH, ..area };
    let Some(bounds) = cells_by_period.iter().filter_map(|(_, cells)| cells.bounds()).reduce(Rect::union) else {
        return;
    };
    let viewport = Viewport::fitting(map, Zoom::MEDIUM, bounds);
    for (((period, cells), colour), row) in cells_by_period.iter().rev().zip(COLOURS.into_iter().cycle()).zip(0..) {
        let colour = if *period == 1 { LightGrey } else { colour };
        let at = Point::new(map.right(), area.y + 2 + row * GLYPH.height);
        draw_silhouette(canvas, &viewport, cells, colour);
        if at.y + GLYPH.height <= area.bottom() {
            canvas.fill(Size::new(SWATCH, SWATCH).at(at + Point::new(0, 3)), colour);
            canvas.text(at + Point::new(SWATCH + 4, 0), &label(*period), LightGrey);
        }
    }
}
