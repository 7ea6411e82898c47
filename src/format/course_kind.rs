//! The word in a file's first comment that makes it a lesson or a puzzle.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub(crate) enum CourseKind {
    Lesson,
    Puzzle,
}
