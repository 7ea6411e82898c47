//! What the user has chosen in the Find panel, and the question that it makes.

use crate::app::tools::{Tool, Toolbox};
use crate::app::work::Work;
use crate::lab::{BoxSize, Question, Wanted};
use crate::paint::{Area, Point};
use crate::ui::Form;
use crate::world::{Cell, Pattern, Symmetry, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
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
    pub(super) kind: Kind,
    steps: u64,
    period: u64,
    /// `None` tries the small periods and speeds in turn.
    speed: Option<ShipSpeed>,
    symmetry: Symmetry,
    /// `None` lets the box grow.
    side: Option<i64>,
}

/// The letters keep clear of those of the menus.
const KINDS: [(&str, Kind); 5] = [
    ("&What came before", Kind::Parent),
    ("A s&till life", Kind::StillLife),
    ("An os&cillator", Kind::Oscillator),
    ("A s&paceship", Kind::Spaceship),
    ("&Glider crashes", Kind::Crashes),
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
        Choices { kind: Kind::Parent, steps: 1, period: 2, speed: None, symmetry: Symmetry::C1, side: None }
    }
}

impl Choices {
    /// Returns the first free y.
    pub(super) fn show(&mut self, form: &mut Form<'_>) -> i32 {
        form.radio(Point::new(0, 0), &KINDS, &mut self.kind);
        let mut y = 78;
        match self.kind {
            Kind::Parent => choose(form, &mut y, "Steps bac&k", &STEPS, &mut self.steps),
            Kind::StillLife | Kind::Crashes => {}
            Kind::Oscillator => choose(form, &mut y, "Perio&d", &PERIODS, &mut self.period),
            Kind::Spaceship => choose(form, &mut y, "Spee&d", &SPEEDS, &mut self.speed),
        }
        if matches!(self.kind, Kind::Oscillator | Kind::Spaceship) {
            let symmetries = if self.kind == Kind::Spaceship { &SYMMETRIES[..2] } else { &SYMMETRIES };
            choose(form, &mut y, "S&ymmetry", symmetries, &mut self.symmetry);
            choose(form, &mut y, "&Box", &SIDES, &mut self.side);
        }
        y + 2
    }

    /// What Find will do, for someone who has not tried it yet.
    pub(super) fn explanation(self) -> &'static str {
        match self.kind {
            Kind::Parent => {
                "Write your name with the A tool. Find hides it in noise that turns into it: a secret message."
            }
            Kind::StillLife => "Find adds the cells that keep your drawing from ever changing.",
            Kind::Oscillator => "Find looks for a pattern that repeats, in the board's rule.",
            Kind::Spaceship => "Does this rule have a glider? Find looks for a pattern that travels.",
            Kind::Crashes => "Find tries every way for a glider, or the ship on the stamp, to hit the pattern.",
        }
    }

    pub(super) fn needs_cells(self) -> bool {
        matches!(self.kind, Kind::Parent | Kind::StillLife | Kind::Crashes)
    }

    pub(super) fn question(self, subject: World, work: &Work, toolbox: &Toolbox) -> Question {
        let wanted = match (self.kind, self.speed) {
            (Kind::Parent, _) => Wanted::Parent { generations: self.steps },
            (Kind::StillLife, _) => Wanted::StillLife,
            (Kind::Oscillator, _) => Wanted::Oscillator { period: self.period },
            (Kind::Spaceship, None) => Wanted::AnySpaceship,
            (Kind::Spaceship, Some((period, x, y))) => Wanted::Spaceship { period, displacement: Cell::new(x, y) },
            (Kind::Crashes, _) => {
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
