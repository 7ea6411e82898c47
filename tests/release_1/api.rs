//! A program that uses every public item. Most of its checks are that it compiles.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::process::ExitCode;
use std::str::FromStr;

use egalife::{
    BadBoard, BadRule, Board, Cell, EngineError, Generation, Identity, Info, Kind, OutOfRange, Pattern, PatternFile,
    ReadError, Rect, Rule, World, WriteError,
};

/// Compiles only if each of the types has all of the traits.
macro_rules! implement {
    ($($kind:ty),+: $($traits:tt)+) => {{
        fn check<T: $($traits)+>() {}
        $(check::<$kind>();)+
    }};
}

const _: fn() = || {
    implement!(Cell, Rect, Generation, Rule, Board, Pattern, World, Info, PatternFile, Identity, Kind:
        Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static);
    implement!(Cell, Rect, Generation, Rule, Board, Kind, OutOfRange: Copy);
    implement!(Cell, Rect, Generation, Rule, Board, Pattern: Hash);
    implement!(Cell, Generation, Rule, Board, Pattern, World, Info, PatternFile: Default);
    implement!(Cell, Generation: Ord);
    implement!(Generation, Rule, Board, Identity, Kind: Display);
    implement!(Rule: FromStr<Err = BadRule>);
    implement!(Board: FromStr<Err = BadBoard>);
    implement!(BadRule, BadBoard, OutOfRange, ReadError, EngineError: Clone + Eq);
    implement!(BadRule, BadBoard, OutOfRange, ReadError, EngineError, WriteError: Error + Send + Sync + 'static);
    implement!(ReadError: From<std::io::Error> + From<OutOfRange>);
    implement!(EngineError: From<OutOfRange>);
};

const _: fn() -> ExitCode = egalife::main;
const _: fn(&[u8]) -> Result<PatternFile, ReadError> = egalife::read;
const _: fn(&World, u64) -> Result<World, EngineError> = egalife::advance;
const _: fn(&World, u64) -> Result<Identity, EngineError> = egalife::identify;
const _: fn(&Rule) -> Option<&'static str> = Rule::name;
const CORNER: Cell = Cell::new(-1, 2);

fn world(text: &str) -> World {
    egalife::read(text.as_bytes()).unwrap().world
}

fn identity(text: &str) -> Identity {
    egalife::identify(&world(text), 10_000).unwrap()
}

#[test]
fn cells_and_patterns() {
    let Cell { x, y } = CORNER + Cell { x: 3, y: 4 } - -Cell::new(1, 1);
    assert_eq!((x, y), (3i64, 7i64));
    assert!(Cell::new(0, 9) < Cell::new(1, 0));
    let pattern = Pattern::from_cells([CORNER, Cell::new(x, y)]).unwrap();
    assert_eq!((pattern.population(), pattern.is_empty(), pattern.contains(CORNER)), (2u128, false, true));
    assert_eq!(pattern.bounds(), Some(Rect { x: -1, y: 2, width: 5, height: 6 }));
    assert_eq!(pattern.cells().collect::<Vec<Cell>>(), [CORNER, Cell::new(3, 7)]);
    assert_eq!(Pattern::from_cells([Cell::new(i64::MAX, 0)]), Err(OutOfRange));
    assert!(Pattern::default().is_empty());
}

#[test]
fn rules_boards_and_generations() {
    let high: Rule = "23/36".parse().unwrap();
    assert_eq!((high.to_string(), high.name()), ("B36/S23".into(), Some("HighLife")));
    assert_eq!(Rule::default(), Rule::life());
    assert!("B9".parse::<Rule>().is_err() && "doughnut".parse::<Board>().is_err());
    assert_eq!(Board::default(), Board::INFINITE);
    for board in ["infinite", "400x300", "torus:400x300", "klein:40x20*", "cross:40x20", "torus:infx12"] {
        assert_eq!(board.parse::<Board>().unwrap().to_string(), board);
    }
    let Generation(first) = Generation::ZERO;
    let Generation(last) = Generation::MAX;
    assert_eq!((first, last, Generation(1103).to_string()), (0, 10u64.pow(18), "1103".into()));
}

#[test]
fn a_world_is_advanced_saved_and_opened() {
    let mut start = World::new(world("bo$2bo$3o!").pattern);
    start.rule = Rule::life();
    start.board = "torus:8x8".parse().unwrap();
    start.generation = Generation(5);
    let World { pattern, rule, board, generation, .. } = egalife::advance(&start, 32).unwrap();
    assert_eq!((&pattern, rule, board, generation), (&start.pattern, start.rule, start.board, Generation(37)));

    let mut words = Info::default();
    words.name = "Glider".into();
    words.author = "Richard Guy".into();
    words.comments = vec!["It flies.".into()];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("glider.rle");
    let saved: Result<Vec<String>, WriteError> = egalife::save(&path, &start, &words);
    assert_eq!(saved.unwrap(), [""; 0]);
    let PatternFile { world, info, notes, .. } = egalife::open(path).unwrap();
    assert_eq!((world, info, notes), (start, words, Vec::<String>::new()));
}

#[test]
fn errors_can_be_told_apart() {
    let name = |error: EngineError| match error {
        EngineError::Unsupported(reason) => reason,
        EngineError::OutOfMemory { limit } => usize::to_string(&limit),
        EngineError::OutOfRange(OutOfRange) => "too far".into(),
        EngineError::PastLastGeneration => "too late".into(),
        _ => "new".into(),
    };
    assert_eq!(name(egalife::advance(&World::default(), u64::MAX).unwrap_err()), "too late");
    assert_eq!(name(EngineError::OutOfMemory { limit: 7 }), "7");
    assert!(egalife::open("no such file").is_err());
    assert!(egalife::save("glider.doc", &World::default(), &Info::default()).is_err());
}

#[test]
fn history_files_give_their_live_cells_after_the_upgrade_step() {
    let marked = world("x = 5, y = 3, rule = LifeHistory\n.A.2D$2.C2B$2AE2D!");
    assert_eq!("LifeHistory".parse(), Ok(marked.rule));
    assert_eq!(marked.without_marks(), world("bo$2bo$3o!"));
}

#[test]
fn every_kind_is_identified() {
    const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
        11bo3bo$12b2o!";
    const PUFFER: &str = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!";
    let glider = identity("bo$2bo$3o!");
    let step = Cell::new(1, 1);
    assert_eq!(glider.kind(), Kind::Spaceship { period: 4, displacement: step });
    assert_eq!((glider.apgcode(), glider.name()), (Some("xq4_153"), Some("Glider")));
    assert_eq!((glider.period(), glider.displacement()), (Some(4u64), Some(step)));
    assert_eq!(glider.to_string(), "Spaceship, c/4 diagonal, period 4");

    assert_eq!(egalife::identify(&World::default(), 1).unwrap().kind(), Kind::Empty);
    assert_eq!(identity("2o$2o!").kind(), Kind::StillLife);
    assert_eq!(identity("3o!").kind(), Kind::Oscillator { period: 2 });
    assert_eq!(identity(GUN).kind(), Kind::Gun { period: 30, from: None });
    assert!(matches!(identity(PUFFER).kind(), Kind::Puffer { period: 8, displacement: Cell { x: -4, y: 0 }, from: _ }));
    assert_eq!(identity("2o!").kind(), Kind::Dies { lifespan: Generation(1) });
    let pentomino = identity("b2o$2o$bo!");
    assert_eq!(pentomino.kind(), Kind::Settles { lifespan: Generation(1103), population: 116 });
    assert_eq!(pentomino.settled_world().map(|world| world.generation), Some(Generation(1103)));
    assert_eq!(egalife::identify(&world("b2o$2o$bo!"), 10).unwrap().kind(), Kind::Unknown { generations: 10 });
}
