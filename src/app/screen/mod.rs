//! The main screen, drawn from the app's parts.

mod status_bar;
mod status_line;
mod strip;
mod toolbox;

pub(super) use status_bar::fits_status_bar;
pub(super) use strip::menus;

use super::App;
use super::commands::Command;
use crate::export::Screenshot;
use crate::paint::{Area, Canvas, Colour, Look, Point, Scene};

impl App {
    pub(crate) fn draw(&self) -> Canvas {
        let mut canvas = Canvas::new(self.layout.size(), Colour::LightGrey);
        self.work.draw(&mut canvas, self.look(), &self.toolbox, free_pointer(self));
        toolbox::draw(self, &mut canvas);
        self.side.draw(&mut canvas, self.work.view.viewport(), &self.work.document, self.look());
        strip::draw(self, &mut canvas);
        self.dialogs.draw(&mut canvas);
        self.menu.draw(&mut canvas, &menus(self));
        status_line::of(self).draw(self, &mut canvas);
        canvas
    }

    /// The window as it is shown, carrying the whole world unless that is turned off.
    pub(crate) fn screenshot(&self) -> Screenshot {
        let embeds = self.preferences.settings.pattern_in_pictures;
        let embedded = embeds.then(|| (self.world().clone(), self.work.document.info().clone()));
        Screenshot { canvas: self.draw(), scale: self.scale(), size: self.window(), embedded }
    }

    /// The window with this scene of its world on the board, ages and all.
    pub(crate) fn screenshot_of(&mut self, scene: Scene) -> Screenshot {
        self.work.document.set_scene(scene);
        self.screenshot()
    }

    fn look(&self) -> Look {
        self.preferences.look(self.work.view.shows_why())
    }
}

/// Where the pointer is, unless a menu, a dialog or the side panel has it.
fn free_pointer(app: &App) -> Option<Point> {
    app.input.pointer().filter(|&at| {
        !app.dialogs.is_open() && !app.menu.is_open() && !app.side.area().is_some_and(|panel| panel.contains(at))
    })
}

/// What can be pushed at this point. Beside a docked dialog only the five buttons work.
pub(super) fn button_at(app: &App, at: Point) -> Option<(&'static Command, Area)> {
    let others = (!app.dialogs.is_open()).then(|| toolbox::buttons(app).chain(status_line::of(app).buttons()));
    strip::BUTTONS.into_iter().chain(others.into_iter().flatten()).find(|(_, area)| area.contains(at))
}
