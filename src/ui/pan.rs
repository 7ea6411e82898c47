//! A pane that shows a part of a larger picture, pixel for pixel.

use super::form::Role;
use super::{Form, LINE};
use crate::paint::{Area, Canvas, Colour, Point};

/// Which part of the picture shows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pan {
    /// The pixel of the picture at the pane's top left; `None` for the picture's middle.
    corner: Option<Point>,
    /// The sum of the corner and the pointer when the drag began, which the drag keeps the same.
    grip: Point,
}

impl Pan {
    pub(crate) fn starting_at(corner: Point) -> Pan {
        Pan { corner: Some(corner), ..Pan::default() }
    }
}

impl Form<'_> {
    /// A drag, the wheel and the arrow keys move the picture.
    pub(crate) fn panned_picture(&mut self, area: Area, picture: &Canvas, pan: &mut Pan) {
        const STEP: i32 = 3 * LINE;
        let widget = self.widget(area, Role::Choice);
        let window = area.inset(1).size();
        let middle = picture.size().area().centred(window).corner();
        let mut corner = pan.corner.unwrap_or(middle);
        if let Some(pointer) = self.drag(&widget) {
            if self.press().is_some() {
                pan.grip = corner + pointer;
            }
            corner = pan.grip - pointer;
        }
        let keyed = self.take_key_as(|chord| chord.key.direction().filter(|_| widget.focused)).unwrap_or_default();
        corner = corner + Point::new(keyed.x * STEP, (keyed.y - self.wheel()) * STEP);
        // A side that is shorter than the pane's stays in the middle.
        let confine = |place: i32, middle: i32| if middle < 0 { middle } else { place.clamp(0, 2 * middle) };
        let corner = Point::new(confine(corner.x, middle.x), confine(corner.y, middle.y));
        pan.corner = Some(corner);
        self.picture(area, |canvas, inside| {
            canvas.fill(inside, Colour::DarkGrey);
            canvas.copy(inside.corner() - corner, picture);
        });
        if widget.focused {
            self.canvas.dotted_outline(widget.area.inset(-1), Colour::Black);
        }
    }
}
