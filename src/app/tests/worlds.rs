//! The Worlds panel, the Rings theme and taking a picture home.

use super::Script;
use crate::format::worlds::showcases;
use crate::paint::{Colour, Point, Size, Theme};
use crate::ui::{Button, Event};
use crate::world::oracle::{self, rule};
use crate::world::{Generation, World};

/// A careless stroke, mirrored eight ways.
fn with_a_flower() -> Script {
    let mut script = Script::new();
    script.keys("m").stroke(Button::Left, (1, -2), (6, -10)).stroke(Button::Left, (6, -10), (2, -15));
    script
}

/// Clicks the preview above this name.
pub(super) fn click_world<'a>(script: &'a mut Script, name: &str) -> &'a mut Script {
    let is_in_panel = |(area, text): &(crate::paint::Area, String)| area.x > 426 && area.y < 320 && text == name;
    let label = script.app.draw().words.into_iter().find(is_in_panel).expect(name).0;
    script.click_at(label.centre() - Point::new(0, 30))
}

#[test]
fn there_are_a_dozen_worlds_or_more_each_with_its_own_rule_and_words_that_fit() {
    assert!(showcases().len() >= 12 && showcases()[0].name == "Life");
    for (index, showcase) in showcases().iter().enumerate() {
        assert!(showcases()[..index].iter().all(|other| other.example.rule != showcase.example.rule));
        assert!(showcase.name.len() <= 10 && showcase.line.len() <= 60, "{}", showcase.name);
        showcase.theme.parse::<Theme>().unwrap();
    }
}

#[test]
fn each_click_starts_from_the_same_drawing_and_life_or_undo_brings_it_back() {
    let mut script = with_a_flower();
    let drawing = script.world();
    script.keys("F7");
    for (name, notation) in [("Bloom", "234/34678/24"), ("Maze", "B3/S12345")] {
        let world =
            click_world(&mut script, name).shows(&format!("{name}: your drawing")).wait(600).shows("Stop").world();
        assert!(world.generation > Generation(10));
        assert_eq!(world, oracle::advance(&World { rule: rule(notation), ..drawing.clone() }, world.generation.0));
        assert_eq!(script.app.work().own_theme(), Some(Theme::Rings));
    }
    assert_eq!(click_world(&mut script, "Life").wait(500).shows("Start").world(), drawing);
    assert_eq!(click_world(&mut script, "Frost").wait(500).keys("ctrl+z").world(), drawing);
    assert_eq!(script.app.work().own_theme(), None);
    assert_eq!(script.wait(4000).kept_worlds(), [drawing], "a visit is no further drawing");
}

#[test]
fn the_previews_follow_the_drawing_and_an_empty_board_gets_the_examples() {
    let mut script = Script::new();
    let panel = |script: &mut Script| {
        let canvas = script.app.draw();
        Vec::from_iter(canvas.pixels().chunks(640).skip(40).take(240).flat_map(|row| row[430..620].to_vec()))
    };
    let examples = panel(script.keys("F7"));
    assert_ne!(panel(script.stroke(Button::Left, (-20, 0), (-10, 3))), examples);
    assert_eq!(panel(script.keys("ctrl+z")), examples);
    for showcase in showcases().iter().cycle().skip(1).take(showcases().len()) {
        script.keys("alt+n").shows(&showcase.name);
        assert_eq!(*script.app.work().document.timeline().origin(), showcase.example);
    }
}

#[test]
fn a_closed_panel_costs_nothing() {
    let mut script = with_a_flower();
    script.keys("F7").wait(500).keys("ctrl+w").wait(13_000).backlog = Some(Vec::new());
    let revision = script.app.revision();
    assert_eq!(script.wait(3000).app.revision(), revision);
    assert!(script.backlog.is_some_and(|backlog| backlog.is_empty()));
}

#[test]
fn worlds_opens_from_welcome_from_the_rule_and_after_a_drawing_has_died_young() {
    Script::new().launched_bare().click("Worlds").shows("Bloom").click_cell(-20, 0).shows("Bloom");
    Script::new().click("Life").shows("Bloom").click("Rules").shows("Presets");
    let mut script = Script::new();
    for x in -15..15 {
        script.click_cell(2 * x, 0);
    }
    script.click("Start").wait(500).click("Try other worlds").shows("Bloom");
}

#[test]
fn a_growing_world_stays_in_view_and_stops_when_it_has_filled_it() {
    let mut script = with_a_flower();
    click_world(script.keys("F7"), "Fireworks")
        .keys("+ + + +")
        .wait(3000)
        .shows("It has filled the view")
        .shows("Start");
    let bounds = script.pattern().bounds().unwrap();
    assert!(script.app.work().view.shows(bounds) && (250..300).contains(&bounds.height), "{bounds:?}");
    let grown = script.click("Start").keys("Left").wait(3000).shows("Start").pattern().bounds().unwrap();
    assert!((500..600).contains(&grown.height) && !script.app.work().view.shows(grown), "{grown:?}");
}

#[test]
fn rings_are_the_same_however_fast_they_grew() {
    let picture_after = |keys: &str| {
        let mut script = with_a_flower();
        script.menu("View", "Rings").keys("m l").type_text("Maze").keys("Enter 1").keys(keys).send(Event::PointerLeft);
        assert!(script.generation() == 64 && script.colours_on_the_board() >= 12, "{keys}");
        script.app.draw().pixels()[640 * 24..640 * 320].to_vec()
    };
    let by_steps = picture_after(&["space"; 64].join(" "));
    for keys in ["j 6 4 Enter", "j 9 9 Enter j 6 4 Enter", "+ + + + + + + + Enter Enter", "j 6 4 Enter ctrl+d ctrl+z"] {
        assert!(picture_after(keys) == by_steps, "{keys}");
    }
}

#[test]
fn random_and_dice_give_a_rule_of_rows_a_row() {
    for keys in ["r alt+r Enter", "ctrl+d"] {
        let mut script = Script::with(World { rule: rule("W30"), ..World::default() });
        let bounds = script.keys(keys).pattern().bounds().unwrap();
        assert!(bounds.height == 1 && bounds.width > 15, "{keys}: {bounds:?}");
    }
}

#[test]
fn full_screen_shows_only_the_board_and_a_way_out_when_the_mouse_moves() {
    let mut script = with_a_flower();
    assert!(script.keys("F7 F11").app.is_full_screen());
    assert_eq!(script.screen(), "Leave Full Screen (Esc)");
    assert_eq!(script.app.work().view.viewport().area, Size::new(640, 350).area());
    assert_eq!(script.wait(5000).screen(), "");
    assert!(!script.point_at(0, 0).click("Leave Full Screen").shows("Start").shows("Bloom").app.is_full_screen());
    assert!(!script.keys("F11 Enter Esc").shows("Stop").app.is_full_screen());
}

#[test]
fn the_camera_leaves_out_what_the_pointer_adds_and_offers_its_folder() {
    let mut script = with_a_flower();
    script.keys("k").send(Event::PointerLeft).keys("F12").point_at(20, 9).keys("F12").click_at(Point::new(32, 180));
    let picture = |number: u32| image::open(script.path(&format!("egalife-000{number}.png"))).unwrap().into_rgb8();
    assert!(picture(1) == picture(2) && picture(1) == picture(3));
    assert!(picture(1).pixels().any(|pixel| pixel.0 == Colour::LightGreen.rgb()));

    let folder = script.path("a").parent().unwrap().to_owned();
    script.shows(&format!("Saved egalife-0003.png in {}", folder.file_name().unwrap().display())).click("Show it");
    assert_eq!(script.shown_folders, [folder]);
}
