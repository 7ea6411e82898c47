//! The Windows program under Wine. `.ci/platforms` prepares Wine, and names the program in `EGALIFE_EXE`.

#![cfg(target_os = "linux")]

mod desktop;

use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use desktop::{Desktop, STEP, Window, cell, row, wait_for};

fn wine(desktop: &Desktop) -> Command {
    let mut command = desktop.command("wine");
    command.arg(std::env::var_os("EGALIFE_EXE").expect("EGALIFE_EXE")).stderr(Stdio::null());
    command
}

/// Opens the window with this pattern and keyboard layout. Wine serves one display at a time, so the tests take turns.
fn with_window(pattern: &str, layout: &str, test: impl FnOnce(&Desktop, Window<'_>)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    assert!(Command::new("wineserver").arg("--wait").status().expect("wineserver").success());
    // With its usual bindings openbox drops some very fast clicks, and takes Alt+F4 for itself.
    let desktop = Desktop::with_manager_settings(Some(
        r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse/></openbox_config>"#,
    ));
    // The first key from xdotool resets the layout, so it comes first.
    desktop.xdotool("key shift");
    assert!(desktop.command("setxkbmap").arg(layout).status().expect("setxkbmap").success());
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
        // AltGr+8 is [ on a German keyboard.
        window.act("key ctrl+s sleep 0.5 key a 108+17 b Return");
        wait_for("a[b.rle", || desktop.home.path().join("a[b.rle").exists().then_some(()));
        window.act("key alt+F4");
        assert_eq!(window.exit_code(), Some(0));
    });
}

#[test]
fn subcommands_print_and_pipe() {
    with_window("glider", "us", |desktop, _| {
        std::fs::write(desktop.home.path().join("row.rle"), "3o!").unwrap();
        let input = std::fs::File::open(desktop.home.path().join("row.rle")).unwrap();
        let output = wine(desktop).args(["identify", "-"]).stdin(input).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).starts_with("Oscillator, period 2"));
    });
}
