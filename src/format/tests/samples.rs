//! Files as people make them, each with the meaning that Golly or its author gives it.

use super::*;

#[track_caller]
fn assert_gliders(texts: &[&str]) {
    for text in texts {
        assert_eq!(opened(text).world.pattern, glider(), "{text:?}");
    }
}

/// One glider in each family of formats.
const GLIDERS: [&str; 10] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$\n2bo$3o!\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    ".#.\n..#\n###\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
    "0 1 0\n0 0 1\n1 1 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$2.\n#L A$3A\n",
];

#[test]
fn every_format_survives_every_way_of_saving_and_pasting() {
    let each_line = |text: &str, before: &str, after: &str| -> String {
        text.lines().map(|line| format!("{before}{line}{after}")).collect()
    };
    for text in GLIDERS {
        let wrapped = [
            text.trim_end().into(),
            text.to_lowercase(),
            text.to_uppercase(),
            text.replace(' ', "\u{a0}"),
            each_line(text, "", "\r\n"),
            each_line(text, "", "\r"),
            each_line(text, "", "\r\r\n"),
            each_line(text, "", "\n\n"),
            each_line(text, "", "  \n"),
            each_line(text, "    ", "\n"),
            each_line(text, "\t", "\n"),
            each_line(text, "\u{200b}", "\n"),
            each_line(text, "", "<br>"),
            format!("On Monday, Ann wrote:\n{}Thanks!\n", each_line(text, "> > ", "\n")),
            format!("\u{feff}\n\n{text}\n\n\x1a"),
            format!("Here is a glider:\n\n{text}\nNice, is it not?\n"),
            format!("Look: [code]{text}[/code] 1 2\n"),
            format!("# Gliders\n\n```sh\nls\n```\n\n```life\n{text}```\n\n***\n"),
            format!("<!DOCTYPE html><html><body>1 2<pre><code>{text}</code></pre></body></html>"),
        ];
        let utf16 = |order: fn(u16) -> [u8; 2], mark: &str| -> Vec<u8> {
            format!("{mark}{text}").encode_utf16().flat_map(order).collect()
        };
        let encoded = [
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            [b"Caf\xe9 au lait\n", text.as_bytes()].concat(),
            gzipped(text.as_bytes()),
            gzipped(&gzipped(text.as_bytes())),
        ];
        for bytes in wrapped.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(opened(&bytes).world.pattern, glider(), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn rle_is_read_loosely() {
    assert_gliders(&[
        "x=3,y=3,rule=B3/S23\nbo$2bo$3o",
        "x = 99, y = 1\nbx$2bz$3o5!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = Day & Night bo$2bo $3o! Nice",
        "#N Glider #C small x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3,\nrule =\nB3/S23\nbo$2bo$3o!",
        "x =3D 3, y =3D 3, rule =3D B3/S23\nbo$2b=\no$3o!",
        "x = 3, y = 3, h = -1, v = 2, rule = B3/S23\nbo$2bo$3o!",
        "#R 10 20\n#P -4 -4\n#C x = 1, y = 1\nx = 3, y = 3\nbo$\n#C aside\n2bo$3o!",
        "Try `x = 3, y = 3, rule = B3/S23`\n`bo$2bo$3o!`",
        "Try `bo$2bo$3o!` today",
        "\"bo$2bo$3o!\"",
        "It starts at x = 5, y = 9 on my screen.\nx = 3, y = 3\nbo$2bo$3o!",
        "b\no$2bo$3o!",
        "#R pentomino's child\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, skip = 10, color = red, rule = B3/S23, fps=3\nbo$2bo$3o!",
        "<pre>x = 3, y = 3, rule = B3&#x2F;S23\nbo&#x24;2bo&#36;3o&#33; R&D</pre>",
        "Wow, look!\n.A$2.A$3A!",
    ]);
    assert_eq!(opened("x = 12, y = 1\n1\n2o!").world.pattern, Pattern::filled(Rect::new(0, 0, 12, 1)));
    assert_eq!(opened("x = 3, y = 4\n3o3$3o!").world.pattern, picture("OOO . . OOO"));
    assert_eq!(opened("y = 1, x = 3, rule = B36/S23\n3o!").world.rule.name(), Some("HighLife"));
    assert_eq!(opened("x = 0, y = 0\n!").world, World::default());
    let far_apart = opened("x = 1000000003, y = 1\n3o999999997b3o!").world.pattern;
    assert_eq!((far_apart.population(), far_apart.bounds()), (6, Some(Rect::new(0, 0, 1_000_000_003, 1))));
}

#[test]
fn rle_keeps_its_place_generation_rule_and_words() {
    let file = opened(
        b"#N Glider\n#O Guy\n#C caf\xe9\x1b[2J\n#CXRLE Pos=-7,5 Gen=1,040\n#r 23/36\nx = 3, y = 3\nbo$2bo$3o!\nEnd",
    );
    assert_eq!((file.world.pattern, file.world.generation), (glider_at(-7, 5), Generation(1040)));
    assert_eq!(file.world.rule.name(), Some("HighLife"));
    assert_eq!(
        file.info,
        Info {
            name: "Glider".into(),
            author: "Guy".into(),
            comments: vec!["café[2J".into(), "End".into()],
            ..Info::default()
        }
    );
}

#[test]
fn a_pattern_is_centred_on_its_board_as_golly_centres_it() {
    let places = [
        ("x = 3, y = 3, rule = B3/S23:T8+1,8\nbo$2bo$3o!", "torus:8+1x8", glider_at(-1, -1)),
        ("x = 3, y = 3, rule = B3/S23:T0,12\nbo$2bo$3o!", "torus:infx12", glider_at(-1, -1)),
        ("x = 0, y = 0, rule = B3/S23:K12*,9\nbo$2bo$3o!", "klein:12*x9", glider_at(-6, -4)),
        ("x = 16, y = 3, rule = B3/S23:S15\nbo$2bo$3o!", "sphere:15x15", glider_at(-7, -7)),
        ("#CXRLE Pos=2,1\nx = 3, y = 3, rule = B3/S23:C14,10\nbo$2bo$3o!", "cross:14x10", glider_at(2, 1)),
        ("#MCell 4.20\n#BOARD 10x8\n#WRAP 1\n#L .A$2.A$3A", "torus:10x8", glider_at(-1, -1)),
        ("#MCell 4.20\n#BOARD 12x9\n#WRAP 0\n#L .B$2.C$3A", "12x9", glider_at(-1, -1)),
    ];
    for (text, board, pattern) in places {
        let world = opened(text).world;
        assert_eq!((world.board.to_string(), world.pattern), (board.into(), pattern), "{text}");
    }
}

#[test]
fn the_odd_states_of_a_history_file_are_its_live_cells() {
    let live = |text: &str| opened(text).world.without_marks().pattern;
    assert_eq!(live("x = 3, y = 3, rule = LifeHistory\nBAD$.FC$EoG!"), glider());
    assert_eq!(live("x = 3, y = 3, rule = LifeSuper\n.pA$pB.A$3A!"), glider());
    assert_eq!(live("[M2]\n#R LifeHistory\n1 1 2 3 4\n2 0 0 0 1\n"), picture(". O O"));
}

#[test]
fn pictures_are_read_as_typed() {
    assert_gliders(&[
        "!Name: Glider\n.*\n..*\n***",
        "! \"main\"\n.O\n2.O\n3O",
        "Boo!\n.O.\n..O\nOOO",
        "-X-\n--X\nXXX",
        " O\n  O\nOOO",
        "     O\n      O\n    OOO",
        ". O .\n. . O\nO O O",
        ".o.\n    ..o\n    ooo",
        "⬜⬛⬜\n⬜⬜⬛\n⬛⬛⬛",
        ",x,\n,,x\nx,x,x",
        "\tX\t\n\t\tX\nX\tX\tX",
        "+---+\n|.O.|\n|..O|\n|OOO|\n+---+",
        "[\n  \".O.\",\n  \"..O\",\n  \"OOO\"\n]",
        "Glider\n------\n\n.O.\n..O\nOOO\n-- \nAnn",
        "Glider:\n.O.\n..O\nOOO\n\nBlock:\nOO\nOO",
        "!Name: Glider\n.O.\n..O\nOOO\n!Name: Block\nOO\nOO",
        "*** Glider ***\n.*.\n..*\n***",
        "#\n# A glider\n####\n.O.\n..O\nOOO",
    ]);
    assert_eq!(opened("##.\n#.#\n#..").world.pattern, picture("OO. O.O O.."));
    assert_eq!(opened("!Name: Two\nOOO\n\n\n\nOOO").world.pattern, picture("OOO . . . OOO"));
    assert_eq!(opened("!Name: Three\nO.O\n\nO.O\n\nO.O").world.pattern, picture("O.O . O.O . O.O"));
    assert_eq!(opened("! dblife\n2k3h@!\n.O\n2.O\n3O").world.pattern, glider_at(0, 1));
}

#[test]
fn life_105_places_its_blocks() {
    let file = opened("#Life 1.05\n#D Name: Two\n#R 23/36\n#P -9 4\n.*\n\n..*\n***\n#P\n*\n.\n*\n");
    assert_eq!(file.world.pattern, glider_at(-9, 4).union(&picture("O . O")));
    assert_eq!((file.world.rule.name(), &*file.info.name), (Some("HighLife"), "Two"));
    assert_eq!(opened("#Life 1.05\n#R23/36\n#P\n***").world.rule.name(), Some("HighLife"));
}

#[test]
fn numbers_are_read_with_any_usual_punctuation() {
    assert_gliders(&[
        "010\n001\n111",
        "0,1,0\r\n0,0,1\r\n1,1,1\r\n",
        "\"0\";\"1\";\"0\"\n\"0\";\"0\";\"1\"\n\"1\";\"1\";\"1\"",
        ",1,\n,,1\n1,1,1",
        "A,B,C\nFALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "0.0e+00 1.0e+00 0.0e+00\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "grid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
        "[0 1 0; 0 0 1; 1 1 1]",
        "| a | b | c |\n|---|---|---|\n| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
        "x;y\r\n1;0\r\n2;1\r\n\r\n0;2\r\n1;2\r\n;\r\n2;2\r\n",
        "1\t0\n+2\t1\n 0\t2\n1\t2\n2\t2",
        "Glider, 1970\nx,y\n1,0\n2,1\n0,2\n1,2\n2,2\nTotal,5",
        "0,1,0\n,,\n0,0,1\n1,1,1",
        "row,col\n0,1\n1,2\n2,0\n2,1\n2,2",
        "r,c\n0,1\n1,2\n2,0\n2,1\n2,2",
        "# y x\n0 1\n1 2\n2 0\n2 1\n2 2",
        "# y grows downward, x to the right\n1 0\n2 1\n0 2\n1 2\n2 2",
        "gen,posY,posX\n7,0,1\n7,1,2\n7,2,0\n7,2,1\n7,2,2",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1",
        "A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W,X,Y,Z\n0,1,0\n0,0,1\n1,1,1",
        "name,Y,X,alive\na,0,1,1\nb c,1,2,1\nd,2,0,1\ne,2,1,1\nf,2,2,1\ng,9,9,0",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
        "{(1,0), (2,1), (0,2),\n (1,2), (2,2)}",
        "1,0; 2,1; 0,2; 1,2; 2,2",
        "1,0 2,1 0,2 1,2 2,2",
        "[{\"x\":1,\"y\":0},{\"y\":1,\"x\":2},{\"x\":0,\"y\":2},{\"x\":1,\"y\":2},{\"x\":2,\"y\":2}]",
        "[\n  [\n    1,\n    0\n  ],\n  [2, 1], [0, 2], [1, 2],\n  [\n    2,\n    2\n  ]\n]",
        "x=1, y=0\nx=2, y=1\nx=0, y=2\nx=1, y=2\nx=2, y=2",
    ]);
    assert_eq!(opened(",A,B,C\n0,0,1,0\n1,1,0,1").world.pattern, picture(".O. O.O"));
    assert_eq!(opened("1\t\t1\n\t\t\n\t1\t").world.pattern, picture("O.O . .O"));
    assert_eq!(opened("#Life 1.06\n-4 7\n−3 8\n-5 9\n -4 9\n-3\t+9").world.pattern, glider_at(-5, 7));
}

#[test]
fn two_columns_of_bits_are_positions_unless_they_repeat() {
    let positions = opened("0 0\n0 1\n1 0\n1 1");
    let matrix = opened("1 1\n1 1");
    assert_eq!([&positions.world.pattern, &matrix.world.pattern], [&picture("OO OO"); 2]);
    assert_eq!(positions.notes, ["read as a list of 4 positions, x before y"]);
    assert_eq!(matrix.notes, ["read as a 0/1 matrix of 2 rows"]);
}

#[test]
fn a_guess_or_a_loss_is_noted() {
    let notes = [
        ("x = 3, y = 3, rule = B3/S23:P2,2\nbo$2bo$3o!", "dropped 4 cells"),
        ("x = 1, y = 1, rule = B0/S2History\nA!", "marks are dropped"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "above 6"),
        ("x = 3, y = 3\nbo$2b", "cut short"),
        ("[M2]\n*$\n**$\n4 0 0 0 2", "cut short"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "more than one pattern"),
        ("bo$2bo$3o!\n2o$2o!", "more than one pattern"),
        ("O O\nOOO", "spaces"),
        ("⬛⬜⬛\n⬜⬜⬜", "each ⬛"),
        ("Title\n.O.", "ignored the text"),
        ("!Rule: HighLife\n.O.", "B36/S23"),
        ("A ship in B36/S23:\nbo$2bo$3o!", "B36/S23"),
        ("x = 3, y = 3\nbo$2bo$3o\n\nBob", "run into words"),
        (".O.\n..O\nOOO\n\nxx", "both 'O' and 'x'"),
        ("One:\nOO\n\nTwo:\nOOO", "more than one pattern"),
        ("[code]x = 1, y = 1\no![/code] or [code]x = 2, y = 1\n2o![/code]", "the one at line 1"),
        ("```\n.O.\n```\n```\nx = 2, y = 1\n2o!\n```", "the one at line 5"),
    ];
    for (text, mention) in notes {
        assert!(opened(text).notes.concat().contains(mention), "{text:?}");
    }
    assert_eq!(opened(GLIDER_RLE).notes, [""; 0]);
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    let refusals = [
        ("", "empty"),
        ("Dear reader, there is no pattern in this letter.\n...\nBest wishes.", "no pattern"),
        ("<!DOCTYPE html>\n<html><body>\n404 1\n</body></html>", "HTML"),
        ("PK\x03\x04\0\0", "ZIP"),
        ("#MCell 4.20\n#GAME Generations\n#L .A$2.B$3C", "line 2: the game \"Generations\" is not Life"),
        ("\x7fELF\0\0\0\0\x01", "binary"),
        ("#C\nx = 3, y = 3, rule = B39/S23\no!", "line 2: bad rule \"B39/S23\""),
        ("x = 3, y = 3, rule = Unheard-Of\nAB!", "line 1: bad rule \"Unheard-Of\""),
        ("x = 3, y = 3\r\nbo$2bo$\r\n3o?o!", "line 3: '?'"),
        ("x = 3, y = 3\rAC!", "line 2: 'C' is state 3"),
        ("x = 1, y = 1\n99999999999999999999999o!", "line 2: the pattern would reach past"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: \"1\" is not a position"),
        ("#CXRLE Gen=99999999999999999999\nx = 1, y = 1\no!", "line 1: the generation"),
        ("[M2]\n*$\n4 0 0 0 2", "line 3: node 2 is used before"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: node 1 has level 3"),
        ("[M2]\n*********$", "line 2: a macrocell leaf is larger"),
        ("[M2]\n62 0 0 0 0", "line 2: a node's level"),
        (".O?\n..O\nOOO", "line 1: \".O?\" is no row of the picture, because of '?'"),
        ("#.?#\n.##.", "line 1"),
        (".0.\n..0\n000", "because of '0'"),
        ("bo$2b?o$\n3o!", "line 1: '?'"),
        (".O.\nand then\nOOO", "line 2"),
        (".O. <- head\n..O\nOOO", "line 1"),
        (".O.\n..O\nOOO  the tail", "line 3"),
        ("# .O.\n# ..O\n# OOO", "no pattern"),
        ("x = 3, y = 3, rule = Life 2\nbo$2bo$3o!", "bad rule \"Life 2\""),
        ("generation,x,y\n0,0,0\n1,1,1", "line 3: a second generation"),
        ("{\"size\": [9, 9], \"cells\": [[1, 0], [2, 1]]}", "two lists"),
        ("XOX\nOXO", "cannot tell"),
        ("1 0\n2 1 7\n0 2", "line 2"),
        ("1 0\n2 l\n0 2", "line 2"),
        ("1,0\n2.5,1", "line 2: \"2.5\""),
        ("x;y\n1.000;3", "line 2: \"1.000\""),
        ("x,y\n#N/A,0\n2,1", "line 2"),
        ("#DIV/0!,1,0\n0,0,1", "line 1"),
        ("about 0,1,0\n0,0,1", "line 1"),
        ("1,0\n2,1\nunknown,2", "line 3"),
        ("0 0 0\n0 X 0", "line 2"),
        ("local g = golly()\ng.putcells(g.parse(\"bo$2bo$3o!\"))", "script"),
        ("0 1 0\n0 2 1", "line 1"),
        ("#Life 1.06\n1 2\n3", "line 3"),
        ("#Life 1.06\n1 9000000000000000000", "line 2"),
    ];
    for (text, mention) in refusals {
        assert_refused(text, mention);
    }
    assert_refused(&gzipped(GLIDER_RLE.as_bytes())[..25], "gzip");
}

proptest::proptest! {
    #![proptest_config(crate::world::oracle::seeded(3000))]

    /// Whatever a damaged file gives, it is one clean line or a world that can be saved and opened again.
    #[test]
    fn a_damaged_file_is_refused_cleanly_or_read(
        sample in 0..GLIDERS.len(),
        edits in proptest::collection::vec((0..200usize, 0..4usize, "[0-9]{0,19}|[-#!$*.,;:=>bo\\[\\]()\r\n\t é\x1b\0]"), 1..5),
    ) {
        let mut bytes = GLIDERS[sample].as_bytes().to_vec();
        for (place, removed, added) in edits {
            let place = place % (bytes.len() + 1);
            bytes.splice(place..bytes.len().min(place + removed), added.bytes());
        }
        match read(&bytes) {
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
            Ok(PatternFile { world, info, .. }) => {
                if let Some(text) = write::to_whole_text(&world, &info, 1 << 16) {
                    assert_eq!(opened(text).world, world);
                }
            }
        }
    }
}
