//! The Options menu.

use super::command::{Command, Groups, Need};
use super::tools;
use crate::app::App;
use crate::app::dialogs::{GridSize, Question, Random, Rules};
use crate::engine::EngineKind;
use crate::text::counted;
use crate::ui::Chord;
use crate::world::{Board, Rule, World};

macro_rules! engine {
    ($label:literal, $help:literal, $kind:expr) => {
        &Command::new($label, $help, |app| choose_engine(app, $kind))
            .needs(Need(|app| $kind.serves(&app.world().rule), "This engine cannot run this rule"))
            .ticked(|app| app.work.engine.engine == $kind)
    };
}

macro_rules! switch {
    ($label:literal, $help:literal, $setting:ident) => {
        &Command::new($label, $help, |app| app.configure(|settings| settings.$setting = !settings.$setting))
            .ticked(|app| app.preferences.settings.$setting)
    };
}

pub(super) static MENU: Groups = &[
    &[
        &RULES,
        &BACK_TO_LIFE,
        &GRID_SIZE,
        &Command::new("&Random...", "Fill a board with random cells, and run it", Random::open)
            .keys(&[Chord::char('r')]),
        &tools::DICE,
    ],
    &[
        &Command::submenu("E&ngine", "Force one way of computing; all give the same cells", ENGINES),
        &Command::submenu("&Preferences", "Choose how errors, keys and pictures behave", PREFERENCES),
    ],
];

static PREFERENCES: Groups = &[&[
    switch!("B&eep on Errors", "Ring the terminal's bell and flash the status bar", beep),
    switch!("Any &Key Stops a Run", "Let any key or click stop a run, and do nothing else", any_key_stops),
    switch!(
        "&Pattern Inside PNGs",
        "Let every PNG carry its cells, so that it opens as a pattern",
        pattern_in_pictures
    ),
]];

static ENGINES: Groups = &[&[
    engine!("&Automatic", "Use whichever engine is fastest; all give the same cells", EngineKind::Adaptive),
    engine!("&Bytes", "A byte for each cell: serves every rule and board", EngineKind::Bytes),
    engine!("&Tiles", "A bit for each cell, on all cores: for large, busy patterns", EngineKind::Tiles),
    engine!("&HashLife", "Remembers what it has seen: for regular patterns and long jumps", EngineKind::HashLife),
]];

pub(in crate::app) static RULES: Command =
    Command::new("&Life Rules...", "Choose when cells are born and survive", |app| {
        app.open_dialog(Rules::new(app.world().rule, set_rule_and_board))
    })
    .keys(&[Chord::char('l')]);

pub(in crate::app) static BACK_TO_LIFE: Command =
    Command::new("Back to Li&fe", "Use Conway's rule again", |app| set_rule_and_board(app, Rule::life(), None))
        .needs(Need(|app| app.world().rule != Rule::life(), "The rule is Life already"));

pub(in crate::app) static GRID_SIZE: Command =
    Command::new("&Grid Size...", "Choose the board's size, and what lies beyond its edges", |app| {
        app.open_dialog(GridSize::new(app.world().board, |app, board| {
            set_rule_and_board(app, app.world().rule, Some(board))
        }))
    });

/// Changes the rule, and the board if one is given. A smaller board drops cells only after a question.
fn set_rule_and_board(app: &mut App, rule: Rule, board: Option<Board>) {
    let world = match rule.fit_board(board.unwrap_or(app.world().board)) {
        Ok(board) => World { board, ..app.world().with_rule(rule) },
        Err(reason) => return app.complain(&reason),
    };
    let (area, chosen) = (world.board.area(), board.is_some());
    let lost = world.pattern.outside(area).population();
    if lost == 0 {
        return reshape(app, world, chosen);
    }
    let centred = world.pattern.bounds().and_then(|bounds| world.pattern.moved(-bounds.centre()).ok());
    let mut question =
        Question::new("Smaller Board", format!("{} would fall off the new board.", counted(lost, "cell")));
    if let Some(centred) = centred.filter(|centred| centred.outside(area).is_empty()) {
        let world = world.with_pattern(centred);
        question = question.answer("&Move to the Middle", move |app| reshape(app, world, chosen));
    }
    let cut = world.with_pattern(world.pattern.inside(area));
    app.open_dialog(question.answer("Cut &Off", move |app| reshape(app, cut, chosen)));
}

fn reshape(app: &mut App, world: World, board_was_chosen: bool) {
    if world.rule != app.world().rule {
        app.messages.say(format!("The rule is {}", world.rule.title()));
        app.work.edit("Life Rules", |document| document.set_world(world));
    } else if world.board != app.world().board {
        app.messages.say(format!("The board is {}", world.board));
        app.work.edit("Grid Size", |document| document.set_world(world));
    }
    app.work.document.choose_board(board_was_chosen);
    app.work.view.reveal_pattern(app.work.document.world(), false);
}

fn choose_engine(app: &mut App, engine: EngineKind) {
    app.work.engine.engine = engine;
    app.work.playback.drop_frame();
    if !app.work.playback.is_active() {
        // Going nowhere loads the world, which is when an engine says that it cannot serve it.
        app.work.seek(app.world().generation);
    }
}
