//! What has been chosen and typed in the puzzle maker, and the puzzle file that it makes.

use crate::format::PatternFile;
use crate::format::course::CellChange;
use crate::text::printable;
use crate::world::{Board, Generation, Info, Rect, World};

#[derive(Clone)]
pub(super) struct PuzzleDraft {
    pub(super) drawing_box: Option<Rect>,
    pub(super) goal: GoalChoice,
    pub(super) change: CellChange,
    pub(super) most_cells: u64,
    pub(super) words: PuzzleWords,
}

#[derive(Clone, Default)]
pub(super) struct PuzzleWords {
    pub(super) title: String,
    pub(super) task: String,
    pub(super) hint: String,
}

/// A goal as a puzzle file has it, and how a task that asks for it ends.
type GoalChoice = (&'static str, &'static str);

pub(super) const GOALS: [(&str, GoalChoice); 10] = [
    ("never changes", ("still life", "it never changes")),
    ("repeats", ("oscillator", "it changes and comes back, again and again")),
    ("travels", ("spaceship", "it travels")),
    ("all dies", ("empty", "everything dies")),
    ("stops growing", ("settles", "it stops growing")),
    ("lives for 100", ("lives 100", "it is still busy after 100 generations")),
    ("lives for 1,000", ("lives 1000", "it is still busy after 1,000 generations")),
    ("leaves a block", ("leaves block", "a block is left in the end")),
    ("leaves a glider", ("leaves glider", "a glider flies away")),
    ("is a gun", ("gun", "it shoots ships for ever")),
];

/// Longer words would not fit the puzzle's picture.
const MOST_CHARACTERS: usize = 300;

impl Default for PuzzleDraft {
    fn default() -> PuzzleDraft {
        PuzzleDraft {
            drawing_box: None,
            goal: GOALS[0].1,
            change: CellChange::Add,
            most_cells: 5,
            words: PuzzleWords::default(),
        }
    }
}

impl PuzzleDraft {
    /// The words, with a title and a task if none were typed.
    pub(super) fn full_words(&self) -> PuzzleWords {
        let verb = match self.change {
            CellChange::Add => "Add",
            CellChange::Remove => "Remove",
            CellChange::AddOrRemove => "Add or remove",
        };
        let typed_or =
            |typed: &str, otherwise: String| Some(one_line(typed)).filter(|line| !line.is_empty()).unwrap_or(otherwise);
        PuzzleWords {
            title: typed_or(&self.words.title, "My puzzle".into()),
            task: typed_or(&self.words.task, format!("{verb} cells in the yellow box, so that {}.", self.goal.1)),
            hint: one_line(&self.words.hint),
        }
    }

    /// The puzzle that starts from this world. The last comment is its goal, and none holds an answer.
    pub(super) fn file(&self, world: &World) -> Option<PatternFile> {
        let mut area = self.drawing_box?;
        let mut world = World { generation: Generation::ZERO, ..world.without_colours() };
        // A puzzle's coordinates must be small.
        if world.board == Board::INFINITE {
            world.pattern = world.pattern.moved(-area.corner()).ok()?;
            area = area.moved(-area.corner());
        }
        let verb = match self.change {
            CellChange::Add => "add ",
            CellChange::Remove => "remove ",
            CellChange::AddOrRemove => "",
        };
        let PuzzleWords { title, task, hint } = self.full_words();
        // The task gets its key, so that words like "Goal:" at its start stay words.
        let mut comments = vec!["Puzzle".into(), format!("Step: {task}")];
        comments.extend((!hint.is_empty()).then(|| format!("Hint: {hint}")));
        comments.push(format!("Box: {},{},{},{}", area.x, area.y, area.width, area.height));
        comments.push(format!("Cells: {verb}{}", self.most_cells));
        comments.push(format!("Goal: {}", self.goal.0));
        Some(PatternFile { world, info: Info { name: title, comments, ..Info::default() }, ..PatternFile::default() })
    }
}

fn one_line(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" ")).chars().take(MOST_CHARACTERS).collect()
}
