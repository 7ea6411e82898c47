//! Which cells show at which pixels.

use super::{Area, Point, Size, Zoom};
use crate::world::{Cell, Rect};

/// The centre is kept in 65536ths of a cell, so that zooming out and in again comes back to the same spot.
const FRACTION: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Viewport {
    /// Where it lies on the canvas.
    pub(crate) area: Area,
    zoom: Zoom,
    /// The place on the plane that shows at the area's centre.
    centre: [i128; 2],
    /// Whether each row lies half a cell left of the one above, as hexagons do, when cells are large enough.
    pub(crate) staggers: bool,
}

impl Viewport {
    /// A view with the middle of these cells at its centre.
    pub(crate) fn new(area: Area, zoom: Zoom, cells: Rect) -> Viewport {
        let middle = |start: i64, end: i64| (i128::from(start) + i128::from(end)) << (FRACTION - 1);
        Viewport {
            area,
            zoom,
            staggers: false,
            centre: [middle(cells.x, cells.right()), middle(cells.y, cells.bottom())],
        }
    }

    /// A view of all these cells with a little room around them, no nearer than `nearest`.
    pub(crate) fn fitting(area: Area, nearest: Zoom, cells: Rect) -> Viewport {
        let room = Size::new(area.width - area.width / 16, area.height - area.height / 16);
        Viewport::new(area, nearest.fitting(cells, room), cells)
    }

    /// A view whose top left pixel is the first of this cell.
    pub(crate) fn cornered(area: Area, zoom: Zoom, corner: Cell) -> Viewport {
        let start = Rect::square(Cell::new(corner.x & -zoom.cells(), corner.y & -zoom.cells()), 0);
        let mut viewport = Viewport::new(area, zoom, start);
        viewport.pan(area.centre() - area.corner());
        viewport
    }

    pub(crate) fn zoom(&self) -> Zoom {
        self.zoom
    }

    /// Looks that many pixels further right and down.
    pub(crate) fn pan(&mut self, step: Point) {
        self.pan_by_halves(step + step);
    }

    fn pan_by_halves(&mut self, step: Point) {
        let distance =
            |halves: i32| (i128::from(halves) << (FRACTION + self.zoom.shift - 1)) / i128::from(self.zoom.pixels);
        let slant = if self.is_staggered() { distance(step.y) / 2 } else { 0 };
        self.centre = [self.centre[0] + distance(step.x) + slant, self.centre[1] + distance(step.y)];
    }

    /// The view that many cells further right and down.
    pub(crate) fn moved(self, step: Cell) -> Viewport {
        let [x, y] = self.centre;
        Viewport { centre: [x + (i128::from(step.x) << FRACTION), y + (i128::from(step.y) << FRACTION)], ..self }
    }

    /// Changes the zoom so that what shows at `anchor` stays there.
    pub(crate) fn zoom_at(&mut self, zoom: Zoom, anchor: Point) {
        let offset = anchor - self.area.centre();
        let to_its_middle = offset + offset + Point::new(1, 1);
        self.pan_by_halves(to_its_middle);
        self.zoom = zoom;
        self.pan_by_halves(Point::default() - to_its_middle);
    }

    /// Brings the centre back onto these cells if it has left them.
    pub(crate) fn confine(&mut self, cells: Rect) {
        let between =
            |place: i128, start: i64, end: i64| place.clamp(i128::from(start) << FRACTION, i128::from(end) << FRACTION);
        self.centre =
            [between(self.centre[0], cells.x, cells.right()), between(self.centre[1], cells.y, cells.bottom())];
    }

    /// The cell at this pixel; the top left one if there are several. It may lie just outside the universe.
    pub(crate) fn cell_at(&self, point: Point) -> Cell {
        let [left, top] = self.origin();
        let limit = i128::from(Rect::UNIVERSE.right()) + 1;
        let cell =
            |pixel: i128| (pixel.div_euclid(self.zoom.pixels.into()) << self.zoom.shift).clamp(-limit, limit) as i64;
        let y = cell(top + i128::from(point.y));
        Cell::new(cell(left + i128::from(point.x) + self.stagger(y)), y)
    }

    /// All the cells at this pixel.
    pub(crate) fn cells_at(&self, point: Point) -> Rect {
        Rect::square(self.cell_at(point), self.zoom.cells())
    }

    /// The cells that show, wholly or in part.
    pub(crate) fn visible(&self) -> Rect {
        let last = Point::new(self.area.right() - 1, self.area.bottom() - 1);
        self.cells_at(self.area.corner()).union(self.cells_at(last))
    }

    fn is_staggered(&self) -> bool {
        self.staggers && self.zoom.pixels > 1
    }

    /// How many pixels to the left this row lies.
    pub(super) fn stagger(&self, row: i64) -> i128 {
        if self.is_staggered() { (i128::from(row) * i128::from(self.zoom.pixels)) >> 1 } else { 0 }
    }

    /// The pixels of these cells as one area or, if they are staggered, one for each row near the view. Each comes
    /// with its cells.
    pub(crate) fn bands_of(&self, cells: Rect) -> impl Iterator<Item = (Area, Rect)> {
        let near = self.visible().grown(1);
        let rows =
            (cells.y.max(near.y)..cells.bottom().min(near.bottom())).map(move |y| Rect { y, height: 1, ..cells });
        let bands: Vec<Rect> = if self.is_staggered() { rows.collect() } else { vec![cells] };
        bands.into_iter().map(|band| (self.area_of(band), band))
    }

    /// The pixels of these cells. Sides that lie far outside the view are brought to just outside it.
    pub(crate) fn area_of(&self, cells: Rect) -> Area {
        let [left, top] = self.origin();
        let near = self.area.inset(-2 * self.zoom.pixels - 2);
        let (width, height) = self.zoom.measure(cells);
        let span = |start: i128, length: i128, from: i32, to: i32| {
            let [start, end] = [start, start + length].map(|pixel| pixel.clamp(from.into(), to.into()) as i32);
            (start, end - start)
        };
        let most = self.stagger(cells.bottom() - 1);
        let least = self.stagger(cells.y);
        let (x, width) = span(self.zoom.start_of(cells.x) - left - most, width + most - least, near.x, near.right());
        let (y, height) = span(self.zoom.start_of(cells.y) - top, height, near.y, near.bottom());
        Area::new(x, y, width, height)
    }

    /// The pixel at the middle of these cells, which may lie outside the view; `None` if it lies very far outside.
    pub(crate) fn middle_of(&self, cells: Rect) -> Option<Point> {
        let [left, top] = self.origin();
        let (width, height) = self.zoom.measure(cells);
        let middle = |start: i128, length: i128| i16::try_from(start + (length - 1) / 2).ok().map(i32::from);
        Some(Point::new(
            middle(
                self.zoom.start_of(cells.x) - left - self.stagger(cells.y).midpoint(self.stagger(cells.bottom() - 1)),
                width,
            )?,
            middle(self.zoom.start_of(cells.y) - top, height)?,
        ))
    }

    /// A quick way to find the first pixel of many cells in or near the view.
    pub(super) fn locator(&self) -> impl Fn(Cell) -> Point {
        let [left, top] = self.origin();
        let view @ Viewport { zoom, .. } = *self;
        move |cell| {
            Point::new(
                (zoom.start_of(cell.x) - left - view.stagger(cell.y)) as i32,
                (zoom.start_of(cell.y) - top) as i32,
            )
        }
    }

    /// Where the canvas's top left lies in a picture of the whole plane.
    fn origin(&self) -> [i128; 2] {
        let shift = FRACTION + self.zoom.shift;
        let rounded = |place: i128| (place * i128::from(self.zoom.pixels) + (1 << (shift - 1))) >> shift;
        let middle = self.area.centre();
        let slant = if self.is_staggered() { (self.centre[1] - (1 << (FRACTION - 1))) / 2 } else { 0 };
        [rounded(self.centre[0] - slant) - i128::from(middle.x), rounded(self.centre[1]) - i128::from(middle.y)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AREA: Area = Area::new(0, 22, 627, 301);

    fn zooms() -> impl Iterator<Item = Zoom> {
        std::iter::successors(Some(Zoom::NEAREST), |zoom| zoom.farther())
    }

    #[test]
    fn a_pixel_lies_in_the_area_of_its_cell() {
        for zoom in zooms().take(55) {
            let viewport = Viewport::new(AREA, zoom, Rect::new(-1_000_003, 77, 5, 8));
            for point in [AREA.corner(), AREA.centre(), Point::new(626, 322)] {
                assert!(viewport.area_of(viewport.cells_at(point)).contains(point), "{zoom}");
            }
        }
    }

    #[test]
    fn zooming_all_the_way_out_and_in_returns_to_the_same_cells() {
        let start = Viewport::new(AREA, Zoom::NEAREST, Rect::new(123_456_789, -5, 3, 3));
        let mut viewport = start;
        for zoom in zooms().chain([Zoom::NEAREST]) {
            viewport.zoom_at(zoom, Point::new(100, 50));
        }
        assert_eq!(viewport.visible(), start.visible());
    }

    #[test]
    fn a_fitted_view_shows_every_cell() {
        for cells in [Rect::new(3, 4, 1, 1), Rect::centred(400, 400), Rect::new(9, -9, 19_000_000, 3), Rect::UNIVERSE] {
            assert!(Viewport::fitting(AREA, Zoom::LARGE, cells).visible().encloses(cells), "{cells:?}");
        }
    }

    #[test]
    fn a_cornered_view_starts_on_its_cell() {
        let cells = Rect::new(-13, 7, 5, 3);
        for pixels in 1..=100 {
            let area = Area::new(4, 9, 5 * pixels, 3 * pixels);
            assert_eq!(Viewport::cornered(area, Zoom::magnified(pixels), cells.corner()).area_of(cells), area);
        }
    }
}
