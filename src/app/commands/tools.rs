//! The toolbox's commands, which are in the Edit menu too.

use super::command::{Command, Groups, Need, Run};
use super::{inks, shelf};
use crate::app::action::Action;
use crate::app::context::Context;
use crate::app::dialogs::{Text, take_as_stamp};
use crate::app::tabs::Tabs;
use crate::app::tools::{Mirror, Tool, ToolSize, Toolbox, ellipse};
use crate::app::work::{Document, Mode, Work};
use crate::format::library;
use crate::ui::{Chord, Key};
use crate::world::{Generation, Info, Pattern, Rect, Soup, Symmetry, World};

macro_rules! tool {
    ($tool:ident, $label:literal, $icon:expr, $keys:expr, $help:literal) => {
        Command::new($label, $help, Run::Tools(|toolbox, work| pick(toolbox, work, Tool::$tool)))
            .keys($keys)
            .icon($icon)
            .ticked(|app| app.toolbox.tool() == Tool::$tool)
    };
}

macro_rules! size {
    ($size:literal, $label:literal, $key:literal, $help:literal) => {
        &Command::new($label, $help, Run::Tools(|toolbox, work| resize(toolbox, work, ToolSize($size))))
            .keys(&[Chord::alt($key)])
            .ticked(|app| app.toolbox.size() == ToolSize($size))
    };
}

macro_rules! symmetry {
    ($symmetry:ident, $label:literal, $icon:literal, $key:literal, $help:literal) => {
        &Command::new(
            $label,
            $help,
            Run::Tools(|toolbox, work| change_mirror(toolbox, work, |mirror| mirror.choose(Symmetry::$symmetry))),
        )
        .keys(&[Chord::alt($key)])
        .icon($icon)
        .ticked(|app| app.toolbox.mirror.symmetry() == Symmetry::$symmetry)
    };
}

macro_rules! favourite {
    ($slug:literal, $label:literal, $icon:literal, $key:literal, $help:literal) => {
        &Command::new($label, $help, Run::Tools(|toolbox, work| stamp_favourite(toolbox, work, $slug)))
            .keys(&[Chord::char($key)])
            .for_own_work()
            .icon($icon)
            .ticked(|app| app.toolbox.stamp_name.as_deref() == Some($slug))
    };
}

pub(super) static MENU: Groups = &[
    &[
        &Command::submenu("&Tool", "Choose what the mouse draws", TOOL_MENU),
        &Command::new("Keyboard &Cursor", "Draw with the arrow keys, with any tool", Run::Work(toggle_key_cursor))
            .keys(&[Chord::of(Key::Function(6))])
            .ticked(|app| app.work().has_key_cursor()),
    ],
    TOOLS.split_at(9).1,
    &[
        &Command::submenu("Si&ze", "Choose how broad the brush, the spray, lines and text are", SIZE_MENU),
        &Command::submenu("In&k", "Choose the colour or state to draw in, or keep a trail", inks::MENU),
        &Command::submenu("&Mirror", "Draw symmetrically", MIRROR_MENU),
        &Command::submenu("St&amp", "Choose a favourite pattern to stamp", STAMP_MENU),
    ],
];

/// The tools that draw, which are all but the last two.
static TOOL_MENU: Groups = &[TOOLS.split_at(9).0];
static SIZE_MENU: Groups = &[&SIZES];
static MIRROR_MENU: Groups = &[&[&MIRROR], &SYMMETRIES, &[&MOVE_CENTRE]];
static STAMP_MENU: Groups =
    &[&FAVOURITES, &[&Command::submenu("&Your Own", "Choose a part that you put on the shelf", shelf::MENU)]];

/// In the order of the toolbox.
pub(in crate::app) static TOOLS: [&Command; 11] = [
    &tool!(
        Pencil,
        "&Pencil",
        "pencil",
        &[Chord::char('d'), Chord::of(Key::Function(2))],
        "Pencil: the left button adds cells, and the right removes them"
    ),
    &tool!(Brush, "&Brush", "brush", &[Chord::char('k')], "Brush: a broad stroke, in any of the four sizes"),
    &tool!(Line, "&Line", "line", &[Chord::char('v')], "Line: drag from end to end; Shift makes it straight"),
    &tool!(Box, "Bo&x", "box", &[Chord::char('q')], "Box: Shift makes it square; click here again to fill it"),
    &tool!(
        Ellipse,
        "&Ellipse",
        "ellipse",
        &[Chord::char('e')],
        "Ellipse: Shift makes it round; click here again to fill it"
    ),
    &tool!(Fill, "&Fill", "fill", &[Chord::char('u')], "Fill: left fills a closed shape, and right removes a shape"),
    &tool!(Spray, "Spra&y", "spray", &[Chord::char('z')], "Spray: random cells, which make the liveliest starts"),
    &tool!(Text, "&Text...", "text", &[Chord::char('n')], "Text: write words in cells").for_own_work(),
    &tool!(
        Stamp,
        "St&amp",
        "stamp",
        &[Chord::char('o')],
        "Stamp: a glider, a favourite or your last copy, at every click"
    )
    .for_own_work(),
    &tool!(
        Select,
        "&Select",
        "select",
        &[Chord::char('s'), Chord::of(Key::Function(4))],
        "Select: left selects and moves, and right wipes an area"
    ),
    &tool!(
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

pub(in crate::app) static MIRROR: Command = Command::new(
    "&Mirror",
    "Mirror: repeats all that you draw, like a kaleidoscope",
    Run::Tools(|toolbox, work| change_mirror(toolbox, work, Mirror::toggle)),
)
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
    Command::new("Move &Centre", "Move the mirror's centre", Run::Tools(move_centre))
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
    Command::new("Throw the &Dice", "Random: fresh cells, mirrored if the mirror is on", Run::Ask(roll_dice))
        .keys(&[Chord::ctrl('d')])
        .icon("dice");

fn pick(toolbox: &mut Toolbox, work: &mut Work, tool: Tool) -> Action {
    work.paste = None;
    toolbox.pick(tool);
    match tool {
        Tool::Text => return Action::ask(Text::open),
        // The buttons that turn the stamp would turn a selection instead.
        Tool::Stamp => work.select(None),
        _ => {}
    }
    Action::Nothing
}

fn toggle_key_cursor(work: &mut Work) -> Action {
    work.toggle_key_cursor();
    Action::Nothing
}

fn resize(toolbox: &mut Toolbox, work: &mut Work, size: ToolSize) -> Action {
    toolbox.set_size(size);
    let has_text = work.paste.as_ref().is_some_and(|paste| paste.is_text);
    if has_text { Text::float(toolbox, work) } else { Action::Nothing }
}

fn stamp_favourite(toolbox: &mut Toolbox, work: &mut Work, slug: &str) -> Action {
    library::find(slug).map(|entry| take_as_stamp(toolbox, work, entry.file().world, Some(entry.slug))).into()
}

/// A centre that is out of sight or off the board comes to the middle of the view, where its images can be seen.
/// On an empty board the view moves so that no panel hides any of them.
fn change_mirror(toolbox: &mut Toolbox, work: &mut Work, change: impl FnOnce(&mut Mirror)) -> Action {
    let mirror = &mut toolbox.mirror;
    let in_reach = work.view.viewport().visible().intersection(work.world().board.area());
    if let Some(cells) = in_reach.filter(|cells| !mirror.is_on() && !cells.contains(mirror.centre.corner())) {
        mirror.centre = Rect::centred(2, 2).moved(cells.centre());
    }
    if !mirror.is_on() && work.world().pattern.is_empty() && work.view.is_partly_covered() {
        work.view.show(mirror.centre, work.view.zoom());
    }
    change(mirror);
    Action::Nothing
}

fn move_centre(toolbox: &mut Toolbox, _: &mut Work) -> Action {
    toolbox.mirror.is_moving = !toolbox.mirror.is_moving;
    Action::Nothing
}

/// In a lesson or a puzzle the soup gets a tab. On the user's own board it takes the cells' place, until Undo.
fn roll_dice(context: &mut Context<'_>) -> Action {
    let world = dice_soup(context.work, context.toolbox.mirror, context.fresh_seed());
    Action::tabs(|tabs: &mut Tabs| {
        if tabs.shown().exercise.is_some() {
            tabs.add(Document::new(world, Info::default())).fallback_name = "Soup".into();
            return;
        }
        let work = &mut tabs.shown_mut().work;
        let was_running = work.playback.is_going();
        work.start_sheet("Random", world);
        work.view.reveal_pattern(work.document.world(), false);
        if was_running {
            work.start(Mode::Running);
        }
    })
}

/// A disc of about half the view, so that it has room to grow; or a row, in a rule that works on rows.
fn dice_soup(work: &Work, mirror: Mirror, seed: u64) -> World {
    let world = work.world();
    let visible = work.view.viewport().visible();
    let middle = visible.intersection(world.board.area()).unwrap_or(world.board.area()).centre();
    let centre = if mirror.is_on() { mirror.centre } else { Rect::square(middle, 1) };
    let area = centre.grown((visible.width.min(visible.height) / 3).clamp(6, 256).max(3 * world.rule.reach()));
    let soup = Soup { density: Soup::lively_density(world.rule), seed };
    let random = soup.fill(area.intersection(Rect::UNIVERSE).unwrap_or(centre));
    let row = Pattern::filled(Rect { height: 1, ..area });
    let shape = if world.rule.is_one_dimensional() { row } else { ellipse(area, None) };
    let disc = random.unwrap_or_default().intersection(&shape);
    let cells = Pattern::from_cells(mirror.symmetry().symmetric_cells(&disc, centre)).unwrap_or_default();
    let pattern =
        soup.coloured(cells.inside(world.board.area()), world.rule, |cell| mirror.symmetry().first_image(cell, centre));
    World { generation: Generation::ZERO, ..world.with_pattern(pattern) }
}
