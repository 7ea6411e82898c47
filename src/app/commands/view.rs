//! The View menu.

use super::{Command, Groups, Need};
use crate::app::App;
use crate::app::screen::{Graph, Layout};
use crate::paint::{Theme, Zoom};
use crate::ui::Chord;

macro_rules! cell_size {
    ($label:literal, $help:literal, $key:literal, $zoom:expr) => {
        &Command::new($label, $help, |app| app.zoom_at($zoom, None))
            .keys(&[Chord::char($key)])
            .ticked(|app| app.viewport.zoom() == $zoom)
    };
}

macro_rules! theme {
    ($label:literal, $help:literal, $theme:expr) => {
        &Command::new($label, $help, |app| app.configure(|settings| settings.theme = $theme))
            .ticked(|app| app.settings.theme == $theme)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &ZOOM_IN,
        &ZOOM_OUT,
        cell_size!("&Small Cells", "2 pixels a cell", '1', Zoom::SMALL),
        cell_size!("&Medium Cells", "8 pixels a cell", '2', Zoom::MEDIUM),
        cell_size!("&Large Cells", "16 pixels a cell", '3', Zoom::LARGE),
        &Command::new("&Fit", "Show the whole pattern", App::fit).keys(&[Chord::char('f')]),
        &Command::new("Follow Pa&ttern", "Keep the pattern in view as it moves and grows", App::toggle_follow)
            .keys(&[Chord::char('t')])
            .ticked(|app| app.follow),
    ],
    &[
        &GRID,
        &Command::new("&Why", "Show each cell's neighbour count, and who will be born or die", App::toggle_why)
            .keys(&[Chord::char('w')])
            .ticked(|app| app.show_why),
        &Command::new("Gra&ph", "Plot the population; drag along the plot to rewind", App::toggle_graph)
            .keys(&[Chord::ctrl('g')])
            .ticked(|app| app.graph.is_some()),
    ],
    &[
        theme!("&EGA Colours", "Cells by age: white when new, then yellow, green and cyan", Theme::Ega),
        theme!("W&hite on Black", "White cells on black", Theme::WhiteOnBlack),
        theme!("&Black on White", "Black cells on white, for printing", Theme::BlackOnWhite),
        theme!("&Amber Phosphor", "Like an amber monitor", Theme::Amber),
        theme!("Gree&n Phosphor", "Like a green monitor", Theme::Green),
    ],
    &[
        &Command::new("Scale Window &Up", "Make every pixel of the window larger", |app| app.rescale(app.scale() + 1))
            .needs(Need(|app| app.scale() < app.largest_scale, "This is the largest scale that fits the screen")),
        &Command::new("Scale Window &Down", "Make every pixel of the window smaller", |app| {
            app.rescale(app.scale() - 1)
        })
        .needs(Need(|app| app.scale() > 1, "This is the smallest scale")),
    ],
];

pub(in crate::app) static ZOOM_IN: Command =
    Command::new("Zoom &In", "Make the cells larger", |app| app.zoom_by(1, app.pointer.at()))
        .keys(&[Chord::char(']')])
        .needs(Need(|app| app.viewport.zoom().nearer().is_some(), "The cells are at their largest"))
        .repeating();

pub(in crate::app) static ZOOM_OUT: Command =
    Command::new("Zoom &Out", "Make the cells smaller", |app| app.zoom_by(-1, app.pointer.at()))
        .keys(&[Chord::char('[')])
        .needs(Need(|app| app.viewport.zoom().farther().is_some(), "The cells are at their smallest"))
        .repeating();

pub(in crate::app) static GRID: Command =
    Command::new("&Grid", "Show or hide the grid", |app| app.configure(|settings| settings.grid = !settings.grid))
        .keys(&[Chord::char('g')])
        .ticked(|app| app.settings.grid);

impl App {
    /// With no pattern it shows the whole board.
    fn fit(&mut self) {
        match self.world() {
            world if !world.pattern.is_empty() => self.show_pattern(Zoom::NEAREST),
            world if world.board.is_finite() => self.show_cells(world.board.area(), Zoom::NEAREST),
            _ => self.show_pattern(Zoom::MEDIUM),
        }
    }

    fn toggle_follow(&mut self) {
        self.follow = !self.follow;
        self.keep_up_with_the_pattern();
        self.say(if self.follow { "Following" } else { "Not following" });
    }

    fn toggle_why(&mut self) {
        (self.show_why, self.message) = (!self.show_why, None);
        if self.show_why && self.viewport.zoom().pixels() < Zoom::LARGE.pixels() {
            self.zoom_onto_cells(Zoom::LARGE);
        }
    }

    fn toggle_graph(&mut self) {
        let shown = self.world().pattern.bounds().filter(|&bounds| self.is_in_view(bounds));
        self.graph = self.graph.is_none().then(Graph::default);
        self.arrange();
        self.keep_in_view(shown);
    }

    fn rescale(&mut self, scale: i32) {
        (self.scale, self.window) = (scale, Layout::SMALLEST.times(scale));
        self.configure(|settings| settings.scale = scale);
        self.arrange();
    }
}
