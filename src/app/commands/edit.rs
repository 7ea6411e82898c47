//! The Edit menu.

use super::{CELLS, Command, Groups, Need};
use crate::app::document::Document;
use crate::app::ghost::{Forecast, Ghost};
use crate::app::{App, Clip, Effect, Stake};
use crate::text::counted;
use crate::ui::{Chord, Key};
use crate::world::{Board, Generation, Info, Orientation, Pattern, Rect, Soup, World};

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&Undo", "Take back the last change or run", |app| app.travel("Undid", Document::undo))
            .keys(&[Chord::ctrl('z')])
            .needs(Need(|app| app.document.can_undo(), "There is nothing to undo")),
        &Command::new("&Redo", "Bring back what was undone", |app| app.travel("Redid", Document::redo))
            .keys(&[Chord::ctrl('y'), Chord::ctrl('z').shifted()])
            .needs(Need(|app| app.document.can_redo(), "There is nothing to redo")),
    ],
    &[
        &Command::new("Cu&t", "Move the selection to the clipboard", App::cut)
            .keys(&[Chord::ctrl('x')])
            .needs(SELECTION),
        &Command::new("&Copy", "Put the selection on the clipboard as RLE", App::copy)
            .keys(&[Chord::ctrl('c')])
            .needs(SELECTION),
        &Command::new("&Paste", "Float the clipboard's pattern over the board, then click to drop it", App::paste)
            .keys(&[Chord::ctrl('v')]),
        &Command::new(
            "Prev&iew Paste",
            "Show what the board would become if the paste were dropped",
            App::toggle_forecast,
        )
        .keys(&[Chord::char('p')])
        .needs(Need(|app| app.ghost.is_some(), "Paste or stamp a pattern first"))
        .ticked(|app| app.ghost.as_ref().is_some_and(|ghost| ghost.forecast.is_some())),
    ],
    &[
        &Command::new("Clear S&election", "Remove the cells inside the selection", |app| {
            app.crop("Clear Selection", Pattern::outside)
        })
        .keys(&[Chord::of(Key::Del)])
        .needs(SELECTION),
        &Command::new("Clear &Outside", "Remove the cells outside the selection", |app| {
            app.crop("Clear Outside", Pattern::inside)
        })
        .keys(&[Chord::of(Key::Del).shifted()])
        .needs(SELECTION),
        &CLEAR,
        &Command::new("Random &Fill", "Fill the selection with random cells, half of them alive", App::random_fill)
            .needs(SELECTION),
    ],
    &[
        &Command::new("Flip &Horizontal", "Mirror left and right", |app| {
            app.turn("Flip", Orientation::FLIP_HORIZONTAL)
        })
        .keys(&[Chord::char('x')])
        .needs(TURNABLE),
        &Command::new("Flip &Vertical", "Mirror top and bottom", |app| app.turn("Flip", Orientation::FLIP_VERTICAL))
            .keys(&[Chord::char('y')])
            .needs(TURNABLE),
        &Command::new("Rotate Cloc&kwise", "Turn 90 degrees to the right", |app| {
            app.turn("Rotate", Orientation::CLOCKWISE)
        })
        .keys(&[Chord::char('>')])
        .needs(TURNABLE),
        &Command::new("Rotate &Anticlockwise", "Turn 90 degrees to the left", |app| {
            app.turn("Rotate", Orientation::ANTICLOCKWISE)
        })
        .keys(&[Chord::char('<')])
        .needs(TURNABLE),
    ],
    &[
        &Command::new("&Select Pattern", "Select all the live cells; Shift and a drag select any rectangle", |app| {
            app.select(app.world().pattern.bounds());
        })
        .keys(&[Chord::ctrl('a')])
        .needs(CELLS),
        &Command::new("Select &Window", "Select all that is in view", |app| app.select(Some(app.viewport.visible()))),
        &BACK_OUT,
    ],
];

const SELECTION: Need =
    Need(|app| app.document.state.selection.is_some(), "Select some cells first: hold Shift and drag");
const TURNABLE: Need = Need(|app| app.ghost.is_some() || SELECTION.0(app), SELECTION.1);

pub(in crate::app) static CLEAR: Command =
    Command::new("Clear &Board", "Empty the board; Undo brings it back", App::clear);

pub(super) static BACK_OUT: Command =
    Command::new("Ca&ncel", "Give up the job, the paste, the run or the selection", App::back_out)
        .keys(&[Chord::of(Key::Esc)]);

impl App {
    /// Ends whatever is going on, before the world is replaced.
    pub(in crate::app) fn let_go(&mut self) {
        self.abandon_gesture();
        self.stop();
        self.ghost = None;
    }

    fn back_out(&mut self) {
        if self.abandon_gesture() || self.cancel_errand() || self.ghost.take().is_some() {
            return;
        }
        if self.playback.is_active() {
            self.stop();
        } else {
            (self.document.state.selection, self.message) = (None, None);
        }
    }

    fn travel(&mut self, verb: &str, step: fn(&mut Document) -> Option<&'static str>) {
        self.let_go();
        self.keep_work_safe();
        let sheet = self.document.sheet();
        if let Some(change) = step(&mut self.document) {
            self.say(format!("{verb} {change}"));
        }
        self.reveal_pattern(self.document.sheet() != sheet);
    }

    fn clear(&mut self) {
        let (world, walls_chosen) = (self.world().clone(), self.document.state.walls_chosen);
        self.let_go();
        if !world.pattern.is_empty() || world.generation != Generation::ZERO {
            let empty = World { pattern: Pattern::default(), generation: Generation::ZERO, ..world };
            self.replace_sheet("Clear", empty, Info::default(), None);
        }
        (self.document.state.walls_chosen, self.document.state.selection, self.message) = (walls_chosen, None, None);
    }

    fn select(&mut self, cells: Option<Rect>) {
        (self.ghost, self.message) = (None, None);
        self.document.state.selection = cells.and_then(|cells| cells.intersection(self.world().board.area()));
    }

    fn crop(&mut self, change: &'static str, keep: fn(&Pattern, Rect) -> Pattern) {
        self.ghost = None;
        if let Some(pattern) = self.document.state.selection.map(|area| keep(&self.world().pattern, area)) {
            self.edit(change, |document| document.set_pattern(pattern));
        }
    }

    fn cut(&mut self) {
        self.copy();
        self.crop("Cut", Pattern::outside);
    }

    fn copy(&mut self) {
        let Some(area) = self.document.state.selection else { return };
        let World { pattern, rule, generation, .. } = self.world();
        // Under a strobing rule the cells mean something else at an odd generation.
        let generation = Generation((rule.strobes() && generation.is_odd()).into());
        let world = World { pattern: pattern.inside(area), rule: *rule, board: Board::INFINITE, generation };
        let cells = counted(world.pattern.population(), "cell");
        let task = self.effects.ask(|reply| Effect::Copy(Clip::Cells(world), reply));
        self.when_done("Copying", task, move |app, notes| {
            app.say(format!("Copied {cells}"));
            app.warn_of(&notes);
        });
    }

    fn paste(&mut self) {
        let task = self.effects.ask(Effect::PastePattern);
        self.when_done("Reading the clipboard", task, |app, file| {
            app.float("Paste", &file.world);
            app.warn_of(&file.notes);
        })
        .staking(Stake::Board);
    }

    fn toggle_forecast(&mut self) {
        if let Some(ghost) = &mut self.ghost {
            ghost.forecast = ghost.forecast.is_none().then(Forecast::new);
            self.message = None;
        }
    }

    fn random_fill(&mut self) {
        let Some(area) = self.document.state.selection else { return };
        let (soup, sheet) = (Soup { density: 0.5, seed: self.fresh_seed() }, self.document.sheet());
        let task = self.effects.compute(move |_| soup.fill(area));
        self.when_done("Filling", task, move |app, cells| {
            if app.document.sheet() == sheet {
                let pattern = app.world().pattern.outside(area).union(&cells).inside(app.world().board.area());
                app.edit("Random Fill", |document| document.set_pattern(pattern));
            }
        })
        .staking(Stake::Board);
    }

    /// A number that is short enough to note down, taken from the moment at which the user asked.
    pub(in crate::app) fn fresh_seed(&self) -> u64 {
        (self.now.as_micros() % 99_991) as u64
    }

    /// Turns the ghost if one floats, and otherwise the selection where it lies.
    fn turn(&mut self, change: &'static str, orientation: Orientation) {
        if let Some(ghost) = &mut self.ghost {
            ghost.turn(orientation);
        } else if let Some(area) = self.document.state.selection {
            self.ghost.insert(Ghost::lifted(change, self.document.world(), area, area.centre())).turn(orientation);
            self.drop_ghost();
        }
    }
}
