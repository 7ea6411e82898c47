//! The toolbox at the left: tools, actions, sizes, inks, and a shelf with the choices of what is in hand.

use crate::app::App;
use crate::app::commands::{self, Command};
use crate::app::tools::Tool;
use crate::paint::{Area, Canvas, Colour, GLYPH, Size, Viewport, Zoom, draw_icon, draw_silhouette, state_inks};
use crate::ui::draw_bevel;
use crate::world::{Pattern, State, World};

const BUTTON: i32 = 20;
const TOOLS_Y: i32 = 24;
const ACTIONS_Y: i32 = 150;
const SIZES_Y: i32 = 194;
const INKS_Y: i32 = 212;
const INK_HEIGHT: i32 = 12;
const ERASER: Area = Area::new(12, INKS_Y + 2 * INK_HEIGHT, BUTTON, 15);
const SHELF_Y: i32 = 252;

type Button = (&'static Command, Area);

/// Two to a row.
fn grid(y: i32, commands: impl IntoIterator<Item = &'static Command>) -> impl Iterator<Item = Button> {
    let place = move |index: i32| Area::new(2 + index % 2 * BUTTON, y + index / 2 * BUTTON, BUTTON, BUTTON);
    commands.into_iter().zip((0..).map(place))
}

fn icon_buttons(app: &App) -> impl Iterator<Item = Button> {
    let tools = grid(TOOLS_Y, commands::TOOLS.into_iter().chain([&commands::MIRROR]));
    let actions = grid(ACTIONS_Y, [&commands::UNDO, &commands::REWIND, &commands::DICE, &commands::SCREENSHOT]);
    tools.chain(actions).chain([(&commands::ERASER, ERASER)]).chain(grid(SHELF_Y, shelf(app)))
}

fn shelf(app: &App) -> Vec<&'static Command> {
    let turns = [&commands::ROTATE, &commands::FLIP];
    match app.toolbox.tool() {
        _ if app.work().paste.is_some() || app.work().document.selection().is_some() => turns.into(),
        // The user's own parts take the places of the last favourites, which keep their keys.
        Tool::Stamp => {
            let own = &commands::OWN_STAMPS[..app.preferences.shelf().len()];
            let favourites = &commands::FAVOURITES[..commands::FAVOURITES.len() - own.len()];
            favourites.iter().chain(own).copied().chain(turns).collect()
        }
        _ if app.toolbox.mirror.is_on() => commands::SYMMETRIES.into_iter().chain([&commands::MOVE_CENTRE]).collect(),
        _ => Vec::new(),
    }
}

fn size_buttons() -> impl Iterator<Item = Button> {
    commands::SIZES.into_iter().zip((0..).map(|index| Area::new(2 + 10 * index, SIZES_Y, 10, 14)))
}

/// Four inks take two rows, and more are half as wide.
pub(super) fn swatches(app: &App) -> impl Iterator<Item = (Button, State)> {
    let across = if app.toolbox.inks.rule().last_state() > 4 { 4 } else { 2 };
    let width = 2 * BUTTON / across;
    commands::SWATCHES.iter().zip(0..).filter_map(move |(command, place)| {
        let area = Area::new(2 + place % across * width, INKS_Y + place / across * INK_HEIGHT, width, INK_HEIGHT);
        Some(((command, area), commands::ink_at(&app.toolbox, place as State)?))
    })
}

/// The arrows stand at the ends of the eraser's row.
fn page_buttons(app: &App) -> impl Iterator<Item = Button> {
    let has_pages = usize::from(app.toolbox.inks.rule().last_state()) > commands::SWATCHES.len();
    let places = [2, ERASER.right()].map(|x| Area { x, width: BUTTON / 2, ..ERASER });
    commands::INK_PAGES.iter().zip(places).filter(move |_| has_pages)
}

pub(super) fn buttons(app: &App) -> impl Iterator<Item = Button> {
    icon_buttons(app)
        .chain(size_buttons())
        .chain(swatches(app).map(|(button, _)| button))
        .chain(page_buttons(app))
        .filter(|_| app.preferences.settings.toolbox)
}

pub(super) fn draw(app: &App, canvas: &mut Canvas) {
    if !app.preferences.settings.toolbox {
        return;
    }
    canvas.fill(Area { x: app.work().view.viewport().area.x - 1, width: 1, ..app.layout.middle() }, Colour::DarkGrey);
    for (command, area) in icon_buttons(app) {
        let is_chosen = (command.ticked)(app);
        canvas.fill(area, if is_chosen { Colour::LightCyan } else { Colour::LightGrey });
        draw_bevel(canvas, area, is_chosen || app.input.is_pushing(command));
        let is_filled = is_chosen && app.toolbox.is_filled() && commands::TOOLS.contains(&command);
        match own_part(app, command) {
            Some((_, world)) => draw_part(canvas, area.inset(2), &world.pattern),
            None => draw_icon(canvas, area, &format!("{}{}", if is_filled { "filled-" } else { "" }, command.icon)),
        }
        if command.obstacle(app).is_some() {
            canvas.dither(area.inset(1), Colour::LightGrey);
        }
    }
    draw_inks(app, canvas);
    for ((command, area), side) in size_buttons().zip([2, 4, 6, 8]) {
        if (command.ticked)(app) {
            canvas.fill(area, Colour::LightCyan);
        }
        canvas.fill(area.centred(Size::new(side, side)), Colour::Black);
    }
}

/// The name and the cells of the part that this button of the shelf stands for, if it is one of the user's.
pub(super) fn own_part<'a>(app: &'a App, command: &Command) -> Option<&'a (String, World)> {
    app.preferences.shelf().get(commands::OWN_STAMPS.iter().position(|own| *own == command)?)
}

fn draw_part(canvas: &mut Canvas, area: Area, cells: &Pattern) {
    canvas.fill(area, Colour::Black);
    if let Some(bounds) = cells.bounds() {
        draw_silhouette(
            canvas,
            &Viewport::new(area, Zoom::magnified(3).fitting(bounds, area.size()), bounds),
            cells,
            Colour::Yellow,
        );
    }
}

fn draw_inks(app: &App, canvas: &mut Canvas) {
    let inks = state_inks(&app.toolbox.inks.rule(), super::look(app).theme);
    for ((command, area), state) in swatches(app) {
        let is_chosen = (command.ticked)(app);
        canvas.fill(area.inset(i32::from(!is_chosen)), Colour::Black);
        if is_chosen {
            canvas.fill(area.inset(1), Colour::White);
        }
        canvas.paint(area.inset(2), inks[usize::from(state)]);
        if is_chosen {
            canvas.fill(area.centred(Size::new(2, 4)), Colour::Black);
        }
    }
    for (command, area) in page_buttons(app) {
        canvas.text(area.centred(GLYPH).corner(), command.label, Colour::Black);
    }
}
