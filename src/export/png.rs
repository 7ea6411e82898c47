//! PNG files that also open as patterns.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::ExportError;
use crate::format::{self, Existing};
use crate::paint::{Canvas, Colour, Size};
use crate::world::{Info, World};

/// A canvas as it is shown, and the world that its file is to carry.
#[derive(Clone, Debug)]
pub(crate) struct Screenshot {
    pub(crate) canvas: Canvas,
    pub(crate) scale: i32,
    /// In the screen's pixels, which may end within the canvas's last row and column.
    pub(crate) size: Size,
    pub(crate) embedded: Option<(World, Info)>,
}

impl Screenshot {
    /// Returns a note if the world is too large for any pattern file, and so for the picture.
    pub(crate) fn save(&self, path: &Path, existing: Existing) -> Result<Vec<String>, ExportError> {
        let text = self.embedded.as_ref().and_then(|(world, info)| format::text_for_png(world, info));
        let is_left_out = self.embedded.is_some() && text.is_none();
        let write = |file: &mut dyn Write| Ok::<_, ExportError>(self.encode(text, file)?);
        format::write_atomically(path, existing, write).map_err(|error| error.at(path))?;
        Ok(Vec::from_iter(
            is_left_out.then(|| "the pattern is too large for any file, so the PNG is only a picture".into()),
        ))
    }

    /// Saves it under the first free number in the folder, even if another window is doing the same.
    pub(crate) fn save_in(&self, folder: &Path) -> Result<(PathBuf, Vec<String>), ExportError> {
        loop {
            let path = first_free_name(folder);
            match self.save(&path, Existing::Keep) {
                Err(ExportError::Write { cause, .. }) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                outcome => return Ok((path, outcome?)),
            }
        }
    }

    fn encode(&self, text: Option<String>, file: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(file, self.size.width as u32, self.size.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut pixels = vec![[0; 3]; self.size.width as usize * self.size.height as usize];
        self.canvas.magnify_rows(0..self.canvas.size().height, self.scale, &mut pixels, self.size.width, Colour::rgb);
        writer.write_image_data(pixels.as_flattened())?;
        format::write_png_chunks(&mut writer, text)?;
        Ok(writer.finish()?)
    }
}

fn first_free_name(folder: &Path) -> PathBuf {
    let mut names = (1u64..).map(|number| folder.join(format!("egalife-{number:04}.png")));
    names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}
