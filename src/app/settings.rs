use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::work::Work;
use crate::format;
use crate::format::course::{Course, built_in};
use crate::paint::{Look, Theme};
use crate::world::{Board, World};

/// A change that is made both to this window's settings and to the settings file, so that it overwrites nothing else.
pub(crate) type SettingsChange = Box<dyn Fn(&mut Settings) + Send>;

/// What is remembered from one start to the next. The names are those of users' settings files,
/// in which a missing one means its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) theme: Theme,
    pub(crate) grid: bool,
    pub(crate) toolbox: bool,
    pub(crate) labels: bool,
    /// Whether the cells of a hexagonal rule are shown in staggered rows.
    pub(crate) staggered: bool,
    /// `None` until the user picks one, so that it follows the display.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) scale: Option<i32>,
    /// Where a file was last opened or saved.
    pub(crate) folder: Option<PathBuf>,
    /// The files that were last opened or saved, newest first.
    pub(crate) recent_files: Vec<PathBuf>,
    /// The folders of patterns that the library has besides its own and the user's.
    pub(crate) library_folders: Vec<PathBuf>,
    /// The user's own parts on the stamp's shelf.
    pub(crate) shelf: Vec<ShelfPart>,
    /// Whether a new board is 400x400 with dead edges, and not the infinite plane.
    pub(crate) classic_board: bool,
    pub(crate) beep: bool,
    pub(crate) any_key_stops: bool,
    pub(crate) pattern_in_pictures: bool,
    pub(crate) welcome: bool,
    /// The best score of each puzzle that was solved, and 0 for each lesson that was finished.
    pub(crate) scores: BTreeMap<String, u64>,
}

/// The cells are kept here, so that the part stays on the shelf whatever becomes of its file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ShelfPart {
    pub(crate) name: String,
    pub(crate) rle: String,
}

/// The settings, and the folders that go with them.
pub(crate) struct Preferences {
    pub(crate) settings: Settings,
    pub(crate) home: Option<PathBuf>,
    current_folder: PathBuf,
    /// The parts of the shelf with their names, and the settings that they were read from.
    shelf: (Vec<(String, World)>, Vec<ShelfPart>),
}

impl Preferences {
    pub(crate) fn new(settings: Settings, current_folder: PathBuf, home: Option<PathBuf>) -> Preferences {
        let mut preferences = Preferences { settings, home, current_folder, shelf: Default::default() };
        preferences.read_shelf();
        preferences
    }

    /// Reads the shelf's parts if the settings have others than before.
    pub(crate) fn read_shelf(&mut self) {
        let read = |part: &ShelfPart| Some((part.name.clone(), format::read(part.rle.as_bytes()).ok()?.world));
        if self.shelf.1 != self.settings.shelf {
            let parts = self.settings.shelf.iter().take(Settings::SHELF_PLACES).filter_map(read).collect();
            self.shelf = (parts, self.settings.shelf.clone());
        }
    }

    pub(crate) fn shelf(&self) -> &[(String, World)] {
        &self.shelf.0
    }

    pub(crate) fn look(&self, work: &Work) -> Look {
        let theme = work.own_theme().unwrap_or(self.settings.theme);
        Look { theme, grid: self.settings.grid && !work.is_a_show(), why: work.view.shows_why() }
    }

    /// Where the file browser starts.
    pub(crate) fn folder(&self) -> PathBuf {
        self.settings.folder.as_ref().unwrap_or(&self.current_folder).clone()
    }
}

impl Settings {
    pub(crate) const SCALES: RangeInclusive<i32> = 1..=8;
    pub(crate) const SHELF_PLACES: usize = 6;
    pub(crate) const MOST_RECENT_FILES: usize = 8;

    pub(crate) fn new_board(&self) -> Board {
        if self.classic_board { Board::STANDARD } else { Board::INFINITE }
    }

    /// The settings file is text, so a path that is not is left out.
    pub(crate) fn add_recent_file(&mut self, path: &Path) {
        if path.to_str().is_some() {
            self.recent_files.retain(|other| other != path);
            self.recent_files.insert(0, path.into());
            self.recent_files.truncate(Settings::MOST_RECENT_FILES);
        }
    }
}

/// The name under which the settings keep a course's score. A teacher's course may have the title of a built-in one.
pub(crate) fn score_key(course: &Course) -> String {
    let is_namesake = built_in(course.kind).iter().any(|other| other.title == course.title && other != course);
    format!("{}: {}{}", course.kind, course.title, if is_namesake { " (from a file)" } else { "" })
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: Theme::Ega,
            grid: true,
            toolbox: true,
            labels: true,
            staggered: true,
            scale: None,
            folder: None,
            recent_files: Vec::new(),
            library_folders: Vec::new(),
            shelf: Vec::new(),
            classic_board: false,
            beep: true,
            any_key_stops: false,
            pattern_in_pictures: true,
            welcome: true,
            scores: BTreeMap::new(),
        }
    }
}
