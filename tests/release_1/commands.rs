//! Scripts: subcommands, flags, JSON keys, pattern names and seeded soups.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{file, program};

/// What a command that must succeed prints.
fn output(folder: &Path, line: &str) -> String {
    let output = program::egalife().current_dir(folder).args(line.split(' ')).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn answer(line: &str) -> Value {
    serde_json::from_str(&output(Path::new("."), &format!("{line} --json"))).unwrap()
}

fn lines(name: &str) -> Vec<String> {
    fs::read_to_string(file(name)).unwrap().lines().map(String::from).collect()
}

/// Whether `new` says all that `old` did. Objects may gain keys, and lists rows.
fn covers(new: &Value, old: &Value) -> bool {
    // These hold words for people, or the engine that was chosen, so their text may change.
    const FREE_TEXT: [&str; 5] = ["engine", "summary", "description", "claim", "folder"];
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            let is_free = FREE_TEXT.contains(&key.as_str()) || key == "name" && old.is_null();
            new.get(key).is_some_and(|new| is_free || covers(new, old))
        }),
        (Value::Array(new), Value::Array(old)) => {
            let mut new = new.iter();
            old.iter().all(|old| new.any(|new| covers(new, old)))
        }
        _ => new == old,
    }
}

#[test]
fn json_answers_keep_their_keys_and_values() {
    for line in lines("answers.jsonl") {
        let stored: Value = serde_json::from_str(&line).unwrap();
        let new = answer(stored["command"].as_str().unwrap());
        assert!(covers(&new, &stored["answer"]), "{line}\nbecame {new}");
    }
}

#[test]
fn pattern_names_keep_their_patterns() {
    for line in lines("library.tsv") {
        let name = line.split('\t').next().unwrap();
        let world = answer(&format!("run {name}"));
        assert_eq!(format!("{name}\t{}\t{}", world["population"], world["rule"].as_str().unwrap()), line);
    }
}

#[test]
fn seeds_keep_their_soups() {
    let folder = tempfile::tempdir().unwrap();
    for line in lines("soups.tsv") {
        let (command, rle) = line.split_once('\t').unwrap();
        output(folder.path(), &format!("{command} -o soup.rle"));
        let stored = egalife::read(rle.replace('\t', "\n").as_bytes()).unwrap();
        assert_eq!(egalife::open(folder.path().join("soup.rle")).unwrap().world, stored.world, "{command}");
    }
}

#[test]
fn the_flags_without_json_still_work() {
    let folder = tempfile::tempdir().unwrap();
    for (line, made) in [
        ("run blinker -g 2 --show --output a.rle --csv a.csv", "a.csv"),
        ("export glider -g 3 --output a.png --cell 16 --margin 2 --grid --why --caption --no-pattern", "a.png"),
        ("export --random 0.3 --seed 1 --rule B3/S23 --board 9x9 --area -2,-2,4,4 -o b.png", "b.png"),
        ("export glider --window --theme white-on-black -o c.png", "c.png"),
        ("export glider --window=1 --theme black-on-white --generations 1 -o d.png", "d.png"),
        ("export glider --frames 2 --every 2 --rate 5 --theme amber -o a.gif", "a.gif"),
        ("export glider --fps 5 --theme green --engine bytes --threads 1 --memory 9M -o b.gif", "b.gif"),
        ("export glider --frames 2 --theme ega -o f/%04d.png", "f/0001.png"),
        ("search --soup 1 --output soup.mc", "soup.mc"),
    ] {
        output(folder.path(), line);
        assert!(folder.path().join(made).is_file(), "{line}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "generation,population\n0,3\n1,3\n2,3\n");
    for line in ["man", "completions bash", "--version"] {
        assert!(output(folder.path(), line).contains("egalife"), "{line}");
    }
    // With --help last, the window's flags are checked without a display.
    let window =
        "--random 0.5 --seed 1 --rule Life --board 9x9 --scale 8 --play --engine tiles --threads 1 --memory 1G";
    assert!(output(folder.path(), &format!("{window} --help")).contains("Usage"));
}
