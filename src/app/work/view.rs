//! Which part of the world shows: panning, zooming, fitting and following.

use crate::paint::{Area, Point, Viewport, Zoom};
use crate::world::{Cell, Rect, World};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct View {
    viewport: Viewport,
    /// Whether the view moves to keep the pattern in it.
    follows: bool,
    /// Whether each cell shows its neighbour count.
    shows_why: bool,
    why_detour: Option<Detour>,
    /// The room that the view had when it was last arranged.
    last_open_area: Area,
    /// The width at the right that a panel hides.
    covered: i32,
    /// The width at the left of the bottom scroll bar's row that the tabs take.
    pub(crate) tab_bar_width: i32,
}

/// A view that was moved only to make room for something, and where to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Detour {
    from: Viewport,
    to: Viewport,
}

/// What is shown of an empty world.
const MIDDLE: Rect = Rect::centred(2, 2);

impl View {
    /// What an arrow key or a scroll arrow moves, in pixels.
    pub(super) const LINE: i32 = 32;

    pub(super) fn new(area: Area) -> View {
        View {
            viewport: Viewport::new(area, Zoom::MEDIUM, MIDDLE),
            follows: false,
            shows_why: false,
            why_detour: None,
            last_open_area: area,
            covered: 0,
            tab_bar_width: 0,
        }
    }

    pub(crate) fn viewport(&self) -> &Viewport {
        &self.viewport
    }

    pub(crate) fn zoom(&self) -> Zoom {
        self.viewport.zoom()
    }

    pub(super) fn set_area(&mut self, area: Area) {
        self.viewport.area = area;
    }

    pub(crate) fn stagger(&mut self, staggers: bool) {
        self.viewport.staggers = staggers;
    }

    /// Takes note that a panel hides all from this x on.
    pub(crate) fn cover_from(&mut self, x: Option<i32>) {
        self.covered = x.map_or(0, |x| self.viewport.area.right() - x);
    }

    /// Keeps these cells in view beside a dialog that is about to hide this width at the right.
    pub(crate) fn make_room_for(&mut self, width: i32, cells: Option<Rect>) {
        self.covered = self.covered.max(width);
        self.keep_showing(cells);
    }

    pub(crate) fn is_partly_covered(&self) -> bool {
        self.covered > 0
    }

    pub(crate) fn follows(&self) -> bool {
        self.follows
    }

    pub(crate) fn toggle_follow(&mut self, world: &World) {
        self.follows = !self.follows;
        self.follow_pattern(world);
    }

    pub(crate) fn set_follow(&mut self, follows: bool) {
        self.follows = follows;
    }

    pub(super) fn follow_pattern(&mut self, world: &World) {
        self.keep_showing(world.pattern.bounds().filter(|_| self.follows));
    }

    /// Frames a pattern that is being followed anew if its room has changed, as it does in full screen.
    pub(crate) fn follow_into_new_room(&mut self, world: &World) {
        let room = self.open_area();
        let has_changed = std::mem::replace(&mut self.last_open_area, room) != room;
        if let Some(bounds) = world.pattern.bounds().filter(|_| has_changed && self.follows) {
            self.show(bounds.grown(8), Zoom::MEDIUM);
        }
    }

    pub(crate) fn shows_why(&self) -> bool {
        self.shows_why
    }

    /// Zooms in if the counts need it, around the live cells that are in view so as not to land on empty space.
    pub(crate) fn toggle_why(&mut self, world: &World) {
        self.shows_why = !self.shows_why;
        if let Some(detour) = self.why_detour.take() {
            self.return_from(detour);
        }
        if self.shows_why && !self.zoom().has_room_for_counts() {
            let visible = self.viewport.visible();
            let cells = world.pattern.inside(visible).bounds().unwrap_or(visible);
            self.why_detour =
                Some(self.detour(|view| view.viewport = Viewport::new(view.viewport.area, Zoom::LARGE, cells)));
        }
    }

    pub(crate) fn detour(&mut self, go: impl FnOnce(&mut View)) -> Detour {
        let from = self.viewport;
        go(self);
        Detour { from, to: self.viewport }
    }

    /// Goes back, unless the user has moved the view since.
    pub(crate) fn return_from(&mut self, Detour { mut from, mut to }: Detour) {
        from.area = self.viewport.area;
        to.area = self.viewport.area;
        to.staggers = self.viewport.staggers;
        if self.viewport == to {
            self.viewport = from;
        }
    }

    /// Looks that many pixels further right and down.
    pub(super) fn pan(&mut self, step: Point, world: &World) {
        self.follows &= step == Point::default();
        self.viewport.pan(step);
        self.confine(world);
    }

    pub(crate) fn pan_by_lines(&mut self, lines: Point, world: &World) {
        self.pan(Point::new(lines.x * View::LINE, lines.y * View::LINE), world);
    }

    pub(super) fn pan_by_cells(&mut self, step: Cell, world: &World) {
        self.viewport = self.viewport.moved(step);
        self.follows = false;
        self.confine(world);
    }

    /// Zooms in by this many steps, or out if they are negative.
    pub(crate) fn zoom_by(&mut self, steps: i32, anchor: Option<Point>, world: &World) {
        for _ in 0..steps.abs() {
            if let Some(at) = anchor.filter(|&at| steps > 0 && self.viewport.area.contains(at)) {
                self.aim_at_cells(at, world);
            }
            let next = if steps > 0 { self.zoom().nearer() } else { self.farther(world) };
            self.zoom_at(next.unwrap_or(self.zoom()), anchor, world);
        }
    }

    /// The same for the wheel, which stops a little beyond the whole pattern so that nobody rolls it out of sight.
    pub(super) fn roll(&mut self, notches: i32, at: Point, world: &World) {
        let whole = Viewport::fitting(self.open_area(), Zoom::magnified(3), world.pattern.bounds().unwrap_or(MIDDLE));
        let last = whole.zoom().farther().filter(|_| !world.board.is_finite());
        for _ in 0..notches.abs() {
            if notches > 0 || last.is_none_or(|last| last.is_farther_than(self.zoom())) {
                self.zoom_by(notches.signum(), Some(at), world);
            }
        }
    }

    /// The next zoom out. There is none once the whole of a finite board shows, and its cells are no longer large.
    pub(crate) fn farther(&self, world: &World) -> Option<Zoom> {
        let last = self.zoom_for_board(Zoom::MEDIUM, world);
        self.zoom().farther().filter(|&zoom| last.is_none_or(|last| !zoom.is_farther_than(last)))
    }

    fn zoom_for_board(&self, nearest: Zoom, World { board, .. }: &World) -> Option<Zoom> {
        board.is_finite().then(|| Viewport::fitting(self.open_area(), nearest, board.area()).zoom())
    }

    /// Pans so that live cells a few pixels from the pointer lie under it. From far out, zooming in beside them would
    /// soon show only empty space.
    fn aim_at_cells(&mut self, at: Point, world: &World) {
        const REACH: i64 = 4;
        let side = self.zoom().cells();
        if side > 1 {
            let near = self.viewport.cells_at(at).grown(REACH * side);
            let mut misses = Vec::new();
            world.pattern.for_each_block(near, side.ilog2(), |block, _| {
                misses
                    .extend(near.contains(block).then(|| self.viewport.area_of(Rect::square(block, 1)).corner() - at));
            });
            self.viewport.pan(misses.into_iter().min_by_key(|miss| miss.x.abs() + miss.y.abs()).unwrap_or_default());
        }
    }

    /// Zooms around that point if it is on the board, and otherwise around the centre.
    pub(crate) fn zoom_at(&mut self, zoom: Zoom, anchor: Option<Point>, world: &World) {
        let area = self.viewport.area;
        self.viewport.zoom_at(zoom, anchor.filter(|&at| area.contains(at)).unwrap_or(area.centre()));
        self.confine(world);
        // Following would at once undo a zoom that leaves part of the pattern out.
        self.follows &= world.pattern.bounds().is_none_or(|bounds| self.shows(bounds));
    }

    /// Shows the whole of these cells, no nearer than `nearest`.
    pub(crate) fn show(&mut self, cells: Rect, nearest: Zoom) {
        let area = self.viewport.area;
        let open = self.open_area();
        let slant = if self.viewport.staggers { cells.height / 4 } else { 0 };
        let fitted =
            Viewport::fitting(open, nearest, Rect { x: cells.x - slant, width: cells.width + 2 * slant, ..cells });
        let staggers = std::mem::replace(&mut self.viewport, fitted).staggers;
        self.viewport.area = area;
        self.viewport.staggers = staggers;
        self.viewport.pan(area.centre() - open.centre());
    }

    /// Shows the cells that a view once showed, of which those at the edges showed only in part.
    pub(crate) fn show_again(&mut self, visible: Rect) {
        let whole = Rect { width: (visible.width * 7 / 8).max(1), height: (visible.height * 7 / 8).max(1), ..visible };
        let zoom = Zoom::NEAREST.fitting(whole, self.viewport.area.size());
        let staggers = self.viewport.staggers;
        self.viewport = Viewport::new(self.viewport.area, zoom, visible);
        self.viewport.staggers = staggers;
    }

    pub(crate) fn go_to(&mut self, cell: Cell) {
        self.follows = false;
        self.show(Rect::square(cell, 1), self.zoom());
    }

    /// Moves the view, and zooms out if it must, unless all these cells show as it is.
    pub(crate) fn keep_showing(&mut self, cells: Option<Rect>) {
        if let Some(cells) = cells.filter(|&cells| !self.shows(cells)) {
            self.show(cells, self.zoom());
        }
    }

    pub(crate) fn shows(&self, cells: Rect) -> bool {
        let pixels = self.viewport.area_of(cells);
        !pixels.is_empty() && self.open_area().intersection(pixels) == pixels
    }

    /// How many views, side by side or one above the other, these cells take at a pixel each.
    pub(super) fn views_needed_for(&self, cells: Rect) -> i64 {
        let room = self.open_area();
        let views = |cells: i64, pixels: i32| (cells - 1) / i64::from(pixels - pixels / 16).max(1) + 1;
        views(cells.width, room.width).max(views(cells.height, room.height))
    }

    /// Shows the whole pattern, or with none the whole board.
    pub(crate) fn fit(&mut self, world: &World) {
        match world.pattern.bounds().or(world.board.is_finite().then(|| world.board.area())) {
            Some(cells) => self.show(cells, Zoom::NEAREST),
            None => self.show_arrival(world),
        }
    }

    /// Frames a pattern that is new to the screen, or the middle of the board if there is none.
    pub(crate) fn show_arrival(&mut self, world: &World) {
        self.show(world.pattern.bounds().unwrap_or(MIDDLE), Zoom::MEDIUM);
    }

    /// Brings the pattern into view if none of it shows, or if it `is_new` to the screen and not all of it does.
    pub(crate) fn reveal_pattern(&mut self, world: &World, is_new: bool) {
        let shown = world.pattern.inside(self.viewport.visible());
        if shown.population() < world.pattern.population() && (is_new || shown.is_empty()) {
            self.show_arrival(world);
        }
        self.confine(world);
    }

    /// Shows the middle of the board, with cells large enough to draw.
    pub(super) fn show_for_drawing(&mut self) {
        const SMALLEST: Zoom = Zoom::magnified(6);
        self.follows = false;
        self.show(MIDDLE, if self.zoom().is_farther_than(SMALLEST) { Zoom::MEDIUM } else { self.zoom() });
    }

    /// Keeps a finite board in view, and larger than a speck.
    fn confine(&mut self, world: &World) {
        if let Some(last) = self.zoom_for_board(Zoom::SMALL, world).filter(|&last| self.zoom().is_farther_than(last)) {
            self.show(world.board.area(), last);
        }
        self.viewport.confine(world.board.area());
    }

    /// The cell in the middle of what no panel hides.
    pub(super) fn middle(&self) -> Cell {
        self.viewport.cell_at(self.open_area().centre())
    }

    /// What a panel leaves of the view.
    fn open_area(&self) -> Area {
        Area { width: self.viewport.area.width - self.covered, ..self.viewport.area }
    }
}
