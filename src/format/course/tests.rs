use super::*;
use crate::format::read;
use crate::world::Cell;
use crate::world::oracle::picture;

fn course(text: &str) -> Option<Result<Course, String>> {
    Course::of(&read(text.as_bytes()).unwrap())
}

#[test]
fn a_teachers_file_is_read_in_plaintext_or_rle_with_any_line_ends() {
    let plain = "!Name: Mine\n!Puzzle\n!Kill it.\n!Note: be quick.\n!box: 2, 0, 1, 2\n!Cells: exactly 1\n!Goal: Empty\n\
        !Hint: Beside\n!the block.\n!Answer: O at 2,0\nOO\nOO\n";
    let rle = plain
        .replace("!Name:", "#N")
        .replace('!', "#C ")
        .replace("OO\nOO", "x = 2, y = 2\n2o$2o!")
        .replace('\n', "\r\n");
    let step = CourseStep {
        text: "Kill it. Note: be quick.".into(),
        given: World::new(picture("OO OO")),
        goal: Some(Goal::Empty(0)),
        drawing_box: Some(Rect::new(2, 0, 1, 2)),
        limit: Some(CellLimit { most: 1, is_exact: true }),
        hint: "Beside the block.".into(),
        answer: Pattern::from_cells([Cell::new(2, 0)]).ok(),
        ..CourseStep::default()
    };
    for text in [plain, &rle] {
        assert_eq!(
            course(text),
            Some(Ok(Course { kind: CourseKind::Puzzle, title: "Mine".into(), steps: vec![step.clone()] }))
        );
    }
    assert_eq!(course("#C A puzzle of a pattern\n3o!"), None);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, expected) in [
        ("Gaol: run 4", "line 5: \"Gaol:\" is not known; did you mean \"Goal:\"?"),
        ("Goal: win", "line 5: the goals are run,"),
        ("Goal: run 1e9", "line 5: type a number of generations"),
        ("Goal: leaves unicorn", "line 5: the library has no object"),
        ("Box: 1,2,3", "line 5: type the left column"),
        ("Board: OXO", "line 5: draw cells as rows"),
        ("Guide: OO at the top", "line 5: type a place"),
        ("Cells: few", "line 5: type a number of cells"),
        ("Goal: still life", "line 4: this step needs a place to draw"),
        ("Step:", "line 5: this step has no text"),
    ] {
        let mistake = course(&format!("#N Mine\n\n#C Lesson\n#C Step: Look.\n#C {line}\nx = 3, y = 1\n3o!"))
            .unwrap()
            .unwrap_err();
        assert!(mistake.starts_with(expected), "{mistake}");
    }
}

#[test]
fn full_stops_do_no_harm_and_an_empty_board_needs_no_lines() {
    let clean = "#C Puzzle\n#C Draw.\n#C Box: 0,0,4,4\n#C Cells: 4\n#C Goal: still life\nx = 0, y = 0\n!";
    let typed = "#C Puzzle\n#C Draw.\n#C Box: 0,0,4,4\n#C Cells: 4.\n#C Goal:  Still\u{a0}Life.";
    assert_eq!(course(typed).unwrap().unwrap(), course(clean).unwrap().unwrap());
}

/// Work that grew with the square of the length would take minutes here.
#[test]
fn a_long_lesson_is_read_whole_and_its_last_line_is_known() {
    let text =
        format!("#C Lesson\n{}{}", "#C Step: Look.\n".repeat(40_000), "#C And look again, closely.\n".repeat(40_000));
    let steps = course(&text).unwrap().unwrap().steps;
    assert_eq!((steps.len(), steps[39_999].text.len()), (40_000, 5 + 40_000 * 25));
    assert!(course(&format!("{text}\n#C Goal: win")).unwrap().unwrap_err().starts_with("line 80003:"));
}
