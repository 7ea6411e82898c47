//! The View menu.

use super::command::{Command, Groups, Need, Run};
use super::options::switch;
use crate::app::action::Action;
use crate::app::dialogs::Place;
use crate::app::work::{View, Work};
use crate::paint::{Theme, Zoom, can_explain};
use crate::ui::{Chord, Key};

macro_rules! cell_size {
    ($label:literal, $help:literal, $key:literal, $zoom:expr) => {
        &Command::new($label, $help, Run::View(|view, world| view.zoom_at($zoom, None, world)))
            .keys(&[Chord::char($key)])
            .ticked(|app| app.work().view.zoom() == $zoom)
    };
}

macro_rules! theme {
    ($label:literal, $help:literal, $theme:expr) => {
        &Command::new($label, $help, Run::Work(|work| choose_theme(work, $theme)))
            .ticked(|app| app.preferences.look(app.work()).theme == $theme)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &Command::submenu("&Zoom", "Make the cells or the whole window larger or smaller", ZOOMS),
        &Command::new("&Fit", "Show the whole pattern", Run::View(View::fit)).keys(&[Chord::char('f')]),
        &FOLLOW,
    ],
    &[
        &GRID,
        &Command::new(
            "&Why",
            "Show each cell's neighbour count, and who will be born or die",
            Run::View(View::toggle_why),
        )
        .keys(&[Chord::char('w')])
        .needs(Need(
            |app| app.work().view.shows_why() || can_explain(&app.world().rule),
            "Why explains only rules that count the eight neighbours",
        ))
        .ticked(|app| app.work().view.shows_why()),
        &Command::new("Gra&ph", "Plot the population; drag along the plot to rewind", Run::Work(toggle_graph))
            .keys(&[Chord::ctrl('g')])
            .ticked(|app| app.work().shows_graph()),
        &switch!("Toolbo&x", "Show or hide the tools at the left", toolbox),
        &switch!("&Labels", "Show or hide the words beside the cells", labels),
        &FULL_SCREEN,
        &Command::submenu("&Colours", "Choose the colours of the board", THEMES),
    ],
];

static ZOOMS: Groups = &[
    &[
        &ZOOM_IN,
        &ZOOM_OUT,
        &Command::new("&Go to Cell...", "Look at a cell by its position", Run::Ask(Place::go_to))
            .keys(&[Chord::ctrl('k')]),
    ],
    &[
        cell_size!("&Small Cells", "2 pixels a cell", '1', Zoom::SMALL),
        cell_size!("&Medium Cells", "8 pixels a cell", '2', Zoom::MEDIUM),
        cell_size!("&Large Cells", "16 pixels a cell", '3', Zoom::LARGE),
    ],
    &[
        &Command::new("Scale Window &Up", "Make every pixel of the window larger", Run::Plain(|| Action::Rescale(1)))
            .needs(Need(|app| app.layout.can_scale_up(), "This is the largest scale that fits the screen")),
        &Command::new(
            "Scale Window &Down",
            "Make every pixel of the window smaller",
            Run::Plain(|| Action::Rescale(-1)),
        )
        .needs(Need(|app| app.scale() > 1, "This is the smallest scale")),
    ],
];

static THEMES: Groups = &[
    &[
        theme!("&EGA Colours", "Cells by age: white when new, then yellow, green and cyan", Theme::Ega),
        theme!("E&mbers", "Warm colours, and long trails that show where life has been", Theme::Embers),
        theme!("&Rings", "Each cell in the colour of the time when it was born", Theme::Rings),
        theme!("W&hite on Black", "White cells on black", Theme::WhiteOnBlack),
        theme!("&Black on White", "Black cells on white, for printing", Theme::BlackOnWhite),
        theme!("&Amber Phosphor", "Like an amber monitor", Theme::Amber),
        theme!("Gree&n Phosphor", "Like a green monitor", Theme::Green),
    ],
    &[&switch!("He&xagonal Rows", "Stagger the rows of a hexagonal rule, so that its six neighbours touch", staggered)
        .needs(Need(|app| app.world().rule.is_hexagonal(), "This rule is not hexagonal"))
        .ticked(|app| app.work().view.viewport().staggers)],
];

pub(in crate::app) static ZOOM_IN: Command =
    Command::new("Zoom &In", "Make the cells larger", Run::Work(|work| zoom(work, 1)))
        .keys(&[Chord::char(']')])
        .needs(Need(|app| app.work().view.zoom().nearer().is_some(), "The cells are at their largest"))
        .repeating();

pub(in crate::app) static ZOOM_OUT: Command =
    Command::new("Zoom &Out", "Make the cells smaller", Run::Work(|work| zoom(work, -1)))
        .keys(&[Chord::char('[')])
        .needs(Need(|app| app.work().view.farther(app.world()).is_some(), "This is as far out as it goes"))
        .repeating();

pub(in crate::app) static FOLLOW: Command =
    Command::new("Follow Pa&ttern", "Keep the pattern in view as it moves and grows", Run::Work(toggle_follow))
        .keys(&[Chord::char('t')])
        .ticked(|app| app.work().view.follows());

pub(in crate::app) static FULL_SCREEN: Command =
    Command::new("Full &Screen", "Show nothing but the board; Esc comes back", Run::Plain(|| Action::ToggleFullScreen))
        .keys(&[Chord::of(Key::Function(11))])
        .ticked(|app| app.full_screen.is_on());

/// The status bar's short cut to Step Back and Why.
pub(in crate::app) static SHOW_WHY: Command =
    Command::new("Show Why", "Go back, and show each cell's neighbours", Run::Work(show_why));

pub(in crate::app) static GRID: Command = switch!("&Grid", "Show or hide the grid", grid).keys(&[Chord::char('g')]);

fn zoom(work: &mut Work, steps: i32) -> Action {
    work.view.zoom_by(steps, work.pointer(), work.document.world());
    Action::Nothing
}

fn choose_theme(work: &mut Work, theme: Theme) -> Action {
    work.drop_own_theme();
    Action::configure(move |settings| settings.theme = theme)
}

fn toggle_follow(work: &mut Work) -> Action {
    work.view.toggle_follow(work.document.world());
    Action::say(if work.view.follows() { "Following" } else { "Not following" })
}

fn toggle_graph(work: &mut Work) -> Action {
    work.toggle_graph();
    Action::Nothing
}

fn show_why(work: &mut Work) -> Action {
    work.return_to_last_edit();
    if !work.view.shows_why() {
        work.view.toggle_why(work.document.world());
    }
    Action::Nothing
}
