//! Imports run one way, as docs/architecture.md says.

use std::path::{Path, PathBuf};

/// Each layer may use only those before it, and none of the names beside it.
const LAYERS: [(&str, &[&str]); 14] = [
    ("text", &[]),
    ("progress", &[]),
    ("huge_pages", &[]),
    ("world", &["std::fs", "std::io"]),
    ("engine", &["std::fs"]),
    ("format", &["crate::engine"]),
    ("lab", &["std::fs"]),
    ("paint", &["std::fs", "crate::engine", "crate::format"]),
    ("export", &["minifb"]),
    ("ui", &["crate::world", "crate::engine", "crate::format", "crate::lab", "crate::export"]),
    ("app", &["std::fs", "std::thread", "Instant", "minifb"]),
    ("host", &["crate::ui", "minifb"]),
    ("window", &["crate::world", "crate::engine", "crate::format", "crate::lab"]),
    ("cli", &["crate::ui", "minifb"]),
];

/// The source files of a module, without its tests.
fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        _ if path.file_stem().is_some_and(|name| name == "tests") => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

#[test]
fn no_layer_knows_what_it_must_not() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(root.read_dir().unwrap().count(), LAYERS.len() + ["lib.rs", "main.rs"].len(), "a module has no layer");
    for (index, (layer, strangers)) in LAYERS.iter().enumerate() {
        let later = LAYERS[index + 1..].iter().map(|(name, _)| format!("crate::{name}"));
        // A grouped import would hide the layers that it names.
        let forbidden: Vec<String> =
            later.chain(strangers.iter().chain(&["crate::{"]).map(|&name| name.into())).collect();
        for file in sources(&root.join(layer)) {
            let text = std::fs::read_to_string(&file).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let found = code
                .lines()
                .filter(|line| !line.trim().starts_with("//"))
                .find(|line| forbidden.iter().any(|name| line.contains(name)));
            assert_eq!(found, None, "{}", file.display());
        }
    }
}

/// Parts of the app answer with an action, which names what it may change. Only these files change any part of `App`.
#[test]
fn only_routing_and_dispatch_may_change_the_whole_app() {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let may_change_it = |file: &PathBuf| {
        let text = std::fs::read_to_string(file).unwrap();
        text.contains("impl App ") || text.contains("&mut App")
    };
    let mut found: Vec<PathBuf> = sources(&app).into_iter().filter(may_change_it).collect();
    found.sort();
    assert_eq!(found, ["dispatch.rs", "mod.rs", "routing.rs"].map(|name| app.join(name)));
}
