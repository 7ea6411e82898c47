//! The main screen, drawn from the app's parts.

mod status_bar;
mod status_line;
mod strip;
mod tab_bar;
mod toolbox;

pub(super) use strip::menus;
pub(super) use tab_bar::TabBar;

use super::commands::{self, Command};
use super::tabs::Exercise;
use super::{App, panels};
use crate::export::Screenshot;
use crate::paint::{Area, Canvas, Colour, Look, Point, text_width};
use crate::ui::{ButtonState, draw_button};

pub(super) fn draw(app: &App) -> Canvas {
    let mut canvas =
        draw_parts(app, free_pointer(app).filter(|_| !app.full_screen.is_on() || app.full_screen.shows_button()));
    if app.full_screen.shows_button() {
        let state =
            if app.input.is_pushing(&commands::FULL_SCREEN) { ButtonState::Pressed } else { ButtonState::Raised };
        draw_button(&mut canvas, exit_button(app), EXIT_LABEL, state);
    }
    if !app.full_screen.is_on() || app.messages.text().is_some() {
        status_line::of(app).draw(app, &mut canvas);
    }
    canvas
}

/// All but the status bar. `pointer` is where the tool's outline goes.
fn draw_parts(app: &App, pointer: Option<Point>) -> Canvas {
    let mut canvas = Canvas::new(app.layout.size(), Colour::LightGrey);
    let work = app.work();
    // In a prediction Why counts the question's cells, which the marks draw, and not the pupil's answer.
    let is_prediction = app.tabs.shown().exercise.as_ref().is_some_and(Exercise::is_prediction);
    work.draw(&mut canvas, Look { why: look(app).why && !is_prediction, ..look(app) }, &app.toolbox, pointer);
    canvas.within(work.view.viewport().area, |canvas| app.side.mark_board(canvas, app.tabs.shown(), look(app)));
    if let Some(exercise) = &app.tabs.shown().exercise {
        canvas.within(work.view.viewport().area, |canvas| panels::draw_marks(exercise, canvas, work, look(app)));
    }
    TabBar::of(&app.tabs).draw(&mut canvas);
    app.side.draw(&mut canvas);
    let has_strip = !app.full_screen.is_on() || app.menu.is_open();
    if !app.full_screen.is_on() {
        toolbox::draw(app, &mut canvas);
    }
    if has_strip {
        strip::draw(app, &mut canvas);
    }
    app.dialogs.draw(&mut canvas);
    if has_strip {
        app.menu.draw(&mut canvas, &menus(app));
    }
    canvas
}

/// The window without all that the pointer adds to it, carrying the whole world unless that is turned off.
pub(super) fn screenshot(app: &App) -> Screenshot {
    let mut canvas = draw_parts(app, None);
    if !app.full_screen.is_on() {
        status_line::for_a_picture(app).draw(app, &mut canvas);
    }
    let embeds = app.preferences.settings.pattern_in_pictures;
    let embedded = embeds.then(|| (app.world().clone(), app.work().document.info().clone()));
    Screenshot { canvas, scale: app.scale(), size: app.window(), embedded }
}

const EXIT_LABEL: &str = "Leave Full Screen (Esc)";

fn exit_button(app: &App) -> Area {
    let width = text_width(EXIT_LABEL) + 20;
    Area::new(app.layout.size().width - width - 8, 8, width, 24)
}

fn look(app: &App) -> Look {
    app.preferences.look(app.work())
}

/// Where the pointer is, unless a menu, a dialog or the side panel has it.
fn free_pointer(app: &App) -> Option<Point> {
    app.work().pointer().filter(|&at| {
        !app.dialogs.is_open() && !app.menu.is_open() && !app.side.area().is_some_and(|panel| panel.contains(at))
    })
}

/// What can be pushed at this point. Beside a docked dialog only the five buttons work.
pub(super) fn button_at(app: &App, at: Point) -> Option<(&'static Command, Area)> {
    if app.full_screen.is_on() {
        return Some((&commands::FULL_SCREEN, exit_button(app))).filter(|(_, area)| area.contains(at));
    }
    let others = (!app.dialogs.is_open()).then(|| toolbox::buttons(app).chain(status_line::of(app).buttons()));
    strip::BUTTONS.into_iter().chain(others.into_iter().flatten()).find(|(_, area)| area.contains(at))
}
