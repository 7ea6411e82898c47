//! Tables against a reading of them line by line, and the faults that a file can have.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::world::oracle::seeded;

fn tree(text: &str) -> &'static RuleTree {
    &RuleFile::parse("Test", text).unwrap().file().unwrap().tree
}

#[test]
fn a_set_may_end_in_the_wrong_bracket() {
    let closed_by = |bracket: char| tree(&format!("{HEAD}symmetries:none\nvar a={{1,2{bracket}\n0,a,0,0,0,2"));
    assert!(closed_by(']') == closed_by('}') && closed_by(')') == closed_by('}'));
    assert_eq!(closed_by(']').follow(|place| if place == layout::N { 2 } else { 0 }), 2);
}

const HEAD: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\n";

/// The states of the items that the random tables use. The last three are variables.
const ITEMS: [(&str, &[State]); 6] =
    [("0", &[0]), ("1", &[1]), ("2", &[2]), ("a", &[2, 1]), ("b", &[0, 1, 2]), ("c", &[0, 2])];

/// The result of a line for the centre and the ring in one of these orders. Later names change most slowly.
fn naive_result(line: &[usize], orders: &[[usize; 4]], cells: [State; 5]) -> Option<State> {
    let is_bound = |item: usize| line.iter().filter(|&&other| other == item).count() > 1;
    let choices = ITEMS[5]
        .1
        .iter()
        .flat_map(|&c| ITEMS[4].1.iter().flat_map(move |&b| ITEMS[3].1.iter().map(move |&a| [0, 1, 2, a, b, c])));
    choices.into_iter().find_map(|value| {
        let fits = |item: usize, state: State| {
            if is_bound(item) { value[item] == state } else { ITEMS[item].1.contains(&state) }
        };
        let ring_fits = |order: &[usize; 4]| (0..4).all(|place| fits(line[1 + order[place]], cells[1 + place]));
        (fits(line[0], cells[0]) && orders.iter().any(ring_fits)).then_some(value[line[5]])
    })
}

fn orders(symmetry: &str) -> Vec<[usize; 4]> {
    let all = (0..256usize)
        .map(|n| [n % 4, n / 4 % 4, n / 16 % 4, n / 64])
        .filter(|order| (0..4).all(|item| order.contains(&item)));
    let turns =
        |order: &[usize; 4], step: usize| (0..4).all(|place| order[(place + 1) % 4] == (order[place] + step) % 4);
    let is_allowed = |order: &[usize; 4]| match symmetry {
        "none" => *order == [0, 1, 2, 3],
        "reflect_horizontal" => [[0, 1, 2, 3], [0, 3, 2, 1]].contains(order),
        "rotate4" => turns(order, 1),
        "rotate4reflect" => turns(order, 1) || turns(order, 3),
        _ => true,
    };
    all.filter(is_allowed).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_compiled_table_gives_the_first_line_that_matches(
        symmetry in prop::sample::select(&["none", "reflect_horizontal", "rotate4", "rotate4reflect", "permute"]),
        mut lines in vec(vec(0..6usize, 6), 1..8),
    ) {
        lines.retain(|line| line[5] < 3 || line[..5].contains(&line[5]));
        lines.insert(0, vec![0; 6]);
        let spelled = Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.iter().map(|&item| ITEMS[item].0)).join(",")));
        let tree = tree(&format!("{HEAD}symmetries:{symmetry}\nvar a={{2,1}}\nvar b={{0,1,2}}\nvar c={{0,2}}\n{}", spelled.join("\n")));
        let orders = orders(symmetry);
        for cells in (0..243).map(|n: u8| [1, 3, 9, 27, 81].map(|digit| n / digit % 3)) {
            let expected = lines.iter().find_map(|line| naive_result(line, &orders, cells)).unwrap_or(cells[0]);
            let [centre, n, e, s, w] = cells;
            prop_assert_eq!(tree.follow(|place| [0, n, 0, w, centre, e, 0, s, 0][place]), expected);
        }
    }

    #[test]
    fn the_built_in_tables_follow_their_definitions(cells in prop::array::uniform9(prop_oneof![Just(0u8), 0..5u8])) {
        let next = |name: &str, cells: [State; 9]| RuleFile::built_in(name).unwrap().file().unwrap().tree.follow(|place| cells[place]);
        let count = |cells: [State; 9], state: State| (0..9).filter(|&place| place != 4 && cells[place] == state).count();
        let wires = cells.map(|state| state % 4);
        let wire = if (1..=2).contains(&count(wires, 1)) { 1 } else { 3 };
        prop_assert_eq!(next("WireWorld", wires), [0, 2, 3, wire][usize::from(wires[4])]);
        for (name, cells) in [("QuadLife", cells), ("Immigration", cells.map(|state| state.min(2)))] {
            let with = |parents: usize| (1..=4).find(|&colour| count(cells, colour) == parents);
            let expected = match (cells[4], 8 - count(cells, 0)) {
                (0, 3) => with(3).or(with(2)).or(with(0)).unwrap(),
                (own, 2 | 3) => own,
                _ => 0,
            };
            prop_assert_eq!(next(name, cells), expected);
        }
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let table = |rest: &str| format!("{HEAD}symmetries:none\n{rest}");
    let faults = [
        (table("0,1,0,0,0,3"), "line 5: the rule has no state 3"),
        (table("\n0,1,0,x,0,1"), "line 6: \"x\" is neither a state nor a variable"),
        (table("0,1,0,1"), "line 5: a transition needs 6 items, and this has 4"),
        (table("{1,2},0,0,0,0,1"), "line 5: a set of states needs a var line of its own"),
        (table("var a={1,2}\n1,0,0,0,0,a"), "line 6: the result"),
        (table("000001"), "empty space gives birth"),
        (format!("{HEAD}symmetries:rotate8"), "line 4: this neighborhood has no symmetry"),
        (format!("{HEAD}0,1,0,0,0,1"), "line 4: a table starts with"),
        ("@RULE Test\n@COLORS".into(), "neither a @TABLE nor a @TREE"),
        ("num_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n3 0 0".into(), "line 5: 0 is no earlier node"),
    ];
    for (text, words) in faults {
        let message = RuleFile::parse("Test", &text).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_table_that_would_compile_too_large_is_refused() {
    let all = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let text = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={{{all}}}\nvar b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,b,c,d,a,b,c,d,2"
    );
    assert!(RuleFile::parse("Test", &text).unwrap_err().contains("line 8: the table is too large"));
}

#[test]
fn colours_names_and_calm_states_are_read() {
    let text =
        format!("{HEAD}symmetries:none\n210001\n@NAMES\n2 odd one\n@COLORS\n0 0 255 255 0 0 a gradient\n1 9 8 7 # own");
    let rule = RuleFile::parse("Test", &text).unwrap();
    assert_eq!([1, 2].map(|state| rule.colour(state)), [Some([9, 8, 7]), Some([255, 0, 0])]);
    assert_eq!([1, 2].map(|state| rule.state_name(state)), ["state 1", "odd one"]);
    assert_eq!(RuleFile::parse("Test", &rule.file().unwrap().text), Ok(rule));
    assert_eq!(RuleFile::built_in("wireworld").unwrap().file().unwrap().tree.restless()[..4], [0, 1, 1, 0]);
}
