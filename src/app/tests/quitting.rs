//! Quitting when recovery files cannot be written.

use std::fs;

use super::Script;
use crate::app::Asking;
use crate::ui::Button;

fn drawn_without_recovery() -> Script {
    let mut script = Script::new();
    fs::write(script.path(".data"), "a file in the folder's way").unwrap();
    script.stroke(Button::Left, (0, 0), (4, 0));
    script
}

#[test]
fn quit_asks_right_after_an_edit_and_over_the_error_box() {
    for wait in [0, 4000] {
        let mut script = drawn_without_recovery();
        assert!(!script.wait(wait).keys("ctrl+q").wait(10).shows("Your work is not saved").has_quit());
        assert!(script.click("Quit Anyway").has_quit());
    }
}

#[test]
fn work_can_be_kept_elsewhere_and_the_window_says_where() {
    let mut script = drawn_without_recovery();
    script.keys("ctrl+q").wait(10).click("Keep Elsewhere").shows("unsaved work is in");
    assert_eq!(crate::open(script.path("egalife-unsaved-0001.gz")).unwrap().world, script.world());
    assert!(script.keys("Enter").has_quit());
}

#[test]
fn with_nobody_to_ask_the_work_goes_elsewhere_or_the_exit_fails() {
    let mut script = drawn_without_recovery();
    script.app.quit(Asking::Impossible);
    let note = script.wait(10).app.exit_status().unwrap().clone().unwrap().unwrap();
    assert!(note.ends_with("egalife-unsaved-0001.gz"), "{note}");
    assert_eq!(crate::open(script.path("egalife-unsaved-0001.gz")).unwrap().world, script.world());

    let mut script =
        script.another_window(|places| (places.current, places.home) = (places.current.join("gone"), None));
    script.stroke(Button::Left, (0, 0), (4, 0)).app.quit(Asking::Impossible);
    assert!(script.wait(10).app.exit_status().unwrap().is_err());
}

#[test]
fn a_save_that_fails_on_the_way_out_keeps_the_window_open() {
    let mut script = Script::drawn("OOO");
    script.keys("ctrl+s").type_text("missing/a.rle").backlog = Some(Vec::new());
    script.keys("Enter").finish_the_first_job().wait(300).keys("ctrl+q").catch_up().wait(10);
    assert!(!script.shows(if cfg!(windows) { "not found" } else { "such file or directory" }).has_quit());
}
