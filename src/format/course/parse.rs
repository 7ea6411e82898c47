//! Reading a lesson or a puzzle from a file's comments.

use strum::VariantNames;

use super::{CellChange, CellLimit, Course, CourseKind, CourseStep, Goal};
use crate::format::{self, PatternFile, library};
use crate::text::parse_count;
use crate::world::{Cell, Generation, Pattern, Rect, World};

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
enum Key {
    Step,
    Board,
    Box,
    Cells,
    Goal,
    Guide,
    View,
    Hint,
    Right,
    Answer,
}

/// Keeps the judging of any goal short.
const MOST_GENERATIONS: u64 = 20_000;
const MOST_CELLS_TO_PREDICT: u128 = 1000;
/// Keeps every sum of a lesson's coordinates far from overflow.
const FARTHEST: i64 = 1_000_000;

impl Course {
    /// `None` for an ordinary pattern. An error names the line of the mistake.
    pub(crate) fn of(file: &PatternFile) -> Option<Result<Course, String>> {
        let kind: CourseKind = file.info.comments.first()?.trim().parse().ok()?;
        let title = Some(file.info.name.clone()).filter(|name| !name.is_empty()).unwrap_or_else(|| kind.to_string());
        let steps = steps(file, kind).map_err(|(index, mistake)| {
            let line = file
                .comment_lines
                .get(index)
                .map_or_else(|| format!("comment {}", index + 1), |line| format!("line {line}"));
            format!("{line}: {mistake}")
        });
        Some(steps.map(|steps| Course { kind, title, steps }))
    }
}

/// A mistake comes with the index of its comment.
fn steps(file: &PatternFile, kind: CourseKind) -> Result<Vec<CourseStep>, (usize, String)> {
    let blank =
        CourseStep { given: World { generation: Generation::ZERO, ..file.world.clone() }, ..CourseStep::default() };
    let mut steps = vec![(0, blank.clone())];
    let mut last_key = Key::Step;
    for (index, comment) in file.info.comments.iter().enumerate().skip(1) {
        // Text from a web page or a word processor has no-break spaces.
        let line = Vec::from_iter(comment.split_whitespace()).join(" ");
        let (key, value) = split_key(&line).map_err(|mistake| (index, mistake))?;
        if key == Some(Key::Step) {
            steps.pop_if(|(_, step)| *step == blank);
            steps.push((index, blank.clone()));
        }
        // A line with no key goes on with the hint or the reply before it, and otherwise with the step's text.
        last_key = key.unwrap_or(if matches!(last_key, Key::Hint | Key::Right) { last_key } else { Key::Step });
        let last = steps.len() - 1;
        set(&mut steps[last].1, last_key, value).map_err(|mistake| (index, mistake))?;
    }
    steps
        .into_iter()
        .map(|(index, step)| fault(&step, kind).map_or(Ok(step), |fault| Err((index, fault.into()))))
        .collect()
}

/// A word before a colon that is nearly a key is a slip, and any other is part of the text.
fn split_key(line: &str) -> Result<(Option<Key>, &str), String> {
    let Some((word, value)) = line.split_once(':').map(|(word, value)| (word.trim(), value.trim())) else {
        return Ok((None, line));
    };
    let is_near = |key: &&&str| strsim::damerau_levenshtein(&key.to_lowercase(), &word.to_lowercase()) == 1;
    match (word.parse(), Key::VARIANTS.iter().find(is_near)) {
        (Ok(key), _) => Ok((Some(key), value)),
        (Err(_), Some(key)) => Err(format!("\"{word}:\" is not known; did you mean \"{key}:\"?")),
        (Err(_), None) => Ok((None, line)),
    }
}

fn set(step: &mut CourseStep, key: Key, value: &str) -> Result<(), String> {
    let go_on = |text: &mut String| {
        if !text.is_empty() && !value.is_empty() {
            text.push(' ');
        }
        text.push_str(value);
    };
    match key {
        Key::Step => go_on(&mut step.text),
        Key::Hint => go_on(&mut step.hint),
        Key::Right => go_on(&mut step.reply),
        Key::Board => step.given.pattern = shape(value)?,
        Key::Guide => step.guide = shape(value)?,
        Key::Answer => step.answer = Some(shape(value)?),
        Key::Box => step.drawing_box = Some(area(value)?),
        Key::View => step.view = Some(area(value)?),
        Key::Cells => set_cells(step, value.to_lowercase().trim_end_matches('.'))?,
        Key::Goal => {
            let (value, best) = value.rsplit_once(", best ").map_or((value, None), |(value, best)| (value, Some(best)));
            step.goal = Some(goal(value)?);
            step.best = best.map(best_score).transpose()?;
        }
    }
    Ok(())
}

fn fault(step: &CourseStep, kind: CourseKind) -> Option<&'static str> {
    // A lesson may only show whether a lamp is reached.
    let shows_lamp = kind == CourseKind::Lesson && matches!(step.goal, Some(Goal::Reaches(..)));
    let needs_drawing = !shows_lamp && !matches!(step.goal, None | Some(Goal::Run(_) | Goal::Predict));
    let is_in_box = |cells: &Pattern| step.drawing_box.is_some_and(|area| cells.outside(area).is_empty());
    let faults = [
        (step.text.is_empty(), "this step has no text"),
        (kind == CourseKind::Puzzle && step.goal.is_none(), "a puzzle needs a line like \"Goal: still life\""),
        (needs_drawing && step.drawing_box.is_none(), "this step needs a place to draw, like \"Box: 0,0,5,5\""),
        (step.answer.as_ref().is_some_and(|answer| !is_in_box(answer)), "this step's answer is not inside its box"),
        (!step.given.fits_its_board(), "this step's cells do not fit the file's board"),
        (
            step.goal == Some(Goal::Predict) && step.given.pattern.population() > MOST_CELLS_TO_PREDICT,
            "there are over 1,000 cells to predict",
        ),
    ];
    faults.into_iter().find(|&(applies, _)| applies).map(|(_, fault)| fault)
}

fn numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let words = text.split([',', ' ', 'x']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<i64>> =
        words.map(|word| word.parse().ok().filter(|n| (-FARTHEST..=FARTHEST).contains(n))).collect();
    numbers?.try_into().ok()
}

fn area(text: &str) -> Result<Rect, String> {
    match numbers(text) {
        Some([x, y, width @ (1..), height @ (1..)]) => Ok(Rect::new(x, y, width, height)),
        _ => Err("type the left column, the top row, the width and the height, like 0,0,5,5".into()),
    }
}

/// RLE, or rows of a picture with spaces between them, and perhaps `at x,y`.
fn shape(text: &str) -> Result<Pattern, String> {
    let (cells, place) = text.rsplit_once(" at ").unwrap_or((text, "0,0"));
    let [x, y] = numbers(place).ok_or("type a place after \"at\", like at 3,4")?;
    let pattern = match cells.trim() {
        empty if empty.eq_ignore_ascii_case("empty") => Pattern::default(),
        rle if rle.contains(['$', '!']) => {
            format::read(format!("x = 0, y = 0\n{rle}").as_bytes()).map_err(|_| "this is not RLE")?.world.pattern
        }
        rows if rows.chars().all(|cell| "Oo*. ".contains(cell)) => {
            let row = |(row, y): (&str, i64)| {
                Vec::from_iter(row.chars().zip(0..).filter(|&(cell, _)| cell != '.').map(|(_, x)| Cell::new(x, y)))
            };
            Pattern::from_cells(rows.split_whitespace().zip(0..).flat_map(row)).unwrap_or_default()
        }
        _ => return Err("draw cells as rows of O and dots, like .O. ..O OOO, or as RLE".into()),
    };
    pattern.moved(Cell::new(x, y)).map_err(|error| error.to_string())
}

fn set_cells(step: &mut CourseStep, text: &str) -> Result<(), String> {
    let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
    step.change = match verb {
        "add" => CellChange::Add,
        "remove" => CellChange::Remove,
        _ => CellChange::AddOrRemove,
    };
    step.limit = match step.change {
        CellChange::AddOrRemove => Some(limit(text)?),
        _ if rest.is_empty() => None,
        _ => Some(limit(rest)?),
    };
    Ok(())
}

fn best_score(text: &str) -> Result<u64, String> {
    let score = parse_count(text.trim().trim_end_matches('.')).ok().filter(|&score| score <= u32::MAX.into());
    score.ok_or_else(|| "type the best score as a number, like best 4".into())
}

fn limit(text: &str) -> Result<CellLimit, String> {
    let (is_exact, number) =
        text.strip_prefix("exactly").map_or((false, text.trim_start_matches("up to")), |rest| (true, rest));
    let most = parse_count(number.trim()).map_err(|_| "type a number of cells, like 7, add 3 or remove exactly 2")?;
    Ok(CellLimit { most: most.into(), is_exact })
}

fn goal(text: &str) -> Result<Goal, String> {
    let count = |text: &str| {
        let count = parse_count(text.trim()).ok().filter(|count| (1..=MOST_GENERATIONS).contains(count));
        count.ok_or("type a number of generations from 1 to 20,000")
    };
    let (first, rest) = text.split_once(' ').map_or((text, ""), |(first, rest)| (first, rest.trim()));
    // A full stop may end the line, but in a shape it is a dead cell.
    let first = first.trim_end_matches('.');
    let words = rest.trim_end_matches('.');
    Ok(match (&*first.to_lowercase(), &*words.to_lowercase()) {
        ("run", _) => Goal::Run(count(words)?),
        ("predict", "") => Goal::Predict,
        ("still", "life") => Goal::StillLife,
        ("oscillator", "") => Goal::Oscillator(None),
        ("oscillator", _) => Goal::Oscillator(Some(count(words)?)),
        ("spaceship", "") => Goal::Spaceship,
        ("gun", "") => Goal::Gun,
        ("empty", "") => Goal::Empty(0),
        ("empty", after) => Goal::Empty(count(after.trim_start_matches("after"))?),
        ("settles", "") => Goal::Settles,
        ("lives", _) => Goal::Lives(count(words)?),
        ("becomes", _) => {
            let (cells, generations) = rest.rsplit_once(" in ").unwrap_or((rest, "1"));
            Goal::Becomes(shape(cells)?, count(generations)?)
        }
        ("leaves", _) => Goal::Leaves(library::find(words).ok_or("the library has no object of that name")?.name()),
        ("reaches", _) => Goal::Reaches(area(words)?, true),
        ("misses", _) => Goal::Reaches(area(words)?, false),
        _ => {
            return Err("the goals are run, predict, still life, oscillator, spaceship, gun, empty, settles, lives, becomes, leaves, reaches and misses".into());
        }
    })
}
