//! `egalife find`, as a script sees it.

use std::path::Path;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// Runs on one thread, and with so much time that no test's answer depends on the clock.
fn find(folder: &Path, line: &str) -> Output {
    let mut command = cargo_bin_cmd!("egalife");
    command.current_dir(folder).arg("find").args(line.split(' ')).args(["--threads", "1"]);
    if !line.contains("--seconds") {
        command.args(["--seconds", "3600"]);
    }
    command.output().unwrap()
}

fn text(folder: &Path, line: &str) -> String {
    let output = find(folder, line);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn report(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&text(folder, &format!("{line} --json"))).unwrap()
}

fn world(rle: &Value) -> egalife::World {
    egalife::read(rle.as_str().unwrap().as_bytes()).unwrap().world
}

#[test]
fn a_parent_is_saved_in_its_place() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("child.rle"), "#CXRLE Pos=100,-40\nx = 3, y = 3, rule = B36/S23\n3o$obo$obo!")
        .unwrap();
    let report = report(folder.path(), "parent child.rle -g 2 -o parent.rle");
    let parent = egalife::open(folder.path().join("parent.rle")).unwrap().world;
    let child = egalife::open(folder.path().join("child.rle")).unwrap().world;
    assert_eq!(egalife::advance(&parent, 2).unwrap().pattern, child.pattern);
    assert_eq!(parent.rule, child.rule);
    assert_eq!(report["result"], "found");
    assert_eq!(report["population"], json!(parent.pattern.population()));
    assert_eq!(world(&report["rle"]), parent);
}

#[test]
fn plain_output_is_a_pattern_that_becomes_the_words() {
    let folder = tempfile::tempdir().unwrap();
    let printed = text(folder.path(), "parent --text HI");
    assert!(printed.contains("Found, with"));
    let message = egalife::advance(&egalife::read(printed.as_bytes()).unwrap().world, 1).unwrap().pattern;
    let bounds = message.bounds().unwrap();
    assert_eq!([bounds.x, bounds.y, bounds.width, bounds.height], [0, 0, 15, 9]);
}

#[test]
fn each_result_exits_with_0_and_only_a_find_is_saved() {
    let cases = [
        ("spaceship --period 4 --move -1,-1", "found"),
        ("spaceship --rule HighLife", "found"),
        ("oscillator --period 5 --symmetry d4 --box 8x8", "found"),
        ("oscillator --period 3 --box 4x4", "none"),
        ("spaceship --period 3 --move 0,2", "impossible"),
        ("still-life --rule B2/S", "impossible"),
        // No such pattern is known, so even the fastest machine runs out of time.
        ("spaceship --period 61 --move 7,3 --seconds 0.05", "unknown"),
    ];
    for (line, result) in cases {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(report(folder.path(), &format!("{line} -o out.rle"))["result"], result, "{line}");
        assert_eq!(folder.path().join("out.rle").exists(), result == "found", "{line}");
    }
}

#[test]
fn the_fewest_cells_are_proven() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), "parent block --fewest");
    assert_eq!([&report["population"], &report["proven"]], [&json!(3), &json!(true)]);
}

#[test]
fn collisions_list_each_census_with_an_example() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(folder.path(), "collisions block");
    let outcomes = report["outcomes"].as_array().unwrap();
    assert_eq!(outcomes.len(), 4);
    assert_eq!(outcomes[0]["census"], json!([]));
    assert_eq!(outcomes[2]["census"][0]["apgcode"], "xs6_696");
    let honey_farm = egalife::advance(&world(&outcomes[2]["rle"]), 500).unwrap();
    assert_eq!(honey_farm.pattern.population(), 24);
    assert!(text(folder.path(), "collisions eater-1").contains("1 eater (the pattern survives)"));
}

#[test]
fn bad_input_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.rle"), "x = 3, y = 1\n3o!").unwrap();
    let endless = "spaceship --period 61 --move 7,3";
    let cases = [
        ("parent", "required"),
        ("parent mine.rle -o mine.rle", "it is the input"),
        ("parent block --rule WireWorld", "only dead or alive"),
        ("parent block --memory 10K", "more memory"),
        ("still-life --symmetry C3", "C1, C2, C4"),
        ("still-life --box 5", "like 16x5"),
        ("still-life --box 2000x2", "from 1 to 1000"),
        ("still-life --seconds nan", "above 0"),
        ("spaceship --period 2 --move 3,0", "faster than light"),
        ("spaceship --period 2", "--move"),
        ("collisions r-pentomino", "until it has settled"),
        (&format!("{endless} -o no/such/folder.rle"), "folder"),
        (&format!("{endless} -o - --json"), "standard output"),
    ];
    for (line, reason) in cases {
        let output = find(folder.path(), line);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && complaint.contains(reason), "{line}: {complaint}");
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.rle")).unwrap(), "x = 3, y = 1\n3o!");
}
