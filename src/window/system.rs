//! What each system adds to minifb.

use std::error::Error;
use std::sync::mpsc::Sender;

use minifb::Window;

use super::input::Input;
use super::keyboard::Modifiers;
use super::pixel_layout::PixelLayout;
use super::{NoWindow, Signal};
use crate::paint::Size;

pub(super) type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Sizes are those of the window's inside, in the pixels that minifb draws.
pub(super) trait System: Sized {
    /// Whether the picture must be shown again from time to time, because nothing tells when it is lost.
    const NEEDS_REFRESH: bool = false;

    /// Called once, before anything else.
    fn prepare() {}

    /// Passes on the system's requests to end, so that the last few seconds of work reach the recovery files.
    fn end_on_request(signals: Sender<Signal>);

    /// Fails for a display that minifb cannot draw on.
    fn pixel_layout() -> Result<PixelLayout, NoWindow> {
        Ok(PixelLayout::default())
    }

    /// Shows a message in a box, if the program's terminal goes when it ends.
    fn alert(_: &str) {}

    /// The largest window that shows whole on the display in use, beside its panels.
    fn room() -> Option<Size>;

    /// Lets minifb take in the first events of a new window. It takes no note of a new size before that.
    fn first_update(window: &mut Window) {
        window.update();
    }

    /// Starts listening to a new window. The window's own thread sends `inputs`, and any other `signals`.
    fn attach(window: &Window, inputs: Sender<Input>, signals: Sender<Signal>) -> Outcome<Self>;

    /// The window's size, on a system where minifb may not know it.
    fn size(&self) -> Option<Size> {
        None
    }

    fn set_least_size(&self, size: Size);

    /// Returns whether it could.
    fn resize(&self, _: Size) -> bool {
        false
    }

    /// Has the window cover its display, or go back to where it was.
    fn set_full_screen(&self, is_on: bool);

    fn has_focus(&self, window: &mut Window) -> bool {
        window.is_active()
    }

    /// The modifiers that are held now, on a system whose keys do not come with them.
    fn modifiers(&self) -> Option<Modifiers> {
        None
    }
}

#[cfg(unix)]
pub(super) fn end_on_interrupt(signals: Sender<Signal>) {
    crate::host::on_interrupt(move || _ = signals.send(Signal::Quit(crate::app::Asking::Impossible)));
}
