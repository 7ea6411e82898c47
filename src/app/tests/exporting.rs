//! The Export Picture dialog.

use std::fs;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use super::script::Script;
use super::worlds::click_world;
use crate::export::Ffmpeg;
use crate::paint::{Colour, Point};
use crate::ui::Button;
use crate::world::World;
use crate::world::oracle::{picture, rule};

#[test]
fn the_export_dialog_shows_the_size_and_writes_each_medium() {
    let mut script = Script::library("pentadecathlon");
    script
        .keys("ctrl+e alt+d alt+c")
        .type_text("10")
        .keys("Tab")
        .type_text("1")
        .shows("120 x 50 pixels")
        .keys("Enter Enter");
    assert_eq!(image::image_dimensions(script.path("pentadecathlon-gen0.png")).unwrap(), (120, 50));

    script.keys("ctrl+e").click("GIF").shows("15 frames").click("Save...").click("Save");
    let gif = GifDecoder::new(std::io::Cursor::new(fs::read(script.path("pentadecathlon-gen0.gif")).unwrap())).unwrap();
    assert_eq!(gif.into_frames().count(), 15);

    script
        .keys("ctrl+e")
        .click("Frames")
        .keys("alt+b")
        .type_text("0")
        .shows("must be from 1")
        .keys("Backspace 3 Enter")
        .lacks("%")
        .keys("Enter");
    assert!(
        script.path("pentadecathlon-gen0/frame-0002.png").exists()
            && !script.path("pentadecathlon-gen0/frame-0003.png").exists()
    );

    script.keys("ctrl+e").click("Window").shows("1280 x 700 pixels").keys("Enter").type_text("window").keys("Enter");
    assert_eq!(image::image_dimensions(script.path("window.png")).unwrap(), (1280, 700));
}

#[test]
fn esc_cancels_a_slow_export_and_leaves_no_file() {
    let mut script = Script::library("pulsar");
    script.keys("ctrl+e alt+g Enter Enter ctrl+e alt+g Enter").type_text("slow");
    script.backlog = Some(Vec::new());
    script.keys("Enter");
    for _ in 0..2 {
        script.finish_the_first_job();
    }
    script.wait(300).shows("Writing slow.gif… 0%").keys("Esc").shows("was cancelled").catch_up();
    assert!(script.path("pulsar-gen0.gif").exists() && !script.path("slow.gif").exists());
}

#[test]
fn numbered_frames_ask_before_they_overwrite() {
    let mut script = Script::library("blinker");
    fs::create_dir(script.path("blinker-gen0")).unwrap();
    fs::write(script.path("blinker-gen0/frame-0000.png"), "mine").unwrap();
    script.keys("ctrl+e alt+f Enter Enter").shows("frame-0000.png already exists");
}

#[test]
fn the_preview_is_the_file_made_smaller() {
    let is_crowded = |colour: &Colour| *colour == Colour::LightRed;
    let mut script = Script::drawn("OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO OOOOOOOOOOOOOOOOOOOOOOOOOOOOOO");
    script.keys("ctrl+e alt+y").lacks("Zoom in");
    assert!(script.app.draw().pixels().iter().any(is_crowded));
    assert!(script.keys("Enter").shows("Type a name").app.draw().pixels().iter().any(is_crowded));

    script
        .keys("Esc")
        .shows("neighbours")
        .keys("alt+d alt+c ctrl+a 8")
        .lacks("neighbours")
        .lacks("Zoom in")
        .keys("Enter Enter");
    let picture = image::open(script.path("pattern-gen0.png")).unwrap().into_rgb8();
    assert!(picture.pixels().all(|pixel| pixel.0 != Colour::White.rgb()), "the picture has words in it");
}

/// The delay of each frame in milliseconds.
fn delays(script: &Script, name: &str) -> Vec<u32> {
    let gif = GifDecoder::new(std::io::Cursor::new(fs::read(script.path(name)).unwrap())).unwrap();
    gif.into_frames().map(|frame| frame.unwrap().delay().numer_denom_ms().0).collect()
}

fn colours_in(script: &Script, name: &str) -> usize {
    let picture = image::open(script.path(name)).unwrap().into_rgb8();
    Colour::ALL.iter().filter(|colour| picture.pixels().any(|pixel| pixel.0 == colour.rgb())).count()
}

fn opened(rle: &str) -> Script {
    let script = Script::new();
    fs::write(script.path("post.rle"), rle).unwrap();
    script.launched_with("post.rle")
}

#[test]
fn the_first_screen_has_no_numbers_and_the_ready_sizes_are_a_click_away() {
    let mut script = Script::library("pulsar");
    script.keys("ctrl+e").lacks("Cell, pixels").lacks("Fill").click("To fit").shows("3840 x 2160 pixels").shows("Fill");
    script.click("Wallpaper").shows("1920 x 1080 pixels").click("Slide").shows("1080 x 2340 pixels");
    script.keys("Enter Enter");
    assert_eq!(image::image_dimensions(script.path("pulsar-gen0.png")).unwrap(), (1080, 2340));
}

#[test]
fn a_theme_that_the_board_does_not_have_gets_its_past() {
    let mut script = Script::with(World { rule: rule("B1/S012345678"), ..World::new(picture("O")) });
    script.keys("j").type_text("47").keys("Enter ctrl+e alt+i").click("EGA").click("Embers").keys("Enter Enter");
    assert_eq!(colours_in(&script, "pattern-gen47.png"), 13);
}

#[test]
fn without_ffmpeg_one_click_goes_on_with_a_gif() {
    let mut script = Script::library("blinker");
    script.keys("ctrl+e").click("MP4 film").shows("needs the free program ffmpeg").click("Save a GIF").keys("Enter");
    assert_eq!(delays(&script, "blinker-gen0.gif"), [100; 2]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn with_ffmpeg_the_dialog_saves_an_mp4() {
    let mut script = opened("#C [[ STOP 2 ]]\nb2o$2o$bo!");
    script.ffmpeg = Ffmpeg::find();
    script.keys("ctrl+e alt+4").shows("18 frames, 4.1 s").keys("Enter Enter").shows("Saved post-gen0.mp4");
    assert_eq!(&fs::read(script.path("post-gen0.mp4")).unwrap()[4..8], b"ftyp");
}

#[test]
fn a_secret_message_that_has_run_is_filmed_from_its_start_with_its_pause() {
    let mut script = Script::new();
    script.keys("n").type_text("HI").keys("Enter Enter ctrl+f alt+i").shows("A secret message");
    script.keys("Enter").wait(1000).shows("Paused at generation 1");
    script.keys("ctrl+e alt+g Enter").type_text("secret").keys("Enter");
    assert_eq!(delays(&script, "secret.gif")[..3], [1000, 2000, 100]);
}

#[test]
fn a_film_of_a_world_has_its_theme_and_speed_and_ends_on_the_board() {
    let mut script = Script::drawn(".OO OO. .O. OOO");
    click_world(script.keys("F7"), "Maze").wait(2000).click("Stop");
    let generation = script.generation() as usize;
    script.keys("ctrl+e alt+d alt+c 1 alt+g").shows("Rings").keys("Enter").type_text("maze").keys("Enter");
    let delays = delays(&script, "maze.gif");
    assert_eq!((delays.len(), delays[1..4].iter().sum(), delays[generation]), (generation + 1, 100, 2000));

    let gif = GifDecoder::new(std::io::Cursor::new(fs::read(script.path("maze.gif")).unwrap())).unwrap();
    let last = gif.into_frames().last().unwrap().unwrap().into_buffer();
    let count = |colour: Colour| last.pixels().filter(|pixel| pixel.0[..3] == colour.rgb()).count();
    assert_eq!((last.pixels().len() - count(Colour::Black)) as u128, script.pattern().population());
    assert!(count(Colour::Magenta) > 0, "only Rings has magenta cells");
}

#[test]
fn a_film_plays_in_the_preview() {
    let mut script = Script::library("blinker");
    let first = script.keys("ctrl+e alt+g").app.draw();
    assert!(script.wait(120).app.draw().pixels() != first.pixels());
    assert!(script.wait(100).app.draw().pixels() == first.pixels());
}

#[test]
fn labels_are_exported_unless_the_view_hides_them() {
    let mut script = opened("#C [[ LABEL 0 -6 4 \"block\" ]]\n2o$2o!");
    script.keys("ctrl+e alt+i Enter").type_text("with").keys("Enter");
    script.menu("View", "Labels").keys("ctrl+e alt+i Enter").type_text("without").keys("Enter");
    assert_eq!(["with.png", "without.png"].map(|name| colours_in(&script, name)), [3, 2]);
}

#[test]
fn a_worksheet_can_be_read_in_its_preview_and_has_a_name_of_its_own() {
    let mut script = Script::library("glider");
    script.keys("ctrl+e alt+k alt+t").type_text("Class 4b");
    let title = script.place_of("Name:");
    script.drag(Button::Left, title.centre(), title.centre() - Point::new(0, 20));
    assert_eq!(script.place_of("Name:"), title.moved(Point::new(0, -20)));
    script.shows("2 or 3").click("Save...").keys("Enter");
    assert!(fs::read(script.path("glider-gen0-worksheet.pdf")).unwrap().starts_with(b"%PDF"));
    script.keys("ctrl+e").click("A4 PDF").click("Letter PDF").keys("Enter Enter");
    script.keys("ctrl+e").click("Strip").keys("Enter Enter");
    assert!(script.path("glider-gen0-worksheet.png").exists() && script.path("glider-gen0-strip.png").exists());
}
