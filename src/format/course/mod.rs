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
    pub(crate) steps: Vec<CourseStep>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct CourseStep {
    pub(crate) text: String,
    /// What is on the board at the start, at generation 0.
    pub(crate) given: World,
    pub(crate) goal: Option<Goal>,
    /// Where cells may be changed. Without a box they may not, unless the goal is to predict.
    pub(crate) drawing_box: Option<Rect>,
    pub(crate) change: CellChange,
    pub(crate) limit: Option<CellLimit>,
    /// The score that earns the third star.
    pub(crate) best: Option<u64>,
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

impl CourseStep {
    /// Whether there is nothing to get right: no goal but to run, or nowhere to draw.
    pub(crate) fn is_only_watched(&self) -> bool {
        match self.goal {
            None | Some(Goal::Run(_)) => true,
            Some(Goal::Predict) => false,
            Some(_) => self.drawing_box.is_none(),
        }
    }

    /// The cells that may differ from the given ones.
    pub(crate) fn changeable_cells(&self) -> Pattern {
        let anywhere = (self.goal == Some(Goal::Predict)).then_some(Rect::UNIVERSE);
        let area = self.drawing_box.or(anywhere).map(Pattern::filled).unwrap_or_default();
        match self.change {
            _ if anywhere.is_some() => area,
            CellChange::AddOrRemove => area,
            CellChange::Add => area.difference(&self.given.pattern),
            CellChange::Remove => area.intersection(&self.given.pattern),
        }
    }

    /// One star for any solution, two for a score at least halfway from the worst to the best, and three for the best.
    pub(crate) fn stars(&self, score: u64) -> usize {
        let Some(best) = self.best else { return MOST_STARS };
        let (shortfall, worst_shortfall) = match self.goal {
            Some(Goal::Lives(least) | Goal::Empty(least @ 1..)) => {
                (best.saturating_sub(score), best.saturating_sub(least))
            }
            _ => {
                let most = self.limit.map_or(3 * best, |limit| limit.most as u64);
                (score.saturating_sub(best), most.saturating_sub(best))
            }
        };
        1 + usize::from(shortfall <= worst_shortfall / 2) + usize::from(shortfall == 0)
    }
}

pub(crate) const MOST_STARS: usize = 3;

/// What may be done to the cells in the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CellChange {
    #[default]
    AddOrRemove,
    Add,
    Remove,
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
