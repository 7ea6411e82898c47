//! What the command line does to the user's files: its inputs, its outputs and the rule files beside them.

mod program;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const SEED: &str = "x = 1, y = 1, rule = Spread\nA!\n";
/// The four cells beside a cell in state 1 are born in state 2.
const SPREAD: &str = "@RULE Spread\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010002\n";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        fs::create_dir(folder.path("sub")).unwrap();
        for (name, text) in files {
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = program::egalife();
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    /// All that a command prints, which must succeed.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        let words = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(output.status.success(), "{line}: {words}");
        words
    }

    /// Checks that the command fails for this reason, and changes no file.
    #[track_caller]
    fn assert_refuses(&self, mut command: Command, reason: &str) {
        let before = contents(self.0.path());
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains(reason), "{command:?}: {message}");
        assert!(contents(self.0.path()) == before, "{command:?}");
    }
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
}

#[test]
fn no_output_destroys_an_input_or_another_output() {
    let two = GLIDER.repeat(2);
    let described = "#Life 1.05\n#D Mine\n#P 0 0\n***\n";
    let folder = Folder::with(&[("g.rle", GLIDER), ("two.rle", &two), ("old.lif", described), ("g.csv", "1,0\n2,1\n")]);
    fs::write(folder.path("seed.rle"), SEED).unwrap();
    fs::write(folder.path("Spread.rule"), SPREAD).unwrap();
    fs::hard_link(folder.path("g.rle"), folder.path("hard.rle")).unwrap();
    folder.run("export g.rle -o save.png");
    folder.run("export g.rle --no-pattern -o plain.png");
    folder.run("export g.rle -o f-7.png");
    let refusals = [
        ("run two.rle -o two.rle", "would lose its other patterns"),
        ("run two.rle -o sub/../two.rle", "would lose its other patterns"),
        ("run old.lif -o old.lif", "would lose its name and comments"),
        ("run g.rle --board 2x2 -o g.rle", "did not fit the board"),
        ("run g.rle --csv g.rle", "it is the input"),
        ("run g.rle --csv hard.rle", "it is the input"),
        ("run g.rle -o new.rle --csv new.rle", "two outputs"),
        ("run g.rle -o new.rle --csv ./sub/../new.rle", "two outputs"),
        ("run glider -o two.rle --csv ./two.rle", "two outputs"),
        ("run seed.rle --csv Spread.rule", "rule file"),
        ("export save.png -g 9 --graph -o save.png", "it is the input"),
        ("export glider -g 9 --graph --compare g.csv -o g.csv", "it is the input"),
        ("export save.png --no-pattern -o save.png", "it is the input"),
        ("export save.png --area 0,0,2,2 -o save.png", "it is the input"),
        ("export save.png --strip 3 -o save.png", "it is the input"),
        ("export plain.png -o plain.png", "would lose the picture"),
        ("export f-7.png --frames 9 -o f-%d.png", "it is the input"),
    ];
    for (line, reason) in refusals {
        folder.assert_refuses(folder.command(line), reason);
    }
    let mut redirected = folder.command("run - -o two.rle");
    redirected.stdin(File::open(folder.path("two.rle")).unwrap());
    folder.assert_refuses(redirected, "would lose its other patterns");
}

#[cfg(unix)]
#[test]
fn the_guard_follows_links_even_to_a_file_that_is_not_there_yet() {
    let folder = Folder::with(&[("g.rle", GLIDER)]);
    for (target, link) in [("g.rle", "link.csv"), ("new.rle", "ahead.csv"), (".", "here")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    folder.assert_refuses(folder.command("run g.rle --csv link.csv"), "it is the input");
    folder.assert_refuses(folder.command("run g.rle -o new.rle --csv ahead.csv"), "two outputs");
    folder.assert_refuses(folder.command("run g.rle -o new.rle --csv here/new.rle"), "two outputs");
}

#[test]
fn a_file_is_advanced_in_place_where_nothing_else_is_lost() {
    let folder = Folder::with(&[("g.rle", GLIDER), ("g.cells", "!Name: Glider\n..O.\n...O\n.OOO\n")]);
    folder.run("export g.rle -o g.png");
    for line in ["run g.rle -g 4 -o g.rle", "export g.png -g 4 -o g.png", "run g.cells --rule B36/S23 -g 1 -o g.cells"]
    {
        folder.run(line);
    }
    for name in ["g.rle", "g.png"] {
        assert!(folder.run(&format!("run {name}")).starts_with("Generation 4: 5 cells in 3 x 3 at 1,1"), "{name}");
    }
    assert_eq!(folder.text("g.cells"), "!Name: Glider\nO.O\n.OO\n.O.\n");
}

#[test]
fn an_edit_of_a_rule_file_reaches_the_patterns_that_were_saved_beside_it() {
    let folder = Folder::with(&[("seed.rle", SEED), ("Spread.rule", SPREAD)]);
    for name in ["near.rle", "near.mc", "sub/far.rle"] {
        folder.run(&format!("run seed.rle -o {name}"));
    }
    assert!(folder.run("run sub/far.rle -g 1").starts_with("Generation 1: 5 cells"));
    fs::write(folder.path("Spread.rule"), SPREAD.replace("010002", "100000")).unwrap();
    for name in ["near.rle", "near.mc"] {
        assert!(folder.run(&format!("run {name} -g 1")).starts_with("Generation 1: 0 cells"), "{name}");
    }
}

#[test]
fn a_rule_in_the_users_folder_is_found_from_anywhere_and_one_under_an_option_is_not() {
    let folder = Folder::with(&[("seed.rle", SEED), ("sub/Spread.rule", SPREAD)]);
    assert!(folder.command("run seed.rle -o a.rle").env("EGALIFE_RULES", "sub").output().unwrap().status.success());
    folder.run("run seed.rle --rules sub -o b.rle");
    assert_eq!(["a.rle", "b.rle"].map(|name| folder.text(name).contains("@RULE")), [false, true]);
}

#[test]
fn a_copy_that_differs_from_the_rule_file_is_told_of_and_the_file_is_offered() {
    let edited = SPREAD.replace("010002", "100000");
    let folder = Folder::with(&[("post.rle", &format!("{SEED}{SPREAD}")), ("Spread.rule", &edited)]);
    let with_copy = folder.run("run post.rle -g 1");
    for words in ["differs from ./Spread.rule", "--rule Spread runs it with", "1: 5 cells"] {
        assert!(with_copy.replace('\\', "/").contains(words), "{with_copy}");
    }
    assert!(folder.run("run post.rle -g 1 --rule Spread").starts_with("Generation 1: 0 cells"));
}

#[test]
fn a_broken_rule_file_of_the_users_does_not_touch_the_library() {
    let folder = Folder::with(&[("sub/WireWorld.rule", "@RULE WireWorld\n")]);
    assert_eq!(folder.run("run wireworld-clock --rules sub"), folder.run("run wireworld-clock"));
}
