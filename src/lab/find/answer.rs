//! What a search ends with, and the plain words for it.

use std::fmt;

use super::request::Request;
use super::{BoxSize, Crashes, Wanted, check};
use crate::lab::Kind;
use crate::text::counted;
use crate::world::{Cell, Pattern, Symmetry, World};

/// The end of a search. It displays as a sentence or two in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// What the search has shown.
    pub verdict: Verdict,
    words: String,
}

/// What a search has shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The pattern was found, and then run to see that it does what was asked.
    Found(Box<Found>),
    /// The crashes were run.
    Crashes(Crashes),
    /// There is none in the box that was searched, which the answer's words name.
    NoneInBox,
    /// There is none at any size. For a parent of one generation, the pattern is a Garden of Eden.
    Impossible,
    /// The search was cancelled before it had shown anything.
    Stopped,
}

/// A pattern that does what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The pattern in the question's rule, at generation 0 on the infinite plane.
    pub world: World,
    /// Its cells that the question's pattern lacks.
    pub added: Pattern,
    /// The kind of still life, oscillator or spaceship that it is. A parent has none.
    pub kind: Option<Kind>,
    /// The box in which no answer has fewer cells, if that was proven.
    pub fewest_in: Option<BoxSize>,
}

/// What is known about answers with fewer cells.
#[derive(Clone, Copy)]
pub(super) enum Fewness {
    NotAsked,
    Unproven,
    ProvenIn(BoxSize),
}

/// Why there is no answer at any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    NoPast { generations: u64 },
    CannotStandStill,
    CannotRepeat { period: u64 },
    NoStillLifes,
    EverythingGrows,
    NothingTravels,
    TooFast,
}

impl Answer {
    pub(super) fn found(request: &Request, cells: &[Cell], fewness: Fewness) -> Answer {
        let world = request.world(cells);
        let added = world.pattern.difference(&request.drawing);
        let kind = check::cycle_of_answer(request, cells).map(Kind::periodic);
        let population = counted(cells.len() as u64, "cell");
        let mut words = match (&request.wanted, kind) {
            (Wanted::Parent { generations }, _) => {
                format!("Found, with {population}. It becomes the pattern in {}.", counted(*generations, "step"))
            }
            (Wanted::StillLife, _) if added.is_empty() => "The pattern is a still life already.".into(),
            (Wanted::StillLife, _) if !request.drawing.is_empty() => {
                format!("Found: with {} added, the pattern never changes.", counted(added.population(), "cell"))
            }
            (_, Some(kind)) => format!("Found, with {population}. {kind}."),
            (_, None) => format!("Found, with {population}."),
        };
        let mut fewest_in = None;
        match fewness {
            Fewness::NotAsked => {}
            Fewness::Unproven => words += " There may be one with fewer cells.",
            Fewness::ProvenIn(size) => {
                words += &format!(" None in a box of {size} has fewer cells.");
                fewest_in = Some(size);
            }
        }
        Answer { verdict: Verdict::Found(Box::new(Found { world, added, kind, fewest_in })), words }
    }

    pub(super) fn none(request: &Request, size: BoxSize) -> Answer {
        let other = if request.earlier.is_empty() { "" } else { "other " };
        let thing = match request.wanted {
            Wanted::Parent { .. } => "parent",
            Wanted::AnySpaceship => "spaceship with a short period",
            Wanted::Spaceship { .. } => "such spaceship",
            Wanted::Oscillator { .. } => "such oscillator",
            _ => "such still life",
        };
        let symmetry = if request.symmetry == Symmetry::C1 { "" } else { " with that symmetry" };
        let place = if request.drawing.is_empty() { "" } else { " around the pattern" };
        let words =
            format!("There is no {other}{thing}{symmetry} in a box of {size}{place}. A larger box may hold one.");
        Answer { verdict: Verdict::NoneInBox, words }
    }

    pub(super) fn none_with_fewer_cells(size: BoxSize) -> Answer {
        Answer { verdict: Verdict::NoneInBox, words: format!("None in a box of {size} has fewer cells.") }
    }

    pub(super) fn impossible(obstacle: Obstacle) -> Answer {
        let words = match obstacle {
            Obstacle::NoPast { generations: 1 } => {
                "Nothing can come before this. It is a Garden of Eden: it can be drawn, but no pattern ever turns into it."
                    .into()
            }
            Obstacle::NoPast { generations } => {
                format!("No pattern of any size turns into this in {generations} steps. Try fewer steps.")
            }
            Obstacle::CannotStandStill => "No still life of any size can hold these cells. Try a thinner drawing.".into(),
            Obstacle::CannotRepeat { period } => {
                format!("No oscillator of period {period} can hold these cells, whatever its size.")
            }
            Obstacle::NoStillLifes => "There can be none: nothing stands still in this rule.".into(),
            Obstacle::EverythingGrows => "There can be none: in this rule the edge of every pattern runs away.".into(),
            Obstacle::NothingTravels => "There can be none: in this rule no pattern can leave its place.".into(),
            Obstacle::TooFast => "There can be none: in this rule nothing travels that fast in that direction.".into(),
        };
        Answer { verdict: Verdict::Impossible, words }
    }

    pub(super) fn stopped() -> Answer {
        let words = "The search stopped before it found one. There may still be one.".into();
        Answer { verdict: Verdict::Stopped, words }
    }

    pub(super) fn of_crashes(crashes: Crashes, is_glider: bool) -> Answer {
        let count: usize = crashes.groups.iter().map(|group| group.crashes.len()).sum();
        let ways = counted(count as u64, "way");
        let outcomes = counted(crashes.groups.iter().filter(|group| group.has_settled).count() as u64, "outcome");
        let words = match (crashes.is_complete, count) {
            (false, 0) => return Answer::stopped(),
            (false, _) => format!("The search stopped after {ways} to hit this, with {outcomes}. There may be more."),
            (true, _) if is_glider => format!("A glider can hit this in {ways}, with {outcomes}."),
            (true, _) => format!("The ship can hit this in {ways}, with {outcomes}."),
        };
        Answer { verdict: Verdict::Crashes(crashes), words }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}
