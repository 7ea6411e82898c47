//! Random rules in every notation, on random boards, run by the binary and by Golly's `bgolly`.

mod program;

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

fn generations_rules() -> impl Strategy<Value = String> {
    let halves = prop_oneof![
        (digits(8), digits(8), Just("")),
        (digits(6), digits(6), Just("H")),
        (digits(4), digits(4), Just("V")),
        (digits_with_letters(), digits_with_letters(), Just("")),
    ];
    (halves, 4..40).prop_map(|((birth, survival, suffix), states)| {
        format!("{survival}/{}/{states}{suffix}", birth.trim_start_matches('0'))
    })
}

fn range_rules() -> impl Strategy<Value = String> {
    (2..6u32, "[01]", "[MNC]", 4..9, vec(0.0..0.5, 4)).prop_map(
        |(range, middle, shape, states, shares): (_, _, _, _, Vec<f64>)| {
            let count = |share: f64| 1 + (share * f64::from(2 * range * (range + 1) - 2)) as u32;
            let stretch = |first: f64, more: f64| format!("{}..{}", count(first), count(first + more));
            format!(
                "R{range},C{states},M{middle},S{},B{},N{shape}",
                stretch(shares[0], shares[1]),
                stretch(shares[2], shares[3])
            )
        },
    )
}

/// The text of a rule file with four states.
fn tables() -> impl Strategy<Value = String> {
    let layouts = [
        ("vonNeumann", 5, &["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"][..]),
        ("Moore", 9, &["rotate4", "rotate8", "rotate4reflect", "rotate8reflect", "reflect_horizontal", "permute"]),
        ("hexagonal", 7, &["rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"]),
        ("oneDimensional", 3, &["none", "reflect", "permute"]),
    ];
    select(layouts.to_vec()).prop_flat_map(|(neighbourhood, cells, symmetries)| {
        let line = (vec("[001-3a-f]", cells), "[0-3]", any::<bool>()).prop_map(|(inputs, result, copies)| {
            format!("{},{}", inputs.join(","), if copies { &inputs[1] } else { &result })
        });
        (select(symmetries), vec(line, 1..12)).prop_map(move |(symmetry, lines)| {
            let variables = "var a={3,1}\nvar b={0,1,2,3}\nvar c={b}\nvar d={b}\nvar e={2,0}\nvar f={0,a}";
            let head = format!(
                "@RULE Random\n@TABLE\nn_states:4\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n{variables}"
            );
            format!("{head}\n{}0\n{}\n", "0,".repeat(cells), lines.join("\n"))
        })
    })
}

/// A rule with its board, the algorithm of bgolly's that runs it, and a rule file to lay beside the pattern.
fn rules_with_states() -> impl Strategy<Value = (String, &'static str, String)> {
    let known = select(&["LifeHistory", "WireWorld", "Langtons-Ant", "Langtons-Loops"][..]);
    prop_oneof![
        (generations_rules(), boards()).prop_map(|(rule, board)| (rule + &board, "Generations", String::new())),
        (range_rules(), "(:[PT][2-5][0-9],[2-5][0-9])?").prop_map(|(rule, board)| (
            rule + &board,
            "Larger than Life",
            String::new()
        )),
        (tables(), boards()).prop_map(|(table, board)| (format!("Random{board}"), "RuleLoader", table)),
        (known, boards()).prop_map(|(rule, board)| (format!("{rule}{board}"), "RuleLoader", String::new())),
    ]
}

/// The rows of an RLE file, which are the same for the same shape.
fn shape(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().take_while(|line| !line.starts_with('@')).filter(|line| !line.starts_with(['#', 'x'])).collect()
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
            let mut egalife = program::egalife();
            egalife.args(["run", "-g", &generations, "--engine", engine]);
            prop_assert_eq!(&run(&mut egalife, &input, &ours), &expected, "with {}", engine);
        }
    }

    #[test]
    #[ignore = "needs bgolly"]
    fn rules_with_many_states_agree_with_bgolly(
        (rule, algorithm, table) in rules_with_states(),
        rows in vec("[..AABC]{12}", 12),
        generations in 1..40u32,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let [input, theirs, ours, tree] = ["soup.rle", "golly.rle", "egalife.rle", "egalife.mc"].map(|name| folder.path().join(name));
        fs::write(folder.path().join("Random.rule"), &table).unwrap();
        fs::write(&input, format!("#CXRLE Pos=-6,-6\nx = 12, y = 12, rule = {rule}\n{}!\n", rows.join("$\n"))).unwrap();
        let rules = if table.is_empty() { "/usr/share/golly/Rules/".into() } else { format!("{}/", folder.path().display()) };
        let golly = |generations: &str, input: &Path| {
            run(Command::new("bgolly").args(["-q", "-q", "-a", algorithm, "-s", &rules, "-m", generations, "-i", "1"]), input, &theirs)
        };
        let generations = generations.to_string();
        let is_range = algorithm == "Larger than Life";
        let egalife = |engine: &str, output: &Path| {
            run(program::egalife().args(["run", "-g", &generations, "--engine", engine]), &input, output)
        };
        let expected = golly(&generations, &input);
        for engine in ["auto", "bytes"].into_iter().chain((!is_range && !rule.contains(':')).then_some("hashlife")) {
            prop_assert_eq!(&egalife(engine, &ours), &expected, "with {}", engine);
        }
        prop_assert_eq!(&golly(&generations, &ours), &expected, "Golly reads our RLE");
        if !is_range {
            egalife("auto", &tree);
            prop_assert_eq!(&golly(&generations, &tree), &expected, "Golly reads our macrocell");
        }
    }
}
