//! Where on a monitor a window goes. Each monitor has its own DPI, and so its own thickness of window frames.

use windows_sys::Win32::Foundation::{HWND, POINT, RECT};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, HMONITOR, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromPoint, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{AdjustWindowRectExForDpi, GetDpiForMonitor, MDT_EFFECTIVE_DPI};
use windows_sys::Win32::UI::WindowsAndMessaging::{USER_DEFAULT_SCREEN_DPI, WS_OVERLAPPEDWINDOW};

use super::{area, messages};
use crate::paint::{Area, Point, Size};

pub(super) struct Monitor {
    pub(super) whole: Area,
    /// What the task bar leaves to windows.
    free: Area,
    /// What a window's frame adds to its inside.
    frame: Size,
}

impl Monitor {
    pub(super) fn with_pointer() -> Option<Monitor> {
        let Point { x, y } = messages::pointer();
        // SAFETY: the call takes only numbers.
        Monitor::measure(unsafe { MonitorFromPoint(POINT { x, y }, MONITOR_DEFAULTTONEAREST) })
    }

    pub(super) fn of(window: HWND) -> Option<Monitor> {
        // SAFETY: the call takes only our window's handle and a number.
        Monitor::measure(unsafe { MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST) })
    }

    fn measure(monitor: HMONITOR) -> Option<Monitor> {
        let mut info = MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..MONITORINFO::default() };
        let mut frame = RECT::default();
        let mut dpi = USER_DEFAULT_SCREEN_DPI;
        // SAFETY: the calls take only a monitor's handle, numbers and local values.
        let is_known = unsafe {
            GetDpiForMonitor(monitor, MDT_EFFECTIVE_DPI, &mut dpi, &mut 0);
            AdjustWindowRectExForDpi(&mut frame, WS_OVERLAPPEDWINDOW, false.into(), 0, dpi);
            GetMonitorInfoW(monitor, &mut info) != 0
        };
        is_known.then(|| Monitor { whole: area(info.rcMonitor), free: area(info.rcWork), frame: area(frame).size() })
    }

    pub(super) fn room(&self) -> Size {
        Size::new(self.free.width - self.frame.width, self.free.height - self.frame.height)
    }

    /// A window must be able to shrink to a smaller monitor as it is dragged there.
    pub(super) fn least(&self, inside: Size) -> Size {
        self.framed(inside).within(self.free.size())
    }

    /// Has `place` put a window with this inside in the monitor's middle. Returns whether it could.
    ///
    /// A window that comes from a monitor of another DPI is rescaled as it arrives, so it is placed a second time.
    pub(super) fn centre(&self, inside: Size, mut place: impl FnMut(Area) -> bool) -> bool {
        let centred = self.free.centred(self.framed(inside));
        // A window that is too large keeps its title bar in reach.
        let wanted = centred.size().at(self.free.nearest(centred.corner()));
        place(wanted);
        place(wanted)
    }

    fn framed(&self, inside: Size) -> Size {
        Size::new(inside.width + self.frame.width, inside.height + self.frame.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At 192 DPI, to the right of one at 96.
    const SECOND: Monitor = Monitor {
        whole: Area::new(1920, 0, 3840, 2160),
        free: Area::new(1920, 0, 3840, 2080),
        frame: Size::new(26, 72),
    };

    #[test]
    fn a_window_gets_its_size_though_it_is_rescaled_on_arriving() {
        let mut window = Area::new(100, 100, 2576, 1439);
        SECOND.centre(Size::new(2560, 1400), |wanted| {
            let scale = if SECOND.whole.contains(window.centre()) { 1 } else { 2 };
            window = wanted.size().times(scale).at(wanted.corner());
            true
        });
        assert_eq!(window, Area::new(2547, 304, 2586, 1472));
    }

    #[test]
    fn a_window_that_is_too_large_keeps_its_title_bar_in_reach_and_may_shrink() {
        let too_large = Size::new(5120, 2800);
        assert!(SECOND.centre(too_large, |wanted| wanted.corner() == SECOND.free.corner()));
        assert_eq!(SECOND.least(too_large), SECOND.free.size());
    }
}
