//! The times of the pictures shown, for the benchmark. `EGALIFE_FRAME_LOG` names the file.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

pub(super) struct FrameLog {
    file: Option<File>,
    /// When the oldest event came that no picture has answered yet.
    unanswered: Option<Duration>,
}

impl FrameLog {
    pub(super) fn open() -> FrameLog {
        FrameLog {
            file: std::env::var_os("EGALIFE_FRAME_LOG").and_then(|path| File::create(path).ok()),
            unanswered: None,
        }
    }

    pub(super) fn note_input(&mut self, at: Duration) {
        self.unanswered.get_or_insert(at);
    }

    /// Writes a line: the generation, and in seconds when the picture was begun, when it was shown, and the input it answers.
    pub(super) fn note_picture(&mut self, generation: u64, begun: Duration, shown: Duration) {
        let input = self.unanswered.take().map(|at| at.as_secs_f64().to_string()).unwrap_or_default();
        if let Some(file) = &mut self.file {
            let line = format!("{generation} {} {} {input}\n", begun.as_secs_f64(), shown.as_secs_f64());
            // A line that is lost costs only a measurement.
            file.write_all(line.as_bytes()).ok();
        }
    }
}
