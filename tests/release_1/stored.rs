//! Files that users stored. The settings and recovery files are also opened by the app, in `src/app/tests`.

use egalife::{Cell, Generation, Pattern, PatternFile};

use crate::file;

const REPLICATOR: [&str; 5] = ["..OOO", ".O..O", "O...O", "O..O.", "OOO.."];

fn cells(rows: &[&str], corner: Cell) -> Pattern {
    let live = rows.iter().zip(0..).flat_map(|(row, y)| {
        row.chars().zip(0..).filter(|&(symbol, _)| symbol == 'O').map(move |(_, x)| corner + Cell::new(x, y))
    });
    Pattern::from_cells(live).unwrap()
}

fn open_whole(name: &str, generation: u64) -> Pattern {
    let PatternFile { world, info, notes, .. } = egalife::open(file(name)).unwrap();
    assert_eq!((world.rule.to_string(), world.board.to_string()), ("B36/S23".into(), "torus:60x40".into()), "{name}");
    assert_eq!((world.generation, notes), (Generation(generation), vec![]), "{name}");
    assert_eq!([info.name, info.author], ["Stored replicator", "Nathan Thompson, 1994"], "{name}");
    assert_eq!(info.comments, ["First line", "Zweite Zeile: grün"], "{name}");
    world.pattern
}

#[test]
fn patterns_and_pictures_open_whole() {
    for name in ["pattern.rle", "pattern.rle.gz", "pattern.mc", "picture.png", "screenshot.png"] {
        assert_eq!(open_whole(name, 41), cells(&REPLICATOR, Cell::new(-7, 12)), "{name}");
    }
}

#[test]
fn the_plain_formats_keep_their_cells() {
    assert_eq!(egalife::open(file("pattern.lif")).unwrap().world.pattern, cells(&REPLICATOR, Cell::new(-7, 12)));
    let plain = egalife::open(file("pattern.cells")).unwrap();
    assert_eq!((plain.world.pattern, &*plain.info.name), (cells(&REPLICATOR, Cell::new(0, 0)), "Stored replicator"));
}

#[test]
fn recovery_files_open_whole() {
    let drawn = ["..OOO", ".O..O", "O...O", "O..O.", "OOOO."];
    let run = ["....O..", "...OOO.", "..OO.OO", ".OO.OO.", "OO..OO.", ".OOOO..", "..OO..."];
    assert_eq!(open_whole("work-00001.gz", 41), cells(&drawn, Cell::new(-7, 12)));
    assert_eq!(open_whole("work-00002.gz", 42), cells(&run, Cell::new(-8, 11)));
}
