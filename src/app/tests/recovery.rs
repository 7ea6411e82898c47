//! Recovery files and remembered settings.

use std::fs;
use std::path::Path;

use super::Script;
use super::script::{GLIDER, placed};
use crate::app::Settings;
use crate::paint::{Size, Theme};
use crate::ui::Button;

fn draw_a_row(script: &mut Script, length: i64) -> &mut Script {
    script.stroke(Button::Left, (0, 0), (length - 1, 0))
}

#[test]
fn unsaved_work_is_offered_at_the_next_start() {
    let mut script = Script::new();
    let world = draw_a_row(script.lacks("Recover"), 10).keys("space").world();
    let mut script = script.restart().restart();
    assert_eq!(script.click("Recover last work").world(), world);
    assert_eq!(script.keys("ctrl+n").menu("File", "Recover Work").keys("Enter").world(), world);
    assert_eq!(script.app.title(), "egalife");
}

#[test]
fn work_survives_a_kill_within_ten_seconds() {
    let mut script = Script::new();
    draw_a_row(&mut script, 10).keys("Enter").wait(10_000);
    let mut witness = script.another_window(|_| {});
    witness.lacks("Recover");
    drop(script);
    assert!(witness.restart().click("Recover last work").generation() >= 100);
}

#[test]
fn two_windows_keep_their_work_apart() {
    let mut first = Script::new();
    let mut second = first.another_window(|_| {});
    draw_a_row(&mut first, 4).wait(4000);
    draw_a_row(&mut second, 7).wait(4000);
    drop(first.restart());
    let mut script = second.restart();
    script.menu("File", "Recover Work").shows("7 cells").keys("Down").shows("4 cells").lacks(".gz");
}

#[test]
fn a_drawing_outlasts_its_own_death_and_a_clear() {
    let mut script = Script::new();
    draw_a_row(&mut script, 2).keys("space").click("Clear");
    assert_eq!(script.restart().click("Recover last work").pattern(), placed("OO", 0, 0));
}

#[test]
fn saved_or_unedited_work_is_not_offered() {
    let mut script = Script::drawn(GLIDER);
    script.keys("space").wait(4000);
    let mut script = script.restart();
    draw_a_row(script.lacks("Recover"), 5).wait(4000).keys("ctrl+s Enter");
    script.restart().lacks("Recover");
}

#[test]
fn a_user_is_told_once_when_work_cannot_be_kept() {
    let mut script = Script::new().another_window(|places| places.recovery = None);
    draw_a_row(&mut script, 5).wait(4000).shows("no home folder").keys("Esc");
    draw_a_row(&mut script, 6).wait(4000).lacks("no home folder");
}

#[test]
fn settings_are_remembered() {
    let mut script = Script::new();
    script.keys("g").menu("View", "Amber").menu("View", "Scale Window Down");
    let script = script.restart();
    assert_eq!(
        (script.app.preferences.settings.theme, script.app.preferences.settings.grid, script.app.window()),
        (Theme::Amber, false, Size::new(640, 350))
    );
}

#[test]
fn a_settings_file_of_the_first_release_opens() {
    let script = Script::new();
    let stored = r#"{"theme": "black-on-white", "grid": false, "scale": 3, "folder": null, "beep": false,
        "any_key_stops": true, "pattern_in_pictures": false}"#;
    fs::create_dir(script.path(".config")).unwrap();
    fs::write(script.path(".config/settings.json"), stored).unwrap();
    let expected = Settings {
        theme: Theme::BlackOnWhite,
        grid: false,
        scale: Some(3),
        folder: None,
        beep: false,
        any_key_stops: true,
        pattern_in_pictures: false,
        ..Settings::default()
    };
    assert_eq!(script.another_window(|_| {}).app.preferences.settings, expected);
}

#[test]
fn damaged_settings_mean_defaults_and_a_note() {
    let script = Script::new();
    fs::create_dir(script.path(".config")).unwrap();
    for damaged in ["", "{\"grid\": fal", "{\"scale\": 0}", "{\"theme\": 7}"] {
        fs::write(script.path(".config/settings.json"), damaged).unwrap();
        assert_eq!(
            script.another_window(|_| {}).shows("settings file is damaged").app.preferences.settings,
            Settings::default()
        );
    }
}

#[test]
fn what_undo_brings_back_from_before_a_save_is_kept() {
    let mut script = Script::new();
    fs::write(script.path("row.rle"), "5o!").unwrap();
    script.keys("ctrl+o").double_click("row.rle").keys("ctrl+a Del ctrl+s ctrl+z");
    assert_eq!(script.restart().click("Recover last work").pattern(), placed("OOOOO", 0, 0));
}

#[test]
fn looking_at_a_census_or_a_soup_does_not_displace_the_work() {
    let mut script = Script::new();
    let work = draw_a_row(&mut script, 4).stroke(Button::Left, (20, 0), (22, 0)).world();
    script.select((0, 0), (3, 0)).keys("i Down").wait(4000).keys("Esc ctrl+z r Tab Right").wait(4000).keys("Esc");
    assert_eq!(script.restart().click("Recover last work").world(), work);
}

#[test]
fn recovered_work_is_offered_no_more_once_it_is_saved() {
    let mut script = Script::new();
    draw_a_row(&mut script, 4);
    let mut script = script.restart();
    script.click("Recover last work").keys("ctrl+s Enter");
    script.restart().lacks("Recover");
}

#[test]
fn a_failed_write_is_tried_again_and_quit_asks_meanwhile() {
    let mut script = Script::new();
    fs::write(script.path(".data"), "a file in the folder's way").unwrap();
    draw_a_row(&mut script, 4)
        .wait(4000)
        .shows("cannot be kept")
        .keys("Esc Esc ctrl+q")
        .shows("Your work is not saved");
    assert!(!script.keys("Esc").has_quit());
    fs::remove_file(script.path(".data")).unwrap();
    script.wait(4000);
    assert_eq!(script.restart().click("Recover last work").pattern(), placed("OOOO", 0, 0));
}

#[test]
fn a_drawing_is_kept_beside_what_its_run_made_of_it() {
    let mut script = Script::new();
    let drawn = draw_a_row(&mut script, 10).world();
    let run = script.keys("Enter").wait(7000).world();
    let mut script = script.restart();
    assert_eq!(script.click("Recover last work").world(), run);
    assert_eq!(script.menu("File", "Recover Work").keys("Down Enter").world(), drawn);
}

#[test]
fn what_the_first_release_left_in_a_home_folder_opens() {
    let (script, stored) = (Script::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files"));
    for (folder, name) in [(".config", "settings.json"), (".data", "work-00001.gz"), (".data", "work-00002.gz")] {
        fs::create_dir_all(script.path(folder)).unwrap();
        fs::copy(stored.join(name), script.path(folder).join(name)).unwrap();
    }
    let mut script = script.another_window(|_| {});
    let expected = Settings {
        theme: Theme::Amber,
        grid: false,
        scale: Some(2),
        beep: false,
        any_key_stops: true,
        ..Settings::default()
    };
    assert_eq!(script.app.preferences.settings, expected);
    assert_eq!(script.click("Recover last work").world(), crate::open(stored.join("work-00002.gz")).unwrap().world);
}

fn recovered_worlds(script: Script) -> Vec<crate::World> {
    let script = script.restart();
    let files = fs::read_dir(script.path(".data")).unwrap();
    files.map(|file| crate::open(file.unwrap().path()).unwrap().world).collect()
}

#[test]
fn a_drawing_that_has_run_outlasts_later_edits_and_saves() {
    let afterwards: [fn(&mut Script) -> &mut Script; 4] = [
        |script| script.keys("space").click_cell(20, 9),
        |script| script.keys("space ctrl+s Enter"),
        |script| script.keys("ctrl+s Enter space ctrl+s"),
        |script| (0..30).fold(script, |script, x| script.keys("space").click_cell(x, 15)),
    ];
    for (case, act) in afterwards.into_iter().enumerate() {
        let mut script = Script::new();
        let drawn = draw_a_row(&mut script, 10).world();
        act(&mut script);
        let worlds = recovered_worlds(script);
        assert!(worlds.contains(&drawn) && worlds.len() <= 9, "case {case}");
    }
}

#[test]
fn a_recovered_drawing_stays_if_only_its_run_is_saved() {
    let mut script = Script::new();
    let drawn = draw_a_row(&mut script, 10).world();
    let mut script = script.restart();
    script.click("Recover last work").keys("space ctrl+s Enter");
    assert_eq!(recovered_worlds(script), [drawn]);
}

#[test]
fn the_lock_of_a_killed_window_is_cleared() {
    let script = Script::new();
    fs::create_dir(script.path(".data")).unwrap();
    fs::write(script.path(".data/.work-00007.lock"), "").unwrap();
    assert!(!script.restart().path(".data/.work-00007.lock").exists());
}

#[test]
fn recovery_files_move_out_of_the_roaming_profile() {
    let (script, stored) =
        (Script::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files/work-00002.gz"));
    fs::create_dir(script.path(".roaming")).unwrap();
    fs::copy(&stored, script.path(".roaming/work-00002.gz")).unwrap();
    let mut script = script.restart();
    assert_eq!(script.click("Recover last work").world(), crate::open(stored).unwrap().world);
    assert_eq!(fs::read_dir(script.path(".roaming")).unwrap().count(), 0);
}
