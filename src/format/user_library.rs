//! The user's own library: ordinary pattern files in a folder, and in any others that they add.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use walkdir::{DirEntry, WalkDir};

use super::lines::{after, lines, trim};
use super::name;
use super::save_with;
use crate::progress::Progress;
use crate::text::{decode, io_reason, printable, slug};
use crate::world::{Info, World};

/// A pattern file, as far as its first lines tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Listed {
    pub(crate) path: PathBuf,
    /// The folders that lead to it from the one that was searched.
    pub(crate) folders: Vec<String>,
    /// The file's name without its extensions.
    pub(crate) stem: String,
    /// The file's name and comments. The stem stands in for a missing name.
    pub(crate) info: Info,
}

/// What the library calls the user's folder.
pub(crate) const TITLE: &str = "My parts";

const EXTENSIONS: [&str; 7] = ["rle", "mc", "cells", "lif", "life", "mcl", "l"];

/// A search ends after this many files and folders, so that adding a whole disk by mistake does no harm.
const MOST_ENTRIES: usize = 100_000;

/// Names and comments are looked for in this many bytes at the start of a file.
const HEAD_BYTES: u64 = 2048;

/// The folder that Add to Library writes to.
pub(crate) fn users_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "egalife").map(|ours| ours.data_local_dir().join("library"))
}

/// The pattern files in the folder and below it, by name. What cannot be read is passed over.
pub(crate) fn list(folder: &Path, progress: &Progress) -> Vec<Listed> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(folder).follow_links(true).sort_by_key(|entry| entry.file_name().to_ascii_lowercase());
    let entries = walk.into_iter().filter_entry(is_visible).take(MOST_ENTRIES).take_while(|_| !progress.is_cancelled());
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| describe(entry.into_path(), folder)).collect()
}

fn describe(path: PathBuf, root: &Path) -> Option<Listed> {
    let (extension, is_compressed) = name::extension(&path);
    if !EXTENSIONS.contains(&&*extension) {
        return None;
    }
    let file_name = Path::new(if is_compressed { path.file_stem() } else { path.file_name() }?);
    let stem = printable(&file_name.file_stem()?.to_string_lossy());
    let way = path.parent()?.strip_prefix(root).ok()?;
    let folders = way.iter().map(|folder| printable(&folder.to_string_lossy())).collect();
    let mut head = Vec::new();
    if !is_compressed {
        File::open(&path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    }
    // The last line may be cut in the middle of a character.
    head.truncate(head.iter().rposition(|&byte| byte == b'\n').unwrap_or(head.len()));
    let mut info = info_in(&decode(&head));
    if info.name.is_empty() {
        info.name = stem.clone();
    }
    Some(Listed { path, folders, stem, info })
}

fn info_in(head: &str) -> Info {
    let mut info = Info::default();
    for line in lines(head) {
        let tagged = |tags: &[&str]| tags.iter().find_map(|tag| after(line, tag)).map(|text| printable(trim(text)));
        if let Some(name) = tagged(&["#N ", "!Name:"]).filter(|_| info.name.is_empty()) {
            info.name = name;
        } else if let Some(author) = tagged(&["#O ", "!Author:"]) {
            info.author = author;
        } else if let Some(comment) = tagged(&["#C ", "#D ", "# ", "!"]) {
            info.comments.push(comment);
        }
    }
    info
}

/// The file of the user's own part that has this stem.
pub(crate) fn find(stem: &str) -> Option<PathBuf> {
    let parts = list(&users_folder()?, &Progress::default());
    parts.into_iter().find(|part| part.stem.eq_ignore_ascii_case(stem)).map(|part| part.path)
}

/// Saves a part under its name, with a number if a file has that name already.
pub(crate) fn add(folder: &Path, world: &World, info: &Info, progress: &Progress) -> Result<PathBuf, String> {
    fs::create_dir_all(folder).map_err(|error| format!("cannot make {}: {}", folder.display(), io_reason(&error)))?;
    let stem = slug(&info.name).unwrap_or_else(|| "part".into());
    let numbered = (2u64..).map(|number| format!("{stem}-{number}.rle"));
    let mut paths = [format!("{stem}.rle")].into_iter().chain(numbered).map(|name| folder.join(name));
    let path = paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    save_with(&path, world, info, progress).map_err(|error| error.to_string())?;
    Ok(path)
}
