//! The scroll bars at the right and the bottom of the view.

use super::View;
use crate::paint::{Area, Canvas, Point};
use crate::ui::{Direction, Grip, Scroll, ScrollBar};
use crate::world::{Cell, Rect, World};

const DIRECTIONS: [Direction; 2] = [Direction::Horizontal, Direction::Vertical];

/// The mouse's hold on a scroll bar.
#[derive(Clone, Copy)]
pub(super) struct Scrolling {
    direction: Direction,
    grip: Grip,
    /// What the bar spanned at the press. On the infinite plane that would otherwise change under the thumb.
    range: Rect,
}

impl Scrolling {
    /// Takes hold of the bar at this point, if there is one.
    pub(super) fn begin(at: Point, view: &View, world: &World) -> Option<Scrolling> {
        let range = range(view, world);
        let bar =
            DIRECTIONS.into_iter().map(|direction| bar(view, direction, range)).find(|bar| bar.area.contains(at))?;
        Some(Scrolling { direction: bar.direction, grip: bar.grip_at(at), range })
    }

    pub(super) fn hold(self, at: Point, view: &mut View, world: &World) {
        self.scroll(bar(view, self.direction, self.range).on_hold(self.grip, at), view, world);
    }

    pub(super) fn drag(self, at: Point, view: &mut View, world: &World) {
        self.scroll(bar(view, self.direction, self.range).on_drag(self.grip, at), view, world);
    }

    fn scroll(self, scroll: Option<Scroll>, view: &mut View, world: &World) {
        let (x, y) = if self.direction == Direction::Horizontal { (1, 0) } else { (0, 1) };
        let page = view.viewport().area.inset(View::LINE / 2);
        match scroll {
            Some(Scroll::Lines(lines)) => view.pan_by_lines(Point::new(x * lines, y * lines), world),
            Some(Scroll::Pages(pages)) => view.pan(Point::new(x * pages * page.width, y * pages * page.height), world),
            Some(Scroll::To(position)) => {
                let (start, length) = span(view.viewport().visible(), self.direction);
                let (first, all) = span(self.range, self.direction);
                let step = first + (position * (all - length).max(0) as f64).round() as i64 - start;
                view.pan_by_cells(Cell::new(i64::from(x) * step, i64::from(y) * step), world);
            }
            None => {}
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas, view: &View, world: &World, scrolling: Option<Scrolling>) {
    for direction in DIRECTIONS {
        let held = scrolling.filter(|scrolling| scrolling.direction == direction);
        let range = held.map_or_else(|| range(view, world), |held| held.range);
        bar(view, direction, range).draw(canvas, held.map(|held| held.grip));
    }
}

/// What the bars span: the board, or on an infinite axis the pattern and its surroundings.
fn range(view: &View, World { pattern, board, .. }: &World) -> Rect {
    let visible = view.viewport().visible();
    let around = pattern.bounds().unwrap_or(Rect::centred(2, 2)).grown(visible.width.min(Rect::UNIVERSE.width / 4) * 2);
    let (x, width) = board.width().map_or((around.x, around.width), |width| (board.area().x, width));
    let (y, height) = board.height().map_or((around.y, around.height), |height| (board.area().y, height));
    Rect::new(x, y, width, height).union(visible)
}

fn bar(view: &View, direction: Direction, range: Rect) -> ScrollBar {
    let (start, length) = span(view.viewport().visible(), direction);
    let (first, all) = span(range, direction);
    let board = view.viewport().area;
    let area = match direction {
        Direction::Horizontal => {
            let tabs = view.tab_bar_width;
            Area::new(board.x + tabs, board.bottom(), board.width - tabs, ScrollBar::THICKNESS)
        }
        Direction::Vertical => Area { x: board.right(), width: ScrollBar::THICKNESS, ..board },
    };
    let position = (start - first) as f64 / (all - length).max(1) as f64;
    ScrollBar { area, direction, shown: length as f64 / all as f64, position }
}

/// The start and the length.
fn span(cells: Rect, direction: Direction) -> (i64, i64) {
    if direction == Direction::Horizontal { (cells.x, cells.width) } else { (cells.y, cells.height) }
}
