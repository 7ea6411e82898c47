//! The View menu.

use super::command::{Command, Groups, Need};
use crate::app::App;
use crate::app::dialogs::Place;
use crate::paint::{Theme, Zoom, can_explain};
use crate::ui::Chord;

macro_rules! cell_size {
    ($label:literal, $help:literal, $key:literal, $zoom:expr) => {
        &Command::new($label, $help, |app| app.work.view.zoom_at($zoom, None, app.work.document.world()))
            .keys(&[Chord::char($key)])
            .ticked(|app| app.work.view.zoom() == $zoom)
    };
}

macro_rules! theme {
    ($label:literal, $help:literal, $theme:expr) => {
        &Command::new($label, $help, |app| app.configure(|settings| settings.theme = $theme))
            .ticked(|app| app.preferences.settings.theme == $theme)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &Command::submenu("&Zoom", "Make the cells or the whole window larger or smaller", ZOOMS),
        &Command::new("&Fit", "Show the whole pattern", |app| app.work.view.fit(app.work.document.world()))
            .keys(&[Chord::char('f')]),
        &FOLLOW,
        &Command::new("Go to C&ell...", "Look at a cell by its position", Place::go_to).keys(&[Chord::ctrl('k')]),
    ],
    &[
        &GRID,
        &Command::new("&Why", "Show each cell's neighbour count, and who will be born or die", |app| {
            app.work.view.toggle_why(app.work.document.world())
        })
        .keys(&[Chord::char('w')])
        .needs(Need(
            |app| app.work.view.shows_why() || can_explain(&app.world().rule),
            "Why explains only rules that count the eight neighbours",
        ))
        .ticked(|app| app.work.view.shows_why()),
        &Command::new("Gra&ph", "Plot the population; drag along the plot to rewind", |app| app.work.toggle_graph())
            .keys(&[Chord::ctrl('g')])
            .ticked(|app| app.work.shows_graph()),
        &Command::new("Toolbo&x", "Show or hide the tools at the left", |app| {
            app.configure(|settings| settings.toolbox ^= true)
        })
        .ticked(|app| app.preferences.settings.toolbox),
        &Command::submenu("&Colours", "Choose the colours of the board", THEMES),
    ],
];

static ZOOMS: Groups = &[
    &[&ZOOM_IN, &ZOOM_OUT],
    &[
        cell_size!("&Small Cells", "2 pixels a cell", '1', Zoom::SMALL),
        cell_size!("&Medium Cells", "8 pixels a cell", '2', Zoom::MEDIUM),
        cell_size!("&Large Cells", "16 pixels a cell", '3', Zoom::LARGE),
    ],
    &[
        &Command::new("Scale Window &Up", "Make every pixel of the window larger", |app| rescale(app, 1))
            .needs(Need(|app| app.layout.can_scale_up(), "This is the largest scale that fits the screen")),
        &Command::new("Scale Window &Down", "Make every pixel of the window smaller", |app| rescale(app, -1))
            .needs(Need(|app| app.scale() > 1, "This is the smallest scale")),
    ],
];

static THEMES: Groups = &[
    &[
        theme!("&EGA Colours", "Cells by age: white when new, then yellow, green and cyan", Theme::Ega),
        theme!("E&mbers", "Warm colours, and long trails that show where life has been", Theme::Embers),
        theme!("W&hite on Black", "White cells on black", Theme::WhiteOnBlack),
        theme!("&Black on White", "Black cells on white, for printing", Theme::BlackOnWhite),
        theme!("&Amber Phosphor", "Like an amber monitor", Theme::Amber),
        theme!("Gree&n Phosphor", "Like a green monitor", Theme::Green),
    ],
    &[&Command::new(
        "He&xagonal Rows",
        "Stagger the rows of a hexagonal rule, so that its six neighbours touch",
        |app| app.configure(|settings| settings.staggered ^= true),
    )
    .needs(Need(|app| app.world().rule.is_hexagonal(), "This rule is not hexagonal"))
    .ticked(|app| app.work.view.viewport().staggers)],
];

pub(in crate::app) static ZOOM_IN: Command = Command::new("Zoom &In", "Make the cells larger", |app| zoom(app, 1))
    .keys(&[Chord::char(']')])
    .needs(Need(|app| app.work.view.zoom().nearer().is_some(), "The cells are at their largest"))
    .repeating();

pub(in crate::app) static ZOOM_OUT: Command = Command::new("Zoom &Out", "Make the cells smaller", |app| zoom(app, -1))
    .keys(&[Chord::char('[')])
    .needs(Need(|app| app.work.view.farther(app.world()).is_some(), "This is as far out as it goes"))
    .repeating();

pub(in crate::app) static FOLLOW: Command =
    Command::new("Follow Pa&ttern", "Keep the pattern in view as it moves and grows", toggle_follow)
        .keys(&[Chord::char('t')])
        .ticked(|app| app.work.view.follows());

/// The status bar's short cut to Step Back and Why.
pub(in crate::app) static SHOW_WHY: Command =
    Command::new("Show Why", "Go back, and show each cell's neighbours", |app| {
        app.work.return_to_last_edit();
        if !app.work.view.shows_why() {
            app.work.view.toggle_why(app.work.document.world());
        }
    });

pub(in crate::app) static GRID: Command =
    Command::new("&Grid", "Show or hide the grid", |app| app.configure(|settings| settings.grid = !settings.grid))
        .keys(&[Chord::char('g')])
        .ticked(|app| app.preferences.settings.grid);

fn zoom(app: &mut App, steps: i32) {
    app.work.view.zoom_by(steps, app.input.pointer(), app.work.document.world());
}

fn toggle_follow(app: &mut App) {
    app.work.view.toggle_follow(app.work.document.world());
    app.messages.say(if app.work.view.follows() { "Following" } else { "Not following" });
}

fn rescale(app: &mut App, steps: i32) {
    let scale = app.scale() + steps;
    app.layout.set_scale(scale);
    app.configure(|settings| settings.scale = Some(scale));
}
