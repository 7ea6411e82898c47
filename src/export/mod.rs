//! Pictures and figures to share: a PNG, numbered frames, a GIF, an MP4, a filmstrip, a worksheet, a graph.
//!
//! A [`Request`] first becomes a [`Plan`], which fixes the framing, the size and the number of frames,
//! and refuses what is too large. Writing then runs the world again and streams one frame at a time.

mod animation;
mod census;
mod chart;
mod composition;
mod ffmpeg;
mod frames;
mod limits;
mod magnification;
mod mp4;
mod plan;
mod png;
mod series;
mod strip;
#[cfg(test)]
mod tests;
mod timing;
mod worksheet;
mod write;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::png::Screenshot;
pub(crate) use animation::advance_for_a_picture;
pub(crate) use census::Census;
pub(crate) use chart::{Chart, draw_legend};
pub(crate) use ffmpeg::Ffmpeg;
pub(crate) use frames::{check_writable, files_at_risk, first_file};
pub(crate) use plan::{Plan, PreviewFrame};
pub(crate) use series::{PopulationTable, Series};
pub(crate) use worksheet::{Paper, Worksheet};

use crate::engine::{EngineError, EngineSettings};
use crate::paint::{Look, Scene, Size, Zoom};
use crate::text::{counted, io_reason, printable};
use crate::world::{Generation, Info, Rect, Rule, World};

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) scene: Scene,
    /// An earlier generation of the same run, if the scene lacks some of the past that the theme shows.
    pub(crate) replay_from: Option<World>,
    pub(crate) info: Info,
    /// What a caption or a worksheet calls the pattern.
    pub(crate) title: String,
    pub(crate) extent: Extent,
    pub(crate) kind: PictureKind,
    pub(crate) style: Style,
    pub(crate) motion: Motion,
    pub(crate) engine: EngineSettings,
    /// Only an MP4 needs it.
    pub(crate) ffmpeg: Option<Ffmpeg>,
}

/// What a picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Pattern,
    /// These cells, run by themselves.
    Selection(Rect),
    /// Whatever passes through these cells, at the zoom that they are seen at unless the style has its own.
    View(Rect, Option<Zoom>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PictureKind {
    Png,
    Frames,
    Gif,
    Mp4,
    /// One PNG of several generations.
    Strip,
    /// A strip in black on white, blank after its first generation. [`Worksheet`] makes one for printing.
    Worksheet,
}

/// Where a value is `None`, the plan picks a good one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    /// The side of a cell in pixels.
    pub(crate) cell: Option<u32>,
    /// In cells.
    pub(crate) margin: Option<u32>,
    /// The exact size of the picture.
    pub(crate) size: Option<Size>,
    /// Whether the cells cover a picture of an exact size, and are cut off where they do not fit.
    pub(crate) fill: bool,
    pub(crate) look: Look,
    pub(crate) caption: bool,
    pub(crate) labels: bool,
    /// Whether a PNG carries its world, so that it opens as a pattern.
    pub(crate) carry_world: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    pub(crate) frames: Option<u32>,
    /// Generations from one frame to the next.
    pub(crate) every: u64,
    /// Frames a second.
    pub(crate) rate: Option<u32>,
    /// The generation that a film holds, because it is what the pattern is there to show.
    pub(crate) pause: Option<Generation>,
    /// How far the user has watched the run. With no number of frames, a film ends there.
    pub(crate) watched_to: Option<Generation>,
}

impl Style {
    /// Each name works on the command line too, in any case.
    pub(crate) const READY_SIZES: [(&str, Size); 5] = [
        ("Wallpaper", Size::new(3840, 2160)),
        ("Slide", Size::new(1920, 1080)),
        ("Phone", Size::new(1080, 2340)),
        ("Square", Size::new(1080, 1080)),
        ("720p", Size::new(1280, 720)),
    ];
    pub(crate) const MAX_CELL: u32 = 256;
    pub(crate) const MAX_MARGIN: u32 = 10_000;
}

impl Motion {
    pub(crate) const MAX_FRAMES: u32 = 100_000;
    pub(crate) const MAX_IN_STRIP: u32 = 64;
    pub(crate) const MAX_RATE: u32 = 60;
    /// Browsers slow down a GIF that asks for more.
    pub(crate) const MAX_GIF_RATE: u32 = 50;
}

impl Default for Motion {
    fn default() -> Motion {
        Motion { frames: None, every: 1, rate: None, pause: None, watched_to: None }
    }
}

/// The pattern's name, or if it has none, that of its file.
pub(crate) fn title(info: &Info, path: Option<&Path>) -> String {
    match path.and_then(Path::file_prefix) {
        Some(stem) if info.name.is_empty() => printable(&stem.to_string_lossy()),
        _ => info.name.clone(),
    }
}

/// What a graph calls a run from this world.
pub(crate) fn curve_label(title: String, world: &World) -> String {
    let cells = world.pattern.population();
    let area = world.pattern.bounds().map_or(1, |bounds| bounds.area());
    let name = match title {
        title if !title.is_empty() => title,
        _ if cells >= 100 => format!("Density {:.0}%", 100.0 * cells as f64 / area as f64),
        _ => counted(cells, "cell"),
    };
    if world.rule == Rule::default() { name } else { format!("{name}, {}", world.rule.title()) }
}

impl PictureKind {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            PictureKind::Gif => "gif",
            PictureKind::Mp4 => "mp4",
            _ => "png",
        }
    }

    /// Whether it is one file that plays.
    pub(crate) fn is_film(self) -> bool {
        matches!(self, PictureKind::Gif | PictureKind::Mp4)
    }

    pub(crate) fn is_strip(self) -> bool {
        matches!(self, PictureKind::Strip | PictureKind::Worksheet)
    }

    /// The kind that a file name asks for.
    pub(crate) fn of(path: &Path) -> Result<PictureKind, ExportError> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "gif" => Ok(PictureKind::Gif),
            Some(extension) if extension == "mp4" => Ok(PictureKind::Mp4),
            Some(extension) if extension == "png" && frames::numbered(path, 0).is_some() => Ok(PictureKind::Frames),
            Some(extension) if extension == "png" => Ok(PictureKind::Png),
            _ => Err(ExportError::UnknownKind(path.into())),
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("cannot write {}: a picture's name must end in .mp4, .png or .gif", .0.display())]
    UnknownKind(PathBuf),
    #[error(
        "the picture would be {0} x {1} pixels, over the limit of 16384 a side or 64 million in all; use smaller cells"
    )]
    TooLarge(i128, i128),
    #[error("that does not fit in a picture of this size")]
    TooSmall,
    #[error("a strip holds at most {} generations", Motion::MAX_IN_STRIP)]
    LongStrip,
    #[error("a GIF has at most {} frames a second", Motion::MAX_GIF_RATE)]
    FastGif,
    #[error("the width and the height of an MP4 must be even")]
    OddSize,
    #[error("an MP4 needs the free program ffmpeg. {} A GIF needs nothing more", Ffmpeg::how_to_get())]
    NoFfmpeg,
    #[error("ffmpeg could not make the film: {0}")]
    Ffmpeg(String),
    #[error(
        "{grids} grids of {width} x {height} cells do not fit on a page with squares large enough for a pencil; \
         choose fewer cells or fewer grids"
    )]
    CrowdedWorksheet { grids: usize, width: i64, height: i64 },
    #[error("a worksheet needs a rule with at most 10 states, in which empty space stays empty")]
    WorksheetRule,
    #[error("the last frame would lie past generation 10^18")]
    TooLate,
    #[error("cannot write {}: {}", .path.display(), io_reason(.cause))]
    Write { path: PathBuf, cause: io::Error },
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("cancelled")]
    Cancelled,
}

/// The file's name is added by [`ExportError::at`], where it is known.
impl From<io::Error> for ExportError {
    fn from(cause: io::Error) -> ExportError {
        ExportError::Write { path: PathBuf::new(), cause }
    }
}

impl ExportError {
    fn at(self, path: &Path) -> ExportError {
        match self {
            ExportError::Write { cause, .. } => ExportError::Write { path: path.into(), cause },
            other => other,
        }
    }
}
