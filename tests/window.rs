//! The real window, on a display of its own, driven by xdotool.

#![cfg(target_os = "linux")]

mod desktop;
mod program;

use std::process::{Command, Stdio};
use std::time::Duration;

use desktop::{CLEAR, Desktop, GRID, Process, QUIT, START, STEP, cell, checks, row, wait_for};

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn five_buttons_and_both_mouse_buttons_work() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.env("XMODIFIERS", "@im=ibus"));
    window.act(&format!("{} mousedown 1 {} mouseup 1", window.at(cell(-20, 0)), window.at(cell(20, 0))));
    window.act(&format!("{} mousedown 3 {} mouseup 3", window.at(cell(-17, 0)), window.at(cell(20, 0))));
    let drawn = window.world("a blinker", |world| world.pattern == row(-20..-17, 0));

    window.click(STEP);
    window.world("a step", |world| *world == egalife::advance(&drawn, 1).unwrap());
    window.click(START);
    window.world("a run", |world| world.generation.0 > 5);
    window.click(START);
    wait_for("a stop", || {
        let before = window.world("a world", |_| true);
        std::thread::sleep(Duration::from_millis(300));
        (window.world("a world", |_| true) == before).then_some(())
    });

    assert!(window.has_a_grid());
    window.click(GRID);
    wait_for("the grid to go", || (!window.has_a_grid()).then_some(()));
    window.click(CLEAR);
    window.world("an empty board", |world| world.pattern.is_empty() && world.generation.0 == 0);
    window.click(QUIT);
    assert_eq!(window.exit_code(), Some(0));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn no_click_or_key_is_too_short() {
    // With its usual mouse bindings openbox sees each click first, and drops some when they come this fast.
    let no_bindings = r#"<openbox_config xmlns="http://openbox.org/3.4/rc"><mouse/></openbox_config>"#;
    let desktop = Desktop::with_manager_settings(Some(no_bindings));
    let window = desktop.open(|command| command.arg("blinker"));
    window.act(&format!("{} click --repeat 100 --delay 1 1", window.at(STEP)));
    window.world("100 clicks", |world| world.generation.0 == 100);
    window.act("key --repeat 100 --delay 1 space");
    window.world("100 keys", |world| world.generation.0 == 200);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ImageMagick"]
fn a_screenshot_is_the_screen_pixel_for_pixel_at_any_size() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.arg("gosper-glider-gun"));
    window.act("key --repeat 9 space");
    window.act(&format!("windowsize --sync {0} 1500 900 windowsize --sync {0} 1333 777", window.id));
    window.act(&format!("windowminimize --sync {0} windowactivate --sync {0}", window.id));
    window.wait_until_it_shows_its_screenshot((1333, 777));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn the_polled_mouse_draws_and_work_survives_a_request_to_end() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.env("EGALIFE_POLL_MOUSE", "1"));
    window.act(&format!(
        "{} sleep 0.5 mousedown 1 sleep 0.5 {} sleep 0.5 mouseup 1",
        window.at(cell(0, 3)),
        window.at(cell(9, 3))
    ));
    window.world("a line", |world| world.pattern == row(0..10, 3));
    assert!(Command::new("kill").arg(window.process.0.id().to_string()).status().unwrap().success());
    assert_eq!(window.exit_code(), Some(0));

    wait_for("the window to go", || desktop.xdotool("search --name ^egalife").is_none().then_some(()));
    let window = desktop.open(|command| command);
    window.act("key alt+f r l");
    window.world("the recovered line", |world| world.pattern == row(0..10, 3));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn patterns_travel_over_the_system_clipboard() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.arg("glider"));
    window.act("key ctrl+a ctrl+c");
    let xclip = || {
        let mut xclip = desktop.command("xclip");
        xclip.args(["-selection", "clipboard"]).stderr(Stdio::null());
        xclip
    };
    let copied =
        wait_for("a copy", || Some(xclip().arg("-o").output().expect("xclip").stdout).filter(|text| !text.is_empty()));
    assert!(copied.starts_with(b"x = 3, y = 3, rule = B3/S23\n"));

    std::fs::write(desktop.home.path().join("row.rle"), "x = 7, y = 1, rule = B36/S23\n7o!").unwrap();
    let _owner = Process(xclip().args(["-quiet", "row.rle"]).stdout(Stdio::null()).spawn().unwrap());
    wait_for("xclip", || xclip().arg("-o").output().unwrap().stdout.ends_with(b"7o!").then_some(()));
    window.act("key ctrl+shift+o");
    window.world("the clipboard's pattern", |world| world.pattern == row(0..7, 0));
    assert_eq!(desktop.xdotool(&format!("getwindowname {}", window.id)).unwrap(), "egalife (HighLife)");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xclip"]
fn a_copy_of_megabytes_is_offered_in_the_old_encodings_that_golly_asks_for() {
    let desktop = Desktop::new();
    let stripes = format!("x = 2000, y = 2000, rule = B3/S23\n{}!", format!("{}$", "bo".repeat(1000)).repeat(2000));
    std::fs::write(desktop.home.path().join("stripes.rle"), &stripes).unwrap();
    let window = desktop.open(|command| command.arg("stripes.rle"));
    window.act("key ctrl+a ctrl+c");
    let paste = |target: &str| {
        desktop.command("xclip").args(["-selection", "clipboard", "-o", "-t", target]).output().expect("xclip").stdout
    };
    let copied = wait_for("a copy", || Some(paste("UTF8_STRING")).filter(|text| !text.is_empty()));
    assert!(copied.len() > 4_000_000 && copied.trim_ascii_end().ends_with(b"!"));
    let targets = String::from_utf8(paste("TARGETS")).unwrap();
    for target in ["STRING", "TEXT", "text/plain;charset=utf-8"] {
        assert!(targets.lines().any(|offered| offered == target), "{target} is not among {targets}");
        assert!(paste(target) == copied, "{target}");
    }
}

#[test]
fn without_a_display_it_points_to_the_commands_that_need_none() {
    let output = program::egalife().output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("`egalife run` and `egalife export` need no display"));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and xprop"]
fn the_desktop_learns_who_the_window_is_and_how_small_it_may_get() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command);
    let properties =
        String::from_utf8(desktop.command("xprop").args(["-id", &window.id]).output().expect("xprop").stdout).unwrap();
    let process = format!("_NET_WM_PID(CARDINAL) = {}", window.process.0.id());
    for wanted in ["minimum size: 1280 by 700", "XdndAware", "_OB_APP_CLASS(UTF8_STRING) = \"egalife\"", &process] {
        assert!(properties.contains(wanted), "{wanted} is not in {properties}");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_modifier_counts_though_it_went_down_before_the_focus_came() {
    let desktop = Desktop::new();
    let window = desktop.open(|command| command.arg("glider"));
    window.act("key ctrl+a");
    window.act(&format!(
        "windowminimize --sync {0} sleep 0.3 keydown shift windowactivate --sync {0} sleep 0.3",
        window.id
    ));
    window.act("key Delete keyup shift key space");
    let world = window.world("a step", |world| world.generation.0 == 1);
    assert_eq!(world.pattern.population(), 5, "Shift+Del clears only the outside");
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn closing_the_window_asks_if_the_work_cannot_be_kept() {
    let desktop = Desktop::new();
    std::fs::write(desktop.home.path().join(".local"), "a file in the folder's way").unwrap();
    let window = desktop.open(|command| command);
    window.click(cell(3, 3));
    window.world("a cell", |world| world.pattern == row([3], 3));
    window.act("key alt+F4");
    wait_for("a new window", || desktop.xdotool("getactivewindow").filter(|id| *id != window.id));
    let rescued = desktop.home.path().join("egalife-unsaved-0001.gz");
    wait_for("Keep Elsewhere", || desktop.xdotool("key alt+e sleep 0.3").filter(|_| rescued.exists()));
    assert_eq!(egalife::open(rescued).unwrap().world.pattern, row([3], 3));
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ImageMagick"]
fn tabs_full_screen_worlds_and_find_work() {
    for check in [
        checks::tabs_go_round,
        checks::full_screen_covers_the_display_and_goes_back,
        checks::worlds_changes_the_rule,
        checks::find_gives_a_parent,
    ] {
        check(&Desktop::new().open(|command| command.arg("glider")));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn dropped_files_get_a_tab_each_and_can_be_saved() {
    checks::dropped_files_get_a_tab_each_and_can_be_saved(&Desktop::new().open(|command| command.arg("glider")));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn a_damaged_file_from_the_desktop_does_not_keep_the_window_shut() {
    let desktop = Desktop::new();
    let [damaged, whole] = ["damaged.rle", "whole.rle"].map(|name| desktop.home.path().join(name));
    std::fs::write(&damaged, "x = 3, y = 1\n2o?o!").unwrap();
    std::fs::write(&whole, "x = 3, y = 1\n3o!").unwrap();
    let window = desktop.open(|command| command.arg("--open").args([&damaged, &whole]));
    window.world("the whole file", |world| world.pattern.population() == 3);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_display_with_too_few_colours_gets_a_message() {
    for depth in [8, 16] {
        let output = Desktop::with_depth(depth).command(env!("CARGO_BIN_EXE_egalife")).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("is set to {depth}-bit colour")));
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and ImageMagick"]
fn a_display_of_30_bits_has_the_right_colours() {
    let desktop = Desktop::with_depth(30);
    desktop.open(|command| command.arg("glider")).wait_until_it_shows_its_screenshot((1280, 700));
}

#[test]
#[ignore = "needs Xvfb, openbox and xdotool"]
fn under_nohup_the_window_outlasts_its_terminal() {
    let desktop = Desktop::new();
    let window = desktop.start(desktop.command("nohup").args([env!("CARGO_BIN_EXE_egalife"), "glider"]));
    assert!(Command::new("kill").args(["-HUP", &window.process.0.id().to_string()]).status().unwrap().success());
    window.catch_up();
    window.act("key space");
    window.world("a step after the hang-up", |world| world.generation.0 == 1);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and setxkbmap"]
fn dead_keys_make_letters_beyond_latin_1_in_any_locale() {
    for locale in ["C.UTF-8", "C", "xx_NOWHERE"] {
        let desktop = Desktop::new();
        desktop.set_layout("cz");
        let window = desktop.open(|command| command.arg("glider").env("LC_ALL", locale));
        window.act("key ctrl+s");
        window.catch_up();
        window.act("key dead_caron c Return");
        wait_for(&format!("č.rle in {locale}"), || desktop.home.path().join("č.rle").exists().then_some(()));
    }
}
