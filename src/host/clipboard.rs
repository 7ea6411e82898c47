//! The system's clipboard, with a private one behind it for what that cannot hold.

#[cfg(x11)]
mod x11;

use crate::app::Clip;
use crate::format::{self, Contents, PatternFile};
use crate::progress::Progress;
use crate::world::{Board, Info, Rect, World};

/// A larger text can vanish on its way to another X11 program.
const LARGEST_TEXT: usize = 5 << 20;
/// Stands on the system's clipboard for a pattern that is kept here.
const TOO_LARGE: &str = "egalife holds a pattern that is too large for the clipboard";

#[derive(Default)]
pub(super) struct Clipboard {
    use_system: bool,
    system: Option<arboard::Clipboard>,
    /// Other programs can paste what was copied only while this offer lives.
    #[cfg(x11)]
    offer: Option<x11::Offer>,
    /// What was last copied, for when there is no system clipboard.
    text: String,
    large: Option<PatternFile>,
}

impl Clipboard {
    pub(super) fn system() -> Clipboard {
        Clipboard { use_system: true, ..Clipboard::default() }
    }

    /// Returns a note if other programs cannot paste it.
    pub(super) fn copy(&mut self, clip: Clip) -> Result<Vec<String>, String> {
        let mut notes = Vec::new();
        self.text = match clip {
            Clip::Text(text) => text,
            Clip::Cells(part, frame) => {
                let (world, info, frame) = placed_for_copy(part.0, part.1, frame);
                format::to_framed_rle(&world, &info, frame, LARGEST_TEXT).unwrap_or_else(|_| {
                    notes.push("that is over 5 MB of RLE, so it can be pasted only in this window".into());
                    self.large = Some(PatternFile { world, info, frame: Some(frame), ..PatternFile::default() });
                    TOO_LARGE.into()
                })
            }
        };
        self.publish().map_err(|error| format!("cannot copy: {error}"))?;
        Ok(notes)
    }

    pub(super) fn text(&mut self) -> Result<String, String> {
        let text = match self.connect().map(arboard::Clipboard::get_text) {
            None => self.text.clone(),
            Some(Ok(text)) => text,
            Some(Err(arboard::Error::ContentNotAvailable)) => String::new(),
            Some(Err(error)) => return Err(format!("cannot read the clipboard: {error}")),
        };
        if text.trim().is_empty() { Err("the clipboard holds no text".into()) } else { Ok(text) }
    }

    pub(super) fn contents(&mut self, progress: &Progress) -> Result<Contents, String> {
        match (self.text()?, &self.large) {
            (text, Some(file)) if text == TOO_LARGE => Ok(Contents::Pattern(Box::new(file.clone()))),
            (text, _) => {
                format::read_contents(&text, progress).map_err(|error| format!("cannot use the clipboard: {error}"))
            }
        }
    }

    /// Puts what was last copied on the system's clipboard, if there is one.
    fn publish(&mut self) -> Result<(), Box<dyn std::error::Error>> {
        let text = self.text.clone();
        match self.connect() {
            #[cfg(x11)]
            Some(_) => self.offer = Some(x11::Offer::new(text)?),
            #[cfg(not(x11))]
            Some(system) => system.set_text(text)?,
            None => {}
        }
        Ok(())
    }

    fn connect(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.use_system && self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut()
    }
}

/// On a board the cells keep their place. On the infinite plane they go to the origin, so that the text is plain RLE.
fn placed_for_copy(world: World, mut info: Info, frame: Rect) -> (World, Info, Rect) {
    let step = -frame.corner();
    match world.pattern.moved(step) {
        Ok(moved) if world.board == Board::INFINITE => {
            info.move_labels(step);
            (world.with_pattern(moved), info, frame.moved(step))
        }
        _ => (world, info, frame),
    }
}
