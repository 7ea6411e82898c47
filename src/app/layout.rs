//! The window's size and scale, and where the parts of the screen lie.

use super::Settings;
use crate::paint::{Area, Point, Size};

pub(crate) struct Layout {
    /// In the screen's pixels.
    pub(crate) window: Size,
    /// The scale asked for, which may differ from the remembered one and from what fits.
    wanted_scale: i32,
    largest_scale: i32,
}

const STRIP_HEIGHT: i32 = 22;
const TOOLBOX_WIDTH: i32 = 44;
const STATUS_HEIGHT: i32 = 16;

impl Layout {
    /// Every menu and dialog fits this. A smaller window shows the top left of it.
    pub(crate) const SMALLEST: Size = Size::new(640, 350);

    pub(crate) fn new(scale: i32) -> Layout {
        Layout { window: Layout::SMALLEST.times(scale), wanted_scale: scale, largest_scale: *Settings::SCALES.end() }
    }

    /// The scale in use: the one asked for, or the largest at which the whole screen fits the window.
    pub(crate) fn scale(&self) -> i32 {
        self.wanted_scale.min(scale_for(self.window))
    }

    pub(crate) fn set_scale(&mut self, scale: i32) {
        (self.wanted_scale, self.window) = (scale, Layout::SMALLEST.times(scale));
    }

    pub(crate) fn can_scale_up(&self) -> bool {
        self.scale() < self.largest_scale
    }

    pub(crate) fn set_display(&mut self, display: Size) {
        self.largest_scale = self.largest_scale.min(scale_for(display));
    }

    /// In the canvas's pixels.
    pub(crate) fn size(&self) -> Size {
        let (scale, least) = (self.scale(), Layout::SMALLEST);
        let side = |pixels: i32, least: i32| ((pixels + scale - 1) / scale).max(least);
        Size::new(side(self.window.width, least.width), side(self.window.height, least.height))
    }

    pub(crate) fn strip(&self) -> Area {
        Size { height: STRIP_HEIGHT, ..self.size() }.area()
    }

    /// What lies between the strip and the status bar.
    pub(crate) fn middle(&self) -> Area {
        Size { height: self.status().y - STRIP_HEIGHT, ..self.size() }.at(Point::new(0, STRIP_HEIGHT))
    }

    /// The middle without the toolbox, if that is shown.
    pub(crate) fn beside_toolbox(&self, is_shown: bool) -> Area {
        let x = if is_shown { TOOLBOX_WIDTH } else { 0 };
        Area { x, width: self.size().width - x, ..self.middle() }
    }

    pub(crate) fn status(&self) -> Area {
        Area::new(0, self.size().height - STATUS_HEIGHT, self.size().width, STATUS_HEIGHT)
    }
}

/// The largest scale at which the whole screen fits the room, or 1.
fn scale_for(room: Size) -> i32 {
    (room.width / Layout::SMALLEST.width).min(room.height / Layout::SMALLEST.height).max(1)
}
