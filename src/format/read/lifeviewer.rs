//! LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments.

use super::Draft;

/// The commands that change cells. The others only say how to show them.
const CHANGING: [&str; 3] = ["PASTE", "RANDOMIZE", "KILLGLIDERS"];

/// Says which commands would give the pattern other cells in LifeViewer than it has here.
pub(super) fn note_skipped_commands(draft: &mut Draft) {
    let script = draft.file.info.script();
    let used = Vec::from_iter(CHANGING.into_iter().filter(|command| script.iter().any(|word| word.is(command))));
    for command in used {
        draft.note(format!("skipped LifeViewer's {command} command, so the cells differ from those that it shows"));
    }
}
