//! `egalife identify` and `egalife search`, as a script sees them.

mod program;

use std::process::Output;

use serde_json::{Value, json};

fn egalife(line: &str, input: &str) -> Output {
    assert_cmd::Command::from_std(program::egalife()).args(line.split(' ')).write_stdin(input).output().unwrap()
}

fn text(line: &str, input: &str) -> String {
    let output = egalife(line, input);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn report(line: &str, input: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"), input)).unwrap()
}

#[test]
fn identify_gives_each_kind_with_its_figures() {
    let cases = [
        ("block", json!({"kind": "still-life", "period": 1, "apgcode": "xs4_33", "name": "block"})),
        ("pentadecathlon", json!({"kind": "oscillator", "period": 15, "displacement": null})),
        ("-", json!({"kind": "spaceship", "period": 4, "displacement": {"x": 1, "y": 1}, "apgcode": "xq4_153"})),
        ("gosper-glider-gun", json!({"kind": "gun", "period": 30, "from": 0})),
        ("space-rake", json!({"kind": "puffer", "period": 20})),
        ("diehard", json!({"kind": "dies", "lifespan": 130})),
        ("r-pentomino", json!({"kind": "settles", "lifespan": 1103, "population": 116})),
        ("r-pentomino --limit 1e3", json!({"kind": "unknown", "generations": 1000})),
        ("--random 0 --seed 1", json!({"kind": "empty"})),
    ];
    for (pattern, expected) in cases {
        let found = report(&format!("identify {pattern}"), "bo$2bo$3o!");
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&found[key], value, "{pattern}: {key}");
        }
    }
    let block = json!({"apgcode": "xs4_33", "name": "block", "count": 8, "description": "still life of 4 cells"});
    assert_eq!(report("identify r-pentomino", "")["census"][0], block);
}

#[test]
fn identify_speaks_in_sentences() {
    assert_eq!(
        text("identify glider", ""),
        "Spaceship, c/4 diagonal, period 4\nIt moves 1 cell left and 1 up every 4 generations.\nName: Glider\napgcode: xq4_153\n\
         Population 5, box 3 x 3\nHeat 4.00, mod 2\nMinimum rule B3aijn/S2ae3jnr\nMaximum rule B2ikn34-r5-n678/S0234-k5678\n"
    );
    let words: Vec<String> = text("identify -", "2ob2o$2ob2o!").split_whitespace().map(String::from).collect();
    assert_eq!(
        words.join(" "),
        "Still life It never changes. apgcode: xs8_rr Population 8, box 5 x 2 \
         Minimum rule B/S3a Maximum rule B1e2-ac34-i5678/S012345678 2 Block xs4_33"
    );
}

#[test]
fn a_board_is_what_it_says_it_is() {
    let saved = "x = 3, y = 3, rule = B3/S23:P400,400\nb2o$2o$bo!";
    let lines = ["identify -", "identify - --board infinite", "identify - --board 400x400"];
    assert_eq!(lines.map(|line| report(line, saved)["population"].clone()), [110, 116, 110]);
    assert_eq!(report("identify --random 0.01 --seed 1", "")["board"], "infinite");
}

#[test]
fn each_line_of_a_database_is_identified_in_its_own_rule() {
    let ships = "# Two ships\n5, B36/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, b2o$o2bo!\n";
    let census = "\"apgcode\",\"occurrences\"\n\"xq4_153\",\"9\"\n\"xp2_7\",\"4\"\n";
    let rules_and_periods = |input: &str| {
        let answers = text("identify - --json", input);
        let reports = answers.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        Value::from_iter(reports.map(|report| json!([report["rule"], report["period"]])))
    };
    assert_eq!(rules_and_periods(ships), json!([["B36/S23", 4], ["B2/S", 1]]));
    assert_eq!(rules_and_periods(census), json!([["B3/S23", 4], ["B3/S23", 2]]));
}

#[test]
fn a_search_is_the_same_on_any_number_of_threads() {
    let search = |options: &str| report(&format!("search --soups 60 {options}"), "");
    assert_eq!(search("--seed 7 --threads 1"), search("--seed 7 --threads 4"));
    assert_ne!(search("--seed 7")["census"], search("--seed 8")["census"]);
}

#[test]
fn a_listed_soup_can_be_had_as_text_or_as_a_file() {
    let plan = "search --seed 3 --size 11 --density 0.4 --symmetry c2 --rule B38/S23";
    let found = report(&format!("{plan} --soups 20"), "");
    let longest = &found["longest_lived"][0];
    let rarest = &found["rarest"][0];
    let soup = text(&format!("{plan} --soup {}", longest["soup"]), "");
    assert_eq!(report("identify -", &soup)["lifespan"], longest["lifespan"]);

    let folder = tempfile::tempdir().unwrap();
    let mut save = assert_cmd::Command::from_std(program::egalife());
    save.current_dir(&folder)
        .args(format!("{plan} --soup {} -o soup.rle", rarest["soup"]).split(' '))
        .assert()
        .success();
    let census = &report("identify -", &std::fs::read_to_string(folder.path().join("soup.rle")).unwrap())["census"];
    assert!(census.as_array().unwrap().iter().any(|row| row["apgcode"] == rarest["apgcode"]));
}

#[test]
fn a_search_that_cannot_work_says_why() {
    let mistakes = [
        ("--rule B03/S23", "B0"),
        ("--rule R1,C2,S3-5,B4,NL", "triangles"),
        ("--size 0", "side"),
        ("--density 2", "0 to 1"),
    ];
    for (options, reason) in mistakes {
        let output = egalife(&format!("search {options}"), "");
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{options}");
    }
}

#[test]
fn identify_takes_many_patterns_and_goes_on_after_a_bad_one() {
    let names = |output: &[u8]| {
        let rows = serde_json::Deserializer::from_slice(output).into_iter::<Value>();
        Vec::from_iter(rows.map(|row| row.unwrap()["name"].as_str().unwrap_or("none").to_string()))
    };
    let stream = "x = 2, y = 2\n2o$2o!\n#C next\nx = 3, y = 1\n3o!\nx = 3, y = 3\nbo$2bo$3o!\n";
    assert_eq!(names(&egalife("identify - --json", stream).stdout), ["block", "blinker", "glider"]);
    assert_eq!(names(&egalife("identify - --json", "xs4_33\nxq4_153\n").stdout), ["block", "glider"]);
    let output = egalife("identify xs6_696 missing.rle toad --json", "");
    assert_eq!(
        (output.status.code(), names(&output.stdout)),
        (Some(1), ["beehive", "none", "toad"].map(String::from).into())
    );
}

#[test]
fn run_writes_a_pattern_or_a_table_to_standard_output() {
    assert_eq!(report("identify -", &text("run r-pentomino -g 500 -o -", ""))["lifespan"], 1103);
    let table = text("run blinker -g 2 --csv -", "");
    assert_eq!(
        Vec::from_iter(table.lines().map(|line| line.split(',').nth(1).unwrap())),
        ["population", "3", "3", "3"]
    );
}

#[test]
fn searches_add_up_unless_they_overlap_or_differ() {
    let folder = tempfile::tempdir().unwrap();
    let searches = [("a", "--seed 1"), ("b", "--seed 2"), ("a2", "--seed 1"), ("thin", "--seed 3 --density 0.3")].map(
        |(name, options)| {
            let found = report(&format!("search --soups 30 {options}"), "");
            std::fs::write(folder.path().join(name), found.to_string()).unwrap();
            found
        },
    );
    let merge = |other: &str| {
        assert_cmd::Command::from_std(program::egalife())
            .current_dir(&folder)
            .args(["search", "--json", "--merge", "a", other])
            .output()
            .unwrap()
    };
    let both: Value = serde_json::from_slice(&merge("b").stdout).unwrap();
    let count = |found: &Value, code: &Value| {
        found["census"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["apgcode"] == *code)
            .map_or(0, |row| row["count"].as_u64().unwrap())
    };
    assert_eq!(both["soups"], 60);
    for row in searches[..2].iter().flat_map(|found| found["census"].as_array().unwrap()) {
        assert_eq!(
            count(&both, &row["apgcode"]),
            count(&searches[0], &row["apgcode"]) + count(&searches[1], &row["apgcode"])
        );
    }
    for (other, reason) in [("a2", "in a search before it"), ("thin", "its density is 0.3")] {
        assert!(String::from_utf8_lossy(&merge(other).stderr).contains(reason), "{other}");
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn a_gun_that_fires_more_often_than_it_repeats_says_both() {
    let report = text("identify /usr/share/golly/Patterns/Life/Guns/vacuum-cleaner.rle", "");
    assert!(report.starts_with("Gun, period 138") && report.contains("2 gliders every 46 generations"), "{report}");
}
