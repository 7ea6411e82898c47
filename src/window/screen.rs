//! The window itself.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use minifb::{ScaleMode, Window, WindowOptions};

use super::input::{Input, Translator, held_before};
use super::keyboard::Keyboard;
use super::picture::Picture;
use super::polled::{KeyListener, PolledMouse};
use super::system::System;
use super::{Native, NoWindow, Signal};
use crate::paint::{Canvas, Size};
use crate::ui::Event;

pub(super) struct Screen {
    /// The system's own events, without which the mouse is polled. The field is first so as to be dropped before the
    /// window.
    native: Option<Native>,
    window: Window,
    polled: PolledMouse,
    inputs: Receiver<Input>,
    translator: Translator,
    signals: Sender<Signal>,
    picture: Picture,
    presented: Instant,
    /// The app's revision and the window's size that the picture was made for.
    shown: Option<(u64, Size)>,
    title: String,
    focused: bool,
    /// The smallest size that shows all of the app at its scale.
    least: Size,
    room: Option<Size>,
    is_full_screen: bool,
}

/// Where nothing says that the window was uncovered, its picture is shown again this often.
const REFRESH: Duration = Duration::from_secs(1);
/// Pictures are at least this far apart, so that many mouse events draw no more of them than a display can show.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);

impl Screen {
    /// The window gets its title with its first picture, so whoever looks for it by name finds it ready.
    ///
    /// Setting `EGALIFE_POLL_MOUSE` leaves everything to minifb, for a system on which the events go astray.
    pub(super) fn open(size: Size, least: Size, signals: Sender<Signal>) -> Result<Screen, NoWindow> {
        let layout = Native::pixel_layout()?;
        let mut window = new_window(size)?;
        let (sender, inputs) = channel();
        window.set_input_callback(Box::new(KeyListener(sender.clone())));
        Native::first_update(&mut window);
        let wanted = std::env::var_os("EGALIFE_POLL_MOUSE").is_none();
        let mut screen = Screen {
            native: wanted.then(|| Native::attach(&window, sender, signals.clone()).ok()).flatten(),
            window,
            polled: PolledMouse::default(),
            inputs,
            translator: Translator::new(Keyboard::new(cfg!(target_os = "macos"))),
            signals,
            picture: Picture::new(layout),
            presented: Instant::now(),
            shown: None,
            title: String::new(),
            focused: false,
            least,
            room: None,
            is_full_screen: false,
        };
        screen.measure_room();
        Ok(screen)
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// The largest window that shows whole on the display.
    pub(super) fn room(&self) -> Option<Size> {
        self.room
    }

    pub(super) fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        let size = self.native.as_ref().and_then(System::size).unwrap_or(Size::new(width as i32, height as i32));
        Size::new(size.width.max(1), size.height.max(1))
    }

    /// What the user has done since the last call. Keys come first: a click wakes the loop at once, so they are older.
    pub(super) fn events(&mut self, signals: Vec<Signal>) -> Vec<Event> {
        let was_focused = self.focused;
        let mut inputs = self.listen();
        if self.native.is_none() {
            inputs.extend(self.polled.poll(&self.window, self.translator.shift_key()));
        }
        let unwatched = self.native.is_none() || Native::NEEDS_REFRESH;
        let mut lost_picture = unwatched && self.presented.elapsed() >= REFRESH;
        for signal in signals {
            match signal {
                Signal::Input(input) => inputs.push(input),
                Signal::Exposed => lost_picture = true,
                Signal::JobEnded | Signal::Quit(_) => {}
            }
        }
        if was_focused && !self.focused {
            inputs.push(Input::Event(Event::FocusLost));
        }
        // A change of focus or of size may mean that the window has come to another display.
        if was_focused != self.focused || self.shown.is_some_and(|(_, size)| size != self.size()) {
            self.measure_room();
        }
        if lost_picture {
            self.presented = Instant::now();
            self.picture.show_again(&mut self.window);
        }
        self.translator.events(inputs)
    }

    /// Lets minifb take in its events. On gaining the focus it also asks which modifiers are held, because one may have
    /// gone down in another window.
    fn listen(&mut self) -> Vec<Input> {
        self.window.update();
        let focused = match &self.native {
            Some(native) => native.has_focus(&mut self.window),
            None => self.window.is_active(),
        };
        let gained_focus = focused && !self.focused;
        self.focused = focused;
        let Some(held) = self.native.as_ref().filter(|_| gained_focus).and_then(System::modifiers) else {
            return self.inputs.try_iter().collect();
        };
        self.window.update();
        let mut inputs: Vec<Input> = self.inputs.try_iter().collect();
        inputs.insert(0, Input::Modifiers(held_before(&inputs, held)));
        inputs
    }

    /// Also keeps the least size within the display, or the window's edges could be out of reach.
    fn measure_room(&mut self) {
        self.room = Native::room();
        if let Some(native) = &self.native {
            native.set_least_size(self.least.within(self.room.unwrap_or(self.least)));
        }
    }

    /// minifb cannot resize a window, so without the system's help it is opened anew.
    pub(super) fn resize(&mut self, size: Size, least: Size) {
        if std::mem::replace(&mut self.least, least) != least {
            self.measure_room();
        }
        // In full screen the display decides the size.
        if size == self.size() || self.is_full_screen {
            return;
        }
        if !self.native.as_ref().is_some_and(|native| native.resize(size)) {
            self.reopen(size);
        }
    }

    /// Without the system's help the board fills only the window.
    pub(super) fn set_full_screen(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_full_screen, is_on) != is_on
            && let Some(native) = &self.native
        {
            native.set_full_screen(is_on);
        }
    }

    /// Returns whether a new window has taken this one's place.
    pub(super) fn reopen(&mut self, size: Size) -> bool {
        let Ok(screen) = Screen::open(size, self.least, self.signals.clone()) else { return false };
        *self = screen;
        true
    }

    pub(super) fn is_behind(&self, revision: u64) -> bool {
        self.shown != Some((revision, self.size()))
    }

    pub(super) fn is_ready(&self) -> bool {
        self.presented.elapsed() >= SHORTEST_FRAME
    }

    pub(super) fn show(&mut self, canvas: Canvas, revision: u64, scale: i32, title: &str) {
        if title != self.title {
            self.title = title.into();
            self.window.set_title(title);
        }
        let size = canvas.size().times(scale).within(self.size());
        self.shown = Some((revision, self.size()));
        self.presented = Instant::now();
        self.picture.show(&mut self.window, canvas, scale, size);
    }
}

fn new_window(size: Size) -> Result<Window, NoWindow> {
    let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
    let mut window =
        Window::new("", size.width as usize, size.height as usize, options).map_err(|error| match error {
            minifb::Error::WindowCreate(reason) => NoWindow(reason),
            other => NoWindow(other.to_string()),
        })?;
    window.set_target_fps(0);
    Ok(window)
}
