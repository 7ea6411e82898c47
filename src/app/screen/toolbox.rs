//! The toolbox at the left: tools, actions, sizes, and a shelf with the choices of what is in hand.

use crate::app::App;
use crate::app::commands::{self, Command};
use crate::app::tools::Tool;
use crate::paint::{Area, Canvas, Colour, Size, draw_icon};
use crate::ui::draw_bevel;

const BUTTON: i32 = 20;
const TOOLS_Y: i32 = 24;
const ACTIONS_Y: i32 = 150;
const SIZES_Y: i32 = 194;
const SHELF_Y: i32 = 214;

type Button = (&'static Command, Area);

/// Two to a row.
fn grid(y: i32, commands: impl IntoIterator<Item = &'static Command>) -> impl Iterator<Item = Button> {
    let place = move |index: i32| Area::new(2 + index % 2 * BUTTON, y + index / 2 * BUTTON, BUTTON, BUTTON);
    commands.into_iter().zip((0..).map(place))
}

fn icon_buttons(app: &App) -> impl Iterator<Item = Button> {
    let tools = grid(TOOLS_Y, commands::TOOLS.into_iter().chain([&commands::MIRROR]));
    let actions = grid(ACTIONS_Y, [&commands::UNDO, &commands::REWIND, &commands::DICE, &commands::SCREENSHOT]);
    tools.chain(actions).chain(grid(SHELF_Y, shelf(app)))
}

fn shelf(app: &App) -> Vec<&'static Command> {
    let turns = [&commands::ROTATE, &commands::FLIP];
    match app.toolbox.tool() {
        _ if app.work.paste.is_some() || app.work.document.selection().is_some() => turns.into(),
        Tool::Stamp => commands::FAVOURITES.into_iter().chain(turns).collect(),
        _ if app.toolbox.mirror.is_on() => commands::SYMMETRIES.into_iter().chain([&commands::MOVE_CENTRE]).collect(),
        _ => Vec::new(),
    }
}

fn size_buttons() -> impl Iterator<Item = Button> {
    commands::SIZES.into_iter().zip((0..).map(|index| Area::new(2 + 10 * index, SIZES_Y, 10, 14)))
}

pub(super) fn buttons(app: &App) -> impl Iterator<Item = Button> {
    icon_buttons(app).chain(size_buttons()).filter(|_| app.preferences.settings.toolbox)
}

pub(super) fn draw(app: &App, canvas: &mut Canvas) {
    if !app.preferences.settings.toolbox {
        return;
    }
    canvas.fill(Area { x: app.work.view.viewport().area.x - 1, width: 1, ..app.layout.middle() }, Colour::DarkGrey);
    for (command, area) in icon_buttons(app) {
        let is_chosen = (command.ticked)(app);
        canvas.fill(area, if is_chosen { Colour::LightCyan } else { Colour::LightGrey });
        draw_bevel(canvas, area, is_chosen || app.input.is_pushing(command));
        let is_filled = is_chosen && app.toolbox.is_filled() && commands::TOOLS.contains(&command);
        draw_icon(canvas, area, &format!("{}{}", if is_filled { "filled-" } else { "" }, command.icon));
        if command.obstacle(app).is_some() {
            canvas.dither(area.inset(1), Colour::LightGrey);
        }
    }
    for ((command, area), side) in size_buttons().zip([2, 4, 6, 8]) {
        if (command.ticked)(app) {
            canvas.fill(area, Colour::LightCyan);
        }
        canvas.fill(area.centred(Size::new(side, side)), Colour::Black);
    }
}
