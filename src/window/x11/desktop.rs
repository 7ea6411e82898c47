//! What the desktop learns of the window, and what room and colours it has for it.

use std::time::Duration;

use x11rb::NONE;
use x11rb::connection::Connection;
use x11rb::protocol::xinerama::ConnectionExt as _;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, MapState, PropMode, VisualClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::{Server, X11};
use crate::paint::{Area, Point, Size};
use crate::window::pixel_layout::PixelLayout;
use crate::window::system::Outcome;
use crate::window::{ICON, NoWindow};

/// A title bar's height is not known until there is a window. GNOME's is 37.
const TITLE_BAR: i32 = 40;

/// minifb draws only pixels of 32 bits, and crashes while it refuses a display that has others.
pub(super) fn pixel_layout(server: &Server) -> Result<PixelLayout, NoWindow> {
    let setup = server.connection.setup();
    let screen = &setup.roots[server.screen];
    let depth = screen.root_depth;
    if !setup.pixmap_formats.iter().any(|format| format.depth == depth && format.bits_per_pixel == 32) {
        return Err(NoWindow(format!("the display is set to {depth}-bit colour, and its pixels must have 32 bits")));
    }
    let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
    match visuals.find(|visual| visual.visual_id == screen.root_visual) {
        Some(visual) if matches!(visual.class, VisualClass::TRUE_COLOR | VisualClass::DIRECT_COLOR) => {
            Ok(PixelLayout { masks: [visual.red_mask, visual.green_mask, visual.blue_mask] })
        }
        _ => Err(NoWindow("the display has a palette, and must have true colour".into())),
    }
}

pub(super) fn room(server: &Server) -> Outcome<Size> {
    let mut free = monitor(server)?;
    if let [x, y, width, height, ..] = server.numbers(server.root(), "_NET_WORKAREA")?[..] {
        let beside_panels = free.intersection(Area::new(x as i32, y as i32, width as i32, height as i32));
        free = if beside_panels.is_empty() { free } else { beside_panels };
    }
    Ok(Size::new(free.width, free.height - TITLE_BAR))
}

/// The monitor that has the pointer, which is where window managers open a window.
fn monitor(server: &Server) -> Outcome<Area> {
    let connection = &server.connection;
    let whole = connection.get_geometry(server.root())?.reply()?;
    let pointer = connection.query_pointer(server.root())?.reply()?;
    let monitors = connection.xinerama_query_screens().ok().and_then(|request| request.reply().ok());
    let mut areas = monitors.into_iter().flat_map(|reply| reply.screen_info).map(|monitor| {
        Area::new(monitor.x_org.into(), monitor.y_org.into(), monitor.width.into(), monitor.height.into())
    });
    let found = areas.find(|area| area.contains(Point::new(pointer.root_x.into(), pointer.root_y.into())));
    Ok(found.unwrap_or(Area::new(0, 0, whole.width.into(), whole.height.into())))
}

/// Gives the task bar an icon, a process, and a class by which to find the desktop entry.
pub(super) fn introduce(x11: &X11) -> Outcome {
    let X11 { server, window } = x11;
    server.set_numbers(*window, "_NET_WM_ICON", AtomEnum::CARDINAL, &icon()?)?;
    server.set_numbers(*window, "_NET_WM_PID", AtomEnum::CARDINAL, &[std::process::id()])?;
    let host = gethostname::gethostname();
    let class: &[u8] = b"egalife\0egalife\0";
    for (property, text) in [(AtomEnum::WM_CLASS, class), (AtomEnum::WM_CLIENT_MACHINE, host.as_encoded_bytes())] {
        server.connection.change_property8(PropMode::REPLACE, *window, property, AtomEnum::STRING, text)?.check()?;
    }
    // A compositor needs no second mapping: it notices a late class, and would animate the window again.
    let compositor = server.atom(&format!("_NET_WM_CM_S{}", server.screen))?;
    if server.connection.get_selection_owner(compositor)?.reply()?.owner == NONE {
        map_again(x11)?;
    }
    Ok(())
}

/// The width, the height, and then the pixels as ARGB.
fn icon() -> Outcome<Vec<u32>> {
    let picture = image::load_from_memory(ICON)?.into_rgba8();
    let pixels = picture.pixels().map(|pixel| u32::from_be_bytes(pixel.0).rotate_right(8));
    Ok([picture.width(), picture.height()].into_iter().chain(pixels).collect())
}

/// Plain window managers read the class only when a window appears, and minifb shows its window at once.
fn map_again(X11 { server, window }: &X11) -> Outcome {
    const WITHDRAWN: u32 = 0;
    let connection = &server.connection;
    if wait_until(|| Ok(connection.get_window_attributes(*window)?.reply()?.map_state == MapState::VIEWABLE))? {
        connection.unmap_window(*window)?;
        wait_until(|| Ok(server.numbers(*window, "WM_STATE")?.first().is_none_or(|&state| state == WITHDRAWN)))?;
        connection.map_window(*window)?.check()?;
    }
    Ok(())
}

/// Gives the window manager about a second. Returns whether that was enough.
fn wait_until(is_done: impl Fn() -> Outcome<bool>) -> Outcome<bool> {
    for _ in 0..500 {
        if is_done()? {
            return Ok(true);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok(false)
}

/// Asks the window manager in the way of the Extended Window Manager Hints.
pub(super) fn ask_for_full_screen(X11 { server, window }: &X11, is_on: bool) -> Outcome {
    const FROM_AN_APPLICATION: u32 = 1;
    let data = [is_on.into(), server.atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_AN_APPLICATION, 0];
    let message = ClientMessageEvent::new(32, *window, server.atom("_NET_WM_STATE")?, data);
    let audience = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
    Ok(server.connection.send_event(false, server.root(), audience, message)?.check()?)
}
