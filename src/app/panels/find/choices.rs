//! What the user has chosen in the Find panel, and the question that it makes.

use crate::app::tools::{Tool, Toolbox};
use crate::app::work::Work;
use crate::lab::{BoxSize, Question, Wanted};
use crate::paint::{Area, Point};
use crate::ui::Form;
use crate::world::{Cell, Pattern, Symmetry, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sought {
    Parent,
    StillLife,
    Oscillator,
    Spaceship,
    Crashes,
}

/// A ship's period, and how far right and down it goes in that time.
type ShipSpeed = (u64, i64, i64);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Choices {
    pub(super) kind: Sought,
    steps: u64,
    period: u64,
    /// `None` tries the small periods and speeds in turn.
    speed: Option<ShipSpeed>,
    symmetry: Symmetry,
    /// `None` lets the box grow.
    side: Option<i64>,
}

/// The letters keep clear of those of the menus.
const KINDS: [(&str, Sought); 5] = [
    ("&What came before", Sought::Parent),
    ("A s&till life", Sought::StillLife),
    ("An os&cillator", Sought::Oscillator),
    ("A s&paceship", Sought::Spaceship),
    ("&Glider crashes", Sought::Crashes),
];
const STEPS: [(&str, u64); 4] = [("1", 1), ("2", 2), ("3", 3), ("4", 4)];
const PERIODS: [(&str, u64); 7] = [("2", 2), ("3", 3), ("4", 4), ("5", 5), ("6", 6), ("7", 7), ("8", 8)];
const SPEEDS: [(&str, Option<ShipSpeed>); 10] = [
    ("any", None),
    ("c", Some((1, 1, 0))),
    ("c/2", Some((2, 1, 0))),
    ("2c/4", Some((4, 2, 0))),
    ("c/3", Some((3, 1, 0))),
    ("c/4", Some((4, 1, 0))),
    ("2c/5", Some((5, 2, 0))),
    ("c/2 diag", Some((2, 1, 1))),
    ("c/3 diag", Some((3, 1, 1))),
    ("c/4 diag", Some((4, 1, 1))),
];
/// A ship can have only the first two.
const SYMMETRIES: [(&str, Symmetry); 6] = [
    ("any", Symmetry::C1),
    ("mirror", Symmetry::D2),
    ("4 ways", Symmetry::D4),
    ("8 ways", Symmetry::D8),
    ("1/2 turn", Symmetry::C2),
    ("1/4 turn", Symmetry::C4),
];
const SIDES: [(&str, Option<i64>); 8] = [
    ("any", None),
    ("5x5", Some(5)),
    ("7x7", Some(7)),
    ("10x10", Some(10)),
    ("13x13", Some(13)),
    ("16x16", Some(16)),
    ("24x24", Some(24)),
    ("32x32", Some(32)),
];
const ROW: i32 = 17;

impl Default for Choices {
    fn default() -> Choices {
        Choices { kind: Sought::Parent, steps: 1, period: 2, speed: None, symmetry: Symmetry::C1, side: None }
    }
}

impl Choices {
    /// Returns the first free y.
    pub(super) fn show(&mut self, form: &mut Form<'_>) -> i32 {
        form.radio(Point::new(0, 0), &KINDS, &mut self.kind);
        let mut y = 78;
        match self.kind {
            Sought::Parent => choose(form, &mut y, "Steps bac&k", &STEPS, &mut self.steps),
            Sought::StillLife | Sought::Crashes => {}
            Sought::Oscillator => choose(form, &mut y, "Perio&d", &PERIODS, &mut self.period),
            Sought::Spaceship => choose(form, &mut y, "Spee&d", &SPEEDS, &mut self.speed),
        }
        if matches!(self.kind, Sought::Oscillator | Sought::Spaceship) {
            let symmetries = if self.kind == Sought::Spaceship { &SYMMETRIES[..2] } else { &SYMMETRIES };
            choose(form, &mut y, "S&ymmetry", symmetries, &mut self.symmetry);
            choose(form, &mut y, "&Box", &SIDES, &mut self.side);
        }
        y + 2
    }

    /// What Find will do, for someone who has not tried it yet.
    pub(super) fn explanation(self) -> &'static str {
        match self.kind {
            Sought::Parent => {
                "Write your name with the A tool. Find hides it in noise that turns into it: a secret message."
            }
            Sought::StillLife => "Find adds the cells that keep your drawing from ever changing.",
            Sought::Oscillator => "Find looks for a pattern that repeats, in the board's rule.",
            Sought::Spaceship => "Does this rule have a glider? Find looks for a pattern that travels.",
            Sought::Crashes => "Find tries every way for a glider, or the ship on the stamp, to hit the pattern.",
        }
    }

    pub(super) fn needs_cells(self) -> bool {
        matches!(self.kind, Sought::Parent | Sought::StillLife | Sought::Crashes)
    }

    pub(super) fn question(self, subject: World, work: &Work, toolbox: &Toolbox) -> Question {
        let wanted = match (self.kind, self.speed) {
            (Sought::Parent, _) => Wanted::Parent { generations: self.steps },
            (Sought::StillLife, _) => Wanted::StillLife,
            (Sought::Oscillator, _) => Wanted::Oscillator { period: self.period },
            (Sought::Spaceship, None) => Wanted::AnySpaceship,
            (Sought::Spaceship, Some((period, x, y))) => Wanted::Spaceship { period, displacement: Cell::new(x, y) },
            (Sought::Crashes, _) => {
                Wanted::Crashes { ship: (toolbox.tool() == Tool::Stamp).then(|| toolbox.stamp.clone()) }
            }
        };
        let world = if self.needs_cells() { subject } else { subject.with_pattern(Pattern::default()) };
        let mut question = Question::new(world, wanted);
        question.threads = work.engine.threads;
        question.memory = work.engine.memory;
        if !self.needs_cells() {
            question.symmetry = self.symmetry;
            question.size = self.side.map(|side| BoxSize { width: side, height: side });
        }
        question
    }
}

/// A row with a label and its choices.
fn choose<T: Copy + PartialEq>(form: &mut Form<'_>, y: &mut i32, label: &str, choices: &[(&str, T)], chosen: &mut T) {
    const WIDTH: i32 = 94;
    form.stepping_label(Point::new(0, *y), label, choices, chosen);
    form.chooser(Area::new(form.size().width - WIDTH, *y, WIDTH, ROW - 1), choices, chosen);
    *y += ROW;
}
