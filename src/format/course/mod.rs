//! Lessons and puzzles: pattern files whose comments hold their text and their goals. docs/lessons.md has the form.

mod parse;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub(crate) use super::course_kind::CourseKind;
use super::library;
use crate::world::{Pattern, Rect, World};

/// A lesson or a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    pub(crate) kind: CourseKind,
    pub(crate) title: String,
    /// Never empty.
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Step {
    pub(crate) text: String,
    /// What is on the board at the start, at generation 0.
    pub(crate) given: World,
    pub(crate) goal: Option<Goal>,
    /// Where cells may be changed. Without a box they may not, unless the goal is to predict.
    pub(crate) drawing_box: Option<Rect>,
    pub(crate) limit: Option<CellLimit>,
    /// Cells that are outlined, to be traced or aimed at.
    pub(crate) guide: Pattern,
    /// Cells that must be in view, besides all the above.
    pub(crate) view: Option<Rect>,
    pub(crate) hint: String,
    /// What is said when the goal is met.
    pub(crate) reply: String,
    /// One set of cells to change that meets the goal.
    pub(crate) answer: Option<Pattern>,
}

impl Step {
    /// Whether there is nothing to get right: no goal but to run, or nowhere to draw.
    pub(crate) fn is_only_watched(&self) -> bool {
        match self.goal {
            None | Some(Goal::Run(_)) => true,
            Some(Goal::Predict) => false,
            Some(_) => self.drawing_box.is_none(),
        }
    }
}

/// How many cells may be added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellLimit {
    pub(crate) most: u128,
    pub(crate) is_exact: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Goal {
    /// The user watches this many generations.
    Run(u64),
    /// The user draws the next generation.
    Predict,
    StillLife,
    /// With this period, if one is given.
    Oscillator(Option<u64>),
    Spaceship,
    Gun,
    /// All cells die, but not before this generation.
    Empty(u64),
    /// The pattern stops growing.
    Settles,
    /// The pattern takes at least this many generations to settle or die.
    Lives(u64),
    /// After this many generations the cells have this shape, in any place and turned any way.
    Becomes(Pattern, u64),
    /// The library's object of this name is in the census.
    Leaves(&'static str),
    /// Whether a live cell ever enters the area must be as the flag says.
    Reaches(Rect, bool),
}

impl Goal {
    /// Whether a longer life is the better score. Otherwise fewer cells are.
    pub(crate) fn scores_by_lifespan(&self) -> bool {
        matches!(self, Goal::Lives(_) | Goal::Empty(1..))
    }
}

/// The built-in lessons or puzzles, in the order of their files' names.
pub(crate) fn built_in(kind: CourseKind) -> &'static [Course] {
    static COURSES: LazyLock<[Vec<Course>; 2]> = LazyLock::new(|| {
        let course = |bytes: &[u8]| Course::of(&super::read::read_built_in(bytes).ok()?)?.ok();
        let read = |bytes: &[u8]| course(bytes).expect("a test reads every lesson and puzzle");
        library::COURSE_FOLDERS.map(|folder| library::files_in(folder).into_iter().map(read).collect())
    });
    &COURSES[kind as usize]
}
