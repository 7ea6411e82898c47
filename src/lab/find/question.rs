//! What can be asked.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use crate::engine::EngineSettings;
use crate::lab::SearchPlan;
use crate::world::{Cell, Pattern, Rect, Symmetry, World};

/// A question for [`find`](super::find).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// The rule, and the pattern that the question is about.
    pub world: World,
    /// The kind of answer.
    pub wanted: Wanted,
    /// The box that the answer must fit, which lies around the middle of the pattern. With none the search grows one.
    pub size: Option<BoxSize>,
    /// Which of the answers will do.
    pub choice: Choice,
    /// The most threads to use; `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// The most bytes that the solvers may hold.
    pub memory: usize,
    /// For a still life, oscillator or spaceship. A ship's one mirror lies along its line of flight.
    pub(crate) symmetry: Symmetry,
}

impl Question {
    /// Asks for any answer of any size and symmetry, on all cores and within 2 GB of memory.
    pub fn new(world: World, wanted: Wanted) -> Question {
        let EngineSettings { threads, memory, .. } = EngineSettings::default();
        Question { world, wanted, size: None, choice: Choice::Any, threads, memory, symmetry: Symmetry::C1 }
    }

    /// Asks for a still life, oscillator or spaceship with the symmetry `C1`, `C2`, `C4`, `D2`, `D4` or `D8`.
    pub fn set_symmetry(&mut self, name: &str) -> Result<(), BadQuestion> {
        let mut symmetries = SearchPlan::SYMMETRIES.into_iter().map(|(_, symmetry)| symmetry);
        let named = symmetries.find(|symmetry| symmetry.to_string().eq_ignore_ascii_case(name.trim()));
        self.symmetry = named.ok_or(BadQuestion::new("the symmetries are C1, C2, C4, D2, D4 and D8"))?;
        Ok(())
    }
}

/// The kinds of thing that can be found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// A pattern that becomes exactly the question's pattern, in its place.
    Parent {
        /// How many generations that takes.
        generations: u64,
    },
    /// A still life in which the cells of the question's pattern, if it has any, are alive.
    StillLife,
    /// An oscillator in whose first phase the cells of the question's pattern, if it has any, are alive.
    Oscillator {
        /// The exact period.
        period: u64,
    },
    /// A spaceship of one speed. The question's pattern plays no part.
    Spaceship {
        /// The exact period.
        period: u64,
        /// The ship's shift over one period.
        displacement: Cell,
    },
    /// A spaceship of any small period and any speed. The question's pattern plays no part.
    AnySpaceship,
    /// Every way in which a ship can hit the question's pattern.
    Crashes {
        /// The ship; `None` for a glider.
        ship: Option<Pattern>,
    },
}

/// Which of the patterns that answer a question will do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// The first that is found.
    Any,
    /// One that is none of these earlier answers. A turned, moved or later copy of a free object is no other.
    OtherThan(Vec<Pattern>),
    /// A parent or still life with fewer cells than this earlier answer. The search ends soon after the first gain.
    FewerThan(Pattern),
    /// The parent or still life with the fewest cells, or after a cancel the best so far.
    Fewest,
}

/// The size of a box, which is read and shown like `16x5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxSize {
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl BoxSize {
    pub(super) fn of(area: Rect) -> BoxSize {
        BoxSize { width: area.width, height: area.height }
    }

    pub(super) fn square(side: i64) -> BoxSize {
        BoxSize { width: side, height: side }
    }

    pub(super) fn holds(self, area: Rect) -> bool {
        area.width <= self.width && area.height <= self.height
    }

    /// The box around the middle of `middle`. A spare column or row goes to the right or below.
    pub(super) fn around(self, middle: Rect) -> Rect {
        let left = middle.x - (self.width - middle.width).div_euclid(2);
        let top = middle.y - (self.height - middle.height).div_euclid(2);
        Rect::new(left, top, self.width, self.height)
    }
}

impl fmt::Display for BoxSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for BoxSize {
    type Err = BadQuestion;

    fn from_str(text: &str) -> Result<BoxSize, BadQuestion> {
        let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0);
        let sides = text.split_once(['x', 'X']);
        let size = sides.and_then(|(width, height)| Some(BoxSize { width: side(width)?, height: side(height)? }));
        size.ok_or(BadQuestion::new("type a width and a height, like 16x5"))
    }
}

/// The reason why a question is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadQuestion(String);

impl BadQuestion {
    pub(super) fn new(reason: impl Into<String>) -> BadQuestion {
        BadQuestion(reason.into())
    }

    pub(super) fn out_of_memory() -> BadQuestion {
        BadQuestion::new("the search needs more memory than it is allowed; try a smaller pattern or box")
    }
}
