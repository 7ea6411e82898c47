//! What every engine does.

use super::{EngineError, EngineKind};
use crate::progress::Progress;
use crate::world::{Generation, World};

pub(super) trait Engine: Send {
    /// Replaces the engine's world. After an error the engine has no world, and must be loaded again.
    fn load(&mut self, world: &World) -> Result<(), EngineError>;

    /// Goes on to `target`, reporting each generation reached to `progress`. A cancel returns `Ok` early;
    /// that and an error leave the last finished generation.
    fn advance_to(&mut self, target: Generation, progress: &Progress) -> Result<(), EngineError>;

    fn generation(&self) -> Generation;

    fn snapshot(&mut self) -> World;

    /// The first generation since the load in which a dead edge kept a cell from being born.
    fn edge_hit(&self) -> Option<Generation> {
        None
    }

    /// The engine that is doing the work, if this one only chooses.
    fn delegate(&self) -> Option<EngineKind> {
        None
    }
}
