//! What the status bar says at this moment.

use super::status_bar::{Offer, StatusBar, StatusField};
use super::{TabBar, free_pointer, strip, toolbox};
use crate::app::commands::{self, Command};
use crate::app::hints::Hint;
use crate::app::messages::FollowUp;
use crate::app::tabs::Exercise;
use crate::app::{App, panels};
use crate::engine::EngineKind;
use crate::paint::{Area, Colour, GLYPH, elided, explain};
use crate::text::{grouped, printable, shortened};
use crate::world::{Board, Cell, Generation, Rect, Rule, World};

static ZOOM_ARROWS: [&Command; 2] = [&commands::ZOOM_OUT, &commands::ZOOM_IN];
static SPEED_ARROWS: [&Command; 2] = [&commands::SLOWER, &commands::FASTER];

pub(super) fn of(app: &App) -> StatusBar {
    let offer = offer(app).filter(|_| {
        !app.menu.is_open()
            && !app.dialogs.is_open()
            && app.work().paste.is_none()
            && (app.tabs.shown().exercise.is_none() || app.messages.follow_up().is_some())
    });
    let words = words(app, offer.as_ref().map(|(reason, _)| &**reason)).unwrap_or_default();
    let offer = offer.filter(|_| app.messages.text().is_some() || hovered(app, toolbox::buttons(app)).is_none());
    StatusBar::new(app.layout.status(), &words, offer.map(|(_, offer)| offer), fields(app, cell_under_pointer(app)))
}

/// The bar in a screenshot, which says nothing of the pointer or of what the user has just done.
pub(super) fn for_a_picture(app: &App) -> StatusBar {
    let words = app.dialogs.hint().map_or_else(|| printable(&app.work().document.info().name), String::from);
    StatusBar::new(app.layout.status(), &words, None, fields(app, None))
}

/// The most pressing offer that can be taken, after the words that give its reason.
fn offer(app: &App) -> Option<(String, Offer)> {
    let offers = [follow_up_offer(app), hint_offer(app), life_offer(app), recovery_offer(app)];
    offers.into_iter().flatten().find(|(_, offer)| offer.command.obstacle(app).is_none())
}

fn offering(reason: impl Into<String>, command: &'static Command, label: &'static str) -> Option<(String, Offer)> {
    Some((reason.into(), Offer { command, label }))
}

/// The message beside such an offer gives its reason.
fn follow_up_offer(app: &App) -> Option<(String, Offer)> {
    match app.messages.follow_up()? {
        FollowUp::ShowFolder(_) => offering("", &commands::SHOW_FOLDER, "Show it"),
        FollowUp::FindParent => offering("", &commands::FIND_PARENT, "What came before?"),
    }
}

fn hint_offer(app: &App) -> Option<(String, Offer)> {
    match app.hints.hint()? {
        Hint::DiedAtOnce => offering("Lone cells die. Draw them closer together", &commands::SHOW_WHY, "Show why"),
        Hint::DiedYoung if app.side.is_open_on_own_work() => None,
        Hint::DiedYoung => offering("Life is hard on drawings", &commands::WORLDS, "Try other worlds"),
        Hint::OutOfView => offering("The action has left the view", &commands::FOLLOW, "Follow it"),
        Hint::Settled(objects) => offering(format!("Settled: {objects}"), &commands::IDENTIFY, "Identify"),
    }
}

/// Back to Life is offered until the first run, since that is when another rule would surprise a beginner. A rule with
/// more states needs no offer once there are cells, because its inks show that it is not Life.
fn life_offer(app: &App) -> Option<(String, Offer)> {
    let world = app.world();
    let has_not_run = app.work().document.began_empty() && world.generation == Generation::ZERO;
    let may_surprise = has_not_run && !world.rule.has_states() && app.work().showcase().is_none();
    let applies = (world.pattern.is_empty() || may_surprise) && world.rule.flattened() != Some(Rule::life());
    offering(format!("The rule is {}", rule_title(app)), &commands::BACK_TO_LIFE, "Back to Life").filter(|_| applies)
}

fn recovery_offer(app: &App) -> Option<(String, Offer)> {
    let document = &app.work().document;
    let is_untouched = !document.can_undo() && !document.can_redo() && app.tabs.all().len() == 1;
    offering("Drag to draw, or", &commands::RECOVER, "Recover last work").filter(|_| is_untouched)
}

fn rule_title(app: &App) -> String {
    let title = app.work().showcase().map_or_else(|| app.world().rule.title(), |showcase| showcase.name.clone());
    elided(&title, 16 * GLYPH.width)
}

fn words(app: &App, offer: Option<&str>) -> Option<String> {
    let work = app.work();
    let world = app.world();
    let is_prediction = app.tabs.shown().exercise.as_ref().is_some_and(Exercise::is_prediction);
    let is_moving_centre = app.toolbox.mirror.is_moving;
    None.or_else(|| app.menu.lit(&strip::menus(app)).map(|item| item.value.help.into()))
        .or_else(|| app.messages.text().map(String::from))
        .or_else(|| app.dialogs.hint().map(String::from))
        .or_else(|| is_moving_centre.then(|| "Click where the mirror's centre goes".into()))
        .or_else(|| hovered(app, toolbox::buttons(app)))
        .or_else(|| work.has_key_cursor().then(|| "Arrows move, Space adds, Del removes, Shift drags".into()))
        .or_else(|| TabBar::of(&app.tabs).describe(free_pointer(app).filter(|_| !work.is_dragging())?, &app.tabs))
        .or_else(|| work.hint_for_hand().filter(|_| !work.is_dragging()))
        .or_else(|| {
            cell_under_pointer(app).filter(|_| work.view.shows_why() && !is_prediction).map(|cell| explain(world, cell))
        })
        .or_else(|| panels::advice(app.tabs.shown().exercise.as_ref()?, cell_under_pointer(app)))
        .or_else(|| offer.map(String::from))
        .or_else(|| work.document.selection().map(|area| format!("Selected {}", size(area))))
        .or_else(|| (work.stride > 1).then(|| format!("Step makes {} generations", grouped(work.stride))))
        .or_else(|| app.toolbox.description())
        .or_else(|| cell_under_pointer(app).and_then(|cell| state_of(cell, world)))
        .or_else(|| world.pattern.is_empty().then(|| "Drag to draw, then click Start".into()))
        .or_else(|| app.side.hint().map(String::from))
        .or_else(|| exact_generation(world.generation).filter(|_| !work.playback.is_going()))
        .or_else(|| hovered(app, strip::BUTTONS.into_iter()).filter(|_| !work.playback.is_active()))
}

/// What the button under the pointer does, with its key.
fn hovered(app: &App, mut buttons: impl Iterator<Item = (&'static Command, Area)>) -> Option<String> {
    let at = free_pointer(app).filter(|_| !app.work().is_dragging())?;
    let (command, _) = buttons.find(|(_, area)| area.contains(at))?;
    if let Some((_, state)) = toolbox::swatches(app).find(|&((swatch, _), _)| swatch == command) {
        return Some(app.toolbox.inks.describe(state));
    }
    if let Some((name, _)) = toolbox::own_part(app, command) {
        return Some(printable(name));
    }
    Some(command.keys.first().map_or(command.help.into(), |key| format!("{} ({key})", command.help)))
}

/// What the cell is, in a rule with many states.
fn state_of(cell: Cell, world: &World) -> Option<String> {
    let state = Some(world.pattern.state(cell)).filter(|&state| state > 0 && world.rule.has_states())?;
    Some(format!("State {state}: {}", world.rule.state_name(state)))
}

/// The count in full, once the Step button has had to shorten it.
fn exact_generation(Generation(count): Generation) -> Option<String> {
    (shortened(count, strip::DIGITS) != count.to_string()).then(|| format!("Generation {}", grouped(count)))
}

fn cell_under_pointer(app: &App) -> Option<Cell> {
    let viewport = app.work().view.viewport();
    let at = free_pointer(app).filter(|&at| viewport.area.contains(at))?;
    Some(viewport.cell_at(at)).filter(|&cell| app.world().board.area().contains(cell))
}

/// From left to right.
fn fields(app: &App, pointer: Option<Cell>) -> Vec<StatusField> {
    let work = app.work();
    let world = app.world();
    let engine = Some(work.engine.engine).filter(|&forced| forced != EngineKind::default());
    let place = pointer.map(|cell| position(cell, world.board));
    let rule = rule_title(app);
    let is_aiming = work.paste.is_some() || work.is_dragging() || work.is_forecasting();
    let extent = work.extent_in_hand().map(|(area, Cell { x, y })| {
        let signed = |step: i64| format!("{}{}", if step < 0 { "" } else { "+" }, coordinate(step));
        format!("{}x{} {},{}", coordinate(area.width), coordinate(area.height), signed(x), signed(y))
    });
    let fields = [
        StatusField::new(extent.unwrap_or_default(), Colour::White, StatusField::PINNED),
        StatusField::new(place.unwrap_or_default(), Colour::LightCyan, if is_aiming { StatusField::PINNED } else { 5 }),
        StatusField::new(format!("Pop {}", shortened(world.pattern.population(), 7)), Colour::White, 1),
        StatusField { command: Some(&commands::WORLDS), ..StatusField::new(rule, Colour::LightGreen, 2) },
        StatusField {
            command: Some(&commands::BOARD_SIZE),
            ..StatusField::new(world.board.to_string(), Colour::LightGreen, 6)
        },
        StatusField::new(engine.map(|engine| engine.to_string()).unwrap_or_default(), Colour::LightGrey, 5),
        StatusField {
            arrows: &ZOOM_ARROWS,
            ..StatusField::new(format!("Zoom {}", work.view.zoom()), Colour::LightCyan, 4)
        },
        StatusField {
            arrows: &SPEED_ARROWS,
            ..StatusField::new(work.playback.speed().to_string(), Colour::LightCyan, 3)
        },
    ];
    fields.into_iter().filter(|field| !field.text.is_empty()).collect()
}

fn size(area: Rect) -> String {
    format!("{} x {}", coordinate(area.width), coordinate(area.height))
}

fn position(cell: Cell, board: Board) -> String {
    let from_one = cell - board.area().corner() + Cell::new(1, 1);
    if board.is_finite() {
        format!("Row {} Col {}", from_one.y, from_one.x)
    } else {
        format!("x {} y {}", coordinate(cell.x), coordinate(cell.y))
    }
}

fn coordinate(value: i64) -> String {
    format!("{}{}", if value < 0 { "-" } else { "" }, shortened(value.unsigned_abs(), 8))
}
