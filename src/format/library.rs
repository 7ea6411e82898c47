//! The patterns that are built into the program.
//!
//! Each is `patterns/<folder>/<slug>.rle`, with `#N` for its name, `#O` for its finder, a first `#C` for what it
//! does and a second for a sentence about it.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::PatternFile;
use crate::world::Rule;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

pub(super) const COURSE_FOLDERS: [&str; 2] = ["lessons", "puzzles"];

const RULES_FOLDER: &str = "rules";

pub(super) const WORLDS_FOLDER: &str = "worlds";

/// Things that move, for a first look.
pub(crate) const SHOWPIECES: [&str; 32] = [
    "gosper-glider-gun",
    "brain-burst",
    "puffer-train",
    "wireworld-xor-gate",
    "max",
    "langtons-loops",
    "gabriels-p138",
    "four-armies",
    "acorn",
    "fireworks",
    "space-rake",
    "bosco",
    "2-engine-cordership",
    "star-wars-fleet",
    "pufferfish",
    "r-pentomino-trail",
    "replicating-smiley",
    "wireworld-diodes",
    "persian-rug",
    "bloomerang",
    "day-and-night-rocket-gun",
    "four-ants",
    "growing-maze",
    "waffle",
    "two-acorns",
    "wireworld-clock",
    "lava-flow",
    "langtons-ant",
    "wireworld-or-gate",
    "brain-wheel",
    "wireworld-and-not-gate",
    "star-wars-spinner",
];

/// The folders of Life patterns with their titles, in the order shown. Any other folder is named after its rule.
const KINDS: [(&str, &str); 9] = [
    ("still-lifes", "Still lifes"),
    ("oscillators", "Oscillators"),
    ("spaceships", "Spaceships"),
    ("guns", "Guns"),
    ("puffers", "Puffers"),
    ("methuselahs", "Methuselahs"),
    ("growth", "Growth"),
    ("circuits", "Eaters and circuits"),
    ("syntheses", "Glider syntheses"),
];

/// A pattern of the library.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The name that opens it from the command line.
    pub(crate) slug: &'static str,
    /// The title of its folder, such as `Still lifes` or `Day & Night`.
    pub(crate) folder: &'static str,
    /// Whether its rule has two states and eight neighbours.
    pub(crate) is_two_state: bool,
    text: &'static str,
}

impl Entry {
    pub(crate) fn name(&self) -> &'static str {
        self.field("#N ", 0)
    }

    /// Who found it and when; empty if that is not known.
    pub(crate) fn author(&self) -> &'static str {
        self.field("#O ", 0)
    }

    /// What it does, such as `Gun, period 30`.
    pub(crate) fn claim(&self) -> &'static str {
        self.field("#C ", 0)
    }

    pub(crate) fn description(&self) -> &'static str {
        self.field("#C ", 1)
    }

    pub(crate) fn file(&self) -> PatternFile {
        super::read::read_built_in(self.text.as_bytes()).expect("a test reads every pattern of the library")
    }

    fn field(&self, tag: &str, index: usize) -> &'static str {
        self.text.lines().filter_map(|line| line.strip_prefix(tag)).nth(index).unwrap_or_default()
    }
}

/// Every pattern: the kinds first and then the other rules, each folder in alphabetical order.
pub(crate) fn entries() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
        let mut ranked: Vec<(usize, Entry)> = FILES
            .dirs()
            .filter(|folder| {
                !COURSE_FOLDERS.iter().chain([&RULES_FOLDER, &WORLDS_FOLDER]).any(|name| folder.path() == *name)
            })
            .flat_map(ranked_entries)
            .collect();
        ranked.sort_by_key(|(rank, entry)| (*rank, entry.folder, entry.slug));
        ranked.into_iter().map(|(_, entry)| entry).collect()
    });
    &ENTRIES
}

/// The contents of a folder's files, in the order of their names.
pub(super) fn files_in(folder: &str) -> Vec<&'static [u8]> {
    let mut files = Vec::from_iter(FILES.get_dir(folder).into_iter().flat_map(Dir::files));
    files.sort_by_key(|file| file.path());
    files.into_iter().map(|file| file.contents()).collect()
}

/// The entries of a folder, each with the folder's place in the list.
fn ranked_entries(directory: &'static Dir) -> impl Iterator<Item = (usize, Entry)> {
    let name = directory.path().to_str().unwrap_or_default();
    let kind =
        KINDS.iter().zip(0..).find(|((known, _), _)| *known == name).map(|((_, title), rank)| (rank, *title, true));
    let rule =
        || Rule::find_preset(name).map(|(place, title, is_two_state)| (KINDS.len() + place, title, is_two_state));
    let (rank, folder, is_two_state) = kind.or_else(rule).unwrap_or((usize::MAX, name, false));
    directory.files().filter_map(move |file| {
        let slug = file.path().file_name()?.to_str()?.strip_suffix(".rle")?;
        Some((rank, Entry { slug, folder, is_two_state, text: file.contents_utf8()? }))
    })
}

/// The pattern with this slug or name, whatever its case, spaces and hyphens.
pub(crate) fn find(name: &str) -> Option<&'static Entry> {
    let wanted = key(name);
    let by = |name_of: fn(&Entry) -> &'static str| entries().iter().find(|entry| key(name_of(entry)) == wanted);
    by(|entry| entry.slug).or_else(|| by(Entry::name))
}

/// The few slugs that may have been meant by a name that is not in the library, the likeliest first.
pub(crate) fn suggestions(name: &str) -> Vec<&'static str> {
    let wanted = key(name.strip_suffix(".rle").unwrap_or(name));
    let likeness = |entry: &Entry| {
        let slug = key(entry.slug);
        let is_part = wanted.len() >= 3 && slug.contains(&wanted);
        strsim::normalized_damerau_levenshtein(&slug, &wanted).max(if is_part { 0.7 } else { 0.0 })
    };
    let mut near: Vec<(f64, &str)> = entries().iter().map(|entry| (likeness(entry), entry.slug)).collect();
    near.retain(|(likeness, _)| *likeness > 0.65);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, slug)| slug).collect()
}

fn key(name: &str) -> String {
    name.chars().filter(|c| !matches!(c, ' ' | '-' | '_' | '\'')).map(|c| c.to_ascii_lowercase()).collect()
}
