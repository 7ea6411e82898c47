//! What a user may say about how a world is advanced.

use std::num::NonZeroUsize;

use crate::world::{Family, Rule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive, parse_err_ty = String, parse_err_fn = name_the_engines)]
pub(crate) enum EngineKind {
    /// Whichever of the others suits the world, changing as the world does.
    #[default]
    #[strum(to_string = "auto")]
    Adaptive,
    Bytes,
    Tiles,
    HashLife,
}

impl EngineKind {
    pub(crate) fn serves(self, rule: &Rule) -> bool {
        match self {
            EngineKind::Adaptive | EngineKind::Bytes => true,
            EngineKind::Tiles => rule.two_state().is_some(),
            EngineKind::HashLife => !matches!(rule.family(), Family::Range(_)),
        }
    }
}

fn name_the_engines(_unknown: &str) -> String {
    "the engines are auto, bytes, tiles and hashlife".into()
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
        EngineSettings { engine: EngineKind::Adaptive, threads: None, memory: 2 << 30 }
    }
}
