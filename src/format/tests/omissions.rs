//! What saving a pattern over its file would lose.

use super::*;

#[test]
fn whatever_the_reading_leaves_out_is_listed() {
    const TEXT: &str = "the text around the pattern";
    let cases: &[(&str, &[&str])] = &[
        ("My ships\n\nx = 1, y = 1\no!\n\nBetter:\nx = 2, y = 1\n2o!", &[TEXT, "its other patterns"]),
        ("x = 5, y = 1, rule = B0/S2History\n.A.2D!", &["its History marks", "the states that its rule lacks"]),
        ("x = 3, y = 3, rule = B3/S23:P2,2\nbo$2bo$3o!", &["4 cells that did not fit the board"]),
        ("x = 1, y = 1, fps = 3\no!", &["its other settings"]),
        ("#CXRLE Pos=1,1 Zoom=4\nx = 1, y = 1\no!", &["its other settings"]),
        ("#P 4 4\nx = 1, y = 1\no!", &["its #P line"]),
        ("#R B36/S23\nx = 1, y = 1, rule = B3/S23\no!", &["its other rule"]),
        ("x = 1, y = 1\no!\n.*.", &[TEXT]),
        ("Try bo$2bo$3o!", &[TEXT]),
        ("Look: [code]x = 1, y = 1\no![/code]", &[TEXT]),
        ("```\n.O.\n```\n```\nOO\n```", &["its other patterns", TEXT]),
        ("<p><a href=\"home\">.O.</a></p>", &[TEXT]),
        ("Mine\n[M2]\n*$\n4 0 0 0 1", &[TEXT]),
        ("[M2]\n*$\n4 0 0 0 1\nBye", &[TEXT]),
        ("[M2]\n*$\n**$\n4 0 0 0 2", &["its unused nodes"]),
        ("#MCell 4.20\n#SPEED 20\n#DIV #NOISE,act=1\n#L AB", &["its other settings", "its diversities", "its colours"]),
        ("Title\n.O.", &[TEXT]),
        ("!Name: One\n.O.\n!Name: Two\nOO", &[TEXT, "its other patterns"]),
        (".O.\n.x.", &["the difference between 'O' and 'x'"]),
        ("! dblife\n2k3h@!\n.O", &["its dblife commands"]),
        ("#B block\n#P\n**\n**\n#E", &["its named blocks"]),
        ("name,x,y\na,1,0", &["its other columns"]),
        ("{\"name\": \"Duo\", \"cells\": [[1, 0], [2, 1]]}", &[TEXT]),
    ];
    for (text, omitted) in cases {
        assert_eq!(opened(text).omitted, *omitted, "{text:?}");
    }
}

#[test]
fn a_file_that_is_read_whole_omits_nothing() {
    let texts = [
        "#N Glider\n#X odd\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\nThe end\n",
        "#Life 1.05\n#D Notes\n#R 23/36\n#P 0 0\n.*\n",
        "#Life 1.06\n1 0\n",
        "!Name: Blinker\nOOO\n",
        "x,y\n1,0\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#BOARD 9x9\n#WRAP 0\n#D Notes\n#L 3A\n",
    ];
    for text in texts {
        assert_eq!(opened(text).omitted, [""; 0], "{text:?}");
    }
}
