//! Running a world to its end.

use std::fmt;

use super::Kind;
use super::fate::{Aim, Fate, Halt, Runner, Watch};
use crate::engine::{EngineError, EngineSettings};
use crate::progress::Progress;
use crate::world::{Generation, World};

/// Where [`auto`] stopped, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// At the first generation of its final state, or as far as it got.
    pub(crate) world: World,
    /// `None` after a cancel, or at the last generation that a world can have.
    pub(crate) verdict: Option<Verdict>,
    /// The first generation on the way there in which a dead edge kept a cell from being born.
    pub(crate) edge_hit: Option<Generation>,
}

/// A final state, and when it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
    pub(crate) kind: Kind,
    pub(crate) from: Generation,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::StillLife | Kind::Oscillator { .. } | Kind::Spaceship { .. } => {
                write!(f, "{}, from generation {}", self.kind, self.from)
            }
            _ => self.kind.fmt(f),
        }
    }
}

/// Runs until the world dies, stands still, repeats, repeats elsewhere, or settles with ships flying off.
pub(crate) fn auto(world: &World, settings: EngineSettings, progress: &Progress) -> Result<Ending, EngineError> {
    let mut watch = Watch::new(world, Aim::End, Runner::new(settings, progress));
    let (kind, world) = match Halt::allow_cancel(watch.run(|_| {}))?.flatten() {
        Some(Fate::Dies(end)) if world.pattern.is_empty() => (Some(Kind::Empty), end),
        Some(Fate::Dies(end)) => (Some(Kind::Dies { lifespan: end.generation }), end),
        Some(Fate::Repeats(end, cycle)) => (Some(Kind::periodic(cycle)), end),
        Some(Fate::Scatters(end, ..)) => (Some(Kind::settles_as(&end)), end),
        Some(Fate::Grows(_)) | None => (None, watch.world()),
    };
    let verdict = kind.map(|kind| Verdict { kind, from: world.generation });
    Ok(Ending { verdict, edge_hit: watch.edge_hit(world.generation), world })
}
