//! What a file's name says. A reader takes only a generation from it, and a writer takes the format.

use std::path::Path;

use crate::world::Generation;

/// The generation in a name like `gun.123`.
pub(super) fn generation_in(path: &Path) -> Option<Generation> {
    let digits = path.extension()?.to_str().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()))?;
    Generation::ZERO.after(digits.parse().ok()?)
}

/// The name's extension in lower case, looking past a `.gz`, and whether there was one.
pub(super) fn extension(path: &Path) -> (String, bool) {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    match of(path) {
        last if last == "gz" => (of(&path.with_extension("")), true),
        last => (last, false),
    }
}
