//! The worlds of the Worlds panel and of Surprise Me: rules in which a drawing turns into something worth seeing.
//!
//! Each is `patterns/worlds/<number>-<slug>.rle`, with `#N` for its name, a first `#C` for what it does to a drawing,
//! `#C Theme:` and `#C Speed:` for how it is best seen, and cells that show it at its best. The first is Life.

use std::sync::LazyLock;

use super::{PatternFile, library};
use crate::world::World;

#[derive(Debug, PartialEq)]
pub(crate) struct Showcase {
    pub(crate) name: String,
    /// What it does to a drawing, worded to follow its name and a colon.
    pub(crate) line: String,
    /// The name of a theme.
    pub(crate) theme: String,
    pub(crate) generations_a_second: u64,
    pub(crate) example: World,
}

/// In the order of their files' names.
pub(crate) fn showcases() -> &'static [Showcase] {
    static SHOWCASES: LazyLock<Vec<Showcase>> = LazyLock::new(|| {
        let read = |bytes: &[u8]| Showcase::of(super::read(bytes).ok()?);
        let files = library::files_in(library::WORLDS_FOLDER).into_iter();
        files.map(|bytes| read(bytes).expect("a test reads every world")).collect()
    });
    &SHOWCASES
}

impl Showcase {
    fn of(PatternFile { world, info, .. }: PatternFile) -> Option<Showcase> {
        let field = |key: &str| info.comments.iter().find_map(|line| line.strip_prefix(key));
        Some(Showcase {
            name: info.name.clone(),
            line: info.comments.first()?.clone(),
            theme: field("Theme: ")?.into(),
            generations_a_second: field("Speed: ")?.parse().ok()?,
            example: World { pattern: world.pattern.moved(-world.pattern.bounds()?.centre()).ok()?, ..world },
        })
    }
}
