//! The Help menu.

use super::command::{Command, Groups, Need};
use crate::app::dialogs::{Courses, Help};
use crate::app::side;
use crate::format::course::CourseKind;
use crate::ui::{Chord, Key};

pub(super) static MENU: Groups = &[
    &[
        &Command::new("&Help", "What Life is, and how to draw, run and share it", |app| {
            app.open_dialog(Help::manual())
        })
        .keys(&[Chord::of(Key::Function(1))]),
        &Command::new("&Welcome", "Show the first panel again", side::open_welcome),
        &Command::new("&Surprise Me", "Run something spectacular", side::surprise),
    ],
    &[
        &Command::new("&Lessons...", "Learn Life in a few minutes at a time", |app| {
            Courses::open(app, CourseKind::Lesson, side::begin)
        }),
        &Command::new("&Puzzles...", "Solve puzzles, from easy to hard", |app| {
            Courses::open(app, CourseKind::Puzzle, side::begin)
        }),
        &Command::new("&Close Panel", "Close the panel, and go back to your own drawing", side::close)
            .keys(&[Chord::ctrl('w')])
            .needs(Need(|app| app.side.area().is_some(), "No panel is open")),
    ],
    &[&Command::new("&About", "Where this program comes from", |app| app.open_dialog(Help::about()))],
];
