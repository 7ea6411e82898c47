//! The Windows program under Wine. `.ci/platforms` prepares Wine, and names the program in `EGALIFE_EXE`.

#![cfg(target_os = "linux")]

mod desktop;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use desktop::{Desktop, STEP, Window, cell, checks, row, wait_for};

fn wine(desktop: &Desktop) -> Command {
    let mut command = desktop.command("wine");
    command.arg(std::env::var_os("EGALIFE_EXE").expect("EGALIFE_EXE")).stderr(Stdio::null());
    command
}

/// A folder under `AppData` of Wine's only user.
fn app_data(folder: &str) -> PathBuf {
    let users = Path::new(&std::env::var_os("WINEPREFIX").expect("WINEPREFIX")).join("drive_c/users");
    let profile = files_in(&users).into_iter().find(|profile| !profile.ends_with("Public")).unwrap();
    profile.join("AppData").join(folder)
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// Opens the window with this pattern and keyboard layout. Wine serves one display at a time, so the tests take turns.
fn with_window(pattern: &str, layout: &str, test: impl FnOnce(&Desktop, Window<'_>)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    assert!(Command::new("wineserver").arg("--wait").status().expect("wineserver").success());
    // The settings would lead to the last test's folder. Before the first test there are none.
    fs::remove_file(app_data("Roaming/egalife/config/settings.json")).ok();
    // With its usual bindings openbox drops some very fast clicks, and takes Alt+F4 for itself.
    let desktop = Desktop::with_manager_settings(Some(
        r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>"#,
    ));
    desktop.set_layout(layout);
    test(&desktop, desktop.start(wine(&desktop).args([pattern, "--scale", "2"]).stdout(Stdio::null())));
}

#[test]
fn a_hundred_instant_clicks_count_and_both_buttons_draw() {
    with_window("block", "us", |_, window| {
        window.act(&format!("{} click --repeat 100 --delay 1 1", window.at(STEP)));
        window.world("100 clicks", |world| world.generation.0 == 100);
        window.act("key ctrl+n sleep 0.3");
        window.act(&format!("{} mousedown 1 {} mouseup 1", window.at(cell(-20, 0)), window.at(cell(20, 0))));
        window.act(&format!("{} mousedown 3 {} mouseup 3", window.at(cell(-17, 0)), window.at(cell(20, 0))));
        window.world("a line", |world| world.pattern == row(-20..-17, 0));
    });
}

#[test]
fn every_notch_of_the_wheel_counts_and_a_release_outside_ends_a_stroke() {
    with_window("block", "us", |_, window| {
        window.act(&format!("key ctrl+n sleep 0.3 {} click --repeat 4 --delay 1 4", window.at(cell(0, 0))));
        // At 32 pixels a cell, this is the next cell but one.
        window.act(&format!("click 1 {} click 1", window.at(cell(8, 0))));
        window.world("two cells", |world| world.pattern == row([0, 2], 0));
        window.act(&format!(
            "mousedown 3 {} sleep 0.2 mouseup 3 {} sleep 0.2",
            window.at((700, 176)),
            window.at(cell(0, 0))
        ));
        window.world("one cell", |world| world.pattern == row([0], 0));
    });
}

#[test]
fn shortcuts_go_by_letter_in_every_layout() {
    // The X11 key codes of A, Z and Y on each keyboard.
    for (layout, [a, z, y]) in [("us", [38, 52, 29]), ("fr", [24, 25, 29]), ("de", [38, 29, 52]), ("ru", [38, 52, 29])]
    {
        with_window("glider", layout, |_, window| {
            for (keys, population) in [(format!("37+{a} 119"), 0), (format!("37+{z}"), 5), (format!("37+{y}"), 0)] {
                window.act(&format!("key {keys}"));
                window.world(&format!("{keys} in {layout}"), |world| world.pattern.population() == population);
            }
        });
    }
}

#[test]
fn alt_opens_menus_altgr_types_and_alt_f4_quits() {
    with_window("glider", "de", |desktop, window| {
        window.act("key alt+r s");
        window.world("Run, Step", |world| world.generation.0 == 1);
        // Wine makes a key's character with the AltGr of the newest key that it has read, not of that key. So AltGr
        // changes only when the program has caught up. AltGr+8 is [ on a German keyboard.
        for keys in ["key ctrl+s", "key a", "keydown 108 key 17", "keyup 108"] {
            window.act(keys);
            window.catch_up();
        }
        window.act("key b Return");
        wait_for("a[b.rle", || desktop.home.path().join("a[b.rle").exists().then_some(()));
        window.act("key alt+F4");
        assert_eq!(window.exit_code(), Some(0));
    });
}

#[test]
fn subcommands_print_and_pipe() {
    with_window("glider", "us", |desktop, _| {
        fs::write(desktop.home.path().join("row.rle"), "3o!").unwrap();
        let input = fs::File::open(desktop.home.path().join("row.rle")).unwrap();
        let output = wine(desktop).args(["identify", "-"]).stdin(input).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).starts_with("Oscillator, period 2"));
    });
}

#[test]
fn tabs_go_round() {
    with_window("glider", "us", |_, window| checks::tabs_go_round(&window));
}

#[test]
fn full_screen_covers_the_display_and_goes_back() {
    with_window("glider", "us", |_, window| checks::full_screen_covers_the_display_and_goes_back(&window));
}

#[test]
fn worlds_changes_the_rule() {
    with_window("glider", "us", |_, window| checks::worlds_changes_the_rule(&window));
}

#[test]
fn find_gives_a_parent() {
    with_window("glider", "us", |_, window| checks::find_gives_a_parent(&window));
}

#[test]
fn dropped_files_get_a_tab_each_and_can_be_saved() {
    with_window("glider", "us", |_, window| checks::dropped_files_get_a_tab_each_and_can_be_saved(&window));
}

#[test]
fn logging_off_waits_for_the_last_stroke_to_be_kept() {
    with_window("block", "us", |desktop, window| {
        let recovery = app_data("Local/egalife/data/recovery");
        let older = files_in(&recovery);
        window.act("key ctrl+n");
        window.world("an empty board", |world| world.pattern.is_empty());
        window.click(cell(3, 3));
        window.world("a cell", |world| world.pattern == row([3], 3));
        assert!(desktop.command("wine").args(["wineboot", "--end-session"]).status().unwrap().success());
        assert_eq!(window.exit_code(), Some(0));
        let newer = files_in(&recovery).into_iter().filter(|path| !older.contains(path));
        let kept: Vec<_> = newer.map(|path| egalife::open(path).unwrap().world.pattern).collect();
        assert_eq!(kept, [row([3], 3)]);
    });
}

#[test]
fn a_pattern_in_the_users_library_opens_by_its_name() {
    let library = app_data("Local/egalife/data/library");
    fs::create_dir_all(&library).unwrap();
    fs::write(library.join("row-of-the-tests.rle"), "x = 9, y = 1, rule = B3/S23\n9o!").unwrap();
    with_window("row-of-the-tests", "us", |_, window| {
        window.world("the user's row", |world| world.pattern == row(0..9, 0));
    });
}
