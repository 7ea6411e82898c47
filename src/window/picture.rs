//! The window's pixels: the canvas magnified, and kept for when the window is uncovered.

use std::ops::Range;

use minifb::Window;

use super::pixel_layout::PixelLayout;
#[cfg(x11)]
use super::x11::SharedPicture;
use crate::paint::{Canvas, Colour, Size};

#[derive(Default)]
pub(super) struct Picture {
    layout: PixelLayout,
    canvas: Canvas,
    scale: i32,
    size: Size,
    /// minifb's pixels, to which Windows keeps a pointer.
    pixels: Vec<u32>,
    #[cfg(x11)]
    shared: Option<SharedPicture>,
}

impl Picture {
    pub(super) fn new(layout: PixelLayout) -> Picture {
        Picture { layout, ..Picture::default() }
    }

    pub(super) fn show(&mut self, window: &mut Window, canvas: Canvas, scale: i32, size: Size) {
        let mut rows = canvas.rows_that_differ(&self.canvas);
        if (scale, size) != (self.scale, self.size) {
            self.allocate(window, size);
            rows = 0..canvas.size().height;
        }
        let layout = self.layout;
        let pixel = |colour: Colour| layout.pack(colour.rgb());
        canvas.magnify_rows(rows.clone(), scale, self.pixels(), size.width, pixel);
        self.canvas = canvas;
        self.scale = scale;
        self.present(window, rows.start * scale..size.height.min(rows.end * scale));
    }

    pub(super) fn show_again(&mut self, window: &mut Window) {
        self.present(window, 0..self.size.height);
    }

    fn allocate(&mut self, _window: &Window, size: Size) {
        self.size = size;
        #[cfg(x11)]
        {
            self.shared = SharedPicture::new(_window, size).ok();
        }
        self.pixels = vec![0; size.width as usize * size.height as usize];
    }

    fn pixels(&mut self) -> &mut [u32] {
        #[cfg(x11)]
        if let Some(shared) = &mut self.shared {
            return shared.pixels();
        }
        &mut self.pixels
    }

    /// A failure means that the window has gone, which the loop finds out by itself.
    fn present(&mut self, window: &mut Window, rows: Range<i32>) {
        if rows.is_empty() {
            return;
        }
        #[cfg(x11)]
        if let Some(shared) = &self.shared {
            shared.show(rows).ok();
            return;
        }
        window.update_with_buffer(&self.pixels, self.size.width as usize, self.size.height as usize).ok();
    }
}
