//! The message that the status bar shows for a while.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::text::printable;

#[derive(Default)]
pub(crate) struct Messages {
    /// The text, and when it goes.
    message: Option<(String, Duration)>,
    follow_up: Option<FollowUp>,
    /// The bar is red until then.
    flash_until: Option<Duration>,
    /// How a long job is getting on. A report comes before any message.
    report: Option<String>,
    now: Duration,
}

/// What the status bar offers beside a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FollowUp {
    ShowFolder(PathBuf),
    FindParent,
}

const BRIEF: Duration = Duration::from_secs(5);
const LASTING: Duration = Duration::from_secs(12);
const FLASH: Duration = Duration::from_millis(200);

impl Messages {
    /// Confirms what the user did.
    pub(crate) fn say(&mut self, text: impl AsRef<str>) {
        self.message = Some((sentence(text.as_ref()), self.now + BRIEF));
        self.follow_up = None;
    }

    /// Tells what the user could not know.
    pub(crate) fn announce(&mut self, text: impl AsRef<str>) {
        self.message = Some((sentence(text.as_ref()), self.now + LASTING));
        self.follow_up = None;
    }

    pub(crate) fn announce_with(&mut self, text: &str, follow_up: FollowUp) {
        self.announce(text);
        self.follow_up = Some(follow_up);
    }

    pub(crate) fn follow_up(&self) -> Option<&FollowUp> {
        self.follow_up.as_ref().filter(|_| self.message.is_some())
    }

    pub(crate) fn saved_folder(&self) -> Option<PathBuf> {
        if let FollowUp::ShowFolder(folder) = self.follow_up()? { Some(folder.clone()) } else { None }
    }

    pub(crate) fn clear(&mut self) {
        self.message = None;
    }

    pub(crate) fn flash(&mut self) {
        self.flash_until = Some(self.now + FLASH);
    }

    pub(crate) fn is_flashing(&self) -> bool {
        self.flash_until.is_some()
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.report.as_ref().or(self.message.as_ref().map(|(text, _)| text)).map(String::as_str)
    }

    /// Returns whether the message or the flash has ended.
    pub(crate) fn set_time(&mut self, now: Duration) -> bool {
        self.now = now;
        self.flash_until.take_if(|until| now >= *until).is_some()
            | self.message.take_if(|(_, until)| now >= *until).is_some()
    }

    /// Returns whether the report has changed.
    pub(crate) fn set_report(&mut self, report: Option<String>) -> bool {
        std::mem::replace(&mut self.report, report) != self.report
    }
}

/// Errors and notes are worded to follow a colon. A file's name at the start keeps its case.
pub(crate) fn sentence(text: &str) -> String {
    let mut text = printable(text);
    let first_word = text.split([' ', ',']).next().unwrap_or_default();
    if !first_word.is_empty() && first_word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        text[..1].make_ascii_uppercase();
    }
    text
}

/// The last part of a path, fit to be shown.
pub(crate) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}
