//! What must work alike on each system. Each check takes a new window that shows a glider.

use std::collections::BTreeSet;
use std::fs;

use egalife::Rule;

use super::{DISPLAY_SIZE, Window, row, wait_for};

pub fn tabs_go_round(window: &Window<'_>) {
    window.act("key ctrl+shift+d space");
    window.world("a step in a copy", |world| world.generation.0 == 1);
    window.act("key ctrl+shift+n");
    window.world("a third tab", |world| world.pattern.is_empty());
    for (keys, generation, population) in [("ctrl+Tab", 0, 5), ("ctrl+shift+Tab", 0, 0), ("ctrl+Prior", 1, 5)] {
        window.act(&format!("key {keys}"));
        window.world(keys, |world| world.generation.0 == generation && world.pattern.population() == population);
    }
}

pub fn full_screen_covers_the_display_and_goes_back(window: &Window<'_>) {
    let before = window.size();
    assert_ne!(before, DISPLAY_SIZE);
    // Over the board the pointer would outline a cell, which a screenshot leaves out.
    window.act("mousemove 0 0 key F11");
    wait_for("the display's size", || (window.size() == DISPLAY_SIZE).then_some(()));
    wait_for("a picture of that size", || {
        (image::image_dimensions(window.screenshot()).unwrap() == DISPLAY_SIZE).then_some(())
    });
    window.act("key Escape");
    window.wait_until_it_shows_its_screenshot(before);
}

pub fn worlds_changes_the_rule(window: &Window<'_>) {
    /// The preview to the right of Life's.
    const SECOND_WORLD: (i64, i64) = (580, 80);
    window.act("key F7");
    window.catch_up();
    window.click(SECOND_WORLD);
    window.world("a run in another rule", |world| world.rule != Rule::life() && world.generation.0 > 0);
}

pub fn find_gives_a_parent(window: &Window<'_>) {
    let glider = window.world("a glider", |world| world.pattern.population() == 5).pattern;
    window.act("key ctrl+f alt+i");
    let parent = window.world("another pattern", |world| world.pattern != glider);
    assert_eq!(egalife::advance(&parent, 1).unwrap().pattern, glider);
}

/// The files lie in a folder whose path is longer than the 259 characters that Windows takes unasked.
pub fn dropped_files_get_a_tab_each_and_can_be_saved(window: &Window<'_>) {
    let folder = window.desktop.home.path().join("a".repeat(150)).join("b".repeat(150));
    fs::create_dir_all(&folder).unwrap();
    let paths = [6, 7, 8].map(|length| {
        let path = folder.join(format!("{length}.rle"));
        fs::write(&path, format!("x = {length}, y = 1, rule = B3/S23\n{length}o!")).unwrap();
        path
    });
    window.drop_files(&paths);
    let mut lengths = BTreeSet::new();
    wait_for("three tabs", || {
        window.act("key ctrl+Tab");
        lengths.insert(window.world("a tab", |_| true).pattern.population());
        lengths.is_superset(&[6, 7, 8].into()).then_some(())
    });

    let shown = window.world("a dropped row", |world| world.pattern.population() > 5);
    let length = shown.pattern.population() as i64;
    assert_eq!(shown.pattern, row(0..length, 0));
    window.act("key space");
    window.world("a step", |world| world.generation.0 == 1);
    window.act("key ctrl+s");
    window.catch_up();
    // The program asks whether to replace generation 0.
    window.act("key alt+r");
    let path = folder.join(format!("{length}.rle"));
    wait_for("the save", || egalife::open(&path).ok().filter(|file| file.world.generation.0 == 1));
}
