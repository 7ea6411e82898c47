//! The Run menu.

use super::{CELLS, Command, Groups, Need};
use crate::app::App;
use crate::app::dialogs::{Identify, Jump, Search};
use crate::app::ghost::Forecast;
use crate::app::playback::Mode;
use crate::text::grouped;
use crate::ui::{Chord, Key};
use crate::world::{Board, Generation, World};

pub(super) static MENU: Groups = &[
    &[
        &GO,
        &STEP,
        &Command::new("Step &Back", "Go back one generation, as far as the last edit", |app| {
            app.seek(Generation(app.destination().0 - 1))
        })
        .keys(&[Chord::char('b'), Chord::of(Key::Backspace)])
        .needs(Need(
            |app| app.destination() > app.document.state.timeline.origin().generation,
            "This is where the last edit left it",
        )),
        &Command::new("&Jump...", "Go straight to a generation, earlier or later", |app| {
            app.open_dialog(Jump::new(app))
        })
        .keys(&[Chord::char('j')]),
        &Command::new("&Auto", "Run at full speed until the pattern dies, settles or repeats", |app| {
            app.start(Mode::Auto)
        })
        .keys(&[Chord::char('a')])
        .needs(CELLS),
    ],
    &[&FASTER, &SLOWER],
    &[
        &Command::new(
            "Sa&ve Pattern",
            "Keep the pattern in memory, not in a file, for Recall Pattern",
            App::keep_pattern,
        )
        .needs(CELLS),
        &Command::new(
            "&Recall Pattern",
            "Bring back the pattern kept in memory, or the last generation 0",
            App::recall_pattern,
        )
        .keys(&[Chord::ctrl('r')])
        .needs(Need(|app| app.kept.is_some(), "No pattern has been kept yet")),
        &REPLAY,
    ],
    &[
        &Command::new("&Identify", "Find out what the pattern or the selection is, or becomes", App::identify)
            .keys(&[Chord::char('i')])
            .needs(CELLS),
        &Command::new("Last &Census", "Show again what Identify last found", App::show_last_census)
            .keys(&[Chord::char('c')])
            .needs(Need(|app| app.dialogs.remembers::<Identify>(), "Identify a pattern first")),
        &Command::new("S&earch...", "Run random soups by the thousand, and see what they leave", |app| {
            let seed = app.fresh_seed();
            app.reopen_dialog(|| Search::new(seed));
        }),
    ],
];

pub(in crate::app) static GO: Command = Command {
    running_label: Some("S&top"),
    ..Command::new("&Go", "Start or stop the run", |app| if app.playback.is_going() { app.stop() } else { app.go() })
        .keys(&[Chord::of(Key::Enter)])
};

pub(in crate::app) static STEP: Command =
    Command::new("&Step", "One generation; hold to run", App::step).keys(&[Chord::char(' ')]);

pub(in crate::app) static FASTER: Command = Command::new("&Faster", "Double the speed", |app| app.change_pace(true))
    .keys(&[Chord::char('+'), Chord::char('=')])
    .needs(Need(|app| app.is_forecasting() || app.playback.speed.faster().is_some(), "This is the top speed"))
    .repeating();

pub(in crate::app) static SLOWER: Command = Command::new("S&lower", "Halve the speed", |app| app.change_pace(false))
    .keys(&[Chord::char('-')])
    .needs(Need(|app| app.is_forecasting() || app.playback.speed.slower().is_some(), "This is the lowest speed"))
    .repeating();

pub(in crate::app) static REPLAY: Command = Command::new(
    "Replay Without &Walls",
    "Run again from the last edit, on the infinite plane",
    App::replay_without_walls,
)
.needs(Need(|app| app.document.state.timeline.edge_hit.is_some(), "The pattern has not hit a dead edge"));

impl App {
    fn step(&mut self) {
        if self.ghost.is_some() {
            self.advance_ghost();
        } else {
            self.seek(Generation(self.destination().0 + 1));
        }
    }

    fn is_forecasting(&self) -> bool {
        self.ghost.as_ref().is_some_and(|ghost| ghost.forecast.is_some())
    }

    /// While a paste is previewed, the pace is how far the preview looks.
    fn change_pace(&mut self, faster: bool) {
        let speed = self.playback.speed;
        if let Some(Forecast { generations, .. }) = self.ghost.as_mut().and_then(|ghost| ghost.forecast.as_mut()) {
            *generations = if faster { *generations * 2 } else { *generations / 2 }.clamp(1, Forecast::LONGEST);
        } else {
            self.playback.set_speed(if faster { speed.faster() } else { speed.slower() }.unwrap_or(speed));
        }
        // A long message would hide the speed.
        self.message = None;
    }

    fn keep_pattern(&mut self) {
        self.kept = Some(self.document.state.slimmed());
        self.say("Kept in memory");
    }

    fn recall_pattern(&mut self) {
        let Some(kept) = self.kept.clone() else { return };
        let sheet = self.document.sheet();
        self.let_go();
        self.edit("Recall Pattern", |document| document.state = kept);
        self.reveal_pattern(self.document.sheet() != sheet);
        self.say(format!("Recalled generation {}", grouped(self.world().generation.0)));
    }

    fn replay_without_walls(&mut self) {
        let origin = self.document.state.timeline.origin().clone();
        self.let_go();
        self.edit("Replay", |document| document.set_world(World { board: Board::INFINITE, ..origin }));
        self.go();
    }

    fn identify(&mut self) {
        self.let_go();
        let dialog = Identify::new(self);
        self.open_dialog(dialog);
        self.keep_in_view(self.document.state.selection.or(self.world().pattern.bounds()));
    }

    fn show_last_census(&mut self) {
        if let Some(dialog) = self.dialogs.take_kept::<Identify>() {
            self.open_dialog(dialog);
        }
    }
}
