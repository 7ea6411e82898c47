//! LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments.

use super::Draft;

/// The commands that change cells. The others only say how to show them.
const CHANGING: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// Says which commands would give the pattern other cells in LifeViewer than it has here.
pub(super) fn note_skipped_commands(draft: &mut Draft) {
    let mut is_in_script = false;
    let mut found: Vec<&str> = Vec::new();
    for comment in &draft.file.info.comments {
        let outside_quotes = comment.split('"').step_by(2);
        for word in outside_quotes.flat_map(str::split_whitespace) {
            match word {
                "[[" => is_in_script = true,
                "]]" => is_in_script = false,
                _ if is_in_script => found.extend(CHANGING.iter().find(|name| name.eq_ignore_ascii_case(word))),
                _ => {}
            }
        }
    }
    for command in CHANGING.into_iter().filter(|command| found.contains(command)) {
        draft.note(format!("skipped LifeViewer's {command} command, so the cells differ from those that it shows"));
    }
}
