//! The Options menu.

use super::command::{Command, Groups, Need, Run};
use super::{file, tools};
use crate::app::action::Action;
use crate::app::dialogs::{BoardSize, Random, Rules, choose_board, choose_rule};
use crate::app::panels;
use crate::app::work::Work;
use crate::engine::EngineKind;
use crate::ui::{Chord, Key};
use crate::world::{Board, Rule};

macro_rules! engine {
    ($label:literal, $help:literal, $kind:expr) => {
        &Command::new($label, $help, Run::Work(|work| choose_engine(work, $kind)))
            .needs(Need(|app| $kind.serves(&app.world().rule), "This engine cannot run this rule"))
            .ticked(|app| app.work().engine.engine == $kind)
    };
}

/// A command that turns a setting on and off.
macro_rules! switch {
    ($label:literal, $help:literal, $setting:ident) => {
        Command::new(
            $label,
            $help,
            Run::Ask(|context| {
                let is_on = !context.preferences.settings.$setting;
                Action::configure(move |settings| settings.$setting = is_on)
            }),
        )
        .ticked(|app| app.preferences.settings.$setting)
    };
}
pub(super) use switch;

pub(super) static MENU: Groups = &[
    &[
        &WORLDS,
        &RULES,
        &BACK_TO_LIFE,
        &BOARD_SIZE,
        &Command::new("&Classic Board", "Use 400 rows and 400 columns with dead edges", Run::Work(toggle_classic))
            .for_own_work()
            .ticked(|app| app.world().board == Board::STANDARD),
        &file::PATTERN_INFO,
    ],
    &[
        &Command::submenu("&Random", "Fill the board with random cells", RANDOM),
        &Command::submenu("&Preferences", "Choose how new boards, errors, keys and pictures behave", PREFERENCES),
    ],
];

static RANDOM: Groups = &[&[
    &tools::DICE,
    &Command::new("&Size and Density...", "Choose how many random cells, and run them", Run::Ask(Random::open))
        .keys(&[Chord::char('r')]),
]];

static PREFERENCES: Groups = &[&[
    &switch!("&Start on the Classic Board", "Give every new board 400x400 cells and dead edges", classic_board),
    &switch!("B&eep on Errors", "Ring the terminal's bell and flash the status bar", beep),
    &switch!("Any &Key Stops a Run", "Let any key or click stop a run, and do nothing else", any_key_stops),
    &switch!(
        "&Pattern Inside PNGs",
        "Let every PNG carry its cells, so that it opens as a pattern",
        pattern_in_pictures
    ),
    &Command::submenu("E&ngine", "Force one way of computing; all give the same cells", ENGINES),
]];

static ENGINES: Groups = &[&[
    engine!("&Automatic", "Use whichever engine is fastest; all give the same cells", EngineKind::Adaptive),
    engine!("&Bytes", "A byte for each cell: serves every rule and board", EngineKind::Bytes),
    engine!("&Tiles", "A bit for each cell, on all cores: for large, busy patterns", EngineKind::Tiles),
    engine!("&HashLife", "Remembers what it has seen: for regular patterns and long jumps", EngineKind::HashLife),
]];

pub(in crate::app) static WORLDS: Command =
    Command::new("&Worlds", "See your drawing come alive in other worlds", Run::Ask(panels::open_worlds))
        .keys(&[Chord::of(Key::Function(7))])
        .for_own_work();

static RULES: Command = Command::new(
    "&Life Rules...",
    "Choose when cells are born and survive",
    Run::Ask(|context| Action::dialog(Rules::new(context.work.world().rule))),
)
.keys(&[Chord::char('l')])
.for_own_work();

pub(in crate::app) static BACK_TO_LIFE: Command =
    Command::new("Back to Li&fe", "Use Conway's rule again", Run::Plain(|| choose_rule(Rule::life(), None)))
        .for_own_work()
        .needs(Need(|app| app.world().rule != Rule::life(), "The rule is Life already"));

pub(in crate::app) static BOARD_SIZE: Command = Command::new(
    "&Board Size...",
    "Choose the board's size, and what lies beyond its edges",
    Run::Ask(|context| Action::dialog(BoardSize::new(context.work.world().board))),
)
.for_own_work();

fn toggle_classic(work: &mut Work) -> Action {
    choose_board(if work.world().board == Board::STANDARD { Board::INFINITE } else { Board::STANDARD })
}

fn choose_engine(work: &mut Work, engine: EngineKind) -> Action {
    work.engine.engine = engine;
    work.playback.drop_frame();
    if !work.playback.is_active() {
        // A seek to the present generation loads the world, so that an engine that cannot run it says so at once.
        work.seek(work.world().generation);
    }
    Action::Nothing
}
