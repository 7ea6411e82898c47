//! The Options menu.

use super::{Command, Groups};
use crate::app::App;
use crate::app::dialogs::{GridSize, Question, Random, Rules};
use crate::engine::EngineKind;
use crate::text::counted;
use crate::ui::Chord;
use crate::world::{Board, Rule, World};

macro_rules! engine {
    ($label:literal, $help:literal, $kind:expr) => {
        &Command::new($label, $help, |app| app.choose_engine($kind)).ticked(|app| app.engine.engine == $kind)
    };
}

macro_rules! switch {
    ($label:literal, $help:literal, $setting:ident) => {
        &Command::new($label, $help, |app| app.configure(|settings| settings.$setting = !settings.$setting))
            .ticked(|app| app.settings.$setting)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &RULES,
        &GRID_SIZE,
        &Command::new("&Random...", "Fill a board with random cells, and run it", Random::open)
            .keys(&[Chord::char('r')]),
    ],
    &[
        engine!("Engine: &Automatic", "Use whichever engine is fastest; all give the same cells", EngineKind::Auto),
        engine!("Engine: &Bytes", "A byte for each cell: serves every rule and board", EngineKind::Bytes),
        engine!("Engine: &Tiles", "A bit for each cell, on all cores: for large, busy patterns", EngineKind::Tiles),
        engine!(
            "Engine: &HashLife",
            "Remembers what it has seen: for regular patterns and long jumps",
            EngineKind::HashLife
        ),
    ],
    &[
        switch!("B&eep on Errors", "Ring the terminal's bell and flash the status bar", beep),
        switch!("Any &Key Stops a Run", "Let any key or click stop a run, and do nothing else", any_key_stops),
        switch!(
            "&Pattern Inside PNGs",
            "Let every PNG carry its cells, so that it opens as a pattern",
            pattern_in_pictures
        ),
    ],
];

pub(in crate::app) static RULES: Command =
    Command::new("&Life Rules...", "Choose when cells are born and survive", |app| {
        app.open_dialog(Rules::new(app.world().rule))
    })
    .keys(&[Chord::char('l')]);

pub(in crate::app) static GRID_SIZE: Command =
    Command::new("&Grid Size...", "Choose the board's size, and what lies beyond its edges", |app| {
        app.open_dialog(GridSize::new(app.world().board))
    });

impl App {
    /// Changes the rule, and the board if one is given. It asks before a smaller board drops cells.
    pub(in crate::app) fn set_rule_and_board(&mut self, rule: Rule, board: Option<Board>) {
        let world = World { rule, board: board.unwrap_or(self.world().board), ..self.world().clone() };
        let (area, chosen) = (world.board.area(), board.is_some());
        let lost = world.pattern.outside(area).population();
        if lost == 0 {
            return self.reshape(world, chosen);
        }
        let centred = world.pattern.bounds().and_then(|bounds| world.pattern.moved(-bounds.centre()).ok());
        let mut question =
            Question::new("Smaller Board", format!("{} would fall off the new board.", counted(lost, "cell")));
        if let Some(centred) = centred.filter(|centred| centred.outside(area).is_empty()) {
            let world = world.with_pattern(centred);
            question = question.answer("&Move to the Middle", move |app| app.reshape(world, chosen));
        }
        self.open_dialog(
            question.answer("Cut &Off", move |app| app.reshape(world.with_pattern(world.pattern.inside(area)), chosen)),
        );
    }

    fn reshape(&mut self, world: World, walls_chosen: bool) {
        let (new_rule, board) = (world.rule != self.world().rule, world.board);
        let new_board = board != self.world().board;
        if new_rule || new_board {
            self.edit(if new_rule { "Life Rules" } else { "Grid Size" }, |document| document.set_world(world));
            self.say(if new_rule {
                format!("The rule is {}", self.world().rule.title())
            } else {
                format!("The board is {board}")
            });
        }
        self.document.state.walls_chosen |= walls_chosen;
        self.reveal_pattern(false);
    }

    fn choose_engine(&mut self, engine: EngineKind) {
        (self.engine.engine, self.playback.engine) = (engine, None);
        self.drop_frame();
        if !self.playback.is_active() {
            // Going nowhere loads the world, which is when an engine says that it cannot serve it.
            self.seek(self.world().generation);
        }
    }
}
