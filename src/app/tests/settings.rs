//! Remembered settings and scores.

use std::fs;
use std::path::Path;

use super::Script;
use crate::app::Settings;
use crate::paint::{Size, Theme};
use crate::world::Board;

fn solve_the_first_puzzle(script: &mut Script, cells: &[(i64, i64)]) {
    script.menu("Help", "Puzzles").keys("Home Enter");
    for &(x, y) in cells {
        script.click_cell(x, y);
    }
    script.click("Try It").wait(3000).shows("Well done!");
}

#[test]
fn settings_are_remembered() {
    let mut script = Script::new();
    script.keys("g").menu("View", "Amber").menu("View", "Scale Window Down");
    let script = script.restart();
    let settings = &script.app.preferences.settings;
    assert_eq!((settings.theme, settings.grid, script.app.window()), (Theme::Amber, false, Size::new(640, 350)));
}

#[test]
fn the_classic_board_is_one_click_away_and_can_be_the_default() {
    let mut script = Script::new();
    assert_eq!(script.world().board, Board::INFINITE);
    script.menu("Options", "Classic Board").point_at(-14, 13).shows("Row 214 Col 187");
    assert_eq!(script.keys("ctrl+n").world().board, Board::INFINITE);
    assert_eq!(script.menu("Options", "Start on the Classic").keys("ctrl+n").world().board, Board::STANDARD);
    assert_eq!(script.restart().world().board, Board::STANDARD);
}

#[test]
fn a_window_that_was_already_open_leaves_the_score_of_another_alone() {
    let mut first = Script::new();
    let mut second = first.another_window(|_| {});
    solve_the_first_puzzle(&mut first, &[(0, 0), (1, 0), (0, 1), (1, 1)]);
    first.menu("View", "Amber");
    second.keys("g");
    let mut script = second.restart();
    let settings = &script.app.preferences.settings;
    assert_eq!((settings.theme, settings.grid), (Theme::Amber, false));
    script.menu("Help", "Puzzles").shows("4 cells");
}

#[test]
fn a_damaged_settings_file_is_set_aside_whole() {
    let script = Script::new();
    fs::create_dir(script.path(".config")).unwrap();
    for (damaged, number) in
        ["", "{\"scores\": {\"Puzzle: Blink\": 3}, \"grid\": fal", "{\"scale\": 0}"].iter().zip(1..)
    {
        fs::write(script.path(".config/settings.json"), damaged).unwrap();
        let mut window = script.another_window(|_| {});
        assert_eq!(window.shows("settings file was damaged").app.preferences.settings, Settings::default());
        window.keys("Esc g");
        let aside = script.path(&format!(".config/settings.damaged-{number}.json"));
        assert_eq!(fs::read_to_string(aside).unwrap(), *damaged);
    }
}

#[test]
fn the_settings_of_both_releases_open_whole() {
    let settings_of = |release: &str| {
        let script = Script::new();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(release).join("files/settings.json");
        fs::create_dir(script.path(".config")).unwrap();
        fs::copy(stored, script.path(".config/settings.json")).unwrap();
        script.another_window(|_| {}).lacks("damaged").app.preferences.settings.clone()
    };
    let first = Settings {
        theme: Theme::Amber,
        grid: false,
        scale: Some(2),
        beep: false,
        any_key_stops: true,
        ..Settings::default()
    };
    assert_eq!(settings_of("release_1"), first);
    let scores = [("Puzzle: Keep still".to_string(), 4)].into();
    assert_eq!(
        settings_of("release_2"),
        Settings { theme: Theme::Embers, welcome: false, scores, ..Settings::default() }
    );
}
