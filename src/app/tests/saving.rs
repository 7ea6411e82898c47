//! Save loses nothing without a question.

use std::fs;

use super::Script;
use super::script::GLIDER;
use crate::ui::Button;

fn opened(name: &str, text: &str) -> Script {
    let mut script = Script::new();
    fs::write(script.path(name), text).unwrap();
    script.keys("ctrl+o").type_text(name).keys("Enter Esc");
    script
}

#[test]
fn save_says_what_it_would_lose_before_it_writes() {
    for (name, text, lost) in [
        ("a.lif", "#Life 1.05\n#D Mine\n#R 23/36\n#P 0 0\n***\n", "the rule, the name and comments"),
        ("a.cells", "!Name: One\n.O.\n!Name: Two\nOO\n", "its other patterns"),
        ("a.rle", "x = 3, y = 1, rule = B0/S2History\nABA!\n", "its History marks"),
    ] {
        let mut script = opened(name, text);
        script.keys("ctrl+s").shows(lost).keys("Enter").shows("Save As").keys("Esc");
        assert_eq!(fs::read_to_string(script.path(name)).unwrap(), text);
        script.keys("ctrl+s").click("Save Anyway").shows("Saved").keys("ctrl+s").lacks("would lose");
        assert_ne!(fs::read_to_string(script.path(name)).unwrap(), text);
    }
}

#[test]
fn a_format_that_cannot_hold_the_work_is_questioned_and_leaves_it_recoverable() {
    let mut script = Script::new();
    let world = script.stroke(Button::Left, (3, 3), (9, 3)).keys("ctrl+s").type_text("a.cells").keys("Enter").world();
    assert!(!script.shows("would lose the position").path("a.cells").exists());
    assert!(script.click("Save Anyway").path("a.cells").exists());
    assert_eq!(script.restart().click("Recover last work").world(), world);
}

#[test]
fn a_file_that_an_older_one_was_moved_over_counts_as_changed() {
    let home = Script::new();
    for (name, text) in [("older.rle", "2o$2o!"), ("a.rle", "3o!")] {
        fs::write(home.path(name), text).unwrap();
    }
    let mut script = home.launched_with("a.rle");
    fs::rename(script.path("older.rle"), script.path("a.rle")).unwrap();
    script.stroke(Button::Left, (9, 9), (9, 9)).keys("ctrl+s").shows("has changed a.rle");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_holds_up_nothing() {
    let make_pipe =
        |path: std::path::PathBuf| assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    let mut script = Script::drawn(GLIDER);
    make_pipe(script.path("pipe.rle"));
    script.keys("ctrl+s").type_text("pipe").keys("Enter").shows("not an ordinary file");
    script.keys("ctrl+a").type_text("a").keys("Enter").shows("Saved a.rle");
    fs::rename(script.path("pipe.rle"), script.path("a.rle")).unwrap();
    assert!(script.keys("ctrl+s").shows("not an ordinary file").keys("ctrl+q").has_quit());
}

#[test]
fn a_picture_opens_at_its_likely_cell_size_and_offers_the_other() {
    let mut script = Script::new();
    let glider = crate::world::oracle::picture(GLIDER);
    let is_alive = |x: u32, y: u32| glider.contains(crate::Cell::new(i64::from(x / 6) - 2, i64::from(y / 6) - 2));
    let picture = image::GrayImage::from_fn(42, 42, |x, y| [if is_alive(x, y) { 0 } else { 255 }].into());
    picture.save(script.path("glider.png")).unwrap();
    script.keys("ctrl+o").type_text("glider.png").keys("Enter").shows("cells of 6 pixels");
    assert_eq!(script.pattern().at_origin(), glider);
    assert_eq!(script.click("A Cell for Each Pixel").pattern().population(), 5 * 36);
}
