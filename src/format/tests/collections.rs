//! Collections that keep one pattern to a line.

use super::*;
use crate::world::oracle::rule;

#[test]
fn a_line_of_a_database_runs_in_its_own_rule() {
    let lines = [
        ("5, B36/S23, 1, 1, 4, bo$2bo$3o!", "HighLife"),
        ("5,B2n3/S23-q,-1,1,4,bo$2bo$3o!", "LeapLife"),
        ("5, R2,C2,S5-8,B6-7, 0, 0, 1, bo$2bo$3o!", "R2,C2,S5-8,B6-7"),
        ("5;\"R2,C2,S5-8,B6-7,NM\";0;0;1;\"bo$2bo$3o!\";", "R2,C2,S5-8,B6-7"),
        ("5\t345/2/4\t1\t1\t4\t.A$2.A$3A!", "Star Wars"),
        ("Glider:Guy, 1970:B3/S238:B3678/S0235678:4/2:-1:-1:3:3:bo$2bo$3o!", "B3/S238"),
        ("glider,4,b38s23,bo$2bo$3o!", "B38/S23"),
    ];
    for (line, name) in lines {
        let file = opened(format!("# Ships\r\n\r\n{line}\r\n"));
        assert_eq!((file.world.pattern, file.world.rule, file.notes), (glider(), rule(name), vec![]), "{line}");
    }
    assert_refused("ship,B3/S23|B36/S23,bo$2bo$3o!", "alternating");
    let info = opened(lines[5].0).info;
    assert_eq!([info.name, info.author], ["Glider", "Guy, 1970"]);
    assert_refused(
        "5, B456/S34L, 1, 1, 4, bo$2bo$3o!",
        "line 1: bad rule \"B456/S34L\": egalife does not run triangular",
    );
}

#[test]
fn the_first_of_many_lines_is_read_and_the_rest_are_told_of() {
    let texts = [
        "5, B36/S23, 1, 1, 4, bo$2bo$3o!\n4, B2/S, 1, 0, 1, b2o$o2bo!\n",
        "\"apgcode\",\"occurrences\"\n\"xq4_153\",\"912\"\n\"yl144_1_16\",\"5\"\n\"xs4_33\",\"4\"\n",
        "occurrences;apgcode;note\n9.1E+02; xq4_153 ;common\n4;xs4_33;\n",
        "xq4_153 912\nxs4_33 4\n",
        "xq4_153\t912\nxs4_33\t4\n",
        "xq4_153\nxs4_33\n",
    ];
    for text in texts {
        let file = opened(text);
        assert_eq!(file.world.pattern.population(), 5, "{text}");
        assert!(file.notes[0].contains("more than one") && file.omitted.contains(&"its other patterns".into()));
    }
}

#[test]
fn an_apgcode_among_other_columns_takes_their_rule_unless_they_are_positions() {
    assert_eq!(opened("glider,xq4_153,B3/S238").world.rule, rule("B3/S238"));
    assert!(opened("apgcode,count\nov_q4,9\nxq4_153,2").notes[0].contains("ov_q4"));
    assert_eq!(opened("object,x,y\nxp2_7,0,0\nxp2_7,1,0\nxp2_7,2,0").world.pattern, picture("OOO"));
}
