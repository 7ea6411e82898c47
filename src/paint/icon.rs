//! The 16x16 icons, read from their text sheet on first use.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::font::sheet_columns;
use super::{Area, Canvas, Colour, Point, Size};

const SIDE: usize = 16;
const SHEET: &str = include_str!("../../fonts/icons.txt");
static ICONS: LazyLock<FxHashMap<&str, [&str; SIDE]>> = LazyLock::new(|| sheet_columns(SHEET, |_| true).collect());

/// Draws the icon with this name in `fonts/icons.txt`, in the middle of the area.
pub(crate) fn draw_icon(canvas: &mut Canvas, area: Area, name: &str) {
    let corner = area.centred(Size::new(SIDE as i32, SIDE as i32)).corner();
    for (row, y) in ICONS[name].iter().zip(0..) {
        for (pixel, x) in row.chars().zip(0..).filter(|&(pixel, _)| pixel != '.') {
            canvas.dot(
                corner + Point::new(x, y),
                pixel.to_digit(16).map_or(Colour::Black, |digit| Colour::ALL[digit as usize]),
            );
        }
    }
}
