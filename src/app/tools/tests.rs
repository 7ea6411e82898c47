//! Each tool against cells that are written out here, or that follow from a formula.

use super::fill::Unfillable;
use super::*;
use crate::world::oracle::picture;
use crate::world::{Cell, Rect, Symmetry, World};

fn holding(tool: Tool, size: usize) -> Toolbox {
    Toolbox { tool, size: ToolSize(size), ..Toolbox::new() }
}

fn drag(from: (i64, i64), to: (i64, i64)) -> Gesture {
    let from = Cell::new(from.0, from.1);
    let to = Cell::new(to.0, to.1);
    Gesture {
        from,
        to,
        adds: true,
        is_constrained: false,
        visible: Rect::centred(200, 200),
        zoom_shift: 0,
        seed: Some(1),
    }
}

fn mark(toolbox: &Toolbox, gesture: Gesture) -> Pattern {
    toolbox.mark(gesture, &World::default()).unwrap()
}

fn cells_where(is_alive: impl Fn(i64, i64) -> bool) -> Pattern {
    Pattern::from_cells(Rect::centred(200, 200).cells().filter(|cell| is_alive(cell.x, cell.y))).unwrap()
}

#[test]
fn a_brush_is_round_and_sweeps_its_path() {
    for (size, width) in [3, 5, 9, 15].into_iter().enumerate() {
        let is_near = |x: i64, y: i64| (0..=20).any(|along| 4 * ((x - along).pow(2) + y * y) <= width * width);
        assert_eq!(mark(&holding(Tool::Brush, size), drag((0, 0), (20, 0))), cells_where(is_near), "{width}");
    }
}

#[test]
fn lines_boxes_and_ellipses_have_their_cells() {
    for (tool, size, to, expected) in [
        (Tool::Line, 0, (6, 2), "OO..... ..OOO.. .....OO"),
        (Tool::Box, 0, (3, 2), "OOOO O..O OOOO"),
        (Tool::Box, 1, (5, 4), "OOOOOO OOOOOO OO..OO OOOOOO OOOOOO"),
        (Tool::Box, 3, (1, 1), "OO OO"),
        (Tool::Ellipse, 0, (4, 4), ".OOO. O...O O...O O...O .OOO."),
        (Tool::Ellipse, 0, (8, 4), "..OOOOO.. OO.....OO O.......O OO.....OO ..OOOOO.."),
        (Tool::Ellipse, 0, (5, 0), "OOOOOO"),
    ] {
        assert_eq!(mark(&holding(tool, size), drag((0, 0), to)), picture(expected), "{tool} to {to:?}");
    }
}

#[test]
fn a_second_pick_fills_and_any_outline_holds_a_fill() {
    let mut toolbox = holding(Tool::Ellipse, 0);
    toolbox.pick(Tool::Ellipse);
    let inside = |x: i64, y: i64| (2 * x * 25).pow(2) + (2 * y * 61).pow(2) <= (61 * 25_i64).pow(2);
    assert_eq!(mark(&toolbox, drag((30, -12), (-30, 12))), cells_where(inside));
    for to in Rect::new(4, 4, 30, 12).cells().map(|cell| (cell.x, cell.y)) {
        let outline = World::new(mark(&holding(Tool::Ellipse, 0), drag((0, 0), to)));
        let within = holding(Tool::Fill, 0).mark(drag(to, (to.0 / 2, to.1 / 2)), &outline).unwrap();
        assert_eq!(within.union(&outline.pattern), mark(&toolbox, drag((0, 0), to)), "{to:?}");
    }
}

#[test]
fn shift_makes_lines_straight_and_shapes_square() {
    let shifted =
        |tool: Tool, to: (i64, i64)| mark(&holding(tool, 0), Gesture { is_constrained: true, ..drag((0, 0), to) });
    assert_eq!(shifted(Tool::Line, (9, 2)), cells_where(|x, y| y == 0 && (0..=9).contains(&x)));
    assert_eq!(shifted(Tool::Line, (-1, -9)), cells_where(|x, y| x == 0 && (-9..=0).contains(&y)));
    assert_eq!(shifted(Tool::Line, (-9, 7)), cells_where(|x, y| x == -y && (0..=9).contains(&y)));
    for tool in [Tool::Box, Tool::Ellipse] {
        assert_eq!(shifted(tool, (3, -8)).bounds(), Some(Rect::new(0, -8, 9, 9)));
    }
}

#[test]
fn fill_is_bounded_and_its_right_button_takes_what_touches() {
    let fill = holding(Tool::Fill, 0);
    let ring = World::new(picture(".OO...O O..O... .OO...."));
    assert_eq!(fill.mark(drag((1, 1), (1, 1)), &ring), Ok(picture(".... .OO.")));
    assert_eq!(fill.mark(drag((0, 0), (0, 0)), &ring), Err(Unfillable::Open));
    assert_eq!(fill.mark(Gesture { adds: false, ..drag((1, 0), (1, 0)) }, &ring), Ok(picture(".OO. O..O .OO.")));

    let vast = World::new(mark(&holding(Tool::Box, 0), drag((-300, -300), (300, 300))));
    assert_eq!(fill.mark(drag((0, 0), (0, 0)), &vast), Err(Unfillable::TooLarge));
    let halved = World { board: "10x10".parse().unwrap(), ..World::new(Pattern::filled(Rect::new(0, -5, 1, 10))) };
    assert_eq!(fill.mark(drag((2, 2), (2, 2)), &halved), Ok(Pattern::filled(Rect::new(1, -5, 4, 10))));
}

#[test]
fn spray_makes_a_soup_however_slow_the_hand() {
    let spray = |gesture: Gesture| mark(&holding(Tool::Spray, 3), gesture);
    let whole = spray(drag((-60, 0), (60, 0)));
    assert!(Rect::new(-72, -12, 145, 25).encloses(whole.bounds().unwrap()));
    assert!((1000..1280).contains(&whole.inside(Rect::new(-60, -12, 120, 25)).population()));
    assert_eq!((-60..60).fold(Pattern::default(), |all, x| all.union(&spray(drag((x, 0), (x + 1, 0))))), whole);
    assert_ne!(spray(Gesture { seed: Some(2), ..drag((-60, 0), (60, 0)) }), whole);

    let mut mirrored = holding(Tool::Spray, 3);
    mirrored.mirror.toggle();
    assert!(mark(&mirrored, drag((0, 0), (0, 0))).inside(Rect::centred(16, 16)).population() < 160);
}

#[test]
fn letters_are_those_of_the_font() {
    let minus = lettering("-", 1).bounds().unwrap();
    assert_eq!((minus.height, lettering("-", 1)), (1, Pattern::filled(minus)));
    assert_eq!(lettering(" -", 3), Pattern::filled(Rect::new(3 * (minus.x + 8), 3 * minus.y, 3 * minus.width, 3)));
}

#[test]
fn the_mirror_repeats_a_mark_about_a_cell_or_a_corner() {
    let images = [(3, 1), (-3, 1), (3, -1), (-3, -1), (1, 3), (-1, 3), (1, -3), (-1, -3)];
    for (symmetry, wanted) in [
        (Symmetry::D2, &[0, 1][..]),
        (Symmetry::D2UpDown, &[0, 2]),
        (Symmetry::D4, &[0, 1, 2, 3]),
        (Symmetry::D8, &[0, 1, 2, 3, 4, 5, 6, 7]),
        (Symmetry::C2, &[0, 3]),
        (Symmetry::C4, &[0, 3, 5, 6]),
    ] {
        let is_image = |x: i64, y: i64| wanted.iter().any(|&index| images[index] == (x, y));
        let mut toolbox = Toolbox::new();
        toolbox.mirror.choose(symmetry);
        assert_eq!(mark(&toolbox, drag((1, 0), (1, 0))), cells_where(|x, y| is_image(2 * x + 1, 2 * y + 1)));
        toolbox.mirror.centre = Rect::new(40, -7, 1, 1);
        assert_eq!(mark(&toolbox, drag((43, -6), (43, -6))), cells_where(|x, y| is_image(x - 40, y + 7)));
    }
}

#[test]
fn every_shape_works_from_the_farthest_zoom() {
    let reach = Rect::UNIVERSE.right() + 1;
    let far = Gesture { visible: Rect::UNIVERSE, zoom_shift: 56, ..drag((-reach / 2, 5), (reach, reach / 2)) };
    for tool in [Tool::Pencil, Tool::Brush, Tool::Spray, Tool::Line, Tool::Box, Tool::Ellipse, Tool::Select] {
        for (adds, is_constrained) in [(true, false), (false, false), (true, true)] {
            let mut toolbox = holding(tool, 3);
            toolbox.mirror.toggle();
            let gesture = Gesture { adds, is_constrained, ..far };
            assert!(mark(&toolbox, gesture).bounds().unwrap().width > reach, "{tool}");
        }
    }
    assert_eq!(
        mark(&holding(Tool::Line, 0), drag((0, 0), (1 << 40, 0))),
        Pattern::filled(Rect::new(0, 0, (1 << 40) + 1, 1))
    );
}
