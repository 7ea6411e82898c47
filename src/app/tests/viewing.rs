//! The View menu and the scroll bars.

use super::Script;
use super::script::GLIDER;
use crate::paint::{Colour, Point, Size, Zoom};
use crate::ui::{Button, Event};
use crate::world::{Cell, Pattern, World};

fn corner(script: &Script) -> Cell {
    script.app.work().view.viewport().visible().corner()
}

#[test]
fn the_view_pans_by_arrows_and_the_middle_button() {
    let mut script = Script::new();
    let start = corner(&script);
    assert_eq!(corner(script.keys("Right Down Down")), start + Cell::new(4, 8));
    assert_eq!(corner(script.drag(Button::Middle, Point::new(100, 100), Point::new(132, 164))), start);
}

#[test]
fn scroll_bars_have_arrows_pages_and_a_thumb() {
    let mut script = Script::classic("");
    let start = corner(&script);
    assert_eq!(corner(script.click_at(Point::new(622, 328))), start + Cell::new(4, 0));
    assert_eq!(corner(script.click_at(Point::new(634, 60))).y, start.y - 34);
    assert_eq!(corner(script.drag(Button::Left, Point::new(320, 328), Point::new(-50, 328))).x, -200);
    script.press(Button::Left, Point::new(622, 328)).wait(1000);
    assert!(corner(&script).x > -160);
}

#[test]
fn the_wheel_zooms_at_the_pointer() {
    let mut script = Script::new();
    let at = script.cell(-20, 11);
    for notches in [4, -9, 5] {
        script.send(Event::Wheel { at, notches, sideways: false });
        assert_eq!(script.app.work().view.viewport().cell_at(at), Cell::new(-20, 11));
    }
    script.keys("] ] ] ]").shows("Zoom 32").keys("]").shows("at their largest");
    for (item, zoom) in [("Small Cells", Zoom::SMALL), ("Large Cells", Zoom::LARGE), ("Medium Cells", Zoom::MEDIUM)] {
        assert_eq!(script.menu("View", item).app.work().view.viewport().zoom(), zoom);
    }
}

#[test]
fn the_status_bar_has_arrows_for_speed_and_zoom() {
    let mut script = Script::new();
    let beside =
        |script: &mut Script, words: &str, pixels: i32| Point::new(script.place_of(words).right() + pixels, 340);
    let faster = beside(&mut script, "15/s", 13);
    script.click_at(faster).click_at(faster).click_at(faster).shows("120/s");
    let farther = beside(&mut script, "Zoom 8", 4);
    script.click_at(farther).shows("Zoom 6");
}

#[test]
fn fit_shows_the_pattern_or_else_the_board_with_its_edge() {
    let mut script = Script::library("gosper-glider-gun");
    script.keys("j").type_text("5000").keys("Enter f").send(Event::Move(Point::new(300, 200))).shows(" y ");
    assert!(script.app.work().view.viewport().visible().encloses(script.pattern().bounds().unwrap()));
    let mut script = Script::classic("");
    script.keys("f");
    let edge = script.app.work().view.viewport().area_of(script.world().board.area());
    assert_eq!(script.colour_at(Point::new(edge.x - 1, edge.centre().y)), Colour::Red);
}

#[test]
fn follow_keeps_a_glider_in_view() {
    let mut script = Script::drawn(GLIDER);
    script.keys("t + + + + Enter").wait(2000);
    assert!(script.generation() > 400);
    assert!(script.app.work().view.viewport().visible().encloses(script.pattern().bounds().unwrap()));
    assert_eq!(script.app.work().view.viewport().zoom(), Zoom::MEDIUM);
}

#[test]
fn each_theme_has_its_ink_and_paper() {
    use Colour::*;
    let mut script = Script::drawn("O");
    for (theme, colours) in [
        ("White on Black", [White, Black]),
        ("Black on White", [Black, White]),
        ("Green Phosphor", [LightGreen, Black]),
        ("EGA Colours", [LightGreen, Black]),
    ] {
        script.menu("View", theme);
        assert_eq!([script.colour_of(0, 0), script.colour_of(1, 0)], colours, "{theme}");
    }
    let at = script.menu("View", "Amber Phosphor").cell(0, 0);
    let [a, b] = [at, at + Point::new(1, 0)].map(|at| script.colour_at(at).rgb().map(u32::from));
    assert_eq!([0, 1, 2].map(|part| a[part].midpoint(b[part])), [0xff, 0xaa, 0x55], "two pixels blend to amber");
}

#[test]
fn a_larger_window_shows_more_and_any_size_is_survived() {
    let mut script = Script::drawn(GLIDER);
    script.app.resize(Size::new(1921, 1081));
    assert_eq!((script.app.scale(), script.app.draw().size()), (2, Size::new(961, 541)));
    for size in [Size::new(1, 1), Size::new(3000, 2), Size::new(1279, 700)] {
        script.app.resize(size);
        assert_eq!(
            (script.app.scale(), crate::app::screen::screenshot(&script.keys("F12").shows("Saved").app).size),
            (1, size)
        );
    }
    assert_eq!(
        script.menu("View", "Scale Window Up").menu("View", "Scale Window Up").app.window(),
        Size::new(1920, 1050)
    );
    assert_eq!(script.menu("View", "Scale Window Down").app.window(), Size::new(1280, 700));
}

#[test]
fn zooming_in_from_far_out_holds_on_to_cells_beside_the_pointer() {
    let far = Cell::new(987_654_321, 123_456_789);
    let mut script = Script::with(World::new(Pattern::from_cells([Cell::default(), far]).unwrap()));
    let at = script.cell(far.x, far.y) + Point::new(2, -1);
    script.send(Event::Wheel { at, notches: 40, sideways: false }).shows("Zoom 32");
    assert!(script.app.work().view.viewport().visible().contains(far));
}

#[test]
fn panels_leave_the_pattern_in_view_and_the_window_on_the_display() {
    for keys in ["f ctrl+g", "f i"] {
        let mut script = Script::library("pulsar");
        let bounds = script.keys(keys).pattern().bounds().unwrap();
        assert!(script.app.work().view.shows(bounds), "{keys}");
    }
    let mut script = Script::new();
    script.app.set_room(Some(Size::new(1600, 1000)));
    assert_eq!(script.menu("View", "Scale Window Up").shows("largest scale").app.scale(), 2);
}
