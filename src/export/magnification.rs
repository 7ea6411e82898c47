//! Drawing a picture with pixels that are larger than the file's.
//!
//! In a large picture that keeps the grid and the gaps between cells as strong as on the screen. In an MP4 it keeps the
//! colours apart, because the format stores only one colour for each block of 2x2 pixels.

use super::{PictureKind, Request};
use crate::paint::{Size, Zoom};

/// The shorter side of a picture after it has been divided by its scale is at least this, unless it is an MP4.
const SHORTEST_SIDE: i32 = 540;

/// How many of the file's pixels a drawn pixel should be wide, for cells at this zoom: 1, 2 or 4, up to `largest`.
pub(super) fn scale_for(request: &Request, zoom: Zoom, largest: i32) -> i32 {
    let fits = |&scale: &i32| scale <= largest && is_useful(request, zoom, scale) && is_harmless(request, zoom, scale);
    [4, 2].into_iter().find(fits).unwrap_or(1)
}

fn is_useful(request: &Request, zoom: Zoom, scale: i32) -> bool {
    let is_large = request.style.size.is_some_and(|size| size.width.min(size.height) >= SHORTEST_SIDE * scale);
    let has_large_cells = request.style.cell.is_none() && zoom.pixels() / scale >= Zoom::MEDIUM.pixels();
    is_large && has_large_cells && !request.kind.is_strip() || request.kind == PictureKind::Mp4 && scale == 2
}

/// Whether the picture keeps its size, its grid and its counts, and its cells lose at most a fifth of their width.
fn is_harmless(request: &Request, zoom: Zoom, scale: i32) -> bool {
    let style = request.style;
    let drawn = Zoom::magnified(zoom.pixels() / scale);
    let lost = zoom.pixels() % scale;
    let keeps_size = style.size.is_none_or(|Size { width, height }| width % scale == 0 && height % scale == 0);
    let keeps_cells = lost == 0 || style.cell.is_none() && 5 * lost <= zoom.pixels();
    let keeps_grid = !style.look.grid || drawn.has_room_for_grid() == zoom.has_room_for_grid();
    let keeps_counts = !style.look.why || drawn.has_room_for_counts() == zoom.has_room_for_counts();
    keeps_size && keeps_cells && keeps_grid && keeps_counts
}
