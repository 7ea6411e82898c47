//! The Help menu.

use super::command::{Command, Groups, Run};
use crate::app::action::Action;
use crate::app::dialogs::{Courses, Help};
use crate::app::panels;
use crate::format::course::CourseKind;
use crate::ui::{Chord, Key};

pub(super) static MENU: Groups = &[
    &[
        &Command::new(
            "&Help",
            "What Life is, and how to draw, run and share it",
            Run::Plain(|| Action::dialog(Help::manual())),
        )
        .keys(&[Chord::of(Key::Function(1))]),
        &Command::new("&Welcome", "Show the first panel again", Run::Ask(panels::open_welcome)).for_own_work(),
        &Command::new("&Surprise Me", "Run something spectacular", Run::Ask(panels::surprise)),
    ],
    &[
        &Command::new(
            "&Lessons...",
            "Learn Life in a few minutes at a time",
            Run::Plain(|| Courses::open(CourseKind::Lesson)),
        ),
        &Command::new(
            "&Puzzles...",
            "Solve puzzles, from easy to hard",
            Run::Plain(|| Courses::open(CourseKind::Puzzle)),
        ),
        &Command::new(
            "&Make a Puzzle",
            "Turn this board into a puzzle for someone else",
            Run::Ask(panels::open_puzzle_maker),
        )
        .for_own_work(),
    ],
    &[&Command::new("&About", "Where this program comes from", Run::Plain(|| Action::dialog(Help::about())))],
];
