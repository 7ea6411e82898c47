//! Recovery files and My Drawings.

use std::fs;
use std::path::Path;

use super::Script;
use super::script::{GLIDER, placed};
use crate::ui::Button;

fn draw_a_row(script: &mut Script, length: i64) -> &mut Script {
    script.stroke(Button::Left, (0, 0), (length - 1, 0))
}

#[test]
fn unsaved_work_is_offered_at_the_next_start() {
    let mut script = Script::new();
    let drawn = draw_a_row(script.lacks("Recover"), 10).world();
    let world = script.keys("space").world();
    let mut script = script.restart().restart();
    assert_eq!(script.click("Recover last work").world(), world);
    assert_eq!(script.keys("ctrl+w").menu("File", "My Drawings").keys("Enter").world(), drawn);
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
    script
        .menu("File", "My Drawings")
        .shows("2 drawings")
        .shows("7 cells, 7 x 1")
        .keys("Down")
        .shows("4 cells, 4 x 1")
        .lacks(".gz");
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
    script.select((0, 0), (3, 0)).keys("i Down").wait(4000).keys("Esc r Tab Right").wait(4000).keys("Enter");
    assert_eq!(script.restart().kept_worlds(), [work]);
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
    assert_eq!(script.keys("ctrl+r").world(), drawn);
}

#[test]
fn the_recovery_files_of_both_releases_open_whole() {
    for release in ["release_1", "release_2"] {
        let script = Script::new();
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(release).join("files");
        fs::create_dir(script.path(".data")).unwrap();
        for name in ["work-00001.gz", "work-00002.gz"] {
            fs::copy(stored.join(name), script.path(".data").join(name)).unwrap();
        }
        let world = |name: &str| crate::open(stored.join(name)).unwrap().world;
        let mut script = script.restart();
        assert_eq!(script.click("Recover last work").world(), world("work-00002.gz"));
        assert_eq!(script.menu("File", "My Drawings").keys("Down Enter").world(), world("work-00001.gz"));
    }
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
        let worlds = script.restart().kept_worlds();
        assert!(worlds.contains(&drawn), "case {case}");
    }
}

#[test]
fn a_recovered_drawing_stays_if_only_its_run_is_saved() {
    let mut script = Script::new();
    let drawn = draw_a_row(&mut script, 10).world();
    let mut script = script.restart();
    script.click("Recover last work").keys("space ctrl+s Enter");
    assert_eq!(script.restart().kept_worlds(), [drawn]);
}

#[test]
fn recovery_files_move_out_of_the_roaming_profile() {
    let script = Script::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release_1/files/work-00002.gz");
    fs::create_dir(script.path(".roaming")).unwrap();
    fs::copy(&stored, script.path(".roaming/work-00002.gz")).unwrap();
    let mut script = script.restart();
    assert_eq!(script.click("Recover last work").world(), crate::open(stored).unwrap().world);
    assert_eq!(fs::read_dir(script.path(".roaming")).unwrap().count(), 0);
}

#[test]
fn what_is_drawn_after_a_run_outlasts_rewind() {
    let mut script = Script::new();
    let first = draw_a_row(&mut script, 10).world();
    let second = script.keys("space space").stroke(Button::Left, (0, 9), (6, 9)).world();
    assert_eq!(script.keys("ctrl+r").world(), first);
    let kept = script.restart().kept_worlds();
    assert!(kept.len() == 2 && kept.contains(&first) && kept.contains(&second));
}

#[test]
fn no_number_of_soups_or_drawings_pushes_a_drawing_out() {
    let mut script = Script::new();
    let first = draw_a_row(&mut script, 10).world();
    for _ in 0..101 {
        script.keys("r Enter").wait(70);
    }
    assert_eq!(script.tabs().len(), 2);
    let mut script = script.restart();
    assert_eq!(script.kept_worlds(), std::slice::from_ref(&first));
    for x in 0..205 {
        script.stroke(Button::Left, (x % 30, 3), (x % 30, 5)).keys("space");
    }
    let kept = script.restart().kept_worlds();
    assert!(kept.len() == 206 && kept.contains(&first));
}

#[test]
fn a_rule_with_fewer_states_says_what_it_drops_and_the_drawing_is_kept() {
    let mut script = Script::new();
    let coloured = draw_a_row(&mut script, 3).keys("}").stroke(Button::Left, (0, 2), (3, 2)).wait(4000).world();
    script.menu("Options", "Back to Life").shows("4 cells lost their states").wait(4000);
    assert!(script.kill_and_start().kept_worlds().contains(&coloured));
}

#[test]
fn a_drawing_is_in_its_file_as_soon_as_it_leaves_the_board() {
    for keys in ["space", "Enter", "ctrl+d", "ctrl+w", "ctrl+a Del", "ctrl+a ctrl+x", "ctrl+z", "alt+e b", "alt+o c"] {
        let mut script = Script::new();
        let drawn = draw_a_row(&mut script, 10).world();
        assert!(script.keys(keys).kept_worlds().contains(&drawn), "{keys}");
        assert!(draw_a_row(&mut script, 2).wait(4000).kept_worlds().contains(&drawn), "{keys}");
    }
}

#[test]
fn small_corrections_and_strokes_into_a_run_make_no_further_drawings() {
    let mut script = Script::new();
    draw_a_row(&mut script, 10).click_cell(3, 3).keys("ctrl+z").stroke(Button::Right, (0, 0), (1, 0)).click_cell(4, 4);
    assert_eq!(script.wait(4000).kept_worlds(), [script.world()]);
    script.keys("Enter");
    for x in 0..10 {
        script.wait(200).stroke(Button::Left, (4 * x - 20, 12), (4 * x - 20, 14));
    }
    assert_eq!(script.keys("Enter").wait(4000).kept_worlds().len(), 2);
}

#[test]
fn my_drawings_deletes_after_a_question_and_never_what_is_on_a_board() {
    let mut script = Script::new();
    let first = draw_a_row(&mut script, 4).world();
    let second = draw_a_row(script.click("Clear"), 7).world();
    script
        .menu("File", "My Drawings")
        .shows("2 drawings, 1 kB")
        .shows("7 cells open")
        .click("Delete")
        .lacks("for ever");
    script.keys("Down").click("Delete").shows("for ever").click("No").shows("2 drawings");
    script.click("Delete").click("Yes").shows("1 drawing,").keys("Esc");
    assert_eq!(script.kept_worlds(), [second]);
    assert!(script.keys("ctrl+z ctrl+z").wait(4000).kept_worlds().contains(&first), "it is back on the board");
}
