//! What other programs, mail and spreadsheets make of a pattern.

use super::*;

#[test]
fn one_of_xlifes_named_blocks_is_read() {
    let blocks = "#B square\n#P\n**\n**\n#E\n\n#B bar\n#P\n****\n#I :square 9 9\n#E\n";
    let first = opened(blocks);
    assert_eq!(first.world.pattern, picture("OO OO"));
    assert_eq!(first.notes, ["the file has 2 named blocks (#B); this is \"square\""]);
    assert_eq!(opened(format!("{blocks}#P 0 0\n.*\n..*\n***")).world.pattern, glider());
    assert_eq!(opened("#B one\n#R\n1 0\n2 1\n0 2\n1 2\n2 2\n#E\n#B two\n#P\n****\n#E").world.pattern, glider());
    assert_eq!(opened("#B one\n#M\nbo$2bo$3o!\n#B two\n#P\n****").world.pattern, glider());
    assert_refused(format!("{blocks}#I :bar 0 0"), "line 12: the pattern is put together from others (#I)");
}

#[test]
fn a_refusal_blames_an_include_or_another_game() {
    for text in ["#I part-one\n#I part-two 10 4 0 1 0", "#R\n1 2\n#I part 3 4", "#P\n**\n#I part"] {
        assert_refused(text, "(#I)");
    }
    for (game, rule) in [("1-D binary", "R1,W6E"), ("Margolus", "MS,D0;8;4;3"), ("Cyclic CA", "R1/T3/C3/NM")] {
        assert_refused(
            format!("#MCell 3.00\n#GAME {game}\n#RULE {rule}\n#L Aa"),
            &format!("line 2: the game \"{game}\""),
        );
    }
    assert_refused("#MCell 3.00\n#GAME Life\n#RULE 239/3\n#L A", "line 3: bad rule");
}

#[test]
fn rle_is_found_in_a_sentence_without_spaces() {
    let texts = [
        "Try this:bo$2bo$3o!and see",
        "A glider (bo$2bo$3o!).",
        "Look.bo$2bo$3o!",
        "Hereisagliderbo$2bo$3o!enjoy",
        "这是滑翔机bo$2bo$3o!很好",
        "这是x=3,y=3,rule=B3/S23bo$2bo$3o!很好",
        "x=3,y=3,rule=B3/S23,bo$2bo$3o!",
        "https://example.org/?rle=bo$2bo$3o!&zoom=4",
        "For $5:.A$2.A$3A!",
        "See: bo$2bo$\n3o!",
    ];
    for text in texts {
        assert_eq!(opened(text).world, World::new(glider()), "{text}");
    }
    assert_eq!(opened("x=2,y=2,rule=B3/S232o$2o!").world, World::new(picture("OO OO")));
    assert_eq!(opened("x=1,y=2,rule=B35/S236o$o!").world.rule.to_string(), "B35/S236");
    assert!(read(b"2b?o$2bo$3o!").is_err());
}

#[test]
fn a_plus_or_a_one_is_alive_where_nothing_else_is() {
    for text in [".+.\n..+\n+++", "-+-\n--+\n+++", " +\n  +\n+++", "+---+\n|.+.|\n|..+|\n|+++|\n+---+", "_1_\n__1\n111"]
    {
        assert_eq!(opened(text).world.pattern, glider(), "{text:?}");
    }
    assert_eq!(opened("+-+\n-+-").world.pattern, picture("O.O .O"));
    assert_eq!(opened("+-+-+-+\n|0|1|0|\n+-+-+-+\n|0|0|1|\n+-+-+-+\n|1|1|1|\n+-+-+-+").world.pattern, glider());
    assert_eq!(opened("-1 -1\n-1 1\n1 -1").notes, ["read as a list of 3 positions, x before y"]);
}

#[test]
fn a_quoted_field_may_hold_anything() {
    for name in
        ["\"first, on top\"", "\"a; b | c\"", "\"two\nlines, 7,7\"", "\"the \"\"top\"\", 1\"", "#1", "\"f(1) [2]\""]
    {
        let text = format!("\"name; in full\",x,y\n{name},1,0\nb,2,1\n{name},0,2\nd,1,2\n{name},2,2\n");
        assert_eq!(opened(&text).world.pattern, glider(), "{text:?}");
    }
    assert_eq!(opened("name,x,y\na,0,0\nSummer,1,0\nc,2,0\nTotal,3,0").world.pattern, picture("OOO"));
    assert_refused("name,x,y\na,1,0\n\"open,2,1\nc,0,2", "line 3");
    assert_refused("name,x,y\nfirst, on top,1,0\nb,2,1", "line 2: this row has more columns");
}

#[test]
fn accents_survive_mail_and_web_pages() {
    let texts = [
        "#N Caf=C3=A9 =E2=80=94 1\nx =3D 1, y =3D 1\no!",
        "#N Café — 1\rx =3D 1, y=\r =3D 1\ro!",
        "<pre>#N Caf&eacute; &mdash; 1\nx = 1, y = 1\no!</pre>",
        "&gt; #N Caf&#233; &#x2014; 1\n&gt; x = 1, y = 1\n&gt; o!",
        "<pre class=3D\"rle\">\n#N Caf=C3=A9 &mdash; 1\nx =3D 1, y =3D 1\no!</pre>",
    ];
    for text in texts {
        assert_eq!(opened(text).info.name, "Café — 1", "{text:?}");
    }
}

#[test]
fn text_opens_in_its_own_encoding() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    for (encoding, name) in [(WINDOWS_1251, "Планер летит по диагонали"), (SHIFT_JIS, "グライダーは斜めに進みます")]
    {
        assert_eq!(opened(encoding.encode(&format!("#N {name}\n{GLIDER_RLE}")).0).info.name, name);
    }
    for text in ["·O·\n··O\nOOO", ".•.\n..•\n•••", "x\u{a0}=\u{a0}3,\u{a0}y\u{a0}=\u{a0}3\nbo$2bo$3o!"] {
        assert_eq!(opened(WINDOWS_1252.encode(text).0).world.pattern, glider(), "{text:?}");
    }
    // These have no words to tell their encoding by.
    for text in ["·•·\n··•\n•••", "0\u{a0}1\u{a0}0\n0\u{a0}0\u{a0}1\n1\u{a0}1\u{a0}1"] {
        assert_eq!(opened(text).world.pattern, glider(), "{text:?}");
        assert_refused(WINDOWS_1252.encode(text).0, "save it as UTF-8");
    }
    let unmarked: Vec<u8> = format!("#N Café\n{GLIDER_RLE}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(opened(unmarked).world.pattern, glider());
}

#[test]
fn lifeviewers_commands_that_change_cells_are_told_of() {
    let notes = |script: &str| opened(format!("{GLIDER_RLE}{script}")).notes.concat();
    assert!(notes("#C [[ RLE b 2o$2o! PASTE b 9 9 ]]").contains("LifeViewer's PASTE"));
    assert!(notes("[[ ZOOM 4\nRANDOMIZE\n]]").contains("RANDOMIZE"));
    assert!(notes("#C [[ KILLGLIDERS ]]").contains("KILLGLIDERS"));
    assert_eq!(notes("#C Paste it. [[ LABEL 0 0 4 \"do not PASTE this\" GPS 9 ]] PASTE"), "");
}

#[test]
fn a_pattern_in_three_dimensions_is_refused_as_one() {
    for rule in [" rule=3D4,7/5,8", ""] {
        assert_refused(
            format!("3D version=1 size=30 pos=9,9,9\nx=2 y=2 z=2{rule}\n2o$2o/2o$2o!"),
            "line 2: this is a 3-D",
        );
    }
}
