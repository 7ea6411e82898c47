//! Moving the view: panning, zooming, fitting, following and the scroll bars.

use super::App;
use crate::paint::{Area, Point, Viewport, Zoom};
use crate::ui::{Direction, Grip, Scroll, ScrollBar};
use crate::world::{Cell, Rect};

/// What an arrow key or a scroll arrow moves, in pixels.
const LINE: i32 = 32;

/// The mouse's hold on a scroll bar.
#[derive(Clone, Copy)]
pub(super) struct Scrolling {
    pub(super) direction: Direction,
    pub(super) grip: Grip,
    /// What the bar spanned at the press. On the infinite plane that would otherwise change under the thumb.
    pub(super) range: Rect,
}

impl App {
    /// Looks that many pixels further right and down.
    pub(super) fn pan(&mut self, step: Point) {
        self.follow &= step == Point::default();
        self.viewport.pan(step);
        self.viewport.confine(self.world().board.area());
    }

    pub(super) fn scroll_by_lines(&mut self, lines: Point) {
        self.pan(Point::new(lines.x * LINE, lines.y * LINE));
    }

    pub(super) fn on_wheel(&mut self, at: Point, notches: i32, sideways: bool) {
        if sideways { self.scroll_by_lines(Point::new(-notches, 0)) } else { self.zoom_by(notches, Some(at)) }
    }

    /// That many steps nearer, or farther if they are negative.
    pub(super) fn zoom_by(&mut self, steps: i32, anchor: Option<Point>) {
        let step = if steps > 0 { Zoom::nearer } else { Zoom::farther };
        for _ in 0..steps.abs() {
            if let Some(at) = anchor.filter(|&at| steps > 0 && self.viewport.area.contains(at)) {
                self.aim_at_cells(at);
            }
            self.zoom_at(step(self.viewport.zoom()).unwrap_or(self.viewport.zoom()), anchor);
        }
    }

    /// From far out a pixel's miss soon becomes an empty screen, so cells just beside the pointer are drawn under it.
    fn aim_at_cells(&mut self, at: Point) {
        const REACH: i64 = 4;
        let side = self.viewport.zoom().cells();
        if side > 1 {
            let (near, mut misses) = (self.viewport.cells_at(at).grown(REACH * side), Vec::new());
            self.world().pattern.for_each_block(near, side.ilog2(), |block| {
                misses
                    .extend(near.contains(block).then(|| self.viewport.area_of(Rect::square(block, 1)).corner() - at));
            });
            self.viewport.pan(misses.into_iter().min_by_key(|miss| miss.x.abs() + miss.y.abs()).unwrap_or_default());
        }
    }

    /// Zooms around the middle of the live cells that are in view, so as not to land on empty space.
    pub(super) fn zoom_onto_cells(&mut self, zoom: Zoom) {
        let visible = self.viewport.visible();
        self.viewport =
            Viewport::new(self.viewport.area, zoom, self.world().pattern.inside(visible).bounds().unwrap_or(visible));
    }

    /// Zooms around that point if it is on the board, and otherwise around the centre.
    pub(super) fn zoom_at(&mut self, zoom: Zoom, anchor: Option<Point>) {
        let area = self.viewport.area;
        self.viewport.zoom_at(zoom, anchor.filter(|&at| area.contains(at)).unwrap_or(area.centre()));
        self.viewport.confine(self.world().board.area());
    }

    /// Shows the whole of these cells, no nearer than `nearest`.
    pub(super) fn show_cells(&mut self, cells: Rect, nearest: Zoom) {
        let (area, open) = (self.viewport.area, self.open_area());
        self.viewport = Viewport::fitting(open, nearest, cells);
        self.viewport.area = area;
        self.viewport.pan(area.centre() - open.centre());
    }

    /// Moves the view, and zooms out if it must, unless all these cells show as it is.
    pub(super) fn keep_in_view(&mut self, cells: Option<Rect>) {
        if let Some(cells) = cells.filter(|&cells| !self.is_in_view(cells)) {
            self.show_cells(cells, self.viewport.zoom());
        }
    }

    pub(super) fn is_in_view(&self, cells: Rect) -> bool {
        let pixels = self.viewport.area_of(cells);
        !pixels.is_empty() && self.open_area().intersection(pixels) == pixels
    }

    /// What a docked dialog leaves of the view.
    fn open_area(&self) -> Area {
        let area = self.viewport.area;
        Area { width: self.docked_dialog().map_or(area.width, |dialog| dialog.x - area.x), ..area }
    }

    /// Shows the pattern, or the middle of the board if there is none.
    pub(super) fn show_pattern(&mut self, nearest: Zoom) {
        self.show_cells(self.world().pattern.bounds().unwrap_or(Rect::centred(2, 2)), nearest);
    }

    /// Brings the pattern into view if none of it shows, or if it is `new` to the screen and not all of it does.
    pub(super) fn reveal_pattern(&mut self, new: bool) {
        let (pattern, shown) = (&self.world().pattern, self.world().pattern.inside(self.viewport.visible()));
        if shown.population() < pattern.population() && (new || shown.is_empty()) {
            self.show_pattern(Zoom::MEDIUM);
        }
        self.viewport.confine(self.world().board.area());
    }

    pub(super) fn keep_up_with_the_pattern(&mut self) {
        if self.follow {
            self.keep_in_view(self.world().pattern.bounds());
        }
    }

    /// What the scroll bars span: the board, or on an infinite axis the pattern and its surroundings.
    pub(super) fn scroll_range(&self) -> Rect {
        let (visible, board) = (self.viewport.visible(), self.world().board);
        let cells = self.world().pattern.bounds().unwrap_or(Rect::centred(2, 2));
        let around = cells.grown(visible.width.min(Rect::UNIVERSE.width / 4) * 2);
        let (x, width) = board.width().map_or((around.x, around.width), |width| (board.area().x, width));
        let (y, height) = board.height().map_or((around.y, around.height), |height| (board.area().y, height));
        Rect::new(x, y, width, height).union(visible)
    }

    pub(super) fn scroll_bar(&self, direction: Direction, range: Rect) -> ScrollBar {
        let ((start, length), (first, all)) = (span(self.viewport.visible(), direction), span(range, direction));
        let layout = self.layout();
        ScrollBar {
            area: if direction == Direction::Horizontal { layout.horizontal_bar } else { layout.vertical_bar },
            direction,
            shown: length as f64 / all as f64,
            position: (start - first) as f64 / (all - length).max(1) as f64,
        }
    }

    pub(super) fn grip_scroll_bar(&mut self, at: Point) -> Option<Scrolling> {
        let range = self.scroll_range();
        let bars = [Direction::Horizontal, Direction::Vertical].map(|direction| self.scroll_bar(direction, range));
        let bar = bars.into_iter().find(|bar| bar.area.contains(at))?;
        let scrolling = Scrolling { direction: bar.direction, grip: bar.grip_at(at), range };
        self.hold_scroll_bar(scrolling, at);
        Some(scrolling)
    }

    pub(super) fn hold_scroll_bar(&mut self, scrolling: Scrolling, at: Point) {
        self.scroll(scrolling, self.scroll_bar(scrolling.direction, scrolling.range).on_hold(scrolling.grip, at));
    }

    pub(super) fn drag_scroll_bar(&mut self, scrolling: Scrolling, at: Point) {
        self.scroll(scrolling, self.scroll_bar(scrolling.direction, scrolling.range).on_drag(scrolling.grip, at));
    }

    fn scroll(&mut self, Scrolling { direction, range, .. }: Scrolling, scroll: Option<Scroll>) {
        let (x, y) = if direction == Direction::Horizontal { (1, 0) } else { (0, 1) };
        let area = self.viewport.area;
        match scroll {
            Some(Scroll::Lines(lines)) => self.scroll_by_lines(Point::new(x * lines, y * lines)),
            Some(Scroll::Pages(pages)) => {
                self.pan(Point::new(x * pages * (area.width - LINE), y * pages * (area.height - LINE)))
            }
            Some(Scroll::To(position)) => {
                let ((start, length), (first, all)) =
                    (span(self.viewport.visible(), direction), span(range, direction));
                let step = first + (position * (all - length).max(0) as f64).round() as i64 - start;
                self.viewport = self.viewport.moved(Cell::new(i64::from(x) * step, i64::from(y) * step));
                self.viewport.confine(self.world().board.area());
                self.follow = false;
            }
            None => {}
        }
    }
}

/// The start and the length.
fn span(cells: Rect, direction: Direction) -> (i64, i64) {
    if direction == Direction::Horizontal { (cells.x, cells.width) } else { (cells.y, cells.height) }
}
