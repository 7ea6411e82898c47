//! The window itself.

use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use minifb::{ScaleMode, Window, WindowOptions};

use super::keyboard::Keyboard;
use super::mouse::Mouse;
use super::picture::Picture;
use super::{NoWindow, Signal};
use crate::paint::{Canvas, Size};
use crate::ui::Event;

pub(super) struct Screen {
    window: Window,
    keyboard: Keyboard,
    mouse: Mouse,
    signals: Sender<Signal>,
    picture: Picture,
    presented: Instant,
    /// The app's revision and the window's size that the picture was made for.
    shown: Option<(u64, Size)>,
    title: String,
    active: bool,
}

/// Where nothing says that the window was uncovered, its picture is shown again this often.
const REFRESH: Duration = Duration::from_secs(1);
/// A storm of mouse events draws no faster than a screen can show.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);

impl Screen {
    pub(super) fn open(title: &str, size: Size, signals: Sender<Signal>) -> Result<Screen, NoWindow> {
        let options = WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..WindowOptions::default() };
        let mut window =
            Window::new(title, size.width as usize, size.height as usize, options).map_err(|error| match error {
                minifb::Error::WindowCreate(reason) => NoWindow(reason),
                other => NoWindow(other.to_string()),
            })?;
        window.set_target_fps(0);
        let (keyboard, mouse) = (Keyboard::listen(&mut window), Mouse::listen(&window, signals.clone()));
        let (picture, presented) = (Picture::default(), Instant::now());
        Ok(Screen {
            window,
            keyboard,
            mouse,
            signals,
            picture,
            presented,
            shown: None,
            title: title.into(),
            active: false,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    pub(super) fn display(&self) -> Option<Size> {
        self.mouse.display()
    }

    pub(super) fn size(&self) -> Size {
        let (width, height) = self.window.get_size();
        Size::new(width.max(1) as i32, height.max(1) as i32)
    }

    /// What the user has done since the last call. Keys come first: a click wakes the loop at once, so they are older.
    pub(super) fn events(&mut self, signals: Vec<Signal>) -> Vec<Event> {
        self.window.update();
        let mut events = self.keyboard.take();
        events.extend(self.mouse.poll(&self.window, self.keyboard.shift()));
        let mut lost_picture = self.mouse.is_polled() && self.presented.elapsed() >= REFRESH;
        for signal in signals {
            match signal {
                Signal::Mouse(event) => events.push(event),
                #[cfg(all(unix, not(target_os = "macos")))]
                Signal::Exposed => lost_picture = true,
                Signal::JobEnded | Signal::Terminate => {}
            }
        }
        let active = self.window.is_active();
        if std::mem::replace(&mut self.active, active) && !active {
            self.keyboard.release_all();
            events.push(Event::FocusLost);
        }
        if lost_picture {
            self.presented = Instant::now();
            self.picture.show_again(&mut self.window);
        }
        events
    }

    /// minifb cannot resize a window, so without X11's help it is opened anew.
    pub(super) fn resize(&mut self, size: Size) {
        if size != self.size() && !self.mouse.resize_window(size) {
            self.reopen(size);
        }
    }

    /// Returns whether a new window has taken this one's place.
    pub(super) fn reopen(&mut self, size: Size) -> bool {
        Screen::open(&self.title, size, self.signals.clone()).map(|screen| *self = screen).is_ok()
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
        let (whole, window) = (canvas.size().times(scale), self.size());
        (self.shown, self.presented) = (Some((revision, window)), Instant::now());
        let size = Size::new(whole.width.min(window.width), whole.height.min(window.height));
        self.picture.show(&mut self.window, canvas, scale, size);
    }
}
