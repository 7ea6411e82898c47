//! Random rules in every notation, on random boards, run by the binary and by Golly's `bgolly`.

use std::fs;
use std::path::Path;
use std::process::Command;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

/// Hensel's letters, of which each number of neighbours uses the first few.
const LETTERS: &str = "ceaiknjqrytwz";
const LETTER_COUNTS: [usize; 9] = [0, 2, 6, 10, 13, 10, 6, 2, 0];

fn digits(most: u8) -> impl Strategy<Value = String> {
    subsequence((b'0'..=b'0' + most).map(char::from).collect::<Vec<_>>(), 0..=usize::from(most))
        .prop_map(String::from_iter)
}

fn digits_with_letters() -> impl Strategy<Value = String> {
    let conditions = (0..9).map(|count: usize| {
        let letters =
            subsequence(LETTERS.chars().take(LETTER_COUNTS[count]).collect::<Vec<_>>(), 0..=LETTER_COUNTS[count]);
        (0..4, letters.prop_map(String::from_iter)).prop_map(move |(form, letters)| match form {
            0 => format!("{count}{letters}"),
            1 if !letters.is_empty() => format!("{count}-{letters}"),
            _ => String::new(),
        })
    });
    conditions.collect::<Vec<_>>().prop_map(|conditions| conditions.concat())
}

fn rules() -> impl Strategy<Value = String> {
    let births_first = |(birth, survival)| format!("B{birth}/S{survival}");
    prop_oneof![
        Just("B3/S23".to_string()),
        (digits(8), digits(8)).prop_map(births_first),
        (digits(8), digits(8)).prop_map(|(birth, survival)| format!("{survival}/{birth}")),
        (digits(6), digits(6)).prop_map(move |halves| births_first(halves) + "H"),
        (digits(4), digits(4)).prop_map(move |halves| births_first(halves) + "V"),
        (digits_with_letters(), digits_with_letters()).prop_map(births_first),
        "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})[AQgw]",
        (0..128).prop_map(|half| format!("W{}", 2 * half)),
    ]
}

/// The suffix of a board that holds the soup.
fn boards() -> impl Strategy<Value = String> {
    let shapes = [
        "", ":Pw,h", ":P0,h", ":Pw,0", ":Tw,h", ":T0,h", ":Tw,0", ":Tw+s,h", ":Tw,h-s", ":Kw*,h", ":Kw,h*", ":Kw*+1,h",
        ":Kw,h*+1", ":Cw,h", ":Sw",
    ];
    let side = || prop_oneof![12..20u32, 20..110u32].prop_map(|side| side.to_string());
    (select(shapes.to_vec()), side(), side(), "[1-9]")
        .prop_map(|(shape, width, height, shift)| shape.replace('w', &width).replace('h', &height).replace('s', &shift))
}

/// The rows of an RLE file, which are the same for the same shape.
fn shape(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().filter(|line| !line.starts_with(['#', 'x'])).collect()
}

fn run(command: &mut Command, input: &Path, output: &Path) -> String {
    let result = command.arg("-o").args([output, input]).output().unwrap();
    assert!(result.status.success(), "{command:?}: {result:?}");
    shape(output)
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() })]

    #[test]
    #[ignore = "needs bgolly"]
    fn every_engine_agrees_with_bgolly(rule in rules(), board in boards(), rows in vec("[bo]{12}", 12), generations in 1..120u32) {
        let folder = tempfile::tempdir().unwrap();
        let [input, theirs, ours] = ["soup.rle", "golly.rle", "egalife.rle"].map(|name| folder.path().join(name));
        fs::write(&input, format!("#CXRLE Pos=-6,-6\nx = 12, y = 12, rule = {rule}{board}\n{}!\n", rows.join("$\n"))).unwrap();
        let generations = generations.to_string();
        let expected = run(Command::new("bgolly").args(["-q", "-q", "-m", &generations, "-i", "1"]), &input, &theirs);
        for engine in ["auto", "bytes", "tiles"].into_iter().chain(board.is_empty().then_some("hashlife")) {
            let mut egalife = Command::new(env!("CARGO_BIN_EXE_egalife"));
            egalife.args(["run", "-g", &generations, "--engine", engine]);
            prop_assert_eq!(&run(&mut egalife, &input, &ours), &expected, "with {}", engine);
        }
    }
}
