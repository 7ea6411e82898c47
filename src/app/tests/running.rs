//! The Run menu.

use super::Script;
use super::script::GLIDER;
use crate::ui::Button;
use crate::world::oracle::{self, picture};
use crate::world::{Generation, World};

fn jump<'a>(script: &'a mut Script, to: &str) -> &'a mut Script {
    script.keys("j").type_text(to).keys("Enter")
}

#[test]
fn go_stops_by_itself_and_says_why_at_any_speed() {
    for faster in ["+ +", "+ + + + + + + + + + + +"] {
        let mut script = Script::library("diehard");
        script.keys(faster).keys("Enter").wait(3000).shows("Died out at generation 130").shows("Start Step 0130");
        let mut script = Script::drawn("OOOO");
        script.keys(faster).keys("Enter").wait(500).shows("constant from generation 2").shows("Start");
        Script::drawn("OOO").keys(faster).keys("Enter").wait(500).shows("Stop");
    }
}

#[test]
fn an_option_lets_any_key_or_click_stop_a_run() {
    let mut script = Script::drawn(GLIDER);
    script.keys("Enter Left ]").shows("Stop").menu("Options", "Any Key Stops").keys("g").shows("Start");
    assert!(script.app.preferences.settings.grid);
    script.keys("Enter").stroke(Button::Left, (9, 9), (9, 9)).shows("Start").shows("Pop 5");
}

#[test]
fn jump_goes_later_and_earlier() {
    let mut script = Script::library("r-pentomino");
    let start = script.world();
    jump(&mut script, "1103").shows("Step 1103").shows("Pop 116");
    assert_eq!(jump(&mut script, "+500").generation(), 1603);
    assert_eq!(jump(&mut script, "2^20").generation(), 1 << 20);
    assert_eq!(jump(&mut script, "70").world(), oracle::advance(&start, 70));
    assert_eq!(script.keys("j").click("+1,000").generation(), 1070);
}

#[test]
fn jump_skips_whole_periods_on_the_classic_board() {
    let mut script = Script::classic("OOO");
    assert_eq!(jump(&mut script, "1e15").pattern(), picture("OOO"));
    assert_eq!(script.generation(), 10u64.pow(15));
}

#[test]
fn a_bad_jump_is_explained_beside_the_field() {
    let mut script = Script::drawn(GLIDER);
    jump(&mut script, "soon").shows("Type a whole number").shows("To generation").keys("Esc");
    jump(&mut script, "2e18").shows("The last generation").keys("Esc");
    script.keys("space space").stroke(Button::Left, (9, 9), (9, 9));
    jump(&mut script, "1").shows("Only ships, oscillators and still lifes run back");
    assert_eq!((script.beeps, script.generation()), (2, 2));
}

#[test]
fn the_last_generation_is_refused_cleanly() {
    let mut script = Script::with(World { generation: Generation::MAX, ..World::new(picture("OOO")) });
    script.keys("space").shows("Stopped").keys("Enter").wait(200).shows("Start").keys("a").shows("Start");
    assert_eq!(script.world().generation, Generation::MAX);
}

#[test]
fn a_leap_shows_its_count_and_stops_at_any_key() {
    let mut script = Script::library("gosper-glider-gun").threaded();
    script
        .keys("a")
        .until(|script| script.app.work().playback.count().is_some_and(|count| count.0 > 0))
        .shows("Auto: generation");
    script.keys("g").until(|script| !script.app.work().playback.is_active()).shows("Stopped at generation");
    assert!(script.generation() > 0 && script.app.preferences.settings.grid);
}

#[test]
fn auto_reports_what_the_pattern_became() {
    Script::library("pentadecathlon").keys("a").shows("Oscillator, period 15, from generation 0");
    Script::library("glider").keys("a").shows("Spaceship, c/4 diagonal");
    Script::library("diehard").keys("a").shows("Dies at generation 130").shows("Step 0130");
    Script::library("r-pentomino").keys("a").shows("Settles at generation 1103").shows("Pop 116");
    Script::classic(".OO OO. .O.").keys("a").shows("Pop 110");
}

#[test]
fn step_back_goes_to_the_last_edit_also_after_a_jump() {
    let mut script = Script::library("acorn");
    let start = script.world();
    jump(&mut script, "40");
    for generation in (0..40).rev() {
        assert_eq!(script.keys("b").world(), oracle::advance(&start, generation));
    }
    script
        .keys("space space")
        .stroke(Button::Left, (-9, -9), (-9, -9))
        .keys("space Backspace b")
        .shows("Step 0002")
        .shows("What came before?");
}

#[test]
fn generation_zero_is_kept_for_rewind() {
    let mut script = Script::drawn(GLIDER);
    let start = script.world();
    script.keys("ctrl+r").shows("Nothing has run yet");
    assert_eq!(script.keys("space space ctrl+r").world(), start);
    script.keys("space space space").menu("Run", "Set Rewind Point").click("Clear");
    assert_eq!(script.menu("Run", "Rewind").world(), oracle::advance(&start, 3));
}

#[test]
fn a_dead_edge_is_announced() {
    let mut script = Script::with(World { board: "12x12".parse().unwrap(), ..World::new(picture(GLIDER)) });
    script.keys("Enter").wait(600).lacks("edge").wait(250).shows("Hit the dead edge at generation 13");
}

#[test]
fn speed_runs_from_one_a_second_to_billions_a_frame() {
    let mut script = Script::library("gosper-glider-gun");
    script.keys("- - - - -").shows("lowest speed").shows("1/s").keys("Enter").wait(2500);
    assert_eq!(script.generation(), 3);
    for _ in 0..37 {
        script.keys("Esc +");
    }
    assert_eq!(script.keys("Enter").generation(), 3 + (1 << 31));
}
