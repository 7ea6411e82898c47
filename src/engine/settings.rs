//! What a user may say about how a world is advanced.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum EngineKind {
    /// Whichever of the others suits the world, changing as the world does.
    #[default]
    Auto,
    Bytes,
    Tiles,
    HashLife,
}

impl EngineKind {
    pub(crate) const ALL: [EngineKind; 4] =
        [EngineKind::Auto, EngineKind::Bytes, EngineKind::Tiles, EngineKind::HashLife];

    fn name(self) -> &'static str {
        match self {
            EngineKind::Auto => "auto",
            EngineKind::Bytes => "bytes",
            EngineKind::Tiles => "tiles",
            EngineKind::HashLife => "hashlife",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the engines are auto, bytes, tiles and hashlife")]
pub(crate) struct UnknownEngine;

impl FromStr for EngineKind {
    type Err = UnknownEngine;

    fn from_str(text: &str) -> Result<EngineKind, UnknownEngine> {
        EngineKind::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text)).ok_or(UnknownEngine)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EngineSettings {
    pub(crate) engine: EngineKind,
    /// The most threads to use; `None` for one on each core.
    pub(crate) threads: Option<NonZeroUsize>,
    /// The most bytes that the engines may hold.
    pub(crate) memory: usize,
}

impl Default for EngineSettings {
    fn default() -> EngineSettings {
        EngineSettings { engine: EngineKind::Auto, threads: None, memory: 2 << 30 }
    }
}
