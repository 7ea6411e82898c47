//! The five buttons and the menu titles.

use crate::app::App;
use crate::app::commands::{self, Command, Groups, MENUS};
use crate::paint::{Area, Canvas, Colour, GLYPH, text_width};
use crate::text::shortened;
use crate::ui::{ButtonState, Item, Menu, draw_button, plain};

const fn slot(x: i32, width: i32) -> Area {
    Area::new(x, 2, width, 18)
}

pub(super) static BUTTONS: [(&Command, Area); 5] = [
    (&commands::GO, slot(2, 54)),
    (&commands::STEP, slot(58, 112)),
    (&commands::GRID, slot(172, 48)),
    (&commands::CLEAR, slot(222, 56)),
    (&commands::QUIT, slot(280, 48)),
];

/// How many digits the Step button has room for.
pub(super) const DIGITS: usize = 8;
const FIRST_TITLE: i32 = 334;

pub(super) fn draw(app: &App, canvas: &mut Canvas) {
    canvas.fill(app.layout.strip(), Colour::LightGrey);
    canvas.fill(app.layout.strip().sides()[2], Colour::DarkGrey);
    canvas.fill(slot(2, BUTTONS[4].1.right() - 2), Colour::Black);
    let generation = app.work().playback.count().unwrap_or(app.world().generation);
    let step = format!("Step {:0>4}", shortened(generation.0, DIGITS));
    let labels = [if app.work().playback.is_going() { "Stop" } else { "Start" }, &step, "Grid", "Clear", "Quit"];
    for ((command, area), label) in BUTTONS.into_iter().zip(labels) {
        let pressed = app.input.is_pushing(command) || (command.ticked)(app);
        draw_button(canvas, area, label, if pressed { ButtonState::Pressed } else { ButtonState::Raised });
    }
}

pub(in crate::app) fn menus(app: &App) -> Vec<Menu<&'static Command>> {
    let mut x = FIRST_TITLE;
    let menus = MENUS.iter().map(|&(title, groups)| {
        let area = slot(x, text_width(&plain(title)) + 2 * GLYPH.width);
        x = area.right();
        Menu { title, area, items: items(app, groups) }
    });
    menus.collect()
}

fn items(app: &App, groups: Groups) -> Vec<Item<&'static Command>> {
    let mut items = Vec::new();
    for group in groups {
        let first = items.len();
        for &command in *group {
            let Some(label) = command.label(app) else { continue };
            items.push(Item {
                value: command,
                label,
                key: command.keys.first().copied(),
                enabled: command.obstacle(app).is_none(),
                ticked: (command.ticked)(app),
                starts_group: first > 0 && items.len() == first,
                submenu: self::items(app, command.submenu),
            });
        }
    }
    items
}
