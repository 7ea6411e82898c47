//! Lines, boxes, ellipses and letters as cells. Whatever would lie outside the universe is left out.

use crate::paint::text_pixels;
use crate::world::{Cell, Pattern, PatternBuilder, Rect};

/// A longer slanting line is made of squares of several cells, so that it is quick. It can only be drawn from so far
/// out that a square is no larger than a pixel.
const LONGEST_LINE: i64 = 20_000;
/// Such a line, and a larger ellipse, have at most this many rows of squares.
const MOST_ROWS: i64 = 2048;

/// The path of a round pen of this width, without gaps.
pub(super) fn line(from: Cell, to: Cell, width: i64) -> Pattern {
    let way = to - from;
    let pen = Rect::centred(width, width);
    let steps = way.x.abs().max(way.y.abs()).max(1);
    if steps > LONGEST_LINE && (way.x == 0 || way.y == 0) {
        return Pattern::filled(pen.moved(from).union(pen.moved(to)));
    }
    if steps > LONGEST_LINE {
        let shift = shift_for(steps);
        return line(coarse(from, shift), coarse(to, shift), 1).magnified(shift);
    }
    let part = |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps);
    let pen_rows: Vec<(Cell, i64)> = ellipse_rows(pen).collect();
    let dots = (0..=steps).map(|step| from + Cell::new(part(way.x, step), part(way.y, step)));
    of_runs(dots.flat_map(|dot| pen_rows.iter().map(move |&(start, length)| (dot + start, length))))
}

/// The squares for a shape of this length are 2^this cells a side.
fn shift_for(length: i64) -> u32 {
    ((length - 1) / MOST_ROWS).checked_ilog2().map_or(0, |log| log + 1)
}

/// Solid if it has no `wall`.
pub(super) fn rectangle(area: Rect, wall: Option<i64>) -> Pattern {
    wall.into_iter().fold(Pattern::filled(area), |solid, wall| solid.outside(area.grown(-wall)))
}

/// The ellipse that touches all four sides of the area. Solid if it has no `wall`.
pub(crate) fn ellipse(area: Rect, wall: Option<i64>) -> Pattern {
    let shift = shift_for(area.width.max(area.height));
    let area =
        Rect::spanning(coarse(area.corner(), shift), coarse(Cell::new(area.right() - 1, area.bottom() - 1), shift));
    let rows: Vec<(Cell, i64)> = ellipse_rows(area).collect();
    let hollow = wall.into_iter().flat_map(|wall| {
        let wall = (wall >> shift).max(1);
        // A cell is inside the wall if the ellipse goes on for that far in all four directions.
        rows.windows(2 * wall as usize + 1).map(move |around| {
            let (start, length) = around[wall as usize];
            let inner = (length - 2 * wall).min(around[0].1).min(around[around.len() - 1].1);
            (start + Cell::new((length - inner) / 2, 0), inner)
        })
    });
    of_runs(rows.iter().copied()).difference(&of_runs(hollow)).magnified(shift)
}

/// Each row's first cell and length: the cells whose middles are in the ellipse, and never none.
fn ellipse_rows(area: Rect) -> impl Iterator<Item = (Cell, i64)> {
    (0..area.height).map(move |row| {
        let up = (2 * row + 1 - area.height) as f64 / area.height as f64;
        let is_middle = (2 * row + 1 - area.height).abs() <= 1;
        let gap = if is_middle { 0.0 } else { area.width as f64 / 2.0 * (1.0 - (1.0 - up * up).sqrt()) };
        let gap = (gap.round() as i64).min((area.width - 1) / 2);
        (area.corner() + Cell::new(gap, row), area.width - 2 * gap)
    })
}

/// The text in the program's font, each pixel a square of this side.
pub(crate) fn lettering(text: &str, side: i64) -> Pattern {
    let corners = text_pixels(text).map(|pixel| Cell::new(i64::from(pixel.x) * side, i64::from(pixel.y) * side));
    of_runs(corners.flat_map(|corner| (0..side).map(move |row| (corner + Cell::new(0, row), side))))
}

/// Where a cell lies on a grid of squares that are 2^`shift` cells a side.
pub(super) fn coarse(cell: Cell, shift: u32) -> Cell {
    Cell::new(cell.x >> shift, cell.y >> shift)
}

fn of_runs(runs: impl Iterator<Item = (Cell, i64)>) -> Pattern {
    let mut builder = PatternBuilder::default();
    for (start, length) in runs.filter(|&(_, length)| length > 0) {
        // Only a run outside the universe fails, and that is left out.
        builder.add_run(start, length).ok();
    }
    builder.finish()
}
