//! The host's files, without the app.

use std::fs;
use std::path::Path;
use std::sync::mpsc::channel;
use std::sync::{Arc, Barrier};

use tempfile::TempDir;

use super::recovery::RecoveryFolder;
use super::tab_folders::{self, TabFolders};
use super::workers::{Queue, Workers};
use super::{files, settings};
use crate::app::stored::{DrawingChange, Snapshot, StoredTab, StoredTabs, TabStart, TabsUpdate};
use crate::app::{PathKind, SettingsChange};
use crate::progress::Progress;
use crate::world::oracle::picture;
use crate::world::{Info, World};

fn snapshot(rows: &str) -> Snapshot {
    Snapshot { world: World::new(picture(rows)), info: Info::default() }
}

fn writing(name: &str, rows: &str) -> DrawingChange {
    DrawingChange { name: name.into(), content: Some(Box::new(snapshot(rows))) }
}

fn one_copied_tab(name: &str) -> TabsUpdate {
    let tab = StoredTab { start: TabStart::Copy(name.into()), ..StoredTab::default() };
    let list = StoredTabs { tabs: vec![tab], shown: 0 };
    TabsUpdate { list, copies: vec![(name.into(), snapshot("OOO"))], supersedes: None }
}

fn names_in(folder: &Path) -> Vec<String> {
    files::list(folder).unwrap().into_iter().map(|entry| entry.name.into_string().unwrap()).collect()
}

#[test]
fn a_drawing_that_cannot_be_written_does_not_hold_up_the_others() {
    let home = TempDir::new().unwrap();
    let folder = RecoveryFolder(Some(home.path().into()));
    fs::create_dir(home.path().join("work-a.gz")).unwrap();
    assert!(folder.apply(&[writing("work-a.gz", "O"), writing("work-b.gz", "OO")]).unwrap_err().contains("work-a.gz"));
    let listed = folder.list();
    assert_eq!(Vec::from_iter(listed.iter().map(|drawing| &drawing.name)), ["work-b.gz"]);
    assert_eq!(crate::open(&listed[0].path).unwrap().world.pattern, picture("OO"));
}

#[test]
fn drawings_are_listed_newest_first_with_their_dates() {
    let home = TempDir::new().unwrap();
    let folder = RecoveryFolder(Some(home.path().into()));
    folder.apply(&[writing("work-1.gz", "O"), writing("work-2.gz", "O")]).unwrap();
    for (name, days) in [("work-1.gz", 8200), ("work-2.gz", 8100)] {
        let time = std::time::UNIX_EPOCH + std::time::Duration::from_hours(24 * days);
        fs::File::options().write(true).open(home.path().join(name)).unwrap().set_modified(time).unwrap();
    }
    let dates: Vec<String> = folder.list().into_iter().map(|drawing| drawing.date).collect();
    assert!(dates[0].contains(" Jun 1992, ") && dates[1].contains(" Mar 1992, "), "{dates:?}");
}

#[test]
fn a_name_from_a_list_of_tabs_cannot_lead_out_of_the_recovery_folder() {
    let folder = RecoveryFolder(Some("recovery".into()));
    assert_eq!(folder.path_of("../letter.txt"), Ok(Path::new("recovery").join("letter.txt")));
}

#[test]
fn the_tabs_of_a_window_are_offered_only_once_it_has_ended() {
    let home = TempDir::new().unwrap();
    let mut first = TabFolders::new(Some(home.path().into()), "first");
    let second = TabFolders::new(Some(home.path().into()), "second");
    first.store(one_copied_tab("old.gz")).unwrap();
    first.store(one_copied_tab("new.gz")).unwrap();
    assert_eq!(second.newest_abandoned(), None);
    assert!(second.is_of_an_open_window("work-first-00001.gz") && !second.is_of_an_open_window("work-00001.gz"));

    drop(first);
    let folder = second.newest_abandoned().unwrap();
    assert_eq!(names_in(&folder), ["lock", "new.gz", "tabs.json"]);
    let loaded = tab_folders::load(&folder, &RecoveryFolder(None), &Progress::default()).unwrap();
    assert_eq!(loaded.tabs[0].as_ref().unwrap().start.world.pattern, picture("OOO"));
}

#[test]
fn only_the_newest_lists_of_tabs_are_kept() {
    let home = TempDir::new().unwrap();
    for window in 1..=7 {
        TabFolders::new(Some(home.path().into()), &window.to_string()).store(one_copied_tab("a.gz")).unwrap();
    }
    assert_eq!(TabFolders::new(Some(home.path().into()), "8").newest_abandoned(), Some(home.path().join("7")));
    assert_eq!(names_in(home.path()), ["3", "4", "5", "6", "7"]);
}

#[test]
fn windows_that_change_the_settings_at_once_lose_none_of_the_changes() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.json");
    let start = Barrier::new(8);
    std::thread::scope(|scope| {
        for window in 0..8 {
            let path = &path;
            let start = &start;
            scope.spawn(move || {
                let score: SettingsChange = Box::new(move |settings| _ = settings.scores.insert(window.to_string(), 1));
                start.wait();
                settings::change(path, &score).unwrap();
            });
        }
    });
    assert_eq!(settings::load(Some(&path)).0.scores.len(), 8);
}

#[test]
fn one_bad_setting_costs_no_other_and_unknown_ones_stay() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.json");
    fs::write(&path, "\u{feff}{\"theme\": 7, \"scores\": {\"Puzzle: Blink\": 3}, \"later\": [1]}").unwrap();
    let (loaded, note) = settings::load(Some(&path));
    assert_eq!(loaded.scores["Puzzle: Blink"], 3);
    assert!(note.unwrap().ends_with("settings.damaged-1.json"));

    settings::change(&path, &(Box::new(|settings: &mut crate::app::Settings| settings.grid = false) as SettingsChange))
        .unwrap();
    let (loaded, note) = settings::load(Some(&path));
    assert_eq!((loaded.grid, loaded.scores.len(), note), (false, 1, None));
    assert!(fs::read_to_string(&path).unwrap().contains("later"));
}

#[test]
fn a_folder_lists_its_folders_first_and_no_hidden_files() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("z")).unwrap();
    for name in ["B.rle", "a.rle", ".hidden"] {
        fs::write(home.path().join(name), "o!").unwrap();
    }
    assert_eq!(names_in(home.path()), ["z", "a.rle", "B.rle"]);
    assert_eq!(files::inspect(&home.path().join("z")), Ok(PathKind::Folder));
    assert_eq!(files::inspect(&home.path().join("y")), Ok(PathKind::Missing));
}

#[test]
#[cfg(windows)]
fn only_the_top_folder_of_a_drive_lists_the_drives() {
    let lists_drive_c =
        |folder: &Path| files::list(folder).unwrap().iter().any(|entry| entry.is_folder && entry.name == r"C:\");
    assert!(lists_drive_c(Path::new(r"C:\")));
    assert!(!lists_drive_c(TempDir::new().unwrap().path()));
}

#[test]
fn a_queue_keeps_its_order_outlasts_a_panic_and_is_finished_before_the_end() {
    let mut workers = Workers::threaded(Arc::new(|| ()));
    let (done, finished) = channel();
    for job in 0..20 {
        let done = done.clone();
        workers.run(
            Queue::Recovery,
            Box::new(move || if job == 3 { panic!("on purpose") } else { done.send(job).unwrap() }),
        );
    }
    workers.finish();
    assert_eq!(Vec::from_iter(finished.try_iter()), Vec::from_iter((0..20).filter(|&job| job != 3)));
}
