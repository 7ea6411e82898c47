//! The File menu.

use std::fs;

use super::Script;
use super::script::GLIDER;
use crate::format::{self, library};
use crate::paint::Colour;
use crate::ui::Button;
use crate::world::World;

#[test]
fn a_saved_file_opens_with_everything_that_it_had() {
    let mut script = Script::drawn(GLIDER);
    script
        .keys("l")
        .type_text("HighLife")
        .keys("Enter space space ctrl+i")
        .type_text("My Glider")
        .keys("Tab")
        .type_text("Me");
    script.keys("Tab").type_text("one").keys("Enter").type_text("two").click("OK");
    let world =
        script.keys("ctrl+s").shows("my-glider-gen2.rle").keys("Enter").shows("Saved my-glider-gen2.rle").world();
    assert_eq!(script.app.title(), "egalife (HighLife) - my-glider-gen2.rle");

    assert_eq!(script.keys("ctrl+n").world(), World::default());
    script
        .keys("ctrl+o")
        .click("my-glider-gen2.rle")
        .shows("My Glider 5 cells, 3 x 3 HighLife, generation 2")
        .click("Open");
    assert_eq!(script.world(), world);
    script.keys("ctrl+i").shows("My Glider Found by Me Comments one two");
}

#[test]
fn saving_asks_before_it_overwrites() {
    let mut script = Script::drawn(GLIDER);
    fs::write(script.path("old.rle"), "3o!").unwrap();
    let population = |script: &Script| format::open(script.path("old.rle")).unwrap().world.pattern.population();
    script
        .keys("ctrl+shift+s")
        .type_text("old")
        .keys("Enter")
        .shows("old.rle already exists")
        .keys("Esc")
        .shows("Save As");
    assert_eq!(population(&script), 3);
    assert_eq!(population(script.keys("Enter").click("Replace")), 5);
    assert_eq!(population(script.stroke(Button::Left, (9, 9), (9, 9)).keys("ctrl+s")), 6);

    script.keys("ctrl+o").double_click("old.rle").keys("space ctrl+s").shows("holds generation 0");
    assert_eq!(population(script.keys("Enter")), 5);
}

#[test]
fn a_number_for_an_extension_is_a_generation() {
    let mut script = Script::new();
    fs::write(script.path("old.123"), "3o!").unwrap();
    script.keys("ctrl+o").type_text("old").keys("Enter").shows("Step 0123");
    script.keys("space ctrl+shift+s").type_text("new.124").keys("Enter");
    assert!(fs::read_to_string(script.path("new.124")).unwrap().contains("rule = B3/S23"));
}

#[test]
fn the_browser_walks_folders_and_remembers_the_last() {
    let mut script = Script::new();
    fs::create_dir_all(script.path("a/b")).unwrap();
    fs::write(script.path("a/Größe.rle"), "2o$2o!").unwrap();
    fs::write(script.path("a/letter.txt"), "Dear reader, hello.").unwrap();
    script
        .keys("ctrl+o")
        .double_click("► a")
        .shows("► ..")
        .keys("Down Down Enter")
        .lacks("letter")
        .double_click("► ..");
    script
        .click("letter.txt")
        .shows("pattern")
        .keys("alt+n")
        .type_text("nothing")
        .keys("Enter")
        .shows("There is no such file");
    script.click("Home").keys("alt+n ctrl+a").type_text("~/a/Größe.rle").keys("Enter").shows("Pop 4");
    script.restart().keys("ctrl+o").shows("letter.txt");
}

#[test]
fn failures_name_their_cause_and_lose_nothing() {
    let mut script = Script::drawn(GLIDER);
    let before = script.world();
    fs::write(script.path("bad.rle"), "x = 3, y = 3\nbo$\n3o?o!").unwrap();
    script.keys("ctrl+o").double_click("bad.rle").shows("line 3").keys("Esc");
    script.keys("ctrl+s").type_text("glider.doc").keys("Enter").shows("glider.doc End it in .rle");
    script.keys("ctrl+a").type_text("missing/glider.rle").keys("Enter").shows(if cfg!(windows) {
        "not found"
    } else {
        "such file or directory"
    });
    assert_eq!((script.world(), script.app.title()), (before, "egalife".into()));
}

#[test]
fn open_clipboard_takes_the_rule_too() {
    let mut script = Script::new();
    script.set_clipboard("x = 3, y = 1, rule = B36/S23\n3o!").keys("ctrl+shift+o").shows("Pop 3").shows("infinite");
    assert_eq!(script.app.title(), "egalife (HighLife)");
}

#[test]
fn the_library_is_browsed_searched_opened_and_stamped() {
    let mut script = Script::new();
    script
        .keys("ctrl+l")
        .shows("Glider Pulsar")
        .double_click("All folders")
        .shows("► Start here")
        .double_click("► Guns")
        .click("Gosper glider gun")
        .shows("Gun, period 30 Bill Gosper, 1970 36 cells, 36 x 9, Life");
    let first = script.app.draw();
    assert_ne!(script.wait(1000).app.draw().pixels(), first.pixels());
    assert_eq!(script.click("Open").world(), library::find("gosper-glider-gun").unwrap().file().world);

    script.keys("ctrl+l").type_text("zzz").shows("No pattern has").keys("ctrl+a").type_text("glider").click("Stamp");
    assert_eq!(script.click_cell(0, 15).pattern().population(), 41);
    script.keys("ctrl+l Backspace").double_click("All folders").shows("► Day & Night");
}

#[test]
fn every_library_pattern_has_room_for_all_its_words() {
    let mut script = Script::new();
    script.keys("ctrl+l");
    for entry in library::entries() {
        script.keys("ctrl+a").send(crate::ui::Event::Text(entry.name().into()));
        script.shows(entry.claim()).lacks("…");
    }
}

#[test]
fn f12_saves_the_frame_as_shown_and_never_overwrites() {
    let mut script = Script::library("glider");
    fs::write(script.path("egalife-0002.png"), "mine").unwrap();
    let shown = script.keys("space F1").app.draw();
    script.keys("F12").shows("Saved egalife-0001.png").keys("F12").shows("Saved egalife-0003.png");
    assert_eq!(fs::read(script.path("egalife-0002.png")).unwrap(), b"mine");

    let picture = image::open(script.path("egalife-0001.png")).unwrap().into_rgb8();
    let expected = |x: u32, y: u32| Colour::rgb(shown.pixels()[(y / 2 * 640 + x / 2) as usize]);
    assert_eq!(picture.dimensions(), (1280, 700));
    assert!(picture.enumerate_pixels().all(|(x, y, pixel)| pixel.0 == expected(x, y)));
    assert_eq!(format::open(script.path("egalife-0001.png")).unwrap().world, script.world());
}

#[test]
fn a_screenshot_can_be_named_and_can_leave_the_pattern_out() {
    let mut script = Script::library("glider");
    script.menu("Options", "Pattern Inside PNGs").keys("ctrl+e alt+w Enter Enter");
    assert!(format::open(script.path("glider-gen0.png")).unwrap().notes.concat().contains("pixel"));
}

#[test]
fn f12_falls_back_on_the_pictures_folder() {
    let mut script = Script::new().another_window(|places| places.current.push("gone"));
    script.keys("F12").shows("cannot be written");
    assert!(script.path(".pictures/egalife-0001.png").exists());
}

#[test]
fn a_slow_open_waits_for_a_dialog_and_spares_what_was_drawn_meanwhile() {
    let mut script = Script::new();
    fs::write(script.path("row.rle"), "3o!").unwrap();
    script.backlog = Some(Vec::new());
    let path = script.path("row.rle");
    script.act(crate::app::files::open_file(path)).wait(300).click_cell(0, 0);
    assert_eq!(script.keys("l").catch_up().pattern().population(), 1);
    assert_eq!(script.keys("Esc").wait(5).pattern().population(), 3);
    assert_eq!(script.tabs(), ["Board 1", "row"]);
}

#[cfg(unix)]
#[test]
fn any_name_can_be_browsed_and_opened() {
    use std::os::unix::ffi::OsStrExt;
    let mut script = Script::new();
    let name = [b"a\n\x1b\xff".as_slice(), &[b'x'; 200]].concat();
    fs::write(script.path("").join(std::ffi::OsStr::from_bytes(&name)), "3o!").unwrap();
    script.keys("ctrl+o Down Down").shows("3 cells").keys("Enter Esc").shows("Pop 3");
    assert!(!script.app.title().contains(char::is_control));
}

#[test]
fn a_vast_pattern_is_proposed_a_format_that_can_hold_it() {
    let mut script = Script::library("gosper-glider-gun");
    script.keys("j").type_text("1e9").keys("Enter space").shows("Generation 1,000,000,001").keys("ctrl+s Enter");
    assert_eq!(format::open(script.path("gosper-glider-gun-gen1000000001.mc")).unwrap().world, script.world());
}

#[test]
fn save_asks_if_something_else_has_written_the_file() {
    let mut script = Script::drawn(GLIDER);
    script.keys("ctrl+s").type_text("ours").keys("Enter ctrl+s").lacks("Replace");
    fs::write(script.path("ours.rle"), "3o!").unwrap();
    fs::File::options().write(true).open(script.path("ours.rle")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    script.keys("ctrl+s").shows("has changed ours.rle").keys("Esc");
    assert_eq!(fs::read(script.path("ours.rle")).unwrap(), b"3o!");
}

#[test]
fn a_file_opens_by_a_drop_or_by_a_path_in_quotes() {
    let mut script = Script::new();
    let path = script.path("a row.rle");
    fs::write(&path, "3o!").unwrap();
    script.send(crate::ui::Event::Dropped(vec![path.clone()])).shows("Opened a row.rle").shows("Pop 3");
    script.keys("ctrl+n ctrl+o").type_text(&format!("\"{}\"", path.display())).keys("Enter").shows("Pop 3");
}

#[cfg(windows)]
#[test]
fn the_browser_leaves_hidden_files_out() {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Storage::FileSystem::FILE_ATTRIBUTE_HIDDEN;
    let mut script = Script::new();
    fs::write(script.path("shown.rle"), "3o!").unwrap();
    // Wine keeps the attribute only on some file systems, so the test asks what the file has.
    let hidden = fs::File::options()
        .write(true)
        .create_new(true)
        .attributes(FILE_ATTRIBUTE_HIDDEN)
        .open(script.path("secret.rle"));
    let is_hidden = std::os::windows::fs::MetadataExt::file_attributes(&hidden.unwrap().metadata().unwrap())
        & FILE_ATTRIBUTE_HIDDEN
        != 0;
    assert_eq!(script.keys("ctrl+o").shows("shown.rle").screen().contains("secret.rle"), !is_hidden);
}
