//! The main screen, drawn from the app's parts.

mod status_bar;
mod status_line;
mod strip;
mod tab_bar;
mod toolbox;

pub(super) use strip::menus;
pub(super) use tab_bar::TabBar;

use super::commands::Command;
use super::{App, panels};
use crate::export::Screenshot;
use crate::paint::{Area, Canvas, Colour, Look, Point};

pub(super) fn draw(app: &App) -> Canvas {
    let mut canvas = Canvas::new(app.layout.size(), Colour::LightGrey);
    let work = app.work();
    work.draw(&mut canvas, look(app), &app.toolbox, free_pointer(app));
    if let Some(exercise) = &app.tabs.shown().exercise {
        canvas.within(work.view.viewport().area, |canvas| panels::draw_marks(exercise, canvas, work, look(app)));
    }
    TabBar::of(&app.tabs).draw(&mut canvas);
    toolbox::draw(app, &mut canvas);
    app.side.draw(&mut canvas);
    strip::draw(app, &mut canvas);
    app.dialogs.draw(&mut canvas);
    app.menu.draw(&mut canvas, &menus(app));
    status_line::of(app).draw(app, &mut canvas);
    canvas
}

/// The window as it is shown, carrying the whole world unless that is turned off.
pub(super) fn screenshot(app: &App) -> Screenshot {
    let embeds = app.preferences.settings.pattern_in_pictures;
    let embedded = embeds.then(|| (app.world().clone(), app.work().document.info().clone()));
    Screenshot { canvas: draw(app), scale: app.scale(), size: app.window(), embedded }
}

fn look(app: &App) -> Look {
    app.preferences.look(app.work().view.shows_why())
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
