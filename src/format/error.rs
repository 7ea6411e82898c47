//! Why a file could not be read or written, in one line.

use std::fmt;
use std::io;
use std::path::Path;

use super::lines::lines;
use crate::text::{io_reason, printable};
use crate::world::OutOfRange;

/// Why some bytes are no pattern. The message is one line, with the file and the line number where they are known.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    file: Option<String>,
    line: Option<usize>,
    reason: String,
}

impl ReadError {
    pub(super) fn new(reason: impl fmt::Display) -> ReadError {
        ReadError { file: None, line: None, reason: reason.to_string() }
    }

    pub(super) fn no_pattern() -> ReadError {
        ReadError::new("found no pattern in this text")
    }

    pub(super) fn on_line(self, line: usize) -> ReadError {
        ReadError { line: Some(line), ..self }
    }

    /// Adds that the encoding was guessed, if this text has characters that a wrong guess would garble.
    pub(super) fn in_guessed_encoding(self, text: &str) -> ReadError {
        let place = self.line.and_then(|line| lines(text).nth(line - 1)).unwrap_or(text);
        if place.is_ascii() {
            return self;
        }
        ReadError { reason: format!("{}; the text may be garbled, so save it as UTF-8", self.reason), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> ReadError {
        ReadError { file: Some(path.display().to_string()), ..self }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
        let line = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        f.write_str(&printable(&format!("{file}{line}{}", self.reason)))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::new(io_reason(&error))
    }
}

impl From<OutOfRange> for ReadError {
    fn from(error: OutOfRange) -> ReadError {
        ReadError::new(error)
    }
}

/// Why a pattern was not written. The message is one line, and any old file is as it was.
#[derive(Debug, thiserror::Error)]
pub struct WriteError {
    file: Option<String>,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("the name must end in .rle, .cells, .lif or .mc, with .gz after it to compress")]
    UnknownExtension,
    #[error("the pattern is too large for {format} (the limit is {} MB){advice}", .limit >> 20)]
    TooLarge { format: &'static str, limit: usize, advice: &'static str },
    #[error("there is not enough memory")]
    OutOfMemory,
    #[error("the pattern does not lie within its board")]
    OffBoard,
    #[error("the pattern has cells in a state that its rule does not have")]
    UnknownState,
    #[error("the generation is past 10^18")]
    PastLastGeneration,
    #[error("cancelled")]
    Cancelled,
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("{}", io_reason(.0))]
    Io(#[from] io::Error),
}

impl Cause {
    pub(super) fn in_file(self, path: &Path) -> WriteError {
        WriteError { file: Some(printable(&path.display().to_string())), cause: self }
    }
}

impl WriteError {
    /// Whether whoever read the stream has stopped.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(&self.cause, Cause::Io(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl From<Cause> for WriteError {
    fn from(cause: Cause) -> WriteError {
        WriteError { file: None, cause }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "cannot write {file}: {}", self.cause),
            None => self.cause.fmt(f),
        }
    }
}
