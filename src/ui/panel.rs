//! A framed form that stands on the screen from one event to the next.
//!
//! A panel is not modal: [`Panel::claims`] tells its events from those of whatever lies beside it. A dialog is a panel
//! that is given every event.

use super::Event;
use super::form::{ClipboardRequest, Focus, Form};
use super::style::draw_shadow;
use crate::paint::{Area, Canvas, Colour, Point};

#[derive(Default)]
pub(crate) struct Panel {
    area: Area,
    title: String,
    focus: Focus,
    /// The panel as last painted. Running a form may change its values, so drawing the screen only copies this picture.
    picture: Canvas,
}

impl Panel {
    /// A panel that stands beside other things. Of the keys it should be given only those with Alt.
    pub(crate) fn beside() -> Panel {
        let mut panel = Panel::default();
        panel.focus.is_beside = true;
        panel
    }

    pub(crate) fn area(&self) -> Area {
        self.area
    }

    pub(crate) fn place(&mut self, area: Area, title: &str) {
        self.area = area;
        self.title = title.into();
    }

    /// Whether a mouse event is for this panel: it happens there, or one of the panel's widgets holds the mouse.
    pub(crate) fn claims(&self, event: &Event) -> bool {
        self.focus.holds_mouse() || event.clone().point_mut().is_some_and(|at| self.area.contains(*at))
    }

    /// Runs the form with the event, and returns its answer and what a field wants of the clipboard.
    pub(crate) fn handle<T>(
        &mut self,
        mut event: Event,
        show: impl FnOnce(&mut Form<'_>) -> T,
    ) -> (T, Option<ClipboardRequest>) {
        if let Some(at) = event.point_mut() {
            *at = *at - self.area.corner();
        }
        self.run(&mut Canvas::default(), Some(event), show)
    }

    pub(crate) fn repaint(&mut self, mut show: impl FnMut(&mut Form<'_>)) {
        let mut picture = Canvas::new(self.area.size(), Colour::LightGrey);
        // The form runs twice: the first run tells the focus which widgets there are now, and the second draws them.
        self.run(&mut Canvas::default(), None, &mut show);
        self.run(&mut picture, None, show);
        self.picture = picture;
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        if !self.focus.is_beside {
            draw_shadow(canvas, self.area);
        }
        canvas.copy(self.area.corner(), &self.picture);
    }

    fn run<T>(
        &mut self,
        canvas: &mut Canvas,
        event: Option<Event>,
        show: impl FnOnce(&mut Form<'_>) -> T,
    ) -> (T, Option<ClipboardRequest>) {
        let mut form = Form::begin(canvas, self.area.size().at(Point::default()), &self.title, &mut self.focus, event);
        (show(&mut form), form.end())
    }
}
