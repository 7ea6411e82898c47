//! The window's size and scale, and where the parts of the screen lie.

use super::Settings;
use crate::paint::{Area, Point, Size, text_width};
use crate::ui::ScrollBar;

pub(crate) struct Layout {
    /// In the screen's pixels.
    pub(crate) window: Size,
    /// The scale asked for, which may differ from the remembered one and from what fits.
    wanted_scale: i32,
    /// The largest window that the display shows whole, if that is known.
    room: Option<Size>,
}

const STRIP_HEIGHT: i32 = 22;
const TOOLBOX_WIDTH: i32 = 44;
const STATUS_HEIGHT: i32 = 16;

impl Layout {
    /// Every menu and dialog fits this. A smaller window shows the top left of it.
    pub(crate) const SMALLEST: Size = Size::new(640, 350);

    /// The room that the status bar leaves free at each end.
    pub(crate) const STATUS_MARGIN: i32 = 4;

    /// Whether the smallest status bar holds this line.
    pub(crate) fn fits_status_bar(line: &str) -> bool {
        text_width(line) <= Layout::SMALLEST.width - 2 * Layout::STATUS_MARGIN
    }

    /// With no scale asked for, the window takes about three quarters of a large display.
    pub(crate) fn new(scale: Option<i32>, room: Option<Size>) -> Layout {
        const USUAL_SCALE: i32 = 2;
        let comfortable = room.map_or(Layout::SMALLEST, |room| Size::new(room.width * 3 / 4, room.height * 3 / 4));
        let mut layout = Layout { window: Size::default(), wanted_scale: 1, room };
        layout.set_scale(scale.unwrap_or(scale_for(comfortable).max(USUAL_SCALE)).min(layout.largest_scale()));
        // A display that is just too small for the usual scale would otherwise get a window a quarter of its size.
        if scale.is_none() && layout.wanted_scale == 1 {
            layout.window =
                Size::new(comfortable.width.max(layout.window.width), comfortable.height.max(layout.window.height));
        }
        layout
    }

    /// The smallest window that keeps the scale asked for.
    pub(crate) fn least_window(&self) -> Size {
        Layout::SMALLEST.times(self.wanted_scale)
    }

    fn largest_scale(&self) -> i32 {
        self.room.map_or(i32::MAX, scale_for).min(*Settings::SCALES.end())
    }

    /// The scale in use: the one asked for, or the largest at which the whole screen fits the window.
    pub(crate) fn scale(&self) -> i32 {
        self.wanted_scale.min(scale_for(self.window))
    }

    pub(crate) fn set_scale(&mut self, scale: i32) {
        self.wanted_scale = scale;
        self.window = Layout::SMALLEST.times(scale);
    }

    pub(crate) fn can_scale_up(&self) -> bool {
        self.scale() < self.largest_scale()
    }

    pub(crate) fn set_room(&mut self, room: Option<Size>) {
        self.room = room;
    }

    /// In the canvas's pixels.
    pub(crate) fn size(&self) -> Size {
        let scale = self.scale();
        let least = Layout::SMALLEST;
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

    /// The whole canvas, and beyond its edges the room for the scroll bars.
    pub(crate) fn board_alone(&self) -> Area {
        let Size { width, height } = self.size();
        Area::new(0, 0, width + ScrollBar::THICKNESS, height + ScrollBar::THICKNESS)
    }

    pub(crate) fn status(&self) -> Area {
        Area::new(0, self.size().height - STATUS_HEIGHT, self.size().width, STATUS_HEIGHT)
    }
}

/// The largest scale at which the whole screen fits the room, or 1.
fn scale_for(room: Size) -> i32 {
    (room.width / Layout::SMALLEST.width).min(room.height / Layout::SMALLEST.height).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_suits_the_display() {
        for (asked, room, scale, window) in [
            (None, (3840, 2100), 4, (2560, 1400)),
            (None, (2560, 1400), 3, (1920, 1050)),
            (None, (1920, 1010), 2, (1280, 700)),
            (None, (1366, 728), 2, (1280, 700)),
            (None, (1366, 688), 1, (1024, 516)),
            (None, (640, 440), 1, (640, 350)),
            (Some(1), (3840, 2100), 1, (640, 350)),
            (Some(4), (1920, 1010), 2, (1280, 700)),
        ] {
            let layout = Layout::new(asked, Some(Size::new(room.0, room.1)));
            assert_eq!((layout.scale(), layout.window), (scale, Size::new(window.0, window.1)), "{room:?}");
        }
    }
}
