//! Lines of sizes and counts above a pattern, as course programs have them.

use super::*;

#[test]
fn sizes_and_counts_are_a_header_above_any_pattern() {
    let bodies = [
        "-----\n--1--\n---1-\n-111-\n",
        ". . . . .\n. . 1 . .\n. . . 1 .\n. 1 1 1 .\n",
        ".....\n..*..\n...*.\n.***.\n",
        "-----\n--X--\n---X-\n-XXX-\n",
        "-----\n--+--\n---+-\n-+++-\n",
        ".....\n..#..\n...#.\n.###.\n",
        "00000\n00100\n00010\n01110\n",
        "0 0 0 0 0\n0 0 1 0 0\n0 0 0 1 0\n0 1 1 1 0\n",
        "0,0,0,0,0\n0,0,1,0,0\n0,0,0,1,0\n0,1,1,1,0\n",
    ];
    let headers = [
        "5 4",
        "4\n5",
        "4,5",
        "5x4",
        "4 5 100",
        "4 5\n10",
        "11\n4\n5",
        "4\n5\n\n1",
        "20 20",
        "rows 4\ncols 5",
        "rows=4, cols=5",
        "4 5 # rows, columns",
        "My glider\n4 5\n",
    ];
    for (header, body) in headers.iter().flat_map(|header| bodies.map(|body| (header, body))) {
        let file = opened(format!("{header}\n{body}"));
        assert_eq!(file.world.pattern, glider_at(1, 1), "{header:?} above {body:?}");
        assert!(file.notes.concat().contains("header of sizes"), "{header:?} above {body:?}");
        assert!(file.omitted.contains(&"its header of sizes and counts".into()));
    }
}

#[test]
fn counts_are_a_header_above_positions() {
    for header in ["5", "10\n10\n25\n5", "10 10\n5", "10 10 5", "10,10,25,5", "N = 5", "10 10\nx y"] {
        for body in ["2 1\n3 2\n1 3\n2 3\n3 3", "(2, 1)\n(3, 2)\n(1, 3)\n(2, 3)\n(3, 3)"] {
            assert_eq!(opened(format!("{header}\n{body}")).world.pattern, glider_at(1, 1), "{header:?}");
        }
    }
    assert_refused("2 1\n3\n1 3\n2 3\n3 3", "line 2");
}

#[test]
fn ones_and_zeros_are_a_header_only_if_they_give_the_size() {
    let square =
        |side: usize, dead: &str| format!("{side}\n{side}\n{}", format!("1{}\n", dead.repeat(side - 1)).repeat(side));
    assert_eq!(opened(square(10, "0")).world.pattern, Pattern::filled(Rect::new(0, 0, 1, 10)));
    assert_eq!(opened(square(11, "-")).world.pattern, Pattern::filled(Rect::new(0, 0, 1, 11)));
    assert_eq!(opened("2 2\n1 1\n1 1").world.pattern, picture("OO OO"));
    for boat in ["11\n101\n010", "3 3\n11\n101\n010", "11\n1-1\n-1"] {
        assert_eq!(opened(boat).world.pattern, picture("OO O.O .O"), "{boat:?}");
    }
}

#[test]
fn a_first_pair_that_may_be_a_size_is_a_cell_with_a_note() {
    let file = opened("12 16\n3 4\n4 5\n5 3\n5 4\n5 5");
    assert_eq!(file.world.pattern.population(), 6);
    assert!(file.notes.concat().contains("12 16, for a cell; if it is the board's size"));
    for list in ["3 4\n4 5\n5 3", "9 9\n-1 0\n0 0", "#Life 1.06\n9 9\n1 1", "x,y\n9,9\n1,1"] {
        assert!(!opened(list).notes.concat().contains("size"), "{list:?}");
    }
}

#[test]
fn a_reading_that_would_drop_more_than_it_uses_is_refused() {
    assert_refused("5 4\nDDDDD\nDDLDD\nDDDLD\nDLLLD", "line 3: cannot tell which cells are alive in \"DDLDD\"");
    assert_refused("5 4\n\n%%&%%\n%%%&%\n%&&&%", "line 3: cannot tell");
}

#[test]
fn a_size_may_stand_above_rows_that_all_start_with_a_hash() {
    for text in ["9 5\n     \n   # \n    #\n  ###\n", "3\n3\n #\n  #\n###"] {
        assert_eq!(opened(text).world.pattern.at_origin(), glider(), "{text:?}");
    }
}
