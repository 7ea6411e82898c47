//! The toolbox's commands, which are in the Edit menu too.

use super::command::{Command, Groups, Need};
use super::inks;
use crate::app::App;
use crate::app::dialogs::{Library, Text};
use crate::app::tools::{Mirror, Tool, ToolSize, ellipse};
use crate::app::work::Mode;
use crate::format::library;
use crate::ui::{Chord, Key};
use crate::world::{Generation, Info, Pattern, Rect, Soup, Symmetry, World};

macro_rules! tool {
    ($tool:ident, $label:literal, $icon:expr, $keys:expr, $help:literal) => {
        &Command::new($label, $help, |app| pick(app, Tool::$tool))
            .keys($keys)
            .icon($icon)
            .ticked(|app| app.toolbox.tool() == Tool::$tool)
    };
}

macro_rules! size {
    ($size:literal, $label:literal, $key:literal, $help:literal) => {
        &Command::new($label, $help, |app| resize(app, ToolSize($size)))
            .keys(&[Chord::alt($key)])
            .ticked(|app| app.toolbox.size() == ToolSize($size))
    };
}

macro_rules! symmetry {
    ($symmetry:ident, $label:literal, $icon:literal, $key:literal, $help:literal) => {
        &Command::new($label, $help, |app| change_mirror(app, |mirror| mirror.choose(Symmetry::$symmetry)))
            .keys(&[Chord::alt($key)])
            .icon($icon)
            .ticked(|app| app.toolbox.mirror.symmetry() == Symmetry::$symmetry)
    };
}

macro_rules! favourite {
    ($slug:literal, $label:literal, $icon:literal, $key:literal, $help:literal) => {
        &Command::new($label, $help, |app| {
            library::find($slug).into_iter().for_each(|entry| Library::stamp(app, entry.file().world, Some(entry.slug)))
        })
        .keys(&[Chord::char($key)])
        .icon($icon)
        .ticked(|app| app.toolbox.stamp_slug == Some($slug))
    };
}

pub(super) static MENU: &[&Command] = &[
    &Command::submenu("Too&l", "Choose what the mouse draws", TOOL_MENU),
    &Command::submenu("Si&ze", "Choose how broad the brush, the spray, lines and text are", SIZE_MENU),
    &Command::submenu("In&k", "Choose the colour or state to draw in, or keep a trail", inks::MENU),
    &Command::submenu("&Mirror", "Draw symmetrically", MIRROR_MENU),
    &Command::submenu("St&amp", "Choose a favourite pattern to stamp", STAMP_MENU),
];

static TOOL_MENU: Groups = &[&TOOLS];
static SIZE_MENU: Groups = &[&SIZES];
static MIRROR_MENU: Groups = &[&[&MIRROR], &SYMMETRIES, &[&MOVE_CENTRE]];
static STAMP_MENU: Groups = &[&FAVOURITES];

/// In the order of the toolbox.
pub(in crate::app) static TOOLS: [&Command; 11] = [
    tool!(
        Pencil,
        "&Pencil",
        "pencil",
        &[Chord::char('d'), Chord::of(Key::Function(2))],
        "Pencil: the left button adds cells, and the right removes them"
    ),
    tool!(Brush, "&Brush", "brush", &[Chord::char('k')], "Brush: a broad stroke, in any of the four sizes"),
    tool!(Line, "&Line", "line", &[Chord::char('v')], "Line: drag from end to end; Shift makes it straight"),
    tool!(Box, "Bo&x", "box", &[Chord::char('q')], "Box: Shift makes it square; click here again to fill it"),
    tool!(
        Ellipse,
        "&Ellipse",
        "ellipse",
        &[Chord::char('e')],
        "Ellipse: Shift makes it round; click here again to fill it"
    ),
    tool!(Fill, "&Fill", "fill", &[Chord::char('u')], "Fill: left fills a closed shape, and right removes a shape"),
    tool!(Spray, "Spra&y", "spray", &[Chord::char('z')], "Spray: random cells, which make the liveliest starts"),
    tool!(Text, "&Text...", "text", &[Chord::char('n')], "Text: write words in cells"),
    tool!(
        Stamp,
        "St&amp",
        "stamp",
        &[Chord::char('o')],
        "Stamp: a glider, a favourite or your last copy, at every click"
    ),
    tool!(
        Select,
        "&Select",
        "select",
        &[Chord::char('s'), Chord::of(Key::Function(4))],
        "Select: left selects and moves, and right wipes an area"
    ),
    tool!(
        Hand,
        "&Hand",
        "hand",
        &[Chord::char('h'), Chord::of(Key::Function(5))],
        "Hand: drag to look around the board"
    ),
];

pub(in crate::app) static SIZES: [&Command; 4] = [
    size!(0, "&Fine", '1', "The finest brush, spray, line and text"),
    size!(1, "&Medium", '2', "A medium brush, spray, line and text"),
    size!(2, "&Broad", '3', "A broad brush, spray, line and text"),
    size!(3, "&Huge", '4', "The broadest brush, spray, line and text"),
];

pub(in crate::app) static MIRROR: Command =
    Command::new("&Mirror", "Mirror: repeats all that you draw, like a kaleidoscope", |app| {
        change_mirror(app, Mirror::toggle)
    })
    .keys(&[Chord::char('m'), Chord::char('/')])
    .icon("mirror")
    .ticked(|app| app.toolbox.mirror.is_on());

pub(in crate::app) static SYMMETRIES: [&Command; 6] = [
    symmetry!(D2, "&Left-Right", "left-right", '5', "Mirror left and right"),
    symmetry!(D2UpDown, "&Up-Down", "up-down", '6', "Mirror up and down"),
    symmetry!(D4, "&Four Ways", "four-ways", '7', "Mirror four ways"),
    symmetry!(D8, "&Eight Ways", "eight-ways", '8', "Mirror eight ways"),
    symmetry!(C2, "&Half Turn", "half-turn", '9', "Repeat after a half turn"),
    symmetry!(C4, "&Quarter Turns", "quarter-turn", '0', "Repeat after each quarter turn, like a pinwheel"),
];

pub(in crate::app) static MOVE_CENTRE: Command =
    Command::new("Move &Centre", "Move the mirror's centre", |app| app.toolbox.mirror.is_moving ^= true)
        .keys(&[Chord::char('.')])
        .icon("centre")
        .needs(Need(|app| app.toolbox.mirror.is_on(), "Turn the mirror on first"))
        .ticked(|app| app.toolbox.mirror.is_moving);

pub(in crate::app) static FAVOURITES: [&Command; 6] = [
    favourite!("glider", "&Glider", "glider", '4', "Glider: it walks along a diagonal"),
    favourite!("lightweight-spaceship", "&Spaceship", "spaceship", '5', "Spaceship: it flies along a row"),
    favourite!("gosper-glider-gun", "G&un", "gun", '6', "Gun: it shoots gliders for ever"),
    favourite!("eater-1", "&Eater", "eater", '7', "Eater: it swallows a glider that hits it just so"),
    favourite!(
        "r-pentomino",
        "&R-pentomino",
        "r-pentomino",
        '8',
        "R-pentomino: five cells that boil for 1,103 generations"
    ),
    favourite!("pulsar", "&Pulsar", "pulsar", '9', "Pulsar: it beats in threes"),
];

pub(in crate::app) static DICE: Command =
    Command::new("&Dice", "Dice: fresh random cells, mirrored if the mirror is on", roll_dice)
        .keys(&[Chord::ctrl('d')])
        .icon("dice");

fn pick(app: &mut App, tool: Tool) {
    app.work.paste = None;
    app.toolbox.pick(tool);
    match tool {
        Tool::Text => Text::open(app),
        // The buttons that turn the stamp would turn a selection instead.
        Tool::Stamp => app.work.select(None),
        _ => {}
    }
}

fn resize(app: &mut App, size: ToolSize) {
    app.toolbox.set_size(size);
    if app.work.paste.as_ref().is_some_and(|paste| paste.mirror.is_some()) {
        Text::float(app);
    }
}

/// A centre that is out of sight or off the board comes to the middle of the view, where its images can be seen.
fn change_mirror(app: &mut App, change: impl FnOnce(&mut Mirror)) {
    let (viewport, mirror) = (app.work.view.viewport(), &mut app.toolbox.mirror);
    let in_reach = viewport.visible().intersection(app.work.world().board.area());
    if let Some(cells) = in_reach.filter(|cells| !mirror.is_on() && !cells.contains(mirror.centre.corner())) {
        mirror.centre = Rect::centred(2, 2).moved(cells.centre());
    }
    change(mirror);
}

/// The soup is a disc of about half the view, so that it has room to grow.
fn roll_dice(app: &mut App) {
    let (mirror, visible, was_running) =
        (app.toolbox.mirror, app.work.view.viewport().visible(), app.work.playback.is_going());
    let (world, board_was_chosen) = (app.world().clone(), app.work.document.board_was_chosen());
    let middle = visible.intersection(world.board.area()).unwrap_or(world.board.area()).centre();
    let centre = if mirror.is_on() { mirror.centre } else { Rect::square(middle, 1) };
    let area = centre.grown((visible.width.min(visible.height) / 3).clamp(6, 256).max(3 * world.rule.reach()));
    let soup = Soup { density: Soup::lively_density(world.rule), seed: app.fresh_seed() };
    let random = soup.fill(area.intersection(Rect::UNIVERSE).unwrap_or(centre));
    let disc = random.unwrap_or_default().intersection(&ellipse(area, None));
    let cells = Pattern::from_cells(mirror.symmetry().symmetric_cells(&disc, centre)).unwrap_or_default();
    let pattern =
        soup.coloured(cells.inside(world.board.area()), world.rule, |cell| mirror.symmetry().first_image(cell, centre));
    app.start_sheet("Dice", World { pattern, generation: Generation::ZERO, ..world }, Info::default());
    app.work.document.choose_board(board_was_chosen);
    app.work.view.reveal_pattern(app.work.document.world(), false);
    if was_running {
        app.work.start(Mode::Running);
    }
}
