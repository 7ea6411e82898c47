//! Showing the picture through memory that the X server shares, and only the rows that changed.
//!
//! minifb copies each whole picture and then sends it through a socket, which at 1920x1080 takes most of a frame.

use std::error::Error;
use std::io::{self, Read};
use std::ops::Range;

use memmap2::MmapMut;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::paint::Size;

/// A picture of one size. The server frees the memory when the connection ends.
pub(in crate::window) struct SharedPicture {
    connection: RustConnection,
    window: u32,
    depth: u8,
    context: Gcontext,
    segment: Seg,
    memory: MmapMut,
    size: Size,
}

impl SharedPicture {
    /// Fails where memory cannot be shared, as on a remote display.
    pub(in crate::window) fn new(window: &minifb::Window, size: Size) -> Result<SharedPicture, Box<dyn Error>> {
        let connection = x11rb::connect(None)?.0;
        let window = window.get_window_handle().addr().try_into()?;
        let context = connection.generate_id()?;
        let segment = connection.generate_id()?;
        let depth = connection.get_geometry(window)?.reply()?.depth;
        connection.create_gc(context, window, &CreateGCAux::new())?;
        let file = tempfile::tempfile_in("/dev/shm")?;
        let bytes = 4 * size.width as u64 * size.height as u64;
        // Writing the file now makes a full /dev/shm an error here, instead of a crash at the first pixel.
        io::copy(&mut io::repeat(0).take(bytes), &mut &file)?;
        // SAFETY: the file has no name, and its only other user is the server, which is given it to read.
        let memory = unsafe { MmapMut::map_mut(&file) }?;
        connection.shm_attach_fd(segment, file, true)?.check()?;
        Ok(SharedPicture { connection, window, depth, context, segment, memory, size })
    }

    pub(in crate::window) fn pixels(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }

    /// Returns once the server has read these rows, so that they may be written again.
    pub(in crate::window) fn show(&self, rows: Range<i32>) -> Result<(), Box<dyn Error>> {
        let [width, height, top, count] =
            [self.size.width, self.size.height, rows.start, rows.len() as i32].map(|pixels| pixels as u16);
        let put = self.connection.shm_put_image(
            self.window,
            self.context,
            width,
            height,
            0,
            top,
            width,
            count,
            0,
            top as i16,
            self.depth,
            ImageFormat::Z_PIXMAP.into(),
            false,
            self.segment,
            0,
        );
        Ok(put?.check()?)
    }
}
