//! What is written is read back.

use proptest::prelude::*;

use super::*;
use crate::world::oracle::seeded;

prop_compose! {
    pub(super) fn worlds()(
        (x, y) in prop_oneof![(-40..40i64, -40..40i64), (-(1i64 << 59)..1 << 59, -(1i64 << 59)..1 << 59)],
        (width, height, density, seed) in (1..90i64, 1..70i64, 0.0..1.1, any::<u64>()),
        rule in prop::sample::select(&["Life", "B03/S23", "B2-a/S12", "B2/S34H", "W22", "MAPQAAAAA"]),
        board in prop::sample::select(&["infinite", "infinite", "61x50", "T40+7,33", "K40*+1,20", "S45", "C9,80", "T0,50"]),
        generation in prop_oneof![Just(0), 0..=Generation::MAX.0],
    ) -> World {
        let board: Board = board.parse().unwrap();
        let pattern = Soup { density, seed }.fill(Rect::new(x, y, width, height)).unwrap().inside(board.area());
        World { pattern, rule: rule.parse().unwrap(), board, generation: Generation(generation) }
    }
}

prop_compose! {
    pub(super) fn infos()(
        name in "([A-Zé][a-z #!]{0,8}[a-z])?",
        author in "([A-Z][a-z, ]{0,8}[0-9])?",
        comments in prop::collection::vec("[ -~é]{0,30}|x = 1, y = 1 o!|\\[code\\]|<html>|XRLE Gen=3|\\[M2\\]", 0..4),
    ) -> Info {
        Info { name, author, comments, ..Info::default() }
    }
}

fn through(name: &str, world: &World, info: &Info) -> (PatternFile, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let notes = save(&path, world, info).unwrap();
    (open(&path).unwrap(), notes)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn rle_and_macrocell_keep_everything(world in worlds(), info in infos()) {
        for name in ["a.rle", "a.RLE.gz", "a.mc", "a.mc.gz", "a.123"] {
            let expected = PatternFile { world: world.clone(), info: info.clone(), ..PatternFile::default() };
            prop_assert_eq!(through(name, &world, &info).0, expected);
        }
    }

    #[test]
    fn plaintext_keeps_the_shape_and_life_106_the_place(world in worlds(), info in infos()) {
        let (plain, _) = through("a.cells", &world, &info);
        prop_assert_eq!((plain.world, &plain.info.name), (World::new(world.pattern.at_origin()), &info.name));
        prop_assert_eq!(through("a.lif.gz", &world, &info).0.world, World::new(world.pattern));
    }

    #[test]
    fn rle_lines_are_short_and_end_in_a_letter(world in worlds()) {
        let text = to_rle(&world, &Info::default()).unwrap();
        for line in text.lines().skip_while(|line| !line.starts_with("x = ")).skip(1) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{}", line);
        }
    }
}

#[test]
fn rle_is_written_in_gollys_form() {
    assert_eq!(to_rle(&World::new(glider()), &Info::default()).unwrap(), GLIDER_RLE);
    let rule = "HighLife".parse().unwrap();
    let board = "torus:30x20".parse().unwrap();
    let world = World { pattern: glider_at(-7, 5), rule, board, generation: Generation(40) };
    let info = Info {
        name: "A\nx = 1, y = 1".into(),
        author: "B\x1b".into(),
        comments: vec!["C".into(), String::new()],
        ..Info::default()
    };
    let expected = "#CXRLE Pos=-7,5 Gen=40\n#N A x = 1, y = 1\n#O B\n#C C\n#C\n\
                    x = 3, y = 3, rule = B36/S23:T30,20\nbo$2bo$3o!\n";
    assert_eq!(to_rle(&world, &info).unwrap(), expected);
    let copied = |room| to_framed_rle(&world, &Info::default(), world.pattern.bounds().unwrap(), room);
    assert!(copied(copied(1000).unwrap().len() - 1).unwrap_err().to_string().contains("too large"));
}

#[test]
fn a_format_says_what_it_cannot_hold() {
    let world = World { rule: "Seeds".parse().unwrap(), generation: Generation(3), ..World::new(glider_at(1, 1)) };
    let notes = |name| through(name, &world, &Info::default()).1.concat();
    assert_eq!(notes("a.cells"), "plaintext cannot hold the rule, generation, position; .rle and .mc can");
    assert_eq!(notes("a.lif"), "Life 1.06 cannot hold the rule, generation; .rle and .mc can");
    assert_eq!(notes("a.rle"), "");
}

#[test]
fn a_file_that_golly_would_misread_gets_a_warning() {
    let strobing = World { rule: "B03/S23".parse().unwrap(), ..World::new(glider()) };
    let wide = World::new(glider().union(&glider_at(20_000, 0)));
    let far = World::new(glider_at(1 << 40, 0));
    for (world, unfit) in [(strobing, &["a.mc"][..]), (wide, &["a.cells"]), (far, &["a.rle", "a.lif"])] {
        for name in ["a.rle", "a.mc", "a.cells", "a.lif"] {
            let notes = through(name, &world, &Info::default()).1.concat();
            assert_eq!(notes.contains("Golly"), unfit.contains(&name), "{name}: {notes}");
        }
    }
}

#[test]
fn long_words_are_folded_and_none_is_lost() {
    let info = Info { name: "é".repeat(9000), comments: vec!["o".repeat(30_000)], ..Info::default() };
    for name in ["a.rle", "a.mc", "a.cells"] {
        let Info { name, comments, .. } = through(name, &World::new(glider()), &info).0.info;
        assert!(comments.iter().chain([&name]).all(|line| line.len() < 9000));
        assert_eq!(name + &comments.concat(), info.name.clone() + &info.comments[0]);
    }
}

#[test]
fn a_recovery_file_holds_any_world_without_expanding_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recovery");
    let corners = [Rect::UNIVERSE.corner(), -Rect::UNIVERSE.corner() - Cell::new(1, 1)];
    for world in [huge_world(), World::new(glider()), World::new(Pattern::from_cells(corners).unwrap())] {
        save_whole(&path, &world, &Info::default()).unwrap();
        assert_eq!(open(&path).unwrap().world, world);
        assert!(path.metadata().unwrap().len() < 5000);
    }
}

#[test]
fn a_large_rle_reads_the_same_whatever_lies_in_its_halves() {
    let soup = Soup { density: 0.4, seed: 3 }.fill(Rect::new(0, 0, 700, 700)).unwrap();
    let rows = Vec::from_iter(
        (0..700).map(|y| String::from_iter((0..700).map(|x| if soup.contains(Cell::new(x, y)) { 'o' } else { 'b' }))),
    );
    let text = |at: usize, row_end: &str| {
        format!("x = 0, y = 0\n{}{row_end}{}!\nThe end", rows[..at].join("$\n"), rows[at..].join("$\n"))
    };
    for at in [100, 600] {
        let upper = soup.inside(Rect::new(0, 0, 700, at as i64));
        for (row_end, gap) in [("$", 0), ("12$", 11), ("1\n2$", 11), ("3\n$", 2), ("$\n#C Cheap at 5$\n", 0)] {
            let expected = upper.union(&soup.difference(&upper).moved(Cell::new(0, gap)).unwrap());
            let file = opened(text(at, row_end));
            assert!(file.world.pattern == expected && file.info.comments.last().unwrap() == "The end", "{row_end}");
        }
        assert_refused(text(at, "$\n?"), &format!("line {}: '?'", at + 2));
    }
}
