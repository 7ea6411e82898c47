//! The grids of a worksheet: how large their squares can be, and where each goes.

use super::page::{Mark, Page};
use crate::export::strip::heading;
use crate::paint::{Area, GLYPH, Point, Size, text_width};
use crate::world::{Rect, World};

/// The side of a square is from 4.6 mm, which a pencil can still fill, to 12 mm.
const SMALLEST_SQUARE: i64 = 10;
const LARGEST_SQUARE: i64 = 26;
const GAP: i32 = 12;
const HEADING_HEIGHT: i32 = GLYPH.height + 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Grids {
    pub(super) cells: Rect,
    square: i32,
    columns: i32,
}

impl Grids {
    /// The arrangement with the largest squares, if any has room for a grid of these cells for each world.
    pub(super) fn fit(cells: Rect, worlds: &[World], room: Size) -> Option<Grids> {
        let count = worlds.len() as i32;
        let heading_width = text_width(&heading(worlds.last()?.generation));
        let arrangement = |columns: i32| {
            let rows = (count + columns - 1) / columns;
            let width = (room.width + GAP) / columns - GAP;
            let height = (room.height + GAP) / rows - GAP - HEADING_HEIGHT;
            let square = (i64::from(width) / cells.width).min(i64::from(height) / cells.height).min(LARGEST_SQUARE);
            let fits = square >= SMALLEST_SQUARE && heading_width <= width;
            fits.then_some(Grids { cells, square: square as i32, columns })
        };
        (1..=count).filter_map(arrangement).max_by_key(|grids| (grids.square, count % grids.columns == 0))
    }

    /// Draws a grid for each world, with the cells of only the first `filled`.
    pub(super) fn draw(self, page: &mut Page, room: Area, worlds: &[World], filled: usize) {
        let size = Size::new(self.cells.width as i32, self.cells.height as i32).times(self.square);
        let pitch = Point::new((room.width + GAP) / self.columns, HEADING_HEIGHT + size.height + GAP);
        for (index, world) in worlds.iter().enumerate() {
            let column = index as i32 % self.columns;
            let row = index as i32 / self.columns;
            let corner = room.corner() + Point::new(column * pitch.x, row * pitch.y);
            page.write(corner, &heading(world.generation), 1);
            let grid = size.at(corner + Point::new(0, HEADING_HEIGHT));
            self.draw_lines(page, grid);
            if index < filled {
                self.draw_cells(page, grid.corner(), world);
            }
        }
    }

    fn draw_lines(self, page: &mut Page, grid: Area) {
        for x in (grid.x..=grid.right()).step_by(self.square as usize) {
            page.0.push(Mark::Line(Point::new(x, grid.y), Point::new(x, grid.bottom())));
        }
        for y in (grid.y..=grid.bottom()).step_by(self.square as usize) {
            page.0.push(Mark::Line(Point::new(grid.x, y), Point::new(grid.right(), y)));
        }
    }

    /// A cell in state 1 is a black square, with white around it so that the cells can be counted. Others are numbers.
    fn draw_cells(self, page: &mut Page, corner: Point, world: &World) {
        for cell in self.cells.cells() {
            let place = cell - self.cells.corner();
            let at = corner + Point::new(place.x as i32 * self.square, place.y as i32 * self.square);
            let with_lines = Size::new(self.square + 1, self.square + 1).at(at);
            match world.pattern.state(cell) {
                0 => {}
                1 => page.0.push(Mark::Square(with_lines.inset(2))),
                state => page.write(with_lines.centred(GLYPH).corner(), &state.to_string(), 1),
            }
        }
    }
}
