//! `egalife run` and `egalife list`, as a script sees them.

mod program;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

struct Answer {
    code: i32,
    out: String,
    err: String,
}

/// Runs a command line in a folder, with no display and a glider on standard input.
fn egalife_in(folder: &Path, line: &str) -> Answer {
    let mut command = assert_cmd::Command::from_std(program::egalife());
    command.current_dir(folder).args(line.split(' ')).write_stdin(GLIDER);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Answer { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn egalife(line: &str) -> Answer {
    egalife_in(tempfile::tempdir().unwrap().path(), line)
}

fn report_in(folder: &Path, line: &str) -> Value {
    let answer = egalife_in(folder, &format!("run {line} --json"));
    assert_eq!(answer.code, 0, "{line}: {}", answer.err);
    serde_json::from_str(&answer.out).unwrap()
}

fn report(line: &str) -> Value {
    report_in(tempfile::tempdir().unwrap().path(), line)
}

#[test]
fn the_classics_reach_their_published_figures() {
    assert_eq!(report("r-pentomino -g 1103")["population"], 116);
    assert_eq!(report("diehard -g 129")["population"], 2);
    assert_eq!(report("diehard -g 130")["bounds"], Value::Null);
}

#[test]
fn the_report_is_one_object() {
    let bounds = json!({"x": 25, "y": 25, "width": 3, "height": 3});
    let expected = json!({
        "generation": 100, "population": 5, "bounds": bounds, "rule": "B3/S23", "board": "infinite", "engine": "bytes",
    });
    assert_eq!(report("- -g 1e2 --engine bytes --threads 1 --memory 10M"), expected);
}

#[test]
fn show_prints_each_generation() {
    let frames = "Generation 0: 5 cells in 3 x 3 at 0,0; rule B3/S23, board infinite\n.O.\n..O\nOOO\n\n\
                  Generation 1: 5 cells in 3 x 3 at 0,1; rule B3/S23, board infinite\nO.O\n.OO\n.O.\n";
    assert_eq!(egalife("run - -g 1 --show").out, frames);
    assert!(egalife("run - --show --board 5x3").out.ends_with("\n..O..\n...O.\n.OOO.\n"));
}

#[test]
fn a_board_keeps_centres_or_crops_the_pattern() {
    assert_eq!(report("- --board 6x6")["bounds"]["x"], 0);
    assert_eq!(report("- --board 4x4")["bounds"]["x"], -1);
    assert!(egalife("run - --board 1x3").err.contains("dropped 3 cells"));
    assert!(egalife("run - --board 10x10 -g 40").err.contains("dead edge"));
    let torus = report("- --rule HighLife:T8,8 -g 2^5");
    assert_eq!(
        [&torus["rule"], &torus["board"], &torus["bounds"]["x"]],
        [&json!("B36/S23"), &json!("torus:8x8"), &json!(0)]
    );
}

#[test]
fn a_seed_gives_the_same_soup_again() {
    let soup = |options: &str| egalife(format!("run --random 0.5 --board 30x20 --show {options}").trim_end());
    let first = soup("");
    let seed = first.err.split(' ').nth(2).unwrap();
    assert_eq!(soup(&format!("--seed {seed}")).out, first.out);
    assert_ne!(soup("--seed 1").out, soup("--seed 2").out);
    assert_eq!(report("--random 1 --seed 1")["population"], 400 * 400);
}

#[test]
fn a_run_goes_on_from_its_saved_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["half.rle", "half.mc.gz", "half.7"] {
        report_in(folder.path(), &format!("acorn --board klein:60x50 --rule B36/S23 -g 75 -o {name}"));
        let whole = report("acorn --board klein:60x50 --rule B36/S23 -g 150");
        assert_eq!(report_in(folder.path(), &format!("{name} -g 75")), whole);
    }
    assert!(
        egalife_in(folder.path(), "run half.rle -o half.lif").err.contains("cannot hold the rule, board, generation")
    );
}

#[test]
fn marks_stay_unless_they_are_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let post = "x = 6, y = 1, rule = LifeHistory\nABCDEF!\n";
    fs::write(folder.path().join("post.rle"), post).unwrap();
    for options in ["-o post.rle", "--marks", "--marks=keep"] {
        let kept = report_in(folder.path(), &format!("post.rle {options}"));
        assert_eq!((&kept["rule"], &kept["population"]), (&json!("LifeHistory"), &json!(6)), "{options}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("post.rle")).unwrap(), post);
    assert!(egalife_in(folder.path(), "identify post.rle --json").out.contains("\"rule\":\"LifeHistory\""));
    let dropped = egalife_in(folder.path(), "run post.rle --marks=drop --show");
    assert!(dropped.out.ends_with("rule B3/S23, board infinite\nO.O.O\n") && dropped.err.contains("walls"));
    assert_eq!(egalife("search --soups 3 --rule LifeHistory").out, egalife("search --soups 3").out);
}

#[test]
fn the_cells_of_a_picture_are_measured() {
    let folder = tempfile::tempdir().unwrap();
    egalife_in(folder.path(), "export glider --cell 8 --theme black-on-white --no-pattern -o a.png");
    let measured = egalife_in(folder.path(), "run a.png");
    assert!(measured.out.contains(" 5 cells in 3 x 3") && measured.err.contains("--pixels 1"), "{}", measured.out);
    assert!(report_in(folder.path(), "a.png --pixels 1")["population"].as_u64() > Some(200));
}

#[test]
fn a_file_comes_before_the_library() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider"), "OO").unwrap();
    fs::create_dir(folder.path().join("block")).unwrap();
    assert_eq!(["glider", "block"].map(|name| report_in(folder.path(), name)["population"].clone()), [2, 4]);
}

#[test]
fn a_failure_is_one_line_and_exit_1() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.rle"), "x = 1, y = 1\no?!").unwrap();
    let failures = [
        ("run bad.rle", "bad.rle: line 2: '?'"),
        ("run gilder", "did you mean glider"),
        ("run no/such.rle", "no/such.rle: No such file"),
        ("run acorn -g 1e15 -o out.png", "must end in"),
        ("run acorn -g 2e18", "10^18"),
        ("run --random 0.5 --seed 1 --board 100000x100000", "too large"),
        ("list qqqq", "no built-in pattern"),
    ];
    for (line, mention) in failures {
        let Answer { code, out, err } = egalife_in(folder.path(), line);
        assert!(code == 1 && out.is_empty() && err.lines().count() == 1 && err.contains(mention), "{line}: {err}");
    }
}

#[test]
fn bad_usage_is_exit_2() {
    let mistakes = [
        ("run", "PATTERN"),
        ("run glider --rule B9/S", "only 8 neighbours"),
        ("run glider --board 0x0", "from 1 to"),
        ("run glider -g ten", "whole number"),
        ("run glider --random 0.5", "cannot be used"),
        ("run glider --seed 1", "--seed"),
        ("run --random 50", "from 0 to 1"),
    ];
    for (line, mention) in mistakes {
        let Answer { code, err, .. } = egalife(line);
        assert!(code == 2 && err.contains(mention), "{line}: {err}");
    }
}

#[test]
fn list_shows_the_library_by_folder() {
    let all = egalife("list").out;
    assert!(all.starts_with("Still lifes\n") && all.lines().count() > 100);
    assert!(egalife("list gosper-glider").out.ends_with("Guns\n  gosper-glider-gun  Gun, period 30\n"));
    let found: Value = serde_json::from_str(&egalife("list gosper-glider --json").out).unwrap();
    assert_eq!(found["patterns"][0]["author"], "Bill Gosper, 1970");
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// Checks that a run of the pattern left just its last generation and its rows, and that `message` names them.
fn assert_kept(folder: &Path, pattern: &str, message: &str) {
    let names = names_in(folder);
    let [cells, rows] = &names[..] else { panic!("{names:?}: {message}") };
    let generation = report_in(folder, cells)["generation"].clone();
    assert_eq!([cells, rows], [&format!("a.partial-{generation}.rle.gz"), &format!("b.partial-{generation}.csv")]);
    assert!(message.ends_with(&format!("; kept as {cells} and {rows}\n")), "{message}");
    report_in(folder, &format!("{pattern} -g {generation} -o whole.rle.gz --csv whole.csv"));
    let read = |name: &str| fs::read(folder.join(name)).unwrap();
    assert!(read(cells) == read("whole.rle.gz") && read(rows) == read("whole.csv"));
}

#[test]
fn a_run_that_fills_its_memory_keeps_what_it_has() {
    for options in ["", " --show", " --engine bytes"] {
        let folder = tempfile::tempdir().unwrap();
        let line = format!("run seeds-explosion -g 1e5 --memory 40K -o a.rle.gz --csv b.csv{options}");
        let Answer { code, err, .. } = egalife_in(folder.path(), &line);
        assert!(code == 1 && err.contains("memory limit"), "{err}");
        assert_kept(folder.path(), "seeds-explosion", &err);
    }
}

#[test]
fn an_unwritable_output_is_found_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.rle")).unwrap();
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    // Each of these runs would fail in another way, had it begun.
    let outputs = ["-o folder.rle", "-o file/a.rle", "--csv folder.rle", "--csv gone/a.csv"].map(|to| ("run", to));
    let pictures = ["-o folder.png", "-o gone/a.gif", "-o file/new/%d.png"].map(|to| ("export", to));
    for (command, output) in outputs.into_iter().chain(pictures) {
        let answer = egalife_in(folder.path(), &format!("{command} seeds-explosion -g 1e5 --memory 40K {output}"));
        assert!(answer.code == 1 && answer.err.starts_with("egalife: cannot write"), "{output}: {}", answer.err);
    }
    assert_eq!(names_in(folder.path()), ["file", "folder.png", "folder.rle"]);
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Read;
    use std::process::{Child, Stdio};

    use super::*;

    /// Starts a command line in a folder, under `launcher`, and waits for the first byte that it prints.
    fn started(launcher: &str, folder: &Path, line: &str) -> Child {
        let mut command = Command::new(launcher);
        command.env("EGALIFE_RULES", "").arg(env!("CARGO_BIN_EXE_egalife")).args(line.split(' ')).current_dir(folder);
        let mut child = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        child
    }

    /// Signals a command that a full pipe holds up, and waits until each of its threads has dealt with that and sleeps.
    fn signal(child: &Child, name: &str) {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap().success());
        for thread in fs::read_dir(format!("/proc/{}/task", child.id())).unwrap() {
            let status = thread.unwrap().path().join("status");
            while fs::read_to_string(&status).is_ok_and(|text| text.contains("(running)") || text.contains("(disk")) {
                std::thread::yield_now();
            }
        }
    }

    /// Closes the pipe after the first byte. The result is the exit code and standard error.
    fn cut_short(folder: &Path, line: &str) -> (Option<i32>, Vec<u8>) {
        let mut child = started("env", folder, line);
        child.stdout.take();
        child.wait_with_output().map(|output| (output.status.code(), output.stderr)).unwrap()
    }

    #[test]
    fn a_closed_pipe_ends_the_run_quietly() {
        assert_eq!(cut_short(Path::new("."), "run blinker --show -g 1e15"), (Some(0), Vec::new()));
    }

    #[test]
    fn a_closed_pipe_does_not_cost_the_files() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(cut_short(folder.path(), "run glider -g 1e5 --show -o a.rle --csv a.csv"), (Some(0), Vec::new()));
        assert_eq!(report_in(folder.path(), "a.rle")["bounds"], report("glider -g 1e5")["bounds"]);
        let rows: String = (0..=100_000).map(|generation| format!("{generation},5\n")).collect();
        assert!(fs::read_to_string(folder.path().join("a.csv")).unwrap() == format!("generation,population\n{rows}"));
    }

    #[test]
    fn ctrl_c_keeps_what_a_run_has() {
        let folder = tempfile::tempdir().unwrap();
        // The run cannot end before the signal, because it fills the pipe and nobody reads that yet.
        let child = started("env", folder.path(), "run gosper-glider-gun -g 1e6 --show -o a.rle.gz --csv b.csv");
        signal(&child, "INT");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_kept(folder.path(), "gosper-glider-gun", &String::from_utf8(output.stderr).unwrap());
    }

    #[test]
    fn ctrl_c_before_the_cells_are_saved_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        // The rows are saved first and fill the pipe, which holds the command between its run and its last save.
        let child = started("env", folder.path(), "run blinker -g 1e6 --csv /dev/stdout -o a.rle");
        signal(&child, "INT");
        let output = child.wait_with_output().unwrap();
        assert!(output.stdout.ends_with(b"\n1000000,3\n"));
        assert_eq!((output.status.code(), names_in(folder.path())), (Some(1), Vec::new()));
    }

    #[test]
    fn a_hang_up_spares_a_run_under_nohup() {
        let folder = tempfile::tempdir().unwrap();
        let child = started("nohup", folder.path(), "run blinker -g 1e6 --csv /dev/stdout -o a.rle");
        signal(&child, "HUP");
        assert!(child.wait_with_output().unwrap().status.success());
        assert_eq!(names_in(folder.path()), ["a.rle"]);
    }

    #[test]
    fn a_stopped_run_sends_its_rows_down_a_pipe() {
        let Answer { code, out, .. } = egalife("run seeds-explosion -g 1e5 --memory 40K --csv /dev/stdout");
        assert!(code == 1 && out.starts_with("generation,population\n0,") && out.lines().count() > 10, "{out}");
    }

    #[test]
    fn a_file_that_needs_more_than_a_memory_cap_is_refused() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "4000o32$".repeat(15_000)).unwrap();
        for path in [file.path(), Path::new("/dev/zero")] {
            let script = "ulimit -v 200000; exec \"$0\" run \"$1\"";
            let output =
                Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_egalife")]).arg(path).output().unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("not enough memory"), "{path:?}");
            assert_eq!(output.status.code(), Some(1));
        }
    }
}

/// Golly reads each of our formats, and writes the cells back as RLE or macrocell.
#[test]
#[ignore = "needs bgolly"]
fn golly_opens_what_we_write() {
    let folder = tempfile::tempdir().unwrap();
    let cells = |name: &str| {
        let shown = egalife_in(folder.path(), &format!("run {name} --show")).out;
        shown.split_once('\n').unwrap().1.to_owned()
    };
    let long_words = format!("#N {}\n#C {}\n", "Жизнь ".repeat(3000), "o".repeat(30_000));
    report_in(folder.path(), "gosper-glider-gun -o gun.rle");
    let gun = folder.path().join("gun.rle");
    fs::write(&gun, long_words + &fs::read_to_string(&gun).unwrap()).unwrap();
    let cases = [
        ("a.rle", "B2-a/S12"),
        ("a.rle.gz", "MAPQAAAAA"),
        ("a.cells", "Life"),
        ("a.lif", "Life"),
        ("a.mc", "W22"),
        ("a.mc", "B2/S34H"),
        ("a.rle", "B0/S8"),
    ];
    for (name, rule) in cases {
        report_in(folder.path(), &format!("gun.rle --rule {rule} -o {name}"));
        report_in(folder.path(), &format!("gun.rle --rule {rule} -g 8 -o ours.rle"));
        let arguments = ["-q", "-q", "-a", "HashLife", "-m", "8", "-o", "theirs.mc", name];
        assert!(Command::new("bgolly").args(arguments).current_dir(&folder).output().unwrap().status.success());
        assert_eq!(cells("theirs.mc"), cells("ours.rle"), "{name}");
        let place = |name| report_in(folder.path(), name)["bounds"].clone();
        assert_eq!(place("theirs.mc"), place("ours.rle"), "{name}");
    }
}

#[test]
fn completions_and_the_manual_know_every_command() {
    for arguments in [&["completions", "bash"][..], &["man"]] {
        let output = program::egalife().args(arguments).output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(["identify", "soups", "caption"].iter().all(|word| text.contains(word)), "{arguments:?}");
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn spacefillers_in_a_crowd_move_to_hashlife() {
    let folder = Path::new("/usr/share/golly/Patterns/Life/Miscellaneous");
    let report = report_in(folder, "Cambrian-Explosion.rle -g 10000 --threads 2");
    assert_eq!((&report["population"], &report["engine"]), (&json!(12_850_137), &json!("hashlife")));
}
