//! The main screen: where its parts lie, and drawing them.

mod board;
mod graph;
mod message;
mod status;
mod strip;

pub(super) use graph::Graph;
pub(super) use message::{Message, sentence};

use super::App;
use super::commands::Command;
use crate::export::Screenshot;
use crate::paint::{Area, Canvas, Colour, Look, Point, Scene, Size};
use crate::ui::ScrollBar;

pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) strip: Area,
    pub(super) board: Area,
    pub(super) vertical_bar: Area,
    pub(super) horizontal_bar: Area,
    /// It has no height while it is hidden.
    pub(super) graph: Area,
    pub(super) status: Area,
}

impl Layout {
    /// Every menu and dialog fits this. A smaller window shows the top left of it.
    pub(super) const SMALLEST: Size = Size::new(640, 350);

    /// The largest scale at which all of it fits, or 1.
    pub(super) fn scale_for(room: Size) -> i32 {
        (room.width / Layout::SMALLEST.width).min(room.height / Layout::SMALLEST.height).max(1)
    }

    fn new(size: Size, show_graph: bool) -> Layout {
        let strip = Area::new(0, 0, size.width, 22);
        let status = Area::new(0, size.height - 16, size.width, 16);
        let graph_height = if show_graph { 80 } else { 0 };
        let graph = Area::new(0, status.y - graph_height, size.width, graph_height);
        let bar = ScrollBar::THICKNESS;
        let board = Area::new(0, strip.bottom(), size.width - bar, graph.y - bar - strip.bottom());
        let vertical_bar = Area { x: board.right(), width: bar, ..board };
        let horizontal_bar = Area { y: board.bottom(), height: bar, ..board };
        Layout { size, strip, board, vertical_bar, horizontal_bar, graph, status }
    }
}

impl App {
    /// The scale in use: the one asked for, or the largest at which the whole screen fits the window.
    pub(crate) fn scale(&self) -> i32 {
        self.scale.min(Layout::scale_for(self.window))
    }

    pub(crate) fn draw(&mut self) -> Canvas {
        let layout = self.layout();
        let mut canvas = Canvas::new(layout.size, Colour::LightGrey);
        self.draw_board(&mut canvas);
        canvas.within(layout.graph, |canvas| self.draw_graph(canvas, layout.graph));
        self.draw_strip(&mut canvas, layout.strip);
        self.draw_dialogs(&mut canvas);
        self.menu.draw(&mut canvas, &self.menus());
        self.draw_status(&mut canvas, layout.status);
        canvas
    }

    /// The window as it is shown, carrying the whole world unless that is turned off.
    pub(crate) fn screenshot(&mut self) -> Screenshot {
        let cargo = self.settings.pattern_in_pictures.then(|| (self.world().clone(), self.document.state.info.clone()));
        Screenshot { canvas: self.draw(), scale: self.scale(), size: self.window, cargo }
    }

    /// The window with this scene of its world on the board, ages and all.
    pub(crate) fn screenshot_of(&mut self, scene: Scene) -> Screenshot {
        self.document.set_scene(scene);
        self.screenshot()
    }

    pub(super) fn layout(&self) -> Layout {
        let (scale, least) = (self.scale(), Layout::SMALLEST);
        let side = |pixels: i32, least: i32| ((pixels + scale - 1) / scale).max(least);
        Layout::new(
            Size::new(side(self.window.width, least.width), side(self.window.height, least.height)),
            self.graph.is_some(),
        )
    }

    pub(super) fn look(&self) -> Look {
        Look { theme: self.settings.theme, grid: self.settings.grid, why: self.show_why }
    }

    /// Fits the view to the room that there now is for it.
    pub(super) fn arrange(&mut self) {
        self.viewport.area = self.layout().board;
        self.redraw();
    }

    /// What can be pushed at this point of the strip or the status bar.
    pub(super) fn button_at(&self, at: Point) -> Option<(&'static Command, Area)> {
        strip::BUTTONS.into_iter().chain(self.status_buttons()).find(|(_, area)| area.contains(at))
    }
}
